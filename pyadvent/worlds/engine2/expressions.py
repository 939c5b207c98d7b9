"""A world's conditions, numbers and patterns as FORTRAN expressions."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from pyadvent.worlds import model as m
from pyadvent.worlds.engine2.constants import BARRIERS, PLACES, RESULTS, Constants

STATES = {
    "hidden": "HIDDEN",
    "open": "OPENED",
    "locked": "LOCKED",
    "broken": "BROKEN",
    "lit": "LIT",
}
MOST_JOINED = 20  # a longer chain is put in brackets, for the compiler's limit on depth

_RELATIONS = {"==": "EQ", "!=": "NE", "<": "LT", ">=": "GE", ">": "GT", "<=": "LE"}
_OPPOSITE = {name: list(_RELATIONS)[index ^ 1] for index, name in enumerate(_RELATIONS)}


class _Binding(IntEnum):
    OR = 1
    AND = 2
    SUM = 3
    PRODUCT = 4
    WHOLE = 5


class _Code(NamedTuple):
    text: str
    binding: _Binding = _Binding.WHOLE

    def within(self, binding: int) -> str:
        return f"({self.text})" if self.binding < binding else self.text


class Expressions:
    def __init__(self, constants: Constants) -> None:
        self._names = constants

    def item(self, item: int) -> str:
        return {m.IT: "THING", m.OTHER: "OTHER", 0: "0"}.get(item) or self._names.items[item]

    def place(self, place: int) -> str:
        return "LOC" if place == m.HERE else PLACES.get(place) or self._names.rooms[place]

    def barrier(self, barrier: m.Barrier) -> str:
        return BARRIERS[barrier]

    def result(self, ending: m.Ending) -> str:
        return RESULTS[ending]

    def condition(self, condition: m.Condition) -> str:
        return self._test(condition, True).text

    def value(self, value: m.Value) -> str:
        return self._number(value).text

    def bounded(self, value: m.Value, counter: m.Counter) -> str:
        if isinstance(value, int):
            return str(max(counter.least, min(value, counter.most)))
        return f"MAX({counter.least}, MIN({self.value(value)}, {counter.most}))"

    def heading(self, rule: m.Rule, implied: Sequence[m.Condition]) -> str:
        """Whether the action is one of the rule's, and these hold. "" if that is always so."""
        parts = []
        if rule.actions and m.Pattern() not in rule.actions:
            parts.append(_joined([self._agrees(each, True) for each in rule.actions], False))
        verbs = {each.verb for each in rule.actions}
        for each in rule.exceptions:
            is_known = verbs == {each.verb} and each != m.Pattern(each.verb)
            parts.append(self._agrees(each, False, is_known))
        parts += [self._test(each, True) for each in implied]
        return _joined(parts, True).text if parts else ""

    def _agrees(self, pattern: m.Pattern, wanted: bool, knows_verb: bool = False) -> _Code:
        names, pairs = self._names, []
        if pattern.verb is not None and not knows_verb:
            pairs.append(("VERB", names.verbs[pattern.verb]))
        if pattern.item is not None:
            pairs.append(("THING", self.item(pattern.item)))
        if pattern.other is not None and pattern.verb == "ask":
            pairs.append(("TOPIC", names.topics.get(pattern.other, "0")))
        elif pattern.other is not None:
            pairs.append(("OTHER", self.item(pattern.other)))
        if pattern.direction is not None:
            pairs.append(("MOTION", names.motions[pattern.direction]))
        return _joined([_relation(left, "==", right, wanted) for left, right in pairs], wanted)

    def _test(self, condition: m.Condition, wanted: bool) -> _Code:
        """The condition or, if it is not `wanted`, its opposite."""
        match condition:
            case m.Not(inner):
                return self._test(inner, not wanted)
            case m.All(parts) | m.Either(parts):
                needs_all = isinstance(condition, m.All) == wanted
                return _joined([self._test(part, wanted) for part in parts], needs_all)
            case m.At(item, m.NOWHERE):
                name = self.item(item)
                pairs = ((f"PLACE({name})", "NOWHERE"), (f"INSIDE({name})", "0"))
                return _joined([_relation(a, "==", b, wanted) for a, b in pairs], wanted)
        if relation := self._relation_of(condition):
            return _relation(*relation, wanted)
        return _Code(".NOT. " * (not wanted) + self._logical(condition))

    def _relation_of(self, condition: m.Condition) -> tuple[str, str, str] | None:
        match condition:
            case m.PlayerIn(room):
                return "LOC", "==", self._names.rooms[room]
            case m.At(item, m.WORN):
                return f"PLACE({self.item(item)})", "==", "WORN"
            case m.Inside(item, holder):
                return f"INSIDE({self.item(item)})", "==", self.item(holder)
            case m.Passable(way):
                return f"BARRIER({self._names.exit(way)})", "==", "UNBARRED"
            case m.Compare(operator, left, right):
                return self.value(left), operator, self.value(right)
            case m.Chance(times, out_of):
                return f"ROLL({out_of})", "<", str(times)
        return None

    def _logical(self, condition: m.Condition) -> str:
        match condition:
            case m.At(item, m.CARRIED):
                return f"HELD({self.item(item)})"
            case m.At(item, place):
                return f"LIES_IN({self.item(item)}, {self.place(place)})"
            case m.Near(item):
                return f"PRESENT({self.item(item)})"
            case m.Is(item, state):
                return f"{STATES[state]}({self.item(item)})"
            case m.Flag(flag):
                return f"FLAG({self._names.flags[flag]})"
        assert isinstance(condition, m.Dark), condition
        return "DARK()"

    def _number(self, value: m.Value) -> _Code:
        match value:
            case int():
                return _Code(str(value), _Binding.SUM if value < 0 else _Binding.WHOLE)
            case m.Count(counter):
                return _Code(f"COUNTER({self._names.counters[counter]})")
            case m.Points():
                return _Code("SCORE")
            case m.Load(holder):
                return _Code(f"THINGS_IN({self.item(holder)})")
        left, right = self._number(value.left), self._number(value.right)
        if value.operator == "mod":
            return _Code(f"MOD({left.text}, {right.text})")
        binding = _Binding.SUM if value.operator in "+-" else _Binding.PRODUCT
        text = f"{left.within(binding)} {value.operator} {right.within(binding + 1)}"
        return _Code(text, binding)


def _relation(left: str, operator: str, right: str, wanted: bool) -> _Code:
    return _Code(f"{left} .{_RELATIONS[operator if wanted else _OPPOSITE[operator]]}. {right}")


def _joined(parts: Sequence[_Code], needs_all: bool) -> _Code:
    if not parts:
        return _Code(".TRUE." if needs_all else ".FALSE.")
    if len(parts) == 1:
        return parts[0]
    if len(parts) > MOST_JOINED:
        half = len(parts) // 2
        parts = [_joined(parts[:half], needs_all), _joined(parts[half:], needs_all)]
        parts = [_Code(f"({part.text})") for part in parts]
    binding = _Binding.AND if needs_all else _Binding.OR
    # An .AND. among .OR.s needs no brackets, but is easier to read with them.
    texts = (p.text if p.binding in (binding, _Binding.WHOLE) else f"({p.text})" for p in parts)
    return _Code(f" .{binding.name}. ".join(texts), binding)
