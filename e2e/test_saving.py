"""Saved games: branches, deleting, uploads, and what a download holds."""

import random
import re

from playwright.sync_api import expect

from e2e.player import NARROW, PHONE, WIDE, Player, played
from e2e.slow_python import hold_python
from pyadvent.job import saves
from pyadvent.programs import catalogue

READER = """\
      TYPE 1
1     FORMAT(' WHICH FILE?')
2     ACCEPT 3, NAME
3     FORMAT(A5)
      CALL IFILE(1, NAME)
      READ(1, 3) WORD
      TYPE 4, WORD
4     FORMAT(' READ ', A5)
      GO TO 2
      END
"""

COUNT_PERSIST_CALLS = """
  window.asked = 0;
  navigator.storage.persist = () => new Promise(() => window.asked++); // as Firefox, unanswered
"""


def carried_by(save):
    return saves.read(save).file_names


def row(player, name):
    heading = player.page.locator("strong").get_by_text(name, exact=True)
    return player.dialog.get_by_role("listitem").filter(has=heading)


def rename(player, old, new):
    player.press(f"Rename {old}")
    player.page.keyboard.type(f"{new}\n")
    expect(row(player, new)).to_be_visible()


def rewind(player, turn):
    player.press("Rewind")
    player.page.get_by_role("slider", name="Rewind to turn").fill(str(turn))
    expect(player.turns).to_have_count(turn + 1)


def as_file(name, save):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": save}


def test_unopened_files_stay_with_the_game_and_out_of_its_links_and_downloads(new_page):
    player = Player(new_page(**NARROW)).visit()
    files = {"note.dat": "HELLO\n", "draft.dat": "UNDID\n", "diary.dat": "MINE\n"}
    player.drop({"reader.for": READER, **files, "photo.jpg": random.Random(1).randbytes(5 * 10**6)})
    expect(player.log).to_have_text("WHICH FILE?")
    player.play("NOTE", "DRAFT")
    player.press("Undo")
    expect(player.turns).to_have_count(2)
    expect(player.notices).to_have_count(0)
    player.press("Share")
    expect(player.dialog).to_contain_text("It carries these files: reader.for, NOTE.DAT.")
    exports = [player.link_field.input_value(), player.download("Save as a file")]
    player.press("Close", "Saves")
    exports.append(player.download("Download reader"))
    assert [carried_by(export) for export in exports] == [["reader.for", "NOTE.DAT"]] * 3

    player.press("Close")
    rewind(player, 0)
    player.play("DIARY")
    player.press("Saves", "Delete reader")
    assert carried_by(player.download("Download reader (2)")) == ["reader.for", "DIARY.DAT"]
    player.reload()
    player.play("NOTE", "DRAFT")
    expect(player.turns).to_contain_text(["WHICH", "MINE", "HELLO", "UNDID"])


def test_a_branch_is_announced_named_and_listed_with_its_parent(new_page):
    player = Player(new_page(**WIDE)).visit()
    player.play("no", "in", "take food", "take lamp")
    player.press("Saves")
    rename(player, "Colossal Cave", "<i>Mine</i>")
    player.press("Close")
    rewind(player, 3)
    player.play("out")
    expect(player.notice).to_contain_text("You are now playing “<i>Mine</i> (2)”")

    other_tab = Player(player.page.context.new_page()).visit("/")
    assert other_tab.typed() == ["no", "in", "take food", "out"]
    other_tab.play("s")
    player.play("in")
    expect(player.notice).to_contain_text("Another tab has played on in “<i>Mine</i> (2)”")
    expect(other_tab.saved_games().filter(has_text="Playing")).to_contain_text("Valley")
    other_tab.page.close()

    expect(player.page.locator("[aria-current=step]")).to_be_visible()  # the inspector
    player.turns.nth(2).get_by_text("YOU").first.click()
    player.page.get_by_role("button", name="Go to where it was printed").click()
    expect(player.turns).to_have_count(3)
    player.enter("xyzzy")
    expect(player.notice).to_contain_text("You are now playing “<i>Mine</i> (4)”")
    expect(player.saved_games()).to_have_count(4)
    for number, parent, turn in [(2, "", 3), (3, " (2)", 4), (4, " (3)", 2)]:
        origin = f"Branched from “<i>Mine</i>{parent}” at turn {turn}"
        expect(row(player, f"<i>Mine</i> ({number})")).to_contain_text(origin)

    rename(player, "<i>Mine</i>", "First")
    expect(row(player, "<i>Mine</i> (2)")).to_contain_text("from “First”")
    player.press("Close", "Go back")
    expect(player.turns).to_have_count(6)


def test_deleting_can_be_undone_and_a_deleted_game_stays_deleted(new_page):
    player = Player(new_page(**PHONE)).visit("/#" + played(["no", "in"]).link())
    player.play("take lamp")
    player.press("Saves")
    rename(player, "Colossal Cave", "Old")
    player.press("Close", "New game")
    expect(player.turns).to_have_count(1)
    player.play("no")
    games = player.saved_games()

    player.button("Delete Old").dblclick()
    expect(games.last).to_contain_text("Deleted")
    player.press("Undo deleting Old")
    box = player.button("Delete Colossal Cave").bounding_box()
    for _ in range(2):  # Slowly enough for the row to have changed between the taps.
        player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(games.first).to_contain_text("Deleted")
    expect(player.button("Delete Old")).to_be_visible()

    player.press("Close")
    player.play("in")
    expect(player.notice).to_contain_text("deleted, and is no longer being saved")
    other_tab = Player(player.page.context.new_page())
    hold_python(other_tab.page)  # The list needs none.
    other_tab.page.goto("/")
    expect(other_tab.saved_games()).to_have_text([re.compile("^Old")])
    player.press("Bring it back")
    expect(player.notices).to_have_count(0)
    expect(player.saved_games()).to_contain_text(["Turn 2", "Old"])

    other_tab.press("Close", "Saves", "Delete Old", "Delete Colossal Cave")
    expect(other_tab.button("Undo deleting Colossal Cave")).to_be_visible()
    player.press("Download Old")
    expect(player.dialog.get_by_role("alert")).to_contain_text("has been deleted")
    player.press("Close")
    player.play("out")
    expect(player.notice).to_contain_text("deleted, and is no longer being saved")
    player.reload()
    expect(player.notice).to_contain_text("no longer among the saved games")


def test_uploads_keep_their_names_and_dates_and_make_no_twins(new_page):
    sender = Player(new_page(**NARROW))
    sender.page.clock.set_fixed_time("2020-02-02T12:00")
    sender.visit().play("no", "in")
    sender.press("Saves")
    rename(sender, "Colossal Cave", "A/B: mine")
    mine = as_file("download (1).pyadvent", sender.download("Download A/B: mine"))
    sender.press("Close")
    sender.upload([mine])
    expect(sender.notice).to_contain_text("already")
    expect(sender.saved_games()).to_have_count(1)
    sender.paste("out\n")  # The open list follows what is stored meanwhile.
    expect(row(sender, "A/B: mine")).to_contain_text("End of road · Turn 3")

    woods = saves.read(played(["no"]).save())
    woods = woods._replace(program=saves.Edition("woods", catalogue.entry("woods").edition))
    others = [as_file("Woods.pyadvent", saves.write(woods)), as_file("bad.pyadvent", b"bad")]
    linked = as_file("From a friend.pyadvent", played(["yes"]).link().encode())
    player = Player(new_page(**NARROW))
    player.page.route("**/imported/*", lambda route: route.fulfill(status=404))
    player.visit().upload([*others, linked, mine, mine])
    expect(player.log.locator(".typed")).to_have_text(["no", "in"])
    expect(player.alert).to_contain_text("bad.pyadvent: This is not a pyadvent save")
    expect(player.saved_games()).to_have_count(3)
    expect(row(player, "A/B: mine")).to_contain_text("Inside building · Turn 2 · Feb 2, 2020")
    expect(row(player, "From a friend")).to_be_visible()
    player.press("Open Woods")
    expect(player.button("Download")).to_be_visible()


def test_a_named_game_is_kept_and_the_bare_address_opens_the_game_last_on_screen(new_page):
    page = new_page(**NARROW)
    page.add_init_script(COUNT_PERSIST_CALLS)
    player = Player(page).visit()
    player.play("no")
    player.press("Saves", "Rename Colossal Cave")
    page.keyboard.type("Unwanted")
    page.keyboard.press("Escape")
    expect(player.button("Rename Colossal Cave")).to_be_focused()
    assert page.evaluate("asked") == 0
    rename(player, "Colossal Cave", "Kept")
    assert page.evaluate("asked") == 1
    page.keyboard.press("Escape")
    expect(player.dialog).to_have_count(0)
    lines = ["no", *["look"] * 21]
    player.paste("look\n" * 21)
    expect(player.turns).to_have_count(23)
    assert page.evaluate("asked") == 2

    player.press("Programs", "Play The Garden")
    expect(player.page).to_have_title("The Garden · pyadvent")
    player.play("look")
    player.press("Programs", "Continue Colossal Cave")
    expect(player.log.locator(".typed")).to_have_text(lines)
    player.visit("/?program=nim")
    assert player.visit("/").typed() == lines
    expect(player.saved_games()).to_have_count(2)
