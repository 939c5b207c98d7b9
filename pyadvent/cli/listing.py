"""`pyadvent list`"""

import argparse

from pyadvent.programs import catalogue


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-l", "--long", action="store_true", help="add descriptions and credits")


def run(arguments: argparse.Namespace) -> int:
    entries = catalogue.entries()
    width = max(len(entry.name) for entry in entries)
    for entry in entries:
        state = "not imported" if entry.missing else "imported" if entry.historic else "built in"
        print(f"{entry.name:{width}}  {state:12}  {entry.manifest.title}")
        if arguments.long:
            manifest = entry.manifest
            for text in filter(None, (manifest.description, manifest.credits, manifest.notice)):
                print(f"    {text}")
            print()
    print("\n`pyadvent play NAME` plays one.")
    if any(entry.missing for entry in entries):
        print("`pyadvent import NAME` downloads one; `pyadvent import PATH` adds your own copy.")
    return 0
