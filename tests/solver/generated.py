"""Small worlds by lot, written in the whole language."""

from random import Random

from pyadvent import worlds
from pyadvent.programs.program import Program

NOUNS = ["lamp", "coin", "box", "rope", "hat", "pear", "bell", "shelf"]
MAPS = [
    ("A-b", {"A": ["east"], "b": ["west"]}),
    ("A>b", {"A": ["east"], "b": []}),
    ("A-b-c", {"A": ["east"], "b": ["west", "east"], "c": ["west"]}),
    ("c<A-b", {"A": ["east", "west"], "b": ["west"], "c": []}),
    ("A-b\n  ^ .\n  d<c", {"A": ["east"], "b": ["west", "south"], "c": ["west"], "d": ["north"]}),
    ("A-b\n   \\|\n  d-c", {"A": ["east", "southeast"], "b": ["south"], "c": ["west"], "d": []}),
]
VERBS = ["take", "drop", "examine", "open", "close", "wear", "take off", "eat", "light", "use"]
VERBS += ["extinguish", "rub", "talk to", "unlock", "lock", "take", "use", "rub", "drop"]
PAIRS = ["use {} on {}", "put {} in {}", "put {} on {}", "give {} to {}", "tie {} to {}"]
PAIRS += ["unlock {} with {}"]
RELATIONS = ["=", "<", ">", ">=", "<=", "is not"]


def program_of(text):
    return Program("test", [("test.world", text)])


def generated(seed, items=2, rules=5):
    """The text of a world that has no errors."""
    lots = Random(f"{seed} {items} {rules}")
    while True:
        text = Author(lots, items).world(rules)
        if worlds.read(text).sound:
            return text


class Author:
    def __init__(self, lots, items):
        self.lots, self.pick = lots, lots.choice
        self.map, ways = self.pick(MAPS)
        self.rooms = list(ways)
        self.ways = [(room, way) for room in ways for way in ways[room]]
        self.items = lots.sample(NOUNS, lots.randint(max(1, items - 1), items))
        self.holders = {it: self.pick(["in", "on"]) for it in self.items if self.maybe(0.3)}
        self.door = self.maybe(0.2) and self.ways.pop()
        self.dog, self.timer = self.maybe(0.25), self.maybe(0.25)
        self.chance, self.counter = self.maybe(0.2), self.maybe(0.5)
        self.traits = {}
        self.things = self.items + ["dog"] * self.dog + ["gate"] * bool(self.door)

    def maybe(self, odds):
        return self.lots.random() < odds

    def some(self, *lines):
        """Each line, with its odds."""
        return [line for odds, line in lines if self.maybe(odds)]

    def world(self, rules):
        pick = self.pick
        entries = [["map:", self.map], ["verb rub something"], ["verb tie something to something"]]
        entries += [["verb pray"], *map(self.room, self.rooms), *map(self.item, self.items)]
        if self.door:
            lock = self.some((0.6, "locked"), (0.6, f"key {pick(self.items)}"), (0.1, "hidden"))
            self.traits["gate"] = {"opens", *(line.split()[0] for line in lock)}
            entries.append(["item gate", "door {} {}".format(*self.door), *lock])
        if self.dog:
            rounds = ", ".join(self.rooms[:2])
            moves = ["follows", f"follows if {self.condition()}", f"walks {rounds}", "talk: Woof."]
            moves += [f"wanders {rounds}"] * self.chance
            entries.append(["character dog", "in A", pick(moves), "about bones: Yes."])
        if self.counter:
            entries.append([pick(["counter heat: 0 to 2", "counter heat: 1, from -1 to 13"])])
        if self.timer:
            entries.append([f"timer fuse: {pick([2, 3])} turns", *self.effects(False)])
            entries.append([pick(["at start", "on entering b", "after pray"]), "start fuse"])
        entries += [self.rule() for _ in range(self.lots.randint(1, rules))]
        entries.append([f"after {pick(['wait', 'pray', 'search', 'go east'])}", "set sign"])
        entries.append(self.rule([*self.some((0.3, "score 1")), "win"]))
        return "".join("\n  ".join(entry) + "\n" for entry in entries)

    def room(self, room):
        pick = self.pick
        lines = self.some(
            (0.2, "points 2"), (0.1, f"exit {pick(['up', 'hop'])} to {pick(self.rooms)}")
        )
        lines += self.some((0.1, "exit down: No."))
        if self.maybe(0.2):
            lines.append(
                pick(["dark", "dark unless sign is set", f"dark if {self.items[0]} is here"])
            )
        if room != "A" and self.maybe(0.15):
            lines.append(pick(["win", "fatal"]))
        lines += [
            f"{pick(['shut', 'secret'])} {way}"
            for at, way in self.ways
            if at == room and self.maybe(0.15)
        ]
        return [f"room {room}: Place {room * 2}", *lines]

    def item(self, name):
        pick = self.pick
        places = [f"in {pick(self.rooms)}"] * 4 + ["carried", "worn", "# nowhere"]
        earlier = self.items[: self.items.index(name)]
        boxes = [it for it in earlier if it in self.holders or self.traits[it] & {"opens", "key"}]
        places += [f"{self.holders.get(each, 'in')} {each}" for each in boxes] * 3
        lines = [pick(places)]
        if name in self.holders:
            lines.append("container" if self.holders[name] == "in" else "supporter")
        if self.holders.get(name) != "on":
            lines += self.some((0.3, pick(["opens", "open", "locked", f"key {pick(self.items)}"])))
        lines += self.some(
            *[(0.3, "points 3"), (0.1, "hidden"), (0.15, "fixed"), (0.05, "deadly")],
            *[(0.15, "fragile"), (0.15, "edible"), (0.1, "wearable"), (0.2, "light"), (0.1, "lit")],
        )
        self.traits[name] = {line.split()[0] for line in lines}
        return [f"item {name}", *lines]

    def allowed(self, thing, words):
        """Those of these states or effects that the reader takes for it."""
        traits = self.traits.get(thing, set())
        locks, opens = traits & {"locked", "key"}, traits & {"locked", "key", "open", "opens"}
        needs = {"hidden": "hidden" in traits, "reveal": "hidden" in traits}
        needs |= {"locked": locks, "lock": locks, "unlock": locks, "open": opens, "close": opens}
        return [word for word in words if needs.get(word, True)]

    def action(self):
        """Its words, and whether it has an object."""
        pick = self.pick
        first, second = (pick([*self.things, *self.things, "anything"]) for _ in range(2))
        return pick(
            [(f"{pick(VERBS)} {first}", True)] * 7
            + [(pick(PAIRS).format(first, second), True)] * 3
            + [(pick(["wait", "pray", "search", "look", "go", "go north"]), False)] * 2
            + [(f"go {pick(self.ways or [(0, 'up')])[1]}", False), ("anything", False)]
            + [("anything except go or " + pick(["look", "wait", f"take {self.items[0]}"]), False)]
            + [("ask dog about bones", True)] * self.dog
        )

    def rule(self, effects=None):
        pick = self.pick
        action, it = self.action()
        heading = f"{pick(['before', 'instead of', 'instead of', 'after'])} {action}"
        if self.maybe(0.3):
            room = pick(["", *self.rooms])
            moments = ["every turn", f"on entering {room}", f"on leaving {room}"]
            heading, it = pick(moments + ["at start"] * (not effects)), False
        count = pick([1, 1, 2] if effects else [0, 1, 1, 2])
        guards = [f"{pick(['if', 'if', 'unless'])} {self.test(it)}" for _ in range(count)]
        return [heading, *guards, *self.some((0.2, "once")), *(effects or self.effects(it))]

    def test(self, it):
        if self.chance and self.maybe(0.3):
            return "chance 1 in 2"
        if self.maybe(0.2):
            return f"{self.condition(it)} {self.pick(['and', 'or'])} {self.condition(it)}"
        return self.condition(it)

    def condition(self, it=False):
        pick = self.pick
        thing = pick(self.things + ["the thing"] * 2 * it)
        states = ["carried", "carried", "worn", "here", "here", "gone", "hidden", "open", "locked"]
        states += ["broken", "lit", f"in {pick(self.rooms)}", f"in {pick(self.rooms)}"]
        states += [f"{how} {holder}" for holder, how in self.holders.items()] * 2
        numbers = ["score", "things carried", *(f"things {w} {h}" for h, w in self.holders.items())]
        numbers += (["heat"] * 6 + ["heat mod 2", "(heat - 2) / 2"]) * self.counter
        return pick(
            [f"{thing} is {pick(['', '', 'not '])}{pick(self.allowed(thing, states))}"] * 5
            + [f"in {pick(self.rooms)}"] * 2
            + ["sign is set", "dark"]
            + [f"{pick(numbers)} {pick(RELATIONS)} {pick([0, 1, 2, 3])}"] * 3
            + ["{} {} is open".format(*each) for each in self.ways[:1]]
            + ["fuse is running"] * self.timer
        )

    def effects(self, it):
        lines = [self.effect(it) for _ in range(self.pick([1, 1, 2, 3]))]
        if self.maybe(0.25):
            lines += [f"if {self.test(it)}", f"  {self.effect(it)}", "else", f"  {self.effect(it)}"]
        return lines + self.some((0.1, self.pick(["lose", "end"])))

    def effect(self, it):
        pick = self.pick
        item, room, thing = pick(self.items), pick(self.rooms), pick(self.things)
        moved = pick([item, item, *["the thing"] * it, *["dog"] * self.dog])
        verbs = ["reveal", "open", "close", "lock", "unlock"] * 2
        verbs += ["light", "extinguish", "break", "mend"]
        sums = ["add 1 to heat"] * 3 + ["subtract 1 from heat", "set heat to 2"]
        sums += ["set heat to things carried"] + ["set heat to random 0 to 2"] * self.chance
        return pick(
            [f"{pick(['give', 'wear', 'remove'])} {moved}"] * 2
            + [f"move {moved} to {room}", f"move {moved} here", f"move player to {room}"]
            + [f"{pick(self.allowed(thing, verbs))} {thing}"] * 3
            + [f"put {moved} {how} {holder}" for holder, how in self.holders.items()]
            + ["{} {} {}".format(pick(["open", "open", "shut"]), *way) for way in self.ways[:2]]
            + ["set sign", "clear sign", "say: Oh.", "say: Oh.", f"score {pick([1, 4, -1])}"]
            + [pick(sums)] * 3 * self.counter
            + [pick(["start fuse", "stop fuse"])] * self.timer
            + ["look"]
        )
