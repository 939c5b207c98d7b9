"""What the notes add to the source and the tabs."""

import re

from playwright.sync_api import expect

from e2e.debugger import WIDE, Debugger


def test_numbers_are_explained_in_the_source_and_the_tabs(new_page):
    user = Debugger(new_page(**WIDE)).visit()
    user.play("no", "in")
    tip = user.panel.get_by_role("tooltip")

    user.line("MENACE", "CALL SAY(5)").get_by_text("5", exact=True).hover()
    expect(tip).to_contain_text("5 · ONE SHARP NASTY KNIFE")
    user.line("PARSE", "CALL GO(N)")
    expect(user.source.get_by_role("heading", name="A motion")).to_be_attached()

    user.choose_word("WHERE(2)")
    expect(user.word).to_contain_text("3 · Inside building — Where each thing is (brass lantern)")

    # A function's result comes from a replay, after the rest of the tab.
    user.click_gutter(user.line("SURVEY", "VOICE = CHANCE(25)"))
    user.tab("Statement")
    user.enter("out")
    result = user.details.locator(".plain-line", has_text="CHANCE(25)")
    expect(result).to_contain_text(re.compile("TRUE|FALSE"))
