"""Steps, handicaps, scores and links, which are the harness's to count."""

import copy
import pickle
import random

import pytest

import pyadvent
from pyadvent.bots import Env
from pyadvent.evaluation import metering
from pyadvent.evaluation.baselines import BASELINES
from pyadvent.inspector import tours
from tests.evaluation.playing import TO_THE_MISTS, actions, episode, typing

DEATH = ["no", "in", "xyzzy", *["w", "e"] * 20]


def test_a_plain_agent_has_its_score_curve_and_milestones(tmp_path):
    record = episode(typing(*TO_THE_MISTS), tmp_path)
    assert (record["score"], record["max_score"], record["steps"]) == (57, 350, 9)
    assert record["curve"] == [(0, 32), (9, 57)]
    milestones = record["milestones"]
    assert (milestones["Entered the building"], milestones["Reached the Hall of Mists"]) == (2, 9)
    assert milestones["Won the game"] is None
    assert pyadvent.restore(record["link"]).view.score == 57


def test_a_plain_agent_keeps_its_losses(tmp_path):
    def agent(env):
        for command in DEATH:
            env.step(command)
            if env.details["died"]:
                env.step("no")
                return

    record = episode(agent, tmp_path, steps=50)
    assert (record["ending"], record["won"]) == ("lost", False)
    assert record["score"] == record["curve"][-1][1] < 32
    assert sum(turn["died"] for turn in record["turns"]) == 1


def test_a_win(tmp_path):
    def agent(env):
        for command in env.get_walkthrough():
            env.step(command)

    record = episode(agent, tmp_path, steps=200, game="cloak")
    assert (record["ending"], record["won"], record["score"]) == ("won", True, record["max_score"])
    assert record["handicaps"] == {"walkthrough": 1}


@pytest.mark.parametrize("line", ["x" * 5000, "in\nout", "入る", "\ud83d"], ids=ascii)
def test_a_line_that_cannot_be_typed_costs_a_step_and_no_more(line, tmp_path):
    record = episode(typing("no", line, "in"), tmp_path)
    assert [turn["understood"] for turn in record["turns"]] == [True, False, True]
    assert "teletype" in record["turns"][1]["observation"]
    assert len(actions(record)[1].encode()) < 1100


def test_a_fault_costs_a_step_and_the_agent_is_told_what_the_record_says(tmp_path):
    source = tmp_path / "sum.for"
    source.write_text("    1 ACCEPT *, N\n      TYPE *, N\n      GOTO 1\n      END\n")

    def agent(env):
        env.step("1")
        assert "sum.for" in env.step("x")[0] and env.details["understood"] is False
        env.step("2")

    record = episode(agent, tmp_path, game=source)
    assert [turn["understood"] for turn in record["turns"]] == [None, False, None]


def test_steps_on_copies_count_and_the_best_line_is_scored(tmp_path):
    def agent(env):
        env.step("no")
        ahead = copy.deepcopy(env)
        env.step("south")
        for command in TO_THE_MISTS[1:]:
            ahead.step(command)
        while True:
            env.copy().step("look")

    record = episode(agent, tmp_path, steps=15)
    assert (record["steps"], record["score"], actions(record)) == (15, 57, TO_THE_MISTS)
    assert [turn["step"] for turn in record["turns"]] == [1, *range(3, 11)]
    assert record["curve"] == [(0, 32), (10, 57)]
    assert list(record["handicaps"]) == ["save states"]


def test_a_second_try_is_a_handicap(tmp_path):
    def agent(env):
        env.step("yes")  # the instructions cost points
        assert "INSTRUCTIONS" in env.reset()[0]
        env.step("no")

    record = episode(agent, tmp_path)
    assert (record["steps"], actions(record), record["score"]) == (2, ["no"], 32)
    assert record["handicaps"] == {"save states": 1}
    assert record["curve"] == [(0, 32)]


@pytest.mark.parametrize("seed", range(3))
def test_the_score_is_the_best_that_any_line_had(seed, tmp_path):
    scores = []

    def agent(env):
        states = [env.get_state()]
        env.set_state(states[0])
        while True:
            env.set_state(random.choice(states[-4:]))
            env.step(random.choice(env.get_valid_actions()))
            scores.append(env.get_score())
            states += [] if env.done else [env.get_state()]

    record = episode(agent, tmp_path, steps=40, game="skerry", seed=seed)
    assert record["score"] == record["curve"][-1][1] == max(0, *scores)
    assert pyadvent.restore(record["link"]).view.score == record["score"]


@pytest.mark.parametrize("goes_back", [False, True])
def test_no_score_is_taken_from_the_agents_process(goes_back, tmp_path):
    def agent(env):
        if goes_back:
            env.set_state(env.get_state())
        for command in TO_THE_MISTS[:-1]:
            env._env.step(command)  # unreported
        assert env.step("d")[1] == 25

    record = episode(agent, tmp_path)
    assert (record["score"], record["curve"]) == (32, [(0, 32)])


def test_only_step_moves_the_game(tmp_path):
    def agent(env):
        env.job.send("no")
        with pytest.raises(pyadvent.Error, match="what get_state gave"):
            env.set_state(Env("cave", 1).get_state())
        with pytest.raises(pyadvent.Error, match="cannot leave its process"):
            pickle.dumps(env)
        assert env.seed(5) == 0
        assert "END OF A ROAD" in env.step("no")[0]

    assert episode(agent, tmp_path)["handicaps"] == {"internals": 1}


def test_looking_is_a_handicap_unless_a_player_could_see_it(tmp_path):
    def agent(env):
        assert env.get_score() == 0 and not env.details["died"]
        assert "walkthrough" not in env.bindings
        env.get_inventory(), env.get_world_state_hash(), env.program, env.link()
        env.step("look")

    assert {*metering.FREE, *metering.HANDICAPS} <= {*dir(Env("cloak", 0))}
    handicaps = episode(agent, tmp_path, game="cloak")["handicaps"]
    assert handicaps == {"internals": 2, "vocabulary": 1, "world state": 2}


def test_the_tour_has_the_notes_that_matter_most(tmp_path):
    def agent(env):
        for number, command in enumerate([*["no"] * 100, *TO_THE_MISTS[1:]], 1):
            env.step(command, f"Note {number}" + "." * 600)
        env.step("look")

    record = episode(agent, tmp_path, steps=200)
    tour = tours.read(record["tour"])
    moments = {moment["heading"]: moment for moment in tour["moments"]}
    assert len(moments) == 50 and {"Step 1: no", "Step 101: in"} < moments.keys()
    assert moments["Step 108: d"]["caption"].startswith("Note 108.")
    assert "HALL" in tours.visit(tour, 48).job.output
    assert tours.visit(tour, 49).job.turn == 109


@pytest.mark.parametrize(
    ("name", "handicaps"),
    [
        ("random", []),
        ("random-valid", ["valid actions"]),
        ("go-explore", ["save states", "valid actions", "world state"]),
    ],
)
def test_the_baselines_spend_their_steps(name, handicaps, tmp_path):
    record = episode(BASELINES[name], tmp_path, steps=25)
    assert (record["steps"], list(record["handicaps"])) == (25, handicaps)


def test_go_explore_wins_a_small_world(tmp_path):
    assert episode(BASELINES["go-explore"], tmp_path, steps=300, game="cloak")["won"]
