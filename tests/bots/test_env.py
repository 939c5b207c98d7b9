import copy
import random
from urllib.parse import parse_qs, urlsplit

import numpy
import pytest

import pyadvent
from bench import random_commands
from pyadvent import rules
from pyadvent.bots import Env
from pyadvent.inspector import exhibits
from pyadvent.inspector.inspector import Inspector
from pyadvent.job.frames import from_link
from pyadvent.programs import catalogue
from tests.frozen.freeze import released
from tests.job.games import CLOCK, inputs

WINNING_LINES = inputs("woods-win")
GARDEN_WIN = ["take shovel", "n", "use shovel", "take coin", "n", "n", "e"]


def played(lines, program="cave", **options):
    env = Env(program, **options or {"clock": CLOCK})
    for line in lines:
        env.step(line)
    return env


def look(env):
    return (
        env.get_valid_actions(),
        env.get_player_location(),
        env.get_inventory(),
        env.get_world_objects(),
        env.get_dictionary(),
        env.get_score(),
        env.get_moves(),
        env.get_world_state_hash(),
        env.link(),
    )


def test_the_shapes_are_jerichos():
    env = Env("cave", seed=7)
    opening, info = env.reset()
    assert "INSTRUCTIONS" in opening
    assert info == {"moves": 0, "score": 32, "seed": 7}
    assert env.get_player_location()[:2] == (0, "")
    env.step("no")
    printed, reward, done, info = env.step(" In\r\n")
    assert "WELL HOUSE" in printed
    assert (reward, done, info) == (0, False, {"moves": 1, "score": 32, "seed": 7})
    env.step("get bottle")
    place = env.get_player_location()
    assert (place.num, place.name) == (3, "Inside building")
    assert [(thing.num, thing.word) for thing in env.get_inventory()] == [
        (20, "bottle"),
        (21, "water"),
    ]
    words = {word.word: word for word in env.get_dictionary()}
    assert words["lamp"].is_noun and words["get"].is_verb and words["n"].is_dir
    assert words["xyzzy"].is_special and words["quit"].is_meta and not words["get"].is_meta


def test_rewards_add_up_to_a_win():
    env = Env("cave", clock=CLOCK)
    steps = [env.step(line) for line in WINNING_LINES]
    assert [done for _, _, done, _ in steps] == [False] * (len(steps) - 1) + [True]
    assert 32 + sum(reward for _, reward, _, _ in steps) == env.get_max_score() == 350
    assert env.victory() and not env.game_over()
    assert env.get_valid_actions() == []
    with pytest.raises(pyadvent.Error, match="has ended"):
        env.step("look")


def test_a_world_is_won_or_lost_by_its_ending():
    won, lost = played(GARDEN_WIN, "garden"), played(["n", "w"], "garden")
    assert (won.victory(), won.game_over(), won.get_score()) == (True, False, 10)
    assert (lost.victory(), lost.game_over()) == (False, True)


def test_crowthers_has_no_score_and_ends_at_its_pause(historic):
    env = played(["no", "in", "xyzzy"], historic("crowther"))
    steps = []
    while not env.done:  # until a pit in the dark
        steps.append(env.step("ew"[len(steps) % 2]))
        assert len(steps) < 200
    assert {reward for _, reward, _, _ in steps} == {0}
    assert env.game_over() and env.job.waiting == "pause"


def test_an_endless_loop_of_crowthers_is_stopped_and_taken_back(historic):
    lines = ["no", "in", "get lamp", "on", "xyzzy", "e", "get cage", "w", "w", "w", "get bird"]
    env = played(lines, historic("crowther"), clock=CLOCK, budget=pyadvent.Budget(100_000))
    with pytest.raises(pyadvent.Runaway):
        env.step("kill bird")
    valid = env.get_valid_actions()
    assert "drop bird" in valid and "attack bird" not in valid


def test_suspend_does_not_end_an_episode():
    env = played(["no", "in", "get lamp", "suspend"])
    assert env.step("yes")[1:3] == (0, False)
    assert "LANTERN" in env.step("inventory")[0]


def test_looking_changes_nothing():
    looker, plain = Env("cave", clock=CLOCK), Env("cave", clock=CLOCK)
    for number, line in enumerate(WINNING_LINES):
        if number % 40 == 0:
            look(looker)
        assert looker.step(line) == plain.step(line)
    assert looker.job.machine.snapshot() == plain.job.machine.snapshot()


def test_unseeded_games_differ_and_can_be_had_again():
    env, clocks = Env("cave"), {}
    for _ in range(5):
        seed = env.reset()[1]["seed"]
        clocks[seed] = env.job.clock
    assert len(clocks) == 5
    assert all(Env("cave", seed).job.clock == clock for seed, clock in clocks.items())


def test_a_seed_decides_chance_from_the_next_reset():
    def game(seed):
        env.seed(seed)
        env.reset()
        env.step("no")
        return tuple(env.step("gibberish")[0] for _ in range(30))

    env = Env("cave", 5)
    assert env.seed(0) == 0 and env.episode_seed == 5
    assert game(0) == game(0) == game(numpy.int64(0))
    assert env.info["seed"] == 0 and type(env.episode_seed) is int
    assert len({game(seed) for seed in range(6)}) == 6


@pytest.mark.parametrize("seed", [-1, 2**31 - 1, 2**64, 1.0, "1", True])
def test_a_seed_that_cannot_be_honoured_is_refused(seed):
    env = Env("garden", 3)
    with pytest.raises(pyadvent.Error, match="whole number from 0"):
        env.seed(seed)
    assert env.reset()[1]["seed"] == 3


def test_states_and_copies_are_independent():
    env = played(WINNING_LINES[:100])
    state, before, clone, deep = env.get_state(), look(env), copy.copy(env), copy.deepcopy(env)
    future = [env.step(line) for line in WINNING_LINES[100:200]]
    other = Env("cave", 9)
    other.set_state(copy.deepcopy(state))
    env.set_state(state)
    for fork in (env, clone, deep, other):
        assert look(fork) == before
        assert [fork.step(line) for line in WINNING_LINES[100:200]] == future


def test_a_state_fits_the_same_files_and_no_other_program():
    path = catalogue.entry("garden").folder / "garden.world"
    state, env = played(["n"], path).get_state(), Env(path)
    env.get_valid_actions()
    env.set_state(state)
    assert "take flower" in env.get_valid_actions()
    for wrong in (state, (1, 2)):
        with pytest.raises(pyadvent.Error, match="state"):
            Env("cave").set_state(wrong)


def test_the_hash_is_of_the_world_and_not_of_the_way_there():
    env = played(["no"])
    hashes = [env.get_world_state_hash()]
    for line in ("in", "out", "look", "in", "get lamp", "on", "off", "drop lamp"):
        env.step(line)
        hashes.append(env.get_world_state_hash())
    assert [hashes.index(digest) for digest in hashes] == [0, 1, 0, 0, 1, 5, 6, 5, 1]


def test_valid_actions():
    env = played([])
    assert env.get_valid_actions() == ["yes", "no"]
    for line in ("no", "in", "get lamp"):
        env.step(line)
    assert set(env.get_valid_actions()) == {
        *("west", "xyzzy", "plugh", "take keys", "take food", "take bottle", "drop lamp"),
        *("light", "eat food", "drink"),
    }
    env.step("quit")
    assert env.get_valid_actions() == ["yes", "no"]


@pytest.mark.parametrize("name", ["garden", "skerry"])
def test_valid_actions_miss_no_change_that_a_random_command_makes(name):
    def after(command):
        env.set_state(state)
        env.step(command)
        return env.get_world_state_hash()

    dice, env = random.Random(1), Env(name, 1)
    for _ in range(12):
        state, valid = env.get_state(), env.get_valid_actions()
        reached = {env.get_world_state_hash(), *map(after, valid)}
        nouns = [thing.word for thing in env.get_world_objects()]
        for verb in ("take", "drop", "open", "close", "examine", "use"):
            assert {after(f"{verb} {noun}") for noun in dice.sample(nouns, 6)} <= reached
        after(dice.choice(valid))
        if env.done:
            env.reset()


def test_a_rule_that_only_sets_a_flag_is_a_valid_action():
    text = (
        "map:\n    A-b\n\nroom A: Hall\n  start\n\nroom b: Yard\n\n"
        "item bell\n  in A\n  fixed: It is heavy.\n\nitem mallet\n  carried\n\n"
        "use mallet on bell\n  set rung\n\nuse bell\n  if rung is set\n  say: It hums.\n"
    )
    env = Env(pyadvent.Program("bell", [("bell.world", text)]))
    assert env.get_valid_actions() == ["east", "drop mallet", "use mallet on bell"]


def test_a_link_opens_the_episode_in_the_inspector(monkeypatch):
    monkeypatch.delenv("PYADVENT_PUBLIC_URL", raising=False)
    env = played(["no", "in"], seed=3)
    state = env.get_state()
    env.step("get lamp")
    env.set_state(state)
    env.step("get keys")
    link = env.link()
    assert link.startswith("http://127.0.0.1:1977/?inspector=")
    job = pyadvent.restore(link)
    assert [turn.typed for turn in job.turns[1:]] == ["no", "in", "get keys"]
    assert job.seed == 3 and job.restore_notice is None
    exhibits.show(Inspector(job), parse_qs(urlsplit(link).query)["inspector"][0])
    assert env.link("https://example.org/cave").startswith("https://example.org/cave/?")


@pytest.mark.parametrize("action", ["x" * 133, "a\nb", "☃", None, 3, b"n"])
def test_a_refused_action_costs_nothing(action):
    env = played(["no"])
    before = look(env)
    with pytest.raises(pyadvent.Error):
        env.step(action)
    assert look(env) == before


def test_a_program_without_a_lens_plays_by_text_alone():
    env = Env("nim", 1)
    before = env.get_world_state_hash()
    assert env.step("2 4")[1:] == (0, False, {"moves": 1, "score": 0, "seed": 1})
    assert env.get_valid_actions() == env.get_inventory() == env.get_dictionary() == []
    assert env.get_world_state_hash() != before


@pytest.mark.parametrize("name", random_commands.games())
def test_random_commands_raise_only_our_errors(name, historic):
    historic(name)
    tally = random_commands.play(name, 600, budget=pyadvent.Budget(statements=1_000_000))
    assert tally.episodes > 1 and tally.errors["LineRefused"]


def test_a_save_is_a_state_and_plain_english_outlasts_a_reset():
    env = Env("cave", seed=7, english=True)
    env.reset()
    for action in ("no", "go to the building", "pick up the lamp"):
        env.step(action)
    other = Env("cave", english=True)
    other.set_state(env.job.save())
    assert (other.info, other.observation) == (env.info, env.observation)
    other.step("pick up the keys")
    assert [thing.word for thing in other.get_inventory()] == ["keys", "lamp"]
    with pytest.raises(pyadvent.Error, match="another program"):
        Env("garden").set_state(env.job.save())


def test_a_save_as_a_state_keeps_the_files_that_are_yet_to_be_opened(tmp_path):
    source = "\tACCEPT 1,J\n\tCALL IFILE(1,'L')\n\tREAD(1,1)J\n\tTYPE 1,J\n1\tFORMAT(I3)\n\tEND\n"
    (tmp_path / "g.for").write_text(source)
    (tmp_path / "L.DAT").write_text(" 42\n")
    env = Env(tmp_path / "g.for")
    env.set_state(Env(tmp_path / "g.for").job.save())
    assert env.copy().step("1")[0] == "42\n"
    env.reset()
    assert env.step("1")[0] == "42\n"

    (tmp_path / "L.DAT").write_text(" 43\n")
    with pytest.raises(pyadvent.Error, match="does not replay"):
        Env(tmp_path / "g.for").set_state(env.job.save())


def test_a_save_of_format_1_is_a_state_and_the_next_episode_takes_the_default_rules():
    env = Env("garden", seed=1)
    actions = env.get_valid_actions()
    env.set_state(from_link(released()["garden fdff6209b151b792"]["link"]))
    assert env.job.program.rules == rules.FIRST
    assert env.get_valid_actions()
    env.reset()
    assert (env.job.program.rules, env.get_valid_actions()) == (rules.F77, actions)
