"""Secrets, each with the words from which a reader can work it out."""

from collections.abc import Sequence
from itertools import pairwise, product

from pyadvent.generator.draft import Draft, table
from pyadvent.generator.prose import capital, listed

_TRUTHS = ("Just one label is true.", "Just one label lies.")


def magic_word(draft: Draft, hearer: str) -> tuple[str, str]:
    word = "".join(draft.draw(part) for part in ("word_starts", "word_middles", "word_ends"))
    if draft.grade.coded:
        return word, f"The {hearer} obeys one word, which I write backwards: {word[::-1].upper()}."
    return word, f"Stand before the {hearer}, and say {word.upper()}."


def number(draft: Draft, safe: str) -> tuple[str, str]:
    """No two numbers of a world have the same first figure."""
    things = table("props")["counts"]
    digits = draft.draw("figures") + "".join(draft.dice.choice(list(things)) for _ in range(2))
    if draft.grade.coded:
        counts = (draft.dice.choice(things[digit]) for digit in digits)
        return digits, f"For the {safe}, count {', then '.join(counts)}."
    return digits, f"The number of the {safe} is {digits}."


def order(draft: Draft, sorts: Sequence[str], noun: str) -> tuple[list[str], str]:
    sorts = draft.dice.shuffled(sorts)
    if not draft.grade.coded:
        return sorts, f"Strike the {noun}s in this order: {listed(sorts)}."
    facts = [
        draft.dice.choice([f"{first} comes just before {then}", f"{then} comes just after {first}"])
        for first, then in draft.dice.shuffled(pairwise(sorts))
    ]
    return sorts, f"Strike each {noun} once. {'. '.join(map(capital, facts))}."


def labels(draft: Draft, names: Sequence[str]) -> tuple[str, str, list[str]]:
    """Which of three has the gift, a rule about their labels, and those. No other fits them."""
    claims = list(product(names, (True, False)))
    while True:
        chosen = [draft.dice.choice(claims) for _ in names]
        truths = [sum((gift == name) == is_in for name, is_in in chosen) for gift in names]
        right = draft.dice.below(len(names))
        if truths[right] in (1, 2) and truths.count(truths[right]) == 1 and len({*chosen}) == 3:
            break
    texts = [
        f"The gift is {'in' if is_in else 'not in'} {'this one' if name == own else f'the {name}'}."
        for own, (name, is_in) in zip(names, chosen, strict=True)
    ]
    return names[right], _TRUTHS[truths[right] - 1], texts
