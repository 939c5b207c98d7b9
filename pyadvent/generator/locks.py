"""What the kinds of puzzle share that can either bar a way or hold an item."""

from pyadvent.generator.draft import Draft, Item, Prop
from pyadvent.generator.layout import Room, Way
from pyadvent.generator.prose import a, capital, indented
from pyadvent.generator.walkthrough import Step


class Lock:
    """A thing or a character. Once it is solved it goes, unless it held an item and can stay."""

    def __init__(self, draft: Draft, prop: Prop, prize: Way | Item, room: Room) -> None:
        self._draft, self._prop, self._prize, self.room = draft, prop, prize, room
        self.name: str = prop["name"]
        self.names = list(dict.fromkeys([self.name, self.name.split()[-1]]))
        self._is_gone = isinstance(prize, Way) or prop.get("leaves", False)
        self.unsolved = f"{self.name} is here" if self._is_gone else f"{self.name} done is not set"
        self._guard = [] if self._is_gone else [f"if {self.unsolved}"]

    def rule(self, heading: str, *lines: str) -> list[str]:
        """It runs until the puzzle is solved."""
        return [heading, *indented(*self._guard, *lines)]

    def solving(self, used: Item | None = None, *, afar: bool = False) -> list[str]:
        """The effects. `afar` is for a player who is in another room."""
        prize, thing = self._prize, used.name if used else ""
        text = self._fill(self._prop["solved"], thing=thing)
        effects = [f"remove {thing}"] if used else []
        effects.append(f"remove {self.name}" if self._is_gone else f"set {self.name} done")
        if isinstance(prize, Way):
            text += "" if afar else f" The way {prize.direction} is clear."
            effects.append(f"open {prize}")
        else:
            effects.append(f"give {prize.name}")
        return [f"say: {text}", *effects, self._draft.score()]

    def write(self, *lines: str, clue: str = "", keyword: str = "item") -> None:
        prize, room, prop = self._prize, self.room, self._prop
        text = f"{self._fill(prop['text'])} {clue}".strip()
        about = [f"text: {text}"]
        if not self._is_gone:
            about = [f"if {self.unsolved}: {text}", f"else: {prop['after']}"]
        if isinstance(prize, Way):
            about.insert(0, "scenery")
            stands = f"{prop.get('verb', 'blocks')} the way {prize.direction}"
            room.lines.append(f"if {prize} is shut: {capital(a(self.name))} {stands}.")
            room.lines.append(f"shut {prize.direction}: The {self.name} is in the way.")
        elif keyword == "item":
            about.insert(0, "fixed")
        if "alias" in prop:
            about.insert(0, f"alias: {prop['alias']}")
        self._draft.add(room, f"{keyword} {self.name}", f"in {room.letter}", *about, *lines)
        if isinstance(prize, Item):
            self._draft.place(prize, room)

    def step(self, *commands: str, after: list[Step], room: Room | None = None) -> Step:
        way = self._prize if isinstance(self._prize, Way) else None
        return self._draft.step(room or self.room, *commands, after=after, opens=way)

    def _fill(self, text: str, thing: str = "") -> str:
        prize = self._prize.name if isinstance(self._prize, Item) else "way"
        return text.format(a_prize=a(prize), prize=prize, thing=thing)
