"""Our own remarks, which go to stderr, apart from a program's output."""

import contextlib
import sys


def harmless(text: str) -> str:
    """Text with no control character by which a stranger's file could drive the terminal."""
    return "".join(c if c.isprintable() or c in "\n\t" else "?" for c in text)


def warn(text: str) -> None:
    with contextlib.suppress(BrokenPipeError):
        sys.stdout.flush()
    print(harmless(text), file=sys.stderr, flush=True)
