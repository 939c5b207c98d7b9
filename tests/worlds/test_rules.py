"""What a compiled world does, beyond the garden."""

import pytest

import pyadvent
from pyadvent import Program
from pyadvent.english.answers import WIDTH
from tests.worlds.samples import say, start

HOUSE = """
    map:
      A-b-c
    room A: Hall
      shut east: It sticks.
    room b: Study
      secret east
    item lever
      in A
      fixed
    item wand
      carried
    item box
      carried
      opens
    item safe
      in box
      locked
    item an heirloom
      in safe
      points 3
    item ghost
"""


def house(rules):
    return start(HOUSE + "".join(f"    {line}\n" for line in rules.split("; ")))


def test_a_bare_map_plays():
    job = start("map\n a-b>Z\n ^ .\n c-d")
    assert job.output.endswith("Room a\nThere is a door leading east.\n")
    assert say(job, "s") == "Can't go that way."
    assert say(job, "e", "s", "w", "n").startswith("Room a")
    assert say(job, "take all") == "There is nothing here to take."
    assert "You have won!" in say(job, "e", "e")
    assert job.view.score is None
    assert say(start("map\n A"), "doors") == "You see no way out."


def test_a_passage_opens_and_shuts_at_both_ends():
    job = house("use wand;  if A east is shut;  open A east; use wand;  shut b west")
    assert say(job, "doors") == "There is a door leading east (shut)."
    assert say(job, "e") == "It sticks."
    assert say(job, "use wand", "e").startswith("Study")
    assert say(job, "use wand", "w") == "It sticks."


def test_a_secret_way_is_unknown_until_a_rule_opens_it():
    job = house("use lever;  move player to b; use wand;  open b east")
    assert say(job, "use lever") == "Study There is a door leading west (shut)."
    assert say(job, "search") == "You find nothing new."
    assert say(job, "e") == "Can't go that way."
    assert say(job, "use wand", "doors") == "There are doors leading east and west (shut)."


def test_containers_nest_and_a_rule_unlocks_one():
    job = house("use wand on safe;  open safe")
    assert say(job, "open box") == "You open it. You find a safe."
    assert say(job, "open safe") == "It is locked."
    assert say(job, "use wand") == "You can't use that here. Try it IN or ON something."
    assert say(job, "use wand safe") == "You find an heirloom."
    assert say(job, "take heirloom", "drop heirloom", "take heirloom", "score") == (
        "Your score is 3 out of 3."
    )
    assert say(job, "use wand on ghost") == "There is no ghost here."


def test_gone_is_not_inside():
    job = house(
        "use wand;  if safe is gone;  say: gone; "
        "use wand;  if safe is not gone;  say: not yet;  remove safe"
    )
    assert [say(job, "use wand") for _ in range(2)] == ["not yet", "gone"]
    assert say(job, "open box") == "You open it."


def test_points_count_once_and_once_runs_once():
    job = house("use wand;  score 5;  score -2; use lever;  once;  give ghost")
    say(job, "use wand", "use wand", "use lever")
    assert (job.view.score, job.view.max_score) == (3, 8)
    assert say(job, "use lever") == "You can't use that here."
    assert [thing.name for thing in job.view.carried] == ["wand", "box", "ghost"]


def test_any_text_is_printed_as_it_was_written():
    odd = "'" * 59 + ' C$1 ! ; " /) 5HABC ${game} $items \\ ' + "x" * 130
    prose = " ".join(f"don't-{number}" for number in range(400))
    name = "Rock 'n' roll, $items; '''''''''''''!"
    job = start(
        f"title: {odd[:80]}\ncredits: {odd}\nmap:\n A\n"
        f"item {name}\n in A\n text: {odd}\n\n   {prose}"
    )
    printed = job.send("x roll")
    assert "".join(printed.split()) == "".join((odd + prose).split())
    assert "\n\n" in printed and max(map(len, printed.splitlines())) <= WIDTH
    assert say(job, "take rock n roll") == f"You take {name}."
    assert job.program.image.warnings == []
    assert max(map(len, job.program.sources[0].text.splitlines())) <= 72


def test_long_lists_are_wrapped_between_words():
    names = [f"{'very ' * (number % 5)}odd thing {number}" for number in range(200)]
    job = start(
        "map:\n A\n" + "".join(f"item a {name}\n carried\n text: {name}\n" for name in names)
    )
    listed = job.send("i")
    assert " ".join(listed.split()) == f"You have a {', a '.join(names[:-1])}, and a {names[-1]}."
    assert max(map(len, listed.splitlines())) <= WIDTH
    assert say(job, "x thing 199") == names[199]


def test_the_fortran_plays_alone():
    job = pyadvent.start(Program("garden", pyadvent.start("garden").program.sources))
    assert job.interpreter is None
    assert say(job, "take shovel", "  north", "use shovel", "take coin") == "You take the coin."
    for line in (
        "",
        "take",
        "take coin all",
        "open all",
        "n n",
        "coin",
        "use coin coin coin",
        "x" * 99,
    ):
        assert say(job, line) == "Sorry, I don't understand that. Try HELP."
    assert job.notices == ()


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("item not cross bun; use wand;  if not cross bun is here;  say: A", "or begin a name"),
        (f"use wand{' ' * 170}on box;  say: A", "at most 160 characters"),
    ],
)
def test_a_rule_that_could_be_misread_is_refused(rules, message):
    with pytest.raises(pyadvent.Error, match=message):
        house(rules)
