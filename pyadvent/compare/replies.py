"""What to mark in two replies to the same line."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise

from pyadvent.compare.alignment import matches

Span = tuple[int, int]  # of characters, from the first up to the end

# A stop or a comma is apart from its word, so that a blank before it changes neither.
_WORD = re.compile(r"\w+(?:'\w+)*|\S")
_LINE = re.compile(r"\S(?:.*\S)?")


def differences(left: str, right: str) -> tuple[list[Span], list[Span]]:
    """The words that only one has, wherever their lines break. If most are new, the lines."""
    return _unmatched(_WORD, left, right, most=0.5) or _unmatched(_LINE, left, right) or ([], [])


def pieces(text: str, marked: Sequence[Span]) -> list[str]:
    """The text, cut so that every second piece is a marked one."""
    return [text[start:end] for start, end in pairwise([0, *chain(*marked), len(text)])]


def _unmatched(
    piece: re.Pattern[str], left: str, right: str, most: float = 1
) -> tuple[list[Span], list[Span]] | None:
    """None if more than `most` of the pieces are unmatched."""
    ours, theirs = list(piece.finditer(left)), list(piece.finditer(right))
    same = matches([each[0] for each in ours], [each[0] for each in theirs])
    if 2 * len(same) < (1 - most) * (len(ours) + len(theirs)):
        return None
    return _spans(ours, {i for i, _ in same}), _spans(theirs, {j for _, j in same})


def _spans(pieces: Sequence[re.Match[str]], matched: set[int]) -> list[Span]:
    """Neighbours on one line are joined."""
    spans: list[Span] = []
    for index, piece in enumerate(pieces):
        if index in matched:
            continue
        start = piece.start()
        if spans and index - 1 not in matched and "\n" not in piece.string[spans[-1][1] : start]:
            start, _ = spans.pop()
        spans.append((start, piece.end()))
    return spans
