"""A world of any size that has a win, with doors, containers, a lamp, characters and chance."""

from random import Random
from string import ascii_lowercase

ACROSS, DOWN = 5, 4  # rooms on a floor
LETTERS = ascii_lowercase[: ACROSS * DOWN]
COLOURS = ["red", "blue", "green", "grey", "black", "white", "amber", "brown", "pink", "jade"]


def large_world(floors: int, seed: int = 0) -> str:
    """Each floor is a maze of 20 rooms, whose stair is reached by solving all of its puzzles."""
    lots = Random(seed)
    text = f"""title: {floors} floors
counter power: {300 * floors}
verb ring something
verb hit something with something
every turn
  if lamp is lit
  subtract 1 from power
  if power is 0
    extinguish lamp
instead of lighting lamp
  if power is 0
  say: It is spent.
every turn
  if dark
  if chance 1 in 3
  lose: You fall.
item lamp
  in f0 a
  light
item sword
  in f0 b
"""
    for floor in range(floors):
        text += _floor(floor, floor == floors - 1, lots)
    return text


def _floor(floor, is_last, lots):
    grid = [[" "] * (2 * ACROSS - 1) for _ in range(2 * DOWN - 1)]
    order, doors = [0], {}  # the rooms as they were joined, and the way into each
    while len(order) < len(LETTERS):
        start = lots.choice(order[-4:] if lots.random() < 0.7 else order)
        way, (across, down) = lots.choice(list(_STEPS.items()))
        x, y = start % ACROSS + across, start // ACROSS + down
        if 0 <= x < ACROSS and 0 <= y < DOWN and y * ACROSS + x not in order:
            order.append(y * ACROSS + x)
            doors[order[-1]] = f"f{floor} {LETTERS[start]} {way}"
            grid[2 * y - down][2 * x - across] = "-" if across else "|"
    for number, letter in enumerate(LETTERS):
        grid[number // ACROSS * 2][number % ACROSS * 2] = letter

    def among(count):
        return f"f{floor} {LETTERS[lots.choice(order[:count])]}"

    name, last = COLOURS[floor % len(COLOURS)] + "ish" * (floor // len(COLOURS)), order[-1]
    lines = [f"map f{floor}:", *("  " + "".join(row) for row in grid)]
    for rank, number in enumerate(order):
        lines.append(f"room {LETTERS[number]}: {name} {number}")
        lines += ["  start"] * (floor == rank == 0) + ["  dark"] * (rank > 8 and rank % 3 == 0)
    lines += [
        "  points 5",
        "  win" if is_last else f"  exit down to f{floor + 1} a",
        f"item {name} gate\n  door {doors[order[8]]}\n  locked\n  key {name} key",
        f"item {name} chest\n  in {among(8)}\n  container\n  opens\n  fixed",
        f"item {name} key\n  in {name} chest",
        f"item {name} bone\n  in {among(8)}\n  edible",
        f"item {name} gem\n  in {among(19)}\n  points 10",
        f"item {name} hatch\n  door {doors[last]}\n  locked",
        f"character {name} dog\n  in f{floor} a",
        f"  wanders f{floor} a, f{floor} {LETTERS[order[1]]}",
        f"item {name} bell\n  points 2",
        f"instead of giving {name} bone to {name} dog\n  remove {name} bone\n  give {name} bell",
        f"character {name} troll\n  in {among(19)}",
        f"instead of hitting {name} troll with sword\n  if chance 1 in 3\n  remove {name} troll",
        f"timer {name} gong: 25 turns\n  close {name} hatch\n  lock {name} hatch",
        f"instead of ringing {name} bell\n  if {name} troll is gone\n  open {name} hatch",
        f"  start {name} gong\n  score 3",
    ]
    return "\n".join(lines) + "\n"


_STEPS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
