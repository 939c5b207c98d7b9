"""The keywords of OPEN and CLOSE, and their values.

The list is that of DEC's FORTRAN-20 version 11 (STA1.BLI and FOROPN.MAC), with REELS from earlier
versions, and ACTION and POSITION from Fortran 90. What is not here is refused by name: the front
end warns of it, and the statement is a fault that ERR= does not catch.
"""

from collections.abc import Mapping

from pyadvent.machine.faults import BAD_VALUE, Fault, Misuse
from pyadvent.machine.words import unpack, unpack_all

Given = Mapping[str, str | int | tuple[int, int]]
"""By keyword: a literal's text, a word, or the address and size of a variable."""

SIGNIFICANT = 6  # characters of a keyword
QUEUES = ("PRINT", "LIST", "PUNCH", "PLOT", "SUBMIT")  # where DISPOSE= could send a file
_KEEP_OR_DELETE = ("KEEP", "SAVE", "DELETE", "EXPUNGE")
_DISPOSALS = (*_KEEP_OR_DELETE, "RENAME", *QUEUES)
_TEXT_WORDS = 8  # enough for a device and a directory, and to see that a name is too long

# They tuned a real device, or placed and guarded a file on a disk that many people shared.
_PASSED_OVER = (
    *("BLOCKSIZE", "BUFFERCOUNT", "DENSITY", "PARITY", "REELS", "TAPEFORMAT", "NOSPANBLOCKS"),
    *("FILESIZE", "INITIALSIZE", "EXTENDSIZE", "LIMIT"),
    *("DIRECTORY", "PROTECTION", "VERSION", "SHARED"),
)

# For each statement, its keywords. Those that choose have the values that they may choose from.
_BOTH = dict.fromkeys(
    ("UNIT", "ERR", "IOSTAT", "FILE", "NAME", "DIALOG", "DEVICE", *_PASSED_OVER), ()
)
KEYWORDS: dict[str, dict[str, tuple[str, ...]]] = {
    "OPEN": {
        **_BOTH,
        **dict.fromkeys(("RECORDSIZE", "ASSOCIATEVARIABLE", "READONLY"), ()),
        "ACCESS": (
            *("SEQIN", "SEQOUT", "SEQINOUT", "SEQUENTIAL", "APPEND"),
            *("RANDOM", "RANDIN", "DIRECT"),
        ),
        "ACTION": ("READ", "WRITE", "READWRITE"),
        "BLANK": ("ZERO",),
        "CARRIAGECONTROL": ("DEVICE", "FORTRAN", "LIST"),
        "DISPOSE": _DISPOSALS,
        "FORM": ("FORMATTED", "UNFORMATTED"),
        "MODE": ("ASCII", "BINARY", "IMAGE", "DUMP"),
        "POSITION": ("ASIS", "REWIND", "APPEND"),
        "STATUS": ("OLD", "NEW", "UNKNOWN", "REPLACE", "SCRATCH", *_KEEP_OR_DELETE),
    },
    "CLOSE": {**_BOTH, "DISPOSE": _DISPOSALS, "STATUS": _KEEP_OR_DELETE},
}
WITHOUT_VALUE = ("DIALOG", "READONLY", "SHARED", "NOSPANBLOCKS")

_SYNONYMS = {"DISP": "DISPOSE", "RECL": "RECORDSIZE", "TYPE": "STATUS"}
_BY_PREFIX = {keyword[:SIGNIFICANT]: keyword for keyword in KEYWORDS["OPEN"]} | _SYNONYMS


def full_keyword(written: str) -> str:
    """The keyword of `KEYWORDS` that a spelling stands for, or else the spelling itself."""
    if written.startswith("RECORDT"):  # RECORDTYPE came later, and is not RECORDSIZE
        return written
    return _BY_PREFIX.get(written[:SIGNIFICANT], written)


def check_keyword(verb: str, keyword: str) -> None:
    """As on the PDP-10, CLOSE may repeat the keywords of OPEN. The front end warns of those."""
    if keyword not in KEYWORDS["OPEN"]:
        raise Fault(f"{verb} does not support the keyword {keyword[:20]}")


def full_value(verb: str, keyword: str, text: str) -> str:
    """The value that a text chooses; "" if it is blank.

    As on the PDP-10, a start that only one value has is enough, so that it can fit in one word.
    """
    choices = KEYWORDS[verb][keyword]
    if not text or text in choices:
        return text
    matches = [choice for choice in choices if choice.startswith(text)]
    if len(matches) != 1:
        raise Misuse(
            f"{verb} does not support {keyword}={text[:20]!a}: it takes {', '.join(choices)}",
            BAD_VALUE,
        )
    return matches[0]


class Options:
    """The values of one statement's keywords, as it runs."""

    def __init__(self, given: Given, memory: list[int]) -> None:
        self._given = given
        self._memory = memory

    def __contains__(self, keyword: str) -> bool:
        return keyword in self._given

    def choices(self, verb: str) -> dict[str, str]:
        """Checks every keyword, and gives the values of those that choose."""
        for keyword in self._given:
            check_keyword(verb, keyword)
        chosen = {
            keyword: full_value(verb, keyword, self.text(keyword))
            for keyword in self._given
            if KEYWORDS[verb].get(keyword)
        }
        return {keyword: value for keyword, value in chosen.items() if value}

    def text(self, keyword: str) -> str:
        value = self._given.get(keyword, "")
        if isinstance(value, tuple):
            address, size = value
            value = unpack_all(self._memory[address : address + min(size, _TEXT_WORDS)])
        elif isinstance(value, int):
            value = unpack(value)
        return value.partition("\0")[0].strip().upper()

    def file(self) -> str:
        return self.text("DIALOG") or self.text("FILE") or self.text("NAME")

    def device(self) -> str:
        """The one before the file's name, as in `TTY:`, or else DEVICE."""
        device, colon, _ = self.file().partition(":")
        return device if colon else self.text("DEVICE")

    def number(self, keyword: str) -> int:
        value = self._given.get(keyword)
        if value is None or isinstance(value, str):
            raise Misuse(f"this statement needs a number for {keyword}=")
        return self._memory[value[0]] if isinstance(value, tuple) else value

    def store(self, keyword: str, word: int) -> None:
        if (address := self.address(keyword)) is None:
            raise Fault(f"this statement needs a variable for {keyword}=")
        self._memory[address] = word

    def address(self, keyword: str) -> int | None:
        value = self._given.get(keyword)
        return value[0] if isinstance(value, tuple) else None
