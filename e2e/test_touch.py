"""Playing with no keyboard, on a small phone."""

from playwright.sync_api import expect

from e2e.player import DOUBLE_TAP_MS, PHONE, Player

SMALL = PHONE | {"viewport": {"width": 360, "height": 640}}
SMALL_TARGETS = """() => [...document.querySelectorAll(".console button, .command-menu button")]
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.innerText)"""


def test_the_pad_the_paper_and_the_status_line_open_one_menu(new_page):
    player = Player(new_page(**SMALL)).visit()
    page, typed = player.page, player.log.locator(".typed")
    menu = page.locator(".command-menu")

    def choose(title, label):
        expect(menu).to_have_accessible_name(title)
        assert page.evaluate(SMALL_TARGETS) == []
        page.wait_for_timeout(DOUBLE_TAP_MS)
        player.tap(menu.get_by_role("button", name=label, exact=True))

    page.get_by_role("region", name="Play the first").get_by_role("button", name="Play").tap()
    expect(player.command).not_to_be_focused()  # or the keyboard would hide the pad
    player.button("No").tap()
    expect(player.button("Yes")).to_have_count(0)
    player.tap_word("BUILDING")
    choose("Building", "Go: building")
    expect(player.status).to_contain_text("Inside building")
    expect(player.last_turn).to_be_in_viewport(ratio=1)
    player.tap_word("LAMP")
    choose("Brass lantern", "Take")
    player.button("brass lantern").tap()
    choose("Brass lantern", "Light")
    player.button("Take").tap()
    choose("Take", "All")
    expect(player.status).to_contain_text("bottle")
    player.button("Use").tap()
    choose("Do something with", "Tasty food")
    choose("Tasty food", "Eat")
    expect(typed.last).to_have_text("EAT FOOD")
    player.button("More").tap()
    choose("More", "Quit")
    expect(player.button("Yes")).to_be_visible()
    player.button("N, North").tap()  # which must not be taken for NO
    expect(player.last_turn).to_contain_text("YES OR NO")

    page.set_viewport_size({"width": 640, "height": 360})
    player.button("No").tap()
    player.button("Out").tap()
    player.button("Look").tap()
    expect(player.last_turn).to_contain_text("GULLY")
    expect(player.button("More")).to_be_in_viewport(ratio=1)
    assert page.get_by_role("region", name="Paper").bounding_box()["height"] > 280
    player.button("Go").tap()
    choose("Go", "Exits")
    expect(player.last_turn.locator(".aside")).to_contain_text("Not tried: FOREST")
    expect(player.command).not_to_be_focused()

    def double_tap(*keys):
        """As the browser reports two taps that are close in time and place."""
        boxes = [player.button(key).bounding_box() for key in keys]
        for count, box in enumerate(boxes, 1):
            page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)

    page.set_viewport_size(SMALL["viewport"])
    double_tap("In", "Out")  # Quick taps on two keys are two turns.
    expect(typed.last).to_have_text("OUT")
    assert player.typed()[-2:] == ["IN", "OUT"]

    player.play("help")
    expect(player.command).to_have_attribute("placeholder", "stuck? see Guide")
    page.set_viewport_size({"width": 640, "height": 360})  # which wraps the long reply afresh
    expect(player.log.locator(".typed").last).to_be_in_viewport()
    player.play("in")
    expect(player.command).to_have_attribute("placeholder", "")
