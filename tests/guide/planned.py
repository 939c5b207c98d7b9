"""Games that the planner has played, to start tests from."""

from functools import cache

import pyadvent
from pyadvent.guide.planning import Planner
from pyadvent.job.tasks import complete

EVERYTHING = range(100)
VARIABLES = {
    "cave": {"power": "POWER", "left": "LEFT"},
    "woods": {"power": "LIMIT", "left": "CLOCK1"},
}


def step(job, goal=None):
    return complete(Planner(job).planning(goal))


def follow(job, goal=None, until=lambda step: False):
    """Sends the planner's commands, and stops before one for which `until` holds."""
    planner, steps = Planner(job), []
    while (step := complete(planner.planning(goal))) and not until(step):
        assert len(steps) < 700, f"it goes round in circles: {steps[-10:]}"
        steps.append(step)
        job.send(step.command)
    return steps


@cache
def won(name):
    job = pyadvent.start(name, seed=1)
    follow(job)
    return job


def before(command, name="cave", occurrence=0):
    """The won game, as it stood just before that command."""
    job = won(name).copy()
    turns = [number for number, turn in enumerate(job.turns) if turn.typed == command]
    job.cut_back(turns[occurrence] - 1)
    return job


def type_in(job, lines):
    """Waits, as the planner would, for luck that lets each line leave the player alive."""
    for line in lines.split(", "):
        job.send(line)
        while not job.view.alive:
            job.undo()
            job.send("inventory")
            job.send(line)
    return job


def set_variable(job, key, word):
    image = job.machine.image
    job.deposit(image.variables[image.main][VARIABLES[job.program.name][key]].address, word)
    return job


def set_element(job, array, index, word):
    image = job.machine.image
    job.deposit(image.variables[image.main][array].address + index - 1, word)


def loss(job):
    found = Planner(job).loss(EVERYTHING)
    return found and found.name
