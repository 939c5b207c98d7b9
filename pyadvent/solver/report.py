"""What the solver has found, in the words that the terminal and the editor both show."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pyadvent.solver.points import Points
from pyadvent.solver.problem import Problem
from pyadvent.solver.state import Prize, State
from pyadvent.worlds.model import Finish, World, flattened

Verdict = Literal["won", "none", "gave up", "searching"]
Kind = Literal["win", "dead end", "loss", "points"]

MOST_REASONS = 3


class Finding(NamedTuple):
    kind: Kind
    text: str
    commands: tuple[str, ...] = ()  # from the start of a game
    line: int = 0  # of the world file
    complete: bool = True
    problem: bool = False  # the author should look at it


class Report(NamedTuple):
    verdict: Verdict
    findings: tuple[Finding, ...] = ()

    @property
    def commands(self) -> tuple[str, ...]:
        """Those of the win."""
        return next((each.commands for each in self.findings if each.kind == "win"), ())


class Progress(NamedTuple):
    fraction: float  # of the time limit
    report: Report


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def won(world: World, commands: tuple[str, ...], score: int, seed: int) -> Finding:
    text = f"Won in {counted(len(commands), 'command')}"
    text += f", with {score:,} of {counted(world.max_score, 'point')}." if world.max_score else "."
    if world.has_chance:
        text += f" This world has chance, and all that is said here is for seed {seed}."
    return Finding("win", text, commands)


def can_end_in_a_win(world: World) -> bool:
    endings = [each.ending for each in world.effects if isinstance(each, Finish)]
    return "win" in (*endings, *(room.ending for room in world.rooms))


def no_win(problem: Problem, start: State, proof: str, seed: int) -> Finding:
    world = problem.analysis.world
    text = "There is no way to win" + " with full marks" * (problem.goal.score is not None)
    line = 0
    if not can_end_in_a_win(world):
        text += ": no room or rule wins the game."
    elif proof == "ended":
        text += ": the game ends as it starts."
    elif proof == "relaxed":
        reasons = list(_obstacles(problem, start))[:MOST_REASONS]
        text += ", even if nothing were ever lost or used up."
        text += "".join(f" {reason}" for _, reason in reasons)
        line = reasons[0][0] if reasons else 0
    elif proof == "abstract":
        text += (
            ": every state was tried, even with the best of luck and each thing where it is needed."
        )
    else:
        text += f"{f' with seed {seed}' * world.has_chance}: every state that matters was tried."
    return Finding("win", text, line=line, problem=True)


def _obstacles(problem: Problem, start: State) -> Iterator[tuple[int, str]]:
    world = problem.analysis.world
    rooms, lines = problem.relaxation.impossible(start)
    for room in world.rooms:
        if room.ending == "win" and room.number in rooms:
            yield room.line, f"The player can never enter {room.name}."
    for rule in world.rules:
        if any(isinstance(e, Finish) and e.ending == "win" for e in flattened(rule.effects)):
            if line := next((guard.line for guard in rule.guards if guard.line in lines), 0):
                yield line, f"Line {line} can never hold: {world.written(line)}."
            elif problem.goal.score is None:
                yield rule.line, f"The rule at line {rule.line} can never win."


def dead_end(commands: tuple[str, ...] | None, at_least: int, *, complete: bool) -> Finding:
    if commands is None and complete:
        return Finding("dead end", "The game can't be made unwinnable while it goes on.")
    if commands is None:
        text = "Incomplete: no way was found to make the game unwinnable while it goes on."
        text += f" There is none of fewer than {at_least} commands." * (at_least > 1)
        return Finding("dead end", text, complete=False)
    number = counted(len(commands), "command")
    text = f"The shortest way to make the game unwinnable while it goes on has {number}."
    if not complete and at_least < len(commands):
        text = f"Incomplete: the game goes on, but is unwinnable, after {number}. "
        text += f"There may be a shorter way, of {at_least} or more."
        return Finding("dead end", text, commands, complete=False, problem=True)
    return Finding("dead end", text, commands, problem=True)


def loss(commands: tuple[str, ...] | None, *, complete: bool) -> Finding:
    if commands is None:
        text = "The game can't end without a win, but by QUIT."
        if not complete:
            text = "Incomplete: no way was found to end the game without a win."
        return Finding("loss", text, complete=complete)
    number = counted(len(commands), "command")
    text = f"The shortest way to end the game without a win has {number}."
    if not complete:
        text = (
            f"Incomplete: the game ends without a win after {number}. There may be a shorter way."
        )
    return Finding("loss", text, commands, complete=complete)


def of_points(points: Points, *, winnable: bool) -> Iterator[Finding]:
    for prize in sorted(points.unearnable, key=lambda prize: prize.line):
        yield Finding(
            "points", f"The {_worth(prize)} can't be earned.", (), prize.line, problem=True
        )
    if points.undecided:
        listed = [f"the {_worth(prize)}" for prize in points.undecided[:MOST_REASONS]]
        if more := len(points.undecided) - len(listed):
            listed.append(f"{more:,} more")
        text = f"Incomplete: no way was found to earn {', or '.join(listed)}."
        yield Finding("points", text, line=points.undecided[0].line, complete=False)
    if winnable and points.full_marks:
        yield Finding("points", "The game can be won with full marks.")
    elif points.unearnable or points.undecided:
        return
    elif not winnable:
        yield Finding("points", "Every point can be earned.")
    elif points.full_marks is None:
        text = "Incomplete: every point can be earned, but no win with full marks was found."
        yield Finding("points", text, complete=False)
    else:
        yield Finding("points", "Every point can be earned, but no win has them all.", problem=True)


def _worth(prize: Prize) -> str:
    source = f"for {prize.name}" if prize.name else f"of line {prize.line}"
    return f"{counted(prize.points, 'point')} {source}"
