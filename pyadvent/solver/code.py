"""A world's rules as Python source, which runs several times as fast as walking them would.

The source has only numbers of the world's, never its text. `s` is the state, and the functions
that it calls are methods of a Game.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pyadvent.solver.state import ENDINGS, ROOM, SCORE, Layout, inside
from pyadvent.worlds import model as m


def _item(item: int) -> str:
    return {m.IT: "it", m.OTHER: "other"}.get(item, str(item))


class Writer:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def rule(self, number: int, rule: m.Rule) -> Iterator[str]:
        """A function `rule_N`, which says whether the rule ran."""
        once = self.layout.once[number]
        tests = [f"not s[{once}]"] * bool(rule.once)
        tests += [self.condition(guard.condition) for guard in rule.guards]
        yield f"def rule_{number}(s, it=0, other=0):"
        yield f" if {' and '.join(tests) or 'True'}:"
        if rule.once:
            yield f"  s[{once}] = 1"
        yield from self._effects(rule.effects, "  ")
        yield "  return True"

    def condition(self, condition: m.Condition) -> str:
        layout = self.layout
        match condition:
            case m.PlayerIn(room):
                return f"s[{ROOM}] == {room}"
            case m.At(item, m.CARRIED):
                return f"is_held(s, {_item(item)})"
            case m.At(item, m.HERE):
                return f"lies_in(s, {_item(item)}, s[{ROOM}])"
            case m.At(item, place):
                return f"{'lies_in' if place > 0 else 'has_place'}(s, {_item(item)}, {place})"
            case m.Inside(item, holder):
                return f"has_place(s, {_item(item)}, {inside(0)} - {_item(holder)})"
            case m.Near(item):
                return f"is_present(s, {_item(item)})"
            case m.Is(item, state):
                return self._state(item, state)
            case m.Passable(way):
                return f"not s[{layout.barrier[way]}]"
            case m.Flag(flag):
                return f"s[{layout.flag[flag]}]"
            case m.Dark():
                return "is_dark(s)"
            case m.Compare(operator, left, right):
                return f"{self._value(left)} {operator} {self._value(right)}"
            case m.Chance(times, out_of):
                return f"roll(s, {out_of}) < {times}"
            case m.Not(part):
                return f"not ({self.condition(part)})"
            case m.All(parts):
                return f"({' and '.join(map(self.condition, parts)) or 'True'})"
            case m.Either(parts):
                return f"({' or '.join(map(self.condition, parts)) or 'False'})"

    def _state(self, item: int, state: m.State) -> str:
        slot = self.layout.states[state][item] if item > 0 else f"states[{state!r}][{_item(item)}]"
        return f"s[{slot}]"

    def _value(self, value: m.Value) -> str:
        match value:
            case int():
                return str(value)
            case m.Count(counter):
                return f"s[{self.layout.counter[counter]}]"
            case m.Points():
                return f"s[{SCORE}]"
            case m.Load(holder):
                return f"load(s, {inside(holder) if holder else m.CARRIED})"
            case m.Arithmetic("/" | "mod" as operator, left, right):
                function = "quotient" if operator == "/" else "remainder"
                return f"{function}({self._value(left)}, {self._value(right)})"
            case m.Arithmetic(operator, left, right):
                return f"({self._value(left)} {operator} {self._value(right)})"

    def _effects(self, effects: Sequence[m.Effect], indent: str) -> Iterator[str]:
        for effect in effects:
            if isinstance(effect, m.If):
                yield from self._choice(effect, indent)
            else:
                yield indent + self._effect(effect)
        if not effects:
            yield f"{indent}pass"

    def _choice(self, choice: m.If, indent: str) -> Iterator[str]:
        keyword, rest = "if", (choice,)
        while len(rest) == 1 and isinstance(rest[0], m.If):
            yield f"{indent}{keyword} {self.condition(rest[0].condition)}:"
            yield from self._effects(rest[0].then, indent + " ")
            keyword, rest = "elif", rest[0].otherwise  # type: ignore[assignment]
        if rest:
            yield f"{indent}else:"
            yield from self._effects(rest, indent + " ")

    def _effect(self, effect: m.Effect) -> str:
        layout = self.layout
        match effect:
            case m.Move(item, place):
                return f"move(s, {_item(item)}, {f's[{ROOM}]' if place == m.HERE else place})"
            case m.Put(item, holder):
                return f"put(s, {_item(item)}, {_item(holder)})"
            case m.MovePlayer(room):
                return f"arrive(s, {room})"
            case m.Open(item):
                return f"throw_open(s, {_item(item)})"
            case m.Make(item, state, value):
                return f"{self._state(item, state)} = {int(value)}"
            case m.Bar(way, barrier):
                ends = "".join(f"s[{layout.barrier[end]}] = " for end in (way, way.back) if end)
                return f"{ends}{int(barrier)}"
            case m.SetFlag(flag, value):
                return f"s[{layout.flag[flag]}] = {int(value)}"
            case m.SetCounter(number, value):
                counter = layout.world.counter(number)
                bounded = f"min(max({self._value(value)}, {counter.least}), {counter.most})"
                return f"s[{layout.counter[number]}] = {bounded}"
            case m.Roll(counter, low, high):
                return f"s[{layout.counter[counter]}] = {low} + roll(s, {high - low + 1})"
            case m.Score(points, award):
                return f"pay(s, {layout.award[award]}, {points})"
            case m.Finish(ending):
                return f"finish(s, {ENDINGS[ending]})"
        return "pass"


def quotient(left: int, right: int) -> int:
    return left // right if left >= 0 else -(-left // right)


def remainder(left: int, right: int) -> int:
    return left - right * quotient(left, right)
