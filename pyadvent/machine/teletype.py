"""The teletype: a queue of typed lines, and paper.

Paper only grows. A line is ended as soon as it is printed, so `+` cannot print over the line
before, and starts a line of its own. A new page is an empty line. As in FORTRAN-10, the record
after a `$` goes on in the same line, whatever its carriage control.
"""

from collections import deque
from collections.abc import Callable

from pyadvent.errors import Error
from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.machine.state import TeletypeState

MAX_PENDING = 1 << 24  # characters; twice what one statement may write

_IDLE = TeletypeState((), in_prompt=False)
_EXTRA_FEEDS = {"0": "\n", "1": "\n", "-": "\n\n"}

# Line feed, vertical tab and form feed start a line. Other control characters, the bell among
# them, leave no mark, so that a stranger's program cannot drive the terminal that shows the paper.
_MARKS: dict[int, str | None] = dict.fromkeys([*range(9), *range(13, 32), 127])
_MARKS |= {11: "\n", 12: "\n"}


class Teletype:
    def __init__(self, on_line: Callable[[], None] = lambda: None) -> None:
        self._on_line = on_line  # called when the program takes a typed line
        self.pending = 0  # characters printed and not yet taken
        self.typed: deque[str | None] = deque()  # None is control-Z
        self._paper: list[str] = []
        self._in_prompt = False

    def type_line(self, text: str) -> None:
        if not text.isascii():
            raise Error("the teletype takes 7-bit ASCII only")
        if len(text) > MAX_RECORD:
            raise Error(f"a typed line may have at most {MAX_RECORD} characters")
        self.typed.append(text.upper())

    def end_input(self) -> None:
        """Type control-Z, which one READ will meet as the end of the file."""
        self.typed.append(None)

    def take(self) -> str:
        text = "".join(self._paper)
        self._paper.clear()
        self.pending = 0
        return text

    def next_line(self) -> str | None:
        """The oldest of `typed`. Its RETURN has already ended the line of any prompt."""
        line = self.typed.popleft()
        self._on_line()
        if line is not None:
            self._in_prompt = False
        return line

    def print_record(self, record: str, prompt: bool = False) -> None:
        """The first character is the carriage control. A prompt leaves the carriage after it."""
        control, text = record[:1], record[1:]
        if not text.isprintable():
            text = text.translate(_MARKS)
        if not prompt:
            text = text.rstrip(" ") + "\n"
        if not self._in_prompt:
            if control in _EXTRA_FEEDS:
                text = _EXTRA_FEEDS[control] + text
            elif control == "+" and text == "\n":
                return
        self._in_prompt = prompt
        self._paper.append(text)
        self.pending += len(text)
        if self.pending > MAX_PENDING:
            raise Fault(f"the program printed more than {MAX_PENDING:,} characters in one burst")

    def end_line(self) -> None:
        self.print_record("+")

    def snapshot(self) -> TeletypeState:
        if not (self.typed or self._in_prompt):
            return _IDLE
        return TeletypeState(tuple(self.typed), self._in_prompt)

    def restore(self, state: TeletypeState) -> None:
        """Paper not yet taken is dropped."""
        self.typed.clear()
        self.typed += state.typed
        self._in_prompt = state.in_prompt
        self.take()
