"""The browser's own WebAssembly, reached from Pyodide, as a `hosts.Instance`."""

from typing import Any

from js import Uint8Array, WebAssembly
from pyodide.ffi import JsException

Failure = JsException

_PAGE = 1 << 15  # bytes. To copy so many takes about as long as the call to JavaScript that does it


def compile_module(binary: bytes) -> Any:
    """It blocks, which only a worker may do for a module of any size."""
    array = Uint8Array.new(len(binary))
    array.assign(binary)
    return WebAssembly.Module.new(array)


class Instance:
    """Python cannot see its memory, and has a copy. A page of that is filled when it is first
    reached after a run, and is copied back before the next."""

    def __init__(self, module: Any) -> None:
        exports = WebAssembly.Instance.new(module).exports
        self._run = exports.run
        original = Uint8Array.new(exports.memory.buffer)
        self.memory = memoryview(bytearray(original.length))
        self._pages = [
            (original.subarray(start, start + _PAGE), self.memory[start : start + _PAGE])
            for start in range(0, len(self.memory), _PAGE)
        ]
        self._reached: set[int] = set()

    def run(self) -> None:
        while self._reached:
            original, copy = self._pages[self._reached.pop()]
            original.assign(copy)
        self._run()

    def reach(self, start: int, end: int) -> None:
        for page in range(start // _PAGE, (end - 1) // _PAGE + 1):
            if page not in self._reached:
                original, copy = self._pages[page]
                original.assign_to(copy)
                self._reached.add(page)
