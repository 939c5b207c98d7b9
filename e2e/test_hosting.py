"""The page offline, across an update, on a static host and in a frame."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from e2e.offline import SITE_CACHES, wait_until_kept
from e2e.player import CLOCK, NARROW, Player, played
from pyadvent.cli import main
from tests.server.live import serving, serving_folder

ROOT = Path(__file__).parent.parent
RENAME_THE_CAVE = """
_encode = encode
def encode(message):
    text, attachments = _encode(message)
    return text.replace("Colossal Cave", "Second Cave"), attachments
"""
DAMAGE_THE_SNAPSHOT = """async () => {
  const cache = await caches.open((await caches.keys()).find((name) => /snapshot/.test(name)));
  await cache.put((await cache.keys())[0], new Response(new Uint8Array(1000)));
}"""


def test_after_one_visit_it_plays_offline_and_can_be_installed(new_page, tmp_path):
    page = new_page(service_workers="allow", **NARROW)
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
    player.visit(f"{live.url}/?program=garden").play("look")

    page.evaluate(DAMAGE_THE_SNAPSHOT)
    player.reload()
    player.play("inventory")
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


@pytest.mark.parametrize("old_worker", ["idle", "busy"])
def test_an_update_brings_one_whole_build_and_the_game_goes_on(
    new_page, next_site, tmp_path, old_worker
):
    site = shutil.copytree(ROOT / "static" / "site", tmp_path / "site")
    old_tab = new_page(service_workers="allow", **NARROW)
    with serving_folder(site) as host:
        old = Player(old_tab).visit(f"{host.url}/?clock={CLOCK}")
        old.play("no", "in")
        wait_until_kept(old_tab)
        [first_build] = old_tab.evaluate(SITE_CACHES)
        if old_worker == "busy":
            keep_the_service_worker_busy(old_tab)
        shutil.rmtree(site)
        shutil.copytree(next_site, site)

        new_tab = old_tab.context.new_page()
        new = Player(new_tab).visit(host.url)
        expect(new_tab.locator("html")).to_have_attribute("data-build", "second")
        expect(new.teletype).to_contain_text("Second Cave")
        new.play("get lamp")
        wait_until_kept(new_tab, builds=2)

    # The old tab's files are gone from the host, and it has yet to load the inspector.
    old_tab.get_by_role("button", name="Inspector", exact=True).click()
    expect(old_tab.locator("[aria-current=step]")).to_contain_text("ACCEPT")
    expect(old.teletype).not_to_contain_text("Second Cave")
    old_tab.close()

    new.reload()
    expect(new_tab.locator("html")).to_have_attribute("data-build", "second")
    expect(new.teletype).to_contain_text("Second Cave")
    assert new.typed() == ["no", "in", "get lamp"]
    wait_until_kept(new_tab, builds=1)
    assert new_tab.evaluate(SITE_CACHES) != [first_build]
    if old_worker == "busy":
        assert new_tab.evaluate("navigator.serviceWorker.ready.then((site) => !!site.waiting)")


def test_an_exported_site_works_under_a_sub_path_with_long_links(new_page, tmp_path):
    assert main(["export", str(tmp_path / "course" / "week 1")]) == 0
    page = new_page(service_workers="allow", **NARROW)
    missing = []
    page.context.on("response", lambda reply: reply.status >= 400 and missing.append(reply.url))
    with serving_folder(tmp_path) as host:
        address = f"{host.url}/course/week%201/"
        player = Player(page).visit(f"{address}#{played(['no', 'in']).link()}")
        player.play("get lamp")
        player.press("Share")
        expect(player.link_field).to_be_visible()
        expect(player.dialog.get_by_role("button", name="short link")).to_have_count(0)
        player.press("Close")
        link = player.link()
        assert link.startswith(f"{address}#")
        wait_until_kept(page)

    page.goto("about:blank")
    assert player.visit(link).typed() == ["no", "in", "get lamp"]
    assert missing == []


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
