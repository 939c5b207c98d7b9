"""The program picker, and the historic programs. No test reaches their publishers."""

import io
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from e2e.player import CLOCK, NARROW, Player
from pyadvent.programs import catalogue
from pyadvent.programs.home import data_folder
from tests.server.live import serving

CROWTHER = catalogue.entry("crowther")
WOODS = catalogue.entry("woods")

needs_imports = pytest.mark.skipif(
    bool(CROWTHER.missing or WOODS.missing), reason="the historic files have not been imported"
)


def published(entry):
    return {file.url: catalogue.imported_path(file.sha256).read_bytes() for file in entry.files}


def test_a_download_that_fails_says_why_and_how_to_import(new_page, publish):
    player = Player(new_page(**NARROW))
    player.page.goto("/?program=zork")
    expect(player.alert).to_contain_text("The catalogue has no 'zork'")
    publish(player.page, {file.url: b"      END\n" for file in WOODS.files})
    alert = player.dialog.get_by_role("alert")
    player.press("Programs")
    player.dialog.get_by_text("Historic programs").click()
    player.press(f"Download {WOODS.manifest.title}")
    expect(alert).to_contain_text("SHA-256 differs")

    player.page.context.route(WOODS.files[0].url, lambda route: route.abort())
    player.press(f"Download {WOODS.manifest.title}")
    expect(alert).to_contain_text("cannot be reached")

    player.page.context.set_offline(True)
    player.press(f"Download {WOODS.manifest.title}")
    expect(alert).to_contain_text("There is no network")
    expect(alert).to_contain_text("drop them on this page")


@needs_imports
def test_imported_programs_play_once_the_printed_address_is_opened(new_page, tmp_path):
    shutil.copytree(data_folder() / "imported", tmp_path / "imported")
    with serving(tmp_path) as live:
        player = Player(new_page(base_url=live.url, **NARROW))
        player.page.goto(f"/?program=crowther&clock={CLOCK}")
        expect(player.button("Download")).to_be_visible()

        assert "token" not in player.page.request.get(live.private_link()).url
        player.reload()
        expect(player.log).to_contain_text("INSTRUCTIONS?")
        expect(player.log).not_to_contain_text("INIT DONE")


@needs_imports
def test_one_click_downloads_and_dropped_files_are_recognised(new_page, publish):
    player = Player(new_page(**NARROW)).visit()
    page, files = player.page, published(WOODS)
    publish(page, files)
    held = []
    page.route(WOODS.files[1].url, lambda route: held.append(route))
    player.press("Programs")
    player.dialog.get_by_text("Historic programs").click()
    player.press(f"Download {WOODS.manifest.title}")
    expect(player.dialog.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    while not held:
        page.wait_for_timeout(50)
    held[0].fallback()
    expect(page).to_have_title(f"{WOODS.manifest.title} · pyadvent")
    player.play("no", "suspend", "yes")
    player.press("Resume")
    expect(player.turns).to_have_count(5)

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
    assert player.typed() == ["no", "suspend", "yes"]
