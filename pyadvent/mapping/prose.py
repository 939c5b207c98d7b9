"""What a reader of English learns about exits from the words that a game printed.

Nothing here sees a travel table, so it is as easily misled as the player is.

| The words                                       | Name                                    |
|-------------------------------------------------|-----------------------------------------|
| "Crawls lead north and SE", "a tall E/W canyon" | Those directions                        |
| "A stair winds down", "a hole in the floor"     | Down                                    |
| "You are at the west end of a hall"             | East                                    |
| "Openings to either side"                       | The two directions across the one named |
| "Passages off in all directions"                | North, east, south and west             |
| "Forest", "building" and other `LANDMARKS`      | That word, if the program knows it      |
| "Beside a stream"                               | Downstream                              |
| "West of a house", "once led east", "cannot go" | Nothing                                 |
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator

from pyadvent.mapping.compass import OPPOSITE
from pyadvent.programs.lens import DIRECTIONS

MAX_READ = 4000  # characters of one turn
MAX_SAID = 200  # characters of a refusal

# Out of doors, a description names what can be walked to, and no direction.
LANDMARKS = ("BUILDING", "FOREST", "VALLEY", "ROAD", "HILL", "GULLY", "UPSTREAM", "DOWNSTREAM")

_LONG = {short.lower(): direction for direction, short in DIRECTIONS.items()}
_CARDINAL = ("north", "east", "south", "west")
_POINT = r"(?:(?:north|south)-?(?:east|west)|north|south|east|west|[ns][ew])"
_AXIS = rf"(?:[ns]/[ns]|[ew]/[ew]|{_POINT}[/-]{_POINT})"
_WAY = re.compile(
    r"\b(?:passage|door|opening|exit|path|crawl|tunnel|corridor|stair|hole|canyon|gate|arch)"
)

_CLAUSE = re.compile(r"[.;!?](?:\s|$)|\bbut\b")
_WORTH_READING = re.compile(r"north|south|east|west|[ns][ew]\b|/|up|down|hole|above|pit|door|direc")
_PAST_OR_SIZE = re.compile(r"\b(?:once|\d+ by \d+)\b")
# All that follows a denial, and directions that say where something else is or goes.
_NO_EXIT = re.compile(
    r"\b(?:not|no|cannot|can't|unable|impossible|too \w+ to)\b.*"
    rf"|\b{_POINT} of\b|\bto an? {_AXIS}|\b{_POINT} (?:pit|side chamber)\b"
    rf"|\bbends {_POINT}|\bthrough a hole|\bup to the (?:ceiling|roof)"
)
_STANDING = re.compile(
    rf"\byou(?: are|'re)(?: \w+ing)? (?:\w+ )?(?:the )?({_POINT})(?:ern)? "
    r"(end|bank|side|edge|part)\b"
)
_SURFACE = re.compile(rf"\b{_POINT} (?:wall|side|corner|face)\b")
_COMPASS = re.compile(rf"(?<![\w'])({_AXIS}|{_POINT})(?:wards?|erly)?\b(?: ([2-9])(?=,|$| and))?")
_GOING = "lead|go|continue|slant|slope|climb|proceed|drop|wind|descend|spiral|head"
_CLIMB = re.compile(
    rf"(?:\b(?:{_GOING})(?:e?s|ing)? (?:(?:\w+ly|back|straight|off|{_POINT}) )?(?:and )?"
    rf"|\b(?:{_POINT}|up|down)(?:,| and| or|, and|, or) )(?=(up|down)(?:wards?)?\b)"
)
_ONE_WAY = re.compile(rf"\b(?:(?:{_GOING})e?s|steps|stairs|rungs)\b")
_IMPLIED = (
    (re.compile(r"\bhole in the floor|\bclimbable pit|\btrap ?door in the floor"), ("down",)),
    (re.compile(r"\babove you is an? (?:\w+ )?(?:hole|opening)|\balso a \w+ room above"), ("up",)),
    (
        re.compile(r"\b(?:passage|exit|path|tunnel)\w* .{0,40}\b(?:all|every)\W* direction"),
        _CARDINAL,
    ),
)
_EITHER_SIDE = re.compile(r"\b(?:opening|passage|door)\w* (?:to|on) (?:either|each|both) side")
_BY_A_STREAM = re.compile(r"\b(?:beside|along) (?:an?|the) (?:\w+ )?stream\b")
_CAME_BACK = re.compile(r"wound up back|back where you", re.IGNORECASE)
_NO_WAY = re.compile(
    r"no way to go|(?:can'?t|cannot) go (?:in )?that (?:way|direction)|there is a wall"
    r"|don'?t (?:know|understand)|unsure how|nothing happens|^what\?",
    re.IGNORECASE,
)


def named_exits(description: str) -> tuple[str, ...]:
    """The words to type for the exits that a description names, such as N, E2 or FOREST."""
    text = " ".join(description[:MAX_READ].lower().split())
    clauses = filter(_WORTH_READING.search, _CLAUSE.split(text))
    found = [name for clause in clauses for name in _directions_in(clause)]
    if _EITHER_SIDE.search(text):
        ahead = next((name for name in found if name in _CARDINAL), None)
        found += [side for side in _CARDINAL if ahead and side not in (ahead, OPPOSITE[ahead])]
    words = [DIRECTIONS[name.rstrip("23456789")] + name[-1] * name[-1].isdigit() for name in found]
    vocabulary = set(re.findall(r"\w+", text))
    words += [word for word in LANDMARKS if word.lower() in vocabulary]
    if _BY_A_STREAM.search(text):
        words.append("DOWNSTREAM")
    return tuple(dict.fromkeys(words))


def _directions_in(clause: str) -> Iterator[str]:
    if _PAST_OR_SIZE.search(clause):
        return
    clause = _NO_EXIT.sub("", clause)
    if standing := _STANDING.search(clause):
        # From the east end of a hall, the rest of it lies west.
        if standing[2] in ("end", "bank"):
            yield OPPOSITE[_spelled_out(standing[1])]
        clause = clause.replace(standing[0], "")
    if not _WAY.search(clause):
        clause = _SURFACE.sub("", clause)
    for match in _COMPASS.finditer(clause):
        whole = _spelled_out(match[1])
        points = [whole] if whole in DIRECTIONS else re.split("[/-]", match[1])
        yield from (_spelled_out(point) + (match[2] or "") for point in points)
    for part in re.split(r"\band an?(?:other)?\b|, another\b", clause):
        for match in _CLIMB.finditer(part):
            # "A canyon leads upward and west" is one exit, and "passages go west and up" are two.
            is_one = _ONE_WAY.search(part) and _COMPASS.search(part)
            if not is_one:
                yield match[1]
    for pattern, directions in _IMPLIED:
        if pattern.search(clause):
            yield from directions


def _spelled_out(point: str) -> str:
    return _LONG.get(point) or point.replace("-", "")


def reply(output: str) -> str:
    """What a turn printed, without a prompt such as ">" on a last, unfinished line."""
    said, _, last = output.rpartition("\n")
    return output if any(map(str.isalnum, last)) else said


def says_no_way(output: str) -> bool:
    """Whether this is a game's stock reply to a word that leads nowhere."""
    return _NO_WAY.search(output[:MAX_READ].strip()) is not None


def says_came_back(said: str) -> bool:
    return _CAME_BACK.search(said) is not None


def said_before(output: str, description: Container[str]) -> str:
    """The first paragraph, up to any line of the room's `description`, as `plain` gives those."""
    lines = []
    for line in output[:MAX_READ].strip().splitlines():
        if not line.strip() or plain(line) in description:
            break
        lines.append(line)
    said = " ".join(" ".join(lines).split())
    return said if len(said) <= MAX_SAID else f"{said[: MAX_SAID - 3]}..."


def plain(line: str) -> str:
    """As `View.descriptions` spells a line."""
    return " ".join(line.upper().split())
