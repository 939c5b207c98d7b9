"""What runs a module: the browser's own WebAssembly under Pyodide, and elsewhere wasmtime."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Protocol

IN_BROWSER = sys.platform == "emscripten"


class Instance(Protocol):
    """Places in its memory are counted in bytes."""

    def run(self) -> None: ...
    def read(self, start: int, end: int) -> memoryview: ...
    def write(self, start: int, data: memoryview) -> None: ...

    @property
    def shared(self) -> memoryview:
        """The stretch of memory that was asked for, which can be used freely between runs."""


Instantiate = Callable[[int, int], Instance]
"""Takes the start and the end of the instance's `shared` memory."""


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
