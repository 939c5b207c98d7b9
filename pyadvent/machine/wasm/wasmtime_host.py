"""wasmtime, as a `hosts.Instance`."""

import sys
from collections.abc import Callable
from typing import Any

import wasmtime

Failure = wasmtime.WasmtimeError


class _LeftAtExit:
    """By the time that Python clears its modules, wasmtime may be unable to free anything, and
    would print a traceback."""

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():
            self.close()  # type: ignore[attr-defined]


class _Engine(_LeftAtExit, wasmtime.Engine):
    pass


class _Module(_LeftAtExit, wasmtime.Module):
    pass


class _Store(_LeftAtExit, wasmtime.Store):
    pass


def _make_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # its threads would not survive a fork
    return _Engine(config)


# A module runs only in the engine that compiled it, so threads must not each make one.
_ENGINE = _make_engine()


def compile_module(binary: bytes) -> wasmtime.Module:
    return _Module(_ENGINE, binary)


class Instance:
    def __init__(self, module: wasmtime.Module) -> None:
        store = _Store(_ENGINE)
        exports: Any = wasmtime.Instance(store, module, []).exports(store)
        buffer = exports["memory"].get_buffer_ptr(store)
        buffer.owner = store  # so that no view outlives the memory
        self.memory = memoryview(buffer).cast("B")
        self._store, self._run = store, exports["run"]
        # Each call asks for the type. To make it anew is slow, and its `__del__` can eat a Ctrl-C.
        signature = self._run.type(store)
        self._run.type = lambda store: signature

    def run(self) -> None:
        self._run(self._store)

    def reach(self, start: int, end: int) -> None:
        """It is the memory itself."""
