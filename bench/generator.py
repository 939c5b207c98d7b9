"""How hard generated worlds are at each size: `python -m bench.generator [SEEDS]`.

Each figure is a mean over the first SEEDS seeds. Time is the processor's, with the proofs.
"""

import sys
from random import Random
from statistics import fmean
from time import process_time

from pyadvent.bots import Env
from pyadvent.generator import MAX_SIZE, generate
from pyadvent.generator.writing import write
from pyadvent.programs.program import Program

SEEDS = 4
STEPS = 200
COLUMNS = {
    "Proved": ".0%",
    "Seconds": ".1f",
    "Rooms": ".0f",
    "Puzzles": ".0f",
    "Kinds": ".0f",
    "Walkthrough": ".0f",
    "Commands a reward": ".1f",
    "Random valid: score": ".0%",
    "Random valid: wins": ".0%",
}


def play_at_random(program: Program, seed: int) -> tuple[float, bool]:
    """Its share of full marks, and whether it won. It chooses among the valid actions."""
    env, lots = Env(program, seed=0), Random(seed)
    valid: dict[str, list[str]] = {}
    for _ in range(STEPS):
        if env.done:
            break
        if (state := env.get_world_state_hash()) not in valid:
            valid[state] = env.get_valid_actions()
        env.step(lots.choice(valid[state]))
    return env.get_score() / env.get_max_score(), env.victory()


def measure(seed: int, size: int) -> tuple[float, ...]:
    began = process_time()
    _, commands, program, proved = generate(seed, size)
    seconds = process_time() - began
    assert program.world is not None
    kinds, env = write(seed, size)[2].kinds, Env(program, seed=0)
    rewards = sum(env.step(command)[1] > 0 for command in commands)
    counts = len(program.world.rooms), len(kinds), len({*kinds}), len(commands)
    return proved, seconds, *counts, len(commands) / rewards, *play_at_random(program, seed)


def main() -> None:
    seeds = int(sys.argv[1]) if sys.argv[1:] else SEEDS
    print("| Size |", " | ".join(COLUMNS), "|\n" + "|---" * (len(COLUMNS) + 1) + "|")
    for size in range(1, MAX_SIZE + 1):
        columns = zip(*(measure(seed, size) for seed in range(seeds)), strict=True)
        cells = map(format, map(fmean, columns), COLUMNS.values())
        print(f"| {size} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
