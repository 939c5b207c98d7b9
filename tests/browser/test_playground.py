"""The FORTRAN editor's requests."""

import random

import pytest

import pyadvent
from pyadvent import rules
from pyadvent.inspector import playground
from tests.browser.client import Client

EMPTY = "      END\n"


def copy_of(original, name="Mine", **changes):
    return {"name": name, "files": original["files"] | changes, "original": original}


@pytest.mark.parametrize("row", rules.TABLE.values(), ids=rules.TABLE)
def test_a_copy_keeps_its_originals_rules_with_no_game_open(row):
    job = pyadvent.Job(pyadvent.Program("t", [("t.for", EMPTY)]), rules=row)
    original, page = Client(job).call("playground.original"), Client()
    opens = copy_of(original, **{"t.for": "      OPEN (UNIT=1, READONLY)\n" + EMPTY})
    problems = page.call("playground.diagnose", edited=opens)["problems"]
    assert (problems == []) == row.checks_open_keywords
    page.call("playground.start", edited=copy_of(original), keep_stops=False)
    assert page.session.job.program.rules == row


def test_a_programs_name_travels_in_its_link():
    page = Client()
    edited = {"name": "Zoë's <b>", "files": {"a.for": EMPTY}, "original": None}
    page.call("playground.start", edited=edited, keep_stops=False)
    assert pyadvent.restore(page.session.job.link()).program.title == "Zoë's <b>"


def test_a_packed_program_has_its_included_and_binary_files():
    files = {"a.for": b"      INCLUDE 'b.for'\n      END\n", "x.bin": b"\0\xff", "d.dat": b"1\n"}
    new = pyadvent.Program.from_files({"a.for": files.pop("a.for")} | files)
    included = {"b.for": "      K = 1\n"}
    program = pyadvent.Program("a", new.files, new.disk, included)
    original = Client(pyadvent.start(program)).call("playground.original")
    page = Client()
    assert page.call("playground.unpack", packed=original["packed"])["files"] == original["files"]
    page.call("playground.start", edited=copy_of(original), keep_stops=False)
    assert [name for name, _ in page.session.job.program.sources] == ["a.for"]
    assert page.session.job.program.disk["X.BIN"] == b"\0\xff"


def test_a_program_too_large_to_pack_is_copied_from_the_open_game():
    large = random.Random(1).randbytes(playground.MAX_PACKED_BYTES)
    page = Client(pyadvent.start(pyadvent.Program("a", [("a.for", EMPTY)], {"X.BIN": large})))
    original = page.call("playground.original")
    assert original["packed"] is None
    page.call("playground.start", edited=copy_of(original), keep_stops=True)
    assert page.session.job.program.disk == {"X.BIN": large}


def test_a_released_draft_finds_its_original_by_its_edition():
    found = Client().call("playground.find_edition", edition="897aef18c2377205")
    assert found["copyName"] == "Colossal Cave (my copy)"
    assert Client().call("playground.find_edition", edition="0badf00d") is None


def test_a_draft_chooses_its_dialect_or_lets_its_text_and_a_link_keeps_that():
    page = Client(pyadvent.start("nim"))
    base = {"packed": page.call("playground.original")["packed"]}
    files = {"nim.for": "      IF (.TRUE.) THEN\n      END IF\n      END\n"}
    edited = {"name": "Mine", "files": files, "original": base}
    found = page.call("playground.diagnose", edited=edited)
    assert (found["problems"], found["dialect"]["name"]) == ([], "f77")
    assert found["dialect"]["reason"].startswith("nim.for:1 has ")
    refused = page.call("playground.diagnose", edited=edited | {"dialect": "f40"})
    assert refused["problems"] and refused["dialect"] == {"name": "f40", "reason": ""}

    for dialect, in_force in ("", "f66"), ("f40", "f40"), ("f77", "f77"):
        chosen = edited | {"files": {"nim.for": "      END\n"}, "dialect": dialect}
        page.call("playground.start", edited=chosen, keep_stops=False)
        other = Client(pyadvent.restore(page.session.job.link()))
        view = other.call("inspector.view", tab=None, window={}, stored=None)
        assert view["program"]["dialect"] == {"name": in_force, "reason": ""}
        assert other.call("playground.original")["dialect"] == dialect


def test_a_copy_has_no_sequence_numbers_so_that_a_line_can_be_added():
    job = pyadvent.start(pyadvent.Program("t", [("t.f4", "00010\tC OLD\r\n00020\t\tEND\r\n")]))
    assert Client(job).call("playground.original")["files"] == {"t.f4": "C OLD\n\tEND\n"}
