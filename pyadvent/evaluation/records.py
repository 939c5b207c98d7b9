"""An episode's record, which is a line of `episodes.jsonl`.

Its score, transcript and link come from playing the agent's commands again, in this process.
"""

from typing import TypedDict

from pyadvent.bots import Env
from pyadvent.evaluation import links
from pyadvent.evaluation.events import Ending, Play
from pyadvent.evaluation.metering import attempt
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
    for number in _scored_line(play, start):
        step = play.steps[number - 1]
        observation, reward, failed = attempt(env, step.action)
        score += reward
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
            understood=None if failed else details["understood"],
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
        curve=_curve(play, start),
        seconds=round(seconds, 2),
        log=log,
        link=link,
        tour=tour,
        opening=opening,
        turns=turns,
    )


def is_notable(turn: Turn) -> bool:
    return bool(turn["reward"] or turn["milestones"] or turn["died"])


def _scored_line(play: Play, start: int) -> list[int]:
    """The steps that lead to where the agent stands.

    One that uses save states could return to any moment at no cost, so it is given its best.
    """

    def merit(moment: int) -> tuple[bool, int]:
        return (
            (play.steps[moment - 1].won, play.steps[moment - 1].score) if moment else (False, start)
        )

    moment = len(play.steps)
    if play.went_back_at is not None:
        moment = max([play.standing, *range(len(play.steps) + 1)], key=merit)
    line = []
    while moment:
        line.append(moment)
        moment = play.steps[moment - 1].after
    return line[::-1]


def _curve(play: Play, start: int) -> list[tuple[int, int]]:
    """What the episode would have scored, had it ended at each step."""
    curve, best = [(0, start)], start
    for number, score in enumerate([start, *(step.score for step in play.steps)]):
        best = max(best, score)
        if play.went_back_at is not None and number >= play.went_back_at:
            score = best
        if score != curve[-1][1]:
            curve.append((number, score))
    return curve
