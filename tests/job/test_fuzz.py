"""Whatever bytes it is given, `restore` gives a job or a pyadvent.Error.

`python -m tests.job.test_fuzz SECONDS` runs for longer, and prints the worst time and memory.
"""

import contextlib
import json
import sys
import time
from collections import Counter
from random import Random

import pyadvent
from pyadvent.job import frames
from pyadvent.job.autosave import Autosave
from tests.job.games import act_at_random, inputs, play, toy

CAP = pyadvent.Budget(statements=1_000_000, characters=100_000)
ODDITIES = [
    *(None, True, -1, 0, 1, 7, 4000, 2**18, 2**35, 2**53, 10**30, 1.5, float("nan")),
    *("", "a", "\ud800", "\0", "\x1b[2J", "é", "x" * 300, "../cave", "cave", "woods", "a.world"),
    *("0001-01-01", "2599-12-31T23:59", "1977-06-04T12:00+01:00", "line", "restart", "deposit"),
    *([], {}, [[]], [["a", "b"]], {"a": "b"}, {"lens": {"room": 1}}, {"lens": {"room": "1/0"}}),
    {"resume_minutes": 500_000, "resumable": "(("},
]
EVENTS = ["spin", "spew", "fault", "quit", '["end"]', "[" * 5000, '["reply","x"]', "9" * 200]


def samples():
    random = Random(0)
    for job in (play(toy()), play("cave", *inputs("woods-win")[:20])):
        autosave = Autosave(job)
        for _ in range(25 if job.program is toy() else 0):
            act_at_random(job, random)
        data = autosave.take()
        yield data
        job.deposit(5, 5)
        job.finish()
        job.restart()
        yield data + autosave.take()


def mutate_value(value, random):
    if isinstance(value, dict) and value and random.random() < 0.9:
        key = random.choice(
            [
                *value,
                "after",
                "seed",
                "keep",
                "disk",
                "includes",
                "manifest",
                "opened",
                "checks",
                "memory",
            ]
        )
        return value | {key: mutate_value(value.get(key), random)}
    if isinstance(value, list) and value and random.random() < 0.9:
        index = random.randrange(len(value))
        return [*value[:index], mutate_value(value[index], random), *value[index + 1 :]]
    if isinstance(value, str) and len(value) > 100 and random.random() < 0.9:
        index = random.randrange(len(value))
        return value[:index] + random.choice("0159AI(,'\n ") + value[index + 1 :]
    return random.choice(ODDITIES)


def mutate(data, random):
    if random.random() < 0.1:
        start = random.randrange(len(data))
        damaged = data[:start] + random.randbytes(random.randrange(3)) + data[start + 1 :]
        return frames.to_link(damaged) if random.random() < 0.5 else damaged
    texts = [each.text.split("\n") for _, each in frames.unframe(data, frames.MAX_BYTES)]
    lines = random.choice(texts)
    index = random.choice([0, random.randrange(len(lines))])
    if lines[index].startswith(("{", '["')):
        lines[index] = json.dumps(mutate_value(json.loads(lines[index]), random))
    else:
        lines.insert(index, random.choice([*EVENTS, *lines]))
    return frames.MAGIC + b"".join(frames.frame("\n".join(text)) for text in texts)


def attempt(data):
    """What came of it, after the restored job has also been used as a shell would use it."""
    try:
        job = pyadvent.restore(data, cap=CAP)
    except pyadvent.Error as error:
        str(error).encode()
        return type(error).__name__
    job.budget = CAP
    uses = [job.save, lambda: job.resumable, lambda: job.view and job.view.room, job.restart]
    for use in [*uses, lambda: job.send("add"), job.undo, lambda: job.seek(0)]:
        with contextlib.suppress(pyadvent.Error):
            use()
    return "notice" if job.restore_notice else "opened"


def test_mutated_saves_raise_only_our_errors():
    random = Random(4)
    originals = list(samples())
    outcomes = Counter(attempt(mutate(random.choice(originals), random)) for _ in range(150))
    assert {"DamagedSave", "notice", "opened"} <= set(outcomes)


if __name__ == "__main__":
    import resource

    random, originals, outcomes, slowest = Random(), list(samples()), Counter(), 0.0
    while (started := time.process_time()) < float(sys.argv[1]):
        data = mutate(random.choice(originals), random)
        try:
            outcomes[attempt(data)] += 1
        except Exception:
            print(data if isinstance(data, str) else frames.to_link(data))
            raise
        slowest = max(slowest, time.process_time() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(dict(outcomes), f"slowest {slowest:.2f} s, peak {peak // 1024} MB")
