"""Reads the lines about items and characters."""

from pyadvent.english.words import ARTICLES
from pyadvent.worlds.model import CARRIED, WORN, If, Is, Item, Make, Room, usual_article
from pyadvent.worlds.names import key_of
from pyadvent.worlds.reader.conditions import leaves
from pyadvent.worlds.reader.keywords import CHARACTER, ITEM
from pyadvent.worlds.reader.outline import Entry, Mistake, Span, expected, quoted
from pyadvent.worlds.reader.scope import Scope, check_room, points
from pyadvent.worlds.reader.texts import read_text

MAX_ITEMS = 999  # a lens numbers its words for things from 1 to 999
MAX_ALIASES = 20
RESERVED = (("player",), ("all",), ("everything",))
PLACINGS = ("in", "on", "carried", "worn", "door")

# What is said of an item that has a trait, unless its author says otherwise.
STOCK = {
    "fixed": "You can't take that!",
    "deadly": "One touch is enough.",
    "fragile": "It breaks.",
    "edible": "You eat it.",
    "opens": "You open it.",
    "locked": "It is locked.",
}
_ONE_OF = dict.fromkeys(PLACINGS, "a place") | dict.fromkeys(
    ("container", "supporter"), "'container' or 'supporter'"
)


class ItemReader:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._outline, self._world = scope, scope.outline, scope.world

    # item|character [ARTICLE] NAME
    def name(self, entry: Entry) -> tuple[Item, list[Entry]]:
        scope, span = self._scope, entry.rest.without_colon()
        name = self._name(span)
        scope.once(key_of(name), span, "there is already an item of this name")
        check_room(self._world.items, span, "items", MAX_ITEMS)
        item = Item(len(self._world.items) + 1, name, usual_article(name), line=entry.line)
        item.character = entry.key == "character"
        first, _, rest = name.partition(" ")
        if first.lower() in ARTICLES:
            item.name, item.article = rest, first.lower()
        self._world.items.append(item)
        scope.places[item] = span
        scope.call(item, name)
        lines, whole = (CHARACTER if item.character else ITEM).entries(self._outline, entry.below)
        if not whole:
            scope.damaged.add(item)
        aliases = [line for line in lines if line.key == "alias"]
        self._outline.each(aliases, lambda line: self._aliases(item, line))
        return item, [line for line in lines if line.key != "alias"]

    def _name(self, span: Span) -> str:
        name = self._outline.name_in(span)
        key = key_of(name)
        if len("".join(key)) < 2:
            raise Mistake(span, "expected an item's name, of two letters or more")
        if key in RESERVED:
            raise Mistake(span, f"{quoted(span)} has another meaning, and cannot name an item")
        return name

    def _aliases(self, item: Item, entry: Entry) -> None:
        for span in self._outline.value(entry).listed():
            alias = self._name(span)
            if len(item.aliases) == MAX_ALIASES:
                raise Mistake(span, f"an item may have at most {MAX_ALIASES} aliases")
            item.aliases.append(alias)
            self._scope.call(item, alias)

    def about(self, item: Item, entry: Entry) -> None:
        """What it is `in` or `on` is left for `place`."""
        scope, key = self._scope, entry.key
        topic = _ONE_OF.get(key, f"'{key}'")
        scope.once((item, topic), entry.keyword, f"this item already has {topic}")
        item.lines[key] = entry.line
        try:
            if key == "text" or key in STOCK:
                self._text(item, entry)
            elif key == "points":
                item.points = points(self._outline.value(entry))
            elif key == "key":
                item.key = scope.item(self._outline.value(entry)).number
            elif key == "door":
                self._door(item, self._outline.value(entry))
            elif key not in ("in", "on"):
                self._outline.check_alone(entry)
        except Mistake:
            scope.damaged.add(item)
            raise

    def _text(self, item: Item, entry: Entry) -> None:
        text = read_text(self._scope, entry)
        if entry.key in STOCK:
            if advice := _advice_on_reply(entry):
                message = f"this is what the player will be told: {advice}"
                self._outline.note(entry.rest, message, "warning")
            text = text or (STOCK[entry.key],)
        setattr(item, entry.key, text)

    # door ROOM DIRECTION
    def _door(self, item: Item, span: Span) -> None:
        if not (way := self._scope.passage(span)):
            raise expected(span, "a room and a direction, as in 'door b east'")
        if way.door:
            raise Mistake(span, f"this way already has a door, '{self._world.item(way.door).name}'")
        if way.barrier:
            advice = "take out its 'shut' or 'secret'. A door can be 'locked' or 'hidden'"
            raise Mistake(span, f"a way with a door needs nothing else to close it: {advice}")
        way.door = item.number
        if way.back:
            way.back.door = item.number
        item.door = way.start, way.end

    def imply(self, item: Item) -> None:
        """Gives an item all that follows from the lines that it has."""
        has = item.lines.keys()
        item.states = frozenset(
            state for state in ("hidden", "open", "locked", "lit") if state in has
        )
        item.place = CARRIED if "carried" in has else WORN if "worn" in has else item.place
        item.holds = "in" if "container" in has else "on" if "supporter" in has else None
        item.wearable = bool(has & {"wearable", "worn"})
        item.light = "light" in has
        item.scenery = bool(has & {"scenery", "door"})
        if "key" in has:
            item.locked = item.locked or (STOCK["locked"],)
        if item.locked or has & {"open", "door"}:
            item.opens = item.opens or (STOCK["opens"],)
        if item.character:
            item.fixed = item.fixed or ("That would not be welcome.",)
        elif item.scenery:
            item.fixed = item.fixed or (STOCK["fixed"],)
        for one, other, why in _CONFLICTS:
            if one in has and other in has:
                line = max(item.lines[one], item.lines[other])
                self._outline.note(self._outline.whole(line).first_word()[0], why)
        if item.key == item.number:
            self._outline.note(self._outline.whole(item.lines["key"]), "it can't be its own key")

    def check_locks(self) -> None:
        """Warns of a key that is never needed. All rules must have been read."""
        world = self._world
        tests = [guard.condition for rule in world.rules for guard in rule.guards]
        tests += [effect.condition for effect in world.effects if isinstance(effect, If)]
        parts = [*world.effects, *(leaf for test in tests for leaf in leaves(test))]
        meant = {it.item for it in parts if isinstance(it, Is | Make) and it.state == "locked"}
        actions = (action for rule in world.rules for action in rule.actions)
        meant |= {it.item for it in actions if it.verb == "lock" and it.item}
        for item in world.items:
            if item.key and not item.states & {"locked", "open"} and item.number not in meant:
                message = f"'{item.name}' opens without its key: add the line 'locked'"
                keyword = self._outline.whole(item.lines["key"]).first_word()[0]
                self._outline.note(keyword, message, "warning")

    # in ROOM | in|on ITEM
    def place(self, item: Item, entry: Entry) -> None:
        scope, span = self._scope, self._outline.value(entry)
        if item.lines.get(entry.key) != entry.line:
            return
        holder = (
            scope.room_or_item(span)
            if entry.key == "in" or not scope.is_item(span)
            else scope.item(span)
        )
        if isinstance(holder, Room):
            if any(
                each.opens or each.holds == "in" for each in scope.named(span)
            ) and not scope.by_mark(span):
                advice = f"write 'in {holder.mark}', or else an alias of the item"
                raise Mistake(span, f"{quoted(span)} is both a room and an item: {advice}")
            item.place = holder.number
            return
        scope.check_has(holder, entry.key, entry.keyword)
        if holder.spills and "open" in holder.states:
            raise Mistake(
                span, f"'{holder.name}' needs the line 'container' to hold things while open"
            )
        outer = holder
        while outer is not item and outer.holder:
            outer = self._world.item(outer.holder)
        if outer is item:
            raise Mistake(entry.keyword, f"'{item.name}' would be inside itself")
        item.holder = holder.number


def _advice_on_reply(entry: Entry) -> str:
    """For what reads as a part of the trait, as in `fixed: yes` or `locked with brass key`."""
    words = entry.rest.text
    if words.lower() in ("yes", "no", "true", "false"):
        return f"'{entry.key}' needs no '{words}'"
    if entry.colon or not words[:1].islower() or words.endswith((".", "!", "?")):
        return ""
    if entry.key in ("locked", "opens") and words.startswith(("with ", "by ")):
        return f"write 'locked', and 'key {words.split(maxsplit=1)[1][:40]}' on the next line"
    return f"write '{entry.key}' alone, or with a colon and a reply"


_CONFLICTS = (
    ("hidden", "carried", "an item that is carried cannot be hidden"),
    ("hidden", "worn", "an item that is worn cannot be hidden"),
    ("open", "locked", "it can't start both open and locked"),
    ("door", "container", "a door can't hold things"),
    ("door", "supporter", "a door can't hold things"),
    ("supporter", "opens", "a supporter can't be opened: make its drawer an item of its own"),
)
