"""The chart keeps step with the journal, however the job moves."""

import json
import random

import pytest

import pyadvent
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.layout import Layout
from tests.browser.client import Client, Refused
from tests.mapping.test_chart import LAMP, WIN, inputs, names, played


def summary(chart):
    return (
        [(p.id, p.kind, p.name, p.x, p.y, p.z, p.things) for p in chart.places.values()],
        [(way.start.id, way.end.id, way.move, way.unreliable) for way in chart.ways],
        chart.here and chart.here.id,
        [(lead.place.id, lead.word) for lead in chart.leads()],
    )


@pytest.mark.parametrize("seed", range(4))
def test_it_follows_undo_rewinding_branches_and_links(seed):
    dice = random.Random(seed)
    job = played(WIN[:50])
    mapmaker = Mapmaker(job)
    for _ in range(25):
        match dice.choice(["play", "play", "undo", "seek"]):
            case "play":
                for _ in range(dice.randint(1, 6)):
                    if job.finished:
                        job.undo()
                    job.send(dice.choice(["n", "s", "e", "w", "u", "d", "plugh", "yes", "off"]))
            case "undo" if job.turn:
                job.undo()
            case "seek":
                job.seek(dice.randrange(len(job.turns) // 2, len(job.turns)))
        if dice.random() < 0.5:
            next(mapmaker.charting(), None)  # and left unfinished
        else:
            fresh = Mapmaker(pyadvent.restore(job.link()))
            assert summary(mapmaker.chart()) == summary(fresh.chart())


def test_it_leaves_the_job_alone_and_shows_nothing_of_a_turn_under_way():
    job = played([*LAMP, "out", "s"])
    job.seek(5, job.turns[5].last_count - 1)
    before = job.position, job.machine.words()
    assert names(Mapmaker(job).chart()) == ["End of road", "Inside building"]
    assert (job.position, job.machine.words()) == before


def test_a_turn_played_or_undone_is_not_replayed(monkeypatch):
    job = played(WIN[:30])
    mapmaker = Mapmaker(job)
    before = summary(mapmaker.chart())
    monkeypatch.delattr(type(job), "copy")
    job.send(WIN[30])
    assert summary(mapmaker.chart()) != before
    job.undo()
    assert summary(mapmaker.chart()) == before


@pytest.mark.parametrize(
    ("lines", "surprise"),
    [
        ([*LAMP, "out", "in"], None),
        ([*LAMP, "xyzzy"], "it is dark"),
        ([*LAMP, "quit", "yes"], "you cannot go on"),
        ([*LAMP, "xyzzy", "get lamp", "xyzzy", "get keys"], "you do not have the same things"),
        ([*LAMP, "quit"], "the game has asked a question"),
        ([*LAMP, "out", "xyzzy"], "something has happened"),
    ],
)
def test_surprises(lines, surprise):
    assert Mapmaker(played(lines)).surprise() == surprise


def test_the_first_dwarf_is_a_surprise_and_most_moves_are_not():
    job = played([])
    mapmaker, calm = Mapmaker(job), 0
    for line in WIN:
        if "DWARF" in job.send(line):
            break
        calm += mapmaker.chart().observation.move is not None and mapmaker.surprise() is None
    assert calm > 25 and mapmaker.surprise() == "something has happened"


def test_a_bear_that_follows_is_a_surprise_only_once():
    job = played(WIN[: WIN.index("GET BEAR") + 1])
    mapmaker, surprises = Mapmaker(job), []
    for line in ("w", "e", "get axe", "w"):
        assert ("BEAR" in job.send(line)) == (line != "get axe")
        surprises.append(mapmaker.surprise())
    assert surprises == ["something has happened", None, "something has happened", None]


@pytest.mark.parametrize("name", ["cave", "woods", "crowther"])
def test_walking_west_is_never_a_surprise(historic, name):
    job = played(["no", "east"], historic(name))
    mapmaker = Mapmaker(job)
    for _ in range(11):
        for word in ("WEST", "EAST"):
            job.send(mapmaker.command(word))
            assert mapmaker.chart().observation.move.word == word
            assert mapmaker.surprise() is None
    assert [mapmaker.command(word) for word in ("XYZZY", "IN", "UP")] == ["XYZZY", "IN", "U"]


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("cave", "woods-win"),
        ("cave", "woods-deaths"),
        ("woods", "woods-win"),
        ("crowther", "crowther-tour"),
    ],
)
def test_a_question_is_open_just_when_the_next_line_is_an_answer(historic, name, game):
    job = played([], historic(name))
    mapmaker, found = Mapmaker(job), []
    for line in inputs(game):
        chart = mapmaker.chart()
        if chart.ways and job.waiting == "line":
            found.append(chart.question_open)
            assert chart.question_open == (line.upper() in ("YES", "Y", "NO", "MAYBE")), job.output
        job.send(line)
    assert any(found) or name == "crowther"


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_the_dragons_question_stays_one_after_it_was_answered_with_a_move(historic, name):
    job = played(WIN[: WIN.index("KILL DRAGON")], historic(name))
    mapmaker = Mapmaker(job)
    for line in ("kill dragon", "n", "s", "kill dragon", "yes"):
        assert ("BARE HANDS?" in job.send(line)) == mapmaker.chart().question_open


def test_no_reply_in_a_world_is_taken_for_a_question():
    job = played(["north"], "garden")
    mapmaker = Mapmaker(job)
    for line in ("take", "use fhovel", "nonsense", "help", "", "inventory", "south", "east"):
        job.send(line)
        assert not mapmaker.chart().question_open


def test_without_a_plan_a_place_takes_the_nearest_cell_on_its_bearing():
    layout = Layout([])
    start = layout.island((0, 0))
    assert layout.beside(start, "north", 0) == (0, 1)
    assert layout.beside(start, None, -1) == (1, -1)
    cells = [layout.beside(start, "north", 0) for _ in range(100)]
    assert len(set(cells)) == 100 and cells[0][1] > 0
    assert layout.island(start)[1] < min(y for _, y in cells) - 1


def test_a_lens_that_gives_only_the_room_is_mapped_by_the_words_typed():
    source = """\
      LOC = 1
   10 ACCEPT 20, K
   20 FORMAT(A1)
      IF (K.EQ.'N') LOC = LOC + 1
      IF (K.EQ.'S') LOC = LOC - 1
      GOTO 10
      END
"""
    program = pyadvent.Program.from_files({"walk.for": source.encode()})
    program.manifest = program.manifest._replace(lens={"room": "LOC"})
    chart = Mapmaker(played(["N", "NORTH", "E", "S"], program)).chart()
    assert [(p.name, p.cell) for p in chart.places.values()] == [
        ("Room 1", (0, 0)),
        ("Room 2", (0, 1)),
        ("Room 3", (0, 2)),
    ]
    assert [way.move.word for way in chart.ways] == ["NORTH", "NORTH", "SOUTH"]

    program.manifest = program.manifest._replace(lens={"room": "LOC", "plan": ["../x"]})
    with pytest.raises(pyadvent.Error, match="plan must be one of: colossal-cave"):
        Mapmaker(played([], program))


def test_the_page_gets_a_long_game_in_slices_and_a_cancelled_one_loses_no_work():
    client = Client(played([*LAMP, "xyzzy"]))
    progress = [client.start("map.chart")["progress"]]
    while progress[-1] < 0.6:
        progress.append(client.resume()["progress"])
    assert progress == sorted(progress) and len(progress) >= 3
    client.cancel()
    assert client.start("map.chart")["progress"] >= 0.6
    client.cancel()

    chart = client.call("map.chart")
    assert (chart["here"], chart["dark"]) == (3, True)
    assert "Debris" not in json.dumps(chart)

    client.session.open(played([], "nim"))
    with pytest.raises(Refused, match="has no map"):
        client.call("map.chart")


def test_an_equal_history_is_not_replayed(monkeypatch):
    job = played(WIN[:30])
    mapmaker = Mapmaker(job)
    before = summary(mapmaker.chart())
    job.set_state(played(WIN[:30]).get_state())  # the same turns, as other objects
    monkeypatch.delattr(type(job), "copy")
    assert summary(mapmaker.chart()) == before
