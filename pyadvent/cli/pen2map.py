"""`pen2map`: turns a pen map into a Doom 3 map, a drawing or statistics."""

import argparse
import re
import sys
from collections.abc import Sequence

from pyadvent.chisel import read_pen
from pyadvent.chisel.doom import Options, build_level
from pyadvent.chisel.doom.level import MAX_ENTITIES
from pyadvent.chisel.doom.options import read_style
from pyadvent.chisel.drawing import draw
from pyadvent.cli import filters

# The long options are Chisel's.
_SWITCHES = {
    ("-m", "--map"): ("map", "write the Doom 3 map (the default)"),
    ("-t", "--txt"): ("drawing", "draw the walls and doors instead"),
    ("-s", "--statistics"): ("statistics", "print statistics; with -o or -m, write the map too"),
    ("-e", "--comments"): ("comments", "put comments in the map"),
    ("-b", "--autobeams"): ("beams", "put beams under the ceilings"),
    ("-C", "--candlelights"): ("beam_lights", "put beams under the ceilings, each with a light"),
    ("-p", "--pitch"): ("pitched_roofs", "give rectangular rooms pitched roofs"),
    ("-q", "--visportals"): ("visportals", "put visportals in the doorways"),
    ("-f", "--floor"): ("descending", "drop the floor at each door from the start, with steps"),
    ("-O", "--optimize"): ("merge", "merge boxes (always done)"),
}
_LIGHTS = {
    ("-P", "--pillarlights"): "MID",
    ("-F", "--floorlights"): "FLOOR",
    ("-E", "--ceilinglights"): "CEILING",
}
# --inputfile, or -i by itself, with its file attached, or after other switches.
_LETTERS = "".join(short[1] for short, _ in (*_SWITCHES, *_LIGHTS))
_INPUT_FLAG = re.compile(rf"--i|-[{_LETTERS}dV]*c?i")


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    parser = filters.new_parser("pen2map", "Turn a pen map into a Doom 3 map.")
    filters.add_input(parser)
    for flags, (name, summary) in _SWITCHES.items():
        parser.add_argument(*flags, dest=name, action="store_true", help=summary)
    for flags, kind in _LIGHTS.items():
        summary = f"keep the {kind} lights (with none of -P, -F and -E, all are kept)"
        parser.add_argument(*flags, dest="lights", action="append_const", const=kind, help=summary)
    games = ("single", "deathmatch")
    parser.add_argument("-g", "--gametype", dest="game", choices=games, help="the game type")
    parser.add_argument("-y", "--style", dest="style", metavar="FILE", help="use this style sheet")
    if any(map(_INPUT_FLAG.match, words)):
        parser.add_argument("-c", dest="comments", action="store_true", help="the same as -e")
    else:
        summary = "the same as -y; but with -i, it takes no file and is the same as -e"
        parser.add_argument("-c", dest="style", metavar="FILE", help=summary)
    return filters.run_filter(_convert, parser.parse_args(words))


def _convert(arguments: argparse.Namespace) -> None:
    sheet = arguments.style
    style = read_style(filters.read(sheet, arguments.output), sheet) if sheet else {}
    text, name = filters.read_input(arguments)
    plan = read_pen(text, name)
    filters.report(plan, arguments)
    if arguments.drawing and not arguments.statistics:
        filters.write(arguments.output, draw(plan))
        return
    options = Options(
        style=style,
        pen_path=arguments.input or arguments.file or "-",
        deathmatch=arguments.game == "deathmatch",
        comments=arguments.comments,
        beams=arguments.beams or arguments.beam_lights,
        beam_lights=arguments.beam_lights,
        pitched_roofs=arguments.pitched_roofs,
        visportals=arguments.visportals,
        descending=arguments.descending,
        lights=frozenset(arguments.lights or Options.lights),
    )
    level = build_level(plan, options)
    filters.tell(f"{name}: {warning}" for warning in level.warnings)
    if len(level.entities) > MAX_ENTITIES:
        count = len(level.entities)
        filters.tell([f"{name}: warning: Doom 3 loads {MAX_ENTITIES} entities, not {count}"])
    to_stdout = arguments.output == "-"
    if arguments.statistics and to_stdout and (arguments.map or arguments.drawing):
        filters.tell(level.statistics().splitlines())
    elif arguments.statistics:
        filters.write("-", level.statistics())
        if to_stdout:
            return
    filters.write(arguments.output, draw(plan) if arguments.drawing else level.text())
