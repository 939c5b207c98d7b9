"""An episode's record, which is a line of `episodes.jsonl`.

Its scores, transcript and link come from playing the agent's commands again, in this process.
"""

from typing import NamedTuple, TypedDict

from pyadvent.bots import Env, EnvState
from pyadvent.evaluation import links
from pyadvent.evaluation.events import Ending, Play
from pyadvent.programs.program import Program


class Turn(TypedDict):
    step: int  # how many steps had been spent, this one included
    action: str
    note: str
    observation: str
    reward: int
    score: int
    understood: bool | None  # None if it cannot be told
    died: bool
    milestones: list[str]  # those first reached by it


class Record(TypedDict):
    agent: str
    game: str
    seed: int
    score: int
    max_score: int
    won: bool
    steps: int
    ending: Ending
    error: str | None
    handicaps: dict[str, int]
    milestones: dict[str, int | None]  # all of the game's, with the step that reached each
    curve: list[tuple[int, int]]  # the step and score, wherever that changes
    seconds: float
    log: str | None
    link: str | None
    tour: str | None
    opening: str
    turns: list[Turn]


class _Merit(NamedTuple):
    won: bool
    score: int


def record(
    play: Play,
    program: Program,
    *,
    agent: str,
    game: str,
    seed: int,
    seconds: float,
    log: str | None,
) -> Record:
    assert play.ending
    env = Env(program, seed)
    opening, start = env.observation, env.get_score()
    score, max_scores = start, {env.get_max_score(): None}
    milestones: dict[str, int | None] = dict.fromkeys(env.get_milestones())
    turns: list[Turn] = []
    moments: list[links.Moment] = []
    was_dead = None
    merits = {0: _Merit(False, start)}
    last = len(play.steps)
    if play.went_back_at is not None:  # it could return to any moment, so it is given its best
        merits = _every_merit(play, env.copy())
        last = max([play.standing, *merits], key=merits.__getitem__)
    for number in _line_to(last, play):
        step = play.steps[number - 1]
        observation, reward, _, _ = env.try_step(step.action)
        score += reward
        merits[number] = _Merit(env.victory(), score)
        max_scores[env.get_max_score()] = None  # an endgame may be scored afresh
        details = env.details
        reached = [name for name in details["milestones"] or () if milestones[name] is None]
        milestones |= dict.fromkeys(reached, number)
        turn = Turn(
            step=number,
            action=step.action,
            note=step.note,
            observation=observation,
            reward=reward,
            score=score,
            understood=details["understood"],
            died=bool(details["died"] and not was_dead),
            milestones=reached,
        )
        turns.append(turn)
        was_dead = details["died"]
        if step.note:
            heading = f"Step {number}: {step.action}"
            moments.append(links.Moment(env.job.turn, heading, step.note, is_notable(turn)))
    link, tour = links.addresses(env, f"{agent} in {game}, seed {seed}", moments)
    return Record(
        agent=agent,
        game=game,
        seed=seed,
        score=score,
        max_score=sum(max_scores),
        won=env.victory(),
        steps=len(play.steps),
        ending="won" if env.victory() and not play.error else play.ending,
        error=play.error or None,
        handicaps=dict(sorted(play.handicaps.items())),
        milestones=milestones,
        curve=_curve(merits, play.went_back_at),
        seconds=round(seconds, 2),
        log=log,
        link=link,
        tour=tour,
        opening=opening,
        turns=turns,
    )


def is_notable(turn: Turn) -> bool:
    return bool(turn["reward"] or turn["milestones"] or turn["died"])


def _every_merit(play: Play, env: Env) -> dict[int, _Merit]:
    """Of each moment, on every branch. A state is kept only until the last return to it."""
    steps = list(enumerate(play.steps, 1))
    last_return = {step.after: number for number, step in steps if step.after != number - 1}
    states: dict[int, EnvState] = {}
    merits = {0: _Merit(False, env.get_score())}
    for number, (after, action, _) in steps:
        if number - 1 in last_return:
            states[number - 1] = env.get_state()
        if after != number - 1:
            env.set_state(states.pop(after) if last_return[after] == number else states[after])
        reward = env.try_step(action)[1]
        merits[number] = _Merit(env.victory(), merits[after].score + reward)
    return merits


def _line_to(moment: int, play: Play) -> list[int]:
    line = []
    while moment:
        line.append(moment)
        moment = play.steps[moment - 1].after
    return line[::-1]


def _curve(merits: dict[int, _Merit], went_back_at: int | None) -> list[tuple[int, int]]:
    """What the episode would have scored, had it ended at each step."""
    best = merits[0].score
    curve = [(0, best)]
    for number, (_, score) in merits.items():
        best = max(best, score)
        if went_back_at is not None and number >= went_back_at:
            score = best
        if score != curve[-1][1]:
            curve.append((number, score))
    return curve
