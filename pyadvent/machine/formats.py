"""The FORMAT parser: text to a flat list of steps, which input and output walk.

A group becomes a `(` step that holds its repeat count and a `)` step that points back, so a
format takes no more room than its text, however often its parts repeat.
"""

from typing import NamedTuple

from pyadvent.machine.faults import Misuse

MAX_RECORD = 32767  # characters in a record, and so in a field
MAX_REPEAT = 32767
MAX_NESTING = 32
MAX_SCALE = 99  # of nP; a real's own range is 10**38
MAX_FORMAT = 32767  # characters

DATA_CODES = "AIGFEDOLRZQ"
_TAKE_DECIMALS = "FEDG"
_DIGITS = "0123456789"
_BLANKS = " \t\0"
_FORTRAN_77 = {"B": "BN and BZ are", "S": "S, SP and SS are", "Z": "Z is"}


class FormatError(Misuse):
    """`offset` counts characters from the start of the format's text."""

    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(reason)
        self.offset = offset


class Step(NamedTuple):
    """One descriptor. Besides the data codes there are:

    `H` literal `text`, written in the `width` characters from offset `decimals` of the format;
    `X`, `T`, `P` with their number in `width`; `/` with its `repeat`; `$`; `:`;
    `(` with its `repeat`; `)` and the closing `.`, with the step to go back to in `width`.
    FORTRAN 77 adds `<` and `>`, for TL and for TR or X; and `S` and `B`, whose `width` is 1 for SP
    and BZ.
    """

    code: str
    repeat: int = 1
    width: int = 0  # 0 for a data descriptor without one
    decimals: int = 0
    text: str = ""
    digits: int | None = None  # the m of Iw.m, or the e of Ew.dEe


class Format(NamedTuple):
    steps: tuple[Step, ...]
    length: int  # of the text, up to and including the closing parenthesis
    reverts: bool  # whether the part that repeats for further items can take one
    # The steps as plain tuples, which Python unpacks in a third of the time.
    rows: tuple[tuple[str, int, int, int, str, int | None], ...]


def parse_format(text: str, *, whole: bool = True, fortran_77: bool = False) -> Format:
    """Parse `(...)`. Unless `whole`, what follows the closing parenthesis is ignored."""
    return _Parser(text, fortran_77).format(whole)


class _Parser:
    def __init__(self, text: str, fortran_77: bool) -> None:
        self.text = text
        self.fortran_77 = fortran_77
        self.at = 0
        self.steps: list[Step] = []

    # format = "(" items ")"
    def format(self, whole: bool) -> Format:
        if not self.accept("("):
            raise FormatError("expected '(' to open the format", self.at)
        restart = self.items(depth=0)
        length = self.at
        if whole and self.peek():
            raise FormatError("expected nothing after the format's closing ')'", self.at)
        reverts = any(step.code in DATA_CODES for step in self.steps[restart:])
        steps = (*self.steps, Step(".", width=restart))
        return Format(steps, length, reverts, tuple(step[:] for step in steps))

    # items = {"," | [number] "(" items ")" | descriptor}
    def items(self, depth: int) -> int:
        """Read up to the closing parenthesis; give the step at which the last group starts."""
        last_group = 0
        while not self.accept(")"):
            if self.accept(","):
                continue
            start = self.at
            if start > MAX_FORMAT:
                raise FormatError(f"a format may have at most {MAX_FORMAT} characters", start)
            sign = self.accept("+-")
            number = self.number()
            if self.accept("P"):
                self.scale_factor(sign, number, start)
            elif sign:
                raise FormatError("only a scale factor, as in -2P, may have a sign", start)
            elif self.accept("("):
                if depth == MAX_NESTING:
                    raise FormatError(f"groups may nest at most {MAX_NESTING} deep", self.at - 1)
                last_group = len(self.steps)
                self.steps.append(Step("(", self.repeat(number, start)))
                self.items(depth + 1)
                self.steps.append(Step(")", width=last_group + 1))
            else:
                self.steps.append(self.descriptor(number, start))
        return last_group

    # scale factor = [sign] number "P"
    def scale_factor(self, sign: str, number: int | None, start: int) -> None:
        if number is not None and number > MAX_SCALE:
            raise FormatError(f"a scale factor may be at most {MAX_SCALE}", start)
        self.steps.append(Step("P", width=(number or 0) * (-1 if sign == "-" else 1)))

    # descriptor = [number] (field | "X" | "/") | number "H" text | quoted | tab | "$" | ":"
    #            | "S" | "SP" | "SS" | "BN" | "BZ"
    def descriptor(self, number: int | None, start: int) -> Step:
        code = self.peek()
        here = self.at
        if not code:
            raise FormatError("expected ')' to close the format", len(self.text.rstrip(_BLANKS)))
        self.at += 1
        if code in _FORTRAN_77 and not self.fortran_77:
            raise FormatError(f"{_FORTRAN_77[code]} not in FORTRAN IV formats", here)
        if code in DATA_CODES and (self.fortran_77 or code != "Q"):
            return self.field(code, self.repeat(number, start))
        if code == "X":
            width = self.width(1 if number is None else number, start)
            return Step(">" if self.fortran_77 else "X", width=width)
        if code == "/":
            return Step("/", self.repeat(number, start))
        if code == "H":
            return self.hollerith(number, start)
        if code not in "'T$:SB":
            raise FormatError(
                f"expected a descriptor, such as I5, F8.2, A5 or 'TEXT', but found {code!a}", here
            )
        if number is not None:
            raise FormatError("only a data descriptor or a group takes a repeat count", start)
        if code == "'":
            return self.quoted(here)
        if code == "S":
            return Step(code, width=int(self.accept("PS") == "P"))
        if code == "B":
            if not (letter := self.accept("NZ")):
                raise FormatError("expected BN or BZ", here)
            return Step(code, width=int(letter == "Z"))
        return self.tab() if code == "T" else Step(code)

    # field = code [number ["." number ["E" number]]]
    def field(self, code: str, repeat: int) -> Step:
        start = self.at
        width = self.width(self.number() or 0, start)
        if not self.accept("."):
            return Step(code, repeat, width)
        point = self.at - 1
        if code not in _TAKE_DECIMALS and not (self.fortran_77 and code in "IOZ"):
            where = "" if self.fortran_77 else " in FORTRAN IV"
            raise FormatError(f"{code} takes a width alone{where}, as in {code}5", point)
        decimals = self.number()
        if decimals is None:
            raise FormatError("expected the number of decimal places after '.'", self.at)
        decimals = self.width(decimals, point + 1)
        if code not in _TAKE_DECIMALS:
            return Step(code, repeat, width, digits=decimals)
        digits = self.exponent_digits() if self.fortran_77 and code != "F" else None
        return Step(code, repeat, width, decimals, digits=digits)

    def exponent_digits(self) -> int | None:
        """Commas may be left out, so the second E of `E9.2E9.2` starts a descriptor."""
        start = self.at
        if self.accept("E") and (digits := self.number()) and self.peek() != ".":
            return self.width(digits, start)
        self.at = start
        return None

    # tab = ("T" | "TL" | "TR") number
    def tab(self) -> Step:
        if self.peek() in ("L", "R") and not self.fortran_77:
            raise FormatError("TL and TR are not in FORTRAN IV formats", self.at - 1)
        code = {"L": "<", "R": ">", "": "T"}[self.accept("LR")]
        start = self.at
        column = self.number()
        if column is None or (code == "T" and not column):
            wanted = "a column number, from 1, after T" if code == "T" else "a count of columns"
            raise FormatError(f"expected {wanted}", start)
        return Step(code, width=self.width(column, start))

    def hollerith(self, length: int | None, start: int) -> Step:
        if not length:
            raise FormatError("H needs the length of its text before it, as in 5HHELLO", start)
        first, self.at = self.at, self.at + length
        if self.at > len(self.text):
            raise FormatError("this H field is longer than the rest of the format", start)
        return Step("H", 1, length, first, self.text[first : self.at])

    def quoted(self, start: int) -> Step:
        end = self.text.find("'", self.at)
        while end >= 0 and self.text.startswith("''", end):
            end = self.text.find("'", end + 2)
        if end < 0:
            raise FormatError("this text has no closing quote", start)
        first, self.at = self.at, end + 1
        return Step("H", 1, end - first, first, self.text[first:end].replace("''", "'"))

    def repeat(self, number: int | None, start: int) -> int:
        if number is not None and not 1 <= number <= MAX_REPEAT:
            raise FormatError(f"a repeat count must be from 1 to {MAX_REPEAT}", start)
        return number or 1

    def width(self, number: int, start: int) -> int:
        if number > MAX_RECORD:
            raise FormatError(f"a field may be at most {MAX_RECORD} characters wide", start)
        return number

    def number(self) -> int | None:
        """An unsigned number, if there is one. It stops growing once it is past every limit."""
        value = None
        while digit := self.accept(_DIGITS):
            value = min((value or 0) * 10 + int(digit), 10**9)
        return value

    def accept(self, characters: str) -> str:
        character = self.peek()
        if character and character in characters:
            self.at += 1
            return character
        return ""

    def peek(self) -> str:
        """The next character that is not a blank, in capitals; nothing at the end."""
        while self.at < len(self.text) and self.text[self.at] in _BLANKS:
            self.at += 1
        character = self.text[self.at : self.at + 1]
        return character.upper() if character.isascii() else character
