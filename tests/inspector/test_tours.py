"""Anyone's tours: making them, their links, and damaged ones."""

import json
import random
import struct
import zlib

import pytest

import pyadvent
from pyadvent.inspector import Inspector, tours
from pyadvent.inspector.tours import links, shipped
from pyadvent.job import frames, saves
from pyadvent.job.tasks import complete
from tests.inspector.conftest import SUMS
from tests.inspector.test_sharing import add_comments
from tests.job.games import CLOCK, memory_digest

READER = """\
1     ACCEPT 2, NAME
2     FORMAT(A5)
      CALL IFILE(1, NAME)
      READ(1, 2) WORD
      TYPE 3, WORD
3     FORMAT(1X, A5)
      GO TO 1
      END
"""


def seen(inspector):
    """All that a moment is to bring back."""
    job, stops = inspector.job, inspector.stops
    paper = [(turn.typed, turn.output) for turn in job.so_far]
    setup = inspector.chosen, stops.breakpoints, list(stops.watchpoints), list(inspector.pins)
    return job.position, memory_digest(job), paper, inspector.location, setup


def wander(inspector, chance, lines):
    job = inspector.job
    match chance.randrange(8):
        case 0 | 1:
            job.send(chance.choice(lines))
        case 2:
            job.finish()
            inspector.step_into(chance.choice(lines))
        case 3 | 4:
            for _ in range(chance.randrange(1, 6)):
                inspector.step(back=chance.random() < 0.3 and job.turn > 0)
        case 5:
            inspector.go_to_turn(chance.randrange(len(job.turns)))
        case 6:
            inspector.change(
                "TOTAL" if job.program.name == "t" else "TURNS", str(chance.randrange(9))
            )
        case 7:
            inspector.forget()
            inspector.chosen = chance.randrange(job.machine.size)
            inspector.break_at(*chance.choice(list(inspector.listing.locations))[1:3], "1.EQ.2")
            inspector.pin("1+1")


@pytest.mark.parametrize("seed", range(6))
def test_moments_of_any_games_and_branches_come_back_from_a_link(seed, sums, cave):
    chance, tour, expected = random.Random(seed), tours.new("Größe <b>\0"), []
    players = [(sums, ["1", "2", "3"]), (cave(2), ["IN", "OUT", "GET LAMP"])]
    for number in range(12):
        inspector, lines = chance.choice(players)
        for _ in range(chance.randrange(3)):
            wander(inspector, chance, lines)
        tours.add(tour, inspector, f"Caption\n{number} “…”")
        expected.append(seen(inspector))
    kept = chance.sample(range(12), 8)
    tour["moments"] = [tour["moments"][index] for index in kept]

    opened = tours.read(f"<https://site.test/?at=2#{tours.link(tour)}>")
    assert opened["title"] == tour["title"]
    assert [each["caption"] for each in opened["moments"]] == [f"Caption\n{n} “…”" for n in kept]
    assert [seen(tours.visit(opened, at)) for at in range(8)] == [expected[index] for index in kept]
    assert tours.read(tours.link(opened)) == opened


def test_a_game_and_a_program_are_held_once(cave):
    inspector, tour = cave(20), tours.new("")
    for turn in (10, 20, 5):
        inspector.go_to_turn(turn)
        tours.add(tour, inspector)
    inspector.go_to_turn(20)
    assert tour["games"] == [inspector.job.link()]
    assert len(tours.link(tour)) < len(inspector.job.link()) + 300

    noise = random.Random(1).randbytes(40_000).hex()  # too far back for DEFLATE to find again
    source = "".join(f"C {noise[at : at + 60]}\n" for at in range(0, len(noise), 60)) + SUMS
    program, tour = pyadvent.Program("t", [("t.for", source)]), tours.new("")
    for seed in range(3):
        job = pyadvent.start(program, seed=seed)
        tours.add(tour, Inspector(job))
    assert len(tour["games"]) == 3
    assert len(tours.link(tour)) < len(job.link()) * 1.05


def test_a_link_has_nothing_from_after_its_moments():
    disk = {"OPEN.DAT": b"SEEN\n", "LATER.DAT": b"SOON\n", "NEVER.DAT": b"MINE\n"}
    job = pyadvent.start(pyadvent.Program("r", [("r.for", READER)], disk), clock=CLOCK)
    inspector, tour = Inspector(job), tours.new("")
    job.send("OPEN")
    job.send("LATER")
    inspector.go_to_turn(1)
    tours.add(tour, inspector)
    inspector.go_to_turn(2)
    tours.add(tour, inspector)
    tours.add(tour, Inspector(pyadvent.start("nim")))
    del tour["moments"][1:]

    [game] = map(saves.read, tours.read(tours.link(tour))["games"])
    assert (game.file_names, len(game.turns)) == (["r.for", "OPEN.DAT"], 2)
    assert b"LATER" not in contents_of(frames.from_link(tours.link(tour)))


def test_a_moment_at_a_reason_keeps_the_line_that_it_explains(sums):
    tour = tours.new("")
    sums.go_to_printer(2, 0)
    tours.add(tour, sums, why=(2, 0))
    job = tours.visit(tours.read(tours.link(tour)), 0).job
    assert (job.position, job.output) == (sums.job.position, "")
    assert [turn.output for turn in job.turns] == [turn.output for turn in sums.job.turns[:3]]


def test_a_tour_outlives_added_comments(monkeypatch):
    before = complete(shipped.playing("parser"))
    inspector = tours.visit(before, 2)
    inspector.break_at(*inspector.location[1:3])
    line = inspector.location.line
    tour = tours.new("")
    tours.add(tour, inspector)
    link = tours.link(tour)

    add_comments(monkeypatch)
    inspector = tours.visit(tours.read(link), 0)
    assert (inspector.location.line, inspector.symbols.name(inspector.chosen)) == (
        line + 7,
        "PACKED",
    )
    assert inspector.stops.breakpoints == {("words.for", line + 7): ""}
    assert complete(shipped.playing("parser")) == before


# Limits and damage


@pytest.fixture
def tour(sums):
    made = tours.new("Sums")
    tours.add(made, sums, "Look.")
    return made


def contents_of(data):
    return zlib.decompress(data[len(links.MAGIC) + 9 : -1], -15)


def altered(tour, moment=None, binary=None, **header):
    """Its bytes, with a sound checksum."""
    text, _, rest = contents_of(links.write(tour)).partition(b"\0")
    fields = json.loads(text)
    fields["moments"][0] |= moment or {}
    plain = json.dumps(fields | header).encode() + b"\0" + (binary(rest) if binary else rest)
    packed = zlib.compress(plain, wbits=-15)
    head = struct.pack(">BII", 2, len(packed), zlib.crc32(b"\2" + packed))
    return links.MAGIC + head + packed + b"\0"


def test_limits_hold_at_their_edges(tour):
    [moment] = tour["moments"]
    largest = {"title": "t" * 80, "moments": [moment | {"caption": "é" * 500}] * 50}
    assert tours.read(tours.link(tour | largest)) == tour | largest
    for change, message in [
        ({"title": "t" * 81}, "at most 80"),
        ({"moments": [moment | {"heading": "h" * 81}]}, "at most 80"),
        ({"moments": [moment | {"caption": "é" * 501}]}, "at most 500"),
        ({"moments": [moment] * 51}, "1 to 50"),
        ({"moments": []}, "1 to 50"),
    ]:
        with pytest.raises(pyadvent.Error, match=message):
            tours.link(tour | change)

    disk = {"BIG.DAT": b"BIG\n" + random.Random(1).randbytes(links.MAX_PACKED)}
    job = pyadvent.start(pyadvent.Program("r", [("r.for", READER)], disk))
    job.send("BIG")
    tours.add(tour, Inspector(job))
    with pytest.raises(pyadvent.Error, match="limit is 750,000 bytes"):
        tours.link(tour)


def test_a_file_counts_as_often_as_a_game_has_it(tour, inspect_source):
    for line in "56":
        tours.add(tour, inspect_source(SUMS, line))
    data = links.write(tour)
    assert len(contents_of(data)) < 3 * len(SUMS) + 100
    with pytest.raises(frames.OversizeSave):
        tours.read(data, max_bytes=3 * len(SUMS) + 100)


def test_a_link_that_is_cut_or_changed_anywhere_is_refused(tour):
    link = tours.link(tour)
    for end in range(1, len(link)):
        with pytest.raises(frames.CutOffSave):
            tours.read(link[:end])
    for at in range(len(link) - 2):
        with pytest.raises(frames.SaveError):
            tours.read(link[:at] + "AB"[link[at] == "A"] + link[at + 1 :])


@pytest.mark.parametrize(
    "change",
    [
        *({"version": version} for version in (0, "1", None, True)),
        *({"title": title} for title in (None, "t" * 81, "\ud800")),
        *({"moments": moments} for moments in ([], 7, [7], [{}], "ab", {"game": 0})),
        *({"games": games} for games in ([], [1], [-1], ["1"], {"1": 1})),
        {"files": []},
        {"binary": lambda rest: rest.replace(b'"t.for","0"', b'"t.for","7"')},
        {"binary": lambda rest: rest[:-1] + b"\xff"},
        {"binary": lambda rest: rest + b"more"},
        *(
            {"moment": moment}
            for moment in (
                *({"game": game} for game in (1, -1, "0")),
                *({"turn": turn} for turn in (4, -1, 1.0)),
                {"count": None},
                {"caption": "?" * 501},
                {"caption": ["<b>"]},
                {"why": [1]},
                {"map": "all"},
                {"compare": ["cave", 1]},
                {"pins": [["ADD"]]},
                {"breakpoints": [[0, ""]] * 101},
            )
        ),
    ],
    ids=lambda change: ascii(change)[:40].split(" <")[0],
)
def test_a_tour_of_the_wrong_form_is_damaged(tour, change):
    with pytest.raises(frames.DamagedSave):
        tours.read(altered(tour, **change))


def test_a_newer_tour_says_so_and_an_unknown_key_is_left_out(tour):
    with pytest.raises(frames.NewerSave, match="tour of version 2"):
        tours.read(altered(tour, version=2))
    assert tours.read(altered(tour, {"tab": "future", "sound": 1}, music=[])) == tour


def test_a_moment_keeps_what_was_on_show(tour):
    [moment, *_] = tours.read(altered(tour, {"tab": "calls", "fortran": True}))["moments"]
    assert (moment["tab"], moment["fortran"]) == ("statement", True)


@pytest.mark.parametrize(
    "moment", [{"word": 10**6}, {"breakpoints": [[999, ""]]}, {"pins": [["NOSUCH", "N"]]}]
)
def test_a_moment_that_does_not_fit_its_program_is_refused(tour, moment):
    with pytest.raises(pyadvent.Error, match="does not fit its program"):
        tours.visit(tours.read(altered(tour, moment)), 0)


def test_a_tour_and_a_save_are_not_taken_for_each_other(tour, sums):
    with pytest.raises(pyadvent.Error, match="This is not a tour"):
        tours.read(sums.job.link())
    with pytest.raises(pyadvent.Error, match="It is a tour"):
        pyadvent.restore(tours.link(tour))
