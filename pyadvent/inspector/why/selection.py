"""Chooses the few reasons to give, from the candidates.

The first three places go to the nearest branch, to dice and other branches that chose the message,
and then to the nearest branches that went an unlikely way. Only very telling ones come after those.
A branch that is in any doubt is tried the other way, and dropped if the line is still printed.
"""

from collections.abc import Iterable

from pyadvent.fortran import tree
from pyadvent.inspector.why.candidates import Candidates, Rank
from pyadvent.inspector.why.flipping import Flipper
from pyadvent.inspector.why.likelihood import TRUE, likelihood
from pyadvent.inspector.why.operands import Run
from pyadvent.job.tasks import Task

FIRST = 3  # reasons: those that matter most are among so many, and lesser ones fill up to it
MOST = 5
_MOST_FLIPS = 12
_ROUTINE = 0.65  # the likelihood above which a check is routine


def choosing(candidates: Candidates, flipper: Flipper) -> Task[list[Run]]:
    """Nearest first."""
    ranks = _without_repeats(candidates)
    best = sorted(ranks, key=lambda run: _precedence(candidates, run, ranks[run]))
    chosen: list[Run] = []
    flips = 0
    for run in (each for each in best if ranks[each] > Rank.TRIVIAL):
        if len(chosen) >= FIRST:
            is_further = all(run.steps[-1] < each.steps[-1] for each in chosen[:FIRST])
            if not (is_further and ranks[run] >= Rank.TELLING and _is_striking(candidates, run)):
                continue
        if candidates.is_doubtful(run, ranks[run]):
            flips += 1
            if flips > _MOST_FLIPS or not (yield from flipper.mattered(run)):
                continue
        chosen.append(run)
        if len(chosen) == MOST:
            break
    return _nearest_first(chosen or (yield from _last_resort(candidates, flipper, best)))


def _last_resort(candidates: Candidates, flipper: Flipper, best: list[Run]) -> Task[list[Run]]:
    """A branch that went straight to the line, though its other way leads there too. Failing
    that, a trivial one that matters."""
    for run in best[:_MOST_FLIPS]:
        if candidates.went_straight(run):
            return [run]
        if candidates.ranks[run] is Rank.TRIVIAL and (yield from flipper.mattered(run)):
            return [run]
    return []


def _without_repeats(candidates: Candidates) -> dict[Run, Rank]:
    """Each statement once. A test of the same values as a nearer one counts for less."""
    ranks: dict[Run, Rank] = {}
    best: dict[tree.Statement, Run] = {}
    tested: list[set[tuple[int, object]]] = []
    matched: list[set[tuple[int, object]]] = []
    for run in _nearest_first(candidates.ranks):
        if candidates.only_parsed(run):
            continue
        if run.is_block_test and _is_match(run):
            if run.action:
                matched.append(_tested_values(run))
            elif _tested_values(run) in matched:  # an earlier case of an ELSE IF that matched
                continue
        rank = candidates.ranks[run]
        if rank >= Rank.TELLING and (values := _tested_values(run)):
            is_repeat = any(values <= each for each in tested)
            if is_repeat and rank is Rank.TELLING and not candidates.is_notable(run):
                rank = Rank.LIKELY
            tested.append(values)
        ranks[run] = rank
        if rank > ranks[best.setdefault(run.statement, run)]:
            best[run.statement] = run
    return {run: rank for run, rank in ranks.items() if best[run.statement] is run}


def _precedence(candidates: Candidates, run: Run, rank: Rank) -> tuple[int, float]:
    """Among lesser reasons, the least likely is preferred. Among others, the nearest is.

    The dispatch gives way to all but routine checks, since it can always come last.
    """
    if rank is Rank.TELLING and run.steps[0] == candidates.dispatch:
        return -Rank.LIKELY, _ROUTINE
    is_lesser = Rank.AVOIDABLE <= rank <= Rank.LIKELY
    return -rank, round(likelihood(candidates.dependence, run).whole, 3) if is_lesser else 0


def _is_striking(candidates: Candidates, run: Run) -> bool:
    is_unlikely = likelihood(candidates.dependence, run).least <= TRUE
    return candidates.is_notable(run) or (is_unlikely and not candidates.tests_own_flag(run))


def _nearest_first(runs: Iterable[Run]) -> list[Run]:
    return sorted(runs, key=lambda run: -run.steps[-1])


def _is_match(run: Run) -> bool:
    """Whether it only compares something with constants, as `VERB.EQ.'GO'` does."""
    tests = run.condition.deciding() if run.condition else ()
    return all(test.operator == ".EQ." and test.operands[1].is_constant for test in tests)


def _tested_values(run: Run) -> set[tuple[int, object]]:
    if not run.condition or run.has_labels:
        return set()
    parts = [part for test in run.condition.deciding() for part in test.parts()]
    return {(part.address, part.words) for part in parts if part.address is not None}
