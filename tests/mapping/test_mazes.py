"""A maze unfolds only as far as the player can tell its rooms apart. Notes stay with places."""

import random

import pytest

import pyadvent
from pyadvent.inspector import Inspector
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.notes import notes_on, write_note
from tests.browser.client import Client, Refused
from tests.mapping.test_chart import LAMP, played

ALIKE = "Maze of twisty little passages"


def before_maze(room=41, program="cave"):
    """With a light and three things to drop, and no dwarves about."""
    job = played([*LAMP, "on", "get keys", "get food", "get bottle"], program)
    Inspector(job).move_to("player", room)
    job.send("look")
    return job


def after(job, lines):
    for line in lines.split(","):
        job.send(line)
    return Mapmaker(job).chart()


def maze_ways(chart):
    def short(place):
        return place.number or place.kind

    return [
        (short(w.start), w.move and w.move.word, short(w.end)) for w in chart.ways if w.end.maze
    ]


def test_a_dropped_thing_makes_a_room_and_brings_the_way_in_with_it():
    job = before_maze()
    entered = after(job, "s")
    assert maze_ways(entered) == [("room", "SOUTH", "maze")]
    chart = after(job, "drop keys")
    assert chart.here.cell == entered.here.cell
    assert (chart.here.title, chart.here.things) == (f"{ALIKE} #1", ["set of keys"])
    assert maze_ways(chart) == [("room", "SOUTH", 1)]
    chart = after(job, "e,drop food,w,n,s")
    assert chart.here.kind == "maze"
    assert maze_ways(chart)[1:] == [(1, "EAST", 2), (2, "WEST", 1), (1, "SOUTH", "maze")]
    assert ("NORTH", "loop") in [(e.word, e.state) for e in chart.exits(chart.places[5])]
    assert not any(way.untried_return for way in chart.ways if way.end.maze)


def test_without_its_mark_a_room_is_known_only_by_a_way_that_was_walked():
    job = before_maze()
    after(job, "s,drop keys,get keys")
    assert after(job, "u,s").here.number == 1
    assert after(job, "e,w").here.kind == "maze"


def test_a_passage_back_to_an_unmarked_room_loses_the_player_like_any_other():
    assert after(before_maze(), "s,drop keys,get keys,n").here.kind == "maze"
    assert maze_ways(after(before_maze(), "s,n,drop keys")) == [("room", "SOUTH", "maze")]


def test_a_room_marked_twice_is_two_places_until_the_player_could_know():
    job = before_maze()
    write_note(job, after(job, "s,drop keys,get keys").here, "first")
    chart = after(job, "e,drop food,w,drop keys")
    assert (chart.here.number, notes_on(job, [chart.here])) == (3, {})
    write_note(job, chart.here, "second")
    chart = after(job, "u,s")
    assert (chart.here.number, chart.here.things) == (1, ["set of keys"])
    assert sorted(maze_ways(chart), key=str) == [
        ("room", "SOUTH", 1), (1, "EAST", 2), (2, "WEST", 1),
    ]  # fmt: skip
    assert list(notes_on(job, chart.places.values()).values()) == ["first\nsecond"]
    write_note(job, chart.here, "")
    assert len(job.annotations) == 0


def test_back_does_not_tell_which_way_it_went():
    assert (2, "WEST", 1) not in maze_ways(after(before_maze(), "s,drop keys,e,drop food,back"))


def test_rooms_that_read_differently_need_no_mark():
    chart = after(before_maze(61), "s,s,w,s")
    assert maze_ways(chart) == [("room", "SOUTH", 1), (1, "SOUTH", 2), (2, "WEST", 1)]
    assert chart.here.title == "Maze of twisting little passages #2"


@pytest.mark.parametrize("name", ["cave", "crowther"])
@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_done_in_a_maze_the_map_is_true_and_knows_no_more(historic, name, seed):
    dice, job = random.Random(seed), before_maze(44, historic(name))
    mapmaker, view, marked = Mapmaker(job), job.view, set()
    ends = {(p.start, view.lookup(w).number): p.end for p in view.passages() for w in p.words}
    handling = [
        f"{verb} {thing}" for verb in ("get", "drop") for thing in ("keys", "food", "bottle")
    ]
    for _ in range(150):
        job.send(dice.choice([*"nsewudnsew", *handling, "back"]))
        if not (view.alive and view.maze(view.room)):
            job.undo()
        if mapmaker.chart().question_open:
            job.send("no")
        chart = mapmaker.chart()
        marked.update([view.room] if view.visible else [])
        assert chart.here.room in (None, view.room)
        assert chart.here.kind == "room" or not view.visible
        assert {place.room for place in chart.places.values() if place.number} <= marked
        assert len({place.cell for place in chart.places.values()}) == len(chart.places)
    assert len(marked) > 1
    for way in chart.ways:
        assert {way.start.id, way.end.id} <= chart.places.keys()
        if way.start.number and way.end.number:
            assert ends[way.start.room, way.move.motion] == way.end.room and not way.unreliable


def test_a_note_costs_no_turn_outlasts_undo_and_comes_with_a_link():
    client = Client(job := played(LAMP))
    client.call("map.chart")
    client.call("map.note", place=2, name="Inside building", text=" Bring <b>gold</b> ")
    assert job.turn == 3
    job.undo()
    job.undo()
    with pytest.raises(Refused, match="Inside building is no longer on the map"):
        client.call("map.note", place=2, name="Inside building", text="Late")

    client.session.open(pyadvent.restore(job.link()))
    for line in ("s", "n", "e"):
        client.session.job.send(line)
    notes = [place["note"] for place in client.call("map.chart")["places"]]
    assert notes == ["", "", "Bring <b>gold</b>"]
