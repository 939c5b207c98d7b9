"""The digest of memory keeps what it can from call to call, but is still the plain CRC."""

from random import Random
from struct import pack
from zlib import crc32

import pyadvent
from pyadvent.job.digests import memory_digest


def test_a_digest_is_the_crc_of_every_word_whatever_was_digested_before():
    chance, machines = Random(1977), []
    for size in (1, 255, 256, 257, 700, 700, 1500, 3000, 3001):
        text = f"\tDIMENSION L({size})\n\tK=1\n\tL(K)=K\n\tEND\n"
        machines.append(pyadvent.start(pyadvent.Program("t", [("t.for", text)])).machine)
    for _ in range(500):
        machine = chance.choice(chance.choice((machines, machines[4:7])))
        for _ in range(chance.randrange(3)):
            address = chance.choice((0, machine.size - 1, chance.randrange(machine.size)))
            machine.write(address, chance.randrange(-(2**35), 2**35))
        assert memory_digest(machine) == crc32(pack(f"<{machine.size}q", *machine.words()))
