"""How long the solver takes to win: `python -m bench.solver`.

Times are the processor's, and the least of two. They include checking the win on the compiled
program, but not compiling it.
"""

from collections.abc import Iterator
from random import Random
from time import process_time

from pyadvent.programs import catalogue
from pyadvent.programs.program import Program
from pyadvent.solver import Limits, solving
from pyadvent.solver.actions import Action
from pyadvent.solver.problem import Analysis
from pyadvent.solver.program import started, state_of
from pyadvent.solver.state import ENDING
from tests.solver.large import large_world

LIMITS = Limits(seconds=30)
RUNS = 2


def programs() -> Iterator[Program]:
    yield from (entry.load() for entry in catalogue.entries() if entry.manifest.engine)
    for floors in (1, 5, 15):
        yield Program("generated", [("large.world", large_world(floors))])


def winning(program: Program, *, full_marks: bool) -> tuple[float, tuple[str, ...]]:
    began = process_time()
    task = solving(program, 0, LIMITS, full_marks=full_marks)
    commands = next((each.commands for each in task if each.findings), ())
    task.close()
    return process_time() - began, commands


def speedup(program: Program) -> float:
    """How many times as fast the solver walks about as the compiled program does."""
    assert program.world is not None
    analysis, job, lots = Analysis(program.world, LIMITS.megabytes), started(program, 0), Random(0)
    state, ours, theirs = state_of(analysis.layout, job), 0.0, 0.0
    for _ in range(300):
        action = Action("go", direction=lots.choice(["north", "south", "east", "west"]))
        began = process_time()
        afters = [analysis.game.step(state, action) for _ in range(20)]
        ours += (process_time() - began) / len(afters)
        began = process_time()
        job.send(action.direction)
        theirs += process_time() - began
        state = afters[0] or state
        if state[ENDING]:
            job.undo()
            state = state_of(analysis.layout, job)
    return theirs / ours


def main() -> None:
    print("| World | Rooms | A win | With full marks | A turn is faster by |\n" + "|---" * 5 + "|")
    for program in programs():
        assert program.world is not None
        cells = [program.name, str(len(program.world.rooms))]
        ratio = speedup(program)
        for full_marks in (False, True):
            seconds, commands = winning(program, full_marks=full_marks)
            for _ in range(RUNS - 1 if commands else 0):
                seconds = min(seconds, winning(program, full_marks=full_marks)[0])
            cells.append(f"{seconds:.2f} s, {len(commands)} commands" if commands else "Gave up")
        print("|", " | ".join(cells), f"| {ratio:.0f} |", flush=True)


if __name__ == "__main__":
    main()
