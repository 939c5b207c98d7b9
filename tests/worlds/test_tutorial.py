"""The game that docs/worlds.md builds step by step does what the page says."""

from pathlib import Path

import pytest

from pyadvent.cli import main
from pyadvent.worlds import read
from tests.test_docs import blocks
from tests.worlds import samples
from tests.worlds.samples import say

PAGE = Path(__file__).parents[2] / "docs" / "worlds.md"
STEPS = blocks(PAGE, "world")
LOAD = ("take pie", "open oven", "put pie in oven")
AMPLE = ("--seconds", "600")


def up_to(step):
    return "\n".join(STEPS[:step])


def start(step):
    return samples.start(up_to(step))


@pytest.fixture
def run(tmp_path, capsys):
    def run(action, step, *options):
        (tmp_path / "pie.world").write_text(up_to(step))
        status = main(["world", action, str(tmp_path / "pie.world"), *options])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("step", range(1, len(STEPS) + 1))
def test_each_step_leaves_a_world_with_no_warnings(step):
    assert read(up_to(step)).diagnostics == []


def test_the_commands_to_try_work_at_their_steps():
    assert "frogs" in say(start(1), "east", "south", "look")
    assert "pie" in say(start(2), *LOAD, "look in oven")
    job = start(3)
    assert "points to 3" in say(job, *LOAD, "close oven", "examine dial")
    assert "Ping!" in say(job, "wait", "wait")


def test_the_goose_takes_a_pie_that_meets_it():
    assert "goose takes first prize" in say(start(4), "take pie", "wait", "east")


def test_the_cellar_needs_the_key_and_the_candle():
    job = start(8)
    assert say(job, "open trapdoor").startswith("It won't budge.")
    say(job, "e", "s", "take key", "n", "w", "open trapdoor", "take candle")
    assert "pitch dark" in say(job, "down") and "rosettes" in say(job, "light candle")


def test_the_solver_finds_the_dead_end_that_the_next_lines_mend(run):
    status, before = run("solve", 5, *AMPLE)
    shown = blocks(PAGE, "console")[0].splitlines()[1:]
    assert status == 0 and [line for line in shown if line not in before] == ["...", "..."]
    assert "can't get stuck" in run("solve", 6, *AMPLE)[1]


def test_the_script_wins(run):
    script = read(up_to(len(STEPS))).world.scripts[0]
    assert run("check", len(STEPS))[0] == 0
    job = start(len(STEPS))
    assert "rosette" in say(job, *[step.command for step in script.steps])
    assert job.finished and job.view.alive and job.view.score == 10
