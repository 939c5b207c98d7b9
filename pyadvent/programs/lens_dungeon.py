"""Names, words and passages of a game in the format of Bob Supnik's Dungeon.

Its text is in a file of scrambled records, and its tables are in an index with a number to a line.
Its words are in the program's DATA statements. This gives what `lens_data.DataFile` gives.

A lens asks for it with `format = "dungeon"` in its `data`, beside these keys:

    file, index  the text and the index, as Dungeon's set-up program writes them
    conditions   in prose, what each flag that an exit tests means
    describing   the messages with which its code describes rooms and lists things. A walk on the
                 map does not stop for them
    specials     for a room that the player cannot stay in, the rooms to which it leads
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from pyadvent.machine.io.binary import WORD_BYTES
from pyadvent.machine.text import load_text
from pyadvent.machine.variables import Type, Variable
from pyadvent.machine.words import CHARACTERS, unpack, wrap
from pyadvent.programs.lens_data import MESSAGES, WORD_LENGTHS, Exit
from pyadvent.programs.lens_table import LensError, Table, printable

if TYPE_CHECKING:
    from pyadvent.machine.image import Image

WORD_LENGTH = WORD_LENGTHS["dungeon"]
TEXT_LENGTH = 76
RECORD_BYTES = 22 * WORD_BYTES  # between two control words: a number, its text, and padding
ROOMS, THINGS = 200, 300
# These bound the work on a stranger's files. Dungeon's longest text has 167 lines.
MAX_RECORDS, MAX_LINES, MAX_PATTERNS = 10_000, 300, 200

# The index, in order: the tables that are used by the program's names, and how long each is.
_INDEX = (
    ("", 6), ("RLNT", 1), ("RDESC2", 1), ("RDESC1", ROOMS), ("REXIT", ROOMS), ("", 3 * ROOMS + 1),
    ("TRAVEL", 1000), ("", 1), ("ODESC1", THINGS), ("ODESC2", THINGS), ("ODESCO", THINGS),
    ("", 11 * THINGS + 1), ("O2", 20), ("R2", 20), ("", 1 + 4 * 30 + 1 + 5 * 4 + 1 + 7 * 4 + 2),
    ("RTEXT", 1500),
)  # fmt: skip
_INDEX_LINES = sum(size for _, size in _INDEX)
_OPEN, _NO_WAY, _BY_FLAG, _BY_DOOR = range(4)  # kinds of exit
_EXIT_WORDS = (1, 2, 3, 3)
_LAST_EXIT = 1 << 15
_VERB_BITS, _HAS_OBJECT = 0o777, 0o40000
_FIRST_ACTION = 65  # a verb with a lower number only has a set answer
_THING, _VERB, _REMARK, _ADJECTIVE, _PREPOSITION = range(1000, 6000, 1000)


class DungeonData:
    def __init__(self, data: Table, text: bytes, index: bytes, image: Image[Any]) -> None:
        self._text, self._image = text[: MAX_RECORDS * RECORD_BYTES], image
        self._record = cache(self._read_record)
        self._conditions = data.names("conditions")
        self._describing = dict.fromkeys(data.items("describing", int))
        numbers = (int(line) if re.fullmatch(rb"\s*-?\d{1,11}\s*", line) else 0
                   for line in index.split(b"\n", _INDEX_LINES))  # fmt: skip
        self._tables = {name: list(islice(numbers, size)) for name, size in _INDEX}
        if len(self._tables["RTEXT"]) < _INDEX[-1][1]:
            raise LensError("lens.data.index is too short for an index of Dungeon's.")

    # Text

    def room_names(self) -> dict[int, str]:
        (count,), (base,) = self._tables["RLNT"], self._tables["RDESC2"]
        return {room: self._joined(base - room) for room in range(1, min(count, ROOMS) + 1)}

    def things(self) -> Iterator[tuple[int, str, list[int]]]:
        return ((number, name, []) for number, name in self._thing_names.items())

    def descriptions(self) -> frozenset[str]:
        """A # in one stands for a thing's name, or for another of them."""
        messages = self._numbered("RTEXT")
        shared = [messages[number] for number in self._describing if number in messages]
        records = [*self._tables["RDESC1"], *self._tables["ODESC1"], *self._tables["ODESCO"]]
        lines = {line for record in records + shared for line in self._lines(record)}
        fillers = [*self._thing_names.values(), *map(self._joined, shared)]
        for pattern in sorted(line for line in lines if "#" in line)[:MAX_PATTERNS]:
            lines.update(pattern.replace("#", filler[:TEXT_LENGTH], 1) for filler in fillers)
        return frozenset(line.upper() for line in (*lines, *self.room_names().values()))

    def texts(self, section: int) -> dict[int, str]:
        """Messages by number. The program names any other text by minus its first record."""
        if section != MESSAGES:
            return {}
        records = range(1, len(self._text) // RECORD_BYTES)
        texts = {-record: self._joined(record) for record in records}
        return texts | {n: texts.get(record, "") for n, record in self._numbered("RTEXT").items()}

    def lines(self, section: int) -> list[tuple[int, str]]:
        return [(n, text.upper()) for n, text in self.texts(section).items() if n > 0]

    @cached_property
    def _thing_names(self) -> dict[int, str]:
        return {n: self._joined(record) for n, record in self._numbered("ODESC2").items()}

    def _numbered(self, table: str) -> dict[int, int]:
        return {number: word for number, word in enumerate(self._tables[table], 1) if word}

    def _joined(self, record: int) -> str:
        return " ".join(filter(None, self._lines(record)))

    def _lines(self, first: int) -> Iterator[str]:
        """A text goes on for as long as its records have the same number."""
        number, _ = self._record(abs(first))
        for other, line in map(self._record, range(abs(first), abs(first) + MAX_LINES)):
            if other is None or other != number:
                return
            yield line

    def _read_record(self, record: int) -> tuple[int | None, str]:
        """Its number and its text. There is no number if there is no such record."""
        data = self._text[(record - 1) * RECORD_BYTES : record * RECORD_BYTES]
        places = range(WORD_BYTES, len(data) - WORD_BYTES, WORD_BYTES)
        words = [wrap(int.from_bytes(data[at : at + WORD_BYTES])) for at in places]
        keyed = enumerate("".join(map(unpack, words[1:]))[:TEXT_LENGTH], record % 32 + 1)
        text = "".join([chr(ord(character) ^ key) for key, character in keyed])
        return next(iter(words), None), printable(text)

    # Rooms

    def other_rooms(self) -> list[tuple[int, int]]:
        """Each thing that is in more rooms than one, such as a door, with one of the others."""
        return list(zip(self._tables["O2"], self._tables["R2"], strict=True))

    def exits(self, specials: Mapping[int, list[int]]) -> Iterator[Exit]:
        travel = [*self._tables["TRAVEL"], _LAST_EXIT, 0, 0, 0, 0]
        for room, first in self._numbered("REXIT").items():
            at = first - 1
            while 0 <= at < len(self._tables["TRAVEL"]):
                word, test = travel[at], travel[at + 2] % 256
                motion, kind, end = word >> 10 & 31, word >> 8 & 3, word % 256
                condition = ""
                if kind == _BY_DOOR:
                    condition = f"{self._thing_names.get(test, 'door')} open"
                elif kind == _BY_FLAG:
                    condition = self._conditions.get(test, "sometimes")
                if kind != _NO_WAY and room not in specials:
                    ends = specials.get(end, [end])
                    yield from (Exit(room, each, (motion,), condition) for each in ends)
                at = -1 if word & _LAST_EXIT else at + _EXIT_WORDS[kind]

    # Words

    def words(self) -> list[tuple[str, int]]:
        """Each word and its code. A word may come twice, and the first counts."""
        directions = zip(self._strings("DWORD"), self._integers("DVOC"), strict=False)
        prepositions = zip(self._strings("PWORD"), self._integers("PVOC"), strict=False)
        words = [
            *((text, code >> 10) for text, code in directions),
            *self._verbs(),
            *((text, _THING + things[0]) for text, things in self._nouns.items()),
            *((text, _ADJECTIVE + n) for n, text in enumerate(self._adjectives, 1)),
            *((text, _PREPOSITION + number) for text, number in prepositions),
        ]
        return [(text, code) for text, code in words if text]

    def thing_words(self) -> dict[int, str]:
        """What to type for each thing, with an adjective where its noun is another's too."""
        words = {}
        for number, name in self._thing_names.items():
            spelled = {part[:WORD_LENGTH]: part for part in re.findall(r"[\w-]+", name.upper())}
            nouns, adjectives = (
                [text for text, things in table.items() if number in things]
                for table in (self._nouns, self._adjectives)
            )
            if not nouns:
                continue
            # The last noun of its name that is no adjective and, if possible, no other thing's.
            named = [text for text in reversed(spelled) if text in nouns]
            noun = min(
                named or nouns, key=lambda t: (t in self._adjectives, len(self._nouns[t]) > 1)
            )
            rivals = set(self._nouns[noun]) - {number}
            apt = [text for text in spelled if text in adjectives and text != noun]
            if not apt and self._nouns[noun][0] != number:
                apt = adjectives
            best = min(apt, key=lambda text: len(rivals & {*self._adjectives[text]}), default="")
            phrase = [best, noun] if rivals and best else [noun]
            words[number] = " ".join(spelled.get(text, text) for text in phrase)
        return words

    def _verbs(self) -> Iterator[tuple[str, int]]:
        """Synonyms start with a star, all but the last. They share an entry: a count of words,
        and that many words of syntax, of which the first has the verb's number."""
        syntax, at = self._integers("VVOC"), 0
        for text in self._strings("VWORD"):
            if not 0 <= at < len(syntax) - 1:
                return
            number = syntax[at + 1] & _VERB_BITS
            acts = number >= _FIRST_ACTION or syntax[at + 1] & _HAS_OBJECT
            yield text.removeprefix("*"), (_VERB if acts else _REMARK) + number
            if not text.startswith("*"):
                at += syntax[at] + 1

    @cached_property
    def _nouns(self) -> dict[str, list[int]]:
        return self._things_by_word("OWORD", "OVOC")

    @cached_property
    def _adjectives(self) -> dict[str, list[int]]:
        return self._things_by_word("AWORD", "AVOC")

    def _things_by_word(self, words: str, numbers: str) -> dict[str, list[int]]:
        """In each word's list of things, all but the first are negative."""
        lists: list[list[int]] = []
        for number in self._integers(numbers):
            if number > 0:
                lists.append([])
            if number and lists:
                lists[-1].append(abs(number) % 1000)
        return dict(zip(self._strings(words), lists, strict=False))

    def _integers(self, name: str) -> list[int]:
        array = self._array(name, Type.INTEGER)
        return self._image.contents.memory[array.address : array.address + array.words]

    def _strings(self, name: str) -> list[str]:
        array, memory = self._array(name, Type.CHARACTER), self._image.contents.memory
        first = array.address * CHARACTERS + array.offset
        places = range(first, first + array.elements * array.length, array.length)
        return [printable(load_text(memory, at, array.length)) for at in places]

    def _array(self, name: str, kind: Type) -> Variable:
        array = self._image.variables[self._image.main].get(name)
        if array is None or array.type is not kind or array.common is None:
            raise LensError(f"A lens in Dungeon's format needs the array {name}, in COMMON.")
        return array
