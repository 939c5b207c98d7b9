"""wasmtime, as a `hosts.Instance`."""

import sys
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any

import wasmtime

Failure = wasmtime.WasmtimeError

_NO_ARGUMENTS = SimpleNamespace(params=(), results=())


class _LeftAtExit:
    """By the time that Python clears its modules, wasmtime may be unable to free anything, and
    would print a traceback."""

    def __del__(self, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_exiting():
            super().__del__()  # type: ignore[misc]


class _Engine(_LeftAtExit, wasmtime.Engine):
    pass


class _Module(_LeftAtExit, wasmtime.Module):
    pass


class _Store(_LeftAtExit, wasmtime.Store):
    pass


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # its threads would not survive a fork
    return _Engine(config)


def compile_module(binary: bytes) -> wasmtime.Module:
    return _Module(_engine(), binary)


class Instance:
    def __init__(self, module: wasmtime.Module) -> None:
        store = _Store(_engine())
        exports: Any = wasmtime.Instance(store, module, []).exports(store)
        buffer = exports["memory"].get_buffer_ptr(store)
        buffer.owner = store  # so that no view outlives the memory
        self.memory = memoryview(buffer).cast("B")
        self._store, self._run = store, exports["run"]
        self._run.type = _no_arguments

    def run(self) -> None:
        self._run(self._store)

    def reach(self, start: int, end: int) -> None:
        """It is the memory itself."""


def _no_arguments(store: object) -> Any:
    """A call first asks for the function's type, which is half of its time."""
    return _NO_ARGUMENTS
