"""Plays a suite, from the check of its agent to the last record."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from pyadvent.errors import Error
from pyadvent.evaluation import running
from pyadvent.evaluation.events import FAILURES
from pyadvent.evaluation.records import Record, record
from pyadvent.evaluation.results import Results, file_name
from pyadvent.evaluation.running import Orders
from pyadvent.evaluation.suite import Game, Suite
from pyadvent.programs.program import Program

_SHOWN = 2000  # characters of what an agent printed as it failed to load


def check_agent(suite: Suite, is_interrupted: Callable[[], bool]) -> None:
    """Load the agent once, in a worker, so that a mistake is told once and spoils no results."""
    with TemporaryDirectory(prefix="pyadvent-eval-") as scratch:
        log = Path(scratch, "log")
        orders = Orders(suite.agent, "", 0, 0, f"{scratch}/events", str(log))
        for worker in running.run([orders], 1, suite.timeout, is_interrupted):
            if worker.play.ending in FAILURES:
                printed = log.read_text("utf-8", "replace")[-_SHOWN:] if log.exists() else ""
                raise Error(f"{printed}Cannot load {suite.agent}.\n{worker.play.error}")


def play(
    suite: Suite,
    results: Results,
    workers: int,
    is_interrupted: Callable[[], bool],
    on_progress: Callable[[int], object],
) -> Iterator[Record]:
    """Yields each episode as it ends. Those under way at an interruption come last."""
    under_way: dict[Orders, tuple[Game, Program]] = {}
    stems = [file_name(game.name) for game in suite.games]
    if len({stem.lower() for stem in stems}) < len(stems):
        stems = [f"{number}-{stem}" for number, stem in enumerate(stems, 1)]

    def episodes(scratch: str) -> Iterator[Orders]:
        # Seed by seed, so that an interrupted run has played some of every game.
        for seed in suite.seeds:
            for game, stem in zip(suite.games, stems, strict=True):
                name = f"{stem}-{seed}"
                place, program = game.for_seed(seed, results.folder / "worlds" / f"{name}.world")
                log = str(results.logs / f"{name}.log")
                orders = Orders(suite.agent, place, seed, suite.steps, f"{scratch}/{name}", log)
                under_way[orders] = game, program
                yield orders

    with TemporaryDirectory(prefix="pyadvent-eval-") as scratch:
        ended = running.run(episodes(scratch), workers, suite.timeout, is_interrupted, on_progress)
        try:
            for worker in ended:
                game, program = under_way.pop(worker.orders)
                log = Path(worker.orders.log)
                done = record(
                    worker.play,
                    program,
                    agent=suite.agent,
                    game=game.name,
                    seed=worker.orders.seed,
                    seconds=worker.seconds,
                    log=log.relative_to(results.folder).as_posix() if log.exists() else None,
                )
                results.add(done)
                yield done
        finally:
            ended.close()
