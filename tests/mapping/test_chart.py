"""What the map shows, and what it keeps back."""

import itertools

import pytest

import pyadvent
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.compass import STEPS
from pyadvent.mapping.plans import plan_for
from tests.job.games import inputs, play

WIN = inputs("woods-win")
LAMP = ["no", "in", "get lamp"]


def played(lines, program="cave"):
    return play(program, *lines)


def charted(lines, program="cave"):
    return Mapmaker(played(lines, program)).chart()


def names(chart):
    return [place.name for place in chart.places.values()]


def ways(chart):
    return [(way.start.name, way.move and way.move.word, way.end.name) for way in chart.ways]


def test_rooms_lie_by_the_compass_and_passages_are_marked():
    chart = charted(["no", "e", "get keys", "w", "s", "s", "s", "unlock grate", "d"])
    assert [(p.name, p.x, p.y, p.z) for p in chart.places.values()] == [
        ("End of road", 0, 0, 0),
        ("Inside building", 1, 0, 0),
        ("Valley", 0, -1, 0),
        ("Slit in streambed", 0, -2, 0),
        ("Outside grate", 0, -3, 0),
        ("Below the grate", 1, -4, -1),
    ]
    assert [(way.move.bearing, way.move.climb) for way in chart.ways] == [
        ("east", 0), ("west", 0), ("south", 0), ("south", 0), ("south", 0), (None, -1),
    ]  # fmt: skip


def test_failed_moves_draw_nothing_and_back_draws_the_passage_that_it_took():
    chart = charted(["no", "xyzzy", "ne", "look", "go building", "back"])
    assert ways(chart) == [
        ("End of road", "BUILDING", "Inside building"),
        ("Inside building", "WEST", "End of road"),
    ]


def test_things_are_where_they_were_last_seen():
    chart = charted([*LAMP, "get food", "out", "drop food", "s"])
    assert [place.things for place in chart.places.values()] == [
        ["tasty food"],
        ["set of keys", "small bottle"],
        [],
    ]


def test_the_dark_hides_a_room_until_it_is_lit():
    job = played([*LAMP, "xyzzy"])
    mapmaker = Mapmaker(job)
    dark = mapmaker.chart().here
    assert (dark.kind, dark.name, dark.room, dark.things) == ("dark", "Darkness", None, [])
    job.send("on")
    chart = mapmaker.chart()
    assert names(chart) == ["End of road", "Inside building", "Debris room"]
    assert (chart.here.cell, chart.here.things) == (dark.cell, ["black rod"])
    assert chart.ways[-1].move.magic and chart.ways[-1].end is chart.here


def test_steps_in_the_dark_are_not_drawn():
    chart = charted([*LAMP, "xyzzy", "w", "on"])
    assert names(chart)[2:] == ["Darkness", "Awkward sloping east/west canyon"]
    assert [end for _, _, end in ways(chart)] == ["Inside building", "Darkness"]


def test_a_known_way_is_followed_in_the_dark():
    assert charted([*LAMP, "on", "xyzzy", "xyzzy", "off", "xyzzy"]).here.name == "Debris room"


def test_death_and_a_new_life_draw_nothing():
    job = played([*LAMP, "xyzzy"])
    for line in itertools.cycle("we"):
        if not job.view.alive:
            break
        job.send(line)
    mapmaker = Mapmaker(job)
    assert mapmaker.chart().here is None
    job.send("yes")
    chart = mapmaker.chart()
    assert names(chart) == ["End of road", "Inside building", "Darkness"]
    assert (chart.here.name, len(chart.ways)) == ("Inside building", 2)


@pytest.fixture(scope="module")
def won():
    return charted(WIN)


def test_a_maze_is_one_place_with_no_words_out_but_for_rooms_with_things(won):
    maze, *told_apart = [place for place in won.places.values() if place.maze]
    assert (maze.kind, maze.room) == ("maze", None)
    assert [place.title for place in told_apart] == [f"{maze.name} #1", "Dead end #2"]
    leaving = [(way.end.name, way.move) for way in won.ways if way.start is maze]
    assert leaving == [("Brink of pit", None)]


def test_the_closing_is_no_passage_and_the_dragons_canyon_is_one_room(won):
    entering = [start for start, _, end in ways(won) if end == "Repository, NE end"]
    assert set(entering) == {"Repository, SW end"}
    assert names(won).count("Secret canyon") == 1


def test_words_that_the_vocabulary_cuts_short_are_shown_whole():
    mapmaker = Mapmaker(played(["no", "depre", "build", "enter"]))
    assert [way.move.word for way in mapmaker.chart().ways] == ["DEPRESSION", "BUILDING", "ENTER"]
    assert {"BEDQUILT", "PLOVER"} <= {way.move.word for way in mapmaker.atlas().ways if way.move}


def test_a_word_that_has_led_to_two_rooms_is_unreliable():
    job = played(WIN[: WIN.index("BEDQUILT") + 1])
    for _ in range(40):
        job.send({"Bedquilt": "up", "Dusty rock room": "bedquilt"}.get(job.view.here, "down"))
    chart = Mapmaker(job).chart()
    assert {(way.move.word, way.end.name) for way in chart.ways if way.unreliable} == {
        ("UP", "Dusty rock room"),
        ("UP", "Secret N/S canyon"),
    }


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("cave", "woods-win"),
        ("cave", "woods-random-bedquilt"),
        ("woods", "woods-win"),
        ("woods", "woods-deaths"),
        ("crowther", "crowther-tour"),
        ("crowther", "crowther-random-cave"),
    ],
)
def test_a_whole_game_shows_only_what_was_seen_and_no_room_moves(historic, name, game):
    job = played([], historic(name))
    mapmaker, view = Mapmaker(job), job.view
    table = {(passage.start, passage.end) for passage in view.passages()}
    lit, seen, cells = set(), set(), {}
    for line in inputs(game):
        job.send(line)
        lit.add(view.here)
        seen.update(thing.name for thing in view.visible)
        places = mapmaker.chart().places.values()
        assert len({place.cell for place in places}) == len(places)
        for place in places:
            assert cells.setdefault(place.id, place.cell) == place.cell
            assert place.kind == "dark" or place.name in lit
            assert place.kind != "room" or place.room in view.rooms()
            assert seen.issuperset(place.things)
    chart = mapmaker.chart()
    assert len(chart.places) > 8
    for way in chart.ways:
        assert (way.start.room, way.end.room) in table or None in (way.start.room, way.end.room)


def test_crowthers_crawl_waits_for_a_line_and_is_one_passage(historic):
    chart = charted(inputs("crowther-tour"), historic("crowther"))
    assert ("West bank of fissure", "NORTH", "West end of hall of mists") in ways(chart)


def test_the_plan_has_every_room_and_keeps_to_the_compass():
    job = played([])
    view, plan = job.view, plan_for(job.program)
    assert {room for room in view.rooms() if not view.maze(room)} <= plan.keys()
    true = []
    for passage in view.passages():
        steps = [STEPS[direction] for direction in passage.directions if direction in STEPS]
        if steps and passage.start != passage.end and {passage.start, passage.end} <= plan.keys():
            (x, y), (far_x, far_y) = plan[passage.start], plan[passage.end]
            true.append(any((far_x - x) * east + (far_y - y) * north > 0 for east, north in steps))
    assert sum(true) > 0.8 * len(true)  # the rest twist


def test_a_world_follows_its_drawing():
    job = played([], "garden")
    start = Mapmaker(job).chart().here
    job.send("go north")
    chart = Mapmaker(job).chart()
    assert (chart.here.x - start.x, chart.here.y - start.y) == (0, 1)
    assert ways(chart) == [(start.name, "NORTH", chart.here.name)]
    assert (chart.ways[0].untried_return, chart.ways[0].move.reversible) == ("SOUTH", True)


WOOD = """\
map:
  A-b-c
  | | |
  h d-e-f-g

room A: Gate
room f: Clearing
""" + "".join(f"room {mark}: Forest\n  text: Trees all round.\n" for mark in "bcdegh")


def charted_world(text, lines):
    return charted(lines.split(), pyadvent.Program("wood", [("wood.world", text)]))


def test_a_worlds_rooms_that_read_alike_are_one_maze():
    chart = charted_world(WOOD, "s n e e s w n s e e e")
    assert [(place.name, place.kind) for place in chart.places.values()] == [
        ("Gate", "room"),
        ("Forest", "room"),
        ("Forest", "maze"),
        ("Clearing", "room"),
        ("Forest", "room"),
    ]
    assert [way.move and way.move.word for way in chart.ways] == [
        *("SOUTH", "NORTH", "EAST", None, "EAST")
    ]


@pytest.mark.parametrize(
    ("texts", "places"), [("Oak Ash Oak Ash", 2), ("Oak Ash Elm Fir", 5), ("Oak Ash Elm Oak", 5)]
)
def test_a_world_has_a_maze_only_where_no_room_tells_the_way(texts, places):
    rooms = zip("bcde", texts.split(), strict=True)
    world = "map:\n  A-b-c-d-e\n" + "".join(f"room {m}: Wood\n  text: {t}\n" for m, t in rooms)
    assert len(charted_world(world, "e e e e").places) == places


def test_each_way_of_a_chisel_map_is_taken_again_by_its_word(tmp_path):
    from pyadvent.chisel import write_pen
    from pyadvent.chisel.generator import Settings, generate

    (tmp_path / "map.pen").write_text(write_pen(generate(Settings(seed=1))))
    job = played([], tmp_path / "map.pen")
    mapmaker, table, walked = Mapmaker(job), job.view.passages(), {}
    for _ in range(150):
        exits = [passage for passage in table if passage.start == job.view.room]
        passage = min(exits, key=lambda passage: walked.get(passage, 0))
        walked[passage] = walked.get(passage, 0) + 1
        job.send(passage.words[0])
    chart = mapmaker.chart()
    ends = {(p.start, p.words[0]): p.end for p in table}
    for way in chart.ways:
        word = way.move.word if way.move.word[-1].isdigit() else way.move.word[0]
        assert ends[way.start.room, word] == way.end.room and not way.unreliable
    assert any(way.move.word[-1].isdigit() for way in chart.ways)
    assert len({place.cell for place in chart.places.values()}) == len(chart.places)
