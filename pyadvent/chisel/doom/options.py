"""The choices that shape a level, and the style sheets that choose its textures."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from itertools import takewhile

from pyadvent.chisel.messages import Place
from pyadvent.chisel.model import LightKind, Room, Surface
from pyadvent.chisel.tokens import Cursor, lines_of, words_of

_TEXTURES = {
    "wall": "textures/hell/cbrick2",
    "floor": "textures/hell/qfloor",
    "ceiling": "textures/hell/wood1",
    "beam": "textures/hell/wood1",
    "closed": "textures/hell/wood1",
    "open": "textures/editor/visportal",
    "portal": "textures/editor/visportal",
}
# Unless a sheet says otherwise, these look like the wall.
_STYLE_KEYS = (*_TEXTURES, "secret", "plinth")


@dataclass(frozen=True)
class Options:
    style: Mapping[str, str] = field(default_factory=dict)
    pen_path: str = "-"
    deathmatch: bool = False
    comments: bool = False
    beams: bool = False
    beam_lights: bool = False
    pitched_roofs: bool = False
    visportals: bool = False
    descending: bool = False
    """Each door from the start leads down, by steps."""
    lights: Set[LightKind] = frozenset(("FLOOR", "MID", "CEILING"))

    def styled(self, key: str) -> str:
        return self.style.get(key) or _TEXTURES[key]

    def texture(self, room: Room, surface: Surface) -> str:
        """The room's own texture outranks the sheet's."""
        if surface == "PLINTH" and surface not in room.textures and "plinth" not in self.style:
            surface = "WALL"
        return room.textures.get(surface) or self.styled(surface.lower())


def read_style(text: str, name: str = "style") -> dict[str, str]:
    """Read a style sheet: `define KEY TEXTURE` lines, and comments after `#`."""
    style = {}
    for number, line in enumerate(lines_of(text, name), 1):
        words = takewhile(lambda word: word.text[0] != "#", words_of(line, name, number))
        cursor = Cursor(words, Place(name, number, 1), "line")
        if cursor.next is None:
            continue
        cursor.keyword("define")
        key = "ceiling" if cursor.accept("ceil") else cursor.keyword(*_STYLE_KEYS)
        style[key] = cursor.name("a texture")
        if cursor.next is not None:
            raise cursor.expected("the end of the line")
    return style
