"""What a player of a world with characters, verbs and containers is told."""

import random
import re
from itertools import product
from pathlib import Path

import pytest

from pyadvent.worlds.english import ALL, Commands
from pyadvent.worlds.english.phrases import SYNONYMS
from pyadvent.worlds.english.uses import Action
from tests.english.translating import sent
from tests.worlds.samples import say, start

GATEHOUSE = Path(__file__).with_name("gatehouse.world").read_text()
HELP = "HELP lists the commands."
LINES = 500


@pytest.fixture(scope="module")
def opening():
    job = start(GATEHOUSE)
    return job, job.get_state()


@pytest.fixture
def job(opening):
    job, state = opening
    job.set_state(state)
    return job.copy()


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("talk to guard; talk; speak with the guard; hello; say hello; greet him", "TALK TO GUARD"),
        (
            "ask guard about storm; ask about the storm; ask him about it storm",
            "ASK GUARD ABOUT STORM",
        ),
        ("ask guard about key; ask guard for the brass key", "ASK GUARD ABOUT BRASS KEY"),
        ("give coin; give guard the coin; hand my coin to him", "GIVE COIN TO GUARD"),
        ("give gold coin; offer the gold coin; hand guard gold coin", "GIVE COIN TO GUARD"),
        ("z; wait; wait a moment", "WAIT"),
        ("remove hat; take the hat off; take off my hat", "TAKE OFF HAT"),
        ("remove lamp; pick lamp up; I want to take the lamp, please", "TAKE LAMP"),
        ("hang hat on table; drop hat on table; use hat on table", "PUT HAT ON TABLE"),
        ("turn lamp on; use lamp; light lamp with coin", "LIGHT LAMP"),
        ("use iron key on door; use door with iron key", "UNLOCK DOOR WITH IRONKEY"),
        ("xyzzy; say xyzzy", "XYZZY"),
        ("rungs; rope ladder; climb the ladder; use ladder; go up the rungs", "ROPELADDER"),
        ("go through door; enter the oak door", "N"),
        ("climb steps; climb up; upstairs", "U"),
        ("climb table", "CLIMB TABLE"),
        ("out; leave; exit; get out; leave the room", "GO OUT"),
        ("get everything; take all; pick them all up", "TAKE ALL"),
        ("kill guard", f"This game has no verb 'kill'. {HELP}"),
        ("attach coin to hat", f"This game has no verb 'attach'. {HELP}"),
        ("wake guard", f"This game has no verb 'wake'. {HELP}"),
        ("throw coin at guard", f"This game has no verb 'throw'. {HELP}"),
        ("move table", f"This game has no verb 'move'. {HELP}"),
        ("xyzy", f"Sorry, I don't understand 'xyzy'. {HELP}"),
        ("rbu lamp", "Sorry, I don't understand 'rbu'. Did you mean RUB?"),
        ("noth", "Sorry, I don't understand 'noth'. Did you mean NORTH?"),
        ("x lmap", "There is no lmap here. Did you mean the lamp?"),
        ("guard", "Say what to do with the guard, as in EXAMINE GUARD."),
        ("rub lamp with hat", "I understand that only as far as RUB LAMP."),
        ("wait for guard", "I understand that only as far as WAIT."),
        ("take all but hat; take all from box", "ALL can't be narrowed down. Name each thing."),
        ("x arch; x walls; x ladder", "You see nothing special about that."),
        ("take arch; put coin on arch", "That is only part of the scene."),
        ("enter box; get in the box", "You can't get into that."),
        ("on table; guard, hello", f"Start with a verb, such as EXAMINE. {HELP}"),
        ("blow coin", f"This game has no verb 'blow'. {HELP}"),
        ("x me", "You look much as you always do."),
        ("g", "There is nothing to repeat."),
        (
            "put coin under table",
            "Sorry, I don't understand that. You can PUT something IN something, or PUT something "
            "ON something.",
        ),
    ],
)
def test_what_players_type(opening, lines, expected):
    job, state = opening
    job.set_state(state)
    assert {sent(job, line) for line in lines.split("; ")} == {expected}


@pytest.mark.parametrize("unseen", ["ruby", "sword", "swrod"])
def test_an_unseen_thing_is_answered_like_one_that_never_was(job, unseen):
    forms = "x {}; take {}; drop {}; {}; rub {}; put coin in {}; give {}; kick {}; go {}; use {}"
    for form in forms.split("; "):
        assert job.send(form.format(unseen)) == job.send(
            form.format("wxyz" + "q" * (len(unseen) - 4))
        ).replace("wxyz" + "q" * (len(unseen) - 4), unseen)
    assert job.turn == 0


@pytest.mark.parametrize(
    ("line", "question", "answer", "expected"),
    [
        (
            "take key",
            "Which do you mean: the brass key or the iron key?",
            "the iron one",
            "TAKE IRONKEY",
        ),
        ("x", "Examine what?", "lamp", "EXAMINE LAMP"),
        ("tie coin", "Tie the gold coin to what?", "lamp", "TIE COIN TO LAMP"),
        ("ask guard", "Ask the guard about what?", "weather", "ASK GUARD ABOUT BAD WEATHER"),
        ("give guard", "Give what?", "apple", "GIVE APPLE TO GUARD"),
    ],
)
def test_a_question_can_be_answered_until_a_turn_is_played(job, line, question, answer, expected):
    assert say(job, line) == question
    job.send(answer)
    assert job.present.event.text == expected
    job.send("again")
    assert (job.turn, job.present.event.text) == (2, expected)
    job.send(answer)
    assert job.turn == 2


def test_the_standard_verbs(job):
    for line, reply in (
        ("i", "You have a gold coin, a hat (worn), and an apple."),
        ("put coin in box", "You would have to open the box first."),
        ("look in it", "You see nothing special about the gold coin."),
        ("open box", "You open it. In the box you see a ruby."),
        ("put coin on box", "Things go in the box, not on it."),
        ("take box", "You take the open box."),
        ("put box in box", "You can't put the box in the box."),
        ("put box on table", "You put the box on the table."),
        ("x table", "On the table you see an open box."),
        ("n", "You would have to open the oak door first."),
        ("x door", "It is closed."),
        ("unlock door with iron key", "You would have to take the iron key first."),
        ("unlock door", "You have nothing that unlocks it."),
        ("unlock door with coin", "That does not fit."),
        ("take iron key", "You take the iron key."),
        ("open door", "You unlock the oak door with the iron key. You open it."),
        ("doors", "There are doors leading north, east, and up. You can also try ROPE LADDER."),
        ("give apple to guard", "The guard does not want the apple."),
        ("ask guard about dragons", "The guard has nothing to say about that."),
        ("eat apple", "You eat it."),
        ("drop all", "You drop the iron key. You drop the gold coin."),
        ("drop all", "You have only what you are wearing."),
    ):
        assert say(job, line) == reply


def test_in_the_dark_and_in_text_that_varies_only_what_shows_is_known():
    job = start("""
        map:
          A
        room A: Crypt
          dark
          text: It is cold.
          if woken is set: A ghost drifts by.
        item torch
          carried
          light
        item skull
          in A
        after waiting
          set woken
    """)
    assert {say(job, f"take {name}") for name in ("skull", "ghost", "cold", "wxyz")} == {
        "It is too dark to see."
    }
    assert say(job, "light torch") == "You light the torch. Crypt It is cold. You see a skull."
    assert say(job, "x ghost") == "There is no ghost here."
    assert say(job, "z", "x ghost") == "You see nothing special about that."


def test_what_is_fixed_stays_and_a_change_of_light_is_told():
    job = start("""
        map:
          A
        room A: Vault
          dark
        verb dial 1234
        item ring
          worn
          fixed: It will not come off.
        item tin
          carried
          container
          opens
        item label
          in tin
          scenery
        item coal
          in tin
          lit
        item shelf
          in A
          supporter
          scenery
    """)
    assert say(job, "drop ring") == say(job, "take off ring") == "It will not come off."
    assert say(job, "open tin").startswith("You open it. In the tin you have a coal. Vault")
    assert say(job, "drop label") == "You can't take that!"
    assert (
        say(job, "put coal on shelf", "take all") == "Nothing lies loose here. Name what to take."
    )
    assert (
        say(job, "take coal", "put it in tin", "close tin") == "You close the tin. It is now dark."
    )
    assert say(job, "dial 5555") == "Nothing happens."


def test_an_authors_phrase_outranks_ours_and_a_use_rule_is_still_found():
    job = start("""
        map:
          A
        verb search something
          text: Nothing but dust.
        verb give something a rub
        item bed
          in A
        item cake
          carried
        use cake: Crumbs.
    """)
    assert say(job, "search bed") == say(job, "search under the bed") == "Nothing but dust."
    assert sent(job, "give the bed a rub") == "GIVE BED RUB"
    assert say(job, "eat cake") == "You can't eat that. Try USE."
    assert say(job, "light cake") == "Crumbs."


def test_each_action_has_a_line_that_means_it_whatever_is_at_hand():
    names = ("key", "brass key", "jack in the box", "box", "jack", "light", "it", "that")
    items = "".join(f"item {name}\n carried\n" for name in names)
    job = start(f"map:\n A\nroom A\n exit undo to A\nverb tie something to something\n{items}")
    world = job.program.world
    commands = Commands(world)
    for name, verb in world.verbs.items():
        for objects in (
            product(world.items, repeat=verb.objects) if name not in ("go", "ask") else ()
        ):
            line = commands.line(name, *(item.number for item in objects))
            assert sent(job, line) == commands.sent(Action(name, objects)), line
    assert commands.line("put in", 2, 3) == "put brass key in jack in box"
    assert sent(job, commands.line("take", ALL)) == "TAKE ALL"
    assert commands.line("go", direction="undo") == "go undo"


@pytest.mark.parametrize("seed", range(2))
def test_any_jumble_is_answered_or_becomes_a_command_that_the_program_reads(job, seed):
    words = re.findall("[a-z]+", " ".join([GATEHOUSE, *SYNONYMS.values()]).lower())
    words += ["all", "it", "her", "the", "my", "and", "with", "here", "2", "?", ",", "."] * 9
    verbs = [phrase.split()[0] for phrases in SYNONYMS.values() for phrase in phrases.split(", ")]
    nouns = [item.name for item in job.program.world.items] * 9
    dice = random.Random(seed)
    for _ in range(LINES):
        line = " ".join(
            [dice.choice(verbs + words), *dice.choices(words + nouns * 5, k=dice.randrange(5))]
        )
        assert "Try HELP." not in job.send(line), line
        if job.finished:
            job.undo()


def test_another_word_is_not_taken_for_a_misspelling():
    job = start("map:\n  A\nitem lever\n  in A\n")
    assert say(job, "read letter") == "There is no letter here."
    assert say(job, "read fever").endswith("Did you mean the lever?")


def test_an_authors_word_for_go_needs_a_way():
    verbs = "verb go something\n  alias: skate something\nverb skate\n"
    job = start(f"map:\n  A-b\nitem apron\n  in A\n{verbs}")
    assert say(job, "skate apron") == "Say which way, as in SKATE NORTH."
    assert sent(job, "skate east") == sent(job, "east")
