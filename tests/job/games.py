"""Games for the tests of jobs and saves."""

import hashlib
from functools import cache
from pathlib import Path

import pyadvent
from pyadvent.programs.manifest import Manifest

CLOCK = "1977-06-04T12:00"
ROOT = Path(__file__).parents[2]
TOY = Path(__file__).with_name("toy.for")
TOY_WORDS = ["add", "roll", "ask", "7", "work", "time", "over", "pause", "g", "", "[x", "quit"]


def inputs(name):
    return (ROOT / "tests" / "data" / f"{name}.txt").read_text().splitlines()


def new_toy():
    manifest = Manifest(setup_pause="SET UP", resume_minutes=90)
    return pyadvent.Program("toy", [("toy.for", TOY.read_text())], manifest=manifest)


toy = cache(new_toy)


def play(program, *lines, **options):
    job = pyadvent.start(program, **(options or {"clock": CLOCK}))
    for line in lines:
        job.send(line)
    return job


def address(job, name):
    image = job.program.image
    return image.variables[image.main][name].address


def memory_digest(job):
    return digest_of(job.machine.words())


def digest_of(words):
    return hashlib.sha256(repr(words).encode()).hexdigest()[:16]


def moment(job):
    """All that can be seen of where a job stands."""
    paper = [turn.output for turn in job.turns[: job.turn]]
    return [*job.position, job.machine.count, job.waiting, memory_digest(job), paper, job.output]


def act_at_random(job, random):
    """Do one of all the things that the journal records, on the toy."""
    roll = random.random()
    if roll < 0.12:
        job.deposit(address(job, "TOTAL"), random.randrange(1000))
    elif roll < 0.16:
        job.set_clock(f"1977-06-04T{random.randrange(24):02}:30")
    elif roll < 0.22 and job.turn:
        job.undo()
    elif job.running:
        job.step(random.choice([0, 1, 5, 4000]))
    elif job.finished or roll < 0.25:
        job.restart()
    elif "HOW MANY" in job.output and roll < 0.5:
        job.end_input()
    elif roll < 0.45:
        job.begin(random.choice(TOY_WORDS))
    else:
        job.send(random.choice(TOY_WORDS))
