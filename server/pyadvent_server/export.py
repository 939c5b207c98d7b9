"""Writes the site for a static host."""

import re
import shutil
from pathlib import Path

from pyadvent.errors import Error
from pyadvent_server.site import ENCODINGS, built_site

SAVES_API_TAG = re.compile(rb'<meta name="pyadvent-saves"[^>]*>')
GENERATOR_TAG = b'<meta name="generator" content="pyadvent">'
NOT_EXPORTED = ["policy.txt", "index.html", *(f"*{suffix}" for suffix in ENCODINGS.values())]


def export(folder: Path) -> None:
    """Write a new site, or update an earlier one, whose assets stay for the tabs that use them."""
    site, index = built_site(), folder / "index.html"
    files = [f for f in site.rglob("*") if f.is_file() and not any(map(f.match, NOT_EXPORTED))]
    copies = {folder / file.relative_to(site): file for file in files}
    try:
        if not (index.is_file() and GENERATOR_TAG in index.read_bytes()):
            for taken in filter(Path.exists, [index, *copies]):
                if taken == index or taken.read_bytes() != copies[taken].read_bytes():
                    raise Error(f"{taken} would be overwritten. Choose a new or empty folder.")
        for copy, file in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        # Last, so that a host never offers a page whose files are not there yet.
        index.write_bytes(SAVES_API_TAG.sub(b"", (site / "index.html").read_bytes()))
    except OSError as error:
        raise Error(f"Cannot write the site to {folder}: {error.strerror}.") from None
