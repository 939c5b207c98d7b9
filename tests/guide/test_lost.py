"""Full marks are called lost in the turn in which they go, and never while they can be had."""

import pytest

import pyadvent
from pyadvent.guide import Guide
from pyadvent.guide.planning import Planner
from pyadvent.job.tasks import complete
from tests.guide.planned import before, follow, loss, set_element, set_variable, type_in, won

BIRD, SNAKE, CHEST, REPOSITORY = 8, 11, 55, 115
TO_THE_MACHINE = "take coins, west, south, south, south, east, south"


@pytest.fixture(params=["cave", "woods"])
def name(request, historic):
    historic(request.param)
    return request.param


def last_winnable(job):
    return complete(Planner(job).last_winnable())


@pytest.mark.parametrize(
    ("moment", "typed", "expected"),
    [
        ("take bird", "kill bird", "bird"),
        ("drop bird", "feed snake", "bird"),
        ("take food", "eat food", "food"),
        ("take vase", "take vase, drop vase", "vase"),
        ("take vase", "break vase", "vase"),
        ("throw eggs", "throw trident", "toll"),
        ("throw eggs", "drop food, throw eggs, cross", "stranded"),
        ("throw eggs", "drop keys, throw eggs, cross", "stranded"),
        ("kill dragon", "north, lamp off", None),
        ("take jewelry", "north, kill bird", None),
        ("throw eggs", "throw eggs, cross, fee, fie, foe, foo", None),
        ("drop vase", "fill vase", None),  # it lands on the pillow, whole and where it counts
    ],
)
def test_a_deed_is_judged_in_its_own_turn(name, moment, typed, expected):
    job = type_in(before(moment, name), typed)
    assert loss(job) == expected
    assert last_winnable(job) == (job.turn - 1 if expected else None)


def test_the_instructions_cost_points(name):
    job = pyadvent.start(name, seed=1)
    assert loss(job) is None
    job.send("yes")
    assert (loss(job), last_winnable(job)) == ("instructions", 0)


def test_a_grave_loss_is_told_before_points_that_were_paid():
    job = pyadvent.start("cave", seed=1)
    job.send("yes")
    follow(job, until=lambda step: step.command == "take bird")
    assert Planner(job).loss(()).minor
    job.send("kill bird")
    assert (loss(job), last_winnable(job)) == ("bird", job.turn - 1)
    assert not Planner(job).loss(()).minor


def test_a_hint_is_lost_only_once_it_is_bought(name):
    job = type_in(pyadvent.start(name, seed=1), "no, depression, look, look, look, yes")
    assert loss(job) is None
    assert loss(type_in(job.copy(), "no")) is None
    assert loss(type_in(job, "yes")) == "hint"


def test_a_death_counts_before_and_after_the_offer_of_a_new_life(name):
    job = before("wave rod", name)
    alive = job.turn
    for line in ["forward", "yes", *["look"] * 70]:
        job.send(line)
        assert loss(job) == "death"
    assert last_winnable(job) == alive
    assert job.turn == alive + 72


def test_spent_coins_are_lost(name):
    job = type_in(before("take coins", name), TO_THE_MACHINE)
    assert loss(job) is None
    assert loss(type_in(job, "drop coins")) == "coins"


def test_a_chain_that_is_freed_unseen_is_never_counted(name):
    job = before("feed bear", name)
    job.undo()
    type_in(job, "lamp off, east, feed bear")
    assert loss(job) is None
    assert loss(type_in(job, "unlock chain")) == "uncounted"
    follow(job)
    assert job.view.score == 350 - 25 - 45 - 4  # the cave never closes, so the game never ends


def test_the_lamp_is_lost_at_exactly_the_power_that_cannot_win(name):
    """It is lit, and it takes a turn's power to put it out."""
    job = before("take chest", name)
    assert loss(set_variable(job, "power", 1)) == "lamp"
    assert loss(set_variable(job, "power", 2)) is None
    follow(job)
    assert job.view.score == 350


def test_a_lamp_that_was_left_burning_must_be_reached_in_time():
    job = type_in(before("drop pyramid"), "drop lamp, out, depression")
    assert loss(set_variable(job, "power", 3)) == "lamp"
    assert loss(set_variable(job, "power", 4)) is None
    follow(job)
    assert job.view.score == 350


def test_a_lamp_out_of_reach_may_die_once_every_treasure_is_home(name):
    job = type_in(before("take pyramid", name), "take pyramid, drop lamp, south, plover, plugh")
    assert loss(set_variable(job, "power", 1)) == "lamp"
    assert loss(set_variable(job, "power", 2)) is None
    follow(type_in(job, "drop pyramid, plugh"))
    assert job.view.score == 350


def test_the_word_after_a_bare_say_takes_no_time(name):
    job = type_in(before("take pyramid", name), "take pyramid, south")
    assert loss(type_in(set_variable(job, "left", 2), "say")) is None
    follow(type_in(job, "plover"))
    assert job.view.score == 350


def test_woodss_pirate_brings_back_a_chest_that_was_never_seen(historic):
    job = before("nw", historic("woods").name, occurrence=-1)
    type_in(job, "lamp off, nw, take chest, se")
    set_element(job, "PLACE", CHEST, 0)  # as if thrown to the troll
    assert loss(job) is None
    set_element(job, "PROP", CHEST, 0)
    assert loss(job) == "toll"


def test_a_short_game_is_lost_from_its_start(historic):
    job = pyadvent.start(historic("woods"), clock="1977-06-06T10:00")  # a Monday
    assert loss(type_in(job, "no")) is None
    assert (loss(type_in(job, "yes")), last_winnable(job)) == ("short-game", 1)
    follow(job)
    job.send("look")
    assert (job.finished, job.peek("TURNS")) == (True, 30)


def test_the_turn_to_go_back_to_has_time_for_every_errand():
    """Either of two treasures can be fetched for some turns after both no longer can."""
    job = before("plover", occurrence=-2)
    type_in(job, "plugh, take gold, take silver, plugh, south, south, south, drop gold, north")
    type_in(job, "west, west, drop silver, east, east, north, north, plover, ne, take pyramid")
    while loss(job) is None:
        job.send("inventory")
    turn = last_winnable(job)
    assert turn < job.turn - 1
    job.cut_back(turn)
    follow(job)
    assert job.view.score == 350


def test_the_closing_is_lost_at_exactly_the_turn_that_is_too_late(name):
    job = before("take pyramid", name)
    job.send("take pyramid")
    assert loss(set_variable(job, "left", 2)) == "closing"
    assert loss(set_variable(job, "left", 3)) is None
    follow(job)
    assert job.view.score == 350


def test_the_magazines_count_for_a_point():
    job = before("take magazines")
    while loss(job) is None:
        job.send("inventory")
    assert (loss(job), job.view.room) == ("magazines", REPOSITORY)
    job.cut_back(last_winnable(job))
    follow(job)
    assert job.view.score == 350


def test_time_that_a_shut_exit_can_give_back_is_allowed_for():
    job = type_in(before("drop pyramid"), "drop pyramid, plugh, south")
    while not (job.peek("SHUT") and job.peek("LEFT") == 3):
        job.send("inventory")
    assert loss(job) is None
    job.send("north")
    assert loss(job) is None
    job.send("plugh")
    follow(job)
    assert job.view.score == 350


def test_a_game_that_has_ended_short_of_full_marks_is_lost():
    job = before("blast")
    job.send("quit")
    assert loss(job) is None
    job.send("yes")
    assert (loss(job), loss(won("cave"))) == ("ended", None)


def test_a_game_that_is_started_again_is_not_lost(name):
    job = set_variable(before("drop gold", name), "power", 1)
    job.send("inventory")
    job.send("inventory")
    assert (job.finished, loss(job)) == (True, "lamp")
    job.restart()
    assert loss(job) is None


def test_the_reason_names_only_what_has_been_seen():
    planner = Planner(type_in(before("take bird"), "kill bird"))
    reasons = [planner.loss(seen).reason for seen in ({BIRD, SNAKE}, {BIRD}, set())]
    assert [("bird" in reason, "snake" in reason) for reason in reasons] == [
        (True, True),
        (True, False),
        (False, False),
    ]
    assert Guide(type_in(before("take bird"), "kill bird")).lost == reasons[1]
