"""What the journal costs: a turn, an autosave, a restore and a seek, early and late in a game."""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

import pyadvent
from pyadvent.job.autosave import Autosave
from pyadvent.job.restoring import freeze

CLOCK = "1977-06-04T12:00"
WIN = (Path(__file__).parent.parent / "tests/data/woods-win.txt").read_text().splitlines()


def seconds(work: Callable[[], object], times: int = 1) -> float:
    started = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - started) / times


def play(lines: list[str]) -> pyadvent.Job:
    job = pyadvent.start("cave", clock=CLOCK)
    for line in lines:
        job.send(line)
    return job


def walk(turns: int) -> pyadvent.Job:
    return play(["no", *["in", "out"] * (turns // 2)])


def turn_seconds(bare: bool) -> float:
    job = play([])
    machine, teletype = job.machine, job.machine.devices.teletype
    started = time.process_time()
    if bare:
        for line in WIN:
            teletype.type_line(line)
            machine.run(50_000)
            teletype.take()
    else:
        for line in WIN:
            job.send(line)
    return (time.process_time() - started) / len(WIN)


def autosave_seconds(job: pyadvent.Job) -> float:
    autosave = Autosave(job)
    autosave.take()
    samples = []
    for line in ["in", "out"] * 20:
        job.send(line)
        samples.append(seconds(autosave.take))
    return median(samples)


def main() -> None:
    pairs = [(turn_seconds(bare=True), turn_seconds(bare=False)) for _ in range(30)]
    bare, sent = (min(column) for column in zip(*pairs, strict=True))
    print(f"A turn of the cave: {bare * 1e6:.1f} us bare, {sent * 1e6:.1f} us through Job.send")

    won = play(WIN)
    link = won.link()
    restoring = seconds(lambda: pyadvent.restore(link), 5)
    print(
        f"The winning game: a link of {len(link)} characters, restored in {restoring * 1e3:.0f} ms"
    )
    both = seconds(lambda: won.set_state(won.get_state()), 200)
    print(
        f"get_state with set_state: {both * 1e6:.0f} us; copy: {seconds(won.copy, 50) * 1e6:.0f} us"
    )

    long = walk(5000)
    early, late = autosave_seconds(walk(50)), autosave_seconds(long)
    print(f"Autosave: {early * 1e6:.0f} us at turn 50, {late / early:.2f} times that at turn 5,000")
    turns = Random(0).sample(range(5000), 50)
    slowest = max(seconds(lambda: long.seek(turns.pop())) for _ in range(50))
    print(f"The slowest of 50 jumps in 5,000 turns: {slowest * 1e3:.1f} ms")

    def checkpointed_turn(job: pyadvent.Job) -> float:
        save, checkpoint = freeze(job)

        def turn() -> None:
            restored = pyadvent.restore(save, checkpoint=checkpoint)
            restored.send("look")
            freeze(restored)

        return min(seconds(turn) for _ in range(20))

    early, late = checkpointed_turn(play(WIN[:3])), checkpointed_turn(play(WIN[:300]))
    print(
        f"A turn from a checkpoint: {early * 1e3:.1f} ms at 3, {late / early:.2f} times that at 300"
    )


if __name__ == "__main__":
    main()
