"""The standard streams. Our own remarks go to stderr, apart from a program's output."""

import contextlib
import io
import sys


def harmless(text: str) -> str:
    """Text with no control character by which a stranger's file could drive the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text)


def warn(text: str) -> None:
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    print(harmless(text), file=sys.stderr, flush=True)


def show(paper: str) -> None:
    sys.stdout.write(paper)
    sys.stdout.flush()


def decode_input_as_utf8() -> None:
    """Whatever the locale, and less the BOM of a file of commands."""
    sys.stdin = sys.stdin or io.StringIO()  # a shell can close it
    if isinstance(sys.stdin, io.TextIOWrapper):
        encoding = "utf-8" if sys.stdin.isatty() else "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)
