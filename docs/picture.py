"""Takes the README's picture: `uv run python -m docs.picture`."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from e2e.chromium import launch_options
from e2e.debugger import Debugger
from tests.server.live import serving

CLOCK = "1977-06-04T12:01"  # its dice put a pit in the way
LINES = ("no", "enter building", "xyzzy", "west")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as live,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(**launch_options())
        page = browser.new_page(base_url=live.url, viewport={"width": 1440, "height": 900})
        expect.set_options(timeout=60_000)
        user = Debugger(page).visit(f"/?clock={CLOCK}", more=False)
        user.play(*LINES)
        user.log.get_by_text("YOU FELL INTO A PIT").click()
        expect(page.get_by_text("needed under 35")).to_be_visible()
        # The last turn's lines are shaded once the panel is idle.
        expect(user.source.locator(".ran-0").first).to_be_attached()
        page.screenshot(path=Path(__file__).with_name("page.png"))


if __name__ == "__main__":
    main()
