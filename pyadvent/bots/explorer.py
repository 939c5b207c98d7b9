"""An example bot, which tries every exit that it can reach and draws what it found.

Start `pyadvent bots garden`, and then `python -m pyadvent.bots.explorer`. It solves no puzzles, and
when a game ends it begins another.
"""

from __future__ import annotations

import argparse
import string
import sys
from collections import deque
from dataclasses import dataclass, field

from pyadvent.bots import botbasic
from pyadvent.bots.rpc.protocol import SEARCHED_PORTS
from pyadvent.errors import Error

MAX_MOVES = 5_000
DEATH = 0  # where a fatal exit leads
COLUMN = 6  # characters from one room to the next

Cell = tuple[int, int]


@dataclass
class Room:
    name: str
    position: list[int] | None
    untried: list[str]
    exits: dict[str, int] = field(default_factory=dict)


def explore(bot: botbasic.bot) -> dict[int, Room]:
    rooms: dict[int, Room] = {}
    here, unmoved = _look(bot, rooms), True
    for _ in range(MAX_MOVES):
        word = None if here == DEATH or bot.done() else _next_word(rooms, here)
        if word is None:
            if unmoved:
                break  # not even a new game leads anywhere new
            bot.restart()
            here, unmoved = _look(bot, rooms), True
            continue
        room, unmoved = rooms[here], False
        if word in room.untried:
            room.untried.remove(word)
        if bot.go(word):
            here = room.exits[word] = _look(bot, rooms)
        else:
            room.exits.pop(word, None)  # it is shut, or has been since it was last walked
    return rooms


def _look(bot: botbasic.bot, rooms: dict[int, Room]) -> int:
    number, name = bot.room() or (DEATH, "")
    if number != DEATH and number not in rooms:
        rooms[number] = Room(name, bot.getpos(), [] if bot.done() else bot.exits())
    elif number != DEATH:
        rooms[number].position = bot.getpos()  # a Chisel map's start is not its room's middle
    return number


def _next_word(rooms: dict[int, Room], here: int) -> str | None:
    """The first move of the shortest way to an untried exit."""
    queue, seen = deque([(here, "")]), {here, DEATH}
    while queue:
        number, first = queue.popleft()
        if rooms[number].untried:
            return first or rooms[number].untried[0]
        for word, end in rooms[number].exits.items():
            if end not in seen:
                seen.add(end)
                queue.append((end, first or word))
    return None


def draw(rooms: dict[int, Room], north: int) -> str:
    """North is up. Lines are drawn for the four main directions, and the key lists all exits."""
    sign = 1 if north == 90 else -1  # in a Chisel map, both axes run the other way
    spots = {
        number: (sign * room.position[0], -sign * room.position[1])
        for number, room in rooms.items()
        if room.position
    }
    columns, rows = (sorted({spot[axis] for spot in spots.values()}) for axis in (0, 1))
    cells = {n: (COLUMN * columns.index(x), 2 * rows.index(y)) for n, (x, y) in spots.items()}
    sheet = [[" "] * COLUMN * len(columns) for _ in range(2 * len(rows))]
    joined = set()
    for number, cell in cells.items():
        for word, end in rooms[number].exits.items():
            way = word.rstrip(string.digits)  # N2 is a second door to the north
            if way in ("n", "s", "e", "w") and end in cells and (end, number) not in joined:
                joined.add((number, end))
                upright, level = (cell, cells[end]) if way in "ns" else (cells[end], cell)
                _join(sheet, upright, level)
    for number, (x, y) in cells.items():
        sheet[y][x : x + len(str(number))] = str(number)

    lines = ["".join(row).rstrip() for row in sheet]
    for number, room in sorted(rooms.items()):
        exits = ", ".join(f"{word} {end or 'death'}" for word, end in room.exits.items())
        lines.append(f"{number:3} {room.name}" + (f": {exits}" if exits else ""))
    return "\n".join(lines)


def _join(sheet: list[list[str]], upright: Cell, level: Cell) -> None:
    """A line that runs north or south from one cell, and east or west from the other."""
    x, y = upright[0], level[1]
    strokes = [(x, row, "|") for row in _between(upright[1], y)]
    strokes += [(column, y, "-") for column in _between(level[0], x)]
    for column, row, stroke in strokes:
        sheet[row][column] = stroke if sheet[row][column] in (" ", stroke) else "+"


def _between(one: int, other: int) -> range:
    return range(min(one, other), max(one, other) + 1)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Explore and map what `pyadvent bots` serves.")
    parser.add_argument("--port", type=int, help="the server's, if it is not from 7000 to 7010")
    port = parser.parse_args(argv).port
    print("Looking for the server...", file=sys.stderr)
    try:
        with botbasic.bot("127.0.0.1", "explorer", ports=[port] if port else SEARCHED_PORTS) as bot:
            rooms = explore(bot)
            if not rooms:
                raise Error("This program has no rooms to explore.")
            print(draw(rooms, int(bot.getTag("north"))))
    except Error as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
