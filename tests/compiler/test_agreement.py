"""Fast code, traced code, WebAssembly and a plain evaluation agree, wherever a run is stopped."""

import random

import pytest

from pyadvent.machine.machine import Status
from pyadvent.rules import DEFAULT, F40, F77
from tests.compiler.plain import Plain
from tests.compiler.random_programs import random_lines, random_program
from tests.compiler.running import compiled, finish, fortran, in_wasm, machine_for, outcome

CASES = [(DEFAULT, range(40)), (F40, range(40, 55)), (F77, range(55, 90))]


@pytest.mark.parametrize(
    ("rules", "seed"),
    [pytest.param(rules, n, id=f"{rules.dialect}-{n}") for rules, seeds in CASES for n in seeds],
)
def test_a_random_program_runs_alike_in_every_way(rules, seed):
    image, chance = compiled(random_program(seed, rules), rules), random.Random(seed)

    def at_random(machine):
        return chance.choice([machine.run, machine.run, machine.trace])(chance.randint(0, 12))

    def switching(machine):
        machine.engine = chance.choice(["python", "wasm", "wasm"])
        return at_random(machine)

    fast = outcome(image, random_lines(seed))
    assert outcome(image, random_lines(seed), in_wasm) == fast
    assert outcome(image, random_lines(seed), switching) == fast
    assert outcome(image, random_lines(seed), CheckedTrace(image)) == fast
    assert outcome(image, random_lines(seed), at_random, swaps_machines=True) == fast

    plain = Plain(image.checked(), random_lines(seed))
    assert fast[:3] == (plain.written, plain.notices.take(), plain.calls)
    if not fast.fault_lines:
        words = fast.words[: plain.size]
        for address in address_words(image):
            words[address] = plain.memory[address]
        assert (words, fast.count) == (plain.memory[: plain.size], plain.count)


class CheckedTrace:
    """Runs traced code, which must report every store. A READ reports an array once it is full."""

    def __init__(self, image):
        self.words, self.reported = list(image.contents.memory), set()

    def __call__(self, machine):
        status = machine.trace(25, self)
        if status is not Status.LINE:
            words = machine.words()
            while self.reported:
                address = self.reported.pop()
                self.words[address] = words[address]
            assert self.words == words
        return status

    def statement(self, index):
        return False

    def wrote(self, address, count):
        self.reported.update(range(address, address + count))


def address_words(image):
    """Where scalars pass by address, the plain evaluation keeps arguments in other places."""
    if image.rules.passes_scalars_by_address:
        for variables in image.variables.values():
            yield from (v.address for v in variables.values() if v.dummy or v.indirect)


def test_inner_loops_round_reals_as_the_library_does():
    """Short fractions make ties common, and the extremes overflow and underflow."""
    image = compiled(
        fortran("""
        COMMON A(60),B(60,60,3)
        DO 1 I=1,60
        DO 1 J=1,60
        B(I,J,1)=A(I)+A(J)
        B(I,J,2)=A(I)-A(J)
        1 B(I,J,3)=A(I)*A(J)
        END
        """)
    )
    chance, program = random.Random(1), image.checked()
    start = image.variables[image.main]["A"].address
    machine = machine_for(image)
    for address in range(start, start + 60):
        exponent = chance.choice([0, 1, 64, 101, 102, 127, 128, 128, 129, 129, 192, 255])
        fraction = chance.choice([0, 1, 2**25, 2**26 - 1, chance.getrandbits(26)])
        program.memory[address] = chance.choice([1, -1]) * (exponent << 27 | 1 << 26 | fraction)
        machine.write(address, program.memory[address])
    finish(machine)
    assert machine.words() == Plain(program).memory
