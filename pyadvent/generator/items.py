"""Things to carry, and the places where they lie when no puzzle holds them."""

from pyadvent.generator.draft import Draft, Item, Prop
from pyadvent.generator.layout import Room
from pyadvent.generator.prose import a, indented
from pyadvent.generator.walkthrough import Step


def from_prop(prop: Prop, *lines: str) -> Item:
    recipe = prop if "parts" in prop else None
    aliases = [f"alias: {prop['alias']}"] if "alias" in prop else []
    return Item(prop["name"], prop["text"], [*aliases, *lines], recipe, prop.get("bulky", False))


def key(draft: Draft, emblem: str) -> Item:
    advice = "instead of using it or putting it in anything: Just OPEN whatever it fits."
    return Item(f"{draft.draw('metals')} key", f"It is stamped with {a(emblem)}.", [advice])


def food(name: str, text: str) -> Item:
    return Item(name, text, ["instead of eating it: Something else may be hungrier than you."])


def leave(draft: Draft, item: Item, room: Room) -> Step:
    """In plain sight, in a closed box or, from size 3, under something."""
    take = f"take {item.name}"
    manner = 0 if item.bulky else draft.dice.below(min(draft.size + 1, 4))
    if manner == 1 and draft.has("boxes"):
        draft.place(item, room, box := closed_box(draft, room))
        return draft.step(room, f"open {box}", take)
    if manner == 3 and draft.has("covers"):
        name, found, empty = draft.draw("covers")
        draft.add(
            room,
            f"item {name}",
            f"in {room.letter}",
            "fixed",
            f"text: {empty}",
            "instead of examining it or pulling it or taking it",
            *indented("once", f"say: {found} You take {a(item.name)}.", f"give {item.name}"),
        )
        draft.place(item, room)
        return draft.step(room, f"examine {name}")
    draft.place(item, room, room.letter)
    return draft.step(room, take)


def closed_box(draft: Draft, room: Room, *lines: str) -> str:
    name, text, opens = draft.draw("boxes")
    fixed = "fixed: It is too bulky to carry about."
    about = f"text: {text}", f"opens: {opens}"
    draft.add(room, f"item {name}", f"in {room.letter}", fixed, *about, *lines)
    return str(name)
