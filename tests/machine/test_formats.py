"""The FORMAT parser, and formatted output and input."""

import random
from decimal import ROUND_HALF_UP, Decimal

import pytest

from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import MAX_RECORD, FormatError, parse_format
from pyadvent.machine.io.statements import DONE, END, ERROR, WAIT, WRITE_COST
from pyadvent.machine.reals import to_float, to_word
from pyadvent.machine.words import LARGEST, SMALLEST, pack, unpack_all
from pyadvent.rules import F40, named
from tests.machine.fuzz_formats import SEEDS, exercise
from tests.machine.rig import ACCEPT, REREAD, Rig, double, words_of


def written(format, *values):
    rig = Rig()
    rig.write(1, format, *values)
    return rig.disk.written["FOR01.DAT"].decode().removesuffix("\n")


def read(format, text, kinds, **options):
    return Rig({"FOR01.DAT": f"{text}\n".encode()}).read(1, format, kinds, **options)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("^I5)", "expected '\\('"),
        ("(I5^", "expected '\\)'"),
        ("(I5)^X", "nothing after"),
        ("(I5,^Q3)", "found 'Q'"),
        ("(^\u017f)", "expected a descriptor"),
        ("(1X,^'ABC)", "no closing quote"),
        ("(^9HABC)", "longer than"),
        ("(^HABC)", "length of its text"),
        ("(F8.^)", "decimal places"),
        ("(I5^.2)", "width alone"),
        ("(^0I5)", "repeat count"),
        ("(^32768I5)", "repeat count"),
        ("(^2'A')", "repeat count"),
        ("(I^32768)", "32767 characters wide"),
        ("(^-2I5)", "sign"),
        ("(^100P)", "scale factor"),
        ("(T^0)", "column"),
        ("(^TL2)", "not in FORTRAN IV"),
        ("(^BN)", "not in FORTRAN IV"),
        ("(" * 33 + "^(" + ")" * 34, "nest"),
    ],
)
def test_errors_point_at_their_cause(text, reason):
    with pytest.raises(FormatError, match=reason) as caught:
        parse_format(text.replace("^", ""))
    assert caught.value.offset == text.index("^")


def test_case_blanks_and_commas_beside_literals_mean_nothing():
    assert written("( 2 i 1 0'a b'1x/2Hc)f4.1 )", 1, 2, 0.5) == f"{1:10}{2:10}a b \nc) 0.5"


@pytest.mark.parametrize(
    ("format", "values", "text"),
    [
        ("(3I4)", [12, -12, 12345], "  12 -12****"),
        ("(I,O)", [SMALLEST, 8], "   -34359738368   000000000010"),
        ("(O4,O1,O13)", [8, 8, -1], "0010* 777777777777"),
        ("(O24)", [double("1")], "201400000000000000000000"),
        ("(2L2,L)", [True, 1, False], " T F" + " " * 14 + "F"),
        ("(A2,A7,A)", ["ABCDE"] * 3, "AB  ABCDEABCDE"),
        ("(R1,R2,R3)", [65, 65 * 128 + 66, 67], "AAB  C"),
        ("(A5,A8)", [0, ("D", pack("ABCDEFGHIJ"))], "     ABCDEFGH"),
        ("(F8.3,F6.1,F5.2)", [3.14159, -2.5, 1234.5], "   3.142  -2.5*****"),
        ("(F4.2,F3.2,F4.2,F3.2)", [0.5, 0.5, -0.5, -0.5], "0.50.50-.50***"),
        ("(3F4.0,F1.0)", [2.5, -2.5, 0.0, 0.0], "  3. -3.  0.*"),
        ("(F6.2,F6.2)", [-0.001, 9.999], "  0.00 10.00"),
        ("(F14.12)", [0.1], "0.099999999600"),
        ("(F14.1)", [2.0**35], " 34359738400.0"),
        ("(F)", [2.0 / 3 * 100], "     66.6666670"),
        ("(2PF8.2,-1PF8.2)", [1.5, 1.5], "  150.00    0.15"),
        ("(E12.4,E9.4,E8.4)", [12.5] * 3, "  0.1250E+02.1250E+02********"),
        ("(E12.4,E12.4)", [0.0, -0.99999], "  0.0000E+00 -0.1000E+01"),
        ("(1PE12.4,-1PE12.4,3PE12.4)", [12.5] * 3, "  1.2500E+01  0.0125E+03  125.00E-01"),
        ("(E)", [1e-30], "  0.1000000E-29"),
        ("(D)", [double("0.1")], " 0.100000000000000000D+00"),
        ("(2G10.3)", [0.1, 999.4], " 0.100      999.    "),
        ("(3G10.3)", [0.0999, 999.6, 0.0], " 0.999E-01 0.100E+04 0.000E+00"),
        ("(1P2G10.3)", [12.5, 1250.0], "  12.5     1.250E+03"),
        ("(2G5.2)", [7, True], "    7    T"),
        ("(F4.1,'+',F4.1)", [1 + 2j], " 1.0+ 2.0"),
        ("(I12,F4.1)", [1.0, 0o201400000000], " 17381195776 1.0"),
        ("('IT''S',3X,2H'')", [], "IT'S   ''"),
        ("('ABCDEF',T3,'X',T9,'Y',T1,I1)", [7], "7BXDEF  Y"),
        ("('A',I1,'B',I1,'C')", [1], "A1B"),
        ("(I1:'B')", [1], "1"),
        ("(2I1)", [1, 2, 3], "12\n3"),
        ("('A',2(I1,'-'),'Z')", [1, 2, 3, 4, 5], "A1-2-Z\n3-4-Z\n5-"),
        ("((I1),2(I2,2(I1)))", [*range(9)], "0 123 456\n 78"),
        ("(I1,2/,I1/)", [1, 2], "1\n\n2\n"),
        ("(I1,'.')", [("I", []), 1, ("I", [])], "1."),
        ("()", [], ""),
    ],
)
def test_output(format, values, text):
    assert written(format, *values) == text


@pytest.mark.parametrize(
    ("format", "text", "kinds", "values"),
    [
        ("(3I3)", " 12 -11 2", "III", [12, -1, 102]),
        ("(I5,I5)", "42", "II", [42000, 0]),
        ("(4G)", "1\t  22,-3", "IIII", [1, 22, -3, 0]),
        ("(3I)", "1\t\t2", "III", [1, 0, 2]),
        ("(3I)", "1-2X3", "III", [1, -2, 3]),
        ("(1G,2A5)", "12\t YOU\tare", "III", [12, " YOU\tare"]),
        ("(O3,O,O)", " 17-1,777777777777", "III", [15, -1, -1]),
        ("(A2,A7)", "ABCDEFGHI", "II", ["AB", "EFGHI"]),
        ("(R1,R2,R6)", "AAB-~~~~~", "III", [65, 65 * 128 + 66, int("1111110" * 5, 2)]),
        ("(A7)", "ABCDEFG", "D", ["ABCDEFG"]),
        ("(3L3,2G)", "  T.F.   true,F", "LLLLL", [True, False, False, True, False]),
        ("(3F5.2)", "  125 1.5 -1 5 ", "RRR", [1.25, 1.5, -10.5]),
        ("(3E6.1)", " 1.5E2 15+021.5d-1", "RRR", [150.0, 150.0, 0.15]),
        ("(1P2F5.0)", "  15.1.5E1", "RR", [1.5, 15.0]),
        ("(4F)", "1.5 2E1,3-.5", "RRRR", [1.5, 20.0, 3.0, -0.5]),
        ("(2F)", "1.5,2", "C", [1.5 + 2j]),
        ("(D)", "0.1", "D", [double("0.1")]),
        ("(2X,I1,T1,I1)", "123", "II", [3, 1]),
        ("(I1//I1)", "1\n2\n3", "II", [1, 3]),
        ("(I1,(1X,I1))", "1 2\n 3", "III", [1, 2, 3]),
    ],
)
def test_input(format, text, kinds, values):
    assert read(format, text, kinds) == words_of(*values)


def test_the_end_of_a_typed_line_ends_a_field():
    assert Rig(typed=["42"]).read(ACCEPT, "(I5)", "I") == [42]


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ("(I3)", "1X2", "an integer"),
        ("(I)", "34359738368", "an integer that fits in 36 bits"),
        ("(O2)", "18", "up to 12 octal digits"),
        ("(L1)", "Y", "T or F"),
        ("(F5.0)", "1.2.3", "a number"),
    ],
)
def test_a_bad_field_is_named_or_caught(format, text, expected):
    with pytest.raises(Fault) as caught:
        read(format, text, "I")
    assert (
        caught.value.reason == f"expected {expected} in record 1 of FOR01.DAT, but found '{text}'"
    )
    assert read(format, text, "I", catches=True) == ERROR


@pytest.mark.parametrize("format", ["(F)", "(E9.0)", "*"])
def test_too_large_a_real_is_read_as_the_largest(format):
    rig = Rig(typed=["-2E38", "1E50"])
    assert rig.read(ACCEPT, format, "R") == [-LARGEST]
    assert rig.read(ACCEPT, format, "D") == [LARGEST, LARGEST]
    assert rig.notices.take() == ["TOO LARGE A NUMBER WAS READ AS THE LARGEST REAL"] * 2
    with pytest.raises(Fault, match="a number below"):
        Rig(typed=["2E38"], rules=named("f66-2")).read(ACCEPT, format, "R")


@pytest.mark.parametrize(
    ("format", "values", "f66", "f40"),
    [
        ("F3.1,F2.1,F4.1", [0.5] * 3, "0.5.5 0.5", " .5.5 0.5"),
        ("F4.1,F2.1", [-0.01] * 2, " 0.0.0", "-0.0**"),
        ("E10.4,E8.0", [1.5] * 2, "0.1500E+01********", " .1500E+01  0.E+01"),
        ("A5,'|'", ["A\0B\0\0"], "A B  |", "AB|"),
    ],
)
def test_where_lib40_writes_otherwise(format, values, f66, f40):
    assert Rig().type(f"(1X,{format})", *values) == f66 + "\n"
    assert Rig(rules=F40).type(f"(1X,{format})", *values) == f40 + "\n"


def test_ill_reads_a_bad_real_as_zero():
    rig = Rig(typed=["X", "X"])
    rig.call("ILL")
    assert rig.read(ACCEPT, "(F1.0)", "R") == [0]
    rig.call("LEGAL")
    assert rig.read(ACCEPT, "(F1.0)", "R", catches=True) == ERROR


def test_err_does_not_catch_the_end():
    rig = Rig()
    rig.teletype.end_input()
    rig.teletype.end_input()
    assert rig.read(ACCEPT, "(I)", "I", catches=True) == END
    rig.io.begin_read(ACCEPT, "(I)", False, True)
    with pytest.raises(Fault, match="end of file on the teletype"):
        rig.items("I")


def test_words_come_back_as_they_were_written():
    chance = random.Random(5)
    for _ in range(300):
        word = chance.randint(SMALLEST, LARGEST) >> chance.randrange(36)
        for format in ("(I12)", "(O12)", "(I)", "(O)", "(G)"):
            assert read(format, written(format, word), "I") == [word]


def test_reals_are_printed_as_decimal_arithmetic_rounds_them():
    chance = random.Random(6)
    for _ in range(500):
        value = to_float(to_word(chance.randint(-99999, 99999) / chance.choice([8, 64, 100, 999])))
        places = chance.randint(1, 4)
        rounded = Decimal(value).quantize(Decimal(10) ** -places, ROUND_HALF_UP) + 0
        assert written(f"(F12.{places})", value) == f"{rounded:12f}"
        word = to_word(value * 10.0 ** chance.randint(-30, 30))
        assert abs(read("(E16.9)", written("(E16.9)", ("R", [word])), "R")[0] - word) <= 1


def test_a_read_that_waits_goes_on_in_another_process():
    rig = Rig()
    rig.io.begin_read(ACCEPT, "(2(I,I/),I/)", False, False)
    for line in ["1,2", "3,4", "5"]:
        assert rig.io.read("I", rig.memory, 10, 5) == WAIT
        rig = rig.moved(typed=[])
        rig.teletype.type_line(line)
    assert rig.io.read("I", rig.memory, 10, 5) == DONE
    assert rig.io.end_read() == WAIT
    rig.teletype.type_line("")
    assert rig.io.end_read() == DONE
    assert rig.memory[10:16] == [1, 2, 3, 4, 5, 0]


def test_reread_scans_the_last_record_again():
    rig = Rig(typed=["12", "3"])
    with pytest.raises(Fault, match="earlier"):
        rig.read(REREAD, "(I)", "I")
    assert rig.read(ACCEPT, "(A5)", "I") == pack("12")
    assert rig.read(REREAD, "(I5)", "II") == [12, 3]


def test_a_read_overwrites_a_statements_literals_until_it_is_undone():
    formats = ["(3H ABI1,'XYZ')"]
    rig = Rig(formats=formats, typed=[" CD7I'M"])
    before = rig.snapshot()
    assert rig.read(ACCEPT, 0, "I") == [7]
    assert rig.moved(formats=formats).type(0, 8) == rig.type(0, 8) == 'CD8I"M\n'
    rig.restore(before)
    assert rig.type(0, 8) == "AB8XYZ\n"


def test_a_format_in_an_array_ends_at_its_parenthesis():
    rig = Rig(typed=[" NEW"])
    words = pack("(4H OLD," + " " * 200 + "I2))))")
    rig.memory[50 : 50 + len(words)] = words
    assert rig.type(rig.io.format_at(50), 1) == "OLD 1\n"
    rig.read(ACCEPT, rig.io.format_at(50), "")
    assert unpack_all(rig.memory[50:52]) == "(4H NEW,  "
    rig.memory[50:52] = pack("(1X,Q5)")
    with pytest.raises(Fault, match=r"near '\(1X,Q5\)': expected a descriptor"):
        rig.io.format_at(50)


def test_encode_and_decode():
    rig = Rig(rules=named("f66-2"))
    rig.io.encode(2, "(I1)", 0, [("I", [7])])
    assert unpack_all(rig.memory[:1]) == "7    "
    rig = Rig()
    rig.memory[:4] = pack("*" * 20)
    rig.io.encode(12, "(I5,I3)", 0, [("I", [1977, 3])])
    assert unpack_all(rig.memory[:4]) == " 1977  3    \0\0\0*****"
    rig.io.begin_decode(4, "(1X,I2,I2)", 0, False)
    assert rig.items("II") == [19, 70]
    rig.io.begin_decode(4, "(I2)", 0, True)
    assert rig.items("II") == ERROR
    rig.io.encode(10, "(I2)", 0, [("I", [1, 2])])
    rig.io.begin_decode(10, "(I2)", 0, False)
    assert rig.items("II") == [1, 2]
    rig.io.encode(2, "(I3)", 0, [("I", [123])])
    assert rig.notices.take() == ["ENCODE HAD MORE CHARACTERS THAN ITS COUNT"]


@pytest.mark.parametrize(("count", "address"), [(0, 0), (MAX_RECORD + 1, 0), (6, 999), (5, -1)])
def test_encode_stays_inside_memory(count, address):
    rig = Rig()
    with pytest.raises(Fault):
        rig.io.encode(count, "()", address, [])
    assert rig.memory == [0] * 1000


@pytest.mark.parametrize(
    ("format", "reason"),
    [
        ("('A')", "no data descriptor"),
        ("(I1,('A'))", "no data descriptor"),
        ("(32767X,I1)", "a record may have"),
        ("(32767I32767)", "a record may have"),
        ("(32767(32767(1X)))", "a record may have"),
        ("(32767(32767/))", "may write at most"),
    ],
)
def test_endless_output_is_refused(format, reason):
    with pytest.raises(Fault, match=reason):
        written(format, ("I", [1] * 1000))


def test_the_longest_record_is_allowed():
    assert read("(32766X,I1)", written("(32766X,I1)", 7), "I") == [7]


def test_endless_formats_are_refused(monkeypatch):
    for module in ("reader", "writer"):
        monkeypatch.setattr(f"pyadvent.machine.io.{module}.MAX_STEPS", 1000)
    with pytest.raises(Fault, match="descriptors"):
        written("(32767(32767(T1)))")
    with pytest.raises(Fault, match="descriptors"):
        read("(32767(32767(T1)))", "", "")


def test_damaged_formats_and_records_give_only_our_errors():
    chance = random.Random(8)
    for _ in range(200):
        data = bytearray(chance.choice(SEEDS))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 2)] = [
                chance.choice(b"019(),'/.-$*:ABEFGHILPSTXZ \n\0")
            ]
        exercise(bytes(data))


def test_only_costly_work_is_charged_for():
    rig, charges = Rig(typed=["", ""]), []
    rig.io.charge = charges.append
    for format in ("(1X,3(T1))", "(1000(T1))"):
        rig.type(format)
        rig.read(ACCEPT, format, "")
    charges[:] = [effort for effort in charges if effort != WRITE_COST]
    assert len(charges) == 2
    rig.io.encode(2000, "()", 0, [])
    rig.library.function("DSIN")((0, 0))
    assert len(charges) == 4
    assert min(charges) >= 1000
