"""What runs a module: the browser's own WebAssembly under Pyodide, and elsewhere wasmtime."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any, Protocol

from pyadvent.errors import Error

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


def require() -> None:
    if not is_available():
        raise Error("The wasm engine needs wasmtime: pip install 'pyadvent[wasm]'")


def compile_binary(binary: bytes) -> Instantiate:
    if IN_BROWSER:
        from js import WebAssembly
        from pyodide.ffi import to_js

        compiled = WebAssembly.Module.new(to_js(binary))
        return lambda start, end: _BrowserInstance(compiled, start, end)
    import wasmtime

    module = wasmtime.Module(_wasmtime_engine(), binary)
    return lambda start, end: _WasmtimeInstance(module, start, end)


@cache
def _wasmtime_engine() -> Any:
    import wasmtime

    config = wasmtime.Config()
    config.parallel_compilation = False  # its threads would not survive a fork
    return wasmtime.Engine(config)


class _WasmtimeInstance:
    def __init__(self, module: Any, start: int, end: int) -> None:
        import wasmtime

        self._store = store = wasmtime.Store(_wasmtime_engine())  # which owns the memory
        exports: Any = wasmtime.Instance(store, module, []).exports(store)
        self._run = exports["run"]
        buffer = exports["memory"].get_buffer_ptr(store)
        buffer.owner = store  # so that no view outlives it
        self._memory = memoryview(buffer).cast("B")
        self.shared = self._memory[start:end]

    def run(self) -> None:
        self._run(self._store)

    def read(self, start: int, end: int) -> memoryview:
        return self._memory[start:end]

    def write(self, start: int, data: memoryview) -> None:
        self._memory[start : start + len(data)] = data


class _BrowserInstance:
    """Python cannot see its memory, so the shared part is copied in and out round each run."""

    def __init__(self, module: Any, start: int, end: int) -> None:
        from js import Uint8Array, WebAssembly

        exports = WebAssembly.Instance.new(module).exports
        self._run = exports.run
        self._part = Uint8Array.new(exports.memory.buffer).subarray
        self._original = self._part(start, end)
        self.shared = memoryview(bytearray(end - start))

    def run(self) -> None:
        self._original.assign(self.shared)
        self._run()
        self._original.assign_to(self.shared)

    def read(self, start: int, end: int) -> memoryview:
        data: memoryview = self._part(start, end).to_memoryview()
        return data

    def write(self, start: int, data: memoryview) -> None:
        self._part(start, start + len(data)).assign(data)
