"""A catalogue of the tests' own, so that importing is tested without the historic files."""

import hashlib
from contextlib import contextmanager

import pytest

from pyadvent.programs import catalogue

SOURCE = b"\tCALL IFILE(1,'TEXT')\n\tREAD(1,1)K\n\tTYPE 1,K\n\tACCEPT 1,K\n1\tFORMAT(I)\n\tEND\n"
TEXT = b"1977\n\f2\n"


def add_program(folder, manifest, **files):
    folder.mkdir(parents=True)
    (folder / "manifest.toml").write_text(manifest)
    for stem, text in files.items():
        (folder / f"{stem}.for").write_text(text)


def forget_programs():
    """As a new process would have."""
    catalogue.entry.cache_clear()
    catalogue.edition.cache_clear()


@contextmanager
def own_catalogue(folder):
    """It has one historic program, `relic`, to be fetched through PYADVENT_MIRROR."""
    tables = [
        f'[[{role}]]\nname = "{name}"\nsha256 = "{hashlib.sha256(data).hexdigest()}"\n'
        f'url = "unpublished:///tape/{name.lower()}"\n'
        for role, name, data in [("source", "relic.for", SOURCE), ("disk", "TEXT", TEXT)]
    ]
    add_program(folder / "relic", 'title = "A relic"\n' + "".join(tables))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalogue, "FOLDER", folder)
        forget_programs()
        yield folder
    forget_programs()
