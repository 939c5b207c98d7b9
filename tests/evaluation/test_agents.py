"""The forms that an agent may have, and how it is found."""

import functools
import sys

import pytest

from pyadvent.evaluation import agents
from pyadvent.evaluation.agents import BadAgent
from tests.evaluation.playing import actions, episode


def reply(text):
    return "no" if "INSTRUCTIONS" in text else "in"


def by_names(info, obs, *, seed, temperature=0.5):
    assert (info["score"], seed, temperature) == (32, 0, 0.5)
    return reply(obs)


async def awaited(observation):
    return reply(observation)


def own_loop(env):
    observation, _ = env.reset()
    while True:
        try:
            observation, *_ = env.step(reply(observation))
        except Exception:
            continue


class WithAct:
    def __init__(self, seed, model="small"):
        assert seed == 0
        self.plan = ["no", "in"]

    def act(self, observation, reward, done, info):
        return self.plan.pop(0)


class WithReset:
    def reset(self):
        self.plan = ["no", "in"]

    def act(self, obs, score, done, infos):
        assert score == infos["score"] == 32
        return self.plan.pop(0)


class WithCall:
    def __call__(self, text):
        return reply(text)


FORMS = {
    "function": reply,
    "named parameters": by_names,
    "async": awaited,
    "own loop": own_loop,
    "class": WithAct,
    "class with reset": WithReset,
    "callable class": WithCall,
    "instance": WithCall(),
    "partial": functools.partial(lambda model, text: reply(text), "small"),
    "bare decorator": lambda *arguments, **keywords: reply(*arguments, **keywords),
    "env alone": lambda env: reply(env.observation),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_plays(form, tmp_path):
    record = episode(FORMS[form], tmp_path, steps=2)
    assert (actions(record), record["ending"], record["handicaps"]) == (["no", "in"], "steps", {})


def test_an_agent_may_stop_early(tmp_path):
    record = episode(lambda env: env.step("no")[1], tmp_path)
    assert (record["steps"], record["ending"]) == (1, "stopped")


def test_the_ways_to_leave_a_note(tmp_path):
    def agent(env):
        env.step("no", note=["any", "value"])
        env.step("in")
        return "out", "a pair"

    notes = [turn["note"] for turn in episode(agent, tmp_path, steps=3)["turns"]]
    assert notes == ["['any', 'value']", "", "a pair"]


@pytest.mark.parametrize("answer", [None, 3, b"no", ["no", "in"], {"command": "no"}, (None, "why")])
def test_what_is_no_command_is_named(answer, tmp_path):
    with pytest.raises(BadAgent) as raised:
        episode(lambda observation: answer, tmp_path)
    assert str(raised.value).startswith(f"The agent gave {answer!r}. It must give a command")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "my_bots").mkdir()
    (tmp_path / "my_bots" / "my_words.py").write_text("WORD = 'no'")
    (tmp_path / "my_bots" / "one.py").write_text("import my_words\nact = lambda: my_words.WORD")
    (tmp_path / "my_bots" / "two.py").write_text("def agent(): return 'no'")
    (tmp_path / "MY.PY").write_bytes(b"\xef\xbb\xbfdef agent():\r\n  return 'no'\r\n")
    (tmp_path / "json.py").write_text("def agent(): return 'no'")
    (tmp_path / "my_forms.py").write_text(
        "def play(): return 'no'\n"
        "def needy(observation, history): ...\n"
        "class Stepper:\n  def step(self): ...\n"
        "class Configured:\n  def __init__(self, model): ...\n  def act(self): ...\n"
        "class Needy:\n  def act(self, observation, history): ...\n"
        "PLAN = ['no']\n"
    )
    yield tmp_path
    for name in ("my_bots", "my_bots.two", "my_words", "my_forms", "one", "json_agent", "MY"):
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    "name",
    ["my_forms:play", "my_forms.py:play", "my_bots/one.py", "my_bots.two:agent", "json", "MY.PY"],
)
def test_it_is_found_in_the_current_folder_or_as_a_file(name, folder):
    assert agents.load(name)() == "no"
    assert hasattr(sys.modules["json"], "loads")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("no_such:agent", "There is no module 'no_such'"),
        ("no_such.py", "There is no file no_such.py."),
        ("~no-such-user/a.py", "There is no file ~no-such-user/a.py."),
        (":agent", "There is no module ''"),
        ("my_forms", "my_forms does not say which is its agent. Try my_forms:play or"),
        ("my_forms:plya", "my_forms has no plya. Try my_forms:play or"),
        ("my_forms:needy", "needy has a parameter 'history', which needs a default"),
        ("my_forms:Needy", "Needy.act has a parameter 'history'"),
        ("my_forms:Stepper", "The class my_forms:Stepper has no method act"),
        ("my_forms:Configured", "Configured has a parameter 'model'"),
        ("my_forms:PLAN", "my_forms:PLAN is of type list"),
    ],
)
def test_a_mistake_is_explained(name, message, folder):
    with pytest.raises(BadAgent) as raised:
        agents.load(name)
    assert message in str(raised.value)


def test_a_package_that_the_agent_lacks_is_not_taken_for_the_agent(folder):
    (folder / "my_bots" / "two.py").write_text("import no_such_package")
    with pytest.raises(ModuleNotFoundError, match="no_such_package"):
        agents.load("my_bots.two:agent")
