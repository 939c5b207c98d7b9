"""`bench.engines` in Chromium: its measurements in a worker, and its kernels in the page itself.

The page cannot be told which engine to use. There a time is from Enter to the last line printed.
"""

import json
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import pyadvent
from bench.engines import PASSES, ROUNDS, answer, repeated
from bench.startup import serving_stock
from e2e.chromium import launch_options
from e2e.player import NARROW, Player
from pyadvent.programs.home import data_folder
from tests.server.live import serving

ROOT = Path(__file__).parents[1]
WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const say = (line) => postMessage(line);
const pyodide = await loadPyodide({ env: { PYADVENT_HOME: "/work/data" }, stdout: say });
const files = await (await fetch("files.zip")).arrayBuffer();
pyodide.unpackArchive(files, "zip", { extractDir: "/work" });
try {
  postMessage(pyodide.runPython(`
import json, sys
sys.path.append("/work")
from bench.engines import measure
json.dumps(measure())`));
} catch (error) {
  postMessage(String(error));
}
postMessage(null);
"""
COLLECT = """() => new Promise((done) => {
  const lines = [];
  new Worker("engines.js", { type: "module" }).onmessage = ({ data }) =>
    data === null ? done(lines) : lines.push(data);
})"""
TIME_THE_TURN = """() => ({ timed: new Promise((done) => {
  let pressed;
  addEventListener("keydown", (event) => { pressed = event.timeStamp; }, { once: true });
  new MutationObserver(() => {
    if (document.querySelector("[data-turn='1']")) done((performance.now() - pressed) / 1000);
  }).observe(document, { childList: true, subtree: true });
}) })"""


def in_a_worker(browser: Browser, scratch: Path) -> dict[str, float]:
    """Gives each kernel's seconds in Python."""
    for folder in ("pyadvent", "bench"):
        shutil.copytree(ROOT / folder, scratch / "files" / folder)
    if (imported := data_folder() / "imported").is_dir():
        shutil.copytree(imported, scratch / "files/data/imported")
    with serving_stock(scratch / "site") as port, browser.new_page() as page:
        shutil.make_archive(str(scratch / "site/files"), "zip", scratch / "files")
        (scratch / "site/engines.js").write_text(WORKER)
        page.goto(f"http://127.0.0.1:{port}")
        *lines, last = page.evaluate(COLLECT)
    print(*lines, sep="\n")
    assert last.startswith("{"), last
    return json.loads(last)


def in_the_page(browser: Browser, url: str, name: str) -> float:
    """In a new page, which has yet to load the back end and to compile anything."""
    text = repeated(name, PASSES[name], first="      ACCEPT *, I\n")
    job = pyadvent.start(pyadvent.Program(name, [(f"{name}.for", text)]))
    with browser.new_page(service_workers="block", **NARROW) as page:
        player = Player(page)
        page.goto(f"{url}/#{job.link()}")
        player.last_turn.wait_for(state="attached", timeout=120_000)
        page.wait_for_timeout(3000)  # for what the page fetches after its first prompt
        player.command.fill("1")
        seconds = page.evaluate_handle(TIME_THE_TURN)
        player.command.press("Enter")
        taken: float = seconds.evaluate("({ timed }) => timed")
        printed = " ".join(player.last_turn.locator(".line").all_text_contents())
        assert " ".join(answer(name, PASSES[name])) in " ".join(printed.split()), printed
    return taken


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        browser = driver.chromium.launch(**launch_options())
        in_python = in_a_worker(browser, Path(scratch))
        with serving(Path(scratch, "home")) as server:
            for name, python in in_python.items():
                seconds = min(in_the_page(browser, server.url, name) for _ in range(ROUNDS))
                print(
                    f"{name:18}in the page {seconds * 1e3:4.0f} ms, {python / seconds:4.1f} times"
                )
