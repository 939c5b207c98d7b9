"""Plays one episode, in a process of its own, so that no episode can affect another.

Its orders are a line of JSON on stdin, which then stays open. When it closes, the command has given
up on this episode or has died, and the worker ends with all that it started.
"""

import importlib
import json
import os
import random
import sys
import threading
import traceback
from pathlib import Path

from pyadvent.bots import Env
from pyadvent.evaluation import agents
from pyadvent.evaluation.events import Reporter
from pyadvent.evaluation.metering import Meter, MeteredEnv, OutOfSteps
from pyadvent.evaluation.running import Orders, kill_group
from pyadvent.job.starting import find_program

MAX_ERROR = 8000  # characters
_OURS = (str(Path(__file__).parent), "<frozen ")


def main() -> None:
    orders = Orders(*json.loads(sys.stdin.buffer.readline()))
    with Path(orders.events).open("ab", buffering=0) as file:
        reporter = Reporter(file)
        lifeline = os.dup(0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # an agent that asks for input gets none
        threading.Thread(target=_end_when_closed, args=[lifeline, reporter], daemon=True).start()
        try:
            _play(orders, reporter)
        except OutOfSteps:
            pass
        except agents.BadAgent as error:
            reporter.end("error", str(error))
        except BaseException as error:  # SystemExit too
            reporter.end("error", _describe(error))


def _play(orders: Orders, reporter: Reporter) -> None:
    # Before the agent's import, which may change the current folder.
    env = Env(find_program(orders.program), orders.seed) if orders.program else None
    random.seed(orders.seed)
    agent = agents.load(orders.agent)
    if env is None:
        reporter.end("stopped")
        return
    if "numpy" in sys.modules:
        importlib.import_module("numpy.random").seed(orders.seed)
    reporter.end(agents.play(agent, MeteredEnv(env, Meter(reporter, orders.steps))))


def _end_when_closed(lifeline: int, reporter: Reporter) -> None:
    try:
        os.read(lifeline, 1)
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        reporter.end("timeout", "".join(_agents_part(traceback.extract_stack(frame)).format()))
    finally:
        kill_group(os.getpid())


def _describe(error: BaseException) -> str:
    described = traceback.TracebackException.from_exception(error)
    described.stack = _agents_part(described.stack)
    text, half = "".join(described.format()).rstrip(), MAX_ERROR // 2
    return text if len(text) <= MAX_ERROR else f"{text[:half]}\n…\n{text[-half:]}"


def _agents_part(stack: traceback.StackSummary) -> traceback.StackSummary:
    frames = [frame for frame in stack if not frame.filename.startswith(_OURS)]
    return traceback.StackSummary.from_list(frames)


if __name__ == "__main__":
    main()
