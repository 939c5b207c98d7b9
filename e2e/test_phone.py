"""At 390 by 664, by touch."""

from playwright.sync_api import expect

from e2e.player import PHONE, Player, played

SIDEWAYS = """() => [...document.querySelectorAll("html, .bar, .paper-scroller, .console")]
  .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className)"""
# As if the phone were turned in the very frame in which the paper had moved.
KEEP_SCROLLING = """paper => {
  const scroll = () => paper.dispatchEvent(new Event("scroll")) && requestAnimationFrame(scroll);
  scroll();
}"""


def test_a_game_by_touch_and_by_composition(new_page):
    player = Player(new_page(**PHONE)).visit()
    page, command = player.page, player.command

    expect(command).to_have_attribute("placeholder", "type here")
    player.play("yes", "help")
    expect(command).to_be_focused()
    expect(command).to_be_in_viewport(ratio=1)
    expect(player.last_turn.locator(".typed")).to_be_in_viewport()  # A long reply, from its start.
    player.button("Read on").tap()
    expect(player.last_turn.locator(".typed")).not_to_be_in_viewport()
    assert page.evaluate(SIDEWAYS) == []

    keyboard = page.context.new_cdp_session(page)

    def compose(text):
        keyboard.send(
            "Input.imeSetComposition",
            {"text": text, "selectionStart": len(text), "selectionEnd": len(text)},
        )

    compose("i")
    compose("in")
    keyboard.send("Input.insertText", {"text": "in"})
    command.press("Enter")
    compose("look")
    player.tap(player.button("Send"))  # In the middle of a composition.
    compose("ou")
    keyboard.send("Input.insertText", {"text": "out\n"})  # Return, with no key event.
    expect(player.log.locator(".typed")).to_have_text(["yes", "help", "in", "look", "out"])
    expect(command).to_have_value("")

    player.button("S, South").tap()
    expect(player.last_turn).to_contain_text("VALLEY")
    player.tap(player.button("Earlier line"))
    player.tap(player.button("Earlier line"))
    player.tap(player.button("Later line"))
    expect(command).to_have_value("S")
    command.fill("go val")
    player.tap(player.button("Complete the word"))
    expect(command).to_have_value("go valley")
    player.button("Undo").tap()
    expect(player.turns).to_have_count(6)
    expect(command).to_be_focused()

    assert "FOR INFORMATION ON" in player.turns.nth(1).inner_text()  # It was split at the margin.

    player.play("in", "pick up the lamp")
    expect(player.status).to_contain_text("lantern")

    player.press("New game")  # By mistake.
    expect(player.turns).to_have_count(1)
    player.tap(player.button("Go back"))
    expect(player.turns).to_have_count(8)

    player.tap(command)
    page.set_viewport_size({"width": 390, "height": 340})  # The keyboard comes up.
    expect(command).to_be_in_viewport(ratio=1)
    expect(player.last_turn).to_be_in_viewport(ratio=0.9)
    page.set_viewport_size(PHONE["viewport"])

    expect(page.locator(".bar button:visible")).to_have_text(["Guide", "Map", "Inspector", "Menu"])
    for name in ("Guide", "Map", "Inspector", "World"):
        player.press(name)
        sheet = page.get_by_role("complementary", name=name)
        expect(page.locator(".panel-wait:visible")).to_have_count(0)
        expect(sheet).to_be_in_viewport(ratio=0.99)
        if name == "World":  # An editor opens raised.
            player.tap(sheet.get_by_role("button", name="Lower the sheet"))
        expect(command).to_be_in_viewport(ratio=1)
        assert page.evaluate(SIDEWAYS) == []
        sheet.get_by_role("button", name="Close the sheet").click()  # Quick taps would be double.
        expect(sheet).to_be_hidden()

    player.drop({"wrong.for": "      GO TO 7\n      X = (1\n      Y = 2)\n      END\n"})
    expect(page.get_by_role("complementary", name="Inspector")).to_be_visible()
    expect(command).to_be_in_viewport(ratio=1)  # Under a long message, and over its editor.
    player.tap(page.get_by_role("button", name="Close the sheet"))

    player.drop({"wide.for": "      TYPE 1\n1     FORMAT(1X, 130('W'))\n      END\n"})
    expect(player.log).to_contain_text("W" * 130)
    assert page.evaluate(SIDEWAYS) == []


def test_notices_leave_room_for_the_paper_and_errors_stay_in_sight(new_page, watch):
    player = Player(new_page(**PHONE)).visit("/#" + played(["no", "in", "out"]).link())
    page = player.page
    expect(player.notice).to_contain_text("shared game")
    player.command.blur()
    player.tap(player.button("Map"))
    expect(page.get_by_role("complementary", name="Map")).to_be_visible()
    expect(player.last_turn).to_be_in_viewport(ratio=1)

    player.press("Help")
    page.go_back()  # Back closes one thing at a time, and leaves the game alone.
    expect(player.dialog).to_have_count(0)
    expect(page.get_by_role("complementary", name="Map")).to_be_visible()
    page.go_back()
    player.tap(player.button("More"))
    expect(page.get_by_role("group", name="More")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("group", name="More")).to_be_hidden()
    player.tap(player.button("Rewind"))
    slider = page.get_by_role("slider", name="Rewind to turn")
    width = slider.bounding_box()["width"]
    expect(player.command).not_to_be_focused()
    slider.fill("1")
    expect(player.teletype).to_contain_text("Turn 1 of 3")
    assert slider.bounding_box()["width"] == width
    player.tap(player.button("Latest"))

    expect(player.turns).to_have_count(4)
    player.play("quit", "yes")
    expect(slider).to_have_count(0)
    expect(player.last_turn).to_be_in_viewport(ratio=1)

    player.button("Take back").tap()
    player.command.blur()
    page.get_by_label("Paper", exact=True).evaluate(KEEP_SCROLLING)
    page.set_viewport_size({"width": 740, "height": 340})
    expect(player.button("More")).to_be_in_viewport(ratio=1)
    expect(player.last_turn).to_be_in_viewport(ratio=0.9)
    assert page.evaluate(SIDEWAYS) == []

    page.set_viewport_size(PHONE["viewport"])
    watch.allow("request to another origin")
    player.page.context.route("https://**", lambda route: route.abort())
    player.press("Programs")
    player.unfold()
    download = player.dialog.get_by_role("button", name="Download").last
    foot = player.dialog.locator(".dialog-foot")
    row = download.locator("xpath=ancestor::li")
    below = row.bounding_box()["y"] + row.bounding_box()["height"] - foot.bounding_box()["y"]
    player.dialog.evaluate("(dialog, by) => dialog.scrollBy(0, by)", below)
    download.dispatch_event("click")  # A real click would scroll it further into view.
    error = player.dialog.get_by_role("alert")
    expect(error).to_be_visible()
    box = error.bounding_box()
    assert box["y"] + box["height"] <= foot.bounding_box()["y"]
