"""Coverage-guided fuzzing of transfers and internal files, in each dialect. It needs atheris:

python -m tests.machine.fuzz_formats -max_total_time=600 -max_len=200
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

# An input is a format, the kinds of the list's items, and the text to read, parted by "|".
SEEDS = [
    b"(1X,2(I3,'A''B',T9)/1P2E12.4,3HABC$)|IIRD|  1 -2 1.5E3\n2.5D-2",
    b"(G,2A5,O,L,R3,F,-2PG10.3:D25.18)|IIIILIRCD|12\tHELLO THERE17,T ABC1.5,2\n3",
    b"*|IRLCD|2*1.5,,T (1,2) 'IT''S' \"17/",
    b"|I| $IN N=3, A(1,1)=2*1.5,\n Z=(1,2) $",
    b"(SP,I5.3,TL2,BZ,2(A,TR1):SS,E12.4E3,BN,Z9.2,Q,A3)|IAARIIA|1 2,AB CD EF 1.5,FF TEXT\nMORE",
    b"*|AACA|2*'IT''S\nLONG' (1,\n2) WORD",
    b"|A| $IN S_$(2)(1:2)='A$', S_$=2*'TEXT' $END",
]
MEMBERS = (("N", "I", 0, ()), ("A", "D", 1, ((0, 1), (1, 2))), ("Z", "C", 9, ()))
TEXT_MEMBER = ("S_$", "A3", 57, ((1, 2),))


def exercise(data):
    """Anything may raise pyadvent.Error, and nothing else; memory must stay words."""
    from pyadvent.rules import DIALECTS

    for rules in DIALECTS.values():
        exercise_under(rules, data)


def exercise_under(rules, data):
    from pyadvent.errors import Error
    from pyadvent.machine.carriage import without_marks
    from pyadvent.machine.formats import parse_format
    from pyadvent.machine.words import LARGEST, SMALLEST, pack, unpack_all, wrap
    from tests.machine.rig import ACCEPT, TYPE, Rig

    format, kinds, text, *_ = [*data.split(b"|", 2), b"", b""]
    format = format.decode("latin-1")
    is_77 = rules.accepts_fortran_77
    known, members = ("IRLDCA", (*MEMBERS, TEXT_MEMBER)) if is_77 else ("IRLDC", MEMBERS)
    kinds = [chr(byte) if chr(byte) in known else known[byte % len(known)] for byte in kinds[:12]]
    sizes = [2 if kind in "DC" else 1 for kind in kinds]
    bits = [wrap(int.from_bytes(text[at : at + 5], "little")) for at in range(0, 120, 5)]
    runs = [(kind, bits[2 * n : 2 * n + sizes[n]]) for n, kind in enumerate(kinds)]
    runs = [(kind, [unpack_all(words)] if kind == "A" else words) for kind, words in runs]
    rig = Rig({"FOR01.DAT": text}, rules=rules)
    io, memory = rig.io, rig.memory
    memory[100:300] = (pack(format) + [0] * 200)[:200]
    memory[300:500] = (pack(text.decode("latin-1")) + [0] * 200)[:200]

    def read_items():
        for kind, size in zip(kinds, sizes, strict=True):
            if io.read_text(102, 3, 2) if kind == "A" else io.read(kind, memory, 20, size):
                break
            assert all(SMALLEST <= word <= LARGEST for word in memory[20:22])
        else:
            io.end_read()
        rig.restore(rig.snapshot())

    def in_array():
        return format if format == "*" else io.format_at(100)

    def type_lines():
        for line in text.decode("latin-1").split("\n"):
            rig.teletype.type_line(line)

    attempts = [
        lambda: parse_format(format, fortran_77=is_77),
        lambda: io.write(TYPE, in_array(), runs),
        lambda: io.encode(30, in_array(), 30, runs),
        lambda: (io.begin_read(1, in_array(), False, False), read_items()),
        lambda: (type_lines(), io.begin_read(ACCEPT, in_array(), True, True), read_items()),
        lambda: (io.begin_decode(len(text), in_array(), 300, False), read_items()),
        lambda: (io.position("REWIND", 1), io.read_namelist(1, "IN", members, False, False)),
        lambda: io.write_namelist(TYPE, "IN", members),
    ]
    if is_77:
        attempts += [
            lambda: io.write_internal(3001, 23, 4, in_array(), runs, False),
            lambda: (io.begin_internal(1500, 20, 5, in_array(), False, False), read_items()),
            lambda: (io.write(2, None, runs), io.position("REWIND", 2)),
            lambda: (io.begin_read(2, None, False, False), read_items()),
        ]
    for attempt in attempts:
        with suppress(Error):
            attempt()
    assert len(memory) == 1000
    paper = rig.teletype.take()
    assert (
        paper.isascii() and without_marks(paper).replace("\n", "").replace("\t", "").isprintable()
    )


def main():
    import atheris

    with atheris.instrument_imports(include=["pyadvent"]):
        for seed in SEEDS:  # which imports every module that is loaded on first use
            exercise(seed)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, corpus], exercise)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
