"""The COMMON blocks, and the declarations that each routine needs for the names that it uses."""

import re
from collections.abc import Iterable, Mapping

from pyadvent.worlds.engine2.cards import FIELD, Deck

# Each block's variables, as TYPE: NAMES. A word in brackets stands for a size, in `Declarations`.
BLOCKS = {
    "GAME": "INTEGER: LOC TURNS SCORE RESULT DICE START_ROOM; LOGICAL: ARRIVED HAS_CHANCE",
    "ACTION": "INTEGER: VERB THING OTHER TOPIC MOTION LAST_NAMED; LOGICAL: SUCCEEDED",
    "STORY": "INTEGER: COUNTER(counters); LOGICAL: FLAG(flags) HAS_RUN(rules) AWARDED(awards)",
    "PLACES": "INTEGER: PLACE(items) INSIDE(items) FIRST_SIDE(items) SECOND_SIDE(items)",
    "STATES": "LOGICAL: HIDDEN(items) OPENED(items) LOCKED(items) BROKEN(items) LIT(items)",
    "WORTH": "INTEGER: ROOM_POINTS(rooms) ITEM_POINTS(items); LOGICAL: VISITED(rooms) OWNED(items)",
    "HOLDERS": "LOGICAL: IS_CONTAINER(items) IS_SUPPORTER(items) SPILLS(items)",
    "TRAITS": "INTEGER: KEY_OF(items); LOGICAL: IS_CHARACTER(items) IS_SCENERY(items) "
    "IS_WEARABLE(items) IS_LIGHT(items) IS_USABLE(items) IS_TOOL(items) IS_TARGET(items)",
    "TEXTS": "INTEGER: ITEM_TEXT(items) FIXED_TEXT(items) DEADLY_TEXT(items) FRAGILE_TEXT(items) "
    "EATING_TEXT(items) OPENING_TEXT(items) LOCKED_TEXT(items) VERB_TEXT(verbs)",
    "ROOMS": "INTEGER: ROOM_TEXT(rooms) DARK_TEXT(rooms) FATE(rooms); "
    "LOGICAL: IS_FINAL(rooms) LISTS_DOORS(rooms)",
    "LIGHTS": "LOGICAL: UNLIT(rooms)",
    "BARRIERS": "INTEGER: BARRIER(exits)",
    "EXITS": "INTEGER: FIRST_WAY(ends) WAY_MOTION(exits) WAY_END(exits) WAY_DOOR(exits) "
    "WAY_TEXT(exits) WAY_BACK(exits)",
    "NAMES": "CHARACTER: ARTICLE(items) ITEM_NAME(items) MOTION_NAME(motions)",
    "WORDS": "CHARACTER: PHRASE(phrases) MOTION_WORD(motion_words) ITEM_WORD(items) "
    "TOPIC_WORD(topic_words)",
    "MEANINGS": "INTEGER: VERB_OF(phrases) MOTION_OF(motion_words) TOPIC_OF(topic_words)",
    "TYPED_IN": "CHARACTER: COMMAND",
    "PAPER": "CHARACTER: PRINT_LINE",
    "MARGIN": "INTEGER: LINE_LENGTH",
}
_NAME = re.compile(r"'[^']*'|\.[A-Z]+\.|([A-Z][A-Z0-9_]*)")
_ROUTINE = re.compile(r"^ +(LOGICAL )?(?:PROGRAM|SUBROUTINE|FUNCTION) (\w+)", re.MULTILINE)
# For each variable: its block, its type and what gives its size.
_VARIABLES = {
    name: (block, part.split(":")[0], size)
    for block, parts in BLOCKS.items()
    for part in parts.split("; ")
    for name, size in re.findall(r" ([A-Z_]+)(?:\((\w+)\))?", part)
}


def global_names(routines: str) -> set[str]:
    """Those of COMMON, and of these routines."""
    return {*BLOCKS, *_VARIABLES, *(name for _, name in _ROUTINE.findall(routines))}


class Declarations:
    def __init__(self, routines: str, sizes: Mapping[str, int], lengths: Mapping[str, int]) -> None:
        """`routines` has the heading of every routine. `lengths` are of CHARACTER variables."""
        self._tests = {name for is_logical, name in _ROUTINE.findall(routines) if is_logical}
        self._sizes, self._lengths = sizes, lengths

    def of(self, heading: str, body: Iterable[str], constants: Mapping[str, int]) -> Deck:
        """The main program has every block, so that any variable can be watched from there."""
        # A line that is full may end in the middle of a name or a literal.
        code = "".join(
            line[6:] if line[5:6] == "&" else f"\n{line}" for line in body if line[:1] != "C"
        )
        used = {name for name in _NAME.findall(code) if name}
        deck = Deck()
        deck.add("IMPLICIT INTEGER (A-Z)")
        values = [f"{name} = {value}" for name, value in constants.items() if name in used]
        _listed(deck, "PARAMETER ({})", values)
        _listed(deck, "LOGICAL {}", sorted(self._tests & used - {*_NAME.findall(heading)}))
        needed = {_VARIABLES[name][0] for name in used & _VARIABLES.keys()}
        for block in BLOCKS:
            if block in needed or "PROGRAM" in heading:
                self._declare(deck, block)
        return deck

    def _declare(self, deck: Deck, block: str) -> None:
        members = {name: about for name, about in _VARIABLES.items() if about[0] == block}
        logicals = [name for name, (_, kind, _) in members.items() if kind == "LOGICAL"]
        texts = [f"{name}*{self._lengths[name]}" for name in members if name in self._lengths]
        _listed(deck, "LOGICAL {}", logicals)
        _listed(deck, "CHARACTER {}", texts)
        sized = [
            f"{name}({max(self._sizes[size], 1)})" if size else name
            for name, (_, _, size) in members.items()
        ]
        deck.add(f"COMMON /{block}/ {', '.join(sized)}")


def _listed(deck: Deck, statement: str, parts: list[str]) -> None:
    """As many statements of one line as it takes."""
    lines: list[str] = []
    for part in parts:
        if lines and len(statement.format(f"{lines[-1]}, {part}")) <= FIELD:
            lines[-1] += f", {part}"
        else:
            lines.append(part)
    for line in lines:
        deck.add(statement.format(line))
