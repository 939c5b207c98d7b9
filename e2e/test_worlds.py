"""Worlds on the page: playing, the editor, dropped maps, and plain English for the cave."""

import json

from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, WIDE, Player
from tests.worlds.samples import TWO_ROOMS


def says(player, line, reply):
    """Unlike `play`, this does for a line that costs no turn."""
    player.enter(line)
    expect(player.log.locator(":scope > *").last).to_contain_text(reply, use_inner_text=True)


def test_writing_playing_and_sharing_a_world(new_page):
    page = new_page(**WIDE)
    old = {"title": "Old", "name": "my.world", "text": "title: Old\nmap:\n  A-Z\n", "includes": {}}
    stored = json.dumps(old | {"id": "k3", "changed": 1})  # as the first release stored it
    player = Player(page).visit()
    page.evaluate("(draft) => localStorage.setItem('pyadvent.world.1.k3', draft)", stored)
    player.press("World")
    panel = page.get_by_role("complementary", name="World")
    text = panel.get_by_role("textbox", name="World file")
    problems = panel.get_by_role("region", name="Problems")
    expect(text).to_contain_text("title: Old")
    panel.get_by_role("button", name="Play").click()
    expect(player.teletype.get_by_role("heading", name="Old", exact=True)).to_be_attached()

    text.press("ControlOrMeta+a")
    page.keyboard.insert_text("title: <b>Attic</b>\nmap:\n  A>b>Z k\nitem hat\nin x")
    page.keyboard.press("Tab")
    expect(panel.get_by_role("img", name="Map of").locator(".room")).to_have_count(4)
    expect(problems).to_contain_text("5:6error there is no room x on the map")

    player.reload()
    expect(text).to_contain_text("A>b>Z k")  # though the game is still that of the older text
    expect(panel.locator("optgroup[label='Your drafts'] option")).to_have_text(["<b>Attic</b>"])
    player.press("Share")
    expect(player.dialog.get_by_role("alert")).to_contain_text("Your world has errors")
    player.press("Close")
    panel.get_by_role("button", name="Play").click()
    expect(text).to_be_focused()
    page.keyboard.press("Delete")
    page.keyboard.type("b")
    expect(problems).to_contain_text("3:9warning room k (Room k) can't be reached")
    with page.expect_download() as started:
        panel.get_by_role("button", name="Download").click()
    assert started.value.path().read_text().endswith("item hat\n  in b")

    panel.get_by_role("button", name="Play").click()
    expect(player.command).to_be_focused()
    says(player, "nonsense", "don't understand 'nonsense'")
    player.play("e", "take the hat", "e")
    expect(player.last_turn).to_contain_text("You have won!")
    link = player.link()  # It opens at the beginning, and does not give the win away.

    # Another world that is played is shown in the draft's place, and a sample is not shared.
    player.drop({"two.txt": TWO_ROOMS}, on=player.teletype)
    expect(text).to_contain_text("define 1 room 1")
    player.play("go east", "take the shotgun")
    expect(player.status).to_contain_text("shotgun")
    panel.get_by_label("World to edit").select_option("A new world")
    assert pyadvent.restore(player.link()).view.here == "Room 2"
    player.drop({"bad.txt": TWO_ROOMS.replace("room 2", "room two")}, on=player.teletype)
    expect(problems).to_contain_text("2:15error")
    page.close()

    friend = Player(new_page(**NARROW)).visit(link)
    expect(friend.teletype).to_contain_text("<b>Attic</b>")
    friend.play("e")
    expect(friend.last_turn).to_contain_text("You see a hat.")

    # The map offers to go back through a one-way passage, until that has been tried.
    friend.press("Map")
    map = friend.page.get_by_role("complementary", name="Map")
    retrace = map.get_by_role("button", name="Try going back")
    map.get_by_role("button", name="Room A").press("Enter")
    retrace.click()
    expect(map.get_by_role("status")).to_have_text("Stopped: WEST did not take you on.")
    expect(friend.last_turn).to_contain_text("Can't go that way.")
    friend.page.keyboard.type("take hat\n")  # The space must not press anything on the map.
    expect(friend.last_turn).to_contain_text("You take")
    map.get_by_role("button", name="Room A").press("Enter")
    expect(map.get_by_role("status")).to_have_text("You know no way from here to Room A.")
    expect(retrace).to_have_count(0)


def test_plain_english_for_the_cave(new_page):
    player = Player(new_page(**NARROW)).visit()
    player.choose("Plain English")  # off
    player.play("no", "in", "take keys and lamp")
    player.press("Use plain English")  # The turn that it would have refused is kept.
    says(player, "what am I carrying", "SET OF KEYS")
    player.play("pick up the food")
    expect(player.last_turn.locator(".sent")).to_have_text("TAKE FOOD")
