"""The solver against the compiled program and an exhaustive search, on generated worlds.

`python -m tests.solver.test_agreement FIRST LAST` tries more seeds than the tests do.
"""

import sys
from collections import Counter
from contextlib import nullcontext
from functools import lru_cache
from pathlib import Path
from random import Random
from time import process_time

import pytest

from pyadvent.errors import Error
from pyadvent.job.tasks import complete
from pyadvent.solver import Limits, solve
from pyadvent.solver.abstraction import AbstractGame
from pyadvent.solver.exhaustive import successors
from pyadvent.solver.facts import Facts
from pyadvent.solver.limits import within
from pyadvent.solver.problem import Analysis
from pyadvent.solver.program import started, state_of
from pyadvent.solver.relevance import Slice
from pyadvent.solver.state import ENDING, LOSS, WIN, Goal
from pyadvent.solver.variables import Variables
from tests.solver.generated import generated, program_of
from tests.solver.oracle import Space, claimed, every_action

AMPLE = Limits(seconds=60)
FAULTS = {
    "a command is left out": (
        (Slice, "_parts", lambda _, action: [action][: action.verb != "drop"]),
        51,
    ),
    "a number never grows": ((Facts, "_connect_bound", lambda *_: None), 20),
    "a guess is always no": ((AbstractGame, "_guess", lambda _: False), 14),
}
# The lid matters only for what it hides, and the flag only within an `if`.
CAGE = """
map:
  A
item cage
  in A
  container
  opens
item bell
  in cage
  fixed
after looking
  set warned
use bell
  if warned is set
    win
  else: No.
"""
SEEDS = [14, 17, 20]


def play_at_random(program, seed, turns):
    """The program and the model are in the same state after every command."""
    analysis, job, lots = Analysis(program.world, 256), started(program, seed), Random(seed)
    actions, opening = every_action(analysis), job.get_state()
    state = start = state_of(analysis.layout, job)
    played = []
    for _ in range(turns * (not start[ENDING])):
        tries = lots.sample(actions, min(len(actions), lots.choice([1, 8, 40])))
        action = next(
            (a for a in tries if analysis.game.step(state, a) not in (None, state)), tries[0]
        )
        played += analysis.lines([action])
        job.send(played[-1])
        state = analysis.game.step(state, action) or state
        assert state_of(analysis.layout, job) == state, played
        if state[ENDING]:
            job.set_state(opening)
            state, played = start, []


def compare_reports(program, space):
    assert claimed(solve(program, 0, AMPLE), program.world) == space.truth()


def compare_slice(space, problem):
    """From any state with the same key, the slice's commands and rules reach the same keys."""
    key, foreseen = problem.slice.key, {}
    for state, children in space.children.items():
        name = key(state)
        if name not in foreseen:
            afters = successors(problem.slice, problem.game, list(state))
            foreseen[name] = {name, *(key(after) for _, after in afters)}
        assert {name, *map(key, children)} == foreseen[name], (problem.goal, state)


def compare_proofs(space, seed):
    """Each kind of proof by itself, from many states, since a report uses only the quickest."""
    analysis, lots = space.analysis, Random(seed)
    goals = [WIN, LOSS, WIN._replace(score=analysis.world.max_score)]
    goals += [Goal(prize=prize.slot) for prize in analysis.layout.prizes[:3]]
    playing = [state for state in space.depths if not state[ENDING]]
    for goal in goals:
        problem, leading = complete(analysis.posing(goal)), space.leading_to(goal)
        compare_slice(space, problem)
        for number, each in enumerate(lots.sample(playing, min(len(playing), 40))):
            state = list(each)
            if each in leading:
                assert not problem.relaxation.is_hopeless(state), (goal, state)
                for coarse in (True, False) if number < 6 else ():
                    proved = complete(within(20_000, problem.refuting(state, coarse=coarse)))
                    assert not proved, (goal, coarse, state)
            if number < 4 and space.whole:
                assert (complete(problem.exhausting(state)).way is not None) == (each in leading)


def test_every_line_of_the_language_plays_alike():
    play_at_random(program_of(Path("tests/worlds/features.world").read_text()), 1, 200)


@lru_cache(16)
def small_program(seed):
    return program_of(generated(seed, items=2 + seed % 3, rules=4 + seed % 5))


def compare(seed, *, most, most_real):
    """Gives the truth about a world and how it was found, if it has no more states than `most`."""
    program = small_program(seed)
    play_at_random(program, seed, 60)
    space = Space(program, real=False, most=most)
    compare_proofs(space, seed)
    if not space.whole:
        return None, "too large"
    real = len(space.depths) <= most_real
    space = Space(program, real=True, most=most) if real else space
    compare_reports(program, space)
    return space.truth(), "through the program" if real else "through the model"


@pytest.mark.parametrize("seed", SEEDS)
def test_the_solver_agrees_with_a_search_of_every_state(seed):
    truth, how = compare(seed, most=600, most_real=12)
    assert truth, how


@pytest.mark.parametrize(("fault", "seed"), FAULTS.values(), ids=FAULTS)
def test_a_broken_reduction_is_caught(monkeypatch, fault, seed):
    monkeypatch.setattr(*fault)
    with pytest.raises((AssertionError, Error)):
        compare(seed, most=600, most_real=0)


@pytest.mark.parametrize("fault", [None, "inputs", "whereabouts"])
def test_a_slice_that_leaves_out_too_much_is_caught(monkeypatch, fault):
    broken = {"inputs": lambda *_: (), "whereabouts": lambda it, item: {it.layout.place[item]}}
    space = Space(program_of(CAGE), real=False, most=600)
    if fault:
        monkeypatch.setattr(Variables, fault, broken[fault])
    with pytest.raises(AssertionError) if fault else nullcontext():
        compare_slice(space, complete(space.analysis.posing(WIN)))


def main(first, last):
    counts = Counter()
    for seed in range(first, last):
        began = process_time()
        try:
            truth, how = compare(seed, most=400, most_real=25)
        except Exception as error:
            truth, how = None, f"failed: {error!r:.600}"
        print(seed, how, truth, f"{process_time() - began:.1f} s", flush=True)
        counts[how[:20]] += 1
    print(dict(counts))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
