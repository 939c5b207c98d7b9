"""The steps of Python's start, which boot.ts and snapshot-worker.ts call."""

import builtins
import gc
import importlib
import io
import json
import os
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
    on_demand = OnDemand(json.loads(archives), fetch_now)
    sys.meta_path.append(on_demand)
    builtins.open = io.open = on_demand.open
    from pyadvent.browser.dispatcher import Dispatcher
    from pyadvent.browser.session import Session

    dispatcher = Dispatcher(Session())

    def handle(text, *attachments):
        text, replied = dispatcher.handle(text, [each.to_bytes() for each in attachments])
        return to_js([text, *replied])

    gc.freeze()
    gc.enable()
    return handle


class OnDemand:
    """Fetches an archive when one of its modules is first imported, or one of its files opened."""

    def __init__(self, archives, fetch_now):
        site = Path(importlib.import_module("pyadvent").__file__).parents[1]
        self.modules = {name: path for path, has in archives.items() for name in has["modules"]}
        self.files = {
            f"{site}/{name}": (path, name) for path, has in archives.items() for name in has["data"]
        }
        self.fetch_now = fetch_now
        self.fetched = {}
        self.plain_open = io.open

    def find_spec(self, name, path=None, target=None):
        if name not in self.modules:
            return None
        folder = Path(self.fetch(self.modules[name]), *name.split(".")[:-1])
        return zipimport.zipimporter(str(folder)).find_spec(name)

    def open(self, file, *arguments, **options):
        """The wheel has such a file empty, so that it can be listed. It is filled now."""
        path = os.path.normpath(str(file))
        if path in self.files:
            archive, name = self.files[path]
            content = zipimport.zipimporter(self.fetch(archive)).get_data(name)
            with self.plain_open(path, "wb") as empty:
                empty.write(content)
            del self.files[path]
        return self.plain_open(file, *arguments, **options)

    def fetch(self, archive):
        if not self.fetched.get(archive):
            self.fetched[archive] = self.fetch_now(archive)
        if not self.fetched[archive]:
            from pyadvent.errors import NotDownloaded

            raise NotDownloaded(f"{Path(archive).name} could not be downloaded. Are you online?")
        return self.fetched[archive]
