"""A printed line's reasons and odds, by mouse, keyboard and touch."""

import re

from playwright.sync_api import expect

from e2e.debugger import Debugger
from e2e.player import PHONE, WIDE
from pyadvent.inspector import Inspector
from tests.job.games import play

FELL = "YOU FELL INTO A PIT"


def open_the_fall(page):
    job = play("cave", "no", "in", "xyzzy", "w", clock="1977-06-04T12:01")
    user = Debugger(page)
    page.goto(f"/#{job.link()}")
    expect(user.turns).to_have_count(5)
    return user, job, page.get_by_role("region", name="Why", exact=True)


def test_a_click_on_a_line_leads_back_through_its_reasons(new_page):
    user, job, pane = open_the_fall(new_page(**WIDE))
    page, marked = user.page, user.log.locator(".marked")
    nearest = Inspector(job).why(4, job.output.index(FELL))[0]
    first, pointed = pane.locator(".reasons > li").first, user.source.locator(".pointed")

    # Selecting a word leaves the panel shut. A click opens it, and the game stays where it is.
    user.press("Inspector")
    user.log.get_by_text("THERE IS FOOD").dblclick()
    page.wait_for_timeout(500)
    expect(user.panel).to_be_hidden()
    user.command.click()
    user.log.get_by_text(FELL).click()
    expect(first).to_contain_text(nearest.text)
    expect(first).to_contain_text(re.compile(r"rolled \d+, needed under 35"))
    expect(pointed).to_contain_text(nearest.text)
    expect(marked).to_contain_text(FELL)
    user.expect_moment(job)
    expect(user.word).to_be_visible()
    counts = user.source.locator(".ran-0")
    expect(counts.first).to_be_attached()

    # Selecting a statement's text does not stand there.
    statement = first.locator(".statement code")
    start, end = ({"x": x, "y": 5} for x in (2, 90))
    statement.drag_to(statement, source_position=start, target_position=end)
    assert page.evaluate("String(getSelection())").startswith("IF (PIT")

    # A value opens to its writer, in a turn whose runs are not those counted.
    first.get_by_role("button", name="GROPED =").click()
    writer = first.locator(".trail .reason")
    expect(writer).to_contain_text("GROPED became .TRUE.")
    user.expect_moment(job)
    expect(pointed).to_contain_text("GROPED =")
    expect(counts).to_have_count(0)
    pointed.get_by_text("GROPED").hover()
    expect(user.panel.get_by_role("tooltip")).to_contain_text("not at the marked reason")

    # The game can stand there and come back.
    assert user.violations(".why") == []
    writer.locator(".statement").click()
    expect(user.current).to_contain_text("GROPED =")
    expect(writer).to_contain_text("You are here")
    expect(marked).to_have_count(0)
    pane.get_by_text("How it was printed").click()
    user.tool("Go to where it was printed").click()
    expect(user.current).to_contain_text("TYPE")
    user.tool("Now").click()
    expect(marked).to_contain_text(FELL)

    user.tool("Odds").dblclick()
    expect(pane.locator(".verdict")).to_contain_text("This line is printed 35% of the time.")
    expect(pane.locator("[data-happened=true] summary")).to_contain_text(FELL)
    assert user.violations(".odds") == []
    user.expect_moment(job)
    assert "?inspector=odds.4.1#" in user.link()

    # The answer lasts while its turn does, and Why then asks about the newest reply.
    user.play("yes")
    expect(marked).to_contain_text(FELL)
    user.tool("Why").click()
    expect(pane.get_by_role("heading")).to_contain_text("Turn 5")
    expect(pane.get_by_role("heading")).to_be_focused()
    expect(pointed).to_be_visible()
    user.press("Undo")
    expect(pane).to_have_count(0)
    expect(user.current).to_be_in_viewport()

    paper = page.get_by_role("region", name="Paper")
    paper.focus()
    for key in "ArrowUp", "Enter":
        page.keyboard.press(key)
    expect(pane.get_by_role("heading")).to_be_focused()
    expect(marked).to_contain_text("REINCARNATE YOU?")
    page.keyboard.press("Escape")
    expect(paper).to_be_focused()
    expect(marked).to_have_count(0)

    # At 200% zoom, the first click on a name chooses its word, though it redraws the line.
    page.set_viewport_size({"width": 720, "height": 450})
    user.log.get_by_text(FELL).click()
    first.locator(".statement").click()
    user.tool("Close the reasons").click()
    expect(user.current).to_contain_text(nearest.text)
    user.current.get_by_text("PIT").click()
    expect(user.word).to_contain_text("Let go")

    # A world's file has no line for what its engine decided.
    page.set_viewport_size(WIDE["viewport"])
    page.goto(f"/#{play('cloak', 'east').link()}")
    user.log.get_by_text("Can't go that way.").click()
    user.tool("Show the FORTRAN").click()
    expect(pointed).to_contain_text("IF (MOTION")
    user.tool("FORTRAN").click()
    first.locator(".statement").click()
    expect(user.current).to_contain_text("IF (MOTION")


def test_on_a_phone_a_tap_offers_the_reasons_and_the_panel_is_a_sheet(new_page):
    user, _, pane = open_the_fall(new_page(**PHONE))
    line = user.log.get_by_text(FELL)
    line.tap()
    user.button("Why this line?").tap()
    expect(pane.locator(".dice")).to_be_in_viewport()
    expect(line).to_be_in_viewport(ratio=0.9)
    expect(user.command).not_to_be_focused()
    expect(user.button("Read on")).to_be_hidden()

    user.tool("Close the reasons").tap()
    for part in user.current, user.word, user.tool("Why"):
        expect(part).to_be_in_viewport(ratio=0.99)
    user.more.tap()
    user.answer("Line to follow", "xyzzy")
    expect(user.current).to_contain_text("DO 20")
    user.tool("Step").tap()
    expect(user.current).to_contain_text("CALL UNPACK")
    user.tool("Step over").tap()
    expect(user.current).to_contain_text("20 CONTINUE")
    user.tool("Back over").tap()
    expect(user.current).to_contain_text("CALL UNPACK")
    expect(user.current).to_be_in_viewport()
    user.current.get_by_text("A", exact=True).tap()
    expect(user.field("Octal")).to_have_value("542633255262")
    expect(user.field("Real")).to_be_in_viewport(ratio=1)
    user.tool("Details").tap()
    expect(user.details).to_contain_text("5*I-4")
    assert user.panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    assert user.violations(".inspector") == []
