"""A save holds a world's text, and is replayed on the FORTRAN that is made of it afresh.

So what an engine makes of a world or a Chisel map must never change. A better engine takes the next
number, and the old one stays for the saves that name it.
"""

import hashlib
import json
from pathlib import Path

import pytest

import pyadvent
from pyadvent import Program
from pyadvent.chisel import write_pen
from pyadvent.chisel.generator import Settings, generate
from pyadvent.inspector import Inspector, exhibits
from pyadvent.job import saves
from pyadvent.job.starting import latest
from pyadvent.programs import catalogue
from pyadvent.programs.manifest import Manifest
from tests.worlds.samples import say, start
from tests.worlds.test_chisel_maps import FORK
from tests.worlds.test_rules import HOUSE

FURNISHED = """\
define 1 room 1 worldspawn default mid colour 0 0 255
define L light label home sound sound/world/dripping_water.wav
define P plinth height 20 ammo item_medkit_small 1 weapon 7
define C column
define M monster python_doommarine_mp ammo ammo_rockets_large 2

##############
#1 L  P  C  M#
#       ######
#########
"""


# Links and exhibits that the first release made. Each game has a changed word, and stands at a
# breakpoint in the middle of a turn.
FIRST_RELEASE = json.loads(Path(__file__).with_name("engine1_saves.json").read_text())


def source_of(name):
    if name == "random.pen":
        return write_pen(generate(Settings(seed=3)))
    if name == "features.world":
        return Path(__file__).with_name(name).read_text()
    own = {"house.world": HOUSE, "fork.txt": FORK, "furnished.txt": FURNISHED}
    return own.get(name) or catalogue.load(name.removesuffix(".world")).files[0].text


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("garden.world", "d6904c463a0d420c"),
        ("skerry.world", "642ddfe18873a1b8"),
        ("house.world", "dc4fedcd82f1677c"),
        ("fork.txt", "05edc8aae84f7337"),
        ("furnished.txt", "6550e01fe1a9765d"),
        ("random.pen", "96c9d4bfe40771f9"),
    ],
)
def test_engine_1_is_as_released(name, digest):
    program = Program(name, [(name, source_of(name))], manifest=Manifest(engine=1))
    assert hashlib.sha256(program.sources[0].text.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("features.world", "2f7f4d9dba7cd967"),
        ("garden.world", "fcf068bee63a29ea"),
        ("skerry.world", "5befd534afb4efde"),
        ("house.world", "40fe478dc3fdb692"),
        ("fork.txt", "5da8778c0872e7d0"),
        ("furnished.txt", "8beac95fa119c600"),
        ("random.pen", "39c1905b31cc24a4"),
    ],
)
def test_engine_2_is_as_released(name, digest):
    program = Program(name, [(name, source_of(name))], manifest=Manifest(engine=2))
    assert hashlib.sha256(program.sources[0].text.encode()).hexdigest()[:16] == digest


def test_a_save_names_its_engine():
    job = start(HOUSE)
    say(job, "open the box")
    save = saves.read(job.save())
    assert save.program.manifest == Manifest(engine=2)
    assert pyadvent.restore(job.save()).output == job.output

    newer = save._replace(program=save.program._replace(manifest=Manifest(engine=3)))
    with pytest.raises(pyadvent.Error, match="newer version"):
        pyadvent.restore(saves.write(newer))


def test_a_new_game_takes_the_new_engine_and_an_old_save_keeps_its_own():
    old = pyadvent.start(Program("house", [("house.world", HOUSE)], manifest=Manifest(engine=1)))
    for job, engine, dialect in ((old, 1, "f66"), (start(HOUSE), 2, "f77")):
        assert say(job, "open the box") == "You open it. You find a safe."
        restored = pyadvent.restore(job.save())
        assert (restored.program.manifest.engine, restored.output) == (engine, job.output)
        assert (restored.program.rules.dialect, restored.restore_notice) == (dialect, None)


@pytest.mark.parametrize("name", FIRST_RELEASE)
def test_a_link_of_the_first_release_opens_whole(name):
    made = FIRST_RELEASE[name]
    job = pyadvent.restore(made["link"])
    paper = "".join(turn.output for turn in job.turns)
    assert hashlib.sha256(paper.encode()).hexdigest()[:16] == made["paper"]
    assert (job.restore_notice, job.machine.count, job.peek("SCORE")) == (None, made["count"], 42)

    inspector = Inspector(job)
    exhibits.show(inspector, made["exhibit"])
    assert inspector.stops.breakpoints == {tuple(made["stop"]): "SCORE.EQ.42"}
    assert inspector.chosen == job.program.image.variables["WORLD"]["SCORE"].address
    assert inspector.meaning("LOC") == job.view.here
    inspector.forget()
    job.finish()
    assert say(job, "what am I carrying?").startswith("You have")
    assert latest(job.program).manifest.engine == 2
