"""Every choice on which compilers, or our own releases, differ.

A save names the row that it was played under, and replays under that row for ever. So a released
row never changes: a change in what programs do is a new field, and a new row that sets it. Code
asks the record what to do, and never which row it is.
"""

from typing import NamedTuple

from pyadvent.errors import Error


class Rules(NamedTuple):
    name: str
    # OPEN and CLOSE know a keyword by six characters, and honour it or refuse it by name.
    checks_open_keywords: bool
    # Every operand is evaluated, with its notices and faults, even where the result ignores it.
    evaluates_every_operand: bool
    # A binary transfer follows the layout that its file has, or is an error.
    checks_binary_layout: bool
    # No result is left too small or too large for a word, even if an operand was not normalised.
    limits_every_real: bool


FIRST = Rules(
    "f66-1",
    checks_open_keywords=False,
    evaluates_every_operand=False,
    checks_binary_layout=False,
    limits_every_real=False,
)
"""The rules of every save in format 1."""

DEFAULT = Rules(
    "f66-2",
    checks_open_keywords=True,
    evaluates_every_operand=True,
    checks_binary_layout=True,
    limits_every_real=True,
)

TABLE = {rules.name: rules for rules in (FIRST, DEFAULT)}


class UnknownRules(Error):
    """The table has no such row."""


def named(name: str) -> Rules:
    if name not in TABLE:
        raise UnknownRules(f"There are no rules {name!a}. There are {', '.join(TABLE)}.")
    return TABLE[name]
