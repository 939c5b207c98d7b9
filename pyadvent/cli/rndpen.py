"""`rndpen`, also called `rndmap`: writes a random pen map."""

import argparse
from collections.abc import Sequence

from pyadvent.chisel import write_pen
from pyadvent.chisel.generator import Settings, generate
from pyadvent.cli import filters

_SETTINGS = {
    "-a": ("least_side", "the least side of a room"),
    "-b": ("greatest_side", "the greatest side of a room"),
    "-c": ("least_corridor", "the least length of a corridor"),
    "-d": ("greatest_corridor", "the greatest length of a corridor"),
    "-e": ("total_corridor", "the total length of the corridors; 0 for none"),
    "-s": ("seed", "the seed"),
    "-x": ("width", "the map's width"),
    "-y": ("height", "the map's height"),
}


def main(argv: Sequence[str] | None = None) -> int:
    description = "Write a random, connected pen map. Lengths are in cells, walls included."
    parser = filters.new_parser("rndpen", description, debug=False)
    for flag, (name, summary) in _SETTINGS.items():
        default = getattr(Settings, name)
        parser.add_argument(
            flag, dest=name, metavar="N", type=int, default=default, help=f"{summary} ({default})"
        )
    return filters.run_filter(_generate, parser.parse_args(argv))


def _generate(arguments: argparse.Namespace) -> None:
    plan = generate(Settings(**{name: getattr(arguments, name) for name, _ in _SETTINGS.values()}))
    filters.report(plan, arguments)
    filters.write(arguments.output, write_pen(plan))
