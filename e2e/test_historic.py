"""The program picker, and the historic programs. No test reaches their publishers."""

import io
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from e2e.player import CLOCK, NARROW, Player, played
from pyadvent.programs import catalogue
from pyadvent.programs.home import data_folder
from tests.server.live import serving

CROWTHER = catalogue.entry("crowther")
WOODS = catalogue.entry("woods")
TO_THE_LOOP = "no,in,get lamp,xyzzy,light lamp,w,w,w,d,s,get gold,n,y2,d,plugh,xyzzy,w,w,w"

needs_imports = pytest.mark.skipif(
    bool(CROWTHER.missing or WOODS.missing), reason="the historic files have not been imported"
)


def published(entry):
    return {file.url: catalogue.imported_path(file.sha256).read_bytes() for file in entry.files}


def test_a_download_that_fails_says_why_and_how_to_import(new_page, publish):
    player = Player(new_page(**NARROW)).visit()
    publish(player.page, {file.url: b"      END\n" for file in WOODS.files})
    alert = player.dialog.get_by_role("alert")
    player.press("Programs", f"Download {WOODS.manifest.title}")
    expect(alert).to_contain_text("SHA-256 differs")

    player.page.context.route(WOODS.files[0].url, lambda route: route.abort())
    player.press(f"Download {WOODS.manifest.title}")
    expect(alert).to_contain_text("cannot be reached")

    player.page.context.set_offline(True)
    player.press(f"Download {WOODS.manifest.title}")
    expect(alert).to_contain_text("There is no network")
    expect(alert).to_contain_text("drop them on this page")

    player.press("Close")
    player.page.context.set_offline(False)
    player.page.goto("/?program=zork")
    expect(player.alert).to_contain_text("The catalogue has no 'zork'")


@needs_imports
def test_imported_programs_play_once_the_printed_address_is_opened(new_page, tmp_path):
    shutil.copytree(data_folder() / "imported", tmp_path / "imported")
    with serving(tmp_path) as live:
        player = Player(new_page(base_url=live.url, **NARROW))
        player.page.goto("/?program=crowther")
        expect(player.button("Download")).to_be_visible()

        player.visit(live.private_link())
        assert "token" not in player.page.url
        player.visit(f"/?program=crowther&clock={CLOCK}")
        expect(player.log).to_contain_text("INSTRUCTIONS?")
        expect(player.log).not_to_contain_text("INIT DONE")
        player.play(*TO_THE_LOOP.split(","))
        player.enter("d")
        expect(player.alert).to_contain_text("endless loop")
        expect(player.button("Keep running")).to_be_visible()
        player.play("e")

        player.visit("/?program=woods")
        player.play("no", "in", "take lamp", "suspend", "yes")
        player.press("Resume")
        expect(player.turns).to_have_count(7)
        player.play("inventory")
        expect(player.last_turn).to_contain_text("BRASS LANTERN")


@needs_imports
def test_one_click_downloads_and_dropped_files_are_recognised(new_page, publish):
    player = Player(new_page(**NARROW)).visit()
    page, files = player.page, published(WOODS)
    publish(page, files)
    held = []
    page.route(WOODS.files[1].url, lambda route: held.append(route))
    player.press("Programs", f"Download {WOODS.manifest.title}")
    expect(player.dialog.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    while not held:
        page.wait_for_timeout(50)
    held[0].fallback()
    expect(page).to_have_title(f"{WOODS.manifest.title} · pyadvent")
    player.play("no")

    source, text = published(CROWTHER).values()
    player.drop({"anything": source.replace(b"\n", b"\r\n")})
    expect(player.alert).to_contain_text("also needs advdat.77-03-31")
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("README", "Passed over.")
        zipped.writestr("old/data", text)
    player.drop({"old.zip": archive.getvalue()})
    expect(page).to_have_title(f"{CROWTHER.manifest.title} · pyadvent")

    page.context.unroute_all()
    player.visit("/?program=woods")  # The files were kept, and so was the game.
    assert player.typed() == ["no"]


@needs_imports
def test_a_link_to_a_program_that_is_missing_offers_its_download(new_page, publish):
    player = Player(new_page(**NARROW))
    publish(player.page, published(CROWTHER))
    player.page.goto("/#" + played(["no", "in", "get lamp"], "crowther").link())
    expect(player.notice).to_contain_text(f"This needs {CROWTHER.manifest.title}")
    expect(player.turns).to_have_count(0)
    player.press("Download")
    expect(player.turns).to_have_count(4)
    player.play("xyzzy")
    expect(player.last_turn).to_contain_text("DEBRIS")
