"""A world's rules and texts as statements, each under a comment that quotes the author's line."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack

from pyadvent.worlds import model as m
from pyadvent.worlds.engine2.cards import Deck, Origin
from pyadvent.worlds.engine2.constants import Constants
from pyadvent.worlds.engine2.expressions import STATES, Expressions

MOST_NESTED_GUARDS = 12  # with the 30 of a rule's own `if`s, within the compiler's 50
LONGEST_QUOTE = 200


class Story:
    def __init__(self, world: m.World, constants: Constants) -> None:
        self._world, self._constants = world, constants
        self._of = Expressions(constants)
        self._heading = 0  # the line of the rule, room or item that is being written

    def rules(self, moment: m.Moment) -> Deck:
        deck = Deck()
        for number, rule in enumerate(self._world.rules, 1):
            if rule.moment == moment:
                deck.blank()
                self._rule(deck, number, rule)
        return deck

    def lighting(self) -> Deck:
        deck = Deck()
        for room in self._world.rooms:
            if room.dark not in (None, m.ALWAYS):
                name, line = self._constants.rooms[room.number], room.lines.get("dark", 0)
                deck.blank()
                self._quote(deck, line)
                deck.add(f"IF (LOC .EQ. {name}) THEN")
                with deck.indented():
                    origin = Origin(line, room.line, "effect")
                    deck.add(f"UNLIT(LOC) = {self._of.condition(room.dark or m.ALWAYS)}", origin)
                deck.add("END IF")
        return deck

    def text(self, deck: Deck, text: m.Text, line: int, heading: int) -> None:
        """Statements that print a text, and end its line."""
        self._heading = heading
        self._print(deck, text, Origin(line, heading, "text"), ends=True)

    def _quote(self, deck: Deck, line: int, start: str = "") -> None:
        if line:
            written = " ".join(self._world.written(line).split())
            written = "".join(each if " " <= each <= "~" else "?" for each in written)
            deck.comment(start + written[:LONGEST_QUOTE] + "..." * (len(written) > LONGEST_QUOTE))

    def _rule(self, deck: Deck, number: int, rule: m.Rule) -> None:
        self._heading = rule.line
        self._quote(deck, rule.line, f"Line {rule.line}: ")
        tests = self._tests(number, rule)
        with ExitStack() as blocks:
            for test, origin in tests[:MOST_NESTED_GUARDS]:
                self._quote_part(deck, origin.line)
                deck.add(f"IF ({test}) THEN", origin)
                blocks.callback(deck.add, "END IF")
                blocks.enter_context(deck.indented())
            for test, origin in tests[MOST_NESTED_GUARDS:]:
                self._quote_part(deck, origin.line)
                deck.add(f"IF (.NOT. ({test})) GOTO {number}", origin._replace(test=False))
            if rule.once:
                deck.add(f"HAS_RUN({number}) = .TRUE.")
            self._effects(deck, rule.effects)
            if rule.moment == "instead":
                if not (rule.effects and isinstance(rule.effects[-1], m.Finish)):
                    deck.add("RETURN")
            elif rule.moment == "entering" and _moves_player(rule):
                deck.add("IF (ARRIVED) RETURN")
            if tests[MOST_NESTED_GUARDS:]:
                deck.label(number)
                deck.add("CONTINUE")

    def _tests(self, number: int, rule: m.Rule) -> list[tuple[str, Origin]]:
        """One for each of the author's lines. A guard that the heading implies is part of it."""
        guards = list(rule.guards)
        implied = []
        while guards and guards[0].line == rule.line and _is_a_comparison(guards[0].condition):
            implied.append(guards.pop(0).condition)
        heading = self._of.heading(rule, implied)
        tests = [(heading, Origin(rule.line, rule.line, "heading", True))] if heading else []
        if rule.once:
            tests.append((f".NOT. HAS_RUN({number})", Origin(rule.once, rule.line, "test", True)))
        for condition, line in guards:
            tests.append((self._of.condition(condition), Origin(line, rule.line, "test", True)))
        return tests

    def _quote_part(self, deck: Deck, line: int) -> None:
        if line != self._heading:
            self._quote(deck, line)

    def _effects(self, deck: Deck, effects: Iterable[m.Effect], quoted: int = 0) -> None:
        """Effects that were made from one line have one quotation. A text needs none."""
        for effect in effects:
            if effect.line != quoted and not isinstance(effect, m.Say | m.Finish):
                self._quote_part(deck, quoted := effect.line)
            origin = Origin(effect.line, self._heading, "effect")
            if isinstance(effect, m.If):
                self._choice(deck, effect)
                continue
            if isinstance(effect, m.Say | m.Finish) and effect.text:
                self._print(deck, effect.text, origin, ends=True)
            if statement := self._statement(effect):
                deck.add(statement, origin)

    def _choice(self, deck: Deck, effect: m.If, keyword: str = "IF") -> None:
        origin = Origin(effect.line, self._heading, "test", True)
        deck.add(f"{keyword} ({self._of.condition(effect.condition)}) THEN", origin)
        with deck.indented():
            self._effects(deck, effect.then, effect.line)
        match effect.otherwise:
            case (m.If() as following,):
                if following.line != effect.line:
                    self._quote_part(deck, following.line)
                self._choice(deck, following, "ELSE IF")
                return
            case (_, *_):
                deck.add("ELSE")
                with deck.indented():
                    self._effects(deck, effect.otherwise, effect.line)
        deck.add("END IF")

    def _statement(self, effect: m.Effect) -> str:
        of, names = self._of, self._constants
        match effect:
            case m.Describe():
                return "CALL DESCRIBE"
            case m.Move(item, place):
                return f"CALL MOVE({of.item(item)}, {of.place(place)})"
            case m.Put(item, holder):
                return f"CALL STOW({of.item(item)}, {of.item(holder)})"
            case m.MovePlayer(room):
                return f"CALL ARRIVE({names.rooms[room]})"
            case m.Open(item):
                return f"CALL OPEN_UP({of.item(item)})"
            case m.Make(item, state, value):
                return f"{STATES[state]}({of.item(item)}) = {_truth(value)}"
            case m.Bar(way, barrier):
                return f"CALL SET_BARRIER({names.exit(way)}, {of.barrier(barrier)})"
            case m.SetFlag(flag, value):
                return f"FLAG({names.flags[flag]}) = {_truth(value)}"
            case m.SetCounter(counter, number):
                bounded = of.bounded(number, self._world.counter(counter))
                return f"COUNTER({names.counters[counter]}) = {bounded}"
            case m.Roll(counter, low, high):
                return f"COUNTER({names.counters[counter]}) = {low} + ROLL({high - low + 1})"
            case m.Score(points, award):
                return f"CALL AWARD({award}, {points})"
            case m.Finish(ending):
                return f"CALL FINISH({of.result(ending)})"
        return ""

    def _print(self, deck: Deck, text: m.Text, origin: Origin, ends: bool) -> None:
        for at, part in enumerate(text, 1):
            match part:
                case str():
                    *whole, last = part.split("\n")
                    for paragraph in whole:
                        if paragraph:
                            deck.call_with_text("SAY", paragraph, origin)
                        deck.add("CALL NEW_PARAGRAPH")
                    if last and ends and at == len(text):
                        deck.call_with_text("SAY", last, origin)
                        return
                    if last:
                        deck.call_with_text("PUT", last, origin)
                case m.Shown(value):
                    deck.add(f"CALL PUT_NUMBER({self._of.value(value)})", origin)
                case m.Named(item, capital):
                    deck.add(f"CALL PUT_NAME({self._of.item(item)}, {_truth(capital)})", origin)
                case m.Varying():
                    self._varying(deck, part, origin)
        if ends:
            deck.add("CALL END_LINE")

    def _varying(self, deck: Deck, part: m.Varying, origin: Origin, keyword: str = "IF") -> None:
        origin = origin._replace(line=part.line or origin.line)
        test = origin._replace(kind="test", test=True)
        deck.add(f"{keyword} ({self._of.condition(part.condition)}) THEN", test)
        with deck.indented():
            self._print(deck, part.then, origin, ends=False)
        otherwise: Sequence[object] = part.otherwise
        if len(otherwise) == 1 and isinstance(otherwise[0], m.Varying):
            self._varying(deck, otherwise[0], origin, "ELSE IF")
            return
        if otherwise:
            deck.add("ELSE")
            with deck.indented():
                self._print(deck, part.otherwise, origin, ends=False)
        deck.add("END IF")


def _is_a_comparison(condition: m.Condition) -> bool:
    """Both sides of .AND. are worked out, so anything slower waits for an IF of its own."""
    return isinstance(condition, m.PlayerIn | m.Flag | m.Compare)


def _moves_player(rule: m.Rule) -> bool:
    return any(isinstance(effect, m.MovePlayer) for effect in m.flattened(rule.effects))


def _truth(value: bool) -> str:
    return ".TRUE." if value else ".FALSE."
