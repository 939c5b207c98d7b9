"""The library's routines that have state or effects: chance, the clock, files and sense lights.

A subroutine takes the addresses of its arguments.
"""

from collections.abc import Callable
from datetime import datetime

from pyadvent.machine.arithmetic import Arithmetic
from pyadvent.machine.io.connection import Connection
from pyadvent.machine.io.statements import Statements
from pyadvent.machine.io.units import Units, checked_record_size
from pyadvent.machine.library.functions import Function, pure_function
from pyadvent.machine.library.signatures import FUNCTIONS
from pyadvent.machine.state import FileSettings, LibraryState
from pyadvent.machine.words import BLANKS, FALSE, TRUE, pack, pack_word, shift, unpack
from pyadvent.rules import Rules

FIRST_SEED = 524287
MULTIPLIER = 630360016
MODULUS = 2**31 - 1
_MONTHS = "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC"
_SERIES = (
    *("DEXP", "DLOG", "DLOG10", "DSIN", "DCOS", "DTAN", "DCOTAN"),
    *("DASIN", "DACOS", "DATAN", "DATAN2", "DSINH", "DCOSH", "DTANH"),
)
_SERIES_EFFORT = 1000  # statements that take about as long as one of them
_YES, _NO = 1, 2  # how the test routines answer


class Library:
    def __init__(
        self,
        memory: list[int],
        arithmetic: Arithmetic,
        units: Units,
        io: Statements,
        clock: Callable[[], datetime],
        seed: int | None,
        rules: Rules,
    ) -> None:
        self._dates_in_mixed_case = rules.dates_in_mixed_case
        self._memory = memory
        self._arithmetic = arithmetic
        self._notices = arithmetic.notices
        self._units = units
        self._io = io
        self._clock = clock
        self._lights = 0
        self.consulted = False  # whether the run has used the clock or the seed
        self.reseed(seed)

    def use_memory(self, memory: list[int]) -> None:
        self._memory = memory

    def reseed(self, seed: int | None) -> None:
        self.seed = (seed or 0) % MODULUS or FIRST_SEED

    def function(self, name: str) -> Function:
        if name in _SERIES:
            return self._charged(pure_function(name, self._arithmetic))
        if FUNCTIONS[name].pure:
            return pure_function(name, self._arithmetic)
        table: dict[str, Function] = {
            "EOF1": self._test_end,
            "EOFC": self._test_end,
            "RAN": self.ran,
            "SECNDS": self._seconds_since,
        }
        return table[name]

    def subroutine(self, name: str) -> Callable[..., None]:
        table: dict[str, Callable[..., None]] = {
            "BUFFER": self._tune_device,
            "DATE": self._date,
            "DEFINE": self._define_file,
            "ERRSET": lambda limit: setattr(self._notices, "limit", self._memory[limit]),
            "EXIT": lambda: self._io.stop(""),
            "IDATE": self._date_as_numbers,
            "IFILE": self._ifile,
            "ILL": lambda: setattr(self._io, "tolerant", True),
            "ITIME": self._time_as_numbers,
            "LEGAL": lambda: setattr(self._io, "tolerant", False),
            "MAGDEN": self._tune_device,
            "MVBITS": self._move_bits,
            "OFILE": self._ofile,
            "OVERFL": self._test_overflow,
            "RELEAS": lambda unit: self._units.close(self._memory[unit]),
            "SAVRAN": self._save_seed,
            "SETRAN": self._set_seed,
            "SHIFT": self._shift,
            "SLITE": self._set_light,
            "SLITET": self._test_light,
            "SSWTCH": self._test_switch,
            "TIME": self._time,
        }
        return table[name]

    def ran(self, *_: object) -> float:
        self.consulted = True
        seed = self.seed = self.seed * MULTIPLIER % MODULUS
        spare = max(seed.bit_length() - 27, 0)
        return (seed >> spare << spare) / 2147483648

    def snapshot(self) -> LibraryState:
        return LibraryState(self.seed, self._lights, self.consulted)

    def restore(self, state: LibraryState) -> None:
        self.seed, self._lights, self.consulted = state

    def _charged(self, function: Function) -> Function:
        def call(*arguments: object) -> object:
            self._io.charge(_SERIES_EFFORT)
            return function(*arguments)

        return call

    def _test_end(self, unit: int) -> int:
        """Whether a READ has met the file's end since the last test.

        From the first test on, reading past the end of this file is not a fault.
        """
        file = self._units[unit]
        if file is None:
            return FALSE
        met, file.end_was_met, file.end_is_tested = file.end_was_met, False, True
        return TRUE if met else FALSE

    def _save_seed(self, result: int) -> None:
        self.consulted = True
        self._memory[result] = self.seed

    def _set_seed(self, seed: int) -> None:
        self.consulted = True
        self.seed = self._memory[seed] & MODULUS or FIRST_SEED

    def _date(self, result: int) -> None:
        self.consulted = True
        now = self._clock()
        month = _MONTHS[3 * now.month - 3 : 3 * now.month]
        # Past 1999 the tens run on beyond "9", which keeps programs' date arithmetic right.
        tens, units = divmod(now.year - 1900, 10)
        if self._dates_in_mixed_case:
            month = month.title()
        first, second = pack(f"{now.day:2}-{month}-{chr(ord('0') + tens & 0o177)}{units}")
        if not self._dates_in_mixed_case:  # the tenth character stays
            second = second & ~0o377 | self._memory[result + 1] & 0o376
        self._memory[result], self._memory[result + 1] = first, second

    def _time(self, minutes: int, seconds: int | None = None) -> None:
        self.consulted = True
        now = self._clock()
        self._memory[minutes] = pack_word(f"{now.hour:02}:{now.minute:02}")
        if seconds is not None:
            self._memory[seconds] = pack_word(f" {now.second:02}.{now.microsecond // 100_000}")

    def _date_as_numbers(self, month: int, day: int, year: int) -> None:
        self.consulted = True
        now, memory = self._clock(), self._memory
        memory[month], memory[day], memory[year] = now.month, now.day, now.year % 100

    def _time_as_numbers(self, hour: int, minute: int, second: int) -> None:
        self.consulted = True
        now, memory = self._clock(), self._memory
        memory[hour], memory[minute], memory[second] = now.hour, now.minute, now.second

    def _seconds_since(self, start: float) -> float:
        """The seconds since midnight, less `start`."""
        self.consulted = True
        now = self._clock()
        seconds = now.hour * 3600 + now.minute * 60 + now.second + now.microsecond / 1e6
        return self._arithmetic.rounded(seconds - start)

    def _move_bits(self, *addresses: int) -> None:
        from pyadvent.machine.library.fortran77 import move_bits

        self._memory[addresses[3]] = move_bits(*(self._memory[each] for each in addresses))

    def _shift(self, word: int, places: int, result: int) -> None:
        self._memory[result] = shift(self._memory[word], self._memory[places])

    def _ifile(self, unit: int, name: int) -> None:
        self._connect(unit, name, FileSettings(skips_empty_lines=True))

    def _ofile(self, unit: int, name: int) -> None:
        self._connect(unit, name, FileSettings()).create()

    def _define_file(self, unit: int, size: int, associated: int, *rest: int) -> None:
        """DEFINE FILE(unit, record size, associated variable[, name[, project, programmer]])."""
        record_size = checked_record_size(self._memory[size])
        settings = FileSettings(direct=True, record_size=record_size, associated=associated)
        self._connect(unit, rest[0] if rest else None, settings)

    def _connect(self, unit: int, name: int | None, settings: FileSettings) -> Connection:
        text, cut_short = ("", False) if name is None else self._file_name(name)
        return self._units.connect(self._memory[unit], text, settings._replace(named=not cut_short))

    def _file_name(self, address: int) -> tuple[str, bool]:
        """The five characters that count, and whether the name was longer.

        A literal of up to five characters is followed by a zero word.
        """
        text, following = unpack(self._memory[address]), self._memory[address + 1 : address + 2]
        return text, not text.endswith(" ") and following not in ([0], [BLANKS])

    def _tune_device(self, *_: int) -> None:
        """Buffer counts and tape densities mean nothing to a virtual disk."""

    def _test_overflow(self, result: int) -> None:
        notices = self._notices
        self._memory[result] = _YES if notices.overflowed else _NO
        notices.overflowed = False

    def _test_switch(self, number: int, result: int) -> None:
        self._memory[result] = _NO  # all switches are off

    def _set_light(self, number: int) -> None:
        """Light 0 stands for putting them all out."""
        self._lights = self._lights | self._light(number) if self._memory[number] else 0

    def _test_light(self, number: int, result: int) -> None:
        light = self._light(number)
        self._memory[result] = _YES if self._lights & light else _NO
        self._lights &= ~light

    def _light(self, address: int) -> int:
        number = self._memory[address]
        return 1 << number if 1 <= number <= 36 else 0
