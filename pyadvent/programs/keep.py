"""Keep a program's present edition, before changing it: `python -m pyadvent.programs.keep NAME`."""

import argparse
import json

from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent.programs.home import write_whole


def keep(name: str) -> str:
    """Store its manifest and files by their hashes, and list them under its edition."""
    entry = catalogue.entry(name)
    hashes = {}
    for file_name, data in entry.contents().items():
        hashes[file_name] = digest = catalogue.sha256(data)
        write_whole(catalogue.kept_path(digest), data)
    write_whole(
        catalogue.kept_list(name, entry.edition), f"{json.dumps(hashes, indent=2)}\n".encode()
    )
    return entry.edition


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pyadvent.programs.keep")
    parser.add_argument("name", help="a program of the catalogue that is about to change")
    name = parser.parse_args().name
    try:
        print(f"Kept edition {keep(name)} of {name}.")
    except Error as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
