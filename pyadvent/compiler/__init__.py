"""Checked program → IR → Python code. docs/compiler.md is the guide.

    lowering     the checked tree → the IR
    ir           typed operations in a flow graph
    analysis     ranges, region heads, dominators, and nested ifs and loops
    python       the IR → Python text → code objects
    compilation  runs those stages, and makes the image
    probing      compiles regions again, with probes for the inspector's searches

The stages load on first use, so that a program that starts from a cached image pays for none.
"""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING

from pyadvent.machine.image import Image
from pyadvent.rules import DEFAULT, Rules

if TYPE_CHECKING:
    from pyadvent.compiler.compilation import Compilation
    from pyadvent.fortran.source import Source
    from pyadvent.fortran.tree import CheckedProgram

_NO_INCLUDES: Mapping[str, str] = MappingProxyType({})


def compile_program(
    sources: Sequence[Source], includes: Mapping[str, str] = _NO_INCLUDES, rules: Rules = DEFAULT
) -> Image[CheckedProgram]:
    """Raises SourceError, with all that is wrong with the sources."""
    with _without_collections():
        return _lazy_compilation(sources, includes, rules)().image()


def load_image(
    data: bytes,
    sources: Sequence[Source],
    includes: Mapping[str, str] = _NO_INCLUDES,
    rules: Rules = DEFAULT,
) -> Image[CheckedProgram]:
    """The image that `Image.to_bytes` wrote for these sources. It holds code: trust its origin."""
    return Image.from_bytes(data, _lazy_compilation(sources, includes, rules))


def listing(
    sources: Sequence[Source], includes: Mapping[str, str] = _NO_INCLUDES, rules: Rules = DEFAULT
) -> str:
    """The Python that a program becomes, for people to read."""
    return _lazy_compilation(sources, includes, rules)().listing()


def ir_listing(
    sources: Sequence[Source], includes: Mapping[str, str] = _NO_INCLUDES, rules: Rules = DEFAULT
) -> str:
    """The IR that a program becomes, for people to read."""
    from pyadvent.compiler.ir.printing import format_program

    return format_program(_lazy_compilation(sources, includes, rules)().ir)


@contextmanager
def _without_collections() -> Iterator[None]:
    """Compiling makes little garbage, and looking for it is a quarter of a long compilation."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _lazy_compilation(
    sources: Sequence[Source], includes: Mapping[str, str], rules: Rules
) -> Callable[[], Compilation]:
    @cache
    def compilation() -> Compilation:
        from pyadvent.compiler.compilation import Compilation
        from pyadvent.fortran.check import check

        return Compilation(check(sources, includes, rules))

    return compilation
