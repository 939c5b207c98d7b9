"""The larger world: each of its endings."""

import pytest

import pyadvent
from pyadvent.programs import catalogue
from pyadvent.worlds import read
from tests.worlds.samples import say

KEY = "n; w; take knife; open tin; take matches; e; n; use knife on the coat; take key; s; use key"
KEEPER = (
    "s; e; take crowbar; w; n; w; n; use crowbar on chest; take chimney; s; w; take lantern; "
    "use matches on lantern; use crowbar on flagstone; s; take oars; e; s; "
    "use the brandy on the keeper; e; n; n"
)
LIGHT = (
    "e; take oil can; use can on drum; n; use crank in clockwork; n; use iron door; "
    "use can on lamp; use chimney on lamp; use matches on lamp"
)
WINNING_LINES = f"{KEY}; {KEEPER}; {LIGHT}; s; s; w; s; e; use oars in boat; e".split("; ")


def played(*scripts):
    job = pyadvent.start("skerry")
    return job, say(job, *"; ".join(scripts).split("; "))


def test_it_can_be_won_with_every_point():
    job, ending = played(*WINNING_LINES)
    assert "You have won!" in ending
    assert job.turn == len(WINNING_LINES)
    assert job.view.score == job.view.max_score == 100


@pytest.mark.parametrize(
    ("scripts", "words", "alive"),
    [
        ((KEY, KEEPER, LIGHT, "use bolt; e; use whistle"), "You have won!", True),
        ((KEY, "e; use matches on paraffin"), "the brightest", False),
        ((KEY, "e; n; n; e; s"), "hundred and twelve feet", False),
        (("n; w; n; use bed",), "Lighthouse Board", True),
        (("take rope; n; n; use rope in well; take cannonball",), "hundred years", False),
        (("take rope; n; n; use rope on well; s; w",), "keep your feet", False),
    ],
)
def test_the_other_endings(scripts, words, alive):
    job, ending = played(*scripts)
    assert words in ending
    assert job.finished and job.view.alive is alive


def test_it_has_no_warnings():
    name, text = catalogue.load("skerry").files[0]
    assert read(text, name).diagnostics == []
