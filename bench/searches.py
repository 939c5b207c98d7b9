"""How long a search of the past takes when it finds nothing: `python -m bench.searches`.

Each search is followed by a replay, which starts a job and sends it the game's lines, and the
ratio is of their CPU times. Every round seeks another word or statement. A *first* search has a
process of its own, which has played the game once from the cached image and done nothing else.
"""

import gc
import time
from collections.abc import Callable
from functools import partial
from multiprocessing import get_context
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
FIRST_ROUNDS = 5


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
    for what, search, things in (
        ("last writer of a private scalar", last_writer, scalars),
        ("last writer of an array's word", last_writer, others),
        ("back to a watchpoint", back_to_watch, others),
        ("back to a statement", back_to, unused(0, len(contents.statements), used.statements)),
    ):
        pairs = [(timed(search, each), seconds(partial(play, name))) for each in things]
        report(name, what, pairs)
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for what, words in (("private scalar", scalars), ("array's word", others)):
            pairs = [pool.apply(first_search, (name, word)) for word in words[:FIRST_ROUNDS]]
            report(name, f"first search, {what}", pairs)


def first_search(name: str, word: int) -> tuple[float, float]:
    job = play(name)
    return seconds(lambda: Inspector(job).go_to_writer(word)), seconds(partial(play, name))


def report(name: str, what: str, pairs: list[tuple[float, float]]) -> None:
    mine, replay = map(median, zip(*pairs, strict=True))
    worst = max(one / other for one, other in pairs)
    print(f"{name:8}{what:32}{mine * 1e3:7.1f} ms, {mine / replay:.2f} replays, worst {worst:.2f}")


def main() -> None:
    for name in GAMES:
        if not catalogue.entry(name).missing:
            measure(name)


if __name__ == "__main__":
    main()
