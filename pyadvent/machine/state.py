"""What each device keeps in a snapshot. All of it is immutable, and refers to no live object.

A device's `snapshot` gives its record, and its `restore` takes one. The comments on the devices'
own attributes say what the fields mean.
"""

from datetime import datetime
from typing import Literal, NamedTuple


class NoticesState(NamedTuple):
    limit: int
    overflowed: bool
    counts: tuple[tuple[str, int], ...]


class TeletypeState(NamedTuple):
    typed: tuple[str | None, ...]
    in_prompt: bool | None
    column: int = 0


class DiskState(NamedTuple):
    opened: tuple[str, ...]
    found: tuple[tuple[str, bool], ...]
    changed: tuple[tuple[str, bytes | None], ...]
    unnamed: tuple[str, ...]


class LibraryState(NamedTuple):
    seed: int
    lights: int
    consulted: bool


class FileSettings(NamedTuple):
    """What the OPEN or library routine that connected a unit asked for."""

    named: bool = True  # the program spelled out the file's whole name
    readable: bool = True
    writable: bool = True
    form: Literal["FORMATTED", "UNFORMATTED", ""] = ""  # "" allows both
    direct: bool = False
    record_size: int = 0  # in characters, or in words if binary; 0 if records may differ
    associated: int | None = None  # the address of a variable that follows the record's number
    deletes: bool = False  # when it is closed, unless the CLOSE says otherwise
    scratch: bool = False  # it has a name that no program can spell
    skips_empty_lines: bool = False
    keeps_written_records: bool = False  # but not in a file that this run wrote
    unmarked_mode: str = ""  # a MODE= whose real files had no marks between records
    marks_gaps: bool = False  # a direct-access record that is passed over cannot be read


class ConnectionState(NamedTuple):
    settings: FileSettings
    names: tuple[str, ...]
    offset: int
    record: int
    used: bool
    at_end_mark: bool
    end_is_tested: bool
    end_was_met: bool
    in_prompt: bool
    unfinished: bool
    truncated: bool
    superseding: bool
    rewritten: bytes | None
    old_version: bytes | None


UnitsState = tuple[tuple[int, ConnectionState | None], ...]


class SourceState(NamedTuple):
    unit: int | None = None
    held: tuple[str, ...] = ()
    direct: int | None = None
    last_record: str | None = None
    last_unit: int = 0
    internal: tuple[int, int, int] | None = None


class FormattedReaderState(NamedTuple):
    record: str
    column: int
    records_due: int
    step: int
    left: int
    counts: tuple[int, ...]
    scale: int
    done: int
    obeyed: int
    blanks_are_zeros: bool | None


class ListReaderState(NamedTuple):
    record: str | None
    column: int
    after_value: bool
    stopped: bool
    repeats: int
    constant: str
    words: tuple[int, ...]
    done: int


class BinaryReaderState(NamedTuple):
    words: tuple[int, ...] | None
    taken: int
    spare: str


class SkippingReaderState(NamedTuple):
    """That reader has nothing to remember."""


ReaderState = FormattedReaderState | ListReaderState | BinaryReaderState | SkippingReaderState


class ReadState(NamedTuple):
    """A READ that is under way."""

    format: int | str | None
    record: int | None
    catches_end: bool
    catches_error: bool
    items: int
    reader: ReaderState


class StatementsState(NamedTuple):
    edited_formats: tuple[tuple[int, str], ...]
    source: SourceState
    tolerant: bool
    format_address: int
    paused: bool
    namelist_text: str | None
    read: ReadState | None
    zero_blank_units: tuple[int, ...] = ()


class DevicesState(NamedTuple):
    clock: datetime
    notices: NoticesState
    teletype: TeletypeState
    disk: DiskState
    units: UnitsState
    io: StatementsState
    library: LibraryState
