"""What a released version saved must open in the built page, whose Python is not the tests' own."""

from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, Player
from pyadvent.job import saves
from pyadvent.programs import catalogue
from tests.frozen.freeze import data_of, facts, released


def is_built_in(save):
    program = save.program
    return isinstance(program, saves.OwnProgram) or not catalogue.entry(program.name).historic


def test_frozen_saves_replay_to_the_same_paper_count_and_memory(new_page):
    player = Player(new_page(**NARROW)).visit()
    for key, frozen in released().items():
        data = data_of(frozen)
        if not is_built_in(saves.read(data)):
            continue
        native = pyadvent.restore(data)
        player.page.goto(f"/#{data if isinstance(data, str) else saves.to_link(data)}")
        expect(player.turns).to_have_count(native.turn + 1)
        expect(player.last_turn).to_contain_text(native.output.strip().split("\n")[-1])

        # The page's own link holds the digests of what the page's machine has done.
        again = pyadvent.restore(player.link())
        assert (again.restore_notice, again.program.rules) == (None, native.program.rules), key
        assert facts(again).items() <= frozen.items(), key
        assert again.program.name == native.program.name
