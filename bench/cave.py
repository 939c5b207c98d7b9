"""The cave beside Woods's program, over the winning game: `python -m bench.cave`.

It counts statements, and times what a bot reads from the lens each turn: the room, the things
carried and the score. Woods's row needs `pyadvent import woods`.
"""

import time
import timeit
from pathlib import Path

import pyadvent
from pyadvent.programs import catalogue

CLOCK = "1977-06-04T12:00"
WINNING_GAME = Path(__file__).parents[1] / "tests" / "data" / "woods-win.txt"
LOOKS = 20  # on each turn


def look(job: pyadvent.Job) -> object:
    view = job.view
    assert view is not None
    return view.room, view.carried, view.score


def measure(name: str) -> str:
    job, lines = pyadvent.start(name, clock=CLOCK), WINNING_GAME.read_text().splitlines()
    opening, looking = job.machine.count, 0.0
    look(job)
    for line in lines:
        job.send(line)
        looking += timeit.timeit(lambda: look(job), timer=time.process_time, number=LOOKS)
    turn = (job.machine.count - opening) / len(lines)
    return f"{name:8}{opening:20,}{turn:19,.0f}{looking / LOOKS / len(lines) * 1e6:11.0f}"


def main() -> None:
    print(f"{'':8}{'opening, statements':>20}{'turn, statements':>19}{'lens, µs':>11}")
    for name in ("cave", "woods"):
        if not catalogue.entry(name).missing:
            print(measure(name))


if __name__ == "__main__":
    main()
