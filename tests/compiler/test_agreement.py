"""Fast code, traced code and a plain evaluation agree, wherever a run is stopped."""

import random

import pytest

from pyadvent.machine.machine import Status
from tests.compiler.plain import Plain
from tests.compiler.random_programs import random_program
from tests.compiler.running import compiled, finish, fortran, machine_for


def outcome(machine, paper):
    return machine.words(), machine.count, paper


@pytest.mark.parametrize("seed", range(80))
def test_a_random_program_runs_alike_in_every_way(seed):
    image = compiled(random_program(seed))
    fast = machine_for(image)
    paper = finish(fast)
    expected = outcome(fast, paper)

    plain = Plain(image.checked())
    assert [int(word) for word in paper.split()] == plain.written
    assert fast.words()[: len(plain.memory)] == plain.memory
    assert fast.count == plain.count

    traced = machine_for(image)
    assert outcome(traced, finish(traced, advance=lambda machine: machine.trace(7))) == expected

    chance = random.Random(seed)
    mixed, spare, paper = machine_for(image), machine_for(image), ""
    while (
        chance.choice([mixed.run, mixed.run, mixed.trace])(chance.randint(0, 12)) is Status.RUNNING
    ):
        paper += mixed.devices.teletype.take()
        spare.restore(mixed.snapshot())
        mixed, spare = spare, mixed
    assert outcome(mixed, paper + mixed.devices.teletype.take()) == expected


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
