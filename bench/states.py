"""What it costs to keep a state, or send it to another process: `python -m bench.states`.

The states are those after each step of one game, as an archive gathers them. Each is pickled and
loaded once, so only their common past has been seen before. Times are of the processor.
"""

import pickle
import time
import tracemalloc
from collections.abc import Callable, Sequence
from typing import Any

from pyadvent.bots import Env, EnvState
from pyadvent.programs import catalogue

DUNGEON = ["open mailbox", "n", "e", "open window", "w", "w", "take all", "e", "e", "n", "w"] * 10


def each(work: Callable[[Any], Any], items: Sequence[Any]) -> tuple[list[Any], float]:
    """The results, and the microseconds for one."""
    started = time.process_time()
    results = list(map(work, items))
    return results, (time.process_time() - started) / len(items) * 1e6


def measure(name: str) -> None:
    env = Env(name, seed=1)
    lines = DUNGEON if name == "dungeon" else env.get_walkthrough()
    pickle.loads(pickle.dumps(env.get_state()))  # the first also starts the game that is compared

    def play(line: str) -> EnvState:
        env.step(line)
        _ = env.details  # the first call reads the guide's data
        return env.get_state()

    states = list(map(play, lines))
    env.reset()
    tracemalloc.start()
    again = list(map(play, lines))
    kept = tracemalloc.get_traced_memory()[0] / len(again)
    tracemalloc.stop()
    env.reset()
    step = details = 0.0
    for line in lines:
        step += each(env.step, [line])[1] / len(lines)
        details += each(lambda env: env.details, [env])[1] / len(lines)
    pickles, dump = each(pickle.dumps, states)
    _, load = each(pickle.loads, pickles)
    sizes = len(pickles[0]), len(pickles[-1]), len(pickle.dumps(states)) / len(states)
    figures = len(lines), kept, *sizes, dump, load, step, details
    print(f"{name:9}" + "".join(f"{figure:12,.0f}" for figure in figures))


def main() -> None:
    sizes = "kept, B", "first, B", "last, B", "in bulk, B"
    times = "dumps, µs", "loads, µs", "step, µs", "details, µs"
    print(" " * 9 + "".join(f"{heading:>12}" for heading in ("steps", *sizes, *times)))
    for name in ("cave", "skerry", "dungeon"):
        if not catalogue.entry(name).missing:
            measure(name)


if __name__ == "__main__":
    main()
