"""Match the lines of two texts, by the patience method.

Lines that occur once in each text are matched first, as many as keep their order, and then the
same is done between them. So a CONTINUE or a blank line never ties unrelated code together.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import takewhile

Match = tuple[int, int]

# Where no line is unique, difflib takes over. Its time grows with the pairs of equal lines, so a
# stretch that has more is matched by counting.
MAX_EQUAL_PAIRS = 20_000
# Each level reads its stretch again. Real files need fewer than ten.
MAX_DEPTH = 32


def matches(left: Sequence[str], right: Sequence[str]) -> list[Match]:
    """The indexes of equal lines, rising on both sides."""
    found: list[Match] = []
    stretches = [(0, len(left), 0, len(right), 0)]
    while stretches:
        a, a_end, b, b_end, depth = stretches.pop()
        while a < a_end and b < b_end and left[a] == right[b]:
            found.append((a, b))
            a, b = a + 1, b + 1
        if a == a_end or b == b_end or depth == MAX_DEPTH:
            continue
        anchors = [(a + i, b + j) for i, j in _anchors(left[a:a_end], right[b:b_end])]
        found += anchors
        for i, j in [*anchors, (a_end, b_end)] if anchors else []:
            if a < i and b < j:
                stretches.append((a, i, b, j, depth + 1))
            a, b = i + 1, j + 1
    return sorted(found)


def _anchors(left: Sequence[str], right: Sequence[str]) -> list[Match]:
    in_left, in_right = Counter(left), Counter(right)
    unique = {line: j for j, line in enumerate(right) if in_left[line] == in_right[line] == 1}
    unique.pop("", None)
    if unique:
        return _longest_rising([(i, unique[line]) for i, line in enumerate(left) if line in unique])
    # After those, so that a routine which was added keeps its own RETURN and END.
    if left[-1] == right[-1]:
        same = takewhile(
            lambda ends: ends[0] == ends[1], zip(left[::-1], right[::-1], strict=False)
        )
        return [(len(left) - n, len(right) - n) for n in range(len(list(same)), 0, -1)]
    if sum(count * in_right[line] for line, count in in_left.items()) <= MAX_EQUAL_PAIRS:
        blocks = SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks()
        return [(i + n, j + n) for i, j, size in blocks for n in range(size)]
    return _longest_rising(_by_occurrence(left, right))


def _by_occurrence(left: Sequence[str], right: Sequence[str]) -> list[Match]:
    """Pairs the first of each line with the first, the second with the second, and so on."""
    places: dict[str, list[int]] = {}
    for j in reversed(range(len(right))):
        places.setdefault(right[j], []).append(j)
    return [(i, places[line].pop()) for i, line in enumerate(left) if places.get(line)]


def _longest_rising(pairs: list[Match]) -> list[Match]:
    """`pairs` rise on the left. The most of them that also rise on the right."""
    tops: list[int] = []  # for each length, the lowest index on the right that ends such a run
    lengths = []
    for _, j in pairs:
        length = bisect_left(tops, j)
        tops[length : length + 1] = [j]
        lengths.append(length)
    run, wanted = [], len(tops) - 1
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == wanted:
            run.append(pair)
            wanted -= 1
    return run[::-1]
