"""Fast code, traced code and a plain evaluation agree, wherever a run is stopped."""

import random

import pytest

from pyadvent.machine.machine import Status
from tests.compiler.plain import Plain
from tests.compiler.random_programs import random_program
from tests.compiler.running import compiled, finish, machine_for


def outcome(machine, paper):
    return machine.words(), machine.count, paper


@pytest.mark.parametrize("seed", range(150))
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
