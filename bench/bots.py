"""What an agent's calls cost on the cave: `python -m bench.bots`.

Steps are those of the winning game, with the location and inventory read after each. Times are of
the processor, and the best of five runs.
"""

import time
import timeit
from collections.abc import Callable

from bench.saves import CLOCK, WIN
from pyadvent.bots import Env

GOAL = 3_000  # steps a second
RUNS = 5


def seconds(work: Callable[[], object], number: int) -> float:
    return min(timeit.repeat(work, timer=time.process_time, number=number, repeat=RUNS)) / number


def main() -> None:
    env = Env("cave", clock=CLOCK)

    def episode() -> None:
        env.reset()
        for line in WIN:
            env.step(line)
            env.get_player_location()
            env.get_inventory()
        assert env.victory()

    step = seconds(episode, 5) / len(WIN)
    print(f"{1 / step:,.0f} steps a second: {1 / step / GOAL:.1f} times the goal of {GOAL:,}\n")

    env.reset()
    for line in WIN[: len(WIN) // 2]:
        env.step(line)
    costs = {
        "step, location and inventory": step,
        "get_state with set_state": seconds(lambda: env.set_state(env.get_state()), 500),
        "get_world_state_hash": seconds(env.get_world_state_hash, 500),
        "copy": seconds(env.copy, 50),
        "get_valid_actions": seconds(env.get_valid_actions, 2),
        "reset": seconds(env.reset, 50),
    }
    print(f"{'':30}{'µs':>9}{'steps':>9}")
    for name, cost in costs.items():
        print(f"{name:30}{cost * 1e6:9,.0f}{cost / step:9,.1f}")


if __name__ == "__main__":
    main()
