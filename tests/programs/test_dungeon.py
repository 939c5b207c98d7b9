"""Dungeon plays unmodified. The tests skip unless it has been imported."""

import hashlib
import random
import re

import pytest

import pyadvent
from pyadvent.bots import Env
from pyadvent.inspector import Inspector
from pyadvent.mapping.mapmaker import Mapmaker
from pyadvent.shell import reading
from pyadvent.shell.vocabulary import word_in
from tests.job.games import inputs

# Of what FORTRAN-20 printed for dungeon-house.txt, less empty lines and trailing blanks.
REAL_MACHINE = "333b4a89391c8d860704bd4ebc29a7852f8561b28f0a6e65aabbbda1ef600b58"
TO_THE_LIVING_ROOM = "n", "e", "open window", "w", "w"
TO_THE_CELLAR = (*TO_THE_LIVING_ROOM, "take lamp and sword", "move rug", "open trap door", "d")
SACK, GARLIC, LAMP, MAILBOX, LEAFLET, TRAP_DOOR, THIEF = 1, 2, 15, 53, 52, 66, 61


@pytest.fixture
def play(historic):
    def started(*lines, seed=1):
        job = pyadvent.start(historic("dungeon"), seed=seed)
        for line in lines:
            job.send(line)
        return job

    return started


def numbers(things):
    return {thing.number for thing in things}


def test_it_prints_what_the_real_machine_did_and_comes_back_from_a_link(play):
    lines = inputs("dungeon-house")
    job = play(*lines)
    paper = "".join(turn.output for turn in job.turns)
    text = "\n".join(filter(None, map(str.rstrip, paper.splitlines())))
    assert hashlib.sha256(text.encode()).hexdigest() == REAL_MACHINE
    view = job.view
    assert (view.over, view.alive, view.won, view.score, view.turns) == (True, True, False, 10, 49)

    job.seek(lines.index("restore"))  # after its own SAVE
    link = job.link()
    assert len(link) < 1000
    copy = pyadvent.restore(link)
    assert copy.restore_notice is None
    assert copy.send("restore") == job.turns[job.turn + 1].output
    assert copy.view.room != job.view.room


def test_the_lens_sees_containers_doors_and_darkness(play):
    job = play()
    view = job.view
    assert (view.room, view.score, view.max_score, len(view.rooms())) == (2, 0, 616, 197)
    assert view.here in job.send("rname")
    assert MAILBOX in numbers(view.visible) and LEAFLET not in numbers(view.visible)
    assert view.place_of(LEAFLET) == 2
    job.send("open mailbox")
    assert LEAFLET in numbers(view.visible)
    assert not job.use_english()

    job = play(*TO_THE_LIVING_ROOM)
    assert TRAP_DOOR not in numbers(job.view.visible)
    job = play(*TO_THE_CELLAR)
    view = job.view
    assert (view.room, view.dark, view.here, view.visible) == (9, True, None, ())
    job.send("light lamp")
    assert not view.dark and TRAP_DOOR in numbers(view.visible)
    assert [thing.word for thing in view.carried] == ["SWORD", "LAMP"]


def test_the_shell_gives_it_sentences_whole_and_leaves_it_its_own_words(play):
    job = play()
    step = reading.read(job, "open mailbox. take all", True)
    assert (step.kind, step.text) == ("command", "open mailbox. take all") and not step.rest
    assert (word_in(job, "again"), word_in(job, "undo")) == (None, "undo")


def test_two_deaths_make_a_ghost_and_the_third_ends_the_game(play):
    job = play("n", "e", "open window", "w", "w", "take sword", "kill me with sword")
    assert (job.view.alive, job.view.over) == (False, False)
    job.undo()
    job.deposit(job.program.image.variables["DUNGEO"]["DEATHS"].address, 2)
    job.send("kill me with sword")
    assert (job.view.alive, job.view.over) == (False, True)


def test_the_lens_agrees_with_the_game_on_a_random_walk(play):
    job, dice = play(*TO_THE_CELLAR, "light lamp"), random.Random(3)
    view, spare = job.view, job.copy()
    for name, word in ("TROLLF", -1), ("THFACT", 0), ("ECHOF", -1):  # nothing is in the way
        job.deposit(job.program.image.variables["DUNGEO"][name].address, word)

    def reply_to(line):
        spare.set_state(job.get_state())
        return " ".join(spare.send(line).split())

    for _ in range(60):
        ways = [way.words[0] for way in view.passages() if way.start == view.room and way.words]
        job.send(
            dice.choice([*ways, "take all", "turn off lamp" if not view.dark else "light lamp"])
        )
        if not view.alive:
            job.undo()
        assert view.dark == ("pitch black" in reply_to("look"))
        assert int(re.search(r"-?\d+", reply_to("score"))[0]) == view.score
        inventory = reply_to("inventory")
        assert all(thing.name in inventory for thing in view.carried)


def test_bots_find_doors_containers_and_fights(historic):
    env = Env(historic("dungeon"), seed=1)
    assert env.get_valid_actions() == ["north", "south", "west", "take mat", "open mailbox"]
    env.step("look")
    before = env.get_world_state_hash()
    env.step("look")
    assert env.get_world_state_hash() == before  # though the thief has moved
    assert [env.step(line)[1] for line in TO_THE_LIVING_ROOM] == [0, 0, 0, 10, 0]
    for line in ("take sword", "open case"):
        env.step(line)
    assert {"put sword in trophy case", "move carpet", "take lamp"} <= {*env.get_valid_actions()}


def test_the_map_and_the_meanings_have_its_names(play):
    job = play(*TO_THE_CELLAR, "light lamp")
    view, inspector = job.view, Inspector(job)
    assert list(inspector.meanings.misfits()) == []
    assert inspector.meaning("HERE") == view.here
    assert inspector.meaning("OADV(15)") == "the player"
    assert inspector.meaning("LASTIT") == inspector.meaning("ODESC2(15)") == "lamp"
    assert inspector.meaning("OCAN(52)") == "mailbox"
    assert Mapmaker(job).chart().observation.room == 9
    reached = {passage.end for passage in view.passages()}
    assert len(view.rooms().keys() - reached) < 20
