"""The menus of any game, from the words and things of its lens."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from pyadvent.job.job import Job
from pyadvent.programs.lens import Thing, Word
from pyadvent.shell.vocabulary import noun_for, view_of, word_in

# A word of the paper, a thing by its name, the start of a command with two things, or a key.
Topic = Literal["word", "thing", "target", "take", "drop", "use", "go", "more"]

# Of those that a program takes for the same verb, the first is offered.
VERBS = (
    "examine", "use", "open", "close", "light", "off", "wave", "throw", "fill", "pour", "eat",
    "drink", "feed", "read", "rub", "attack", "strike", "break", "wake", "blast", "move", "push",
    "pull", "raise", "lower", "tie", "untie", "ring", "burn", "inflate", "board", "wind",
)  # fmt: skip
WITH_TWO = (
    ("use", "on"), ("put", "in"), ("give", "to"), ("throw", "at"), ("tie", "to"),
    ("attack", "with"), ("unlock", "with"), ("burn", "with"), ("inflate", "with"),
    ("turn", "with"), ("dig", "with"),
)  # fmt: skip
LABELS = {"off": "Put out"}
MOTIONS = ("back", "forward", "left", "right", "enter", "cross", "climb", "crawl", "jump")
COMMANDS = ("hint", "inventory", "again", "score", "search", "wait", "help", "info", "quit")
STREAMS, ALONG_A_STREAM = ("stream", "streambed"), ("downstream", "upstream")
CHANT = "FEE"  # the cave keeps the giant's magic words among its verbs

_WORD = re.compile(r"[a-z0-9]+")
_QUOTED = re.compile(r"""(?<!\w)["']([\w\s]{2,40})[.!]?["'](?!\w)""")
_TURNS_SEARCHED = 50  # for the description of this place


class Choice(NamedTuple):
    """It sends `line`, or else opens another menu."""

    label: str
    line: str = ""
    opens: tuple[Topic, str] | None = None


class Menu(NamedTuple):
    title: str
    choices: list[Choice]
    empty: str = ""  # what to say if there are none


class Menus:
    def __init__(self, job: Job, english: bool) -> None:
        self._job, self._view, self._english = job, view_of(job), english
        self._carried = _named(self._view.carried)
        self._visible = _named(self._view.visible)
        self._at_hand = self._carried | self._visible
        lens = job.program.lens
        self._reads_sentences = job.program.is_world or bool(lens and lens.sentences)

    def word(self, word: str) -> Menu:
        if not self._view.lookup(word) and self._is(word.removesuffix("s"), "thing"):
            word = word.removesuffix("s")  # "a bundle of rods"
        known = self._meaning(word)
        if thing := self._thing_called(word):
            return self.thing(thing.name)
        if known is None:
            choices = [Choice(f"Say {word}", f"SAY {word.upper()}")] if self._is("say") else []
        elif known.kind == "thing":
            choices = self._verbs(word, carried=False)
        elif self._is_magic(word):
            choices = [_saying(word)]
        elif known.kind == "motion" and not self._is_look(word):
            choices = [_going(way) for way in self._ways_by(word)]
        else:
            choices = [_plain(word)]
        return Menu(word.capitalize(), choices)

    def thing(self, name: str) -> Menu:
        thing = self._at_hand.get(name)
        if thing is None:
            return Menu(name.capitalize(), [], "It is not here.")
        noun = self._noun(thing)
        if self._is(thing.word, "motion"):  # the steps
            return Menu(name.capitalize(), [_going(noun)])
        choices = self._verbs(noun, carried=name in self._carried)
        if self._reads_sentences and len(self._at_hand) > 1:
            choices += (
                Choice(f"{verb.capitalize()} {to}…", opens=("target", f"{verb} {noun} {to}"))
                for verb, to in WITH_TWO
                if self._is(verb)
            )
        return Menu(name.capitalize(), choices)

    def target(self, start: str) -> Menu:
        """The things that could end a command such as `use key on`."""
        named = f" {start} "
        choices = [
            Choice(name.capitalize(), f"{start} {noun}".upper())
            for name, thing in self._at_hand.items()
            if f" {(noun := self._noun(thing))} " not in named
        ]
        return Menu(start.capitalize(), choices)

    def handling(self, verb: str) -> Menu:
        things = self._visible if verb == "take" else self._carried
        choices = [
            Choice(name.capitalize(), f"{verb} {self._noun(thing)}".upper())
            for name, thing in things.items()
            if not self._is(thing.word, "motion")
        ]
        if choices[1:] and (self._english or self._reads_sentences):
            choices.append(Choice("All", f"{verb.upper()} ALL"))
        empty = "You see nothing to take." if verb == "take" else "You have nothing to drop."
        return Menu(verb.capitalize(), choices, empty)

    def things(self) -> Menu:
        choices = [
            Choice(name.capitalize(), opens=("thing", name))
            for name, thing in self._at_hand.items()
            if not self._is(thing.word, "motion")
        ]
        return Menu("Do something with", choices, "Nothing is at hand. Tap a word on the paper.")

    def ways(self) -> Menu:
        """The places that the last description named, then the ways to move that any place has."""
        words = filter(self._is_way, _WORD.findall(self._description().lower()))
        own = _WORD.findall((self._view.here or "").lower())  # which seldom lead anywhere
        named = sorted((way for word in words for way in self._ways_by(word)), key=own.__contains__)
        general = [word for word in MOTIONS if self._view.lookup(word)]
        choices = [_plain(word) for word in self._distinct([*named, *general])]
        choices += map(_saying, self._magic_words())
        if self._job.program.is_world or self._is_shells("exits"):
            choices.append(_plain("exits"))
        return Menu("Go", choices)

    def commands(self) -> Menu:
        words = [word for word in COMMANDS if self._view.lookup(word) or self._is_shells(word)]
        return Menu("More", [_plain(word) for word in words])

    def _ways_by(self, word: str) -> list[str]:
        along = ALONG_A_STREAM if word in STREAMS else ()
        return [*filter(self._view.lookup, along), word]

    def _verbs(self, noun: str, carried: bool) -> list[Choice]:
        verbs = [verb for verb in ("drop" if carried else "take", *VERBS) if self._is(verb)]
        return [
            Choice(LABELS.get(verb, verb.capitalize()), f"{verb} {noun}".upper())
            for verb in self._distinct(verbs)
        ]

    def _thing_called(self, word: str) -> Thing | None:
        """What is at hand by that word, or has it in its name. The room's things come first."""
        things = [*self._visible.values(), *self._carried.values()]
        for thing in things:
            if self._same(word, thing.word.split()[-1]):
                return thing
        if self._meaning(word) or word in ("of", "in", "the", "and", "or"):
            return None
        return next((thing for thing in things if word in _WORD.findall(thing.name.lower())), None)

    def _description(self) -> str:
        described = self._view.descriptions()
        for turn in reversed(self._job.so_far[-_TURNS_SEARCHED:]):
            lines = (" ".join(line.upper().split()) for line in turn.output.splitlines())
            if text := " ".join(line for line in lines if line in described):
                return text
        return "" if described else self._job.present.output

    def _magic_words(self) -> list[str]:
        """Those that the paper has quoted, or the player has used.

        A word that was only mentioned in passing can be tapped there, but is not shown to be magic.
        """
        met = (
            word
            for turn in self._job.so_far
            for word in _quoted_or_typed(turn.output, turn.event.text)
        )
        return [word for word in dict.fromkeys(met) if self._is_magic(word)]

    def _meaning(self, word: str) -> Word | None:
        """None also for a word that is no use alone."""
        known = self._view.lookup(word)
        return None if known is None or known.kind in ("adjective", "preposition") else known

    def _noun(self, thing: Thing) -> str:
        return noun_for(thing, self._view)

    def _distinct(self, words: Iterable[str]) -> list[str]:
        firsts: list[str] = []
        for word in words:
            if not any(word == first or self._are_synonyms(word, first) for first in firsts):
                firsts.append(word)
        return firsts

    def _are_synonyms(self, word: str, other: str) -> bool:
        """A world's N2 has the number of N, and is another way."""
        return word.isalpha() and other.isalpha() and self._same(word, other)

    def _same(self, word: str, other: str) -> bool:
        one, two = self._view.lookup(word), self._view.lookup(other)
        return bool(one and two and (one.kind, one.number) == (two.kind, two.number))

    def _is(self, word: str, kind: str = "verb") -> bool:
        known = self._view.lookup(word)
        return known is not None and known.kind == kind

    def _is_way(self, word: str) -> bool:
        """Whether it is a motion that the pad has no key for."""
        known = self._view.lookup(word)
        if known is None or known.kind != "motion" or known.magic or self._is_look(word):
            return False
        has_key = self._same(word, "in") or self._same(word, "out")
        return not (has_key or (known.direction and word.isalpha()))

    def _is_look(self, word: str) -> bool:
        return self._same(word, "look")

    def _is_magic(self, word: str) -> bool:
        known = self._view.lookup(word)
        return bool(known and known.magic) or self._same(word, CHANT)

    def _is_shells(self, word: str) -> bool:
        return self._english and word_in(self._job, word) is not None


def _named(things: Iterable[Thing]) -> dict[str, Thing]:
    return {thing.name: thing for thing in things if thing.word}


def _quoted_or_typed(paper: str, typed: str) -> Iterator[str]:
    for text in (typed, *_QUOTED.findall(paper)):
        yield from _WORD.findall(text.lower())


def _plain(word: str) -> Choice:
    return Choice(word.capitalize(), word.upper())


def _going(word: str) -> Choice:
    return Choice(f"Go: {word}", word.upper())


def _saying(word: str) -> Choice:
    return Choice(f"Say {word}", word.upper())
