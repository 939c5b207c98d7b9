"""What a released version saved must open, whole, in this one."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
import zlib

import pytest

import pyadvent
from pyadvent import rules
from pyadvent.job import frames, saves
from pyadvent.job.autosave import Autosave
from pyadvent.job.dictionary import DICTIONARY
from pyadvent.job.restoring import exporting
from pyadvent.job.starting import latest
from pyadvent.job.tasks import complete
from pyadvent.programs import catalogue
from sitebuild import python as page_python
from tests.frozen.freeze import data_of, facts, released
from tests.job.games import ROOT, digest_of, moment, play

RELEASED = released()
EDITIONS = sorted({tuple(key.split()[:2]) for key in RELEASED if " " in key})


def can_be_played(key):
    return " " not in key or not catalogue.entry(key.split()[0]).missing


@pytest.mark.parametrize(("name", "edition"), EDITIONS)
def test_every_released_edition_is_kept(name, edition):
    advice = f"{name} has changed. Run: python -m pyadvent.programs.keep {name} {edition}"
    assert edition in catalogue.editions_of(name), advice
    assert catalogue.edition(name, edition).edition == edition


def test_no_released_row_of_the_rules_changes():
    """A new field is off in every row that was released before it."""
    released_rows = {
        "f66-1": "",
        "f66-2": "checks_open_keywords evaluates_every_operand checks_binary_layout "
        "limits_every_real",
    }
    for name, fields in released_rows.items():
        row = rules.TABLE[name]
        assert {field for field in row._fields[1:] if getattr(row, field)} == set(fields.split())


def test_the_dictionary_of_format_2_never_changes():
    assert (len(DICTIONARY), zlib.crc32(DICTIONARY)) == (3919, 4093615480)


@pytest.mark.parametrize("key", RELEASED)
def test_released_saves_open_as_they_were(key):
    if not can_be_played(key):
        pytest.skip("its program has not been imported")
    job = pyadvent.restore(data_of(RELEASED[key]))
    assert job.restore_notice is None
    assert facts(job) == {
        fact: value for fact, value in RELEASED[key].items() if fact not in ("link", "file")
    }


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


def test_any_job_of_a_program_takes_the_state_of_a_game_under_other_rules():
    old = pyadvent.restore(RELEASED["status-new"]["link"])
    spare = play(old.program)
    new = spare.get_state()
    spare.set_state(old.get_state())
    assert (spare.send("SIX"), spare.save()) == (old.send("SIX"), old.save())
    spare.set_state(new)
    assert spare.save() == play(old.program).save()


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


def run(folder, *command):
    return subprocess.run(command, cwd=folder, text=True, capture_output=True, check=False)


@pytest.fixture
def next_release(tmp_path):
    """A checkout in which the cave and every rule were changed, and nothing was kept first."""
    root = tmp_path / "checkout"
    uncached = shutil.ignore_patterns("__pycache__")
    package = shutil.copytree(ROOT / "pyadvent", root / "pyadvent", ignore=uncached)
    for name in ("pyproject.toml", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, root)
    commit = "git -c user.name=Test -c user.email=test@example.com commit --no-gpg-sign -qam Edit"
    cave = package / "programs" / "catalogue" / "cave"
    for command in ("git init", f"git add {cave.relative_to(root).as_posix()}", commit):
        run(root, *command.split()).check_returncode()

    main, manifest = cave / "main.for", cave / "manifest.toml"
    main.write_text(main.read_text().replace("\n      END\n", "\n      SPARE = 1\n      END\n", 1))
    run(root, *commit.split()).check_returncode()
    manifest.write_text(
        manifest.read_text().replace('package = "adventure", file = "advent', 'file = "new')
    )
    data = catalogue.load("cave").disk["ADVENT.DAT"]
    (cave / "new.dat").write_bytes(data.replace(b"WELCOME TO", b"GOOD LUCK IN"))
    with (package / "rules.py").open("a") as table:
        table.write('DEFAULT = Rules("f66-next", *(not on for on in _F66_2[1:]))\n')
        table.write('DIALECTS["f66"] = TABLE["f66-next"] = DEFAULT\n')
    return root


def test_frozen_saves_open_from_the_pages_wheel_after_the_cave_and_rules_have_changed(
    next_release, tmp_path, monkeypatch
):
    released_cave = catalogue.entry("cave").edition
    monkeypatch.setattr(catalogue, "editions_of", lambda name: [])
    with pytest.raises(AssertionError) as failure:
        test_every_released_edition_is_kept("cave", released_cave)
    advice = re.search("Run: python (.*)", str(failure.value))[1]
    assert run(next_release, sys.executable, *advice.split()).stdout.startswith("Kept edition")

    monkeypatch.setattr(page_python, "ROOT", next_release)
    [wheel] = page_python._wheel_builder().build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    shutil.rmtree(next_release / "pyadvent")

    keys = [key for key in RELEASED if " " not in key or key.startswith(("cave ", "garden "))]
    for number, key in enumerate(keys):
        data = data_of(RELEASED[key])
        (site / f"{number}.save").write_bytes(data.encode() if isinstance(data, str) else data)
    script = """
import importlib.util, json, pathlib, sys, pyadvent
assert not importlib.util.find_spec("adventure")
opened = []
for number in range(int(sys.argv[1])):
    job = pyadvent.restore(pathlib.Path(f"{number}.save").read_bytes())
    opened.append([job.restore_notice, job.turn, job.machine.count, job.machine.words()])
new = pyadvent.start("cave")
print(json.dumps([opened, new.program.edition, new.program.rules.name, new.output]))
"""
    done = run(site, sys.executable, "-E", "-S", "-c", script, str(len(keys)))
    assert done.returncode == 0, done.stderr
    opened, edition, row, opening = json.loads(done.stdout)
    assert (edition == released_cave, row) == (False, "f66-next")
    assert "GOOD LUCK IN ADVENTURE" in opening
    for key, (notice, turn, count, words) in zip(keys, opened, strict=True):
        found = {"turn": turn, "count": count, "memory": digest_of(words)}
        assert (notice, found.items() <= RELEASED[key].items()) == (None, True), key
