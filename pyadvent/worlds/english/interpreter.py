"""A line of plain English → a command for the program, or an answer that costs no turn."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from pyadvent.english.answers import ONE_AT_A_TIME, Answer, Unclear, answer
from pyadvent.english.words import FLOOR, SEVERAL
from pyadvent.worlds.english import motions, unknown
from pyadvent.worlds.english.commands import Commands
from pyadvent.worlds.english.phrases import Reading
from pyadvent.worlds.english.scene import Ambiguous, Scene, definite
from pyadvent.worlds.english.uses import Action
from pyadvent.worlds.model import COMPASS, Item, World
from pyadvent.worlds.names import Key
from pyadvent.worlds.verbs import ASIDES, SLOT, STANDARD

if TYPE_CHECKING:
    from pyadvent.english.grammar import Command
    from pyadvent.machine.machine import Machine

_EVERYTHING = re.compile(r"((it|them) )?all( things| of (it|them))?|everything")
_NO_COMMAND = "Say what to do, or HELP."
_ONESELF = (("me",), ("myself",), ("self",), ("yourself",))
# With these, a place or a tool that is here changes nothing: `take the coin from the chest`.
_LENIENT = ("take", "drop", "examine", "open", "close", "light", "extinguish")
_SOMEONE = {"talk": 0, "ask": 0, "give": 1}  # which of its objects is a character


class _Question(Unclear):
    """The player's next line may give the words that one object lacks."""

    def __init__(self, text: str, reading: Reading, slot: int) -> None:
        super().__init__(text)
        self.reading, self.slot = reading, slot


class WorldInterpreter:
    def __init__(self, world: World) -> None:
        self._world = world
        # For each game, the last question, and the count of statements at which it was asked.
        self._asked: WeakKeyDictionary[Machine, tuple[int, Reading, int]] = WeakKeyDictionary()

    @cached_property
    def commands(self) -> Commands:
        return Commands(self._world)

    @cached_property
    def _motions(self) -> motions.Motions:
        return motions.Motions(self._world, self.commands.vocabulary)

    def __call__(self, line: str, machine: Machine) -> str | Answer:
        count = self._asked.get(machine, (None,))[0]
        try:
            scene = Scene(self._world, self.commands.nouns, machine)
            reader = _Reader(self._world, self.commands, self._motions, scene)
            return reader.read(line, self._asked[machine][1:] if count == machine.count else None)
        except _Question as question:
            self._asked[machine] = machine.count, question.reading, question.slot
            return answer(str(question))
        except Unclear as unclear:
            return answer(str(unclear))

    def open_question(self, machine: Machine) -> tuple[Any, ...] | None:
        """What a question such as "Take what?" waits for, as plain data for `set_question`."""
        if (asked := self._asked.get(machine)) and asked[0] == machine.count:
            return *asked[1], asked[2]
        return None

    def set_question(self, machine: Machine, question: tuple[Any, ...] | None) -> None:
        if question:
            self._asked[machine] = machine.count, Reading(*question[:-1]), question[-1]
        else:
            self._asked.pop(machine, None)


class _Reader:
    """Reads one line. Each method that gives a line for the program may raise Unclear."""

    def __init__(
        self, world: World, commands: Commands, ways: motions.Motions, scene: Scene
    ) -> None:
        self._world, self._commands, self._ways, self._scene = world, commands, ways, scene
        self._phrases, self._nouns, self._uses = commands.phrases, commands.nouns, commands.uses
        self._advice = unknown.Advice(world, commands, scene)

    def read(self, line: str, asked: tuple[Reading, int] | None) -> str:
        from pyadvent.english import grammar

        command = grammar.parse(line)
        if command is None:
            raise Unclear(_NO_COMMAND)
        if not all(self._nouns.called(pair) for pair in command.sentence_breaks):  # "Mr. Punch"
            raise Unclear(ONE_AT_A_TIME)
        if command.verb in ("on", "off") and not self._can_be_switched(command.words):
            raise Unclear(unknown.NO_VERB)
        for words in _wordings(line):
            if sent := self._understood(words):
                return sent
        if not (content := self._phrases.content(words)):
            raise Unclear(_NO_COMMAND)
        if asked and command.verb != "GO" and (reading := self._answered(content, *asked)):
            return self._action(reading)
        if way := self._way(command, content):
            return self._commands.going(way)
        return self._not_as_it_stands(command, words)

    def _can_be_switched(self, key: Key) -> bool:
        """A shell parts `turn on lamp and torch` into that and `on torch`. `on hook` is no such."""
        is_own = {"on", "off"} & {verb.phrases[0][0] for verb in self._world.verbs.values()}
        return bool(is_own) or any(
            item.light or self._uses.is_written(item) for item in self._scene.at_hand(key)
        )

    def _way(self, command: Command, words: Key) -> str | None:
        from pyadvent.english import grammar

        scene, verbs = self._scene, self._world.verbs
        spoken = words[1:] if words[0] == "say" else words
        if way := self._ways.named(spoken) or self._ways.named_here(words, scene):
            return way
        if words[0] == "leave" and scene.is_room(words[1:]):
            return "out"
        for reading in self._phrases.readings(words):
            if reading.verb == "go" and command.verb not in motions.VERBS:  # the author's word
                command = grammar.parse(f"go {' '.join(reading.keys[0])}") or command
        if command.verb not in motions.VERBS:
            return None
        try:
            return self._ways.way(command, scene)
        except Unclear:
            firsts = {v.phrases[0][0] for name, v in verbs.items() if name not in STANDARD}
            if words[0] in firsts or (words[0] == "move" and scene.at_hand(words[1:])):
                return None
            raise

    def _understood(self, words: Key) -> str | None:
        """A line whose every object is at hand."""
        way = self._ways.named(words)
        if way and self._scene.room.exit(way):
            return self._commands.going(way)
        # One object comes before two, for `use the jack in the box`.
        readings = sorted(self._phrases.readings(words), key=lambda r: (not r.is_own, len(r.keys)))
        for reading in readings:
            if reading.verb in ("take", "drop") and self._is_everything(reading.keys[0]):
                return f"{reading.verb.upper()} ALL"
            if reading.verb != "go" and all(map(self._scene.at_hand, _item_keys(reading))):
                return self._action(reading)
        return None

    def _is_everything(self, key: Key) -> bool:
        said = " ".join(key).removesuffix(" here")
        return key == ("all",) or bool(_EVERYTHING.fullmatch(said) and not self._scene.at_hand(key))

    def _answered(self, words: Key, reading: Reading, slot: int) -> Reading | None:
        keys = list(reading.keys)
        keys[slot] = (*(word for word in words if word != "one"), *keys[slot])
        is_topic = reading.verb == "ask" and slot == 1
        fits = self._topic(words) if is_topic else self._scene.at_hand(keys[slot])
        return reading._replace(keys=tuple(keys)) if fits else None

    # Actions

    def _action(self, reading: Reading) -> str:
        verb = reading.verb
        if verb == "again":
            if not (last := self._scene.memory.last_command):
                raise Unclear("There is nothing to repeat.")
            return last
        if verb in ASIDES:
            return verb.upper()
        if verb == "give":
            reading = reading._replace(keys=self._gift_and_taker(reading))
        items = tuple(self._item(reading, slot) for slot in range(len(_item_keys(reading))))
        if verb == "ask":
            if not reading.keys[1]:
                raise _Question(f"Ask {definite(items[0])} about what?", reading, 1)
            topic = self._topic(reading.keys[1]) or " ".join(reading.keys[1])[:40]
            return self._commands.sent(Action(verb, items), topic)
        if verb == "use" and "with" in reading.phrase and not self._uses.is_written(*items):
            is_tool = self._uses.is_written(*items[::-1]) or items[0].key == items[1].number
            items = items[::-1] if is_tool else items
        if verb == "take off" and not (reading.is_own or items[0].wearable):  # REMOVE
            verb = verb if self._scene.memory.is_held(items[0].number) else "take"
        return self._sent(Action(verb, items))

    def _gift_and_taker(self, reading: Reading) -> tuple[Key, Key]:
        gift, taker = reading.keys
        # `give gold coin` and `give old guard` have the form of `give guard coin`.
        whole = taker + gift
        is_one = self._is_someone(whole) if self._is_someone(taker) else self._scene.at_hand(whole)
        if is_one and not reading.is_own:
            gift, taker = whole, ()
        return ((), gift) if not taker and self._is_someone(gift) else (gift, taker)

    def _is_someone(self, key: Key) -> bool:
        return any(item.character for item in self._scene.at_hand(key))

    def _sent(self, action: Action) -> str:
        meant = self._uses.meant(action)
        can_be_said = self._commands.has_phrase(meant.verb, len(meant.items))
        return self._commands.sent(meant if can_be_said else action)

    def _item(self, reading: Reading, slot: int) -> Item:
        key, scene = reading.keys[slot], self._scene
        is_someone = _SOMEONE.get(reading.verb) == slot
        if not key:
            if is_someone and len(people := scene.characters) == 1:
                return people[0]
            raise _Question(self._question(reading, slot, is_someone), reading, slot)
        try:
            return scene.item(key, "talk" if is_someone else "" if slot else reading.verb)
        except Ambiguous as which:
            raise _Question(str(which), reading, slot) from None

    def _question(self, reading: Reading, slot: int, is_someone: bool) -> str:
        if slot and reading.verb in ("put in", "put on"):
            return "Say where too, as in PUT this IN or ON that."
        end = [at for at, word in enumerate(reading.phrase) if word == SLOT][slot]
        words = (
            definite(self._item(reading, 0)) if word == SLOT else word
            for word in reading.phrase[:end]
        )
        text = f"{' '.join(words)} {'whom' if is_someone else 'what'}?"
        return text[0].upper() + text[1:]

    def _topic(self, key: Key) -> str:
        """The program's words for the topic that has this name, or the only one that fits."""
        known = self._commands.vocabulary.topic_words
        if (typed := " ".join(key).upper()) in known:
            return typed
        said = {*typed.split()}
        for item in self._scene.at_hand(key)[:1]:  # as for `it`, or an alias
            said |= {*item.name.upper().split()}
        for fits in (said.issuperset, {*typed.split()}.issubset):
            found = {known[words]: words for words in known if fits(words.split())}
            if len(found) == 1:
                return found.popitem()[1]
        return ""

    # Lines that need more than a phrase

    def _not_as_it_stands(self, command: Command, words: Key) -> str:
        scene, content = self._scene, self._phrases.content(words)
        shorter = [words[:-1]] * (content[-1] == "here") + [content[1:]] * (content[0] == "say")
        if sent := next(filter(None, map(self._understood, shorter)), None):
            return sent
        is_verb = self._phrases.knows(content[0])
        is_verb = is_verb or (content[0] in unknown.ORDINARY and scene.at_hand(content[1:]) != [])
        if scene.at_hand(content) and not is_verb:
            name, example = definite(scene.item(content, "")), " ".join(content).upper()
            raise Unclear(f"Say what to do with {name}, as in EXAMINE {example}.")
        may_be_use = command.verb not in ("TAKE", "EXAMINE") and not self._advice.respelled(content)
        if may_be_use and (use := self._use(command)):
            return use
        readings, unfinished = self._phrases.readings(words), self._phrases.unfinished(words)
        if readings and all(reading.verb == "go" for reading in readings):
            # The author's word for GO, before something that is no way.
            raise Unclear(f"Say which way, as in {content[0].upper()} NORTH.")
        readings = [reading for reading in readings if reading.verb != "go"]
        several = {*content[1:]} & {*SEVERAL} - self._nouns.by_word.keys()
        if several and readings:
            if readings[0].verb in ("take", "drop") and several - {"and", "then"}:
                raise Unclear("ALL can't be narrowed down. Name each thing.")
            raise Unclear(ONE_AT_A_TIME)
        for reading in unfinished:
            if all(scene.at_hand(key) for key in _item_keys(reading) if key):
                return self._action(reading)
        for reading in readings:
            if sent := self._with_more(reading):
                return sent
        if readings := readings or unfinished:
            return self._complaint(readings, content)
        raise Unclear(self._advice.on(content))

    def _use(self, command: Command) -> str | None:
        """The USE that a rule is written for, if the words name a tool and what it is used on.

        That may be scenery, or nothing, if the rule is for the tool alone.
        """
        scene = self._scene
        for tool, target in (
            () if self._nouns.called(command.words) else _tools_and_targets(command)
        ):
            alone = command.verb not in ("DROP", "CLOSE") and (
                not target or scene.is_scenery(target)
            )
            keys = (tool,) if alone else (tool, target)
            if all(map(scene.at_hand, keys)):
                reading = Reading("use", keys, ("use", SLOT, "on", SLOT)[: 2 * len(keys)])
                items = tuple(self._item(reading, slot) for slot in range(len(keys)))
                if self._uses.is_written(*items):
                    return self._commands.sent(Action("use", items))
        return None

    def _with_more(self, reading: Reading) -> str | None:
        """A verb of one object, and then a place or a tool."""
        from pyadvent.english.grammar import Command

        scene, verb = self._scene, reading.verb
        for key, more in Command(verb, reading.keys[0]).splits() if len(reading.keys) == 1 else ():
            if not scene.at_hand(key):
                continue
            joint = reading.keys[0][len(key)]
            more = more[1:] if more[0] == "of" and more[1:] else more
            if not (more in FLOOR or scene.is_scenery(more) or scene.at_hand(more)):
                raise Unclear(scene.missing(more))
            if verb == "drop" and scene.at_hand(more) and (holds := scene.item(more, "").holds):
                return self._action(
                    Reading(f"put {holds}", (key, more), ("put", SLOT, holds, SLOT))
                )
            if verb == "use":
                raise Unclear("You can't use that here.")
            if verb == "take off" and joint in ("from", "out"):  # REMOVE
                return self._action(Reading("take", (key,), ("take", SLOT)))
            if verb in _LENIENT or (verb in STANDARD and joint != "with"):
                return self._action(reading._replace(keys=(key,)))
            said = " ".join(" ".join(key) if word == SLOT else word for word in reading.phrase)
            raise Unclear(f"I understand that only as far as {said.upper()}.")
        return None

    def _complaint(self, readings: list[Reading], words: Key) -> str:
        """Of the first object that is not at hand, in the reading that makes most sense."""
        from pyadvent.english.grammar import PREPOSITIONS, Command

        scene = self._scene
        reading = max(readings, key=lambda each: sum(map(bool, map(scene.at_hand, each.keys))))
        if not reading.is_own and reading.verb == "use":  # `use _ _` fits any two words
            reading = next((each for each in readings if each.is_own), reading)
        verb = reading.verb
        slot, key = next((n, k) for n, k in enumerate(reading.keys) if k and not scene.at_hand(k))
        if verb in ("use", "take") and (way := self._ways.named_here(key, scene)):
            return self._commands.going(way)
        if key in _ONESELF:
            raise Unclear(
                "You look much as you always do." if verb == "examine" else "Name a thing instead."
            )
        if verb == "examine" and (scene.is_room(key) or (not key[1:] and key[0] in COMPASS)):
            return self._commands.sent(Action("look"))
        if not (scene.is_scenery(key) or self._nouns.called(key)):
            key = next((first for first, _ in Command(verb, key).splits()), key)
        if scene.at_hand(key) or key[0] in (*PREPOSITIONS, "up"):  # as in `get on the table`
            raise Unclear(self._advice.on(words))
        if verb == "drop" or not scene.is_scenery(key):
            raise Unclear(scene.missing(key, "" if slot else verb))
        if verb == "examine":
            raise Unclear("You see nothing special about that.")
        if slot and verb == "use":
            raise Unclear("You can't use that here.")
        if self._uses and not slot:
            raise Unclear("That is part of the scene: you can only USE something on it.")
        raise Unclear("That is only part of the scene.")


def _item_keys(reading: Reading) -> tuple[Key, ...]:
    return reading.keys[:1] if reading.verb == "ask" else reading.keys


@cache
def _openers() -> re.Pattern[str]:
    from pyadvent.english.grammar import OPENERS

    longest_first = sorted(OPENERS.split(", "), key=len, reverse=True)
    return re.compile(rf"^(({'|'.join(longest_first)}) )+")


def _wordings(line: str) -> Iterator[Key]:
    """The line's words, and then those that are left without `please` and the like."""
    from pyadvent.english.grammar import clauses

    typed = tuple(re.findall(r"[a-z0-9]+", line.lower().replace("'", ""))) or ("?",)
    yield typed
    text = " ".join(word for clause in clauses(line, ".;!?") for word in clause)
    bare = tuple("with" if word == "using" else word for word in _openers().sub("", text).split())
    if bare and bare != typed:
        yield bare


def _after_preposition(words: Key) -> Key:
    from pyadvent.english.grammar import PREPOSITIONS

    return words[1:] if words[1:] and words[0] in PREPOSITIONS else words


def _tools_and_targets(command: Command) -> Iterator[tuple[Key, Key]]:
    """Each way to read the words as a tool and what it is used on, the likeliest first."""
    words, is_use = command.words, command.verb == "USE"
    if words[:1] == ("with",):
        yield words[1:], ()
    for first, second in command.splits():
        preposition = words[len(first)]
        if is_use or preposition not in ("with", "from", "out"):
            yield first, second
        if preposition == "with":
            yield second, first
            yield second, _after_preposition(first)  # dig through the sand with it
        if is_use and preposition == "to":  # to dig, or to open the door
            yield first, _after_preposition(second[1:])
        if command.verb in ("light", "ON") and preposition == "with":
            yield first, second
