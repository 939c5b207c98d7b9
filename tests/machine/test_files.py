"""The disk, units, and sequential, binary and direct-access files."""

import random

import pytest

from pyadvent.machine.disk import MAX_DISK_BYTES, MAX_FILES
from pyadvent.machine.faults import Fault
from pyadvent.machine.io.statements import END, ERROR
from pyadvent.machine.words import LARGEST, SMALLEST, pack, unpack_all
from pyadvent.rules import named
from tests.machine.rig import Rig


def lines(rig, unit=1):
    found = []
    while (words := rig.read(unit, "(2A5)", "II", catches=True)) != END:
        found.append(unpack_all(words).rstrip())
    return found


@pytest.mark.parametrize(
    "data",
    [
        b"ONE\n\nTwo\n",
        b"ONE\n\nTwo",
        b"ONE\r\n\r\nTwo\r\n",
        b"\xef\xbb\xbfONE\n\nTwo\n",
        b"O\0NE\r\n\0\0\r\n\0Two\r\n\0\0\0",
        b"\fONE\n\n\f\r\nTwo\n\f",
        b"ONE\r\n\r\nTwo\r\n\x1a",
    ],
)
def test_files_as_people_save_them(data):
    rig = Rig({"TEXT.DAT": data})
    rig.open(unit=1, file="text")
    assert lines(rig) == ["ONE", "", "Two"]
    for _ in range(3):  # the first passes back over the end mark
        rig.io.position("BACKSPACE", 1)
    assert lines(rig) == ["", "Two"]
    rig.call("IFILE", 1, "TEXT")
    assert lines(rig) == ["ONE", "Two"]
    assert rig.disk.read == {"TEXT.DAT": data}


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"A\ncaf\xc3\xa9\n", "record 2 of FOR01.DAT has a character that is not 7-bit"),
        (b"A\n" + b"B" * 32768, "record 2 of FOR01.DAT has more than 32767"),
        (b"A\n", "end of file on FOR01.DAT, after record 1"),
        (b"A\rB\r", "end in CR alone"),
        (None, "there is no file FOR01.DAT"),
        (bytes(MAX_DISK_BYTES + 1), "larger than the disk"),
    ],
    ids=range(6),
)
def test_files_that_cannot_be_read(data, reason):
    with pytest.raises(Fault, match=reason):
        Rig({"FOR01.DAT": data} if data else {}).read(1, "(A1)", "II")


def test_a_name_without_extension_prefers_dat():
    rig = Rig({"A": b"BARE", "A.DAT": b"DAT", "B": b"BARE"})
    for name, text in [("A", "DAT"), ("A.", "BARE"), ("B", "BARE")]:
        rig.open(unit=1, name=name, access="SEQIN")
        assert lines(rig) == [text]


def test_a_name_may_come_from_an_array():
    rig = Rig({"SCORES.TXT": b"1"})
    rig.memory[:4] = [1, *pack("SCORES.TXT"), 0]
    rig.open(unit=(0, 1), file=(1, 3), access="SEQIN")
    assert lines(rig) == ["1"]


@pytest.mark.parametrize("name", ["../A", "/A", "A/B", "A\\B", "..", "C:/A", "A.B.C", "SEVENCH"])
def test_only_plain_names_reach_the_disk(name):
    with pytest.raises(Fault, match="not a PDP-10 file name"):
        Rig().open(unit=1, file=name, access="SEQOUT")


def test_once_eofc_is_called_the_end_is_no_fault():
    rig = Rig({"FOR01.DAT": b"1"})
    assert rig.library.function("EOFC")(1) == 0
    rig.memory[:3] = [7, 7, 7]
    rig.io.begin_read(1, "(I)", False, False)
    assert rig.io.read("I", rig.memory, 0, 2) == 0
    rig = rig.moved()
    assert (rig.io.read("I", rig.memory, 2, 1), rig.io.end_read()) == (0, 0)
    assert rig.memory[:3] == [1, 7, 7]
    assert [rig.library.function("EOFC")(1) for _ in range(2)] == [-1, 0]


def test_err_catches_a_file_that_ifile_did_not_find():
    rig = Rig()
    rig.call("IFILE", 21, "NONE")
    assert rig.read(21, None, "I", catches=True) == ERROR


@pytest.mark.parametrize("unit", [0, 100, -7])
def test_units_that_do_not_exist(unit):
    with pytest.raises(Fault, match="there is no unit"):
        Rig().write(unit, "()")


def test_opening_moves_a_unit_between_teletype_and_disk():
    rig = Rig()
    rig.open(unit=6, file="OUT")
    rig.open(unit=20, device="TTY")
    rig.write(6, "('0DISK')")
    rig.write(20, "(' PAPER')")
    rig.io.close({"UNIT": 6})
    rig.write(6, "(' AGAIN')")
    assert (rig.disk.written, rig.teletype.take()) == ({"OUT.DAT": b"0DISK\n"}, "PAPER\nAGAIN\n")


def test_writing_never_reads_and_tells_which_files_were_named():
    rig = Rig({"FOR20.DAT": b"OLD", "OUT.DAT": b"OLD"})
    rig.write(20, "('NEW')")
    for name in ("OUT", "FIVES", "RESULTS"):
        rig.call("OFILE", 21, name)
    assert set(rig.disk.written) == {"FOR20.DAT", "OUT.DAT", "FIVES.DAT", "RESUL.DAT"}
    assert (rig.disk.named, rig.disk.read) == ({"OUT.DAT", "FIVES.DAT"}, {})


def test_a_file_opened_to_read_is_safe():
    rig = Rig({"A.DAT": b"KEEP"})
    rig.open(unit=1, file="A", access="SEQIN")
    rig.io.position("ENDFILE", 1)
    with pytest.raises(Fault, match="reading only"):
        rig.write(1, "()")
    assert rig.disk.written == {}


def test_append_starts_a_line_and_dollar_leaves_one_open():
    rig = Rig({"A.DAT": b"ONE"})
    rig.open(unit=1, file="A", access="APPEND")
    rig.write(1, "('TW',$)")
    rig.write(1, "('O')")
    assert rig.disk.written == {"A.DAT": b"ONE\nTWO\n"}
    assert rig.io.open_files() == [(1, "A.DAT", 2, 8)]


def test_dispose_deletes():
    rig = Rig()
    rig.open(unit=1, file="TEMP", dispose="DELETE")
    rig.write(1, "()")
    rig.io.stop("")
    assert rig.disk.written == {}


@pytest.mark.parametrize("format", ["(3I12)", None], ids=["formatted", "binary"])
def test_a_file_behaves_as_a_tape(format):
    chance = random.Random(7)
    rig, tape, at, past_end = Rig(), [], 0, False
    rig.call("OFILE", 1, "TAPE")
    for _ in range(1500):
        verb = chance.choice(
            ["WRITE", "READ", "BACKSPACE"] * 3 + ["REWIND", "ENDFILE", "SKIPRECORD"]
        )
        if verb == "WRITE":
            tape[at:] = [[chance.randint(SMALLEST, LARGEST) for _ in range(3)]]
            rig.write(1, format, *tape[at])
        elif verb == "READ":
            assert rig.read(1, format, "III", catches=True) == [*tape, END][at]
        else:
            rig.io.position(verb, 1)
            rig = rig.moved()
        if verb == "ENDFILE":
            del tape[at:]
        if verb in ("REWIND", "BACKSPACE"):
            at, past_end = 0 if verb == "REWIND" else max(at - (not past_end), 0), False
        else:
            at, past_end = min(at + 1, len(tape)), at == len(tape)
        assert rig.io.open_files()[0].record == at


def test_the_binary_layout_is_fixed():
    data = bytes.fromhex("b000000002 0000000001 0fffffffff b000000002")
    rig = Rig()
    rig.write(1, None, 1, -1)
    assert rig.disk.written == {"FOR01.DAT": data}
    assert Rig({"FOR01.DAT": data}).read(1, None, "I") == [1]
    assert Rig({"FOR01.DAT": data}).read(1, None, "III", catches=True) == ERROR
    for damaged in [b"TEXT\n", *(data[:length] for length in range(1, len(data)))]:
        assert Rig({"FOR01.DAT": damaged}).read(1, None, "I", catches=True) == ERROR


@pytest.mark.parametrize("format", ["(2I2)", None], ids=["formatted", "binary"])
def test_direct_access(format):
    rig = Rig()
    rig.open(unit=1, file="R", access="RANDOM", recordsize=4, associatevariable=(9, 1))
    for record in (3, 1):
        rig.write(1, format, record, 7, record=record)
        assert rig.memory[9] == record + 1
    rig = Rig(rig.disk.written)
    rig.call("DEFINE", 1, 4, 0, "R")
    assert [rig.read(1, format, "II", record=n) for n in (3, 2, 1)] == [[3, 7], [0, 0], [1, 7]]
    assert rig.memory[120] == 2
    rig.write(1, format, 2, 8, record=2)
    assert rig.read(1, format, "II", record=3) == [3, 7]
    assert rig.read(1, format, "II", record=4, catches=True) == END
    assert rig.read(1, format, "II", record=0, catches=True) == ERROR
    with pytest.raises(Fault, match="holds 4"):
        rig.write(1, format and "(5I1)", 1, 2, 3, 4, 5, record=1)
    with pytest.raises(Fault, match="disk is full"):
        rig.write(1, format, 1, record=LARGEST)


def test_the_disk_fills():
    rig = Rig()
    for _ in range(MAX_DISK_BYTES // 32768):
        rig.write(1, "(I32767)", 1)
    with pytest.raises(Fault, match="disk is full"):
        rig.write(2, "()")
    rig.io.position("REWIND", 1)
    rig.write(1, "()")
    rig.write(2, "()")
    for number in range(MAX_FILES - 2):
        rig.open(unit=1, file=f"F{number}", access="SEQOUT")
    with pytest.raises(Fault, match="256 files"):
        rig.open(unit=1, file="MORE", access="SEQOUT")


def test_going_back_forgets_what_was_written_and_what_was_opened():
    disk = {"FOR02.DAT": b"A\n"}
    rig = Rig(disk)
    rig.write(1, "('ONE')")
    before = rig.snapshot()
    rig.write(1, "('TWO')")
    lines(rig, 2)
    assert rig.moved(disk=disk).disk.read == disk
    rig.restore(before)
    rig.write(1, "('THREE')")
    assert (rig.disk.written, rig.disk.read) == ({"FOR01.DAT": b"ONE\nTHREE\n"}, {})
    disk["FOR02.DAT"] = b"CHANGED\n"
    assert lines(rig, 2) == ["A"]
    assert rig.disk.read == {"FOR02.DAT": b"A\n"}


def test_a_snapshot_has_all_of_an_open_file():
    connection = Rig().units[1]
    public = {name for name in vars(connection) if not name.startswith("_")}
    assert public == set(connection.snapshot()._fields)


def test_a_restart_closes_files_and_keeps_them():
    rig = Rig()
    rig.write(1, "('ONE')")
    rig.restart()
    assert rig.io.open_files() == []
    assert lines(rig) == ["ONE"]


@pytest.mark.parametrize("name", ["DSK:A.DAT", "a[10,7]", "dskb:A.DAT<057>[10,7,SFD]"])
def test_a_device_and_a_directory_are_passed_over(name):
    rig = Rig({"A.DAT": b"7\n"})
    rig.open(unit=1, file=name, access="SEQIN")
    assert rig.read(1, "(I1)", "I") == [7]


def test_close_renames_a_file_unless_the_name_is_taken():
    rig = Rig({"OLD.DAT": b"KEEP"})
    rig.write(1, "('NEW')")
    with pytest.raises(Fault, match=r"FOR01\.DAT cannot be renamed OLD\.DAT"):
        rig.io.close({"UNIT": 1, "FILE": "OLD"})
    rig.io.close({"UNIT": 1, "FILE": "NEW.OUT", "DISPOSE": "RENAME"})
    assert (rig.disk.written, rig.disk.named >= {"NEW.OUT"}) == ({"NEW.OUT": b"NEW\n"}, True)


def test_close_may_name_the_teletype_as_open_did():
    rig = Rig()
    for statement in (rig.io.open, rig.io.close):
        statement({"UNIT": 1, "FILE": "TTY:"})
    rig.write(1, "('A')")
    assert rig.disk.written == {"FOR01.DAT": b"A\n"}


def test_no_routine_replaces_a_file_by_a_name_that_it_cut_short():
    rig = Rig()
    rig.call("IFILE", 1, "RESULTS")
    rig.call("DEFINE", 2, 4, 0, "RECORDS")
    rig.write(1, "('A')")
    rig.write(2, "('B')", record=1)
    assert (set(rig.disk.written), rig.disk.named) == ({"RESUL.DAT", "RECOR.DAT"}, set())


@pytest.mark.parametrize("order", ["IOr", "IrO", "OIr"])
def test_a_file_is_read_while_its_next_version_is_written(order):
    rig = Rig({"A.DAT": b"1\n2\n"})
    for old in (1, 11):
        for step in order:
            if step == "r":
                assert rig.read(1, "(I)", "I") == [old]
            else:
                rig.call(f"{step}FILE", 1 if step == "I" else 2, "A")
        rig.write(2, "(I2/I2)", old + 10, old + 11)
        rig = rig.moved(disk={"A.DAT": b"1\n2\n"})
        rig.call("RELEAS", 2)
        assert rig.read(1, "(I)", "I") == [old + 1]
        with pytest.raises(Fault, match=r"another unit has begun A\.DAT afresh"):
            rig.write(1, "(I2)", 0)
    assert rig.disk.written == {"A.DAT": b"21\n22\n"}


@pytest.mark.parametrize("verb", ["REWIND", "ENDFILE"])
def test_a_new_version_is_seen_once_it_is_finished(verb):
    rig = Rig({"A.DAT": b"1\n"})
    rig.call("OFILE", 2, "A")
    rig.write(2, "(I1)", 2)
    rig.io.position(verb, 2)
    rig.call("IFILE", 1, "A")
    assert rig.read(1, "(I)", "I") == [2]


def test_old_versions_cannot_fill_the_hosts_memory():
    rig = Rig()
    with pytest.raises(Fault, match="full of old versions"):
        for unit in range(1, 5):
            rig.call("OFILE", unit, "A")
            rig.write(unit, f"(200(30000X,'{unit}'/))")


def test_the_end_of_a_file_has_the_right_number_however_it_was_reached():
    chance = random.Random(3)
    rig = Rig({"FOR01.DAT": b"A\nB"})
    rig.open(unit=1, access="APPEND")
    for _ in range(1000):
        verb = chance.choice(["WRITE"] * 6 + ["BACKSPACE", "SKIPRECORD", "OPEN", "REWIND", "MOVE"])
        if verb == "WRITE":
            rig.write(1, chance.choice(["('A')", "('A'/'B')"]))
        elif verb == "MOVE":
            rig.restore(rig.snapshot())
        elif verb == "OPEN":
            rig.open(unit=1, access="APPEND")
        else:
            rig.io.position(verb, 1)
        if chance.random() < 0.6:
            rig.io.position("SKIPFILE", 1)
            assert rig.io.open_files()[0].record == len(rig.disk.contents("FOR01.DAT").split())


@pytest.mark.parametrize(("rules", "second"), [("f66-3", 0), ("f66-2", 2)])
def test_ifile_skips_no_empty_record_that_the_program_wrote(rules, second):
    rig = Rig(rules=named(rules))
    rig.call("OFILE", 1, "T")
    rig.write(1, "('1'//'2')")
    rig.call("IFILE", 1, "T")
    assert rig.read(1, "(I1)", "II") == [1, second]
