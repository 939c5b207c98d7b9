"""The time to the cave's first prompt in Chromium, against a cold boot of bare stock Pyodide.

Each run starts a new browser. Stock Pyodide is timed from `new Worker`, and the page from the start
of navigation. A return visit is the second with one profile. Runs are interleaved.
"""

import argparse
import selectors
import shutil
import socket
import socketserver
import statistics
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

from e2e.chromium import launch_options
from e2e.offline import wait_until_kept
from tests.server.live import serving, serving_folder

PYODIDE = Path(__file__).parent.parent / "node_modules" / "pyodide"
STOCK_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("");'
STOCK_PAGE = """<!doctype html><script>
  const started = performance.now();
  window.readyAt = new Promise((ready) => {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = () => ready(performance.now() - started);
  });
</script>"""
WATCH_FOR_PROMPT = """
  window.readyAt = new Promise((ready, fail) => {
    setTimeout(() => fail(new Error(`No prompt came: ${document.body.innerText}`)), 60_000);
    new MutationObserver(() => {
      const paper = document.querySelector("[role=log]")?.textContent ?? "";
      if (/WOULD YOU LIKE INSTRUCTIONS/i.test(paper)) ready(performance.now());
    }).observe(document, { childList: true, characterData: true, subtree: true });
  });
"""
SETTLE_MS = 1000  # For the browser's own start, and for what it writes to its caches.


def visit(playwright: Playwright, profile: Path, url: str, *, stay: bool = False) -> float:
    """Seconds until ready. With `stay`, it then waits until the site is kept for use offline."""
    context = playwright.chromium.launch_persistent_context(profile, **launch_options(playwright))
    context.add_init_script(WATCH_FOR_PROMPT)
    page = context.pages[0]
    page.wait_for_timeout(SETTLE_MS)
    page.goto(url)
    seconds: float = page.evaluate("readyAt") / 1000
    if stay:
        wait_until_kept(page)
        page.wait_for_timeout(SETTLE_MS)
    context.close()
    return seconds


@contextmanager
def metered(port: int) -> Iterator[tuple[str, list[int]]]:
    """A relay to this port, and the sizes of all that it has passed back."""
    sizes: list[int] = []

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with (
                socket.create_connection(("127.0.0.1", port)) as server,
                selectors.DefaultSelector() as ends,
                suppress(ConnectionError),
            ):
                ends.register(server, selectors.EVENT_READ, (server, self.request))
                ends.register(self.request, selectors.EVENT_READ, (self.request, server))
                while True:
                    source, sink = ends.select()[0][0].data
                    if not (data := source.recv(2**16)):
                        return
                    sink.sendall(data)
                    if source is server:
                        sizes.append(len(data))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}", sizes
        finally:
            relay.shutdown()


def transferred(playwright: Playwright, profile: Path, port: int) -> tuple[int, int]:
    """The bytes of a first visit: until the prompt, and with the offline copy."""
    with (
        metered(port) as (url, sizes),
        playwright.chromium.launch_persistent_context(
            profile, **launch_options(playwright)
        ) as context,
    ):
        context.add_init_script(WATCH_FOR_PROMPT)
        page = context.pages[0]
        page.goto(url)
        page.evaluate("readyAt")
        until_prompt = sum(sizes)
        wait_until_kept(page)
        page.wait_for_timeout(SETTLE_MS)
    return until_prompt, sum(sizes)


def measure(scratch: Path, runs: int) -> tuple[dict[str, list[float]], tuple[int, int]]:
    stock_site = shutil.copytree(PYODIDE, scratch / "stock")
    (stock_site / "index.html").write_text(STOCK_PAGE)
    (stock_site / "worker.js").write_text(STOCK_WORKER)
    times: dict[str, list[float]] = {"stock Pyodide": [], "first visit": [], "return visit": []}
    with serving_folder(stock_site) as stock, serving(scratch) as ours, sync_playwright() as driver:
        for run in range(runs):
            profile = scratch / f"profile-{run}"
            times["stock Pyodide"].append(visit(driver, scratch / f"stock-{run}", stock.url))
            times["first visit"].append(visit(driver, profile, ours.url, stay=True))
            times["return visit"].append(visit(driver, profile, ours.url))
        return times, transferred(driver, scratch / "metered", ours.port)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    with tempfile.TemporaryDirectory() as scratch:
        times, (until_prompt, in_all) = measure(Path(scratch), parser.parse_args().runs)
    stock = statistics.median(times["stock Pyodide"])
    for name, seconds in times.items():
        median = statistics.median(seconds)
        spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
        print(f"{name:14} {median:5.2f} s ({spread})   ratio {median / stock:.2f}")
    print(f"A first visit transfers {until_prompt / 1e6:.2f} MB before the prompt")
    print(f"With the offline copy it transfers {in_all / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
