"""Random commands in each game of the catalogue: `python -m bench.random_commands [N [NAME...]]`.

Anything raised but a `pyadvent.Error` ends the run, and a command that hangs would keep it from
ending. Left to itself such a player seldom gets underground, so in a game that has a recorded tour,
episodes begin at random points of it.
"""

import random
import string
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import pyadvent
from pyadvent.bots import Env, EnvState
from pyadvent.programs import catalogue

COMMANDS = 100_000
EPISODE = 500  # commands, unless the game ends first
DATA = Path(__file__).parents[1] / "tests" / "data"
NOON = "1977-06-04T12:00"
TOURS = {
    "cave": ("woods-win", NOON),
    "woods": ("woods-win", NOON),
    "woods-f40": ("woods-win", "2013-01-06T12:00"),
    "crowther": ("crowther-tour", NOON),
    "crowther-03-11": ("crowther-tour", NOON),
    "crowther-03-23": ("crowther-tour", NOON),
    "brown": ("brown-tour", "1978-04-01T12:03"),
    "trek": ("trek-battles", "1979-04-21T12:00:07.8"),
}
ANSWERS = ("yes", "no", "y", "n", "YES", "NO", "G", "")
ODD = (
    " ", "\t", "\r\n", "a\nb", "\0", "\x1b[2J", "\x1a", "é", "“n”", "☃", "\ud800", "x" * 132,
    "x " * 500, "9" * 40, "-0", "1e99", "1,2,3", "2*", "'", "$", "use on", "take the",
)  # fmt: skip


@dataclass
class Tally:
    episodes: int = 0
    rooms: set[int] = field(default_factory=set)
    errors: Counter[str] = field(default_factory=Counter)  # by class
    slowest: float = 0.0  # seconds of processor time


def games() -> list[str]:
    return [entry.name for entry in catalogue.entries() if entry.manifest.kind == "game"]


def play(name: str, commands: int, seed: int = 0, budget: pyadvent.Budget | None = None) -> Tally:
    dice, tally = random.Random(seed), Tally()
    env, tour = Env(name, budget=budget), _tour(name)
    words = [word.word for word in env.get_dictionary()] or ["Y", "N", *map(str, range(-1, 20))]
    for number in range(commands):
        if number % EPISODE == 0 or env.done:
            tally.episodes += 1
            if tour and dice.random() < 0.7:
                env.set_state(dice.choice(tour))
            else:
                env.seed(dice.randrange(2**31 - 1))
                env.reset()
        command, began = _command(dice, env, words), time.process_time()
        try:
            env.step(command)
        except pyadvent.Error as error:
            tally.errors[type(error).__name__] += 1
        except Exception as error:
            error.add_note(f"{command!a} was typed after {env.link()}")
            raise
        tally.slowest = max(tally.slowest, time.process_time() - began)
        tally.rooms.add(env.get_player_location().num)
    return tally


def _tour(name: str) -> list[EnvState]:
    if name in TOURS:
        inputs, clock = TOURS[name]
        lines = (DATA / f"{inputs}.txt").read_text().splitlines()
    elif name == "skerry":
        from tests.worlds.test_skerry import WINNING_LINES

        lines, clock = list(WINNING_LINES), NOON
    else:
        return []
    env, states = Env(name, clock=clock), []
    for line in lines:
        env.step(line)
        if env.done:
            break
        states.append(env.get_state())
    return states


def _command(dice: random.Random, env: Env, words: list[str]) -> str:
    view, roll = env.job.view, dice.random()
    if roll < 0.03:
        return dice.choice(ODD)
    if roll < 0.08:
        return "".join(dice.choices(string.printable[:95], k=dice.randrange(1, 80)))
    if roll < 0.2:
        return dice.choice(ANSWERS)
    if view and roll < 0.5:
        return dice.choice(("n", "s", "e", "w", "ne", "se", "sw", "nw", "u", "d"))
    if view and roll < 0.8 and (near := view.visible + view.carried):
        verbs = [word.text for word in view.vocabulary() if word.kind == "verb"]
        return f"{dice.choice(verbs)} {dice.choice(near).word}"
    return dice.choice(" ,").join(dice.choices(words, k=dice.choice((1, 1, 2, 2, 3))))


def main() -> None:
    commands = int(sys.argv[1]) if sys.argv[1:] else COMMANDS
    print(f"{'':16}{'commands':>9}{'episodes':>10}{'rooms':>7}{'slowest, ms':>13}  errors")
    for name in sys.argv[2:] or games():
        if catalogue.entry(name).missing:
            print(f"{name:16}not imported")
            continue
        tally = play(name, commands)
        errors = ", ".join(f"{count:,} {kind}" for kind, count in tally.errors.most_common())
        figures = f"{commands:9,}{tally.episodes:10,}{len(tally.rooms - {0}):7}"
        print(f"{name:16}{figures}{tally.slowest * 1000:13,.0f}  {errors}", flush=True)


if __name__ == "__main__":
    main()
