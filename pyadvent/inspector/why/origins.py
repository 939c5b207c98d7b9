"""Finds the statement that wrote a reason's value, in whatever turn."""

from pyadvent.errors import Error
from pyadvent.fortran.evaluate import Read
from pyadvent.inspector import causes
from pyadvent.inspector.replay import ReplayCopy, before_statement, time_key
from pyadvent.inspector.strings import first_word
from pyadvent.inspector.symbols import Span
from pyadvent.inspector.why.analysis import Analysis
from pyadvent.inspector.why.dependence import Dependence
from pyadvent.inspector.why.questions import FIRST_REACH, MAX_STATEMENTS
from pyadvent.inspector.why.reasons import Kind, Moment, Reason, Value
from pyadvent.inspector.why.recording import NONE, starting
from pyadvent.inspector.why.turns import with_turn
from pyadvent.job.job import Job
from pyadvent.job.journal import Journal, Position
from pyadvent.job.tasks import Task
from pyadvent.machine.words import unpack

_MOST_COPIES = 8  # searches that count a store of the same value into an argument


def finding_origin(analysis: Analysis, job: Job, replay: ReplayCopy, value: Value) -> Task[Reason]:
    """Records a short stretch before the value was read. If its writer is not there, a quicker
    search finds the last store before that, and the next stretch ends at it."""
    if value.address is None:
        raise Error(
            f"{value.text} was worked out on the spot: follow the values that went into it."
        )
    moment: Moment | None = value.moment
    words, end, reach = [value.address], Position(*value.moment[:2]), FIRST_REACH
    searches = 0
    while True:
        copy = yield from with_turn(job, replay, value.moment.turn)
        recording = yield from starting(copy, analysis.ir, end.turn, (end.count or 0) - reach)
        start = copy.position
        yield from recording.running(end)
        dependence, _, wording = analysis.reading(recording)
        time = recording.time(moment) if moment else len(recording.stores)
        if moment and (time == NONE or _word_of(value, recording.memory(time)) != value.word):
            raise Error("The game has changed since that reason was given. Ask again.")
        stored, earlier = _last_store(dependence, value, words, time)
        if stored in recording.by_hand:
            return _unwritten(analysis, value, "hand", recording.by_hand[stored], recording.journal)
        if stored != NONE:
            if wording.has_start(stored) or reach >= MAX_STATEMENTS or not recording.first_count:
                return wording.store(stored, value)
            reach = min(reach * 10, MAX_STATEMENTS)
            continue
        if recording.overflowed:
            start = before_statement(copy, recording.first_count, end.turn)
        copy = yield from with_turn(job, replay, value.moment.turn)
        # A word that has only been passed to and fro so often is sought by its changes.
        searches += 1
        copies = searches <= _MOST_COPIES or len(earlier) > 1
        writes = []
        for span in _spans(value, earlier):
            writes += yield from causes.writes(copy, analysis.listing, span, start, 1, copies)
        writes.sort(key=lambda write: time_key(write.position), reverse=True)
        if not writes:
            return _unwritten(analysis, value, "data", Position(0, 0), copy.turns)
        if writes[0].statement is None:
            return _unwritten(analysis, value, "hand", writes[0].position, copy.turns)
        if recording.overflowed and writes[0].position == end:
            raise Error(f"The statement that wrote {value.text} is too long to follow.")
        words, end, moment = earlier, writes[0].position, None
        reach = FIRST_REACH + searches  # so that it does not always start within a call


def _word_of(value: Value, read: Read) -> int:
    return first_word(value.characters.text(read)) if value.characters else read(value.address or 0)


def _last_store(
    dependence: Dependence, value: Value, words: list[int], time: int
) -> tuple[int, list[int]]:
    """Its time, and `words` as `trace_back` leaves them. A dummy's may be the call's."""
    if value.characters:
        stores = dependence.string_stores(value.characters, time)
        stored = stores[0][1] if stores else NONE
    else:
        stored = dependence.trace_back(words := words.copy(), time)
    if value.pointer is not None:
        stored = max(stored, dependence.recording.last_store(value.pointer, time))
    return stored, words


def _spans(value: Value, words: list[int]) -> list[Span]:
    own = Span.of_string("", value.characters) if value.characters else Span("", words[-1])
    return [own] if value.pointer is None else [Span("", value.pointer), own]


def _unwritten(
    analysis: Analysis, value: Value, kind: Kind, position: Position, turns: Journal
) -> Reason:
    if kind == "hand":
        outcome = f"{value.text} was changed by hand"
    elif unpack(value.word)[0] != "\0" if value.characters else value.word:
        outcome = f"{value.text} has been {value.value} from the start, by DATA"
    else:
        outcome = f"{value.text} has been {value.value} from the start"
    location, typed = analysis.listing.locations[value.statement], turns[position.turn].typed
    return Reason(kind, value.statement, location, position, typed, "", outcome)
