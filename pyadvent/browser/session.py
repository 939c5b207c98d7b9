"""All of Python's state for one page. Every handler is given it."""

from typing import TypeVar, cast

from pyadvent.errors import Error
from pyadvent.job.job import Job

_State = TypeVar("_State")


class Session:
    def __init__(self) -> None:
        self._job: Job | None = None
        self._states: dict[type, object] = {}

    @property
    def has_job(self) -> bool:
        return self._job is not None

    @property
    def job(self) -> Job:
        if self._job is None:
            raise Error("No game is open yet.")
        return self._job

    def open(self, job: Job) -> None:
        """Put another game on the page. The one before stays among the saves."""
        self._job = job

    def state(self, kind: type[_State]) -> _State:
        """What an area keeps between requests: the one instance of its class."""
        if kind not in self._states:
            self._states[kind] = kind()
        return cast(_State, self._states[kind])
