"""Markup, damage and excess, wherever the page takes something in."""

from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, Player, played
from pyadvent import UNLIMITED, Program

MARKUP = "<img id=leak src=x><b id=leak>&amp;"
ECHO = f"""\
      DIMENSION LINE(8)
      PAUSE '{MARKUP}'
1     ACCEPT 2, LINE
2     FORMAT(8A5)
      TYPE 3, LINE
3     FORMAT(1X, 8A5)
      GO TO 1
      END
"""
LONG_OUTPUT = """\
      DO 1 I = 1, 1100
1     TYPE 2, I
2     FORMAT(1X, 199('WORD '), I4)
      END
"""
LINES = ["no", "in", "take lamp"]

# Notes an element made from the markup, however briefly it was on the page.
WATCH_FOR_LEAKS = """window.leaked = false;
new MutationObserver(() => { leaked ||= document.querySelector("[id=leak i]") !== null; })
  .observe(document, { childList: true, subtree: true });"""


def test_markup_stays_text_and_what_is_refused_loses_nothing(new_page, tmp_path):
    page = new_page(**NARROW)
    page.add_init_script(WATCH_FOR_LEAKS)
    stranger = pyadvent.start(Program(MARKUP, [(f"{MARKUP}.for", ECHO)]))
    player = Player(page).visit(f"/#{stranger.link()}")
    expect(page.locator(".masthead h2")).to_have_text(MARKUP)
    expect(player.log).to_contain_text(MARKUP)
    player.play("G", MARKUP)
    expect(player.last_turn.locator(".typed")).to_have_text(MARKUP)
    expect(player.last_turn.locator(".line")).to_have_text(MARKUP.upper())
    player.press("Share")
    expect(player.dialog).to_contain_text(f"{MARKUP}.for")
    player.press("Close", "Saves", f"Rename {MARKUP}")
    page.keyboard.insert_text(f"My {MARKUP}")
    page.keyboard.press("Enter")
    expect(player.dialog.locator("strong")).to_have_text(f"My {MARKUP}")
    player.press("Close")

    save = played(LINES).save()
    for files, message in [
        ({f"{MARKUP}.png": b"\x89PNG"}, f"{MARKUP}.png is not a program"),
        ({f"{MARKUP}.pyadvent": save[:-9]}, f"{MARKUP}.pyadvent: This save"),
        ({"empty.pyadvent": b""}, "empty.pyadvent: "),
        ({"broken.zip": b"PK\3\4" + bytes(50)}, "broken.zip"),
        ({f"{number}.for": "" for number in range(501)}, "500 files at a time"),
    ]:
        player.drop(files)
        expect(player.alert.filter(has_text=message)).to_be_visible()

    with (tmp_path / "film.pyadvent").open("wb") as film:
        film.truncate(2**30)
    player.upload(film.name)
    expect(player.alert.filter(has_text="32 MB of files at a time")).to_be_visible()
    player.paste("look\n" * 100_000)
    expect(player.alert.filter(has_text="5000 pasted lines")).to_be_visible()
    link = stranger.link()
    page.goto(f"/#{link[:40]}{'A' * 1_000_000}{link[40:]}")
    expect(player.alert.filter(has_text="damaged")).to_be_visible()

    player.play("STILL HERE")
    assert player.typed() == ["G", MARKUP, "STILL HERE"]

    # A damaged save is named, though a sound one opens after it.
    player.drop({"torn.pyadvent": save[:-9], "sound.pyadvent": save, "picture.png": b"\x89PNG"})
    expect(player.alert).to_contain_text("torn.pyadvent")
    assert player.typed() == LINES
    expect(player.saved_games()).to_contain_text([f"Turn {len(LINES)}", f"My {MARKUP}"])
    player.press("Close")

    # A link with very long output is drawn from its end.
    long_output = pyadvent.start(
        Program("long_output", [("long_output.for", LONG_OUTPUT)]), budget=UNLIMITED
    )
    page.goto(f"/#{long_output.link()}")
    lines = player.log.locator(".line")
    expect(lines).to_have_count(1000)
    expect(lines.last).to_contain_text("1100")
    player.press("Show 100,000 more characters")
    expect(lines).to_have_count(1100)
    assert page.evaluate("leaked") is False
