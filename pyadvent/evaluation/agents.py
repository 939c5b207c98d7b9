"""Finds an agent by its name, and lets it play in whichever form it has.

Whatever is called, be it a function, a class or a method, is given the values that its parameters
name. A first parameter of any other name is the observation.
"""

import asyncio
import importlib
import importlib.util
import inspect
import os
import reprlib
import sys
from collections.abc import Callable, Mapping
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import MethodType, ModuleType
from typing import Any

from pyadvent.errors import Error
from pyadvent.evaluation.baselines import BASELINES
from pyadvent.evaluation.events import Ending
from pyadvent.evaluation.metering import MeteredEnv

USUAL_NAMES = ("agent", "Agent", "act")
AT_THE_START = ("env", "seed")
AT_EACH_TURN = ("observation", "reward", "score", "done", "info", *AT_THE_START)
_SYNONYMS = {"obs": "observation", "infos": "info"}
_FORMS = "An agent is a function, or a class with a method act(self, observation)."


class BadAgent(Error):
    """The message says all, and a traceback would add nothing."""


# Finding it


def load(name: str) -> Any:
    """`name` is a baseline's, or MODULE:AGENT, where MODULE may be a file."""
    if name.lower() in BASELINES:
        return BASELINES[name.lower()]
    place, colon, attribute = name.rpartition(":")
    if not colon or "\\" in attribute:  # the latter is a drive's colon
        place, attribute = name, ""
    module = _import(place)
    attribute = attribute or next((each for each in USUAL_NAMES if hasattr(module, each)), "")
    agent: Any = module
    for part in attribute.split("."):
        if not hasattr(agent, part):
            problem = f"has no {attribute}" if attribute else "does not say which is its agent"
            raise BadAgent(f"{place} {problem}. {_candidates(place, module)}")
        agent = getattr(agent, part)
    _check(agent, name)
    return agent


def _import(place: str) -> ModuleType:
    sys.path.insert(0, str(Path.cwd()))
    place = os.path.expanduser(place)  # noqa: PTH111  (Path's can raise)
    if place.lower().endswith(".py"):
        return _import_file(Path(place))
    # A file comes first, even if a module of that name has been imported.
    if {*place} & {*"/\\"} or Path(f"{place}.py").is_file():
        return _import_file(Path(f"{place}.py"))
    if all(part.isidentifier() for part in place.split(".")):
        try:
            return importlib.import_module(place)
        except ModuleNotFoundError as error:
            if not f"{place}.".startswith(f"{error.name}."):  # it is one that the agent imports
                raise
    raise BadAgent(
        f"There is no module {place!r}, in this folder or installed. "
        f"Give MODULE:AGENT, FILE.py:AGENT or a baseline: {', '.join(BASELINES)}."
    )


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise BadAgent(f"There is no file {path}.")
    sys.path.insert(0, str(path.resolve().parent))
    name = f"{path.stem}_agent" if path.stem in sys.modules else path.stem
    loader = SourceFileLoader(name, str(path.resolve()))  # whatever the case of its suffix
    spec = importlib.util.spec_from_file_location(name, loader.path, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def _candidates(place: str, module: ModuleType) -> str:
    own = [
        f"{place}:{name}"
        for name, value in vars(module).items()
        if getattr(value, "__module__", None) == module.__name__ and not name.startswith("_")
    ]
    return f"Try {' or '.join(own[:5])}." if own else _FORMS


def _check(agent: Any, name: str) -> None:
    """Refuse now what would spoil every episode."""
    if inspect.isclass(agent):
        if not (hasattr(agent, "act") or any("__call__" in vars(c) for c in agent.__mro__)):
            raise BadAgent(f"The class {name} has no method act. {_FORMS}")
        _caller(agent, AT_THE_START)
        if inspect.isfunction(act := inspect.getattr_static(agent, "act", None)):
            _caller(MethodType(act, agent), AT_EACH_TURN)
    else:
        _caller(_policy(agent, name), AT_EACH_TURN)


def _policy(agent: Any, name: str) -> Callable[..., Any]:
    policy: Callable[..., Any] = getattr(agent, "act", agent)
    if not callable(policy):
        raise BadAgent(f"{name} is of type {type(policy).__name__}. {_FORMS}")
    return policy


def _caller(
    function: Callable[..., Any], offered: tuple[str, ...]
) -> Callable[[Mapping[str, object]], Any]:
    """What calls the function with the values that it asks for."""
    title = getattr(function, "__qualname__", type(function).__name__)
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # one that is built in, such as `input`
        raise BadAgent(f"The parameters of {title} cannot be read. {_FORMS}") from None
    by_place: list[str] = []
    by_name: dict[str, str] = {}
    names = [_SYNONYMS.get(parameter.name, parameter.name) for parameter in parameters]
    for index, (parameter, name) in enumerate(zip(parameters, names, strict=True)):
        required = parameter.default is parameter.empty
        if parameter.kind is parameter.VAR_KEYWORD:
            continue
        if index == 0 and required and name not in offered and "observation" not in names:
            name = "observation" if "observation" in offered else name
        if name not in offered:
            if required and parameter.kind is not parameter.VAR_POSITIONAL:
                raise BadAgent(
                    f"{title} has a parameter {parameter.name!r}, which needs a default. "
                    f"It can ask by name for any of: {', '.join(offered)}."
                )
        elif parameter.kind in (parameter.POSITIONAL_ONLY, parameter.VAR_POSITIONAL):
            by_place.append(name)
        else:
            by_name[parameter.name] = name
    return lambda values: function(
        *(values[name] for name in by_place), **{key: values[name] for key, name in by_name.items()}
    )


# Playing


def play(agent: Any, env: MeteredEnv) -> Ending:
    with asyncio.Runner() as runner:  # one loop for the episode, to which a client may be tied

        def awaited(answer: object) -> object:
            return runner.run(answer) if inspect.iscoroutine(answer) else answer

        if inspect.isclass(agent):
            agent = _caller(agent, AT_THE_START)(_values(env))
        if callable(reset := getattr(agent, "reset", None)):
            awaited(_caller(reset, AT_EACH_TURN)(_values(env)))
        ask, reward = _caller(_policy(agent, type(agent).__name__), AT_EACH_TURN), 0
        while env.steps_left and not env.done:
            left, answer = env.steps_left, awaited(ask(_values(env, reward)))
            if (move := _move(answer)) is None:
                if env.steps_left < left:  # it has run a loop of its own
                    break
                raise BadAgent(
                    f"The agent gave {reprlib.repr(answer)}. It must give a command, "
                    "such as 'take lamp', or a pair of a command and a note."
                )
            if env.steps_left and not env.done:
                reward = env.step(*move)[1]
    if env.done:
        return "lost"  # the record knows better if it was won
    return "stopped" if env.steps_left else "steps"


def _values(env: MeteredEnv, reward: int = 0) -> dict[str, object]:
    return {
        "observation": env.observation,
        "reward": reward,
        "score": env.get_score(),
        "done": env.done,
        "info": env.info,
        "env": env,
        "seed": env.episode_seed,
    }


def _move(answer: object) -> tuple[str, object] | None:
    """The action and the note in an agent's answer, if it is one."""
    match answer:
        case str(action):
            return action, None
        case tuple([str(action), note]):
            return action, note
    return None
