"""From a program's output to text messages, which are paid for by the character."""

import math
import re
import textwrap

from pyadvent.machine.keyboard import plain

MAX_MESSAGE = 1600  # Twilio refuses a longer one.
ONE_SEGMENT, LINKED_SEGMENT = 160, 153
_TWO_SEPTETS = re.compile(r"[\[\]\\^{|}~]")

# The game wraps its text at about 70 columns, and Crowther's in places at under 50. A line that
# stops short of this, even with the next word added, was ended on purpose.
WRAP_COLUMN = 45
# Columns, an indent, or no word at all.
_LAID_OUT = re.compile(r"\S {3,}\S|^\s{2}|^\t|^\W*$")
_BROKEN_WORD = re.compile(r"[A-Za-z]-$")  # Woods hyphenates: "INFOR-", "MATION".


def unwrap(output: str) -> str:
    """Join the lines of each paragraph, and drop spare blanks. Lists and tables keep their rows."""
    pieces: list[str] = []
    before = ""
    for line in output.split("\n"):
        if words := line.split():
            if not _is_wrapped(before, line):
                pieces.append("\n")
            elif _BROKEN_WORD.search(before):
                pieces[-1] = pieces[-1].removesuffix("-")
            else:
                pieces.append(" ")
            pieces.append(" ".join(words))
        before = line.rstrip()
    return "".join(pieces).lstrip()


def _is_wrapped(line: str, following: str) -> bool:
    if _LAID_OUT.search(line) or _LAID_OUT.search(following):
        return False
    return len(line.expandtabs()) + 1 + len(following.split()[0]) >= WRAP_COLUMN


def gsm7(text: str) -> str:
    """One character from outside GSM-7 would double the price. It has all printing ASCII but `."""
    text = plain(text).replace("`", "'").replace("\t", " ")
    return re.sub(r"[^\n -~]", lambda match: f"U+{ord(match[0]):04X}", text)


def split(text: str) -> list[str]:
    """As many messages as it takes, broken between words."""
    return textwrap.wrap(text, MAX_MESSAGE, replace_whitespace=False, break_on_hyphens=False)


def segments(text: str) -> int:
    """What a reply in GSM-7 is charged as: at least one."""
    sizes = [len(message) + len(_TWO_SEPTETS.findall(message)) for message in split(text)]
    return sum(math.ceil(size / LINKED_SEGMENT) if size > ONE_SEGMENT else 1 for size in sizes) or 1
