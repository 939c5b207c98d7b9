"""`pyadvent serve`: the page and its API."""

import argparse
import os
import sys
import threading
import webbrowser
from contextlib import suppress


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (%(default)s)")
    parser.add_argument("--port", type=port, default=1977, help="0 for any free one (%(default)s)")
    parser.add_argument("--workers", type=count, default=1, help="processes (%(default)s)")
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("a port is from 0 to 65535")
    return int(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("there must be at least one")
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    from pyadvent_server.imported import any_imported
    from pyadvent_server.serving import serve

    def announce(page: str, unlocking: str) -> None:
        print(f"The cave is at {page} (Ctrl-C stops the server)", flush=True)
        if unlocking != page and any_imported():
            print(f"For your imported programs, open this private link: {unlocking}", flush=True)
        if not arguments.no_open and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[unlocking], daemon=True).start()

    with suppress(KeyboardInterrupt):
        serve(arguments.host, arguments.port, arguments.workers, announce)
    return 0


def _has_desktop() -> bool:
    """Without one, `webbrowser` would hand this terminal to a text browser."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
