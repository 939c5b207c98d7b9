"""Sentences for the caves, which read two words: `pick up the lamp` becomes TAKE LAMP.

Every content word of a line is accounted for, or nothing is sent. A word is accounted for if it is
sent, if it describes what is sent, or if it says what the cave would do anyway, as "with the keys"
does in `unlock the grate with the keys`. A line of one or two words needs nothing left out, so if
it has no better translation it is sent as it was typed.
"""

import re
from collections.abc import Iterable
from itertools import islice

from pyadvent.english import grammar
from pyadvent.english.answers import ONE_AT_A_TIME, Answer, Unclear, answer
from pyadvent.english.grammar import Command
from pyadvent.english.vocabulary import View, Vocabulary
from pyadvent.english.words import DIRECTIONS, FLOOR, PRONOUNS, SEVERAL, WAYS, Phrase

REPLIES = {
    "YES": r"(yes|yeah|yep)( i (do|would|am))?",
    "NO": r"(no|nope)( i (do|would|am) ?no?t)?",
    "Y": "y",
    "N": "n",
}
# Words that add nothing next to a verb, or at the end of its sentence.
PARTICLES = {
    **dict.fromkeys(("light", "fill", "eat", "drink"), ("up",)),
    "pour": ("out",),
    "where": ("is", "are"),
    "save": ("game",),
}
# The caves have no USE. These are the uses that give no puzzle away: alone, and on something.
USES = {
    "KEYS": ("UNLOCK", "UNLOCK"),
    "LAMP": ("ON", ""),
    "FOOD": ("EAT", "FEED"),
    "WATER": ("DRINK", "WATER"),
    "OIL": ("", "OIL"),
}
ADDED_VERBS = ("USE", "give", "put", "insert")  # the caves lack these, so they become others
# What a verb works with, unasked.
TOOLS = {"UNLOCK": "KEYS", "LOCK": "KEYS", "FEED": "FOOD", "WATER": "BOTTLE", "OIL": "BOTTLE"}
HANDS = (("hands",), ("bare", "hands"))
# These verbs find their own target among what is in the room.
AIMED = ("DROP", "THROW", "POUR", "WAVE")
AIMS = ("at", "to", "on", "onto", "over", "across")
INTO = ("in", "into", "inside")
# To go up or down one of these is to go along it.
LEVEL_WAYS = ("road", "gully", "passage", "corridor", "tunnel", "canyon", "hall")
COMMANDS_SEARCHED = 50  # for what "it" means


def translate(line: str, view: View, earlier: Iterable[str] = ()) -> str | Answer:
    """`earlier` gives the lines that the cave has been sent, the latest first."""
    command = grammar.parse(line)
    if command is None:
        return line
    if command.sentence_breaks:
        return answer(ONE_AT_A_TIME)
    try:
        return _Sentence(line, command, Vocabulary(view), earlier).translate()
    except Unclear as unclear:
        return answer(str(unclear))


class _Sentence:
    def __init__(
        self, line: str, command: Command, vocabulary: Vocabulary, earlier: Iterable[str]
    ) -> None:
        self._line = line
        self._typed = line.split()
        clauses = grammar.clauses(line, ",")
        self._words = [word for clause in clauses for word in clause]
        self._has_comma = len(clauses) > 1
        self._command = command
        self._cave = vocabulary
        self._earlier = earlier

    def translate(self) -> str:
        """Raises Unclear."""
        command = self._command
        for reply, pattern in REPLIES.items():
            if re.fullmatch(pattern, " ".join(self._words)):
                return self._line if reply == self._line.strip().upper() else reply
        if self._names_several():
            raise Unclear(ONE_AT_A_TIME)
        sent = self._motion() if command.verb == "GO" else self._action()
        if sent is None and len(self._typed) > 2:
            raise Unclear("Sorry, I don't understand that. Try a verb and one thing, or one way.")
        return self._line if sent is None else sent.upper()

    def _names_several(self) -> bool:
        command, cave = self._command, self._cave
        words = command.words
        if command.verb in ("TAKE", "DROP") and {"all", "everything"} & {*words}:
            return not cave.thing(words)  # "all the coins"
        known = [word for word in words if cave.kind(word) and word not in grammar.PREPOSITIONS]
        listed = command.verb in ("TAKE", "DROP") and {*map(cave.kind, words)} == {"thing"}
        parted = listed or self._has_comma or any(word in SEVERAL for word in words)
        return parted and len(known) + bool(command.direction) > 1 and not cave.thing(words)

    # Moving

    def _motion(self) -> str | None:
        """A direction outranks a place, as in `go down the steps`."""
        way, words = self._command.direction, self._command.words
        if self._command.rank != 1:
            return None
        if way in ("up", "down") and words == ("stream",):
            return f"{way}stream"
        if not words:
            return way or None
        preposition, place = _after_preposition(words)
        if not place:
            return preposition if self._cave.kind(preposition) and not way else None
        if preposition == "out" and not way and {*place} <= {*WAYS}:
            return "out"
        if way in ("up", "down") and not preposition and place[-1] in LEVEL_WAYS:
            way = ""
        if preposition in ("from", "behind", "under") or not self._is_scenery(place):
            return None
        climbing = way in ("up", "down") and self._cave.kind(place[-1])  # "down steps"
        if way and not (preposition or "the" in self._words or climbing):
            return None  # "north quickly": the descriptions have adverbs too
        if way or preposition == "out":
            return way or "out"
        motions = [word for word in place if self._cave.kind(word) == "motion"]
        return motions[0] if motions else preposition if self._cave.kind(preposition) else None

    def _is_scenery(self, phrase: Phrase) -> bool:
        return self._cave.is_place(phrase) or self._is_visible(phrase)

    def _is_visible(self, phrase: Phrase) -> bool:
        thing = self._cave.thing(phrase)
        return thing is not None and self._cave.is_among(thing, self._cave.view.visible)

    # Acting

    def _action(self) -> str | None:
        command, cave = self._command, self._cave
        verb, words = command.verb, command.words
        if words[1:] and words[-1] == "here":
            words = words[:-1]
        if cave.same(verb, "SAY"):
            return self._say(words)
        words = _without(PARTICLES.get(verb, ()), words)
        if verb == "EXAMINE" and "read" in self._words and cave.kind("read"):
            verb = "read"
        if verb == "DROP" and "leave" in self._words and (not words or cave.is_place(words)):
            return "LEAVE"
        if not (cave.kind(verb) or verb in ADDED_VERBS):
            return None
        if not words:
            return verb if cave.kind(verb) else None
        if cave.kind(verb) == "motion" and verb != "EXAMINE":  # CLIMB, CROSS, ENTER
            if words[0] == "up" and words[1:]:
                return "up" if cave.is_place(words[1:]) else self._motion_verb(verb, words[1:])
            return self._motion_verb(verb, _after_preposition(words)[1])
        end = next((at for at, word in enumerate(words) if word in grammar.PREPOSITIONS), None)
        if end is None:
            return self._with_one(verb, words)
        return self._with_two(verb, words[:end], *_after_preposition(words[end:]))

    def _say(self, words: Phrase) -> str | None:
        if len(self._typed) == 2 and self._typed[1].isalnum():
            return None
        said = words[1:] if words[:1] == ("word",) else words
        return None if said[1:] else " ".join([self._command.verb, *said])

    def _motion_verb(self, verb: str, place: Phrase) -> str | None:
        noun = self._cave.thing(place)
        if noun is None and self._cave.is_place(place):
            noun = next((word for word in place if self._cave.kind(word) == "motion"), "")
        return None if noun is None else f"{verb} {noun}".strip()

    def _with_one(self, verb: str, phrase: Phrase) -> str | None:
        cave = self._cave
        if verb in ("ON", "OFF") and phrase == ("light",):  # OFF LIGHT would light it
            return verb
        if verb == "USE":
            return self._use(self._thing(phrase, verb), "")
        if verb in ("give", "feed") and phrase[1:] and cave.same(phrase[-1], "FOOD"):
            return self._with_two(verb, phrase[-1:], "to", phrase[:-1])
        if not cave.kind(verb):
            return None
        if cave.same(verb, "GO"):
            if phrase[-1] in DIRECTIONS and cave.is_place(phrase[:-1]):
                return phrase[-1]  # "follow the stream south"
            if not (cave.kind(phrase[-1]) or "the" in self._words):
                return None  # "turn around": the descriptions have adverbs too
        if (verb == "EXAMINE" or cave.same(verb, "GO", "FIND")) and cave.is_place(phrase):
            return self._motion_verb(verb, phrase)  # FOLLOW STREAM
        if not (cave.is_verb(verb) or verb == "EXAMINE"):
            return None
        return f"{verb} {self._thing(phrase, verb)}".strip()

    def _with_two(self, verb: str, first: Phrase, preposition: str, second: Phrase) -> str | None:
        """A command that names a second thing or a place, for which the cave has no room."""
        cave = self._cave
        other = cave.thing(second) or ""
        has_water = second == ("stream",) or cave.same(other, "BOTTLE")
        drinks = cave.same(verb, "DRINK") and first in ((), ("water",))
        if drinks and preposition == "from" and has_water:
            return " ".join([verb, *first])
        if not (first and second and (cave.is_verb(verb) or verb in ADDED_VERBS)):
            return None
        verb = "DROP" if verb == "put" and preposition in ("on", "onto") else verb
        thing = self._thing(first, verb)
        if verb == "USE":
            # In "use the keys to unlock the grate", the verb is the one that will be sent.
            purpose = second[0] if preposition == "to" and second[1:] else ""
            return self._use(thing, self._thing(second[bool(purpose) :], verb), purpose)
        if verb in ("put", "insert", "DROP") and preposition in INTO and cave.holds(other, thing):
            return f"TAKE {thing}"
        if cave.same(verb, "FILL") and preposition == "with" and cave.holds(thing, other):
            return f"TAKE {other}"
        if verb in ("give", "feed") and preposition == "to" and cave.same(thing, "FOOD") and other:
            return f"FEED {other}"
        if not cave.kind(verb):
            return None
        sent = f"{verb} {thing}".strip().upper()
        if not self._is_implied(verb, thing, preposition, second):
            rest = " ".join(second)
            raise Unclear(f"The cave reads only {sent}, and would not know of the {rest}.")
        return sent

    def _is_implied(self, verb: str, thing: str, preposition: str, rest: Phrase) -> bool:
        """Whether the rest of the sentence says what the cave would do anyway."""
        cave = self._cave
        other = cave.thing(rest) or ""
        if preposition in ("with", *INTO) and cave.same(verb, "TAKE"):
            return cave.holds(other, thing)
        if preposition == "with" and rest in HANDS:
            return cave.same(verb, "KILL")
        if preposition == "with":
            return cave.same(other, *(tool for to, tool in TOOLS.items() if cave.same(verb, to)))
        if preposition in ("from", "off", "out") and cave.same(verb, "TAKE", "FILL"):
            return rest in FLOOR or (self._is_scenery(rest) and not cave.holds(other, thing))
        if preposition in AIMS and cave.same(verb, *AIMED):
            # A lens does not say where the dwarves are.
            return rest in FLOOR or self._is_visible(rest) or cave.same(other, "DWARF")
        return False

    def _thing(self, phrase: Phrase, verb: str) -> str:
        """The cave's word for what a phrase names, or "" to let the cave choose. Raises Unclear."""
        if phrase in PRONOUNS:
            return self._referent(phrase[0], verb)
        if (thing := self._cave.thing(phrase)) is None:
            raise Unclear(self._cave.no_such(phrase))
        return thing

    def _referent(self, pronoun: str, verb: str) -> str:
        """The thing of the last action. Only what is carried stays "it" when the player moves."""
        cave = self._cave
        visible, carried = cave.view.visible, cave.view.carried
        dropping = cave.same(verb, "DROP", "THROW")
        candidates = (*(() if dropping else visible), *(() if verb == "TAKE" else carried))
        if pronoun == "them":  # "set of keys" has a plural, and "brass lantern" has none
            candidates = tuple(each for each in candidates if re.search(r"[^s]s\b", each.name))
        for line in islice(self._earlier, COMMANDS_SEARCHED if dropping else 1):
            words = line.split()[:2]
            named = next((word for word in words if cave.kind(word) == "thing"), None)
            if named and cave.is_among(named, candidates):
                return named
            if named or any(cave.same(word, "TAKE") for word in words):
                break
        if len(candidates) == 1 and (dropping or verb == "TAKE"):
            return candidates[0].word
        if dropping or verb in ADDED_VERBS:
            raise Unclear(f"I don't know what '{pronoun}' means just now.")
        return ""

    def _use(self, tool: str, target: str, purpose: str = "") -> str:
        cave = self._cave
        for name, verbs in USES.items():
            verb = verbs[bool(target)]
            if cave.same(tool, name) and cave.same(purpose or verb, verb):
                return f"{verb} {target or ('' if name == 'KEYS' else tool)}".strip()
        raise Unclear(f"The cave has no word USE. Say what to do with the {tool}.")


def _without(particles: Phrase, words: Phrase) -> Phrase:
    if words and words[0] in particles:
        return words[1:]
    return words[:-1] if words and words[-1] in particles else words


def _after_preposition(words: Phrase) -> tuple[str, Phrase]:
    """The leading preposition, if any, and the rest. "Out of" counts as one."""
    if words[0] not in grammar.PREPOSITIONS:
        return "", words
    return words[0], words[2 if words[:2] in (("out", "of"), ("off", "of")) else 1 :]
