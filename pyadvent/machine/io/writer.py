"""Formatted output: a format and a list of words become records."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pyadvent.machine.faults import WRONG_TYPE, DataError, Fault
from pyadvent.machine.formats import DATA_CODES, MAX_RECORD, Format, Step
from pyadvent.machine.io.conditions import MAX_OUTPUT, MAX_STEPS, no_descriptor, too_many_steps
from pyadvent.machine.memo import Memo
from pyadvent.machine.words import MASK, UNPACKED, unpack
from pyadvent.rules import Rules

Runs = Sequence[tuple[str, Sequence[Any]]]
"""An output list: the words of one or more items at a time, each with its `Type.value`. For
CHARACTER, whose letter is A, there is a string for each item."""
OutputList = list[tuple[str, Sequence[Any]]]  # the runs, while they are being gathered

DEFAULT_WIDTH = 15

_PRINTED: Memo[int, str] = Memo(lambda word: unpack(word).replace("\0", " "), 1 << 15)


class Style(NamedTuple):
    """What a field depends on, besides its descriptor and its item."""

    rules: Rules
    text_of: Callable[[int], str]  # a word's five characters
    scale: int = 0
    plus: str = ""  # "+" after SP


def style_of(rules: Rules) -> Style:
    return Style(rules, (UNPACKED if rules.drops_nul else _PRINTED).__getitem__)


def write_records(format: Format, runs: Runs, style: Style) -> tuple[list[str], bool, int]:
    """The records, whether `$` asked for the last to be left open, and the effort in steps."""
    rows = format.rows
    records: list[str] = []
    counts: list[int] = []  # passes left in each open group
    line = under = ""  # `under` is what a backward T has left to be written over
    kind = ""
    words: Sequence[Any] = ()
    pending = [run for run in reversed(runs) if run[1]]
    step = at = end = obeyed = written = 0
    # Where the last move in this record went, and how far the record had been written by then.
    moved_to = filled = -1
    prompt = False
    while len(line) <= MAX_RECORD:
        code, repeat, width, _, text, _ = rows[step]
        step += 1
        if code == "H":
            line += text
        elif code in DATA_CODES:
            while repeat and (at < end or pending) and len(line) <= MAX_RECORD:
                if at == end:
                    kind, words = pending.pop()
                    at, end = 0, len(words)
                if code == "A" and width == 5 and kind not in "DA":
                    some = words[at : at + repeat]
                    line += "".join(map(style.text_of, some))
                    at += len(some)
                    repeat -= len(some)
                else:
                    item = words[at : at + 2] if kind == "D" else (words[at],)
                    line += field(format.steps[step - 1], style, kind, item)
                    at += len(item)
                    repeat -= 1
            if repeat:
                break
        elif code in ".:" and at == end and not pending:
            break
        elif code == "X":
            line += " " * width
        elif code in "./":
            records.append(under[:filled] if len(line) == moved_to else line + under[len(line) :])
            records += [""] * (repeat - 1)
            written += len(records[-repeat]) + repeat
            if written > MAX_OUTPUT:
                raise Fault(f"one statement may write at most {MAX_OUTPUT:,} characters")
            line = under = ""
            moved_to = filled = -1
            if code == ".":
                if not format.reverts:
                    raise no_descriptor()
                obeyed += step - width
                step = width
        elif code == "(":
            counts.append(repeat)
        elif code == ")":
            counts[-1] -= 1
            if counts[-1]:
                obeyed += step - width
                step = width
            else:
                counts.pop()
        elif code in "T<>":
            column = {"T": width - 1, "<": max(len(line) - width, 0), ">": len(line) + width}[code]
            if len(line) != moved_to:
                filled = max(filled, len(line))
            under = line + under[len(line) :]
            line = under[:column].ljust(column)
            if style.rules.accepts_fortran_77:  # where a move alone makes no record longer
                moved_to = column
            obeyed += len(under) >> 8  # a long record is slow to copy
        elif code == "P":
            style = style._replace(scale=width)
        elif code == "S":
            style = style._replace(plus="+" * width)
        elif code == "$":
            prompt = True
        if obeyed > MAX_STEPS:
            raise too_many_steps()
    if len(line) > MAX_RECORD:
        raise Fault(f"a record may have at most {MAX_RECORD} characters")
    if len(line) == moved_to and not prompt:
        records.append(under[:filled])
    else:
        records.append(line + under[len(line) :] if under else line)
    return records, prompt, obeyed + len(records) + (written + len(line)) // 64


def field(step: Step, style: Style, kind: str, item: Sequence[Any]) -> str:
    """One item's characters. Only G looks at a number's type; the others take its bits."""
    code, _, width, _, _, digits = step
    if code == "Q":
        return ""
    if kind == "A":
        if code not in "AG":
            raise mismatch(code)
        text: str = item[0]
        return text[:width].rjust(width) if width else text
    if code in "AR":
        text = "".join(style.text_of(word if code == "A" else word << 1) for word in item)
        width = width or len(text)
        return (text[:width] if code == "A" else text[-width:]).rjust(width)
    if code == "G" and kind in "IL":
        code, digits = kind, None
    if code in "FEDG":
        from pyadvent.machine.io.decimals import write_real

        return write_real(step, style.scale, style.plus, style.rules, item)
    width = width or DEFAULT_WIDTH
    if code == "I":
        text = str(item[0])
        if digits is not None or style.plus:
            text = str(abs(item[0])).lstrip("0").zfill(1 if digits is None else digits)
            text = text and ("-" if item[0] < 0 else style.plus) + text
    elif code == "L":
        text = "T" if item[0] < 0 else "F"
    else:
        text = "".join(format(word & MASK, "012o" if code == "O" else "09X") for word in item)
        text = text.lstrip("0").zfill(min(width, len(text)) if digits is None else digits)
    return text.rjust(width) if len(text) <= width else "*" * width


def mismatch(code: str) -> DataError:
    reason = f"a CHARACTER item needs the descriptor A, but the format has {code} for it"
    return DataError(reason, WRONG_TYPE)
