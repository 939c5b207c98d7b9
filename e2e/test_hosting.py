"""The page offline, across an update, on a static host and in a frame."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from e2e.offline import SITE_CACHES, wait_until_kept
from e2e.player import CLOCK, NARROW, Player, played
from e2e.webdrivers import wait_for
from pyadvent.cli import main
from tests.server.live import serving, serving_folder

ROOT = Path(__file__).parent.parent
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
RENAME_THE_CAVE = """
_encode = encode
def encode(message):
    text, attachments = _encode(message)
    return text.replace("Colossal Cave", "Second Cave"), attachments
"""
SNAPSHOTS = """async () => {
  const name = (await caches.keys()).find((name) => /snapshot/.test(name));
  return name ? (await (await caches.open(name)).keys()).map(({ url }) => url) : [];
}"""
DAMAGE_THE_SNAPSHOT = """async () => {
  const cache = await caches.open((await caches.keys()).find((name) => /snapshot/.test(name)));
  await cache.put((await cache.keys())[0], new Response(new Uint8Array(1000)));
}"""


def test_after_one_visit_it_plays_offline_and_can_be_installed(new_page, tmp_path):
    """As an iPhone, for which Pyodide takes another path through its start and its snapshot."""
    page = new_page(service_workers="allow", user_agent=IPHONE, **NARROW)
    with serving(tmp_path) as live:
        player = Player(page).visit(f"{live.url}/?clock={CLOCK}")
        player.play("no", "in")
        wait_until_kept(page)
        devtools = page.context.new_cdp_session(page)
        obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
        # The kept page's headers would stop another site from framing an embed.
        assert not page.goto(f"{live.url}/?embed").from_service_worker
        devtools.send("Network.clearBrowserCache")

    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    player.visit(live.url)
    player.play("get lamp")
    assert player.typed() == ["no", "in", "get lamp"]
    assert any(url.endswith(".wasm") for url in requests)
    assert not any("micropip" in url for url in requests), "the snapshot was not used"

    page.get_by_role("button", name="Inspector", exact=True).click()
    expect(page.locator("[aria-current=step]")).to_contain_text("ACCEPT")

    # A world needs the archives that come on demand.
    page.evaluate(DAMAGE_THE_SNAPSHOT)
    player.visit(f"{live.url}/?program=garden").play("look")
    assert any("micropip" in url for url in requests), "it starts afresh, though offline"


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    """The project really built again, with one change to the page and one to the wheel."""
    project = tmp_path_factory.mktemp("next")
    for name in ("pyadvent", "server", "sitebuild", "static", "web"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("site"))
    for file in filter(Path.is_file, ROOT.iterdir()):
        shutil.copy(file, project)
    (project / "node_modules").symlink_to(ROOT / "node_modules")
    with (project / "web" / "main.tsx").open("a") as page:
        page.write('document.documentElement.dataset.build = "second";')
    with (project / "pyadvent" / "browser" / "dispatcher.py").open("a") as dispatcher:
        dispatcher.write(RENAME_THE_CAVE)
    subprocess.run([sys.executable, "-m", "sitebuild", "--quick"], cwd=project, check=True)
    return project / "static" / "site"


def keep_the_service_worker_busy(page):
    """A request that is never answered stops the browser from replacing the worker."""
    page.context.route("**/assets/slow", lambda route: None)
    with page.context.expect_event("request", lambda request: request.service_worker):
        page.evaluate("void fetch('assets/slow')")


def test_an_export_works_under_a_sub_path_and_an_update_brings_one_whole_build(
    new_page, next_site, tmp_path
):
    site = tmp_path / "course" / "week 1"
    assert main(["export", str(site)]) == 0
    for file in site.iterdir():  # The host goes by dates, and the next site is built already.
        os.utime(file, (0, 10**9))
    old_tab = new_page(service_workers="allow", **NARROW)
    requests, missing = [], []
    old_tab.context.on("response", lambda reply: reply.status >= 400 and missing.append(reply.url))
    with serving_folder(tmp_path) as host:
        address = f"{host.url}/course/week%201/"
        old = Player(old_tab).visit(f"{address}#{played(['no']).link()}")
        old.play("in")
        old.press("Share")
        expect(old.link_field).to_have_value(re.compile(f"^{re.escape(address)}#"))
        expect(old.dialog.get_by_role("button", name="short link")).to_have_count(0)
        old.press("Close")
        wait_until_kept(old_tab)
        assert missing == []

        [first_build] = old_tab.evaluate(SITE_CACHES)
        first_snapshot = old_tab.evaluate(SNAPSHOTS)
        keep_the_service_worker_busy(old_tab)
        shutil.rmtree(site)
        shutil.copytree(next_site, site)

        new_tab = old_tab.context.new_page()
        new = Player(new_tab).visit(address)
        expect(new_tab.locator("html")).to_have_attribute("data-build", "second")
        expect(new.teletype).to_contain_text("Second Cave")
        new.play("get lamp")
        wait_until_kept(new_tab, builds=2)
        wait_for("a new snapshot", lambda: new_tab.evaluate(SNAPSHOTS) not in ([], first_snapshot))

    # The old tab's files are gone from the host, and it has yet to load the inspector.
    old_tab.get_by_role("button", name="Inspector", exact=True).click()
    expect(old_tab.locator("[aria-current=step]")).to_contain_text("ACCEPT")
    expect(old.teletype).not_to_contain_text("Second Cave")
    old_tab.close()

    new_tab.on("request", lambda request: requests.append(request.url))
    new.reload()
    assert any(url.endswith(".wasm") for url in requests)
    assert not any("micropip" in url for url in requests), "the new snapshot was not used"
    expect(new_tab.locator("html")).to_have_attribute("data-build", "second")
    expect(new.teletype).to_contain_text("Second Cave")
    assert new.typed() == ["no", "in", "get lamp"]
    wait_until_kept(new_tab, builds=1)
    assert new_tab.evaluate(SITE_CACHES) != [first_build]
    assert new_tab.evaluate("navigator.serviceWorker.ready.then((site) => !!site.waiting)")


def test_the_full_page_can_be_framed_where_the_operator_allows_it(
    new_page, server, watch, tmp_path
):
    page = new_page()
    with serving_folder(tmp_path) as course:
        course_url = f"http://localhost:{course.port}"
        with serving(tmp_path, frame_ancestors=course_url) as allowing:
            frames = f'<iframe id="no" src="{server}"></iframe>'
            frames += f'<iframe id="yes" width="800" height="600" src="{allowing.url}"></iframe>'
            (tmp_path / "index.html").write_text(frames)
            watch.allow("frame-ancestors 'self'")
            page.goto(course_url)

            player = Player(page.frame_locator("#yes"))
            expect(player.last_turn).to_contain_text("INSTRUCTIONS")
            player.play("no")
            expect(player.log).to_contain_text("END OF A ROAD")
            expect(Player(page.frame_locator("#no")).log).to_have_count(0)
