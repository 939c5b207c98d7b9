"""Plays a first visit inside Pyodide, to learn what it prints and what each step of it needs."""

import _imp
import importlib
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

OUT = Path("/out")
FIRST_LINES = ["yes", "in", "take lamp", "undo", "inventory", "score", "xyzzy", "quit", "y"]
SENTENCE = "go into the building, then pick up the lamp"
# Any will do that is not shipped compiled.
OTHER_PROGRAM = "nim"


async def rehearse() -> None:
    """Write /out/rehearsal.json: see `Rehearsal` in archives.py."""
    sys.path += map(str, Path("/runtime/page").glob("*.whl"))
    import micropip

    [wheel] = OUT.glob("*.whl")
    await micropip.install(f"emfs:{wheel}", deps=False)
    opened = _record_opened_files()

    page = Page()
    opening = _first_game(page)
    files = sorted({path.partition("site-packages/")[2] for path in opened})
    modules = {"first": sorted(sys.modules)}
    page.start()
    page.play("no", SENTENCE)
    modules["english"] = sorted(sys.modules)
    page.start(OTHER_PROGRAM)
    modules["programs"] = sorted(sys.modules)
    _import_everything()
    modules["later"] = sorted(sys.modules)

    frozen = _imp._frozen_module_names()  # type: ignore[attr-defined]
    learnt = {"opening": opening, "files": files, "modules": modules, "frozen": frozen}
    (OUT / "rehearsal.json").write_text(json.dumps(learnt))


def _record_opened_files() -> list[str]:
    paths = []

    def record(event: str, details: tuple[object, ...]) -> None:
        if event == "open":
            paths.append(str(details[0]))

    sys.addaudithook(record)
    return paths


class Page:
    """Sends the messages that web/game/ does."""

    def __init__(self) -> None:
        from pyadvent.browser.dispatcher import Dispatcher
        from pyadvent.browser.session import Session

        self._dispatcher = Dispatcher(Session())

    def call(self, method: str, **params: object) -> Any:
        message = {"id": 0, "method": method, "params": params, "seconds": 600}
        reply = json.loads(self._dispatcher.handle(json.dumps(message))[0])
        if "result" not in reply:
            raise RuntimeError(f"{method} gave {reply}")
        return reply["result"]

    def start(self, name: str | None = None) -> Any:
        from pyadvent.programs.catalogue import DEFAULT

        self.call("opening.start", name=name or DEFAULT)
        self.call("game.play", input={"kind": "continue"})
        return self.call("game.update")

    def play(self, *lines: str) -> None:
        for line in lines:
            self.call("game.play", input={"kind": "line", "line": line, "english": True})
            self.call("game.update")


def _first_game(page: Page) -> dict[str, object]:
    """With keys and taps, and then again from its link. Gives the game as it opened."""
    importlib.import_module("pyadvent.browser.warm_up")
    opened = page.start()
    page.call("home.new_files")
    page.call("library.entries")
    for line in FIRST_LINES:
        page.call("touch.menu", ask={"topic": "word", "subject": "LAMP"}, english=True)
        page.play(line)
    page.call("opening.restore", save=page.call("saves.share")["fragment"], files={}, trusted=False)
    page.call("game.update")
    [turn] = opened["turns"]
    return {"game": opened["game"], "turn": turn}


def _import_everything() -> None:
    import pkgutil

    package = importlib.import_module("pyadvent")
    for module in pkgutil.walk_packages(package.__path__, "pyadvent."):
        with suppress(ModuleNotFoundError):  # Then the page does without it.
            importlib.import_module(module.name)
