"""A game's rooms, things and player as objects that refer to one another."""

from collections.abc import Container
from functools import lru_cache

from pyadvent.bots.objects import NOWHERE, PLAYER, GameObject, RoomNumber, noun, wandering
from pyadvent.job.job import Job
from pyadvent.programs.lens import CARRIED, Thing, View
from pyadvent.programs.lens_memo import Memoised
from pyadvent.programs.program import Program


class ObjectTree:
    """It follows its view. Numbers are the program's own, and a thing in a container is where
    that is."""

    def __init__(self, job: Job, view: View) -> None:
        self._program, self._machine, self._view = job.program, job.machine, view
        self._nouns = {thing.number: noun(view, thing) for thing in view.things()}
        self._first_things = _first_things(job.program)
        # Agents ask for these at every step, and they seldom change.
        self._inventory: tuple[object, list[GameObject]] = None, []
        self._rooms: dict[tuple[int, int], GameObject] = {}

    def room(self, number: int | None) -> GameObject:
        if not number:
            return NOWHERE
        key = number, self._first_things(self._machine).get(number, 0)
        if key not in self._rooms:
            name = self._view.room_name(number)
            self._rooms[key] = GameObject(RoomNumber(number), name, child=key[1])
        return self._rooms[key]

    def player(self) -> GameObject:
        first = next((thing.number for thing in self._view.carried), 0)
        return GameObject(PLAYER, "you", "player", RoomNumber(self._view.room or 0), child=first)

    def inventory(self) -> list[GameObject]:
        carried, state_of = self._view.carried, self._view.state_of
        key = carried, [state_of(number) for number, _, _ in carried]
        if key != self._inventory[0]:
            self._inventory = key, self._linked([(thing, CARRIED) for thing in carried])
        return self._inventory[1].copy()

    def things(self, clean: bool) -> list[GameObject]:
        view = self._view
        left_out: Container[int] = wandering(self._program, view) if clean else ()
        return self._linked(
            [(t, 0 if t.number in left_out else view.place_of(t.number)) for t in view.things()]
        )

    def _linked(self, placed: list[tuple[Thing, int]]) -> list[GameObject]:
        found, following = [], {0: 0}
        for (number, name, _), place in reversed(placed):
            parent, sibling = RoomNumber(place) if place >= 0 else place, following.get(place, 0)
            following[place] = place and number
            word, state = self._nouns[number], self._view.state_of(number)
            found.append(GameObject(number, name, "thing", parent, word, state, sibling))
        return found[::-1]

    def numbered_together(self, clean: bool) -> list[GameObject]:
        """Jericho's tree, with each object at the index of its number. Rooms keep theirs, things
        come after them, and the player is last. An unused number has an object with no name."""
        view = self._view
        rooms, things = view.rooms(), {thing.num: thing for thing in self.things(clean)}
        offset, player = self._last_room_and_player()
        found = [GameObject(number, rooms.get(number, "")) for number in range(offset + 1)]
        for number in range(1, player - offset):
            thing = things.get(number, GameObject(number, "", "thing"))
            parent = player if thing.parent == CARRIED else thing.parent * (thing.parent in rooms)
            if thing.parent and (holder := view.holder_of(number)) in things:
                parent = offset + holder
            found.append(GameObject(offset + number, thing.name, "thing", parent, *thing[4:6]))
        found.append(GameObject(player, "you", "player", view.room or 0))

        children: dict[int, int] = {}
        siblings = [0] * len(found)
        for each in (*reversed(found[:-1]), found[-1]):  # so the player is the first in a room
            if each.parent:
                siblings[each.num], children[each.parent] = children.get(each.parent, 0), each.num
        return [
            each._replace(sibling=sibling, child=children.get(each.num, 0))
            for each, sibling in zip(found, siblings, strict=True)
        ]

    def room_numbered_together(self) -> GameObject:
        """The player's room as that tree has it. To build the tree takes as long as five steps."""
        room, (_, player) = self._view.room or 0, self._last_room_and_player()
        return GameObject(room, self._view.rooms().get(room, ""), child=player if room else 0)

    def _last_room_and_player(self) -> tuple[int, int]:
        last_room = max([*self._view.rooms(), self._view.room or 0])
        return last_room, last_room + max(self._nouns, default=0) + 1


@lru_cache(8)
def _first_things(program: Program) -> Memoised[dict[int, int]]:
    """Gives the first thing in each place."""
    lens = program.lens
    assert lens is not None
    numbers = list(reversed(lens.static.things))
    return Memoised(lambda read: {lens.place_of(read, n): n for n in numbers}, program.image)
