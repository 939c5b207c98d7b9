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
        words = [word for word in view.vocabulary() if word.kind == "thing"]
        self.things = {word.text for word in words} - GENERAL
        self.places = {name.upper() for name in [*view.rooms().values(), *NICKNAMES]}

    def send(self, line):
        self.job.send(line)
        view = self.job.view
        # A thing that is described may be listed under another name, as the lamp is a lantern.
        described = [thing for thing in view.visible if self._is_described(thing)]
        names = [thing.name for thing in [*view.carried, *described]]
        shown = " ".join([*self.job.output.split(), view.here or "", *names]).upper()
        self.shown += " " + shown
        self.stems |= stems(shown)

    def _is_described(self, thing):
        view = self.job.view
        synonyms = {w.text for w in view.vocabulary() if w[1:3] == ("thing", thing.number)}
        return not synonyms.isdisjoint(stems(self.job.output))

    def unseen_in(self, text):
        things = (stems(text) & self.things) - self.stems
        named = [place for place in self.places if place in text.upper()]
        return things | {place for place in named if place not in self.shown}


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


def wander(program, script, seed, blunders=60):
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
    [("cave", "woods-win", 16), ("woods", "woods-win", 3), ("crowther", "crowther-tour", 6)],
)
def test_nothing_unseen_is_named(historic, program, script, games):
    for seed in range(games):
        guide = None
        for witness in wander(historic(program), inputs(script), seed):
            guide = guide or Guide(witness.job)
            said = all_that_it_says(guide)
            assert not witness.unseen_in(said), (seed, witness.job.turn, said)


def test_the_witness_would_notice():
    witness = Witness(pyadvent.start("cave"))
    for line in ["no", "in", "xyzzy"]:  # the rod lies there, in the dark
        witness.send(line)
    said = "Take the keys and the rods from the debris room, and go to Y2 for the trident."
    assert witness.unseen_in(said) == {"ROD", "DEBRIS ROOM", "Y2", "TRIDE"}
