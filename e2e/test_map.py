"""The map's panel."""

import re
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import expect

from e2e.debugger import Debugger
from e2e.player import CLOCK, NARROW, PHONE, WIDE, WINNING_LINES, Player, played
from pyadvent.inspector import Inspector, exhibits

LEGIBLE_ROOMS = """(count) =>
[...document.querySelectorAll(".map-overview .map-name")].filter((name) => {
  const { left, top, right, bottom } = name.getBoundingClientRect();
  const size = parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().d;
  return size >= 10 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
}).length === count"""


class Map:
    def __init__(self, player):
        self.page = player.page
        if player.button("Map").get_attribute("aria-expanded") == "false":
            player.press("Map")
        self.panel = self.page.get_by_role("complementary", name="Map")
        self.rooms = self.panel.locator(".map-place")
        self.here = self.panel.locator("[aria-current=location]")
        self.status = self.panel.get_by_role("status")
        self.drawing = self.panel.locator(".map-drawing")
        expect(self.here).to_be_visible()

    def button(self, name):
        # A room's things follow its name.
        return self.panel.get_by_role("button", name=re.compile(f"^{re.escape(name)}"))

    def view(self):
        """x, y and scale."""
        transform = self.drawing.locator("> g:first-child").get_attribute("transform")
        return [float(number) for number in re.findall(r"-?[\d.]+(?:e-?\d+)?", transform)]


def last_typed(player, count):
    return [line.strip("> \n").upper() for line in player.typed()[-count:]]


def test_it_draws_itself_follows_undo_and_walks(new_page):
    job = played(["no", "in", "get lamp", "xyzzy"])
    player = Player(new_page(**NARROW)).visit(f"/#{job.link()}")
    map = Map(player)
    expect(map.here).to_have_accessible_name("Darkness")
    expect(map.panel).not_to_contain_text("Debris")
    player.play("on")
    expect(map.here).to_have_accessible_name("Debris room black rod")
    expect(map.here.locator(".map-things")).to_have_text("black rod")
    expect(map.panel.locator(".map-magic-word")).to_have_text(["XYZZY", "XYZZY"])
    player.play("w")
    expect(map.rooms).to_have_count(4)
    player.press("Undo")
    expect(map.rooms).to_have_count(3)

    player.command.focus()
    map.button("End of road").click()
    expect(map.status).to_have_text("Arrived at End of road.")
    expect(player.command).to_be_focused()
    assert last_typed(player, 2) == ["XYZZY", "OUT"]

    # The same way again, with the lamp off, stops where it is dark.
    player.play("in", "xyzzy", "e", "w", "xyzzy", "off", "out")
    map.button("Cobble crawl").click()
    expect(map.status).to_have_text("Stopped: it is dark.")
    assert last_typed(player, 3) == ["OUT", "IN", "XYZZY"]

    # By keyboard alone.
    player.play("on")
    expect(map.here).to_have_accessible_name("Debris room black rod")
    keys = player.page.keyboard
    map.here.focus()
    keys.press("ArrowRight")
    expect(map.button("Cobble crawl")).to_be_focused()
    keys.press("Enter")
    expect(map.status).to_have_text("Arrived at Cobble crawl.")
    x, _, scale = map.view()
    keys.press("Shift+ArrowLeft")
    assert map.view()[0] > x
    keys.press("+")
    assert map.view()[2] > scale

    # It types directions in short. What the game says on arrival stops nothing.
    player.play("off")
    map.button("Debris room").press("Enter")
    expect(map.status).to_have_text("Arrived at Debris room.")
    assert last_typed(player, 1) == ["W"]

    player.play("on", "quit")
    map.button("Cobble crawl").click()
    expect(map.status).to_have_text("Answer the question first.")
    player.play("no")

    # A lead of another room is walked to, and tried.
    player.play("w", "w", "w", "d", "d", "u")
    hall = "Hall of the Mountain King"
    map.button(f"NORTH from {hall} is not tried").press("Enter")
    expect(map.status).to_have_text("NORTH did not take you on.")
    assert last_typed(player, 2) == ["D", "N"]
    map.button(f"NORTH from {hall} was blocked").press("Enter")
    expect(map.status).to_contain_text("YOU CAN'T GET BY THE SNAKE.")
    expect(map.button("Try again")).to_be_visible()
    map.button(f"WEST from {hall} is not tried").dblclick()  # which tries it once
    expect(map.status).to_have_text("WEST did not take you on.")

    map.button("Hall of mists").press("F2")
    player.dialog.get_by_role("textbox").fill("<b>Wave</b> here?")
    assert Debugger(player.page).violations(".map") == []
    keys.press("Enter")
    expect(player.dialog).to_have_count(0)
    expect(map.button("Hall of mists")).to_contain_text("<b>Wave</b> here?")
    assert last_typed(player, 2) == ["N", "W"]

    # A way that may not lead back is tried only when asked.
    player.play("u", "u", "e", "e", "e", "xyzzy", "out", "depression")
    turns = player.turns.count()
    expect(map.here).to_contain_text("Outside grate")
    map.button("End of road").press("Enter")
    expect(map.status).to_have_text("You know no way from here to End of road.")
    assert player.turns.count() == turns


def test_a_link_brings_its_map_which_is_saved_as_svg(new_page):
    job = played(WINNING_LINES[:-4])
    player = Player(new_page(**NARROW)).visit(f"/#{job.link()}")
    map = Map(player)
    expect(map.rooms).to_have_count(66)
    expect(map.panel.locator(".map-place.maze")).to_have_count(1)
    boxes = map.rooms.evaluate_all("rooms => rooms.map((room) => room.getAttribute('transform'))")
    assert len(set(boxes)) == 66

    # The whole map is in sight, and no type is under 10 px, even on a phone.
    map.button("Show it all").click()
    whole = player.page.get_by_role("dialog", name="The whole map")
    for size in PHONE["viewport"], NARROW["viewport"]:
        player.page.set_viewport_size(size)
        player.page.wait_for_function(LEGIBLE_ROOMS, arg=66)
    whole.get_by_role("button", name="Bedquilt").click()
    expect(whole).to_have_count(0)
    expect(map.rooms.filter(has_text=re.compile("^Bedquilt"))).to_be_in_viewport(ratio=1)

    # Back closes it, and does not bring back the link that a turn has taken out of the address.
    player.play("look")
    expect(player.page).to_have_url("/")
    map.button("Show it all").click()
    expect(whole).to_be_visible()
    player.page.go_back()
    expect(whole).to_have_count(0)
    expect(map.button("Show it all")).to_be_focused()
    expect(player.page).to_have_url("/")

    with player.page.expect_download() as started:
        map.button("Save as SVG").press("Enter")
    assert started.value.suggested_filename == "cave-map.svg"
    picture = ElementTree.fromstring(Path(started.value.path()).read_bytes())
    texts = {"".join(text.itertext()) for text in picture.findall(".//{*}text")}
    assert {"Hall of mists", "Bedquilt", "PLUGH", "U", "D"} <= texts
    assert all(path.get("stroke").startswith("rgb(") for path in picture.findall(".//{*}path"))


def test_a_world_on_a_phone_by_touch(new_page):
    player = Player(new_page(**PHONE)).visit(f"/?program=garden&clock={CLOCK}")
    start = played([], "garden").view.here
    player.play("go north")
    map = Map(player)
    player.tap(map.button(start))
    expect(map.status).to_have_text(f"Arrived at {start}.")
    expect(map.here).to_contain_text(start)

    box = map.drawing.bounding_box()
    assert box["height"] > 180 and box["y"] + box["height"] < 664
    touch = player.page.context.new_cdp_session(player.page)

    def swipe(*moments, y=box["y"] + 20):
        for kind, xs in zip(("touchStart", "touchMove", "touchEnd"), (*moments, []), strict=True):
            points = [{"x": x, "y": y, "id": n} for n, x in enumerate(xs)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    # A finger that slides from a room picks it for a note, and does not walk there.
    other = map.panel.locator(".map-place:not([aria-current])")
    room = other.bounding_box()
    swipe([room["x"] + 20], [room["x"] + 60], y=room["y"] + room["height"] / 2)
    map.button("Note").click()
    player.dialog.get_by_role("textbox").fill("Later")
    player.page.go_back()
    expect(player.dialog).to_have_count(0)
    expect(other).to_contain_text("Later")

    x, _, scale = map.view()
    swipe([40], [120])
    assert round(map.view()[0] - x) == 80
    swipe([150, 230], [110, 270])
    assert round(map.view()[2] / scale, 1) == 2

    # With spoilers, the map stays in sight above the inspector. Without, they take turns.
    player.tap(map.button("Spoilers"))
    expect(map.rooms).to_have_count(8)
    player.tap(player.button("Inspector"))
    step = player.page.get_by_role("button", name="Step", exact=True)
    expect(step).to_be_in_viewport(ratio=1)
    expect(map.here).to_be_in_viewport(ratio=0.5)
    player.tap(player.button("Map"))
    player.tap(player.button("Map"))
    expect(step).to_be_hidden()
    expect(map.rooms).to_have_count(2)


def test_beside_the_source_it_shows_where_everything_is_and_moves_things(new_page):
    job = played([*WINNING_LINES[:75], "look"])
    inspector = Inspector(job)
    write = inspector.go_to_writer("DROOM(1)")
    inspector.chosen = inspector.span("WHERE(2)").address
    before, after = (f"Dwarf 1: {job.view.room_name(room)}" for room in (write.old, write.new))
    user = Debugger(new_page(**WIDE))
    user.visit(f"/?inspector={exhibits.describe(inspector)}#{job.link()}")
    page, map = user.page, Map(user)
    roster = map.panel.get_by_role("list", name="Who is where")
    explored = map.rooms.count()
    expect(user.current).to_be_in_viewport()
    assert not re.search("Dwarf|Pirate|Barren", map.panel.inner_html())

    map.button("Spoilers").click()
    expect(map.panel.locator(".map-place:not(.unvisited)")).to_have_count(explored)
    expect(map.button("Barren room bear")).to_have_class(re.compile("unvisited"))
    for key, said in ("F10", after), ("Alt+F10", before), ("F10", after):
        page.keyboard.press(key)
        expect(roster.get_by_role("button", name=said, exact=True)).to_be_visible()
    expect(map.panel.locator(".map-tokens .player")).to_be_in_viewport(ratio=1)

    # An edit of a thing's place becomes a whole move, unless the one word is asked for.
    page.keyboard.press("F8")
    expect(user.current).to_contain_text("ACCEPT")
    user.answer("Decimal", "1")
    expect(user.dialog).to_contain_text("FIRST(1) = 2")
    assert user.violations("dialog") == []
    page.keyboard.press("Enter")
    expect(roster).to_contain_text("brass lantern → End of road")
    expect(user.dialog).to_have_count(0)
    expect(user.field("Decimal")).to_have_value("1")
    user.answer("Decimal", "4")
    user.dialog.get_by_role("button", name="Change only this word").click()
    expect(roster).to_contain_text("brass lantern → Valley")
    user.tool("Move to…").click()
    user.dialog.get_by_role("combobox", name="To", exact=True).select_option(label="Carried")
    user.dialog.get_by_role("button", name="Move").click()
    expect(user.status).to_contain_text("lantern")

    map.button("List the rooms").click()
    map.panel.get_by_role("searchbox").fill("xyzzy")
    rooms = map.panel.get_by_role("region", name="Rooms and things")
    expect(rooms.get_by_role("heading")).to_have_text(["3 · Inside building", "11 · Debris room"])
    assert user.violations(".above") == []
    rooms.get_by_role("button", name="Inside building").click()
    map.button("Move here…").dblclick()
    user.dialog.get_by_role("button", name="Move").click()
    expect(map.here).to_contain_text("Inside building")
    user.play("look")
    expect(user.last_turn).to_contain_text("WELL HOUSE")

    map.button("Spoilers").click()
    expect(roster).to_have_count(0)
    assert not re.search("Dwarf|Pirate|Barren", map.panel.inner_html())
    map.button("Spoilers").click()

    # The panes and their sizes are remembered. The spoilers are not.
    sizes = {}
    for name, key in ("Size of the panel", "ArrowLeft"), ("Size of the map", "ArrowUp"):
        sizes[name] = map.panel.bounding_box()
        page.get_by_role("separator", name=name).press(key)
    box = map.panel.bounding_box()
    assert box["width"] < sizes["Size of the panel"]["width"]
    assert box["height"] < sizes["Size of the map"]["height"]
    user.reload()
    expect(map.button("Spoilers")).to_have_attribute("aria-pressed", "false")
    expect(user.current).to_be_in_viewport()
    assert map.panel.bounding_box() == box
