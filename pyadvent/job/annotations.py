"""What travels with a game but is no turn, such as the map's notes and the hints asked for.

The program never sees an annotation, and Undo takes none back: the player still knows what they
wrote or were told. One that was made in a turn that is gone belongs to the last turn that stayed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyadvent.errors import Error

MAX_TEXT = 500  # characters
MAX_NAME = 100  # characters, of a topic or a key
MAX_IN_TOPIC = 1000  # so that one topic cannot crowd another out
MAX_TOPICS = 16

# Control characters could command a terminal, and half a surrogate pair cannot be encoded.
_NOT_TEXT = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Annotation(NamedTuple):
    topic: str
    key: str
    text: str  # in a list of changes, empty for one that is removed
    turn: int  # in which it was last written


class Annotations:
    """A game's annotations, as a value that never changes. In a topic, the oldest comes first."""

    def __init__(self, changes: Iterable[Annotation] = ()) -> None:
        """A later one replaces an earlier one of its topic and key. Raises Error past a limit."""
        self._topics: dict[str, dict[str, Annotation]] = {}
        self._apply(changes)

    def __iter__(self) -> Iterator[Annotation]:
        return (each for topic in self._topics.values() for each in topic.values())

    def __len__(self) -> int:
        return sum(map(len, self._topics.values()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Annotations) and self._topics == other._topics

    def __repr__(self) -> str:
        return f"Annotations({sorted(self)})"

    def of(self, topic: str) -> dict[str, Annotation]:
        """Those of one topic, by key."""
        return self._topics.get(topic, {}).copy()

    def plus(self, change: Annotation) -> Annotations:
        result = Annotations()
        result._topics = self._topics | {change.topic: self.of(change.topic)}
        result._apply([change])
        return result

    def _apply(self, changes: Iterable[Annotation]) -> None:
        for change in changes:
            if change.text:
                self._topics.setdefault(change.topic, {})[change.key] = change
            else:
                self._topics.get(change.topic, {}).pop(change.key, None)
        self._topics = topics = {name: topic for name, topic in self._topics.items() if topic}
        if len(topics) > MAX_TOPICS or any(len(each) > MAX_IN_TOPIC for each in topics.values()):
            raise Error(
                f"A game can carry {MAX_IN_TOPIC:,} notes of each kind, and {MAX_TOPICS} kinds."
            )

    def up_to(self, turn: int) -> Annotations:
        """For a game whose later turns are gone."""
        if all(each.turn <= turn for each in self):
            return self
        return Annotations(each._replace(turn=min(each.turn, turn)) for each in self)

    def changes_since(self, earlier: Annotations, last: int) -> list[Annotation]:
        """Less those that only moved back to turn `last`, which a save's reader does itself."""
        if earlier is self:
            return []
        old, new = ({each[:2]: each for each in side} for side in (earlier.up_to(last), self))
        removed = [Annotation(*name, "", 0) for name in old if name not in new]
        return removed + [each for name, each in new.items() if old.get(name) != each]


NONE = Annotations()


def annotation(topic: str, key: str, text: str, turn: int) -> Annotation:
    """One with plain text, in which only line feeds are control characters. Raises Error."""
    for name in (topic, key):
        if not 0 < len(name) <= MAX_NAME or not name.isprintable():
            raise Error(f"A note's topic and key are 1 to {MAX_NAME} printable characters.")
    text = _NOT_TEXT.sub(" ", "\n".join(text.splitlines())).strip()
    if len(text) > MAX_TEXT:
        raise Error(f"A note can have {MAX_TEXT} characters, and this has {len(text):,}.")
    return Annotation(topic, key, text, turn)
