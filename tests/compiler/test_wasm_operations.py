"""Each operation that WebAssembly does itself gives what the run-time system gives."""

import math
import random
import struct
from math import pi

import pytest

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Operation
from pyadvent.compiler.wasm import binary, elementary
from pyadvent.compiler.wasm.expressions import parts
from pyadvent.compiler.wasm.functions import operands
from pyadvent.compiler.wasm.operations import NATIVE
from pyadvent.compiler.wasm.reals import Reals
from pyadvent.machine.machine import Status
from pyadvent.machine.reals import double_words, to_float, to_word
from pyadvent.machine.wasm.engine import Engine
from pyadvent.machine.words import LARGEST, SMALLEST, wrap
from pyadvent.rules import F40, F77
from tests.compiler.running import compiled, finish, fortran, in_wasm, machine_for

CASES = 300

# I and J are integers, X and Y reals, and D and E doubles. K, Z and F take the results.
ON_INTEGERS = """
    K=I+J K=I-J K=I*J K=-I K=I/J K=MOD(I,J) K=I/7 K=MOD(I,7) K=I*3 K=IABS(I) K=ISIGN(I,J)
    K=IDIM(I,J) K=MAX0(I,J,3) K=MIN0(I,J) K=I**J K=I**3 K=I.AND.J K=I.OR.J K=I.XOR.J K=.NOT.I
    K=ISHFT(I,J) K=IBSET(I,J) K=IBCLR(I,J) K=BTEST(I,J) K=I.LE.J K=I+J+I*J+I/J
    Z=I Z=AMAX0(I,J) Z=AMIN0(I,J) Z=MOD(I,99) F=I F=DFLOAT(I)
"""
ON_REALS = """
    Z=X+Y Z=X-Y Z=X*Y Z=X/Y Z=X*3. Z=-X Z=ABS(X) Z=AINT(X) Z=ANINT(X) Z=SIGN(X,-Y) Z=DIM(X,Y)
    Z=AMAX1(X,Y) Z=AMIN1(X,Y) Z=SQRT(X) Z=X**I Z=X**2 Z=X**5 Z=RAN(X) K=X K=IFIX(X)
    K=NINT(X) K=MAX1(X,Y) K=MIN1(X,Y) K=X.LT.Y K=X+Y.GE.1.5 K=X*Y.EQ.-X F=X
    Z=EXP(X) Z=ALOG(X) Z=ALOG10(X) Z=X**Y Z=SIN(X) Z=COS(X) Z=ATAN(X)
"""
ON_DOUBLES = """
    F=D+E F=D-E F=D*E F=D/E F=-D F=D**2 F=D**5 F=(D-E)*D+E F=DABS(D) F=DSIGN(D,E) F=DMAX1(D,E)
    F=DMIN1(D,E) K=D K=IDINT(D) Z=D Z=SNGL(D) K=D.LT.E K=D.EQ.E K=D-E.GT.0D0
"""
STATEMENTS = (ON_INTEGERS + ON_REALS + ON_DOUBLES).split()
IN_F40 = ["Z=I", "Z=AMAX0(I,J)", "Z=ABS(X)", "K=INT(X)", "F=DBLE(X)"]
NAMES = "IJKXYZDEF"


def program(statements, rules):
    lines = [
        *(f"COMMON {name}{name}({CASES})" for name in NAMES),
        "DOUBLE PRECISION D,E,F,DD,EE,FF",
        "CALL ERRSET(1000)",
    ]
    for label, statement in enumerate(statements, 1):
        used = [name for name in "IJXYDE" if name in statement]
        lines += [f"DO {label} N=1,{CASES}", *(f"{name}={name}{name}(N)" for name in used)]
        lines += [statement, f"{label} {statement[0] * 2}(N)={statement[0]}", "ACCEPT 999"]
    return compiled(fortran("\n".join([*lines, "999 FORMAT()", "END"])), rules)


def integer(chance):
    edge = chance.choice([0, 0, 0, 1 << 17, 1 << 27, 1 << 35, 1 << chance.randrange(36)])
    near = chance.choice([edge, -edge]) + chance.choice([0, 1, -1, chance.randint(-40, 40)])
    return wrap(near) if chance.random() < 0.8 else chance.randint(SMALLEST, LARGEST)


def number(chance, bits, near=None):
    """Its bits. Most are ordinary; some make ties, cancel, are extreme or are not normalised."""
    kind = chance.random()
    if kind < 0.04:
        return 0
    if kind < 0.1:
        return chance.getrandbits(bits + 9) - (1 << bits + 8)
    exponent = chance.choice([*[chance.randint(120, 136)] * 4, chance.randrange(256), 0, 255])
    if near and kind < 0.6:
        gap = chance.choice([0, 0, 1, 2, 3, bits - 1, bits, bits + 1, bits + 2, bits + 3])
        exponent = min(max((abs(near) >> bits) - gap, 0), 255)
    length = chance.choice([0, 1, 2, bits // 2, *[bits - 1] * 4])
    fraction = chance.getrandbits(length) << bits - 1 - length
    fraction = chance.choice([*[fraction] * 4, 1, (1 << bits - 1) - 1])
    return chance.choice([1, 1, -1]) * (exponent << bits | 1 << bits - 1 | fraction)


def operand_words(chance):
    x, d = number(chance, 27), number(chance, 62)
    if chance.random() < 0.1:
        x = to_word(chance.randrange(1 << chance.randrange(22)) * pi / 2)
    y, e = number(chance, 27, x), number(chance, 62, d)
    if chance.random() < 0.1:  # the product's last bits are just short of a tie
        first = chance.getrandbits(26) | 3 << 25 | 1
        x, y = 129 << 27 | first, 129 << 27 | ((1 << 26) - 1) * pow(first, -1, 1 << 27) % (1 << 27)
    pairs = {"D": double_words(d), "E": double_words(e)}
    return {"I": [integer(chance)], "J": [integer(chance)], "X": [x], "Y": [y], **pairs}


def results(image, engine, seed):
    """The words and the notices after each statement."""
    machine, chance = machine_for(image), random.Random(seed)
    machine.engine, variables = engine, image.variables[image.main]
    for case in range(CASES):
        for name, words in operand_words(chance).items():
            for at, word in enumerate(words, variables[name * 2].address + case * len(words)):
                machine.write(at, word)
    while (status := machine.run(100_000)) is not Status.FINISHED:
        if status is Status.LINE:
            notices = machine.devices.notices
            yield machine.words(), notices.take(), machine.devices.snapshot()
            notices.restore(notices.snapshot()._replace(counts=(), overflowed=False))
            machine.devices.teletype.type_line("")


@pytest.mark.parametrize(("rules", "statements"), [(F77, STATEMENTS), (F40, IN_F40)])
def test_operations_agree_with_python(rules, statements, seed=1):
    image = program(statements, rules)
    both = results(image, "python", seed), results(image, "wasm", seed)
    different = [text for text, a, b in zip(statements, *both, strict=True) if a != b]
    assert different == []


def anywhere(chance, least=-120, most=120):
    return 2 ** chance.uniform(least, most)


def base_and_exponent(chance):
    base = chance.choice([anywhere(chance), chance.uniform(0.6, 1.5), 1 + anywhere(chance, -20, 0)])
    return base, chance.uniform(-80, 80) / math.log(base)


def angle(chance):
    """Half are next to a zero of the sine or the cosine, where most bits cancel."""
    size = anywhere(chance, -5, 19.9)
    return chance.choice([1, -1]) * chance.choice([size, round(size / pi * 2) * pi / 2]), 0


def positive(chance):
    return chance.choice([anywhere(chance), chance.uniform(0.5, 2)]), 0


SERIES = {
    "EXP(X)": (math.exp, lambda chance: (chance.uniform(-85, 85), 0)),
    "ALOG(X)": (math.log, positive),
    "ALOG10(X)": (math.log10, positive),
    "SIN(X)": (math.sin, angle),
    "COS(X)": (math.cos, angle),
    "ATAN(X)": (math.atan, lambda chance: (anywhere(chance, -9, 9), 0)),
    "X**Y": (math.pow, base_and_exponent),
}


@pytest.mark.parametrize("expression", SERIES)
def test_a_series_errs_by_far_less_than_its_margin(expression, monkeypatch):
    """So it and the library round alike, unless it leaves. Here it gives its last 27 bits."""

    def last_bits(reals, margin):
        reals._emit(binary.AS_BITS, binary.i64(2**27 - 1), binary.AND)
        reals.from_integer(truncates=True)

    monkeypatch.setattr(Reals, "round_unless_near_tie", last_bits)
    (function, draw), chance, count = SERIES[expression], random.Random(1), 3000
    statement = "Z(I)=" + expression.replace("(X)", "(X(I))").replace("X**Y", "X(I)**Y(I)")
    text = f"COMMON X({count}),Y({count}),Z({count})\nDO 1 I=1,{count}\n1 {statement}\nEND"
    machine = machine_for(image := compiled(fortran(text)))
    x, y, z = (image.variables[image.main][name].address for name in "XYZ")
    cases = [[to_float(to_word(each)) for each in draw(chance)] for _ in range(count)]
    for at, (first, second) in enumerate(cases):
        machine.write(x + at, to_word(first))
        machine.write(y + at, to_word(second))
    finish(machine, (), in_wasm)
    errors = []
    for at, case in enumerate(cases):
        (bits,) = struct.unpack("q", struct.pack("d", function(*case[: 1 + ("Y" in expression)])))
        errors.append(abs((int(to_float(machine.read(z + at))) - bits + 2**26) % 2**27 - 2**26))
    assert max(errors) < elementary._MARGIN / 4


def test_a_series_leaves_near_a_tie():
    def is_near_tie(word):
        fraction = math.frexp(math.exp(to_float(word)))[0] * 2**27
        return abs(fraction % 1 - 0.5) < elementary._MARGIN / 2 / 2**26

    word = next(filter(is_near_tie, range(to_word(1.0), to_word(2.0))))
    image, python_nodes = compiled(fortran("COMMON X\nX=EXP(X)\nEND")), []
    for argument in (word, word + 1):
        machine = machine_for(image)
        machine.write(image.variables[image.main]["X"].address, argument)
        in_wasm(machine)
        python_nodes.append(machine._tiering._engine.python_nodes)
    assert python_nodes[0] == python_nodes[1] + 1


def test_ordinary_operands_need_no_python(monkeypatch):
    image, steps = program(STATEMENTS, F77), []
    run_node = Engine._run_node
    monkeypatch.setattr(Engine, "_run_node", lambda *all: steps.append(1) or run_node(*all))
    machine, variables = machine_for(image), image.variables[image.main]
    machine.engine = "wasm"
    values = {"I": [5], "J": [3], "X": [to_word(1.7)], "Y": [to_word(0.3)]}
    for name, words in (values | {"D": [to_word(1.7), 9], "E": [to_word(0.3), 9]}).items():
        for at, word in enumerate(words * CASES, variables[name * 2].address):
            machine.write(at, word)
    for statement in STATEMENTS:
        steps.clear()
        assert machine.run(100_000) is Status.LINE
        assert len(steps) < 20, statement  # for the ACCEPT
        machine.devices.teletype.type_line("")


def test_every_routine_that_has_code_is_tried():
    images = program(STATEMENTS, F77), program(IN_F40, F40)
    nodes = [node for image in images for node in image.compiler().ir.nodes]
    found = (part for node in nodes for root in operands(node) or () for part in parts(root))
    tried = {part.opcode for part in found if isinstance(part, Operation)}
    routines = {*op.ARITHMETIC.values(), *op.LIBRARY_FUNCTIONS.values()}
    assert {opcode.name for opcode in routines & NATIVE - tried} == set()
