"""How long the world editor's check, and a turn, wait for Python while the solver is at work.

Each is timed from the page's message to the worker's reply. A keystroke also cancels the solver,
so the text is changed at several moments after it has begun.
"""

import tempfile
from statistics import median

from playwright.sync_api import expect, sync_playwright

from e2e.chromium import launch_options
from e2e.player import WIDE, Player
from tests.server.live import serving

# Nothing wins it, and only trying its 10**8 states can show that.
HARD = "map:\n  A-b\n" + "".join(
    f"counter {name}: 0 to 99\nverb {name}\ninstead of {name}\n"
    f"  set {name} to ({name} * 7 + {other} * 2 + 2) mod 100\n"
    for name, other in (("fee", "fie"), ("fie", "foe"), ("foe", "fum"), ("fum", "fee"))
)
HARD += "every turn\n  if (fee + fie + foe + fum) mod 2 is 1\n  win: Odd.\n"
PAUSES_MS = range(700, 3100, 300)

TIME_MESSAGES = """
window.waits = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const { id, method } = JSON.parse(message?.json ?? "{}");
  const sent = performance.now();
  const hear = ({ data }) => {
    if (!data.json || JSON.parse(data.json).id !== id) return;
    waits.push([method, performance.now() - sent]);
    this.removeEventListener("message", hear);
  };
  if (method) this.addEventListener("message", hear);
  post.call(this, message);
};
"""


def main() -> None:
    expect.set_options(timeout=120_000)
    with tempfile.TemporaryDirectory() as home, serving(home) as live, sync_playwright() as p:
        browser = p.chromium.launch(**launch_options())
        page = browser.new_page(base_url=live.url, service_workers="block", **WIDE)
        page.add_init_script(TIME_MESSAGES)
        player = Player(page).visit()
        player.press("World")
        panel = page.get_by_role("complementary", name="World")
        text = panel.get_by_role("textbox", name="World file")
        text.press("ControlOrMeta+a")
        page.keyboard.insert_text(HARD + "# ")
        panel.get_by_role("button", name="Play").click()
        expect(panel).to_contain_text("Gave up", ignore_case=True)
        player.play("fee")
        for label, pauses in (("Idle", [300] * len(PAUSES_MS)), ("Solving", PAUSES_MS)):
            page.evaluate("waits.length = 0")
            for pause in pauses:
                text.press("x")
                page.wait_for_timeout(pause)
                player.play("fee")
            for method in ("worlds.check", "game.play"):
                waits = [ms for name, ms in page.evaluate("waits") if name == method]
                print(f"{label}, {method}: median {median(waits):.0f} ms, most {max(waits):.0f}")


if __name__ == "__main__":
    main()
