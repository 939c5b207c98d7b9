"""`pyadvent export`: the site, for a static host."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to write the site")


def run(arguments: argparse.Namespace) -> int:
    from pyadvent_server.export import export

    export(arguments.folder)
    print(f"Wrote the site to {arguments.folder}. Any web server can host it, at any path.")
    return 0
