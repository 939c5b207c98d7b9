"""Snapshots for objects whose state is a handful of immutable values."""

from typing import Any

State = tuple[tuple[str, Any], ...]


class Stateful:
    """Its public attributes are its state. The private ones are what it was made with."""

    def snapshot(self) -> State:
        return tuple([item for item in vars(self).items() if item[0][0] != "_"])

    def restore(self, state: State) -> None:
        vars(self).update(state)
