"""How soon Chromium shows a line's reasons at the end of the winning game, and a turn's odds.

A time runs from the click's event to the first frame painted with the answer in it. Each first
click is on a page that has just been loaded, and has been asked nothing.
"""

import tempfile
from statistics import median

from playwright.sync_api import Locator, Page, sync_playwright

from bench.saves import WIN, play
from e2e.chromium import launch_options
from tests.server.live import serving

LOADS = 5
LATER_LINES = 30
READING_MS = 3000  # from the panel's appearing to the first click; it prepares meanwhile
PAUSE_MS = 300

# Starts to time the next click, until a new element that matches a selector has been painted.
TIME_NEXT_CLICK = """(selector) => {
  const before = document.querySelector(selector);
  let clicked;
  addEventListener("click", (event) => (clicked = event.timeStamp), { once: true, capture: true });
  window.timed = new Promise((done) => {
    new MutationObserver((_, observer) => {
      const now = document.querySelector(selector);
      if (!now || now === before) return;
      observer.disconnect();
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => done(performance.now() - clicked);
      requestAnimationFrame(() => afterPaint.port2.postMessage(null));
    }).observe(document.body, { childList: true, subtree: true });
  });
}"""


def timed(page: Page, target: Locator, selector: str = ".why .reason") -> float:
    target.scroll_into_view_if_needed()
    page.wait_for_timeout(PAUSE_MS)
    page.evaluate(TIME_NEXT_CLICK, selector)
    target.click()
    milliseconds: float = page.evaluate("timed")
    return milliseconds


def report(what: str, times: list[float]) -> None:
    print(
        f"{what:38} median {median(times):5.0f} ms, best {min(times):5.0f}, worst {max(times):5.0f}"
    )


def main() -> None:
    link = play(WIN).link()
    with tempfile.TemporaryDirectory() as home, serving(home) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(**launch_options())
        page = browser.new_page(viewport={"width": 1440, "height": 900}, service_workers="block")
        lines = page.locator("[role=log] .line")
        inspector = page.get_by_role("button", name="Inspector", exact=True)

        def load(*, panel: bool) -> None:
            page.goto("about:blank")
            page.goto(f"{server.url}/#{link}")
            page.locator(f"[data-turn='{len(WIN)}']").wait_for(timeout=120_000)
            if (inspector.get_attribute("aria-expanded") == "true") != panel:
                inspector.click()
            if panel:
                page.locator(".inspector").wait_for(timeout=120_000)
                page.wait_for_timeout(READING_MS)

        first = []
        for back in range(LOADS):
            load(panel=True)
            first.append(timed(page, lines.nth(-1 - back)))
        report("The first click", first)
        later, origins, odds = [], [], []
        for back in range(LATER_LINES):
            later.append(timed(page, lines.nth(-1 - back)))
            if (value := page.locator(".reasons button.value-chip").first).count():
                origins.append(timed(page, value, ".trail .reason, .trail .value-chip"))
            if back % 5 == 0:
                odds.append(
                    timed(
                        page, page.get_by_role("button", name="Odds", exact=True), ".odds .verdict"
                    )
                )
        report(f"A later click, on the last {LATER_LINES} lines", later)
        count = lines.count()
        spread = range(0, count, count // LATER_LINES)
        report("A later click, anywhere in the game", [timed(page, lines.nth(n)) for n in spread])
        report("What wrote a value", origins)
        report("Odds", odds)
        inspector.click()
        load(panel=False)
        report("A click that has to load the inspector", [timed(page, lines.last)])


if __name__ == "__main__":
    main()
