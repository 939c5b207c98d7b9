"""Colossal Cave Adventure on a PDP-10 FORTRAN IV interpreter."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from pyadvent.errors import Error

if TYPE_CHECKING:
    from pyadvent import guide
    from pyadvent.job.job import UNLIMITED, Budget, Job, Runaway
    from pyadvent.job.restoring import restore
    from pyadvent.job.starting import start
    from pyadvent.programs.catalogue import MissingProgram
    from pyadvent.programs.program import Program

__all__ = [
    "UNLIMITED",
    "Budget",
    "Error",
    "Job",
    "MissingProgram",
    "Program",
    "Runaway",
    "guide",
    "restore",
    "start",
]

# Imported on first use, so that a tool such as txt2pen does not pay for the machine.
_MODULES = {
    "UNLIMITED": "job.job",
    "Budget": "job.job",
    "Job": "job.job",
    "Runaway": "job.job",
    "restore": "job.restoring",
    "start": "job.starting",
    "MissingProgram": "programs.catalogue",
    "Program": "programs.program",
}


def __getattr__(name: str) -> Any:
    if name == "guide":
        return importlib.import_module("pyadvent.guide")
    if name not in _MODULES:
        raise AttributeError(f"module 'pyadvent' has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(f"pyadvent.{_MODULES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
