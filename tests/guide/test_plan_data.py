"""Each goals.toml fits its program, its travel table and the hints."""

import re

import pytest

import pyadvent
from pyadvent.guide.data import data_for
from pyadvent.guide.planning.knowledge import FILE
from pyadvent.guide.planning.state import GameState, model_of
from pyadvent.guide.planning.terms import Terms
from pyadvent.programs import catalogue
from pyadvent.programs.lens import LensError

NAMES = [name for name in catalogue.names() if (catalogue.FOLDER / name / FILE).is_file()]


@pytest.fixture(params=NAMES)
def now(request, historic):
    historic(request.param)
    job = pyadvent.start(request.param, seed=1)
    job.send("no")
    return GameState(model_of(job.program), job)


def test_every_expression_fits_the_program(now):
    known = now.knowledge
    goals = [goal for goals in known.goals.values() for goal in goals]
    things = known.things.values()
    conditions = [
        known.strict,
        *(gate.open for gate in known.gates),
        *(entry.when for entry in known.urgent + known.agenda),
        *(each for goal in goals for each in (goal.when, goal.done)),
        *(each for thing in things for each in (thing.keep, thing.leave, thing.hold, thing.ready)),
        *(rule.when for rule in known.losses),
    ]
    assert {now.value(text) for condition in conditions for text in condition or ()} == {-1, 0}
    rooms = [text for goal in goals for text in goal.at]
    errands = [errand for rule in known.losses for errand in rule.errands]
    rooms += [text for errand in errands for text in errand.rooms]
    assert {now.value(text) for text in rooms} <= {0, *now.view.rooms()}
    assert all(now.value(errand.turns) > 0 for errand in errands)


def test_every_name_and_word_is_known(now):
    known = now.knowledge
    goals = [goal for goals in known.goals.values() for goal in goals]
    named = {gate.goal for gate in known.gates if gate.goal}
    named |= {entry.name for entry in known.urgent + known.agenda}
    named |= {name for goal in goals for name in goal.after}
    assert named <= {*known.goals, *known.things}
    words = {word for goal in goals for command in goal.commands for word in command.split()}
    words |= {thing.word for thing in known.things.values()}
    assert [word for word in words - {"yes"} if not now.view.lookup(word)] == []


def test_the_goals_of_the_hints_are_the_planners():
    program = catalogue.load("cave")
    known = model_of(program).knowledge
    goals = {puzzle.goal for puzzle in data_for(program).puzzles if puzzle.goal}
    assert goals - {"answer"} <= {*known.goals, *known.things}


def test_a_passage_that_depends_on_a_thing_has_a_gate(now):
    gated = {(way.start, way.end) for way in now.routes.ways() if way.gates}
    tested = {
        (passage.start, passage.end)
        for passage in now.view.passages()
        if passage.end and re.search("state|carried|here", passage.condition)
    }
    assert tested - gated <= {(25, 23)}  # UP always goes there


def test_the_last_wording_of_a_loss_names_nothing(now):
    for rule in now.knowledge.losses:
        assert "{" not in rule.reasons[-1]
        assert set(re.findall(r"\{(\w+)\}", "".join(rule.reasons))) <= set(now.knowledge.things)


@pytest.fixture
def terms():
    definitions = {"lamp": "2", "place(t)": "WHERE(t)", "near(a, b)": "place(a).EQ.place(b)"}
    definitions["loop"] = "loop + 1"
    return Terms(definitions, [50, 51], catalogue.load("cave").image)


@pytest.mark.parametrize(
    ("text", "fortran"),
    [
        ("place(lamp) + LOC", "(WHERE(2)) + LOC"),
        ("near(MAX0(1, lamp), 3)", "((WHERE(MAX0(1, 2))).EQ.(WHERE(3)))"),
        ("any(place(k).EQ.3)", "(((WHERE(50)).EQ.3).OR.((WHERE(51)).EQ.3))"),
        ("sum(k)", "((50)+(51))"),
    ],
)
def test_terms_are_spelled_out(terms, text, fortran):
    assert terms.expand(text) == fortran


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lantern", "has no lantern"),
        ("near(1)", "takes 2"),
        ("place(1", "never closed"),
        ("loop", "defined by itself"),
    ],
)
def test_a_term_that_is_misused_is_named(terms, text, message):
    with pytest.raises(LensError, match=message):
        terms.expand(text)


def test_a_term_needs_a_name():
    with pytest.raises(LensError, match="needs a name"):
        Terms({"LOC": "1"}, [], catalogue.load("cave").image)
