"""Links, and whoever opens them."""

import io
import random
import re
import struct
import zlib

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import pyadvent
from e2e.player import NARROW, PHONE, WINNING_LINES, Player, played
from pyadvent.job import frames, saves
from pyadvent.job.job import CAP, UNLIMITED

LINES = ["no", "in", "take lamp", "xyzzy"]
READER = """\
      CALL IFILE(1, 'NOTE')
      READ(1, 1) WORD
1     FORMAT(A5)
2     TYPE 3, WORD
3     FORMAT(' READ ', A5)
      ACCEPT 1, WORD
      GO TO 2
      END
"""


def scanned(player):
    """The text of the QR code, as a camera would see it on the screen."""
    picture = player.dialog.get_by_role("img", name="QR code").screenshot()
    return zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text


def test_the_recipient_sees_the_story_rewinds_it_and_plays_on_in_a_copy(new_page):
    sender = Player(new_page(permissions=["clipboard-read", "clipboard-write"], **NARROW)).visit()
    sender.play(*LINES)
    sender.press("Share")
    expect(sender.dialog).to_contain_text("works on this computer alone")
    sender.press("Copy")
    link = sender.page.evaluate("navigator.clipboard.readText()")
    assert pyadvent.restore(link).output == played(LINES).output
    assert scanned(sender) == link
    sender.press("Make a short link")
    short_link = sender.dialog.get_by_role("textbox", name="Short link").input_value()
    assert re.search(r"/s/[\w-]+$", short_link)
    assert scanned(sender) == short_link
    sender.press("Close")

    recipient = Player(new_page(**NARROW))
    recipient.page.route("**/api/**", lambda route: route.abort())  # A long link needs no server.
    recipient.visit(link)
    assert recipient.log.text_content() == sender.log.text_content()
    recipient.press("Rewind")
    slider = recipient.page.get_by_role("slider", name="Rewind to turn")
    for turn in (3, 0):
        slider.fill(str(turn))
        expect(recipient.turns).to_have_count(turn + 1)
    for key in ("Right", "Right", "Right", "Left"):  # Faster than the game follows.
        recipient.page.keyboard.press(f"Arrow{key}")
    expect(recipient.turns).to_have_count(3)
    expect(slider).to_have_value("2")
    # The paper may still be on its way to that turn and back, so its turns cannot be counted yet.
    recipient.enter("take keys")
    expect(recipient.last_turn.locator(".typed")).to_have_text("take keys")
    expect(recipient.turns).to_have_count(4)
    expect(recipient.page).not_to_have_url(re.compile("#"))
    recipient.play("out")

    recipient.reload()
    assert recipient.typed() == ["no", "in", "take keys", "out"]
    expect(recipient.saved_games()).to_have_count(2)  # The story as it was sent is still there.
    recipient.page.unroute_all()
    recipient.visit(short_link)
    assert recipient.typed() == sender.typed() == LINES

    sender.drop({"reader.for": READER, "note.dat": "HELLO\n", "diary.dat": "PRIVATE\n"})
    expect(sender.log).to_have_text("READ HELLO")
    sender.press("Share")
    expect(sender.dialog).to_contain_text("It carries these files: reader.for, NOTE.DAT.")
    sender.press("Close")
    recipient.play("look")  # This takes the short link out of the address.
    expect(recipient.page).not_to_have_url(re.compile("save="))
    recipient.page.evaluate("window.neverReloaded = true")
    for _ in range(2):  # A second link in the same tab, and then that link again.
        recipient.page.goto(sender.link())
        expect(recipient.log).to_have_text("READ HELLO")
        recipient.play("AGAIN")
        expect(recipient.page).not_to_have_url(re.compile("#"))
    assert recipient.page.evaluate("window.neverReloaded")


def from_a_newer_version(save):
    packed = save[len(frames.MAGIC) + 9 : -1]
    head = struct.pack(">BII", 99, len(packed), zlib.crc32(bytes([99]) + packed))
    return frames.to_link(frames.MAGIC + head + packed + b"\0")


def test_a_bad_link_says_what_is_wrong_and_never_opens_another_game(new_page):
    job = played(LINES)
    link = job.link()
    player = Player(new_page(**NARROW))
    held = []
    player.page.route("**/*.wasm", lambda route: held.append(route))
    player.page.goto(f"/#{link[:-12]}")
    player.enter("no")
    player.press("Share")  # This too waits behind the link, and must be answered.
    while not held:
        player.page.wait_for_timeout(50)
    held[0].continue_()
    player.page.unroute_all()
    expect(player.dialog).to_contain_text("No game is open")
    player.press("Close")
    expect(player.alert).to_contain_text("cut off")
    for bad, cause in [
        (link[:40] + ("B" if link[40] == "A" else "A") + link[41:], "damaged"),
        (from_a_newer_version(job.save()), "newer version"),
        ("chapter-3", "not a pyadvent save"),
    ]:
        player.page.goto(f"/#{bad}")
        expect(player.alert).to_contain_text(cause)
        expect(player.turns).to_have_count(0)

    player.page.goto("/?save=" + "A" * 22)
    expect(player.alert).to_be_visible()
    expect(player.turns).to_have_count(0)
    player.press("Start a new game")
    expect(player.turns).to_have_count(1)

    # tests/web/links.test.ts has the other ways in which a link is cut, or changed by mail.
    player.play("yes")
    player.page.goto("/?save=")
    expect(player.alert).to_contain_text("cut off")
    expect(player.turns).to_have_count(0)


def test_long_games_and_large_ones_are_shared(new_page):
    link = played(WINNING_LINES).link()
    player = Player(new_page(**PHONE)).visit(f"/%23{link[:30]} {link[30:]}>")  # as mail leaves it
    expect(player.last_turn).to_contain_text("350 OUT OF 350")
    player.press("Map")
    expect(player.page.locator(".panel-wait:visible")).to_have_count(0)
    player.press("Share")
    expect(player.link_field).to_have_value(re.compile(r"/\?map=explored#"))
    player.dialog.get_by_label("The game").click()
    expect(player.link_field).to_have_value(re.compile("/#"))
    assert scanned(player) == player.link_field.input_value()
    player.page.go_back()
    expect(player.dialog).to_have_count(0)
    player.press("Map")

    noise = random.Random(1).randbytes(900_000).hex("\n", 30)
    player.drop({"reader.for": READER, "note.dat": f"HELLO\n{noise}\n"})
    expect(player.log).to_have_text("READ HELLO")
    player.press("Share")
    expect(player.dialog).to_contain_text("too large for a link")
    expect(player.link_field).to_have_count(0)
    assert "READ HELLO" in pyadvent.restore(player.download("Save as a file")).output

    # A link past the cap on a replay opens if its recipient wishes.
    player.press("Close")
    source = f"\tDO 1 I=1,{CAP.statements + 10**6}\n1\tCONTINUE\n\tTYPE *,I\n\tEND\n"
    job = pyadvent.start(pyadvent.Program("long", [("long.for", source)]), budget=UNLIMITED)
    player.page.goto(f"/#{frames.to_link(saves.write(job.journal()))}")
    expect(player.alert).to_contain_text("replaying it takes more than")
    expect(player.log).to_have_text("READ HELLO")
    player.press("Open it anyway")
    expect(player.last_turn).to_contain_text(job.output.strip())
