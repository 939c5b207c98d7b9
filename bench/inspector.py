"""How quickly the inspector's panel answers in Chromium, and how much memory history takes.

A time runs from the event to the first frame painted after the page has changed.
"""

import gc
import sys
import tempfile
from random import Random
from statistics import mean, median, quantiles
from types import FunctionType, ModuleType

from playwright.sync_api import Page, sync_playwright

from bench.saves import CLOCK, WIN, play, walk
from e2e.chromium import launch_options
from pyadvent.inspector import Inspector
from tests.server.live import serving

STEPS = 40
JUMPS = 30
TURNS = 40
LONGEST_PAUSE_MS = 250  # before a move or a line, so that some meet the panel's background work
HISTORY_TURNS = 5000

# Does each thing after its pause, and gives the milliseconds until its result was drawn.
TIMES = """async ([kind, things]) => {
  const find = (selector) => document.querySelector(selector);
  const enter = (field, value) => {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const moment = () => find(".inspector").dataset.moment;
  const [act, state] = {
    step: [(name) => find(`[aria-label="${name}"]`).click(), moment],
    jump: [(turn) => enter(find(".timeline input"), turn), moment],
    turn: [
      (line) => (enter(find("#command"), line), find("#command").form.requestSubmit()),
      () => document.querySelectorAll("[role=log] .turn").length,
    ],
  }[kind];
  const times = [];
  for (const [thing, pause] of things) {
    await new Promise((next) => setTimeout(next, pause));
    const [before, began] = [state(), performance.now()];
    await new Promise((next) => {
      const watcher = new MutationObserver(() => state() !== before && next(watcher.disconnect()));
      watcher.observe(document.body, { attributes: true, childList: true, subtree: true });
      act(thing);
    });
    await new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
    times.push(performance.now() - began);
  }
  return times;
}"""


def timed(page: Page, kind: str, things: list[str]) -> list[float]:
    chance = Random(1977)
    paused = [[thing, chance.uniform(0, LONGEST_PAUSE_MS)] for thing in things]
    times: list[float] = page.evaluate(TIMES, [kind, paused])
    return times


def report(what: str, times: list[float]) -> None:
    middle, average, high = median(times), mean(times), quantiles(times, n=20)[-1]
    print(
        f"{what:21} median {middle:5.1f} ms, mean {average:5.1f},",
        f"95% within {high:5.1f}, worst {max(times):5.1f}",
    )


def history_bytes(turns: int) -> int:
    """Held by a game of so many turns and its inspector, once that has been all over it."""
    inspector = Inspector(walk(turns))
    for turn in range(turns, 0, -turns // 20):
        inspector.go_to_turn(turn)
        inspector.step(back=True)
        inspector.history("LOC", 1)
    counted: set[int] = set()
    bytes_reached(inspector.job.program, counted)  # which is no part of history
    return bytes_reached(inspector, counted)


def bytes_reached(root: object, counted: set[int]) -> int:
    total, waiting = 0, [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in counted and not isinstance(each, (type, FunctionType, ModuleType)):
            counted.add(id(each))
            total += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return total


def main() -> None:
    with tempfile.TemporaryDirectory() as home, serving(home) as server, sync_playwright() as tool:
        browser = tool.chromium.launch(**launch_options())

        page = browser.new_page(viewport={"width": 1440, "height": 900}, service_workers="block")

        def visit(address: str) -> None:
            page.goto("about:blank")
            page.goto(server.url + address)
            page.locator(".runs span").first.wait_for(timeout=120_000)

        visit(f"/#{play(WIN).link()}")
        for suffix in ("", ", More"):
            if suffix:
                page.get_by_role("button", name="More controls").click()
            report(f"A step back{suffix}", timed(page, "step", ["Step back"] * STEPS))
            report(f"A step forwards{suffix}", timed(page, "step", ["Step"] * STEPS))
        turns = Random(5).sample(range(len(WIN)), JUMPS)
        report("A jump to a turn", timed(page, "jump", [str(turn) for turn in turns]))

        page.get_by_role("button", name="More controls").click()
        means = []
        for state in ("open", "closed"):
            visit(f"/?clock={CLOCK}")
            if state == "closed":
                page.get_by_role("button", name="Inspector", exact=True).click()
            times = timed(page, "turn", WIN[:TURNS])
            report(f"A turn, panel {state}", times)
            means.append(mean(times))
    print(f"With the panel open, a turn takes {means[0] / means[1]:.2f} times as long")
    print(f"History of {HISTORY_TURNS:,} turns: {history_bytes(HISTORY_TURNS) / 2**20:.1f} MB")


if __name__ == "__main__":
    main()
