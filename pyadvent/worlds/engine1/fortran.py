"""Compiles a world to FORTRAN IV: its tables, rules and texts, and the engine that plays them.

A save of a user's world holds the world file, and is replayed on what this makes of it. So the
output of this engine, number 1, never changes, down to the count of statements.
"""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from itertools import accumulate, count
from string import Template

from pyadvent.english.answers import WIDTH
from pyadvent.english.words import DIRECTIONS
from pyadvent.errors import Error
from pyadvent.worlds import model
from pyadvent.worlds.engine1 import names
from pyadvent.worlds.engine1.cards import Deck, Topic, literal, wrap
from pyadvent.worlds.model import Exit, Item, Room, Rule, World, prose

MOTION, ITEM, VERB = 100_000, 200_000, 300_000  # added to a word's number in VOCAB
RESULTS = {"win": 1, "lose": -1, "end": 0}
TRAITS = {
    "ABOUT": "text",
    "FIXED": "fixed",
    "DEADLY": "deadly",
    "FRAIL": "fragile",
    "OPENS": "opens",
    "LOCKED": "locked",
}
FIRST_FORMAT = 50_001  # past the labels of all texts and rules
LABELS_A_GOTO = 150
TOO_NEW = "This world needs a later engine than the one that its save names."

GLOSSARY = """\
C     /GAME/   LOC IS THE PLAYER'S ROOM.  RESULT IS 1 FOR A WIN AND -1
C              FOR A LOSS.
C     /ROOMS/  SCENE IS A ROOM'S TEXT, FATE THE RESULT OF ENTERING IT,
C              AND BONUS ITS POINTS.  A SIGNED ROOM LISTS ITS DOORS.
C     /EXITS/  A ROOM'S EXITS START AT FIRST.  EACH IS TAKEN BY A
C              MOTION, WHOSE NAME IS IN POINT, AND LEADS TO A ROOM.
C              BAR IS 0 IF IT IS OPEN, 1 SHUT, 2 SHUT AND SECRET, 3 A
C              DOOR THAT OPENS BY ITSELF, AND 4 ONE THAT LOOKS LIKE
C              WALL.  EXCUSE IS THE TEXT OF ITS REFUSAL, AND BACK THE
C              EXIT AT ITS OTHER END.
C     /ITEMS/  PLACE IS A ROOM, -1 IF CARRIED, OR 0 IF NOWHERE OR
C              INSIDE ANOTHER ITEM.  STATE IS -1 WHILE IT IS HIDDEN.
C              ABOUT, FIXED, DEADLY, FRAIL, OPENS AND LOCKED ARE TEXTS,
C              OR 0 FOR AN ITEM THAT IS NOT SO.  A PAIRED ITEM HAS A
C              USE IN OR ON ANOTHER.
C     /WORDS/  VOCAB HAS TEN LETTERS AND A MEANING: 100000 PLUS A
C              MOTION, 200000 PLUS AN ITEM OR 300000 PLUS A VERB.
C
C     A TEXT IS A NUMBER FOR TELL.  WHAT IS NOT SET HERE STARTS AT 0.
C"""


def write_fortran(world: World) -> str:
    return _Writer(world).program()


def topics_by_line(world: World) -> dict[int, Topic]:
    """The lines of the FORTRAN that carry out a line of a rule, or type a text that has one use."""
    writer = _Writer(world)
    writer.program()
    return writer.topics


class _Writer:
    def __init__(self, world: World) -> None:
        if any(way.direction not in DIRECTIONS for way in world.exits) or any(
            [pattern.verb for pattern in rule.actions] != ["use"] or not rule.actions[0].item
            for rule in world.rules
        ):
            raise Error(TOO_NEW)
        self._world = world
        self._motions = names.motions(world)
        self._motion_numbers = {word: number for number, word in enumerate(self._motions, 1)}
        self._exits = {way: number for number, way in enumerate(world.exits, 1)}
        self._words = [(word, MOTION + n) for word, n in self._motion_numbers.items()]
        self._words += [(way.upper(), MOTION + n) for n, way in enumerate(DIRECTIONS, 1)]
        self._words += [(verb, VERB + n) for n, verb in enumerate(names.VERBS, 1)]
        self._words += [(w, ITEM + n) for n, w in enumerate([names.ALL, *names.item_words(world)])]
        self._paired = {rule.actions[0].item for rule in world.rules if rule.actions[0].other}
        self._texts: dict[tuple[str, ...], int] = {}
        self._text_topics: dict[int, Topic | None] = {}
        self.topics: dict[int, Topic] = {}
        self._blocks = self._common_blocks()

    def program(self) -> str:
        world, head = self._world, Deck()
        head.comment(world.title)
        head.comment()
        head.comment(
            "A TEXT ADVENTURE, COMPILED BY PYADVENT.  THE MAIN PROGRAM OBEYS COMMANDS.  WHAT IS "
            "PARTICULAR TO THIS WORLD IS AT THE END: ITS TABLES IN BLOCK DATA, WHAT USE DOES IN "
            "RULES, AND ITS PROSE IN TELL."
        )
        head.comment()
        # The engine knows these as texts 1 and 2.
        self._text([*wrap(f"{world.intro}\nHELP lists the commands.".strip()), ""])
        self._text(
            [
                *wrap(world.title),
                *wrap(world.credits),
                "",
                "Say what to do in plain English, or in short:",
            ]
        )
        engine = Template(files(__package__).joinpath("engine.for").read_text("ascii"))
        text = head.text() + "\n" + engine.substitute(self._blocks, width=WIDTH).rstrip()
        for deck in (self._tables(), self._rules(), self._tell()):
            text += "\n\n\n"
            first = text.count("\n") + 1
            # An entry of `lines` can be a whole COMMON block.
            starts = list(accumulate((line.count("\n") + 1 for line in deck.lines), initial=first))
            self.topics |= {starts[at]: topic for at, topic in deck.topics.items()}
            text += deck.text()
        return text + "\n"

    def _common_blocks(self) -> dict[str, str]:
        world = self._world
        rooms, items = len(world.rooms), max(len(world.items), 1)
        exits = len(self._exits) + 1  # a DO runs at least once, so one past the last is read
        name_words = max((_words_in(item.name) for item in world.items), default=0) + 1

        def arrays(array_names: str, size: int) -> str:
            return ", ".join(f"{name}({size})" for name in array_names.split())

        of_items = f"PLACE STATE INSIDE ARTICL WORTH {' '.join(TRAITS)} AJAR BROKEN PAIRED"
        statements = {
            "game": ["COMMON /GAME/ LOC, START, TURNS, SCORE, MAXSCO, RESULT"],
            "rooms": [
                "LOGICAL SIGNED",
                f"COMMON /ROOMS/ {arrays('SCENE FATE BONUS SIGNED', rooms)}",
            ],
            "exits": [
                f"COMMON /EXITS/ FIRST({rooms + 1}), {arrays('BY LEADS BAR EXCUSE BACK', exits)}, "
                f"POINT(3,{len(self._motions)})"
            ],
            "items": [
                "LOGICAL AJAR, BROKEN, PAIRED",
                f"COMMON /ITEMS/ NITEMS, {arrays(of_items, items)}, NAME({name_words},{items})",
            ],
            "words": [f"COMMON /WORDS/ NWORDS, VOCAB(3,{len(self._words)})"],
        }
        blocks = {}
        for name, lines in statements.items():
            deck = Deck()
            for line in lines:
                deck.add(line)
            blocks[name] = deck.text()
        return blocks

    def _unit(self, heading: str, purpose: str, *blocks: str) -> Deck:
        deck = Deck()
        deck.add(heading)
        deck.lines.append("C")
        deck.comment(purpose)
        deck.lines.append("C")
        if heading == "BLOCK DATA":
            deck.lines.append(GLOSSARY)
        deck.add("IMPLICIT INTEGER (A-Z)")
        deck.lines += [self._blocks[block] for block in blocks]
        return deck

    def _text(self, lines: list[str], line: int = 0, heading: int = 0) -> int:
        """The number by which TELL types these lines; 0 for none."""
        number = self._texts.setdefault(tuple(lines), len(self._texts) + 1) if lines else 0
        topic = Topic(line, heading or line) if line else None
        self._text_topics[number] = None if number in self._text_topics else topic
        return number

    # The tables

    def _tables(self) -> Deck:
        world = self._world
        deck = self._unit("BLOCK DATA", "THE WORLD AS THE GAME BEGINS.", *self._blocks)
        sizes = {"NITEMS": max(len(world.items), 1), "NWORDS": len(self._words)}
        _data(deck, "", {"START": world.start, "MAXSCO": world.max_score} | sizes)
        first = 1
        for room in world.rooms:
            self._room(deck, room, first)
            first += len(room.exits)
        _data(deck, f"({len(world.rooms) + 1})", {"FIRST": first})
        for item in world.items:
            self._item(deck, item)
        deck.blank()
        deck.comment("THE NAMES OF THE MOTIONS")
        for number, (direction, rank) in enumerate(self._motions.values(), 1):
            _packed(deck, "POINT", number, Exit(0, direction, 0, rank=rank).name)
        deck.blank()
        deck.comment("THE VOCABULARY")
        for number, (word, meaning) in enumerate(self._words, 1):
            deck.add(f"DATA (VOCAB(I,{number}),I=1,3)/'{word:{names.WORD_LENGTH}}',{meaning}/")
        deck.add("END")
        return deck

    def _room(self, deck: Deck, room: Room, first: int) -> None:
        deck.blank()
        deck.comment(f"ROOM {room.number} ({room.mark}): {room.name}")
        values: dict[str, object] = {
            "SCENE": self._text([room.name, *wrap(prose(room.text))], room.line),
            "FIRST": first,
            "FATE": RESULTS[room.ending or "end"],
            "BONUS": room.points,
            "SIGNED": room.lists_exits and ".TRUE.",
        }
        _data(deck, f"({room.number})", values)
        for way in room.exits:
            values = {
                "BY": self._motion_numbers[names.way_word(way)],
                "LEADS": way.end,
                "BAR": way.barrier.value,
                "EXCUSE": self._text(wrap(prose(way.refusal)), way.line),
                "BACK": way.back and self._exits[way.back],
            }
            _data(deck, f"({self._exits[way]})", values)

    def _item(self, deck: Deck, item: Item) -> None:
        deck.blank()
        deck.comment(f"ITEM {item.number}")
        _packed(deck, "NAME", item.number, item.name)
        values = {
            "ARTICL": item.article and literal(item.article),
            "PLACE": item.place,
            "INSIDE": item.holder,
            "STATE": -("hidden" in item.states),
            "WORTH": item.points,
            "PAIRED": item.number in self._paired and ".TRUE.",
        }
        texts = {
            name: self._text(wrap(prose(getattr(item, trait))), item.lines.get(trait, 0), item.line)
            for name, trait in TRAITS.items()
        }
        _data(deck, f"({item.number})", values | texts)

    # The rules

    def _rules(self) -> Deck:
        world = self._world
        deck = self._unit(
            "LOGICAL FUNCTION RULES(THING, OTHER)",
            "USES AN ITEM, MAYBE ON ANOTHER.  THE FIRST RULE THAT FITS IS RUN, AND IF NONE DOES "
            "THE RESULT IS FALSE.  A RULE IS DONE ONCE IT HAS RUN, AND SCORES ONLY THE FIRST TIME.",
            "game",
            "exits",
            "items",
        )
        sizes = max(len(world.rules), 1), max(len(world.flags), 1)
        deck.add("LOGICAL NEAR, DONE({}), FLAG({})".format(*sizes))
        for number, flag in enumerate(world.flags, 1):
            deck.comment(f"FLAG({number}): {flag}")
        deck.add("RULES = .TRUE.")
        formats = count(FIRST_FORMAT)
        for number, rule in enumerate(world.rules, 1):
            self._rule(deck, number, rule, formats)
        deck.blank()
        deck.add("RULES = .FALSE.")
        deck.add("RETURN")
        deck.add("END")
        return deck

    def _rule(self, deck: Deck, number: int, rule: Rule, formats: Iterator[int]) -> None:
        _, item, other, _ = rule.actions[0]
        used = [self._world.item(each).name for each in (item, other) if each]
        deck.blank()
        deck.comment(f"USE {' ON '.join(used)}")
        unmet = [(rule.line, f"THING.NE.{item} .OR. OTHER.NE.{other}")]
        if rule.once:
            unmet.append((rule.once, f"DONE({number})"))
        unmet += [(line, self._unmet(condition)) for condition, line in rule.guards]
        for line, test in unmet:
            deck.topic = Topic(line, rule.line, True)
            deck.add(f"IF ({test}) GOTO {10 * number}")
        for effect in rule.effects:
            deck.topic = Topic(effect.line, rule.line)
            if isinstance(effect, model.Say | model.Finish):
                deck.type(wrap(prose(effect.text)), formats)
            if not isinstance(effect, model.Say):
                deck.add(self._statement(effect, number))
        deck.topic = Topic(rule.line, rule.line, True)
        deck.add(f"DONE({number}) = .TRUE.")
        deck.add("RETURN")
        deck.topic = None
        deck.label(10 * number)

    def _unmet(self, condition: model.Condition, wanted: bool = True) -> str:
        differs, negation = (".NE.", ".NOT.") if wanted else (".EQ.", "")
        match condition:
            case model.Not(inner):
                return self._unmet(inner, not wanted)
            case model.Passable(way):
                return f"BAR({self._exits[way]}){differs}0"
            case model.Is(item, "hidden"):
                return f"STATE({item}){differs}-1"
            case model.Is(item, "open" | "broken" as state):
                return f"{negation}{'AJAR' if state == 'open' else 'BROKEN'}({item})"
            case model.Near(item):
                return f"{negation}NEAR({item})"
            case model.Flag(flag):
                return f"{negation}FLAG({flag})"
            case model.PlayerIn(room):
                return f"LOC{differs}{room}"
            case model.At(item, model.NOWHERE):
                joint = ".OR." if wanted else ".AND."
                return f"PLACE({item}){differs}0 {joint} INSIDE({item}){differs}0"
            case model.At(item, place):
                return f"PLACE({item}){differs}{place}"
        raise Error(TOO_NEW)

    def _statement(self, effect: model.Effect, rule: int) -> str:
        match effect:
            case model.Bar(way, barrier):
                return f"CALL SETBAR({self._exits[way]}, {barrier.value})"
            case model.Make(item, "hidden"):
                return f"STATE({item}) = 0"
            case model.Move(item, place):
                return f"CALL MOVE({item}, {'LOC' if place == model.HERE else place})"
            case model.MovePlayer(room):
                return f"CALL ARRIVE({room})"
            case model.Open(item):
                return f"CALL UNPACK({item})"
            case model.Score(points):
                sign = "-" if points < 0 else "+"
                return f"IF (.NOT.DONE({rule})) SCORE = SCORE {sign} {abs(points)}"
            case model.SetFlag(flag, value):
                return f"FLAG({flag}) = {'.TRUE.' if value else '.FALSE.'}"
            case model.Finish(ending):
                return f"CALL FINISH({RESULTS[ending]})"
        raise Error(TOO_NEW)

    # The prose

    def _tell(self) -> Deck:
        deck = self._unit("SUBROUTINE TELL(N)", "TYPES TEXT NUMBER N, WHICH IS AT LABEL N.")
        numbers = list(self._texts.values())
        for start in range(0, len(numbers), LABELS_A_GOTO):
            labels = ", ".join(map(str, numbers[start : start + LABELS_A_GOTO]))
            deck.add(f"GOTO ({labels}), N" + (f" - {start}" if start else ""))
        deck.add("RETURN")
        formats = count(FIRST_FORMAT)
        for lines, number in self._texts.items():
            deck.blank()
            deck.label(number)
            deck.topic = self._text_topics[number]
            deck.type(lines, formats)
            deck.add("RETURN")
        deck.add("END")
        return deck


def _data(deck: Deck, subscript: str, values: Mapping[str, object]) -> None:
    """A DATA statement for those values that are not 0."""
    pairs = [f"{name}{subscript}/{value}/" for name, value in values.items() if value]
    if pairs:
        deck.add(f"DATA {', '.join(pairs)}")


def _packed(deck: Deck, array: str, column: int, text: str) -> None:
    """Text for PUT. Each literal is whole words, and short enough for a card."""
    parts = ", ".join(literal(text[at : at + 25]) for at in range(0, len(text), 25))
    deck.add(f"DATA ({array}(I,{column}),I=1,{_words_in(text)}) /{parts}/")


def _words_in(text: str) -> int:
    return -(-len(text) // 5)
