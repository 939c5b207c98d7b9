"""Reads what a rule does."""

import re
from dataclasses import replace

from pyadvent.worlds.model import (
    CARRIED,
    HERE,
    NOWHERE,
    WORN,
    Arithmetic,
    Bar,
    Barrier,
    Chance,
    Condition,
    Count,
    Describe,
    Effect,
    Ending,
    Exit,
    Finish,
    If,
    Make,
    Move,
    MovePlayer,
    Open,
    Put,
    Roll,
    Say,
    Score,
    SetCounter,
    SetFlag,
    State,
)
from pyadvent.worlds.reader import movement
from pyadvent.worlds.reader.conditions import (
    MAX_SIDES,
    ConditionReader,
    chains,
    check_certain,
    check_chain,
    flag_name,
)
from pyadvent.worlds.reader.keywords import BRANCHES, RULE
from pyadvent.worlds.reader.numbers import read_number
from pyadvent.worlds.reader.outline import Entry, Mistake, Span, expected, quoted, whole_number
from pyadvent.worlds.reader.scope import MAX_POINTS, Context, Scope, points
from pyadvent.worlds.reader.texts import read_text

ENDINGS: dict[str, Ending] = {"win": "win", "lose": "lose", "end": "end"}
ALONE = "a chance needs an 'if' of its own"

_PLACES = {"give": CARRIED, "wear": WORN, "remove": NOWHERE}
_STATES: dict[str, tuple[State, bool]] = {
    "reveal": ("hidden", False), "lock": ("locked", True), "unlock": ("locked", False),
    "light": ("lit", True), "extinguish": ("lit", False),
    "break": ("broken", True), "mend": ("broken", False),
}  # fmt: skip
_TO = re.compile(r"\b(?:to\s+(?=(.+))|here$)", re.IGNORECASE)
_INTO = re.compile(r"\s(in|on)(?:to)?\s", re.IGNORECASE)
_RANDOM = re.compile(r"random\s+(?:from\s+)?(\S+)\s+to\s+(\S+)", re.IGNORECASE)


class EffectReader:
    def __init__(self, scope: Scope, conditions: ConditionReader) -> None:
        self._scope, self._outline, self._conditions = scope, scope.outline, conditions
        self._awards = 0
        self.flags_set: set[str] = set()
        self.started_on_entering: dict[int, int] = {}  # timers, each with a line that does so

    def block(self, entries: list[Entry], context: Context, depth: int = 0) -> tuple[Effect, ...]:
        effects: list[Effect] = []
        for chain in chains(entries):
            with self._outline.noting():
                entry = chain[0]
                if effects and isinstance(effects[-1], Finish):
                    raise Mistake(entry.keyword, "the game has ended before this line")
                if entry.key in BRANCHES:
                    effects += self._choice(chain, context, depth)
                else:
                    made = self._effects(entry, context)
                    effects += [replace(effect, line=entry.line) for effect in made]
        return tuple(effects)

    def saying(self, entry: Entry, context: Context) -> Say:
        if text := read_text(self._scope, entry, context):
            return Say(text, line=entry.line)
        raise Mistake(entry.keyword, "expected something to say")

    def _choice(self, chain: list[Entry], context: Context, depth: int) -> tuple[Effect, ...]:
        check_chain(chain, depth)
        branches: list[tuple[Condition | None, tuple[Effect, ...], int]] = []
        for further, entry in enumerate(chain, depth + 1):
            with self._outline.noting():
                condition, body = self._conditions.branch(entry, context)
                if condition is None and entry is not chain[-1]:
                    raise Mistake(entry.keyword, "only the last 'else' may have no 'if'")
                if condition and not isinstance(condition, Chance):
                    check_certain(condition, entry.rest, f"{ALONE}: put one under the other")
                branches.append((condition, self._body(body, context, further), entry.line))
        effects: tuple[Effect, ...] = ()
        for condition, then, line in reversed(branches):
            effects = (If(condition, then, effects, line=line),) if condition else then
        return effects

    def _body(self, entry: Entry, context: Context, depth: int) -> tuple[Effect, ...]:
        if entry.rest.text:
            return (self.saying(entry, context),)
        if not self._outline.has_lines(entry):
            advice = "" if entry.key == "else" else ", or else put it before the rule's effects"
            raise Mistake(entry.keyword, f"indent some effects under this '{entry.key}'{advice}")
        return self.block(RULE.entries(self._outline, entry.below)[0], context, depth)

    def _effects(self, entry: Entry, context: Context) -> list[Effect]:
        scope, key = self._scope, entry.key
        if key in ENDINGS:
            return [Finish(ENDINGS[key], read_text(scope, entry, context))]
        if key == "say":
            return [self.saying(entry, context)]
        if key == "once":
            raise Mistake(entry.keyword, "'once' is for a whole rule: put it under the heading")
        if key == "look":
            self._outline.check_alone(entry)
            return [Describe()]
        span = self._outline.value(entry)
        if key in _PLACES:
            return [Move(self._movable(span, context), _PLACES[key])]
        if key in _STATES:
            state, value = _STATES[key]
            item = scope.certain(span, context)
            scope.check_has(item, state, span)
            closing = [Make(item.number, "open", False)] * (key == "lock")
            return [*closing, Make(item.number, state, value)]
        match key:
            case "open" | "close" | "shut":
                return [self._opening(key, span, context)]
            case "move" | "send":
                return [self._move(key, span, context)]
            case "put":
                return [self._put(span, context)]
            case "set":
                return [self._set(span, context)]
            case "clear":
                return [SetFlag(scope.flag(self._flag_name(span)), False)]
            case "add" | "subtract":
                return [self._add(key, span, context)]
            case "start":
                return [self._start(span, context)]
            case "stop":
                return [SetCounter(scope.timer(span), 0)]
        self._awards += 1
        return [Score(points(span, -MAX_POINTS), self._awards)]

    def _movable(self, span: Span, context: Context) -> int:
        item = self._scope.subject(span, context)
        if item > 0 and self._scope.world.item(item).door:
            raise Mistake(span, "a door can't be moved")
        return item

    # open|close|shut ITEM | open|close|shut ROOM DIRECTION
    def _opening(self, key: str, span: Span, context: Context) -> Effect:
        scope = self._scope
        way: Exit | None = None
        try:
            way = None if key == "open" and scope.is_item(span) else scope.passage(span)
        except Mistake:
            if not scope.is_item(span):
                raise
        if way and not way.door:
            return Bar(way, Barrier.NONE if key == "open" else way.barrier or Barrier.SHUT)
        item = scope.world.item(way.door) if way else scope.certain(span, context)
        scope.check_has(item, "open", span)
        return Open(item.number) if key == "open" else Make(item.number, "open", False)

    # move player to ROOM | move|send ITEM to ROOM | move|send ITEM here
    def _move(self, key: str, span: Span, context: Context) -> Effect:
        scope = self._scope
        matches = list(_TO.finditer(span.text))
        if not matches:
            examples = (
                f"'move player to b', '{key} coin to b', '{key} coin here' or 'put coin in box'"
            )
            raise Mistake(span, f"expected where to, as in {examples}")
        # Names may hold a `to`, as in `move key to heaven to Road to Rome`.
        sure = (each for each in matches if each[1] and scope.is_room(span.group(each, 1)))
        match = next(sure, matches[-1])
        subject = span.cut(0, match.start())
        place = HERE
        if match[1] and match[1].lower() != "here":
            goal = span.group(match, 1)
            if not scope.is_room(goal) and scope.is_item(goal):
                raise Mistake(goal, f"{quoted(goal)} is an item: write as in 'put coin in box'")
            place = scope.room(goal).number
        if subject.text.lower() not in ("player", "the player"):
            item = self._movable(subject, context)
            if key == "move":
                return Move(item, place)
            return movement.sending(scope.certain(subject, context), place, span.line)
        if place == HERE:
            raise Mistake(span, "the player is here already")
        if context.moment == "leaving":
            advice = "to send the player elsewhere, write 'instead of going'"
            raise Mistake(span, f"the player is already on the way: {advice}")
        return MovePlayer(place)

    # put ITEM in|on ITEM
    def _put(self, span: Span, context: Context) -> Effect:
        scope = self._scope
        readings = [
            (span.cut(0, match.start()), span.cut(match.end()), match[1].lower())
            for match in _INTO.finditer(span.text)
        ]
        if not readings:
            raise expected(span, "two items, as in 'put coin in box'")
        subject, place, preposition = max(readings, key=lambda it: sum(map(scope.is_item, it[:2])))
        item = self._movable(subject, context)
        if scope.is_room(place) and not scope.named(place):
            return Move(item, scope.room(place).number)
        holder = scope.certain(place, context)
        scope.check_has(holder, preposition, place)
        return Put(item, holder.number)

    # set FLAG | set COUNTER to NUMBER | set COUNTER to random DIGITS to DIGITS
    def _set(self, span: Span, context: Context) -> Effect:
        scope = self._scope
        match = re.search(r"\sto\s|=", span.text, re.IGNORECASE)
        name, value = (span.cut(0, match.start()), span.cut(match.end())) if match else (span, span)
        numeric = match and re.match(r"-?\d|random ", value.text.lower())
        if match and (scope.find_counter(name) or (numeric and scope.counters)):
            number = scope.counter(name)
            if not (dice := _RANDOM.fullmatch(value.text)):
                return SetCounter(number, read_number(scope, value, context))
            counter = scope.world.counter(number)
            low = whole_number(value.group(dice, 1), "a number", counter.least, counter.most)
            most = min(counter.most, low + MAX_SIDES - 1)
            return Roll(number, low, whole_number(value.group(dice, 2), "a number", low, most))
        if numeric:
            advice = f"for a number, add the line 'counter {name.text[:40]}'"
            self._outline.note(span, f"this sets a flag called {quoted(span)}: {advice}", "warning")
        flag = self._flag_name(span)
        self.flags_set.add(flag)
        return SetFlag(scope.flag(flag), True)

    def _flag_name(self, span: Span) -> str:
        if self._scope.find_counter(span):
            raise Mistake(
                span, f"{quoted(span)} holds a number: write as in 'set {span.text} to 0'"
            )
        return flag_name(self._scope, span)

    # add NUMBER to COUNTER | subtract NUMBER from COUNTER
    def _add(self, key: str, span: Span, context: Context) -> Effect:
        word = "to" if key == "add" else "from"
        if not (match := re.fullmatch(rf"(.+)\s{word}\s(.+)", span.text, re.IGNORECASE)):
            raise expected(span, f"a number and a counter, as in '{key} 1 {word} coins'")
        amount = read_number(self._scope, span.group(match, 1), context)
        counter = self._scope.counter(span.group(match, 2))
        return SetCounter(counter, Arithmetic("+" if key == "add" else "-", Count(counter), amount))

    def _start(self, span: Span, context: Context) -> Effect:
        """A timer that is yet to count this turn needs one more."""
        timer = self._scope.timer(span)
        if context.moment == "entering":
            self.started_on_entering[timer] = span.line
        counted = context.moment in ("start", "turn") and not 0 < context.timer <= timer
        return SetCounter(timer, self._scope.timers[timer] + (not counted))
