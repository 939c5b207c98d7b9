"""The Why pane's requests: a printed line's reasons, where a value came from, and a turn's odds."""

import re
from collections.abc import Iterable
from itertools import count, groupby
from typing import TypedDict

from pyadvent.browser.inspector import inspector_of
from pyadvent.browser.inspector_types import SourceLine
from pyadvent.browser.protocol import Task, task
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.inspector.odds import TRIALS
from pyadvent.inspector.why.reasons import Kind, Reason, Value
from pyadvent.inspector.why.turns import printing_turn
from pyadvent.job.journal import Position
from pyadvent.job.tasks import reporting

SHOWN_REPLIES = 6
# A computed GOTO's labels, where they would fill the pane. Its outcome says which was taken.
_LONG_LIST = re.compile(r"\( ?((?:\d+, ?){2}\d+,)(?: ?\d+,){12,} ?\d+\)")


class ValueView(TypedDict):
    """`origin` takes the `number`. A value that no word held has none, and only its parts."""

    number: int | None
    text: str
    value: str
    meaning: str | None
    subject: str | None
    about: str | None
    decisive: bool
    parts: list["ValueView"]


class DiceView(TypedDict):
    """`scale` has the roll, and the two ends of what was needed, as fractions of all rolls."""

    text: str
    met: bool
    scale: tuple[float, float, float] | None


class RuleView(SourceLine):
    heading: str
    text: str
    held: bool | None  # if it is a condition


class ReasonView(SourceLine):
    kind: Kind
    unit: str
    section: str | None
    about: str | None  # what its routine does
    position: Position
    typed: str | None
    text: str
    outcome: str
    values: list[ValueView]
    dice: list[DiceView]
    rule: RuleView | None


class Answer(TypedDict):
    """`source` asked for the `line` to be printed, and `printer` is just before it was."""

    line: str
    reasons: list[ReasonView]
    source: ReasonView
    printer: Position
    limit: str | None


class Passage(TypedDict):
    """Some lines of a reply. They are its `own` if no other reply that is shown has them."""

    text: str
    own: bool


class Reply(TypedDict):
    """`differences` leaves out the lines that are in every reply that is shown."""

    text: str
    count: int
    happened: bool
    differences: list[Passage]


class OddsView(TypedDict):
    """The commonest replies, and the one that happened. `withLine` counts trials."""

    trials: int
    rolled: bool
    typed: str | None
    replies: list[Reply]
    otherReplies: int
    withLine: int


class _Question:
    """The latest line that was asked about, and the values that the page may follow from it."""

    def __init__(self) -> None:
        self.line = ""
        self.values: dict[int, Value] = {}
        self.numbers = count()  # never used twice, so that an old one is refused


@task
def prepare(session: Session) -> Task[int, None]:
    """For idle time: it makes the first answer as quick as the rest."""
    return inspector_of(session).preparing()


@task
def reasons(session: Session, turn: int, offset: int) -> Task[int, Answer]:
    """Of the line that starts there. A negative offset is from the end of a turn that faulted."""
    job, question = session.job, session.state(_Question)
    question.line = ""
    question.values.clear()
    if offset < 0:
        if job.stopped is None or printing_turn(job, turn, 0) is not job.stopped:
            raise Error("That turn was taken back, and can no longer be examined.")
        offset += len(job.stopped.output)
    line = printing_turn(job, turn, offset).output[offset:].partition("\n")[0]
    question.line = line.strip()
    indent = len(line) - len(line.lstrip())
    found = yield from inspector_of(session).finding_reasons(turn, offset + indent)
    return {
        "line": question.line,
        "reasons": [_describe(session, reason) for reason in found],
        "source": _describe(session, found.source),
        "printer": found.printer,
        "limit": found.limit,
    }


@task
def origin(session: Session, number: int) -> Task[int, ReasonView]:
    value = session.state(_Question).values.get(number)
    if value is None:
        raise Error("That value belongs to an earlier question.")
    return _describe(session, (yield from inspector_of(session).finding_origin(value)))


@task
def go_to(session: Session, position: Position) -> Task[int, None]:
    return inspector_of(session).going_to(Position(*position))


@task
def odds(session: Session, turn: int) -> Task[float, OddsView]:
    """With the line whose `reasons` were last asked for. Its progress is a fraction."""
    line = session.state(_Question).line
    rolling = inspector_of(session).rolling(turn)
    counts, rolled, played = yield from reporting(rolling, lambda done: done / TRIALS)
    happened = None if played.last_count is None else played.output
    shown = list(counts)[:SHOWN_REPLIES]
    if happened is not None and happened not in shown:
        shown.append(happened)
    return {
        "trials": TRIALS,
        "rolled": rolled,
        "typed": played.typed,
        "replies": [
            {
                "text": reply,
                "count": counts.get(reply, 0),
                "happened": reply == happened,
                "differences": differences,
            }
            for reply, differences in zip(shown, _differences(shown), strict=True)
        ],
        "otherReplies": len(counts.keys() - shown),
        "withLine": sum(times for reply, times in counts.items() if line in _lines(reply)),
    }


def _describe(session: Session, reason: Reason) -> ReasonView:
    inspector, location, rule = inspector_of(session), reason.location, reason.rule
    return {
        "kind": reason.kind,
        "file": location.file,
        "line": location.line,
        "unit": location.unit,
        "section": inspector.meanings.section(reason.statement),
        "about": inspector.meanings.about_routine(location.unit),
        "position": reason.position,
        "typed": reason.typed,
        "text": _LONG_LIST.sub(r"(\1 …)", reason.text),
        "outcome": reason.outcome,
        "values": [_describe_value(session, value) for value in reason.values],
        "dice": [{"text": str(dice), "met": dice.met, "scale": dice.scale} for dice in reason.dice],
        "rule": rule
        and {
            "file": rule.file,
            "line": rule.line,
            "heading": rule.heading,
            "text": rule.text,
            "held": reason.held,
        },
    }


def _describe_value(session: Session, value: Value) -> ValueView:
    question, number, about = session.state(_Question), None, None
    if value.address is not None:
        number, meanings = next(question.numbers), inspector_of(session).meanings
        about = meanings.about(value.address, value.characters)
        if value.pointer is not None:
            about = meanings.about(value.pointer) or about
        question.values[number] = value
    return {
        "number": number,
        "text": value.text,
        "value": value.value,
        "meaning": value.meaning,
        "subject": value.subject,
        "about": about,
        "decisive": value.decisive,
        "parts": [_describe_value(session, part) for part in value.parts],
    }


def _lines(reply: str) -> list[str]:
    return [line.strip() for line in reply.split("\n")]


def _differences(replies: list[str]) -> Iterable[list[Passage]]:
    """Lines that follow one another, and are in the same replies, make one passage."""
    line_sets = [set(_lines(reply)) for reply in replies]

    def holders(line: str) -> tuple[bool, ...]:
        return tuple(line in lines for lines in line_sets) if line else ()

    for reply in replies:
        yield [
            {"text": " ".join(lines), "own": sum(held) == 1}
            for held, lines in groupby(_lines(reply), holders)
            if held and (len(replies) == 1 or not all(held))
        ]
