"""The page's start in Chromium, against a cold boot of bare stock Pyodide.

On loopback it times a first and a return visit, until the game itself has printed its opening. A
return visit is the second with one profile. Then a first visit goes through two throttled links,
and types NO as soon as it sees the opening. Each run starts a new browser, and is timed from the
start of navigation. Both sites are served alike, with brotli.
"""

import argparse
import shutil
import socket
import statistics
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from playwright.sync_api import Page, Playwright, sync_playwright

from e2e.chromium import launch_options
from e2e.offline import wait_until_kept
from e2e.slow_link import slow_link
from pyadvent_server.site import SiteFiles, built_site
from sitebuild.compress import compress_all
from sitebuild.python import PYODIDE
from tests.server.live import serving

MEGABITS = (9, 1.6)
ROUND_TRIP = 0.06
SETTLE_MS = 1000  # For the browser's own start, and for what it writes to its caches.
STOCK_FILES = ["pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip"]
STOCK_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("");'
STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
  window.booted = new Promise((ready) => {
    new Worker("worker.js", { type: "module" }).onmessage = () => ready(performance.now());
  });
</script>"""
WATCH_THE_PAPER = """
  const when = (selector, text, painted) => new Promise((ready, fail) => {
    setTimeout(() => fail(new Error(`${text} never came: ${document.body.innerText}`)), 120_000);
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)?.textContent.includes(text)) return;
      observer.disconnect();
      const now = () => ready(performance.now());
      painted ? requestAnimationFrame(() => setTimeout(now)) : now();
    });
    observer.observe(document, { childList: true, attributes: true, subtree: true });
  });
  window.opening = when(".printed", "INSTRUCTIONS?", true);
  window.started = when(".printed:not(.early)", "INSTRUCTIONS?", false);
  window.reply = when(".printed", "END OF A ROAD", true);
"""


@contextmanager
def visiting(driver: Playwright, profile: Path, url: str) -> Iterator[Page]:
    with driver.chromium.launch_persistent_context(profile, **launch_options()) as context:
        context.add_init_script(WATCH_THE_PAPER)
        page = context.pages[0]
        page.wait_for_timeout(SETTLE_MS)
        page.goto(url, wait_until="commit")
        yield page


def seconds_to(page: Page, event: str) -> float:
    page.wait_for_function(f"() => window.{event} instanceof Promise")
    return float(page.evaluate(f"() => window.{event}")) / 1000


@contextmanager
def serving_stock(folder: Path) -> Iterator[int]:
    """Gives its port."""
    folder.mkdir()
    for file in (file for pattern in STOCK_FILES for file in PYODIDE.glob(pattern)):
        shutil.copy(file, folder)
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "worker.js").write_text(STOCK_WORKER)
    compress_all(folder)
    server = uvicorn.Server(uvicorn.Config(SiteFiles(folder), log_level="error", lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()


def on_loopback(driver: Playwright, scratch: Path, stock: int, ours: int, runs: int) -> None:
    times: dict[str, list[float]] = {"stock Pyodide": [], "first visit": [], "return visit": []}
    for run in range(runs):
        with visiting(driver, scratch / f"stock-{run}", f"http://127.0.0.1:{stock}") as page:
            times["stock Pyodide"].append(seconds_to(page, "booted"))
        with visiting(driver, scratch / f"ours-{run}", f"http://127.0.0.1:{ours}") as page:
            times["first visit"].append(seconds_to(page, "started"))
            wait_until_kept(page)
            page.wait_for_timeout(SETTLE_MS)
        with visiting(driver, scratch / f"ours-{run}", f"http://127.0.0.1:{ours}") as page:
            times["return visit"].append(seconds_to(page, "started"))
    print("On loopback")
    baseline = statistics.median(times["stock Pyodide"])
    for name, seconds in times.items():
        median = statistics.median(seconds)
        spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
        print(f"  {name:14} {median:5.2f} s ({spread})   ratio {median / baseline:.2f}")


def throttled(driver: Playwright, scratch: Path, stock: int, ours: int, megabits: float) -> None:
    print(f"At {megabits} Mbit/s, with a round trip of {ROUND_TRIP * 1000:.0f} ms")
    with (
        slow_link(stock, megabits, ROUND_TRIP) as link,
        visiting(driver, scratch / f"stock-at-{megabits}", link.url) as page,
    ):
        baseline = seconds_to(page, "booted")
        print(f"  stock Pyodide  {baseline:5.2f} s   {link.received / 1e6:.2f} MB")

    with (
        slow_link(ours, megabits, ROUND_TRIP) as link,
        visiting(driver, scratch / f"ours-at-{megabits}", link.url) as page,
    ):

        def report(name: str, seconds: float) -> None:
            megabytes, ratio = link.received / 1e6, seconds / baseline
            print(f"  {name:14} {seconds:5.2f} s   {megabytes:.2f} MB   ratio {ratio:.2f}")

        report("the opening", seconds_to(page, "opening"))
        page.keyboard.type("no\n")
        report("first reply", seconds_to(page, "reply"))
        if megabits == max(MEGABITS):
            wait_until_kept(page)
            print(f"  with the offline copy    {link.received / 1e6:.2f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="on loopback; 0 skips them")
    runs = parser.parse_args().runs
    if not (built_site() / "index.html.br").exists():
        raise SystemExit("The site has no compressed copies. Run: python -m sitebuild")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        scratch = Path(folder)
        with serving_stock(scratch / "stock") as stock, serving(scratch) as ours:
            if runs:
                on_loopback(driver, scratch, stock, ours.port, runs)
            for megabits in MEGABITS:
                throttled(driver, scratch, stock, ours.port, megabits)


if __name__ == "__main__":
    main()
