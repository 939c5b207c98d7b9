"""A save means the same under CPython and under Pyodide."""

from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, WINNING_LINES, Player, played
from tests.frozen.freeze import toy_game
from tests.job.games import moment


def test_saves_cross_from_cpython_to_pyodide_and_back(new_page):
    player = Player(new_page(**NARROW)).visit("/#" + played(WINNING_LINES[:-5]).link())
    for line in WINNING_LINES[-5:]:
        player.enter(line)
    expect(player.last_turn).to_contain_text("350 OUT OF 350")
    returned = pyadvent.restore(player.link())
    assert (moment(returned), returned.restore_notice) == (moment(played(WINNING_LINES)), None)

    # A program of one's own, with a seed, real numbers and every kind of event.
    job, _ = toy_game()
    job.finish()
    player.page.goto("/#" + job.link())
    expect(player.last_turn).to_contain_text(job.output.split()[-1])
    player.play("roll")
    job.send("roll")
    returned = pyadvent.restore(player.link())
    assert (moment(returned), returned.restore_notice) == (moment(job), None)
