"""DATA statements: read with the rest of their unit, and carried out once memory is laid out."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from pyadvent.fortran import limits, tree
from pyadvent.fortran.conversions import (
    CHARACTER,
    INTEGER,
    LOGICAL,
    as_literal,
    convert,
    is_literal,
    retype,
)
from pyadvent.fortran.diagnostics import Mistake, Report
from pyadvent.fortran.expressions import ExpressionParser, octal, plural
from pyadvent.fortran.folding import ConstantFolder
from pyadvent.fortran.symbols import Mention, UnitScope
from pyadvent.fortran.tokens import Tokens
from pyadvent.fortran.transfers import Item, item_list
from pyadvent.fortran.walk import element_offset
from pyadvent.machine.variables import Type
from pyadvent.machine.words import BLANKS, CHARACTERS
from pyadvent.rules import Rules

_Run = tuple[int, tree.Expression]  # n*value
_Place = tuple[int, Type, int]  # its address, type and size: for CHARACTER, in characters


class DataSet(NamedTuple):
    items: list[Item]
    runs: list[_Run]
    mention: Mention


def read_data(tokens: Tokens, scope: UnitScope) -> list[DataSet]:
    """data = "DATA" items "/" run { "," run } "/" { [ "," ] items "/" ... "/" }"""
    scope.tokens = tokens
    parser = scope.parser(tokens)
    sets = []
    while True:
        start = tokens.start
        items, _ = item_list(parser, lambda: _target(parser))
        mention = Mention(tokens, tokens.since(start))
        tokens.expect("/", "',' or '/'")
        sets.append(DataSet(items, tokens.separated(lambda: _run(parser)), mention))
        tokens.expect("/", "',' or '/'")
        if not tokens.accept(",") and not tokens.token:
            return sets


def _target(parser: ExpressionParser) -> tree.Expression:
    start = parser.tokens.start
    place = parser.place(whole=True)
    if place.variable.dummy or place.variable.indirect:
        what = "a dummy argument" if place.variable.dummy else "a CHARACTER function"
        message = f"{place.variable.name} is {what}, and DATA cannot set it"
        raise Mistake(message, parser.tokens.since(start))
    return place


def _run(parser: ExpressionParser) -> _Run:
    """run = [ count "*" ] value"""
    tokens = parser.tokens
    start = tokens.start
    value = _value(parser)
    if tokens.token != "*":
        return 1, value
    if not isinstance(value, tree.Constant) or value.type is not INTEGER or value.words[0] < 1:
        raise Mistake("a repeat count must be a whole number above 0", tokens.since(start))
    tokens.advance()
    return value.words[0], _value(parser)


def _value(parser: ExpressionParser) -> tree.Expression:
    """value = signed-constant | "O" octal-digits | "T" | "F" """
    tokens = parser.tokens
    token, span = tokens.token, (tokens.start, tokens.end)
    if tokens.at_name and tokens.peek() not in parser.scope.constants:
        if token in ("T", "F"):
            return tree.Constant(LOGICAL, token, (-1 if tokens.advance() == "T" else 0,))
        if token[0] == "O" and token[1:].isdigit():
            return octal(tokens.advance()[1:], span)
    return parser.signed_constant()


class Loader:
    """Stores the values of DATA statements in memory."""

    def __init__(self, memory: list[int], report: Report, rules: Rules) -> None:
        self.rules = rules
        self.memory = memory
        self.report = report
        self.typeless: dict[int, str] = {}  # as CheckedProgram has them
        self._allowance = limits.DATA_WORDS
        self._folder = ConstantFolder(rules)

    def load(self, data: DataSet) -> None:
        self._folder = ConstantFolder(self.rules)
        try:
            self._store(data)
        except Mistake as mistake:
            self.report.add(data.mention.diagnose(mistake.message))

    def _store(self, data: DataSet) -> None:
        values = chain.from_iterable(repeat(value, count) for count, value in data.runs)
        remainder: list[int] = []  # the rest of a long literal, last word first
        last: tuple[tree.Expression, Type] | None = None
        words: Sequence[int] = ()
        filled, mark = 0, ""
        as_type = retype if self.rules.data_converts_nothing else convert
        for address, kind, length in self._places(data.items):
            if kind is CHARACTER:
                remainder = []
            if not remainder:
                value = next(values, None)
                if value is None:
                    self._warn(data, f"the values run out after {plural(filled, 'element')}")
                    return
                if kind is CHARACTER:
                    self._store_characters(address, length, value)
                    filled += 1
                    continue
                value = as_literal(value)
                mark = value.text[0]
                if isinstance(value, tree.Constant) and is_literal(value):
                    remainder = list(reversed(value.words))
                elif last != (value, kind):
                    last, words = (
                        (value, kind),
                        ConstantFolder(self.rules).words(as_type(value, kind)),
                    )
            size = kind.words
            self.memory[address : address + size] = (
                [remainder.pop() if remainder else BLANKS for _ in range(size)]
                if remainder
                else words
            )
            if mark in "'\"":
                self.typeless[address] = mark
            filled += 1
        if next(values, None) is not None:
            self._warn(data, f"values are left over after {plural(filled, 'element')}")
        elif any(word != BLANKS for word in remainder):
            self._warn(data, "the last literal is cut short, as a word holds five characters")

    def _store_characters(self, address: int, length: int, value: tree.Expression) -> None:
        from pyadvent.machine.text import fit, store_text

        text = convert(value, CHARACTER)
        assert isinstance(text, tree.Text)
        store_text(self.memory, address, fit(text.value, length))

    def _warn(self, data: DataSet, message: str) -> None:
        self.report.add(data.mention.diagnose(message, "warning"))

    def _places(self, items: Sequence[Item]) -> Iterator[_Place]:
        for item in items:
            if isinstance(item, tree.ImpliedDo):
                yield from self._loop(item)
                continue
            assert isinstance(item, tree.Reference)
            variable = item.variable
            first, count = 0, variable.elements
            if item.subscripts:
                subscripts = [self._folder.words(value)[0] for value in item.subscripts]
                first, count = element_offset(variable, subscripts) // item.type.words, 1
                if not 0 <= first < variable.elements:
                    element = f"{variable.name}({','.join(map(str, subscripts))})"
                    raise Mistake(f"{element} is outside its array")
            address = variable.address
            words = stride = size = item.type.words
            if item.type is CHARACTER:
                skipped, size = self._substring(item)
                address = CHARACTERS * address + variable.offset + skipped
                words, stride = size // CHARACTERS or 1, variable.length
            self._spend(count * words + len(item.text) // 16)
            for number in range(first, first + count):
                yield address + number * stride, item.type, size

    def _substring(self, item: tree.Reference) -> tuple[int, int]:
        """How many characters of each element it skips, and how many it has."""
        first, last = 1, item.variable.length
        if item.substring:
            start, end = item.substring
            first, last = self._folder.words(start)[0], self._folder.words(end)[0] if end else last
            if not 1 <= first <= last <= item.variable.length:
                raise Mistake(f"the substring ({first}:{last}) is outside {item.variable.name}")
        return first - 1, last - first + 1

    def _loop(self, implied: tree.ImpliedDo) -> Iterator[_Place]:
        loop = implied.loop
        if loop.index.type is not INTEGER:
            raise Mistake(f"in DATA, the index {loop.index.text} must be an INTEGER")
        controls = (loop.first, loop.last, loop.step)
        self._spend(sum(len(value.text) for value in controls) // 16)
        first, last, step = (self._folder.words(value)[0] for value in controls)
        if not step:
            raise Mistake("a loop's step cannot be zero")
        trips = max(0 if self.rules.do_may_not_run else 1, (last - first) // step + 1)
        if not trips:
            self._spend(1)  # or loops round it could turn for ever
        elif trips > self._allowance:
            self._spend(trips)  # this passes the limit, and so raises
        for trip in range(trips):
            self._folder.set_index(loop.index.variable, first + trip * step)
            yield from self._places(implied.items)
        self._folder.set_index(loop.index.variable, None)

    def _spend(self, words: int) -> None:
        """A long subscript counts as several words, so that the limit bounds the time too."""
        self._allowance -= words
        if self._allowance < 0:
            raise Mistake(f"DATA statements may set at most {limits.DATA_WORDS:,} words in all")
