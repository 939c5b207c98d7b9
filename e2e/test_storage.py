"""The browser's storage: full, slow, denied, damaged, and as earlier releases left it."""

import json
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, Player, played
from e2e.test_saving import carried_by, rewind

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

# Another database of the same site takes all the room that there is.
FILL_UP = """async () => {
  const opening = indexedDB.open("ballast");
  opening.onupgradeneeded = () => opening.result.createObjectStore("all", { autoIncrement: true });
  await new Promise((opened) => { opening.onsuccess = opened; });
  const fits = (size) => new Promise((answer) => {
    const writing = opening.result.transaction("all", "readwrite");
    writing.objectStore("all").add(crypto.getRandomValues(new Uint8Array(size)));
    writing.oncomplete = () => answer(true);
    writing.onabort = () => answer(false);
  });
  for (let size = 2 ** 15; size >= 1; size /= 8) while (await fits(size));
  opening.result.close();
}"""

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


def set_quota(devtools, server, size):
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": server, "quotaSize": size})


def test_a_turn_waits_for_storage_but_not_for_ever(new_page):
    player = Player(new_page(**NARROW)).visit("/#" + played(["no"]).link())
    with slow_storage(player.page.context):
        player.play("in", "take lamp")
        expect(player.notice).to_contain_text("storage is not answering")
    expect(player.notices).to_have_count(0)

    # The page goes at the very moment that it shows the reply.
    player.log.evaluate(
        """(log) => new MutationObserver(() => {
          if (log.textContent.includes("PITCH DARK")) location.replace("/healthz");
        }).observe(log, { childList: true, subtree: true })"""
    )
    player.enter("xyzzy")
    player.page.wait_for_url("**/healthz")
    assert player.visit("/").typed() == ["no", "in", "take lamp", "xyzzy"]


def test_with_a_real_quota_used_up_no_turn_is_lost(new_page, server):
    player = Player(new_page(**NARROW))
    player.page.goto("/healthz")
    devtools = player.page.context.new_cdp_session(player.page)
    set_quota(devtools, server, 2**20)
    player.visit().play("no")
    expect(player.saved_games()).to_contain_text(["Turn 1"])
    player.press("Close")
    player.page.evaluate(FILL_UP)
    player.play("in", "take lamp")
    expect(player.notice).to_contain_text("storage is full")
    games = player.saved_games()
    assert pyadvent.restore(player.download("Download Colossal Cave")).turn == 3
    expect(games).to_contain_text(["Not saved"])
    player.press("Open Colossal Cave")  # Storage has less of it than the page has.
    player.enter("out")
    expect(player.log.locator(".typed")).to_have_text(["no", "in", "take lamp", "out"])

    with player.page.expect_event("dialog") as leaving:
        player.page.evaluate("setTimeout(() => location.reload())")
    assert leaving.value.type == "beforeunload"
    leaving.value.dismiss()
    player.press("New game")
    expect(player.teletype).to_contain_text("The game that you left could not be saved.")

    set_quota(devtools, server, 2**30)
    player.play("yes")
    expect(player.notices).to_have_count(0)
    player.reload()
    expect(player.saved_games()).to_contain_text(["Turn 1", "Turn 4"])


def test_a_broken_autosave_does_not_trap_the_player(new_page):
    player = Player(new_page(**NARROW)).visit()
    player.play("no", "in", "take lamp")
    expect(player.saved_games()).to_contain_text(["Turn 3"])
    player.page.evaluate(DAMAGE_PIECE, 3)
    player.reload()
    expect(player.notice).to_contain_text("The end of this save is damaged")
    assert player.typed() == ["no", "in"]

    player.page.evaluate(DAMAGE_PIECE, 0)
    player.reload()
    expect(player.alert).to_contain_text("Your last game could not be opened")
    player.play("yes")
    expect(player.saved_games()).to_contain_text(["Turn 1", "Turn 3"])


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


def test_storage_left_by_the_first_release_opens_whole(new_page):
    """That release kept every dropped file in the autosave. Unit tests open the other dumps."""
    frozen = json.loads((FROZEN / "storage-1-files.json").read_text())
    player = Player(new_page(**NARROW))
    player.page.goto("/healthz")
    player.page.evaluate(FILL_STORAGE, frozen)
    player.visit("/")
    for name, lines in frozen["games"].items():
        player.press("Saves", f"Open {name}")
        expect(player.log.locator(".typed")).to_have_text(lines)
        expect(player.notices).to_have_count(0)
        player.play("look")

    player.press("Saves")
    assert carried_by(player.download(f"Download {name}")) == frozen["carried"]
    player.press("Close")
    rewind(player, 0)
    player.play("look")
    player.reload()
    assert player.typed() == ["look"]
    for line, reply in frozen["unopened"].items():
        player.play(line)
        expect(player.last_turn).to_contain_text(reply)
