"""Slips of the fingers."""

from collections.abc import Iterable


def misspelt(word: str, known: Iterable[str]) -> str | None:
    """A known word that one slip of the fingers would make this of.

    Short words lie close together, so a wrong letter counts only in a long one.
    """
    if len(word) < 3:
        return None
    return next((each for each in known if each[0] == word[0] and _is_a_slip(word, each)), None)


def _is_a_slip(typed: str, word: str) -> bool:
    if len(word) < 4 and len(typed) != len(word):
        return False
    at = next(
        (n for n, pair in enumerate(zip(typed, word, strict=False)) if len({*pair}) > 1), None
    )
    if at is None:
        return abs(len(typed) - len(word)) == 1
    typed, word = typed[at:], word[at:]
    is_swap = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    is_wrong_letter = at + len(word) > 4 and typed[1:] == word[1:]
    return is_swap or is_wrong_letter or typed[1:] == word or typed == word[1:]
