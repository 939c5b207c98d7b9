"""Drives the run-time system as compiled code does, with Python values for words."""

import marshal
from datetime import datetime

from pyadvent.machine.devices import Devices
from pyadvent.machine.io.statements import DONE
from pyadvent.machine.reals import parse_double, to_word
from pyadvent.machine.snapshot import decode, encode
from pyadvent.machine.words import pack
from pyadvent.rules import DEFAULT

TYPE, ACCEPT, REREAD = -1, -4, -6


def run_of(value):
    """A value as a run of an output list; a pair is a run already."""
    match value:
        case bool():
            return "L", [-value]
        case int():
            return "I", [value]
        case float():
            return "R", [to_word(value)]
        case complex():
            return "C", [to_word(value.real), to_word(value.imag)]
        case str():
            return "I", pack(value)
    return value


def double(text):
    return "D", list(parse_double(text))


def words_of(*values):
    return [word for value in values for word in run_of(value)[1]]


class Rig(Devices):
    def __init__(self, disk=None, formats=(), typed=(), seed=None, rules=DEFAULT):
        clock = datetime(1977, 3, 1, 14, 5, 37, 490000)
        super().__init__([0] * 1000, formats, disk=disk or {}, clock=clock, seed=seed, rules=rules)
        for line in typed:
            self.teletype.type_line(line)

    def write(self, unit, format, *values, record=None):
        self.io.write(unit, format, [run_of(value) for value in values], record)

    def type(self, format, *values):
        self.write(TYPE, format, *values)
        return self.teletype.take()

    def read(self, unit, format, kinds, *, catches=False, record=None):
        """The words of one item for each kind, or the status that cut the READ short."""
        self.io.begin_read(unit, format, catches, catches, record)
        return self.items(kinds)

    def items(self, kinds):
        words = []
        for kind in kinds:
            item = [0] * (2 if kind in "DC" else 1)
            if (status := self.io.read(kind, item, 0, len(item))) != DONE:
                return status
            words += item
        return self.io.end_read() or words

    def call(self, name, *values):
        """Each argument gets ten words of memory; gives the first two of each afterwards."""
        addresses = range(100, 100 + 10 * len(values), 10)
        for address, value in zip(addresses, values, strict=True):
            self.memory[address : address + 10] = (words_of(value) + [0] * 10)[:10]
        self.library.subroutine(name)(*addresses)
        return [self.memory[address : address + 2] for address in addresses]

    def open(self, **options):
        self.io.open({keyword.upper(): value for keyword, value in options.items()})

    def moved(self, **arguments):
        """A new rig in this one's state, as another process would restore it."""
        other = Rig(rules=self.rules, **arguments)
        other.memory[:] = self.memory
        other.restore(decode(marshal.loads(marshal.dumps(encode(self.snapshot())))))
        return other
