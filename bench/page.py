"""How soon Chromium draws a reply, early and late in a game, and how soon it opens a link.

A reply is timed from the Enter key's event until it is laid out, and until the end of the frame
that paints it. The two games are played in turn, a line each, so that they share the same noise.
"""

import tempfile
from itertools import cycle, islice
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

import pyadvent
from bench import opening_a_link
from e2e.chromium import launch_options
from tests.server.live import serving

STROLL = ("in", "out", "south", "north")  # never ends the game
TURNS = (5, 5000)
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
      log.getBoundingClientRect();
      const laidOut = performance.now() - pressed;
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => done([laidOut, performance.now() - pressed]);
      requestAnimationFrame(() => afterPaint.port2.postMessage(null));
    }).observe(log, { childList: true, subtree: true });
  });
}"""


def game_at(browser: Browser, url: str, turn: int) -> Page:
    job = pyadvent.start("cave", clock="1977-06-04T12:00")
    for line in ["no", *islice(cycle(STROLL), turn - 1)]:
        job.send(line)
    page = browser.new_page(viewport={"width": 900, "height": 700}, service_workers="block")
    page.goto(f"{url}/#{job.link()}")
    page.locator(f"[data-turn='{turn}']").wait_for(timeout=120_000)
    return page


def time_reply(page: Page, line: str) -> list[float]:
    page.keyboard.insert_text(line)
    page.wait_for_timeout(100)  # A player pauses, and the frame that shows the typing ends.
    page.evaluate(TIME_NEXT_REPLY)
    page.keyboard.press("Enter")
    times: list[float] = page.evaluate("timed")
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as home, serving(home) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(**launch_options(tool))
        pages = [game_at(browser, server.url, turn) for turn in TURNS]
        lines = islice(cycle(STROLL), REPLIES)
        rounds = [[time_reply(page, line) for page in pages] for line in lines]
    for turn, replies in zip(TURNS, zip(*rounds, strict=True), strict=True):
        laid_out, painted = map(median, zip(*replies, strict=True))
        quickest = min(painted for _, painted in replies)
        print(
            f"From turn {turn:,}, a reply is laid out in {laid_out:.1f} ms and painted by "
            f"{painted:.1f} ms: {painted / FRAME_MS:.2f} frames (at best {quickest:.1f} ms)"
        )
    opening_a_link.main()


if __name__ == "__main__":
    main()
