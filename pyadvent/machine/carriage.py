"""What hosts do with the marks of carriage control that `teletype` leaves in printed text."""

from pyadvent.machine.teletype import NEW_PAGE, OVERPRINT, Teletype
from pyadvent.rules import DEFAULT

_CONTROLS = frozenset(" 01+-")


def without_marks(text: str) -> str:
    """For a screen, which would erase what paper strikes over. Each line stays a line."""
    return text.replace(OVERPRINT, "").replace(NEW_PAGE, "")


class Overprinter:
    """For a pipe or a file: a line that is printed over ends in a bare CR, as `asa` leaves it."""

    def __init__(self) -> None:
        self._held = ""  # the last line's end, until the next line shows which it is to be

    def feed(self, text: str) -> str:
        text = (self._held + text).replace("\n" + OVERPRINT, "\r")
        self._held = "\n" if text.endswith("\n") else ""
        return text.removesuffix("\n")

    def flush(self) -> str:
        """For when the program waits or stops: nothing is printed over a line after that."""
        held, self._held = self._held, ""
        return held


def printed(data: bytes) -> str:
    """A file with carriage control in its first column, as the teletype would print it."""
    teletype = Teletype(DEFAULT)
    pieces = []
    for record in _records(data):
        teletype.print_record(record)
        pieces.append(teletype.take())
    return "".join(pieces)


def has_carriage_control(data: bytes) -> bool:
    """Whether every line starts as if it had. Numbers that are merely indented do too."""
    controls = {record[:1] for record in _records(data)} - {""}
    return bool(controls) and controls <= _CONTROLS


def _records(data: bytes) -> list[str]:
    data = data.removeprefix(b"\xef\xbb\xbf")
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    text = data.translate(None, b"\0\r\f\x1a").decode("ascii", "replace")
    return text.removesuffix("\n").split("\n") if text else []
