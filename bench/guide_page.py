"""How soon Chromium shows a hint and the next command, early and late in a game.

Each is timed from the click's event until its words are in the document. Every game is opened in a
new page, so each first use is a real one. The player pauses before it, as one who is stuck does,
and meanwhile the guide gets ready. In the last game the player does not wait.
"""

import tempfile
from itertools import cycle, islice
from statistics import median

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from e2e.chromium import launch_options
from e2e.player import WINNING_LINES, played
from tests.server.live import serving

IDLING = ("out", "in")  # from the building, with the lamp left off
# The lines played, and the player's pause in milliseconds.
GAMES = {
    "At the snake, turn 27": (WINNING_LINES[:27], 8_000),
    "In the maze, turn 246": (WINNING_LINES[:246], 8_000),
    "Turn 5,002": (["no", "in", *islice(cycle(IDLING), 5000)], 40_000),
    "In the maze, with no pause": (WINNING_LINES[:246], 0),
}
COMMANDS = 10

# Starts to time from the next click until the selector finds something.
TIME_NEXT_CLICK = """(selector) => {
  let clicked;
  const note = (event) => { clicked = event.timeStamp; };
  addEventListener("click", note, { once: true, capture: true });
  window.timed = new Promise((done) => {
    new MutationObserver((_, observer) => {
      if (!clicked || !document.querySelector(selector)) return;
      observer.disconnect();
      done(performance.now() - clicked);
    }).observe(document.body, { childList: true, subtree: true, attributes: true });
  });
}"""
PLAYABLE = '.guide-next [aria-disabled="false"] kbd'


def time_click(page: Page, button: Locator, selector: str) -> float:
    page.evaluate(TIME_NEXT_CLICK, selector)
    button.click()
    milliseconds: float = page.evaluate("timed")
    page.wait_for_timeout(200)
    return milliseconds


def time_game(browser: Browser, url: str, lines: list[str], pause: int) -> str:
    page = browser.new_page(viewport={"width": 900, "height": 700}, service_workers="block")
    page.goto(f"{url}/#{played(lines).link()}")
    page.locator(f"[data-turn='{len(lines)}']").wait_for(timeout=120_000)
    page.wait_for_timeout(pause)
    button = page.locator(".guide-next button")
    opened = time_click(
        page, page.get_by_role("button", name="Guide"), ".side:not([hidden]) .guide-next"
    )
    rungs = [time_click(page, button, f".guide-rungs li:nth-child({n})") for n in (1, 2, 3)]
    first = time_click(page, button, PLAYABLE)
    later = []
    while len(later) < COMMANDS and page.locator(PLAYABLE).count():
        turn = len(lines) + len(later) + 1
        ready = ".guide-next [aria-disabled='false']"
        later.append(time_click(page, button, f"body:has([data-turn='{turn}']) {ready}"))
    page.close()
    return (
        f"the panel opens in {opened:.0f} ms, the slowest rung takes {max(rungs):.0f} ms and the "
        f"first command {first:.0f} ms; playing one and showing the next takes "
        f"{median(later):.0f} ms (at worst {max(later):.0f} ms, of {len(later)})"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as home, serving(home) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(**launch_options())
        for name, game in GAMES.items():
            print(f"{name}: {time_game(browser, server.url, *game)}")


if __name__ == "__main__":
    main()
