"""Write a game of a world as a script, which later versions of the world can be held to."""

import re
from itertools import count

from pyadvent.compare.play import whole_commands
from pyadvent.job.job import Job
from pyadvent.job.tasks import complete

_SENTENCE = re.compile(r".*?[.!?](?= |$)|.*")


def script_of(job: Job, text: str) -> str:
    """The lines to add to the world file `text`.

    Each command expects the first sentence of its reply, or the name of the room. The whole reply
    would fail at every change to the prose.
    """
    world = job.program.world
    assert world
    taken = text.lower()
    number = next(n for n in count(1) if not re.search(rf"\bplaythrough {n}\b", taken))
    lines = [f"seed {job.seed or 0}"] if world.has_chance else []
    for turn, line in complete(whole_commands(job)):
        command = turn.event.text.lower() if "#" in line else line  # which would be a remark
        lines.append(f"> {command.strip()}")
        first = _SENTENCE.match(turn.output.strip())
        if first and first[0][:1] not in "#>":
            lines.append(f"  {first[0].strip()}")
    view = job.view
    if view and view.max_score and not job.running:
        lines.append(f"score {view.score}")
    if view and job.finished and view.won:
        lines.append("win")
    return "".join([f"script: Playthrough {number}\n", *(f"  {line}\n" for line in lines)])
