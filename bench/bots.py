"""What an agent's calls cost: `python -m bench.bots [--against CHECKOUT_OR_REVISION]`.

A step is one of the cave's winning game, with the location and inventory read after it. Times are
of the processor. Valid actions are asked for once in each state, just after the step that led
there, and their cost is in the mean step of the same games.
"""

import argparse
import io
import os
import random
import subprocess
import sys
import tarfile
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean, median, quantiles

from bench.saves import CLOCK, WIN
from pyadvent.bots import Env
from pyadvent.generator import generate
from pyadvent.programs import catalogue

ROOT = Path(__file__).parent.parent
RUNS = 5
ROUNDS = 15  # for each of two checkouts
MOST_STEPS = 60  # that valid actions may cost
SPEED_UP = 1.3  # the goal for steps, against the release f4e4bb9
WALKS = {"woods": 150, "garden": 40, "skerry": 40, "thaw": 40, "dungeon": 12}  # how many steps
GENERATED_SIZE = 6

# It runs in any checkout, and answers each line with the seconds that five games took.
PLAYER = """
import sys, time
from pyadvent.bots import Env

clock, *win = sys.argv[1:]
env = Env("cave", clock=clock)
for _ in sys.stdin:
    started = time.process_time()
    for _ in range(5):
        env.reset()
        for line in win:
            env.step(line)
            env.get_player_location()
            env.get_inventory()
        assert env.victory()
    print(time.process_time() - started, flush=True)
"""


def seconds(work: Callable[[], object], number: int) -> float:
    return min(timeit.repeat(work, timer=time.process_time, number=number, repeat=RUNS)) / number


def step_seconds(env: Env, lines: list[str]) -> float:
    start = env.get_state()

    def episode() -> None:
        env.set_state(start)
        for line in lines:
            env.step(line)
            env.get_player_location()
            env.get_inventory()

    cost = seconds(episode, 1) / len(lines)
    env.set_state(start)
    return cost


def walk(env: Env, steps: int, seed: int) -> list[str]:
    """Random valid actions, of which none ends the game."""
    dice, start, lines = random.Random(seed), env.get_state(), list[str]()
    for _ in range(steps):
        before, line = env.get_state(), dice.choice(env.get_valid_actions())
        if env.step(line)[2]:
            env.set_state(before)
        else:
            lines.append(line)
    env.set_state(start)
    return lines


def valid_seconds(env: Env, lines: list[str]) -> list[float]:
    """For each state, the best of three passes through the whole game."""
    start = env.get_state()

    def one_pass() -> Iterator[float]:
        for line in lines:
            started = time.process_time()
            env.get_valid_actions()
            yield time.process_time() - started
            env.step(line)
        env.set_state(start)

    return [min(times) for times in zip(*[list(one_pass()) for _ in range(3)], strict=True)]


def show_valid(name: str, costs: list[float], step: float) -> None:
    figures = fmean(costs), quantiles(costs, n=100, method="inclusive")[94], max(costs)
    ratios = "".join(f"{figure / step:8.1f}" for figure in figures)
    print(f"{name:30}{len(costs):7}{step * 1e6:9,.0f}{figures[0] * 1e3:9.1f}{ratios}")


def show_cave() -> None:
    env = Env("cave", clock=CLOCK)
    step = step_seconds(env, WIN)
    show_valid("cave, the winning game", valid_seconds(env, WIN), step)
    costs = []
    for turn, line in enumerate(WIN):
        if turn % 30 == 0:  # as Go-Explore does, wander from states all through the game
            costs += valid_seconds(env, walk(env, 30, turn))
        env.step(line)
    show_valid("cave, random walks from it", costs, step)


def show_others() -> None:
    for name, steps in WALKS.items():
        try:
            env = Env(name, seed=1)
        except catalogue.MissingProgram:
            continue
        lines = walk(env, steps, 1)
        show_valid(f"{name}, a random walk", valid_seconds(env, lines), step_seconds(env, lines))


def show_won_worlds() -> None:
    """A player who is winning carries more than one who walks at random."""
    generated = generate(1, GENERATED_SIZE).program
    for name, env in ("thaw", Env("thaw", seed=1)), ("a generated world", Env(generated, seed=1)):
        lines = env.get_walkthrough()
        env.reset()
        show_valid(f"{name}, won", valid_seconds(env, lines), step_seconds(env, lines))


def show_calls() -> None:
    env = Env("cave", clock=CLOCK)
    step = step_seconds(env, WIN)
    for line in WIN[: len(WIN) // 2]:
        env.step(line)
    costs = {
        "step, location and inventory": step,
        "get_state with set_state": seconds(lambda: env.set_state(env.get_state()), 500),
        "get_world_state_hash": seconds(env.get_world_state_hash, 500),
        "copy": seconds(env.copy, 50),
        "reset": seconds(env.reset, 50),
    }
    print(f"{1 / step:,.0f} steps a second on the cave\n\n{'':30}{'µs':>9}{'steps':>9}")
    for name, cost in costs.items():
        print(f"{name:30}{cost * 1e6:9,.0f}{cost / step:9,.1f}")


def checkout(name: str, stack: ExitStack) -> Path:
    """A folder that holds the package, or else a revision, which is unpacked."""
    if (Path(name) / "pyadvent").is_dir():
        return Path(name).resolve()
    command = ["git", "archive", "--end-of-options", name, "pyadvent"]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        sys.exit(f"{name} is neither a checkout of pyadvent nor a revision.")
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return Path(folder)


def player(folder: Path, stack: ExitStack) -> Callable[[], float]:
    """A function that gives the seconds of a step in that checkout."""
    process = subprocess.Popen(
        [sys.executable, "-c", PLAYER, CLOCK, *WIN],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    stack.enter_context(process)

    def play() -> float:
        assert process.stdin
        assert process.stdout
        print(file=process.stdin, flush=True)
        if not (answer := process.stdout.readline()):
            sys.exit(f"The cave could not be played in {folder}.")
        return float(answer) / 5 / len(WIN)

    play()  # its code is bound on first use
    return play


def compare(name: str) -> None:
    with ExitStack() as stack:
        theirs, ours = player(checkout(name, stack), stack), player(ROOT, stack)
        pairs = [(theirs(), ours()) for _ in range(ROUNDS)]
    then, now = (median(times) * 1e6 for times in zip(*pairs, strict=True))
    low, middle, high = quantiles([old / new for old, new in pairs])
    print(
        f"A step takes {now:.0f} µs, and {then:.0f} in {name}: {middle:.2f} times as fast", end=""
    )
    print(f" (quartiles {low:.2f} to {high:.2f}; the goal against f4e4bb9 is {SPEED_UP})\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="What an agent's calls cost.")
    parser.add_argument("--against", metavar="CHECKOUT_OR_REVISION", help="compare steps with it")
    if against := parser.parse_args().against:
        compare(against)
    show_calls()
    print(f"\nget_valid_actions; the goal is at most {MOST_STEPS} steps")
    print(f"{'':30}{'states':>7}{'step, µs':>9}{'mean, ms':>9}{'mean':>8}{'95%':>8}{'most':>8}")
    show_cave()
    show_others()
    show_won_worlds()


if __name__ == "__main__":
    main()
