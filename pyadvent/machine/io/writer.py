"""Formatted output: a format and a list of words become records."""

from collections.abc import Sequence

from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import DATA_CODES, MAX_RECORD, Format
from pyadvent.machine.io.conditions import MAX_OUTPUT, MAX_STEPS, no_descriptor, too_many_steps
from pyadvent.machine.memo import Memo
from pyadvent.machine.words import MASK, unpack

Runs = Sequence[tuple[str, Sequence[int]]]
"""An output list: the words of one or more items at a time, each with its `Type.value`."""

DEFAULT_WIDTH = 15

_PRINTED: Memo[int, str] = Memo(lambda word: unpack(word).replace("\0", " "), 1 << 15)
_text_of = _PRINTED.__getitem__


def write_records(format: Format, runs: Runs) -> tuple[list[str], bool, int]:
    """The records, whether `$` asked for the last to be left open, and the effort in steps."""
    steps = format.steps
    records: list[str] = []
    counts: list[int] = []  # passes left in each open group
    line = under = ""  # `under` is what a backward T has left to be written over
    kind = ""
    words: Sequence[int] = ()
    pending = [run for run in reversed(runs) if run[1]]
    step = at = end = scale = obeyed = written = 0
    prompt = False
    while len(line) <= MAX_RECORD:
        code, repeat, width, decimals, text = steps[step]
        step += 1
        if code == "H":
            line += text
        elif code in DATA_CODES:
            while repeat and (at < end or pending) and len(line) <= MAX_RECORD:
                if at == end:
                    kind, words = pending.pop()
                    at, end = 0, len(words)
                if code == "A" and width == 5 and kind != "D":
                    some = words[at : at + repeat]
                    line += "".join(map(_text_of, some))
                    at += len(some)
                    repeat -= len(some)
                else:
                    item = words[at : at + 2] if kind == "D" else (words[at],)
                    line += field(code, width, decimals, scale, kind, item)
                    at += len(item)
                    repeat -= 1
            if repeat:
                break
        elif code in ".:" and at == end and not pending:
            break
        elif code == "X":
            line += " " * width
        elif code in "./":
            records.append(line + under[len(line) :])
            records += [""] * (repeat - 1)
            written += len(records[-repeat]) + repeat
            if written > MAX_OUTPUT:
                raise Fault(f"one statement may write at most {MAX_OUTPUT:,} characters")
            line = under = ""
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
        elif code == "T":
            under = line + under[len(line) :]
            line = under[: width - 1].ljust(width - 1)
            obeyed += len(under) >> 8  # a long record is slow to copy
        elif code == "P":
            scale = width
        elif code == "$":
            prompt = True
        if obeyed > MAX_STEPS:
            raise too_many_steps()
    if len(line) > MAX_RECORD:
        raise Fault(f"a record may have at most {MAX_RECORD} characters")
    records.append(line + under[len(line) :] if under else line)
    return records, prompt, obeyed + len(records) + (written + len(line)) // 64


def field(code: str, width: int, decimals: int, scale: int, kind: str, item: Sequence[int]) -> str:
    """One item's characters. Only G looks at its type; the others take its bits as they are."""
    if code in "AR":
        text = "".join(_text_of(word if code == "A" else word << 1) for word in item)
        width = width or len(text)
        return (text[:width] if code == "A" else text[-width:]).rjust(width)
    if code == "G" and kind in "IL":
        code = kind
    if code in "FEDG":
        from pyadvent.machine.io.decimals import write_real

        return write_real(code, width, decimals, scale, item)
    width = width or DEFAULT_WIDTH
    if code == "I":
        text = str(item[0])
    elif code == "L":
        text = "T" if item[0] < 0 else "F"
    else:
        text = "".join(f"{word & MASK:012o}" for word in item)
        text = text.lstrip("0").zfill(min(width, len(text)))
    return text.rjust(width) if len(text) <= width else "*" * width
