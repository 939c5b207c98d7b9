"""Dropped files are told apart: saves, historic files, or the user's own program."""

import pytest

from pyadvent.programs import catalogue
from tests.browser.client import Client, Refused
from tests.job.games import play

SOURCE = b"      END\n"


def identify(files):
    return Client().call("dropped.identify", files=files)


def own(files):
    found = identify(files)
    assert found["kind"] == "own"
    return list(found["sources"])


def programs(files):
    return [(entry["name"], not entry["missing"]) for entry in identify(files)["programs"]]


def test_a_save_is_known_by_its_content_and_a_program_by_its_name():
    save = play("cave", "no").save()
    assert identify({"a.bin": save, "b.png": b"\x89"}) == {"kind": "saves", "names": ["a.bin"]}
    assert own({"mine.for": SOURCE, "d.dat": b"\xff"}) == ["mine.for"]
    with pytest.raises(Refused, match="is not a program"):
        identify({"b.png": b"\x89"})
    with pytest.raises(Refused, match="holds none of the historic files"):
        identify({"mine.tar": bytes(10240)})


def test_historic_data_beside_an_edited_source_is_the_users_own(empty_home):
    data = catalogue.load("cave").disk["ADVENT.DAT"]  # which is Woods's
    assert programs({"advent.dat": data}) == [("woods", False)]
    assert own({"advent.dat": data, "advent.for": SOURCE}) == ["advent.for"]
    assert own({"ADVENT.DAT": data, "ADVENT": SOURCE}) == ["ADVENT"]


def test_sources_without_a_suffix_are_known_by_their_end_statement():
    numbered = b"00010\tC MAIN\r\n00020\t\tCALL S\r\n00030\t\tEND\r\n\0\0"
    routine = b"\tSUBROUTINE S\n99\tEND ! LAST\n\f"
    tape = {"DATA": b"3004\tEND\n-1\n", "READ.TXT": b"Tape 7", "MAIN": numbered, "SUB.3": routine}
    assert own(tape) == ["MAIN", "SUB.3"]
    assert identify(tape)["sources"]["MAIN"] == "C MAIN\n\tCALL S\n\tEND\n"
    assert identify({"OLD": SOURCE, "a.world": b""}) == {
        "kind": "world",
        "sources": {"a.world": ""},
    }


def test_a_file_that_another_includes_is_no_source():
    main = b"C\tINCLUDE 'SUB'\r\n\tinclude 'DSK:blocks/NOLIST'\r\n\tEND\r\n"
    files = {"BLOCKS.FOR": b"\tCOMMON I\n", "MAIN.FOR": main, "SUB.FOR": b"\tSUBROUTINE S\n\tEND"}
    assert own(files) == ["MAIN.FOR", "SUB.FOR"]


@pytest.mark.parametrize("name", ["woods", "crowther", "brown"])
def test_a_historic_program_with_any_one_file_edited_is_the_users_own(historic, name):
    historic(name)
    files = catalogue.entry(name).files
    dropped = {f.published_name: catalogue.imported_path(f.sha256).read_bytes() for f in files}
    assert programs(dropped | {"README": b"Tape 7", "OTHER.FOR": SOURCE}) == [(name, True)]
    for edited, data in dropped.items():
        assert identify(dropped | {edited: b"C\n" + data})["kind"] == "own"


def test_the_source_decides_between_programs_that_share_a_data_file(historic):
    early, late = "crowther-03-11", "crowther-03-23"
    for name in (early, late):
        historic(name)
    for name in (early, late):
        files = catalogue.entry(name).files
        dropped = {file.name: catalogue.imported_path(file.sha256).read_bytes() for file in files}
        assert programs(dropped) == [(name, True)]
    assert sorted(programs({"TEXT": dropped["TEXT"]})) == [(early, True), (late, True)]
