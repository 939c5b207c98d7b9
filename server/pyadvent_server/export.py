"""Writes the site for a static host."""

import re
from pathlib import Path

from pyadvent.errors import Error
from pyadvent.programs.home import write_whole
from pyadvent_server.site import ENCODINGS, built_site

SAVES_API_TAG = re.compile(rb'<meta name="pyadvent-saves"[^>]*>')
GENERATOR_TAG = b'<meta name="generator" content="pyadvent">'


def export(folder: Path) -> None:
    """Write a new site, or update an earlier one, whose assets stay for the tabs that use them.

    A host may be serving the folder, and browsers keep an asset for ever. So no file is ever seen
    half written, even if the disk fills.
    """
    files = {folder / name: content for name, content in _site_files().items()}
    changed = [path for path in files if not (path.is_file() and path.read_bytes() == files[path])]
    index = folder / "index.html"
    if not (index.is_file() and GENERATOR_TAG in index.read_bytes()):
        for taken in filter(Path.exists, changed):
            raise Error(f"{taken} would be overwritten. Choose a new or empty folder.")
    for path in changed:
        write_whole(path, files[path])


def _site_files() -> dict[Path, bytes]:
    """In the order to write them, so that none names a file that is not there yet."""
    site = built_site()
    assets = site.glob("assets/**/*")
    # These change under the same name, so a compressed copy of one could go stale.
    others = (file for file in site.rglob("*") if file.suffix not in ENCODINGS.values())
    files = {f.relative_to(site): f.read_bytes() for f in [*assets, *others] if f.is_file()}
    del files[Path("policy.txt")]
    page = SAVES_API_TAG.sub(b"", files.pop(Path("index.html")))
    return files | {Path("index.html"): page}
