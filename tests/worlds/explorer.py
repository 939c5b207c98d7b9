"""Plays a Chisel map to its full score, by what the game prints and its lens.

`python -m tests.worlds.explorer 200` plays rndpen's maps for so many seeds.
"""

import re
import sys

from pyadvent.chisel import write_pen
from pyadvent.chisel.generator import Settings, generate
from tests.worlds.samples import say, start


def explore(job):
    """Tries every door that DOORS lists, after a SEARCH. Returns the rooms that were seen."""
    view, untried, known = job.view, {}, {}
    while True:
        room = view.room
        if room not in untried:
            doors = say(job, "search", "take all", "doors")
            untried[room] = re.findall(r"(?:north|south|east|west|up|down)(?: \d+)?", doors)
            known[room] = {}
        if untried[room]:
            way = untried[room].pop()
            say(job, way)
            known[room][view.room] = way
            continue
        routes = {room: []}
        for near in (queue := [room]):
            for far, way in known[near].items():
                if far not in routes:
                    routes[far] = [*routes[near], way]
                    queue.append(far)
        goal = next((each for each in routes if untried[each]), None)
        if goal is None:
            return set(untried)
        say(job, *routes[goal])


def play_seed(seed):
    plan = generate(Settings(seed=seed))
    job = start(write_pen(plan), "random.pen")
    assert len(explore(job)) == len(plan.rooms) == job.view.score == job.view.max_score
    return job


if __name__ == "__main__":
    jobs = (play_seed(seed) for seed in range(1, int(sys.argv[1]) + 1))
    turns = [job.turn for job in jobs]
    print(f"{len(turns)} maps explored to their full score, in {sum(turns):,} turns")
