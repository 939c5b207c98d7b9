"""What the run-time system adds to a program's time: `python -m bench.runtime`.

Each figure is the best of several rounds of CPU time, and is also given in empty Python calls,
timed in the same run.
"""

import timeit
from collections.abc import Callable
from datetime import datetime
from importlib.resources import files
from time import process_time

from pyadvent.machine.devices import Devices
from pyadvent.machine.reals import to_float, to_word
from pyadvent.machine.words import PACKED, pack

FORMATS = ["(4A5)", "(' ',14A5)", "(G)", "(1G,15A5)", "(99G)", "(G,A5)"]
# Woods reads each section of his data file with one format, into so many words.
SECTIONS = {3: (4, 22), 4: (5, 2), 7: (4, 3), 8: (4, 2), 9: (4, 21), 11: (4, 5)}
TEXT_SECTION = (3, 16)


def best(action: str | Callable[[], object], runs: int, **names: object) -> float:
    return min(timeit.repeat(action, timer=process_time, number=runs, globals=names)) / runs


def new_devices(disk: dict[str, bytes]) -> Devices:
    return Devices([0] * 100, FORMATS, disk=disk, clock=datetime(1977, 6, 4))


def turn(devices: Devices, runs: list[tuple[str, list[int]]]) -> None:
    io, memory = devices.io, devices.memory
    io.begin_read(-4, 0, False, False)
    io.read("I", memory, 0, 4)
    devices.teletype.type_line("get lamp")
    io.read("I", memory, 0, 4)
    io.end_read()
    for _ in range(4):
        io.write(-1, 1, runs)
    devices.teletype.take()


def read_data_file(data: bytes) -> None:
    PACKED.clear()
    devices = new_devices({"FOR01.DAT": data})

    def first_word(format: int, words: int) -> int:
        devices.io.begin_read(1, format, False, False)
        devices.io.read("I", devices.memory, 0, words)
        devices.io.end_read()
        return devices.memory[0]

    while section := first_word(2, 1):
        while first_word(*SECTIONS.get(section, TEXT_SECTION)) != -1:
            pass


def append(records: int) -> None:
    io = new_devices({}).io
    for record in range(records):
        io.open({"UNIT": 20, "FILE": "LOG", "ACCESS": "APPEND"})
        io.write(20, "(I100)", [("I", [record])])
        io.close({"UNIT": 20})


def main() -> None:
    devices, waiting = new_devices({}), new_devices({})
    waiting.io.begin_read(-4, 0, False, False)
    line = [("I", pack("A LINE OF THE LENGTH THAT MOST OF THE LINES IN AN ADVENTURE HAVE."))]
    data = (files("adventure") / "advent.dat").read_bytes()
    reals = {"a": to_float(to_word(1 / 3)), "b": to_float(to_word(0.0077))}
    call = best("f(a, b)", 100_000, f=lambda a, b: None, **reals)
    figures = {
        "ACCEPT and four TYPEs": best(lambda: turn(devices, line), 2000),
        "Woods's data file": best(lambda: read_data_file(data), 1),
        "Snapshot of the devices": best(devices.snapshot, 2000),
        "The same, in an ACCEPT": best(waiting.snapshot, 2000),
        "1,000 appends": best(lambda: append(1000), 1),
        "10,000 appends": best(lambda: append(10_000), 1),
        "REAL add": best("f(a, b)", 100_000, f=devices.arithmetic.real_add, **reals),
        "REAL multiply": best("f(a, b)", 100_000, f=devices.arithmetic.real_multiply, **reals),
        "REAL to word": best("f(a)", 100_000, f=to_word, **reals),
    }
    for title, seconds in figures.items():
        print(f"{title:25}{seconds * 1e6:10.2f} µs{seconds / call:12.1f} calls")


if __name__ == "__main__":
    main()
