"""What a world's rules say of the commands that can do something in it.

It follows "An action" in `worlds/turn.py`. An action that changes nothing and rolls no dice ends as
an idle turn does, so it need not be tried. Where there is doubt, an action can act.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from pyadvent.bots import candidates
from pyadvent.machine.image import Image
from pyadvent.machine.machine import Machine
from pyadvent.programs.lens import Read
from pyadvent.solver.actions import Action, RuleIndex
from pyadvent.worlds import model as m
from pyadvent.worlds.engine2.memory import Memory
from pyadvent.worlds.english import Commands, uses
from pyadvent.worlds.turn import roll
from pyadvent.worlds.verbs import SLOT

MOST_ROLLS = 4  # of the dice, by a command that has no effect but a reply chosen by chance
_REMEMBERED = 100_000  # commands


class _Prospect(NamedTuple):
    """An action that acts in some state, and the rules that agree with it."""

    action: Action
    before: list[m.Rule]
    instead: list[m.Rule]
    after: list[m.Rule]


class WorldActions:
    """It holds what is so in every state."""

    def __init__(self, world: m.World, image: Image[Any]) -> None:
        self.world = world
        self._commands = commands = Commands(world)
        self._index = RuleIndex(world.rules)
        self._active = {rule for rule in world.rules if _is_active(rule)}
        self._verbs = {
            " ".join(phrase): (name, 0)
            for name, verb in world.verbs.items()
            for phrase in verb.phrases
        }
        for topic in range(len(world.topics) + 1):
            self._verbs[f"ask {SLOT} about {commands.topic_words(topic)}"] = "ask", topic
        self.ways = {
            commands.going(way): self._prospect(Action("go", direction=way)) for way in m.COMPASS
        }
        named = {each.verb for each in self._index.patterns}
        self.idle = next((verb for verb in ("wait", "look", "inventory") if verb not in named), "")
        self.prospect_of = lru_cache(_REMEMBERED)(self._prospect_of)
        self.dice = image.variables[image.main]["DICE"].address
        self._most_rolls = MOST_ROLLS if world.has_chance else 0

    def next_dice(self, read: Read) -> list[int]:
        """The state of the dice after each of the next few rolls."""
        states = [read(self.dice)]
        for _ in range(self._most_rolls):
            states.append(roll(states[-1], 1)[0])
        return states[1:]

    def scene(self, machine: Machine) -> "Scene | None":
        """None if no turn is idle, as then every command must be tried."""
        memory = Memory(self.world, machine)
        if not (self.idle and 0 < memory.room <= len(self.world.rooms)):  # changed by hand
            return None
        scene = Scene(self, memory)
        return None if scene.acts(self.prospect_of(self.idle, 0, ())) else scene

    def verb_of(self, pattern: str) -> tuple[str, int]:
        """The verb and topic of one of the lens's patterns."""
        return self._verbs[candidates.SLOT.sub(SLOT, pattern)]

    def _prospect_of(self, verb: str, topic: int, things: tuple[int, ...]) -> _Prospect | None:
        """For a command as it is typed, which the world's English may take for another."""
        meant = self._commands.uses.meant(uses.Action(verb, tuple(map(self.world.item, things))))
        if self._commands.has_phrase(meant.verb, len(meant.items)):
            verb, things = meant.verb, tuple(item.number for item in meant.items)
        item, other, *_ = *things, topic, 0
        return self._prospect(Action(verb, item, other))

    def _prospect(self, action: Action) -> _Prospect | None:
        rules = [[self.world.rules[n] for n in each] for each in self._index.matches(action)]
        if self._has_effect(action) or not all(map(self._active.isdisjoint, rules)):
            return _Prospect(action, *rules)
        return None

    def _has_effect(self, action: Action) -> bool:
        """Whether the verb itself can ever change something."""
        verb = action.verb
        if not action.item:
            return verb in ("go", "search")
        item = self.world.item(action.item)
        if verb in ("put in", "put on"):
            return verb == f"put {self.world.item(action.other).holds}"
        if verb in ("lock", "unlock"):
            return bool(item.key) and action.other in (0, item.key)
        return verb in ("take", "drop", "open", "close", "take off") or bool(
            {"wear": item.wearable, "eat": item.edible}.get(verb)
            or (verb in ("light", "extinguish") and item.light)
        )


class Scene:
    """Tells which commands can act in the state that a machine is in."""

    def __init__(self, actions: WorldActions, memory: Memory) -> None:
        self._actions, self._world, self._memory = actions, actions.world, memory

    def sieve(self, pattern: str, fillings: candidates.Fillings) -> candidates.Fillings:
        verb, topic = self._actions.verb_of(pattern)
        prospect_of = self._actions.prospect_of
        return (
            things
            for things in fillings
            if (prospect := prospect_of(verb, topic, things)) and self.acts(prospect)
        )

    def goes_nowhere(self, sent: str) -> bool:
        """Whether a line for the program is a direction that has no exit, and no rule that acts."""
        return sent in self._actions.ways and not self.acts(self._actions.ways[sent])

    def acts(self, prospect: _Prospect | None) -> bool:
        if prospect is None:
            return False
        action, before, instead, after = prospect
        if self._finds_key(action) or any(self._changes(rule, action) for rule in before):
            return True
        for rule in instead:
            if self._fits(rule, action):
                return self._changes(rule, action)
        return self._verb_acts(action) or any(self._changes(rule, action) for rule in after)

    def _finds_key(self, action: Action) -> bool:
        """Then other rules apply: those for the action with the key."""
        if action.verb not in ("open", "lock", "unlock") or action.other:
            return False
        key = self._world.item(action.item).key
        return bool(key) and self._memory.is_held(key)

    def _fits(self, rule: m.Rule, action: Action) -> bool:
        """It also does if its guards get as far as a roll of the dice."""
        if rule.once and self._memory.has_run(rule):
            return False
        for condition, _ in rule.guards:
            if isinstance(condition, m.Chance):
                break
            if not self._memory.holds(_bound(condition, action)):
                return False
        return True

    def _changes(self, rule: m.Rule, action: Action) -> bool:
        rolls = any(isinstance(guard.condition, m.Chance) for guard in rule.guards)
        return self._fits(rule, action) and (rolls or self._any_change(rule.effects, action))

    def _any_change(self, effects: Iterable[m.Effect], action: Action) -> bool:
        for effect in effects:
            if isinstance(effect, m.If) and not isinstance(effect.condition, m.Chance):
                holds = self._memory.holds(_bound(effect.condition, action))
                if self._any_change(effect.then if holds else effect.otherwise, action):
                    return True
            elif not isinstance(effect, m.Say | m.Describe):
                return True
        return False

    def _verb_acts(self, action: Action) -> bool:
        memory, (verb, number, other, direction) = self._memory, action
        if verb == "go":
            return self._world.room(memory.room).exit(direction) is not None
        if not number:
            return verb == "search"
        item, place = self._world.item(number), memory.place(number)
        match verb:
            case "take":
                return place not in (m.CARRIED, m.WORN) and not item.fixed
            case "drop":
                return memory.is_held(number)
            case "open" | "close":
                return bool(item.opens) and memory.is_(number, "open") == (verb == "close")
            case "lock" | "unlock":
                return bool(other) and other == item.key
            case "light" | "extinguish":
                return item.light and memory.is_(number, "lit") == (verb == "extinguish")
            case "wear":
                return item.wearable and place != m.WORN
            case "take off":
                return place == m.WORN
            case "eat":
                return bool(item.edible)
            case "put in" | "put on":
                is_holder = verb == f"put {self._world.item(other).holds}"
                return is_holder and memory.is_held(number) and memory.holder(number) != other
        return False


def _is_active(rule: m.Rule) -> bool:
    """Whether it can do more than print."""
    effects = list(m.flattened(rule.effects))
    tests = [guard.condition for guard in rule.guards]
    tests += [effect.condition for effect in effects if isinstance(effect, m.If)]
    prints = all(isinstance(effect, m.Say | m.Describe | m.If) for effect in effects)
    return not prints or any(isinstance(test, m.Chance) for test in tests)


def _bound(condition: m.Condition, action: Action) -> m.Condition:
    """With the action's own objects for IT and OTHER."""
    objects = {m.IT: action.item, m.OTHER: action.other}
    match condition:
        case m.Not(inner):
            return m.Not(_bound(inner, action))
        case m.All(parts) | m.Either(parts):
            return replace(condition, parts=tuple(_bound(part, action) for part in parts))
        case m.Inside(item, holder):
            return m.Inside(objects.get(item, item), objects.get(holder, holder))
        case m.At(item) | m.Near(item) | m.Is(item) if item in objects:
            return replace(condition, item=objects[item])
    return condition
