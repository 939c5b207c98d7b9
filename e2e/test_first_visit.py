"""The first seconds: the opening before Python is up, typing ahead, and what is fetched."""

import re
from itertools import takewhile
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from e2e.player import CLOCK, NARROW, PHONE, WIDE, Player, played
from e2e.slow_link import slow_link
from e2e.slow_python import hold_python, next_paint
from pyadvent_server.site import built_site

MOST_BYTES = 4_300_000
HEADER_BYTES = 1000  # at most
# Keeps what a screen reader is told, and what had been asked for when the first reply was printed.
WATCH = """
  window.spoken = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes: [added] } of changes) {
      if (target.ariaLive === "polite" && added?.textContent) spoken.push(added.textContent);
    }
    if (document.querySelector("[data-turn='1']")) window.repliedAt ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
"""
ASKED_BEFORE_THE_REPLY = """performance.getEntriesByType("resource")
  .filter(({ startTime }) => startTime < repliedAt).map(({ name }) => name)"""
LATER = re.compile(r"/(library-|pyparsing|inspector-|map-|guide-|worlds-|compare-|snapshot-)")


def words(text):
    return text.split()


def test_the_opening_comes_early_and_once_and_what_is_tapped_or_typed_is_played(new_page):
    page = new_page(**PHONE)
    page.add_init_script(WATCH)
    player, release = Player(page), hold_python(page)
    page.goto(f"/?clock={CLOCK}")
    assert words(player.early_opening.inner_text()) == words(played([]).output)
    early = player.early_opening.element_handle()

    player.tap(player.button("No"))
    expect(player.button("No")).to_have_count(0)  # The next question is not known.
    player.enter("in")
    player.command.fill("take la")
    expect(player.teletype.locator(".queued .typed")).to_have_text(["NO", "in"])
    progress = page.get_by_role("progressbar", name="Loading Python")
    assert float(progress.get_attribute("value")) < 0.5, "over half is the WebAssembly"

    release()
    expect(player.last_turn).to_contain_text("WELL HOUSE")
    assert player.typed() == ["NO", "in"]
    expect(player.command).to_have_value("take la")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert early.evaluate("(turn) => turn.isConnected"), "it was not printed again"
    spoken = page.evaluate("spoken")
    assert ["INSTRUCTIONS?" in text for text in spoken] == [True, False, False]

    # Now there is a game to go back to. Links and other programs have openings of their own.
    hold_python(page)
    link = played(["no"]).link()
    for address in ("/", f"/?a#{link}", f"/?embed#{link}", "/?program=nim", "/?clock=noon"):
        page.goto(address)
        if "embed" in address:
            player.page.get_by_role("button", name="Play").tap()
        else:
            expect(player.saved_games()).to_have_count(1)
        expect(page.get_by_role("progressbar", include_hidden=True)).to_have_count(1)
        next_paint(page)
        expect(page.locator(".turn")).to_have_count(0)


def test_the_real_opening_wins_and_so_does_a_stored_game(new_page):
    page = new_page(**NARROW)
    page.add_init_script(WATCH)
    player, release = Player(page), hold_python(page)

    def with_another_opening(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace("WELCOME TO", "BEWARE OF"))

    page.route("**/{main,chunk}-*.js", with_another_opening)
    page.goto("/")
    expect(player.early_opening).to_contain_text("BEWARE OF")
    release()
    expect(player.turns).to_have_text([re.compile("^WELCOME TO")])
    assert [text.split()[0] for text in page.evaluate("spoken")] == ["BEWARE", "WELCOME"]

    # Only IndexedDB knows of this game, so the next tab learns of it late.
    player.play("no")
    page.evaluate("localStorage.clear()")
    page = page.context.new_page()
    player, release = Player(page), hold_python(page)
    page.goto("/")
    expect(player.early_opening).to_have_count(0)
    expect(page.get_by_role("button", name="See how it works")).to_have_count(0)
    release()
    expect(player.turns).to_have_count(2)


def test_only_what_the_first_reply_needs_comes_before_it(new_page):
    page = new_page(service_workers="allow", **WIDE)
    page.add_init_script(WATCH)
    responses = []
    page.context.on("response", lambda response: responses.append(response))
    player, release = Player(page), hold_python(page)
    page.goto("/")
    player.enter("no")
    release()
    expect(player.last_turn).to_contain_text("END OF A ROAD")
    assert list(filter(LATER.search, page.evaluate(ASKED_BEFORE_THE_REPLY))) == []
    expect(page.locator("[aria-current=step]")).to_contain_text("ACCEPT")

    # Python fetches on demand by XMLHttpRequest, and answers nothing meanwhile.
    assert [each.url for each in responses if each.request.resource_type == "xhr"] == []
    early = list(takewhile(lambda response: not LATER.search(response.url), responses))
    assert not any(response.request.service_worker for response in early)
    if not (built_site() / "index.html.br").exists():
        pytest.skip("The site was built without compressed copies.")
    total = sum(HEADER_BYTES + int(response.headers["content-length"]) for response in early)
    assert 3_000_000 < total <= MOST_BYTES


def test_a_cut_network_loses_nothing_that_was_typed(new_page, server):
    page = new_page(**NARROW)
    player = Player(page)
    page.route("**/main-*.js", lambda route: route.abort(), times=1)
    page.context.route("**/library-english.zip", lambda route: route.abort())
    with slow_link(urlsplit(server).port) as link:
        page.goto(link.url)
        expect(page.get_by_role("alert")).to_contain_text("The page could not be downloaded.")
        link.cut_after = link.received + 1_500_000
        page.get_by_role("button", name="Retry").click()

        lines = ["no", "go into the building", "xyzzy"]
        for line in lines:
            player.enter(line)
        expect(player.alert).to_contain_text(re.compile("could not start.*not be downloaded"))
        expect(player.early_opening).to_be_visible()
        link.cut_after = float("inf")
        player.press("Retry")

        # A sentence needs the grammar, which comes on demand.
        expect(player.alert).to_contain_text("library-english.zip could not be downloaded")
        expect(player.teletype.locator(".queued .typed")).to_have_text(lines[1:])
        page.context.unroute("**/library-english.zip")
        player.press("Retry")
        expect(player.last_turn).to_contain_text("PITCH DARK")
        expect(player.turns).to_have_count(4)
        expect(player.alert).to_have_count(0)


def test_what_comes_on_demand_is_told_of_and_can_be_tried_again(new_page):
    page = new_page(**WIDE)
    player, held = Player(page), []
    page.context.route("**/library-later.zip", lambda route: route.abort())
    page.route("**/inspector-*.js", lambda route: route.abort())
    page.context.route("**/library-programs.zip", lambda route: held.append(route), times=1)
    page.goto("/?program=nim")
    expect(page.get_by_role("progressbar", name="Loading more of Python")).to_be_visible()
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(player.turns).to_have_count(1)

    panel = page.locator("#side")
    expect(panel).to_contain_text("This panel could not be loaded.")
    player.press("World")
    expect(panel).to_contain_text("library-later.zip could not be downloaded")
    page.context.unroute("**/library-later.zip")
    panel.get_by_role("button", name="Retry").click()
    expect(panel.get_by_role("textbox").first).to_be_visible()


def test_storage_that_never_answers_holds_up_neither_the_opening_nor_the_game(new_page):
    page = new_page(**NARROW)
    page.add_init_script(
        """const request = indexedDB.open("other");
        request.addEventListener = () => {};
        indexedDB.open = () => request;"""
    )
    player = Player(page)
    page.clock.install()
    page.goto("/")
    assert player.early_opening.is_visible()
    assert page.get_by_role("button", name="See how it works").is_visible()
    player.enter("no")
    page.clock.fast_forward(10_000)
    expect(player.last_turn).to_contain_text("END OF A ROAD")
    expect(player.notice).to_contain_text("storage is not answering")
