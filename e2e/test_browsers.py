"""The page beyond desktop Chromium."""

import pytest
from playwright.sync_api import expect

import pyadvent
from e2e.player import CLOCK, PHONE, Player, played
from e2e.test_engines import TRIPS, sums_game
from e2e.webdrivers import ENTER, firefox, wait_for, webkit
from pyadvent_server.site import built_site

COMMAND = "//*[@aria-label='Command']"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


@pytest.mark.parametrize("start", [firefox, webkit])
def test_play_reload_open_a_link_and_compute(start, server, tmp_path):
    with start(tmp_path) as browser:

        def see(text):
            paper = "document.querySelector('[role=log]')?.textContent ?? ''"
            wait_for(text, lambda: text in browser.evaluate(paper))

        browser.visit(f"{server}/?clock={CLOCK}")
        see("INSTRUCTIONS?")
        browser.type(COMMAND, f"no{ENTER}in{ENTER}")
        see("WELL HOUSE")

        browser.reload()
        see("WELL HOUSE")
        browser.type(COMMAND, f"xyzzy{ENTER}")
        see("PITCH DARK")

        browser.click("//button[normalize-space()='Share']")
        link = browser.value("//dialog//input[@readonly]")
        assert pyadvent.restore(link).output == played(["no", "in", "xyzzy"]).output

        browser.visit(f"{server}/notices.txt")
        browser.visit(f"{server}/#{played(['no', 'south']).link()}")
        see("VALLEY IN THE FOREST")

        link, sums = sums_game()
        browser.visit(f"{server}/notices.txt")
        browser.visit(f"{server}/#{link}")
        browser.type(COMMAND, f"{TRIPS}{ENTER}")
        see(sums)


def test_an_iphone_is_spared_the_webassembly_that_crashes_it(new_page):
    """Pyodide 314.0.8 dropped this guard, and iOS 18 needs it (Pyodide's issues 5428 and 5670)."""
    (script,) = built_site().rglob("pyodide.asm.js")
    assert "/iPad|iPhone|iPod/" in script.read_text("utf-8")

    # The guard takes another path through Python's start, and through its memory snapshot.
    player = Player(new_page(user_agent=IPHONE, **PHONE)).visit()
    player.play("no", "in")
    player.reload()
    player.play("xyzzy")
    expect(player.last_turn).to_contain_text("PITCH DARK")
