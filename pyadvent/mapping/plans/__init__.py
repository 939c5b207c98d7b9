"""Where rooms are best drawn, for programs whose shape is known beforehand.

A plan only says where to put a room once it has been found. It tells the player nothing sooner.
"""

from math import sqrt
from pathlib import Path

from pyadvent.errors import Error
from pyadvent.mapping.compass import Cell
from pyadvent.programs.program import Program

Plan = dict[int, Cell]


def plan_for(program: Program) -> Plan:
    """Empty if there is none. The lowest room is at (0, 0)."""
    if name := program.manifest.lens.get("plan"):
        plan = _read(name)
    elif program.world:
        cells = [room.cell for room in program.world.rooms]
        plan = _closed_up(_coarsened(cells) if program.world.plan else cells)
    else:
        return {}
    east, north = plan[min(plan)]
    return {room: (x - east, y - north) for room, (x, y) in plan.items()}


def _read(name: object) -> Plan:
    files = {file.stem: file for file in Path(__file__).parent.glob("*.txt")}
    if not isinstance(name, str) or name not in files:
        raise Error(f"lens.plan must be one of: {', '.join(sorted(files))}.")
    rows = [row for row in files[name].read_text("ascii").splitlines() if not row.startswith("#")]
    return {
        int(room): (x, -y)
        for y, row in enumerate(rows)
        for x, room in enumerate(row.split())
        if room != "."
    }


def _coarsened(cells: list[Cell]) -> list[Cell]:
    """The middles of a Chisel map's rooms, on a grid whose cells are smaller than most rooms."""
    width, height = (max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
    pitch = max(1, round(sqrt(width * height / len(cells)) * 0.7))
    return [(x // pitch, y // pitch) for x, y in cells]


def _closed_up(cells: list[Cell]) -> Plan:
    """Drops the rows and columns that hold no room."""
    columns, rows = (
        {at: rank for rank, at in enumerate(sorted(set(axis)))} for axis in zip(*cells, strict=True)
    )
    return {room: (columns[x], rows[y]) for room, (x, y) in enumerate(cells, 1)}
