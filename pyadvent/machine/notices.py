"""The run-time system's own remarks, which are kept apart from what the program prints."""

from pyadvent.machine.state import NoticesState

DEFAULT_LIMIT = 2  # of each kind, as in LIB40
MAX_LIMIT = 1000  # of ERRSET, so that an endless loop cannot fill the host's memory

_AT_START = NoticesState(DEFAULT_LIMIT, False, ())


class Notices:
    def __init__(self) -> None:
        self.limit = DEFAULT_LIMIT
        self.overflowed = False  # the indicator that OVERFL tests
        self._counts: dict[str, int] = {}
        self._lines: list[str] = []

    def say(self, line: str) -> None:
        self._lines.append(line)

    def warn(self, kind: str) -> None:
        """Count an error that is not fatal; only the first few of a kind are shown."""
        count = self._counts[kind] = self._counts.get(kind, 0) + 1
        if count <= min(self.limit, MAX_LIMIT):
            self._lines.append(kind)

    def overflow(self, kind: str) -> None:
        self.overflowed = True
        self.warn(kind)

    def overflows(self, kind: str, times: int) -> None:
        """As if `overflow` were called so many times."""
        before = self._counts.get(kind, 0)
        self.overflowed, self._counts[kind] = True, before + times
        self._lines += [kind] * min(times, min(self.limit, MAX_LIMIT) - before)

    def sum_up(self) -> None:
        """At the end of a run, give the totals of the errors that were not all shown."""
        for kind, count in self._counts.items():
            if count > self.limit > 0:
                self.say(f"{kind}: {count} TIMES IN ALL")

    def take(self) -> list[str]:
        lines, self._lines = self._lines, []
        return lines

    def snapshot(self) -> NoticesState:
        if not (self._counts or self.overflowed) and self.limit == DEFAULT_LIMIT:
            return _AT_START
        return NoticesState(self.limit, self.overflowed, tuple(self._counts.items()))

    def restore(self, state: NoticesState = _AT_START) -> None:
        """Lines not yet taken are dropped."""
        self.limit, self.overflowed, counts = state
        self._counts = dict(counts)
        self._lines = []
