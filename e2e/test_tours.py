"""Making a tour, and following one."""

import base64
import json
import re

import pytest
from playwright.sync_api import expect

from e2e.debugger import WIDE, Debugger
from e2e.player import PHONE, played
from e2e.test_historic import published
from e2e.test_sharing import READER, scanned
from pyadvent.inspector import Inspector, tours
from pyadvent.programs import catalogue

MARKUP = "<img src=x onerror=alert(1)> `LOC`"


class Tourist(Debugger):
    def __init__(self, page):
        super().__init__(page)
        self.card = page.get_by_role("region", name="Tour", exact=True)
        self.editor = page.get_by_role("region", name="Tour editor")

    def add(self, number, caption):
        self.tool("Add this moment").dblclick(delay=100)  # which adds only one
        expect(self.field(f"Caption of moment {number}")).to_be_focused()
        self.page.keyboard.insert_text(caption)

    def expect_caption(self, number, caption):
        expect(self.field(f"Caption of moment {number}")).to_have_value(caption)

    def count_saves(self):
        games = self.saved_games()
        expect(games.first).to_be_visible()
        count = games.count()
        self.press("Close")
        return count


def test_a_tour_is_made_kept_shared_and_followed(new_page):
    author = Tourist(new_page(**WIDE)).visit(f"/#{played(['no', 'in', 'xyzzy']).link()}")
    author.tool("Tours").click()
    author.press("Make a tour")
    author.field("Title of the tour").fill("Three things")
    author.log.get_by_text("IT IS NOW PITCH DARK").click()
    expect(author.panel.get_by_role("region", name="Why")).to_contain_text("BLIND")
    author.press("Map")
    author.add(1, "Dark.")
    author.press("Map")
    author.tool("Why").click()
    author.answer("Line to follow", "xyzzy")
    expect(author.current).to_contain_text("DO 20")
    author.choose_word("LOC")
    author.tab("Stops")
    author.add(2, MARKUP)
    author.drop({"mine.for": READER, "NOTE.DAT": "HELLO", "SECRET.DAT": "SHH"})
    expect(author.log).to_contain_text("READ HELLO")
    author.add(3, "My own.")
    author.play("later")
    author.add(4, "Not this.")

    # Removing, undoing and reordering, by keyboard.
    author.tool("Remove it").press("Enter")
    expect(author.tool("Undo")).to_be_focused()
    author.page.keyboard.press("Enter")
    author.expect_caption(4, "Not this.")
    author.tool("Remove it").click()
    author.tool("Move it earlier").press("Enter")
    author.page.keyboard.press("Enter")
    author.expect_caption(1, "My own.")
    author.tool("Moment 3").click()
    expect(author.current).to_contain_text("DO 20")
    author.tool("Step").click()
    expect(author.current).to_contain_text("CALL UNPACK")
    author.tool("Replace it with this moment").click()
    expect(author.editor).to_contain_text("Moment 3 was replaced")
    assert author.violations(".tour") == []

    author.reload()
    author.expect_caption(3, MARKUP)
    expect(author.current).to_contain_text("CALL UNPACK")
    author.tool("Preview the tour").click()
    expect(author.card).to_contain_text("My own.")
    author.tool("Leave the tour").click()
    expect(author.log).to_contain_text("READ LATER")
    author.tool("Share the tour").click()
    expect(author.dialog).to_contain_text("mine.for, NOTE.DAT.")
    link = author.link_field.input_value()
    assert scanned(author) == link
    assert [len(tours.visit(tours.read(link), at).job.turns) for at in range(3)] == [1, 5, 5]
    file = author.download("Save as a file")
    author.press("Make a short link")
    short_link = author.dialog.get_by_role("textbox", name="Short link").input_value()

    author.page.close()

    reader = Tourist(new_page(**WIDE)).visit()
    reader.play("no", "east", "get lamp")
    reader.page.goto(short_link)
    expect(reader.card).to_contain_text("Shared tour: Three things")
    expect(reader.log).to_contain_text("READ HELLO")
    reader.page.keyboard.press("Enter")
    expect(reader.panel.get_by_role("region", name="Why")).to_contain_text("BLIND")
    expect(reader.button("Map")).to_have_attribute("aria-expanded", "true")
    reader.page.keyboard.press("Enter")
    expect(reader.card).to_contain_text("<img src=x onerror=alert(1)> LOC")
    assert "at=3" in reader.page.url
    expect(reader.current).to_contain_text("CALL UNPACK")
    expect(reader.word.get_by_role("heading")).to_have_text("LOC")
    expect(reader.panel.get_by_role("tab", selected=True)).to_have_text("Stops")
    assert reader.violations(".tour") == []

    # The card speaks only of the moment on show.
    reader.tool("Step").click()
    expect(reader.card).to_contain_text("You have left this moment")
    expect(reader.card).not_to_contain_text("onerror")
    reader.tool("Step back").click()
    expect(reader.card).to_contain_text("onerror")
    reader.enter("out")
    expect(reader.turns).to_have_count(6)  # The rest of the moment's turn is played and kept first.
    expect(reader.card).to_contain_text("kept under Saves")
    reader.reload()
    assert reader.typed()[-1] == "out"
    reader.tool("Return to it").click()
    expect(reader.card).to_contain_text("onerror")
    reader.tool("Finish").click()
    expect(reader.card).to_have_count(0)
    assert reader.typed() == ["no", "east", "get lamp"]

    expect(reader.current).to_contain_text("ACCEPT")
    reader.tab("Stops")
    reader.click_gutter(reader.current)
    expect(reader.details.get_by_label("Condition at")).to_have_count(1)
    reader.answer("Line to follow", "out")
    expect(reader.current).to_contain_text("DO 20")
    reader.drop({"three.pyadvent": file})
    expect(reader.card).to_contain_text("My own.")
    reader.page.go_back()
    expect(reader.card).to_have_count(0)
    expect(reader.log.locator(".typed")).to_have_text(["no", "east", "get lamp", "out"])
    expect(reader.current).to_contain_text("DO 20")
    reader.tab("Stops")
    expect(reader.details.get_by_label("Condition at")).to_have_count(1)
    assert reader.count_saves() == 2


def test_old_links_and_our_tours_on_a_phone(new_page):
    user = Tourist(new_page(**PHONE)).visit(f"/?inspector=tour.3#{played([]).link()}", more=False)
    expect(user.card).to_contain_text("3 of 10")
    expect(user.details.locator(".result .bits").first).to_be_in_viewport()
    assert user.link().endswith("/?tour=parser&at=3")
    user.tool("Edit this tour").tap()
    user.field("Caption of moment 3").fill("Mine now.")
    user.tool("Move it later").tap()
    assert tours.read(user.link())["moments"][3]["caption"] == "Mine now."
    user.tool("Close the editor. The tour is kept under Tours").tap()
    expect(user.turns).to_have_count(1)

    exhibit = [1, None, [], [], [], "Where next?", "calls"]
    text = base64.urlsafe_b64encode(json.dumps(exhibit).encode()).decode().rstrip("=")
    user.page.goto(f"/?inspector={text}#{played(['no', 'in']).link()}")
    expect(user.card).to_contain_text(re.compile("The link says.*Where next"))
    user.tool("Details").tap()
    expect(user.details.get_by_role("list", name="Call stack")).to_contain_text("GETIN")
    user.press("Share")
    expect(user.dialog).to_contain_text("gets Colossal Cave at this moment")
    user.press("Close")
    user.play("get lamp")
    expect(user.card).to_contain_text(re.compile("you have left.*Where next"))
    user.visit("/", more=False)
    assert user.typed() == ["no", "in", "get lamp"]

    user.page.goto(f"/#{tours.link(a_tour_of('cave'))[:-9]}")
    expect(user.alert).to_contain_text("cut off")


def a_tour_of(*programs):
    tour = tours.new("Two games")
    for program in programs:
        tours.add(tour, Inspector(played(["no"], program)), f"This is {program}.")
    return tour


@pytest.mark.skipif(
    bool(catalogue.entry("crowther").missing), reason="crowther has not been imported"
)
def test_a_moment_in_a_historic_program_offers_its_download(new_page, publish):
    user = Tourist(new_page(**WIDE))
    publish(user.page, published(catalogue.entry("crowther")))
    user.visit(f"/#{tours.link(a_tour_of('cave', 'crowther'))}", more=False)
    user.tool("Next").click()
    expect(user.card).to_contain_text("This needs Adventure")
    user.tool("Download").click()
    expect(user.card).to_contain_text("This is crowther.")
    expect(user.current).to_contain_text("ACCEPT 1")
