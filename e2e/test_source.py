"""The source pane, when Python is slow to answer."""

from playwright.sync_api import expect

from e2e.debugger import WIDE, Debugger
from e2e.slow_python import holding_back, next_paint


def test_a_tip_is_never_late_or_stale_and_resizing_keeps_the_readers_place(new_page):
    user = Debugger(new_page(**WIDE)).visit(more=False)
    page, tip = user.page, user.panel.get_by_role("tooltip")
    user.tool("Step").click()
    user.answer("Line to follow", "no")
    expect(user.word).to_contain_text("is about to become 1")
    index = user.current.get_by_text("I", exact=True)

    # Python answers after the pointer has left.
    with holding_back(page, "names.look_up", index.hover):
        user.log.hover()
    page.wait_for_timeout(300)  # The editor may ask once more.
    user.memory()  # Answered after the look-ups.
    next_paint(page)
    assert tip.count() == 0

    index.hover()
    expect(tip).to_contain_text("I = ")
    page.keyboard.press("F11")
    expect(user.current).to_contain_text("UNPACK")
    expect(tip.filter(has_not_text="I = 1")).to_have_count(0)

    user.source.press("Control+End")
    expect(user.tool("Show the executing line")).to_be_visible()
    page.set_viewport_size({"width": 1440, "height": 800})
    next_paint(page)
    next_paint(page)
    expect(user.current).not_to_be_in_viewport()


def test_a_panel_that_was_shut_never_shows_the_last_program(new_page):
    user = Debugger(new_page(**WIDE)).visit(more=False)
    user.press("Inspector")
    user.drop({"other.for": "      TYPE 1\n    1 FORMAT (' ANOTHER')\n      ACCEPT 1\n      END\n"})
    expect(user.log).to_contain_text("ANOTHER")

    with holding_back(user.page, "inspector.view", lambda: user.press("Inspector")):
        expect(user.sentence).to_be_visible()
        expect(user.source).to_be_hidden()
    expect(user.current).to_be_visible()
    expect(user.current).to_contain_text("ACCEPT 1")
