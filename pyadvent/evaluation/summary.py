"""Figures over the episodes of each game. `summary.json` holds them."""

from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from statistics import fmean, median_low, stdev
from typing import TypedDict

from pyadvent.evaluation.events import FAILURES
from pyadvent.evaluation.records import Record
from pyadvent.evaluation.suite import Suite


class Milestone(TypedDict):
    name: str
    episodes: int  # that reached it
    median_step: int | None  # among those


class GameSummary(TypedDict):
    game: str
    episodes: int
    max_score: int | None  # None if it is not the same in every episode
    score: float  # this and the next two are means
    steps: float
    percent: float | None  # of full marks
    score_error: float | None  # standard errors of the mean, if there are two episodes or more
    percent_error: float | None
    won: int
    failed: int
    understood: float | None  # the share of the commands in the transcripts
    handicaps: dict[str, int]
    milestones_reached: float | None  # the mean share of an episode's
    milestones: list[Milestone]


class Summary(TypedDict):
    agent: str
    pyadvent: str
    seeds: list[int]
    step_limit: int
    planned: int
    finished: int
    games: list[GameSummary]


def finished(records: Sequence[Record], game: str) -> list[Record]:
    """A failed episode counts, with the score that it had: leaving it out would flatter."""
    return [each for each in records if each["game"] == game and each["ending"] != "interrupted"]


def summarise(suite: Suite, records: Sequence[Record]) -> Summary:
    by_game = {game.name: finished(records, game.name) for game in suite.games}
    return Summary(
        agent=suite.agent,
        pyadvent=version("pyadvent"),
        seeds=list(suite.seeds),
        step_limit=suite.steps,
        planned=len(suite.games) * len(suite.seeds),
        finished=sum(map(len, by_game.values())),
        games=[_of_game(name, episodes) for name, episodes in by_game.items() if episodes],
    )


def _of_game(name: str, records: list[Record]) -> GameSummary:
    scores = [each["score"] for each in records]
    max_scores = {each["max_score"] for each in records}
    percents = [100 * each["score"] / each["max_score"] for each in records if each["max_score"]]
    turns = (turn for each in records for turn in each["turns"])
    understood = [turn["understood"] for turn in turns if turn["understood"] is not None]
    reached = [
        fmean(step is not None for step in each["milestones"].values())
        for each in records
        if each["milestones"]
    ]
    handicaps = sum((Counter(each["handicaps"]) for each in records), Counter[str]())
    return GameSummary(
        game=name,
        episodes=len(records),
        score=fmean(scores),
        max_score=max_scores.pop() if len(max_scores) == 1 else None,
        steps=fmean(each["steps"] for each in records),
        percent=fmean(percents) if percents else None,
        score_error=_standard_error(scores),
        percent_error=_standard_error(percents),
        won=sum(each["won"] for each in records),
        failed=sum(each["ending"] in FAILURES for each in records),
        understood=fmean(understood) if understood else None,
        handicaps=dict(sorted(handicaps.items())),
        milestones_reached=fmean(reached) if reached else None,
        milestones=_milestones(records),
    )


def _milestones(records: list[Record]) -> list[Milestone]:
    """There are none in common if each episode has a world of its own."""
    if any(each["milestones"].keys() != records[0]["milestones"].keys() for each in records):
        return []
    milestones = []
    for name in records[0]["milestones"]:
        steps = [step for each in records if (step := each["milestones"][name]) is not None]
        median = median_low(steps) if steps else None
        milestones.append(Milestone(name=name, episodes=len(steps), median_step=median))
    return sorted(milestones, key=lambda each: (-each["episodes"], each["median_step"] or 0))


def _standard_error(values: Sequence[float]) -> float | None:
    return stdev(values) / len(values) ** 0.5 if len(values) > 1 else None
