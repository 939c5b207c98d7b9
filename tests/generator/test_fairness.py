"""A reader can work out each secret from its clue, and is warned before a death."""

import re
from functools import cache
from itertools import count, permutations

import pytest

import pyadvent
from pyadvent.generator import clues
from pyadvent.generator.draft import Draft, table
from pyadvent.generator.writing import write

CODED = 8  # a size at which notes must be worked out


@cache
def world_with(kind, size):
    seed = next(seed for seed in count() if kind in write(seed, size)[2].kinds)
    text, commands, _ = write(seed, size)
    return pyadvent.Program("fair", [("fair.world", text)]), commands


def played_until(verb, kind, size):
    """A game that has followed the walkthrough up to that verb, and the rest of the walkthrough."""
    program, commands = world_with(kind, size)
    at = next(at for at, command in enumerate(commands) if command.startswith(f"{verb} "))
    job = pyadvent.start(program)
    for command in commands[:at]:
        job.send(command)
    return job, commands[at:]


def reply(job, line):
    return " ".join(job.send(line).split())


@pytest.mark.parametrize("seed", range(30))
def test_a_coded_clue_has_one_answer(seed):
    draft = Draft(seed, CODED)

    word, clue = clues.magic_word(draft, "sphinx")
    assert re.search(r"backwards: (\w+)", clue)[1][::-1].lower() == word

    number, clue = clues.number(draft, "safe")
    digits = {thing: n for n, things in table("props")["counts"].items() for thing in things}
    assert (
        "".join(digits[thing] for thing in re.findall(r"(?:count|then) ([^,.]+)", clue)) == number
    )

    order, clue = clues.order(draft, list("wxyz"), "gong")
    facts = re.findall(r"(\w) comes just (before|after) (\w)", clue.lower())
    pairs = [one + other if side == "before" else other + one for one, side, other in facts]
    orders = map("".join, permutations("wxyz"))
    assert [each for each in orders if all(pair in each for pair in pairs)] == ["".join(order)]

    urns = ["red urn", "tall urn", "old urn"]
    right, rule, labels = clues.labels(draft, urns)

    def truths(gift):
        named = (label.replace("this one", urn) for urn, label in zip(urns, labels, strict=True))
        return sum((gift in label) != (" not " in label) for label in named)

    wanted = {"Just one label is true.": 1, "Just one label lies.": 2}[rule]
    assert [urn for urn in urns if truths(urn) == wanted] == [right]


def test_a_magic_word_is_kept_secret_and_may_be_said_in_several_ways():
    job, (command, *_) = played_until("say", "word", 2)
    word, score = command.split()[1], job.view.score
    assert word not in reply(job, "help").lower()
    assert reply(job, "say xyzzy") == "Nothing happens."
    assert "SAY it" in reply(job, f"talk to the {hearer(job)}")
    lines = word, f'Say "{word.upper()}"', f"say {word} to the {hearer(job)}"
    for line in (*lines, f"say the word {word}", f"say the password {word}", f"whisper {word}"):
        other = job.copy()
        other.send(line)
        assert other.view.score > score


def hearer(job):
    names = [prop["name"] for pool in ("seals", "idols") for prop in table("props")[pool]]
    return next(name for name in names if "There is no" not in reply(job, f"examine {name}"))


@pytest.mark.parametrize(
    ("pattern", "wordings"),
    [
        (r"dial (\d+)", "enter {0}; type {0}; enter the code {0}; dial {0} on the safe"),
        (r"give (.* .*) to (.* rat)", "give {0}; feed the {1} the {0}; feed the {1} with {0}"),
        (r"use (.* pipe) on (.* lever)", "attach the {0} to the {1}"),
        (r"use (toothed strip) on (.*)", "combine {0} and {1}; join the {1} and the {0}"),
        (r"use (hacksaw) on (.*)", "cut through the {1} with the {0}; use {0} to cut through {1}"),
        (r"pull (.* lever)", "flip the {0}; pull down the {0}"),
    ],
)
def test_a_puzzle_is_solved_in_a_players_own_words(pattern, wordings):
    job, found = played_until_match(pattern)
    for line in wordings.format(*found.groups()).split("; "):
        other = job.copy()
        other.send(line)
        assert other.view.score > job.view.score, line


@pytest.mark.parametrize(
    ("pattern", "line", "expected"),
    [
        (r"use screwdriver on (.*)", "use the {0}", "USE something ON the panel"),
        (r"give .* to (.* rat)", "feed the {0}", "Feed what?"),
        (r"give (.*) to .* rat", "drop the {0}", "You keep the {0}: nothing is dropped"),
        (r"read (.* jar)", "read the labels", "The {0} says: "),
        (r"open (sea chest)", "examine the lock", "Its lock is stamped"),
    ],
)
def test_a_near_miss_gets_a_reply_that_leads_on(pattern, line, expected):
    job, found = played_until_match(pattern)
    assert expected.format(found[1]) in reply(job, line.format(found[1]))


@cache
def moments():
    """Of one large world: the game before each command of its walkthrough, with that command."""
    text, commands, _ = write(0, 7)
    job, found = pyadvent.start(pyadvent.Program("fair", [("fair.world", text)])), []
    for command in commands:
        found.append((job.copy(), command))
        job.send(command)
    return found


def played_until_match(pattern):
    matches = ((job, re.fullmatch(pattern, command)) for job, command in moments())
    return next((job.copy(), found) for job, found in matches if found)


def test_a_word_does_nothing_until_it_has_been_read():
    program, commands = world_with("word", 2)
    job = pyadvent.start(program)
    for command in commands:
        if not command.startswith("read "):
            said = reply(job, command)
        if command.startswith("say "):
            break
    assert "does not yield to guesses" in said


def test_a_hazard_warns_before_it_kills():
    program, commands = world_with("hazard", 4)
    at = next(at for at, command in enumerate(commands) if command.startswith("wear "))
    guard, way = commands[at].removeprefix("wear "), commands[at + 1]
    text = f"{program.files[0].text}\nverb mislay\ninstead of mislay\n  remove {guard}\n"
    job = pyadvent.start(pyadvent.Program("fair", [("fair.world", text)]))
    for command in commands[:at]:
        job.send(command)
    for _ in range(2):
        assert "must be worn" in reply(job, way)
    job.send("mislay")
    assert "you will die" in reply(job, way) and not job.finished
    job.send(way)
    assert job.finished
