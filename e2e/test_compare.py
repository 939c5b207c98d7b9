"""Compare, in the page."""

import pytest
from playwright.sync_api import expect

import pyadvent
from e2e.debugger import WIDE, Debugger
from e2e.player import PHONE, Player
from pyadvent.programs import catalogue

VERSIONS = [catalogue.entry(name) for name in ("crowther-03-11", "crowther-03-23")]
DOUBLES = """\
    1 ACCEPT 2, N
    2 FORMAT (I)
    3 IF (N .EQ. 9) GOTO 3
      M = 2 * N
      TYPE 2, M
      GOTO 1
      END
"""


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
    user.press("Programs", "Compare")
    user.dialog.get_by_role("button", name="since 11 March").click()
    fetched = []
    user.page.on("request", lambda request: fetched.append(request.url))
    user.dialog.get_by_role("button", name="Download and compare").dblclick()
    expect(user.dialog.get_by_role("tab")).to_have_text(
        ["Source 2 changes", "Data no changes", "Play differs at Turn 4"]
    )
    assert fetched.count(files[0].url) == 1
    expect(user.dialog.locator(".cm-deletedText")).to_have_text("I")
    user.press("Next change")
    expect(user.dialog.get_by_role("status")).to_have_text("Change 2 of 2, in SHIFT")
    expect(user.dialog.get_by_text("SUBROUTINE")).to_be_in_viewport()
    tab(user, "Play").click()
    first = user.dialog.get_by_role("listitem").filter(has_text="First difference")
    expect(first).to_contain_text("get keys")
    expect(first).to_be_in_viewport()
    assert user.dialog.evaluate("each => each.scrollWidth <= each.clientWidth")
    user.page.go_back()
    expect(user.dialog).to_have_count(0)
    assert user.typed() == ["no"]


def test_an_edited_copy_against_its_original(new_page):
    job = pyadvent.start(pyadvent.Program("sums", [("sums.for", DOUBLES)]))
    job.send("0")
    job.send("7")
    user = Debugger(new_page(**WIDE)).visit(f"/#{job.link()}")
    user.tool("Edit a copy").click()
    expect(user.tool("Run")).to_be_visible()
    user.source.locator(".cm-line", has_text="M = 2").click()
    user.page.keyboard.press("End")
    user.page.keyboard.type(" * N")
    user.field("Name").fill("Squares")
    user.tool("Compare with original").click()
    summary = ["Source 1 change", "Data none", "Play differs at Turn 2"]
    expect(user.dialog.get_by_role("tab")).to_have_text(summary)
    expect(user.dialog.locator(".cm-merge-b .cm-changedLine")).to_have_text("M = 2 * N * N")
    assert user.violations("dialog") == []

    tab(user, "Play").click()
    commands = user.dialog.get_by_role("textbox", name="Commands")
    expect(commands).to_have_value("0\n7\n")
    commands.fill("1\n9")
    user.press("Play both", "Stop")
    expect(user.dialog).to_contain_text("You stopped it here")
    commands.fill("0\n1\n1\n5\n0")
    user.press("Play both")
    expect(tab(user, "Play")).to_contain_text("differs at Turn 4")
    user.page.reload()
    expect(user.dialog.locator(".first mark")).to_have_text(["10", "50"])
    assert user.violations("dialog") == []

    user.press("Play on from Turn 4 in Squares")
    expect(user.last_turn).to_contain_text("50")
    user.press("Back to the comparison")
    expect(tab(user, "Play")).to_contain_text("differs at Turn 4")
    user.press("Close")
    assert user.typed() == ["0", "7"]
    assert "compare" not in user.page.url
