"""Why a line was printed, and where its values came from."""

import re
from functools import cache

import pytest

import pyadvent
from pyadvent.errors import Error
from pyadvent.inspector import Inspector
from pyadvent.inspector.why import origins, questions, recording
from pyadvent.job.tasks import complete
from pyadvent.machine.faults import Fault
from pyadvent.programs import catalogue
from pyadvent.programs.manifest import Manifest
from tests.job.games import inputs, moment, play


def why(inspector, text, turn=None):
    """About the last line with that text."""
    turns = inspector.job.turns
    if turn is None:
        turn = max(number for number, each in enumerate(turns) if text in each.output)
    return inspector.why(turn, turns[turn].output.rindex(text))


def texts(reasons):
    return ["".join(reason.text.split()) for reason in reasons]


def value(reason, text):
    (found,) = (each for each in reason.values if each.text == text)
    return found


def fortran(text):
    """Statements with or without labels, in any column."""
    lines = [re.fullmatch(r"\s*(\d*) ?(.*)", line) for line in text.strip().splitlines()]
    return "".join(f"{line[1]:<6}{line[2]}\n" for line in lines)


@pytest.fixture
def program(inspect_source):
    return lambda text, *lines, **options: inspect_source(fortran(text), *lines, **options)


# The two caves

TO_THE_BIRD = "no,in,get lamp,xyzzy,on,get rod,w,w,get bird"
TO_DIM_THE_LAMP = ",".join(["no", "in", "get lamp", "on", *["look"] * 300])
CASES = {
    "YOU FELL INTO A PIT": ("woods-deaths", "PIT.AND.GROPED", "WZDARK.AND.PCT(35)"),
    "THE BIRD WAS UNAFRAID": (TO_THE_BIRD, "HELD(ROD)", "TOTING(ROD)"),
    "IT GETS YOU": ("woods-deaths", "ROLL(1000).LT.", "RAN(1000).LT."),
    "IT MISSES": ("woods-deaths", "ROLL(1000).LT.", "RAN(1000).LT."),
    "OUT FROM THE SHADOWS": ("woods-win", "IF(HELD(T))", "IF(TOTING(IDONDX))"),
    "YOUR LAMP IS GETTING DIM": (TO_DIM_THE_LAMP, "POWER.LE.30", "IF(LIMIT.LE.30)"),
    "HE DODGES": ("woods-win", "ROLL(3).EQ.0", "RAN(3).EQ.0"),
    "YOU HAVE NO KEYS": ("no,s,s,s,open grate", "HERE(KEYS)", "HERE(KEYS)"),
    "LOCKED STEEL GRATE": ("no,s,s,s,d", "PASSES(TEST(E))", "PROP(K).NE."),
    "OH DEAR": ("woods-deaths", "PIT.AND.GROPED", "WZDARK.AND.PCT(35)"),
}


@cache
def game(name, script):
    return Inspector(play(name, *(script.split(",") if "," in script else inputs(script))))


@pytest.mark.parametrize("name", ["cave", "woods"])
@pytest.mark.parametrize("line", CASES)
def test_the_first_three_reasons_hold_the_deciding_if(name, line, historic):
    historic(name)
    script, in_cave, in_woods = CASES[line]
    inspector = game(name, script)
    before = moment(inspector.job)
    turn = next(n for n, each in enumerate(inspector.job.turns) if line in each.output)
    reasons = why(inspector, line, turn)
    assert any((in_cave if name == "cave" else in_woods) in text for text in texts(reasons[:3]))
    assert len(reasons) <= 5 and "?" not in "".join(v.value for r in reasons for v in r.values)
    units = {reason.location.unit for reason in (*reasons, reasons.source)}
    assert not units & {"SAY", "TELL", "RECITE", "GETIN", "SPEAK", "RSPEAK", "VOCAB", "CAVE"}
    assert moment(inspector.job) == before


@pytest.mark.parametrize(("name", "flag"), [("cave", "GROPED"), ("woods", "WZDARK")])
def test_the_fall_shows_its_dice_and_leads_back_to_the_move_before(name, flag, historic):
    historic(name)
    inspector = game(name, "woods-deaths")
    reasons = why(inspector, "YOU FELL", 17)
    assert reasons.source.text.endswith("(23)")
    assert str(reasons[0]).endswith("; rolled 13, needed under 35")
    assert reasons[0].dice[0].scale == (0.135, 0, 0.35)
    groped = inspector.origin(value(reasons[0], flag))
    assert (groped.turn, groped.typed) == (16, inspector.job.turns[16].typed)
    assert groped.outcome == f"{flag} became .TRUE." and "DARK(" in groped.text


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_every_character_of_a_long_message_has_the_same_reasons(name, historic):
    historic(name)
    inspector = game(name, "no,info")
    output = inspector.job.output
    found = [inspector.why(2, offset) for offset in (0, 1, 200, len(output.rstrip()) - 1)]
    assert len({(each.source.position, *texts(each)) for each in found}) == 1


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_a_knife_that_hit_is_not_put_down_to_a_later_one_that_missed(name, historic):
    historic(name)
    anger, rooms, seed = (
        ("ANGER", "DROOM", "SEED") if name == "cave" else ("DFLAG", "DLOC", "RAN.R")
    )
    inspector = Inspector(play(name, "no", "in", "get lamp", "on", "plugh", "s"))
    for word, number in {anger: 6, seed: 38891, **{f"{rooms}({n})": 28 for n in "123"}}.items():
        inspector.change(word, str(number))
    inspector.job.send("look")
    for line in "ONE OF THEM GETS YOU", "OH DEAR":
        (dice,) = (dice for reason in why(inspector, line)[:3] for dice in reason.dice)
        assert dice.met and dice.needed == "under 380"


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_the_first_step_into_the_dark_needs_no_luck(name, historic):
    historic(name)
    assert not any(reason.dice for reason in why(game(name, "no,in,xyzzy"), "PITCH DARK"))


# Programs with no lens

SHOP = """
    COMMON /TILL/ MONEY
    DATA MONEY /10/
    10 ACCEPT 11, ITEM
    11 FORMAT (I)
    K = 1
    IF (ITEM.EQ.7) K = 2
    IF (ITEM.EQ.0) GOTO 90
    IF (KOST(ITEM).GT.MONEY) GOTO 20
    MONEY = MONEY - KOST(ITEM)
    GOTO 90
    20 K = 3
    90 CALL SAY(K)
    GOTO 10
    END
    FUNCTION KOST(N)
    KOST = N + 1
    END
    SUBROUTINE SAY(N)
    DIMENSION LINES(3)
    DATA LINES /'SOLD', 'LUCKY', 'POOR'/
    IF (N.EQ.0) RETURN
    TYPE 1, LINES(N)
    1 FORMAT (1X, A5)
    END
"""


def test_a_message_number_leads_to_the_branch_that_chose_it(program):
    inspector = program(SHOP, "7", "0", "5")
    poor = why(inspector, "POOR")
    assert str(poor.source) == "CALL SAY(K): K = 3"
    inspector.go_to_printer(3, 0)
    assert inspector.job.position == poor.printer
    assert str(poor[0]) == (
        "IF (KOST(ITEM).GT.MONEY) GOTO 20 → true: KOST(ITEM) = 6, ITEM = 5, MONEY = 2"
    )
    assert poor[0].location.text == "      IF (KOST(ITEM).GT.MONEY) GOTO 20"
    assert "IF(ITEM.EQ.7)K=2" in texts(why(inspector, "LUCKY"))
    assert texts(why(inspector, "SOLD")) == ["IF(ITEM.EQ.0)GOTO90", "IF(ITEM.EQ.7)K=2"]


SAY = SHOP[SHOP.index("SUBROUTINE SAY") :].strip()
HIT = "2 TYPE 3; 3 FORMAT (' HIT'); END"


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        pytest.param(
            f"IF (ODD(4).EQ.1.) STOP; {HIT}; FUNCTION ODD(N); ODD = 0; IF (N.EQ.3) ODD = 1; END",
            "HIT",
            ["IF(ODD(4).EQ.1.)STOP", "IF(N.EQ.3)ODD=1"],
            id="a function keeps its first result",
        ),
        pytest.param(
            "DATA L /'FAIL', 'PASS'/; K = 1; IF (N.GE.50) K = 2; TYPE 1, L(K); "
            "1 FORMAT (1X, A5); END",
            "FAIL",
            ["IF(N.GE.50)K=2"],
            id="a subscript chooses the text",
        ),
        pytest.param(
            f"N = 1; IF (N+M.NE.1) STOP; GOTO (2), N; STOP; {HIT}",
            "HIT",
            ["GOTO(2),N", "IF(N+M.NE.1)STOP"],
            id="a computed GOTO that is no parser's",
        ),
        pytest.param(
            "IF (N.EQ.0) CALL OUT('HIT'); END; SUBROUTINE OUT(W); COMMON LINES; LINES = LINES + 1; "
            "IF (LINES.EQ.24) RETURN; TYPE 1, W; 1 FORMAT (1X, A5); END",
            "HIT",
            ["IF(N.EQ.0)CALLOUT('HIT')"],
            id="a routine that prints and counts its lines",
        ),
        pytest.param(
            f"CALL SAY(INT(RAN(0))+1); END; {SAY}",
            "SOLD",
            ["CALLSAY(INT(RAN(0))+1)"],
            id="a routine that prints checks a rolled number",
        ),
        pytest.param(
            f"DO 1 I = 2, 14; 1 IF (MOD(15,I).EQ.0) K = 1; IF (K.NE.1) STOP; {HIT}",
            "HIT",
            ["IF(K.NE.1)STOP", "IF(MOD(15,I).EQ.0)K=1"],
            id="two trips set a flag",
        ),
        pytest.param(
            f"K = 1; IF (N.EQ.0) K = 2; IF (K.EQ.3) STOP; IF (K.LE.0) STOP; {HIT}",
            "HIT",
            ["IF(K.LE.0)STOP", "IF(K.EQ.3)STOP"],
            id="either value of a flag would do",
        ),
        pytest.param(
            f"IF (N.EQ.0) GOTO 2; IF (M.NE.0) STOP; {HIT}",
            "HIT",
            ["IF(N.EQ.0)GOTO2"],
            id="both ways lead there, and this one at once",
        ),
        pytest.param(
            f"IF (RAN(0).LT.1.) GOTO 1; IF (M.NE.0) STOP; 1 IF (M.EQ.1) M = 2; {HIT}",
            "HIT",
            ["TYPE3"],
            id="both ways lead there in the end",
        ),
    ],
)
def test_the_reasons_are_just_these(program, source, text, expected):
    source = f"DIMENSION L(2); ACCEPT 9, J; 9 FORMAT (I); {source}".replace("; ", "\n")
    assert texts(why(program(source, "0"), text)) == expected


STATES = (
    """
    COMMON MODE, K
    10 CALL ASK
    IF (MODE.EQ.1) CALL SAY(K)
    IF (MODE.EQ.2) CALL WAVE
    IF (MODE.EQ.3) CALL BOW
    GOTO 10
    END
    SUBROUTINE ASK
    COMMON MODE, K
    ACCEPT 1, N
    1 FORMAT (I)
    MODE = 1
    K = 1
    IF (N.EQ.7) K = 2
    IF (N.EQ.20) MODE = 2
    IF (N.EQ.30) MODE = 3
    END
    SUBROUTINE WAVE
    TYPE *, 'WAVE'
    END
    SUBROUTINE BOW
    IF (M.EQ.0) TYPE *, 'BOW'
    END
"""
    + SAY
)


def test_a_main_loop_that_goes_by_a_state_gives_way_to_what_set_the_state(program):
    inspector = program(STATES, "7", "20", "30")
    assert "IF(N.EQ.7)K=2" in texts(why(inspector, "LUCKY")[:3])
    assert texts(why(inspector, "WAVE"))[0] == "IF(MODE.EQ.2)CALLWAVE"
    assert texts(why(inspector, "BOW")) == ["IF(M.EQ.0)TYPE*,'BOW'", "IF(N.EQ.30)MODE=3"]


def test_a_value_leads_to_its_writer_and_on_from_there(program):
    inspector = program(SHOP, "7", "0", "5")
    reason = why(inspector, "POOR")[0]
    paid = inspector.origin(value(reason, "MONEY"))
    assert (paid.turn, paid.typed, paid.outcome) == (1, "7", "MONEY became 2")
    first = inspector.origin(value(paid, "MONEY"))
    assert (first.kind, str(first)) == ("data", "MONEY has been 10 from the start, by DATA")
    result = inspector.origin(value(paid, "KOST(ITEM)"))
    assert str(result) == "KOST = N + 1 → KOST became 8: N = 7"
    passed = inspector.origin(value(result, "N"))
    assert (passed.kind, passed.position) == ("argument", paid.position)
    typed = inspector.origin(value(passed, "ITEM"))
    assert (typed.kind, typed.turn, typed.typed, typed.text) == ("typed", 1, "7", "ACCEPT 11, ITEM")
    inspector.go_to(paid.position)
    assert inspector.location == paid.location and inspector.job.peek("MONEY") == 10


@pytest.mark.parametrize("later", [0, 300])
@pytest.mark.parametrize("within", [False, True])
def test_a_value_that_was_changed_by_hand_says_so(program, later, within):
    inspector = program(SHOP, "1")
    if within:
        inspector.step_into("0")
    inspector.change("MONEY", "3")
    changed = inspector.job.position
    for line in ["0"] * later + ["5"]:
        inspector.job.send(line)
    money = value(why(inspector, "POOR")[0], "MONEY")
    origin = inspector.origin(money)
    assert (money.word, origin.kind, origin.position) == (3, "hand", changed)


def test_a_value_from_a_file_a_loop_the_library_or_a_routine(program):
    source = """
        READ (1, 1) N
        1 FORMAT (I)
        CALL TIME(NOW)
        CALL SET(M)
        DO 2 I = 1, 900
        CALL KEEP(M)
        2 IF (I.EQ.800 .AND. N+M.NE.NOW) TYPE 3
        3 FORMAT (' THERE')
        END
        SUBROUTINE SET(J)
        J = 2**34
        END
        SUBROUTINE KEEP(J)
        IF (J.EQ.0) J = 1
        END
    """
    inspector = program(source, disk={"FOR01.DAT": b"4\n"})
    found = {each.text: inspector.origin(each) for each in why(inspector, "THERE")[0].values}
    assert (found["N"].kind, found["N"].outcome) == ("file", "read N = 4 from the file")
    assert str(found["I"]) == "DO 2 I = 1, 900 → I reached 800"
    assert (found["M"].text, found["NOW"].text) == ("J = 2**34", "CALL TIME(NOW)")


CONTROL = """
    LOGICAL BIG, ASKS
    BIG(N) = N.GT.LIMIT
    DATA LIMIT /50/
    10 ACCEPT 11, N
    11 FORMAT (I)
    IF (N) 20, 30, 40
    20 TYPE 1, 'MINUS'
    GOTO 10
    30 IF (ASKS(0)) TYPE 1, 'AGREE'
    GOTO 10
    40 GOTO (50, 60, 70), N
    IF (BIG(N+1)) TYPE 1, 'BIG'
    CALL CHECK(N, $80)
    GOTO 10
    50 TYPE 1, 'ONE'
    GOTO 10
    60 CALL SIDE(N)
    GOTO 10
    70 DO 71 I = 1, 9
    IF (I*I.GT.N*5) GOTO 72
    71 CONTINUE
    72 TYPE 2, I
    GOTO 10
    80 TYPE 1, 'ODD'
    GOTO 10
    1 FORMAT (1X, A5)
    2 FORMAT (' ROOT', I2)
    END
    SUBROUTINE CHECK(N, *)
    IF (MOD(N,2).EQ.1) RETURN 1
    ENTRY SIDE(N)
    IF (N.GT.2) RETURN
    TYPE 1
    1 FORMAT (' SMALL')
    END
    LOGICAL FUNCTION ASKS(N)
    ACCEPT 1, K
    1 FORMAT (I)
    ASKS = K.EQ.1
    END
"""


@pytest.mark.parametrize(
    ("lines", "text", "expected"),
    [
        ("-4", "MINUS", ["IF (N) 20, 30, 40 → went to 20: N = -4"]),
        ("1", "ONE", ["GOTO (50, 60, 70), N → went to 50: N = 1"]),
        ("2", "SMALL", ["IF (N.GT.2) RETURN → false: N = 2", "GOTO (50, 60, 70), N → went to 60"]),
        ("3", "ROOT", ["IF (I*I.GT.N*5) GOTO 72 → true: I = 4, N = 3"]),
        ("60", "BIG", ["IF (BIG(N+1)) TYPE 1, 'BIG' → true: BIG(N+1) = .TRUE., N = 60"]),
        ("5", "ODD", ["CALL CHECK(N, $80) → went to 80", "IF (MOD(N,2).EQ.1) RETURN 1 → true"]),
        ("0,1", "AGREE", ["IF (ASKS(0)) TYPE 1, 'AGREE' → true: ASKS(0) = .TRUE."]),
    ],
)
def test_every_kind_of_branch(program, lines, text, expected):
    inspector = program(CONTROL, *lines.split(","))
    reasons = why(inspector, text)
    assert len(reasons) >= len(expected)
    for reason, start in zip(reasons, expected, strict=False):
        assert str(reason).startswith(start)
        inspector.go_to(reason.position)
        assert inspector.location == reason.location


def test_values_show_what_mattered_and_the_inside_of_a_statement_function(program):
    source = """
        LOGICAL NEAR
        DIMENSION LIES(3)
        NEAR(K) = LIES(K).EQ.LOC
        DATA LIES /4, 5, 6/, LOC /5/, IT /1/
        IF (NEAR(IT+1) .OR. LOC.EQ.0 .OR. M.EQ.9) TYPE 1
        1 FORMAT (' NEAR')
        END
    """
    (reason,) = why(program(source), "NEAR")
    assert [(each.text, each.decisive) for each in reason.values] == [
        ("NEAR(IT+1)", True),
        ("IT", True),
        ("LOC", False),
        ("M", False),
    ]
    assert [str(part) for part in reason.values[0].parts] == ["LIES(IT+1) = 5", "IT = 1", "LOC = 5"]


def test_a_line_that_no_branch_decided_has_its_own_statement(program):
    reasons = why(program("IF (N.EQ.0) M = 1\nTYPE 1\n1 FORMAT (' HELLO')\nEND"), "HELLO")
    assert reasons == [reasons.source] and (reasons[0].kind, reasons[0].text) == (
        "output",
        "TYPE 1",
    )


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("IF (RAN(0).LT.0.9) GOTO 2", "rolled {r:.3g}, needed under 0.9"),
        ("IF (0.9.GE.RAN(0)) GOTO 2", "rolled {r:.3g}, needed 0.9 or under"),
        ("IF (RAN(0).GT.0.9) STOP\nGOTO 2", "rolled {r:.3g}, needed 0.9 or under"),
        ("IF (RAN(0)-0.9) 2, 1, 1", "rolled {r:.3g}, needed under 0.9"),
        ("K = 6*RAN(0) + 1\nIF (K.NE.7) GOTO 2", "rolled {k}, needed anything but 7"),
        ("IF (IDIE(6).GE.1) GOTO 2", "rolled {k}, needed 1 or over"),
        ("GOTO (2,2,2,2,2,2,1), IDIE(6)", "rolled {k}"),
        ("N = 6\nK = N*RAN(0) + 1\nIF (K.GT.0) GOTO 2", "rolled {k}, needed over 0"),
        ("IF (RAN(0).LT.0.9 .OR. N.EQ.0) GOTO 2", ""),
        ("IF (RAN(0).LT.0.9 .OR. N.EQ.1) GOTO 2", "rolled {r:.3g}, needed under 0.9"),
        ("HEALTH = HEALTH - RAN(0)\nIF (HEALTH.LT.0) GOTO 2", ""),
    ],
)
def test_the_librarys_ran_is_dice(program, statements, expected):
    rest = "1 STOP\n2 TYPE 3\n3 FORMAT (' HIT')\nEND\nFUNCTION IDIE(N)\nIDIE = N*RAN(0)+1\nEND"
    inspector = program(f"X = RAN(0)\n{statements}\n{rest}", opened=False)
    job = inspector.job
    job.set_state(pyadvent.Job(job.program, seed=5).get_state())
    job.finish()
    twin = pyadvent.Program("t", [("t.for", fortran("X = RAN(0)\nTYPE *, RAN(0)\nEND"))])
    roll = float(pyadvent.start(twin, seed=5).output)
    dice = "".join(map(str, why(inspector, "HIT")[0].dice))
    assert dice == expected.format(r=roll, k=int(6 * roll + 1))


def test_a_statement_function_that_the_notes_name_is_dice(program):
    source = "IDIE(N) = MOD(ISEED, N)\nISEED = 44\nIF (IDIE(6).LT.4) TYPE 1\n1 FORMAT (' HIT')\nEND"
    inspector = program(source, disk={"NOTES.TOML": b"dice.rolls = ['IDIE']"})
    assert str(why(inspector, "HIT")[0]).endswith("IDIE(6) = 2; rolled 2, needed under 4")


def test_the_results_of_functions_are_found_without_moving(program):
    inspector = program(SHOP)
    inspector.break_at("t.for", 8)
    inspector.send("4")
    before = moment(inspector.job)
    results = {part.text: word for part, word in complete(inspector.finding_results()).items()}
    assert (results["KOST(ITEM)"], results["KOST(ITEM).GT.MONEY"]) == (5, 0)
    assert moment(inspector.job) == before


# Worlds


def test_in_a_world_of_the_first_engine_a_reason_names_the_authors_line():
    garden = pyadvent.Program("garden", catalogue.load("garden").files, manifest=Manifest(engine=1))
    job = play(garden, "take mailbox", "take shovel", "use shovel", "n", *["use shovel"] * 2)
    inspector, lines = Inspector(job), job.program.files[0].text.splitlines()

    def rules(text):
        reasons = why(inspector, text)
        found = [each.rule for each in (reasons.source, *reasons[:3]) if each.rule]
        assert all(lines[rule.line - 1].strip() == rule.text for rule in found)
        return [(rule.heading, rule.text.partition(":")[0]) for rule in found]

    assert rules("Something glints") == [
        ("use shovel", text) for text in ("say", "if coin is hidden", "if in b", "use shovel")
    ]
    assert ("use shovel", "if coin is hidden") in rules("nothing but worms")
    assert [each.held for each in why(inspector, "nothing but worms")] == [True, True, False, None]
    assert ("use shovel", "if in b") in rules("can't use that")
    assert rules("nailed to the rail") == [("item mailbox", "fixed")]
    glints = str(why(inspector, "Something glints")[0])
    assert "garden.world:" in glints and glints.endswith("if coin is hidden: held)")
    taken = why(inspector, "You take")
    assert taken.source.text == "CALL DEED('You take', THING)"
    assert {reason.location.unit for reason in taken} == {"TAKE", "WORLD"}


# Turns of every kind


def test_a_turn_in_the_past_or_future_or_under_way(program):
    inspector = program(SHOP, "7", "5")
    job, expected = inspector.job, why(inspector, "POOR")
    inspector.go_to_turn(0)
    assert why(inspector, "POOR") == expected and job.turn == 0
    inspector.go_to_turn(1)
    inspector.break_at(*inspector.listing.find("MAIN.", "GOTO 10"))
    inspector.send("5")
    before = moment(job)
    assert job.pending and inspector.why(2, 0) == expected and moment(job) == before
    task = inspector.finding_reasons(1, 0)
    next(task)
    task.close()
    assert inspector.why(2, 0) == expected and job.finish() == "POOR\n"


@pytest.mark.parametrize("reads", ["ACCEPT 1, N", "N = 4"])
def test_a_turn_that_ended_in_a_fault(program, reads):
    source = f"""
        DIMENSION L(2)
        {reads}
        1 FORMAT (I)
        IF (N.GT.3) TYPE 2
        2 FORMAT (' TOO MANY')
        L(N*99999) = 1
        END
    """
    inspector = program(source, opened=False)
    job = inspector.job
    with pytest.raises(Fault):
        job.finish()
        job.send("4")
    turn, before = int("ACCEPT" in reads), moment(job)
    (reason,) = inspector.why(turn, 0)
    assert str(reason) == "IF (N.GT.3) TYPE 2 → true: N = 4"
    assert inspector.origin(reason.values[0]).text == reads and moment(job) == before
    inspector.go_to(reason.position)
    assert inspector.location == reason.location


def test_bad_arguments(program):
    inspector = program(SHOP, "7")
    for turn, offset, message in [
        (2, 0, "There is no turn 2: this game has turns 0 to 1"),
        (-1, 0, "There is no turn -1"),
        (0, 0, "Turn 0 has printed nothing"),
        (1, 6, "There is no offset 6: the output of turn 1 has 0 to 5"),
        (1, -1, "There is no offset -1"),
        (1, "L", "whole numbers"),
    ]:
        with pytest.raises(Error, match=message):
            inspector.why(turn, offset)
    stale = value(why(inspector, "LUCKY").source, "K")
    inspector.job.undo()
    with pytest.raises(Error, match="There is no turn 1"):
        inspector.origin(stale)
    inspector.job.send("0")
    with pytest.raises(Error, match="The game has changed"):
        inspector.origin(stale)


LONG = """
    DIMENSION L(50)
    N = 7
    IF (N.NE.7) STOP
    DO 1 I = 1, 20000
    1 M = M + 1
    ENCODE (5, 2, L) (L(2), L(J-J+3), J = 1, {})
    2 FORMAT (9999A1)
    IF (M.GT.N) TYPE 3
    3 FORMAT (' DONE')
    END
"""


@pytest.mark.parametrize("trips", [1, 2000])
def test_only_the_end_of_a_long_turn_is_examined(program, monkeypatch, trips):
    monkeypatch.setattr(questions, "MAX_STATEMENTS", 1000)
    monkeypatch.setattr(origins, "MAX_STATEMENTS", 1000)
    monkeypatch.setattr(questions, "_SLICE", 100)
    monkeypatch.setattr(recording, "MAX_STEPS", 4000)
    inspector = program(LONG.format(trips))
    reasons = why(inspector, "DONE")
    assert [str(each) for each in reasons] == ["IF (M.GT.N) TYPE 3 → true: M = 20000, N = 7"]
    assert "only the part just before this line" in reasons.limit
    assert [inspector.origin(each).text for each in reasons[0].values] == ["M = M + 1", "N = 7"]


def test_preparing_leaves_the_job_and_the_answers_alone(program):
    inspector = program(SHOP, "7", "5")
    before = moment(inspector.job)
    complete(inspector.preparing())
    assert moment(inspector.job) == before
    assert why(inspector, "POOR") == why(Inspector(inspector.job), "POOR")
    assert why(inspector, "POOR").limit is None
