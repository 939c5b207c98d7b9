"""The page goes on working while the browser translates it."""

from playwright.sync_api import expect

from e2e.player import WIDE, Player

# As Chrome does, this swaps each text node that may be translated for two nested <font> elements.
TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const parent = text.parentElement;
    if (!text.data.trim() || !parent.translate || parent.closest("font, svg, code")) continue;
    const [outer, inner] = [document.createElement("font"), document.createElement("font")];
    inner.textContent = `«${text.data}»`;
    outer.append(inner);
    text.replaceWith(outer);
  }
}"""

SHOW_ORIGINAL = """() => {
  for (const inner of document.querySelectorAll("font > font")) {
    inner.parentElement.replaceWith(inner.textContent.slice(1, -1));
  }
}"""


def test_a_translated_page_keeps_up_with_the_game(new_page):
    player = Player(new_page(**WIDE)).visit()
    page = player.page
    player.play("no", "in")
    expect(page.get_by_role("textbox", name="Source")).to_be_visible()
    page.evaluate(TRANSLATE)
    expect(player.last_turn).to_contain_text("«YOU ARE INSIDE A BUILDING")
    expect(player.button("«Help»")).to_be_visible()

    player.play("take lamp", "out")
    expect(player.status).to_have_text("End of roadScore 32/350 · Turn 4Carrying brass lantern")
    page.evaluate(TRANSLATE)
    expect(player.status).to_contain_text("«End of road»")
    expect(player.last_turn.locator(".typed")).to_have_text("out")  # It is typed in English.

    player.play("in", "take keys")
    expect(player.status).to_contain_text("Carrying set of keys, brass lantern")
    page.evaluate(SHOW_ORIGINAL)
    player.play("drop lamp")
    expect(player.status).to_have_text("Inside buildingScore 32/350 · Turn 7Carrying set of keys")
    expect(page.locator(".bar")).to_contain_text("ProgramsNew gameSaves")

    # The inspector's sentences gain and lose parts as it moves.
    inspector = page.get_by_role("complementary", name="Inspector")
    expect(inspector).to_contain_text("is waiting for you to type")
    page.evaluate(TRANSLATE)
    page.get_by_role("textbox", name="Source").press("Alt+F11")
    expect(inspector).to_contain_text("Stopped before line")
    expect(inspector).not_to_contain_text("is waiting for you to type")
