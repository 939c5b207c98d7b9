"""Every content word is accounted for, or nothing is sent."""

import random

import pytest

from pyadvent.english.answers import Answer
from tests.job.games import play
from tests.worlds.samples import start

WORLD = """
    map:
      A-b
    room A: Yard
      text: A path leads to a gate.
    room b: Road
    item knife
      carried
    item rope
      in A
    item tin box
      in A
    item apple
      in A
    use knife on rope
      say: Snip.
"""
CAVE_SENTENCES = """
    pick up the brass lamp; drop the bottle of water; eat the tasty food; go to the building;
    unlock the grate using the keys; put the bird in the cage; go down the steps; move north;
    throw the axe at the dwarf; give the food to the bear; take the keys from the floor;
    turn the lamp off; use the keys on the grate; drink from the stream; leave the bird chamber
"""
WORLD_SENTENCES = """
    pick up the rope; drop the knife on the path; cut the rope with the knife; go to the road;
    look at the tin box; take the rope from the floor; go through the east door
"""
NONSENSE = ["frobnitz", "never", "quickly", "don't", "7"]
SEPARATORS = [". ", "; ", ", ", "! ", " and ", " then ", ", and then ", " or ", " but ", " "]


def cave():
    job = play("cave", "no", "in")
    job.use_english()
    return job, CAVE_SENTENCES, ["vase", "snake", "plugh", "sw", "wave"]


def world():
    return start(WORLD), WORLD_SENTENCES, ["apple", "west", "drop"]


@pytest.fixture(scope="module", params=[cave, world])
def game(request):
    """A translator, sentences that it takes, and words of the game that describe none of them."""
    job, sentences, known = request.param()

    def translate(line):
        return job.interpreter(line, job.machine)

    return translate, [sentence.strip() for sentence in sentences.split(";")], known


def decorated(sentence, chance):
    before = chance.choice(["", "", "please ", "I want to ", "  "])
    after = chance.choice(["", "", ".", "!", ", please", ". Thanks!"])
    return chance.choice([str, str.upper, str.capitalize])(before + sentence + after)


def test_courtesies_case_and_a_full_stop_change_nothing(game):
    translate, sentences, _ = game
    chance = random.Random(1)
    for sentence in sentences * 10:
        command = translate(sentence)
        assert isinstance(command, str) and command.isupper(), sentence
        assert translate(decorated(sentence, chance)) == command


def test_an_added_word_is_sent_or_nothing_is(game):
    translate, sentences, known = game
    chance = random.Random(2)
    for sentence in sentences * 60:
        words, added = sentence.split(), chance.choice(NONSENSE + known)
        words.insert(chance.randint(0, len(words)), added)
        line = decorated(" ".join(words), chance)
        result = translate(line)
        if not isinstance(result, Answer):
            assert result != line and added.upper() in result.split(), line


def test_two_commands_in_a_line_send_nothing(game):
    translate, sentences, _ = game
    chance = random.Random(3)
    for _ in range(600):
        line = chance.choice(SEPARATORS).join(chance.sample(sentences, 2))
        assert isinstance(translate(decorated(line, chance)), Answer), line
