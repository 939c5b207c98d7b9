"""The author's loop: the solver, playing after an edit, scripts, and stepping a world's lines."""

from playwright.sync_api import expect

from e2e.player import WIDE, Player

BELL = """title: Bell
map:
  A-b-Z
room b: Tower
  text: The rope is old.
  shut east: The door is stuck.
verb ring something
item bell
  in Tower
instead of ringing bell
  if in Tower
  say: Dong.
  open b east
"""


def test_the_authors_loop(new_page):
    page = new_page(**WIDE)
    player = Player(page).visit()
    player.press("World")
    panel = page.get_by_role("complementary", name="World")
    text = panel.get_by_role("textbox", name="World file")
    problems = panel.get_by_role("region", name="Problems")

    def write(world):
        text.press("ControlOrMeta+a")
        page.keyboard.insert_text(world)

    write(BELL)
    win = problems.get_by_role("listitem").filter(has_text="Won in 3 commands")
    win.get_by_role("button", name="Try it").click()
    expect(player.last_turn).to_contain_text("You have won!")
    player.press("Take back")
    expect(player.turns).to_have_count(3)

    # An answer goes with the text that it was for.
    write(BELL.replace("verb ring", "verb toll").replace("ringing", "tolling"))
    assert "ring bell" not in problems.inner_text()
    panel.get_by_role("button", name="Play").click()
    expect(player.notices).to_contain_text("Replayed 2 commands. 1 reply changed.")
    expect(player.turns).to_have_count(2)
    player.press("Show the change")
    expect(player.log.get_by_text("Was: Dong.")).to_be_visible()

    # The command that was refused is tried again.
    write(BELL.replace("old", "new").replace("  open b east\n", ""))
    panel.get_by_role("button", name="Play").dblclick(delay=100)
    expect(player.log.locator("mark")).to_have_text(["new", "Dong."])
    expect(player.log.locator("del").first).to_have_text("old")
    expect(problems).to_contain_text("There is no way to win")

    panel.get_by_role("button", name="Make a script").dblclick()
    expect(text).to_contain_text("script: Playthrough 1")
    expect(problems).to_contain_text("The script passes.")
    text.press("ControlOrMeta+End")
    page.keyboard.insert_text("  win\n")
    expect(problems).to_contain_text('the script says "win"')
    player.press("New game")
    expect(player.turns).to_have_count(1)

    player.play("e")
    player.press("Inspector")
    inspector = page.get_by_role("complementary", name="Inspector")
    executing = inspector.locator('[aria-current="step"]')
    inspector.locator(".cm-lineNumbers").get_by_text("11", exact=True).first.click()
    expect(inspector.get_by_title("Breakpoint", exact=True)).to_be_visible()
    player.enter("ring bell")
    expect(executing).to_have_text("if in Tower")
    inspector.get_by_role("button", name="Step", exact=True).click()
    expect(executing).to_have_text("say: Dong.")
    inspector.get_by_role("button", name="FORTRAN").click()
    expect(executing).to_have_text("CALL SAY('Dong.')")

    friend = Player(new_page(**WIDE)).visit(player.link()).page
    executing = friend.locator('[aria-current="step"]')
    expect(executing).to_have_text("CALL SAY('Dong.')")
    friend.get_by_role("button", name="FORTRAN").click()
    friend.get_by_role("button", name="Step back").click()
    expect(executing).to_have_text("if in Tower")
    friend.get_by_role("button", name="Run on").first.click()
    friend.get_by_role("log").get_by_text("Dong.").click()
    expect(friend.get_by_role("region", name="Why")).to_contain_text("if in Toweryes")
