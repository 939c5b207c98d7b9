"""Valid actions the slow way: step every candidate, and compare hashes. And states to try it on."""

import random
from contextlib import suppress

from pyadvent.bots.action_notes import ActionNotes, action_notes
from pyadvent.bots.candidates import Candidates
from pyadvent.bots.world_actions import WorldActions
from pyadvent.errors import Error


def every_candidate(env):
    job = env.job
    return Candidates(job.view, ActionNotes(), job.program.is_world).here()


def plain_valid_actions(env):
    env = env.copy()
    job, notes = env.job, action_notes(env.program)
    notes.calm_down(job.machine.read, job.deposit)
    world = WorldActions(job.program.world, job.program.image) if job.program.is_world else None
    idle, state, asking = (world or notes).idle, job.get_state(), job.view.asking

    def outcome(command="", dice=None):
        job.set_state(state)
        if dice:
            job.deposit(world.dice, dice)
        with suppress(Error):
            if command:
                job.send(command)
        return env.get_world_state_hash(), env.get_score()

    present, groups, candidates = outcome(), {}, every_candidate(env)
    next_dice = world.next_dice(job.machine.read) if world else []
    by_luck = {(outcome(idle, dice), job.peek("DICE")) for dice in next_dice}
    for command in candidates:
        result = outcome(command)
        if not (by_luck and (result, job.peek("DICE")) in by_luck):
            groups.setdefault(result, []).append(command)
    dull, valid = {outcome(idle), outcome("zzzz zzzz")}, []
    groups.pop(present, None)
    for result, alike in groups.items():
        answers = [command for command in alike if command in ("yes", "no")]
        verb = alike[0].split()[0]
        with_nouns = [command for command in alike if command.startswith(f"{verb} ")]
        if result in dull:
            valid += answers if asking else []
        else:
            valid += answers or [verb if verb in alike and len(with_nouns) > 1 else alike[0]]
    outcome()
    if not asking:
        valid += [each for each in notes.acting_unseen(job.machine.read) if each not in valid]
    return valid or [idle] * bool(idle)


def wander(env, seed, steps):
    """Yields before each step. Most are valid; some are any candidate, or half of one."""
    dice, start = random.Random(seed), env.get_state()
    for _ in range(steps):
        if env.done or env.job.waiting != "line":
            env.set_state(start)
        yield
        commands, kind = env.get_valid_actions(), dice.random()
        if kind < 0.25 or not commands:
            commands = [*every_candidate(env), "quit"]
        command = dice.choice(commands)
        env.step(dice.choice(command.split()) if kind < 0.1 else command)
