"""How a game stands at one moment, in the terms that hints are written in."""

from __future__ import annotations

from functools import cached_property

from pyadvent.errors import Error
from pyadvent.guide.data import Condition, Fact, GuideData
from pyadvent.guide.seen import Seen
from pyadvent.job.job import Job
from pyadvent.mapping.chart import Chart
from pyadvent.mapping.leads import Lead
from pyadvent.mapping.places import Place
from pyadvent.programs.lens import CARRIED, View
from pyadvent.programs.lens_data import WORD_LENGTH

LATELY = 8  # turns


class Situation:
    """It is good until the job moves."""

    def __init__(self, job: Job, view: View, data: GuideData, seen: Seen, chart: Chart) -> None:
        self.job, self.view, self.data, self.chart = job, view, data, chart
        self._seen = seen
        self.seen_things, self.seen_rooms = seen.things, seen.rooms
        self.carried = {thing.number for thing in view.carried}
        self.visible = {thing.number for thing in view.visible}

    def holds(self, condition: Condition) -> bool:
        return all(any(self.is_true(fact) for fact in clause) for clause in condition)

    def is_true(self, fact: Fact) -> bool:
        if fact.name in self.data.flags:
            return ((self.peek(self.data.flags[fact.name]) or 0) < 0) != fact.negated
        return self._ask(fact.name, *fact.arguments) != fact.negated

    def peek(self, expression: str) -> int | None:
        """None if it does not fit, as in a copy of the program that has been edited."""
        try:
            return self.job.peek(expression)
        except Error:
            return None

    def _ask(self, name: str, subject: str = "", state: str = "0") -> bool:
        view, things, rooms = self.view, self.data.things, self.data.rooms
        match name:
            case "seen":
                return things[subject] in self.seen_things
            case "held":
                return things[subject] in self.carried
            case "here":
                return view.place_of(things[subject]) in (CARRIED, view.room)
            case "home":
                return self.is_home(things[subject])
            case "gone":
                return self.is_gone(things[subject])
            case "state":
                return view.state_of(things[subject]) == int(state)
            case "visited":
                return not self.seen_rooms.isdisjoint(rooms[subject])
            case "at":
                return view.room in rooms[subject] and view.room in self.seen_rooms
            case "heard":
                return bool(self.heard(subject))
            case "lately":
                return any(turn > self.job.turn - LATELY for turn in self.heard(subject))
            case "now":
                return self.job.turn in self.heard(subject)
            case "worked":
                typed = self._seen.turns("word", [subject[:WORD_LENGTH]])
                return not set(self.heard("refused")).issuperset(typed)
            case "begun":
                return bool(self.seen_rooms)
            case "dead":
                return not view.alive
            case "dark":
                return view.dark
            case "loot":
                return bool(self.loot)
            case "strays":
                return bool(self.strays)
            case "stray-here":
                return not self.visible.isdisjoint(self.strays)
            case "banked":
                return any(map(self.is_home, self.data.treasures))
            case "leads":
                return bool(self.leads)
        raise Error(f"The guide knows no fact named {name}.")

    def heard(self, messages: str) -> list[int]:
        return self._seen.turns("message", self.data.messages.get(messages, ()))

    def is_home(self, thing: int) -> bool:
        """It lies in the building, undamaged."""
        view = self.view
        return view.place_of(thing) in self.data.rooms["building"] and view.state_of(thing) == 0

    def is_gone(self, thing: int) -> bool:
        place = self.view.place_of(thing)
        return place != CARRIED and place not in self.view.rooms()

    @cached_property
    def loot(self) -> list[int]:
        """The treasures that are carried."""
        return [thing for thing in self.data.treasures if thing in self.carried]

    @cached_property
    def strays(self) -> list[int]:
        """The treasures that the player has left somewhere, and could simply pick up."""
        return [
            thing
            for thing in self.data.treasures
            if thing in self.last_seen
            and self.view.state_of(thing) == 0
            and not (thing in self.carried or self.is_home(thing) or self.is_gone(thing))
        ]

    @cached_property
    def leads(self) -> list[Lead]:
        return self.chart.leads()

    @cached_property
    def last_seen(self) -> dict[int, Place]:
        """Where the map has each thing. Where the paper is read too, it must agree."""
        return {
            thing.number: place
            for place in self.chart.places.values()
            for things in place.seen.values()
            for thing in things
            if thing.number in self.seen_things or not self.data.puzzles
        }
