"""What agents that were written for Jericho ask of an environment."""

import random

import pytest

import pyadvent
from pyadvent.bots import Env, jericho
from pyadvent.bots.jericho import FrotzEnv, TemplateActionGenerator, load_bindings, util
from tests.job.games import CLOCK, address, inputs


def played(env, *lines):
    for line in lines:
        env.step(line)
    return env


def names(found):
    return [each.name for each in found]


@pytest.mark.parametrize(("kind", "name"), [(Env, "cloak"), (FrotzEnv, "cave")])
def test_an_agent_that_peeks_at_each_step_plays_six_episodes(kind, name):
    env, dice, rooms = kind(name, 3), random.Random(1), set()
    assert env.bindings["name"] == name
    for _ in range(6):
        env.reset()
        for _ in range(4):
            state, digest = env.get_state(), env.get_world_state_hash()
            assert env.step("look")[0] and env.step("inventory")[0]
            env.set_state(state)
            assert env.get_world_state_hash() == digest
            rooms.add(env.get_player_location().num)
            if env.step(dice.choice(env.get_valid_actions(use_parallel=False)))[2]:
                break
    assert len(rooms) > 2


@pytest.mark.parametrize("name", ["cave", "garden", "cloak"])
def test_the_walkthrough_wins_after_a_reset_without_a_seed(name):
    env = Env(name, english=True)
    commands = env.get_walkthrough()
    assert env.get_moves() == 0 and env.bindings["walkthrough"].split("/") == commands
    assert env.bindings["seed"] == env.reset()[1]["seed"]
    assert played(env, *commands).victory()
    assert env.details["milestones"] == env.get_milestones()


def test_a_walkthrough_leaves_later_episodes_to_chance():
    env, seeds = Env("cloak"), set()
    for _ in range(3):
        seeds.add(env.reset()[1]["seed"])
        assert played(env, *env.get_walkthrough()).victory()
    assert len(seeds) == 3
    env.reset()
    seed = played(env, "w").episode_seed
    env.get_walkthrough()
    assert env.reset()[1]["seed"] == seed != env.reset()[1]["seed"]


def test_the_walkthrough_is_for_the_next_reset():
    env = played(Env("cave", 1), "no", "in")
    env.seed(2)
    commands = env.get_walkthrough()
    env.reset()
    assert played(env, *commands).get_score() == 350


def test_bindings_leave_an_env_without_a_seed():
    env = Env("garden")
    assert env.bindings["seed"] == env.episode_seed
    assert len({env.reset()[1]["seed"] for _ in range(3)}) == 3


def test_crowthers_walkthrough_reaches_every_milestone(historic):
    env = Env(historic("crowther"), clock=CLOCK)
    assert played(env, *env.get_walkthrough()).details["milestones"] == env.get_milestones()


def test_no_walkthrough_is_an_error():
    text = (
        "map:\n    A-b\n\nroom A: Hall\n  start\n\nroom b: Yard\n\n"
        "item bell\n  carried\n\nitem mallet\n\nuse mallet on bell\n  win\n"
    )
    hopeless = Env(pyadvent.Program("bell", [("bell.world", text)]))
    for env, reason in ((Env("nim"), "cannot plan for nim"), (hopeless, "no way to win")):
        assert "walkthrough" not in env.bindings
        with pytest.raises(pyadvent.Error, match=reason):
            env.get_walkthrough()
    with pytest.warns(jericho.UnsupportedGameWarning, match="cannot plan for nim"):
        assert FrotzEnv("nim").get_walkthrough() == []


def test_load_starts_another_program_or_changes_nothing():
    env = played(Env("cave", 1), "no", "in")
    env.get_valid_actions()
    for wrong in (("zork1.z5",), ("garden", -5)):
        with pytest.raises(pyadvent.Error):
            env.load(*wrong)
    assert env.story_file == b"cave" and "take lamp" in env.get_valid_actions()
    env.load("garden", seed=4)
    assert (env.story_file, env.info["seed"], env.bindings["rom"]) == (b"garden", 4, "garden")
    assert "take shovel" in env.get_valid_actions() and env.is_fully_supported


@pytest.mark.parametrize("kind", [Env, FrotzEnv])
def test_objects_lead_to_one_another(kind):
    env = played(kind("cave", 1), "no", "in", "get lamp", "get food", "on")
    player, room = env.get_player_object(), env.get_player_location()
    assert env.get_object(player.parent) == env.get_object(room.num) == room
    assert env.get_object(env.player_obj_num) == player and env.get_object(9999) is None
    lamp, food = env.get_inventory()
    assert (lamp.parent, player.child, lamp.sibling) == (player.num, lamp.num, food.num)
    assert (lamp.attr[:2], lamp.properties, food.sibling) == ([1, 0], [], 0)
    assert env.get_object(lamp.num) == lamp
    near = names(util.get_subtree(room.child, env.get_world_objects(clean=True)))
    assert near[-2:] == ["set of keys", "small bottle"]
    played(env, "get keys", "off")
    assert {env.get_player_location()} == {room} and env.get_object(lamp.num) != lamp


@pytest.mark.parametrize("name", ["cave", "garden", "nim"])
def test_the_players_room_is_that_of_the_tree(name):
    env = FrotzEnv(name)
    for line in ("no", "in", "n", "s"):
        tree = env.get_world_objects()
        assert tuple(env.get_player_location()) == tuple(tree[tree[-1].parent])
        env.step(line)


def test_the_tree_has_containers_and_can_leave_out_the_thief(historic):
    env = played(FrotzEnv(historic("dungeon")), "open mailbox")
    tree = env.get_world_objects()
    assert [each.num for each in tree] == list(range(len(tree)))
    mailbox = next(each for each in tree if each.name == "mailbox")
    assert (tree[mailbox.parent].name, tree[mailbox.child].name) == ("West of House", "leaflet")
    (thief,) = (each.num for each in tree if each.name == "thief")
    for word, value in (("OFLAG1", 32768), ("OROOM", 9)):  # he is seen in the cellar
        env.job.deposit(address(env.job, word) + 60, value)
    assert env.get_world_objects()[thief].parent and not env.get_world_objects(True)[thief].parent


def test_without_the_object_tree_nothing_unseen_is_named():
    env = played(Env("cave", 1), "no", "in", "get lamp", "xyzzy")
    assert "take rod" in env.get_valid_actions()
    assert {*env.get_valid_actions()} - {*env.get_valid_actions(False)} == {"take rod"}
    assert env._identify_interactive_objects() == {"brass lantern": [("lamp", "NOUN", "INV")]}
    assert env._score_object_names(env._identify_interactive_objects("", True)) == ["lamp", "rod"]


@pytest.mark.parametrize(
    ("name", "lines", "expected"),
    [
        ("cave", ["no", "in"], {"take lamp", "take keys", "west", "xyzzy", "eat food"}),
        ("garden", [], {"take shovel", "open mailbox", "north"}),
        ("dungeon", [], {"open mailbox", "north", "south"}),
    ],
)
def test_templates_find_valid_actions(name, lines, expected, historic):
    def outcome(action):
        return played(env.copy(), action).get_world_state_hash()

    historic(name)
    env, bindings = played(FrotzEnv(name), *lines), load_bindings(name)
    numbers = {str(word): number for number, word in enumerate(env.get_dictionary())}
    nouns = [words[0] for words in env.identify_interactive_objects()]
    ids = [numbers[noun[: bindings["max_word_length"]]] for noun in nouns]
    generator = TemplateActionGenerator(bindings)
    candidates = generator.generate_template_actions(nouns, ids)
    assert [each.action for each in candidates] == env.act_gen.generate_actions(nouns)
    wanted = [each for each in candidates if each.action in expected]
    valid = env.find_valid_actions(wanted + random.Random(1).sample(candidates, 30))
    assert {*map(outcome, expected)} <= {outcome(each.action) for each in valid}
    assert env.get_world_state_hash() not in {outcome(each.action) for each in valid}
    for _, template, objects in valid:
        assert generator.templates[template].count("OBJ") == len(objects)


def test_the_diff_of_a_step():
    env = played(Env("cave", 1), "no", "in")
    assert env._get_world_diff() == (((-1, 3),), (), (), ())
    assert played(env, "get lamp")._get_world_diff().moved == ((2, -1),)
    assert played(env, "on")._get_world_diff().set == ((2, 0),)
    assert env._filter_candidate_actions(["off", "look", "lamp off", "☃"]) == {
        ((), (), ((2, 0),), ()): ["off", "lamp off"]
    }
    assert not played(env, "look")._world_changed()


def test_a_change_is_known_through_states_and_resets():
    env, dice, states = FrotzEnv("cave", clock=CLOCK), random.Random(2), []
    for line in inputs("woods-win")[:80]:
        for attempt in (dice.choice(["score", "drop lamp", "☃"]), line):
            state = env.save_str()
            before = env.get_world_objects(), env.get_score(), env.details["question"]
            env.step(attempt)
            changed = (env.get_world_objects(), env.get_score(), env.details["question"]) != before
            assert env.world_changed() == changed
            states.append((env.save_str(), changed))
            if attempt is not line:
                env.load_str(state)
    env.reset()
    assert not env.world_changed()
    for state, changed in dice.sample(states, 10):
        env.load_str(state)
        assert env.world_changed() == changed


def test_frotz_env_has_jerichos_seeds():
    env = FrotzEnv(story_file="garden")
    assert {env.reset()[1]["seed"] for _ in range(3)} == {env.bindings["seed"]} == {0}
    assert env.seed(-1) == -1 and len({env.reset()[1]["seed"] for _ in range(3)}) == 3


def test_no_line_makes_frotz_env_raise():
    env = FrotzEnv("garden")
    assert "132" in env.step("x" * 200)[0] and env.get_moves() == 0
    assert played(env, "quit").step("look")[:3] == ("The game has ended.\n", 0, True)
    source = "      ACCEPT 1, N\n    1 FORMAT(I5)\n      END\n"
    env = FrotzEnv(pyadvent.Program("n", [("n.for", source)]))
    assert "n.for" in env.step("x")[0] and env.step("1")[2]


def test_the_helpers():
    assert util.clean("*A low-\nroom.\n") == "A low  room."
    assert util.unabbreviate("X the NE wall") == "examine the northeast wall"
    assert util.tokenize("You're in a MAZE.") == ["you're", "in", "a", "maze", "."]
    assert util.chunk([1, 2, 3, 4, 5], 3) == [[1, 2], [3, 4], [5]]
    assert jericho.DictionaryWord("quit", is_verb=True, is_meta=True).pos() == ["verb", "meta"]
    for env in (played(Env("cave", 1), "no"), Env("garden")):
        replies = [env.step(line)[0] for line in ("zork", "take diamond", "look", "up")]
        assert list(map(util.recognized, replies)) == [False, False, True, True]
