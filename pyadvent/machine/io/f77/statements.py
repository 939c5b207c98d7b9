"""The I/O statements of FORTRAN 77, as compiled code calls them.

CHARACTER places are given as a character address, a length, and how many lie end to end there.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby

from pyadvent.machine.faults import (
    NO_RECORD,
    OUTSIDE_MEMORY,
    PAST_INTERNAL_FILE,
    RECORD_TOO_LONG,
    DataError,
    EndOfFile,
    Fault,
    IoError,
    Misuse,
)
from pyadvent.machine.io import opening
from pyadvent.machine.io.conditions import MAX_ITEMS, Wait, succeeds
from pyadvent.machine.io.f77 import files
from pyadvent.machine.io.f77.readers import (
    BinaryReader77,
    FormattedReader77,
    ListReader77,
    TextItems,
)
from pyadvent.machine.io.f77.sources import Source77
from pyadvent.machine.io.layout import write_listed
from pyadvent.machine.io.options import Given, Options
from pyadvent.machine.io.statements import DONE, SKIPPED, WAIT, FormatKey, Reader, Statements
from pyadvent.machine.io.units import ACCEPT, CARDS, TYPE, Units
from pyadvent.machine.io.writer import OutputList, Runs
from pyadvent.machine.notices import Notices
from pyadvent.machine.state import StatementsState
from pyadvent.machine.teletype import Teletype
from pyadvent.machine.text import fit, load_text, store_text
from pyadvent.machine.words import CHARACTERS, pack
from pyadvent.rules import Rules

_TERMINAL = 5  # the unit whose BLANK= holds for ACCEPT and `*` too
_NO_ARRAY = -1  # stands for the address of a format that is a CHARACTER value
_CHARACTERS_PER_STATEMENT = 10  # that are moved in about a statement's time
_INTERNAL_COST = 20  # statements that take as long as the quickest internal transfer


class Statements77(Statements):
    conditions = (EndOfFile, DataError, Misuse)
    _source: Source77

    def __init__(
        self,
        memory: list[int],
        formats: Sequence[str],
        teletype: Teletype,
        units: Units,
        notices: Notices,
        rules: Rules,
    ) -> None:
        super().__init__(memory, formats, teletype, units, notices, rules)
        on_overflow = self._source.on_overflow
        self._source = Source77(teletype, units, on_overflow, memory, self._charge_for_text)
        self._zero_blank_units: tuple[int, ...] = ()

    def use_memory(self, memory: list[int]) -> None:
        super().use_memory(memory)
        self._source.use_memory(memory)

    def format_text(self, texts: str | list[str]) -> str:
        text = "".join(texts) if isinstance(texts, list) else texts
        self._format_address = _NO_ARRAY
        self._charge_for_text(len(text))
        return text + " "  # which cannot be taken for "*"

    def assigned_format(self, label: int, formats: Mapping[int, int]) -> int:
        if label not in formats:
            raise Fault("this variable stands for the format, but no FORMAT was ASSIGNed to it")
        return formats[label]

    def _charge_for_text(self, characters: int) -> None:
        self.charge(1 + characters // _CHARACTERS_PER_STATEMENT)

    def _check_place(self, at: int, length: int, count: int) -> None:
        if at + length * count > CHARACTERS * len(self._memory):
            raise Fault(OUTSIDE_MEMORY)

    # Output

    def texts_at(self, at: int, length: int, count: int) -> list[str]:
        text = load_text(self._memory, at, length * count)
        return [text[start : start + length] for start in range(0, len(text), length or 1)]

    def put_texts(self, items: OutputList, total: int, texts: str | list[str]) -> int:
        """As `Support.put`, for one CHARACTER value or an array of them."""
        texts = [texts] if isinstance(texts, str) else texts
        items.append(("A", texts))
        size = max(sum(map(len, texts)) // CHARACTERS, len(texts), 1)
        if total + size > MAX_ITEMS:
            raise Fault(f"this output list has more than {MAX_ITEMS} words")
        self.charge(size // 2)
        return total + size

    def write(self, unit: int, format: FormatKey, runs: Runs, record: int | None = None) -> None:
        super().write(unit, format, list(_packed(runs)) if format is None else runs, record)

    def write_internal(
        self, at: int, length: int, count: int, format: int | str, runs: Runs, catches_error: bool
    ) -> int:
        """Gives how many characters it has stored, or minus the status of a caught error."""
        try:
            lines = self._internal_records(length, count, format, runs)
        except self.conditions as error:
            if not catches_error:
                raise
            return -self.failure(error)
        self._check_place(at, length, len(lines))
        self.charge(_INTERNAL_COST + length * len(lines) // _CHARACTERS_PER_STATEMENT)
        store_text(self._memory, at, "".join(line.ljust(length) for line in lines))
        return length * len(lines)

    def _internal_records(
        self, length: int, count: int, format: int | str, runs: Runs
    ) -> list[str]:
        if format == "*":
            lines = write_listed(runs, self._style, length if count > 1 else MAX_ITEMS)
        else:
            lines = self._records(format, runs, TYPE)[0]
        if len(lines) > count:
            reason = f"{len(lines)} records do not fit in an internal file of {count}"
            raise DataError(reason, PAST_INTERNAL_FILE)
        if (longest := max(map(len, lines))) > length:
            reason = f"{longest} characters do not fit in an internal record of {length}"
            raise DataError(reason, RECORD_TOO_LONG)
        return lines

    # Input

    def begin_internal(
        self,
        at: int,
        length: int,
        count: int,
        format: int | str,
        catches_end: bool,
        catches_error: bool,
    ) -> None:
        self.charge(_INTERNAL_COST)
        self._source.select_internal(at, length, count)
        self._reading = (format, None, catches_end, catches_error)
        self._reader = self._new_reader()
        self._items = 0

    def read_text(self, at: int, length: int, count: int) -> int:
        length, count = max(length, 0), max(count, 0)
        self._check_place(at, length, count)
        size = max(length * count // CHARACTERS, count)
        if self._items + size > MAX_ITEMS:
            raise Fault(f"one statement may read at most {MAX_ITEMS:,} words")
        self.charge(size)
        reader = self._reader or self._no_reader()
        try:
            if isinstance(reader, FormattedReader77 | ListReader77 | BinaryReader77):
                reader.read_text(TextItems(self._memory, at, length, count))
        except Wait:
            return WAIT
        except self.conditions as condition:
            return self._cut_short(condition)
        self._items += size
        return DONE

    def _new_reader(self) -> Reader:
        format, record, _, _ = self._reading
        unit = self._source.unit
        if format == SKIPPED:
            return super()._new_reader()
        if format is None:
            connection = self._file(unit or 0, "binary input")
            return BinaryReader77(self._units, connection, record, self._rules)
        if format == "*":
            return ListReader77(self._source)
        zeros = unit is not None and self._has_zero_blanks(unit)
        parsed = self._formats.parsed[format]
        return FormattedReader77(
            self._source, parsed, self._overwrite, self.tolerant, self._rules, zeros
        )

    def _status(self, condition: IoError, catches_end: bool, catches_error: bool) -> int:
        is_direct = self._reader is not None and self._reading[1] is not None
        if isinstance(condition, EndOfFile) and is_direct and not catches_end:
            reason = f"record {self._reading[1]} is not there: {condition.reason}"
            condition = DataError(reason, NO_RECORD)
        return super()._status(condition, catches_end, catches_error)

    def _overwrite(self, offset: int, characters: str) -> None:
        if isinstance(self._reading[0], int) or self._format_address != _NO_ARRAY:
            super()._overwrite(offset, characters)

    def _has_zero_blanks(self, unit: int) -> bool:
        unit = _TERMINAL if unit in (ACCEPT, CARDS) else unit
        return unit in self._zero_blank_units or not self._rules.ignores_blanks

    # Files

    def open(self, given: Given) -> None:
        options = Options(given, self._memory)
        with self._reporting(options):
            unit, zeros = options.number("UNIT"), files.blanks_are_zeros(options.text("BLANK"))
            rest = {keyword: value for keyword, value in given.items() if keyword != "BLANK"}
            is_new = files.open_unit(self._units, rest, self._memory, self._notices, self._rules)
            if is_new or zeros is not None:
                self._set_blanks(unit, zeros=bool(zeros))

    def close(self, given: Given) -> None:
        options = Options(given, self._memory)
        with self._reporting(options):
            if (unit := options.number("UNIT")) in self._units.numbers:
                opening.close_unit(self._units, options, self._notices, self._rules)
                self._set_blanks(unit, zeros=False)

    def inquire(self, given: Given, catches_error: bool) -> bool:
        return succeeds(self._inquire, given, catches_error)

    def _inquire(self, given: Given) -> None:
        """For a CHARACTER answer it is given a character address and a length."""
        options = Options(given, self._memory)
        with self._reporting(options):
            answers = files.inquire(self._units, options, self._has_zero_blanks)
            for keyword, place in given.items():
                answer = answers.get(keyword)
                if isinstance(answer, str) and isinstance(place, tuple):
                    self._check_place(*place, 1)
                    store_text(self._memory, place[0], fit(answer, max(place[1], 0)))
                elif isinstance(answer, int):
                    options.store(keyword, -answer if isinstance(answer, bool) else answer)

    @contextmanager
    def _reporting(self, options: Options) -> Iterator[None]:
        with opening.reporting_status(options, self._rules):
            try:
                yield
            except Misuse as misuse:
                raise DataError(misuse.reason, misuse.number) from None

    def _set_blanks(self, unit: int, *, zeros: bool) -> None:
        others = tuple(each for each in self._zero_blank_units if each != unit)
        self._zero_blank_units = (*others, unit) if zeros else others

    # State

    def restart(self) -> None:
        super().restart()
        self._zero_blank_units = ()

    def snapshot(self) -> StatementsState:
        return super().snapshot()._replace(zero_blank_units=self._zero_blank_units)

    def restore(self, state: StatementsState) -> None:
        self._zero_blank_units = state.zero_blank_units
        super().restore(state)


def _packed(runs: Runs) -> Iterator[tuple[str, Sequence[int]]]:
    """Neighbouring CHARACTER items as words, the last of them filled with NUL."""
    for is_text, neighbours in groupby(runs, lambda run: run[0] == "A"):
        if not is_text:
            yield from neighbours
        elif text := "".join(each for _, texts in neighbours for each in texts):
            yield "I", pack(text + "\0" * (-len(text) % CHARACTERS))
