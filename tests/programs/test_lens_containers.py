"""A lens on a game with containers, lights and a servant. Its world is changed by deposits."""

import pytest

import pyadvent
from pyadvent.bots import Env
from pyadvent.programs.lens import CARRIED, Lens, LensError
from pyadvent.programs.manifest import Manifest

# A command is a verb and a thing, of which only the first letters count.
SOURCE = """\
\tIMPLICIT INTEGER (A-Z)
\tDIMENSION ROOM(5), INSIDE(5), HOLDER(5), OPEN(5), GONE(5), NAME(5)
\tDATA NAME/'S','B','L','C','R'/, LOC/1/, MOST/10/
\tDATA ROOM/1,0,0,0,2/, INSIDE/0,1,2,0,0/, HOLDER/0,0,0,2,0/
1\tACCEPT 2, VERB, NOUN
2\tFORMAT(A1,4X,A1)
\tDO 3 K=1,5
\tIF(NAME(K).EQ.NOUN .AND. VERB.EQ.'O') OPEN(K)=1
3\tCONTINUE
\tIF(VERB.EQ.'R') RUNG=1
\tIF(VERB.NE.'E') GO TO 1
\tMOST=3
\tPOINTS=1
\tGO TO 1
\tEND
"""
SACK, BOX, LAMP, COIN, ROBOT = range(1, 6)
NAMES = "sack", "box", "lamp", "coin", "robot"
LENS = {
    "room": "LOC",
    "dark": "LOC.EQ.2",
    "score": [{"points": "POINTS"}],
    "max_score": "MOST",
    "sentences": True,
    "rooms": {"1": "Yard", "2": "Cellar"},
    "words": {name: 1001 + index for index, name in enumerate(NAMES)},
    "facts": ["RUNG"],
    "commands": ["open {loose vessel}", "ring", "put {vessel} in {vessel}"],
    "things": {
        "place": "ROOM(1)",
        "container": "INSIDE(1)",
        "holder": "HOLDER(1)",
        "holders": {"2": ROBOT},
        "hidden": "GONE(N).NE.0",
        "open": "OPEN(N).NE.0",
        "shines": "N.EQ.3",
        "state": "2*OPEN(N)",
        "names": {str(number): name for number, name in enumerate(NAMES, 1)},
        "sorts": {"vessel": "N.LE.2"},
    },
}
PROGRAM = pyadvent.Program("yard", [("yard.for", SOURCE)], manifest=Manifest(lens=LENS))


def put(job, **arrays):
    for name, elements in arrays.items():
        for thing, word in elements.items():
            job.deposit(job.program.image.variables["MAIN."][name].address + thing - 1, word)


def names(things):
    return [thing.name for thing in things]


def test_what_is_inside_is_seen_through_open_containers_only():
    job = pyadvent.start(PROGRAM)
    view = job.view
    assert names(view.visible) == ["sack"]
    put(job, OPEN={BOX: 1})
    assert names(view.visible) == ["sack"] and view.state_of(BOX) == 2
    put(job, OPEN={SACK: 1})
    assert names(view.visible) == ["sack", "box", "lamp"]
    put(job, ROOM={SACK: 0}, HOLDER={SACK: 1}, OPEN={BOX: 0})
    assert (names(view.visible), names(view.carried)) == ([], ["sack", "box"])
    assert [view.place_of(thing) for thing in (LAMP, COIN)] == [CARRIED, 2]
    put(job, GONE={BOX: 1})
    assert (names(view.carried), view.place_of(LAMP)) == (["sack"], 0)
    assert not job.use_english()


def test_light_gets_out_of_one_open_container():
    job = pyadvent.start(PROGRAM)
    view = job.view
    put(job, LOC={1: 2}, ROOM={SACK: 2}, OPEN={SACK: 1, BOX: 1})
    assert view.dark and view.visible == ()
    put(job, INSIDE={LAMP: SACK})
    assert names(view.visible) == list(NAMES)
    put(job, OPEN={SACK: 0})
    assert view.dark
    put(job, INSIDE={LAMP: 0}, HOLDER={LAMP: 2})
    assert view.here == "Cellar"


def test_a_thing_inside_itself_or_inside_no_thing_is_nowhere():
    job = pyadvent.start(PROGRAM)
    put(job, INSIDE={SACK: LAMP, COIN: 10**9}, HOLDER={COIN: 0}, OPEN=dict.fromkeys(range(1, 6), 1))
    assert [job.view.place_of(thing) for thing in (LAMP, COIN)] == [0, 0]
    assert names(job.view.visible) == ["sack", "box", "lamp"]


def test_bots_try_its_patterns_and_see_its_facts():
    env = Env(PROGRAM)
    assert env.get_valid_actions() == ["open sack", "ring"]
    env.step("open sack")
    env.step("ring")
    assert env.get_valid_actions() == ["open box"]


def test_a_score_that_starts_afresh_costs_no_reward():
    env = Env(PROGRAM)
    put(env.job, POINTS={1: 10})
    assert (env.step("endgame")[1], env.get_score(), env.get_max_score()) == (1, 1, 3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"facts": ["NONE"]}, "lens.facts names 'NONE'"),
        ({"things": {"container": "INSIDE(1)"}}, "so does place"),
        ({"things": LENS["things"] | {"open": "SHUT(N)"}}, "lens.things.open does not fit"),
        ({"data": {"format": "zil"}}, "crowther or dungeon"),
        ({"data": {"format": "dungeon", "file": "A"}}, "not on the disk"),
        ({"data": {"format": "dungeon", "file": "B", "index": "B"}}, "too short"),
        ({"data": {"format": "dungeon", "file": "B", "index": "C"}}, "needs the array"),
    ],
)
def test_a_lens_that_does_not_fit_says_why(change, message):
    with pytest.raises(LensError, match=message):
        _ = Lens(LENS | change, PROGRAM.image, {"B": b"1\n", "C": b"-7\n" * 9000}).static.words
