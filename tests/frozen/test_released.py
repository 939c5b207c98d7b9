"""What a released version saved must open, whole, in this one."""

import pytest

import pyadvent
from pyadvent.programs import catalogue
from tests.frozen.freeze import FOLDER, facts, released

RELEASED = released()


@pytest.mark.parametrize("key", [key for key in RELEASED if " " in key])
def test_every_released_edition_is_kept(key):
    name, edition = key.split()
    advice = f"{name} has changed: set the change aside, and run `python -m pyadvent.programs.keep {name}`"
    try:
        kept = catalogue.edition(name, edition)
    except catalogue.UnknownProgram:
        pytest.fail(advice)
    assert kept.edition == edition, advice


@pytest.mark.parametrize("key", RELEASED)
def test_released_saves_open_as_they_were(key):
    frozen = RELEASED[key]
    try:
        job = pyadvent.restore(frozen.get("link") or (FOLDER / frozen["file"]).read_bytes())
    except pyadvent.MissingProgram as missing:
        pytest.skip(f"{missing.name} has not been imported")
    assert job.restore_notice is None
    assert facts(job).items() <= frozen.items()


def test_every_shipped_program_has_a_frozen_game():
    names = {key.split()[0] for key in RELEASED}
    assert set(catalogue.names()) <= names, "run `python -m tests.frozen.freeze`"
