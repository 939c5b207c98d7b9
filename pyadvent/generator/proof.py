"""What is checked before a world is handed out. No check looks at a clock, or changes the world."""

from collections.abc import Sequence

from pyadvent.errors import Error
from pyadvent.job.tasks import complete
from pyadvent.programs.program import Program
from pyadvent.solver.dead_ends import DeadEnds
from pyadvent.solver.limits import USUAL, within
from pyadvent.solver.problem import Analysis
from pyadvent.solver.program import Referee, ending_of, started
from pyadvent.solver.state import WIN, WON

# In the solver's units of work, each about one turn
WINNING = 5_000_000
SWEEPING = 2_000_000


def prove(program: Program, walkthrough: Sequence[str], sweeping: int = SWEEPING) -> bool:
    """Raises Error unless the walkthrough wins with full marks, and the solver does so unaided.

    Then the solver looks for a dead end. The result is whether it proved that there is none.
    """
    world = program.world
    assert world is not None
    job = started(program, 0)
    for command in walkthrough:
        if job.finished:
            raise _fault(program, f'the game ends before "{command}"')
        job.send(command)
    if ending_of(job) != WON or job.peek("SCORE") != world.max_score:
        raise _fault(program, "its walkthrough does not win with full marks")

    analysis = Analysis(world, USUAL.megabytes)
    referee, goal = Referee(program, 0, analysis), WIN._replace(score=world.max_score)
    answer = complete(within(WINNING, complete(analysis.posing(goal)).deciding(referee.start)))
    if answer is None or answer.way is None:
        raise _fault(program, "the solver finds no win with full marks")
    referee.play(answer.way, goal)

    problem = complete(analysis.posing(WIN))
    ends = DeadEnds(problem, referee.start, problem.follow(referee.start, answer.way)[1])
    complete(within(sweeping, ends.searching()))
    if ends.way is not None:
        raise _fault(program, f"it can't be won after {', '.join(analysis.lines(ends.way))}")
    return ends.complete


def _fault(program: Program, what: str) -> Error:
    return Error(f"This is a bug in pyadvent: {program.name} is unsound, since {what}.")
