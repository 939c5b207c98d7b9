"""Games played by the guide alone, which never undoes a turn: `python -m bench.guide [GAMES]`.

It plays new games of the cave and of Woods's program, which needs `pyadvent import woods`. Then it
takes over games of the cave from a player who has blundered about for 150 turns.
"""

import random
import statistics
import sys
import time
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

import pyadvent
from pyadvent.guide import Guide
from pyadvent.programs import catalogue
from pyadvent.programs.lens import View

GAMES = 100
BLUNDERING_TURNS = 150
MOST_TURNS = 1000
FULL_MARKS = 350
FIRST_DEEP_ROOM = 15


class Blunderer:
    """Plays in spells. It gets on with the game for a while, as if from a half-remembered
    walkthrough, and then wanders, walks into a maze, drops things, dawdles or does harm.

    The guide stands in for the walkthrough, and so would mend the mess. But from some turn between
    50 and 120 the player remembers no more of it, and only blunders.
    """

    def __init__(self, job: pyadvent.Job, seed: int) -> None:
        self._job = job
        self._dice = random.Random(seed)
        self._guide = Guide(job)
        self._remembers_until = self._dice.randint(50, 120)
        self._undoes_deaths = self._dice.random() < 0.8

    def play(self, turns: int) -> None:
        commands = self._commands()
        while self._job.turn < turns and not self._view.over:
            self._job.send(self._answer() or next(commands))
            if not self._view.alive and self._undoes_deaths:
                self._job.undo()

    @property
    def _view(self) -> View:
        view = self._job.view
        assert view is not None
        return view

    def _answer(self) -> str | None:
        """It wants another life always, and the instructions or a hint now and then."""
        if not self._view.alive:
            return "yes"
        if self._job.turn == 0 or (self._asked() and self._guide.next_command() == "no"):
            return "yes" if self._dice.random() < 0.05 else "no"
        return None

    def _asked(self) -> bool:
        return self._job.output.rstrip().endswith("?")

    def _commands(self) -> Iterator[str]:
        spells = {
            self._get_on: 30, self._wander: 28, self._enter_maze: 12, self._drop: 16,
            self._grab: 8, self._dawdle: 6, self._do_harm: 4,
        }  # fmt: skip
        yield from self._get_on()
        while True:
            for command in self._dice.choices(list(spells), list(spells.values()))[0]():
                yield command
                if "DWAR" in self._job.output.upper():
                    yield from self._fight()

    def _spell(self, least: int, most: int) -> range:
        return range(self._dice.randint(least, most))

    def _get_on(self) -> Iterator[str]:
        for _ in self._spell(8, 30):
            if self._job.turn < self._remembers_until:
                yield self._guide.next_command() or "look"

    def _fight(self) -> Iterator[str]:
        if any(thing.word == "AXE" for thing in self._view.carried):
            yield "throw axe"
        if any(thing.word == "AXE" for thing in self._view.visible):
            yield "take axe"

    def _wander(self) -> Iterator[str]:
        for _ in self._spell(3, 12):
            view = self._view
            if view.dark and self._dice.random() < 0.8:  # it has been warned of pits
                return
            ways = [way for way in view.passages() if way.start == view.room and way.end]
            words = [way.words[0] for way in ways if way.words]
            lost = not words or self._dice.random() < 0.15
            yield self._dice.choice(["n", "s", "e", "w", "u", "d", "back"] if lost else words)

    def _enter_maze(self) -> Iterator[str]:
        for _ in range(12):
            view = self._view
            if view.dark or not (word := _way_to_maze(view)):
                break
            yield word
        for _ in range(2):
            yield from self._wander()
            yield from self._drop()

    def _drop(self) -> Iterator[str]:
        for _ in self._spell(1, 2):
            things = [thing.word for thing in self._view.carried]
            if self._dice.random() < 0.8:
                things = [word for word in things if word != "LAMP"]
            if things:
                yield f"drop {self._dice.choice(things)}"

    def _grab(self) -> Iterator[str]:
        yield from (f"take {thing.word}" for thing in self._view.visible)

    def _dawdle(self) -> Iterator[str]:
        idle = ["look", "inventory", "rub lamp", "help", "take", "xyzzy", "fee", "sing", "score"]
        yield from (self._dice.choice(idle) for _ in self._spell(2, 8))

    def _do_harm(self) -> Iterator[str]:
        view = self._view
        harms = {
            "BIRD": "kill bird", "FOOD": "eat food", "VASE": "drop vase", "WATER": "drink water",
            "OIL": "pour oil", "LAMP": "lamp off", "ROD": "wave rod", "AXE": "throw axe",
            "PLANT": "water plant", "TROLL": "throw trident", "MACHI": "drop coins",
        }  # fmt: skip
        near = [harms[thing.word] for thing in view.carried + view.visible if thing.word in harms]
        yield self._dice.choice(near or ["jump"])


def _way_to_maze(view: View) -> str | None:
    """The first word of the shortest walk there, heedless of what may be in the way."""
    first: dict[int | None, str | None] = {view.room: None}
    waiting = deque([view.room])
    while waiting:
        room = waiting.popleft()
        if room and view.maze(room):
            return first[room]
        for way in view.passages():
            if way.start == room and way.end and way.words and way.end not in first:
                first[way.end] = first[room] or way.words[0]
                waiting.append(way.end)
    return None


class Result(NamedTuple):
    score: int
    seconds: list[float]  # of CPU time, for each command
    said_lost: bool  # at any turn


def follow(job: pyadvent.Job) -> Result:
    guide, seconds, said_lost = Guide(job), list[float](), False
    while len(seconds) < MOST_TURNS:
        said_lost = said_lost or guide.lost is not None
        began = time.process_time()
        command = guide.next_command()
        seconds.append(time.process_time() - began)
        if command is None:
            break
        job.send(command)
    assert job.view is not None
    return Result(job.view.score or 0, seconds, said_lost)


def blundered(name: str, seed: int) -> pyadvent.Job:
    job = pyadvent.start(name, seed=seed)
    Blunderer(job, seed).play(BLUNDERING_TURNS)
    return job


def _whereabouts(view: View) -> str:
    room = view.room or 0
    if view.maze(room):
        return "in a maze"
    return "elsewhere in the deep cave" if room >= FIRST_DEEP_ROOM else "at or near the surface"


def _report(title: str, results: list[Result]) -> None:
    if not results:
        return
    won = [result for result in results if result.score == FULL_MARKS]
    seconds = [each for result in results for each in result.seconds]
    print(
        f"{title:30}{len(results):6}{len(won):6}"
        f"{statistics.mean(result.score for result in results):12.1f}"
        f"{len(seconds) / len(results):10.0f}{statistics.mean(seconds) * 1e3:9.1f}"
        f"{max(seconds) * 1e3:10.0f}{sum(result.said_lost for result in won):14}"
    )


def main(games: int) -> None:
    print(f"{'':30} games   350  mean score  commands  mean ms  worst ms  wrongly lost")
    for name in ("cave", "woods"):
        if not catalogue.entry(name).missing:
            results = [follow(pyadvent.start(name, seed=seed)) for seed in range(games)]
            _report(f"{name}, new game", results)

    stood, by_loss = Counter[str](), {False: list[Result](), True: list[Result]()}
    for seed in range(games):
        job = blundered("cave", seed)
        view = job.view
        assert view is not None
        stood[_whereabouts(view)] += 1
        stood["in the dark"] += view.dark
        stood["without the lamp"] += all(thing.word != "LAMP" for thing in view.carried)
        by_loss[Guide(job).lost is not None].append(follow(job))
    _report("cave, blundered, not lost", by_loss[False])
    _report("cave, blundered, lost", by_loss[True])
    print("The blunderers stood:", ", ".join(f"{n} {where}" for where, n in stood.most_common()))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else GAMES)
