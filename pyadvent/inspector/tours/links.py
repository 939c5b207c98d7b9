"""A tour's stored format, which docs/saves.md describes. Version 1 is written and read.

It is framed as a save is, but packed without the dictionary, so that the page can read its title
with no Python. All its games are packed together, and each file of a user's program is held once.
"""

import json
import struct
import zlib
from collections.abc import Callable
from typing import Any, cast, get_args

from pyadvent.errors import Error
from pyadvent.inspector import exhibits
from pyadvent.inspector.exhibits import MAX_CAPTION
from pyadvent.inspector.tours import model
from pyadvent.inspector.tours.model import MAX_MOMENTS, MAX_TITLE, Moment, Tour
from pyadvent.job import frames, saves
from pyadvent.job.frames import DamagedSave, NewerSave, OversizeSave, SaveError
from pyadvent.job.restoring import Replay
from pyadvent.job.tasks import Task, complete

VERSION = 1
MAGIC = frames.TOUR_MAGIC
MAX_PACKED = 750_000  # bytes: its link then fits in the longest address that Firefox opens

_MAX_NAME = 80  # of a catalogue program


def link(tour: Tour) -> str:
    """The tour as the fragment of a URL, without the `#`."""
    return frames.to_link(write(complete(trimming(tour))))


def trimming(tour: Tour) -> Task[Tour]:
    """The tour without any game, or part of one, that comes after the moments that are in it.

    A moment that was removed must not leave its turns in the link. That may take a replay.
    """
    used = list(dict.fromkeys(moment["game"] for moment in tour["moments"]))
    games = []
    for index in used:
        game = saves.read(tour["games"][index])
        positions = [model.furthest(each) for each in tour["moments"] if each["game"] == index]
        last = max(positions, key=model.order)
        if model.order(last) < model.order(model.end_of(game)):
            job = yield from Replay(game).running()
            yield from job.seeking(*last)
            game = job.journal()
        games.append(saves.to_link(saves.write(game)))
    moments: list[Moment] = [{**each, "game": used.index(each["game"])} for each in tour["moments"]]
    return Tour(title=tour["title"], games=games, moments=moments)


# Writing


def write(tour: Tour) -> bytes:
    """Raises Error if it passes a limit."""
    _check_limits(tour)
    files: dict[bytes, int] = {}
    parts = []
    for game in map(saves.read, tour["games"]):
        numbered = _with_files(game, lambda data: b"%d" % files.setdefault(data, len(files)))
        [(_, (text, binary))] = frames.unframe(saves.write(numbered), frames.MAX_BYTES)
        parts.append(text.encode() + (binary and b"\0" + binary))
    header = {"version": VERSION, "title": tour["title"], "moments": tour["moments"]}
    header |= {"games": [len(part) for part in parts], "files": [len(data) for data in files]}
    text = json.dumps(header, separators=(",", ":"), ensure_ascii=False)
    plain = b"".join([text.encode(errors="replace"), b"\0", *parts, *files])
    data = MAGIC + _frame(frames.VERSION, plain, level=9)
    if len(data) > MAX_PACKED:
        raise OversizeSave(f"This tour is too large: the limit is {MAX_PACKED:,} bytes, packed.")
    read(data)  # no link is made that would not open
    return data


def _check_limits(tour: Tour) -> None:
    moments = tour["moments"]
    if not 0 < len(moments) <= MAX_MOMENTS:
        raise Error(f"A tour has from 1 to {MAX_MOMENTS} moments.")
    if max(map(len, [tour["title"], *(each.get("heading", "") for each in moments)])) > MAX_TITLE:
        raise Error(f"A title or a heading can have at most {MAX_TITLE} characters.")
    if any(len(each.get("caption", "")) > MAX_CAPTION for each in moments):
        raise Error(f"A caption can have at most {MAX_CAPTION} characters.")


def _frame(number: int, plain: bytes, level: int) -> bytes:
    packed = zlib.compress(plain, level, wbits=-15)
    checksum = zlib.crc32(bytes([number]) + packed)
    return struct.pack(">BII", number, len(packed), checksum) + packed + b"\0"


def _with_files(game: saves.Save, replace: Callable[[bytes], bytes]) -> saves.Save:
    """The game with other contents in each file of a user's program."""
    program = game.program
    if isinstance(program, saves.Edition):
        return game
    program = program._replace(
        files=[(name, replace(text.encode()).decode()) for name, text in program.files],
        includes={name: replace(text.encode()).decode() for name, text in program.includes.items()},
        disk={name: replace(data) for name, data in program.disk.items()},
    )
    return game._replace(program=program)


# Reading


def read(data: bytes | str, max_bytes: int = frames.MAX_BYTES) -> Tour:
    """Check a tour's bytes, its fragment or its URL, without running anything. Raises SaveError.

    `max_bytes` limits its games together, with each file counted as often as a game has it.
    """
    if isinstance(data, str):
        data = frames.from_link(data)
    if not data.startswith(MAGIC):
        raise frames.CutOffSave if MAGIC.startswith(data) else SaveError("This is not a tour.")
    if len(data) > MAX_PACKED:
        raise OversizeSave(f"This tour is too large: the limit is {MAX_PACKED:,} bytes, packed.")
    unread = frames.unframe(frames.MAGIC + data.removeprefix(MAGIC), max_bytes)
    number, (text, binary) = next(unread)
    try:
        header = json.loads(text)
        if _whole(header["version"]) > VERSION:
            raise NewerSave(f"it is a tour of version {header['version']}")
        _require(header["version"] == VERSION and next(unread, None) is None)
        _require(0 < len(header["games"]) <= len(header["moments"]) <= MAX_MOMENTS)
        parts = _split(binary, [*header["games"], *header["files"]])
        count = len(header["games"])
        games = _read_games(number, parts[:count], parts[count:], max_bytes)
        moments = [_read_moment(each, games) for each in header["moments"]]
        links = [saves.to_link(saves.write(game)) for game in games]
        return Tour(title=_text(header["title"], MAX_TITLE), games=links, moments=moments)
    except (ValueError, TypeError, LookupError, RecursionError):
        raise DamagedSave("its tour is not well formed") from None


def _split(binary: bytes, sizes: list[Any]) -> list[bytes]:
    parts, start = [], 0
    for size in sizes:
        parts.append(binary[start : start + _whole(size)])
        start += size
    _require(start == len(binary))
    return parts


def _read_games(
    number: int, parts: list[bytes], files: list[bytes], max_bytes: int
) -> list[saves.Save]:
    if sum(part.count(b"\n") for part in parts) > saves.MAX_EVENTS:
        raise OversizeSave(f"This tour is too long: the limit is {saves.MAX_EVENTS:,} events.")
    room = max_bytes - sum(map(len, parts))

    def file_numbered(text: bytes) -> bytes:
        nonlocal room
        data = files[_whole(int(text))]
        room -= len(data)
        if room < 0:
            raise OversizeSave(f"This tour is too large: the limit is {max_bytes:,} bytes.")
        return data

    games = (saves.read(frames.MAGIC + _frame(number, part, level=1)) for part in parts)
    return [_with_files(game, file_numbered) for game in games]


def _read_moment(given: Any, games: list[saves.Save]) -> Moment:
    """A key or a tab that this release does not know is dropped."""
    known = {key: check(given[key]) for key, check in _FIELDS.items() if key in given}
    moment = cast("Moment", {"game": _whole(given["game"]), "turn": _whole(given["turn"])} | known)
    if tab := exhibits.tab_named(given.get("tab")):
        moment["tab"] = tab
    end = model.end_of(games[moment["game"]])
    _require(model.order(model.position_of(moment)) <= model.order(end))
    return moment


def _whole(value: Any) -> int:
    _require(type(value) is int and 0 <= value <= 2**53)
    return int(value)


def _text(value: Any, most: int) -> str:
    _require(type(value) is str and len(value) <= most)
    return str(value.encode().decode())  # refuses half a surrogate pair, which JSON allows


def _pair(value: Any, check: Callable[[Any], object]) -> object:
    _require(type(value) is list and len(value) == 2)
    return tuple(map(check, value))


def _one_of(value: Any, *choices: object) -> object:
    return choices[choices.index(value)]


_FIELDS: dict[str, Callable[[Any], object]] = {
    "count": _whole,
    "heading": lambda value: _text(value, MAX_TITLE),
    "caption": lambda value: _text(value, MAX_CAPTION),
    "word": _whole,
    "why": lambda value: _pair(value, _whole),
    "odds": lambda value: _one_of(value, False, True),
    "fortran": lambda value: _one_of(value, False, True),
    "map": lambda value: _one_of(value, *get_args(model.MapView)),
    "compare": lambda value: _pair(value, lambda name: _text(name, _MAX_NAME)),
    "breakpoints": lambda value: exhibits.rows(value, int, str),
    "watchpoints": lambda value: exhibits.rows(value, str, int, int),
    "pins": lambda value: exhibits.rows(value, str, str),
}


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError
