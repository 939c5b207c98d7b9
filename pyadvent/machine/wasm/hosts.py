"""What runs a module: the browser's own WebAssembly under Pyodide, and elsewhere wasmtime."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Protocol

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
    if IN_BROWSER:
        from pyadvent.machine.wasm.browser_host import BrowserInstance, compile_module

        return partial(BrowserInstance, compile_module(binary))
    from pyadvent.machine.wasm.wasmtime_host import WasmtimeInstance, WasmtimeModule

    return partial(WasmtimeInstance, WasmtimeModule(binary))
