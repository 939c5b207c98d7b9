"""Reads the rules for USE: what is used, the conditions, and the effects."""

import re

from pyadvent.worlds.engine1.model import (
    CARRIED,
    HERE,
    MAX_NAME,
    NOWHERE,
    Condition,
    Effect,
    Ending,
    Exit,
    Item,
    Rule,
)
from pyadvent.worlds.keywords import RULE
from pyadvent.worlds.outline import Entry, Mistake, Outline, Span, quoted, unknown
from pyadvent.worlds.scope import MAX_POINTS, Scope, points

ENDINGS: dict[str, Ending] = {"win": "win", "lose": "lose", "end": "end"}
MAX_HEADING = 4 * MAX_NAME  # each way to part it into two names is tried
STATES = ("carried", "here", "gone", "hidden", "open", "broken", "set")

_PREPOSITION = re.compile(r"\b(in|on|with)\b", re.IGNORECASE)
_IN_ROOM = re.compile(r"(?:player\s+is\s+)?(not\s+)?in\s+(.+)", re.IGNORECASE)
_NOT = re.compile(r"not\s+", re.IGNORECASE)
_IS = re.compile(r"\b(?:is|are)\s+(not\s+)?(?:in\s+(.+)|(\S+))$", re.IGNORECASE)
_JOINED = re.compile(rf"\bis (?:not )?(?:{'|'.join(STATES)}|shut) (and|or)\b", re.IGNORECASE)
_TO = re.compile(r"\b(?:to\s+(?=(.+))|here$)", re.IGNORECASE)


class RuleReader:
    def __init__(self, outline: Outline, scope: Scope) -> None:
        self._outline = outline
        self._scope = scope
        self._flags: dict[str, int] = {}
        self._tested: dict[str, Span] = {}
        self._set: set[str] = set()

    # use ITEM [in|on|with ITEM]
    def name(self, rule: Rule, entry: Entry) -> None:
        scope, span = self._scope, entry.rest.without_colon()
        if len(span.text) > MAX_HEADING:
            raise Mistake(span, f"what follows 'use' may have at most {MAX_HEADING} characters")
        halves = [
            (span.cut(0, match.start()), span.cut(match.end()))
            for match in _PREPOSITION.finditer(span.text)
        ]
        if scope.is_item(span) or not halves:
            rule.item = scope.item(span).number
        else:
            first, second = max(halves, key=lambda pair: sum(map(scope.is_item, pair)))
            rule.item, rule.other = scope.item(first).number, scope.item(second).number

    def add(self, rule: Rule, entry: Entry) -> None:
        RULE.check(entry)
        if rule.effects and rule.effects[-1].action in ENDINGS:
            raise Mistake(entry.keyword, "the game has ended before this line")
        if entry.key == "if":
            if rule.effects:
                raise Mistake(entry.keyword, "put each 'if' before the rule's effects")
            rule.conditions.append(self._condition(self._outline.value(entry)))
        elif entry.key == "once":
            self._outline.check_alone(entry)
            rule.once = True
        else:
            rule.effects.append(self._effect(entry))

    def finish(self) -> None:
        self._scope.world.flags = list(self._flags)
        for name, span in self._tested.items():
            if name not in self._set:
                mistake = unknown(span, "rule that sets", self._set)
                self._outline.note(mistake.span, mistake.message)

    # [not] in ROOM | [not] SUBJECT is [not] STATE | [not] ITEM is [not] in ROOM
    def _condition(self, span: Span) -> Condition:
        scope = self._scope
        match = _IS.search(span.text)
        if where := _IN_ROOM.fullmatch(span.text):
            place = span.group(where, 2)
            # `in tray is open` is about an item.
            if not (match and scope.is_item(span.cut(0, match.start()))) or scope.is_room(place):
                return Condition("in", 0, scope.room(place).number, not where[1])
        if match is None:
            examples = "'in b', 'key is carried' or 'lit is set'"
            raise Mistake(span, f"expected a condition, such as {examples}")
        if joined := _JOINED.search(span.text, 0, match.start()):
            advice = "give each condition its own 'if', and for 'or' write a second rule"
            raise Mistake(span.group(joined, 1), advice)
        denial = _NOT.match(span.text)
        if denial and scope.is_item(span.cut(0, match.start())):
            advice = "leave it out here, and write 'is not' to deny"
            raise Mistake(span, f"this 'not' may deny the condition or begin a name: {advice}")
        subject = span.cut(denial.end() if denial else 0, match.start())
        wanted = bool(denial) == bool(match[1])
        if match[2]:
            room = scope.room(span.group(match, 2))
            return Condition("in", scope.item(subject).number, room.number, wanted)
        state = match[3].lower()
        if state == "set":
            self._tested.setdefault(self._flag_name(subject), subject)
            return Condition("set", self._flag(subject), wanted=wanted)
        if way := self._barred(subject):
            if state not in ("open", "shut"):
                raise Mistake(span.group(match, 3), "a passage is either open or shut")
            return Condition("passable", way, wanted=wanted == (state == "open"))
        item = scope.item(subject)
        match state:
            case "carried":
                return Condition("in", item.number, CARRIED, wanted)
            case "gone":
                return Condition("in", item.number, NOWHERE, wanted)
            case "here":
                return Condition("near", item.number, wanted=wanted)
            case "hidden":
                return Condition("hidden", _having(item, "hidden", subject), wanted=wanted)
            case "open" | "shut" | "closed":
                number = _having(item, "opens", subject)
                return Condition("open", number, wanted=wanted == (state == "open"))
            case "broken":
                return Condition("broken", _having(item, "fragile", subject), wanted=wanted)
        advice = f"There are: {', '.join(STATES)}. For one of your own, 'set' a flag"
        raise unknown(span.group(match, 3), "state", STATES, advice)

    def _effect(self, entry: Entry) -> Effect:
        scope = self._scope
        if entry.key in ENDINGS:
            return Effect(ENDINGS[entry.key], text=self._outline.prose(entry))
        if entry.key == "say":
            if text := self._outline.prose(entry):
                return Effect("say", text=text)
            raise Mistake(entry.keyword, "expected something to say")
        span = self._outline.value(entry)
        match entry.key:
            case "reveal":
                return Effect("reveal", _having(scope.item(span), "hidden", span))
            case "give":
                return Effect("move", scope.item(span).number, CARRIED)
            case "remove":
                return Effect("move", scope.item(span).number, NOWHERE)
            case "open":
                way = self._barred(span)
                return Effect("open", way or _having(scope.item(span), "opens", span))
            case "shut":
                if way := scope.passage(span):
                    return Effect("shut", way)
                raise Mistake(span, "expected a room and a direction, as in 'shut c east'")
            case "set":
                self._set.add(self._flag_name(span))
                return Effect("set", self._flag(span))
            case "clear":
                return Effect("clear", self._flag(span))
            case "score":
                return Effect("score", value=points(span, -MAX_POINTS))
        return self._move(span)

    # move player to ROOM | move ITEM to ROOM | move ITEM here
    def _move(self, span: Span) -> Effect:
        matches = list(_TO.finditer(span.text))
        if not matches:
            examples = "'move player to b', 'move coin to b' or 'move coin here'"
            raise Mistake(span, f"expected where to, as in {examples}")
        # Names may hold a `to`, as in `move key to heaven to Road to Rome`.
        sure = (each for each in matches if each[1] and self._scope.is_room(span.group(each, 1)))
        match = next(sure, matches[-1])
        subject = span.cut(0, match.start())
        here = match[1] is None or match[1].lower() == "here"
        place = HERE if here else self._scope.room(span.group(match, 1)).number
        if subject.text.lower() not in ("player", "the player"):
            return Effect("move", self._scope.item(subject).number, place)
        if here:
            raise Mistake(span, "the player is here already")
        return Effect("move", 0, place)

    def _barred(self, span: Span) -> Exit | None:
        return None if self._scope.is_item(span) else self._scope.passage(span)

    def _flag_name(self, span: Span) -> str:
        name = self._outline.typeable(span).lower()
        if not name:
            raise Mistake(span, "expected a name for what is remembered, as in 'set lit'")
        return name

    def _flag(self, span: Span) -> int:
        return self._flags.setdefault(self._flag_name(span), len(self._flags) + 1)


def _having(item: Item, trait: str, span: Span) -> int:
    if not getattr(item, trait):
        raise Mistake(span, f"{quoted(span)} needs the line '{trait}' for this")
    return item.number
