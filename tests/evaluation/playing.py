"""An episode in this process, as a worker plays it and the command then records it."""

import random
from contextlib import suppress

from pyadvent.bots import Env
from pyadvent.evaluation import agents
from pyadvent.evaluation.events import Play, Reporter
from pyadvent.evaluation.metering import Meter, MeteredEnv, OutOfSteps
from pyadvent.evaluation.records import record

TO_THE_MISTS = ["no", "in", "take lamp", "xyzzy", "on", "w", "w", "w", "d"]


def episode(agent, folder, steps=20, game="cave", seed=0):
    events, env = folder / "events", Env(game, seed)
    random.seed(seed)
    with events.open("wb", buffering=0) as file, suppress(OutOfSteps):
        reporter = Reporter(file)
        reporter.end(agents.play(agent, MeteredEnv(env, Meter(reporter, steps))))
    play = Play(events)
    play.catch_up()
    return record(play, env.program, agent="mine", game=str(game), seed=seed, seconds=0, log=None)


def typing(*lines):
    """An agent that types these, each of which may be a pair of a command and a note."""

    def agent(env):
        for line in lines:
            env.step(*([line] if isinstance(line, str) else line))

    return agent


def actions(record):
    return [turn["action"] for turn in record["turns"]]
