"""Reads rules, and what is read as rules: timers, refusals, and characters' answers and walks."""

import re
from dataclasses import replace
from enum import IntEnum

from pyadvent.worlds.model import (
    CARRIED,
    HERE,
    IT,
    MAX_NUMBER,
    OTHER,
    All,
    Arithmetic,
    At,
    Chance,
    Compare,
    Condition,
    Count,
    Counter,
    Dark,
    Describe,
    Effect,
    Either,
    Flag,
    Guard,
    If,
    Item,
    Moment,
    Move,
    MovePlayer,
    Near,
    Not,
    Pattern,
    PlayerIn,
    Room,
    Rule,
    SetCounter,
    SetFlag,
    flattened,
)
from pyadvent.worlds.reader import movement, numbers
from pyadvent.worlds.reader.actions import ANY, ActionReader
from pyadvent.worlds.reader.conditions import MAX_DEPTH, ConditionReader, check_certain
from pyadvent.worlds.reader.effects import ALONE, EffectReader
from pyadvent.worlds.reader.keywords import BRANCHES, RULE
from pyadvent.worlds.reader.outline import Entry, Mistake, Span, expected, unknown, whole_number
from pyadvent.worlds.reader.scope import Context, Scope

_MOMENTS: dict[str, Moment] = {
    "before": "before", "instead of": "instead", "after": "after", "on entering": "entering",
    "on leaving": "leaving", "at start": "start", "at the start": "start", "every turn": "turn",
}  # fmt: skip
_TURNS = re.compile(r"(\S*)(?:\s+turns?)?", re.IGNORECASE)


class _Rank(IntEnum):
    """Rules are tried by rank, and then in the order of the file."""

    FIRST = 0  # timers count, and followers come, before other rules look
    USUAL = 1
    LAST = 2  # refusals, answers to anything, and what must see the others' work


def is_heading(entry: Entry) -> bool:
    """Under an item, `on` may also say where it is."""
    word = entry.rest.first_word()[0].text.lower()
    if entry.key == "on":
        return word in ("entering", "leaving")
    return entry.key in ("before", "instead", "after", "use", "at", "every")


# timer NAME: DIGITS turns
def declare_timer(scope: Scope, entry: Entry) -> int:
    number, rest = numbers.declare(scope, entry)
    turns = scope.timers[number] = 1
    with scope.outline.noting():
        if not (rest.text and (match := _TURNS.fullmatch(rest.text))):
            raise expected(rest, "its length, as in 'timer fuse: 3 turns'")
        turns = whole_number(rest.group(match, 1), "a number of turns", 1, MAX_NUMBER - 1)
    scope.timers[number] = turns
    scope.world.counters[number - 1] = scope.world.counter(number)._replace(most=turns + 1)
    return number


class RuleReader:
    def __init__(self, scope: Scope, conditions: ConditionReader) -> None:
        self._scope, self._outline, self._conditions = scope, scope.outline, conditions
        self._actions = ActionReader(scope)
        self._effects = EffectReader(scope, conditions)
        self._rules: list[tuple[_Rank, Rule]] = []

    def finish(self) -> None:
        self._visits()
        self._late_arrivals()
        self._rules.sort(key=lambda each: (each[0], each[1].line))
        self._scope.world.rules = [rule for _, rule in self._rules]
        if not self._outline.report.errors:  # or the line that sets it may be one that has them
            for name, span in self._conditions.tested.items():
                with self._outline.noting():
                    if name not in self._effects.flags_set:
                        raise unknown(span, "rule that sets", self._effects.flags_set)

    def _late_arrivals(self) -> None:
        """A timer that starts on entering allows for this turn's count.

        None is to come as the game opens, or after a `turn` rule has moved the player. A flag marks
        those arrivals, and the allowance is then taken back.
        """
        timers = self._effects.started_on_entering
        if not timers:
            return
        late, line = self._scope.flag("Late Arrival"), min(timers.values())
        self._rules = [
            (rank, self._marking_moves(rule, late) if rule.moment == "turn" else rule)
            for rank, rule in self._rules
        ]
        self._add(Rule("start", effects=(SetFlag(late, True, line=line),), line=line))
        effects: list[Effect] = [SetFlag(late, False, line=line)]
        for timer, at in timers.items():
            turns = self._scope.timers[timer]
            cut = SetCounter(timer, turns, line=at)
            effects.append(If(Compare(">", Count(timer), turns), (cut,), line=at))
        rule = Rule("entering", (), (), (Guard(Flag(late), line),), tuple(effects), line=line)
        self._add(rule, rank=_Rank.LAST)

    def _marking_moves(self, rule: Rule, flag: int) -> Rule:
        marked = replace(rule, effects=_with_moves_marked(rule.effects, flag))
        if span := self._scope.places.pop(rule, None):
            self._scope.places[marked] = span
        return marked

    def _visits(self) -> None:
        """A room counts as visited once its `entering` rules have run.

        One that moves the player cuts the rest short. A second flag then carries the news on.
        """
        entering = (rule for _, rule in self._rules if rule.moment == "entering")
        hurried = any(
            isinstance(each, MovePlayer) for rule in entering for each in flattened(rule.effects)
        )

        def setting(flag: int, condition: Condition, line: int, rank: _Rank) -> None:
            guards, effects = (Guard(condition, line),), (SetFlag(flag, True, line=line),)
            self._add(Rule("entering", guards=guards, effects=effects, line=line), rank=rank)

        for room, (flag, line) in self._conditions.visits.items():
            setting(flag, PlayerIn(room), line, _Rank.LAST)
            if hurried:
                entered = self._scope.flag(f"Entered {self._scope.world.room(room).mark}")
                setting(flag, Flag(entered), line, _Rank.FIRST)
                setting(entered, PlayerIn(room), line, _Rank.FIRST)

    def _add(self, rule: Rule, span: Span | None = None, rank: _Rank = _Rank.USUAL) -> None:
        """A rule with a span is the author's own, and may be warned of."""
        self._rules.append((rank, rule))
        if span:
            self._scope.places[rule] = span

    # HEADING: TEXT | HEADING, with guards and effects under it
    def read(self, entry: Entry, owner: Room | Item | None = None) -> None:
        it = owner.number if isinstance(owner, Item) else 0
        context = Context(it, moment="instead", is_use=entry.key == "use", damaged=True)
        head, text = entry.rest.at_colon()
        if context.is_use and self._is_all_heading(entry, context):
            head, text = entry.rest.without_colon(), text.cut(0, 0)
        heading = Rule("instead")
        with self._outline.noting():
            heading, context = self._qualified(entry, head, context._replace(damaged=False))
        guards = [Guard(PlayerIn(owner.number), entry.line)] if isinstance(owner, Room) else []
        guards += heading.guards
        place = head if head.text else entry.keyword
        more, effects, once = self._body(entry._replace(rest=text), place, context)
        moment, actions, exceptions = heading.moment, heading.actions, heading.exceptions
        self._add(
            Rule(moment, actions, exceptions, (*guards, *more), effects, once, entry.line), place
        )

    def _is_all_heading(self, entry: Entry, context: Context) -> bool:
        """The names after `use` may hold a colon."""
        lines = list(self._outline.entries(entry.below))
        if not (lines and lines[0].key in RULE.known):
            return False
        try:
            self._actions.use(entry.rest.without_colon(), context)
        except Mistake:
            return False
        return True

    # HEADING [in ROOM] [if|unless CONDITION]
    def _qualified(self, entry: Entry, head: Span, context: Context) -> tuple[Rule, Context]:
        """A name may hold `in` or `if`, so the heading is first tried whole."""
        self._outline.short(head)
        try:
            heading = self._heading(entry, head, context)
        except Mistake:
            proviso = re.search(r"(?<!\S)(if|unless)\s", head.text, re.IGNORECASE)
            where = re.fullmatch(r"(?:.*\s)?(in)\s(.+)", head.text, re.IGNORECASE)
            if proviso:
                heading, context = self._qualified(entry, head.cut(0, proviso.start()), context)
                span = head.cut(proviso.start())
                guards = _guards(self._conditions.proviso(span, context)[1], span)
            elif where and self._scope.is_room(head.group(where, 2)):
                heading = self._heading(entry, head.cut(0, where.start(1)), context)
                guards = [Guard(self._in_any(head.group(where, 2)), entry.line)]
            else:
                raise
            heading = replace(heading, guards=(*heading.guards, *guards))
        return heading, self._context(heading, context)

    def _heading(self, entry: Entry, head: Span, context: Context) -> Rule:
        """A rule with only what its heading says."""
        if entry.key == "use":
            return Rule("instead", (self._actions.use(head, context),))
        words, span = entry.key, head
        while words not in _MOMENTS and span.text and len(words.split()) < 3:
            word, span = span.first_word()
            words += f" {word.text.lower()}"
        if words not in _MOMENTS:
            known = [f"'{each}'" for each in _MOMENTS if each.startswith(entry.key)]
            advice = ". To say where an item is, write 'in'" * (
                entry.key == "at" and context.it > 0
            )
            raise Mistake(entry.keyword, f"expected {' or '.join(known)}{advice}")
        moment = _MOMENTS[words]
        if moment in ("before", "instead", "after"):
            actions, exceptions = self._actions.read(span, context)
            return Rule(moment, tuple(actions), tuple(exceptions))
        if not span.text or span.text.lower() in ANY:
            return Rule(moment)
        if moment in ("start", "turn"):
            raise Mistake(span, f"'{words}' stands alone: put a condition on the next line")
        return Rule(moment, guards=(Guard(self._in_any(span), entry.line),))

    # ROOM {or ROOM}
    def _in_any(self, span: Span) -> Condition:
        parts = [span]
        if not self._scope.is_room(self._outline.short(span)):
            commas = re.sub(r"(?i),?\sor\s", lambda match: ",".ljust(len(match[0])), span.text)
            parts = span._replace(text=commas).listed() or parts
        rooms = tuple(PlayerIn(self._scope.room(part).number) for part in parts)
        return rooms[0] if len(rooms) == 1 else Either(rooms)

    def _context(self, heading: Rule, context: Context) -> Context:
        """An object that is the same in all a rule's actions is known as it is read."""
        sure = min(map(self._actions.objects, heading.actions), default=0)
        items = {pattern.item for pattern in heading.actions}
        others = {pattern.other for pattern in heading.actions}
        thing = 0 if sure < 1 else (items.pop() or IT) if len(items) == 1 else IT
        other = 0 if sure < 2 else (others.pop() or OTHER) if len(others) == 1 else OTHER
        return Context(context.it or thing, thing, other, heading.moment, context.is_use)

    def _body(
        self, entry: Entry, place: Span, context: Context
    ) -> tuple[list[Guard], tuple[Effect, ...], int]:
        """A rule's guards, its effects, and the line of its `once`."""
        outline = self._outline
        if entry.rest.text:
            return [], (self._effects.saying(entry, context),), 0
        lines, whole = RULE.entries(outline, entry.below)
        guards: list[Guard] = []
        effects: list[Entry] = []
        once, errors = 0, len(outline.report.errors)
        for line in lines:
            with outline.noting():
                if line.key == "once":
                    outline.check_alone(line)
                    once = line.line
                elif (
                    line.key == "else" and guards and not (effects and effects[-1].key in BRANCHES)
                ):
                    advice = (
                        "indent the effects of the 'if' under it, and those of 'else' under that"
                    )
                    raise Mistake(line.keyword, f"this 'else' has no 'if' to go with: {advice}")
                elif effects or line.key not in ("if", "unless") or outline.has_lines(line):
                    effects.append(line)
                else:
                    condition, body = self._conditions.branch(line, context)
                    assert condition
                    if body.rest.text:
                        effects.append(line)
                    else:
                        guards += _guards(condition, line.rest)
        if whole and not (effects or context.damaged) and len(outline.report.errors) == errors:
            raise Mistake(place, "this rule does nothing: indent an effect, such as 'say'")
        return guards, self._effects.block(effects, context), once

    def timer(self, number: int, entry: Entry) -> None:
        """Two rules: one for its last turn, and one that counts."""
        line, left = entry.line, Count(number)
        context = Context(moment="turn", timer=number)
        if self._outline.has_lines(entry):
            guards, effects, once = self._body(
                entry._replace(rest=entry.rest.cut(0, 0)), entry.rest, context
            )
            guards.insert(0, Guard(Compare("==", left, 1), line))
            effects = SetCounter(number, 0, line=line), *effects
            self._add(
                Rule("turn", (), (), tuple(guards), effects, once, line), entry.rest, _Rank.FIRST
            )
        running = Guard(Compare(">", left, 0), line)
        count = SetCounter(number, Arithmetic("-", left, 1), line=line)
        self._add(Rule("turn", guards=(running,), effects=(count,), line=line), rank=_Rank.FIRST)

    def refusal(self, room: Room, direction: str, entry: Entry) -> None:
        said = self._effects.saying(entry, Context(moment="instead"))
        guard = Guard(PlayerIn(room.number), entry.line)
        going = Pattern("go", direction=direction)
        self._add(
            Rule("instead", (going,), (), (guard,), (said,), line=entry.line), rank=_Rank.LAST
        )

    # talk [if CONDITION] | about TOPIC {, TOPIC} [if CONDITION]; then a text, or as a rule
    def answer(self, item: Item, entry: Entry) -> None:
        number = item.number
        context = Context(number, number, moment="instead")
        head, body = entry.parted()
        span, condition = self._conditions.proviso(self._outline.short(head), context)
        rank = _Rank.USUAL
        if entry.key == "talk":
            if span.text:
                raise Mistake(span, "put a colon before the answer, as in 'talk: \"Hello.\"'")
            actions = [Pattern("talk", number)]
        elif span.text.lower().removesuffix(" else") in ANY:
            actions, rank = [Pattern("ask", number)], _Rank.LAST
        else:
            topics = map(self._scope.topic, span.listed() or [span])
            actions = [Pattern("ask", number, topic) for topic in dict.fromkeys(topics)]
        more, effects, once = self._body(body, entry.keyword, context)
        guards = (*_guards(condition, head), *more)
        rule = Rule("instead", tuple(actions), (), guards, effects, once, entry.line)
        self._add(rule, entry.keyword, rank)

    # follows [if CONDITION] | walks|wanders ROOM {, ROOM} [if CONDITION]
    def movement(self, item: Item, entry: Entry) -> None:
        scope, line = self._scope, entry.line
        whole = self._outline.value(entry)
        span, condition = self._conditions.proviso(whole, Context(item.number))
        guards = tuple(_guards(condition, whole))
        if entry.key == "follows":
            if span.text.lower() not in ("", "player", "the player"):
                raise expected(span, "a condition, as in 'follows if dog fed is set'")
            self._follows(item, guards, line)
            return
        rooms = [scope.room(part) for part in span.listed()] if "," in span.text else []
        if not 2 <= len(rooms) <= MAX_DEPTH:
            raise expected(span, f"from 2 to {MAX_DEPTH} rooms, with commas between them")
        if entry.key == "wanders":
            effects = movement.wandering(item, rooms, line)
            if not effects:
                raise Mistake(span, "no way leads from one of these rooms to another")
        else:
            step = Counter(f"{item.name} step", 0, 0, len(rooms) - 1, line)
            counter = scope.add_counter(step) if len(set(rooms)) < len(rooms) else 0
            effects = movement.walking(item, rooms, counter, line)
        self._add(Rule("turn", guards=guards, effects=effects, line=line))

    def _follows(self, item: Item, guards: tuple[Guard, ...], line: int) -> None:
        """Its flag is set only while the player goes, when no rule of the author's can run."""
        flag = self._scope.flag(f"{item.name} Follows")  # no author's flag has a capital
        loose = All((Near(item.number), Not(At(item.number, CARRIED))))
        guards = Guard(loose, line), *guards
        leaving = (SetFlag(flag, True, line=line),)
        self._add(Rule("leaving", guards=guards, effects=leaving, line=line), rank=_Rank.LAST)
        effects: tuple[Effect, ...]
        effects = Move(item.number, HERE, line=line), movement.telling(item, "follow", "you", line)
        if any(room.dark for room in self._scope.world.rooms):  # it may bring a light
            lit_up = If(Not(Dark()), (Describe(line=line),), line=line)
            effects = (If(Dark(), (*effects, lit_up), effects, line=line),)
        effects = SetFlag(flag, False, line=line), *effects
        coming = Rule("after", (Pattern("go"),), (), (Guard(Flag(flag), line),), effects, line=line)
        self._add(coming, rank=_Rank.FIRST)


def _with_moves_marked(effects: tuple[Effect, ...], flag: int) -> tuple[Effect, ...]:
    """The same effects, but that the flag is set before each that moves the player."""
    marked: list[Effect] = []
    for effect in effects:
        if isinstance(effect, MovePlayer):
            marked.append(SetFlag(flag, True, line=effect.line))
        if isinstance(effect, If):
            then, other = (_with_moves_marked(it, flag) for it in (effect.then, effect.otherwise))
            effect = replace(effect, then=then, otherwise=other)
        marked.append(effect)
    return tuple(marked)


def _guards(condition: Condition | None, span: Span) -> list[Guard]:
    """Conditions that are joined by `and` are tested one by one, so one of them may be a chance."""
    parts = condition.parts if isinstance(condition, All) else [condition] if condition else []
    for part in parts:
        if not isinstance(part, Chance):
            check_certain(part, span, ALONE)
    return [Guard(part, span.line) for part in parts]
