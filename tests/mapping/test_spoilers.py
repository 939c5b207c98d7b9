"""The whole map, and where everything is at any statement."""

import json

import pytest

from pyadvent.inspector import Inspector
from pyadvent.inspector.relocation import PLAYER, Move, Mover
from pyadvent.mapping import Mapmaker, whereabouts
from tests.browser.client import Client
from tests.mapping.test_chart import LAMP, WIN, played, ways


@pytest.mark.parametrize("name", ["cave", "crowther", "brown", "skerry"])
def test_the_atlas_has_each_room_once_and_in_a_cell_of_its_own(name, historic):
    job = played([], historic(name))
    atlas = Mapmaker(job).atlas()
    places = atlas.places.values()
    assert sorted(room for place in places for room in place.seen) == sorted(job.view.rooms())
    assert len({place.cell for place in places}) == len(places)
    assert {way.start for way in atlas.ways} | {way.end for way in atlas.ways} == set(places)


def test_rooms_stay_put_when_spoilers_come_on_and_words_that_skip_rooms_are_left_out():
    mapmaker = Mapmaker(played(WIN[:120]))
    atlas = mapmaker.atlas()
    cells = {room: place.cell for place in atlas.places.values() for room in place.seen}
    for place in mapmaker.chart().places.values():
        if place.name != "Secret canyon":  # which stands for three, as the dragon dies
            assert all(cells[room] == place.cell for room in place.seen)
    drawn = ways(atlas)
    assert ("Inside building", "XYZZY", "Debris room") in drawn
    assert ("West pit", "CLIMB", "Narrow corridor") in drawn  # the only way
    assert not [way for way in drawn if way[::2] == ("End of road", "Outside grate")]


@pytest.mark.parametrize(("name", "array"), [("cave", "DROOM"), ("woods", "DLOC")])
def test_a_dwarf_moves_at_the_statement_that_moves_him(name, array, historic):
    job = played([*WIN[:75], "look"], historic(name))
    inspector = Inspector(job)
    write = inspector.go_to_writer(f"{array}(1)")
    assert write.old != write.new
    assert whereabouts(job).wanderers[0][:3] == ("Dwarf 1", "1", write.old)
    inspector.over()
    assert whereabouts(job).wanderers[0].room == write.new
    inspector.over(back=True)
    dwarf, *_, pirate = whereabouts(job).wanderers
    assert (dwarf.room, pirate.name, pirate.room) == (write.old, "Pirate", job.peek(f"{array}(6)"))


def test_crowthers_three_dwarves_are_nowhere_until_they_come(historic):
    job = played(["no"], historic("crowther"))
    assert [dwarf.room for dwarf in whereabouts(job).wanderers] == [None] * 3
    Inspector(job).change("DLOC(2)", "36")
    assert [dwarf.room for dwarf in whereabouts(job).wanderers] == [None, 36, None]


def test_things_are_carried_or_in_two_rooms_or_inside_others():
    things = {each.thing.number: each for each in whereabouts(played(LAMP)).things}
    assert [things[n][1:3] for n in (2, 3, 28)] == [((), True), ((8, 9), False), ((), False)]

    job = played([], "skerry")
    held = next(each for each in whereabouts(job).things if each.inside)
    Mover(job).move(Move(held.inside.number, 2))
    assert held._replace(rooms=(2,)) in whereabouts(job).things
    Mover(job).move(Move(held.thing.number, 1))
    assert held._replace(rooms=(1,), inside=None) in whereabouts(job).things


def test_the_explored_chart_tells_nothing_that_spoilers_told():
    client = Client(played(LAMP))
    before = client.call("map.chart")
    assert "Pirate" in json.dumps(client.call("spoilers.whereabouts"))
    exits = client.call("spoilers.atlas")["rooms"][2]["exits"]
    assert {"words": ["XYZZY"], "end": 11, "condition": ""} in exits
    assert client.call("map.chart") == before
    assert [place["rooms"] for place in before["places"]] == [[1], [3]]


def test_a_move_by_hand_draws_no_passage():
    job = played(["no", "west"])
    Mover(job).move(Move(PLAYER, 3))
    assert ways(Mapmaker(job).chart()) == []
