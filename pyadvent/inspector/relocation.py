"""Moves a thing or the player by hand, with every word that must change to agree.

The words are worked out on a draft of memory, and then deposited at one moment of the journal.
Which words they are is data: `programs.moves`.

A move runs none of the program's code, so it earns no points and a fatal room does not kill. In the
middle of a turn, it is refused unless the rest of the turn goes well on a copy.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran.evaluate import address_of
from pyadvent.job.budget import Budget
from pyadvent.job.job import Job
from pyadvent.programs.lens import CARRIED
from pyadvent.programs.moves import MOVED, Read, moves_of

PLAYER = 0  # in place of a thing's number
NOWHERE = 0
# For the rest of a turn that a move interrupts. The turns of a winning game take under 10,000.
TRIAL = Budget(statements=100_000, characters=20_000)
SHOWN_MATCHES = 5


class Move(NamedTuple):
    what: int  # a thing, or PLAYER
    where: int  # a room, CARRIED or NOWHERE
    second: bool = False  # only the thing's second place, as the grate seen from below


class _Draft:
    """Memory, with some words changed."""

    def __init__(self, read: Read, moved: int) -> None:
        self._read, self._moved = read, moved
        self.words: dict[int, int] = {}

    def read(self, address: int) -> int:
        if address == MOVED:
            return self._moved
        return self.words[address] if address in self.words else self._read(address)

    def changes(self) -> dict[int, int]:
        return {at: word for at, word in self.words.items() if word != self._read(at)}


class Mover:
    """Raises Error if the program's notes do not say how it keeps its things."""

    def __init__(self, job: Job) -> None:
        lens, moves = job.program.lens, moves_of(job.program)
        if lens is None or lens.place is None or moves is None or not moves.player:
            raise Error("This program has no notes that say how to move its things.")
        self.job, self._lens, self._moves, self._place = job, lens, moves, lens.place
        self.rooms: Mapping[int, str] = lens.static.rooms
        self.things: Mapping[int, str] = {
            number: thing.name
            for number, thing in lens.static.things.items()
            if number not in moves.unmovable
        }
        # Each entry that a room's list can hold, and the word that says which room it is in.
        self._entries = {number: lens.place + number for number in self.things}
        self._second = moves.lists.second if moves.lists and lens.second_place is not None else 0
        if self._second and lens.second_place is not None:
            self._entries |= {n + self._second: lens.second_place + n for n in self.things}

    # By name

    def find(self, what: str | int, where: str | int) -> Move:
        """Each is a number, a name, or enough of a name."""
        view = self._lens.view(self.job.machine)
        people = {"player": PLAYER, "me": PLAYER}
        word = view.lookup(what) if isinstance(what, str) and what.isalnum() else None
        if word and word.kind == "thing":
            people[str(what).lower()] = word.number
        places = {"carried": CARRIED, "nowhere": NOWHERE, "here": view.room or NOWHERE}
        return Move(
            _number(what, self.things, people, "thing"), _number(where, self.rooms, places, "room")
        )

    # By word of memory

    def addresses(self) -> list[int]:
        """The words that must agree with others, and so are unsafe to change alone."""
        moves = self._moves
        found = [*moves.player, *self._entries.values()]
        if lists := moves.lists:
            found += [lists.first + room for room in self.rooms]
            found += [lists.next + entry for entry in self._entries]
        return found + ([] if moves.carried is None else [moves.carried])

    def meant_by(self, address: int, word: int) -> Move | None:
        """The move that storing this word would begin. Its `where` may be no place."""
        read, lists = self.job.machine.read, self._moves.lists
        if address in self._moves.player:
            return Move(PLAYER, word)
        for entry, place in self._entries.items():
            if address == place:
                if entry not in self.things and max(word, read(place)) <= 0:  # it has no second
                    thing = entry - self._second
                    return Move(thing, read(self._entries[thing]))
                return self._move_of(entry, word)
            if lists and address == lists.next + entry:
                return self._move_of(word if word in self._entries else entry, read(place))
        if lists and (room := address - lists.first) in self.rooms and word in self._entries:
            return self._move_of(word, room)
        return None

    def _move_of(self, entry: int, where: int) -> Move:
        second = entry not in self.things
        return Move(entry - self._second * second, where, second)

    # Moving

    def move(self, move: Move) -> None:
        for address, word in self.plan(move).items():
            self.job.deposit(address, word)

    def plan(self, move: Move) -> dict[int, int]:
        """The words that the move would change, by address. Raises Error if it cannot be made."""
        job, moves = self.job, self._moves
        job.settle()
        self._check(move)
        draft = _Draft(job.machine.read, move.what)
        if move.what == PLAYER:
            draft.words |= dict.fromkeys(moves.player, move.where)
        elif move.second:
            self._put_second(draft, move.what, move.where)
        else:
            self._put(draft, move.what, move.where)
        for rule in () if move.second else moves.rules:
            if rule.when(draft.read) < 0:
                for target, value in rule.assignments:
                    draft.words[address_of(target, draft.read)] = value(draft.read)
                if rule.brings in self.things:
                    self._put(draft, rule.brings, move.where)
        if moves.carried is not None and move.what != PLAYER:
            draft.words[moves.carried] = self._carried(draft.read)
        if job.running:
            self._try(draft.changes())
        elif moves.named is not None:
            draft.words[moves.named] = 0  # or the next verb would act on it from afar
        return draft.changes()

    def _check(self, move: Move) -> None:
        what, where, second = move
        view = self._lens.view(self.job.machine)
        if what != PLAYER and what not in self.things:
            raise Error(f"There is no thing {what} that can be moved.")
        if where not in self.rooms and where not in (CARRIED, NOWHERE):
            raise Error(f"There is no room {where} in which to stay.")
        if second and (not self._second or what == PLAYER or where == CARRIED):
            raise Error("Only a thing has a second place, which is a room or nowhere.")
        if what == PLAYER and where not in self.rooms:
            raise Error("The player can only be moved to a room.")
        if what == PLAYER and (view.room is None or not view.alive):
            raise Error("The player is not in any room just now. Play on a little first.")

    def _put(self, draft: _Draft, thing: int, where: int) -> None:
        """The whole thing, so one that was in two rooms is then in one."""
        second = self._entries.get(thing + self._second) if self._second else None
        if second is not None and draft.read(second) > 0:
            self._put_second(draft, thing, NOWHERE)
        if self._moves.inside is not None:
            draft.words[self._moves.inside + thing] = 0
        self._relink(draft, thing, where)

    def _put_second(self, draft: _Draft, thing: int, where: int) -> None:
        assert self._moves.lists
        self._relink(draft, thing + self._second, where or self._moves.lists.no_second)

    def _relink(self, draft: _Draft, entry: int, where: int) -> None:
        """Each list that has the entry is made afresh, which also mends an earlier half move."""
        draft.words[self._entries[entry]] = where
        if (lists := self._moves.lists) is None:
            return
        rooms = range(1, max(self.rooms, default=0) + 1)  # those that only send one on, too
        listed = {room: self._list(draft.read, room) for room in rooms}
        for room, entries in listed.items():
            if room == where or entry in entries:
                order = dict.fromkeys([entry, *entries, *self._entries])
                link = lists.first + room
                for each in order:
                    if each in self._entries and draft.read(self._entries[each]) == room:
                        draft.words[link], link = each, lists.next + each
                draft.words[link] = 0

    def _list(self, read: Read, room: int) -> list[int]:
        """It ends at a word that is no entry, or at one that comes round again."""
        lists = self._moves.lists
        assert lists
        entries: list[int] = []
        entry = read(lists.first + room)
        while entry in self._entries and entry not in entries:
            entries.append(entry)
            entry = read(lists.next + entry)
        return [*entries, entry] if entry else entries

    def _carried(self, read: Read) -> int:
        return sum(read(self._place + thing) == CARRIED for thing in self.things)

    # In the middle of a turn

    def _try(self, words: Mapping[int, int]) -> None:
        """The program may have read a word that the move changes, or be half way through a move of
        its own. So the rest of the turn is played on a copy, where it must leave nothing amiss."""
        faults = self._faults_after(words)
        if faults is None or (faults and not faults <= (self._faults_after({}) or set())):
            raise Error(
                "The program is in the middle of using those words. "
                "Step on, or finish the turn, and then make the move."
            )

    def _faults_after(self, words: Mapping[int, int]) -> set[int] | None:
        """The addresses of what disagrees at the end of the turn; None if it never gets there."""
        trial = self.job.copy()
        trial.budget = TRIAL
        try:
            for address, word in words.items():
                trial.deposit(address, word)
            trial.finish()
        except Error:
            return None
        return set(self._faults(trial))

    def _faults(self, job: Job) -> Iterable[int]:
        moves, read = self._moves, job.machine.read
        placed: dict[int, list[int]] = {}
        for entry, place in self._entries.items():
            placed.setdefault(read(place), []).append(entry)
        if moves.lists:
            for room in self.rooms:
                if sorted(self._list(read, room)) != placed.get(room, []):
                    yield moves.lists.first + room
        if moves.carried is not None and read(moves.carried) != self._carried(read):
            yield moves.carried
        if moves.named is not None and (named := read(moves.named)) in self.things:
            at_hand = placed.get(CARRIED, []) + placed.get(read(moves.player[0]), [])
            if named not in at_hand and named + self._second not in at_hand:
                yield moves.named


def _number(
    wanted: str | int, names: Mapping[int, str], words: Mapping[str, int], kind: str
) -> int:
    if isinstance(wanted, int):
        return wanted
    text = " ".join(wanted.lower().split())
    if text in words:
        return words[text]
    found = [number for number, name in names.items() if text == name.lower()]
    found = found or [number for number, name in names.items() if text in name.lower()]
    if len(found) == 1:
        return found[0]
    if not found:
        raise Error(f"No {kind} is called {wanted!r}.")
    shown = ", ".join(f"{number} ({names[number]})" for number in found[:SHOWN_MATCHES])
    more = ", and more" * (len(found) > SHOWN_MATCHES)
    raise Error(f"{wanted!r} fits more than one {kind}. Give its number: {shown}{more}.")
