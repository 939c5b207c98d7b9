"""The page beyond desktop Chromium."""

import pytest

import pyadvent
from e2e.player import CLOCK, played
from e2e.test_engines import TRIPS, sums_game
from e2e.webdrivers import ENTER, firefox, wait_for, webkit

COMMAND = "//*[@aria-label='Command']"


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

        link, sums = sums_game()
        browser.visit(f"{server}/notices.txt")
        browser.visit(f"{server}/#{link}")
        browser.type(COMMAND, f"{TRIPS}{ENTER}")
        see(sums)
