"""Shares the page's Python out among archives, by when a visit first needs each file."""

import re
import zipfile
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import TypedDict

Files = dict[str, bytes]

# Imported only in mid-call, where the rehearsal may not see it. Any that is missed comes on demand.
LIKELY = {
    "first": ["encodings.ascii", "encodings.latin_1"],
    "later": ["_strptime", "difflib", "gzip"],
}
# Not even on demand, as the offline copy would carry them: 0.3 MB that a page has no use for.
LEFT_OUT = re.compile(
    r"encodings/(?!utf|unicode|raw|idna|puny|cp1252)|_pyrepl|_pydatetime|_pyio|ctypes|doctest"
    r"|mailbox|multiprocessing|pdb|pickletools|pydoc|wsgiref|xmlrpc|(ftp|imap|pop|smtp)lib"
)


class Rehearsal(TypedDict):
    """What rehearsal.py saw."""

    opening: object  # `EarlyOpening` in web/game/work.ts
    files: list[str]  # that the first game opened
    # All that had been imported by the end of each stage: "first" for the first game, "english" for
    # a sentence, "programs" for another program, and "later" for anything else.
    modules: dict[str, list[str]]
    frozen: list[str]  # the modules that are inside the interpreter


class Archives:
    """`stages` has the files of each stage after the first, and then the library's "rest"."""

    def __init__(self, rehearsal: Rehearsal) -> None:
        self._rehearsal = rehearsal
        self._stage_of: dict[str, str] = {}
        for stage, modules in reversed(rehearsal["modules"].items()):
            self._stage_of |= dict.fromkeys([*modules, *LIKELY.get(stage, ())], stage)
        self.stages: dict[str, Files] = {stage: {} for stage in [*rehearsal["modules"], "rest"][1:]}

    def take_library(self, source: Files, compiled: Files) -> Files:
        """Gives the first part. What we never import is kept as source, which is smaller."""
        first = {}
        for name in source:
            module = module_name(name)
            stage = self._stage_of.get(module)
            if module in self._rehearsal["frozen"] or module.startswith("importlib._bootstrap"):
                continue
            if stage == "first":
                first[name + "c"] = compiled[name + "c"]
            elif stage:
                self.stages[stage][name + "c"] = compiled[name + "c"]
            elif name.endswith(".py") and not LEFT_OUT.match(name):
                self.stages["rest"][name] = source[name]
        return first

    def take_wheel(self, wheel: Files) -> Files:
        """Gives what stays in it. A file of data that comes later leaves an empty one behind."""
        first = {}
        for name, content in wheel.items():
            if name.endswith(".pyc"):
                stage = self._stage_of.get(module_name(name))
                if stage is None:  # It needs a package that the page does not have.
                    continue
                if stage == "first" or _needs_its_folder(name, content):
                    first[name] = content
                else:
                    self.stages[stage][name] = content
            elif name.startswith("pyadvent/") and content and name not in self._rehearsal["files"]:
                first[name], self.stages["programs"][name] = b"", content
            else:
                # Its hashes are those of the whole wheel, and nothing reads them.
                first[name] = b"" if name.endswith(".dist-info/RECORD") else content
        return first

    def imported_first(self, wheel: Files) -> Files:
        return {n: c for n, c in wheel.items() if self._stage_of.get(module_name(n)) == "first"}


def _needs_its_folder(name: str, bytecode: bytes) -> bool:
    """A package, or a module that reads the files beside it, cannot come from an archive."""
    return name.endswith("/__init__.pyc") or b"__file__" in bytecode


def module_name(file_name: str) -> str:
    return re.sub(r"\.pyc?$", "", file_name).removesuffix("/__init__").replace("/", ".")


def unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)  # Undated, so that its hash is stable.
    return data.getvalue()
