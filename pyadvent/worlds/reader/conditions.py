"""Reads conditions.

A name may hold `and`, `or`, `is` or a colon, so a line is first tried whole, and is only parted if
that fails.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal

from pyadvent.machine.keyboard import plain
from pyadvent.worlds.model import (
    CARRIED,
    MAX_NAME,
    NOWHERE,
    WORN,
    All,
    At,
    Chance,
    Compare,
    Condition,
    Count,
    Dark,
    Either,
    Flag,
    Inside,
    Is,
    Near,
    Not,
    Passable,
    PlayerIn,
    Room,
    State,
)
from pyadvent.worlds.reader.numbers import check_length, read_number
from pyadvent.worlds.reader.outline import Entry, Mistake, Span, unknown, whole_number
from pyadvent.worlds.reader.scope import Context, Scope

MAX_SIDES = 1_000  # of a chance. The dice have few more numbers than that
MAX_DEPTH = 30  # of `if` within `if`, with each `else if`
MOST_JOINED = 3  # words such as `and` in one name, within a longer condition

_PLACES = {"carried": CARRIED, "worn": WORN, "gone": NOWHERE}
_HAVING = re.compile(r"\b(?:has|have|holding|carrying|held)\b", re.IGNORECASE)
_STATES: dict[str, tuple[State, bool]] = {
    "hidden": ("hidden", True), "broken": ("broken", True),
    "open": ("open", True), "closed": ("open", False), "shut": ("open", False),
    "locked": ("locked", True), "unlocked": ("locked", False),
    "lit": ("lit", True), "on": ("lit", True), "off": ("lit", False),
}  # fmt: skip
STATES = (*_PLACES, "here", "hidden", "open", "closed", "locked", "broken", "lit", "set")
STATES += ("running", "visited")
_OPERATORS: dict[str, Literal["==", "!=", "<", "<=", ">", ">="]] = {
    "above": ">", "over": ">", "more than": ">", "greater than": ">", "at least": ">=",
    "below": "<", "under": "<", "less than": "<", "fewer than": "<", "at most": "<=",
    ">=": ">=", "<=": "<=", "==": "==", "!=": "!=", ">": ">", "<": "<", "=": "==",
}  # fmt: skip

_IN_ROOM = re.compile(r"(?:(?:the\s+)?player\s+is\s+)?(not\s+)?in\s+(.+)", re.IGNORECASE)
_NOT = re.compile(r"not(?:\s+|(?=\())", re.IGNORECASE)
_IS = re.compile(r"\b(?:is|are)\s+(not\s+)?(?:in\s+(.+)|(\S+))$", re.IGNORECASE)
_IS_ON = re.compile(r"\b(?:is|are)\s+(not\s+)?on\s+(.+)", re.IGNORECASE)
_WHICH = re.compile(r"(?:it|(?:the\s+)?(?:thing|other))\s+is\s+(?:not\s+)?(.+)", re.IGNORECASE)
_DARK = re.compile(r"(?:it\s+is\s+(not\s+)?)?dark", re.IGNORECASE)
_CHANCE = re.compile(r"chance\b\s*(?:(\S+)\s+in\s+(\S+)|(\S+?)\s*%|.*)", re.IGNORECASE)
_WORDY = "|".join(each.replace(" ", r"\s+") for each in _OPERATORS if each[0].isalpha())
_COMPARISON = re.compile(
    rf"(?:\b(?:is|are)\s+(not\s+)?)?([<>=!]=|[<>=])|\b(?:is|are)\s+(not\s+)?(?:({_WORDY})\b)?",
    re.IGNORECASE | re.ASCII,
)
_JOINT = re.compile(r"[()]|(?<![^\s)])(?:and|or)(?![^\s(])", re.IGNORECASE)
_SET = re.compile(r"\s*[set]{2,4}(?:\s*:|\s)(.*)", re.IGNORECASE)


class ConditionReader:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._outline = scope.outline
        # A flag may be tested above the rule that sets it. This takes in some prose, and slips too.
        lines = filter(None, map(_SET.match, scope.outline.lines))
        self._maybe_set = dict.fromkeys(" ".join(plain(line[1]).lower().split()) for line in lines)
        self.tested: dict[str, Span] = {}
        self.visits: dict[int, tuple[int, int]] = {}  # by room, a flag and the line that needs it
        world = scope.world
        names = [room.name for room in world.rooms]
        names += [name for item in world.items for name in (item.name, *item.aliases)]
        self.names_have_colons = any(":" in name for name in (*names, *self._maybe_set))

    # if|unless CONDITION [: TEXT] | else [if|unless CONDITION] [: TEXT]
    def branch(self, entry: Entry, context: Context) -> tuple[Condition | None, Entry]:
        """The condition, which a plain `else` lacks, and the entry with only its text."""
        word, span = entry.keyword, entry.rest
        if entry.key == "else":
            word, span = entry.rest.first_word()
            if entry.colon or word.text.lower() not in ("if", "unless"):
                if entry.rest.text and not entry.colon:
                    advice = "write 'else: TEXT', or put effects on the lines under it"
                    raise Mistake(entry.rest, advice)
                return None, entry
        readings = [span.at_colon(), (span, span.cut(len(span.text)))]
        if self.names_have_colons:
            readings.reverse()
        mistakes = {}
        for head, text in dict.fromkeys(readings):
            try:
                condition = self.read(head, context)
            except Mistake as mistake:
                mistakes[head] = mistake
            else:
                unless = word.text.lower() == "unless"
                return negated(condition) if unless else condition, entry._replace(rest=text)
        if ":" not in span.text and span.text.endswith((".", "!", "?", '"')):
            for blank in reversed(list(re.finditer(r"\s+", span.text[: MAX_NAME * 2]))):
                with suppress(Mistake):
                    self._simple(span.cut(0, blank.start()), context)
                    mistakes[span] = Mistake(span.cut(blank.end()), "put a colon before the text")
                    break
        if then := re.search(r"\sthen\b", span.at_colon()[0].text, re.IGNORECASE):
            raise Mistake(span.group(then, 0), "leave out 'then', and start a line for each effect")
        raise mistakes[span.at_colon()[0]]

    def proviso(self, span: Span, context: Context) -> tuple[Span, Condition | None]:
        """What is before any `if` or `unless`, and the condition that follows that."""
        match = re.search(r"(?<!\S)(if|unless)(?!\S)", span.text, re.IGNORECASE)
        if not match:
            return span, None
        condition = self.read(span.cut(match.end()), context)
        return span.cut(0, match.start()), condition if len(match[1]) == 2 else negated(condition)

    def read(self, span: Span, context: Context) -> Condition:
        self._outline.short(span)
        try:
            return self._simple(span, context)
        except Mistake:
            check_length(span)
            parts, joints = _parted(span)
            if span.text.count("(") != span.text.count(")") and "(" in span.text[:5]:
                raise Mistake(span, "the brackets of this condition do not pair up") from None
            if joints:
                return self._joined(span, parts, joints, context)
            denial = _NOT.match(span.text)
            inner = span.cut(denial.end()) if denial else span
            if not _is_bracketed(inner):
                raise
        condition = self.read(inner.cut(1, -1), context)
        return negated(condition) if denial else condition

    # CONDITION {and CONDITION} {or CONDITION {and CONDITION}}
    def _joined(
        self, span: Span, parts: list[Span], joints: list[str], context: Context
    ) -> Condition:
        choices: list[list[Condition]] = [[]]
        at = 0
        while at < len(parts):
            condition, at = self._part(span, parts, at, context)
            choices[-1].append(condition)
            if joints[at - 1 : at] == ["or"]:
                choices.append([])
        each = [all_[0] if len(all_) == 1 else All(tuple(all_)) for all_ in choices]
        return each[0] if len(each) == 1 else Either(tuple(each))

    def _part(
        self, span: Span, parts: list[Span], at: int, context: Context
    ) -> tuple[Condition, int]:
        """The condition that starts at a part, and the part after it."""
        try:
            return self.read(parts[at], context), at + 1
        except Mistake:
            for after, last in enumerate(parts[at + 1 : at + 1 + MOST_JOINED], at + 2):
                end = last.column + len(last.text)
                with suppress(Mistake):
                    whole = span.cut(parts[at].column - span.column, end - span.column)
                    return self._simple(whole, context), after
            with suppress(Mistake):
                if condition := self._elided(parts[:at], parts[at], context):
                    return condition, at + 1
            raise

    def _elided(self, earlier: list[Span], span: Span, context: Context) -> Condition | None:
        """The end of `in A or b`, or of `coin is here or carried`. After a `not` it is unclear."""
        for part in reversed(earlier):
            match = _IS.search(part.text) or _IS_ON.search(part.text)
            where = _IN_ROOM.fullmatch(part.text)
            if re.search(r"\bnot\b|\(", part.text, re.IGNORECASE):
                break
            if where:
                return PlayerIn(self._scope.room(span).number)
            if match and span.text.lower() in (*STATES, *_STATES):
                return self._state(part.cut(0, match.start()), span, context)
            if match and match.re is _IS and match[2]:
                return self._placed(part.cut(0, match.start()), "in", span, context)
        return None

    def _simple(self, span: Span, context: Context) -> Condition:
        try:
            return self._of_things(span, context)
        except Mistake:
            denial = _NOT.match(span.text)
            inner = span.cut(denial.end()) if denial else span
            if not (condition := self._of_others(inner, context)):
                if (which := _WHICH.fullmatch(span.text)) and self._is_item(span.group(which, 1)):
                    advice = "name it in the rule's heading, or leave it out with 'except'"
                    message = f"a condition can't ask which item this is: {advice}"
                    raise Mistake(span, message) from None
                raise
        return negated(condition) if denial else condition

    def _is_item(self, span: Span) -> bool:
        return span.text.lower() not in _STATES and self._scope.is_item(span)

    # [not] in ROOM | [not] SUBJECT is [not] STATE | [not] ITEM is [not] in|on PLACE
    def _of_things(self, span: Span, context: Context) -> Condition:
        scope = self._scope
        match = _IS.search(span.text) or _IS_ON.search(span.text)
        of_item = context.is_use and match and scope.is_item(span.cut(0, match.start()))
        of_item = of_item and span.text.lower().startswith("the")  # `the player`, of a player piano
        if not of_item and (where := _IN_ROOM.fullmatch(span.text)):
            place = span.group(where, 2)
            # `in tray is open` is about an item.
            if not (match and scope.is_item(span.cut(0, match.start()))) or scope.is_room(place):
                inside = PlayerIn(scope.room(place).number)
                return Not(inside) if where[1] else inside
        if match is None:
            if _HAVING.search(span.text):
                raise Mistake(span, "expected a condition: write as in 'key is carried'")
            if (at := re.search(r"\s(?:in|on)\s", span.text)) and scope.is_item(
                span.cut(0, at.start())
            ):
                raise Mistake(
                    span.cut(at.start()), "put 'is' before this, as in 'cat is in basket'"
                )
            examples = "'in b', 'key is carried', 'lit is set' or 'coins is above 2'"
            raise Mistake(span, f"expected a condition, such as {examples}")
        denial = re.match(r"not\s+", span.text, re.IGNORECASE)
        if denial and scope.is_item(span.cut(0, match.start())):
            advice = "leave it out here, and write 'is not' to deny"
            raise Mistake(span, f"this 'not' may deny the condition or begin a name: {advice}")
        subject = span.cut(denial.end() if denial else 0, match.start())
        if match[2]:
            preposition = "in" if match.re is _IS else "on"
            condition = self._placed(subject, preposition, span.group(match, 2), context)
        else:
            condition = self._state(subject, span.group(match, 3), context)
        return condition if bool(denial) == bool(match[1]) else negated(condition)

    def _placed(self, subject: Span, preposition: str, place: Span, context: Context) -> Condition:
        scope = self._scope
        item = scope.subject(subject, context)
        if preposition == "on" or (scope.is_pronoun(place, context) and not scope.is_room(place)):
            holder = scope.subject(place, context)
        elif isinstance(found := scope.room_or_item(place), Room):
            return At(item, found.number)
        else:
            holder = found.number
        if holder > 0:
            scope.check_has(scope.world.item(holder), preposition, place)
        return Inside(item, holder)

    def _state(self, subject: Span, span: Span, context: Context) -> Condition:
        scope, word = self._scope, span.text.lower()
        if word == "set":
            name = flag_name(scope, subject)
            if name not in self._maybe_set:
                raise unknown(subject, "rule that sets", self._maybe_set)
            self.tested.setdefault(name, subject)
            return Flag(scope.flag(name))
        if word == "running":
            return Compare(">", Count(scope.timer(subject)), 0)
        if word == "visited":
            room = scope.room(subject)
            flag = scope.flag(f"Visited {room.mark}")  # no author's flag has a capital
            self.visits.setdefault(room.number, (flag, span.line))
            return Flag(flag)
        if not scope.is_item(subject) and (way := scope.passage(subject)):
            if word not in ("open", "shut", "closed"):
                raise Mistake(span, "a passage is either open or shut")
            passable = Is(way.door, "open") if way.door else Passable(way)
            return passable if word == "open" else Not(passable)
        item = scope.subject(subject, context)
        if word in _PLACES:
            return At(item, _PLACES[word])
        if word == "here":
            return Near(item)
        if _HAVING.fullmatch(word):
            raise Mistake(span, f"there is no state '{word}': write 'is carried'")
        if word not in _STATES:
            advice = f"There are: {', '.join(STATES)}. For one of your own, 'set' a flag"
            raise unknown(span, "state", STATES, advice)
        state, wanted = _STATES[word]
        if item > 0:
            scope.check_has(scope.world.item(item), state, subject)
        return Is(item, state) if wanted else Not(Is(item, state))

    # dark | chance N in N | chance N% | NUMBER is [not] [above|...] NUMBER
    def _of_others(self, span: Span, context: Context) -> Condition | None:
        if match := _DARK.fullmatch(span.text):
            return Not(Dark()) if match[1] else Dark()
        if match := _CHANCE.fullmatch(span.text):
            if match[3]:
                return Chance(whole_number(span.group(match, 3), "a percentage", 1, 100), 100)
            if not match[1]:
                raise Mistake(span, "write a chance as in 'chance 1 in 3' or 'chance 25%'")
            sides = whole_number(span.group(match, 2), "a number", 1, MAX_SIDES)
            return Chance(whole_number(span.group(match, 1), "a number", 1, sides), sides)
        if not (match := _COMPARISON.search(span.text)):
            return None
        sides_ = span.cut(0, match.start()), span.cut(match.end())
        operator = match[2] or match[4]
        if sides_[1].text.lower() in ("set", "running"):
            return None
        if not (operator or any(map(self._seems_a_number, sides_))):
            return None
        first, more = sides_[1].first_word()
        if more.text[:1].isdigit() and first.text.isalpha() and not operator:
            raise unknown(first, "comparison", _OPERATORS, "Write as in 'is above' or 'is at most'")
        left, right = (read_number(self._scope, side, context) for side in sides_)
        comparison = Compare(_OPERATORS[" ".join((operator or "=").lower().split())], left, right)
        return negated(comparison) if match[1] or match[3] else comparison

    def _seems_a_number(self, span: Span) -> bool:
        digits = re.search(r"^[-(\d]|[+*/]|^(the )?(score$|things )| mod | - ", span.text.lower())
        return bool(digits or self._scope.find_counter(span))


def flag_name(scope: Scope, span: Span) -> str:
    name = scope.outline.typeable(span).lower()
    if not name:
        raise Mistake(span, "expected a name for what is remembered, as in 'set lit'")
    return name


def negated(condition: Condition) -> Condition:
    match condition:
        case Not(inner):
            return inner
        case Chance(times, out_of):
            return Chance(out_of - times, out_of)
    return Not(condition)


def leaves(condition: Condition) -> Iterator[Condition]:
    """The simple conditions that one is made of."""
    match condition:
        case Not(inner):
            yield from leaves(inner)
        case All(parts) | Either(parts):
            for part in parts:
                yield from leaves(part)
        case _:
            yield condition


def check_certain(condition: Condition, span: Span, message: str) -> None:
    if any(isinstance(leaf, Chance) for leaf in leaves(condition)):
        raise Mistake(span, message)


def chains(entries: Iterable[Entry]) -> list[list[Entry]]:
    """Each entry alone, but for an `if` with the `else`s that follow it."""
    groups: list[list[Entry]] = []
    for entry in entries:
        if entry.key == "else" and groups and groups[-1][0].key in ("if", "unless"):
            groups[-1].append(entry)
        else:
            groups.append([entry])
    return groups


def check_chain(chain: list[Entry], depth: int) -> None:
    if chain[0].key == "else":
        raise Mistake(chain[0].keyword, "this 'else' follows no 'if' that is indented as far")
    if depth + len(chain) > MAX_DEPTH:
        raise Mistake(chain[-1].keyword, f"'if' and 'else' may be at most {MAX_DEPTH} deep")


def _parted(span: Span) -> tuple[list[Span], list[str]]:
    """The parts between each `and` and `or` that is outside brackets, and those words."""
    parts, joints, start, depth = [], [], 0, 0
    for match in _JOINT.finditer(span.text):
        if match[0] in "()":
            depth += 1 if match[0] == "(" else -1
        elif not depth:
            parts.append(span.cut(start, match.start()))
            joints.append(match[0].lower())
            start = match.end()
    return [*parts, span.cut(start)], joints


def _is_bracketed(span: Span) -> bool:
    depth = 0
    for at, character in enumerate(span.text, 1):
        depth += (character == "(") - (character == ")")
        if depth <= 0:
            return at == len(span.text) > 1
    return False
