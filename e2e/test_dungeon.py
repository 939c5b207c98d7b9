"""Dungeon in the page: downloaded from a stand-in, set up once, and resumed from a link."""

import pytest
from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, Player
from e2e.test_historic import published
from pyadvent.programs import catalogue

DUNGEON = catalogue.entry("dungeon")
SLOW = 90_000  # milliseconds, for set-up and the first compilation


@pytest.mark.skipif(bool(DUNGEON.missing), reason="Dungeon has not been imported")
def test_a_link_opens_where_dungeon_has_never_been_set_up(new_page, publish):
    job = pyadvent.start("dungeon", seed=1)
    for line in ("open mailbox", "take leaflet", "save", "north"):
        job.send(line)
    player = Player(new_page(**NARROW))
    publish(player.page, published(DUNGEON))
    player.page.goto(f"/#{job.link()}")
    expect(player.notices).to_contain_text(DUNGEON.manifest.notice)

    player.press("Download")
    setting_up = player.teletype.get_by_text("Setting up Dungeon")
    expect(setting_up).to_be_visible(timeout=SLOW)
    expect(player.turns).to_have_count(5, timeout=SLOW)
    expect(player.teletype).to_contain_text(DUNGEON.manifest.notice)
    expect(player.status).to_contain_text(job.view.here)

    player.play("restore")
    job.send("restore")
    expect(player.status).to_contain_text(job.view.here)
    expect(player.status).to_contain_text("leaflet")
