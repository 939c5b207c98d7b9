"""What can be typed on a teletype."""

from pyadvent.errors import Error
from pyadvent.machine.keyboard import plain

MAX_LINE = 132  # the width of a line printer


class LineRefused(Error):
    """The line cannot be typed. It cost no turn."""


def tidy(line: str) -> str:
    """Undo what keyboards do unasked: blanks round the line, curly quotes and accents."""
    return plain(line).strip()


def check(line: str, limit: int = MAX_LINE) -> str:
    """The line less its line end. Raises LineRefused."""
    if line.isascii() and line.isprintable() and len(line) <= limit:
        return line
    line = line.removesuffix("\n").removesuffix("\r")
    if len(line) > limit:
        raise LineRefused(f"That line has {len(line):,} characters. The teletype takes {limit:,}.")
    for character in line:
        if character in "\r\n":
            raise LineRefused("The teletype takes one line at a time.")
        if not (" " <= character <= "~" or character == "\t"):
            key = f'"{character}"' if character.isprintable() else f"U+{ord(character):04X}"
            raise LineRefused(f"The teletype has no key for {key}. It takes 7-bit ASCII text.")
    return line
