"""The checked program: what the front end hands to the compiler and the inspector.

Names are resolved, storage is laid out, every expression has a type and every conversion is
written out. A program that reaches this form has no errors left that can be found without running.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from pyadvent.fortran.diagnostics import Diagnostic
from pyadvent.fortran.source import Source as Source
from pyadvent.machine.faults import Location
from pyadvent.machine.variables import Type, Variable
from pyadvent.rules import Rules

LARGEST_LABEL = 99999

# Expressions


@dataclass(slots=True, eq=False)
class Expression:
    type: Type
    text: str  # as written, less blanks; the inspector labels sub-expressions with it


@dataclass(slots=True, eq=False)
class Constant(Expression):
    """As many words as the type has. A literal passed whole, as an argument or an item of an
    output list, has all its words and `literal` set; the compiler adds the closing zero word."""

    words: tuple[int, ...]
    literal: bool = False
    double: tuple[int, int] | None = None  # a real as written, if it is to keep all its digits


@dataclass(slots=True, eq=False)
class Text(Expression):
    """A CHARACTER constant. Passed for a dummy that is not CHARACTER, it arrives as a literal."""

    value: str


@dataclass(slots=True, eq=False)
class Reference(Expression):
    """A scalar or an element; without subscripts, an array is the whole array.

    Subscripts are INTEGER, one for each dimension, or one alone that counts through the array.
    A substring has its first and last positions, INTEGER and from 1; None is the element's last.
    """

    variable: Variable
    subscripts: tuple[Expression, ...] = ()
    scope: Mapping[str, Variable] | None = field(default=None, repr=False)  # has variable bounds
    substring: tuple[Expression, Expression | None] | None = None


@dataclass(slots=True, eq=False)
class Unary(Expression):
    """`-`, `.NOT.`, or `()` round a bare Reference that is an argument, making it a value."""

    operator: str
    operand: Expression


@dataclass(slots=True, eq=False)
class Binary(Expression):
    """`+ - * / ** //`, `.LT. .LE. .EQ. .NE. .GE. .GT.` or `.AND. .OR. .XOR. .EQV.`.

    Operands of arithmetic and relations have one type, never LOGICAL, but an exponent may be
    INTEGER. The logical operators take any one-word operands, bit by bit, and give LOGICAL.
    In a relation between CHARACTER values, the shorter counts as filled with blanks.
    """

    operator: str
    left: Expression
    right: Expression


@dataclass(slots=True, eq=False)
class Convert(Expression):
    """The operand's value in another numeric type."""

    operand: Expression


@dataclass(slots=True, eq=False)
class Retype(Expression):
    """The operand's bits as another type: its first word, or its word and then a zero word."""

    operand: Expression


@dataclass(slots=True, eq=False)
class Routine(Expression):
    """What a call calls, or a routine passed as an argument.

    The name is looked for in `dummy`, then the program's entries, then the library. One that is
    in none of them is a fault when called.
    """

    name: str
    dummy: Variable | None = None
    library: bool = False


@dataclass(slots=True, eq=False)
class FunctionCall(Expression):
    """Types are not checked across units: the result's words are taken as this node's type.

    A library function is the exception: its arguments and result have its signature's types.
    """

    routine: Routine
    arguments: tuple[Expression, ...]
    length: int = 0  # of a CHARACTER result, as the caller declares it


@dataclass(slots=True, eq=False)
class StatementFunction:
    """Its dummies are variables with words of their own, named like `PCT.N` in the unit."""

    name: str
    dummies: tuple[Variable, ...]
    body: Expression  # of the function's type
    location: Location
    length: int = 0  # of a CHARACTER result, which is the body's value cut or filled to fit


@dataclass(slots=True, eq=False)
class StatementFunctionCall(Expression):
    function: StatementFunction
    arguments: tuple[Expression, ...]  # of the dummies' types


# Actions: what an executable statement does. Labels are numbers.


class Action:
    __slots__ = ()


@dataclass(slots=True, eq=False)
class Continue(Action):
    pass


@dataclass(slots=True, eq=False)
class Assignment(Action):
    """Also ASSIGN, which stores the label's number. The value has the target's type.

    A CHARACTER value may have any length, and may overlap its target.
    """

    target: Reference
    value: Expression


@dataclass(slots=True, eq=False)
class GoTo(Action):
    label: int


@dataclass(slots=True, eq=False)
class ComputedGoTo(Action):
    labels: tuple[int, ...]
    selector: Expression  # INTEGER


@dataclass(slots=True, eq=False)
class AssignedGoTo(Action):
    """Without a list in the source, `labels` are all that the unit ASSIGNs, and `listed` is off."""

    selector: Expression
    labels: tuple[int, ...]
    listed: bool


@dataclass(slots=True, eq=False)
class ArithmeticIf(Action):
    """Also the two-way `IF(X)1,2`, as 1,2,2. Only the sign of the first word matters."""

    value: Expression
    negative: int
    zero: int
    positive: int


@dataclass(slots=True, eq=False)
class LogicalIf(Action):
    condition: Expression  # true when its word is negative
    action: Action


@dataclass(slots=True, eq=False)
class BlockIf(Action):
    """IF ... THEN. Its other parts are later statements of the unit.

    Blocks nest properly, with one another and with loops. A jump may lead into one, but not to an
    ELSE.
    """

    condition: Expression  # true when its word is negative


@dataclass(slots=True, eq=False)
class ElseIf(Action):
    condition: Expression


@dataclass(slots=True, eq=False)
class Else(Action):
    pass


@dataclass(slots=True, eq=False)
class EndIf(Continue):
    pass


@dataclass(slots=True, eq=False)
class Loop:
    """The control of a DO or an implied DO. All four have one type: INTEGER, REAL or DOUBLE."""

    index: Reference
    first: Expression
    last: Expression
    step: Expression


@dataclass(slots=True, eq=False)
class Do(Action):
    """Loops nest properly, and the statement labelled `label` comes later in the unit.

    An END DO that has no label is given one above LARGEST_LABEL.
    """

    label: int
    loop: Loop


@dataclass(slots=True, eq=False)
class DoWhile(Action):
    label: int
    condition: Expression


@dataclass(slots=True, eq=False)
class EndDo(Continue):
    pass


@dataclass(slots=True, eq=False)
class Call(Action):
    routine: Routine
    arguments: tuple[Expression | int, ...]  # a number is a label, for an alternate return


@dataclass(slots=True, eq=False)
class Return(Action):
    """Also END, which closes every unit's statements. In the main program it stops."""

    alternate: Expression | None = None


@dataclass(slots=True, eq=False)
class Pause(Action):
    text: str  # as it is printed; "" if there is none


@dataclass(slots=True, eq=False)
class Stop(Action):
    text: str


@dataclass(slots=True, eq=False)
class ImpliedDo:
    items: tuple[Expression | ImpliedDo, ...]
    loop: Loop


@dataclass(slots=True, eq=False)
class Namelist:
    name: str
    variables: tuple[Variable, ...]


@dataclass(slots=True, eq=False)
class AssignedFormat:
    """A variable to which ASSIGN has given the label of a FORMAT."""

    selector: Expression
    formats: dict[int, int]  # for each such label in the unit, its index in the program's formats


@dataclass(slots=True, eq=False)
class Transfer(Action):
    """READ, WRITE and the statements like them. Items that are read are References.

    The unit of TYPE is the constant -1, PUNCH -2, PRINT -3, ACCEPT -4, `READ f` -5, REREAD -6.
    ENCODE and DECODE have a `buffer`, and their count of characters as the unit.
    The format is an index into `CheckedProgram.formats`, the array that holds one, a CHARACTER
    expression, `"*"`, a NAMELIST, an ASSIGNed variable, or None for binary.
    """

    reads: bool
    unit: Expression
    format: int | Expression | str | Namelist | AssignedFormat | None
    items: tuple[Expression | ImpliedDo, ...]
    record: Expression | None = None
    buffer: Reference | None = None
    end: int | None = None
    error: int | None = None
    status: Reference | None = None  # IOSTAT=
    internal: Reference | None = None  # an internal file, which stands for the unit


@dataclass(slots=True, eq=False)
class Position(Action):
    """REWIND, BACKSPACE, ENDFILE, UNLOAD, SKIPRECORD, SKIPFILE, BACKFILE or FIND."""

    verb: str
    unit: Expression
    error: int | None = None
    status: Reference | None = None


@dataclass(slots=True, eq=False)
class FileControl(Action):
    """OPEN, CLOSE or INQUIRE. A literal's value is its text."""

    verb: str
    options: dict[str, Expression | str]
    error: int | None = None
    asks: bool = False  # a bare DIALOG: the file is named at the teletype
    stores: tuple[str, ...] = ()  # the options whose variables it assigns


# Programs


@dataclass(slots=True, eq=False)
class Statement:
    index: int  # counts the executable statements of the whole program, from 0
    label: int | None
    action: Action
    location: Location
    text: str  # as written, with its continuations and without its label or comments


@dataclass(slots=True, eq=False)
class Entry:
    """A way into a unit: its own name, or an ENTRY statement."""

    name: str
    dummies: tuple[Variable | None, ...]  # None stands for a label
    result: Variable | None  # the results of a function's entries share their words
    start: int  # a position in the unit's statements
    location: Location
    # Array bounds that are worked out on the way in, each into a variable named like `(N+1)`.
    bounds: dict[str, Expression] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Unit:
    name: str  # "MAIN." for a main program without one
    kind: str  # PROGRAM, SUBROUTINE, FUNCTION or BLOCK DATA
    variables: dict[str, Variable]
    entries: list[Entry]  # one for a main program, none for BLOCK DATA
    statements: list[Statement]
    functions: dict[str, StatementFunction] = field(default_factory=dict)
    label_lines: dict[int, int] = field(default_factory=dict)  # FORMATs' labels too
    constants: dict[str, Constant | Text] = field(default_factory=dict)  # its PARAMETERs


@dataclass(slots=True, eq=False)
class CheckedProgram:
    units: list[Unit]  # in source order
    main: Unit
    formats: list[str]  # each from its "(" to its ")"
    memory: list[int]  # as loaded, with DATA done and both margins
    private: int  # addresses below this hold private scalars, which no subscript reaches
    diagnostics: list[Diagnostic]  # all of them warnings
    rules: Rules
    typeless_data: dict[int, str]  # the words that DATA set from a literal, "'", or in octal, '"'

    @property
    def warnings(self) -> list[str]:
        return [str(diagnostic) for diagnostic in self.diagnostics]
