"""What a released version saved must open, whole, in this one."""

import json
import shutil
import subprocess
import sys

import pytest

import pyadvent
from pyadvent import rules
from pyadvent.job import frames, saves
from pyadvent.job.autosave import Autosave
from pyadvent.job.restoring import exporting
from pyadvent.job.starting import latest
from pyadvent.job.tasks import complete
from pyadvent.programs import catalogue
from tests.frozen.freeze import data_of, facts, released
from tests.job.games import ROOT, moment, play

RELEASED = released()
EDITIONS = sorted({tuple(key.split()[:2]) for key in RELEASED if " " in key})


def can_be_played(key):
    return " " not in key or not catalogue.entry(key.split()[0]).missing


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_every_released_edition_is_kept(name, edition):
    advice = f"{name} has changed: set that aside, and run python -m pyadvent.programs.keep {name}"
    assert edition in catalogue.editions_of(name), advice
    assert catalogue.edition(name, edition).edition == edition


@pytest.mark.parametrize("key", RELEASED)
def test_released_saves_open_as_they_were(key):
    if not can_be_played(key):
        pytest.skip("its program has not been imported")
    job = pyadvent.restore(data_of(RELEASED[key]))
    assert job.restore_notice is None
    assert facts(job).items() <= RELEASED[key].items()


def test_every_shipped_program_has_a_frozen_game():
    names = {name for name, _ in EDITIONS}
    assert set(catalogue.names()) <= names, "run `python -m tests.frozen.freeze`"


@pytest.mark.parametrize(
    "key", ["status-new", "position-append", "record", "associ", "dispos", "skipped-operand"]
)
def test_a_game_of_format_1_goes_on_under_the_first_rules_and_a_new_one_does_not(key):
    job = pyadvent.restore(RELEASED[key]["link"])
    assert job.send("SIX") == "SIX\n"
    again = pyadvent.restore(job.save())
    assert (again.program.rules, moment(again)) == (rules.FIRST, moment(job))
    assert again.copy().send("TEN") == "TEN\n"

    new = play(latest(again.program))
    assert new.program.rules == rules.DEFAULT
    try:
        replies = [new.send("ONE"), new.send("TWO")]
    except pyadvent.Error as error:
        replies = [error]
    assert replies != ["ONE\n", "TWO\n"]


@pytest.mark.parametrize("key", ["toy", "whole-disk", "position-append"])
def test_frames_of_format_2_can_be_appended_to_an_autosave_of_format_1(key):
    stored = data_of(RELEASED[key])
    stored = frames.from_link(stored) if isinstance(stored, str) else stored
    job = pyadvent.restore(stored)
    autosave = Autosave(job)
    autosave.take()
    for action in (job.finish, job.undo, lambda: job.send("C"), lambda: job.send("B"), job.undo):
        action()
        stored += autosave.take()
        for data in (stored, complete(exporting(stored))):
            again = pyadvent.restore(data)
            assert (moment(again), again.restore_notice) == (moment(job), None)
            assert again.program.rules == rules.FIRST


def test_an_export_of_format_1_leaves_out_the_files_that_its_turns_did_not_open():
    stored = data_of(RELEASED["whole-disk"])
    assert saves.read(stored).file_names == ["reader.for", "A.DAT", "B.DAT", "C.DAT"]
    assert saves.read(complete(exporting(stored))).file_names == ["reader.for", "A.DAT"]
    assert list(pyadvent.restore(stored).unopened_files) == ["B.DAT", "C.DAT"]


def test_a_game_of_format_1_is_exported_without_its_program(empty_home):
    link = RELEASED["woods b2315165e1701e0a"]["link"]
    assert saves.read(complete(exporting(link))) == saves.read(link)


def test_every_frozen_save_opens_after_the_cave_and_every_rule_have_changed(tmp_path):
    package = shutil.copytree(ROOT / "pyadvent", tmp_path / "pyadvent")
    (tmp_path / "tests").symlink_to(ROOT / "tests")

    def python(*arguments):
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, text=True)

    python("-m", "pyadvent.programs.keep", "cave")
    cave = package / "programs" / "catalogue" / "cave"
    main, manifest = cave / "main.for", cave / "manifest.toml"
    main.write_text(main.read_text().replace("\n      END\n", "\n      SPARE = 1\n      END\n", 1))
    manifest.write_text(manifest.read_text().replace('package = "adventure", ', ""))
    data = catalogue.load("cave").disk["ADVENT.DAT"]
    (cave / "advent.dat").write_bytes(data.replace(b"WELCOME TO", b"GOOD LUCK IN"))
    with (package / "rules.py").open("a") as table:
        table.write('DEFAULT = TABLE["next"] = Rules("next", *(not on for on in DEFAULT[1:]))\n')

    script = """
import json, sys, pyadvent
from tests.frozen.freeze import data_of, facts, released
from pyadvent.job.starting import latest
jobs = {key: pyadvent.restore(data_of(released()[key])) for key in sys.argv[1:]}
new = pyadvent.start(latest(jobs["cave 897aef18c2377205"].program))
opened = {key: [job.restore_notice, facts(job)] for key, job in jobs.items()}
print(json.dumps([opened, new.program.edition, new.program.rules.name, new.output]))
"""
    keys = list(filter(can_be_played, RELEASED))
    opened, edition, row, opening = json.loads(python("-c", script, *keys))
    assert (edition in catalogue.editions_of("cave"), row) == (False, "next")
    assert "GOOD LUCK IN ADVENTURE" in opening
    for key in keys:
        notice, found = opened[key]
        assert (notice, found.items() <= RELEASED[key].items()) == (None, True), key
