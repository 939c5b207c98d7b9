"""A program's formats, each parsed once: its FORMAT statements, and those in arrays."""

from collections.abc import Sequence

from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import MAX_FORMAT, Format, FormatError, parse_format
from pyadvent.machine.memo import Memo
from pyadvent.machine.words import CHARACTERS, pack, unpack_all

EditedFormats = tuple[tuple[int, str], ...]

_PARSED: Memo[str, Format] = Memo(lambda text: parse_format(text, whole=False), 1024)


class FormatStore:
    """`store.parsed[key]` is the format of a FORMAT statement's index, or of a text."""

    def __init__(self, texts: Sequence[str], memory: list[int]) -> None:
        self._texts = texts
        self._memory = memory
        self._edited: dict[int, str] = {}  # statements whose literals a READ has overwritten
        self.parsed: Memo[int | str, Format] = Memo(self._parse, len(texts) + 256)

    def text_at(self, address: int) -> str:
        """The format that starts at an address. Only its closing parenthesis says where it ends."""
        words = 16
        while True:
            text = unpack_all(self._memory[address : address + words])
            try:
                return text[: _PARSED[text].length]
            except FormatError as error:
                if words * CHARACTERS > MAX_FORMAT:
                    near = text[: error.offset + 10].replace("\0", " ").rstrip()[-40:]
                    raise Fault(f"in the array's format, near {near!a}: {error.reason}") from None
            words *= 8

    def overwrite_statement(self, index: int, offset: int, characters: str) -> None:
        self._edited[index] = _overwritten(self._text(index), offset, characters)
        self.parsed.pop(index, None)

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

    def _text(self, index: int) -> str:
        return self._edited.get(index, self._texts[index])

    def _parse(self, key: int | str) -> Format:
        return _PARSED[key if isinstance(key, str) else self._text(key)]


def _overwritten(text: str, offset: int, characters: str) -> str:
    if text[offset - 1] == "'":  # a quote that was read must not end the literal
        characters = characters.replace("'", '"')
    return text[:offset] + characters + text[offset + len(characters) :]
