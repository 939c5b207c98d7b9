"""The world as the game begins, as DATA; and TELL, which prints the texts that it numbers."""

from collections.abc import Mapping

from pyadvent.worlds.engine2.cards import Deck, literal
from pyadvent.worlds.engine2.constants import BARRIERS, LINE_WIDTH, PLACES, RESULTS, Constants
from pyadvent.worlds.engine2.expressions import STATES
from pyadvent.worlds.engine2.story import Story
from pyadvent.worlds.engine2.vocabulary import Vocabulary, words_of
from pyadvent.worlds.model import Barrier, Item, Room, Score, Text, World
from pyadvent.worlds.verbs import SLOT, STANDARD

LABELS_A_GOTO = 150
LONGEST_COMMAND = 132
# By trait: its array, and what to call it in a comment.
TRAITS = {
    "text": ("ITEM_TEXT", "Examining"),
    "fixed": ("FIXED_TEXT", "Trying to take"),
    "deadly": ("DEADLY_TEXT", "Taking"),
    "fragile": ("FRAGILE_TEXT", "Breaking"),
    "edible": ("EATING_TEXT", "Eating"),
    "opens": ("OPENING_TEXT", "Opening"),
    "locked": ("LOCKED_TEXT", "Trying to open"),
}
SEARCHING = "SEARCH            look for what is hidden"
COMMANDS = (
    "N, S, E, W, U, D  go; also NE, NW, SE, SW, IN and OUT",
    "LOOK, L           describe this place",
    "DOORS             list the ways out",
    "INVENTORY, I      list what you have",
    "TAKE, DROP        an item, or ALL",
    "EXAMINE, X        an item",
    "OPEN, CLOSE       an item; also LOCK and UNLOCK",
    "WEAR, TAKE OFF    an item; also EAT, LIGHT, EXTINGUISH",
    "PUT, USE          an item IN or ON another; USE an item",
    "TALK TO           someone; ASK them ABOUT something, or",
    "                  GIVE an item TO them",
    "WAIT, AGAIN, SCORE, HELP, QUIT",
)


class Tables:
    """`prose` has the texts by their numbers."""

    def __init__(
        self, world: World, vocabulary: Vocabulary, constants: Constants, story: Story
    ) -> None:
        self._world, self._vocabulary = world, vocabulary
        self._names, self._story = constants, story
        uses = [each for rule in world.rules for each in rule.actions if each.verb == "use"]
        self._used = {use.item for use in uses}
        self._tools = {use.item for use in uses if use.other}
        self._targets = {use.other for use in uses}
        self._numbers: dict[tuple[str, Text, int], int] = {}
        self._telling = Deck()
        self.prose: dict[int, Text] = {}
        self.lengths = {"COMMAND": LONGEST_COMMAND + 1, "PRINT_LINE": LINE_WIDTH + 1}
        self._intro_and_help()
        self.data = self._data()

    @property
    def sizes(self) -> dict[str, int]:
        world, vocabulary = self._world, self._vocabulary
        awards = (effect.award for effect in world.effects if isinstance(effect, Score))
        return {
            "rooms": len(world.rooms),
            "ends": len(world.rooms) + 1,
            "exits": len(self._names.exits),
            "items": len(world.items),
            "counters": len(world.counters),
            "flags": len(world.flags),
            "rules": len(world.rules),
            "awards": max(awards, default=0),
            "verbs": len(vocabulary.verbs),
            "phrases": len(vocabulary.phrases),
            "motions": len(vocabulary.motions),
            "motion_words": len(vocabulary.motion_words),
            "topic_words": len(vocabulary.topic_words),
        }

    def tell(self) -> Deck:
        deck, numbers = Deck(), list(self.prose)
        for start in range(0, len(numbers), LABELS_A_GOTO):
            labels = ", ".join(map(str, numbers[start : start + LABELS_A_GOTO]))
            deck.add(f"GOTO ({labels}), N" + (f" - {start}" if start else ""))
        deck.add("RETURN")
        deck.extend(self._telling)
        return deck

    # Texts

    def _begin_text(self, about: str, text: Text) -> int:
        number = len(self.prose) + 1
        self.prose[number] = text
        self._telling.blank()
        self._telling.comment(about)
        self._telling.label(number)
        return number

    def _text(self, about: str, text: Text, line: int, heading: int, title: str = "") -> int:
        """The number by which TELL prints it; 0 for none."""
        key = title, text, line
        if (text or title) and key not in self._numbers:
            about = f"Line {line}: {about}" if line else about
            self._numbers[key] = self._begin_text(about, (title, " " * bool(title), *text))
            if title:
                self._story.text(self._telling, (title,), heading, heading)
            if text:
                self._story.text(self._telling, text, line, heading)
            self._telling.add("RETURN")
        return self._numbers.get(key, 0)

    def _intro_and_help(self) -> None:
        world, deck = self._world, self._telling
        intro = (f"{world.intro}\nHELP lists the commands.".strip(),)
        self._begin_text("The opening", intro)
        self._story.text(deck, intro, 0, 0)
        deck.add("CALL NEW_PARAGRAPH")
        deck.add("RETURN")

        self._begin_text("HELP", ("The list of commands",))
        for text in filter(None, (world.title, world.credits)):
            self._story.text(deck, (text,), 0, 0)
        deck.add("CALL NEW_PARAGRAPH")
        deck.call_with_text("SAY", "Say what to do in plain English, or in short:", None)
        has_panels = any(way.barrier == Barrier.PANEL for way in world.exits)
        searches = has_panels or any(a.verb == "search" for r in world.rules for a in r.actions)
        for line in (*COMMANDS[:3], *[SEARCHING] * searches, *COMMANDS[3:]):
            deck.add(f"TYPE '(A)', {literal(f'   {line}')}")
        # A verb with no object may be a magic word, which is for the player to find.
        own = [verb for verb in world.verbs.values() if verb.name not in STANDARD]
        listed = [
            " ".join("something" if word == SLOT else word.upper() for word in verb.phrases[0])
            for verb in own
            if verb.objects
        ]
        said = [f"Here you can also {', '.join(listed)}."] * bool(listed)
        said += ["There are other words to find."] * (len(listed) < len(own))
        if said:
            self._story.text(deck, (" ".join(said),), 0, 0)
        deck.add("RETURN")

    # Data

    def _data(self) -> Deck:
        world, names, deck = self._world, self._names, Deck()
        deck.blank()
        start = {"START_ROOM": names.rooms[world.start], "HAS_CHANCE": world.has_chance}
        self._set(deck, "", start | {"COMMAND": "' '"})
        for number, counter in enumerate(world.counters, 1):
            self._set(deck, names.counters[number], {"COUNTER": counter.start})
        first = 1
        for room in world.rooms:
            self._room(deck, room, first)
            first += len(room.exits)
        self._set(deck, len(world.rooms) + 1, {"FIRST_WAY": first})
        for item in world.items:
            self._item(deck, item)
        self._words(deck)
        return deck

    def _room(self, deck: Deck, room: Room, first: int) -> None:
        names = self._names
        deck.blank()
        deck.comment(f"Room {room.mark}: {room.name}")

        def text(about: str, words: Text, keyword: str, title: str = "") -> int:
            line = room.lines.get(keyword, room.line if title else 0)
            return self._text(f"{about}{room.name}", words, line, room.line, title)

        values: dict[str, object] = {
            "ROOM_TEXT": text("", room.text, "text", room.name),
            "FIRST_WAY": first,
            "ROOM_POINTS": room.points,
            "IS_FINAL": room.ending is not None,
            "FATE": room.ending and RESULTS[room.ending],
            "LISTS_DOORS": room.lists_exits,
            "UNLIT": room.dark is not None,
            "DARK_TEXT": room.dark is not None and text("The dark in ", room.dark_text, "dark"),
        }
        self._set(deck, names.rooms[room.number], values)
        for way in room.exits:
            about = f"Going {way.name} from {room.name}"
            values = {
                "WAY_MOTION": names.motions[way.name],
                "WAY_END": names.rooms[way.end],
                "BARRIER": way.barrier and BARRIERS[way.barrier],
                "WAY_DOOR": way.door and names.items[way.door],
                "WAY_TEXT": self._text(about, way.refusal, way.line, room.line),
                "WAY_BACK": way.back and names.exits[way.back],
            }
            self._set(deck, names.exits[way], values)

    def _item(self, deck: Deck, item: Item) -> None:
        names = self._names
        deck.blank()
        deck.comment(f"Item: {item.name}")
        sides = [names.rooms[room] for room in item.door]
        values: dict[str, object] = {
            "ARTICLE": self._literal("ARTICLE", item.article),
            "ITEM_NAME": self._literal("ITEM_NAME", item.name),
            "ITEM_WORD": self._literal("ITEM_WORD", self._vocabulary.item_words[item.number - 1]),
            "PLACE": item.place and (PLACES.get(item.place) or names.rooms[item.place]),
            "INSIDE": item.holder and names.items[item.holder],
            **dict(zip(("FIRST_SIDE", "SECOND_SIDE"), sides, strict=False)),
            **{array: state in item.states for state, array in STATES.items()},
            "ITEM_POINTS": item.points,
            "KEY_OF": item.key and names.items[item.key],
            "IS_CONTAINER": item.holds == "in",
            "IS_SUPPORTER": item.holds == "on",
            "SPILLS": item.spills,
            "IS_CHARACTER": item.character,
            "IS_SCENERY": item.scenery,
            "IS_WEARABLE": item.wearable,
            "IS_LIGHT": item.light,
            "IS_USABLE": item.number in self._used or item.number in self._targets,
            "IS_TOOL": item.number in self._tools,
            "IS_TARGET": item.number in self._targets,
        }
        for trait, (array, doing) in TRAITS.items():
            line = item.lines.get(trait, 0)
            about = f"{doing} {item.name if line else 'an item'}"
            values[array] = self._text(about, getattr(item, trait), line, item.line)
        self._set(deck, names.items[item.number], values)

    def _words(self, deck: Deck) -> None:
        vocabulary, names = self._vocabulary, self._names
        for array in ("ARTICLE", "ITEM_NAME", "ITEM_WORD", "TOPIC_WORD"):
            self.lengths.setdefault(array, 1)
        deck.blank()
        deck.comment("The verbs. In a phrase, _ stands for an item.")
        for number, (phrase, verb) in enumerate(vocabulary.phrases.items(), 1):
            values = {"PHRASE": self._literal("PHRASE", phrase), "VERB_OF": names.verbs[verb]}
            self._set(deck, number, values)
        for own in self._world.verbs.values():
            reply = self._text(f"The verb {own.name}", (own.reply,) * bool(own.reply), own.line, 0)
            self._set(deck, names.verbs[own.name], {"VERB_TEXT": reply})
        deck.blank()
        deck.comment("The ways to go")
        for name, number in vocabulary.motions.items():
            shown = name if number <= vocabulary.last_direction else words_of(name)
            self._set(
                deck, names.motions[name], {"MOTION_NAME": self._literal("MOTION_NAME", shown)}
            )
        for number, (word, name) in enumerate(vocabulary.motion_words.items(), 1):
            spelled = self._literal("MOTION_WORD", word)
            self._set(deck, number, {"MOTION_WORD": spelled, "MOTION_OF": names.motions[name]})
        if vocabulary.topic_words:
            deck.blank()
            deck.comment("What can be asked about")
        for number, (word, topic) in enumerate(vocabulary.topic_words.items(), 1):
            spelled = self._literal("TOPIC_WORD", word)
            self._set(deck, number, {"TOPIC_WORD": spelled, "TOPIC_OF": names.topics[topic]})

    def _literal(self, array: str, text: str) -> str:
        self.lengths[array] = max(self.lengths.get(array, 1), len(text))
        return literal(text or " ")

    @staticmethod
    def _set(deck: Deck, subscript: object, values: Mapping[str, object]) -> None:
        """A DATA statement for those values that are not 0 or false."""
        element = f"({subscript})" if subscript else ""
        pairs = [
            f"{name}{element}/{'.TRUE.' if value is True else value}/"
            for name, value in values.items()
            if value
        ]
        if pairs:
            deck.add(f"DATA {', '.join(pairs)}")
