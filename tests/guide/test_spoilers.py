"""Over random games, the guide names nothing that the player has not seen.

What was seen is judged here from the printed words and the status line, and not by the guide.
"""

import random
import re
from contextlib import suppress

import pytest

import pyadvent
from pyadvent.guide import Guide
from pyadvent.guide.text import answer
from tests.job.games import CLOCK, inputs

GENERAL = {"TREAS"}  # the program takes it for the chest, but it names nothing
NICKNAMES = ["Twopit", "Plover", "repository", "Xyzzy", "Plugh", "maze", "giant"]
VERBS = ["take", "take", "take", "drop", "throw", "kill", "open", "feed", "wave", "eat"]
STRAY_LINES = ["on", "off", "look", "yes", "no", "xyzzy", "plugh", "plover", "back", "frob"]


class Witness:
    """Plays a game, and notes all that it shows."""

    def __init__(self, job):
        self.job = job
        self.shown = job.output.upper()
        self.stems = stems(job.output)
        view = job.view
        self.numbers = {w.text: w.number for w in view.vocabulary() if w.kind == "thing"}
        self.things = self.numbers.keys() - GENERAL
        self.places = {name.upper() for name in [*view.rooms().values(), *NICKNAMES]}

    def send(self, line):
        view, room = self.job.view, self.job.view.room
        self.job.send(line)
        # A thing that is described may be listed under another name, as the lamp is a lantern.
        printed = {self.numbers.get(stem) for stem in stems(self.job.output)}
        described = [thing for thing in view.visible if thing.number in printed]
        names = [thing.name for thing in [*view.carried, *described]]
        worked = line if view.room != room else ""  # a magic word that the player knew already
        shown = " ".join([worked, *self.job.output.split(), view.here or "", *names]).upper()
        self.shown += " " + shown
        self.stems |= stems(shown)

    def unseen_in(self, text):
        things = (stems(text) & self.things) - self.stems
        text = text.upper()
        return things | {each for each in self.places if each in text and each not in self.shown}


def stems(text):
    """As the program reads words, and without a plural's S too."""
    words = re.findall(r"[A-Z0-9]+", text.upper())
    return {form[:5] for word in words for form in (word, word.removesuffix("S"))}


def blunder(job, dice):
    view = job.view
    ways = [way.words for way in view.passages() if way.start == view.room and way.words]
    things = [thing.word for thing in [*view.visible, *view.carried] if thing.word]
    roll = dice.random()
    if job.waiting == "pause":
        return "g"
    if view.room is None or not view.alive:
        return "yes"
    if roll < 0.6 and ways:
        return dice.choice(dice.choice(ways))
    if roll < 0.88 and things:
        return f"{dice.choice(VERBS)} {dice.choice(things)}"
    return dice.choice(STRAY_LINES)


def all_that_it_says(guide):
    hints = [text for hint in guide.puzzles() for text in (hint.title, *hint.rungs)]
    return "\n".join([*hints, answer(guide, "progress"), guide.lost or ""])


def wander(program, script, seed, blunders=50):
    """Follow a script for a while, and then blunder about. Yields the witness at each turn."""
    dice = random.Random(seed)
    witness = Witness(pyadvent.start(program, clock=CLOCK, budget=pyadvent.Budget(500_000)))
    job = witness.job
    for line in script[: dice.choice([0, 3, dice.randrange(len(script)), dice.randrange(80)])]:
        witness.send(line)
    for _ in range(blunders):
        if job.finished:
            return
        yield witness
        with suppress(pyadvent.Runaway):  # Crowther's has an endless loop
            witness.send(blunder(job, dice))


@pytest.mark.parametrize(
    ("program", "script", "games"),
    [("cave", "woods-win", 8), ("woods", "woods-win", 2), ("crowther", "crowther-tour", 4)],
)
def test_nothing_unseen_is_named(historic, program, script, games):
    for seed in range(games):
        guide = None
        for witness in wander(historic(program), inputs(script), seed):
            guide = guide or Guide(witness.job)
            said = all_that_it_says(guide)
            assert not witness.unseen_in(said), (seed, witness.job.turn, said)


def test_nothing_unseen_is_named_on_the_way_to_a_win():
    witness = Witness(pyadvent.start("cave", clock=CLOCK))
    guide = Guide(witness.job)
    for line in inputs("woods-win"):
        witness.send(line)
        assert not witness.unseen_in(all_that_it_says(guide)), witness.job.turn


def test_the_witness_would_notice():
    witness = Witness(pyadvent.start("cave"))
    for line in ["no", "in", "xyzzy"]:  # the rod lies there, in the dark
        witness.send(line)
    said = "Take the keys and the rods from the debris room, and go to Y2 for the trident."
    assert witness.unseen_in(said) == {"ROD", "DEBRIS ROOM", "Y2", "TRIDE"}
