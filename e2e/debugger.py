"""Use the inspector's panel as its user does."""

from pathlib import Path

from playwright.sync_api import expect

from e2e.player import CLOCK, Player

WIDE = {"viewport": {"width": 1440, "height": 900}}

# Keeps hold of the worker, so that a test can read the memory of the very machine on the page.
_KEEP_WORKER = """window.Worker = class extends Worker {
  constructor(...options) { super(...options); window.python = this; }
}"""

_MEMORY = """() => new Promise((done) => {
  python.addEventListener("message", ({ data }) => {
    const { id, result } = JSON.parse(data.json ?? "{}");
    if (id === -1) done(result.tab.rows.map((row) => row.octal).join(" "));
  });
  const params = { tab: "memory", window: { first: 0, count: 2 ** 18 }, stored: null };
  const json = JSON.stringify({ id: -1, method: "inspector.view", params });
  python.postMessage({ json, attachments: [] });
})"""

_AXE = Path(__file__).parent.parent / "node_modules" / "axe-core" / "axe.min.js"
_VIOLATIONS = """async (within) => {
  const { violations } = await axe.run(within, { resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


class Debugger(Player):
    def __init__(self, page):
        super().__init__(page)
        page.add_init_script(_KEEP_WORKER)
        self.panel = page.locator(".inspector")
        self.sentence = self.panel.locator(".inspector-status")
        self.current = self.panel.locator("[aria-current=step]")
        self.source = self.panel.get_by_role("textbox", name="Source")
        self.word = self.panel.get_by_role("region", name="Word", exact=True)
        self.more = self.tool("More controls")
        self.details = self.panel.get_by_role("tabpanel")

    def visit(self, address=f"/?clock={CLOCK}", *, more=True):
        """Go there, and wait for the panel, opening it and all its controls if need be."""
        super().visit(address)
        if self.button("Inspector").get_attribute("aria-expanded") == "false":
            self.press("Inspector")
        expect(self.panel.locator(".word:not(.waiting)")).to_be_attached()
        if more and self.more.get_attribute("aria-expanded") == "false":
            self.more.click()
        return self

    def tool(self, name):
        return self.panel.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.panel.get_by_label(name, exact=True)

    def answer(self, name, text):
        self.field(name).fill(text)
        self.field(name).press("Enter")

    def tab(self, name):
        self.panel.get_by_role("tab", name=name).click()

    def line(self, routine, text):
        """The first line with this text, at or after the routine's heading."""
        self.field("File").select_option(label=routine)
        expect(self.source.locator(".cm-activeLine")).to_contain_text(routine)
        lines = self.source.locator(".cm-activeLine ~ .cm-line")
        return lines.filter(has_text=text).first

    def click_gutter(self, line):
        line.scroll_into_view_if_needed()
        box = line.bounding_box()
        self.page.mouse.click(box["x"] - 40, box["y"] + 8)

    def choose_word(self, name):
        self.tab("Variables")
        self.field("Which words to list").select_option(label="All of memory")
        self.answer("Name or octal address", name)
        expect(self.word.get_by_role("heading")).to_have_text(name)

    def expect_moment(self, job):
        """Wait until the panel shows the moment at which this job stands."""
        state = "midway" if job.running else job.waiting or "finished"
        moment = f"{job.turn} {job.machine.count} {state}"
        expect(self.panel).to_have_attribute("data-moment", moment)

    def memory(self):
        return self.page.evaluate(_MEMORY).split()

    def violations(self, within):
        """What axe-core finds wrong inside the elements that a selector matches."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE.read_text())
        return self.page.evaluate(_VIOLATIONS, within)
