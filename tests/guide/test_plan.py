"""The next command wins from wherever the player stands."""

import pytest

import pyadvent
from bench.guide import blundered
from bench.guide import follow as follow_guide
from pyadvent.guide import Guide
from pyadvent.guide.planning import Planner
from tests.guide.planned import before, follow, loss, set_variable, step, type_in, won
from tests.job.games import play

GOLD, VASE, EMERALD = 10, 58, 59  # the gold is Crowther's
HOUSE, BEDQUILT = 3, 65


def final_score(job):
    follow(job)
    return job.view.score


@pytest.mark.parametrize(("name", "seed"), [("cave", 2), ("woods", 3), ("woods-f40", 4)])
def test_the_guide_alone_wins_a_new_game_and_never_calls_it_lost(historic, name, seed):
    historic(name)
    job = pyadvent.start(name, seed=seed)
    result = follow_guide(job)
    assert (result.score, result.said_lost) == (350, False)
    assert "350 OUT OF" in job.output.upper()
    assert not any(turn.changes for turn in job.turns)


@pytest.mark.parametrize("seed", [3, 10])
def test_it_wins_a_game_that_a_blunderer_has_left(seed):
    job = blundered("cave", seed)
    assert (job.turn, Guide(job).lost) == (150, None)
    result = follow_guide(job)
    assert (result.score, result.said_lost) == (350, False)


def test_a_new_planner_agrees_with_a_kept_one_and_leaves_the_game_alone():
    job = won("cave").copy()
    turns = job.turns
    for turn in range(0, len(turns) - 1, 5):
        job.seek(turn)
        words = job.machine.words()
        assert step(job).command == turns[turn + 1].typed
        assert (job.turn, job.turns, job.machine.words()) == (turn, turns, words)


def test_its_commands_are_whole_words_that_plain_english_leaves_alone():
    job = pyadvent.start("cave", seed=1)
    job.use_english()
    commands = [turn.typed for turn in won("cave").turns[1:]]
    for command in commands:
        job.send(command)
    assert job.view.score == 350
    assert {"bedquilt", "plover", "take jewelry"} <= set(commands)


def test_a_lamp_that_is_nearly_spent_is_saved_for_what_must_be_seen():
    job = set_variable(before("xyzzy"), "power", 4)
    steps = follow(job)
    assert job.view.score == 350
    assert [each.command for each in steps].count("light lamp") == 3  # rug, chain and vase
    assert "retreat" in {each.goal for each in steps}  # from a pirate whose chest is unseen


def test_it_waits_rather_than_step_into_a_pit():
    job = type_in(before("take cage"), "lamp off")
    set_variable(job, "power", 4)
    follow(job, until=lambda step: step.waiting)
    outcomes = []
    for word in ("north", "south", "east", "west", "down"):
        job.send(word)
        outcomes.append(job.view.alive)
        job.undo()
    assert False in outcomes
    assert step(job).command == "inventory"


@pytest.mark.parametrize(
    ("command", "typed", "expected"),
    [
        ("kill dragon", "attack", "yes"),
        ("fee", "fee, fie", "foe"),
        ("fee", "fee, fie, inventory", "fee"),
        ("take lamp", "quit", "no"),
        ("take lamp", "score", "no"),
        ("take lamp", "suspend", "no"),
        ("take lamp", "drop", "take lamp"),
        ("take bird", "take rod", "drop rod"),
        ("water plant", "drop bottle", "take bottle"),
    ],
)
def test_it_goes_on_from_what_the_player_has_begun(command, typed, expected):
    assert step(type_in(before(command), typed)).command == expected


@pytest.mark.parametrize("name", ["cave", "woods"])
def test_it_takes_another_life_and_plays_for_the_best_score(historic, name):
    historic(name)
    job = before("wave rod", name)
    job.send("forward")
    assert step(job).command == "yes"
    assert final_score(job) == 340


def test_it_declines_a_hint_that_the_game_offers():
    job = type_in(pyadvent.start("cave", seed=1), "no, depression, look, look, look")
    assert "?" in job.output
    assert step(job) == ("no", "answer", False)


def test_without_the_food_it_still_brings_about_the_closing():
    job = type_in(before("take food"), "eat food")
    assert final_score(job) == 350 - 14 - 14  # the chain, and a second toll


def test_it_buys_batteries_for_a_lamp_that_has_died():
    job = set_variable(before("take gold"), "power", 1)
    assert final_score(job) == 350 - 10


def test_the_last_treasure_is_not_found_while_others_lie_about():
    """The vase is made the last, and the only way back from the emerald leads past it."""
    job = before("take emerald")
    variables = job.machine.image.variables["CAVE"]
    for treasure in range(50, 65):
        job.deposit(variables["STATE"].address + treasure - 1, -(treasure == VASE))
    job.deposit(variables["UNSEEN"].address, 1)
    steps = follow(job, until=lambda step: job.view.room == BEDQUILT and job.view.here)
    commands = [each.command for each in steps]
    assert commands.index("lamp off") < commands.index("light lamp")
    assert job.peek("UNSEEN") == 1


def test_it_sorts_out_the_two_rods_of_the_repository():
    job = type_in(before("take rod", occurrence=-1), "take bird, ne, take rod, sw, drop rod")
    assert final_score(job) == 350


@pytest.mark.parametrize(
    ("goal", "last"),
    [
        ("grate", "unlock grate"),
        ("fissure", "wave rod"),
        ("dragon", "yes"),
        ("door", "oil door"),
        ("clam", "open clam"),
        ("troll", "throw eggs"),
        ("tunnel", "west"),
        ("gold", "drop gold"),
        ("vase", "drop vase"),
    ],
)
def test_it_works_towards_a_goal_that_is_asked_for(goal, last):
    job = before("take lamp")
    for _ in range(150):
        job.send((now := step(job, goal)).command)
        if now.command == last and (goal != "tunnel" or job.view.place_of(EMERALD) == -1):
            break
    assert (now.command, now.goal, loss(job)) == (last, goal, None)


def test_a_goal_that_is_unknown_or_would_lose_points_gives_way_to_the_best_command():
    job = before("take gold")
    assert {step(job, goal) for goal in ("no such goal", "snake", "batteries")} == {step(job)}


@pytest.mark.parametrize("name", ["crowther", "crowther-03-23", "crowther-03-11"])
def test_in_crowthers_game_it_brings_the_treasures_out(historic, name):
    historic(name)
    job = pyadvent.start(name, seed=1)
    follow(job)
    assert [job.view.place_of(thing) for thing in (10, 13, 14, 15, 16)] == [HOUSE] * 5
    assert job.view.room == 58  # the last of the sights
    assert (job.view.alive, Planner(job).judges, loss(job)) == (True, False, None)


def test_in_crowthers_game_it_goes_on_after_a_death(historic):
    job = play(historic("crowther"), "no", "in", "xyzzy")
    while job.waiting == "line":  # in the dark, until a pit ends it
        job.send("west" if job.turn % 2 else "east")
    assert follow(job)[0].command == "g"
    assert job.view.place_of(GOLD) == HOUSE


@pytest.mark.parametrize("name", ["garden", "nim"])
def test_it_says_nothing_of_a_program_that_it_does_not_know(name):
    job = pyadvent.start(name)
    assert (Planner(job).knows, step(job), loss(job)) == (False, None, None)


def test_there_is_nothing_to_do_in_a_game_that_is_over_or_suspended():
    assert step(won("cave")) is None
    job = before("take lamp")
    job.send("suspend")
    job.send("yes")
    assert (step(job), loss(job)) == (None, None)


def test_in_the_middle_of_a_turn_it_plans_for_the_end_of_it():
    job = before("take lamp")
    job.begin("take lamp")
    job.step(20)
    assert step(job).command == "xyzzy"
    assert job.running
