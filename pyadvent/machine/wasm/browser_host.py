"""The browser's own WebAssembly, reached from Pyodide, as a `hosts.Instance`."""

from typing import Any

from js import Uint8Array, WebAssembly


def compile_module(binary: bytes) -> Any:
    """It blocks, which only a worker may do for a module of any size."""
    array = Uint8Array.new(len(binary))
    array.assign(binary)
    return WebAssembly.Module.new(array)


class BrowserInstance:
    """Python cannot see its memory, so the shared part is copied in and out round each run."""

    def __init__(self, module: Any, start: int, end: int) -> None:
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
