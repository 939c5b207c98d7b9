"""Worlds on the page: playing, the editor, dropped maps, and plain English for the cave."""

import json

import pytest
from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, WIDE, Player
from tests.worlds.samples import TWO_ROOMS


@pytest.fixture
def player(new_page):
    return Player(new_page(**NARROW))


def says(player, line, reply):
    """Unlike `play`, this does for a line that costs no turn."""
    player.enter(line)
    expect(player.log.locator(":scope > *").last).to_contain_text(reply, use_inner_text=True)


def test_the_garden(player):
    player.visit("/?program=garden")
    player.play("take shovel", "n", "use shovel", "l")
    expect(player.last_turn).to_contain_text("a coin")
    says(player, "use fhovel", "There is no fhovel here. Did you mean the shovel?")
    says(player, "doors", "north, south, and west")
    says(player, "nonsense", "don't understand 'nonsense'")
    expect(player.status).to_contain_text("Garden")
    says(player, "w", "You ended the game with: a sword and a shovel.")
    expect(player.last_turn).to_contain_text("quicksand")

    player.press("Undo")
    for line, reply in [
        ("n", "Kitchen"),
        ("w", "Patio"),
        ("open the chest", "You find a gold bar."),
        ("e", "Kitchen"),
        ("e", "Library"),
        ("pick up the mirror", "You take"),
        ("drop mirror", "<Crash!>"),
        ("look", "a broken mirror"),
        ("take apple", "Game over!"),
    ]:
        says(player, line, reply)
    assert pyadvent.restore(player.link()).view.alive is False


def test_taking_up_plain_english_keeps_a_turn_that_it_would_refuse(player):
    player.visit().choose("Plain English")  # off
    player.play("no", "in", "take keys and lamp")
    player.press("Use plain English")
    says(player, "what am I carrying", "SET OF KEYS")


def test_writing_playing_and_sharing_a_world(player, new_page):
    player.visit()
    player.press("World")
    panel = player.page.get_by_role("complementary", name="World")
    text = panel.get_by_role("textbox", name="World file")
    problems = panel.get_by_role("region", name="Problems")
    rooms = panel.get_by_role("img", name="Map of").locator(".room")
    expect(rooms).to_have_count(3)

    text.press("ControlOrMeta+a")
    player.page.keyboard.insert_text("title: <b>Attic</b>\nmap:\n  A>b>Z k\nitem hat\n  in x\n")
    expect(rooms).to_have_count(4)
    expect(problems).to_contain_text("5:6error there is no room x on the map")
    panel.get_by_role("button", name="Play").click()
    expect(text).to_be_focused()
    player.page.keyboard.press("Delete")
    player.page.keyboard.type("b")
    expect(problems).to_contain_text("3:9warning room k (Room k) can't be reached")

    player.reload()
    player.press("World")
    expect(text).to_contain_text("A>b>Z k")
    with player.page.expect_download() as started:
        panel.get_by_label("Download").select_option("FORTRAN")
    assert started.value.suggested_filename == "my.for"

    panel.get_by_role("button", name="Share").click()
    link = player.link_field.input_value()
    player.press("Close")
    panel.get_by_role("button", name="Play").click()
    expect(player.command).to_be_focused()
    player.play("e", "take the hat", "e")
    expect(player.last_turn).to_contain_text("You have won!")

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


def test_the_newest_draft_is_what_reloads_and_what_is_shared(new_page):
    page = new_page(**WIDE)
    old = {"title": "Old", "name": "my.world", "text": "title: Old\nmap:\n  A-Z\n", "includes": {}}
    stored = json.dumps(old | {"id": "k3", "changed": 1})  # as the first release stored it
    player = Player(page).visit()
    page.evaluate("(draft) => localStorage.setItem('pyadvent.world.1.k3', draft)", stored)
    player.press("World")
    panel = page.get_by_role("complementary", name="World")
    text = panel.get_by_role("textbox", name="World file")
    expect(text).to_contain_text("title: Old")

    def append(line):
        text.press("ControlOrMeta+End")
        page.keyboard.insert_text(f"{line}\n")

    panel.get_by_role("button", name="Play").click()
    expect(player.teletype.get_by_role("heading", name="Old", exact=True)).to_be_attached()
    append("room A: Attic")
    player.reload()
    expect(text).to_contain_text("room A: Attic")
    expect(player.status).to_contain_text("Room A")  # The game is still that of the older text.
    expect(panel.locator("optgroup[label='Your drafts'] option")).to_have_text(["Old"])

    assert pyadvent.restore(player.link()).view.here == "Attic"
    player.play("e")
    assert pyadvent.restore(player.link()).turn == 1  # An unchanged draft is not started again.
    append("item")
    player.press("Share")
    expect(player.dialog.get_by_role("alert")).to_contain_text("Your world has errors")
    player.press("Close")

    # Another world that is played is shown in the draft's place, and a sample is not shared.
    player.visit("/?program=garden")
    expect(text).not_to_contain_text("Attic")
    expect(text).to_contain_text("map:")
    player.visit("/?program=cave")
    panel.get_by_label("World to edit").select_option("A new world")
    assert pyadvent.restore(player.link()).program.name == "cave"


def test_plain_english_for_the_cave_and_dropped_maps(player):
    player.visit()
    player.play("no", "go to the building", "pick up the lamp")
    expect(player.last_turn.locator(".sent")).to_have_text("TAKE LAMP")
    expect(player.status).to_contain_text("lantern")

    player.drop({"two.txt": TWO_ROOMS})
    expect(player.log).to_contain_text("Room 1")
    player.play("go east", "take the shotgun")
    expect(player.status).to_contain_text("shotgun")

    player.drop({"bad.txt": TWO_ROOMS.replace("room 2", "room two")})
    expect(player.page.get_by_role("region", name="Problems")).to_contain_text("2:15error")
