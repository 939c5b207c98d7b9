"""The IR says all that a program does, and can be read."""

from pathlib import Path
from textwrap import dedent

import pytest

from pyadvent.compiler import compile_program, ir_listing
from pyadvent.compiler.ir import opcodes
from pyadvent.fortran.source import Source
from pyadvent.machine.support import Support
from pyadvent.rules import F77, TABLE
from tests.compiler.ir_interpreter import Interpreter
from tests.compiler.random_programs import random_lines, random_program
from tests.compiler.running import compiled, finish, fortran, machine_for, outcome

SAMPLES = sorted(Path(__file__).parent.glob("programs/*.for"))


@pytest.mark.parametrize("rules", TABLE)
@pytest.mark.parametrize("seed", range(100, 108))
def test_the_ir_of_a_random_program_runs_as_its_python_does(seed, rules):
    image = compile_program(
        [Source("t.for", random_program(seed, TABLE[rules]))], rules=TABLE[rules]
    )
    expected, run = outcome(image, random_lines(seed)), Interpreter(image, random_lines(seed))
    assert [int(word) for word in run.devices.teletype.take().split()] == expected.printed
    assert run.devices.notices.take() == expected.notices
    assert [place.line for place in run.calls] == expected.fault_lines
    if not run.calls:
        assert (run.words(), run.count) == (expected.words, expected.count)


@pytest.mark.parametrize("source", SAMPLES, ids=lambda path: path.stem)
def test_the_ir_of_a_sample_runs_as_its_python_does(source):
    typed = source.with_suffix(".in")
    lines = typed.read_text().splitlines() if typed.exists() else []
    image = compiled(source.read_text())
    machine, run = machine_for(image), Interpreter(image, lines)
    assert run.devices.teletype.take() == finish(machine, lines)
    assert (run.words(), run.count) == (machine.words(), machine.count)


def test_the_run_time_system_has_every_routine_that_an_opcode_names():
    devices = machine_for(compiled(fortran("END"), F77)).devices
    support = Support(devices, devices.memory, lambda statements: None)
    tables = (
        vars(opcodes),
        opcodes.ARITHMETIC,
        opcodes.CAUGHT,
        opcodes.LIBRARY_FUNCTIONS,
        opcodes.LIBRARY_SUBROUTINES,
    )
    named = [
        each for table in tables for each in table.values() if isinstance(each, opcodes.Opcode)
    ]
    links = {opcode.routine for opcode in named if opcode.routine}
    assert all(callable(support.find(owner, name)) for _, owner, name in links)
    assert len({identifier for identifier, _, _ in links}) == len(links)


def test_the_printed_form():
    source = """
        DIMENSION L(9)
        TWICE(Y)=Y+Y
        ACCEPT *,K,L
        IF(K.GT.0.AND.L(K).NE.0)CALL S(TWICE(SQRT(X)))
        PAUSE 'HERE'
        END
        SUBROUTINE S(Z)
        CALL NONE
        END
    """
    assert ir_listing([Source("t.for", fortran(source))]) + "\n" == dedent("""\
        entry MAIN.
           1: jump 3
        ; line 3: ACCEPT *,K,L
           3: runtime begin_read(-4, '*', False, False, None)
              jump 7
           7: t5: word = read 'I' into K
              if not_equal(t5, 0) jump 8 else 9
           8: wait then 7
           9: jump 10
          10: t6: word = runtime read('I', @1028, 9) writes(@1028, select(equal(t6, 1), 0, 9))
              if not_equal(t6, 0) jump 11 else 12
          11: wait then 10
          12: jump 13
          13: t7: word = runtime end_read()
              if not_equal(t7, 0) jump 14 else 15
          14: wait then 13
          15: jump 4
        ; line 4: IF(K.GT.0.AND.L(K).NE.0)CALL S(TWICE(SQRT(X)))
           4: if and(greater(K, 0), not_equal(load(element(K, 1027, 4)), 0)) jump 16 else 17
          16: t5: real = (let a1 = SQRT(decode_real(X)) in real_add(a1, a1))
              Z: word = encode_real(t5)
              call 2 then 18
          17: jump 5
          18: jump 17
        ; line 5: PAUSE 'HERE'
           5: jump 19
          19: t5: word = runtime pause('HERE')
              if equal(t5, 1) jump 20 else 21
          20: pause 'HERE' then 19
          21: if not_equal(t5, 0) jump 22 else 23
          22: stop ''
          23: jump 6
        ; line 6: END
           6: stop ''
        entry S
           2: jump 24
        ; line 8: CALL NONE
          24: fail 'NONE is called, but it is defined nowhere'
        ; line 9: END
          25: return
    """)
