"""The FORTRAN that engine 2 writes: it reads well, runs alone, and compiles whatever the names."""

import string
from pathlib import Path

import pytest

import pyadvent
from pyadvent import Program, worlds
from pyadvent.worlds.engine2 import cards
from pyadvent.worlds.engine2.fortran import write
from tests.worlds.samples import say, start

FEATURES = Path(__file__).with_name("features.world").read_text()
BELL = """\
map:
  A-b
room A: Porch
room b: Hall
counter rings: 0 to 3
verb ring something
item brass bell
  in Porch
  text: It is green.
  if rings is above 0: It hums.
  instead of ringing it
    if in Porch
    add 1 to rings
    say: Dong.
"""
RULE = """\
C     Line 11: instead of ringing it
      IF (VERB .EQ. TO_RING .AND. THING .EQ. BRASS_BELL) THEN
C       if in Porch
        IF (LOC .EQ. PORCH) THEN
C         add 1 to rings
          COUNTER(RINGS) = MAX(0, MIN(COUNTER(RINGS) + 1, 3))
          CALL SAY('Dong.')
          RETURN
        END IF
      END IF
"""


def test_a_rule_is_a_block_under_the_authors_words():
    assert RULE in write(worlds.load(BELL)).text


def test_each_statement_knows_the_authors_line():
    text, origins, _ = write(worlds.load(BELL))
    lines = text.splitlines()
    found = {lines[at - 1].strip()[:22]: origin[:3] for at, origin in origins.items()}
    assert found["IF (VERB .EQ. TO_RING "] == (11, 11, "heading")
    assert found["IF (LOC .EQ. PORCH) TH"] == (12, 11, "test")
    assert found["COUNTER(RINGS) = MAX(0"] == (13, 11, "effect")
    assert found["CALL SAY('Dong.')"] == (14, 11, "effect")
    assert found["IF (COUNTER(RINGS) .GT"] == (10, 7, "test")
    assert found["CALL PUT(' It hums.')"] == (10, 7, "text")


def test_it_runs_alone_on_its_own_words():
    program = Program("alone", [("alone.for", write(worlds.load(FEATURES)).text)])
    job = pyadvent.start(program)
    assert (program.rules.dialect, program.image.warnings) == ("f77", [])
    assert say(job, "  Drop  the   hat ") == "You drop the hat."
    assert say(job, "again") == "You don't have a hat."
    assert say(job, "GIVE LAMP A RUB") == say(job, "rub lamp")
    assert say(job, "take key") == "There is no iron key here."
    for line in (
        "take",
        "take _",
        "wear all",
        "put hat on all",
        "go lamp",
        "x" * 132,
        "ask all about it",
    ):
        assert say(job, line) == "Sorry, I don't understand that. Try HELP."
    assert say(job, "ask dog about the weather") == "The dog has nothing to say about that."
    job.send("go plugh")
    assert job.peek("LOC") == 8


AWKWARD = (
    "sign", "index", "char", "ran", "min", "end", "do", "if", "then", "and", "data", "format",
    "place", "score", "game", "thing", "present", "move", "north", "inward", "9 lives", "e1", "12",
    "bb" + "'" * 34 + "b!c", "x" * 40, "x" * 39 + "y", "to take", "carried", "found", "about",
)  # fmt: skip


def test_any_name_can_be_a_constant():
    lines = ["map:", " A-b", "room A: Loc", " exit found to b", " exit at to b", "room b: Loc"]
    for number, name in enumerate(AWKWARD):
        lines += [f"item {name}", f" alias: no{number}", " carried"]
        lines += [f"after dropping no{number}", f" if no{number} is in A", f" say: Down {number}."]
    job = start("\n".join(lines))
    assert job.program.image.warnings == []
    assert all(len(line) <= 72 for line in job.program.sources[0].text.splitlines())
    for number, name in enumerate(AWKWARD):
        assert say(job, f"drop no{number}").replace(" ", "") == (
            f"You drop the {name}. Down {number}.".replace(" ", "")
        )


def test_the_deepest_rule_and_the_longest_text_compile():
    words = " ".join(f"w{number}'s" for number in range(700))
    lines = ["map:", " A", "counter n", "after waiting", *[" if n is 0"] * 60]
    lines += [" " * depth + f"if n is below {depth}" for depth in range(1, 31)]
    lines += [" " * 31 + f"say: {words}", " " * 33 + "z" * 200, " add 1 to n"]
    job = start("\n".join(lines))
    printed = job.send("z")
    assert "".join(printed.split()) == f"Timepasses.{words.replace(' ', '')}{'z' * 200}"
    assert max(map(len, printed.splitlines())) == 60
    assert say(job, "z") == "Time passes."


def test_three_hundred_rooms():
    letters = string.ascii_letters[:50]
    lines = []
    for level in range(6):
        lines += [f"map level{level}:", " " + "-".join(letters), f"room a: Stairs {level}"]
        lines += [f" exit down to Stairs {level - 1}"] * bool(level)
    job = start("\n".join([*lines, "room b: Top", " win"]))
    say(job, *"w" * 26, *"uuuuu", "e")
    assert job.view.won


def test_a_world_whose_fortran_is_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(cards, "SOURCE_CHARACTERS", 1000)
    with pytest.raises(pyadvent.Error, match="too large"):
        start(BELL)


def test_a_world_cannot_be_run_as_fortran_66():
    with pytest.raises(pyadvent.Error, match="compiled to FORTRAN 77"):
        pyadvent.start("garden", dialect="f40")
