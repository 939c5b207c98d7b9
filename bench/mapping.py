"""What the map costs, against playing the same turns: `python -m bench.mapping`."""

from itertools import cycle, islice

from bench.saves import WIN, play, seconds
from pyadvent.mapping import Mapmaker

LONG = ["no", *islice(cycle(["in", "get keys", "out", "in", "drop keys", "out"]), 5000)]


def measure(title: str, lines: list[str]) -> None:
    job = play([])
    mapmaker = Mapmaker(job)
    playing = following = 0.0
    for line in lines:
        playing += seconds(lambda line=line: job.send(line))
        following += seconds(mapmaker.chart)
    afresh = seconds(Mapmaker(job).chart)
    job.undo()
    undoing = seconds(mapmaker.chart)
    print(f"{title}: {len(lines):,} turns, played in {playing * 1000:.0f} ms")
    for name, taken in (("turn by turn", following), ("afresh", afresh), ("after undo", undoing)):
        print(f"  charted {name:13}{taken * 1000:7.1f} ms, {taken / playing:.2f} of that")


def main() -> None:
    measure("The winning game", WIN)
    measure("A long game", LONG)


if __name__ == "__main__":
    main()
