"""Never lose a game."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, Player, played

FROZEN = Path(__file__).parent / "data"

# Makes the storage as a release left it, without any of today's code.
FILL_STORAGE = """async ({ version, stores, settings }) => {
  for (const [key, value] of Object.entries(settings)) localStorage.setItem(key, value);
  const opening = indexedDB.open("pyadvent", version);
  opening.onupgradeneeded = () => {
    for (const [name, { keyPath, records }] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(name, { keyPath });
      for (const [key, value] of records) {
        const bytes = value.bytes && Uint8Array.from(atob(value.bytes), (c) => c.charCodeAt(0));
        store.put(bytes ?? value, keyPath ? undefined : key);
      }
    }
  };
  await new Promise((opened) => { opening.onsuccess = opened; });
  opening.result.close();
}"""

DAMAGE_PIECE = """(number) => new Promise((done) => {
  indexedDB.open("pyadvent").onsuccess = ({ target: { result } }) => {
    const stores = result.transaction("pieces", "readwrite");
    stores.objectStore("pieces").put(new Uint8Array([1, 2, 3]), [history.state.game, number]);
    stores.oncomplete = () => done(result.close());
  };
})"""

FILL_UP = """() => {
  window.add = IDBObjectStore.prototype.add;
  IDBObjectStore.prototype.add = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
MAKE_ROOM = "() => { IDBObjectStore.prototype.add = window.add; }"

# Every write waits behind this transaction, which lasts as long as its page.
HOG_STORAGE = """() => new Promise((begun) => {
  indexedDB.open("pyadvent").onsuccess = ({ target: { result } }) => {
    const pieces = result.transaction("pieces", "readwrite").objectStore("pieces");
    const again = () => { pieces.count().onsuccess = () => begun(again()); };
    again();
  };
})"""


@contextmanager
def slow_storage(context):
    with context.new_page() as hog:
        hog.goto("/healthz")
        hog.evaluate(HOG_STORAGE)
        yield


def test_no_game_is_destroyed_and_each_can_be_managed(new_page):
    player = Player(new_page(**NARROW)).visit()
    player.play("no", "in", "take food", "take lamp")
    player.press("Undo")
    expect(player.turns).to_have_count(4)
    story = player.log.text_content()

    other_tab = Player(player.page.context.new_page()).visit("/")
    assert other_tab.log.text_content() == story
    other_tab.play("out")
    expect(other_tab.status).to_contain_text("3 turns")
    expect(other_tab.saved_games()).to_contain_text(["3 turns"])
    player.play("take keys", "xyzzy")
    expect(player.saved_games()).to_contain_text(["4 turns", "3 turns"])
    other_tab.reload()
    assert other_tab.typed() == ["no", "in", "take food", "out"]
    other_tab.page.close()
    player.reload()
    assert player.typed() == ["no", "in", "take food", "take keys", "xyzzy"]

    player.page.goto("/#" + played(["yes"]).link())
    expect(player.turns).to_have_count(2)
    player.play("in")
    player.press("New game", "New game")
    expect(player.turns).to_have_count(1)
    player.drop({"other.for": "      ACCEPT 1, N\n1     FORMAT(I)\n      END\n"})
    expect(player.page).to_have_title("other · pyadvent")
    games = player.saved_games()
    expect(games).to_contain_text(
        ["other", "Inside building · 1 turn", "In the dark · 4 turns", re.compile("road.* 3 turns")]
    )
    expect(games).to_have_count(4)

    games.nth(2).get_by_role("button", name="Rename").click()
    player.page.keyboard.type("<i>Dark</i>\n")
    save = player.download("Download <i>Dark</i>")
    assert pyadvent.restore(save).turn == 5
    player.press("Delete <i>Dark</i>", "Delete for good")
    expect(games).to_have_count(3)
    games.last.get_by_role("button", name="Open").click()
    expect(player.last_turn).to_contain_text("END OF ROAD")

    player.upload({"name": "dark.pyadvent", "mimeType": "text/plain", "buffer": save})
    expect(player.last_turn).to_contain_text("PITCH DARK")
    expect(player.saved_games()).to_have_count(4)

    # A game that is deleted while it is being played comes back whole with its next turn.
    games.first.get_by_role("button", name="Delete").click()
    player.press("Delete for good", "Close")
    player.play("xyzzy")
    expect(player.saved_games()).to_have_count(4)
    player.reload()
    expect(player.turns).to_have_count(7)


def test_a_turn_that_was_shown_outlasts_a_page_that_goes_before_it_is_written(new_page):
    player = Player(new_page(**NARROW)).visit("/#" + played(["no"]).link())
    context = player.page.context
    with slow_storage(context):
        player.play("in", "take lamp")
        player.page.reload()
    expect(player.log.locator(".typed")).to_have_text(["no", "in", "take lamp"])

    # Another tab has taken the saved game on, which this one has yet to find out.
    other_tab = Player(context.new_page()).visit("/")
    other_tab.play("out")
    expect(other_tab.saved_games()).to_contain_text(["road"])
    other_tab.press("Close")
    with slow_storage(context):
        player.play("xyzzy")
        other_tab.play("s", "s")
        other_tab.press("New game")
        expect(other_tab.turns).to_have_count(1)
        other_tab.page.goto("/healthz")
        player.page.reload()
    expect(player.log.locator(".typed")).to_have_text(["no", "in", "take lamp", "xyzzy"])
    expect(player.saved_games()).to_have_text([re.compile("slit", re.I), re.compile("dark")])
    assert player.page.evaluate("localStorage.length") == 0


def test_turns_that_were_stored_late_do_not_displace_the_game_played_since(new_page):
    player = Player(new_page(**NARROW)).visit()
    player.play("no", "in")
    expect(player.saved_games()).to_contain_text(["1 turn"])
    player.press("Close")
    player.page.evaluate(FILL_UP)
    player.play("take lamp")
    player.page.add_init_script(f"if (location.search === '?full') ({FILL_UP})()")
    player.page.evaluate("history.replaceState(history.state, '', '?full')")
    player.reload()
    assert player.typed() == ["no", "in"]

    player.page.evaluate(MAKE_ROOM)
    player.page.evaluate("history.replaceState(history.state, '', '/')")
    player.play("out", "s")
    expect(player.saved_games()).to_contain_text(["3 turns"])
    player.reload()
    assert player.typed() == ["no", "in", "out", "s"]
    expect(player.saved_games()).to_contain_text(["3 turns", "2 turns"])


def test_the_picker_continues_a_game_that_was_left_unfinished(new_page):
    player = Player(new_page(**NARROW)).visit()
    player.play("no", "in")
    player.press("Programs", "Play The Garden")
    expect(player.page).to_have_title("The Garden · pyadvent")
    player.press("Programs", "Continue Colossal Cave")
    expect(player.log.locator(".typed")).to_have_text(["no", "in"])


def test_a_broken_autosave_does_not_trap_the_player(new_page):
    player = Player(new_page(**NARROW)).visit()
    player.play("no", "in", "take lamp")
    expect(player.saved_games()).to_contain_text(["2 turns"])
    player.page.evaluate(DAMAGE_PIECE, 3)
    player.reload()
    expect(player.notice).to_contain_text("The end of this save is damaged")
    assert player.typed() == ["no", "in"]

    player.page.evaluate(DAMAGE_PIECE, 0)
    player.reload()
    expect(player.alert).to_contain_text("Your last game could not be opened")
    player.play("yes")
    expect(player.saved_games()).to_contain_text(["0 turns", "2 turns"])


def test_play_goes_on_with_storage_denied_and_the_worker_killed(new_page):
    page = new_page(**NARROW)
    page.add_init_script(
        """for (const name of ["indexedDB", "localStorage"]) {
          const get = () => { throw new DOMException("", "SecurityError"); };
          Object.defineProperty(window, name, { get });
        }"""
    )
    player = Player(page).visit()
    player.play("no", "in", "take lamp")
    expect(player.notice).to_contain_text("denies the page storage")

    # It dies with a line in its hands.
    page.workers[0].evaluate("() => { self.onmessage = () => close(); }")
    player.enter("inventory")
    expect(player.last_turn).to_contain_text("BRASS LANTERN")
    player.press("New game")  # Nothing but this page has the game, so the page holds on to it.
    expect(player.teletype).to_contain_text("The game that you left could not be saved.")
    player.press("Go back")
    expect(player.last_turn).to_contain_text("BRASS LANTERN")
    player.press("Get a link")
    link = player.link_field.input_value()
    assert pyadvent.restore(link).turn == 4


def test_turns_played_while_storage_is_full_are_saved_once_there_is_room(new_page):
    player = Player(new_page(**NARROW)).visit()
    player.play("no")
    player.page.evaluate(FILL_UP)
    player.play("in", "take lamp")
    expect(player.notice).to_contain_text("storage is full")
    expect(player.button("Get a link")).to_be_visible()
    player.press("Saves", "Open Colossal Cave")  # Storage has less of it than the page has.
    player.enter("look")
    expect(player.last_turn.locator(".typed")).to_have_text("look")
    assert player.typed() == ["no", "in", "take lamp", "look"]
    player.press("Undo")
    expect(player.turns).to_have_count(4)

    player.page.evaluate(MAKE_ROOM)
    player.play("out")
    expect(player.notice).to_have_count(0)
    with player.page.expect_worker():
        player.page.workers[0].evaluate("setTimeout(() => close())")
    player.play("s")
    expect(player.saved_games()).to_contain_text(["4 turns"])
    expect(player.dialog.get_by_role("listitem")).to_have_count(1)
    player.reload()
    assert player.typed() == ["no", "in", "take lamp", "out", "s"]

    player.page.evaluate(FILL_UP)
    player.play("n")
    player.press("New game")
    expect(player.teletype).to_contain_text("The game that you left could not be saved.")
    player.page.evaluate(MAKE_ROOM)
    player.play("no")
    expect(player.page.locator(".slip")).to_have_count(0)
    expect(player.saved_games()).to_contain_text(["0 turns", "5 turns"])


@pytest.mark.parametrize("path", sorted(FROZEN.glob("storage-*.json")), ids=lambda path: path.stem)
def test_storage_left_by_a_release_opens_whole(new_page, path):
    frozen = json.loads(path.read_text())
    player = Player(new_page(**NARROW))
    player.page.goto("/healthz")
    player.page.evaluate(FILL_STORAGE, frozen)
    player.visit("/")
    expect(player.page.locator("html")).to_have_attribute("data-look", frozen["look"])
    for name, lines in frozen["games"].items():
        player.press("Saves", f"Open {name}")
        expect(player.log.locator(".typed")).to_have_text(lines)
        expect(player.page.locator(".slip")).to_have_count(0)
        player.play("look")
