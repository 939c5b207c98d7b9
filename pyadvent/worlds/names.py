"""What the parts of a world are called: by its author, by its player and by its program."""

import re

from pyadvent.english.words import ARTICLES

Key = tuple[str, ...]


def key_of(name: str) -> Key:
    """The words that count in a name: letter case, punctuation and articles do not."""
    words = re.findall(r"[a-z0-9]+", name.lower().replace("'", ""))
    return tuple(word for word in words if word not in ARTICLES)
