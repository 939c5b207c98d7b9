"""Fills a draft with puzzles, treasures and red herrings, and writes it as a world file."""

from collections.abc import Iterator
from decimal import Decimal

from pyadvent.generator import items, puzzles
from pyadvent.generator.draft import Draft, Item
from pyadvent.generator.layout import STEPS, Room
from pyadvent.generator.prose import WIDTH, indented, listed, wrapped
from pyadvent.generator.walkthrough import walkthrough

# Researchers cite seeds. Whatever changes a byte of any world takes the next number.
VERSION = 1
TREASURE_POINTS = 10
GOAL_POINTS = 20
ESCAPE_POINTS = 10

_HOW_TO_PLAY = (
    "Treasures and solved puzzles score points. EXAMINE whatever you find: the clues are all "
    "there. If a job needs a tool, say which, as in USE PIN ON BALLOON."
)
_COMMON = [
    [
        "verb pull something",
        "  alias: push something, move something, lift something, turn something",
        "  alias: press something, flip something, pull down something",
        "  text: Nothing comes of it.",
    ],
    [
        "verb strike something",
        "  alias: hit something, ring something, play something",
        "  alias: bang something, beat something",
        "  alias: attack something, kick something, kill something",
        "  text: That gets you nowhere.",
    ],
    [
        "verb give something to someone",
        "  alias: feed something to someone, show something to someone",
        "  alias: throw something to someone",
    ],
    [
        "verb use something",
        "  alias: combine something and something, join something and something",
    ],
    ["instead of dropping anything: You keep {thing}: nothing is dropped in this game."],
    ["instead of closing anything: Nothing needs closing in this game."],
]


def write(seed: int, size: int) -> tuple[str, list[str], Draft]:
    """The file, its walkthrough, and the draft that they came from."""
    draft = Draft(seed, size)
    _fill(draft)
    commands = walkthrough(draft.layout, draft.steps)
    script = [*(f"> {command}" for command in commands), "win", f"score {draft.points}"]
    entries = [*_entries(draft), ["script: Walkthrough", *indented(*script)]]
    paragraphs = ["\n".join(part for line in entry for part in wrapped(line)) for entry in entries]
    return "\n\n".join([_header(seed, size), *paragraphs]) + "\n", commands, draft


def _header(seed: int, size: int) -> str:
    command = f"pyadvent world generate --size {size} --seed {Decimal(seed):f}"  # of any length
    lines = [command[at : at + WIDTH - 2] for at in range(0, len(command), WIDTH - 2)]
    lines.append(f"Generator version {VERSION}. This file gives away every puzzle.")
    return "\n".join(f"# {line}" for line in lines)


def _fill(draft: Draft) -> None:
    grade, dice, gates = draft.grade, draft.dice, draft.layout.gates
    zones = range(len(gates) + 1)
    rich = dice.shuffled(zones)[: grade.treasures]
    draft.goal.lines.append(f"points {draft.worth(GOAL_POINTS)}")
    for draft.zone in zones:
        if draft.zone < len(gates):
            puzzles.bar(draft, gates[draft.zone], grade.depth)
        else:
            puzzles.supply(draft, draft.goal, grade.depth - 1)
        if draft.zone in rich:
            name, text = draft.draw("treasures")
            treasure = Item(name, text, [f"points {draft.worth(TREASURE_POINTS)}"])
            puzzles.supply(draft, treasure, dice.below(min(grade.depth, 2)))
    for _ in range(grade.herrings):
        draft.zone = dice.choice(zones)
        _add_herring(draft, draft.spot())
    draft.worth(ESCAPE_POINTS)


def _add_herring(draft: Draft, room: Room) -> None:
    """Most look just like what some puzzle needs."""
    pool = draft.dice.choice(["junk", "junk", "metals", "foods", "curios", "boxes"])
    if not draft.has(pool):
        pool = "junk"
    if pool == "boxes":
        items.closed_box(draft, room, "after opening it: There is nothing inside.")
    elif pool == "metals":
        draft.place(items.key(draft, draft.draw("emblems")), room, room.letter)
    else:
        make = items.food if pool == "foods" else Item
        draft.place(make(*draft.draw(pool)[:2]), room, room.letter)


def _entries(draft: Draft) -> Iterator[list[str]]:
    layout, theme, goal = draft.layout, draft.theme, draft.goal.name
    place = theme["place"].format(name=draft.draw("names"))
    yield [
        f"title: The {goal.title()} of {place}",
        f"intro: {theme['intro'].format(place=place, goal=goal)} {_HOW_TO_PLAY}",
    ]
    yield ["map:", *indented(*layout.drawing())]
    layout.start.lines.append(
        f"instead of going south unless {goal} is carried: You will not leave without the {goal}."
    )
    for room in layout.rooms:
        exits = _exits(room)
        dark = [f"dark: It is too dark to see without a light. {exits}"] * room.dark
        about = indented(f"text: {room.text} {exits}", *dark, *room.lines)
        yield [f"room {room.letter}: {room.name}", *about]
        yield from room.things
    ending = f"text: {theme['ending'].format(goal=goal)}"
    yield [f"room Z: {layout.outside.name}", *indented(ending, f"points {ESCAPE_POINTS}")]
    yield from _COMMON
    yield from draft.entries


def _exits(room: Room) -> str:
    ways = [f"{way} to the {room.ways[way].name}" for way in STEPS if way in room.ways]
    return f"{'Ways lead' if ways[1:] else 'The only way is'} {listed(ways)}."
