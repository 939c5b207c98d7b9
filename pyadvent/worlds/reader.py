"""Reads a world file. docs/worlds.md describes the format.

Entries may stand in any order, so the map is read first, then the rooms, the items' names, the
rest of the items, and the rules. A mistake abandons only its own entry.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from pyadvent.english.words import ARTICLES
from pyadvent.fortran.diagnostics import Diagnostic, SourceError
from pyadvent.machine.keyboard import plain
from pyadvent.worlds import reach
from pyadvent.worlds.engine1.model import (
    CARRIED,
    MAX_NAME,
    Barrier,
    Item,
    Room,
    Rule,
    Topic,
    World,
    Written,
    usual_article,
)
from pyadvent.worlds.engine1.names import key_of
from pyadvent.worlds.grid import read_grid
from pyadvent.worlds.keywords import FILE, ITEM, ROOM, STOCK
from pyadvent.worlds.outline import Entry, Mistake, Outline, Span, quoted
from pyadvent.worlds.rules import RuleReader
from pyadvent.worlds.scope import Scope, points

MAX_ITEMS = 999  # a lens numbers its words for things from 1 to 999
MAX_ALIASES = 20
MAX_HEADINGS = {"title": 80, "credits": 400}  # short enough to show above the game on a phone

RESERVED = (("player",), ("all",), ("everything",))

_LABELLED = re.compile(r"([^\s:]*)\s*:?\s*(.*)", re.DOTALL)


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
        _Reader(outline, world).read()
    except SourceError as error:
        return Reading(world, error.diagnostics)
    return Reading(world, outline.report.in_order())


def title_of(file_name: str) -> str:
    stem = re.sub(r"[^!-~]+", " ", plain(PurePath(file_name).stem))
    return stem[:MAX_NAME].strip() or "world"


class _Reader:
    def __init__(self, outline: Outline, world: World) -> None:
        self._outline = outline
        self._world = world
        self._scope = Scope(world)
        self._rules = RuleReader(outline, self._scope)
        self._given: dict[object, Span] = {}

    def read(self) -> None:
        outline, world = self._outline, self._world
        entries: dict[str, list[Entry]] = {keyword: [] for keyword in FILE.known}
        self._each(outline.entries(), partial(self._sort, entries))
        self._each(entries["map"], self._map)
        if not world.rooms:
            place = entries["map"][0].keyword if entries["map"] else None
            outline.note(place, "a world needs a line 'map', with its rooms drawn below it")
            return
        self._each(entries["title"] + entries["credits"] + entries["intro"], self._heading)
        self._each(entries["room"], self._room)
        items: list[tuple[Item, list[Entry]]] = []
        self._each(entries["item"], lambda entry: items.append(self._item(entry)))
        for placing in (False, True):  # what an item is `in` may depend on what opens
            for item, lines in items:
                some = [line for line in lines if (line.key == "in") == placing]
                self._each(some, partial(self._about_item, item))
        self._each(entries["use"], self._rule)
        self._rules.finish()
        self._settle_rooms()
        self._settle_items()
        if not outline.report.errors:
            for part, message in reach.reach_warnings(world):
                outline.note(self._scope.places[part], message, "warning")

    def _each(self, entries: Iterable[Entry], read: Callable[[Entry], None]) -> None:
        for entry in entries:
            try:
                read(entry)
            except Mistake as mistake:
                self._outline.note(mistake.span, mistake.message)

    def _once(self, what: object, span: Span, message: str) -> None:
        first = self._given.setdefault(what, span)
        if first != span:
            first, span = sorted((first, span), key=lambda each: each.line)
            raise Mistake(span, f"{message}, in line {first.line}")

    def _note(self, topic: Topic, entry: Entry) -> None:
        line = entry.keyword.line
        self._world.written[topic] = Written(line, self._outline.lines[line - 1].strip())

    def _sort(self, entries: dict[str, list[Entry]], entry: Entry) -> None:
        span = entry.keyword
        self._outline.typeable(span)
        if entry.key in (*ROOM.known, *ITEM.known, "if", "say"):
            raise Mistake(span, f"indent {quoted(span)} under its room, item or rule")
        FILE.check(entry)
        if entry.key in ("title", "credits", "intro", "map"):
            self._once(entry.key, span, f"there is already a '{entry.key}'")
        entries[entry.key].append(entry)

    def _heading(self, entry: Entry) -> None:
        text = self._outline.prose(entry)
        if limit := MAX_HEADINGS.get(entry.key):
            text = text.replace("\n", " ")
            if len(text) > limit:
                raise Mistake(entry.keyword, f"'{entry.key}' may have at most {limit} characters")
        if text:
            setattr(self._world, entry.key, text)

    def _map(self, entry: Entry) -> None:
        if entry.rest.text:
            raise Mistake(entry.rest, "the map starts on the next line")
        rooms = read_grid(self._outline, entry.below)
        self._world.rooms = list(rooms)
        self._scope.places.update(rooms.items())

    # room LETTER: NAME
    def _room(self, entry: Entry) -> None:
        letter, name = _labelled(entry.rest)
        room = self._scope.marked(letter)
        self._once(room, letter, f"room {room.mark} is already described")
        self._note(Topic(room), entry)
        room.name = self._name(name) or room.name
        self._each(self._outline.entries(entry.below), partial(self._about_room, room))

    def _about_room(self, room: Room, entry: Entry) -> None:
        ROOM.check(entry)
        if entry.key in ("shut", "secret"):
            self._barrier(room, entry)
            return
        topic = "win or fatal" if entry.key in ("win", "fatal") else entry.key
        self._once((room, topic), entry.keyword, f"this room already has '{topic}'")
        if entry.key == "text":
            room.text = self._outline.prose(entry)
        elif entry.key == "points":
            room.points = points(self._outline.value(entry))
        else:
            self._outline.check_alone(entry)
            if entry.key == "start":
                self._once("start", entry.keyword, "another room is already the start")
                self._world.start = room.number
            else:
                room.ending = "win" if entry.key == "win" else "lose"

    # shut DIRECTION: REFUSAL | secret DIRECTION
    def _barrier(self, room: Room, entry: Entry) -> None:
        direction, rest = _labelled(entry.rest)
        way = self._scope.exit(room, direction)
        self._once(way, direction, "this way is already shut or secret")
        self._scope.places[way] = direction
        self._note(Topic(way), entry)
        way.barrier = Barrier.SHUT if entry.key == "shut" else Barrier.SECRET
        way.refusal = self._outline.prose(entry._replace(rest=rest))

    # item [ARTICLE] NAME
    def _item(self, entry: Entry) -> tuple[Item, list[Entry]]:
        span = entry.rest.without_colon()
        name = self._name(span)
        first, _, rest = name.partition(" ")
        self._check_name(span, name)
        self._once(key_of(name), span, "there is already an item of this name")
        if len(self._world.items) == MAX_ITEMS:
            raise Mistake(span, f"a world may have at most {MAX_ITEMS} items")
        item = Item(len(self._world.items) + 1, name, usual_article(name))
        if first.lower() in ARTICLES:
            item.name, item.article = rest, first.lower()
        self._world.items.append(item)
        self._scope.places[item] = span
        self._note(Topic(item), entry)
        self._scope.call(item, name)
        lines = list(self._outline.entries(entry.below))
        self._each([line for line in lines if line.key == "alias"], partial(self._aliases, item))
        return item, [line for line in lines if line.key != "alias"]

    def _aliases(self, item: Item, entry: Entry) -> None:
        whole = self._outline.value(entry)
        for match in re.finditer("[^,]+", whole.text):
            span = whole.group(match, 0)
            alias = self._name(span)
            self._check_name(span, alias)
            if len(item.aliases) == MAX_ALIASES:
                raise Mistake(span, f"an item may have at most {MAX_ALIASES} aliases")
            item.aliases.append(alias)
            self._scope.call(item, alias)

    def _about_item(self, item: Item, entry: Entry) -> None:
        ITEM.check(entry)
        topic = "in or carried" if entry.key in ("in", "carried") else entry.key
        self._once((item, topic), entry.keyword, f"this item already has '{topic}'")
        self._note(Topic(item, entry.key), entry)
        if entry.key == "in":
            holder = self._scope.holder(self._outline.value(entry))
            if isinstance(holder, Room):
                item.place = holder.number
            else:
                item.container = holder.number
        elif entry.key == "points":
            item.points = points(self._outline.value(entry))
        elif entry.key == "carried":
            self._outline.check_alone(entry)
            item.place = CARRIED
        elif entry.key == "hidden":
            self._outline.check_alone(entry)
            item.hidden = True
        else:
            text = self._outline.prose(entry)
            if entry.key in STOCK and text.lower() in ("yes", "no", "true", "false"):
                message = f"this is what the player will be told: '{entry.key}' needs no '{text}'"
                self._outline.note(entry.rest, message, "warning")
            setattr(item, entry.key, text or STOCK.get(entry.key, ""))
            if item.locked and not item.opens:
                item.opens = STOCK["opens"]

    def _rule(self, entry: Entry) -> None:
        rule = Rule(0)
        self._each([entry], partial(self._rules.name, rule))
        self._world.rules.append(rule)
        self._scope.places[rule] = entry.rest
        self._note(Topic(rule), entry)
        lines = list(self._outline.entries(entry.below))
        if all(line.key in ("if", "once") for line in lines):
            raise Mistake(entry.rest, "this rule does nothing: indent an effect, such as 'say'")
        self._each(lines, partial(self._about_rule, rule))

    def _about_rule(self, rule: Rule, entry: Entry) -> None:
        self._rules.add(rule, entry)
        if entry.key == "if":
            self._note(Topic(rule, "if", len(rule.conditions) - 1), entry)
        elif entry.key == "once":
            self._note(Topic(rule, "once"), entry)
        else:
            self._note(Topic(rule, "effect", len(rule.effects) - 1), entry)

    def _settle_rooms(self) -> None:
        world = self._world
        for room in world.rooms:
            room.lists_exits = not room.text
            if room.mark == "Z":
                room.ending = room.ending or "win"
        for way in world.exits:
            if way.back and way.back.barrier and not way.barrier:
                way.barrier, way.refusal = way.back.barrier, way.back.refusal
        if "start" not in self._given:
            first = min(world.rooms, key=lambda room: (bool(room.ending), room.mark != "A"))
            world.start = first.number
        if (start := world.room(world.start)).ending:
            span = self._given.get("start") or self._scope.places[start]
            self._outline.note(span, f"the game would start in room {start.mark}, which ends it")

    def _settle_items(self) -> None:
        world = self._world
        for item in world.items:
            span = self._given.get((item, "in or carried")) or self._scope.places[item]
            if item.hidden and item.place == CARRIED:
                self._outline.note(span, "an item that is carried cannot be hidden")
            if item.container and not (box := world.item(item.container)).opens:
                self._outline.note(span, f"'{box.name}' needs the line 'opens' to hold things")
            outer = item
            for _ in world.items:
                if not outer.container:
                    break
                outer = world.item(outer.container)
                if outer is item:
                    self._outline.note(span, f"'{item.name}' would be inside itself")
                    break

    def _name(self, span: Span) -> str:
        name = self._outline.typeable(span)
        if len(name) > MAX_NAME:
            raise Mistake(span, f"a name may have at most {MAX_NAME} characters")
        return name

    def _check_name(self, span: Span, name: str) -> None:
        key = key_of(name)
        if len("".join(key)) < 2:
            raise Mistake(span, "expected an item's name, of two letters or more")
        if key in RESERVED:
            raise Mistake(span, f"{quoted(span)} has another meaning, and cannot name an item")


def _labelled(span: Span) -> tuple[Span, Span]:
    """The first word, and what follows it and any colon."""
    match = _LABELLED.fullmatch(span.text)
    assert match
    return span.group(match, 1), span.group(match, 2)
