"""Exits that were named, tried or found blocked."""

import pytest

import pyadvent
from pyadvent.job import restoring
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.exits import exits_text
from pyadvent.mapping.prose import named_exits
from tests.mapping.test_chart import LAMP, WIN, charted, charted_world, played

TO_SNAKE = [*LAMP, "on", "xyzzy", "w", "w", "w", "d", "d"]


def states(chart):
    return {exit.word: exit.state for exit in chart.exits()}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Crawls lead north, SE, and south-west.", "N SE SW"),
        ("YOU ARE IN A TALL E/W\nCANYON.", "E W"),
        ("A north-south path. It's worn.", "N S"),
        ("You are at the west end of a hall.", "E"),
        ("You are facing the north side of a barn, west of a pond.", ""),
        ("On the west wall is a painting. In the east wall is a door.", "E"),
        ("A canyon leads upward and west.", "W"),
        ("Small passages go west and up.", "W U"),
        ("A stair winds down. Mist rises up. You pick it up.", "D"),
        ("You could climb down, but you could not climb up.", "D"),
        ("A passage once went east. It is too tight to go south.", ""),
        ("A hall stretches west. There are openings to either side.", "W N S"),
        ("Passages lead off in *all* directions.", "N E S W"),
        ("It runs north and south, 5 by 9 paces. Doors lead east, and east 2.", "E E2"),
        ("A path goes 3 feet north 2 steps from a forest.", "N FOREST"),
        ("You are in a field beside a slow stream.", "DOWNSTREAM"),
    ],
)
def test_the_exits_that_words_name(text, words):
    assert named_exits(text) == tuple(words.split())


def test_nearly_every_exit_that_the_cave_names_is_one():
    job = played([])
    view, texts = job.view, job.program.lens.static.texts
    real = {(p.start, view.lookup(word).number) for p in view.passages() for word in p.words}
    named = [
        (room, word.number)
        for room in view.rooms()
        for word in map(view.lookup, named_exits(f"{texts(1)[room]} {texts(2).get(room)}"))
        if word.direction
    ]
    assert len(named) > 130 and sum(each in real for each in named) > 0.97 * len(named)


def test_leads_come_from_the_words_and_never_from_the_travel_table():
    world = "map:\n  A-b\n  |\n  c\nroom A: Porch\n  text: A door is north, and a path east.\n"
    chart = charted_world(world, "")
    assert states(chart) == {"NORTH": "untried", "EAST": "untried"}
    chart = charted_world(world, "n e")
    assert (states(chart), chart.leads()) == ({"WEST": "back"}, [])


def test_a_lead_is_settled_by_any_word_that_takes_it_and_the_nearest_is_first():
    def leads(*lines):
        return [(place.name, word) for place, word in charted(lines).leads()]

    assert [word for _, word in leads("no")] == ["BUILDING", "FOREST", "GULLY"]
    assert [word for _, word in leads("no", "east")] == ["FOREST", "GULLY"]
    assert leads(*LAMP, "xyzzy") == leads("no", "east")  # in the dark, nothing is read
    assert leads(*LAMP, "xyzzy", "on", "pick up")[0] == ("Debris room", "WEST")
    assert ("Debris room", "WEST") not in leads(*LAMP, "xyzzy", "on", "canyon")


@pytest.mark.parametrize("name", ["cave", "woods", "crowther"])
def test_a_blocked_way_has_what_the_game_said_until_it_is_walked(historic, name):
    job = played(["no", "in", "get keys", "out", "s", "s", "s", "d", "ne"], historic(name))
    mapmaker = Mapmaker(job)
    (blocked,) = [exit for exit in mapmaker.chart().exits() if exit.state == "blocked"]
    assert blocked.word == "DOWN" and blocked.said.endswith("A LOCKED STEEL GRATE!")
    assert states(mapmaker.chart())["NE"] == "closed"
    for line in ("unlock grate", "d", "out"):
        job.send(line)
    assert states(mapmaker.chart())["DOWN"] == "walked"


def test_a_passage_that_returns_is_not_blocked_and_one_that_kills_is():
    assert states(charted(["no", "forest", "west"]))["WEST"] == "loop"
    chart = charted([*TO_SNAKE[:-1], "w", "jump", "forward"])
    fissure = next(place for place in chart.places.values() if "fissure" in place.name)
    assert ("JUMP", "blocked") in [(exit.word, exit.state) for exit in chart.exits(fissure)]
    world = "map:\n  A-b\nroom A: Edge\nroom b: Pit\n  fatal\n  text: You fall.\n"
    chart = charted_world(world, "e")
    assert [exit.state for exit in chart.exits(chart.places[1])] == ["blocked"]


def test_the_exits_in_words_even_from_a_checkpoint():
    save, checkpoint = restoring.freeze(played([*TO_SNAKE, "n", "ne", "look"]))
    assert exits_text(Mapmaker(pyadvent.restore(save, checkpoint=checkpoint)).chart()) == (
        "The way you came: UP to Hall of mists.\n"
        "Not tried: EAST; SOUTH; WEST.\n"
        'Blocked: NORTH ("YOU CAN\'T GET BY THE SNAKE.").\n'
        "No way: NE."
    )
    assert exits_text(charted([*LAMP, "xyzzy"])) == "It is too dark to tell."
    assert exits_text(charted([])) == "You are not in a room."


def test_a_winning_game_finds_no_way_blocked():
    chart = charted(WIN)
    exits = [exit for place in chart.places.values() for exit in chart.exits(place)]
    assert {exit.state for exit in exits} == {"walked", "back", "untried", "loop"}


def test_dungeon_with_its_prompt_and_its_sentences(historic):
    job = pyadvent.start(historic("dungeon"), seed=1)
    mapmaker = Mapmaker(job)
    for line in ("e", "u", "pick up mat", "n", "w"):
        job.send(line)
    chart = mapmaker.chart()
    assert states(chart) == {"NORTH": "walked", "EAST": "blocked", "UP": "closed"}
    assert all(exit.said.endswith(".") for exit in chart.exits() if exit.state == "blocked")
    job.send("n")
    assert mapmaker.surprise() is None
    job.send("e.s")
    assert len(mapmaker.chart().ways) == 2
    job.send("drop mat. e")
    assert mapmaker.chart().ways[-1].move.word == "EAST"
