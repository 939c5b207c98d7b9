"""The guide's panel, its warning, and Rewind's landmarks."""

from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, PHONE, WINNING_LINES, Player, played
from e2e.slow_python import holding_back

AT_SNAKE = WINNING_LINES[:27]


def click_again(page, button):
    """The second click of a double click, however long the first one's work has taken."""
    box = button.bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_a_phone_is_led_past_the_snake_and_back_from_a_blunder(new_page):
    player = Player(new_page(**PHONE)).visit(f"/#{played(AT_SNAKE).link()}")
    player.enter("hint")
    panel = player.page.get_by_role("complementary", name="Guide")
    rungs = panel.get_by_role("listitem")

    def tap(name):
        panel.get_by_role("button", name=name).click()

    expect(panel.get_by_role("region", name="Score")).to_contain_text("61 of 350")
    tap("Getting the gold out")
    expect(panel.get_by_role("heading", name="Getting the gold out")).to_be_visible()
    tap("The snake")
    expect(rungs).to_have_count(0)
    tap("Give me a nudge")
    tap("Give me a clue")
    expect(rungs).to_have_count(2)
    expect(panel).not_to_contain_text("DROP BIRD")

    # What was asked for is kept with the game, and so is a note that is still being written.
    player.press("Map")
    player.page.get_by_role("button", name="Note").click()
    player.dialog.get_by_role("textbox").fill("Snake")
    note = player.page.locator(".map-note")
    expect(note).to_have_text("Snake")
    player.reload()
    player.press("Map")
    expect(note).to_have_text("Snake")
    player.press("Guide")
    tap("Tell me the answer")
    tap("Show the next command")
    expect(panel.get_by_role("button", name="Play DROP BIRD")).to_be_in_viewport(ratio=1)
    tap("Play DROP BIRD")
    expect(player.last_turn).to_contain_text("DRIVES THE SNAKE AWAY")
    expect(panel.get_by_role("button", name="Give me a nudge")).to_be_in_viewport(ratio=1)
    expect(panel.locator(".guide-card h3")).to_be_in_viewport(ratio=0.9)
    expect(rungs).to_have_count(0)

    player.press("Guide", "Undo")
    expect(player.turns).to_have_count(28)
    player.choose("Warn me")
    player.play("feed snake", "up")
    warning = player.notices.filter(has_text="Full marks are now out of reach")
    expect(warning).to_contain_text("bird")
    player.press("Go back to turn 27")
    expect(player.last_turn).to_contain_text("SNAKE BARS THE WAY")
    expect(warning).to_have_count(0)

    landmarks = player.teletype.get_by_role("combobox", name="Landmark")
    landmarks.select_option(label="Turn 20: Found several diamonds")
    expect(player.last_turn).to_contain_text("THERE ARE DIAMONDS HERE")

    player.press("Latest", "Guide")
    verdict = player.page.get_by_role("region", name="Can I still win?")
    expect(player.turns).to_have_count(30)
    verdict.get_by_role("button", name="Can I still win?").click()
    expect(verdict).to_contain_text("Not with full marks")
    verdict.get_by_role("button", name="Go back to turn 27").click()
    expect(player.turns).to_have_count(28)
    verdict.get_by_role("button", name="Can I still win?").click()
    expect(verdict).to_contain_text("Yes")


def test_a_world_has_its_authors_hints_and_the_solvers(new_page):
    player = Player(new_page(**NARROW)).visit(f"/#{pyadvent.start('cloak').link()}")
    player.enter("hint")
    panel = player.page.get_by_role("complementary", name="Guide")
    panel.get_by_role("button", name="What next?").click()
    nudge = panel.get_by_role("button", name="Give me a nudge")
    with holding_back(player.page, "game.update", nudge.click):
        panel.get_by_role("button", name="Give me a clue").click()  # before the nudge is stored
    answer = panel.get_by_role("button", name="Tell me the answer")
    expect(answer).to_be_visible()
    with holding_back(player.page, "guide.ask", answer.click):
        answer.press("Enter")  # An impatient second press gives nothing more away.
    panel.get_by_role("button", name="Can I still win?").click()
    expect(panel.get_by_role("status")).to_contain_text("Yes")
    expect(panel.get_by_role("listitem").last).to_contain_text("go WEST")
    panel.get_by_role("button", name="Show the next command").click()
    play = panel.get_by_role("button", name="Play WEST")
    play.click(trial=True)
    click_again(player.page, play)  # which plays nothing
    expect(play).to_be_enabled()
    assert player.turns.count() == 1
    play.click()
    expect(player.last_turn).to_contain_text("Cloakroom")
    player.play("e", "s", "s")
    panel.get_by_role("button", name="Can I still win?").click()
    expect(panel.get_by_role("status")).to_have_text("No. The game can no longer be won at all.")
