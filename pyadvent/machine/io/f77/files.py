"""Where FORTRAN 77's OPEN differs from FORTRAN IV's, and INQUIRE."""

from collections.abc import Callable

from pyadvent.machine.faults import BAD_VALUE, DataError, Misuse
from pyadvent.machine.io import opening
from pyadvent.machine.io.connection import Connection
from pyadvent.machine.io.options import Given, Options
from pyadvent.machine.io.units import Units
from pyadvent.machine.notices import Notices
from pyadvent.machine.variables import Type
from pyadvent.rules import Rules

ANSWERS = {
    **dict.fromkeys(("EXIST", "OPENED", "NAMED"), Type.LOGICAL),
    **dict.fromkeys(("NUMBER", "RECL", "NEXTREC"), Type.INTEGER),
    **dict.fromkeys(("NAME", "ACCESS", "SEQUENTIAL", "DIRECT", "BLANK"), Type.CHARACTER),
    **dict.fromkeys(("FORM", "FORMATTED", "UNFORMATTED", "CARRIAGECONTROL"), Type.CHARACTER),
}
"""The keywords that INQUIRE answers, and the type of each one's variable."""

_UNKNOWN = "UNKNOWN"


def blanks_are_zeros(text: str) -> bool | None:
    """What the value of BLANK= says, if anything."""
    if text and not ("NULL".startswith(text) or "ZERO".startswith(text)):
        raise Misuse(f"OPEN does not support BLANK={text[:20]!a}: it takes NULL, ZERO", BAD_VALUE)
    return "ZERO".startswith(text) if text else None


def open_unit(
    units: Units, given: Given, memory: list[int], notices: Notices, rules: Rules
) -> bool:
    """Whether it made a new connection. A unit that is open on that file already stays as it is."""
    options = Options(given, memory)
    number, choices = options.number("UNIT"), options.choices("OPEN")
    if number in units and not options.device() and choices.get("STATUS") != "SCRATCH":
        connection, name = units[number], options.file()
        if connection is None:
            if not name and choices.get("FORM") != "UNFORMATTED" and "RECORDSIZE" not in options:
                opening.open_unit(
                    units, Options({**given, "DEVICE": "TTY"}, memory), notices, rules
                )
                return False
        elif connection.used and (not name or units.is_on(number, name)):
            if _changes_nothing(connection, options, choices):
                return False
            if not name and connection.settings.named:
                options = Options({**given, "FILE": connection.name}, memory)
    opening.open_unit(units, options, notices, rules)
    if (connection := units[number]) and not connection.used and not connection.exists():
        connection.create()
        connection.finish_writing()
    return True


def _changes_nothing(connection: Connection, options: Options, choices: dict[str, str]) -> bool:
    settings = connection.settings
    same = {
        "STATUS": ("OLD", "UNKNOWN"),
        "POSITION": ("ASIS",),
        "ACCESS": ("DIRECT",) if settings.direct else ("SEQUENTIAL",),
        "FORM": (_form(connection),),
    }
    return (
        all(value in same.get(keyword, ()) for keyword, value in choices.items())
        and ("RECORDSIZE" not in options or options.number("RECORDSIZE") == settings.record_size)
        and "READONLY" not in options
        and "ASSOCIATEVARIABLE" not in options
    )


def _form(connection: Connection) -> str:
    settings = connection.settings
    return settings.form or ("UNFORMATTED" if settings.direct else "FORMATTED")


def inquire(
    units: Units, options: Options, has_zero_blanks: Callable[[int], bool]
) -> dict[str, str | int]:
    """The answers, by keyword. One that the standard leaves undefined is left out, or UNKNOWN.

    As on the PDP-10, any file may be used in either form and by either kind of access.
    """
    if "UNIT" in options:
        number: int | None = options.number("UNIT")
        name, exists = "", number in units.numbers
    else:
        number, name = _find(units, options.text("FILE"))
        exists = bool(name)
    opened = number is not None and _is_open(units, number)
    answers: dict[str, str | int] = {
        keyword: _UNKNOWN for keyword, type in ANSWERS.items() if type is Type.CHARACTER
    }
    answers |= {"EXIST": exists, "OPENED": opened}
    if opened:
        assert number is not None
        connection = units[number]
        name = "TTY:" if not connection else "" if connection.settings.scratch else connection.name
        answers |= _about_connection(connection, has_zero_blanks(number)) | {"NUMBER": number}
    if opened or name:
        answers |= dict.fromkeys(("SEQUENTIAL", "FORMATTED"), "YES")
        answers |= dict.fromkeys(("DIRECT", "UNFORMATTED"), "NO" if name == "TTY:" else "YES")
    return answers | {"NAME": name, "NAMED": bool(name)}


def _is_open(units: Units, number: int) -> bool:
    """A unit that has only looked for its default file is not."""
    if number not in units.numbers or number not in units:
        return False
    connection = units[number]
    return connection is None or connection.used


def _find(units: Units, written: str) -> tuple[int | None, str]:
    """The unit that is open on a file, if one is; and the file's name, if it exists."""
    try:
        names = units.file_names(written) if written else ()
    except DataError:
        return None, ""
    for name in names:
        for file in units.open_files():
            if file.name == name and _is_open(units, file.unit):
                return file.unit, name
        if units.exists(name):
            return None, name
    return None, ""


def _about_connection(connection: Connection | None, zero_blanks: bool) -> dict[str, str | int]:
    form = _form(connection) if connection else "FORMATTED"
    answers: dict[str, str | int] = {"ACCESS": "SEQUENTIAL", "FORM": form}
    if form == "FORMATTED":
        answers["BLANK"] = "ZERO" if zero_blanks else "NULL"
        answers["CARRIAGECONTROL"] = "LIST" if connection else "TRANSLATED"
    if connection and connection.settings.record_size:
        answers["RECL"] = connection.settings.record_size
    if connection and connection.settings.direct:
        answers |= {"ACCESS": "DIRECT", "NEXTREC": connection.record + 1}
    return answers
