"""Worlds in the language of engine 1, with names and prose that look like today's keywords.

test_old_worlds.py holds digests of what these mean, so the worlds must not change.
"""

import random

ITEMS = (
    "bow and arrow", "lamp", "the other", "thing", "it", "something", "dark glass", "in tray",
    "key to heaven", "hat on a stick", "now or never", "chance card", "score", "Mr. If",
    "up", "note: urgent", "box (small)", "timer", "anything", "some running shoes", "b east",
)  # fmt: skip
ROOMS = (
    "Dark", "Salt and Pepper", "Road to Rome", "Cave", "Cave: North", "What Is Above", "Up",
    "The Other", "Here or There", "Hall (east)", "If Only", "Lamp Room", "Out", "cellar b",
)  # fmt: skip
FLAGS = (
    "lit", "dark", "lamp is on", "fuel to 5", "x = y", "score", "salt and pepper", "chance 1 in 2",
    "all or nothing", "a: b", "(odd)", "it", "fuse running", "count > 3", "on", "5",
)  # fmt: skip
TEXTS = (
    "It is plain.", "if you look: it glows", "{score} and {it} and {fuel}", "else: nothing",
    "unless {", "One line\n{0}    set in stone,\n\n{0}    if dark", "dark", "> north", "",
)  # fmt: skip
WAYS = {"east": (2, 0), "south": (0, 2)}
BACK = {"east": "west", "south": "north"}


def old_world(seed):
    """Most of them are sound."""
    dice = random.Random(seed)

    def pick(choices):
        return choices[int(dice.random() * len(choices))]

    def some(choices, share):
        return [each for each in choices if dice.random() < share]

    def text():
        return pick(TEXTS).replace("{0}", "  ")

    cells = {(x, y): "AbcdeZ"[x // 2 + 3 * (y // 2)] for y in (0, 2) for x in (0, 2, 4)}
    rows = [[cells.get((x, y), " ") for x in range(5)] for y in range(3)]
    ways = []
    for (x, y), mark in cells.items():
        for way, (across, down) in WAYS.items():
            if far := cells.get((x + across, y + down)):
                link = rows[y + down // 2][x + across // 2] = pick("--<>" if across else "||^.")
                ways += [(mark, way)] * (link not in "<^") + [(far, BACK[way])] * (link not in ">.")
    entries = ["map:\n" + "\n".join("  " + "".join(row) for row in rows)]
    names = dict(zip(cells.values(), some(ROOMS, 0.4), strict=False))
    for mark, name in names.items():
        lines = some([f"text{pick([':', ''])} {text()}", "points 3"], 0.5)
        for way in some([way for start, way in ways if start == mark], 0.3):
            lines.append(f"{pick(['shut', 'secret'])} {pick([way, way[0]])}: {text()}")
        entries.append("\n  ".join([f"room {mark}{pick([':', ''])} {name}", *lines]))

    def room():
        mark = pick("AbcdeZ")
        return pick([mark, f"room {mark}", names.get(mark, mark)])

    items = some(ITEMS, 0.3) or ["lamp"]
    traits = {}
    for item in items:
        traits[item] = some(["hidden", "opens", "fragile", "locked", "fixed", "deadly"], 0.3)
        boxes = [each for each in traits if each != item and "opens" in traits[each]]
        lines = [each if each == "hidden" else f"{each}: {text()}" for each in traits[item]]
        lines += some([f"text: {text()}", "points: 2", f"alias: old {len(traits)}"], 0.4)
        places = [f"in {room()}", f"in {pick(boxes or 'A')}", "in A", ""]
        lines.append(pick(places + ["carried"] * ("hidden" not in traits[item])))
        entries.append("\n  ".join([f"item {item}", *lines]))

    def having(trait, line):
        return [line.format(item) for item in items if trait in traits[item]][:1]

    flags = some(FLAGS, 0.3) or ["lit"]
    for flag in flags:
        denial, way = pick(["", "", "not "]), " ".join(pick(ways))
        conditions = [
            f"{denial}in {room()}", f"player is {denial}in {room()}",
            f"{pick(items)} is {denial}{pick(['carried', 'here', 'gone', f'in {room()}'])}",
            f"{denial}{pick(flags)} is set", f"{pick(flags)} is {denial}set",
            f"{way} is {denial}{pick(['open', 'shut'])}",
            *having("hidden", "{} is hidden"), *having("fragile", "{} are not broken"),
            *having("opens", "{} is " + pick(["open", "shut", "not closed"])),
        ]  # fmt: skip
        effects = [
            f"say: {text() or 'Done.'}", f"give {pick(items)}", f"remove {pick(items)}",
            f"move {pick(items)} {pick(['here', f'to {room()}'])}", f"move player to {room()}",
            f"{pick(['open', 'shut'])} {way}", f"clear {pick(FLAGS)}", f"score {pick([5, -2])}",
            *having("hidden", "reveal {}"), *having("opens", "open {}"),
        ]  # fmt: skip
        lines = [f"{pick(['if', 'IF', 'if:'])} {each}" for each in some(conditions, 0.25)]
        lines += [f"set {flag}", *some(effects, 0.3), *some(["once"], 0.3)]
        if "once" not in lines:
            lines += some([f"{pick(['win', 'lose', 'end'])}: {text()}"], 0.2)
        other = pick(["", f" {pick(['on', 'in', 'with'])} {pick(items)}"])
        entries.append("\n  ".join([f"use {pick(items)}{other}{pick(['', ':'])}", *lines]))
    entries.sort(key=lambda _: dice.random())
    return "\n".join(entries) + "\n"
