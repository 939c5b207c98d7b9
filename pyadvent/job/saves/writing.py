"""Write format 2."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pyadvent.errors import Error
from pyadvent.job import chance, frames
from pyadvent.job.annotations import Annotation
from pyadvent.job.digests import check_of
from pyadvent.job.journal import Change, Deposit, Event, Turn
from pyadvent.job.saves.model import MAX_EVENTS, MAX_OPENED, Edition, Ending, Save

# A frame of more turns has one check digit for each, not two, to keep a winning game's link short.
TWO_DIGIT_TURNS = 150

_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False)


def write(save: Save) -> bytes:
    program = save.program
    header: dict[str, Any] = {"program": program.name}
    files: Mapping[str, bytes] | None = None
    if isinstance(program, Edition):
        header["edition"] = program.edition
    else:
        header |= {"files": program.files, "includes": program.includes}
        header["manifest"], files = program.manifest.table(), program.disk
    header |= {"rules": save.rules.name, "clock": chance.write_clock(save.clock)}
    header |= {"seed": save.seed, "extra": save.extra, "annotations": list(save.annotations)}
    header = {key: value for key, value in header.items() if value not in (None, {}, [])}
    ending = save.after, save.digest, save.statements
    return frames.MAGIC + _frame(header, save.turns, 0, ending, files)


def write_appendix(
    turns: Sequence[Turn],
    keep: int,
    ending: Ending,
    files: Mapping[str, bytes] | None,
    annotations: Sequence[Annotation] = (),
) -> bytes:
    """A frame that keeps the first `keep` turns of a save, and goes on with the rest of `turns`.

    `files` are those that the save has yet to be given; None if its program brings its own.
    `annotations` are those that have changed.
    """
    header = {"keep": keep, "annotations": annotations} if annotations else {"keep": keep}
    return _frame(header, turns, keep, ending, files)


def _frame(
    header: dict[str, Any],
    journal: Sequence[Turn],
    keep: int,
    ending: Ending,
    files: Mapping[str, bytes] | None,
) -> bytes:
    turns, (after, digest, count) = journal[keep:], ending
    if files:
        header["disk"] = {name: len(data) for name, data in files.items()}
    if files is not None and (opened := _first_opened(journal, keep)):
        header["opened"] = opened
    if after is not None:
        header["after"] = after
    header["digest"] = digest
    if count is not None:
        header["count"] = count
    lines, memory = [], {}
    for number, turn in enumerate(turns, keep):
        if number:
            lines.append(_event_line(turn.event))
        if turn.changes:
            lines += map(_change_line, turn.changes)
        if turn.memory is not None:
            memory[number] = turn.memory
    if len(lines) > MAX_EVENTS:
        raise frames.OversizeSave(
            f"This game is too long to save: the limit is {MAX_EVENTS:,} turns."
        )
    if memory:
        header["memory"] = memory
    if len(turns) > 1 and (checks := _checks(turns[:-1])):
        header["checks"] = checks
    binary = b"".join([files[name] for name in sorted(files)]) if files else b""
    return frames.frame("\n".join([_json(header), *lines]), binary)


def _first_opened(journal: Sequence[Turn], keep: int) -> dict[str, int]:
    """The files that the turns after the first `keep` were the first to open, and in which."""
    opened: dict[str, int] = {}
    before = journal[keep - 1].opened if keep else ()
    for number, turn in enumerate(journal[keep:], keep):
        opened |= dict.fromkeys(turn.opened[len(before) : MAX_OPENED], number)
        before = turn.opened
    return opened


def _checks(turns: Sequence[Turn]) -> str:
    checks = [check_of(turn) for turn in turns]
    digits = min(2 if len(turns) <= TWO_DIGIT_TURNS else 1, *map(len, checks))
    return "".join([check[:digits] for check in checks])


def _event_line(event: Event) -> str:
    kind, text, typed, clock, _ = event
    if kind == "line" and typed is None and not text.startswith("["):
        return text
    if clock is not None:
        return _json([kind, chance.write_clock(clock)])
    if kind == "end":
        return _json([kind])
    return _json([kind, text] if typed is None else [kind, text, typed])


def _change_line(change: Change) -> str:
    if isinstance(change, Deposit):
        return _json(["deposit", *change])
    return _json(["clock", change.after, chance.write_clock(change.clock)])


def _json(value: object) -> str:
    try:
        return _ENCODER.encode(value)
    except (TypeError, ValueError) as error:
        raise Error(f"A save can carry only JSON data: {error}.") from error
