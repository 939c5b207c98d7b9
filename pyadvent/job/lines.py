"""What can be typed on a teletype."""

from pyadvent.errors import Error

MAX_LINE = 132  # the width of a line printer

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u2032", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\ufeff\u200b", "")
)


class LineRefused(Error):
    """The line cannot be typed. It cost no turn."""


def tidy(line: str) -> str:
    """Undo what keyboards do unasked: blanks round the line, curly quotes and accents."""
    if not line.isascii():
        import unicodedata

        letters = unicodedata.normalize("NFKD", line.translate(_PLAIN))
        line = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return line.strip()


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
