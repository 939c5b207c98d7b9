"""Record the shipped programs as released: `python -m tests.frozen.freeze`.

It adds a game for each edition that has none, and changes no earlier one. `--forget` first drops
them all, which is right only while nobody outside has a save.
"""

import argparse
import json
from pathlib import Path

import pyadvent
from pyadvent.job.autosave import Autosave
from pyadvent.programs import catalogue
from tests.job.games import CLOCK, address, inputs, memory_digest, toy

FOLDER = Path(__file__).parent
RECORD = FOLDER / "released.json"
ANY_LINES = ["no", "look", "5", "take shovel", "n", "12", "in", "get lamp", "3", "inventory", "e"]


def released():
    return json.loads(RECORD.read_text()) if RECORD.exists() else {}


def facts(job):
    """What a later version must find again. The paper is in the save's own digest."""
    return {"turn": job.turn, "count": job.machine.count, "memory": memory_digest(job)}


def catalogue_game(name):
    job = pyadvent.start(name, clock=CLOCK)
    tour = {"cave": "woods-win", "woods": "woods-win", "crowther": "crowther-tour"}.get(name)
    for line in inputs(tour) if tour else ANY_LINES:
        try:
            job.send(line)
        except pyadvent.Error:
            continue
    return job


def toy_game():
    """Every kind of event, as an autosave with an undo in it, that ends in mid-turn."""
    job = pyadvent.start(toy(), seed=1977)
    job.interpreter = lambda line, _: "ADD" if line == "one more" else line
    autosave, data = Autosave(job), b""
    lines = ["y", "one more", "roll", "[", "", "pause", "g", "add"]
    for action in [
        *(lambda line=line: job.send(line) for line in lines),
        job.undo,
        lambda: job.set_clock("1977-06-05T09:00"),
        lambda: (job.send("ask"), job.end_input(), job.send("quit"), job.restart()),
        lambda: (job.send("time"), job.begin("work"), job.step(100)),
        lambda: (job.deposit(address(job, "TOTAL"), -5), job.step(3000)),
    ]:
        action()
        data += autosave.take()
    return job, data


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forget", action="store_true")
    record = {} if parser.parse_args().forget else released()
    for entry in catalogue.entries():
        key = f"{entry.name} {entry.edition}"
        if key not in record:
            job = catalogue_game(entry.name)
            record[key] = {"link": job.link(), **facts(job)}
    if "toy" not in record:
        job, data = toy_game()
        (FOLDER / "toy.pyadvent").write_bytes(data)
        record["toy"] = {"file": "toy.pyadvent", **facts(job)}
    RECORD.write_text(json.dumps(record, indent=2) + "\n")


if __name__ == "__main__":
    main()
