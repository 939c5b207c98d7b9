"""OPEN and CLOSE. `options` lists their keywords; this is what they do."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from pyadvent.machine.faults import CONFLICT, DataError, Fault, Misuse
from pyadvent.machine.io.connection import Connection
from pyadvent.machine.io.options import QUEUES, Options
from pyadvent.machine.io.units import Units, checked_record_size
from pyadvent.machine.notices import Notices
from pyadvent.machine.state import FileSettings
from pyadvent.rules import Rules

Choices = Mapping[str, str]

_TELETYPE_DEVICES = ("TTY", "CTY", "LPT")
_NULL_DEVICES = ("NUL", "NUL:")
_DIRECT = ("RANDOM", "RANDIN", "DIRECT")
_DELETING = {"KEEP": False, "SAVE": False, "DELETE": True, "EXPUNGE": True}
_UNCHECKED_ACCESSES = ("SEQIN", "SEQOUT", "SEQINOUT", "APPEND", "RANDOM", "RANDIN")

_READING = {"ACCESS": ("SEQIN", "RANDIN"), "ACTION": ("READ",), "READONLY": ("",)}
_WRITING = {
    "ACCESS": ("SEQOUT", "APPEND"),
    "ACTION": ("WRITE", "READWRITE"),
    "STATUS": ("NEW", "REPLACE", "SCRATCH"),
}
# No choice on one side of a pair can be honoured together with one on the other.
_CONFLICTS: list[tuple[Mapping[str, tuple[str, ...]], Mapping[str, tuple[str, ...]]]] = [
    (_READING, _WRITING),
    ({"ACCESS": _DIRECT}, {"POSITION": ("APPEND",)}),
    ({"ACCESS": ("APPEND",)}, {"POSITION": ("REWIND",)}),
    ({"MODE": ("ASCII",)}, {"FORM": ("UNFORMATTED",)}),
    ({"STATUS": ("DELETE", "EXPUNGE")}, {"DISPOSE": ("KEEP", "SAVE")}),
    ({"STATUS": ("KEEP", "SAVE")}, {"DISPOSE": ("DELETE", "EXPUNGE")}),
    ({"STATUS": ("SCRATCH",)}, {"DISPOSE": ("KEEP", "SAVE", *QUEUES)}),
]


@contextmanager
def reporting_status(options: Options, rules: Rules) -> Iterator[None]:
    """With IOSTAT=, an error that ERR= could catch is stored, and is no fault."""
    if not (rules.checks_open_keywords and "IOSTAT" in options):
        yield
        return
    try:
        yield
    except DataError as error:
        options.store("IOSTAT", error.number if rules.numbers_io_errors else 1)
        if "ERR" in options:
            raise
    else:
        options.store("IOSTAT", 0)


def open_unit(units: Units, options: Options, notices: Notices, rules: Rules) -> None:
    number = options.number("UNIT")
    to_teletype = options.device().startswith(_TELETYPE_DEVICES)
    if rules.checks_open_keywords:
        choices = _checked_choices("OPEN", options, notices)
        if to_teletype and choices.get("CARRIAGECONTROL") == "LIST":
            raise Fault("OPEN does not support CARRIAGECONTROL='LIST' on the teletype")
    if to_teletype:
        units.connect_teletype(number)
        return
    if rules.checks_open_keywords:
        settings = _settings(options, choices)
    else:
        choices, settings = _unchecked(options)
    if choices.get("POSITION") == "ASIS" and units.is_on(number, options.file()):
        raise Fault("OPEN does not support POSITION='ASIS' for a file that the unit has open")
    connection = units.connect(number, options.file(), settings)
    try:
        _check_status(connection, choices.get("STATUS"))
    except DataError:
        units.close(number, delete=False)  # or a WRITE after ERR= would still replace the file
        raise
    _position(connection, choices)


def close_unit(units: Units, options: Options, notices: Notices, rules: Rules) -> None:
    number, name = options.number("UNIT"), options.file()
    if rules.checks_open_keywords:
        delete = _deletes(_checked_choices("CLOSE", options, notices))
    else:
        delete = options.text("DISPOSE") == "DELETE" if options.text("DISPOSE") else None
    if name and not delete:
        units.rename(number, name)
    units.close(number, delete=delete)


def _checked_choices(verb: str, options: Options, notices: Notices) -> Choices:
    choices = options.choices(verb)
    if verb == "OPEN" and "READONLY" in options:
        choices["READONLY"] = ""
    for one_side, other_side in _CONFLICTS:
        if (one := _chosen(choices, one_side)) and (other := _chosen(choices, other_side)):
            raise Misuse(f"{verb} cannot have both {one} and {other}", CONFLICT)
    names = {options.text("FILE"), options.text("NAME")}
    if len(names) == 2 and all(names):
        raise Fault(f"{verb} cannot have both FILE= and NAME=")
    if (queue := choices.get("DISPOSE")) in QUEUES:
        notices.warn(f"DISPOSE='{queue}' ONLY KEEPS THE FILE: THERE IS NO SUCH QUEUE")
    return choices


def _chosen(choices: Choices, among: Mapping[str, tuple[str, ...]]) -> str | None:
    """The first such choice, as a program writes it."""
    for keyword, value in choices.items():
        if value in among.get(keyword, ()):
            return f"{keyword}='{value}'" if value else keyword
    return None


def _deletes(choices: Choices) -> bool | None:
    """None if the statement does not say."""
    if (status := choices.get("STATUS", "")) in _DELETING:
        return _DELETING[status]
    return _DELETING.get(choices["DISPOSE"], False) if "DISPOSE" in choices else None


def _settings(options: Options, choices: Choices) -> FileSettings:
    direct, mode = choices.get("ACCESS") in _DIRECT, choices.get("MODE", "")
    size = 0
    if direct or ("RECORDSIZE" in options and options.number("RECORDSIZE")):
        size = checked_record_size(options.number("RECORDSIZE"))
    associated = options.address("ASSOCIATEVARIABLE")
    if associated is None and "ASSOCIATEVARIABLE" in options:
        raise Fault("OPEN needs a variable for ASSOCIATEVARIABLE=")
    scratch = choices.get("STATUS") == "SCRATCH" or options.device() in _NULL_DEVICES
    form: Literal["FORMATTED", "UNFORMATTED", ""] = ""
    if choices.get("FORM") == "UNFORMATTED":
        form = "UNFORMATTED"
    elif "FORM" in choices or mode == "ASCII":
        form = "FORMATTED"
    return FileSettings(
        readable=choices.get("ACTION") != "WRITE",
        writable=not _chosen(choices, _READING),
        form=form,
        direct=direct,
        record_size=size,
        associated=associated,
        deletes=scratch or bool(_deletes(choices)),
        scratch=scratch,
        unmarked_mode=mode if mode in ("IMAGE", "DUMP") and not direct else "",
    )


def _unchecked(options: Options) -> tuple[Choices, FileSettings]:
    """Without `Rules.checks_open_keywords`, OPEN obeys these keywords and ignores all others."""
    access = options.text("ACCESS") or "SEQINOUT"
    if access not in _UNCHECKED_ACCESSES:
        known = ", ".join(_UNCHECKED_ACCESSES)
        raise DataError(f"ACCESS must be one of {known}, not {access[:20]!a}")
    direct = access in _DIRECT
    return {"ACCESS": access}, FileSettings(
        writable=access not in _READING["ACCESS"],
        direct=direct,
        record_size=checked_record_size(options.number("RECORDSIZE")) if direct else 0,
        associated=options.address("ASSOCIATEVARIABLE") if direct else None,
        deletes=options.text("DISPOSE") == "DELETE",
    )


def _check_status(connection: Connection, status: str | None) -> None:
    if connection.settings.scratch:
        return
    if status == "OLD" and not connection.exists():
        raise connection.missing()
    if status == "NEW" and connection.name_is_taken():
        raise DataError(f"{connection.name} exists already, and OPEN has STATUS='NEW'")


def _position(connection: Connection, choices: Choices) -> None:
    """Makes the file afresh, or finds it and goes to its start or its end."""
    access = choices.get("ACCESS")
    appends = "APPEND" in (access, choices.get("POSITION"))
    if connection.settings.scratch or choices.get("STATUS") in ("NEW", "REPLACE"):
        connection.create()
    elif not connection.settings.writable:
        if not connection.exists():
            raise connection.missing()
        if appends:
            connection.go_to_end()
    elif appends and connection.exists():
        connection.go_to_end()
    elif appends or access == "SEQOUT":
        connection.create()
