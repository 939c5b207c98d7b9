"""The cave and Woods's program played side by side, and a random player to drive them.

For a longer run than the tests make:  python -m tests.programs.twins GAMES [TURNS]
"""

import random
import re
import sys
from functools import cache

import pyadvent
from pyadvent.programs import catalogue
from tests.job.games import CLOCK, inputs

NUMBER = re.compile(r"\b\d+\b")


def asking(job):
    """Whether the cave is waiting for a yes or a no."""
    statements = job.program.image.statements
    return any(statements[index].unit == "AGREES" for index in job.machine.calls)


@cache
def data_lines():
    """Every line of prose in the data file, but for the wizard's section."""
    text = catalogue.load("cave").disk["ADVENT.DAT"].decode().partition("\n-1\n12\n")[0]
    return {" ".join(line.split()[1:]) for line in text.splitlines()}


def split_output(output):
    """The data file's lines, with a * for each run of a program's own; and those runs."""
    lines, own = [], []
    for line in filter(None, (" ".join(line.split()) for line in output.splitlines())):
        if line in data_lines():
            lines.append(line)
        elif lines[-1:] == ["*"]:
            own[-1] += " " + line
        else:
            lines.append("*")
            own.append(line)
    return lines, own


def game_state(job):
    view = job.view
    return {
        "room": view.room,
        "carried": view.carried,
        "score": view.score,
        "turns": view.turns,
        "dark": view.dark,
        "alive": view.alive,
        "over": view.over,
        "finished": job.finished,
    }


class SideBySide:
    def __init__(self, clock=CLOCK):
        self.cave = pyadvent.start("cave", clock=clock)
        self.woods = pyadvent.start("woods", clock=clock)
        self._compare(self.cave.output, self.woods.output)

    def send(self, line):
        """Plays a line in both, checks that they agree, and returns what the cave printed."""
        printed = self.cave.send(line)
        self._compare(printed, self.woods.send(line))
        if self.cave.resumable:
            self._compare(self.cave.restart(), self.woods.restart())
        return printed

    def get_state(self):
        return self.cave.get_state(), self.woods.get_state()

    def set_state(self, state):
        self.cave.set_state(state[0])
        self.woods.set_state(state[1])

    def _compare(self, ours, theirs):
        our_lines, our_own = split_output(ours)
        their_lines, their_own = split_output(theirs)
        cave, woods = game_state(self.cave), game_state(self.woods)
        assert (our_lines, cave) == (their_lines, woods), self._story(ours, theirs)
        assert self.cave.finished or not self.cave.notices, self._story(ours, theirs)

        # A count of dwarves or a score is the same, whatever the words round it. Ranks are not:
        # one tells where the next begins, and the other how far off it is.
        for mine, his in zip(our_own[:1] if cave["over"] else our_own, their_own, strict=False):
            if numbers := NUMBER.findall(mine):
                assert numbers == NUMBER.findall(his), self._story(ours, theirs)
                if "350" in numbers:
                    assert int(numbers[0]) == woods["score"], self._story(ours, theirs)

    def _story(self, ours, theirs):
        typed = [turn.event.text for turn in self.cave.turns[1:]]
        cave, woods = game_state(self.cave), game_state(self.woods)
        return f"after {typed}\ncave: {cave}\n{ours}\nwoods: {woods}\n{theirs}"


class Player:
    """Follows one strategy at a time for some turns, since uniform noise would get nowhere."""

    def __init__(self, job, seed, script=()):
        self.job = job
        self.random = random.Random(seed)
        self.script = list(script)  # the rest of the winning game
        self.words, self.ways = _knowledge()

    def lines(self):
        strategies = {
            self.follow_script: 4,
            self.wander: 4,
            self.trek: 2,
            self.handle_things: 8,
            self.random_words: 3,
            self.mistype: 1,
            self.stay_put: 1,
            self.say_magic: 0.3,
        }
        while True:
            [strategy] = self.random.choices(list(strategies), list(strategies.values()))
            for line in strategy():
                while asking(self.job) and strategy != self.follow_script:
                    yield self.answer()
                yield line

    def answer(self):
        leaving = re.search("QUIT NOW", self.job.output)
        yes, no = (1, 20) if leaving else (8, 2)
        [answer] = self.random.choices(
            ["YES", "Y", "NO", "N", " NO", "YESS"], [yes, 1, no, 1, 1, 1]
        )
        return answer

    def follow_script(self):
        count = self.random.randint(1, 25)
        yield from self.script[:count]
        del self.script[:count]

    def wander(self):
        for _ in range(self.random.randint(1, 10)):
            ways = [word for word, _ in self.ways.get(self.job.view.room, ())]
            yield self.random.choice([*ways, "BACK", self.word("motion")])

    def trek(self):
        view = self.job.view
        distances = _distances_to(view.place_of(self.random.choice(view.things()).number))
        for _ in range(20):
            far = distances.get(view.room, 0)
            nearer = [
                word for word, end in self.ways.get(view.room, ()) if distances.get(end) == far - 1
            ]
            if nearer:
                yield self.random.choice(nearer)

    def handle_things(self):
        for _ in range(self.random.randint(1, 8)):
            view = self.job.view
            near = [thing.word for thing in view.carried + view.visible * 2]
            thing = self.random.choice([*near, "WATER", "DWARF", self.word("thing")])
            verb = self.random.choice(["GET", "GET", "DROP", "THROW", *[self.word("verb")] * 5])
            both = [[f"{verb} {thing}"]] * 6
            yield from self.random.choice(
                [
                    *both,
                    [f"{thing} {verb}"],
                    [verb, thing],
                    [thing, verb],
                    [verb],
                    [verb, "X", thing],
                ]
            )
            if "BARE HANDS" in self.job.output and self.random.random() < 0.5:
                yield "YES"

    def random_words(self):
        for _ in range(self.random.randint(1, 4)):
            first = self.random.choice([self.word()] * 6 + ["SAY", "ENTER", "FIND", "OIL", "WATER"])
            second = self.random.choice([self.word()] * 4 + ["", "WATER", "DOOR", "PLANT", "XYZZY"])
            yield f"{first} {second}".strip()

    def mistype(self):
        first, second, gap = self.word(), self.word(), " " * self.random.randint(1, 20)
        noise = "".join(self.random.choices("AZaz@`{~?\"'\t  ", k=self.random.randint(1, 24)))
        yield self.random.choice(
            [
                *("", gap, gap + first, first + gap, f"GET{gap}LAMP", f"{first}{gap}{second}"),
                *(f"{first} {second} {first}", f"{first}\t{second}", f"{first} {second}".lower()),
                *(f"{first}XXXXXXX {second}", noise, f"SAY {noise}", "ROD\t(", "GO N NOW"),
            ]
        )

    def stay_put(self):
        line = self.random.choice(["LOOK", "WEST", "BIRD", "NULL", "NOTHING", "OFF", "ON"])
        yield from [line] * self.random.randint(3, 26)

    def say_magic(self):
        words = ["FEE", "FIE", "FOE", "FOO"]
        if self.random.random() < 0.3:
            words[self.random.randrange(4)] = self.random.choice(["FUM", "SAY FOE", "FOO", "N"])
        yield from words

    def word(self, kind=None):
        """Each meaning is as likely as another, however many synonyms it has."""
        meanings = self.words[kind or self.random.choice(list(self.words))]
        return self.random.choice(self.random.choice(meanings))


@cache
def _knowledge():
    view = pyadvent.start("cave", clock=CLOCK).view
    words, ways = {}, {}
    for word in view.vocabulary():
        words.setdefault(word.kind, {}).setdefault(word.number, []).append(word.text)
    for passage in view.passages():
        ways.setdefault(passage.start, []).extend((w, passage.end) for w in passage.words[:2])
    return {kind: list(meanings.values()) for kind, meanings in words.items()}, ways


@cache
def _distances_to(goal):
    _, ways = _knowledge()
    distances = {goal: 0}
    for steps in range(1, 30):
        reached = [room for room in ways if any(end in distances for _, end in ways[room])]
        distances = dict.fromkeys(reached, steps) | distances
    return distances


def random_games(seeds, turns):
    """Plays each game from a point along the winning one, and yields all that the cave prints."""
    both, script, states = SideBySide(), inputs("woods-win"), []
    for line in script:
        states.append(both.get_state())
        both.send(line)
    for seed in seeds:
        start = random.Random(f"start {seed}").randrange(len(script))
        both.set_state(states[start])
        player = Player(both.cave, seed, script[start:])
        for _, line in zip(range(turns), player.lines(), strict=False):
            yield both.send(line)
            if both.cave.finished:
                break


def main(games, turns=300):
    played = sum(1 for _ in random_games(range(games), turns))
    print(f"The two programs agreed on all {played:,} turns of {games:,} games.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
