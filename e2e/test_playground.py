"""Writing programs in the page: their columns, their names and their drafts."""

import re

from playwright.sync_api import expect

import pyadvent
from e2e.debugger import WIDE, Debugger

# As the first release stored them: a new program, dropped files, and edits of the cave and of a
# program whose game is gone.
RELEASED_DRAFTS = {
    "pyadvent.draft.1.new": {"hello.for": "C  OLD NEW\n      END\n"},
    "pyadvent.draft.1.dropped": {"mine.for": "C  OLD DROPPED\n\tEND"},
    "pyadvent.draft.1.897aef18c2377205": {"words.for": "C  OLD CAVE\n"},
    "pyadvent.draft.1.0badf00d": {"lost.for": "C  OLD LOST\n      END\n"},
}


def lines(user):
    return user.source.locator(".cm-line").all_text_contents()


def test_write_name_and_share_a_program_and_lose_no_draft(new_page):
    user = Debugger(new_page(**WIDE))
    keyboard = user.page.keyboard
    user.page.goto("/robots.txt")
    for key, changes in RELEASED_DRAFTS.items():
        user.page.evaluate("([k, v]) => localStorage.setItem(k, JSON.stringify(v))", [key, changes])
    user.visit().tool("Edit a copy").click()
    expect(user.source).to_contain_text("OLD CAVE")

    user.press("Programs", "Write a program")
    expect(user.source).to_be_focused()
    keyboard.press("Control+a")
    keyboard.press("Backspace")
    keyboard.type("C GREETS\nTYPE 10\n10 FORMAT (' GOOD',\n&' DAY')\nEND")
    cards = ["C GREETS", "      TYPE 10", "   10 FORMAT (' GOOD',", "     &' DAY')", "      END"]
    assert lines(user) == cards
    user.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    user.page.evaluate("text => navigator.clipboard.writeText(text)", "      X=1\n")
    keyboard.press("Enter")
    keyboard.press("Control+v")
    keyboard.type("      Y=2")
    assert lines(user) == [*cards, "      X=1", "      Y=2"]
    keyboard.press("Control+a")
    keyboard.press("Backspace")
    keyboard.type("\n".join(cards))
    assert lines(user) == cards
    keyboard.press("Shift+Tab")
    keyboard.type("7")
    assert lines(user)[-1] == "    7 END"
    keyboard.press("Control+z")
    assert lines(user) == cards
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(user.field("Name")).to_be_focused()
    keyboard.type("Greeting")
    assert user.violations(".inspector") == []

    assert pyadvent.restore(user.link()).program.title == "Greeting"  # Share runs it
    expect(user.last_turn).to_contain_text("GOOD DAY")
    expect(user.page).to_have_title(re.compile("^Greeting"))
    expect(user.saved_games()).to_contain_text(["Greeting"])
    user.press("Close")

    user.tool("Edit a copy").click()
    expect(user.field("Name")).to_have_value("Greeting")
    user.source.get_by_text("END", exact=True).click()
    keyboard.press("End")
    keyboard.type("(")
    user.field("Dialect").select_option("f40")
    user.reload()
    expect(user.field("Dialect")).to_have_value("f40")
    expect(user.source).to_contain_text("END(")
    user.press("Share")
    expect(user.dialog).to_contain_text("in the editor cannot run yet")
    user.press("Close", "Programs", "Rename Greeting")
    keyboard.type("Welcome\n")
    expect(user.dialog.locator(".saved")).to_have_count(len(RELEASED_DRAFTS) + 1)
    user.press("Close")
    expect(user.field("Name")).to_have_value("Welcome")

    user.press("Programs", "Delete Welcome")
    expect(user.field("Name")).to_have_count(0)
    user.press("Close", "Programs", "Undo deleting Welcome")
    assert user.violations("dialog") == []
    user.press("Open Welcome")
    expect(user.source).to_contain_text("END(")

    for name, text in {
        "hello.for": "OLD NEW",
        "Changes to words.for": "OLD CAVE",
        "Changes to lost.for": "OLD LOST",
        "mine.for": "OLD DROPPED",
    }.items():
        user.press("Programs", f"Open {name}")
        expect(user.source).to_contain_text(text)
    user.source.press("Control+End")
    keyboard.type("\n20 X")
    assert lines(user)[1:] == ["\tEND", "20\tX"]

    other_tab = user.page.context.new_page()
    other_tab.goto("/robots.txt")
    other_tab.evaluate("""() => {
      for (const [key, draft] of Object.entries(localStorage)) {
        localStorage.setItem(key, draft.replace("OLD DROPPED", "FROM ELSEWHERE"));
      }
    }""")
    expect(user.source).to_contain_text("FROM ELSEWHERE")
    other_tab.close()
    write_fortran_77_and_see_its_strings(user)


STRINGS = """\
character first*7, second*6
common first, second
data first /'Crowthe'/
if (first .ne. ' ') then
second = 'Woods'
end if
write (1, 10)
write (*, 10)
10 format (' Title'/'+_____'/'1Next page')
read (*, *)
print *, first // second
end"""


def write_fortran_77_and_see_its_strings(user):
    keyboard, problems = user.page.keyboard, user.panel.get_by_role("region", name="Problems")
    user.press("Programs", "Write a program")
    expect(user.source).to_be_focused()
    keyboard.press("Control+a")
    keyboard.press("Backspace")
    keyboard.type(STRINGS)
    assert lines(user)[4:6] == ["        second = 'Woods'", "      end if"]
    assert user.source.locator(".f-verb").all_text_contents()[3:6] == ["if", "then", "end if"]
    expect(problems).to_contain_text("FORTRAN 77 (f77), since hello.for:1 has CHARACTER")

    user.field("Dialect").select_option("f40")
    expect(problems).to_contain_text("to correct before it can run")
    user.field("Dialect").select_option("")
    user.tool("Run").click()
    user.tool("Dialect: f77").click()
    expect(user.sentence).to_contain_text("since hello.for:1 has CHARACTER")

    user.tab("Variables")
    user.details.get_by_role("option", name="SECOND").click()
    expect(user.word.get_by_role("group").get_by_role("button")).to_have_text(["heWoo", "ds ··"])
    user.answer("String", "Don")
    expect(user.details.get_by_role("option", name="SECOND")).to_contain_text("'Don   '")
    assert user.violations(".inspector") == []
    user.tab("Tape")
    user.tool("As printed").click()
    expect(user.details.locator(".struck")).to_have_text(list("Title"))
    user.play("")
    expect(user.page.get_by_role("log")).to_contain_text("CrowtheDon")
