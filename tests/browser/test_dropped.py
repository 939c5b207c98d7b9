"""Dropped files are told apart: saves, historic files, or the user's own program."""

import pytest

from pyadvent.programs import catalogue
from tests.browser.client import Client, Refused
from tests.job.games import play

SOURCE = b"      END\n"


def identify(files):
    return Client().call("dropped.identify", files=files)


def programs(files):
    return [(entry["name"], not entry["missing"]) for entry in identify(files)["programs"]]


def test_a_save_is_known_by_its_content_and_a_program_by_its_name():
    save = play("cave", "no").save()
    assert identify({"a.bin": save, "b.png": b"\x89"}) == {"kind": "saves", "names": ["a.bin"]}
    assert identify({"mine.for": SOURCE, "d.dat": b"\xff"}) == {"kind": "own"}
    with pytest.raises(Refused, match="is not a program"):
        identify({"b.png": b"\x89"})
    with pytest.raises(Refused, match="holds none of the historic files"):
        identify({"mine.tar": bytes(10240)})


def test_historic_data_beside_an_edited_source_is_the_users_own(empty_home):
    data = catalogue.load("cave").disk["ADVENT.DAT"]  # which is Woods's
    assert programs({"advent.dat": data}) == [("woods", False)]
    assert identify({"advent.dat": data, "advent.for": SOURCE}) == {"kind": "own"}


def test_the_source_decides_between_programs_that_share_a_data_file(historic):
    early, late = "crowther-03-11", "crowther-03-23"
    for name in (early, late):
        historic(name)
    for name in (early, late):
        files = catalogue.entry(name).files
        dropped = {file.name: catalogue.imported_path(file.sha256).read_bytes() for file in files}
        assert programs(dropped) == [(name, True)]
    assert sorted(programs({"TEXT": dropped["TEXT"]})) == [(early, True), (late, True)]
