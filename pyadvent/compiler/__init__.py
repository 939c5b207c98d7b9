"""Checked program → Python code.

    effects     what each statement and routine can change (and copies, its limit)
    lowering    statements → a flow graph (with expressions, calls, loops and transfers)
    structure   the graph → regions of nested ifs and loops
    writer      regions → Python text
    generator   all of that, and the text → code objects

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
    from pyadvent.compiler.generator import Generator
    from pyadvent.fortran.source import Source
    from pyadvent.fortran.tree import CheckedProgram

_NO_INCLUDES: Mapping[str, str] = MappingProxyType({})


def compile_program(
    sources: Sequence[Source], includes: Mapping[str, str] = _NO_INCLUDES, rules: Rules = DEFAULT
) -> Image[CheckedProgram]:
    """Raises SourceError, with all that is wrong with the sources."""
    with _without_collections():
        return _generator(sources, includes, rules)().image()


def load_image(
    data: bytes,
    sources: Sequence[Source],
    includes: Mapping[str, str] = _NO_INCLUDES,
    rules: Rules = DEFAULT,
) -> Image[CheckedProgram]:
    """The image that `Image.to_bytes` wrote for these sources. It holds code: trust its origin."""
    return Image.from_bytes(data, _generator(sources, includes, rules))


def listing(
    sources: Sequence[Source], includes: Mapping[str, str] = _NO_INCLUDES, rules: Rules = DEFAULT
) -> str:
    """The Python that a program becomes, for people to read."""
    return _generator(sources, includes, rules)().listing()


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


def _generator(
    sources: Sequence[Source], includes: Mapping[str, str], rules: Rules
) -> Callable[[], Generator]:
    @cache
    def generator() -> Generator:
        from pyadvent.compiler.generator import Generator
        from pyadvent.fortran.check import check

        return Generator(check(sources, includes, rules))

    return generator
