"""Score against steps: a line for each episode, and their mean."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from pyadvent.evaluation.links import spread
from pyadvent.evaluation.records import Record

SIDE = 1000  # of the square in which it is drawn; the page stretches that
SAMPLES = 500  # along the steps, which is as fine as a screen shows
MAX_LINES = 50


class Tick(NamedTuple):
    label: str
    percent: float  # of the way along its axis


class Chart(NamedTuple):
    episodes: list[str]  # SVG paths
    mean: str
    across: list[Tick]
    up: list[Tick]


def draw(records: Sequence[Record], in_percent: bool) -> Chart:
    """An episode that ends early keeps its score from there on."""
    limit = max(1, *(record["steps"] for record in records))
    steps = sorted({round(limit * sample / SAMPLES) for sample in range(SAMPLES + 1)})
    lines = [_sampled(record, steps, in_percent) for record in records]
    low, high = min(0, *map(min, lines)), max(1, *map(max, lines))
    unit = _unit(high - low)
    low, high = math.floor(low / unit) * unit, math.ceil(high / unit) * unit

    def path(values: Sequence[float]) -> str:
        heights = [round(SIDE * (high - value) / (high - low)) for value in values]
        rises = (
            f"H{round(SIDE * step / limit)}V{height}"
            for step, height, before in zip(steps[1:], heights[1:], heights, strict=False)
            if height != before
        )
        return f"M0 {heights[0]}{''.join(rises)}H{SIDE}"

    return Chart(
        [path(line) for line in spread(lines, MAX_LINES)],
        path([fmean(values) for values in zip(*lines, strict=True)]),
        [Tick(f"{step:,}", 100 * step / limit) for step in range(0, limit + 1, _unit(limit))],
        [
            Tick(f"{value:,}{'%' * in_percent}", 100 * (value - low) / (high - low))
            for value in range(int(low), int(high) + 1, unit)
        ],
    )


def _sampled(record: Record, steps: list[int], in_percent: bool) -> list[float]:
    changes, scores = zip(*record["curve"], strict=True)
    scale = 100 / (record["max_score"] or 100) if in_percent else 1
    return [round(scale * scores[bisect_right(changes, step) - 1], 6) for step in steps]


def _unit(span: float) -> int:
    """A round distance between ticks, of which the span has at most five."""
    power = int(10 ** max(0, math.floor(math.log10(span / 5))))
    return next(power * factor for factor in (1, 2, 5, 10) if span <= 5 * power * factor)
