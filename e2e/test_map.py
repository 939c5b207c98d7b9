"""The map's panel."""

import re
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import expect

from e2e.player import CLOCK, NARROW, PHONE, WIDE, WINNING_LINES, Player, played


class Map:
    def __init__(self, player):
        self.page = player.page
        player.press("Map")
        self.panel = self.page.get_by_role("complementary", name="Map")
        self.rooms = self.panel.locator(".map-place")
        self.here = self.panel.locator("[aria-current=location]")
        self.status = self.panel.get_by_role("status")
        self.drawing = self.panel.locator(".map-drawing")
        expect(self.here).to_be_visible()

    def button(self, name):
        return self.panel.get_by_role("button", name=name)  # a room's things follow its name

    def view(self):
        """x, y and scale."""
        transform = self.drawing.locator("> g").get_attribute("transform")
        return [float(number) for number in re.findall(r"-?[\d.]+(?:e-?\d+)?", transform)]


def last_typed(player, count):
    return [line.strip("> \n").upper() for line in player.typed()[-count:]]


def test_it_draws_itself_follows_undo_and_walks(new_page):
    player = Player(new_page(**WIDE)).visit()
    player.play("no", "in", "get lamp", "xyzzy")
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

    # The cave comments on the tenth WEST, so a walk types W. What it says on arrival stops nothing.
    player.play(*["west", "east"] * 9)
    map.button("Debris room").click()
    expect(map.status).to_have_text("Arrived at Debris room.")
    assert last_typed(player, 1) == ["W"]
    player.play("east", "off")
    map.button("Debris room").click()
    expect(map.status).to_have_text("Arrived at Debris room.")

    player.play("on", "quit")
    map.button("Cobble crawl").click()
    expect(map.status).to_have_text("Answer the question first.")
    player.play("no", "east")

    # A way that may not lead back is tried only when asked.
    player.play("xyzzy", "w", "xyzzy", "out", "depression")
    turns = player.turns.count()
    expect(map.here).to_contain_text("Outside grate")
    map.button("Show it all").click()
    map.button("End of road").click()
    expect(map.status).to_have_text("You know no way from here to End of road.")
    assert player.turns.count() == turns


def test_a_link_brings_its_map_which_is_saved_as_svg(new_page):
    job = played(WINNING_LINES[:-4])
    player = Player(new_page(**NARROW)).visit(f"/#{job.link()}")
    map = Map(player)
    expect(map.rooms).to_have_count(64)
    expect(map.panel.locator(".map-place.maze")).to_have_count(1)
    boxes = map.rooms.evaluate_all("rooms => rooms.map((room) => room.getAttribute('transform'))")
    assert len(set(boxes)) == 64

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
    map.button(start).tap()
    expect(map.status).to_have_text(f"Arrived at {start}.")
    expect(map.here).to_contain_text(start)

    box = map.drawing.bounding_box()
    assert box["height"] > 200 and box["y"] + box["height"] < 664
    touch = player.page.context.new_cdp_session(player.page)

    def swipe(*moments):
        for kind, xs in zip(("touchStart", "touchMove", "touchEnd"), (*moments, []), strict=True):
            points = [{"x": x, "y": box["y"] + 20, "id": n} for n, x in enumerate(xs)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    x, _, scale = map.view()
    swipe([40], [120])
    assert round(map.view()[0] - x) == 80
    swipe([150, 230], [110, 270])
    assert round(map.view()[2] / scale, 1) == 2
