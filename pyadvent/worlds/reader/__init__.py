"""Reads a world file. docs/world-language.md describes the language.

Entries may stand in any order, so whatever has a name is named first, and rules are read last. A
mistake abandons only its own line.

A save holds a world's text, so a file that was once right must mean the same for ever. New syntax
may only take what was an error, or rest on an entry that older files can't have. The rules that
timers and characters are read as, and their words, end up in the FORTRAN, so they are fixed too.
"""

import re
from collections.abc import Callable, Container
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from pyadvent.fortran.diagnostics import Diagnostic, SourceError
from pyadvent.machine.keyboard import plain
from pyadvent.worlds import reach
from pyadvent.worlds.model import MAX_NAME, Item, Room, World
from pyadvent.worlds.reader import extras, numbers
from pyadvent.worlds.reader.actions import VerbReader
from pyadvent.worlds.reader.conditions import ConditionReader
from pyadvent.worlds.reader.items import RESERVED, ItemReader
from pyadvent.worlds.reader.keywords import ANSWERS, BRANCHES, FILE, HEADINGS, MOVEMENTS
from pyadvent.worlds.reader.outline import Entry, Mistake, Outline
from pyadvent.worlds.reader.rooms import RoomReader
from pyadvent.worlds.reader.rules import RuleReader, declare_timer, is_heading
from pyadvent.worlds.reader.scope import Context, Scope
from pyadvent.worlds.reader.texts import read_variations

__all__ = ["RESERVED", "Reading", "read_world", "title_of"]

MAX_HEADINGS = {"title": 80, "credits": 400}  # short enough to show above the game on a phone

_LATER = (*BRANCHES, *ANSWERS, *MOVEMENTS, "exit")  # lines that are no plain traits


class Reading(NamedTuple):
    """With errors, `world` is as much as could be read: enough to draw, and not to play."""

    world: World
    diagnostics: list[Diagnostic]

    @property
    def sound(self) -> bool:
        return all(each.severity != "error" for each in self.diagnostics)


def read_world(text: str, name: str) -> Reading:
    world = World(title_of(name))
    try:
        outline = Outline(text, name)
        world.source = outline.lines
        _Reader(outline, world).read()
    except SourceError as error:
        return Reading(world, error.diagnostics)
    return Reading(world, outline.report.in_order())


def title_of(file_name: str) -> str:
    stem = re.sub(r"[^!-~]+", " ", plain(PurePath(file_name).stem))
    return stem[:MAX_NAME].strip() or "world"


class _Reader:
    def __init__(self, outline: Outline, world: World) -> None:
        self._outline, self._world = outline, world
        self._scope = Scope(outline, world)
        self._entries = FILE.entries(outline, None)[0]
        self._room_reader, self._item_reader = RoomReader(self._scope), ItemReader(self._scope)
        self._rooms: list[tuple[Room, list[Entry]]] = []
        self._items: list[tuple[Item, list[Entry]]] = []
        self._timers: list[tuple[int, Entry]] = []

    def read(self) -> None:
        outline, world = self._outline, self._world
        self._each(["map"], self._room_reader.map)
        if not world.rooms:
            if not outline.report.errors or not any(each.key == "map" for each in self._entries):
                advice = "Do not indent it, and draw the rooms below it"
                outline.note(None, f"a world needs a line 'map'. {advice}")
            return
        self._names()
        self._traits()
        self._rules()
        if not outline.report.errors:
            for part, message in reach.reach_warnings(world):
                if span := self._scope.places.get(part):
                    outline.note(span, message, "warning")
            self._item_reader.check_locks()

    def _each(self, keys: Container[str], read: Callable[[Entry], object]) -> None:
        self._under(self._entries, keys, read)

    def _under(
        self, lines: list[Entry], keys: Container[str], read: Callable[[Entry], object]
    ) -> None:
        self._outline.each((line for line in lines if line.key in keys), read)

    def _names(self) -> None:
        scope, rooms, items = self._scope, self._room_reader, self._item_reader
        self._each(["title", "credits", "intro"], self._heading)
        self._each(["room"], lambda entry: self._rooms.append(rooms.name(entry)))
        for room, lines in self._rooms:
            self._under(lines, ["exit"], partial(rooms.exit, room))
        rooms.join()
        self._each(["item", "character"], lambda entry: self._items.append(items.name(entry)))
        self._each(["counter"], partial(numbers.read_counter, scope))
        self._each(
            ["timer"], lambda entry: self._timers.append((declare_timer(scope, entry), entry))
        )
        self._each(["verb"], VerbReader(scope).read)

    def _heading(self, entry: Entry) -> None:
        self._scope.once(entry.key, entry.keyword, f"there is already a '{entry.key}'")
        text = self._outline.prose(entry)
        if limit := MAX_HEADINGS.get(entry.key):
            text = text.replace("\n", " ")
            if len(text) > limit:
                raise Mistake(entry.keyword, f"'{entry.key}' may have at most {limit} characters")
        if text:
            setattr(self._world, entry.key, text)

    def _traits(self) -> None:
        rooms, items = self._room_reader, self._item_reader
        for room, lines in self._rooms:
            traits = (line for line in lines if line.key not in (*_LATER, *HEADINGS))
            self._outline.each(traits, partial(rooms.about, room))
        rooms.settle()
        for item, lines in self._items:
            traits = (line for line in lines if line.key not in _LATER and not is_heading(line))
            self._outline.each(traits, partial(items.about, item))
            items.imply(item)
        for item, lines in self._items:  # what an item is `in` may depend on what opens
            self._under(lines, ["in", "on"], partial(items.place, item))

    def _rules(self) -> None:
        scope = self._scope
        conditions = ConditionReader(scope)
        rules = RuleReader(scope, conditions)
        self._each(HEADINGS, rules.read)
        for room, lines in self._rooms:
            room.text += read_variations(scope, conditions, _branches(lines), Context())
            self._under(
                lines, ["dark"], partial(self._room_reader.dark, room, conditions=conditions)
            )
            self._under(lines, HEADINGS, partial(rules.read, owner=room))
        for item, lines in self._items:
            item.text += read_variations(scope, conditions, _branches(lines), Context(item.number))
            self._outline.each(filter(is_heading, lines), partial(rules.read, owner=item))
            self._under(lines, ANSWERS, partial(rules.answer, item))
            self._under(lines, MOVEMENTS, partial(rules.movement, item))
        for room, direction, entry in self._room_reader.refusals:
            self._outline.each([entry], partial(rules.refusal, room, direction))
        for number, entry in self._timers:
            self._outline.each([entry], partial(rules.timer, number))
        self._each(["hint"], partial(extras.read_hint, scope, conditions))
        self._each(["script"], partial(extras.read_script, scope))
        rules.finish()
        for room in self._world.rooms:
            room.lists_exits = not room.text


def _branches(lines: list[Entry]) -> list[Entry]:
    return [line for line in lines if line.key in BRANCHES]
