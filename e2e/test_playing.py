"""The teletype, on the built-in cave and on programs of one's own."""

import re

from playwright.sync_api import expect

from e2e.player import CLOCK, NARROW, WINNING_LINES, Player, played

MENU = """\
      TYPE 1
1     FORMAT(' PICK <B>ONE</B>')
2     READ(5, 3, END=50) N
3     FORMAT(I)
      GO TO (10, 20, 30, 40, 50), N
10    PAUSE 'TEA'
      TYPE 11
11    FORMAT(' REFRESHED')
      GO TO 2
20    DO 21 I = 1, 5000
21    TYPE 22, I
22    FORMAT(' ALL WORK AND NO PLAY MAKES A DULL PROGRAM', I6)
      GO TO 2
30    K = K + 1
      GO TO 30
40    TYPE 41
41    FORMAT(' ABOUT TO FALL')
      DIMENSION M(1)
      M(N * 1000000) = 1
50    END
"""

# From within the page, as a busy machine might otherwise let the turn's budget run out first.
STOP_AT_ONCE = """(keys) => new MutationObserver(() => keys.querySelector(".stop")?.click())
  .observe(keys, { childList: true })"""

# Nothing more happens in the page from the moment that the paper changes.
FREEZE_AT_NEXT_REPLY = """(log) => new MutationObserver(() => {
  console.log("shown");
  for (;;);
}).observe(log, { childList: true, subtree: true })"""

WATCH_FOR_ASKING = """() => {
  window.asksBeforeLeaving = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  new MutationObserver(() => { window.askedMidway ||= asksBeforeLeaving(); })
    .observe(document.querySelector("[role=log]"), { childList: true, subtree: true });
}"""


def test_the_cave_is_won_starting_before_the_machine_is_ready(page):
    held = []
    page.route("**/*.wasm", lambda route: held.append(route))
    player = Player(page)
    page.goto(f"/?clock={CLOCK}")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(player.command).to_be_focused()
    for line in WINNING_LINES[:3]:
        player.enter(line)
    expect(page.locator(".queued .typed")).to_have_text(WINNING_LINES[:3])
    expect(player.turns).to_have_count(0)
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()

    expect(player.turns).to_have_count(4)
    page.keyboard.type("".join(f"{line}\n" for line in WINNING_LINES[3:20]))
    page.evaluate(WATCH_FOR_ASKING)
    player.paste("".join(f"{line}\n" for line in WINNING_LINES[20:]))
    expect(player.last_turn).to_contain_text("350 OUT OF 350")
    assert page.evaluate("[askedMidway, asksBeforeLeaving()]") == [True, False]
    expect(player.status).to_contain_text("Score 350/350")
    expect(player.button("Play again")).to_be_visible()
    expect(player.log.locator(".line").last).to_be_in_viewport(ratio=0.9)
    expected = "".join(turn.output for turn in played(WINNING_LINES).turns)
    assert " ".join(player.log.locator(".line").all_text_contents()).split() == expected.split()


def test_typing_history_completion_undo_settings_and_words_of_the_shell(new_page):
    player = Player(new_page(**NARROW)).visit()
    page, command = player.page, player.command
    expect(player.log).to_have_text(re.compile(r"^WELCOME TO ADVENTURE.*INSTRUCTIONS\?\s*$"))

    expect(player.status).to_have_count(0)

    command.fill("take la")  # The lamp has not been met, though the program knows the word.
    expect(player.button("Complete the word")).to_have_count(0)
    player.play("no", "  ín ", "")
    assert player.typed() == ["no", "in", ""]
    command.fill("take la")
    command.press("Tab")
    expect(command).to_have_value("take lamp")
    command.press("Enter")
    expect(player.status).to_contain_text(
        re.compile("Inside building.*Score 32/350.*lantern", re.I)
    )

    for refused, reason in [("x" * 133, "133 characters"), ("take 💡", "7-bit")]:
        player.enter(refused)
        expect(player.alert).to_contain_text(reason)
    expect(player.turns).to_have_count(5)

    command.fill("half")
    for key, line in [("Up", "take 💡"), ("Up", "x" * 133), ("Down", "take 💡"), ("Down", "half")]:
        command.press(f"Arrow{key}")
        expect(command).to_have_value(line)

    player.press("Undo")
    expect(player.status).not_to_contain_text("Carrying")
    player.press("Undo", "Undo")
    expect(player.turns).to_have_count(2)
    command.fill("take la")
    expect(player.button("Complete the word")).to_have_count(0)

    command.fill("")
    player.paste("in\r\ntake keys\nou")
    expect(player.last_turn).to_have_text(re.compile(r"take keys\s+OK"))
    expect(command).to_have_value("ou")
    expect(player.button("Complete the word")).to_be_visible()

    player.choose("Status line", "Completion", "Glass terminal")
    expect(player.status).to_have_count(0)
    expect(player.button("Complete the word")).to_have_count(0)
    size = "(log) => parseFloat(getComputedStyle(log).fontSize)"
    before = player.log.evaluate(size)
    player.press("Settings")
    player.dialog.get_by_label("Text size").fill("150")
    assert player.log.evaluate(size) == before * 1.5
    player.press("Close", "Share")
    turns = played(["no", "in", "take keys"]).turns
    transcript = turns[0].output + "".join(f"> {t.typed}\n{t.output}" for t in turns[1:])
    assert player.download("Download transcript").decode().endswith(transcript)

    player.press("Close")
    command.fill("out")  # It stays in the field until it is answered, but is sent once.
    command.evaluate("({ form }) => { form.requestSubmit(); form.requestSubmit(); }")
    expect(player.log.locator(".typed")).to_have_text(["no", "in", "take keys", "out", ""])
    expect(command).to_have_value("")

    # The words of the shell.
    player.press("Help")
    expect(player.dialog).to_contain_text("Plain English is on")
    player.press("Close", "New game")
    typed = player.log.locator(".turn > .typed")
    player.enter("No, thanks. In, then take all but the food. Undo")
    expect(player.log.locator(".aside")).to_contain_text('Took back "TAKE BOTTLE"')
    expect(typed).to_have_text(["No, thanks NO", "In", "TAKE KEYS", "TAKE LANTERN"])
    player.enter("hint")
    expect(page.get_by_role("complementary", name="Guide")).to_be_visible()
    expect(page.get_by_role("button", name="Give me a nudge")).to_be_focused()
    player.press("Guide")
    player.paste("restart\nyes\n")
    expect(typed).to_have_text(["yes"])
    player.press("Go back")
    expect(typed).to_have_count(4)

    # A player who has turned plain English off, as historic programs have it, is shown the way.
    player.choose("Plain English")
    player.reload()
    expect(page.locator("html")).to_have_attribute("data-look", "glass")
    player.play("undo")
    expect(player.notice).to_contain_text("no word UNDO")
    player.press("Use plain English")
    expect(typed).to_have_count(3)


def test_a_dropped_program_pauses_runs_away_stops_and_faults(new_page):
    player = Player(new_page(**NARROW)).visit()
    player.drop({"picture.png": b"\x89PNG\r\n\x1a\n"})
    expect(player.alert).to_contain_text("picture.png is not a program")
    player.drop({"menu.for": MENU})
    expect(player.log).to_have_text("PICK <B>ONE</B>")

    player.play("1")
    player.press("Continue")
    expect(player.last_turn).to_contain_text("REFRESHED")

    player.enter("2")
    expect(player.alert).to_contain_text("stands where it stood before that line")
    expect(player.turns).to_have_count(3)
    player.press("Keep running")
    expect(player.last_turn).to_contain_text("DULL PROGRAM 5000")
    player.press("Undo")
    expect(player.turns).to_have_count(3)

    expect(player.button("Stop")).to_have_count(0)
    player.teletype.locator(".keys").evaluate(STOP_AT_ONCE)
    player.paste("3\n1\n")  # The second line is typed ahead, and dropped by Stop.
    expect(player.notice).to_contain_text("Stopped.")
    expect(player.button("Stop")).to_have_count(0)

    player.enter("4")
    expect(player.alert).to_contain_text("M(N * 1000000) = 1")
    expect(player.last_turn).to_contain_text("ABOUT TO FALL")

    player.reload()  # Neither the fault nor the stopped turn has replaced the good autosave.
    assert player.typed() == ["1", "G"]
    player.play("1")
    player.press("Exit")
    expect(player.teletype).to_contain_text("The program has ended.")
    player.press("Undo", "Undo", "End input")
    expect(player.last_turn).to_contain_text("^Z")
    expect(player.button("Run again")).to_be_visible()

    player.drop({"wrong.for": "      GO TO 7\n      END\n", "table.dat": b"\xff\x00\xfe"})
    expect(player.page.locator(".notice.error")).to_contain_text("GO TO 7")
    expect(player.page.get_by_role("textbox", name="Source")).to_contain_text("GO TO 7")
    assert "table.dat" not in player.page.locator(".inspector").text_content()
    expect(player.teletype).to_contain_text("The editor takes only text, so it lacks table.dat")
    expect(player.log).to_contain_text("REFRESHED")


def test_a_turn_that_has_been_shown_survives_a_crash(new_page):
    player = Player(new_page(**NARROW)).visit()
    page = player.page
    player.play("no", "in")
    player.command.fill("take lamp")
    player.log.evaluate(FREEZE_AT_NEXT_REPLY)
    with page.expect_console_message(lambda message: message.text == "shown"):
        player.command.evaluate("({ form }) => void setTimeout(() => form.requestSubmit(), 100)")
    page.close()  # Being frozen, it is killed.
    player = Player(page.context.new_page()).visit("/")
    assert player.typed() == ["no", "in", "take lamp"]

    # Storage that cannot be opened has not lost the game.
    player.page.add_init_script("indexedDB.open = () => { throw new DOMException('Busy'); }")
    player.page.reload()
    expect(player.teletype).to_contain_text("Your saved games could not be read")
