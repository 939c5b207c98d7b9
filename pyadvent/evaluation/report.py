"""The report: one HTML file, with no script, that fetches nothing."""

from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple

import jinja2

from pyadvent.evaluation import chart
from pyadvent.evaluation.events import Ending
from pyadvent.evaluation.links import shortened
from pyadvent.evaluation.records import Record, Turn, is_notable
from pyadvent.evaluation.summary import GameSummary, Summary, finished
from pyadvent.job.address import LOCAL_PAGE, page_address

# The transcripts share this many characters, so that the file opens quickly however long the run.
TRANSCRIPTS = 4_000_000
ONE_TRANSCRIPT = 400_000
MAX_TEXT = 2000  # of one note or reply
_MARKUP = 100  # about what a turn's tags take

ENDINGS: dict[Ending, str] = {
    "won": "Won",
    "lost": "Game over",
    "steps": "Out of steps",
    "stopped": "Stopped",
    "error": "Error",
    "timeout": "Timed out",
    "interrupted": "Interrupted",
}


class Shown(NamedTuple):
    left_out: int  # turns before this one
    turn: Turn


def render(summary: Summary, records: Sequence[Record]) -> str:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {"number": "{:,.0f}".format, "share": "{:.0%}".format}
    room = min(TRANSCRIPTS // max(len(records), 1), ONE_TRANSCRIPT)
    here = files(__package__)
    return environment.from_string(here.joinpath("report.html").read_text("utf-8")).render(
        run=summary,
        records=records,
        run_games=dict.fromkeys(record["game"] for record in records),
        style=here.joinpath("report.css").read_text("utf-8"),
        is_local=page_address() == LOCAL_PAGE,
        endings=ENDINGS,
        handicaps=sorted({name for record in records for name in record["handicaps"]}),
        seeds=_ranges(summary["seeds"]),
        mean_score=mean_score,
        chart_of=lambda game: chart.draw(
            finished(records, game["game"]), game["max_score"] is None
        ),
        excerpt=lambda turns: excerpt(turns, room),
        text=lambda text: shortened(text.strip("\n"), MAX_TEXT),
    )


def mean_score(game: GameSummary) -> str:
    """In points, or in percent if the episodes have different full marks."""
    most, score, error, unit = game["max_score"], game["score"], game["score_error"], ""
    if most is None:
        score, error, unit = game["percent"] or 0, game["percent_error"], "%"
    elif most:
        unit = f" of {most}"
    return f"{score:.1f}{'' if error is None else f' ± {error:.1f}'}{unit}"


def excerpt(turns: list[Turn], room: int) -> list[Shown]:
    """The turns that fit: the last, those at which something happened, and those near the ends."""
    last = len(turns) - 1

    def importance(index: int) -> tuple[bool, bool, int]:
        return index != last, not is_notable(turns[index]), min(index, last - index)

    kept = []
    for index in sorted(range(len(turns)), key=importance):
        if room <= 0:
            break
        kept.append(index)
        texts = turns[index]["action"], turns[index]["note"], turns[index]["observation"]
        room -= _MARKUP + sum(min(len(text), MAX_TEXT) for text in texts)
    kept.sort()
    gaps = (index - before - 1 for index, before in zip(kept, [-1, *kept], strict=False))
    return [Shown(gap, turns[index]) for gap, index in zip(gaps, kept, strict=True)]


def _ranges(seeds: list[int]) -> str:
    chosen = set(seeds)
    firsts = [seed for seed in seeds if seed - 1 not in chosen]
    lasts = [seed for seed in seeds if seed + 1 not in chosen]
    return ", ".join(
        f"{a}" if a == b else f"{a} to {b}" for a, b in zip(firsts, lasts, strict=True)
    )
