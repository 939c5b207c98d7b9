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
    out_of_time: bool = False

    @property
    def commands(self) -> tuple[str, ...]:
        """Those of the win."""
        return next((each.commands for each in self.findings if each.kind == "win"), ())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def won(world: World, commands: tuple[str, ...], score: int, seed: int) -> Finding:
    text = f"Won in {counted(len(commands), 'command')}"
    text += f", with {score:,} of {counted(world.max_score, 'point')}." if world.max_score else "."
    if world.has_chance:
        text += f" This world has chance, so these answers are for seed {seed}."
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
    """No way has fewer commands than `at_least`."""
    if commands is not None:
        text = "A player can get stuck: the game is unwinnable"
        complete = complete or at_least >= len(commands)
        return _way("dead end", text, commands, complete)._replace(problem=True)
    text = "A player can't get stuck in an unwinnable game."
    if not complete:
        text = "No way was found to get stuck in an unwinnable game, but the search is incomplete."
        text += f" Any way would take {at_least} commands or more." * (at_least > 1)
    return Finding("dead end", text, complete=complete)


def loss(commands: tuple[str, ...] | None, *, complete: bool) -> Finding:
    if commands is not None:
        return _way("loss", "The game can end without a win", commands, complete)
    text = "Every ending that a player can reach is a win."
    if not complete:
        text = "No way was found to end the game without a win, but the search is incomplete."
    return Finding("loss", text, complete=complete)


def _way(kind: Kind, text: str, commands: tuple[str, ...], is_shortest: bool) -> Finding:
    text += f" after {counted(len(commands), 'command')}. "
    text += "No way is shorter." if is_shortest else "The search for a shorter way is incomplete."
    return Finding(kind, text, commands, complete=is_shortest)


def of_points(points: Points, *, winnable: bool) -> Iterator[Finding]:
    for prize in sorted(points.unearnable, key=lambda prize: prize.line):
        yield Finding(
            "points", f"The {_worth(prize)} can't be earned.", (), prize.line, problem=True
        )
    if points.undecided:
        listed = [f"the {_worth(prize)}" for prize in points.undecided[:MOST_REASONS]]
        if more := len(points.undecided) - len(listed):
            listed.append(f"{more:,} more")
        text = f"No way was found to earn {', or '.join(listed)}, but the search is incomplete."
        yield Finding("points", text, line=points.undecided[0].line, complete=False)
    if winnable and points.full_marks:
        yield Finding("points", "The game can be won with full marks.")
    elif points.unearnable or points.undecided:
        return
    elif not winnable:
        yield Finding("points", "Every point can be earned.")
    elif points.full_marks is None:
        text = "Every point can be earned, but the search for a win with them all is incomplete."
        yield Finding("points", text, complete=False)
    else:
        yield Finding("points", "Every point can be earned, but no win has them all.", problem=True)


def _worth(prize: Prize) -> str:
    source = f"for {prize.name}" if prize.name else f"of line {prize.line}"
    return f"{counted(prize.points, 'point')} {source}"
