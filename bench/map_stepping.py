"""What the map beside the source adds to a step, in Chromium, late in the winning game.

Each step is asked for as soon as the one before is painted, so the map's work is all counted.
The three states take turns, so that a busy machine slows them alike.
"""

import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from bench.inspector import TIMES
from bench.saves import WIN, play
from e2e.chromium import launch_options
from pyadvent.inspector import Inspector, exhibits
from tests.server.live import serving

TURNS = 250
STEPS = 30
ROUNDS = 5


def main() -> None:
    inspector = Inspector(play(WIN[:TURNS]))
    inspector.go_to_writer("LOC")  # the dwarves move next
    address = f"/?inspector={exhibits.describe(inspector)}#{inspector.job.link()}"
    times: dict[str, list[float]] = {"no map": [], "the explored map": [], "spoilers": []}
    with tempfile.TemporaryDirectory() as home, serving(home) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(**launch_options())
        page = browser.new_page(viewport={"width": 1440, "height": 900}, service_workers="block")
        page.goto(server.url + address)
        page.locator(".runs span").first.wait_for(timeout=120_000)
        steps = [["Step", 0]] * STEPS + [["Step back", 0]] * STEPS
        changes = [("Map", ".map-place"), ("Spoilers", ".map-roster"), ("Map", ".inspector")]
        for _ in range(ROUNDS):
            for state, (button, shown) in zip(times, changes, strict=True):
                page.wait_for_timeout(500)
                times[state] += page.evaluate(TIMES, ["step", steps])
                page.get_by_role("button", name=button, exact=True).click()
                page.locator(shown).first.wait_for()
    alone = median(times["no map"])
    for state, taken in times.items():
        print(f"A step with {state:16} {median(taken):5.1f} ms, {median(taken) / alone:.2f} times")


if __name__ == "__main__":
    main()
