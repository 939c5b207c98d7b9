"""What `Env.details` says of a command, in every game that has a lens."""

import copy
import random

import pytest

import pyadvent
from pyadvent.bots import Env
from pyadvent.guide.data import data_for
from pyadvent.programs import catalogue
from tests.job.games import CLOCK, inputs

WOODS = ["cave", "woods", "woods-f40", "brown"]
CROWTHER = ["crowther", "crowther-03-23", "crowther-03-11"]


def begun(program, **options):
    env = Env(program, 1, **options)
    while env.details["question"]:
        env.step("no")
    return env


def after(env, *lines):
    for line in lines:
        env.step(line)
    return env.details


def understanding(env, expected):
    return {line: after(env, line)["understood"] for line in expected}


@pytest.mark.parametrize("name", WOODS + CROWTHER)
def test_a_cave_understands_a_whole_command(name, historic):
    env = begun(historic(name))
    expected = {
        "take lamp": False, "in": True, "": False, "keys": False, "look": True, "take zork": False,
        "look ": True, "wave": False, "help": True, "take keys": True, "drop keys": True,
        "up": True,
    }  # fmt: skip
    assert understanding(env, expected) == expected
    replies = {(env.step("zork")[0], env.details["understood"]) for _ in range(60)}
    assert len(replies) >= 3 and not any(understood for _, understood in replies)


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_a_reply_that_asks_what_was_meant_is_not_understanding(name, historic):
    expected = {"in": True, "brief food": False, "read keys": False, "crawl": False, "brief": True}
    assert understanding(begun(historic(name)), expected) == expected


def test_the_cave_and_woodss_program_give_the_same_details(historic):
    """They keep the same rules, and complain in other words."""
    dice, ours, his = random.Random(1), Env("cave", 1), Env(historic("woods"), 1)
    words = [word.word for word in ours.get_dictionary() if not word.is_meta]
    seen = set()
    for _ in range(300):
        line = " ".join(dice.sample(words, dice.randint(1, 2)))
        line = dice.choice([line, line, line, "no", "in"])
        if ours.done:
            continue
        assert after(ours, line) == after(his, line), line
        seen.add(ours.details["understood"])
    assert seen == {True, False} and not after(begun("cave"), "stop")["understood"]


def test_dungeon_understands_what_it_parses(historic):
    env = begun(historic("dungeon"))
    expected = {
        "open mailbox": True, "": False, "zorch": False, "up": True, "take lamp": False,
        "kill": False, "look": True, "quit": True, "perhaps": False, "no": True,
    }  # fmt: skip
    assert understanding(env, expected) == expected


def test_a_line_that_english_answers_is_not_understood():
    expected = {"xyzzy": False, "take": False, "shovel": True, "take moon": False, "up": True}
    assert understanding(begun("garden"), expected) == expected
    expected = {"go to the building": True, "juggle the lamp": False, "pick up the lamp": True}
    assert understanding(begun("cave", english=True), expected) == expected


@pytest.mark.parametrize("name", [*WOODS, "dungeon"])
def test_a_question_is_open_until_it_is_answered(name, historic):
    env = begun(historic(name))
    steps = [after(env, line) for line in ("wave sword", "quit", "perhaps", "no")]
    assert [step["question"] for step in steps] == [False, True, True, False]
    assert [step["understood"] for step in steps[1:]] == [True, False, True]
    ended = after(env, "quit", "yes")
    assert env.done and (ended["question"], ended["died"]) == (False, False)


@pytest.mark.parametrize("name", WOODS + CROWTHER)
def test_a_fall_in_the_dark_is_a_death(name, historic):
    env = begun(historic(name))
    after(env, "in", "xyzzy")
    for line in "we" * 100:
        died = after(env, line)["died"]
        assert died == ("BROKE EVERY BONE" in env.observation.upper())
        if died:
            break
    assert (died, env.details["question"]) == (True, name in WOODS)
    if name in WOODS:
        assert after(env.copy(), "no")["died"] and not after(env, "yes")["died"]


def test_a_grue_is_a_death(historic):
    env = begun(historic("dungeon"))
    after(env, "n", "e", "open window", "w", "u")
    for _ in range(30):
        if after(env, "n")["died"]:
            break
    assert env.details["died"] and "grue" in env.observation
    assert env.details["milestones"] == ["Entered the house"]


def test_a_losing_ending_is_a_death():
    env = begun("garden")
    assert [after(env, line)["died"] for line in ("n", "w")] == [False, True]


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_a_win_gains_every_milestone_and_loses_none(name, historic):
    env, reached = Env(historic(name), clock=CLOCK), []
    for line in inputs("woods-win"):
        now = after(env, line)["milestones"]
        assert {*reached} <= {*now}
        reached += [title for title in now if title not in reached]
    assert reached[:3] == ["Entered the building", "Went underground", "Reached the Hall of Mists"]
    assert reached[-3:] == ["Stayed until closing time", "Reached the repository", "Won the game"]
    assert now == env.get_milestones() and len(now) == 30


def test_a_worlds_milestones_are_what_scores():
    env = Env("garden")
    assert env.get_milestones() == ["Got coin", "Got diamond", "Got gold bar", "Won the game"]
    lines = "take shovel", "n", "use shovel", "take coin", "drop coin"
    assert after(env, *lines)["milestones"] == ["Got coin"]
    assert "Use crowbar on flagstone" in Env("skerry").get_milestones()
    assert Env("cloak").get_milestones()[:2] == ["Black velvet cloak is on hook", "Examine message"]
    titles = {"Give sausage to Bishop", "Ask Liesl about winter", "Enter Room Nine", "Dig"}
    assert titles | {"Time is up: train"} < {*Env("thaw").get_milestones()}


@pytest.mark.parametrize("name", [*WOODS, *CROWTHER, "dungeon"])
def test_the_data_fits_its_program(name, historic):
    env = Env(historic(name), 1)
    assert env.details["milestones"] == [] and len(env.get_milestones()) > 10
    for sign in data_for(env.program).milestones.values():
        if sign.split()[0] not in ("visited", "heard", "seen"):
            assert env.job.peek(sign) == 0


@pytest.mark.parametrize("name", ["cave", "garden"])
def test_details_follow_states_and_copies(name):
    dice, env, kept = random.Random(1), Env(name, 1), []
    for _ in range(30):
        if env.done or dice.random() < 0.1:
            state, details = dice.choice(kept or [(env.get_state(), env.details)])
            env.set_state(state)
            assert env.details == details
        else:
            env.try_step(dice.choice([*env.get_valid_actions(), "zork", "take", "☃"]))
            kept.append((env.get_state(), env.details))
        assert copy.deepcopy(env).details == env.details
    assert {details["understood"] for _, details in kept} == {True, False}


def test_a_worlds_open_question_belongs_to_the_state():
    env = Env("garden", 1)
    before = env.get_state()
    env.step("take")
    assert after(env.copy(), "shovel")["understood"]
    env.set_state(before)
    assert not after(env, "shovel")["understood"]


def test_what_cannot_be_known_is_none():
    unknown = dict.fromkeys(["understood", "question", "died", "milestones"])
    env = Env("nim", 1)
    assert after(env, "2 4") == unknown and env.get_milestones() == []
    assert Env("cave").details["understood"] is None
    source = "      LOC = 1\n    1 ACCEPT 2, N\n    2 FORMAT(I5)\n      GOTO 1\n      END\n"
    manifest = catalogue.load("nim").manifest._replace(kind="own", lens={"room": "LOC"})
    assert after(Env(pyadvent.Program("n", [("n.for", source)], manifest=manifest)), "1") == unknown
