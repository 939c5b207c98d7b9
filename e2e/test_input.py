"""What is typed or dropped arrives, wherever the focus or the pointer is."""

from playwright.sync_api import expect

from e2e.debugger import Debugger
from e2e.player import NARROW, WIDE, Player
from e2e.test_map import Map


def greeting(word):
    return {"hello.for": f"      TYPE 1\n1     FORMAT(' {word}')\n      END\n"}


def test_typing_reaches_the_command_line_after_any_click_and_files_drop_on_an_editor(new_page):
    player = Player(new_page(**WIDE)).visit()
    page, keys = player.page, player.page.keyboard

    def types(keystrokes, line):
        keys.type(f"{keystrokes}\n")
        expect(player.last_turn.locator(".typed")).to_have_text(line)

    player.play("no", "in", "take lamp")
    page.get_by_role("textbox", name="Source").click()  # It is read-only.
    types("take keys", "take keys")

    player.press("Rewind")
    page.get_by_role("slider", name="Rewind to turn").click()
    expect(player.teletype).to_contain_text("Turn 2 of 4")
    types("go out", "go out")

    map = Map(player)
    for tool, line in [("Zoom in", "go in"), ("Key", "take food")]:
        map.panel.get_by_role("button", name=tool, exact=True).click()
        types(line, line)

    # A line that was begun before the click goes on after it.
    keys.type("dropp")
    map.button("Zoom out").click()
    keys.press("Backspace")
    map.button("Zoom out").click()
    keys.type(" food")
    map.button("Zoom out").click()
    types("", "drop food")

    # A control that is reached by keyboard keeps its keys, even with a line begun.
    keys.type("loo")
    map.button("Zoom in").click()
    keys.press("Tab")
    scale = map.view()[2]
    keys.press("Space")
    assert map.view()[2] < scale
    expect(map.button("Zoom out")).to_be_focused()
    types("k", "look")

    player.press("World")
    text = page.get_by_role("textbox", name="World file")
    text.click()
    keys.type("mine")
    expect(text).to_contain_text("mine")
    expect(player.command).to_have_value("")

    editor = page.locator(".side .cm-editor:visible")
    player.drop(greeting("ON THE WORLD"), on=editor)
    expect(player.log).to_contain_text("ON THE WORLD")
    expect(text).not_to_contain_text("FORMAT")
    player.press("Inspector")
    player.drop(greeting("ON THE SOURCE"), on=editor)
    expect(player.log).to_contain_text("ON THE SOURCE")
    expect(page.locator(".drop-target")).to_have_count(0)


def test_a_double_click_does_what_one_click_does(new_page):
    page = new_page(**NARROW)
    player = Player(page).visit()

    def double_click(button):
        """Slowly enough for the first click to change what is under the pointer."""
        button.click()
        page.wait_for_timeout(250)
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)

    player.play("no")
    player.command.fill("in")
    double_click(player.button("Send"))
    double_click(player.button("Rewind"))
    expect(player.notices).to_contain_text("Turn 2 of 2")
    player.press("New game")
    expect(player.turns).to_have_count(1)
    player.play("no")
    double_click(player.button("Saves"))
    expect(player.dialog.get_by_role("listitem")).to_have_count(2)
    double_click(player.button("Open Colossal Cave").last)
    expect(player.command).to_be_focused()
    expect(player.turns).to_have_count(3)
    double_click(player.button("New game"))
    player.press("Go back")

    player.press("Programs", "Write a program")
    Debugger(page).tool("Run").evaluate("(run) => { run.click(); run.click(); }")
    expect(player.log).to_contain_text("WHAT IS YOUR NAME?")
    player.play("ANN")
    expect(player.saved_games()).to_have_count(3)
