"""Maps in the formats of Gaius Mulley's Chisel. Text goes in and comes out; no file is opened.

txt ──read_txt──┐           ┌──write_pen──► pen
pen ──read_pen──┼──► Map ───┼──drawing.draw──► the walls, as text
generator ──────┘           └──doom.build_level──► Doom 3 .map
"""

import re

from pyadvent.chisel.definitions import Includes
from pyadvent.chisel.messages import MapError
from pyadvent.chisel.model import Map
from pyadvent.chisel.pen_reader import read_pen
from pyadvent.chisel.pen_writer import write_pen
from pyadvent.chisel.txt_reader import read_txt

__all__ = ["Map", "MapError", "is_map", "read_map", "read_pen", "read_txt", "write_pen"]

_PEN = re.compile(r"\ufeff?\s*ROOM\s+\d+\s+(?!#)[A-Z]", re.IGNORECASE)
_TXT = re.compile(r"^\ufeff?[ \t]*(define[ \t]+\S[ \t]|include[ \t]+[^\s'\"]+\s*$)", re.I | re.M)


def is_map(text: str) -> bool:
    """Whether the text looks like a txt or pen map, sound or not."""
    return bool(_PEN.match(text) or ("##" in text and _TXT.search(text)))


def read_map(text: str, name: str = "map", includes: Includes | None = None) -> Map:
    """Read a txt or a pen map, whichever the text is."""
    if _PEN.match(text) and "##" not in text:
        return read_pen(text, name)
    return read_txt(text, name, includes)
