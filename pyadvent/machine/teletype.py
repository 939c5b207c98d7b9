"""The teletype: a queue of typed lines, and paper.

Paper only grows, and a line is ended as soon as it is printed. So carriage control leaves marks:
a line that starts with OVERPRINT goes over the one before, and a line that holds only NEW_PAGE
starts a page. `carriage` has what hosts do with them.
"""

from collections import deque
from collections.abc import Callable

from pyadvent.errors import Error
from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.machine.state import TeletypeState
from pyadvent.rules import Rules

MAX_PENDING = 1 << 24  # characters; twice what one statement may write
_RIGHT_MARGIN = 132  # of the widest paper, where the carriage stops

OVERPRINT, NEW_PAGE = "\r", "\f"

_IDLE = {in_prompt: TeletypeState((), in_prompt) for in_prompt in (None, False)}
_EXTRA_FEEDS = {"0": "\n", "1": "\n", "-": "\n\n"}

# Line feed, vertical tab and form feed start a line. Other control characters, the bell among
# them, leave no mark, so that a stranger's program cannot drive the terminal that shows the paper.
_MARKS: dict[int, str | None] = dict.fromkeys([*range(9), *range(13, 32), 127])
_MARKS |= {11: "\n", 12: "\n"}


def visible(text: str) -> str:
    return text if text.isprintable() else text.translate(_MARKS)


class Teletype:
    def __init__(self, rules: Rules, on_line: Callable[[], None] = lambda: None) -> None:
        self._rules = rules
        self._feeds = _EXTRA_FEEDS | ({"1": NEW_PAGE + "\n"} if rules.overprints_and_pages else {})
        self._on_line = on_line  # called when the program takes a typed line
        self.pending = 0  # characters printed and not yet taken
        self.typed: deque[str | None] = deque()  # None is control-Z
        self._paper: list[str] = []
        # None at the start and after a typed line, where there is no line to print over.
        self.in_prompt: bool | None = None
        self._column = 0  # of the carriage in a prompt, where a line feed leaves it

    def type_line(self, text: str) -> None:
        if not text.isascii():
            raise Error("the teletype takes 7-bit ASCII only")
        if len(text) > MAX_RECORD:
            raise Error(f"a typed line may have at most {MAX_RECORD} characters")
        self.typed.append(text if self._rules.keeps_typed_case else text.upper())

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
        if line is not None or not self.in_prompt:
            self.in_prompt = None
        return line

    def print_record(self, record: str, prompt: bool = False) -> None:
        """The first character is the carriage control. A prompt leaves the carriage after it."""
        control, text = record[:1], visible(record[1:])
        if not prompt:
            text = text.rstrip(" ") + "\n"
        if self.in_prompt:
            if control != "+" and self._rules.dollar_needs_plus:
                # The line feed comes without a carriage return.
                indent = "" if text == "\n" else " " * self._column
                text = "\n" + self._feeds.get(control, "") + indent + text
        elif control in self._feeds:
            text = self._feeds[control] + text
        elif control == "+":
            if text == "\n":
                return
            if self.in_prompt is not None and self._rules.overprints_and_pages:
                text = OVERPRINT + text
        if prompt and self._rules.dollar_needs_plus:
            self._move_carriage(text)
        self.print_text(text, prompt)

    def print_text(self, text: str, prompt: bool = False) -> None:
        """Visible text, whose carriage control has been obeyed."""
        self.in_prompt = prompt
        self._paper.append(text)
        self.pending += len(text)
        if self.pending > MAX_PENDING:
            raise Fault(f"the program printed more than {MAX_PENDING:,} characters in one burst")

    def _move_carriage(self, text: str) -> None:
        _, fed, line = text.rpartition("\n")
        before = self._column if self.in_prompt and not fed else 0
        column = len((" " * before + line.removeprefix(OVERPRINT)).expandtabs())
        self._column = min(column, _RIGHT_MARGIN)

    def end_line(self) -> None:
        self.print_record("+")

    def snapshot(self) -> TeletypeState:
        if not (self.typed or self.in_prompt):
            return _IDLE[self.in_prompt]
        return TeletypeState(tuple(self.typed), self.in_prompt, self._column)

    def restore(self, state: TeletypeState) -> None:
        """Paper not yet taken is dropped."""
        self.typed.clear()
        self.typed += state.typed
        self.in_prompt, self._column = state.in_prompt, state.column
        self.take()
