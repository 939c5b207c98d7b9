"""What a worker reports, as it happens, so that nothing is lost if it then hangs or dies.

Each event is a line of JSON in a file: its kind and then its fields. Steps are numbered from 1, and
a moment of the game is known by the step that led to it, or 0 for the opening. An agent that goes
back makes a tree of them. No score is reported: the command works those out for itself.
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


class Reporter:
    """Little is written between steps, so that an agent in an endless loop fills no disk."""

    def __init__(self, file: BinaryIO) -> None:
        """The file is to have no buffer."""
        self.standing = 0  # the moment of the agent's own Env, and not of a copy
        self._file = file
        self._uses: Counter[str] = Counter()
        self._has_ended = False

    def step(self, step: Step) -> None:
        self._write("step", *step)
        self._write("used", dict(self._uses))

    def used(self, handicap: str) -> None:
        self._uses[handicap] += 1
        if self._uses[handicap] == 1:
            self._write("used", dict(self._uses))

    def end(self, ending: Ending, error: str = "") -> None:
        if not self._has_ended:
            self._has_ended = True
            self._write("used", dict(self._uses))
            self._write("at", self.standing)
            self._write("end", ending, error)

    def _write(self, *event: object) -> None:
        self._file.write(f"{json.dumps(event)}\n".encode())


class Play:
    """All that one worker has reported so far."""

    def __init__(self, path: Path) -> None:
        self.steps: list[Step] = []
        self.standing = 0
        self.went_back_at: int | None = None  # how many steps it had spent by then
        self.handicaps: dict[str, int] = {}
        self.ending: Ending | None = None
        self.error = ""
        self._path, self._offset = path, 0

    def catch_up(self) -> None:
        with self._path.open("rb") as file:
            file.seek(self._offset)
            *lines, _being_written = file.read().split(b"\n")
        for line in lines:
            self._offset += len(line) + 1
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
            case ["used", dict(uses)] if self.ending is None:
                if SAVE_STATES in uses and self.went_back_at is None:
                    self.went_back_at = len(self.steps)
                self.handicaps = uses
            case ["end", ending, error]:
                self.end(ending, error)
