"""Words of the shell, and lines of several commands."""

import random
import subprocess
import sys
from functools import cache

import pytest

import pyadvent
from pyadvent.job.lines import LineRefused
from pyadvent.shell import reading
from pyadvent.shell.questions import is_yes_or_no, without_prompt
from pyadvent.shell.vocabulary import word_in
from tests.job.games import ROOT, inputs, play
from tests.worlds.samples import start

KITCHEN = """
    map:
      A-b
    room A: Kitchen
    room b: Yard
    item salt and pepper
      in A
    item Mr. Punch
      in A
    item map
      in A
    item cup
      in A
"""


def obey(job, line, english=True):
    """What a shell would do: the lines that the program got, and the other steps in brackets."""
    done, step = [], reading.read(job, line, english)
    while True:
        turn = job.turn
        if step.kind == "command":
            reply = job.send(step.text)
            done.append(
                job.present.event.text if job.turn > turn else f"[{' '.join(reply.split())}]"
            )
        else:
            if step.kind == "undo":
                job.undo()
            done.append(
                f"[{step.text if step.kind == 'answer' else f'{step.kind} {step.text}'.strip()}]"
            )
        if not step.rest:
            return " | ".join(done)
        step = reading.read_on(job, step.rest, played=step.kind == "command")


@cache
def _in_the_building():
    return play("cave", "no", "in")


@pytest.fixture
def cave():
    return _in_the_building().copy()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("take lamp. go west", "take lamp | go west"),
        ("Take the lamp, then go out. Thanks!", "TAKE LAMP | go out"),
        ("take lamp and then out; s", "take lamp | out | s"),
        (
            "hello there, keys",
            "[Sorry, I don't understand that. Try a verb and one thing, or one way.]",
        ),
        ("then go out", "go out"),
        ("out, s, s", "out | s | s"),
        ("TAKE LAMP AND KEYS", "TAKE LAMP | take KEYS"),
        ("pick up the lamp, the keys and the food", "TAKE LAMP | TAKE KEYS | TAKE FOOD"),
        ("get lamp and bottle of water and leave", "get lamp | TAKE BOTTLE | leave"),
        ("take lamp and light it", "take lamp | LIGHT LAMP"),
        ("take bottle and water the plant", "take bottle | WATER PLANT"),
        ("take the lamp, please", "TAKE LAMP"),
        ("ok, now go out", "OUT"),
        ("x lamp. i. l", "EXAMINE LAMP | INVENTORY | LOOK"),
        ("take all", "TAKE KEYS | TAKE LANTERN | TAKE FOOD | TAKE BOTTLE"),
        ("pick everything up. out", "TAKE KEYS | TAKE LANTERN | TAKE FOOD | TAKE BOTTLE | out"),
        ("get all but the food, keys and bottle and go out", "TAKE LANTERN | go out"),
        ("take bottle. drop all", "take bottle | DROP BOTTLE"),  # and its water with it
        ("drop all", "[You have nothing to drop.]"),
        ("xyzzy. take all", "xyzzy | [It is too dark to see anything.]"),
        ("take all but lamp and kyes", "[No such item 'kyes'. Did you mean the keys?]"),
        ("out. s. g. again", "out | s | s | s"),
        ("pick up the lamp. do it again", "TAKE LAMP | TAKE LAMP"),
        ("out. Undo that. exits", 'out | [undo Took back "out".] | [exits]'),
        ("give me a hint, please", "[hint please]"),
        ("I'm stuck!", "[hint]"),
        ("what do I do now?", "[hint]"),
        ("How do I play this game?", "[hint]"),
        ("clue", "[hint]"),
        ("what", "what"),
        ("HINTS progress", "[hint progress]"),
        ("show the map. out", "[map]"),
        ("restart", "[restart]"),
        ("exit", "exit"),  # the cave's own word
        ("go north again", "NORTH"),
        ("quit. n. n", "quit | [Not played: n; n.]"),
        ("quit. undo", 'quit | [undo Took back "quit".]'),
        ("take. out", "take | [Not played: out.]"),
        ("frobnicate. out", "[The game has no word 'frobnicate'. Not played: out.]"),
        (
            "take botle and lamp",
            "[No such item 'botle'. Did you mean the bottle? Not played: take lamp.]",
        ),
    ],
)
def test_in_the_cave(cave, line, expected):
    assert obey(cave, line) == expected


def test_a_question_is_answered_only_on_purpose():
    job = play("cave")
    assert obey(job, "undo") == "[There is nothing to undo.]"
    assert obey(job, "No, thanks. n. quit") == "NO | n | quit"
    assert obey(job, "g") == "[The game has asked a question. Answer it first.]"
    assert obey(job, "take all") == obey(job, "g")
    assert obey(job, "n") == "n"
    assert obey(job, "g") == "quit"


def test_a_death_stops_the_line_and_the_end_can_be_undone():
    job = play("cave", "no", "in", "xyzzy", clock="1977-06-04T12:01")
    assert obey(job, "w. yes. n") == "w | [Not played: yes; n.]"
    obey(job, "no")
    assert job.finished
    assert obey(job, "undo. undo").count("[undo") == 2
    assert job.view.alive


def test_take_all_spends_no_turn_on_what_will_not_come(cave):
    obey(cave, "take keys. out. s. s. s. drop keys. drop")  # "Drop what?" does not stop it.
    assert obey(cave, "take all") == "[Grate: YOU CAN'T BE SERIOUS!] | TAKE KEYS"


def test_with_plain_english_off_every_line_is_the_programs(cave):
    for line in ("undo", "take all", "out. s"):
        assert obey(cave, line, english=False) == line
    assert obey(pyadvent.start("nim"), "undo. 1") == "undo. 1"


def test_the_limit_on_a_line_holds_for_the_whole_of_it(cave):
    with pytest.raises(LineRefused):
        obey(cave, "look. " * 30)


def test_in_a_world():
    job = start(KITCHEN)
    assert obey(job, "take salt and pepper and Mr. Punch", english=False).count("TAKE") == 2
    assert len(job.view.carried) == 2
    assert obey(job, "take all. exits. e. g") == "TAKE ALL | DOORS | E | E"
    assert (word_in(job, "map"), word_in(job, "give map")) == ("map", None)  # It has an item "map".


def test_historic_programs_keep_their_own_words(historic):
    assert word_in(play(historic("brown")), "map") is None
    job = play(historic("crowther"), "no", "enter")
    assert obey(job, "take all but food") == "TAKE KEYS | TAKE LAMP | TAKE BOTTLE"
    job.send("xyzzy")
    while job.waiting == "line":  # in the dark, until a pit ends it
        obey(job, "w. e")
    assert (word_in(job, "g"), word_in(job, "undo")) == (None, "undo")


def test_a_winning_game_is_the_same_in_long_lines():
    lines, job = inputs("woods-win"), play("cave")
    chance = random.Random(0)
    while job.turn < len(lines):
        some = lines[job.turn : job.turn + chance.randint(1, 6)]
        obey(job, chance.choice([". ", "; ", " then "]).join(some))
    assert [turn.event.text for turn in job.turns[1:]] == lines
    assert job.view.score == 350


def test_any_line_ends_and_replays_without_the_shell(cave):
    words = "take drop all but and then , . ? lamp keys it g undo the out in n water please frob"
    chance = random.Random(1)
    for _ in range(200):
        obey(cave, " ".join(chance.choices(words.split(), k=chance.randint(0, 7))))
    assert pyadvent.restore(cave.save()).turns == cave.turns


@pytest.mark.parametrize(
    ("paper", "expected"),
    [
        ("WELCOME TO ADVENTURE!!\tWOULD YOU LIKE INSTRUCTIONS?\n\n", True),
        ("WITH WHAT?  YOUR BARE HANDS?\n", True),
        ("\nA PLAIN YES OR NO WILL DO.\n", True),
        ("Do you wish to leave the game?\n>", True),
        ("THERE IS FOOD HERE.\n\nWHAT?\n", False),
        ("WHAT SHOULD I DO ABOUT THE LAMP?\n", False),
        ("CAN'T YOU READ?  NOW YOU'D BEST START OVER.\n", False),
        ("", False),
    ],
)
def test_questions(paper, expected):
    assert is_yes_or_no(paper) == expected


def test_only_a_bare_prompt_is_left_out():
    assert [without_prompt(text) for text in ("A\n> ", ">", "A >", ">\n")] == [
        "A\n",
        "",
        "A >",
        ">\n",
    ]


def test_two_word_play_does_not_load_the_grammar():
    script = """if True:
        import sys, pyadvent
        from pyadvent.shell import reading
        job = pyadvent.start("cave")
        for line in ("no", "in", "get lamp", "g", "go west", ""):
            job.send(reading.read(job, line, True).text)
        print(job.turn, "pyparsing" in sys.modules)"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.stdout == "6 False\n"
