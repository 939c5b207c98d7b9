"""Read formats 1 and 2. This checks the form of everything, and runs nothing."""

import json
import re
from collections.abc import Iterable
from datetime import datetime
from itertools import accumulate
from typing import Any, TypeVar

from pyadvent import rules
from pyadvent.errors import Error
from pyadvent.job import chance, frames, lines
from pyadvent.job.annotations import Annotation, Annotations, annotation
from pyadvent.job.digests import check_digits
from pyadvent.job.frames import Contents, DamagedSave, NewerSave, OversizeSave, SaveError
from pyadvent.job.journal import Change, ClockChange, Deposit, Event, Turn
from pyadvent.job.saves.model import MAX_EVENTS, MAX_OPENED, Edition, Ending, OwnProgram, Save
from pyadvent.machine.words import LARGEST, MEMORY_WORDS
from pyadvent.programs.manifest import Manifest, read_manifest

MAX_NAME = 255

T = TypeVar("T")


def read(data: bytes | str, max_bytes: int = frames.MAX_BYTES) -> Save:
    """Check a save's bytes, a fragment or a URL, without running anything. Raises SaveError."""
    if isinstance(data, str):
        data = frames.from_link(data)
    elif not data.startswith(frames.MAGIC) and frames.LINK_START.encode() in data[:4096]:
        data = frames.from_link(data.decode("utf-8-sig", errors="replace"))
    unread = frames.unframe(bytes(data), max_bytes)
    reader = _Reader()
    reader.add(*next(unread))
    while True:
        try:
            frame = next(unread, None)
        except (frames.CutOffSave, DamagedSave):
            return reader.result()._replace(torn=True)
        if frame is None:
            return reader.result()
        reader.add(*frame)


def size_of(framed: bytes) -> tuple[int, int]:
    """What a save, or a piece of an autosave, counts for against the limits: bytes and events."""
    whole = frames.MAGIC + framed.removeprefix(frames.MAGIC)
    unpacked = events = 0
    for _, (text, binary) in frames.unframe(whole, frames.MAX_BYTES):
        unpacked += len(text.encode()) + 1 + len(binary)
        events += _events_in(text)
    return max(len(framed), unpacked), events


def _events_in(text: str) -> int:
    """A frame that only undoes counts as one."""
    return max(text.count("\n"), 1)


class _Reader:
    """Adds up the frames of one save."""

    _save: Save
    _ending: Ending

    def __init__(self) -> None:
        self._room = MAX_EVENTS
        self._turns: list[Turn] = []
        self._files: dict[str, bytes] = {}
        self._opened: dict[str, int] = {}  # the turn that first opened a file, in order of turns
        self._undated: set[str] = set()  # files that no `opened` lists, such as those of format 1
        self._annotations: list[tuple[int, Annotation]] = []  # every change, with its frame
        self._last_turns: list[int] = []  # after each frame

    def add(self, version: int, contents: Contents) -> None:
        self._room -= _events_in(contents.text)
        if self._room < 0:
            raise OversizeSave(f"This save is too long: the limit is {MAX_EVENTS:,} events.")
        first, *events = contents.text.split("\n")
        try:
            header = _typed(json.loads(first), dict)
            if self._turns:
                keep = _number(header.get("keep"), 0, len(self._turns))
            else:
                self._save, keep = _begun(header, version), 0
            self._add_turns(keep, events, header)
            for fields in _typed(header.get("annotations", []), list):
                self._annotations.append((len(self._last_turns), _annotation(fields)))
            self._last_turns.append(len(self._turns) - 1)
            if self._opened or contents.binary or "disk" in header or "opened" in header:
                self._add_files(keep, *_files(header, version, contents.binary))
        except SaveError:
            raise
        except (Error, ValueError, RecursionError):
            raise DamagedSave("its journal is not well formed") from None

    def result(self) -> Save:
        after, digest, count = self._ending
        save = self._save._replace(turns=self._turns, after=after, digest=digest, statements=count)
        if self._annotations:
            save = save._replace(annotations=self._final_annotations())
        if isinstance(save.program, Edition):
            return save
        self._note_opened()
        kept = self._undated | self._opened.keys()
        disk = {name: data for name, data in self._files.items() if name in kept}
        undone = {name: data for name, data in self._files.items() if name not in kept}
        return save._replace(program=save.program._replace(disk=disk), undone_files=undone)

    def _final_annotations(self) -> Annotations:
        """Each goes back to the earliest turn at which the game has ended since it was written."""
        earliest = list(accumulate(reversed(self._last_turns), min))[::-1]
        try:
            return Annotations(
                each._replace(turn=min(each.turn, earliest[frame]))
                for frame, each in self._annotations
            )
        except Error as error:
            raise OversizeSave(f"This save has too many notes. {error}") from None

    def _add_turns(self, keep: int, texts: list[str], header: dict[str, Any]) -> None:
        events, changes = _read_events(texts, opening=not keep)
        after, count = _count(header.get("after")), _count(header.get("count"))
        digest = _digest(header.get("digest"))
        self._ending = after, digest, count
        checks = _split_checks(header.get("checks"), len(events) - 1)
        checks.append(check_digits(digest, count) if after is None and count is not None else "")

        turns = self._turns
        turns[keep:] = [
            Turn(event, check=check) for event, check in zip(events, checks, strict=False)
        ]
        for index, made in changes.items():
            turns[keep + index] = turns[keep + index]._replace(changes=tuple(made))
        for key, memory in _typed(header.get("memory", {}), dict).items():
            number = _number(int(key), keep, len(turns) - 1)
            turns[number] = turns[number]._replace(memory=_digest(memory))
        if after is not None and turns[-1].changes and _place(turns[-1].changes[-1]) > after:
            raise ValueError

    def _add_files(self, keep: int, files: dict[str, bytes], opened: dict[str, Any]) -> None:
        while self._opened and self._last_opened >= keep:
            self._opened.popitem()
        self._files |= files
        for name, turn in sorted(opened.items(), key=lambda pair: _typed(pair[1], int)):
            if name in self._opened or len(self._opened) == MAX_OPENED:
                raise ValueError
            self._opened[_name(name)] = _number(turn, keep, len(self._turns) - 1)
        self._undated.update(files)
        self._undated.difference_update(opened)

    @property
    def _last_opened(self) -> int:
        return next(reversed(self._opened.values()), 0)

    def _note_opened(self) -> None:
        names = tuple(self._opened)
        counts = {turn: count for count, turn in enumerate(self._opened.values(), 1)}
        so_far: tuple[str, ...] = ()
        for number in range(min(counts, default=len(self._turns)), len(self._turns)):
            if number in counts:
                so_far = names[: counts[number]]
            self._turns[number] = self._turns[number]._replace(opened=so_far)


def _begun(header: dict[str, Any], version: int) -> Save:
    """What only the first frame says."""
    row = _rules(header) if version > 1 else rules.FIRST
    name = _name(header.get("program"))
    program: Edition | OwnProgram
    if "edition" in header:
        if not re.fullmatch("[0-9a-f]{16}", _typed(header["edition"], str)):
            raise ValueError
        program = Edition(name, header["edition"])
    else:
        files = _texts(_typed(pair, list) for pair in _typed(header.get("files"), list))
        includes = dict(_texts(_typed(header.get("includes", {}), dict).items()))
        manifest = _manifest(_typed(header.get("manifest", {}), dict))
        if not files:
            raise ValueError
        program = OwnProgram(name, files, includes, {}, manifest)
    seed = header.get("seed")
    seed = None if seed is None else _number(seed, 0, chance.MAX_SEED)
    extra = _typed(header.get("extra", {}), dict)
    return Save(program, _clock(header.get("clock")), seed, [], None, 0, extra, row)


def _rules(header: dict[str, Any]) -> rules.Rules:
    name = _name(header.get("rules"))
    try:
        return rules.named(name)
    except rules.UnknownRules:
        raise NewerSave(f"it was played under the rules {name[:20]!a}") from None


def _manifest(table: dict[str, Any]) -> Manifest:
    for key in table:
        if key not in Manifest._fields:
            raise NewerSave(f"its manifest has the key {key[:20]!a}")
    return read_manifest(table)


def _files(
    header: dict[str, Any], version: int, binary: bytes
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files that a frame brings, and its table of when files were opened."""
    table = _typed(header.get("disk", {}), dict)
    files, start = {}, 0
    if version == 1:
        files = {name: text.encode("latin-1") for name, text in _texts(table.items())}
    else:
        for name, size in sorted(table.items()):
            files[_name(name)] = binary[start : start + _number(size, 0, len(binary))]
            start += size
    if start != len(binary):
        raise ValueError
    return files, _typed(header.get("opened", {}), dict)


def _split_checks(value: object, turns: int) -> list[str]:
    if value is None:
        return [""] * turns
    checks = _typed(value, str)
    if len(checks) not in (turns, 2 * turns) or not re.fullmatch("[0-9a-f]+", checks):
        raise ValueError
    digits = len(checks) // turns
    return [checks[start : start + digits] for start in range(0, len(checks), digits)]


def _read_events(texts: list[str], opening: bool) -> tuple[list[Event], dict[int, list[Change]]]:
    """The events that begin a frame's turns and, by its index among them, each turn's changes."""
    events = [Event("start")] if opening else []
    changes: dict[int, list[Change]] = {}
    for line in texts:
        if not line.startswith("["):
            events.append(Event("line", lines.check(line)))
        elif isinstance(event := _event(json.loads(line)), Event):
            events.append(event)
        else:
            made = changes.setdefault(len(events) - 1, [])
            if not events or (made and _place(event) < _place(made[-1])):
                raise ValueError
            made.append(event)
    return events, changes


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
            return ClockChange(_count(after), _clock(clock))
        case ["deposit", after, address, word]:
            address = _number(address, 0, MEMORY_WORDS - 1)
            return Deposit(_count(after), address, _number(word, -LARGEST - 1, LARGEST))
    raise ValueError


def _annotation(fields: object) -> Annotation:
    match fields:
        case [str(topic), str(key), str(text), turn]:
            return annotation(topic, key, text, _number(turn, 0, MAX_EVENTS))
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


def _count(value: object) -> int | None:
    return None if value is None else _number(value, 0, 2**53)


def _digest(value: object) -> int:
    return _number(value, 0, 2**32 - 1)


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
