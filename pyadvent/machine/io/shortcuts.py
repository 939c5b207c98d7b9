"""Formats that only print a line of text, worked out once so that a WRITE need not obey them.

Most of what a game prints goes through `(' ',14A5)`, `(1X,A)` or a format that is all literals.
By a shortcut such a line reaches the paper in half the time, or in a fifth if it is a recent one.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from pyadvent.machine.formats import DATA_CODES, Format, Step
from pyadvent.machine.io.conditions import FREE_EFFORT
from pyadvent.machine.io.writer import Runs, field, style_of, write_records
from pyadvent.machine.memo import Memo
from pyadvent.machine.teletype import Teletype, visible
from pyadvent.machine.words import CHARACTERS
from pyadvent.rules import Rules

LONGEST = 1000  # characters in a format's literals, and in its fields
_FIELDS_EFFORT = LONGEST // 64 + 1

# A game repeats itself, and to look a line up takes a quarter as long as to spell it out.
MOST_RECENT = 2048
_recent: dict[tuple[object, ...], str] = {}  # by shortcut, kind and words


class Shortcut:
    """What a format prints on a teletype that is not in a prompt; "" where it must be obeyed."""

    __slots__ = ("_head", "_most_words", "_takes_string", "_texts", "without_items")

    def __init__(self, without_items: str = "") -> None:
        self.without_items = without_items
        self._most_words = 0

    def add_fields(self, head: str, step: Step, rules: Rules) -> None:
        """The format ends in this nAw, and prints `head` before it."""
        self._head, self._most_words, self._takes_string = head, step.repeat, not step.width
        self._texts = _texts(step.width, rules)

    def line(self, runs: Runs) -> str:
        kind, words = runs[0]
        if len(words) > self._most_words or len(runs) > 1:
            return ""
        key = (self, kind) + tuple(words)  # noqa: RUF005  (unpacking would make a list first)
        return _recent.get(key) or self._new_line(key, kind, words)

    def _new_line(self, key: tuple[object, ...], kind: str, words: Sequence[Any]) -> str:
        if not words or kind == "D":
            return ""
        if kind != "A":
            text = "".join(map(self._texts.__getitem__, words))
        elif self._takes_string and len(words) == 1 and len(words[0]) <= LONGEST:
            text = visible(words[0])
        else:
            return ""
        if len(_recent) >= MOST_RECENT:
            _recent.clear()
        line = _recent[key] = (self._head + text).rstrip(" ") + "\n"
        return line


NONE = Shortcut()


@lru_cache(maxsize=1024)
def shortcut_for(format: Format, rules: Rules) -> Shortcut:
    steps, style = format.steps[:-1], style_of(rules)
    first = next((at for at, step in enumerate(steps) if step.code in DATA_CODES), len(steps))
    literals, fields = steps[:first], steps[first:]
    length = sum(step.width + step.repeat for step in literals)
    if length > LONGEST or any(step.code not in "HX>/" for step in literals):
        return NONE
    records, _, effort = write_records(format, (), style)
    # What "+" does depends on the line before.
    if effort + _FIELDS_EFFORT > FREE_EFFORT or any(each.startswith("+") for each in records):
        return NONE
    shortcut = Shortcut(_printed(records, rules))
    match fields:
        case [Step("A", repeat, width) as step] if (
            width <= CHARACTERS and repeat * CHARACTERS <= LONGEST
        ):
            # A star in the first field shows what comes before it.
            *records, last = write_records(format, [("A", ["*"])], style)[0]
            if line := last[: -(width or 1)]:  # or else that field has the carriage control
                head = _printed([*records, line + "*"], rules).removesuffix("*\n")
                shortcut.add_fields(head, step, rules)
    return shortcut


def _printed(records: list[str], rules: Rules) -> str:
    teletype = Teletype(rules)
    for record in records:
        teletype.print_record(record)
    return teletype.take()


@cache
def _texts(width: int, rules: Rules) -> Memo[int, str]:
    """What each word prints under Aw."""
    step, style = Step("A", 1, 1), style_of(rules)
    shown = [visible(field(step, style, "I", (code << 29,))) for code in range(128)]
    a, b, c, d, e = (
        shown if at < (width or CHARACTERS) else [""] * 128 for at in range(CHARACTERS)
    )

    # A first game spells thousands of words, and `field` would take four times as long.
    def text(word: int) -> str:
        return (
            f"{a[word >> 29 & 127]}{b[word >> 22 & 127]}{c[word >> 15 & 127]}"
            f"{d[word >> 8 & 127]}{e[word >> 1 & 127]}"
        )

    return Memo(text, 1 << 15)
