"""`pyadvent serve`: the page and its API, on this machine."""

import argparse


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (127.0.0.1)")
    parser.add_argument("--port", type=int, default=8000, help="port to listen on (8000)")
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")


def run(arguments: argparse.Namespace) -> int:
    import uvicorn

    from pyadvent_server.app import create_app

    uvicorn.run(create_app(), host=arguments.host, port=arguments.port, log_level="warning")
    return 0
