"""What the inspector's panel and Python send each other. Lines count from 1."""

from typing import Literal, TypedDict

from pyadvent.inspector.following import Use
from pyadvent.inspector.stops import Reason
from pyadvent.job.journal import Position


class SourceLine(TypedDict):
    file: str
    line: int


class Place(SourceLine):
    """Where a statement stands. `text` is its first line, and `section` a title from the notes."""

    unit: str
    section: str | None
    lastLine: int
    text: str


class Routine(SourceLine):
    """A routine, or a titled section of the one before it."""

    name: str
    isSection: bool


class DialectView(TypedDict):
    """It has a `reason` if the program's text chose it."""

    name: str
    reason: str


class ProgramView(TypedDict):
    """`worldFile` is the one of its `files` that the rest were compiled from, if it has steps."""

    worldFile: str | None
    dialect: DialectView
    keepsCase: bool  # of typed lines
    checksum: int
    files: dict[str, str]
    scopes: list[str]


class Breakpoint(SourceLine):
    """With an `error`, its condition was refused and it is disabled."""

    isWritten: bool  # it is in a world's FORTRAN, and is also listed at its line of the world file
    condition: str
    error: str | None


class Watchpoint(TypedDict):
    name: str
    address: int
    character: int | None
    words: int


class ReadingsView(TypedDict):
    bits: str
    text: str
    octal: str
    decimal: str
    halves: str
    sixbit: str
    real: str


class StringWord(TypedDict):
    address: int
    text: str


class StringView(TypedDict):
    """A CHARACTER scalar or element. Each range has two character addresses, the second past it.

    Of a long one, only the `words` near the one on show are sent, and no `text` to edit.
    """

    text: str | None
    own: tuple[int, int]
    used: tuple[int, int] | None  # by the statement, if that is only a part
    words: list[StringWord]


class WordView(TypedDict):
    """The notes give `about`, the variable's purpose, and `subject`, what its subscripts mean.

    If the word is part of a `string`, then `name` and `becomes` are of all that string.
    """

    address: int
    name: str
    about: str | None
    subject: str | None
    value: str
    meaning: str | None
    scope: str | None
    type: str | None
    chosen: bool
    use: Use | None
    becomes: str | None
    bitsAfter: str | None
    aliases: list[str]
    readings: ReadingsView
    bitsBefore: str
    watched: bool
    string: StringView | None


class ElementView(TypedDict):
    value: str | None
    meaning: str | None


class ValueView(ElementView):
    """A whole array also has its first few `elements`."""

    elements: list[ElementView]


class TermView(ValueView):
    """A sub-expression. It has no value if only running the program can tell it.

    A string has no `bits`, and a `character` address that tells it from others in its first word.
    """

    text: str
    subject: str | None
    bits: str | None
    address: int | None
    character: int | None


# The tabs. Of a long list, only the rows from `first` that were asked for are sent.


class ListWindow(TypedDict, total=False):
    """The visible rows of a tab's list, and the scope or the disk file that it lists."""

    first: int
    count: int
    scope: str
    file: str
    printed: bool  # whether a file with carriage control is shown as printed


class OperationView(TypedDict):
    operator: str
    operands: list[TermView]
    result: TermView
    bitwise: bool


class Workings(TypedDict):
    operations: list[OperationView]
    outcome: str | None


class FrameView(Place):
    about: str | None
    arguments: list[TermView]


class StatementTab(Workings):
    kind: Literal["statement"]
    frames: list[FrameView]


class WordRow(ValueView):
    name: str
    address: int
    changed: bool


class VariableRow(WordRow):
    about: str | None
    character: int | None
    isArray: bool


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
    notesProblem: str | None


class MemoryRow(WordRow):
    subject: str | None
    scope: str
    octal: str


class MemoryTab(TypedDict):
    kind: Literal["memory"]
    total: int
    first: int
    rows: list[MemoryRow]


class DiskFileView(TypedDict):
    name: str
    unit: int | None
    line: int
    lines: int
    printedLines: int  # 0 unless it has carriage control


class TapeTab(TypedDict):
    """If they are `printed`, the rows are not records, but as `tape.printed_lines` gives them."""

    kind: Literal["tape"]
    names: list[str]
    file: DiskFileView | None
    printed: bool
    first: int
    rows: list[str]


TabContents = StatementTab | VariablesTab | MemoryTab | TapeTab


class View(TypedDict):
    """One moment. `program` comes only with the first view of it. `callers` are innermost first.

    `journal` is a number that changes whenever the game's history does.
    """

    program: ProgramView | None
    journal: int
    current: Place
    written: Place | None  # the line of the world file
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
    exhibit: str | None
    tab: TabContents | None


class StoredExhibit(TypedDict):
    """The last exhibit that the page was sent, and the checksum of its program."""

    program: int
    exhibit: str | None


class WriteView(TypedDict):
    """A store into a word. A change by hand has no statement and no place.

    `old` and `new` are for a sentence, with their meanings.
    """

    position: Position
    statement: int | None
    place: Place | None
    name: str
    old: str
    new: str
    stored: ValueView


class StopView(TypedDict):
    reason: Reason
    write: WriteView | None
    message: str


class LineRuns(SourceLine):
    runs: int
