"""The standard streams. Our own remarks go to stderr, apart from a program's output."""

import argparse
import contextlib
import io
import signal
import sys
import threading
from collections.abc import Iterator
from typing import NoReturn

from pyadvent.errors import Error
from pyadvent.fortran.diagnostics import printable

_PADDING = str.maketrans("", "", "\0\f\x1a")  # NUL, form feed and control-Z


class ArgumentParser(argparse.ArgumentParser):
    """Its errors quote the command line, where a wildcard can put a stranger's file name."""

    def error(self, message: str) -> NoReturn:
        super().error(harmless(message))


def harmless(text: str) -> str:
    """Text with no control character by which a stranger's file could drive the terminal."""
    return "\n".join(map(printable, text.split("\n")))


def warn(text: str) -> None:
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    print(harmless(text), file=sys.stderr, flush=True)


def show(paper: str) -> None:
    sys.stdout.write(harmless(paper))
    sys.stdout.flush()


@contextlib.contextmanager
def interrupts_deferred() -> Iterator[None]:
    """Ctrl-C takes effect when the block ends, so that files are never left half updated."""
    if threading.current_thread() is not threading.main_thread():  # which alone gets signals
        yield
        return
    pressed: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def decode_input_as_utf8() -> None:
    """Whatever the locale, and less the BOM of a file of commands."""
    sys.stdin = sys.stdin or io.StringIO()  # a shell can close it
    if isinstance(sys.stdin, io.TextIOWrapper):
        encoding = "utf-8" if sys.stdin.isatty() else "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)


def read_line(limit: int) -> str:
    """A line less its end, and less what tapes add. Raises EOFError."""
    line = sys.stdin.readline(limit + len("\r\n"))
    if len(line.rstrip("\r\n")) > limit:
        raise Error(f"A line of the input has more than {limit:,} characters.")
    if not (line := line.translate(_PADDING)):
        raise EOFError
    return line.rstrip("\r\n")
