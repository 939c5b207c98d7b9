"""Use the page as a player does."""

from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from playwright.sync_api import expect

from tests.job.games import CLOCK, inputs, play

WINNING_LINES = inputs("woods-win")
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
# Too narrow for a panel to open by itself, which spares tests the time that it takes to load.
NARROW = {"viewport": {"width": 900, "height": 700}}
WIDE = {"viewport": {"width": 1440, "height": 850}}
# A phone's bar has no room for these.
IN_MENU = ("Programs", "New game", "Saves", "Share", "Settings", "Help", "World")
DOUBLE_TAP_MS = 350

_DROPPED = TemporaryDirectory()  # The page reads a file some time after it is dropped.

_PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""
_MIDDLE_OF = """({ firstChild: text }, word) => {
  const range = new Range();
  range.setStart(text, text.data.search(`\\\\b${word}\\\\b`));
  range.setEnd(text, range.startOffset + word.length);
  const { x, y, width, height } = range.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


def played(lines, program="cave"):
    """The same game under CPython."""
    return play(program, *lines)


class Player:
    def __init__(self, page):
        self.page = page
        self.log = page.get_by_role("log", name="Teletype")
        self.command = page.get_by_role("textbox", name="Command", exact=True)
        # The opening that is printed while Python starts is no sign that the game is there.
        self.early_opening = self.log.locator(".early .turn")
        self.turns = self.log.locator(".printed:not(.early) .turn")
        self.last_turn = self.turns.last
        self.teletype = page.get_by_role("main")
        self.status = self.teletype.get_by_role("region", name="Status")
        self.alert = self.teletype.get_by_role("alert")
        self.notice = self.teletype.get_by_role("status")
        self.notices = self.teletype.locator(".notice")
        self.dialog = page.get_by_role("dialog")
        self.link_field = self.dialog.get_by_role("textbox", name="Link", exact=True)

    def visit(self, address=f"/?clock={CLOCK}"):
        """Go there, and wait for the game."""
        self.page.goto(address)
        expect(self.last_turn).to_be_attached()
        return self

    def reload(self):
        self.page.reload()
        expect(self.last_turn).to_be_attached()

    def enter(self, line):
        self.command.fill(line)
        self.command.press("Enter")

    def paste(self, text):
        self.command.evaluate(_PASTE, text)

    def play(self, *lines):
        """Type lines that each cost a turn, and wait for the last reply."""
        count = self.turns.count()
        for line in lines:
            self.enter(line)
        expect(self.turns).to_have_count(count + len(lines))

    def tap(self, target):
        """And wait, so that the next tap is not the second of a double tap."""
        target.tap()
        self.page.wait_for_timeout(DOUBLE_TAP_MS)

    def tap_word(self, word):
        """Where the last turn has it."""
        line = self.last_turn.locator(".line", has_text=word).last
        line.scroll_into_view_if_needed()
        self.page.touchscreen.tap(*line.evaluate(_MIDDLE_OF, word))

    def typed(self):
        return self.log.locator(".typed").all_text_contents()

    def button(self, name):
        """A button of the open dialog, or else of the bar or the teletype."""
        within = self.dialog if self.dialog.count() else self.page.locator(".bar, main")
        return within.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            if name == "World" and not self.page.locator(".bar button", has_text=name).count():
                self.press("Programs", "Make a world")
                continue
            if name in IN_MENU and not self.dialog.count() and self.button("Menu").is_visible():
                self.button("Menu").click()
            self.button(name).click()
            if name == "Close":
                expect(self.dialog).to_have_count(0)

    def unfold(self):
        """Show all that the open dialog has folded."""
        folds = self.dialog.locator("details")
        folds.first.wait_for()
        folds.evaluate_all("(folds) => { for (const fold of folds) fold.open = true; }")

    def download(self, name):
        if name in ("Save as a file", "Download transcript"):
            self.unfold()
        with self.page.expect_download() as started:
            self.press(name)
        return Path(started.value.path()).read_bytes()

    def upload(self, files):
        self.press("Saves")
        with self.page.expect_file_chooser() as chooser:
            self.press("Upload a save")
        chooser.value.set_files(files)
        expect(self.dialog).to_have_count(0)

    def drop(self, files, on=None):
        """Drag real files to the middle of `on`: by default the panel, or else the teletype."""
        folder = Path(mkdtemp(dir=_DROPPED.name))
        for name, content in files.items():
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        box = (on or self.page.locator("main, aside").filter(visible=True).last).bounding_box()
        drag = {
            "x": box["x"] + box["width"] / 2,
            "y": box["y"] + box["height"] / 2,
            "data": {
                "items": [],
                "files": [str(folder / name) for name in files],
                "dragOperationsMask": 1,  # copy
            },
        }
        mouse = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            mouse.send("Input.dispatchDragEvent", {"type": step, **drag})
        mouse.detach()

    def link(self):
        self.press("Share")
        link = self.link_field.input_value()
        self.press("Close")
        return link

    def choose(self, *labels):
        """Click these in the settings."""
        self.press("Settings")
        self.unfold()
        for label in labels:
            self.dialog.get_by_label(label).click()
        self.press("Close")

    def saved_games(self):
        """Opens the list."""
        self.press("Saves")
        return self.dialog.get_by_role("listitem")
