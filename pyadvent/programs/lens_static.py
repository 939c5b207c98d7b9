"""What a lens knows that never changes: the rooms, things, words and passages of a game."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from pyadvent.programs.lens_data import WORD_LENGTHS, DataFile
from pyadvent.programs.lens_table import LensError, Table, checked, printable

if TYPE_CHECKING:
    from pyadvent.machine.image import Image
    from pyadvent.programs.lens_dungeon import DungeonData

CARRIED = -1  # the place of a thing in the player's hands
# By the thousands of a word's code.
KINDS = ("motion", "thing", "verb", "remark", "adjective", "preposition")
DIRECTIONS = {
    "north": "N", "northeast": "NE", "east": "E", "southeast": "SE",
    "south": "S", "southwest": "SW", "west": "W", "northwest": "NW",
    "up": "U", "down": "D",
}  # fmt: skip


class Thing(NamedTuple):
    number: int
    name: str
    word: str  # what to type for it; "" if there is nothing


class Word(NamedTuple):
    text: str  # in capitals, and cut to the letters that the program looks at
    kind: str  # one of KINDS
    number: int  # shared by synonyms; for a thing, the thing's number
    direction: str | None = None  # one of DIRECTIONS
    magic: bool = False


class Passage(NamedTuple):
    start: int
    end: int | None  # None if it kills
    words: tuple[str, ...]  # one for each motion that takes it
    directions: tuple[str, ...]
    magic: bool
    condition: str  # "" if it is always open


class StaticData:
    """The table is checked at once. The data file is read when something first needs it."""

    def __init__(
        self, lens: Table, things: Table, disk: Mapping[str, bytes], image: Image[Any] | None = None
    ) -> None:
        data = lens.table("data", "format file index things specials conditions describing")
        self._disk, self._image, self._table = disk, image, data
        self._format = data.get("format", "crowther")
        if self._format not in WORD_LENGTHS:
            raise LensError(f"lens.data.format can be {' or '.join(WORD_LENGTHS)}.")
        self._file = data.get("file", "")
        self._file_names_things = data.get("things", False)
        self._specials = data.lists("specials")
        self._length = WORD_LENGTHS[self._format] if self._file else None
        self._room_names = lens.names("rooms")
        self._thing_names = things.names("names")
        self.rooms_of_things = things.lists("rooms")
        self._unseen = things.lists("unseen")
        self._magic = {self._spelling(word) for word in lens.items("magic", str)}
        self._mazes = {
            checked(room, int, "Each room of lens.mazes"): number
            for number, maze in enumerate(lens.items("mazes", list), 1)
            for room in maze
        }
        words = lens.table("words")
        self._codes = [(self._spelling(word), words.get(word, 0)) for word in words]
        self._passages = [
            (
                row.get("start", 0),
                row.get("end", 0),
                [self._spelling(word) for word in row.items("words", str)],
                printable(row.get("condition", "")),
            )
            for row in lens.tables("passages", "start end words condition")
        ]

    def maze(self, room: int) -> int | None:
        return self._mazes.get(room)

    def lookup(self, typed: str) -> Word | None:
        return self.words.get(self._spelling(typed))

    def lines(self, section: int) -> list[tuple[int, str]]:
        return self._data.lines(section)

    def texts(self, section: int) -> dict[int, str]:
        return self._data.texts(section)

    @cached_property
    def spellings(self) -> dict[int, str]:
        """A word for each code: the first that cannot have been cut short, or else the first."""
        codes = sorted(self._all_codes, key=lambda word: len(word[0]) == self._length)
        return {code: text for text, code in reversed(codes)}

    @cached_property
    def rooms(self) -> dict[int, str]:
        return self._data.room_names() | self._room_names

    @cached_property
    def descriptions(self) -> frozenset[str]:
        return self._data.descriptions()

    @cached_property
    def things(self) -> dict[int, Thing]:
        names = {number: name for number, name, _ in self._described} | self._thing_names
        words = {code - 1000: text for text, code in reversed(self._all_codes)}
        words |= self._data.thing_words()
        return {n: Thing(n, names[n], words.get(n, "")) for n in sorted(names) if n and names[n]}

    @cached_property
    def other_rooms(self) -> list[tuple[int, int]]:
        listed = [(n, room) for n, rooms in self.rooms_of_things.items() for room in rooms]
        return self._data.other_rooms() + listed

    @cached_property
    def unseen(self) -> dict[int, list[int]]:
        """The states in which a thing cannot be seen."""
        return {number: states for number, _, states in self._described} | self._unseen

    @cached_property
    def words(self) -> dict[str, Word]:
        codes: dict[str, int] = {}
        for text, code in self._all_codes:
            if 0 <= code < 1000 * len(KINDS):
                codes.setdefault(text, code)
        directions = {
            codes[text]: direction
            for direction, short in DIRECTIONS.items()
            for text in (direction.upper(), short)
            if codes.get(text, 1000) < 1000
        }
        return {
            text: Word(
                text, KINDS[code // 1000], code % 1000, directions.get(code), text in self._magic
            )
            for text, code in codes.items()
        }

    @cached_property
    def passages(self) -> tuple[Passage, ...]:
        motions: dict[int, str] = {}
        for word in self.words.values():
            if word.kind == "motion":
                short = DIRECTIONS[word.direction] if word.direction else ""
                motions.setdefault(word.number, short if short in self.words else word.text)
        rows = [
            (start, end, [motions[m] for m in numbers if m in motions], self._condition(test))
            for start, end, numbers, test in self._data.exits(self._specials)
        ]
        return tuple(self._passage(*row) for row in rows + self._passages)

    def _passage(self, start: int, end: int, texts: list[str], condition: str) -> Passage:
        words = [self.words[text] for text in texts if text in self.words]
        directions = tuple(dict.fromkeys(word.direction for word in words if word.direction))
        magic = bool(texts) and self._magic.issuperset(texts)
        return Passage(start, end or None, tuple(texts), directions, magic, condition)

    def _condition(self, test: int | str) -> str:
        if isinstance(test, str):
            return test
        if test <= 0:
            return "otherwise" if test else ""
        if test < 100:
            return f"{test}% of the time"
        kind, number = divmod(test, 100)
        name = self.things[number].name if number in self.things else f"thing {number}"
        if kind > 2:
            return f"{name} not in state {kind - 3}"
        return f"{name} carried" if kind == 1 else f"{name} here"

    def _spelling(self, word: object) -> str:
        return printable(checked(word, str, "A word of a lens")).upper()[: self._length]

    @cached_property
    def _all_codes(self) -> list[tuple[str, int]]:
        return self._codes + self._data.words()

    @cached_property
    def _described(self) -> list[tuple[int, str, list[int]]]:
        return list(self._data.things()) if self._file_names_things else []

    @cached_property
    def _data(self) -> DataFile | DungeonData:
        if self._format == "crowther":
            return DataFile(self._contents("file") if self._file else b"")
        from pyadvent.programs.lens_dungeon import DungeonData

        if self._image is None:
            raise LensError("A lens in Dungeon's format reads the compiled program too.")
        text, index = self._contents("file"), self._contents("index")
        return DungeonData(self._table, text, index, self._image)

    def _contents(self, key: str) -> bytes:
        name = self._table.get(key, "")
        if name not in self._disk:
            raise LensError(f"lens.data.{key} is {name!a}, which is not on the disk.")
        return self._disk[name]
