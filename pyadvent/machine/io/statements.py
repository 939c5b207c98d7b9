"""The I/O statements, PAUSE and STOP, as compiled code calls them.

A format is an index into the program's FORMAT statements, the text from `format_at`, `"*"` for
list-directed, or None for binary. An output list is given whole; an input list item by item, as
one item may be the subscript of the next. A call that gives WAIT is to be made again, unchanged,
once a line has been typed.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

from pyadvent.machine.faults import DataError, EndOfFile, Fault, IoError, Misuse
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.machine.io.conditions import FREE_EFFORT, MAX_ITEMS, Wait
from pyadvent.machine.io.connection import Connection
from pyadvent.machine.io.format_store import FormatStore
from pyadvent.machine.io.reader import FormattedReader
from pyadvent.machine.io.sources import Source
from pyadvent.machine.io.units import TYPE, OpenFile, Units
from pyadvent.machine.io.writer import Runs, style_of, write_records
from pyadvent.machine.notices import Notices
from pyadvent.machine.state import (
    ReaderState,
    ReadState,
    SkippingReaderState,
    SourceState,
    StatementsState,
)
from pyadvent.machine.teletype import Teletype
from pyadvent.machine.words import CHARACTERS, pack, unpack_all
from pyadvent.rules import Rules

DONE, WAIT, END, ERROR = range(4)  # an error that has a number gives END plus that

FormatKey = int | str | None
Options = Mapping[str, str | int | tuple[int, int]]
Members = Sequence[tuple[str, str, int, Sequence[tuple[int, int]]]]
"""A NAMELIST's variables: name, `Type.value`, address and bounds. For CHARACTER the letter is
followed by the length, as in A12, and the address counts characters."""

WRITE_COST = 20  # statements that take as long as the quickest write
_LEAST_EFFORT = 20  # statements that take as long as any transfer
_LINE_WIDTH = 72
SKIPPED = -1  # stands for the format of a READ that has met an end that EOFC will test
_PAUSE_PROMPT = "TYPE G TO CONTINUE,X TO EXIT."


class Reader(Protocol):
    records_due: int  # before it can read any word; 0 if it cannot tell

    def read(self, kind: str, words: list[int], start: int, count: int) -> None: ...
    def finish(self) -> None: ...
    def snapshot(self) -> ReaderState: ...
    def restore(self, state: Any) -> None:
        """Takes the kind of state that its own `snapshot` gives."""


class _SkippingReader:
    """Leaves the rest of an input list as it is."""

    records_due = 0

    def read(self, kind: str, words: list[int], start: int, count: int) -> None:
        pass

    def finish(self) -> None:
        pass

    def snapshot(self) -> SkippingReaderState:
        return SkippingReaderState()

    def restore(self, state: SkippingReaderState) -> None:
        pass


class Statements:
    """Those of FORTRAN IV. `f77.statements` adds to them."""

    conditions: tuple[type[IoError], ...] = (EndOfFile, DataError)  # what a READ can catch

    def __init__(
        self,
        memory: list[int],
        formats: Sequence[str],
        teletype: Teletype,
        units: Units,
        notices: Notices,
        rules: Rules,
    ) -> None:
        self._rules = rules
        self._memory = memory
        self._teletype = teletype
        self._units = units
        self._notices = notices
        self._formats = FormatStore(formats, memory, rules)
        self._style = style_of(rules)
        on_overflow = partial(notices.warn, "TOO LARGE A NUMBER WAS READ AS THE LARGEST REAL")
        self._source = Source(
            teletype, units, on_overflow if rules.reads_huge_real_as_largest else None
        )
        # Takes the cost of slow work, in statements, so that a loop of it can be stopped.
        self.charge: Callable[[int], None] = lambda effort: None
        self.tolerant = False  # after CALL ILL, a bad real is read as zero
        self._format_address = 0  # of the array that `format_at` last looked into
        self._paused = False
        self._namelist_text: str | None = None  # what a waiting NAMELIST READ has gathered
        # The READ under way: its format, direct record, END= and ERR=, and the words that it took.
        self._reading: tuple[FormatKey, int | None, bool, bool] = (None, None, False, False)
        self._reader: Reader | None = None
        self._formatted: FormattedReader | None = None  # it serves every formatted READ
        self._items = 0

    def use_memory(self, memory: list[int]) -> None:
        self._memory = memory
        self._formats.use_memory(memory)

    def format_at(self, address: int) -> str:
        self._format_address = address
        text = self._formats.text_at(address)
        self.charge(len(text))
        return text

    # Output

    def write(self, unit: int, format: FormatKey, runs: Runs, record: int | None = None) -> None:
        teletype = self._teletype
        if (
            (unit == TYPE or self._units.is_teletype(unit))
            and record is None
            and not teletype.in_prompt
        ):
            shortcut = self._formats.shortcuts.get(format) or self._formats.shortcut(format)
            if text := shortcut.line(runs) if runs else shortcut.without_items:
                teletype.print_text(text)
                charge = self.charge  # as `self.charge(...)`, Python would first seek a method
                charge(WRITE_COST)
                return
        if format is None:
            from pyadvent.machine.io.binary import write_binary

            connection = self._file(unit, "binary output")
            write_binary(connection, runs, record, self._rules)
            self._units.note_position(connection)
        else:
            lines, prompt = self._records(format, runs, unit)
            self._put(unit, lines, prompt, record)
        self.charge(WRITE_COST)

    def encode(self, count: int, format: int | str, address: int, runs: Runs) -> None:
        end = self._buffer_end(address, count)
        text = "\r\n".join(self._records(format, runs, TYPE)[0])
        if text[count:].strip(" "):
            self._notices.warn("ENCODE HAD MORE CHARACTERS THAN ITS COUNT")
        rest = "\0" * (-count % CHARACTERS) if self._rules.encode_clears_rest else ""
        self._memory[address:end] = pack(text[:count].ljust(count) + rest)

    def write_namelist(self, unit: int, name: str, variables: Members) -> None:
        from pyadvent.machine.io.layout import write_namelist
        from pyadvent.machine.io.namelist import count_words

        self.charge(_LEAST_EFFORT * count_words(variables))
        lines = write_namelist(name, variables, self._memory, self._style, self._width(unit))
        self._put(unit, lines, False, None)

    def _width(self, unit: int) -> int:
        """Of a list-directed or NAMELIST record. The teletype's has its carriage control too."""
        connection = self._units[unit]
        return (connection.settings.record_size or _LINE_WIDTH) if connection else _LINE_WIDTH + 1

    def _records(self, format: int | str, runs: Runs, unit: int) -> tuple[list[str], bool]:
        if format == "*":
            from pyadvent.machine.io.layout import write_listed

            return write_listed(runs, self._style, self._width(unit)), False
        lines, prompt, effort = write_records(self._formats.parsed[format], runs, self._style)
        if effort > FREE_EFFORT:
            self.charge(effort)
        return lines, prompt

    def _put(self, unit: int, lines: list[str], prompt: bool, record: int | None) -> None:
        if record is None and self._units[unit] is None:
            last = lines.pop()
            for line in lines:
                self._teletype.print_record(line)
            self._teletype.print_record(last, prompt)
            return
        connection = self._file(unit, "direct access")
        if record is not None:
            connection.seek(record, connection.settings.record_size + 1)
        connection.write_lines(lines, ended=not prompt)
        self._units.note_position(connection)

    # Input

    def begin_read(
        self,
        unit: int,
        format: FormatKey,
        catches_end: bool,
        catches_error: bool,
        record: int | None = None,
    ) -> None:
        if record is not None:
            self._file(unit, "direct access")
        self._source.select(unit, record)
        self._reading = (format, record, catches_end, catches_error)
        self._reader = self._new_reader()
        self._items = 0

    def begin_decode(
        self, count: int, format: int | str, address: int, catches_error: bool
    ) -> None:
        end = self._buffer_end(address, count)
        self._source.select_text(unpack_all(self._memory[address:end])[:count])
        self._reading = (format, None, False, catches_error)
        self._reader = self._new_reader()
        self._items = 0

    def read(self, kind: str, words: list[int], start: int, word_count: int) -> int:
        if self._items + word_count > MAX_ITEMS:
            raise Fault(f"one statement may read at most {MAX_ITEMS:,} words")
        reader = self._reader or self._no_reader()
        # Each turn ends here. To find that out by raising Wait would take nine times as long.
        if reader.records_due and word_count and self._source.must_wait():
            return WAIT
        try:
            reader.read(kind, words, start, word_count)
        except Wait:
            return WAIT
        except self.conditions as condition:
            if status := self._cut_short(condition):
                return status
        self._items += word_count
        return DONE

    def _cut_short(self, condition: IoError) -> int:
        if not (status := self._status(condition, *self._reading[2:])):
            self._reading, self._reader = (SKIPPED, None, False, False), _SkippingReader()
        return status

    @property
    def reads_teletype(self) -> bool:
        """Whether the latest READ took a typed line."""
        return self._source.is_teletype()

    def end_read(self) -> int:
        try:
            (self._reader or self._no_reader()).finish()
        except Wait:
            return WAIT
        except self.conditions as condition:
            return self._status(condition, *self._reading[2:])
        self._end_reader()
        return DONE

    def read_namelist(
        self, unit: int, name: str, variables: Members, catches_end: bool, catches_error: bool
    ) -> int:
        from pyadvent.machine.io.namelist import NamelistReader, count_words

        self.charge(_LEAST_EFFORT * len(variables) + count_words(variables))
        self._source.select(unit)
        reader = NamelistReader(self._source, name, self._namelist_text, self._rules)
        self._namelist_text = None
        try:
            reader.read(variables, self._memory)
        except Wait:
            self._namelist_text = reader.text
            return WAIT
        except self.conditions as condition:
            return self._status(condition, catches_end, catches_error)
        return DONE

    def _status(self, condition: IoError, catches_end: bool, catches_error: bool) -> int:
        """How a READ that was cut short ends."""
        self._end_reader()
        unit = self._source.unit
        if not isinstance(condition, EndOfFile):
            if catches_error:
                return self.failure(condition)
        elif unit is not None and (file := self._units[unit]) and file.end_is_tested:
            file.end_was_met = True
            return DONE
        elif catches_end:
            return END
        elif catches_error and self._rules.err_catches_end:
            return self.failure(condition)
        raise condition

    def failure(self, error: IoError) -> int:
        """The status of a statement that has caught this."""
        return END + error.number if self._rules.numbers_io_errors else ERROR

    def _new_reader(self) -> Reader:
        format, record, _, _ = self._reading
        if format == SKIPPED:
            return _SkippingReader()
        if format is None:
            from pyadvent.machine.io.binary import BinaryReader

            connection = self._file(self._source.unit or 0, "binary input")
            return BinaryReader(self._units, connection, record, self._rules)
        if format == "*":
            from pyadvent.machine.io.listed import ListReader

            return ListReader(self._source)
        parsed = self._formats.parsed[format]
        if self._formatted:
            self._formatted.start(parsed, self.tolerant)
        else:
            self._formatted = FormattedReader(self._source, parsed, self._overwrite, self.tolerant)
        return self._formatted

    def _end_reader(self) -> None:
        if isinstance(self._reader, FormattedReader) and self._reader.obeyed > FREE_EFFORT:
            self.charge(self._reader.obeyed)
        self._reader = None

    def _no_reader(self) -> Reader:
        raise Fault("a function called from an input list may not itself READ")

    def _overwrite(self, offset: int, characters: str) -> None:
        format = self._reading[0]
        if isinstance(format, int):
            self._formats.overwrite_statement(format, offset, characters)
        else:
            self._formats.overwrite_array(self._format_address, offset, characters)

    # Files

    def position(self, verb: str, unit: int) -> None:
        from pyadvent.machine.io.positioning import position

        position(self._units, verb, unit, self._rules)

    def open(self, given: Options) -> None:
        from pyadvent.machine.io import opening, options

        values = options.Options(given, self._memory)
        with opening.reporting_status(values, self._rules):
            opening.open_unit(self._units, values, self._notices, self._rules)

    def close(self, given: Options) -> None:
        from pyadvent.machine.io import opening, options

        values = options.Options(given, self._memory)
        with opening.reporting_status(values, self._rules):
            opening.close_unit(self._units, values, self._notices, self._rules)

    def ask_for_file(self, given: Options) -> None:
        from pyadvent.machine.io import options

        unit = options.Options(given, self._memory).number("UNIT")
        self._teletype.end_line()
        self._teletype.print_record(f" FILE FOR UNIT {unit}? ", prompt=True)

    def with_typed_file(self, options: Options) -> Options | None:
        """None until a line is typed. An empty one leaves the options as they are."""
        if not self._teletype.typed:
            return None
        name = (self._teletype.next_line() or "").strip()
        return {**options, "DIALOG": name} if name else options

    def open_files(self) -> list[OpenFile]:
        return self._units.open_files()

    def _file(self, unit: int, purpose: str) -> Connection:
        if connection := self._units[unit]:
            return connection
        raise Misuse(f"{purpose} needs a disk file, and unit {unit} is the teletype")

    def _buffer_end(self, address: int, count: int) -> int:
        if not 1 <= count <= MAX_RECORD:
            raise Fault(f"ENCODE and DECODE take from 1 to {MAX_RECORD} characters, not {count}")
        end = address + -(-count // CHARACTERS)
        if address < 0 or end > len(self._memory):
            raise Fault(f"{count} characters from this variable reach outside memory")
        self.charge(_LEAST_EFFORT + count // 2)
        return end

    # PAUSE and STOP

    def pause(self, text: str) -> int:
        """DONE to go on, END to exit. Only a reply's first character counts."""
        teletype = self._teletype
        teletype.end_line()
        lines = [] if self._paused else [text or "PAUSE", _PAUSE_PROMPT, ""]
        while True:
            for line in lines:
                teletype.print_record(" " + line)
            self._paused = not teletype.typed
            if self._paused:
                return WAIT
            reply = teletype.next_line()
            if reply is None or reply.upper().startswith("X"):
                return END
            if reply.upper().startswith("G"):
                return DONE
            lines = [_PAUSE_PROMPT, ""]

    def stop(self, text: str) -> None:
        self._teletype.end_line()
        self._units.close_all()
        if text:
            self._notices.say("STOP " + "".join(filter(str.isprintable, text)).strip())
        self._notices.sum_up()
        self._notices.say("EXIT")

    # State

    def restart(self) -> None:
        self._teletype.end_line()
        self._teletype.typed.clear()
        self._units.close_all()
        self._source.restore(SourceState())
        self._reader = self._namelist_text = None
        self._paused = False

    def snapshot(self) -> StatementsState:
        reader = self._reader
        return StatementsState(
            self._formats.snapshot(),
            self._source.snapshot(),
            self.tolerant,
            self._format_address,
            self._paused,
            self._namelist_text,
            ReadState(*self._reading, self._items, reader.snapshot()) if reader else None,
        )

    def restore(self, state: StatementsState) -> None:
        self._formats.restore(state.edited_formats)
        self._source.restore(state.source)
        self.tolerant, self._format_address = state.tolerant, state.format_address
        self._paused, self._namelist_text = state.paused, state.namelist_text
        self._reader, self._items = None, 0
        if read := state.read:
            self._reading = read.format, read.record, read.catches_end, read.catches_error
            self._items = read.items
            self._reader = self._new_reader()
            self._reader.restore(read.reader)
