import contextlib

import gymnasium
import numpy
import pytest
from gymnasium.utils.env_checker import check_env

import pyadvent
import pyadvent.bots.gym
from bench.random_commands import games
from pyadvent.bots import Env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", games())
def test_check_env_passes_without_a_warning(name, historic):
    historic(name)
    check_env(gymnasium.make(f"pyadvent/{name}-v0").unwrapped)


def test_an_episode():
    env = gymnasium.make("pyadvent/garden-v0", render_mode="ansi", max_episode_steps=10)
    assert env.reset(seed=4)[1] == {
        **{"moves": 0, "score": 0, "seed": 4},
        **{"question": False, "died": False, "milestones": []},
    }
    steps = [env.step(line) for line in ("n", "n", "n", "take diamond", "e")]
    assert [step[1:4] for step in steps[-2:]] == [(20.0, False, False), (0.0, True, False)]
    assert "You have won!" in env.render()
    assert env.unwrapped.game.victory()


def test_seeds_are_the_games_own_and_later_episodes_follow_from_them():
    def seeds(env):
        return [env.reset(seed=0)[1]["seed"], *(env.reset()[1]["seed"] for _ in range(3))]

    env = gymnasium.make("pyadvent/cave-v0")
    assert seeds(env) == seeds(gymnasium.make("pyadvent/cave-v0"))
    assert len(set(seeds(env))) == 4
    env.reset(seed=11)
    assert env.unwrapped.game.job.clock == Env("cave", 11).job.clock
    with pytest.raises(pyadvent.Error, match="A seed is"):
        env.reset(seed=-1)


def test_a_fault_truncates():
    source = "      ACCEPT 1, N\n    1 FORMAT(I5)\n      END\n"
    env = pyadvent.bots.gym.GymEnv(pyadvent.Program("n", [("n.for", source)]))
    env.reset()
    *_, terminated, truncated, info = env.step("x")
    assert (terminated, truncated) == (False, True) and "n.for" in info["error"]


def test_a_vector_of_games():
    games = gymnasium.make_vec("pyadvent/garden-v0", 2, vectorization_mode="sync")
    assert list(games.reset(seed=1)[1]["seed"]) == [1, 2]
    printed, *_ = games.step(("n", "take shovel"))
    assert "Garden" in printed[0] and "Garden" not in printed[1]


def test_a_vector_in_other_processes_is_right_or_refused():
    with pytest.raises(pyadvent.Error, match="shared_memory"):
        gymnasium.make_vec("pyadvent/garden-v0", 1, "async")
    options = {"shared_memory": False, "context": "spawn"}
    with contextlib.closing(gymnasium.make_vec("pyadvent/garden-v0", 1, "async", options)) as envs:
        envs.reset(seed=1)
        assert envs.step(("n",))[0][0].startswith("Garden\n")


@pytest.mark.parametrize("seed", [2**31 - 1, 2**31, 2**64, 10**40, numpy.uint64(2**63)])
def test_any_seed_that_is_not_negative_gives_a_game_of_its_own(seed):
    env = gymnasium.make("pyadvent/cave-v0")
    first, again, other = (env.reset(seed=each)[1]["seed"] for each in (seed, seed, int(seed) + 1))
    assert first == again != other


@pytest.mark.parametrize("action", ["x" * 133, "n\nn", "☃", "\ud800", "n\0"])
def test_a_line_that_cannot_be_typed_is_a_refused_step(action):
    env = gymnasium.make("pyadvent/garden-v0", max_episode_steps=2)
    env.reset(seed=1)
    printed, *results, info = env.step(action)
    assert "teletype" in printed and printed in env.observation_space
    assert (results, info["understood"], info["moves"]) == ([0.0, False, False], False, 0)
    *_, truncated, info = env.step("n")
    assert truncated and info["understood"]


def test_a_vector_reports_details_through_a_reset():
    games = gymnasium.make_vec("pyadvent/garden-v0", 2, vectorization_mode="sync")
    games.reset(seed=2**64)
    games.step(("n", "n"))
    info = games.step(("w", "☃"))[-1]
    assert (list(info["died"]), list(info["understood"])) == ([True, False], [True, False])
    assert list(games.step(("n", "n"))[-1]["died"]) == [False, False]


def test_a_vector_does_not_call_a_new_game_misunderstood():
    games = gymnasium.make_vec("pyadvent/garden-v0", 2, vectorization_mode="sync")
    games.reset(seed=1)
    games.step(("n", "quit"))
    info = games.step(("n", "n"))[-1]
    assert (list(info["_understood"]), info["understood"].dtype) == ([True, False], bool)
