"""Which of a program's values may be text or masks, judged by how the program uses them.

A word has no type, and a large number can spell five letters by chance. So evidence is taken from
the source: literals, octal constants, A formats and logical operators on numbers. It is passed
along assignments and arguments, wherever they are in the program, until nothing changes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pyadvent.fortran import tree, walk
from pyadvent.fortran.conversions import BITWISE, RELATIONS
from pyadvent.inspector.readings import LARGE, Use
from pyadvent.inspector.symbols import Symbols
from pyadvent.machine.formats import DATA_CODES, Step, parse_format
from pyadvent.machine.variables import Type, Variable

MAX_FIELDS = 256  # of a format, that are matched with its items
_BY_MARK = {"'": Use.TEXT, '"': Use.MASK}
_BIT_FUNCTIONS = ("IAND", "IOR", "IEOR", "NOT", "ISHFT", "ISHFTC", "IBSET", "IBCLR", "IBITS")
_LIBRARY_TEXT = ("DATE", "TIME")

Source = tuple[int | Use, Use]  # a variable's address or a known use, and what may pass from it


class Usage:
    def __init__(self, program: tree.CheckedProgram, symbols: Symbols) -> None:
        self._program, self._symbols = program, symbols
        self._entries = {entry.name: entry for unit in program.units for entry in unit.entries}
        self._uses: dict[int | Use, Use] = defaultdict(lambda: Use.NUMBER)
        self._uses |= {Use.TEXT: Use.TEXT, Use.MASK: Use.MASK}
        self._flows: dict[int | Use, set[tuple[int, Use]]] = defaultdict(set)
        self._bodies: dict[tree.StatementFunction, set[Source]] = {}
        self._written: set[int] = set()
        self._computed: set[int] = set()  # set by arithmetic
        self._masked: set[int] = set()  # operands of logical operators
        self._passed: list[tuple[Variable, Variable]] = []  # each argument and its dummy
        self.literals: set[int] = set()  # the words of those that are passed as arguments
        for address, mark in program.typeless_data.items():
            self._flow([(_BY_MARK[mark], Use.ANY)], self._key(address))
        for unit in program.units:
            for function in unit.functions.values():
                self._expression(function.body)
            for statement in unit.statements:
                self._action(statement.action)
        for argument, dummy in self._passed:
            if dummy.address in self._written or dummy.dimensions:
                self._flow([(self._key(dummy.address), Use.ANY)], self._key(argument.address))
        self._settle()

    def of(self, expression: tree.Expression) -> Use:
        if isinstance(expression, tree.Constant) and expression.text[0] == '"':
            return Use.ANY  # old programs write five blanks in octal
        use = Use.NUMBER
        for source, passes in self._sources(expression):
            use |= self._uses[source] & passes
        return use

    def at(self, address: int) -> Use:
        return self._uses[self._key(address)]

    def _key(self, address: int) -> int:
        """The same for every name and element of a variable."""
        owner = self._symbols.owner(address)
        return owner.variable.address if owner else address

    def _flow(self, sources: Iterable[Source], target: int) -> None:
        for source, passes in sources:
            self._flows[source].add((target, passes))

    def _settle(self) -> None:
        changed: list[int | Use] = [Use.TEXT, Use.MASK]
        numbers = self._computed - self._masked  # though they may start from an octal constant
        while changed:
            source = changed.pop()
            for target, passes in self._flows[source]:
                allowed = passes & Use.TEXT if target in numbers else passes
                if gained := self._uses[source] & allowed & ~self._uses[target]:
                    self._uses[target] |= gained
                    changed.append(target)

    def _sources(self, node: tree.Expression) -> set[Source]:
        match node:
            case tree.Constant() if node.text[0] in _BY_MARK:
                return {(_BY_MARK[node.text[0]], Use.ANY)}
            case tree.Text():
                return {(Use.TEXT, Use.ANY)}
            case tree.Reference():
                return {(self._key(node.variable.address), Use.ANY)}
            case tree.FunctionCall(routine=routine) if routine.name in self._entries:
                result = self._entries[routine.name].result
                return {(self._key(result.address), Use.ANY)} if result else set()
            case tree.StatementFunctionCall(function=function):
                if function not in self._bodies:
                    self._bodies[function] = self._sources(function.body)
                return self._bodies[function]
            case tree.Binary(operator=".AND.") if any(map(_is_small, walk.operands(node))):
                return set()
            case tree.Binary(operator="+" | "-" | "*" | "/", left=left, right=right):
                # Text stays text in 'A' + 2, in a shift, and in a sum of masked parts.
                pairs = (left, right), (right, left)
                kept = [one for one, other in pairs if _is_step(other) or is_masking(one)]
                return {(s, passes & Use.TEXT) for one in kept for s, passes in self._sources(one)}
            case tree.Binary() if node.operator not in BITWISE:
                return set()
            case tree.FunctionCall() if not is_masking(node):
                return set()
            case tree.Binary() | tree.Unary() | tree.Retype() | tree.FunctionCall():
                inner = set().union(*map(self._sources, walk.operands(node)))
                return inner | {(Use.MASK, Use.ANY)} if is_masking(node) else inner
        return set()

    def _action(self, action: tree.Action) -> None:
        for expression in walk.expressions(action):
            self._expression(expression)
        match action:
            case tree.LogicalIf():
                self._action(action.action)
            case tree.Assignment(target, value):
                self._written.add(target.variable.address)
                self._flow(self._sources(value), self._key(target.variable.address))
                if isinstance(value, tree.Binary) and value.operator not in BITWISE:
                    self._computed.add(self._key(target.variable.address))
            case tree.Call(routine, arguments):
                self._call(routine, arguments)
            case tree.Transfer():
                self._transfer(action)

    def _expression(self, node: tree.Expression) -> None:
        for operand in walk.operands(node):
            self._expression(operand)
            if isinstance(operand, tree.Reference) and is_masking(node):
                self._masked.add(self._key(operand.variable.address))
        match node:
            case tree.Binary(operator=operator, left=left, right=right) if operator in RELATIONS:
                for one, other in ((left, right), (right, left)):
                    self._is_text(one, self._sources(other))
            case tree.FunctionCall():
                self._call(node.routine, node.arguments)
            case tree.StatementFunctionCall():
                self._bind(node.function.dummies, node.arguments)

    def _is_text(self, node: object, sources: Iterable[Source] = ((Use.TEXT, Use.ANY),)) -> None:
        if isinstance(node, tree.Reference):
            texts = [(source, passes & Use.TEXT) for source, passes in sources]
            self._flow(texts, self._key(node.variable.address))

    def _call(self, routine: tree.Routine, arguments: Sequence[tree.Expression | int]) -> None:
        for argument in arguments:
            if isinstance(argument, tree.Constant) and argument.literal:
                self.literals.update(argument.words)
            if isinstance(argument, tree.Reference) and not routine.library:
                self._written.add(argument.variable.address)
        if routine.name in self._entries:
            self._bind(self._entries[routine.name].dummies, arguments)
        elif routine.name in _LIBRARY_TEXT:
            for argument in arguments:
                self._is_text(argument)
        elif (
            routine.name == "SHIFT"
            and arguments[2:]
            and isinstance(result := arguments[2], tree.Reference)
        ):
            shifted = set() if isinstance(arguments[0], int) else self._sources(arguments[0])
            self._flow(shifted | {(Use.MASK, Use.ANY)}, self._key(result.variable.address))

    def _bind(
        self, dummies: Sequence[Variable | None], arguments: Sequence[tree.Expression | int]
    ) -> None:
        for dummy, argument in zip(dummies, arguments, strict=False):
            if dummy and not isinstance(argument, int):
                self._flow(self._sources(argument), self._key(dummy.address))
                if isinstance(argument, tree.Reference):
                    self._passed.append((argument.variable, dummy))

    def _transfer(self, transfer: tree.Transfer) -> None:
        self._is_text(transfer.buffer)
        self._is_text(transfer.format)
        items = list(_items(transfer.items))
        if transfer.reads:
            self._written |= {i.variable.address for i, _ in items if isinstance(i, tree.Reference)}
        if not isinstance(transfer.format, int):
            return
        is_77 = self._program.rules.accepts_fortran_77
        steps = parse_format(self._program.formats[transfer.format], fortran_77=is_77).steps
        codes, at = _codes(steps), 0
        for item, count in items if codes else ():
            rest = codes[at % len(codes) :]
            if rest[0] == "A":
                self._is_text(item)
            at += min(count, len(rest) - len(rest.lstrip(rest[0])))


def is_masking(expression: tree.Expression) -> bool:
    """Whether it applies a logical operator or a bit function to numbers, giving bits."""
    if isinstance(expression, tree.FunctionCall):
        return expression.routine.library and expression.routine.name in _BIT_FUNCTIONS
    return expression.type is Type.LOGICAL and not is_truth(expression)


def is_truth(expression: tree.Expression) -> bool:
    """Whether it is true or false, as an INTEGER statement function may be."""
    match expression:
        case tree.StatementFunctionCall(function=function):
            return expression.type is Type.LOGICAL or is_truth(function.body)
        case tree.Retype() | tree.Unary(operator=".NOT."):
            return is_truth(expression.operand)
        case tree.Binary() if expression.operator in BITWISE:
            return is_truth(expression.left) and is_truth(expression.right)
    return expression.type is Type.LOGICAL


def _is_step(node: tree.Expression) -> bool:
    power = isinstance(node, tree.Binary) and node.operator == "**"
    return power or isinstance(node, tree.Constant)


def _is_small(node: tree.Expression) -> bool:
    return isinstance(node, tree.Constant) and 0 <= node.words[0] < LARGE


def _items(
    items: Sequence[tree.Expression | tree.ImpliedDo], repeated: bool = False
) -> Iterator[tuple[tree.Expression, int]]:
    """Each item, and the most fields that it takes before the next item does."""
    for item in items:
        if isinstance(item, tree.ImpliedDo):
            yield from _items(item.items, len(item.items) == 1)
        elif isinstance(item, tree.Reference) and item.variable.dimensions and not item.subscripts:
            yield item, MAX_FIELDS if item.variable.dummy else item.variable.words
        else:
            yield item, MAX_FIELDS if repeated else 1


def _codes(steps: Sequence[Step]) -> str:
    """A letter for each of a format's first fields, with its repeats spelled out."""
    groups = [(1, "")]
    for step in steps:
        if step.code == "(":
            groups.append((step.repeat, ""))
        elif step.code in DATA_CODES + ")":
            repeat, more = groups.pop() if step.code == ")" else (step.repeat, step.code)
            times, codes = groups.pop()
            groups.append((times, (codes + more * min(repeat, MAX_FIELDS))[:MAX_FIELDS]))
    return groups[0][1]
