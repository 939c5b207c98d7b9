"""What the inspector's panel and Python send each other. Lines count from 1."""

from typing import Literal, TypedDict

from pyadvent.inspector.exhibits import Tab
from pyadvent.inspector.stops import Reason
from pyadvent.job.journal import Position


class SourceLine(TypedDict):
    file: str
    line: int


class Place(SourceLine):
    """Where a statement stands. `text` is its first line."""

    unit: str
    lastLine: int
    text: str


class Routine(SourceLine):
    name: str


class ProgramView(TypedDict):
    checksum: int
    files: dict[str, str]
    scopes: list[str]
    hasTour: bool
    hasPassages: bool


class Breakpoint(SourceLine):
    """With an `error`, its condition was refused and it is disabled."""

    condition: str
    error: str | None


class Watchpoint(TypedDict):
    name: str
    address: int
    words: int


class ReadingsView(TypedDict):
    bits: str
    text: str
    octal: str
    decimal: str
    halves: str
    sixbit: str
    real: str


class WordView(TypedDict):
    address: int
    name: str
    scope: str | None
    type: str | None
    takesTyping: bool
    aliases: list[str]
    readings: ReadingsView
    bitsBefore: str


class TermView(TypedDict):
    """A sub-expression. It has no value if only running the program can tell it."""

    text: str
    value: str | None
    bits: str | None
    address: int | None


# The tabs. Of a long list, only the rows from `first` that were asked for are sent.


class ListWindow(TypedDict, total=False):
    """The visible rows of a tab's list, and the scope or the disk file that it lists."""

    first: int
    count: int
    scope: str
    file: str


class OperationView(TypedDict):
    operator: str
    operands: list[TermView]
    result: TermView
    bitwise: bool


class StatementTab(TypedDict):
    kind: Literal["statement"]
    operations: list[OperationView]
    outcome: str | None


class WordRow(TypedDict):
    name: str
    address: int
    value: str
    changed: bool


class VariableRow(WordRow):
    words: int


class HeadingRow(TypedDict):
    heading: str


class PinnedWatch(TermView):
    unit: str


class VariablesTab(TypedDict):
    kind: Literal["variables"]
    total: int
    first: int
    rows: list[VariableRow | HeadingRow]
    watches: list[PinnedWatch]


class MemoryRow(WordRow):
    scope: str
    octal: str


class MemoryTab(TypedDict):
    kind: Literal["memory"]
    total: int
    first: int
    rows: list[MemoryRow]


class FrameView(Place):
    arguments: list[TermView]


class CallsTab(TypedDict):
    kind: Literal["calls"]
    frames: list[FrameView]


class DiskFileView(TypedDict):
    name: str
    unit: int | None
    line: int
    lines: int


class TapeTab(TypedDict):
    kind: Literal["tape"]
    names: list[str]
    file: DiskFileView | None
    first: int
    rows: list[str]


TabContents = StatementTab | VariablesTab | MemoryTab | CallsTab | TapeTab


class View(TypedDict):
    """One moment. `program` comes only with the first view of it. `callers` are innermost first.

    `journal` is a number that changes whenever the game's history does.
    """

    program: ProgramView | None
    journal: int
    current: Place
    callers: list[Place]
    state: Literal["line", "pause", "midway", "finished"]
    turn: int
    lastTurn: int
    inPast: bool
    typed: str | None
    count: int
    breakpoints: list[Breakpoint]
    watchpoints: list[Watchpoint]
    word: WordView | None
    caption: str
    exhibit: str | None
    tab: TabContents | None


class StoredExhibit(TypedDict):
    """The last exhibit that the page was sent, and the checksum of its program."""

    program: int
    exhibit: str | None


class WriteView(TypedDict):
    """A store into a word. A change by hand has no statement and no place."""

    position: Position
    statement: int | None
    place: Place | None
    name: str
    old: str
    new: str


class StopView(TypedDict):
    reason: Reason
    write: WriteView | None
    message: str


class LineRuns(SourceLine):
    runs: int


class Lookup(TypedDict):
    term: TermView | None
    definition: SourceLine | None


class PassageView(TypedDict):
    """`end` is null if the passage kills."""

    start: int
    startName: str
    end: int | None
    endName: str | None
    words: list[str]
    condition: str


class TourStepView(TypedDict):
    title: str
    text: str
    tab: Tab
