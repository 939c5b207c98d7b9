"""Screen readers, the keyboard, contrast and motion."""

from pathlib import Path

from playwright.sync_api import expect

from e2e.player import NARROW, Player, played

AXE = Path(__file__).parent.parent / "node_modules" / "axe-core" / "axe.min.js"

# Records every change that a screen reader would announce, wherever on the page it is.
LISTEN = """() => {
  window.heard = [];
  const LIVE = "[aria-live], [role=log], [role=status], [role=alert], output";
  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const region = (target.closest ? target : target.parentElement)?.closest(LIVE);
      if (region && region.ariaLive !== "off") heard.push(region.textContent);
    }
  }).observe(document.body, { childList: true, characterData: true, subtree: true });
}"""

VIOLATIONS = """async (options) => {
  const { violations, passes } = await axe.run({ elementRef: true, ...options });
  const contrast = passes.find(({ id }) => id === "color-contrast");
  const covered = document.querySelector(".above"); // The map leaves too little of the paper.
  const sawInk = contrast.nodes.some(({ element }) => element.matches(".line, dialog *"));
  return violations
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))
    .concat(sawInk || covered ? [] : "the contrast of the paper was not measured");
}"""

# axe cannot see through the paper's grain, so it is shown the plain colours.
PLAIN_PAPER = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`.teletype *, .paper::before { background-image: none !important; }
    .paper::before, .ghost { display: none; }`);
  document.adoptedStyleSheets = [sheet];
}"""


def test_each_reply_is_read_once_and_whole_and_the_keyboard_reaches_every_control(new_page):
    page = new_page(**NARROW)
    player = Player(page).visit()
    player.play("no")
    controls = page.locator("button:enabled:visible, input:visible, [tabindex='0']:visible")
    for _ in range(controls.count() + 1):
        page.keyboard.press("Tab")
        page.evaluate("document.activeElement.dataset.reached = true")
    expect(controls.and_(page.locator(":not([data-reached])"))).to_have_count(0)

    player.button("Share").press("Enter")
    expect(player.button("Copy")).to_be_focused()
    page.keyboard.press("Escape")
    expect(player.button("Share")).to_be_focused()
    page.keyboard.type("in\n")  # Typing finds its way to the input.
    expect(player.last_turn).to_contain_text("INSIDE A BUILDING")

    page.evaluate(LISTEN)
    player.play("out", "xyzzy", "xyzzy")
    player.choose("110 baud", "Sound")
    player.play("help")
    replies = [turn.output.strip() for turn in played([*player.typed()]).turns[3:]]
    ending = replies[-1].splitlines()[-1]
    expect(player.last_turn).to_contain_text(replies[-1][:6])
    expect(player.last_turn).not_to_contain_text(ending)
    page.keyboard.press("Shift")
    expect(player.last_turn).to_contain_text(ending, timeout=20_000)
    assert [text.split() for text in page.evaluate("heard")] == [text.split() for text in replies]

    page.emulate_media(reduced_motion="reduce")
    player.play("help")
    assert ending in player.last_turn.text_content()


def test_axe_finds_no_violation_in_either_look_with_each_panel_and_dialog(page):
    player = Player(page).visit()
    player.play("no", "in", "take lamp")
    player.choose("Buttons and menus")
    player.press("Rewind")
    player.enter("€")
    expect(player.alert).to_be_visible()
    page.evaluate(AXE.read_text())
    page.evaluate(PLAIN_PAPER)
    found = {}

    def check(where):
        for scheme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
            page.emulate_media(color_scheme=scheme)
            found.update(dict.fromkeys(page.evaluate(VIOLATIONS, rules), f"{where}, {scheme}"))

    for name in ("Inspector", "World", "Guide", "Map"):
        if name != "Inspector":  # It opens by itself.
            player.press(name)
        expect(page.locator(".panel-wait:visible")).to_have_count(0)
        check(name)
    player.press("Map")
    player.choose("Glass terminal")
    check("Glass terminal")
    player.press("Guide")
    for name in ("Programs", "Saves", "Share", "Settings", "Help"):
        player.press(name)
        expect(player.dialog).not_to_contain_text("Loading…")
        if name in ("Programs", "Share", "Settings"):
            player.unfold()
        check(name)
        player.press("Close")
    assert not found, "\n".join(f"{where}: {fault}" for fault, where in found.items())
