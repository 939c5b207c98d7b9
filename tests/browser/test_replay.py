"""An author's commands, played again after an edit."""

import pytest

import pyadvent
from pyadvent import worlds
from pyadvent.compare import play
from tests.browser.client import Client

SHED = """title: Shed
map:
  A-b-Z
room b: Yard
  text: The gate is east. It is green.
item key
  in A
  points 5
"""


def source(text):
    return {"title": "", "name": "my.world", "text": text, "includes": {}}


def game(text, *lines):
    job = pyadvent.start(pyadvent.Program("my", [("my.world", text)]))
    commands = [{"line": line, "reply": job.send(line), "counts": True} for line in lines]
    return Client(job), commands


def replay(page, text, commands):
    opening = page.session.job.turns[0].output
    given = {"source": source(text), "opening": opening, "commands": commands}
    return page.call("replay.replay", replay=given)


def test_only_the_words_that_changed_are_marked():
    page, commands = game(SHED, "take key", "e", "w")
    seed = page.session.job.seed
    replayed = replay(page, SHED.replace("green", "red"), commands)
    job = page.session.job
    assert (replayed["played"], job.turn, job.seed) == (3, 3, seed)
    [revision] = replayed["revisions"]
    assert (revision["turn"], revision["change"]["old"][1::2]) == (2, ["green"])
    assert [job.turns[2].output[a:b] for a, b in revision["change"]["new"]] == ["red"]


def test_no_command_is_lost_to_a_refusal_or_an_early_end():
    page, commands = game(SHED, "take key", "e", "w", "look")
    edited = SHED.replace("item key", "item coin").replace("Yard\n", "Yard\n  fatal\n")
    replayed = replay(page, edited, commands)
    [refused] = [each for each in replayed["revisions"] if each["refusal"]]
    assert (refused["turn"], refused["refusal"]["typed"]) == (0, "take key")
    assert replayed["unplayed"] == commands[2:]


def test_a_line_that_cost_no_turn_is_played_once_the_world_understands_it():
    page, commands = game(SHED, "nroth", "take hat")
    slips = [command | {"counts": False} for command in commands]
    replayed = replay(page, SHED + "item hat\n  in A\n", slips)
    assert replayed["played"] == 1
    assert [turn.typed for turn in page.session.job.turns] == [None, "take hat"]


def test_an_answer_to_a_question_is_kept_as_a_whole_command():
    keys = SHED.replace("item key", "item red key") + "item blue key\n  in A\n"
    page, (_, *turns) = game(keys, "take key", "red", "east # now")
    script = page.call("replay.script", text=keys)
    assert "> take redkey\n" in script and "> e\n" in script
    assert play.script_of(page.session.job).lines == ["take redkey", "east # now"]

    replayed = replay(page, keys.replace("blue", "green"), turns)
    assert not any(each["refusal"] for each in replayed["revisions"])
    assert [turn.typed for turn in page.session.job.turns] == [None, "take redkey", "east # now"]


def test_a_world_with_errors_leaves_the_game_open():
    page, commands = game(SHED, "e")
    before = page.session.job
    with pytest.raises(Exception, match="no room"):
        replay(page, SHED + "item hat\n  in q\n", commands)
    assert page.session.job is before


def test_a_game_becomes_a_script_that_passes_until_the_world_changes():
    page, _ = game(SHED, "Take  the key", "e", "e")
    text = SHED + page.call("replay.script", text=SHED)
    text += page.call("replay.script", text=text)
    first, second = worlds.load(text).scripts
    assert (first.name, second.name) == ("Playthrough 1", "Playthrough 2")
    assert (first.ending, first.score, first.steps[1].expected) == ("win", 5, ("Yard",))

    results = Client().call("examine.examine", source=source(text), seed=0)
    assert results["problems"] == []
    assert results["findings"][0]["commands"]
    assert results["findings"][-1]["text"] == "All 2 scripts pass."
    renamed = text.replace("room b: Yard", "room b: Lawn")
    results = Client().call("examine.examine", source=source(renamed), seed=0)
    assert len(results["problems"]) == 2
    assert not any("pass" in finding["text"] for finding in results["findings"])
