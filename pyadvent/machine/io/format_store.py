"""A program's formats, each parsed once: its FORMAT statements, and those in arrays."""

from collections.abc import Sequence
from functools import partial

from pyadvent.machine.faults import BAD_FORMAT, Misuse
from pyadvent.machine.formats import MAX_FORMAT, Format, FormatError, parse_format
from pyadvent.machine.io.shortcuts import NONE, Shortcut, shortcut_for
from pyadvent.machine.memo import Memo
from pyadvent.machine.words import CHARACTERS, pack, unpack_all
from pyadvent.rules import Rules

EditedFormats = tuple[tuple[int, str], ...]

_PARSED: dict[bool, Memo[str, Format]] = {
    flag: Memo(partial(parse_format, whole=False, fortran_77=flag), 1024) for flag in (False, True)
}


class FormatStore:
    """`store.parsed[key]` is the format of a FORMAT statement's index, or of a text."""

    def __init__(self, texts: Sequence[str], memory: list[int], rules: Rules) -> None:
        self._rules = rules
        self._by_text = _PARSED[rules.accepts_fortran_77]
        self._texts = texts
        self._memory = memory
        self._edited: dict[int, str] = {}  # statements whose literals a READ has overwritten
        self.parsed: Memo[int | str, Format] = Memo(self._parse, len(texts) + 256)
        self.shortcuts: dict[object, Shortcut] = {}  # those that `shortcut` has found so far

    def use_memory(self, memory: list[int]) -> None:
        self._memory = memory

    def shortcut(self, key: int | str | None) -> Shortcut:
        """A format that is made at run time may be used only once, which would not repay one."""
        if not isinstance(key, int) or key in self._edited:
            return NONE
        shortcut = self.shortcuts[key] = shortcut_for(self.parsed[key], self._rules)
        return shortcut

    def text_at(self, address: int) -> str:
        """The format that starts at an address. Only its closing parenthesis says where it ends."""
        words = 16
        while True:
            text = unpack_all(self._memory[address : address + words])
            try:
                return text[: self._by_text[text].length]
            except FormatError as error:
                if words * CHARACTERS > MAX_FORMAT:
                    raise _located(error, text, "the array's format") from None
            words *= 8

    def overwrite_statement(self, index: int, offset: int, characters: str) -> None:
        self._edited[index] = _overwritten(self._text(index), offset, characters)
        self.parsed.pop(index, None)
        self.shortcuts.pop(index, None)

    def overwrite_array(self, address: int, offset: int, characters: str) -> None:
        end = address + -(-(offset + len(characters)) // CHARACTERS)
        text = unpack_all(self._memory[address:end])
        self._memory[address:end] = pack(_overwritten(text, offset, characters))

    def snapshot(self) -> EditedFormats:
        return tuple(self._edited.items()) if self._edited else ()

    def restore(self, edited: EditedFormats) -> None:
        if edited or self._edited:
            self._edited = dict(edited)
            self.parsed.clear()
            self.shortcuts.clear()

    def _text(self, index: int) -> str:
        return self._edited.get(index, self._texts[index])

    def _parse(self, key: int | str) -> Format:
        text = key if isinstance(key, str) else self._text(key)
        try:
            return self._by_text[text]
        except FormatError as error:
            raise _located(error, text, "the format") from None


def _located(error: FormatError, text: str, what: str) -> Misuse:
    near = text[: error.offset + 10].replace("\0", " ").rstrip()[-40:]
    return Misuse(f"in {what}, near {near!a}: {error.reason}", BAD_FORMAT)


def _overwritten(text: str, offset: int, characters: str) -> str:
    if text[offset - 1] == "'":  # a quote that was read must not end the literal
        characters = characters.replace("'", '"')
    return text[:offset] + characters + text[offset + len(characters) :]
