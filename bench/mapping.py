"""What the map costs, against playing the same turns: `python -m bench.mapping`."""

from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from time import process_time

import pyadvent
from pyadvent.mapping import Mapmaker

WIN = (Path(__file__).parent.parent / "tests/data/woods-win.txt").read_text().splitlines()
LONG = ["no", *islice(cycle(["in", "get keys", "out", "in", "drop keys", "out"]), 5000)]


def timed(work: Callable[[], object]) -> float:
    began = process_time()
    work()
    return process_time() - began


def measure(title: str, lines: list[str]) -> None:
    job = pyadvent.start("cave", clock="1977-06-04T12:00")
    mapmaker = Mapmaker(job)
    playing = following = 0.0
    for line in lines:
        playing += timed(lambda line=line: job.send(line))
        following += timed(mapmaker.chart)
    afresh = timed(Mapmaker(job).chart)
    job.undo()
    undoing = timed(mapmaker.chart)
    print(f"{title}: {len(lines):,} turns, played in {playing * 1000:.0f} ms")
    for name, seconds in (("turn by turn", following), ("afresh", afresh), ("after undo", undoing)):
        print(f"  charted {name:13}{seconds * 1000:7.1f} ms, {seconds / playing:.2f} of that")


def main() -> None:
    measure("The winning game", WIN)
    measure("A long game", LONG)


if __name__ == "__main__":
    main()
