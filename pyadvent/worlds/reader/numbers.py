"""Reads counters, and the sums that are made of them."""

import re

from pyadvent.worlds.model import MAX_NUMBER, Arithmetic, Count, Counter, Load, Points, Value
from pyadvent.worlds.names import key_of
from pyadvent.worlds.reader.outline import Entry, Mistake, Span, expected, quoted, whole_number
from pyadvent.worlds.reader.scope import Context, Scope, check_room

USUAL_MOST = 9_999
MAX_WORDS = 100  # and signs, in a condition or a sum
MAX_WORD = 2**35 - 1 - MAX_NUMBER  # so that a sum can still be added to a counter

_SIGN = re.compile(r"[-+*/()]|\bmod\b", re.IGNORECASE)
_HYPHEN = re.compile(r"(?<=[A-Za-z])-[A-Za-z]")  # in an item's name
_NAME = re.compile(r"[a-z][a-z0-9' ]*", re.IGNORECASE)
_UNPARTED = re.compile(r"=|\s(?=-?\d|from\s)")  # where a colon has been left out
_TAKEN = {"and", "or", "not", "is", "are", "to", "from", "mod", "random", "chance", "things"}
_RANGE = re.compile(r"(?:(\S+?)\s*(?:,\s*(?:from\s+)?|\sfrom\s+)|from\s+)?(\S+)\s+to\s+(\S+)", re.I)
_THINGS = re.compile(r"(?:the\s+)?things\s+(?:carried|(in|on)\s+(.+))", re.IGNORECASE)


def declare(scope: Scope, entry: Entry) -> tuple[int, Span]:
    """The counter that an entry names, and what follows its name. It is yet to get its bounds."""
    span, rest = scope.outline.short(entry.rest).at_colon()
    if not rest.text and (match := _UNPARTED.search(span.text)):
        span, rest = span.cut(0, match.start()), span.cut(match.end())
    name = scope.outline.name_in(span)
    key = key_of(name)
    if not (key and _NAME.fullmatch(name)):
        raise expected(span, f"a name in letters, as in '{entry.key} fuel: 10'")
    check_room(scope.counters, span, "counters and timers")
    scope.once(("counter", key), span, "there is already a counter or timer of this name")
    number = scope.add_counter(Counter(" ".join(key), 0, 0, USUAL_MOST, entry.line))
    scope.counters[key] = number
    if _TAKEN & {*key} or key in (("score",), ("it",), ("thing",), ("other",)):
        word = min(_TAKEN & {*key} or key)
        scope.outline.note(span, f"'{word}' has another meaning, and cannot be in this name")
    return number, rest


# counter NAME [: START] | counter NAME: [START, from] LEAST to MOST
def read_counter(scope: Scope, entry: Entry) -> None:
    number, rest = declare(scope, entry)
    scope.outline.value(entry)
    start, least, most = 0, 0, USUAL_MOST
    if match := _RANGE.fullmatch(rest.text):
        least = _digits(rest.group(match, 2))
        most = whole_number(rest.group(match, 3), "a number", least, MAX_NUMBER)
        start = whole_number(rest.group(match, 1), "a start", least, most) if match[1] else least
    elif rest.text:
        start = _digits(rest)
        least, most = min(start, least), max(start, most)
    counter = scope.world.counter(number)
    scope.world.counters[number - 1] = counter._replace(start=start, least=least, most=most)


def _digits(span: Span) -> int:
    return whole_number(span, "a number", -MAX_NUMBER, MAX_NUMBER)


def check_length(span: Span) -> None:
    if len(re.findall(r"\w+|\S", span.text)) > MAX_WORDS:
        raise Mistake(span, f"a condition or a sum may have at most {MAX_WORDS} words and signs")


def read_number(scope: Scope, span: Span, context: Context) -> Value:
    check_length(span)
    return _Sum(scope, span, context).read()


class _Sum:
    def __init__(self, scope: Scope, span: Span, context: Context) -> None:
        self._scope, self._span, self._context = scope, span, context
        tokens, at = [], 0
        for match in _SIGN.finditer(span.text):
            if _HYPHEN.match(span.text, match.start()) and _THINGS.match(span.cut(at).text):
                continue
            tokens += [span.cut(at, match.start()), span.group(match, 0)]
            at = match.end()
        tokens.append(span.cut(at))
        end = span.cut(len(span.text))
        self._tokens = [end, *reversed([token for token in tokens if token.text])]

    def read(self) -> Value:
        value = self._sum()
        if self._tokens[-1].text:
            raise expected(self._tokens[-1], "+, -, *, / or mod")
        return value

    def _accept(self, sign: str) -> bool:
        found = self._tokens[-1].text.lower() == sign
        if found:
            self._tokens.pop()
        return found

    # PRODUCT {+|- PRODUCT}
    def _sum(self) -> Value:
        value = self._product()
        while (plus := self._accept("+")) or self._accept("-"):
            value = self._checked(Arithmetic("+" if plus else "-", value, self._product()))
        return value

    # TERM {* TERM | / DIGITS | mod DIGITS}
    def _product(self) -> Value:
        value = self._term()
        while True:
            if self._accept("*"):
                value = self._checked(Arithmetic("*", value, self._term()))
            elif (over := self._accept("/")) or self._accept("mod"):
                divisor = whole_number(self._tokens[-1], "digits", 1, MAX_NUMBER)
                self._tokens.pop()
                value = Arithmetic("/" if over else "mod", value, divisor)
            else:
                return value

    # -TERM | (SUM) | DIGITS | score | things carried | things in|on ITEM | COUNTER
    def _term(self) -> Value:
        if self._accept("-"):
            value = self._term()
            return -value if isinstance(value, int) else Arithmetic("-", 0, value)
        if self._accept("("):
            value = self._sum()
            if not self._accept(")"):
                raise expected(self._tokens[-1], "')'")
            return value
        scope, span = self._scope, self._tokens[-1]
        if not span.text or _SIGN.fullmatch(span.text):
            raise expected(span, "a number")
        self._tokens.pop()
        if span.text[0].isdigit():
            return _digits(span)
        if key_of(span.text) == ("score",):
            return Points()
        if match := _THINGS.fullmatch(span.text):
            if not match[1]:
                return Load(0)
            holder = scope.certain(span.group(match, 2), self._context)
            scope.check_has(holder, match[1].lower(), span)
            return Load(holder.number)
        if span.text.lower().startswith("random"):
            raise Mistake(span, "chance needs a line of its own, as in 'set luck to random 1 to 6'")
        return Count(scope.counter(span))

    def _checked(self, value: Value) -> Value:
        if _size(self._scope, value) > MAX_WORD:
            advice = "give its counters narrower bounds"
            raise Mistake(self._span, f"{quoted(self._span)} could overflow: {advice}")
        return value


def _size(scope: Scope, value: Value) -> int:
    """The furthest from 0 that a value can be."""
    world = scope.world
    match value:
        case int():
            return abs(value)
        case Count(number):
            return max(-world.counter(number).least, world.counter(number).most)
        case Load():
            return len(world.items)
        case Points():
            return scope.score_bound
        case Arithmetic(operator, left, right):
            a, b = _size(scope, left), _size(scope, right)
            return a * b if operator == "*" else a + b if operator in "+-" else a
