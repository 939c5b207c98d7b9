"""What a worker reports, as it happens, so that nothing is lost if it then hangs or dies.

Each event is a line of JSON in a file: its kind and then its fields. Steps are numbered from 1, and
a moment of the game is known by the step that led to it, or 0 for the opening. An agent that goes
back makes a tree of them.
"""

import json
from collections import Counter
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

Ending = Literal["won", "lost", "steps", "stopped", "error", "timeout", "interrupted"]
FAILURES: tuple[Ending, ...] = ("error", "timeout")
SAVE_STATES = "save states"


class Step(NamedTuple):
    after: int  # the moment at which it was taken
    action: str
    note: str
    score: int
    won: bool


class Reporter:
    def __init__(self, file: BinaryIO) -> None:
        """The file is to have no buffer."""
        self._file = file

    def step(self, step: Step) -> None:
        self._write("step", *step)

    def stands_at(self, moment: int) -> None:
        """It is said of the agent's own Env, and not of its copies."""
        self._write("at", moment)

    def used(self, handicap: str) -> None:
        self._write("used", handicap)

    def end(self, ending: Ending, error: str = "") -> None:
        self._write("end", ending, error)

    def _write(self, *event: object) -> None:
        self._file.write(f"{json.dumps(event)}\n".encode())


class Play:
    """All that one worker has reported so far."""

    def __init__(self, path: Path) -> None:
        self.steps: list[Step] = []
        self.standing = 0
        self.went_back_at: int | None = None  # how many steps it had spent by then
        self.handicaps: Counter[str] = Counter()
        self.ending: Ending | None = None
        self.error = ""
        self._path, self._offset = path, 0

    def catch_up(self) -> None:
        with self._path.open("rb") as file:
            file.seek(self._offset)
            for line in file:
                if not line.endswith(b"\n"):  # it is being written
                    break
                self._offset += len(line)
                self._take(json.loads(line))

    def end(self, ending: Ending, error: str = "") -> None:
        """The first ending stands."""
        if self.ending is None:
            self.ending, self.error = ending, error

    def _take(self, event: Any) -> None:
        match event:
            case ["step", *fields] if self.ending is None:
                self.steps.append(Step(*fields))
            case ["at", int(moment)] if self.ending is None:
                self.standing = moment
            case ["used", str(handicap)] if self.ending is None:
                if handicap == SAVE_STATES and self.went_back_at is None:
                    self.went_back_at = len(self.steps)
                self.handicaps[handicap] += 1
            case ["end", ending, error]:
                self.end(ending, error)
