"""A move by hand leaves the program's own books in order."""

import random
import re
from typing import NamedTuple

import pytest

import pyadvent
from pyadvent.errors import Error
from pyadvent.inspector import Inspector, playground
from pyadvent.inspector.relocation import PLAYER, Move, Mover
from pyadvent.job.budget import Budget
from pyadvent.programs import catalogue
from pyadvent.programs.moves import moves_of
from tests.browser.client import Client, Refused
from tests.job.games import CLOCK, memory_digest, play


class Books(NamedTuple):
    """How a program keeps its things, written down apart from the notes that are being tested."""

    place: str
    first: str
    next: str
    second: str | None
    count: str | None
    plain: dict[
        int, tuple[str, str]
    ]  # ordinary things: what to type, and a pattern for their texts


LOOSE = {1: ("keys", "KEYS"), 2: ("lamp", "BRASS LA|LAMP SHINING")}
WOODS_LOOSE = LOOSE | {19: ("food", "FOOD"), 20: ("bottle", "BOTTLE"), 53: ("jewelry", "JEWELRY")}
CROWTHER_LOOSE = LOOSE | {13: ("diamonds", "DIAMONDS"), 15: ("jewelry", "JEWELRY")}
CAVE = Books("WHERE({})", "FIRST({})", "AFTER({})", "WHERE(100+{})", "BURDEN", WOODS_LOOSE)
WOODS = Books("PLACE({})", "ATLOC({})", "LINK({})", "FIXED({})", "HOLDNG", WOODS_LOOSE)
CROWTHER = Books("IPLACE({})", "IOBJ({})", "ICHAIN({})", None, None, CROWTHER_LOOSE)
BOOKS = {
    "cave": CAVE,
    "woods": WOODS,
    "woods-f40": WOODS,
    "brown": WOODS,
    "crowther": CROWTHER,
    "crowther-03-23": CROWTHER,
    "crowther-03-11": CROWTHER,
}
WANDERING = ["n", "s", "e", "w", "u", "d", "back", "on", "take", "cage", "take cage", "drop cage"]
WANDERING += ["take bird", "drop bird", "take bottle", "drop water", "keys", "drop", "eat food"]


def begun(program):
    job = pyadvent.start(program, clock=program.manifest.clock or CLOCK)
    while job.view.room is None or "?" in job.output:
        job.send("no")
    job.budget = Budget(100_000)
    return job


def check_books(job, books):
    things, placed = [thing.number for thing in job.view.things()], {}
    for thing in things:
        placed.setdefault(job.peek(books.place.format(thing)), []).append(thing)
        if books.second:
            placed.setdefault(job.peek(books.second.format(thing)) or None, []).append(thing + 100)
    for room in job.view.rooms():
        listed, entry = [], job.peek(books.first.format(room))
        while entry:
            assert entry not in listed
            listed.append(entry)
            entry = job.peek(books.next.format(entry))
        assert sorted(listed) == sorted(placed.get(room, []))
    if books.count:
        assert job.peek(books.count) == len({t for t in placed.get(-1, []) if t < 100} - {21, 22})


class Interrupted(Exception):
    """By death, a question or a thief, which is none of a move's doing."""


def say(job, line):
    reply = job.send(line).upper()
    if job.waiting != "line" or not job.view.alive or "PIRATE" in reply:
        raise Interrupted
    if job.view.room not in job.view.rooms() or "HINT" in reply or "YOU TRYING" in reply:
        raise Interrupted
    return reply


def check_commands(job, books, thing):
    """Returns whether it was light enough to check."""
    view, (word, shown) = job.view, books.plain[thing]
    room, place = view.room, view.place_of(thing)
    if books.count:
        assert bool(re.search(shown, say(job, "inventory"))) == (place == -1)
    if view.dark or len(view.carried) > 6:
        return False
    seen = say(job, "look")
    assert view.room == room
    assert bool(re.search(shown, seen)) == (place == room)
    if place == -1:
        say(job, f"drop {word}")
        assert view.place_of(thing) == room
    say(job, f"take {word}")
    assert view.place_of(thing) == (-1 if place in (room, -1) else place)
    return True


def random_move(dice, mover, books):
    rooms, here = list(mover.rooms), mover.job.view.room
    if dice.random() < 0.25:
        return Move(PLAYER, dice.choice([1, 3, 4, dice.choice(rooms)]))
    thing = dice.choice(list(dice.choice([mover.things, books.plain, [4, 7, 8, 20]])))
    return Move(thing, dice.choice([-1, 0, here, here, dice.choice(rooms)]))


@pytest.mark.parametrize("name", BOOKS)
def test_random_moves_and_play_keep_the_books(name, historic):
    books, dice, job = BOOKS[name], random.Random(name), begun(historic(name))
    mover, checked = Mover(job), 0
    for _ in range(50 if name in ("cave", "woods", "crowther") else 20):
        move = random_move(dice, mover, books)
        mover.move(move)
        view, before = job.view, job.turn
        assert move.where == (view.place_of(move.what) if move.what else view.room)
        check_books(job, books)
        try:
            # The earliest of Crowther's reads few commands of two words.
            if name != "crowther-03-11":
                thing = move.what if move.what in books.plain else dice.choice(list(books.plain))
                checked += check_commands(job, books, thing)
            say(job, dice.choice(WANDERING))
        except Interrupted:
            job.cut_back(before)
        check_books(job, books)
    assert checked >= 8 or name == "crowther-03-11"
    assert memory_digest(pyadvent.restore(job.link())) == memory_digest(job)


@pytest.mark.parametrize("name", ["cave", "woods", "crowther"])
def test_a_move_in_the_middle_of_a_turn_is_safe_or_refused(name, historic):
    books, job = BOOKS[name], begun(historic(name))
    job.send("in")
    job.send("take lamp")
    turn, played = job.turns[-1], job.get_state()
    mover, outcomes = Mover(job), []
    Inspector(job).go_to_writer(books.place.format(2))
    taken = job.machine.count
    for count in [*range(taken - 4, taken + 8), *range(turn.first_count + 1, turn.last_count, 100)]:
        for move in Move(2, 1), Move(PLAYER, 4):
            job.set_state(played)
            job.seek(job.turn, count)
            before = memory_digest(job)
            try:
                mover.move(move)
            except Error as error:
                assert "in the middle" in str(error)
                assert memory_digest(job) == before
                outcomes.append("refused")
            else:
                job.finish()
                check_books(job, books)
                outcomes.append("made")
    assert outcomes.count("made") > outcomes.count("refused")
    assert "refused" in outcomes


@pytest.mark.parametrize("name", ["garden", "skerry"])
def test_random_moves_in_a_world(name):
    dice, job = random.Random(name), play(name)
    mover, view, world = Mover(job), job.view, job.program.world
    rooms = [room.number for room in world.rooms if not room.ending]
    plain = [item for item in world.items if not item.fixed and not item.deadly]
    for _ in range(25):
        item, room = dice.choice(plain), dice.choice(rooms)
        where = dice.choice([-1, 0, room, dice.choice(rooms)])
        mover.move(Move(item.number, where))
        mover.move(Move(PLAYER, room))
        seen, held = (" ".join(job.send(line).split()) for line in ("look", "inventory"))
        assert seen.startswith(view.room_name(room))
        assert (item.name in seen.partition("You see ")[2]) == (where == room)
        assert (item.name in held) == (where == -1)
        job.send(f"drop {item.name}")
        assert view.place_of(item.number) == (room if where == -1 else where)
        job.send(f"take {item.name}")
        assert view.place_of(item.number) == (-1 if where in (room, -1) else where)


def test_the_lamp_leaves_the_well_house_and_undo_and_links_hold_the_move():
    job = play("cave", "no", "look")
    Inspector(job).move_to("lamp", "end of road")
    linked = pyadvent.restore(job.link())
    assert "LAMP" in linked.send("look")
    assert "LAMP" not in linked.send("in")
    job.send("take lamp")
    job.undo()
    assert (job.peek("WHERE(2)"), job.peek("FIRST(1)")) == (1, 2)
    job.undo()
    assert job.peek("WHERE(2)") == 3
    check_books(job, CAVE)


def test_a_move_mends_half_a_move():
    job = play("cave", "no")
    inspector = Inspector(job)
    inspector.change("WHERE(2)", "1")
    job.send("take lamp")
    inspector.move_to("lamp", "valley")
    check_books(job, CAVE)


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_what_goes_along(name, historic):
    job = begun(historic(name))
    inspector, view = Inspector(job), job.view
    inspector.move_to("bird", "carried")
    inspector.move_to("bottle", "carried")
    held = job.send("inventory")
    assert "WICKER CAGE" in held and "WATER IN THE BOTTLE" in held
    inspector.move_to("cage", "here")
    inspector.move_to("bottle", "nowhere")
    assert "BIRD IN THE CAGE" in job.send("look")
    assert not view.carried

    unseen = "UNSEEN" if name == "cave" else "TALLY"
    inspector.move_to("ming vase", "carried")
    assert job.peek(unseen) == 14

    inspector.move_to("grate", "here")
    assert "CAN'T BE SERIOUS" in job.send("take grate")
    Mover(job).move(Move(3, 4, second=True))
    assert "GRATE IS LOCKED" in job.send("south")

    inspector.move_to("keys", "here")
    assert "KEYS?" in job.send("keys")
    inspector.move_to("keys", "debris")
    job.send("take")
    assert view.place_of(1) == 11

    inspector.move_to("me", "debris")
    assert job.peek("GROPED" if name == "cave" else "WZDARK") == -1
    check_books(job, BOOKS[name])


@pytest.mark.parametrize(
    ("what", "where", "message"),
    [
        ("unicorn", 1, "No thing is called 'unicorn'"),
        ("lamp", "hall", r"fits more than one room. Give its number: 15 \(Hall of mists\)"),
        ("lamp", 20, "no room 20"),
        ("water", 1, "no thing 21"),
        ("player", "carried", "only be moved to a room"),
        ("player", 3, "not in any room"),
    ],
)
def test_refusals(what, where, message):
    job = play("cave")
    with pytest.raises(Error, match=message):
        Inspector(job).move_to(what, where)
    assert not job.turns[0].changes


def test_an_edited_copy_keeps_its_moves():
    garden = catalogue.load("garden")
    job = play(playground.edited(garden, playground.editable_files(garden)))
    Inspector(job).move_to("coin", "carried")
    assert "coin" in job.send("inventory")


def test_a_program_of_the_users_has_notes_of_its_own_or_no_moves():
    with pytest.raises(Error, match="no notes"):
        Mover(play("nim"))

    def with_notes(text):
        source = "      INTEGER WHERE(9)\n      LOC = WHERE(1)\n      END\n"
        return pyadvent.Program("own", [("own.for", source)], {"MOVES.TOML": text.encode()})

    assert len(moves_of(with_notes('\ufeffplayer = ["loc"]\r\n\r\n')).player) == 1
    for text, message in {
        'player = ["NOSUCH"]': "moves.player does not fit",
        'carried = "1+1"': "must name a variable",
        'carried = "WHERE(LOC)"': "constant subscript",
        'like = "../cave"': "like is",
        "rules = [{ set = [] }]": "moves.rules.when",
        "= =": "not TOML",
    }.items():
        with pytest.raises(Error, match=message):
            moves_of(with_notes(text))


def test_the_page_is_offered_the_move_that_an_edit_would_begin():
    job = play("cave", "no")
    client, inspector = Client(job), Inspector(job)

    def offer(name, text):
        address = inspector.span(name).address
        assert address in client.call("moving.addresses")
        return client.call("moving.offer", address=address, text=text, form="decimal")["move"]

    lamp = {"what": 2, "where": 1, "second": False}
    assert offer("WHERE(2)", "1") == offer("FIRST(1)", "2") == lamp
    assert offer("WHERE(103)", "4") == {"what": 3, "where": 4, "second": True}
    assert offer("LOC", "11") == {"what": 0, "where": 11, "second": False}
    assert "FIRST(1) = 2" in client.call("moving.preview", move=lamp)
    client.call("moving.make", move=lamp)
    check_books(job, CAVE)
    with pytest.raises(Refused, match="no room 999"):
        client.call("moving.make", move=lamp | {"where": 999})
    assert Client(play("nim")).call("moving.addresses") == []
