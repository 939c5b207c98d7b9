"""Compare, in the page."""

import pytest
from playwright.sync_api import expect

from e2e.debugger import WIDE, Debugger
from e2e.player import PHONE, Player
from pyadvent.programs import catalogue

VERSIONS = [catalogue.entry(name) for name in ("crowther-03-11", "crowther-03-23")]
# Quicker than `fill`, which types a long text a line at a time.
PASTE = "(field, text) => { field.value = text; field.dispatchEvent(new Event('input')) }"


def tab(user, name):
    return user.dialog.get_by_role("tab", name=name)


@pytest.mark.skipif(
    any(entry.missing for entry in VERSIONS), reason="the historic files have not been imported"
)
def test_a_newcomer_finds_what_changed_from_11_to_23_march_on_a_phone(new_page, publish):
    user = Player(new_page(**PHONE)).visit()
    files = [file for entry in VERSIONS for file in entry.files]
    publish(user.page, {f.url: catalogue.imported_path(f.sha256).read_bytes() for f in files})
    user.play("no")
    user.press("Programs", "What changed since 11 March?")
    user.dialog.get_by_role("button", name="Download and compare").click()
    expect(user.dialog.get_by_role("tab")).to_have_text(
        ["Source 2 changes", "Data no changes", "Play differs at Turn 4"]
    )
    expect(user.dialog.locator(".cm-deletedText")).to_have_text("I")
    user.press("Next change")
    expect(user.dialog.get_by_role("status")).to_have_text("Change 2 of 2, in SHIFT")
    expect(user.dialog.get_by_text("SUBROUTINE")).to_be_in_viewport()
    tab(user, "Play").click()
    first = user.dialog.get_by_role("listitem").filter(has_text="First difference")
    expect(first).to_contain_text("go out")
    expect(first).to_be_in_viewport()
    assert user.dialog.evaluate("each => each.scrollWidth <= each.clientWidth")


def test_an_edited_copy_against_its_original(new_page):
    user = Debugger(new_page(**WIDE)).visit()
    user.play("no", "in")
    user.tool("Edit a copy").click()
    user.field("File").select_option("ADVENT.DAT")
    user.source.get_by_text("INSIDE A BUILDING, A WELL HOUSE").click()
    user.page.keyboard.press("End")
    user.page.keyboard.type(" MINE.")
    user.tool("Compare with original").click()
    summary = ["Source no changes", "Data 1 change", "Play differs at Turn 2"]
    expect(user.dialog.get_by_role("tab")).to_have_text(summary)
    expect(user.dialog.locator(".cm-merge-b .cm-changedText")).to_have_text("MINE.")
    assert user.violations("dialog") == []

    tab(user, "Play").click()
    commands = user.dialog.get_by_role("textbox", name="Commands")
    expect(commands).to_have_value("no\nin\n")
    commands.evaluate(PASTE, "no\n" + "in\nout\n" * 2000)
    user.press("Play both", "Stop")
    expect(user.dialog).to_contain_text("You stopped it here")
    commands.fill("no\ns\nn\nin\nout")
    user.press("Play both")
    expect(tab(user, "Play")).to_contain_text("differs at Turn 4")
    user.page.reload()
    expect(user.dialog.locator(".first .new mark")).to_contain_text("MINE.")
    assert user.violations("dialog") == []
    assert user.typed() == ["no", "in"]

    user.press("Play on from Turn 4 in Colossal Cave (my copy)")
    expect(user.turns).to_have_count(5)
    expect(user.last_turn).to_contain_text("MINE.")
    user.press("Back to the comparison")
    expect(tab(user, "Play")).to_contain_text("differs at Turn 4")
    user.press("Close")
    assert user.typed() == ["no", "in"]
    assert "compare" not in user.page.url
