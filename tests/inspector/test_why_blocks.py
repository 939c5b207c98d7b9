"""Reasons in FORTRAN 77: blocks, strings, and arguments that are passed by address."""

import pytest

import pyadvent
from pyadvent.inspector import Inspector
from tests.inspector.test_why import fortran, texts, value, why

SHOP = """
    CHARACTER VERB*4, REPLY*12, HELD*3
    COMMON /C/ HELD, REPLY
    LOGICAL DONE
    DO WHILE (.NOT. DONE)
      READ (*, '(A)') VERB
      IF (VERB .EQ. 'look') THEN
        CALL SAY('A shop.')
      ELSE IF (VERB .EQ. 'quit') THEN
        DONE = .TRUE.
      ELSE IF (VERB .EQ. 'take') THEN
        HELD = 'key'
        CALL COUNT(TAKEN)
      ELSE IF (VERB .EQ. 'open') THEN
        REPLY = 'Locked.'
        IF (HELD .EQ. 'key') THEN
          REPLY = 'It opens.'
        END IF
        CALL SAY(REPLY)
      ELSE IF (VERB .EQ. 'roll') THEN
        IF (RAN(0) .LT. 0.25) THEN
          PRINT *, 'Lucky.'
        ELSE
          PRINT *, 'No luck.'
        END IF
      ELSE
        IF (TAKEN .GT. 1) PRINT *, 'Greedy, and ' // VERB // '?'
      END IF
    END DO
    END
    SUBROUTINE COUNT(TIMES)
    TIMES = TIMES + 1
    END
    SUBROUTINE SAY(TEXT)
    CHARACTER*(*) TEXT
    LOGICAL SPOKE
    COMMON /S/ SPOKE
    SPOKE = .TRUE.
    PRINT '(1X,A)', TEXT
    END
"""


@pytest.fixture
def shop(inspect_source):
    return lambda *lines: inspect_source(fortran(SHOP), *lines)


def test_a_routine_that_prints_the_string_it_is_given_is_folded_away(shop):
    inspector = shop("look")
    reasons = why(inspector, "A shop")
    assert reasons.source.text == "CALL SAY('A shop.')"
    assert list(map(str, reasons)) == ["IF (VERB .EQ. 'look') THEN → true: VERB = 'look'"]
    typed = inspector.origin(value(reasons[0], "VERB"))
    assert (typed.kind, typed.outcome) == ("typed", "read VERB = 'look' as typed")


def test_the_block_that_chose_a_string_is_a_reason_and_earlier_cases_are_not(shop):
    inspector = shop("open", "take", "open", "look", "open")
    expected = ["IF(HELD.EQ.'key')THEN", "ELSEIF(VERB.EQ.'open')THEN"]
    locked, opens = why(inspector, "Locked"), why(inspector, "It opens")
    assert texts(locked) == texts(opens) == expected
    assert (locked[0].outcome, opens[0].outcome) == ("false", "true")
    assert inspector.origin(locked[0].values[0]).outcome == "HELD has been 3 NULs from the start"
    # REPLY, which shares its word, has been written since.
    origin = inspector.origin(opens[0].values[0])
    assert (origin.turn, origin.outcome) == (2, "HELD became 'key'")


def test_a_value_is_followed_through_a_dummy(shop):
    inspector = shop("take", "take", "sing")
    origin = inspector.origin(value(why(inspector, "Greedy")[0], "TAKEN"))
    assert str(origin) == "TIMES = TIMES + 1 → TIMES became 2.0: TIMES = 1.0"
    passed = inspector.origin(origin.values[0])
    assert str(passed) == "CALL COUNT(TAKEN) → passed 1.0 as TIMES: TAKEN = 1.0"
    assert inspector.origin(passed.values[0]).turn == 1


def test_dice_and_odds_of_a_block_if(shop):
    inspector = shop(*["roll"] * 12)
    for text, needed in ("Lucky", "under 0.25"), ("No luck", "0.25 or over"):
        [dice] = why(inspector, text)[0].dice
        assert (dice.needed, dice.met) == (needed, True)
    assert inspector.odds(1)["Lucky.\n"] == pytest.approx(0.25, abs=0.02)


def test_a_search_that_ran_out_is_explained_by_its_do_while(inspect_source):
    source = """
        CHARACTER*3 NAMES(3), UPPER, WORD, C*1
        DATA NAMES /'ANT', 'BEE', 'COW'/
        UPPER(WORD) = CHAR(ICHAR(WORD(1:1)) - 32) // WORD(2:)
        I = 1
        DO WHILE (I .LE. 3)
          IF (NAMES(I) .EQ. UPPER('dOG')) STOP
          I = I + 1
        END DO
        PRINT *, 'None.'
        END
    """
    inspector = inspect_source(fortran(source))
    reasons = why(inspector, "None")
    assert str(reasons[0]) == "DO WHILE (I .LE. 3) → false: I = 4"


def test_dungeon_gives_the_test_behind_a_refusal(historic):
    job = pyadvent.start(historic("dungeon"), seed=1)
    job.send("open mailbox")
    job.send("open mailbox")
    reasons = Inspector(job).why(2, 0)
    assert reasons.source.location.unit == reasons[0].location.unit == "VAPPLI"
    assert (value(reasons[0], "QOPEN(PRSO)").value, reasons[0].outcome) == (".TRUE.", "false")


def test_far_back_a_value_is_followed_to_a_store_that_left_it_as_it_was(shop):
    inspector = shop(*["look"] * 5, "take", *["look"] * 40, "take", *["look"] * 100, "open")
    held = value(why(inspector, "It opens")[0], "HELD")
    assert inspector.origin(held).turn == 47


def test_what_the_library_stored_has_its_name_and_an_empty_string_has_no_writer(inspect_source):
    source = """
        CHARACTER S*3
        CALL MVBITS(7, 0, 2, J, 4)
        IF (S(J:1) .EQ. ' ' .AND. J .GT. 0) PRINT *, 'Empty.'
        END
    """
    inspector = inspect_source(fortran(source))
    [reason] = why(inspector, "Empty")
    assert (value(reason, "S(J:1)").value, value(reason, "S(J:1)").address) == ("''", None)
    assert inspector.origin(value(reason, "J")).outcome == "J became 48"
