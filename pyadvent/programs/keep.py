"""Keep an edition of a program for the saves that name it: `python -m pyadvent.programs.keep`."""

import argparse
import json
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent.programs.home import write_whole


def keep(name: str, edition: str | None = None) -> str:
    """The present edition, or an earlier one that a commit has. Returns the edition."""
    present = catalogue.entry(name)
    if edition in (None, present.edition):
        return _store(present)
    for commit in _git(present.folder, "log", "--format=%H", "--", ".").decode().split():
        with TemporaryDirectory() as folder:
            files = _git(present.folder, "archive", "--format=zip", commit)
            ZipFile(BytesIO(files)).extractall(folder)
            try:
                entry = catalogue.Entry(name, folder=Path(folder))
                found = entry.edition
            except Error:  # a draft that could not be loaded was never released
                continue
            if found == edition:
                return _store(entry)
    raise Error(f"No commit here has edition {edition} of {name}. Git needs the whole history.")


def _store(entry: catalogue.Entry) -> str:
    """Store its manifest and files by their hashes, and list them under its edition."""
    hashes = {}
    for file_name, data in entry.contents().items():
        hashes[file_name] = digest = catalogue.sha256(data)
        write_whole(catalogue.kept_path(digest), data)
    listed = f"{json.dumps(hashes, indent=2)}\n"
    write_whole(catalogue.kept_list(entry.name, entry.edition), listed.encode())
    return entry.edition


def _git(folder: Path, *arguments: str) -> bytes:
    try:
        return subprocess.check_output(["git", *arguments], cwd=folder)
    except (OSError, subprocess.CalledProcessError) as error:
        raise Error(f"An earlier edition is read from Git, which failed: {error}") from error


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pyadvent.programs.keep")
    parser.add_argument("name", help="a program of the catalogue")
    parser.add_argument("edition", nargs="?", help="one to find in Git, if the program has changed")
    arguments = parser.parse_args()
    try:
        print(f"Kept edition {keep(arguments.name, arguments.edition)} of {arguments.name}.")
    except Error as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
