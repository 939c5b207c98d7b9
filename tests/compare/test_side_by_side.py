"""The same lines, played on two programs."""

from datetime import datetime

import pytest

import pyadvent
from pyadvent.compare import play
from pyadvent.errors import Error
from pyadvent.job.budget import Budget
from pyadvent.job.tasks import complete
from pyadvent.programs import catalogue

CLOCK = datetime(1977, 6, 4, 12)
ECHO = """\
    1 ACCEPT 2, N
    2 FORMAT (I)
      K = RAN(0) * 1000
      TYPE 3, N, K
    3 FORMAT (2I5)
      IF (N .NE. 2) GOTO 1
      {}
      GOTO 1
      END
"""


def echo(at_two="CONTINUE"):
    return pyadvent.Program("echo", [("echo.for", ECHO.format(at_two))])


def played(left, right, lines, seed=None):
    games = play.SideBySide(left, right, play.Script(lines, CLOCK, seed))
    complete(games.playing())
    return games


def test_both_roll_the_dice_of_the_game_that_the_lines_came_from():
    job = pyadvent.start(echo())
    replies = [job.send(line).strip("\n") for line in "123"]
    games = play.SideBySide(echo(), echo("N = 0"), play.script_of(job))
    complete(games.playing())
    assert games.first_difference is None
    assert [each.replies[1].printed for each in games.exchanges[1:]] == [[r] for r in replies]


@pytest.mark.parametrize(
    ("statement", "state", "then"),
    [
        ("STOP", "ended", False),
        ("PAUSE 'WAIT'", "paused", True),
        ("READ (20, 2) N", "fault", False),
        ("TYPE 3, (N, I = 1, 200000)", "overBudget", False),
    ],
)
def test_a_side_that_does_not_wait_for_a_line_is_shown_as_such(statement, state, then):
    games = played(echo(), echo(statement), ["1", "2", "3"])
    assert games.first_difference == 2
    left, right = games.exchanges[2].replies
    assert (left.state, right.state) == ("waiting", state)
    assert right.printed[0] == left.printed[0]
    assert bool(right.message) == (right.turn is None) == (state in ("fault", "overBudget"))
    assert (games.exchanges[3].replies[1] is not None) == then


def test_an_endless_loop_uses_up_the_total_budget(monkeypatch):
    monkeypatch.setattr(play, "TOTAL", Budget(statements=100_000))
    looping = echo("CONTINUE\n    9 GOTO 9")
    games = played(looping, looping, ["2", "3"])
    assert len(games.exchanges) == 2
    assert "100,000 statements" in games.exchanges[1].replies[0].message


def test_a_program_with_an_error_leaves_the_other_to_play():
    opening, first = played(echo(), echo("GOTO 77"), ["1"]).exchanges
    assert "77" in opening.replies[1].message
    assert (first.replies[0].state, first.replies[1]) == ("waiting", None)


def test_a_game_goes_on_from_any_turn_and_the_comparison_stays():
    games = played(echo(), echo("STOP"), ["1", "2", "3"], seed=5)
    assert complete(games.game_at(1, 2)).finished
    for _ in range(2):
        job = pyadvent.restore(complete(games.game_at(0, 1)).save())
        assert job.send("2") == games.exchanges[2].replies[0].text
    with pytest.raises(Error, match="did not get so far"):
        complete(games.game_at(1, 3))


def test_lines_that_cannot_be_typed_are_refused_before_any_is_played():
    with pytest.raises(Error, match=r"Line 2: .* no key"):
        played(echo(), echo(), ["1", "☃"])
    with pytest.raises(Error, match="at most 5,000"):
        played(echo(), echo(), ["1"] * (play.MAX_LINES + 1))


def test_plain_english_is_replayed_as_the_program_got_it():
    job = pyadvent.start("cave", clock=CLOCK)
    job.use_english()
    job.send("no")
    job.send("go to the building")
    assert play.script_of(job).lines == [turn.event.text for turn in job.turns[1:]]
    assert "go to the building" not in play.script_of(job).lines


@pytest.mark.parametrize("name", [e.name for e in catalogue.entries() if e.previous])
def test_a_manifests_commands_show_a_difference_from_the_version_before(name, historic):
    previous = catalogue.entry(name).previous
    programs = historic(previous.name), historic(name)
    games = play.SideBySide(*programs, play.Script(previous.commands, play.usual_clock(*programs)))
    complete(games.playing())
    assert any(exchange.differs for exchange in games.exchanges[1:])
    assert {reply.state for each in games.exchanges for reply in each.replies} == {"waiting"}
