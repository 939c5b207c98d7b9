"""What a link carries beside the game: the chosen word, the stops and the pinned watches.

The statement needs no place here, as it is the moment at which the save ends. The text is JSON in
URL-safe base64: `[1, word, [[file, line, condition]], [[name, address, words]], [[unit, text]]]`,
where 1 is the version.
"""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from pyadvent.errors import Error
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.symbols import Span

VERSION = 1
MAX_CHARACTERS = 200_000
_LONGEST_NAME = 200


def describe(inspector: Inspector, word: int | None = None) -> str | None:
    """None if there is nothing to exhibit. `word` is the one on show, if none has been chosen."""
    stops, chosen = inspector.stops, inspector.chosen
    if not (stops or inspector.pins or chosen is not None or inspector.job.running):
        return None
    breakpoints = [[*line, condition] for line, condition in stops.breakpoints.items()]
    data = [
        VERSION,
        word if chosen is None else chosen,
        breakpoints,
        stops.watchpoints,
        inspector.pins,
    ]
    return urlsafe_b64encode(json.dumps(data, separators=(",", ":")).encode()).decode().rstrip("=")


def show(inspector: Inspector, exhibit: str) -> None:
    """Set the inspector up as the exhibit says. It may come from a stranger."""
    damaged = Error("The link's breakpoints are damaged, so the game opens without them.")
    if len(exhibit) > MAX_CHARACTERS:
        raise damaged
    try:
        version, *rest = json.loads(urlsafe_b64decode(exhibit + "=="))
        if version > VERSION:
            raise Error("The link's breakpoints need a newer pyadvent.")
        chosen, breakpoints, watchpoints, pins = rest
        breakpoints = _rows(breakpoints, str, int, str)
        spans = [Span(*row) for row in _rows(watchpoints, str, int, int)]
        pins = _rows(pins, str, str)
    except (ValueError, TypeError, RecursionError):
        raise damaged from None
    memory = range(inspector.job.machine.size)
    if not (chosen is None or (type(chosen) is int and chosen in memory)):
        raise damaged
    for name, address, words in spans:
        fits = words > 0 and address in memory and address + words - 1 in memory
        if not fits or len(name) > _LONGEST_NAME:
            raise damaged
    if any(unit not in inspector.listing.units for unit, _ in pins):
        raise damaged

    inspector.forget()
    inspector.chosen = chosen
    for row in breakpoints:
        inspector.stops.set_breakpoint(*row)
    for span in spans:
        inspector.stops.set_watchpoint(span)
    for unit, text in pins:
        inspector.pin(text, unit)


def _rows(rows: Any, *types: type) -> list[Any]:
    if any(tuple(map(type, row)) != types for row in rows):
        raise TypeError
    return list(rows)
