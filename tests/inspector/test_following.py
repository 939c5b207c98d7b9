"""The word that the panel shows until one is chosen."""

import pytest

from pyadvent.inspector.following import Follower

PROGRAM = """\
      DIMENSION M(3)
      DATA M/0, 7, 9/, NAME/'XYZZY'/, I/2/, K/5/
      {statement}
    1 FORMAT (3I5)
    2 END
      FUNCTION LIVE(J)
      LIVE = J
      END
"""


def described(inspector, follower):
    address, use, becomes, _ = follower.shown()
    return inspector.symbols.name(address), use, becomes


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("M(I+1) = K*2", ("M(3)", "written", 10)),
        ("N = LIVE(K)", ("N", "written", None)),
        ("M(LIVE(I)) = K", ("K", "read", None)),
        ("M(-999999) = K", ("K", "read", None)),
        ("M(999999) = K", ("K", "read", None)),
        ("DO 3 N = K, 9\n    3 CONTINUE", ("N", "written", 5)),
        ("IF (K.EQ.5) N = 1", ("N", "written", 1)),
        ("IF (K.EQ.6) N = 1", ("K", "read", None)),
        ("IF (LIVE(K).EQ.5) N = 1", ("K", "read", None)),
        ("IF (K.EQ.M(I)) GOTO 2", ("M(2)", "read", None)),
        ("IF (M(I).EQ.NAME) GOTO 2", ("NAME", "read", None)),
        ("IF (N+K) 2, 2, 2", ("K", "read", None)),
        ("GOTO (2, 2) I", ("I", "read", None)),
        ("TYPE 1, 4, K", ("K", "read", None)),
        ("ENCODE (5, 1, N) K", ("N", "written", None)),
        ("ACCEPT 1, (M(I), I = 1, 3)", ("M(1)", "written", None)),
    ],
)
def test_the_word_written_or_else_the_most_telling_one_read(inspect_source, statement, expected):
    inspector = inspect_source(PROGRAM.format(statement=statement), opened=False)
    inspector.job.step(0)
    assert described(inspector, Follower(inspector)) == expected


def test_it_follows_until_a_word_is_chosen_and_again_once_that_is_let_go(sums):
    follower = Follower(sums)
    assert described(sums, follower) == ("N", "typed", None)
    sums.step(back=True)
    sums.step(back=True)  # GOTO 10 uses no word
    assert described(sums, follower) == ("N", None, None)
    sums.run_to("t.for", 23, back=True)  # the RETURN of SQUARE
    assert described(sums, follower) == ("SQUARE", "read", None)
    sums.chosen = sums.span("SQUARE.M").address
    assert described(sums, follower) == ("M", None, None)
    sums.step(back=True)
    assert described(sums, follower) == ("M", "read", None)
    sums.chosen = None
    assert described(sums, follower) == ("SQUARE", "written", 16)


@pytest.mark.parametrize("common", ["", "      COMMON I, J, K\n"])
def test_a_program_that_has_ended_shows_a_word_that_holds_something(inspect_source, common):
    inspector = inspect_source(common + "      I = 0\n      J = 42\n      K = 0\n      END\n")
    assert described(inspector, Follower(inspector)) == ("J", None, None)


def test_each_value_foretold_in_a_turn_of_the_cave_comes_true(cave):
    inspector = cave(3)
    follower, foretold = Follower(inspector), 0
    inspector.step_into("get lamp")
    while inspector.job.running:
        address, _, becomes, _ = follower.shown()
        inspector.step()
        if becomes is not None:
            assert inspector.job.machine.read(address) == becomes
            foretold += 1
    assert foretold > 100
