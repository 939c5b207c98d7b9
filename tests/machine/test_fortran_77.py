"""FORTRAN 77's input and output, through whole programs."""

import random
from types import SimpleNamespace

import pytest

from pyadvent.fortran.check import Source, SourceError, check
from pyadvent.fortran.choice import choose
from pyadvent.machine.faults import Fault
from pyadvent.machine.machine import Status
from pyadvent.machine.reals import to_word
from pyadvent.machine.text import load_text
from pyadvent.rules import F77, named
from tests.compiler.ir_interpreter import Interpreter
from tests.compiler.running import machine_for
from tests.fortran.sources import run, source
from tests.machine.rig import Rig


def printed(statements, disk=None, typed=()):
    return run(statements, disk, F77, typed).devices.teletype.take().splitlines()


def written(statements, disk=None):
    return run(statements, disk, F77).devices.disk.written


@pytest.mark.parametrize(
    ("format", "items", "text"),
    [
        ("I4.3,I3.0,I2.3,I4.3", "7,0,7,-7", " 007   **-007"),
        ("SP,I3,F5.1,E9.2,I2.0,SS,I3,SP,S,I2", "1,2.,3.,0,4,5", " +1 +2.0+0.30E+01    4 5"),
        ("E10.2E1,E11.2E3,G11.3E1", "1.5,1.5,1.5", "   0.15E+1  0.15E+001    1.50   "),
        ("E8.2E1,E9.2E9.2", "1E10,1.,2.", "******** 0.10E+01 0.20E+01"),
        ("1P,E10.2,F6.1,0P,F4.1", "1.5,1.5,1.5", "  1.50E+00  15.0 1.5"),
        ("'ABCDE',TL4,'x',1X,'y',TR2,'z'", "", "AxCyE z"),
        ("'AB',TL9,'x',T9,5X", "", "xB"),
        ("A,A2,A5,G3.1", "'ABC','ABC','ABC','Z'", "ABCAB  ABC  Z"),
        ("A5,:,'NO'", "'A'//'B'", "   AB"),
        ("O4.3,Z3.2,Z10", "8,10,-1", " 010 0A FFFFFFFFF"),
        ("F14.12", "0.1", "0.099999999627"),
    ],
)
def test_descriptors_on_output(format, items, text):
    files = written(f"WRITE(1,1){items}|1 FORMAT({format})")
    assert files["FOR01.DAT"].decode() == text + "\n"


@pytest.mark.parametrize(
    ("format", "record", "shown"),
    [
        ("I4,F4.1,A", "1 2 3 4 ABCDEF", "12, 3.400000ABCD"),
        ("BZ,I4,BN,F4.1,A2", "1 2 3 4 ABCDEF", "1020, 3.400000AB"),
        ("I5,F9.0,A", "1,2.5,a,bc", "1, 2.500000a,bc"),
        ("I8,F8.0,A6", "42", "42, 0.0000000E+00"),
        ("T3,I1,TL2,F1.0,TR1,A6", "123ABCDEF", "3, 2.000000CDEF"),
        ("Q,1P,F3.0,A", "150XY", "5, 15.00000XY"),
        ("Z2,E7.1E1,G2.0", "ff 1.5e+1XY", "255, 15.00000XY"),
    ],
)
def test_descriptors_on_input(format, record, shown):
    program = f"CHARACTER*4 S|READ(1,'({format})')I,X,S|PRINT *,I,X,S"
    assert printed(program, {"FOR01.DAT": record.encode()}) == [shown]


def test_blank_belongs_to_the_connection():
    read = "READ(1,'(I3)')I|PRINT *,I|"
    program = f"OPEN(1,BLANK='ZERO')|{read}OPEN(1)|{read}OPEN(1,BLANK='NULL')|{read}REWIND 1"
    assert printed(program, {"FOR01.DAT": b"1\n2\n3\n"}) == ["100", "200", "3"]
    program = "OPEN(5,BLANK='ZERO')|READ(*,'(I3)')I|OPEN(6)|WRITE(6,*)I"
    assert printed(program, typed=["1 1"]) == ["101"]


def test_formats_of_every_kind():
    assert printed(
        "CHARACTER F(2)*3,G*9|PARAMETER(G='(I2) junk')|DATA F/'(1X',',A)'/|PRINT F,'A'|PRINT G,1"
        "|PRINT F(1)//',I'//'1)',2|ASSIGN 1 TO L|WRITE(FMT=L,UNIT=6)3|1 FORMAT(I3)"
    ) == ["A", "1", "2", " 3"]


def test_a_format_in_parentheses_is_no_control_list():
    program = "CHARACTER F*3|F='(I1'|READ (F//')'),I|WRITE(1)I|REWIND 1|READ (I),J|PRINT *,J"
    assert printed(program, typed=["12"]) == ["1"]


def test_internal_files():
    assert printed(
        "CHARACTER A(3)*4,S*12|A(3)='KEPT'|WRITE(A,'(I2)')1,2|PRINT *,A|READ(A,'(I2/I2)')I,J"
        "|WRITE(S(2:),*)I,J|S(1:1)='9'|READ(S,*)K,L,M|PRINT *,K,L,M"
        "|READ(S,*,IOSTAT=N)K,K,K,K|WRITE(S,'(I13)',IOSTAT=K)1|WRITE(A,'(///)',IOSTAT=L)"
        "|ENCODE(3,'(I2)',S)42|DECODE(2,'(I2)',S)M|PRINT *,N,K,L,M"
    ) == [" 1   2  KEPT", "9, 1, 2", "-1, 509, 576, 42"]


def test_a_function_in_an_output_list_may_use_an_internal_file():
    program = "CHARACTER*2 F|PRINT *,F(1),F(2)|END|CHARACTER*2 FUNCTION F(N)|WRITE(F,'(I2)')N"
    assert printed(program) == [" 1 2"]


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("READ(1,'(I1)',?)I", 0),
        ("READ(1,'(I2)',?)I", 307),
        ("READ(1,'(I1)',?)(M(I),I=1,3)", -1),
        ("READ(1,'(I1)',?)S", 583),
        ("READ(1,S,?)I", 301),
        ("READ(1,G,?)", -1),
        ("READ(2,*,?)I", 1),
        ("READ(100,*,?)I", 239),
        ("READ(5,?)I", 1),
        ("READ(1,REC=1,?)I", 315),
        ("OPEN(2,ACCESS='DIRECT',RECL=1)|READ(2,REC=1,?)I", 510),
        ("WRITE(6,'(1X)',?)I", 306),
        ("WRITE(-9,*,?)I", 239),
        ("OPEN(1,READONLY)|WRITE(1,G,?)", 263),
        ("WRITE(2,?)I", 0),
        ("READ(1,?)I", 302),
        ("WRITE(S,'(I4)',?)I", 509),
        ("WRITE(S,'(/)',?)", 576),
        ("OPEN(2,READONLY,STATUS='NEW',?)", 506),
        ("OPEN(2,ACCESS='DIRECT',RECL=1)|WRITE(2,REC=0,?)I", 512),
        ("OPEN(2,ACCESS='DIRECT',RECL=1)|WRITE(2,REC=3)I|READ(2,REC=2,?)I", 510),
        ("OPEN(2,ACCESS='DIRECT',RECL=1)|WRITE(2,REC=3)I|WRITE(2,REC=1)0|READ(2,REC=1,?)I", 0),
        ("OPEN(2,ACCESS='DIRECT',RECL=1)|WRITE(2,'(A)',REC=3)'A'|READ(2,'(A)',REC=1,?)S", 510),
        ("OPEN(2,ACCESS='DIRECT',RECL=1)|WRITE(2,'(A)',REC=2)CHAR(0)|READ(2,'(A)',REC=2,?)S", 0),
        ("REWIND(1,?)", 0),
        ("BACKSPACE(UNIT=100,?)", 239),
        ("ENDFILE(?,UNIT=2)", 0),
        ("OPEN(2,STATUS='OLD',?)", 1),
        ("OPEN(2,STATUS=S,?)", 585),
        ("OPEN(2,ACCESS='DIRECT',?)", 1),
        ("OPEN(2,FILE='../X',?)", 1),
        ("OPEN(2,STATUS='SCRATCH')|CLOSE(2,STATUS='KEEP',?)", 1),
        ("CLOSE(100,?)", 0),
        ("INQUIRE(FILE='?!',?)", 0),
    ],
)
def test_iostat_and_err(statement, status):
    def outcome(specifiers):
        caught = statement.replace(",?", "," + specifiers).replace("(?", "(" + specifiers)
        program = f"CHARACTER S*3|DIMENSION M(3)|NAMELIST/G/I|K=9|S='(?)'|{caught}|PRINT *,K|STOP"
        return printed(program + "|1 PRINT *,'ERR',K", {"FOR01.DAT": b"1X\n"})

    assert outcome("IOSTAT=K") == [str(status)]
    assert outcome("IOSTAT=K,ERR=1") == ["ERR" * (status > 0) + str(status)]
    assert outcome("ERR=1") == ["ERR9" if status else "9"]


def test_err_catches_the_end_of_a_file_only_under_f77():
    with pytest.raises(Fault, match="end of file"):
        run("READ(1,*,ERR=1)I|1 CONTINUE", {"FOR01.DAT": b""})


def test_the_library_takes_character_arguments_wherever_they_lie():
    program = (
        "CHARACTER A*1,D*9,B*1,T*7,S*3,E*12,F*2|COMMON A,D,B,T,S,E,F|A='<'|B='>'|T='???????'"
        "|F='IN'|CALL DATE(D)|CALL TIME(T,S)|CALL DATE(E)|CALL IFILE(1,F)|READ(1,*)I"
        "|PRINT *,A,D,B,T,S,E,F,I"
    )
    assert printed(program, {"IN.DAT": b"5"}) == ["< 4-Jun-77>00:00   00 4-Jun-77   IN5"]


def test_end_is_taken_after_iostat_is_stored():
    assert printed("OPEN(1)|READ(1,*,END=1,IOSTAT=K)I|STOP|1 PRINT *,K") == ["-1"]


@pytest.mark.parametrize(
    ("statements", "reason"),
    [
        ("PRINT '(I3)',S", "a CHARACTER item needs the descriptor A, but the format has I"),
        ("WRITE(S,'(I9)')1", "9 characters do not fit in an internal record of 3"),
        ("S='X'|READ(S,'(I3)')I", "expected an integer in the internal file, but found 'X'"),
        ("READ(S,'(/)')", "end of file on the internal file"),
        ("S='*'|PRINT S", r"in the format, near '\*': expected '\('"),
        ("L=1|PRINT L", "no FORMAT was ASSIGNed"),
        ("N=9999999|READ(1,'(A)',IOSTAT=K)S(1:N)", "outside"),
        ("OPEN(6,CARRIAGECONTROL='LIST')", "CARRIAGECONTROL='LIST' on the teletype"),
        ("OPEN(1,FILE='A B')", "'A B' is not a file name"),
    ],
)
def test_faults(statements, reason):
    with pytest.raises(Fault, match=reason):
        printed("CHARACTER S*3|" + statements)


def test_list_directed_constants_run_over_lines():
    assert printed(
        "CHARACTER*6 A(5)|COMPLEX Z|A(3)='same'|READ *,A,Z|PRINT *,A|PRINT *,Z",
        typed=["'it''", 's, \' word,,2*"a b" (1,', "2)"],
    ) == ["it's, word  same  a b   a b", "(1.000000,2.000000)"]


@pytest.mark.parametrize("format", ["'(A)'", "*"])
def test_a_read_of_characters_waits_and_goes_on(format):
    machine = run(f"CHARACTER*2 A(3)|READ(*,{format},IOSTAT=K)A|PRINT *,A,K", rules=F77)
    for line in ("ab", "cd", "ef"):
        assert machine.status is Status.LINE
        machine.restore(machine.snapshot())
        machine.devices.teletype.type_line(line)
        machine.run(1000)
    assert machine.devices.teletype.take() == "abcdef0\n"


def test_a_namelist_of_characters_reads_what_it_wrote():
    declared = "CHARACTER LONG_NAME$1(3)*4,C*3|NAMELIST/THE_GROUP/LONG_NAME$1,C,N|"
    files = written(declared + "DATA LONG_NAME$1/2*'a''$','/ ,'/,C/'X'/|WRITE(1,THE_GROUP)")
    assert files["FOR01.DAT"].splitlines()[1] == b" LONG_NAME$1= 2*'a''$ ', '/ , ', C= 'X  ', N= 0"
    program = declared + "READ(1,NML=THE_GROUP)|READ(5,THE_GROUP)|PRINT *,LONG_NAME$1,C,N"
    typed = [" $the_group long_name$1(2)(2:3)='--', c(3:)='Z' n=1$end"]
    assert printed(program, files, typed) == ["a'$ a-- / , X Z1"]


def test_unformatted_characters_lie_end_to_end():
    assert printed(
        "CHARACTER A(2)*3,B*2|WRITE(1)'ABCD','EFG',7,'H'|REWIND 1|READ(1)A,B(2:),N,B(:1)"
        "|PRINT *,A,B,N"
    ) == ["ABCDEFHG7"]


@pytest.mark.parametrize(("size", "format"), [(26, ""), (128, "'(A)',")])
def test_direct_records_hold_any_character(size, format):
    opening = f"OPEN(1,FILE='long-name_1.text',ACCESS='DIRECT',RECL={size})|"
    files = written(
        f"CHARACTER*128 S|DO I=1,128|S(I:I)=CHAR(I)|END DO|{opening}"
        f"WRITE(1,{format}REC=3)S|WRITE(1,{format}REC=1)'FIRST'"
    )
    assert list(files) == ["LONG-NAME_1.TEXT"]
    assert printed(
        f"CHARACTER*128 S|{opening}READ(1,{format}REC=3)S|INQUIRE(1,NEXTREC=N)"
        "|DO I=1,128|IF(S(I:I).EQ.CHAR(I))K=K+1|END DO"
        f"|CLOSE(1)|OPEN(1,FILE='Long-Name_1.Text')|READ({format and 'FMT='}{format}UNIT=1)S(:5)"
        "|PRINT *,N,K,S(:5)",
        files,
    ) == ["4, 128FIRST"]


def test_open_makes_a_file_and_leaves_an_open_one_in_place():
    assert written("OPEN(3,FILE='A')|OPEN(4,STATUS='SCRATCH')|WRITE(4,*)1") == {"A.DAT": b""}
    program = "OPEN(1,FILE='A')|WRITE(1,*)1|OPEN(1,FILE='a.dat',STATUS='OLD')|WRITE(1,*)2"
    assert written(program) == {"A.DAT": b" 1\n 2\n"}
    assert printed(program + "|OPEN(1,READONLY)|READ(1,*)I|PRINT *,I") == ["1"]


@pytest.mark.parametrize(
    ("about", "answers"),
    [
        ("1", "TTT 1 7 1 A.DAT DIRECT YES UNFORMATTED UNKNOWN"),
        ("FILE='a'", "TTT 1 7 1 A.DAT DIRECT YES UNFORMATTED UNKNOWN"),
        ("UNIT=2", "TTF 2 9 9 SEQUENTIAL YES FORMATTED ZERO"),
        ("5", "TTT 5 9 9 TTY: SEQUENTIAL NO FORMATTED NULL"),
        ("3", "TFF 9 9 9 UNKNOWN UNKNOWN UNKNOWN UNKNOWN"),
        ("-1", "FFF 9 9 9 UNKNOWN UNKNOWN UNKNOWN UNKNOWN"),
        ("FILE='GIVEN'", "TFT 9 9 9 GIVEN UNKNOWN YES UNKNOWN UNKNOWN"),
        ("FILE='NONE'", "FFF 9 9 9 UNKNOWN UNKNOWN UNKNOWN UNKNOWN"),
    ],
)
def test_inquire(about, answers):
    (line,) = printed(
        "LOGICAL L(3)|CHARACTER*12 S(5)|DATA I,J,K/3*9/|OPEN(1,FILE='A',ACCESS='DIRECT',RECL=7)"
        f"|OPEN(2,STATUS='SCRATCH',BLANK='ZERO')|INQUIRE({about},EXIST=L(1),OPENED=L(2),"
        "NAMED=L(3),NUMBER=I,RECL=J,NEXTREC=K,NAME=S(1),ACCESS=S(2),DIRECT=S(3),FORM=S(4),"
        "BLANK=S(5))|PRINT '(1X,3L1,3I2,1X,5A)',L,I,J,K,S",
        {"GIVEN": b""},
    )
    assert line.split() == answers.split()


def test_an_implied_do_may_not_run():
    assert printed("DIMENSION M(2)|N=-999999|PRINT '(9I8)',1,(M(I),I=N,N-1),I") == [
        "      1 -999999"
    ]


@pytest.mark.parametrize(
    ("statement", "feature"),
    [
        ("READ(1,*,IOSTAT=K)I", "IOSTAT="),
        ("READ(1,REC=2)I", "REC="),
        ("READ(FMT=*,UNIT=1)I", "a control list that does not begin with its unit"),
        ("REWIND(UNIT=1)", "REWIND with a control list"),
        ("OPEN(1,BLANK='NULL')", "BLANK='NULL'"),
        ("PRINT '(I5.2)',I", "the descriptor Iw.m"),
        ("PRINT '(I'//'5)',I", "joining text with //"),
        ("1 FORMAT(E12.4E3)", "the descriptor Ew.dEe"),
        ("1 FORMAT(TL2)", "the descriptor TL or TR"),
        ("1 FORMAT(sp)", "the descriptor S, SP or SS"),
        ("1 FORMAT(2Z4)", "the descriptor Z"),
    ],
)
def test_what_chooses_the_dialect(statement, feature):
    choice = choose([Source("t.for", source(statement))])
    assert (choice.rules, choice.reason) == (F77, f"t.for:1 has {feature}")


def test_earlier_rules_still_take_what_they_took():
    check([Source("t.for", source("OPEN(1,BLANK='NULL')|1 FORMAT(E12.4E3)"))], {}, named("f66-2"))
    assert choose([Source("t.for", source("1 FORMAT(E9.2E9.2,'1.2E3')"))]).cause is None


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("READ(FMT=*)I", "needs a unit"),
        ("READ(1,*,FMT=*)I", "has its FMT= already"),
        ("READ(1,*,SIZE=K)I", "expected UNIT=, FMT=, REC=, END=, ERR= or IOSTAT="),
        ("READ(1,*,IOSTAT=X)I", "INTEGER variable"),
        ("READ(S)I", "an internal file needs a format"),
        ("READ('1',*)I", "must be a variable"),
        ("PRINT X+1", "expected the label of a FORMAT"),
        ("REWIND(IOSTAT=K)", "needs one unit"),
        ("INQUIRE(1,FILE=S)", "either a unit or FILE="),
        ("INQUIRE(1,EXIST=S)", "LOGICAL"),
        ("INQUIRE(1,SIZE=K)", "does not support SIZE"),
    ],
)
def test_mistakes(statement, message):
    with pytest.raises(SourceError, match=message):
        check([Source("t.for", source("CHARACTER S|" + statement))], {}, F77)


def test_what_an_internal_file_was_given_is_read_back():
    chance = random.Random(77)
    rig = Rig(rules=F77)
    for _ in range(300):
        number, text = chance.randint(-9999, 9999), "".join(chance.choices("a, '/\0\n", k=4))
        real = to_word(chance.uniform(-1, 1) * 10.0 ** chance.randint(-30, 30))
        modes = ",".join(chance.sample(["SP", "SS", "S", "BN", "BZ", "1P", "-1P"], 2))
        columns = chance.sample([1, 21, 41], 3)
        fields = f"I9.{chance.randint(0, 8)}", f"{chance.choice('ED')}19.11E{chance.randint(2, 3)}"
        moves = [chance.choice([f"T{n}", f"TL99,TR{n - 1}", f"T{n + 3},TL3"]) for n in columns]
        format = f"({modes},{moves[0]},{fields[0]},{moves[1]},{fields[1]},{moves[2]},A)"
        at = chance.randrange(5)
        runs = [("I", [number]), ("R", [real]), ("A", [text])]
        assert rig.io.write_internal(at, 60, 1, format, runs, False) == 60
        rig.io.begin_internal(at, 60, 1, format, False, False)
        statuses = [rig.io.read(kind, rig.memory, 100 + n, 1) for n, kind in enumerate("IR")]
        assert not any([*statuses, rig.io.read_text(601, 4, 1), rig.io.end_read()]), format
        assert [*rig.memory[100:102], load_text(rig.memory, 601, 4)] == [number, real, text], format


EVERY_STATEMENT = (
    "CHARACTER S*7,A(2)*3|LOGICAL L|NAMELIST/G/A,N|OPEN(1,STATUS='SCRATCH',IOSTAT=K)"
    "|WRITE(S,'(I2,A4)',IOSTAT=K)5,'''x'''|READ(S,*,ERR=1)N,A(2)(2:)|ASSIGN 2 TO M"
    "|WRITE(1,M,ERR=1)S|WRITE(1,G,IOSTAT=K)|REWIND(1,IOSTAT=K)"
    "|READ(1,'(2A'//')',END=1)A|PRINT *,A|READ(1,G)"
    "|CALL ASK(S(2:),A,N)|INQUIRE(1,FORM=S,OPENED=L,ERR=1)|READ(1,*,IOSTAT=K)J|PRINT *,S,A,N,L,K"
    "|1 STOP|2 FORMAT(A)|END|SUBROUTINE ASK(S,A,N)|CHARACTER*(*) S,A(N-3)"
    "|CALL DATE(S)|READ(5,'(A/2A)',IOSTAT=N)S,A|PRINT *,S"
)


def test_every_form_of_the_code_agrees_and_a_trace_sees_each_store():
    typed, paper = ["one", "twothree"], " 5 'x'\none\nFORMATTtwothr0, T, -1\n"
    fast = run(EVERY_STATEMENT, rules=F77, typed=typed)
    assert fast.devices.teletype.take() == paper
    interpreted = Interpreter(fast.image, typed)
    assert (interpreted.devices.teletype.take(), interpreted.words()) == (paper, fast.words())
    traced, stores = machine_for(fast.image), set()
    observer = SimpleNamespace(
        statement=lambda index: False, wrote=lambda at, count: stores.update(range(at, at + count))
    )
    for line in typed:
        traced.devices.teletype.type_line(line)
    while traced.status is Status.RUNNING:
        before = traced.words()
        stores.clear()
        traced.trace(1, observer)
        assert {at for at, word in enumerate(traced.words()) if word != before[at]} <= stores
    assert (traced.devices.teletype.take(), traced.words()) == (paper, fast.words())
