"""The keywords of OPEN and CLOSE, through whole programs, under each row of the rules."""

import pytest

from pyadvent.fortran.check import Source, check
from pyadvent.machine.faults import Fault
from pyadvent.machine.io.options import KEYWORDS, full_keyword
from pyadvent.rules import FIRST
from tests.fortran.sources import checked, errors, run, source

OLD = {"LOG.TXT": b"OLD\n"}
NEW = {"LOG.TXT": b"NEW\n"}
BOTH = {"LOG.TXT": b"OLD\nNEW\n"}


def write_log(opening, closing="UNIT=1"):
    return f"OPEN(UNIT=1,FILE='LOG.TXT',{opening})|WRITE(1,1)|CLOSE({closing})|1 FORMAT('NEW')"


def written(statements, disk=None, **options):
    return run(statements, disk, **options).devices.disk.written


def printed(statements, disk=None, **options):
    return run(statements, disk, **options).devices.teletype.take().replace(",", " ").split()


@pytest.mark.parametrize(
    ("keywords", "files"),
    [
        ("POSITION='APPEND'", BOTH),
        ("POSITI='append',ACCESS='SEQOUT',STATUS='OLD'", BOTH),
        ("POSITION='REWIND',STATUS='UNKNOWN'", NEW),
        ("POSITION='ASIS',TYPE='OLD',ACTION='WRITE'", NEW),
        ("STATUS='REPLACE',POSITION='APPEND'", NEW),
        ("STATUS=' ',FORM='FORMATTED',MODE='ASCII',BLANK='ZERO',CARRIAGECONTROL='LIST'", NEW),
        ("STATUS='SCRATCH'", {}),
        ("STATUS='DELETE'", {}),
        ("DISP='EXPUNGE'", {}),
        ("DISPOS='DELET'", {}),
        ("DEVICE='NUL'", {}),
        ("RECL=5", {"LOG.TXT": b"NEW  \n"}),
        ("BUFFER=2,BLOCKS=128,DENSIT='800',PROTEC=\"57,DIRECT='10,7',SHARED,VERSION=1", NEW),
    ],
)
def test_keywords_are_honoured_and_the_first_rules_ignore_them(keywords, files):
    assert written(write_log(keywords), OLD) == files
    assert not checked(write_log(keywords)).warnings
    assert written(write_log(keywords.replace("SHARED,", "")), OLD, rules=FIRST) == NEW


@pytest.mark.parametrize(
    ("keywords", "reason"),
    [
        ("STATUS='NEW'", "LOG.TXT exists already, and OPEN has STATUS='NEW'"),
        ("ACTION='READ'", "LOG.TXT is open for reading only"),
        ("FORM='UNFORMATTED'", "open for UNFORMATTED transfers only"),
        ("RECORDSIZE=2", "a record of LOG.TXT holds 2 characters"),
        ("ASSOCIATEVARIABLE=7", "needs a variable for ASSOCIATEVARIABLE="),
        ("NAME='B'", "cannot have both FILE= and NAME="),
        ("STATUS='NEW',ACTION='READ'", "cannot have both ACTION='READ' and STATUS='NEW'"),
        ("STATUS='KEEP',DISP='DELETE'", "both STATUS='KEEP' and DISPOSE='DELETE'"),
    ],
)
def test_keywords_stop_what_they_forbid(keywords, reason):
    with pytest.raises(Fault, match=reason):
        run(write_log(keywords), OLD)
    assert written(write_log(keywords), OLD, rules=FIRST) == NEW


@pytest.mark.parametrize(
    ("opening", "closing", "refusal"),
    [
        ("MAXREC=K", "1", "OPEN does not support the keyword MAXREC"),
        ("FILENAME='A'", "1", "OPEN does not support the keyword FILENAME"),
        ("RECORDTYPE='FIXED'", "1", "OPEN does not support the keyword RECORDTYPE"),
        ("STATUS='FRESH'", "1", "OPEN does not support STATUS='FRESH': it takes OLD, NEW"),
        ("STATUS='S'", "1", "OPEN does not support STATUS='S'"),
        ("BLANK='NONE'", "1", "OPEN does not support BLANK='NONE': it takes ZERO"),
        ("MODE='LINED'", "1", "OPEN does not support MODE='LINED'"),
        ("DISPOSE='BURN'", "1", "OPEN does not support DISPOSE='BURN'"),
        ("MODE='ASCII'", "1,STATUS='OLD'", "CLOSE does not support STATUS='OLD'"),
        ("MODE='ASCII'", "1,SAVE=1", "CLOSE does not support the keyword SAVE"),
    ],
)
def test_the_rest_is_refused_by_name_even_with_err(opening, closing, refusal):
    program = write_log(f"{opening},ERR=2", f"{closing},ERR=2") + "|2 STOP"
    (warning,) = checked(program).warnings
    assert refusal in warning
    with pytest.raises(Fault, match=refusal):
        run(program)
    assert written(program, rules=FIRST) == NEW
    assert not check([Source("t.for", source(program))], rules=FIRST).warnings


def test_a_value_in_a_variable_is_checked_when_it_is_reached():
    assert written("K='APPEN'|" + write_log("ACCESS=K"), OLD) == BOTH
    with pytest.raises(Fault, match="does not support POSITION='END'"):
        run("K='END'|" + write_log("POSITION=K"))


@pytest.mark.parametrize(("status", "disk"), [("NEW", OLD), ("OLD", {})])
def test_err_catches_a_wrong_status_and_the_unit_is_not_on_the_file(status, disk):
    program = f"OPEN(1,FILE='LOG.TXT',STATUS='{status}',ERR=2)|STOP|2 WRITE(1,1)|1 FORMAT('NEW')"
    assert written(program, disk) == {"FOR01.DAT": b"NEW\n"}


def test_status_new_makes_a_file_and_finds_one_that_the_program_made():
    opening = "OPEN(1,FILE='A',STATUS='NEW')|CLOSE(1)"
    assert written(opening) == {"A.DAT": b""}
    with pytest.raises(Fault, match="exists already"):
        run(f"{opening}|{opening}")


def test_a_scratch_file_touches_no_other():
    program = "OPEN(1,FILE='LOG.TXT',STATUS='SCRATCH')|WRITE(1)7|REWIND 1|READ(1)K|TYPE *,K|"
    machine = run(program + "CLOSE(1,FILE='LOG.TXT')|OPEN(1,FILE='LOG.TXT',STATUS='OLD')", OLD)
    assert (machine.devices.teletype.take().split(), machine.devices.disk.written) == (["7"], {})
    with pytest.raises(Fault, match="cannot keep a file that was opened with STATUS='SCRATCH'"):
        run(program + "CLOSE(1,STATUS='KEEP')")


def test_close_keeps_or_deletes():
    assert written(write_log("STATUS='UNKNOWN'", "1,STATUS='DELETE'")) == {}
    assert written(write_log("STATUS='UNKNOWN'", "1,STATUS='DELETE'"), rules=FIRST) == NEW
    assert written(write_log("DISPOSE='DELETE'", "1,STATUS='KEEP'")) == NEW


def test_a_file_for_a_queue_is_kept_with_a_notice():
    devices = run(write_log("ACCESS='SEQOUT'", "1,DISPOSE='PRINT'")).devices
    assert devices.disk.written == NEW
    assert "DISPOSE='PRINT' ONLY KEEPS THE FILE" in devices.notices.take()[0]


def test_close_may_repeat_the_keywords_of_open_with_a_warning():
    program = write_log("ACCESS='SEQOUT'", "1,ACCESS='SEQOUT',FILE='LOG.TXT'")
    (warning,) = checked(program).warnings
    assert "ACCESS belongs in OPEN, and has no effect in CLOSE" in warning
    assert written(program) == NEW


@pytest.mark.parametrize(
    ("statements", "reason"),
    [
        ("OPEN(1,FILE='LOG.TXT',READON)|WRITE(1,1)", "reading only"),
        ("OPEN(1,FILE='LOG.TXT',ACTION='WRITE')|READ(1,1)", "writing only"),
        ("OPEN(1,MODE='ASCII')|WRITE(1)K", "FORMATTED transfers only"),
        ("OPEN(1,FILE='LOG.TXT',READONLY,POSITION='APPEND')|READ(1,1)", "end of file"),
        ("OPEN(1)|OPEN(1,POSITION='ASIS')", "POSITION='ASIS' for a file that the unit has open"),
        ("OPEN(1,ACCESS='DIRECT',RECL=1,POSITION='APPEND')", "cannot have both"),
        ("OPEN(1,DEVICE='TTY',CARRIAGE='LIST')", "CARRIAGECONTROL='LIST' on the teletype"),
        ("OPEN(1,MODE='IMAGE')|WRITE(1)K,K|REWIND 1|READ(1)K", "with MODE='IMAGE'"),
        ("OPEN(1,MODE='DUMP')|WRITE(1)K|WRITE(1)K|REWIND 1|READ(1)K,K", "with MODE='DUMP'"),
    ],
)
def test_what_cannot_be_done_is_a_fault(statements, reason):
    with pytest.raises(Fault, match=reason):
        run(f"{statements}|1 FORMAT(1X)", OLD)


def test_binary_records_under_a_mode_or_a_size():
    back = "|WRITE(1)7|REWIND 1|J=1|READ(1)"
    assert printed(f"OPEN(1,MODE='IMAGE'){back}K|TYPE *,K") == ["7"]
    assert printed(f"OPEN(1,RECORDSIZE=2){back}K,J|TYPE *,K,J") == ["7", "0"]


def test_six_characters_tell_keywords_apart():
    for keyword in KEYWORDS["OPEN"]:
        assert full_keyword(keyword) == full_keyword(keyword[:6]) == keyword
    assert errors("OPEN(1,RECORD=1,RECL=2)") == [
        ("RECL", "RECORDSIZE= comes twice in this statement")
    ]

    record = "OPEN(UNIT=1,ACCESS='RANDOM',FILE='R',RECORD=4)|WRITE(1#1,1)42|1 FORMAT(I3)"
    assert written(record) == {"R.DAT": b" 42 \n"}
    with pytest.raises(Fault, match="needs a number for RECORDSIZE="):
        run(record, rules=FIRST)

    associated = "OPEN(UNIT=1,ACCESS='RANDOM',RECORDSIZE=5,ASSOCI=K)|WRITE(1#3)42|TYPE *,K"
    assert (printed(associated), printed(associated, rules=FIRST)) == (["4"], ["0"])

    dialogue = "DIMENSION N(2)|N(1)='B.TXT'|OPEN(1,FILE='A.TXT',ACCESS='SEQOUT',DIALOGUE=N)"
    assert (set(written(dialogue)), set(written(dialogue, rules=FIRST))) == ({"B.TXT"}, {"A.TXT"})
    assert set(written("OPEN(1,ACCESS='SEQOUT',DIALOGUE)", typed=["C"])) == {"C.DAT"}


def test_the_first_rules_keep_their_layout_and_their_errors():
    program = [Source("t.for", source("N=1|OPEN(1,RECORD=N)"))]
    assert (check(program).private, check(program, rules=FIRST).private) == (1, 0)
    direct = "OPEN(1,ACCESS='DIRECT',RECORDSIZE=1,ERR=2)|STOP|2 TYPE *,2"
    assert (printed(direct), printed(direct, rules=FIRST)) == ([], ["2"])


@pytest.mark.parametrize(
    "body",
    [
        "OPEN(1,ACCESS='APPEND')|WRITE(1,2)I|1 CLOSE(1)",
        "OPEN(1,POSITION='APPEND')|WRITE(1)I|1 CLOSE(1)",
        "WRITE(1,2)I|REWIND 1|READ(1,2)K|SKIP FILE 1|1 BACKSPACE 1",
    ],
)
def test_going_to_the_end_of_a_file_costs_no_more_as_it_grows(body):
    few, many = (run(f"DO 1 I=1,{count}|{body}|2 FORMAT(I100)").work for count in (200, 2000))
    assert many < 10.5 * few


def test_iostat_takes_the_outcome_in_place_of_a_fault():
    attempt = "K=7|OPEN(1,FILE='LOG.TXT',STATUS='OLD',IOSTAT=K{})|TYPE *,K|9 TYPE *,K"
    assert printed(attempt.format(""), OLD) == ["0", "0"]
    assert printed(attempt.format("")) == ["1", "1"]
    assert printed(attempt.format(",ERR=9")) == ["1"]
    assert printed(attempt.format(""), rules=FIRST) == ["7", "7"]
    renaming = "OPEN(1,FILE='A',ACCESS='SEQOUT')|CLOSE(1,FILE='LOG.TXT',IOSTAT=K)|TYPE *,K"
    assert printed(renaming, OLD) == ["1"]
    assert not checked(renaming).warnings
    loop = "DO 1 I=1,3000|K=7|OPEN(1,FILE='A',STATUS='OLD',IOSTAT=K)|1 N=N+K|TYPE *,N"
    assert printed(loop) == ["3000"]


PAIRS = "OPEN(1,FILE='B'{})|DO 1 I=1,3|1 WRITE(1)I,-I|CLOSE(1)|"
DIRECT = "OPEN(1,FILE='B',ACCESS='RANDOM',RECORDSIZE={})|"


@pytest.mark.parametrize("size", ["", ",RECORDSIZE=2"])
def test_direct_access_finds_the_records_of_a_sequential_binary_file(size):
    opened = PAIRS.format(size) + DIRECT.format(2)
    assert printed(opened + "READ(1#2)J,K|TYPE *,J,K") == ["2", "-2"]
    assert printed(opened + "READ(1#2)J,K|TYPE *,J,K", rules=FIRST) == ["-1", "2"]
    updated = opened + "WRITE(1#2)8|WRITE(1#5)9,9|OPEN(1,FILE='B')|DO 2 I=1,5|READ(1)J,K|2 TYPE *,J"
    assert printed(updated) == ["1", "8", "3", "0", "9"]


@pytest.mark.parametrize(
    "statements",
    [
        PAIRS.format("") + DIRECT.format(6) + "READ(1#1)J",
        PAIRS.format("") + DIRECT.format(1) + "WRITE(1#2)J",
        "WRITE(1,1)|1 FORMAT('SOME TEXT')|CLOSE(1,FILE='B')|" + DIRECT.format(1) + "READ(1#1)J",
        DIRECT.format(2) + "WRITE(1#1)J|OPEN(1,FILE='B',ACCESS='APPEND')|WRITE(1)J",
    ],
)
def test_a_file_with_other_records_is_not_misread_or_spoilt(statements):
    with pytest.raises(Fault, match=r"B\.DAT does not hold"):
        run(statements)
    run(statements, rules=FIRST)
