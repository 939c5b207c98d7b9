"""What can be done by touch."""

import pytest

from pyadvent.shell.menus import menu
from tests.job.games import inputs, play
from tests.shell.tapping import lines_of, taps


def labels(job, *ask, english=True):
    return [choice.label for choice in menu(job, *ask, english=english).choices]


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_every_command_of_a_winning_game_can_be_tapped(name, historic):
    job = play(historic(name))
    for line in inputs("touch-win"):
        assert line in taps(job, english=False), job.turn
        job.send(line)
    assert job.view.score == 350


def test_a_world_can_be_played_by_taps():
    job = play("garden")
    for line in ("TAKE SHOVEL", "OPEN MAILBOX", "N", "USE SHOVEL", "SEARCH", "EXITS"):
        assert line in taps(job)
        job.send(line)
    assert labels(job, "thing", "shovel")[:5] == ["Drop", "Examine", "Open", "Close", "Use"]
    job.send("s")
    assert "USE SHOVEL ON MAILBOX" in lines_of(job, ("thing", "shovel"))


def test_every_thing_has_the_same_verbs():
    job = play("cave", "no", "in", "take lamp")
    carried = labels(job, "thing", "brass lantern")
    assert carried[0] == "Drop"
    for word in ("KEYS", "tasty", "snake", "rods"):
        assert labels(job, "word", word) == ["Take", *carried[1:]]


def test_magic_words_are_listed_once_the_paper_has_quoted_them():
    job = play("cave", "no", "in", "take lamp", "light lamp", "take keys", "out")
    assert labels(job, "go", "")[:2] == ["Road", "Back"]
    assert [label for label in labels(job, "go", "") if label.startswith("Say")] == []
    for line in ("depression", "unlock grate", "d", "w", "w"):
        job.send(line)
    assert labels(job, "go", "")[-2:] == ["Say xyzzy", "Exits"]
    # Tapping a word does not tell whether it is magic.
    assert labels(job, "word", "PLOVER") + labels(job, "word", "EGGSHELL") == [
        "Say plover",
        "Say eggshell",
    ]


def test_a_stream_can_be_followed():
    job = play("cave", "no", "s")
    assert labels(job, "word", "STREAM")[:2] == ["Go: downstream", "Go: upstream"]
    ways = labels(job, "go", "")
    assert ways.index("Downstream") < ways.index("Valley")


def test_nothing_is_named_in_the_dark():
    job = play("cave", "no", "in", "xyzzy")
    assert labels(job, "take", "") == labels(job, "use", "") == []


def test_words_of_the_shell_are_offered_only_with_plain_english():
    job = play("cave", "no", "in")
    extra = {*taps(job, english=True)} - {*taps(job, english=False)}
    assert extra == {"TAKE ALL", "EXITS", "AGAIN", "HINT"}


@pytest.mark.parametrize("name", ["cave", "crowther", "crowther-03-11"])
def test_only_words_that_the_program_knows_are_offered(name, historic):
    job = play(historic(name), "no", "enter", "take lamp", "look")
    offered = [line for line in taps(job, english=False) if not line.startswith("SAY ")]
    assert [word for line in offered for word in line.split() if not job.view.lookup(word)] == []
    assert ("INVENTORY" in offered) == (name == "cave")
    assert "TAKE KEYS" in offered
