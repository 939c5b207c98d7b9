"""The steps of Python's start, which boot.ts and snapshot-worker.ts call."""

import gc
import importlib
import json
import sys
import zipimport
from pathlib import Path

from pyodide.ffi import to_js

gc.disable()  # Imports make no garbage, and collecting slows them.


async def install(wheel):
    importlib.invalidate_caches()  # micropip's files came after their folder was listed.
    import micropip

    await micropip.install(f"emfs:{wheel}", deps=False)


def warm_up():
    importlib.invalidate_caches()
    from pyadvent.browser.warm_up import warm_up

    warm_up().view  # noqa: B018 (the first turn needs the lens)


def make_handler(archives, fetch_now):
    """The function that answers the page: see `Handler` in boot.ts."""
    if "random" in sys.modules:
        sys.modules["random"].seed()  # Or each return to a snapshot would draw the same numbers.
    sys.meta_path.append(OnDemandFinder(json.loads(archives), fetch_now))
    from pyadvent.browser.dispatcher import Dispatcher
    from pyadvent.browser.session import Session

    dispatcher = Dispatcher(Session())

    def handle(text, *attachments):
        text, replied = dispatcher.handle(text, [each.to_bytes() for each in attachments])
        return to_js([text, *replied])

    gc.freeze()
    gc.enable()
    return handle


class OnDemandFinder:
    """Fetches an archive when one of its modules is first imported."""

    def __init__(self, archives, fetch_now):
        self.archives = {module: path for path, modules in archives.items() for module in modules}
        self.fetch_now = fetch_now
        self.fetched = {}

    def find_spec(self, name, path=None, target=None):
        archive = self.archives.get(name)
        if archive is None:
            return None
        if not self.fetched.get(archive):
            self.fetched[archive] = self.fetch_now(archive)
        if not self.fetched[archive]:
            from pyadvent.errors import Error

            raise Error(f"{Path(archive).name} could not be downloaded. Try again when online.")
        folder = Path(self.fetched[archive], *name.split(".")[:-1])
        return zipimport.zipimporter(str(folder)).find_spec(name)
