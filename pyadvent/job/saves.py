"""The inside of a save: a line of JSON, then the journal, an event to a line (docs/saves.md).

Reading checks the form of everything and runs nothing.
"""

import json
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from pyadvent.errors import Error
from pyadvent.job import chance, frames, lines
from pyadvent.job.frames import DamagedSave, OversizeSave, SaveError
from pyadvent.job.frames import to_link as to_link
from pyadvent.job.journal import Change, ClockChange, Deposit, Event, Turn
from pyadvent.machine.words import LARGEST, MEMORY_WORDS
from pyadvent.programs.manifest import Manifest, read_manifest
from pyadvent.programs.program import Program

MAX_EVENTS = 250_000
MAX_NAME = 255

T = TypeVar("T")


class Edition(NamedTuple):
    """A program of the catalogue."""

    name: str
    edition: str


class OwnProgram(NamedTuple):
    """A program that travels in its save."""

    name: str
    files: list[tuple[str, str]]
    includes: dict[str, str]
    disk: dict[str, bytes]
    manifest: Manifest


class Save(NamedTuple):
    """Of each turn, only the event and the changes are written."""

    program: Edition | OwnProgram
    clock: datetime
    seed: int | None
    turns: list[Turn]
    after: int | None  # statements into the last turn; None at its end
    digest: int
    extra: Mapping[str, Any]
    torn: bool = False  # an appended frame could not be read, and was left out

    @property
    def file_names(self) -> list[str]:
        """The files that whoever gets this save gets with it."""
        if isinstance(self.program, Edition):
            return []
        _, files, includes, disk, _ = self.program
        return [name for name, _ in files] + list(includes) + list(disk)


def describe(program: Program, disk: Mapping[str, bytes]) -> Edition | OwnProgram:
    if program.edition is not None:
        return Edition(program.name, program.edition)
    manifest = program.manifest
    if program.is_world:  # which makes its own disk and lens
        disk, manifest = {}, Manifest(engine=manifest.engine)
    files = [(name, text) for name, text in program.files]
    return OwnProgram(program.name, files, program.included, dict(disk), manifest)


# Writing


def write(save: Save) -> bytes:
    program = save.program
    header: dict[str, Any] = {"program": program.name}
    if isinstance(program, Edition):
        header["edition"] = program.edition
    else:
        header |= {"files": program.files, "includes": program.includes}
        header |= {"manifest": program.manifest.table(), "disk": _disk_table(program.disk)}
    header |= {"clock": chance.write_clock(save.clock), "seed": save.seed, "extra": save.extra}
    return frames.MAGIC + _frame(header, save.turns, save.after, save.digest)


def write_appendix(
    keep: int, turns: list[Turn], after: int | None, digest: int, disk: Mapping[str, bytes]
) -> bytes:
    """A frame that, added to a save, keeps its first `keep` turns and goes on with `turns`."""
    return _frame({"keep": keep, "disk": _disk_table(disk)}, turns, after, digest)


def _frame(header: dict[str, Any], turns: list[Turn], after: int | None, digest: int) -> bytes:
    header |= {"after": after, "digest": digest}
    text = [_json({key: value for key, value in header.items() if value not in (None, {})})]
    for turn in turns:
        if turn.event.kind != "start":
            text.append(_event_line(turn.event))
        text += map(_change_line, turn.changes)
    if len(text) - 1 > MAX_EVENTS:
        raise OversizeSave(f"This game is too long to save: the limit is {MAX_EVENTS:,} turns.")
    return frames.frame("\n".join(text))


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


def _disk_table(disk: Mapping[str, bytes]) -> dict[str, str]:
    return {name: data.decode("latin-1") for name, data in disk.items()}


def _json(value: object) -> str:
    try:
        return json.dumps(value, separators=(",", ":"), allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Error(f"A save can carry only JSON data: {error}.") from error


# Reading


def read(data: bytes | str, max_bytes: int = frames.MAX_BYTES) -> Save:
    """Check a save's bytes, a fragment or a URL, without running anything. Raises SaveError."""
    if isinstance(data, str):
        data = frames.from_link(data)
    elif not data.startswith(frames.MAGIC) and frames.LINK_START.encode() in data[:4096]:
        data = frames.from_link(data.decode("utf-8-sig", errors="replace"))
    texts = frames.unframe(bytes(data), max_bytes)
    reader = _Reader()
    save = reader.frame(next(texts), None)
    while True:
        try:
            text = next(texts, None)
        except (frames.CutOffSave, DamagedSave):
            return save._replace(torn=True)
        if text is None:
            return save
        save = reader.frame(text, save)


def events_in(text: str) -> int:
    """What a frame counts for against `MAX_EVENTS`. One that only undoes counts too."""
    return max(text.count("\n"), 1)


class _Reader:
    def __init__(self) -> None:
        self._room = MAX_EVENTS

    def frame(self, text: str, before: Save | None) -> Save:
        self._room -= events_in(text)
        if self._room < 0:
            raise OversizeSave(f"This save is too long: the limit is {MAX_EVENTS:,} events.")
        first, *events = text.split("\n")
        try:
            header = _typed(json.loads(first), dict)
            save = _continued(before, header) if before else _begun(header)
            _add_events(save.turns, events, whole=header.get("keep", 0) != 0)
            after, digest = _after(header.get("after")), _number(header.get("digest"), 0, 2**32 - 1)
            changes = save.turns[-1].changes
            if after is not None and changes and _place(changes[-1]) > after:
                raise ValueError
            return save._replace(after=after, digest=digest)
        except SaveError:
            raise
        except (Error, ValueError, RecursionError):
            raise DamagedSave("its journal is not well formed") from None


def _begun(header: dict[str, Any]) -> Save:
    name = _name(header.get("program"))
    program: Edition | OwnProgram
    if "edition" in header:
        if not re.fullmatch("[0-9a-f]{16}", _typed(header["edition"], str)):
            raise ValueError
        program = Edition(name, header["edition"])
    else:
        files = _texts(_typed(pair, list) for pair in _typed(header.get("files"), list))
        includes = dict(_texts(_typed(header.get("includes", {}), dict).items()))
        manifest = read_manifest(_typed(header.get("manifest", {}), dict))
        if not files:
            raise ValueError
        program = OwnProgram(name, files, includes, _disk(header), manifest)
    seed = header.get("seed")
    return Save(
        program,
        _clock(header.get("clock")),
        None if seed is None else _number(seed, 0, chance.MAX_SEED),
        [Turn(Event("start"))],
        None,
        0,
        _typed(header.get("extra", {}), dict),
    )


def _continued(save: Save, header: dict[str, Any]) -> Save:
    del save.turns[_number(header.get("keep"), 0, len(save.turns)) :]
    if not save.turns:
        save.turns.append(Turn(Event("start")))
    if isinstance(save.program, OwnProgram):
        save.program.disk.update(_disk(header))
    return save


def _add_events(turns: list[Turn], events: list[str], whole: bool) -> None:
    """If the last of `turns` is `whole`, no change may be added to it."""
    changes: list[Change] = []
    for line in events:
        event = _event(json.loads(line)) if line.startswith("[") else Event("line", _line(line))
        if isinstance(event, Event):
            if changes:
                turns[-1], changes = turns[-1]._replace(changes=tuple(changes)), []
            turns.append(Turn(event))
            whole = False
        elif whole or (changes and _place(event) < _place(changes[-1])):
            raise ValueError
        else:
            changes.append(event)
    if changes:
        turns[-1] = turns[-1]._replace(changes=tuple(changes))


def _event(fields: object) -> Event | Change:
    match fields:
        case ["line" | "reply" as kind, text]:
            return Event(kind, _line(text))
        case ["line", text, typed]:
            return Event("line", _line(text), _line(typed))
        case ["end"]:
            return Event("end")
        case ["restart", clock]:
            return Event("restart", clock=_clock(clock))
        case ["clock", after, clock]:
            return ClockChange(_after(after), _clock(clock))
        case ["deposit", after, address, word]:
            address = _number(address, 0, MEMORY_WORDS - 1)
            return Deposit(_after(after), address, _number(word, -LARGEST - 1, LARGEST))
    raise ValueError


def _place(change: Change) -> float:
    return float("inf") if change.after is None else change.after


def _typed(value: object, expected: type[T]) -> T:
    if type(value) is not expected:
        raise ValueError
    return value


def _number(value: object, low: int, high: int) -> int:
    number = _typed(value, int)
    if not low <= number <= high:
        raise ValueError
    return number


def _after(value: object) -> int | None:
    return None if value is None else _number(value, 0, 2**53)


def _clock(value: object) -> datetime:
    return chance.read_clock(_typed(value, str))


def _line(value: object) -> str:
    return lines.check(_typed(value, str))


def _name(value: object) -> str:
    name = _typed(value, str)
    if not 0 < len(name) <= MAX_NAME:
        raise ValueError
    return "".join(character if character.isprintable() else "?" for character in name)


def _texts(pairs: Iterable[Any]) -> list[tuple[str, str]]:
    # Encoding refuses half a surrogate pair, which JSON allows and nothing can print.
    return [(_name(name), _typed(text, str).encode().decode()) for name, text in pairs]


def _disk(header: dict[str, Any]) -> dict[str, bytes]:
    texts = _texts(_typed(header.get("disk", {}), dict).items())
    return {name: text.encode("latin-1") for name, text in texts}
