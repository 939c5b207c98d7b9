"""OPEN, CLOSE, and the statements that move a unit without a transfer."""

from collections.abc import Mapping
from contextlib import suppress

from pyadvent.machine.faults import Fault
from pyadvent.machine.io.conditions import DataError, EndOfFile
from pyadvent.machine.io.connection import Connection
from pyadvent.machine.io.units import Units
from pyadvent.machine.words import unpack, unpack_all

Options = Mapping[str, str | int | tuple[int, int]]

_ACCESSES = ("SEQIN", "SEQOUT", "SEQINOUT", "APPEND", "RANDOM", "RANDIN")
_TELETYPE_DEVICES = ("TTY", "CTY", "LPT")
_TEXT_WORDS = 8  # enough for a device and a directory, and to see that a name is too long


class _Options:
    """A value is a literal's text, a word, or the address and size of a variable."""

    def __init__(self, options: Options, memory: list[int]) -> None:
        self._options = options
        self._memory = memory

    def text(self, keyword: str) -> str:
        value = self._options.get(keyword, "")
        if isinstance(value, tuple):
            address, size = value
            value = unpack_all(self._memory[address : address + min(size, _TEXT_WORDS)])
        elif isinstance(value, int):
            value = unpack(value)
        return value.partition("\0")[0].strip().upper()

    def file(self) -> str:
        return self.text("DIALOG") or self.text("FILE") or self.text("NAME")

    def device(self) -> str:
        """The one before the file's name, as in `TTY:`, or else DEVICE."""
        device, colon, _ = self.file().partition(":")
        return device if colon else self.text("DEVICE")

    def number(self, keyword: str) -> int:
        value = self._options.get(keyword)
        if value is None or isinstance(value, str):
            raise Fault(f"this statement needs a number for {keyword}=")
        return self._memory[value[0]] if isinstance(value, tuple) else value

    def address(self, keyword: str) -> int | None:
        value = self._options.get(keyword)
        return value[0] if isinstance(value, tuple) else None


def file_prompt(given: Options, memory: list[int]) -> str:
    return f" FILE FOR UNIT {_Options(given, memory).number('UNIT')}? "


def open_unit(units: Units, given: Options, memory: list[int]) -> None:
    options = _Options(given, memory)
    number = options.number("UNIT")
    if options.device().startswith(_TELETYPE_DEVICES):
        units.connect_teletype(number)
        return
    access = options.text("ACCESS") or "SEQINOUT"
    if access not in _ACCESSES:
        raise DataError(f"ACCESS must be one of {', '.join(_ACCESSES)}, not {access[:20]!a}")
    name = options.file()
    if access.startswith("RAND"):
        size, associated = options.number("RECORDSIZE"), options.address("ASSOCIATEVARIABLE")
        connection = units.define(number, name, size, associated)
    else:
        connection = units.connect(number, name)
    connection.deletes = options.text("DISPOSE") == "DELETE"
    if access in ("SEQIN", "RANDIN"):
        connection.read_only = True
        connection.contents()
    elif access == "APPEND" and connection.find() is not None:
        connection.go_to_end()
    elif access in ("SEQOUT", "APPEND"):
        connection.create()


def close_unit(units: Units, given: Options, memory: list[int]) -> None:
    options = _Options(given, memory)
    disposal = options.text("DISPOSE")
    number, name = options.number("UNIT"), options.file()
    if name and disposal != "DELETE":
        units.rename(number, name)
    units.close(number, delete=disposal == "DELETE" if disposal else None)


def position(units: Units, verb: str, number: int) -> None:
    """A file holds no end-of-file marks but its own end. The teletype and FIND need no moving."""
    connection = units[number]
    if connection is None or verb == "FIND":
        return
    if verb == "ENDFILE":
        if not connection.read_only and not connection.record_size:
            connection.write(b"", 0)
        connection.superseding = False
        connection.at_end_mark = True
    elif verb == "BACKSPACE":
        _backspace(connection)
    elif verb == "SKIPRECORD":
        with suppress(EndOfFile):
            _skip_record(connection)
    elif verb == "SKIPFILE":
        connection.go_to_end()
        connection.at_end_mark = True
    else:  # REWIND, UNLOAD and BACKFILE
        connection.rewind()


def _backspace(connection: Connection) -> None:
    from pyadvent.machine.io import binary

    if connection.at_end_mark:
        connection.at_end_mark = False
    elif connection.record_size:
        if connection.record:
            connection.seek(connection.record, connection.offset // connection.record)
    elif connection.offset and binary.is_binary(connection):
        binary.backspace(connection)
    else:
        connection.backspace_line()


def _skip_record(connection: Connection) -> None:
    from pyadvent.machine.io import binary

    if binary.is_binary(connection):
        binary.read_record(connection)
    else:
        connection.read_line()
