"""Small programs for the front end's tests, written on one line with `|` between statements."""

import re
from datetime import datetime

import pytest

from pyadvent.compiler import compile_program
from pyadvent.fortran.check import Source, SourceError, check
from pyadvent.fortran.evaluate import prepare, prepare_text
from pyadvent.fortran.watch import check_expression
from pyadvent.machine.machine import Machine, Status
from pyadvent.machine.variables import Type
from pyadvent.rules import DEFAULT


def source(statements):
    """`X=1|10 STOP` becomes lines in tab form, continued as need be, with a last END."""
    lines = []
    for statement in [*statements.split("|"), "END"]:
        label, text = re.fullmatch(r"(?:(\d+) )?(.*)", statement).groups("")
        parts = [text[start : start + 66] for start in range(0, len(text), 66)]
        lines.append(f"{label}\t" + "\n\t1".join(parts))
    return "\n".join(lines) + "\n"


def checked(statements, rules=DEFAULT, **includes):
    return check([Source("t.for", source(statements))], includes, rules)


def run(statements, disk=None, rules=DEFAULT, typed=()):
    """The machine, once the program has ended or waits for more input."""
    image = compile_program([Source("t.for", source(statements))], rules=rules)
    machine = Machine(image, disk=disk or {}, clock=datetime(1977, 6, 4))
    for line in typed:
        machine.devices.teletype.type_line(line)
    while machine.run(1_000_000) is Status.RUNNING:
        pass
    return machine


def refusal(text, includes=None, rules=DEFAULT):
    with pytest.raises(SourceError) as caught:
        check([Source("t.for", text)], includes or {}, rules)
    return caught.value


def errors(statements, rules=DEFAULT):
    """Each error as the text under its caret, and its message."""
    return [
        (d.source[d.column - 1 : d.column - 1 + d.length], d.message)
        for d in refusal(source(statements), rules=rules).diagnostics
        if d.severity == "error"
    ]


def actions(statements, rules=DEFAULT):
    return [statement.action for statement in checked(statements, rules).main.statements[:-1]]


def peek(program, text):
    """The value of an expression in the main program, as loaded."""
    main, rules = program.main, program.rules
    expression = check_expression(text, main.variables, main.functions, main.constants, rules)
    preparer = prepare_text if expression.type is Type.CHARACTER else prepare
    return preparer(expression, rules)(program.memory.__getitem__)
