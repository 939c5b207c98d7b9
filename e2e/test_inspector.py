"""The inspector's panel. Where it must stand is worked out by the same game under CPython."""

import re

from playwright.sync_api import expect

from e2e.debugger import Debugger
from e2e.player import WIDE, WINNING_LINES, played
from e2e.slow_python import holding_back, next_paint
from e2e.test_translation import SHOW_ORIGINAL, TRANSLATE
from pyadvent import Program
from pyadvent.inspector import Inspector
from pyadvent.machine.words import octal


def test_the_panel_opens_plain_and_remembers_what_is_opened_and_resized(new_page):
    user = Debugger(new_page(**WIDE))
    user.page.goto("/robots.txt")
    user.page.evaluate("localStorage['pyadvent.settings.1'] = '{\"panel\":\"inspector\"}'")
    user.visit(more=False)
    name, text = user.word.get_by_role("heading"), user.panel.locator(".source-text")
    expect(user.panel.locator(".tool")).to_have_text(["Back", "Step", "Why", "More"])
    expect(user.word).to_contain_text("Type something")
    expect(user.current).to_be_in_viewport()
    assert text.bounding_box()["height"] > 600

    user.tool("Step").click()
    expect(user.field("Line to follow")).to_be_focused()
    user.page.keyboard.type("no\n")
    expect(user.word).to_contain_text("is about to become 1")

    # A tip is neither late nor stale.
    index, tip = user.current.get_by_text("I", exact=True), user.panel.get_by_role("tooltip")
    with holding_back(user.page, "names.look_up", index.hover):
        user.log.hover()
    user.page.wait_for_timeout(300)  # The editor may ask once more.
    user.memory()  # Answered after the look-ups.
    next_paint(user.page)
    assert tip.count() == 0
    index.hover()
    expect(tip).to_contain_text("I = ")
    user.page.keyboard.press("F11")
    expect(user.word.locator(".caption")).to_have_text(["N", "O", *["blank"] * 3, ""])
    expect(tip.filter(has_not_text="I = 1")).to_have_count(0)

    user.current.get_by_text("CODES").click()
    expect(name).to_have_text("CODES(1)")
    user.page.keyboard.press("F10")  # which has no button on show
    expect(user.current).to_contain_text("CONTINUE")
    expect(user.word.locator(".caption").last).to_have_text(str(ord("N")))
    user.tool("Let go, and follow the statement").click()
    user.page.keyboard.press("F11")
    expect(name).to_have_text("A(2)")

    # Resizing keeps the reader's place.
    user.source.press("Control+End")
    expect(user.tool("Show the executing line")).to_be_visible()
    user.page.set_viewport_size({"width": 1440, "height": 800})
    next_paint(user.page)
    next_paint(user.page)
    expect(user.current).not_to_be_in_viewport()
    user.tool("Show the executing line").click()
    expect(user.current).to_be_in_viewport()
    user.tool("Run on").click()
    expect(user.sentence).to_contain_text("waiting")

    def height():
        return round(user.panel.locator(".lower").bounding_box()["height"])

    user.more.dblclick()
    user.tab("History")
    splitter, usual = user.panel.get_by_role("separator"), height()
    edge = splitter.bounding_box()
    user.page.mouse.move(edge["x"] + 50, edge["y"])
    user.page.mouse.down()
    user.page.mouse.move(edge["x"] + 50, edge["y"] - 100)
    user.page.mouse.up()
    assert height() == usual + 100
    user.reload()
    expect(user.panel.get_by_role("tab", selected=True)).to_have_text("History")
    assert height() == usual + 100
    splitter.press("Home")
    expect(splitter).to_have_attribute("aria-valuenow", "10")
    edge = splitter.bounding_box()
    user.page.mouse.dblclick(edge["x"] + 50, edge["y"])
    expect(splitter).to_have_attribute("aria-valuenow", "32")

    user.tool("Fill the panel with the source").click()
    user.page.set_viewport_size({"width": 720, "height": 450})  # 1440 by 900 at 200%
    expect(user.word).to_have_count(0)
    expect(user.current).to_be_in_viewport()
    assert text.bounding_box()["height"] > 280


def test_stop_in_the_input_routine_read_xyzzy_and_share_the_exhibit(new_page):
    user = Debugger(new_page(**WIDE)).visit()
    expect(user.current).to_contain_text("ACCEPT")
    user.play("no", "in")
    user.click_gutter(user.line("GETIN", "CALL UNPACK"))
    expect(user.panel.get_by_title("Breakpoint", exact=True)).to_be_visible()
    user.enter("xyzzy")
    expect(user.sentence).to_contain_text("breakpoint")
    expect(user.current).to_contain_text("CALL UNPACK")
    expect(user.field("Octal")).to_have_value("542633255262")
    expect(user.word.locator(".caption")).to_have_text([*"XYZZY", ""])
    expect(user.word.locator(".cells")).to_have_text([*(f"{ord(c):07b}" for c in "XYZZY"), "0"])
    expect(user.last_turn).not_to_contain_text("DARK")

    user.click_gutter(user.line("UNPACK", "BITS ="))
    user.tab("Stops")
    condition = user.details.get_by_label("Condition at").last
    expect(user.details.get_by_label("Condition at")).to_have_count(2)
    for text, said, off in ("I=3", ".EQ.", 1), ("I.EQ.3", "Stopped before", 0):
        condition.fill(text)
        condition.press("Enter")
        expect(user.sentence).to_contain_text(said)
        expect(user.source.locator("..").get_by_title("Off: ")).to_have_count(off)
    user.press("Inspector", "Run on")  # the teletype's, which is offered while the panel is closed
    expect(user.sentence).to_be_visible()
    expect(user.current).to_contain_text("BITS = PACKED .AND. MASK(I)")
    user.current.get_by_text("I", exact=True).hover()
    expect(user.panel.get_by_role("tooltip")).to_contain_text("I = 3")
    user.current.get_by_text("MASK").click()
    expect(user.word.get_by_role("heading")).to_have_text("MASK(3)")
    user.tab("Statement")
    expect(user.details.locator(".bitwise").first.locator(".bits")).to_have_text(
        [
            "1011000 1011001 1011010 1011010 1011001 0",
            "0000000 0000000 1111111 0000000 0000000 0",
            "0000000 0000000 1011010 0000000 0000000 0",
        ]
    )

    moment, memory, link = user.panel.get_attribute("data-moment"), user.memory(), user.link()
    user.page.close()
    pupil = Debugger(new_page(**WIDE)).visit(link, more=False)
    expect(pupil.panel.get_by_role("tab", selected=True)).to_have_text("Statement")
    expect(pupil.current).to_contain_text("BITS = PACKED .AND. MASK(I)")
    expect(pupil.word.get_by_role("heading")).to_have_text("MASK(3)")
    expect(pupil.panel).to_have_attribute("data-moment", moment)
    assert pupil.memory() == memory
    pupil.tab("Stops")
    expect(pupil.details.get_by_label("Condition at").last).to_have_value("I.EQ.3")

    pupil.page.evaluate("python.dispatchEvent(new ErrorEvent('error'))")
    expect(pupil.teletype).to_contain_text("started afresh")
    pupil.enter("xyzzy")
    expect(pupil.sentence).to_contain_text("breakpoint")
    pupil.tool("Clear all the stops").click()
    expect(pupil.details.get_by_role("listitem")).to_have_count(0)


def test_watch_the_location_change_it_and_branch(new_page):
    user = Debugger(new_page(**WIDE)).visit()
    user.play("no")
    user.choose_word("LOC")
    watch = user.tool("Watch: stop when it is written")
    watch.click()
    expect(watch).to_have_attribute("aria-pressed", "true")
    user.enter("in")
    expect(user.sentence).to_contain_text(
        "of ARRIVE has just changed LOC from 1 · End of road to 3"
    )
    expect(user.source.locator(".related", has_text="LOC = GOAL")).to_be_visible()
    expect(user.field("Decimal")).to_have_value("3")
    expect(user.details.locator("[aria-selected=true] mark")).to_contain_text("3")
    watch.click()
    user.tool("Run on").click()
    expect(user.last_turn).to_contain_text("INSIDE A BUILDING")

    only_this = user.dialog.get_by_role("button", name="Change only this word")
    user.answer("Octal", "9")
    expect(user.sentence).to_contain_text("digits from 0 to 7")
    user.answer("Octal", "6")
    only_this.click()
    expect(user.field("Decimal")).to_have_value("6")
    user.word.get_by_role("option", name="Bit 34").click()
    only_this.click()
    expect(user.field("Half-words")).to_have_value("000000,,000004")
    user.play("look")
    expect(user.last_turn).to_contain_text("IN A VALLEY")

    expect(user.field("Timeline of turns")).to_have_value("3")

    # Typing at an earlier line is a branch. The panel keeps up although the page is translated.
    user.page.evaluate(TRANSLATE)
    user.field("Timeline of turns").fill("2")
    expect(user.turns).to_have_count(3)
    user.tool("Step back").click()
    expect(user.sentence).to_contain_text("Stopped before line")
    expect(user.panel.locator(".timeline")).to_contain_text("Turn 2 of 3")
    user.enter("get lamp")
    expect(user.notices).to_contain_text("branch")
    expect(user.sentence).to_contain_text("waiting for you to type")
    user.page.evaluate(SHOW_ORIGINAL)

    user.field("Timeline of turns").fill("1")
    expect(user.turns).to_have_count(2)
    user.tool("Slow motion").click()
    user.field("Speed").fill("0")
    user.tool("Halt").click()
    user.field("Timeline of turns").fill("0")
    expect(user.turns).to_have_count(1)
    user.answer("Line to follow", "yes")
    expect(user.sentence).to_contain_text("Running line")
    expect(user.last_turn).not_to_contain_text("COLOSSAL CAVE")
    user.field("Speed").fill("10")
    expect(user.last_turn).to_contain_text("COLOSSAL CAVE")
    expect(user.sentence).to_contain_text("waiting")
    expect(user.saved_games()).to_have_count(3)


def test_move_search_and_read_every_tab_a_hundred_turns_into_a_game(new_page):
    twin = Inspector(played(WINNING_LINES[:110]))
    user = Debugger(new_page(**WIDE)).visit(f"/#{twin.job.link()}")
    page, faults = user.page, set()
    expect(user.panel.get_by_title("Runs in this turn: 4").first).to_be_visible()

    def check(where, within=".details"):
        for look, scheme in ("glass", "dark"), ("paper", "light"):
            page.evaluate("look => document.documentElement.dataset.look = look", look)
            page.emulate_media(color_scheme=scheme)
            faults.update(f"{where}, {look}: {fault}" for fault in user.violations(within))

    user.line("MENACE", "CALL SAY(5)").get_by_text("5", exact=True).hover()
    expect(user.panel.get_by_role("tooltip")).to_contain_text("5 · ONE SHARP NASTY KNIFE")
    user.line("SURVEY", "VOICE = CHANCE(25)").click(position={"x": 4, "y": 8})
    user.tool("Run back to the chosen line").click()
    twin.run_to(*twin.listing.find("SURVEY", "VOICE = CHANCE(25)"), back=True)
    user.expect_moment(twin.job)
    # A function's result comes from a replay, after the rest of the tab.
    result = user.details.locator(".plain-line", has_text="CHANCE(25)")
    expect(result).to_contain_text(re.compile("TRUE|FALSE"))
    expect(user.details.locator(".name")).to_have_text([f.location.unit for f in twin.stack()])
    check("Statement")

    # Keys that come faster than the answers are all obeyed.
    paper = user.log.inner_text()
    for key, back in ("F11", False), ("Alt+F11", True):
        for _ in range(20):
            page.keyboard.press(key)
            twin.step(back=back)
        user.expect_moment(twin.job)
    assert user.memory() == [octal(word) for word in twin.job.machine.words()]
    assert user.log.inner_text() == paper
    for key, move in ("F10", twin.over), ("Shift+F11", twin.out):
        page.keyboard.press(key)
        move()
        user.expect_moment(twin.job)

    user.tab("Variables")
    user.answer("Expression to pin", "WHERE(2)")  # the lamp, which was picked up at the start
    expect(user.details.get_by_role("list", name="Pinned")).to_contain_text("WHERE(2)")
    check("Variables")
    user.choose_word("WHERE(2)")
    expect(user.word).to_contain_text("Where each thing is (brass lantern)")
    check("memory")
    user.tab("History")
    expect(user.details.get_by_role("listitem")).to_have_count(len(twin.history("WHERE(2)")))
    check("History")
    user.tool("Last writer: go to it").click()
    assert twin.go_to_writer("WHERE(2)").position.turn <= 10
    user.expect_moment(twin.job)
    expect(user.sentence).to_contain_text("changes WHERE(2) from 3")
    expect(user.turns).to_have_count(twin.job.turn + 1)
    user.click_gutter(user.current)
    for name, text in ("Tape", "ADVENT.DAT"), ("Stops", twin.location.file):
        user.tab(name)
        expect(user.details).to_contain_text(text)
        check(name)

    user.line("PARSE", "CALL GO(N)")
    expect(user.source.get_by_role("heading", name="A motion")).to_be_attached()
    user.tool("Search the source").click()
    page.keyboard.insert_text("subroutine arrive")
    page.keyboard.press("End")
    user.tool("travel.for").click()
    expect(user.source.locator(".cm-activeLine")).to_contain_text("SUBROUTINE ARRIVE")
    check("search", ".inspector")
    call = user.source.locator(".cm-activeLine ~ .cm-line", has_text="CALL BLOCK")
    call.get_by_text("BLOCK").click()
    expect(user.source.locator(".cm-activeLine")).to_contain_text("SUBROUTINE BLOCK")
    user.tool("Edit a copy").click()
    expect(user.panel.get_by_role("region", name="Problems")).to_contain_text("editing a copy")
    check("editor", ".source-bar, .problems")
    assert "\n".join(sorted(faults)) == ""


BROKEN = """\
      DIMENSION M(250000)
      M(250000) = 'END'
      TYPE 10, 6*7)
   10 FORMAT (' ANSWER', I3,
     1 5HAB,CD)
      ACCEPT 10, I
   20 DO20I = 1.5
      IF (I.NE."17) GO TO 20
      END
"""


PAGED = """\
      K = 6
      READ (1, 2)
    2 FORMAT (2X)
\fC  A BELL: \a
      TYPE 1, K*7
    1 FORMAT (I5)
      END
"""


def test_programs_of_your_own_are_stopped_mended_and_halted(new_page):
    job = played([], Program("sum", [("sum.for", PAGED)], {"FOR01.DAT": b"\f\a\n"}))
    user = Debugger(new_page(**WIDE)).visit(f"/#{job.link()}")
    expect(user.field("Text")).to_have_attribute("placeholder", "·····")
    user.tab("Tape")
    for pane in user.source, user.details:
        expect(pane.locator(".page-break, .control")).to_have_text(["page break", "^G"])

    # A stop works after a reload, with the panel shut, and on the very first statement.
    user.click_gutter(user.source.locator(".cm-line").first)
    expect(user.panel.get_by_title("Breakpoint", exact=True)).to_be_visible()
    user.press("Inspector")
    user.reload()
    expect(user.panel).to_have_count(0)
    user.press("Run again")
    expect(user.sentence).to_contain_text("breakpoint")
    expect(user.current).to_contain_text("K = 6")
    expect(user.log).not_to_contain_text("42")
    user.tool("Run on").click()
    expect(user.log).to_contain_text("42")

    # A panel that was shut never shows the last program.
    user.click_gutter(user.source.locator(".cm-line").first)
    expect(user.panel.get_by_title("Breakpoint", exact=True)).to_have_count(0)
    user.press("Inspector")
    user.drop({"other.for": "      TYPE 1\n    1 FORMAT (' ANOTHER')\n      ACCEPT 1\n      END\n"})
    expect(user.log).to_contain_text("ANOTHER")
    with holding_back(user.page, "inspector.view", lambda: user.press("Inspector")):
        expect(user.sentence).to_be_visible()
        expect(user.source).to_be_hidden()
    expect(user.current).to_contain_text("ACCEPT 1")

    user.drop({"answer.for": BROKEN}, on=user.panel.locator(".source-text"))
    problem = user.panel.get_by_role("region", name="Problems").get_by_role("button")
    expect(problem).to_contain_text("answer.for:3")
    expect(user.source.locator(".cm-lintRange-error")).to_have_text(")")
    for kind, tokens in {
        "verb": ["DIMENSION", "TYPE", "FORMAT", "ACCEPT", "IF", "GO TO", "END"],
        "jump": ["10", "10", "20"],
        "label": ["10", "20"],
        "continuation": ["1"],
        "text": ["'END'", "' ANSWER'", "5HAB,CD"],
        "octal": ['"17'],
    }.items():
        expect(user.source.locator(f".f-{kind}")).to_have_text(tokens)
    problem.click()
    user.page.keyboard.press("End")
    user.page.keyboard.press("Backspace")
    user.tool("Run").click()
    expect(user.last_turn).to_contain_text("ANSWER 42AB,CD")

    user.choose_word("M(250000)")
    expect(user.details.locator("[aria-selected=true]")).to_contain_text("'END  '")
    assert user.details.get_by_role("option").count() < 100

    user.tab("Stops")
    user.answer("Variable or array to watch", "M")
    expect(user.details).to_contain_text("any of its 250000 words")
    user.enter("")
    expect(user.tool("Halt")).to_be_visible()
    user.command.press("Escape")
    expect(user.sentence).to_contain_text(re.compile("Stopped before line [78]"))
