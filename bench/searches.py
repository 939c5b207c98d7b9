"""How long a search of the past takes when it finds nothing: `python -m bench.searches`.

Each search is followed by a replay, which starts a job and sends it the game's lines, and the
ratio is of their CPU times. Every round seeks another word or statement, so it compiles its own
probes. The first search of a program also compiles the probes on memory, and sums up the set-up.
"""

import gc
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import pyadvent
from pyadvent.inspector import Inspector
from pyadvent.inspector.replay import trace
from pyadvent.inspector.search import Coverage
from pyadvent.job.tasks import complete
from pyadvent.programs import catalogue

CLOCK = "1977-06-04T12:00"
DATA = Path(__file__).parents[1] / "tests" / "data"
GAMES = {"cave": "woods-win", "woods": "woods-win", "dungeon": "dungeon-house"}
ROUNDS = 15


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def play(name: str) -> pyadvent.Job:
    job = pyadvent.start(name, clock=CLOCK)
    for line in (DATA / f"{GAMES[name]}.txt").read_text().splitlines():
        job.send(line)
    return job


def measure(name: str) -> None:
    job, used, chance = play(name), Coverage(), Random(1977)
    inspector, end, contents = Inspector(job), job.get_state(), job.program.image.contents
    job.seek(0, 0)
    complete(trace(job, used))

    def unused(start: int, stop: int, among: set[int]) -> list[int]:
        return chance.sample(sorted(set(range(start, stop)) - among), ROUNDS)

    def last_writer(word: int) -> None:
        assert inspector.go_to_writer(word) is None

    def back_to(statement: int) -> None:
        assert complete(inspector.motion.backward({statement})).reason == "beginning"

    def back_to_watch(word: int) -> None:
        inspector.watch(word)
        assert inspector.resume(back=True).reason == "beginning"
        inspector.forget()

    def timed(search: Callable[[int], None], sought: int) -> float:
        job.set_state(end)
        return seconds(partial(search, sought))

    scalars = unused(0, contents.private, used.words)
    others = unused(contents.private, job.machine.size, used.words)
    first = timed(last_writer, others[0])
    for what, search, things in (
        ("last writer of a private scalar", last_writer, scalars),
        ("last writer of an array's word", last_writer, others),
        ("back to a watchpoint", back_to_watch, others),
        ("back to a statement", back_to, unused(0, len(contents.statements), used.statements)),
    ):
        pairs = [(timed(search, each), seconds(partial(play, name))) for each in things]
        mine, replay = map(median, zip(*pairs, strict=True))
        worst = max(one / other for one, other in pairs)
        print(
            f"{name:8}{what:32}{mine * 1e3:7.1f} ms, {mine / replay:.2f} replays, worst {worst:.2f}"
        )
    print(f"{name:8}{'the first search':32}{first * 1e3:7.1f} ms, {first / replay:.2f} replays")


def main() -> None:
    for name in GAMES:
        if not catalogue.entry(name).missing:
            measure(name)


if __name__ == "__main__":
    main()
