"""What a link carries beside the game: the chosen word, the stops, the watches and a caption.

The current statement is not in it, since the save ends at that moment. The text is JSON in URL-safe
base64, where 2 is the version:

    [2, word, [[statement, condition]], [[name, address, words]], [[unit, text]], caption, tab]

A breakpoint's statement is its index in the program. Unlike a line number, that stays the same when
a later release changes the program's comments. Version 1 had `[file, line, condition]`.
One on a line of a world file is one on each statement that the line starts. A last field, `true`,
says that such a world is shown as its FORTRAN. No world of engine 1 has it.
"""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, get_args

from pyadvent.errors import Error
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.stops import MAX_STOPS
from pyadvent.inspector.symbols import MAX_EXPRESSION
from pyadvent.programs.catalogue import present_line

VERSION = 2
MAX_CHARACTERS = 200_000
MAX_CAPTION = 500  # characters; more would crowd the source off a phone's screen
_MAX_NAME = 200

Tab = Literal["variables", "statement", "history", "stops", "memory", "tape"]


def tab_named(name: object) -> Tab | None:
    """Links may name "calls", which is part of the Statement tab."""
    name = "statement" if name == "calls" else name
    return next((tab for tab in get_args(Tab) if tab == name), None)


class Setup(NamedTuple):
    """The inspector's stops and pinned watches, as rows that JSON can hold."""

    breakpoints: Sequence[tuple[int, str]] = ()  # statement and condition
    watchpoints: Sequence[tuple[str, int, int]] = ()  # name, address and words
    pins: Sequence[tuple[str, str]] = ()  # routine and expression


def setup_of(inspector: Inspector) -> Setup:
    stops, starting_at = inspector.stops, inspector.listing.starting_at
    return Setup(
        [(starting_at(line)[0], text) for line, text in stops.every_breakpoint().items()],
        [(span.name, span.address, span.words) for span in stops.watchpoints],
        list(inspector.pins),
    )


def describe(inspector: Inspector, word: int | None = None, tab: str | None = None) -> str | None:
    """None if there is nothing to exhibit.

    `word` stands in if none has been chosen, and `tab` is the one that is open, if any is.
    """
    setup, chosen, caption = setup_of(inspector), inspector.chosen, inspector.caption.strip()
    if len(caption) > MAX_CAPTION:
        raise Error(f"A caption can have at most {MAX_CAPTION} characters.")
    if not (any(setup) or caption or chosen is not None or inspector.job.running):
        return None
    as_fortran = [True] if inspector.authored and inspector.shows_fortran else []
    return _encode(word if chosen is None else chosen, *setup, caption, tab or "", *as_fortran)


def blank() -> str:
    """An exhibit that only opens the inspector."""
    return _encode(None, [], [], [], "", "")


def _encode(*fields: object) -> str:
    text = json.dumps([VERSION, *fields], separators=(",", ":"), ensure_ascii=False)
    return urlsafe_b64encode(text.encode(errors="replace")).decode().rstrip("=")


def show(inspector: Inspector, exhibit: str) -> str:
    """Set the inspector up as the exhibit says, and return its tab.

    It may come from a stranger. If any of it is refused, none of it is kept.
    """
    inspector.forget()
    damaged = "The link's exhibit is damaged, so the game opens without it."
    try:
        if len(exhibit) > MAX_CHARACTERS:
            raise ValueError
        version, *fields = json.loads(urlsafe_b64decode(exhibit + "=="))
        if version == 1:
            fields[1] = _breakpoints_of_version_1(inspector, fields[1])
        if version in (1, VERSION):
            return _apply(inspector, *fields)
        newer = version > VERSION
    except (Error, ValueError, TypeError, IndexError, RecursionError):
        inspector.forget()
        raise Error(damaged) from None
    raise Error("The link's exhibit needs a newer pyadvent." if newer else damaged)


def _apply(
    inspector: Inspector,
    chosen: Any,
    breakpoints: Any,
    watchpoints: Any,
    pins: Any,
    caption: Any,
    tab: Any,
    as_fortran: Any = False,
) -> str:
    _require(as_fortran is False or (as_fortran is True and inspector.authored is not None))
    _require(type(caption) is str and len(caption) <= MAX_CAPTION and type(tab) is str)
    set_up(inspector, chosen, Setup(breakpoints, watchpoints, pins))
    inspector.caption, inspector.shows_fortran = caption, as_fortran
    return str(tab)


def set_up(inspector: Inspector, chosen: int | None, setup: Setup) -> None:
    """Raises ValueError, TypeError or Error for whatever does not fit the program."""
    memory = range(inspector.job.machine.size)
    _require(chosen is None or (type(chosen) is int and chosen in memory))
    inspector.chosen = chosen
    locations = inspector.listing.locations
    for statement, condition in rows(setup.breakpoints, int, str):
        _require(0 <= statement < len(locations) and len(condition) <= MAX_EXPRESSION)
        place = locations[statement]
        inspector.stops.set_or_disable(place.file, place.line, condition)
    for name, address, words in rows(setup.watchpoints, str, int, int):
        _require(0 <= address < address + words <= len(memory) and len(name) <= _MAX_NAME)
        inspector.stops.set_watchpoint(inspector.symbols.restored(name, address, words))
    for unit, text in rows(setup.pins, str, str):
        _require(unit in inspector.listing.units)
        inspector.pin(text, unit)


def _breakpoints_of_version_1(inspector: Inspector, breakpoints: Any) -> list[list[object]]:
    """Their lines are those of the first release's text."""
    listing, program = inspector.listing, inspector.job.program
    return [
        [listing.starting_at(listing.executable(file, present_line(program, file, line)))[0], text]
        for file, line, text in rows(breakpoints, str, int, str)
    ]


def rows(given: Any, *types: type) -> list[Any]:
    """Raises ValueError or TypeError, unless each row has just these types."""
    _require(len(given) <= MAX_STOPS and all(tuple(map(type, row)) == types for row in given))
    return [tuple(row) for row in given]


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
