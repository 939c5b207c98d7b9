"""Odds: a turn played again under other states of the dice."""

import pytest

import pyadvent
from pyadvent.inspector import Inspector, odds
from tests.job.games import moment, play

INTO_THE_DARK = "no", "in", "xyzzy", "w"

# Rolls N dice of six sides, and prints the last two.
DICE = """\
   10 ACCEPT 20, N
   20 FORMAT (I)
      DO 30 I = 1, N
      K = L
   30 L = 1 + 6*RAN(0)
      TYPE 40, K, L
   40 FORMAT (1X, 2I1)
      GOTO 10
      END
"""

# The first roll is of the opening. After it a quarter of the rolls loop, and a quarter fault.
HAZARDS = """\
      DIMENSION M(1)
      IF (RAN(0).LT.0.3) TYPE 10
   10 FORMAT (' LUCKY')
   20 ACCEPT 30, N
   30 FORMAT (I)
      R = RAN(0)
      TYPE 40
   40 FORMAT (' ROLLED')
      IF (N.EQ.0) GOTO 20
   50 IF (R.LT.0.02) GOTO 50
   60 IF (R.LT.0.04) TYPE 40
      IF (R.LT.0.04) GOTO 60
      IF (R.GT.0.75) M(1000000*N) = 1
      GOTO 20
      END
"""

# Adds each number to a file, and prints the sum of the file.
LEDGER = """\
   10 ACCEPT 20, N
   20 FORMAT (I)
      WRITE (21, 20) N
      R = RAN(0)
      REWIND 21
      K = 0
   30 READ (21, 20, END=40) M
      K = K + M
      GOTO 30
   40 TYPE 20, K
      GOTO 10
      END
"""


def share_with(shares, text):
    return sum(share for reply, share in shares.items() if text in reply)


def near(share):
    return pytest.approx(share, abs=0.016)


@pytest.mark.parametrize(("name", "chance"), [("cave", 0.35), ("woods", 0.35), ("crowther", 0.25)])
def test_the_fall_in_the_dark_has_the_chance_that_the_source_gives(name, chance, historic):
    job = play(historic(name), *INTO_THE_DARK)
    shares = Inspector(job).odds(4)
    assert share_with(shares, "YOU FELL INTO A PIT") == near(chance)
    assert job.output in shares
    assert list(shares.values()) == sorted(shares.values(), reverse=True)
    assert sum(shares.values()) == pytest.approx(1)


def test_chances_that_follow_one_another_multiply(cave):
    inspector = cave(122)
    assert inspector.job.turns[122].typed == "THROW AXE"
    shares = inspector.odds(122)
    assert share_with(shares, "YOU KILLED A LITTLE DWARF") == near(2 / 3)
    assert share_with(shares, "IT GETS YOU") == near(1 / 3 * 0.095)


@pytest.mark.parametrize("rolls", [2, 3, 11, 40])
def test_every_roll_is_even_and_apart_from_the_one_before(rolls, inspect_source):
    shares = inspect_source(DICE, str(rolls)).odds(1)
    assert len(shares) == 36
    assert max(shares.values()) < 2 / 36
    for face in "123456":
        last = sum(share for reply, share in shares.items() if reply.strip().endswith(face))
        assert last == near(1 / 6)


def test_it_changes_nothing_wherever_the_job_stands():
    job = play("cave", *INTO_THE_DARK, "look")
    inspector = Inspector(job)
    expected = inspector.odds(4)
    job.seek(2, job.turns[2].first_count + 40)

    def everything():
        state = job.get_state()
        return moment(job), job.link(), state.history, vars(state.checkpoints), state.here

    before = everything()
    assert list(inspector.odds(4).items()) == list(expected.items())
    cancelled = inspector.rolling(4)
    assert [next(cancelled) for _ in range(30)][-1] > 0
    cancelled.close()
    assert everything() == before


def test_a_file_that_the_turn_writes_is_as_it_was_for_each_trial(inspect_source):
    inspector = inspect_source(LEDGER, "2")
    disk = inspector.job.machine.devices.snapshot()
    assert inspector.odds(1) == {inspector.job.output: 1}
    assert inspector.job.machine.devices.snapshot() == disk


def test_the_opening_is_played_again_too(inspect_source):
    assert share_with(inspect_source(HAZARDS).odds(0), "LUCKY") == near(0.3)


@pytest.mark.parametrize(("name", "lines"), [("cave", ()), ("garden", ("look around",))])
def test_a_turn_that_rolls_no_dice_is_played_once(name, lines):
    job = play(name, *lines)
    rolling = Inspector(job).rolling(len(lines))
    with pytest.raises(StopIteration) as end:
        while next(rolling) == 0:
            pass
    assert end.value.value[:2] == ({job.output: odds.TRIALS}, False)


def test_a_line_of_plain_english_is_played_as_it_was_translated():
    job = play("cave", *INTO_THE_DARK[:3])
    job.use_english()
    job.send("walk to the west, please")
    assert job.turns[4].event.typed
    assert Inspector(job).odds(4) == Inspector(play("cave", *INTO_THE_DARK)).odds(4)


def test_loops_and_faults_are_replies_too(inspect_source):
    inspector = inspect_source(HAZARDS)
    inspector.job.begin("1")  # nor need the turn have ended
    shares = inspector.odds(1)
    assert shares[odds.ENDLESS] == near(0.04)
    assert share_with(shares, "[The program failed: ") == near(0.25)
    assert len(shares) == 3
    assert inspector.job.running


def test_a_word_that_was_changed_in_the_turn_is_changed_in_each_trial(inspect_source):
    inspector = inspect_source(HAZARDS)
    inspector.step_into("1")
    inspector.change("N", "0")
    inspector.resume()
    assert inspector.odds(1) == {inspector.job.output: 1}


def test_a_turn_that_is_missing_or_too_long_is_refused(inspect_source):
    inspector = inspect_source(DICE, "600000")
    with pytest.raises(pyadvent.Error, match="too long to play 500 times"):
        inspector.odds(1)
    for turn in -1, 2:
        with pytest.raises(pyadvent.Error, match=f"There is no turn {turn}"):
            inspector.odds(turn)
