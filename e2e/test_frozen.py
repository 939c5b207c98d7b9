"""A save means the same in the built page, whose Python is not the tests' own."""

from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, WINNING_LINES, Player, played
from pyadvent.job import saves
from pyadvent.programs import catalogue
from tests.frozen.freeze import data_of, facts, released, toy_game
from tests.job.games import moment


def samples():
    """The oldest and the newest of each built-in program. The cave's build serves all its rules."""
    by_program = {}
    for key, frozen in released().items():
        program = saves.read(data_of(frozen)).program
        if isinstance(program, saves.OwnProgram) or not catalogue.entry(program.name).historic:
            by_program.setdefault(program.name, []).append(key)
    ends = {key for keys in by_program.values() for key in (keys[0], keys[-1])}
    return {key: each for key, each in released().items() if key in {*ends, *by_program["cave"]}}


def test_saves_cross_from_cpython_to_pyodide_and_back(new_page):
    player = Player(new_page(**NARROW)).visit("/#" + played(WINNING_LINES[:-5]).link())
    player.play(*WINNING_LINES[-5:])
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

    for key, frozen in samples().items():
        data = data_of(frozen)
        native = pyadvent.restore(data)
        player.page.goto(f"/#{data if isinstance(data, str) else saves.to_link(data)}")
        expect(player.turns).to_have_count(native.turn + 1)
        expect(player.last_turn).to_contain_text(native.output.strip().split("\n")[-1])

        # The page's own link holds the digests of what the page's machine has done.
        again = pyadvent.restore(player.link())
        assert (again.restore_notice, again.program.rules) == (None, native.program.rules), key
        assert facts(again).items() <= frozen.items(), key
        assert again.program.name == native.program.name
