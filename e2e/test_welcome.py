"""A first visit says what this is, with three ways in."""

from playwright.sync_api import expect

from e2e.debugger import Debugger
from e2e.player import NARROW, PHONE, Player, played
from e2e.slow_python import hold_python


def welcome_on(page):
    return page.get_by_role("region", name="Play the first adventure game")


def test_a_newcomer_is_welcomed_before_python_is_up_and_until_they_play(new_page):
    page = new_page(**PHONE)
    player, welcome, release = Debugger(page), welcome_on(page), hold_python(page)
    page.goto("/?program=cave&clock=1977-06-04T12:00&utm_source=letter")
    ways = welcome.get_by_role("button")
    expect(ways).to_contain_text(["Play", "See how it works", "Make something"])
    expect(player.early_opening).to_be_in_viewport(ratio=1)
    places = [each.bounding_box() for each in (player.command, ways.last)]
    ways.nth(1).tap()
    expect(player.dialog).to_contain_text("dwarves", ignore_case=True)
    player.press("Close")

    release()
    expect(player.last_turn).to_be_in_viewport(ratio=1)
    expect(ways.last).to_be_in_viewport(ratio=1)
    assert [each.bounding_box() for each in (player.command, ways.last)] == places
    assert player.violations(".welcome") == []
    player.play("no")
    expect(welcome).to_have_count(0)
    expect(player.last_turn).to_be_in_viewport(ratio=1)  # above the whole pad

    # As for a player of the first release, only the saved game says that they have been here.
    page.evaluate("localStorage.clear()")
    hold_python(page)
    page.goto("/?again")
    expect(player.saved_games()).to_have_count(1)
    expect(welcome).to_have_count(0)
    player.press("Close", "Help", "See how it works")
    expect(player.dialog).to_contain_text("dwarves", ignore_case=True)
    expect(player.command).to_have_attribute("autocorrect", "off")


def test_a_link_has_no_welcome_and_an_early_choice_is_honoured(new_page):
    page = new_page(**NARROW)
    player, release = Player(page), hold_python(page)
    page.goto("/")
    expect(player.button("World")).to_have_count(0)
    welcome_on(page).get_by_role("button", name="Make something").click()
    player.press("Make a world")
    release()
    expect(page.get_by_role("complementary", name="World").get_by_role("textbox")).to_be_visible()
    expect(player.button("World")).to_be_visible()

    page = new_page(**NARROW)
    hold_python(page)
    page.goto(f"/#{played([]).link()}")
    Player(page).press("Saves")
    expect(page.get_by_role("dialog")).to_contain_text("no saved games")
    expect(welcome_on(page)).to_have_count(0)
