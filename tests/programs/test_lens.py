import copy
import random

import pytest

import pyadvent
from pyadvent.programs import catalogue
from pyadvent.programs.lens import Lens, LensError, Passage, Thing, Word
from pyadvent.programs.lens_data import MAX_EXITS, DataFile
from tests.job.games import inputs, play
from tests.programs.detours import deposit

TINY = """\
      IMPLICIT INTEGER (A-Z)
      DIMENSION PLACE(2)
      REAL X
      DATA ROOM /1/, PLACE /-1, 1/
      ACCEPT 1, X
    1 FORMAT (F)
      END
"""


def names(things):
    return [thing.name for thing in things]


def tiny_view(table, disk=None):
    job = pyadvent.start(pyadvent.Program("tiny", [("tiny.for", TINY)]))
    return Lens(table, job.program.image, disk).view(job.machine)


def read_all(view):
    facts = (view.room, view.here, view.dark, view.turns, view.over, view.alive, view.score)
    return facts, view.carried, view.visible, view.rooms(), view.vocabulary(), view.passages()


@pytest.fixture(params=["cave", "woods"])
def game(request, historic):
    historic(request.param)
    return request.param


def test_before_the_game_begins(game):
    view = play(game).view
    assert (view.room, view.here, view.dark, view.visible) == (None, None, False, ())
    assert (view.score, view.max_score, view.turns, view.alive) == (32, 350, 0, True)


def test_room_and_things(game):
    view = play(game, "NO", "IN", "GET LAMP", "GET WATER").view
    assert (view.room, view.here) == (3, "Inside building")
    assert [thing.word for thing in view.carried] == ["LAMP", "BOTTL", "WATER"]
    assert [thing.word for thing in view.visible] == ["KEYS", "FOOD"]


def test_the_dark_gives_nothing_away(game):
    job = play(game, "NO", "IN", "GET LAMP", "XYZZY")
    assert (job.view.dark, job.view.here, job.view.visible) == (True, None, ())
    job.send("ON")
    assert (job.view.dark, job.view.here) == (False, "Debris room")
    assert [thing.word for thing in job.view.visible] == ["ROD"]


def test_only_what_is_described_is_visible(game):
    script = inputs("woods-win")
    job = play(game, *script[: script.index("THROW EGGS")])
    assert names(job.view.visible) == ["chasm", "troll"]
    job.send("THROW EGGS")
    assert names(job.view.visible) == ["chasm"]
    assert names(play(game, *script[:-1]).view.visible) == ["grate"]


def test_death_and_the_end(game):
    job = play(game, "NO", "IN", "XYZZY")
    while job.view.alive:
        job.send("NULL")
    assert not job.view.over
    job.send("YES")
    assert (job.view.alive, job.view.score) == (True, 22)
    job.send("QUIT")
    job.send("YES")
    assert (job.view.alive, job.view.over, job.view.score) == (True, True, 22)
    job.undo()
    job.undo()
    job.undo()
    job.send("NO")
    assert (job.view.alive, job.view.over, job.view.score) == (False, True, 26)


def test_looking_changes_nothing(game):
    job = play(game, *inputs("woods-win")[:100])
    before = job.machine.snapshot()
    read_all(job.view)
    assert job.machine.snapshot() == before


def test_a_wild_word_in_memory_does_not_break_the_view():
    job = play("cave", "NO")
    deposit(job, "LOC", 10**9)
    assert (job.view.here, job.view.visible, job.view.score) == ("Room 1000000000", (), 32)


def test_the_score_follows_every_word_that_a_term_may_come_to_read():
    job, dice = pyadvent.start(pyadvent.Program("tiny", [("tiny.for", TINY)])), random.Random(1)
    image = job.program.image
    terms = [{"points": "PLACE(N)", "each": [1, 2], "when": "ROOM.EQ.N"}, {"points": "10*ROOM"}]
    view = Lens({"score": terms}, image).view(job.machine)
    room, place = (image.variables[image.main][name].address for name in ("ROOM", "PLACE"))
    for _ in range(200):
        job.deposit(dice.choice([room, place, place + 1]), dice.randrange(4))
        here = job.machine.read(room)
        points = job.machine.read(place + here - 1) if here in (1, 2) else 0
        assert view.score == points + 10 * here


def test_words():
    view = play("cave").view
    assert view.lookup("downward") == Word("DOWNW", "motion", 30, "down")
    assert view.lookup("downstream") == Word("DOWNS", "motion", 5)
    assert view.lookup("northeast").direction == "north"  # as the program reads it
    assert view.lookup("xyzzy").magic
    assert [view.lookup(word).kind for word in ("steps", "rod", "get", "help")] == [
        *("motion", "thing", "verb", "remark")
    ]
    assert view.lookup("frobozz") is None
    assert all(view.lookup(word.text) == word for word in view.vocabulary())


def test_passages():
    view = play("cave").view
    assert [(way.end, way.words) for way in view.passages() if way.start == 3] == [
        (1, ("ENTER", "OUT", "OUTDO", "W")),
        (11, ("XYZZY",)),
        (33, ("PLUGH",)),
    ]
    down_the_pit = [way for way in view.passages() if way.start == 14 and "down" in way.directions]
    assert [(way.end, way.condition) for way in down_the_pit] == [
        (None, "large gold nugget carried"),
        (15, "otherwise"),
    ]
    assert [way.end for way in view.passages() if way.start == 19 and "N" in way.words] == [28]
    assert [way.end for way in view.passages() if way.start == 17 and "JUMP" in way.words] == [None]
    assert {way.start for way in view.passages()} == set(view.rooms())
    assert (view.maze(42), view.maze(131), view.maze(57)) == (1, 2, None)


@pytest.mark.parametrize("name", ["cave", "crowther"])
def test_every_move_that_is_made_is_a_known_passage(name, historic):
    historic(name)
    known = play(name).view.passages()
    opening = inputs("woods-win" if name == "cave" else "crowther-tour")
    chance, moves = random.Random(1), 0
    for _ in range(20):
        job = play(name, *opening[: chance.randrange(1, min(len(opening), 250))])
        for _ in range(50):
            start, view = job.view.room, job.view
            ways = [way for way in known if way.start == start]
            word = chance.choice(chance.choice(ways).words)
            ends = {way.end for way in ways if word in way.words}
            if None in ends or word == "BACK" or not view.alive or view.over:
                break
            job.send(word)
            if view.alive and view.room not in (start, 115):
                assert view.room in ends, (start, word)
                moves += 1
    assert moves > 200


@pytest.mark.parametrize("name", ["crowther", "crowther-03-11", "crowther-03-23"])
def test_crowthers(name, historic):
    historic(name)
    job = play(name, "NO", "IN", "TAKE LAMP")
    view = job.view
    assert (view.here, view.score, view.turns) == ("Inside building", None, None)
    assert (names(view.carried), names(view.visible)) == (["lamp"], ["keys", "food", "bottle"])
    assert view.lookup("SW").direction == "southwest"
    job.send("XYZZY")
    while job.waiting == "line":
        assert view.alive
        job.send("LOOK")
    assert (view.alive, view.over) == (False, True)


def test_a_lens_may_have_almost_nothing():
    assert read_all(tiny_view({"room": "ROOM"})) == (
        (1, "Room 1", False, None, False, True, None),
        *((), (), {}, (), ()),
    )


def test_a_lens_may_list_its_facts_itself():
    view = tiny_view(
        {
            "room": "room",
            "rooms": {"1": "Shed\x1b[2J", "2": "Lawn"},
            "things": {"place": "PLACE(1)", "names": {"1": "rake", "2": "hose"}},
            "words": {"north": 1, "n": 1, "abracadabra": 2, "rake": 1001},
            "magic": ["abracadabra"],
            "passages": [
                {"start": 1, "end": 2, "words": ["n"]},
                {"start": 2, "end": 1, "words": ["abracadabra"], "condition": "at night"},
            ],
        }
    )
    assert view.here == "Shed [2J"
    assert (view.carried, view.visible) == ((Thing(1, "rake", "RAKE"),), (Thing(2, "hose", ""),))
    assert view.passages() == (
        Passage(1, 2, ("N",), ("north",), False, ""),
        Passage(2, 1, ("ABRACADABRA",), (), True, "at night"),
    )


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ({"rom": "ROOM"}, "lens has no key 'rom'"),
        ({"room": 1}, "lens.room must be text"),
        ({"room": "LOC"}, "there is no variable LOC"),
        ({"room": "X"}, "must be INTEGER or LOGICAL"),
        ({"room": "RAN(0)"}, "only intrinsic functions"),
        ({"rooms": {"one": "Shed"}}, "must be numbers"),
        ({"things": {"place": "1+1"}}, "must be an array's element"),
        ({"things": {"place": "PLACE(ROOM)"}}, "needs a constant subscript"),
        ({"score": [{"points": "1", "each": [0, 10**9]}]}, "up to 1000 terms"),
        ({"score": [{"when": "ROOM.EQ.1"}]}, "needs its points"),
        ({"data": {"file": "GONE"}}, "not on the disk"),
    ],
)
def test_a_wrong_lens_says_what_is_wrong(table, complaint):
    with pytest.raises(LensError, match=complaint):
        read_all(tiny_view(table))


def test_a_mangled_lens_raises_only_our_errors():
    job, chance = play("cave", "NO", "IN"), random.Random(0)
    junk = [
        None,
        True,
        -1,
        10**40,
        1.5,
        "",
        "9" * 5000,
        "\0",
        "LOC(",
        "WHERE(999999)",
        [],
        [[]],
        {},
    ]
    junk += [{"1": None}, {"²": "x"}, {"99999999": "far"}, [1, 2], ["x"], [{}], "1/0", "PUT.T"]
    for _ in range(150):
        table = holder = copy.deepcopy(job.program.manifest.lens)
        table["score"] = table["score"][:1] + table["score"][-2:]
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], dict | list) or chance.random() < 0.3:
                break
            holder = holder[key]
        holder[key] = chance.choice(junk)
        try:
            view = Lens(table, job.program.image, job.program.disk).view(job.machine)
            assert read_all(view)
        except pyadvent.Error:
            pass


def test_a_data_file_reads_the_same_however_it_was_saved():
    def facts(data):
        file = DataFile(data)
        return file.room_names(), file.words(), list(file.things()), list(file.exits({}))

    data = catalogue.load("cave").disk["ADVENT.DAT"]
    assert facts(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\f\r\n")) == facts(data)
    assert facts(data.replace(b"\n", b"\r")) == facts(data)


def test_a_data_file_may_have_columns_for_tabs_and_be_in_mixed_case():
    file = DataFile(
        b"   1\n   7You are in a shed.\n   725 feet long.\n  -1End\n   4\n  45north  \n  -1\n"
    )
    assert (file.room_names(), file.words()) == ({7: "Shed"}, [("NORTH", 45)])


def test_the_travel_table_has_a_limit():
    assert len(DataFile(b"3\n" + b"1\t2\t3\n" * MAX_EXITS).room_names()) == 0
    with pytest.raises(LensError, match="at most 2000 lines"):
        DataFile(b"3\n" + b"1\t2\t3\n" * (MAX_EXITS + 1)).room_names()
