"""How long Chromium takes to open the winning game's link, against the page's own start."""

import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from bench.saves import WIN, play
from e2e.chromium import launch_options
from tests.server.live import serving

RUNS = 5

# Follows a link, if given one, and gives the milliseconds until the teletype shows the text.
UNTIL_PRINTED = """([text, link]) => new Promise((done) => {
  const from = link ? performance.now() : 0;
  const look = () => {
    const log = document.querySelector(".printed:not(.early)");
    if (log?.textContent.includes(text)) done(performance.now() - from);
  };
  const changes = { childList: true, attributes: true, subtree: true };
  new MutationObserver(look).observe(document, changes);
  if (link) location.hash = link;
  look();
})"""


def main() -> None:
    link = play(WIN).link()
    starts, openings = [], []
    with tempfile.TemporaryDirectory() as home, serving(home) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(**launch_options())
        for _ in range(RUNS):
            page = browser.new_page(viewport={"width": 900, "height": 700}, service_workers="block")
            page.goto(server.url)
            starts.append(page.evaluate(UNTIL_PRINTED, ["INSTRUCTIONS", ""]))
            openings.append(page.evaluate(UNTIL_PRINTED, ["350 OUT OF 350", link]))
            page.close()
    start, opening = median(starts), median(openings)
    print(f"The page starts in {start:.0f} ms, and opens the link in {opening / start:.2f} of that")


if __name__ == "__main__":
    main()
