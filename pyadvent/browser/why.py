"""The Why pane's requests: a printed line's reasons, where a value came from, and a turn's odds."""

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
from pyadvent.job.journal import Position

SHOWN_REPLIES = 6


class ValueView(TypedDict):
    """`origin` takes the `number`. A value that no word held has none, and only its parts."""

    number: int | None
    text: str
    value: str
    meaning: str | None
    subject: str | None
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


class ReasonView(SourceLine):
    kind: Kind
    unit: str
    section: str | None
    position: Position
    typed: str | None
    text: str
    outcome: str
    values: list[ValueView]
    dice: list[DiceView]
    rule: RuleView | None


class Answer(TypedDict):
    """`source` is the statement that asked for the `line` to be printed."""

    line: str
    reasons: list[ReasonView]
    source: ReasonView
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


class _Values:
    """The values that the page may follow. Numbers are never used twice, so none goes stale."""

    def __init__(self) -> None:
        self.by_number: dict[int, Value] = {}
        self._numbers = count()

    def describe(self, value: Value) -> ValueView:
        number = None
        if value.address is not None:
            number = next(self._numbers)
            self.by_number[number] = value
        return {
            "number": number,
            "text": value.text,
            "value": value.value,
            "meaning": value.meaning,
            "subject": value.subject,
            "decisive": value.decisive,
            "parts": [self.describe(part) for part in value.parts],
        }


@task
def prepare(session: Session) -> Task[int, None]:
    """For idle time: it makes the first answer as quick as the rest."""
    return inspector_of(session).preparing()


@task
def reasons(session: Session, turn: int, offset: int) -> Task[int, Answer]:
    """Of the line that starts at that offset. Values from earlier answers are forgotten."""
    line = _line_at(session, turn, offset)
    indent = len(line) - len(line.lstrip())
    found = yield from inspector_of(session).finding_reasons(turn, offset + indent)
    session.state(_Values).by_number.clear()
    return {
        "line": line.strip(),
        "reasons": [_describe(session, reason) for reason in found],
        "source": _describe(session, found.source),
        "limit": found.limit,
    }


@task
def origin(session: Session, number: int) -> Task[int, ReasonView]:
    value = session.state(_Values).by_number.get(number)
    if value is None:
        raise Error("That value belongs to an earlier question.")
    return _describe(session, (yield from inspector_of(session).finding_origin(value)))


@task
def go_to(session: Session, position: Position) -> Task[int, None]:
    return inspector_of(session).going_to(Position(*position))


@task
def go_to_printer(session: Session, turn: int, offset: int) -> Task[int, None]:
    """Before the statement that printed the line that starts at that offset."""
    line = _line_at(session, turn, offset)
    return inspector_of(session).finding_printer(turn, offset + len(line) - len(line.lstrip()))


@task
def odds(session: Session, turn: int, offset: int) -> Task[float, OddsView]:
    """With the line that starts at that offset. Its progress is a fraction."""
    line = _line_at(session, turn, offset).strip()
    rolling = inspector_of(session).rolling(turn)
    try:
        while True:
            yield next(rolling) / TRIALS
    except StopIteration as end:
        counts, rolled = end.value
    played = session.job.turns[turn]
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


def _line_at(session: Session, turn: int, offset: int) -> str:
    job = session.job
    if not 0 <= turn < len(job.turns):
        raise Error("The program did not print that.")
    output = job.turns[turn].output or (job.present.output if turn == job.turn else "")
    return output[offset:].partition("\n")[0]


def _describe(session: Session, reason: Reason) -> ReasonView:
    inspector, location, rule = inspector_of(session), reason.location, reason.rule
    return {
        "kind": reason.kind,
        "file": location.file,
        "line": location.line,
        "unit": location.unit,
        "section": inspector.meanings.section(reason.statement),
        "position": reason.position,
        "typed": reason.typed,
        "text": reason.text,
        "outcome": reason.outcome,
        "values": [session.state(_Values).describe(value) for value in reason.values],
        "dice": [{"text": str(dice), "met": dice.met, "scale": dice.scale} for dice in reason.dice],
        "rule": rule
        and {"file": rule.file, "line": rule.line, "heading": rule.heading, "text": rule.text},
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
