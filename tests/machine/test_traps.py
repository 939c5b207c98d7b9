"""A trap goes off at a store into its word, and at nothing else."""

from datetime import datetime

import pytest

from pyadvent.compiler import compile_program
from pyadvent.fortran.source import Source
from pyadvent.machine.faults import Fault
from pyadvent.machine.machine import Machine
from pyadvent.machine.traps import Trapped
from tests.compiler.running import fortran


def trapped_words(source):
    """The names of the variables in whose first word a trap goes off."""
    image = compile_program([Source("t.for", fortran(source))])
    machine = Machine(image, disk={}, clock=datetime(1977, 6, 4))
    start, names = machine.snapshot(), set()
    for name, variable in image.variables[image.main].items():
        machine.restore(start)
        machine.devices.teletype.type_line("")
        try:
            with machine.trapping([variable.address]):
                machine.run(10_000)
        except Trapped:
            names.add(name)
    machine.restore(start)
    machine.run(10_000)  # the traps are gone
    return names


def test_each_way_to_store_counts_even_if_the_word_stays_the_same():
    source = """
        DIMENSION L(2),M(2),IN(2),NEVER(2)
        DOUBLE PRECISION D
        J=J
        L(1)=L(1)+NEVER(1)+IDLE
        M(2)=0
        D=D
        DO 1 I=1,J
        1 IF(J.NE.0)NOT=1
        ACCEPT 2,N,IN
        2 FORMAT(3I)
        END
    """
    assert trapped_words(source) == {"J", "L", "D", "I", "N", "IN"}


def test_a_region_with_more_cells_than_one_byte_can_number():
    stores = "\n".join(f"J{n}=K{n}+L{n}" for n in range(140))
    assert trapped_words(f"{stores}\nN=1\nEND") == {"N", *(f"J{n}" for n in range(140))}


def test_a_store_outside_memory_is_still_the_fault_of_the_program():
    with pytest.raises(Fault, match="outside"):
        trapped_words("DIMENSION L(2)\nDATA N/99999/\nL(N)=1\nEND")
