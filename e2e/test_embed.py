"""`?embed`, with the code that Share gives, in a site of the test's own."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

import pyadvent
from e2e.debugger import WIDE, Debugger
from e2e.player import NARROW, PHONE, Player, played
from pyadvent.cli import main
from pyadvent.inspector import Inspector, tours
from pyadvent_server.imported import unlock_path
from pyadvent_server.keys import Key
from pyadvent_server.settings import Settings
from tests.server.live import serving, serving_folder

PYTHON = re.compile(r"worker|pyodide|snapshot|\.(wasm|whl|zip)$")
SERVER_KEY = "a key for the test of embeds, and no other"
STORED = """async () => {
  const database = await new Promise((opened) => {
    indexedDB.open("pyadvent").onsuccess = ({ target }) => opened(target.result);
  });
  const all = (name) => new Promise((read) => {
    const request = database.transaction(name).objectStore(name).getAll();
    request.onsuccess = () => read(request.result);
  });
  const stores = await Promise.all([...database.objectStoreNames].map(all));
  database.close();
  return JSON.stringify([stores, Object.entries(localStorage).sort(), await caches.keys()]);
}"""
OVERFLOW = """({ scrollWidth, scrollHeight }) =>
  [scrollWidth - innerWidth, scrollHeight - innerHeight]"""


@contextmanager
def blog(folder, *snippets):
    """Gives its port. At `localhost` it is another site; at 127.0.0.1, only another origin."""
    folder.mkdir(exist_ok=True)
    head = '<!doctype html><meta name="viewport" content="width=device-width"><input id="comment">'
    (folder / "index.html").write_text(f'{head}{"".join(snippets)}<p style="height: 3000px">')
    with serving_folder(folder) as host:
        yield host.port


def snippet(author):
    author.press("Share")
    author.unfold()
    code = author.dialog.get_by_role("textbox", name="Embed").input_value()
    author.press("Close")
    return code


def test_a_game_and_an_exhibit_play_in_one_page_and_leave_the_visitors_things_alone(
    new_page, tmp_path
):
    author = Debugger(new_page(**WIDE)).visit()
    author.choose("Glass")
    author.play("no", "in")
    game_code = snippet(author)
    author.tool("Why").click()
    author.tool("Step back").click()
    expect(author.command).to_have_attribute("placeholder", "in the middle of a turn")
    asked = "YOU ARE INSIDE A BUILDING"
    statement = author.current.first.text_content().strip()
    exhibit_code = snippet(author)
    author.page.goto("/healthz")
    stored = author.page.evaluate(STORED)

    page, requests = author.page.context.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    # The same site, so that the browser does not keep the frames' storage apart by itself.
    with blog(tmp_path, game_code, exhibit_code) as port:
        page.goto(f"http://127.0.0.1:{port}")
    game, exhibit = (page.frame_locator("iframe").nth(number) for number in (0, 1))
    expect(game.get_by_role("region", name="Colossal Cave")).to_contain_text("INSIDE A BUILDING")
    expect(exhibit.get_by_role("region")).to_contain_text(asked)
    expect(game.locator("html")).to_have_attribute("data-look", "paper")
    game.locator("body").hover()
    game.get_by_role("button", name="Play").focus()
    assert (list(filter(PYTHON.search, requests)), page.workers) == ([], [])

    page.keyboard.type("take lamp\n")
    player = Player(game)
    expect(player.log.locator(".typed")).to_have_text(["no", "in", "take lamp"])
    expect(game.get_by_role("banner")).to_have_count(0)
    expect(player.notices).to_have_count(0)
    link = game.get_by_role("link", name="Open in pyadvent")
    expect(link).not_to_have_attribute("href", re.compile(played(["no", "in"]).link()))
    assert pyadvent.restore(link.get_attribute("href")).turn == 3
    assert len(page.workers) == 1

    # The reader moves on while Python loads.
    exhibit.locator("body").click()
    page.locator("#comment").click()
    page.evaluate("scrollTo(0, 100)")
    reasons = exhibit.get_by_role("region", name="Why", exact=True)
    expect(reasons).to_contain_text(re.compile(f"{asked}.*travel.for"))
    expect(Player(exhibit).command).to_be_hidden()
    expect(page.locator("#comment")).to_be_focused()
    assert page.evaluate("[scrollY, history.length]") == [100, 2]
    for frame in (game, exhibit):
        assert frame.locator("html").evaluate(OVERFLOW) == [0, 0]
    assert author.page.evaluate(STORED) == stored

    exhibit.get_by_role("button", name="Close the reasons").click()
    expect(exhibit.locator("[aria-current=step]").first).to_contain_text(statement)
    expect(exhibit.get_by_role("region", name="Word", exact=True)).to_be_visible()

    with page.context.expect_page() as opened:
        exhibit.get_by_role("link", name="Open in pyadvent").click()
    expect(opened.value.get_by_role("banner")).to_be_visible()
    assert "?inspector=" in opened.value.url


def test_a_tour_shared_from_an_exported_site_plays_in_another_on_a_phone(new_page, tmp_path):
    captions = ['Is <b>this</b> "the" road?', "A lamp & some keys", "Now it is yours"]
    tour, inspector = tours.new("Getting the lamp"), Inspector(played([]))
    for line, caption in zip(["no", "in", "take lamp"], captions, strict=True):
        inspector.send(line)
        tours.add(tour, inspector, caption)
    assert main(["export", str(tmp_path / "site" / "cave")]) == 0
    with serving_folder(tmp_path / "site") as site:
        author = Debugger(new_page(**WIDE))
        author.visit(f"{site.url}/cave/#{tours.link(tour)}", more=False)
        code = snippet(author)
        author.page.close()

        page = new_page(**PHONE)
        with blog(tmp_path / "blog", code) as port:
            page.goto(f"http://localhost:{port}")
        frame = page.frame_locator("iframe")
        expect(frame.get_by_role("region", name="Getting the lamp")).to_contain_text(captions[0])
        assert page.workers == []
        frame.get_by_role("button", name="Start the tour").tap()
        card = frame.get_by_role("region", name="Tour", exact=True)
        for caption, onwards in zip(captions, ["Next", "Next", "Again"], strict=True):
            expect(card).to_contain_text(caption)
            expect(frame.locator("[aria-current=step]").first).to_be_in_viewport()
            expect(Player(frame).last_turn).to_be_in_viewport()
            link = frame.get_by_role("link", name="Open in pyadvent").get_attribute("href")
            Player(page).tap(card.get_by_role("button", name=onwards))
        assert link.startswith(f"{site.url}/cave/?at=3#pyadventtour")
        expect(card).to_contain_text(captions[0])
    for root in (page.locator("html"), frame.locator("html")):
        assert root.evaluate(OVERFLOW)[0] == 0
    assert page.evaluate("[scrollY, history.length]") == [0, 2]


def test_another_site_may_frame_an_embed_and_nothing_more(new_page, watch, tmp_path):
    imported = tmp_path / "imported" / ("a" * 64)
    imported.parent.mkdir()
    imported.write_text("C SOURCE")
    read_imported = f"async () => (await fetch('imported/{imported.name}')).status"
    page = new_page(**NARROW)
    with serving(tmp_path, sms_key=SERVER_KEY) as live:
        page.request.get(f"{live.url}/{unlock_path(Settings(), Key(SERVER_KEY))}")
        page.goto(f"{live.url}/?embed&program=garden")
        expect(page.get_by_role("heading")).to_have_text("The Garden")
        assert page.evaluate(read_imported) == 200

        headers = {"Content-Type": "application/octet-stream"}
        save = played(["no", "in"]).save()
        short = page.request.post(f"{live.url}/api/saves", data=save, headers=headers).json()["url"]
        frames = (f'<iframe src="{src}"></iframe>' for src in (f"{short}?embed", short, live.url))
        watch.allow("frame-ancestors 'self'")
        with blog(tmp_path / "blog", *frames) as port:
            page.goto(f"http://localhost:{port}")
        embed, *refused = (page.frame_locator("iframe").nth(number) for number in range(3))
        embed.locator("body").click()
        expect(Player(embed).log).to_contain_text("INSIDE A BUILDING")
        assert embed.locator("body").evaluate(read_imported) == 404
        for frame in refused:
            expect(Player(frame).command).to_have_count(0)
