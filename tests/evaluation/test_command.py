"""`pyadvent eval`, with real workers."""

import asyncio
import json
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pyadvent.cli.eval import _cause
from pyadvent.evaluation import running
from pyadvent.evaluation.worker import _describe
from pyadvent.generator import generate
from tests.cli.commands import pyadvent_command


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    root = Path(__file__).parents[2]
    monkeypatch.setenv("PYTHONPATH", str(root), prepend=os.pathsep)


def episodes(folder="evals/mine-1"):
    return list(map(json.loads, Path(folder, "episodes.jsonl").read_text().splitlines()))


def test_results_do_not_depend_on_workers_and_no_run_overwrites_another():
    Path("mine.py").write_text(
        "import random\n"
        "history = []\n"
        "def agent(observation):\n"
        "    history.append(observation)\n"
        "    return random.choice(list({'no', 'in', 'out', 'south'})), len(history)\n"
    )
    for workers in (1, 2):
        done = pyadvent_command(
            "eval", "mine:agent", "--seeds=4,2", "--steps=30", "--workers", workers, "cave"
        )
        assert (done.status, done.err) == (0, "")
        assert done.out.endswith(f"Report: evals/mine-agent-{workers}/report.html\n")
    one, two = ([r | {"seconds": 0} for r in episodes(f"evals/mine-agent-{n}")] for n in (1, 2))
    assert one == two and [record["seed"] for record in one] == [2, 4]
    assert one[0]["turns"] != one[1]["turns"]
    done = pyadvent_command("eval", "random", "--out", "evals/mine-agent-1")
    assert (done.status, done.out) == (1, "") and "is not empty" in done.err


def test_a_generated_world_is_kept_with_its_results():
    assert pyadvent_command("eval", "random", "Generated:1", "--seeds=3", "--steps=5").status == 0
    [record] = episodes("evals/random-1")
    world = Path("evals/random-1/worlds/generated-1-3.world").read_text()
    assert world == generate(3, 1).text
    assert (record["game"], record["steps"]) == ("generated:1", 5)


def test_a_failure_spoils_one_episode(monkeypatch):
    monkeypatch.setattr(running, "MAX_PRINTED", 2**20)
    Path("mine.py").write_text(
        "import os, sys\n"
        "def agent(env, seed):\n"
        "    env.step('no')\n"
        "    if seed == 0: print('thinking')\n"
        "    if seed == 1: input()\n"
        "    if seed == 2: os._exit(7)\n"
        "    while seed == 3: print('x' * 1000)\n"
        "    return 'in'\n"
    )
    done = pyadvent_command("eval", "mine", "cave", "--seeds=0-3", "--steps=2")
    assert done.status == 3 and "printed: evals/mine-1/logs\n" in done.out
    assert sorted(done.err.splitlines()) == [
        "cave, seed 1: EOFError: EOF when reading a line",
        "cave, seed 2: The agent's process exited with status 7.",
        "cave, seed 3: The agent printed more than 1 MB.",
    ]
    fine, *failed = episodes()
    assert (fine["ending"], fine["steps"]) == ("steps", 2)
    assert Path("evals/mine-1", fine["log"]).read_text() == "thinking\n"
    assert [(record["ending"], record["steps"]) for record in failed] == [("error", 1)] * 3
    assert 'mine.py", line 5, in agent' in failed[0]["error"]
    assert "evaluation" not in failed[0]["error"]


def fail(depth):
    if not depth:
        raise ValueError("No answer\nfrom the model")
    fail(depth - 1)


async def fail_in_a_group():
    async with asyncio.TaskGroup() as group:
        group.create_task(asyncio.to_thread(fail, 0))


@pytest.mark.parametrize("depth", [0, 1, 2, 50, None])
def test_the_terminal_names_the_exception_however_deep_it_was_raised(depth):
    with pytest.raises((ValueError, ExceptionGroup)) as raised:
        asyncio.run(fail_in_a_group()) if depth is None else fail(depth)
    assert _cause({"ending": "error", "error": _describe(raised.value)}) == "ValueError: No answer"


def test_a_hang_is_ended_and_located(tmp_path):
    Path("mine.py").write_text("import time\ndef agent(env):\n  env.step('no')\n  time.sleep(600)")
    worker = running.Worker(running.Orders("mine", "cave", 0, 5, "events", "log"), timeout=60)
    try:
        while not worker.play.steps:
            assert not worker.poll()
            time.sleep(0.02)
        later = time.monotonic() + 61
        with pytest.MonkeyPatch.context() as patch:
            time.sleep(0.2)
            patch.setattr(time, "monotonic", lambda: later)
            while not worker.poll():
                time.sleep(0.02)
    finally:
        worker.close()
    assert worker.play.ending == "timeout"
    assert worker.play.error.startswith("The agent took no step for 60 seconds. It was here:")
    assert worker.play.error.endswith("time.sleep(600)")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=lambda number: number.name)
def test_an_interrupt_keeps_what_has_finished_and_leaves_no_process(number):
    """The agent and its child hold a pipe open for as long as either lives."""
    os.mkfifo("pipe")
    pipe = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    Path("mine.py").write_text(
        "import subprocess\n"
        "def agent(env, seed):\n"
        "    env.step('no')\n"
        "    if seed:\n"
        "        subprocess.run(['sh', '-c', 'echo; sleep 100'], stdout=open('pipe', 'w'))\n"
    )
    command = [sys.executable, "-m", "pyadvent", "eval", "mine", "cave", "--workers=1"]
    environment = os.environ | {"TMPDIR": str(Path.cwd())}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        assert select.select([pipe], [], [], 60)[0] and os.read(pipe, 9) == b"\n"
        process.send_signal(number)
        said = process.communicate(timeout=60)[1]
    assert select.select([pipe], [], [], 30)[0] and os.read(pipe, 9) == b""
    os.close(pipe)
    assert episodes()[0]["ending"] == "stopped"
    if number == signal.SIGINT:
        assert (process.returncode, said) == (130, "Interrupted after 1 of 10 episodes.\n")
        assert (episodes()[1]["ending"], episodes()[1]["steps"]) == ("interrupted", 1)
        assert "interrupted after 1 of 10" in Path("evals/mine-1/report.html").read_text()


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["mine", "cave"], 1, "KeyError: 'NO_SUCH_KEY'"),
        (["random", "caev"], 1, "caev"),
        (["random", "generated:11"], 1, "a size from 1 to 10"),
        (["random", "--seeds=9-0"], 2, "runs backwards"),
        (["random", "--seeds=0..9"], 2, "such as 7 or 0-4,17"),
        (["random", "--seeds=0-2000000000"], 2, "at most 1,000 seeds"),
        (["random", "--out=mine.py"], 1, "is a file"),
    ],
)
def test_a_run_that_cannot_start_leaves_nothing(words, status, message):
    Path("mine.py").write_text("import os\nkey = os.environ['NO_SUCH_KEY']")
    done = pyadvent_command("eval", *words)
    assert (done.status, done.out) == (status, "") and message in done.err
    assert not Path("evals").exists()
