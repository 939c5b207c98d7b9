"""The menus of a world: its own verbs, ways and topics, and none that it has no use for.

As in a cave, every thing gets the same verbs. A topic, or a verb that may be a magic word, is
offered only once the paper has shown it.
"""

import re
from functools import cached_property

from pyadvent.job.job import Job
from pyadvent.shell.lens_menus import Choice, Menu, Menus
from pyadvent.worlds.engine2.memory import Memory
from pyadvent.worlds.english.unknown import ORDINARY
from pyadvent.worlds.model import COMPASS, World
from pyadvent.worlds.names import key_of
from pyadvent.worlds.verbs import SLOT, STANDARD, Phrase

_ASKING = re.compile(r"ask .* about")


class WorldMenus(Menus):
    def __init__(self, job: Job, world: World) -> None:
        super().__init__(job, english=True)
        self._world = world

    def word(self, word: str) -> Menu:
        if thing := self._thing_called(word):
            return self.thing(thing.name)
        if (word,) in self._phrases(0) or word in (*COMPASS, *self._listed_ways()):
            return Menu(word.capitalize(), [_sending(word)])
        # Any other word gets the same, so that a tap does not tell what is hidden or far away.
        choices = [_sending(f"examine {word}", "Examine"), _sending(word, f"Say {word}")]
        return Menu(word.capitalize(), choices)

    def thing(self, name: str) -> Menu:
        thing = self._at_hand.get(name)
        if thing is None:
            return super().thing(name)
        noun, needless = thing.word.lower(), ("take" if name in self._carried else "drop", SLOT)
        choices = [
            _sending(" ".join(phrase).replace(SLOT, noun), _label(phrase))
            for phrase in self._phrases(1)
            if phrase != needless
        ]
        for phrase in self._phrases(2):
            start = " ".join(phrase).replace(SLOT, noun, 1).removesuffix(f" {SLOT}")
            if len(self._at_hand) > 1 or _ASKING.fullmatch(start):
                choices.append(Choice(f"{_label(phrase)}…", opens=("target", start)))
        return Menu(name.capitalize(), choices)

    def target(self, start: str) -> Menu:
        """`start` has a SLOT if the second thing does not come last."""
        nouns = {name: thing.word.lower() for name, thing in self._at_hand.items()}
        nouns = {name: noun for name, noun in nouns.items() if f" {noun} " not in f" {start} "}
        if _ASKING.fullmatch(start):
            met = (next(filter(self._has_met, names), "") for names in self._world.topics)
            nouns |= {topic: topic for topic in met if topic and topic not in nouns.values()}
        pattern = start if SLOT in start else f"{start} {SLOT}"
        choices = [
            _sending(pattern.replace(SLOT, noun), name.capitalize()) for name, noun in nouns.items()
        ]
        return Menu(start.replace(SLOT, "…").capitalize(), choices, "Nothing comes to mind yet.")

    def ways(self) -> Menu:
        choices = [_sending(f"go {way}", way.capitalize()) for way in self._listed_ways()]
        return Menu("Go", [*choices, _sending("exits")])

    def commands(self) -> Menu:
        own = (
            " ".join(verb.phrases[0])
            for verb in self._world.verbs.values()
            if verb.name not in STANDARD and not verb.objects
        )
        known = [words for words in own if words.split()[0] in ORDINARY or self._has_met(words)]
        return Menu("More", [*map(_sending, known), *super().commands().choices])

    def _listed_ways(self) -> list[str]:
        """Those of this room that the pad has no key for."""
        memory = Memory(self._world, self._job.machine)
        here = (room for room in self._world.rooms if room.number == memory.room)
        ways = (way for room in here for way in room.exits if memory.is_listed(way))
        return [way.name for way in ways if way.name not in COMPASS]

    def _phrases(self, objects: int) -> list[Phrase]:
        """The first with so many objects, of each verb that can do something in this world."""
        firsts = (
            next((phrase for phrase in verb.phrases if phrase.count(SLOT) == objects), None)
            for name, verb in self._world.verbs.items()
            if name not in self._idle and (name not in ("lock", "unlock") or objects == 1)
        )
        return [phrase for phrase in firsts if phrase]

    @cached_property
    def _idle(self) -> set[str]:
        items = self._world.items
        traits = {
            "open, close": any(item.opens for item in items),
            "lock, unlock": any(item.key for item in items),
            "wear, take off": any(item.wearable for item in items),
            "eat": any(item.edible for item in items),
            "light, extinguish": any(item.light for item in items),
            "put in": any(item.holds == "in" for item in items),
            "put on": any(item.holds == "on" for item in items),
            "give, talk, ask": any(item.character for item in items),
            "use": False,
        }
        idle = {
            verb for verbs, any_has in traits.items() if not any_has for verb in verbs.split(", ")
        }
        named = {action.verb for rule in self._world.rules for action in rule.actions}
        return idle - named | {"go"}

    def _has_met(self, words: str) -> bool:
        return f" {' '.join(key_of(words))} " in self._paper

    @cached_property
    def _paper(self) -> str:
        turns = (f"{turn.typed or ''} {turn.output}" for turn in self._job.so_far)
        return f" {' '.join(key_of(' '.join(turns)))} "


def _label(phrase: Phrase) -> str:
    return " ".join(word for word in phrase if word != SLOT).capitalize()


def _sending(line: str, label: str = "") -> Choice:
    return Choice(label or line.capitalize(), line.upper())
