"""A tour that was shared must open at the same moments in every later release."""

import json
from pathlib import Path

import pytest

from pyadvent.inspector import tours
from pyadvent.inspector.tours import shipped
from pyadvent.job.tasks import complete
from tests.job.games import memory_digest

FROZEN = json.loads(Path(__file__).with_name("tours.json").read_text("utf-8"))


def test_a_tour_of_version_1_opens_whole():
    frozen = FROZEN["version 1"]
    tour = tours.read(frozen["link"])
    assert tour["title"] == frozen["title"]
    assert json.loads(json.dumps(tour["moments"])) == frozen["moments"]
    for at, facts in enumerate(frozen["facts"]):
        inspector = tours.visit(tour, at)
        job, chosen = inspector.job, inspector.chosen
        assert job.restore_notice is None
        assert facts["statement"].partition("!")[0].strip() in inspector.location.text
        assert facts | {"statement": ""} == {
            "program": job.program.name,
            "statement": "",
            "count": job.machine.count,
            "memory": memory_digest(job),
            "word": None if chosen is None else inspector.symbols.name(chosen),
            "breakpoints": list(inspector.stops.breakpoints.values()),
            "watches": [watch.value for watch in inspector.watches()],
        }


@pytest.mark.parametrize("name", FROZEN["steps of the first release"])
def test_a_link_to_a_step_of_the_first_tours_has_the_same_moment(name, historic):
    """Those links say only `tour.3`, so these tours may gain moments at their ends alone."""
    historic(*shipped.programs_of(name))
    steps = FROZEN["steps of the first release"][name]
    moments = complete(shipped.playing(name))["moments"][: len(steps)]
    assert [[each["turn"], each.get("count"), each["word"]] for each in moments] == steps


def test_a_moment_still_shows_a_world_as_its_fortran():
    tour = tours.read(FROZEN["a world as FORTRAN"])
    assert tour["moments"] == [{"game": 0, "turn": 1, "caption": "Compiled.", "fortran": True}]
    assert tours.visit(tour, 0).job.output == "You take the shovel.\n"
