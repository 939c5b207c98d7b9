"""What a world can be written as, by the suffix of the file."""

from collections.abc import Callable

from pyadvent.chisel import write_pen
from pyadvent.worlds.drawing import draw
from pyadvent.worlds.engine2.fortran import write
from pyadvent.worlds.model import World
from pyadvent.worlds.plan import plan_of

FORMATS: dict[str, Callable[[World], str]] = {
    "svg": draw,
    "for": lambda world: write(world).text,
    "pen": lambda world: write_pen(plan_of(world)),
}
