"""How soon Chromium draws a reply, early and late in a game, and how soon it opens a link.

A reply is timed from the Enter key's event until it is in the document, and until the page has
finished the frame that paints it. That includes the wait for the frame to begin. The games are
played in turn, a line each, so that they share the same noise.
"""

import random
import tempfile
from itertools import cycle, islice
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

import pyadvent
from bench import opening_a_link
from e2e.chromium import launch_options
from tests.server.live import serving

LOOP = ("in", "out", "south", "north")  # never ends the game
# The turn to start from, and the window's width. From 992 pixels, the inspector is open.
GAMES = {
    "From turn 5": (5, 900),
    "From turn 5,000": (5000, 900),
    "From turn 5, beside the inspector": (5, 1280),
}
REPLIES = 60
FRAME_MS = 1000 / 60

# Starts to time the next reply.
TIME_NEXT_REPLY = """() => {
  const log = document.querySelector("[role=log]");
  let pressed;
  addEventListener("keydown", (event) => { pressed = event.timeStamp; }, { once: true });
  window.timed = new Promise((done) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      const arrived = performance.now() - pressed;
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => done([arrived, performance.now() - pressed]);
      requestAnimationFrame(() => afterPaint.port2.postMessage(null));
    }).observe(log, { childList: true, subtree: true });
  });
}"""


def game_at(browser: Browser, url: str, turn: int, width: int) -> Page:
    job = pyadvent.start("cave", clock="1977-06-04T12:00")
    for line in ["no", *islice(cycle(LOOP), turn - 1)]:
        job.send(line)
    page = browser.new_page(viewport={"width": width, "height": 700}, service_workers="block")
    page.goto(f"{url}/#{job.link()}")
    page.locator(f"[data-turn='{turn}']").wait_for(timeout=120_000)
    page.locator(".panel-wait:visible").wait_for(state="hidden", timeout=120_000)
    return page


def time_reply(page: Page, line: str) -> list[float]:
    page.keyboard.insert_text(line)
    # A player pauses, and then presses Enter at any point of a frame.
    page.wait_for_timeout(100 + random.uniform(0, FRAME_MS))
    page.evaluate(TIME_NEXT_REPLY)
    page.keyboard.press("Enter")
    times: list[float] = page.evaluate("timed")
    return times


def time_replies_while_charting(page: Page) -> list[list[float]]:
    """The map goes through a long game in the background, which must not hold up a line."""
    page.get_by_role("button", name="Map", exact=True).click()
    charting = page.get_by_role("progressbar", name="Drawing the map")
    charting.wait_for()
    page.get_by_role("textbox", name="Command", exact=True).focus()
    replies = []
    for line in cycle(LOOP):
        reply = time_reply(page, line)
        if not charting.count():
            break
        replies.append(reply)
    return replies


def main() -> None:
    with tempfile.TemporaryDirectory() as home, serving(home) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(**launch_options())
        pages = [game_at(browser, server.url, *game) for game in GAMES.values()]
        lines = islice(cycle(LOOP), REPLIES)
        rounds = [[time_reply(page, line) for page in pages] for line in lines]
        timings = dict(zip(GAMES, map(list, zip(*rounds, strict=True)), strict=True))
        long_game = game_at(browser, server.url, 5000, 1280)
        timings["From turn 5,000, while the map is charted"] = time_replies_while_charting(
            long_game
        )
    for name, replies in timings.items():
        arrived, painted = map(median, zip(*replies, strict=True))
        quickest = min(painted for _, painted in replies)
        print(
            f"{name}, a reply arrives in {arrived:.1f} ms and painted by "
            f"{painted:.1f} ms: {painted / FRAME_MS:.2f} frames (at best {quickest:.1f} ms)"
        )
    opening_a_link.main()


if __name__ == "__main__":
    main()
