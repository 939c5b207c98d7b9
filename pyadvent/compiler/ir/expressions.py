"""Expressions: trees of operations, evaluated from left to right.

An expression stores nothing and cannot wait. All that it can do, besides give a value, is give a
notice or a fault. Nothing changes an expression once it is made, so trees can share their parts.
"""

from dataclasses import dataclass

from pyadvent.compiler.ir.opcodes import Opcode, Type


@dataclass(slots=True, eq=False)
class Expression:
    type: Type
    low: int  # the range of a word, number or address, or of a text's length; else meaningless
    high: int
    pure: bool  # it gives no notice and no fault, so to skip it changes nothing


@dataclass(slots=True, eq=False)
class Constant(Expression):
    """A word, number or address. Its value is `low`."""


@dataclass(slots=True, eq=False)
class Variable(Expression):
    """A slot, with the type and range that its contents have at this point of the program.

    The first slots are the program's private scalars, each at its address. The rest are the
    compiler's temporaries, which have no name.
    """

    slot: int
    name: str
    holds_real: bool  # its word is that of a REAL, which an emitter may keep decoded


@dataclass(slots=True, eq=False)
class Local(Expression):
    """A value that an enclosing `Let` has bound."""

    number: int


@dataclass(slots=True, eq=False)
class Operation(Expression):
    opcode: Opcode
    operands: tuple[Expression, ...]


@dataclass(slots=True, eq=False)
class Let(Expression):
    """Evaluates the bindings, and then the body."""

    bindings: tuple[tuple[Local, Expression], ...]
    body: Expression


@dataclass(slots=True, eq=False)
class Data(Expression):
    """Text or a table from the source, at `index` in `Program.data`. It never goes into code."""

    index: int


@dataclass(slots=True, eq=False)
class Marker(Expression):
    """An argument for the run-time system that the compiler chose: a flag, a type's letter, the
    index of a FORMAT, `"*"` or None."""

    value: bool | int | str | None
