"""The inspector's panel. Where it must stand is worked out by the same game under CPython."""

import re

from playwright.sync_api import expect

import pyadvent
from e2e.debugger import Debugger
from e2e.player import NARROW, PHONE, WIDE, WINNING_LINES, played
from e2e.test_translation import SHOW_ORIGINAL, TRANSLATE
from pyadvent.inspector import Inspector
from pyadvent.job.tasks import complete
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
    user.page.keyboard.press("F11")
    expect(user.word.locator(".caption")).to_have_text(["N", "O", *["blank"] * 3, ""])
    user.current.get_by_text("CODES").click()
    expect(name).to_have_text("CODES(1)")
    user.page.keyboard.press("F10")  # which has no button on show
    expect(user.current).to_contain_text("CONTINUE")
    expect(user.word.locator(".caption").last).to_have_text(str(ord("N")))
    user.tool("Let go, and follow the statement").click()
    user.page.keyboard.press("F11")
    expect(name).to_have_text("A(2)")
    assert user.violations(".inspector") == []
    text.hover()
    user.page.mouse.wheel(0, 2000)
    user.tool("Show the executing line").click()
    expect(user.current).to_be_in_viewport()
    user.tool("Run on").click()
    expect(user.sentence).to_contain_text("waiting")

    def height():
        return round(user.panel.locator(".lower").bounding_box()["height"])

    user.more.click()
    user.tab("Calls")
    splitter, usual = user.panel.get_by_role("separator"), height()
    edge = splitter.bounding_box()
    user.page.mouse.move(edge["x"] + 50, edge["y"])
    user.page.mouse.down()
    user.page.mouse.move(edge["x"] + 50, edge["y"] - 100)
    user.page.mouse.up()
    assert height() == usual + 100
    user.reload()
    expect(user.panel.get_by_role("tab", selected=True)).to_have_text("Calls")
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

    pupil = Debugger(new_page(**WIDE)).visit(user.link(), more=False)
    expect(pupil.panel.get_by_role("tab", selected=True)).to_have_text("Statement")
    expect(pupil.current).to_contain_text("BITS = PACKED .AND. MASK(I)")
    expect(pupil.word.get_by_role("heading")).to_have_text("MASK(3)")
    expect(pupil.panel).to_have_attribute("data-moment", user.panel.get_attribute("data-moment"))
    assert pupil.memory() == user.memory()
    pupil.tab("Stops")
    expect(pupil.details.get_by_label("Condition at").last).to_have_value("I.EQ.3")

    pupil.page.evaluate("python.dispatchEvent(new ErrorEvent('error'))")
    expect(pupil.teletype).to_contain_text("started afresh")
    pupil.enter("xyzzy")
    expect(pupil.sentence).to_contain_text("breakpoint")
    pupil.tool("Clear all the stops").click()
    expect(pupil.details.get_by_role("listitem")).to_have_count(0)


def test_two_hundred_steps_forwards_and_back_to_the_same_memory_and_paper(new_page):
    twin = Inspector(played(["no", "in", "get lamp", "look"]))
    user = Debugger(new_page(**WIDE)).visit(f"/#{twin.job.link()}")
    user.line("ARRIVE", "LOC = GOAL").click(position={"x": 4, "y": 8})
    for _ in range(2):
        user.tool("Run back to the chosen line").click()
        twin.run_to(*twin.listing.find("ARRIVE", "LOC = GOAL"), back=True)
    user.expect_moment(twin.job)
    expect(user.last_turn).to_have_text(re.compile(r"^\W*in\W*$", re.IGNORECASE))
    memory, paper = user.memory(), user.log.inner_text()

    for key, back in ("F11", False), ("Alt+F11", True):
        for _ in range(200):
            user.page.keyboard.press(key)
            twin.step(back=back)
        user.expect_moment(twin.job)
        assert user.memory() == [octal(word) for word in twin.job.machine.words()]
        assert (user.memory() == memory, user.log.inner_text() == paper) == (back, back)

    for key, move in ("F10", twin.over), ("Shift+F11", twin.out):
        user.page.keyboard.press(key)
        move()
        user.expect_moment(twin.job)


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
    expect(user.saved_games()).to_have_count(2)


def test_typing_at_an_earlier_line_is_a_branch_and_a_translated_panel_keeps_up(new_page):
    user = Debugger(new_page(**WIDE)).visit()
    user.play("no", "in", "out")
    expect(user.field("Timeline of turns")).to_have_value("3")
    user.page.evaluate(TRANSLATE)
    user.field("Timeline of turns").fill("2")
    expect(user.turns).to_have_count(3)
    user.tool("Step back").click()
    expect(user.sentence).to_contain_text("Stopped before line")
    expect(user.panel.locator(".timeline")).to_contain_text("Turn 2 of 3")
    user.enter("get lamp")
    expect(user.notices).to_contain_text("branch")
    expect(user.sentence).to_contain_text("waiting for you to type")
    expect(user.word.get_by_role("textbox").first).to_have_value("GET L")
    user.page.evaluate(SHOW_ORIGINAL)
    expect(user.saved_games()).to_have_count(2)


def test_causes_a_hundred_turns_back(new_page):
    twin = Inspector(played(WINNING_LINES[:110]))
    user = Debugger(new_page(**WIDE)).visit(f"/#{twin.job.link()}")
    expect(user.panel.get_by_title("Runs in this turn: 4").first).to_be_visible()

    user.choose_word("WHERE(2)")  # the lamp, which was picked up at the start
    user.tab("History")
    expect(user.details.get_by_role("listitem")).to_have_count(len(twin.history("WHERE(2)")))
    user.tool("Last writer: go to it").click()
    assert twin.go_to_writer("WHERE(2)").position.turn <= 10
    user.expect_moment(twin.job)
    expect(user.current).to_contain_text(twin.location.text.strip())
    expect(user.sentence).to_contain_text("changes WHERE(2) from 3")

    user.tab("Calls")
    expect(user.details.locator(".name")).to_have_text([f.location.unit for f in twin.stack()])

    user.tab("Tape")
    user.tool("Back to the last READ").click()
    expect(user.current).to_contain_text("READ")
    expect(user.details.get_by_role("option", selected=True).last).to_be_in_viewport()
    complete(twin.finding_read())
    expect(user.details).to_contain_text(f"after record {twin.reels()[0].line} of")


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


def test_mend_a_syntax_error_run_and_halt_an_endless_loop(new_page):
    user = Debugger(new_page(**WIDE)).visit()
    user.click_gutter(user.current)
    user.tool("Edit a copy").click()
    expect(user.tool("Run")).to_be_visible()
    user.source.get_by_text("wait for the player").click()
    user.page.keyboard.type("MY NOTE")
    user.reload()
    expect(user.source).to_contain_text("MY NOTE")
    user.tool("Close the editor, keeping the draft").click()
    expect(user.panel.get_by_title("Breakpoint", exact=True)).to_be_visible()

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
    user.tool("Halt").click()
    expect(user.sentence).to_contain_text(re.compile("Stopped before line [78]"))


LONG_TURN = """\
    1 ACCEPT 2, N
    2 FORMAT (I)
      DO 3 I = 1, 2000
      DO 3 J = 1, 2000
    3 K = K + J
      TYPE 2, K
      GOTO 1
      END
"""


def test_a_search_back_through_a_long_turn_is_halted_and_moves_nothing(new_page):
    job = played(["1"], pyadvent.Program("long", [("long.for", LONG_TURN)]))
    user = Debugger(new_page(**WIDE)).visit(f"/#{job.link()}")
    user.choose_word("N")
    user.tool("Last writer: go to it").click()
    expect(user.tool("Halt")).to_be_visible()
    user.command.press("Escape")
    expect(user.sentence).to_contain_text("waiting for you to type")
    user.expect_moment(job)
    user.tool("Step back").click()
    expect(user.sentence).to_contain_text("Stopped before line 1")


def test_stops_work_after_a_reload_with_the_panel_closed(new_page):
    user = Debugger(new_page(**NARROW)).visit()
    user.click_gutter(user.line("GETIN", "CALL UNPACK"))
    expect(user.panel.get_by_title("Breakpoint", exact=True)).to_be_visible()
    user.reload()
    expect(user.panel).to_have_count(0)
    user.enter("no")
    expect(user.sentence).to_contain_text("breakpoint")
    expect(user.current).to_contain_text("CALL UNPACK")
    expect(user.current).to_be_in_viewport()


PAGED = """\
      K = 6
      READ (1, 2)
    2 FORMAT (2X)
\fC  A BELL: \a
      TYPE 1, K*7
    1 FORMAT (I5)
      END
"""


def test_run_again_stops_at_a_breakpoint_even_on_the_first_statement(new_page):
    job = played([], pyadvent.Program("sum", [("sum.for", PAGED)], {"FOR01.DAT": b"\f\a\n"}))
    user = Debugger(new_page(**WIDE)).visit(f"/#{job.link()}")
    expect(user.field("Text")).to_have_attribute("placeholder", "·····")
    user.tab("Tape")
    for pane in user.source, user.details:
        expect(pane.locator(".page-break, .control")).to_have_text(["page break", "^G"])
    user.click_gutter(user.source.locator(".cm-line").first)
    expect(user.panel.get_by_title("Breakpoint", exact=True)).to_be_visible()
    user.press("Run again")
    expect(user.sentence).to_contain_text("breakpoint")
    expect(user.current).to_contain_text("K = 6")
    expect(user.log).not_to_contain_text("42")
    user.tool("Run on").click()
    expect(user.log).to_contain_text("42")


def test_every_tab_passes_axe_in_both_looks(new_page):
    user = Debugger(new_page(**WIDE)).visit()
    page, found = user.page, set()

    def check(where, within=".details"):
        for look, scheme in ("paper", "light"), ("glass", "dark"):
            page.evaluate("look => document.documentElement.dataset.look = look", look)
            page.emulate_media(color_scheme=scheme)
            found.update(f"{where}, {look}: {fault}" for fault in user.violations(within))

    user.play("no", "in")
    user.line("SLOTOF", "KNOWN(SLOTOF)").click(position={"x": 4, "y": 8})
    user.tool("Run back to the chosen line").click()
    expect(user.current).to_contain_text("KNOWN(SLOTOF)")
    user.current.get_by_text("KNOWN").first.click()
    expect(user.word.get_by_role("heading")).to_contain_text("KNOWN(")
    check("statement", ".inspector")
    user.tool("Pin it above the variables").click()
    user.click_gutter(user.current)
    user.tool("Search the source").click()
    page.keyboard.type("subroutine arrive")
    user.tool("travel.for").click()
    expect(user.source.locator(".cm-activeLine")).to_contain_text("SUBROUTINE ARRIVE")
    check("search", ".inspector")
    user.source.locator(".cm-activeLine ~ .cm-line", has_text="CALL BLOCK").get_by_text(
        "BLOCK"
    ).click()
    expect(user.source.locator(".cm-activeLine")).to_contain_text("SUBROUTINE BLOCK")
    for name, text in {
        "Variables": "KNOWN(",
        "Calls": "PARSE",
        "History": "Turn 0",
        "Stops": "words.for",
        "Memory": "KNOWN(",
        "Tape": "ADVENT.DAT",
    }.items():
        user.tab(name)
        expect(user.details).to_contain_text(text)
        check(name)
    user.tool("Edit a copy").click()
    expect(user.panel.get_by_role("region", name="Problems")).to_contain_text("editing a copy")
    check("editor", ".inspector")
    assert "\n".join(sorted(found)) == ""


def test_as_a_sheet_on_a_phone(new_page):
    user = Debugger(new_page(**PHONE)).visit(more=False)
    for part in user.current, user.word, user.tool("Why"):
        expect(part).to_be_in_viewport(ratio=0.99)
    user.more.tap()
    user.answer("Line to follow", "xyzzy")
    expect(user.current).to_contain_text("DO 20")
    user.tool("Step").tap()
    expect(user.current).to_contain_text("CALL UNPACK")
    expect(user.current).to_be_in_viewport()
    user.current.get_by_text("A", exact=True).tap()
    expect(user.field("Octal")).to_have_value("542633255262")
    expect(user.field("Real")).to_be_in_viewport(ratio=1)
    user.tool("Details").tap()
    expect(user.details).to_contain_text("5*I-4")
    assert user.panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    assert user.violations(".inspector") == []
