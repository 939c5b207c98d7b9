"""`pyadvent import`"""

import argparse
import sys
from pathlib import Path

from pyadvent.cli.terminal import warn
from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent.programs.download import download
from pyadvent.programs.importing import import_path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "places",
        nargs="+",
        metavar="PATH|NAME",
        help="a file, folder, zip or tar to search, or a catalogue name to download",
    )


def run(arguments: argparse.Namespace) -> int:
    touched: dict[str, catalogue.Entry] = {}
    for place in arguments.places:
        path = Path(place)
        found = import_path(path).entries if path.exists() else []
        if not found and place.lower() in catalogue.names():
            found = [catalogue.entry(place.lower())]
            show_notice(found[0])
            download(found[0], show_progress)
        elif path.exists():
            for entry in found:
                show_notice(entry)
        else:
            names = ", ".join(entry.name for entry in catalogue.entries() if entry.historic)
            raise Error(f"{place} is neither a file, a folder nor one of {names}.")
        touched |= {entry.name: entry for entry in found}
    if not touched:
        raise Error(
            f"Found no historic file in {', '.join(arguments.places)}. They are known by hash, so "
            "an edited copy does not count; `pyadvent run` runs any FORTRAN."
        )
    for name, entry in touched.items():
        if missing := entry.missing:
            print(f"{name}: still needs {', '.join(file.published_name for file in missing)}")
        else:
            print(f"{name}: ready; `pyadvent play {name}` plays it")
    return 0


def show_notice(entry: catalogue.Entry) -> None:
    if entry.manifest.notice:
        warn(f"{entry.manifest.title}. {entry.manifest.notice}")


def show_progress(file: catalogue.File, done: int, size: int | None) -> None:
    """One line that counts up on a terminal; a line for each block anywhere else."""
    share = f" of {size:,}" if size else ""
    end = "\r" if sys.stderr.isatty() and done != size else "\n"
    print(f"{file.published_name}: {done:,}{share} bytes", end=end, file=sys.stderr, flush=True)
