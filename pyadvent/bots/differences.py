"""What a command changes in the world, in the shape of Jericho's world diff."""

from collections.abc import Iterable
from typing import NamedTuple

from pyadvent.bots.objects import PLAYER, bits, facts, wandering
from pyadvent.errors import Error
from pyadvent.job.job import Job

Pairs = tuple[tuple[int, int], ...]


class Diff(NamedTuple):
    moved: Pairs  # a thing or the player, and its new place
    set: Pairs  # a thing, and a bit that its state has gained
    cleared: Pairs
    other: Pairs  # a place in `World.other`, and its new value


NOTHING = Diff((), (), (), ())


class World(NamedTuple):
    """A game at one moment."""

    places: dict[int, int]
    states: dict[int, int]
    other: list[int]  # the end, the score, death, a question, and the lens's facts

    def changes_since(self, before: "World") -> Diff:
        if self == before:
            return NOTHING
        flipped = [
            (thing, bit, state >> bit & 1)
            for thing, state in self.states.items()
            for bit in bits(state ^ before.states[thing])
        ]
        return Diff(
            tuple((n, place) for n, place in self.places.items() if place != before.places[n]),
            tuple((thing, bit) for thing, bit, is_set in flipped if is_set),
            tuple((thing, bit) for thing, bit, is_set in flipped if not is_set),
            tuple((at, word) for at, word in enumerate(self.other) if word != before.other[at]),
        )


def world_of(job: Job) -> World:
    """Things that move by themselves are left out. Without a lens, `other` is all of memory."""
    view = job.view
    if view is None:
        return World({}, {}, [job.finished, *job.machine.words()])
    left_out = wandering(job.program, view)
    things = [thing.number for thing in view.things()]
    return World(
        {PLAYER: view.room or 0} | {n: 0 if n in left_out else view.place_of(n) for n in things},
        {n: view.state_of(n) for n in things},
        [view.over, view.score or 0, view.alive, bool(view.asking), *facts(job)],
    )


def of_last_turn(job: Job, follower: Job) -> Diff:
    """`follower` keeps a turn behind `job`, so that to ask after each step replays one turn."""
    if job.turn == 0:
        return NOTHING
    follower.follow(job)
    follower.seek(job.turn - 1 - (job.present.event.kind == "restart"))
    return world_of(job).changes_since(world_of(follower))


def of_commands(job: Job, spare: Job, commands: Iterable[str]) -> dict[Diff, list[str]]:
    """Those that would change something, by what they would change. `spare` is overwritten."""
    state, before = job.get_state(), world_of(job)
    by_diff: dict[Diff, list[str]] = {}
    for command in commands:
        spare.set_state(state)
        try:
            spare.send(spare.tidy(command))
        except Error:
            continue
        if spare.turn > job.turn:
            by_diff.setdefault(world_of(spare).changes_since(before), []).append(command)
    by_diff.pop(NOTHING, None)
    return by_diff
