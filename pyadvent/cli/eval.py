"""`pyadvent eval`: an agent plays a suite of seeded games, and gets a report."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from pyadvent.cli import INTERRUPTED, options
from pyadvent.cli.preparing import prepare
from pyadvent.cli.serve import count
from pyadvent.cli.stopping import on_stop
from pyadvent.cli.terminal import harmless, show, warn
from pyadvent.evaluation import playing, report
from pyadvent.evaluation import suite as suites
from pyadvent.evaluation.baselines import BASELINES
from pyadvent.evaluation.events import FAILURES
from pyadvent.evaluation.links import shortened
from pyadvent.evaluation.records import Record
from pyadvent.evaluation.results import Results, check_unused
from pyadvent.evaluation.suite import Suite
from pyadvent.evaluation.summary import Summary

SOME_FAILED = 3
MAX_SEEDS = 1000  # every transcript is held until the report is written
MAX_DEFAULT_WORKERS = 8  # each may load a model, or call a service that has a rate limit


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "agent",
        metavar="AGENT",
        help=f"MODULE:AGENT, FILE.py:AGENT or a baseline: {', '.join(BASELINES)}",
    )
    # With nargs="*", argparse would refuse a program that follows an option.
    parser.usage = "%(prog)s [options] AGENT [PROGRAM ...]"
    programs = add(
        "programs",
        nargs="+",
        default=suites.GAMES,
        metavar="PROGRAM",
        help="a name from `pyadvent list`, a file, or `generated:SIZE` for a fresh world from "
        f"each seed ({' '.join(suites.GAMES)})",
    )
    programs.required = False
    add("--seeds", type=seeds, default="0-9", metavar="LIST", help="such as 7 or 0-4,17 (0-9)")
    add("--steps", type=count, default=500, metavar="N", help="for each episode (%(default)s)")
    add(
        "--workers",
        type=count,
        default=min(os.cpu_count() or 1, MAX_DEFAULT_WORKERS),
        metavar="N",
        help="episodes at once (%(default)s)",
    )
    add(
        "--timeout",
        type=count,
        default=300,
        metavar="SECONDS",
        help="how long an agent may go without a step (%(default)s)",
    )
    add("--out", type=Path, metavar="DIR", help="a new or empty folder (evals/AGENT-N)")


def seeds(text: str) -> list[int]:
    chosen: set[int] = set()
    for part in text.strip(", ").split(","):
        if not (match := re.fullmatch(r" *(\d{1,12}) *(?:- *(\d{1,12}) *)?", part)):
            raise argparse.ArgumentTypeError("give seeds or ranges, such as 7 or 0-4,17")
        first, last = options.seed(match[1]), options.seed(match[2] or match[1])
        if first > last:
            raise argparse.ArgumentTypeError(f"the range {first}-{last} runs backwards")
        chosen.update(range(first, last + 1)[: MAX_SEEDS + 1])
        if len(chosen) > MAX_SEEDS:
            raise argparse.ArgumentTypeError(f"a run has at most {MAX_SEEDS:,} seeds")
    return sorted(chosen)


def run(arguments: argparse.Namespace) -> int:
    if arguments.out:
        check_unused(arguments.out)
    games = suites.find_games(arguments.programs, prepare)
    suite = Suite(arguments.agent, games, arguments.seeds, arguments.steps, arguments.timeout)
    signals: list[int] = []  # only noted, so that the run never ends in mid-write
    with on_stop(lambda number, _: signals.append(number)):
        playing.check_agent(suite, lambda: bool(signals))
        if signals:
            return INTERRUPTED
        results = Results(suite, arguments.out)
        try:
            _play(suite, results, arguments.workers, lambda: bool(signals))
        finally:
            summary = results.finish()
    printed = f"What the agent printed: {results.logs}\n" if results.logs.exists() else ""
    show(f"{_table(summary)}{printed}Report: {results.report}\n")
    if summary["finished"] < summary["planned"]:
        warn(f"Interrupted after {summary['finished']} of {summary['planned']} episodes.")
        return INTERRUPTED
    return SOME_FAILED if any(game["failed"] for game in summary["games"]) else 0


def _play(suite: Suite, results: Results, workers: int, is_interrupted: Callable[[], bool]) -> None:
    """The bar counts steps, so that it moves while a slow agent is in its first episode."""
    planned = len(suite.games) * len(suite.seeds)
    with tqdm(
        desc=f"0/{planned} episodes",
        total=planned * suite.steps,
        unit="step",
        disable=None,  # unless stderr is a terminal
        leave=False,
        miniters=0,
        smoothing=0,
        dynamic_ncols=True,
    ) as bar:

        def advance(under_way: int) -> None:
            bar.update(len(results.records) * suite.steps + under_way - bar.n)

        for record in playing.play(suite, results, workers, is_interrupted, advance):
            bar.set_description_str(f"{len(results.records)}/{planned} episodes", refresh=False)
            if record["ending"] in FAILURES:
                cause = _cause(record)
                bar.write(harmless(f"{record['game']}, seed {record['seed']}: {cause}"), sys.stderr)


def _cause(record: Record) -> str:
    """One line of its error: a traceback's last, or else the first sentence."""
    error = record["error"] or ""
    if record["ending"] == "timeout":
        return error.partition(" It was here")[0]
    error = re.sub(r"(?m)^ +\| ", "", error)  # the margin of an exception group
    after_frames = re.split(r"(?m)^  File .*\n(?:  .*\n)*", error)[-1]
    return shortened(after_frames.partition("\n")[0], 200)


def _table(summary: Summary) -> str:
    rows = [("Game", "Episodes", "Score", "Won", "Failed", "Steps", "Handicaps")]
    rows += [
        (
            game["game"],
            str(game["episodes"]),
            report.mean_score(game),
            str(game["won"]),
            str(game["failed"]),
            f"{game['steps']:,.0f}",
            ", ".join(game["handicaps"]) or "none",
        )
        for game in summary["games"]
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)
    return "".join(lines) if summary["games"] else ""
