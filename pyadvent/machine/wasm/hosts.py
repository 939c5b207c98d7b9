"""What runs a module: the browser's own WebAssembly under Pyodide, and elsewhere wasmtime."""

from __future__ import annotations

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol

from pyadvent.errors import Error

IN_BROWSER = sys.platform == "emscripten"


class Instance(Protocol):
    memory: memoryview  # of bytes

    def run(self) -> None: ...

    def reach(self, start: int, end: int) -> None:
        """Lets that stretch of `memory` be read and written, until the next run."""


Instantiate = Callable[[], Instance]


def is_available() -> bool:
    return IN_BROWSER or find_spec("wasmtime") is not None


def is_loaded() -> bool:
    return IN_BROWSER or "wasmtime" in sys.modules


def compile_binary(binary: bytes) -> Instantiate:
    """Either step raises Error if the host refuses: a module can be too large, or memory short."""
    host: Any = import_module(f"{__package__}.{'browser' if IN_BROWSER else 'wasmtime'}_host")

    def attempt(make: Callable[[Any], Any], source: object) -> Any:
        try:
            return make(source)
        except host.Failure as error:
            raise Error(f"WebAssembly cannot be run here: {error}") from error

    module = attempt(host.compile_module, binary)
    return lambda: attempt(host.Instance, module)
