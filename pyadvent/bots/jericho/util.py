"""As `jericho.util`, less what needs spaCy or its corpus of transcripts."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

from pyadvent.bots.jericho.defines import ABBRV_DICT
from pyadvent.bots.objects import GameObject

__all__ = ["chunk", "clean", "get_subtree", "recognized", "tokenize", "unabbreviate"]

Item = TypeVar("Item")

_COMPLAINT = re.compile(
    r"I DON'T (KNOW THAT WORD|UNDERSTAND)|HAS NO VERB|^\s*WHAT\?\s*$"
    r"|BUT FIND NO |(I SEE NO|I CAN'T SEE ANY|^THERE IS NO) .* HERE\.",
    re.IGNORECASE | re.MULTILINE,
)


def clean(s: str) -> str:
    """On one line, with a blank for each dash and star."""
    return re.sub(r"[-*\n]", " ", s).strip()


def tokenize(text: str) -> list[str]:
    """Words and marks, in lower case."""
    return re.findall(r"\w+(?:'\w+)?|\S", text.lower())


def unabbreviate(action: str) -> str:
    return " ".join(ABBRV_DICT.get(word, word) for word in action.lower().split())


def recognized(response: str) -> bool:
    """A guess from a reply alone. `Env.details` knows."""
    return not _COMPLAINT.search(response)


def get_subtree(obj_nb: int, full_object_tree: Sequence[GameObject]) -> list[GameObject]:
    """An object, its later siblings, and all that is in them."""
    by_number = {each.num: each for each in full_object_tree if each.num > 0}
    found, waiting = [], [obj_nb]
    while waiting:
        if each := by_number.pop(waiting.pop(), None):
            found.append(each)
            waiting += each.sibling, each.child
    return found


def chunk(items: list[Item], n: int) -> list[list[Item]]:
    """`n` parts that are as equal as can be, with the longer ones first."""
    sizes = (len(items[part::n]) for part in range(n))
    return [items[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
