"""A job's State as plain data, so that `pickle` takes it once this module has been imported.

Memory travels as the words that differ from those of a new game. Turns travel in blocks, which
states with a common past share, both in one pickle and once they are loaded.

Only the build of pyadvent that took a snapshot can read it, so any other replays the turns. Pickles
may be kept, so `unpack_state` keeps its name, and reads all that `pack_state` has ever written.
"""

import copyreg
import json
import zlib
from array import array
from datetime import datetime
from functools import lru_cache
from itertools import chain
from typing import Any

from pyadvent.job.checkpoints import END, Checkpoint, Checkpoints
from pyadvent.job.cursor import Cursor, State
from pyadvent.job.history import History, Pending
from pyadvent.job.job import Job
from pyadvent.job.journal import BLOCK, ClockChange, Deposit, Event, Journal, Turn
from pyadvent.job.tasks import complete
from pyadvent.machine.snapshot import PAGE, Pages, from_plain, to_plain
from pyadvent.programs.cache import build_id
from pyadvent.programs.pickling import MOST_PROGRAMS, pack_program, unpack_program
from pyadvent.programs.program import Program

MOST_BLOCKS = 512  # that are remembered, each way: about 15 MB of a cave's turns
STRETCH = 32  # words that are compared at once, and sent if any differs. It divides a page


def pack_state(state: State) -> tuple[Any, ...]:
    """The arguments of `unpack_state`."""
    program, (ended, pending), _, here = state
    turns = tuple(ended)
    blocks = tuple(_pack_turns(turns[at : at + BLOCK]) for at in range(0, len(turns), BLOCK))
    moment = here.turn, None if here.count == END else here.count
    memory = _changes(_base(program), here.snapshot.pages)
    rest = to_plain(here.snapshot._replace(pages=())), tuple(here[3:])
    opened = {*here.snapshot.devices.disk.opened, *(turns[-1].opened if turns else ())}
    packed_program = pack_program(program, tuple(sorted(opened)))
    return packed_program, blocks, _pack_pending(pending), moment, build_id(), memory, rest


def unpack_state(
    packed_program: bytes,
    blocks: tuple[bytes, ...],
    pending: Any,
    moment: tuple[int, int | None],
    build: str,
    memory: bytes,
    rest: Any,
) -> State:
    program = unpack_program(packed_program)
    history = History(Journal(chain(*map(_unpack_turns, blocks))), _unpack_pending(pending))
    turn, count = moment
    if build != build_id():
        return _replayed(program, history, turn, count)
    plain, progress = rest
    snapshot = from_plain(plain)._replace(pages=_changed(_base(program), memory))
    here = Checkpoint(turn, END if count is None else count, snapshot, *progress)
    checkpoints = Checkpoints()
    checkpoints.add_recent(here)
    return State(program, history, checkpoints, here)


def _replayed(program: Program, history: History, turn: int, count: int | None) -> State:
    opening = history.turns[0]
    cursor = Cursor(program, opening.event)
    cursor.history = history
    cursor.runner.rewind(opening)
    complete(cursor.seeking(turn, count))
    return cursor.get_state()


# Memory


@lru_cache(MOST_PROGRAMS)
def _base(program: Program) -> Pages:
    """A program of the catalogue has read its data by its first prompt. The opening of any other
    may depend on files that the other process lacks."""
    job = Job(program, seed=0, rules=program.rules)
    if program.edition is not None:
        job.finish()
    return job.machine.snapshot().pages


def _changes(base: Pages, pages: Pages) -> bytes:
    """For each stretch that differs, its address and then its words."""
    words = array("q")
    for number, (old, page) in enumerate(zip(base, pages, strict=True)):
        for at in range(0, len(page), STRETCH) if page != old else ():
            if (stretch := page[at : at + STRETCH]) != old[at : at + STRETCH]:
                words.append(number * PAGE + at)
                words.extend(stretch)
    return zlib.compress(words, 1)


def _changed(base: Pages, changes: bytes) -> Pages:
    words, pages = array("q", zlib.decompress(changes)).tolist(), list(base)
    for first in range(0, len(words), STRETCH + 1):
        number, at = divmod(words[first], PAGE)
        if pages[number] is base[number]:
            pages[number] = base[number].copy()
        pages[number][at : at + STRETCH] = words[first + 1 : first + 1 + STRETCH]
    return tuple(pages)


# Turns


@lru_cache(MOST_BLOCKS)
def _pack_turns(turns: tuple[Turn, ...]) -> bytes:
    return zlib.compress(json.dumps(turns, default=datetime.isoformat).encode())


@lru_cache(MOST_BLOCKS)
def _unpack_turns(data: bytes) -> tuple[Turn, ...]:
    return tuple([_turn(*fields) for fields in json.loads(zlib.decompress(data))])


def _turn(
    event: list[Any],
    changes: list[list[Any]],
    first_count: int,
    last_count: int | None,
    output: str,
    notices: list[str],
    digest: int,
    opened: list[str],
    memory: int | None,
    check: str,
) -> Turn:
    kind, text, typed, clock, seed = event
    return Turn(
        Event(kind, text, typed, clock and datetime.fromisoformat(clock), seed),
        tuple(map(_change, changes)),
        first_count,
        last_count,
        output,
        tuple(notices),
        digest,
        tuple(opened),
        memory,
        check,
    )


def _change(fields: list[Any]) -> Deposit | ClockChange:
    if len(fields) == len(Deposit._fields):
        return Deposit(*fields)
    return ClockChange(fields[0], datetime.fromisoformat(fields[1]))


def _pack_pending(pending: Pending | None) -> Any:
    if pending is None:
        return None
    number, turn, hides_future, displaced = pending
    return number, _pack_turns((turn,)), hides_future, _pack_pending(displaced)


def _unpack_pending(packed: Any) -> Pending | None:
    if packed is None:
        return None
    number, turn, hides_future, displaced = packed
    return Pending(number, _unpack_turns(turn)[0], hides_future, _unpack_pending(displaced))


copyreg.pickle(State, lambda state: (unpack_state, pack_state(state)))
