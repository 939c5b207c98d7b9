"""When another verb stands for USE, and USE for another verb.

A world may be written with `use` rules alone, or with none. Either way, the player's word is taken
for the one that the world can make something of, unless a rule names the player's own.
"""

from typing import NamedTuple

from pyadvent.worlds.model import Item, Pattern, World


class Action(NamedTuple):
    verb: str
    items: tuple[Item, ...] = ()


class Uses:
    def __init__(self, world: World) -> None:
        self._patterns: dict[str | None, list[Pattern]] = {}
        for rule in world.rules:
            for pattern in (*rule.actions, *rule.exceptions):
                self._patterns.setdefault(pattern.verb, []).append(pattern)

    def __bool__(self) -> bool:
        return "use" in self._patterns

    def is_written(self, *items: Item) -> bool:
        """Whether a rule is about using these very items."""
        return any(each.item or each.other for each in self._naming("use", items))

    def meant(self, action: Action) -> Action:
        verb, items = action
        if not items or self._naming(verb, items):
            return action
        first = items[0]
        if verb == "use":
            return self._for_use(items) or action
        if verb in ("lock", "unlock") and not first.key:
            if items[1:] and self.is_written(items[1], first):
                return Action("use", items[::-1])
            if verb == "unlock" and first.opens:
                return Action("open", (first,))
        is_switch = verb in ("light", "extinguish") and not first.light
        if (is_switch or verb in ("put in", "put on", "give")) and self.is_written(*items):
            return Action("use", items)
        return action

    def _for_use(self, items: tuple[Item, ...]) -> Action | None:
        first, second = items[0], items[-1]
        if not items[1:]:
            verb = "light" if first.light else "wear" if first.wearable else ""
            return Action(verb, items) if verb else None
        if second.key and (second.key == first.number or not second.holds):
            return Action("unlock", items[::-1])
        if second.character:
            return Action("give", items)
        return Action(f"put {second.holds}", items) if second.holds else None

    def _naming(self, verb: str, items: tuple[Item, ...]) -> list[Pattern]:
        first, second = items[0].number, items[1].number if items[1:] else 0
        finds_key = verb in ("lock", "unlock") and not second
        return [
            pattern
            for pattern in self._patterns.get(verb, ())
            if pattern.item in (None, first) and (finds_key or pattern.other in (None, second))
        ]
