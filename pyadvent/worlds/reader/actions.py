"""Reads the author's verbs, and the actions that the headings of rules name."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from pyadvent.english.words import ARTICLES, nearest
from pyadvent.worlds.model import MAX_NAME, Pattern
from pyadvent.worlds.names import key_of
from pyadvent.worlds.reader.keywords import VERB
from pyadvent.worlds.reader.outline import Entry, Mistake, Span, expected, quoted, transposed
from pyadvent.worlds.reader.scope import MAX_DECLARED, Context, Scope
from pyadvent.worlds.verbs import ASIDES, SLOT, STANDARD, Phrase, Verb

MAX_HEADING = 4 * MAX_NAME  # each way to part it into two names is tried
MAX_PHRASES = 20  # that an author gives one verb
MAX_ALIKE = 50  # phrases that start with one word, as a heading is tried against each
ANY = ("anything", "something", "anyone", "someone", "anybody", "somebody", "anywhere")

_OPTIONAL = ("use", "lock", "unlock")  # their second objects may be left out
_OWNERS = {
    phrase: verb.name
    for verb in STANDARD.values()
    for phrase in (verb.phrases if verb.name in _OPTIONAL else verb.phrases[:1])
}
_OR = re.compile(r",?\s+or\s+|,", re.IGNORECASE)
_EXCEPT = re.compile(r",?\s+(?:except|but)\s+", re.IGNORECASE)
_PREPOSITION = re.compile(r"\b(in|on|with)\b", re.IGNORECASE)


class VerbReader:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._verbs = scope, scope.world.verbs
        self._count = 0
        self._alike: Counter[str] = Counter()

    # verb PHRASE {, PHRASE}
    def read(self, entry: Entry) -> None:
        outline, verbs = self._scope.outline, self._verbs
        self._count += 1
        if self._count > MAX_DECLARED:
            raise Mistake(entry.keyword, f"a world may have at most {MAX_DECLARED} verbs")
        first, *spans = outline.short(entry.rest).without_colon().listed() or [entry.rest]
        phrase = self._phrase(first)
        if not (name := _OWNERS.get(phrase)):
            name = " ".join("something" if word == SLOT else word for word in phrase)
            name += " alone" * (name in STANDARD)
            self._claim(first, phrase)
            verbs[name] = Verb(name, (phrase,), "Nothing happens.", entry.line)
        for line in VERB.entries(outline, entry.below)[0]:
            with outline.noting():
                if line.key == "alias":
                    spans += outline.value(line).listed()
                elif name in STANDARD:
                    advice = f"write a rule, as in 'instead of {first.text}: ...'"
                    raise Mistake(line.keyword, f"a standard verb has its own replies: {advice}")
                elif reply := outline.prose(line):
                    verbs[name] = verbs[name]._replace(reply=reply)
        for span in spans[:MAX_PHRASES]:
            with outline.noting():
                self._alias(name, span)
        if spans[MAX_PHRASES:]:
            raise Mistake(spans[MAX_PHRASES], f"a verb may have at most {MAX_PHRASES} aliases")

    def _alias(self, name: str, span: Span) -> None:
        phrase, verb = self._phrase(span), self._verbs[name]
        if phrase in verb.phrases:
            return
        if phrase.count(SLOT) not in {each.count(SLOT) for each in verb.phrases}:
            count = ("no", "one", "two")[verb.objects]
            raise Mistake(span, f"like its verb, this needs {count} of the word 'something'")
        if phrase in _OWNERS:
            raise Mistake(span, f"{quoted(span)} is a standard verb: put it first, after 'verb'")
        self._claim(span, phrase)
        self._verbs[name] = verb._replace(phrases=(*verb.phrases, phrase))

    def _claim(self, span: Span, phrase: Phrase) -> None:
        """Takes a phrase away from any standard verb that has it."""
        self._scope.once(("phrase", phrase), span, "a verb already has this phrase")
        self._alike[phrase[0]] += 1
        if self._alike[phrase[0]] > MAX_ALIKE:
            raise Mistake(span, f"at most {MAX_ALIKE} phrases may start with '{phrase[0]}'")
        for name in STANDARD:
            verb = self._verbs[name]
            if phrase in verb.phrases:
                rest = tuple(each for each in verb.phrases if each != phrase)
                self._verbs[name] = verb._replace(phrases=rest)

    def _phrase(self, span: Span) -> Phrase:
        words = key_of(self._scope.outline.name_in(span))
        phrase = tuple(SLOT if word in ANY else word for word in words)
        if not phrase or phrase[0] == SLOT:
            raise expected(span, "a verb, as in 'verb rub something'")
        if phrase.count(SLOT) > 2:
            raise Mistake(span, "a verb may have at most two objects")
        if f"{SLOT} {SLOT}" in " ".join(phrase):
            raise Mistake(
                span, "put a word between the objects, as in 'tie something to something'"
            )
        if (len(phrase) == 1 and phrase[0] in (*ASIDES, "g")) or self._scope.is_direction(span):
            raise Mistake(span, f"{quoted(span)} has another meaning, and cannot be a verb")
        return phrase


class ActionReader:
    """All verbs must have been read."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    @cached_property
    def _phrases(self) -> dict[str, list[tuple[Verb, Phrase]]]:
        """By their first words."""
        phrases: dict[str, list[tuple[Verb, Phrase]]] = {}
        for verb in self._scope.world.verbs.values():
            for phrase in verb.phrases:
                phrases.setdefault(phrase[0], []).append((verb, phrase))
        return phrases

    # ITEM [in|on|with ITEM]
    def use(self, span: Span, context: Context) -> Pattern:
        scope = self._scope
        _check_length(span)
        if not span.text and context.it:
            return Pattern("use", context.it, 0)
        halves = [
            (span.cut(0, match.start()), span.cut(match.end()))
            for match in _PREPOSITION.finditer(span.text)
        ]
        if scope.is_item(span) or not halves:
            return Pattern("use", self._item(span, context), 0)
        first, second = max(halves, key=lambda pair: sum(map(scope.is_item, pair)))
        return Pattern("use", self._item(first, context), self._item(second, context))

    # ACTIONS [except ACTIONS]
    def read(self, span: Span, context: Context) -> tuple[list[Pattern], list[Pattern]]:
        _check_length(span)
        for match in _EXCEPT.finditer(span.text):
            actions = self._actions(span.cut(0, match.start()), context, [])
            return actions, self._actions(span.cut(match.end()), context, actions)
        return self._actions(span, context, []), []

    # ACTION {or ACTION|OBJECT}
    def _actions(self, span: Span, context: Context, earlier: list[Pattern]) -> list[Pattern]:
        """`taking or dropping lamp` and `taking lamp or sword` are each two whole actions."""
        try:
            return self._owned(self._action(span, context)[0], context)
        except Mistake:
            if not (earlier or _OR.search(span.text)):
                raise
        patterns: list[Pattern] = []
        group = earlier[-1:]  # the actions whose verbs a further object goes with
        lacking: list[Pattern] = []
        for part in _alternatives(span):
            try:
                found, bare = self._action(part, context)
            except Mistake:
                if not (group and group[0].verb) or self._verb_word(part):
                    raise
                patterns += (self._with_last_object(each, part, context) for each in group)
                continue
            if bare:
                lacking += found
            else:
                group = [each._replace(item=found[0].item) for each in lacking] + found
                patterns += group
                lacking = []
        return self._owned(patterns + lacking, context)

    def _owned(self, patterns: list[Pattern], context: Context) -> list[Pattern]:
        """Under an item, an action that names nothing is one on that item."""
        return [
            pattern._replace(item=context.it)
            if context.it and pattern[1:] == (None, None, None) and self.objects(pattern, True)
            else pattern
            for pattern in patterns
        ]

    def objects(self, pattern: Pattern, at_most: bool = False) -> int:
        """How many items its actions are sure to have, or else may have."""
        if pattern.verb is None:
            return 2 if at_most else int(pattern.item is not None)
        if pattern.verb in _OPTIONAL and not at_most:
            return 1 + bool(pattern.other)
        return self._scope.world.verbs[pattern.verb].objects - (pattern.verb in ("go", "ask"))

    def _with_last_object(self, pattern: Pattern, span: Span, context: Context) -> Pattern:
        if pattern.verb == "go":
            return pattern._replace(direction=self._scope.direction(span))
        if pattern.verb == "ask" and (pattern.other or not self._scope.is_item(span)):
            return pattern._replace(other=self._scope.topic(span))
        if not self.objects(pattern):
            raise self._no_verb(span)
        item = self._item(span, context)
        return pattern._replace(other=item) if pattern.other else pattern._replace(item=item)

    def _verb_word(self, span: Span) -> str | None:
        """Its first word, as a verb's phrases have it."""
        word = "".join(key_of(span.first_word()[0].text))
        return next((stem for stem in _stems(word) if stem in self._phrases), None)

    def _no_verb(self, span: Span) -> Mistake:
        word, rest = span.first_word()
        if not word.text:
            return expected(word, "an action, such as 'taking lamp'")
        stems = _stems(word.text.lower())
        if {*stems} & {*ASIDES}:
            return Mistake(word, f"{quoted(word)} takes no time, and can have no rules")
        if {*stems} & {"enter", "leave"}:
            return Mistake(word, "write 'on entering ROOM', 'on leaving ROOM' or 'going north'")
        example = "verb rub something" if rest.text else "verb jump"

        def message() -> str:
            stem = re.sub("(in?|n)g$", "", word.text.lower())
            forms = (f"{stem}ing", *transposed(word.text.lower()))
            meant = (each for form in forms for each in _stems(form) if each in self._phrases)
            near = next(meant, None) or nearest(stem, self._phrases)
            guess = f"Did you mean '{near}'? If not, add" if near else "Add"
            return f"there is no verb {quoted(word)}. {guess} an entry for it, as in '{example}'"

        return Mistake(word, message)

    def _action(self, span: Span, context: Context) -> tuple[list[Pattern], bool]:
        """What the words can mean, and whether they are a verb that wants an item and has none."""
        if key_of(span.text) in (("anything",), ("doing", "anything")):
            return [Pattern()], False
        if not (first := self._verb_word(span)):
            raise self._no_verb(span)
        words = [span.group(match, 0) for match in re.finditer(r"\S+", span.text)][1:]
        words[:-1] = [word for word in words[:-1] if word.text.lower() not in ARTICLES]  # or room A
        # The best reading leaves out the least of its phrase, and has the most of its words.
        readings: dict[tuple[int, int], list[tuple[Verb, list[Span]]]] = {}
        for verb, phrase in self._phrases[first]:
            for length in range(len(phrase), 0 if phrase[-1] == SLOT else len(phrase) - 1, -1):
                for slots in _matches(phrase[1:length], words, span):
                    rank = len(phrase) - length, len(slots) - length
                    readings.setdefault(rank, []).append((verb, slots))
        mistakes: list[tuple[int, Mistake]] = []
        for rank in sorted(readings):
            patterns: dict[Pattern, bool] = {}
            for verb, slots in readings[rank]:
                try:
                    for pattern in self._patterns(verb, slots, context, whole=not rank[0]):
                        patterns[pattern] = not slots and bool(self.objects(pattern))
                except Mistake as mistake:
                    mistakes.append((rank[1], mistake))
            if patterns:
                return list(patterns), all(patterns.values())
        if mistakes:
            raise min(mistakes, key=lambda each: each[0])[1]
        usual = " ".join(self._phrases[first][0][1]).replace(SLOT, "something")
        advice = f"write '{usual}', or add a 'verb' in which 'something' stands for each object"
        if first in ("search", "look"):
            advice = "write 'examining' and an item, which also answers SEARCH and LOOK UNDER"
        raise Mistake(span, f"{quoted(span)} fits no verb: {advice}")

    def _patterns(
        self, verb: Verb, slots: list[Span], context: Context, whole: bool
    ) -> list[Pattern]:
        scope = self._scope
        if not slots:
            return [Pattern(verb.name)]
        if verb.name == "go":
            way = slots[0].cut(3) if slots[0].text.lower().startswith("to ") else slots[0]
            return [Pattern("go", direction=None if _is_any(way) else scope.direction(way))]
        items = self._items(slots[0], context)
        others: list[int | None]
        if len(slots) == 1:
            others = [0 if whole and verb.name == "use" else None]
        elif verb.name != "ask":
            others = self._items(slots[1], context)
        elif _OR.search(slots[1].text):  # what follows may be another action
            raise expected(slots[1], "one topic")
        else:
            others = [None if _is_any(slots[1]) else scope.topic(slots[1])]
        return [Pattern(verb.name, item, other) for item in items for other in others]

    # ITEM {or ITEM}
    def _items(self, span: Span, context: Context) -> list[int | None]:
        with suppress(Mistake):
            return [self._item(span, context)]
        return [self._item(part, context) for part in _alternatives(span)]

    def _item(self, span: Span, context: Context) -> int | None:
        if _is_any(span) and not (context.is_use and self._scope.is_item(span)):
            return None
        return self._scope.subject(span, context)


def _alternatives(span: Span) -> list[Span]:
    ends = [0, *(at for match in _OR.finditer(span.text) for at in match.span()), len(span.text)]
    return [span.cut(start, stop) for start, stop in zip(ends[::2], ends[1::2], strict=True)]


def _is_any(span: Span) -> bool:
    return span.text.lower().removesuffix(" else") in ANY


def _check_length(span: Span) -> None:
    if len(span.text) > MAX_HEADING:
        raise Mistake(span, f"a rule's heading may have at most {MAX_HEADING} characters")


def _stems(word: str) -> list[str]:
    """The verbs that a word may be a form of: take, drop and tie for taking, dropping and tying."""
    if not word.endswith("ing"):
        return [word]
    stem = word[:-3]
    undoubled = stem[:-1] if stem[-1:] == stem[-2:-1] else stem
    return [word, stem, stem + "e", undoubled, re.sub("y$", "ie", stem)]


def _matches(phrase: Phrase, words: list[Span], whole: Span) -> Iterator[list[Span]]:
    """Each way in which the words fit a phrase, as what stands in its slots."""
    if not (phrase and words):
        if not (phrase or words):
            yield []
    elif phrase[0] != SLOT:
        if key_of(words[0].text) == phrase[:1]:
            yield from _matches(phrase[1:], words[1:], whole)
    else:
        for count in range(1 if phrase[1:] else len(words), len(words) + 1):
            for rest in _matches(phrase[1:], words[count:], whole):
                end = words[count - 1].column + len(words[count - 1].text)
                yield [whole.cut(words[0].column - whole.column, end - whole.column), *rest]
