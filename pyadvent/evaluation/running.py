"""Starts a worker for each episode, watches it, and ends it with all that it has started."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pyadvent.evaluation.events import Play

POLL_SECONDS = 0.02
GRACE_SECONDS = 2  # for a worker that has hung, to say where
EXIT_SECONDS = 10  # for one that has finished, to flush its own logs and traces
MAX_PRINTED = 100 * 2**20  # bytes in an episode, so that an endless loop does not fill the disk


class Orders(NamedTuple):
    """All that a worker is told. With no program, it only loads the agent."""

    agent: str
    program: str
    seed: int
    steps: int
    events: str  # the file to report in
    log: str  # the file for what it prints


class Worker:
    def __init__(self, orders: Orders, timeout: float) -> None:
        self.orders, self._timeout = orders, timeout
        Path(orders.events).touch()
        self.play = Play(Path(orders.events))
        self.seconds = 0.0
        self._started = time.monotonic()
        self._deadline = self._started + timeout
        self._has_hung = False
        # Sets of strings then come out in the same order in every run.
        environment = {**os.environ, "PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"}
        with Path(orders.log).open("wb") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-m", "pyadvent.evaluation.worker"],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env=environment,
                bufsize=0,
                start_new_session=True,  # Ctrl-C is for the command alone
            )
            self._log = os.dup(log.fileno())
        assert self._process.stdin
        self._lifeline = self._process.stdin
        with suppress(BrokenPipeError):  # `poll` tells of a worker that has died at once
            self._lifeline.write(json.dumps(orders).encode() + b"\n")

    def poll(self) -> bool:
        """Take in what it has reported. True once its episode is over."""
        play, now, status = self.play, time.monotonic(), self._process.poll()
        steps, ending = len(play.steps), play.ending
        play.catch_up()
        if ending is None:
            self.seconds = now - self._started
        if status is not None:
            self._end(f"The agent's process {_fate(status)}.")
        elif os.fstat(self._log).st_size > MAX_PRINTED:
            self._end(f"The agent printed more than {MAX_PRINTED // 2**20} MB.")
        elif self._has_hung:
            if now < self._deadline:
                return False
            self._end("")
        elif play.ending != ending:
            self._deadline = now + EXIT_SECONDS
            return False
        elif len(play.steps) > steps:
            self._deadline = now + self._timeout
            return False
        elif now < self._deadline:
            return False
        elif play.ending is None:
            self._has_hung, self._deadline = True, now + GRACE_SECONDS
            self._lifeline.close()
            return False
        return True

    def close(self) -> None:
        kill_group(self._process.pid)
        self._process.wait()
        self._lifeline.close()
        if not os.fstat(self._log).st_size:
            Path(self.orders.log).unlink(missing_ok=True)
        os.close(self._log)

    def _end(self, problem: str) -> None:
        play = self.play
        play.end("timeout" if self._has_hung else "error", "" if self._has_hung else problem)
        if play.ending == "timeout":
            where = f" It was here:\n{play.error.rstrip()}" if play.error else ""
            play.error = f"The agent took no step for {self._timeout:g} seconds.{where}"


def run(
    episodes: Iterable[Orders],
    at_once: int,
    timeout: float,
    is_interrupted: Callable[[], bool],
    on_progress: Callable[[int], object] = lambda steps: None,
) -> Generator[Worker, None, None]:
    """Yields each worker when it has ended. `on_progress` gets the steps of those under way."""
    waiting = iter(episodes)
    workers: list[Worker] = []
    try:
        while not is_interrupted():
            if len(workers) < at_once and (orders := next(waiting, None)):
                workers.append(Worker(orders, timeout))
                continue
            if not workers:
                return
            time.sleep(POLL_SECONDS)
            for worker in [each for each in workers if each.poll()]:
                workers.remove(worker)
                worker.close()
                yield worker
            on_progress(sum(len(worker.play.steps) for worker in workers))
    finally:
        for worker in workers:
            worker.close()
    for worker in workers:
        worker.play.catch_up()
        worker.play.end("interrupted")
        yield worker


def kill_group(leader: int) -> None:
    with suppress(OSError):  # they have all ended
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def _fate(status: int) -> str:
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"
