"""TAKE ALL and DROP ALL, for a cave: one command, and so one turn, for each thing.

The commands are tried on a copy first. So no turn, and none of the lamp's life, is spent on a grate
that cannot be lifted, or on a bird that was put down with its cage.
"""

import re
from typing import NamedTuple

from pyadvent.english import grammar
from pyadvent.english.answers import Unclear
from pyadvent.english.vocabulary import Vocabulary
from pyadvent.english.words import Phrase
from pyadvent.job.job import Job
from pyadvent.programs.lens import Thing, View
from pyadvent.shell import questions
from pyadvent.shell.vocabulary import noun_for, view_of

_ALL = re.compile(
    r"(?:(?:it|them) all|all(?: things| of (?:it|them))?|everything)(?: here)?"
    r"(?: (?:but|except(?: for)?) (?P<excepted>.+))?"
)


class Plan(NamedTuple):
    commands: tuple[str, ...]
    remark: str  # on what is left, and why


def is_meant(job: Job, line: str) -> bool:
    reading = _reading(job, line)
    return reading is not None and all(map(Vocabulary(view_of(job)).thing, reading[1]))


def plan(job: Job, line: str) -> Plan | None:
    """None if the line asks for something else. Raises Unclear."""
    if (reading := _reading(job, line)) is None:
        return None
    verb, names = reading
    view = view_of(job)
    cave = Vocabulary(view)
    if unknown := [name for name in names if not cave.thing(name)]:
        raise Unclear(cave.no_such(unknown[0]))
    excepted = [cave.thing(name) or "" for name in names]
    things = [
        thing
        for thing in _candidates(view, verb)
        if thing.word and not cave.same(thing.word, *excepted)
    ]
    if things:
        return _tried(job.copy(), verb, things)
    if verb == "DROP":
        return Plan((), "You have nothing to drop.")
    return Plan((), "It is too dark to see anything." if view.dark else "You see nothing to take.")


def _reading(job: Job, line: str) -> tuple[str, list[Phrase]] | None:
    """TAKE or DROP, and the names of the things that are left out."""
    cave = Vocabulary(view_of(job))
    command = grammar.parse(line.replace(",", " and "))
    if command is None or job.program.is_world or cave.kind("all"):
        return None
    verb = next((verb for verb in ("TAKE", "DROP") if cave.same(command.verb, verb)), None)
    found = _ALL.fullmatch(" ".join(command.words))
    if verb is None or found is None:
        return None
    names = (tuple(name.split()) for name in re.split(r"\band\b", found["excepted"] or ""))
    return verb, [name for name in names if name]


def _candidates(view: View, verb: str) -> tuple[Thing, ...]:
    return view.visible if verb == "TAKE" else view.carried


def _tried(trial: Job, verb: str, things: list[Thing]) -> Plan:
    trial.use_english(False)
    commands, remarks = [], []
    for thing in things:
        view = view_of(trial)
        if thing not in _candidates(view, verb):  # it has gone with another
            continue
        command = f"{verb} {noun_for(thing, view).upper()}"
        before, carried = trial.get_state(), view.carried
        reply = trial.send(command) if trial.waiting == "line" else ""
        if view_of(trial).carried != carried or not reply:
            commands.append(command)
        else:
            remarks.append(f"{thing.name.capitalize()}: {_first_paragraph(reply)}")
        # The real line will stop at a question, and name the commands that it did not play.
        if view_of(trial).carried == carried or questions.asks_anything(trial):
            trial.set_state(before)
    return Plan(tuple(commands), "\n".join(remarks))


def _first_paragraph(reply: str) -> str:
    return " ".join(reply.strip().split("\n\n")[0].split())
