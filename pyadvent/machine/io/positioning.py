"""REWIND, BACKSPACE, END FILE and the other statements that move a unit without a transfer."""

from contextlib import suppress

from pyadvent.machine.faults import EndOfFile
from pyadvent.machine.io.connection import Connection
from pyadvent.machine.io.units import Units
from pyadvent.rules import Rules


def position(units: Units, verb: str, number: int, rules: Rules) -> None:
    """A file's only end-of-file mark is at its end. FIND and the teletype need no moving."""
    connection = units[number]
    if connection is None or verb == "FIND":
        return
    if verb == "ENDFILE":
        if connection.settings.writable and not connection.settings.direct:
            connection.write(b"", 0)
        connection.finish_writing()
        connection.at_end_mark = True
    elif verb == "BACKSPACE":
        _backspace(connection)
    elif verb == "SKIPRECORD":
        with suppress(EndOfFile):
            _skip_record(connection, rules)
    elif verb == "SKIPFILE":
        connection.go_to_end()
        connection.at_end_mark = True
    else:  # REWIND, UNLOAD and BACKFILE
        connection.rewind()


def _backspace(connection: Connection) -> None:
    from pyadvent.machine.io import binary

    if connection.at_end_mark:
        connection.at_end_mark = False
    elif connection.settings.direct:
        if connection.record:
            connection.seek(connection.record, connection.offset // connection.record)
    elif connection.offset and binary.is_binary(connection):
        binary.backspace(connection)
    else:
        connection.backspace_line()


def _skip_record(connection: Connection, rules: Rules) -> None:
    from pyadvent.machine.io import binary

    if binary.is_binary(connection):
        binary.read_record(connection, framed=binary.has_control_words(connection, rules))
    else:
        connection.read_line()
