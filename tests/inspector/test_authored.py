"""A world, stepped and explained by its author's lines."""

import pytest

import pyadvent
from pyadvent.errors import Error
from pyadvent.inspector import Inspector, exhibits
from pyadvent.programs.manifest import Manifest
from tests.browser.client import Client

BELL = """title: Bell
map:
  A-b
room b: Tower
  text: It is high.
  if rings is above 0: It hums.
counter rings
verb ring something
item bell
  in A
instead of ringing bell
  if rings is 2
  say: It is cracked.
instead of ringing bell
  add 1 to rings
  if rings is 1
    say: Ding.
  else if rings is 2
    say: Dong.
instead of taking bell
  if rings is 2
  say: It is in pieces.
every turn
  if rings is 1
  say: The echo fades.
"""


def inspecting(*lines):
    job = pyadvent.start(pyadvent.Program("bell", [("bell.world", BELL)]))
    for line in lines:
        job.send(line)
    return Inspector(job)


def line_of(inspector):
    return inspector.written and inspector.written.line


def test_steps_go_by_the_authors_lines_and_back_through_the_same_moments():
    inspector = inspecting("ring bell", "ring bell")
    inspector.go_to_turn(0)
    moments = [(inspector.job.position, None)]
    while inspector.job.in_past:
        inspector.step_line()
        moments.append((inspector.job.position, line_of(inspector)))
    lines = [line for _, line in moments[1:]]
    assert lines == [12, 15, 16, 17, 24, 25, None, 12, 15, 16, 18, 19, 24, None]
    for moment in reversed(moments[:-1]):
        inspector.step_line(back=True)
        assert (inspector.job.position, line_of(inspector)) == moment


def test_a_breakpoint_on_a_heading_stops_only_when_the_rule_is_tried():
    inspector = inspecting()
    assert inspector.break_at("bell.world", 20) == ("bell.world", 21)
    assert inspector.send("ring bell").reason == "present"
    assert inspector.send("take bell").reason == "breakpoint"
    assert inspector.written[1:] == (21, "if rings is 2", "instead of taking bell")
    with pytest.raises(Error, match="Nothing is run"):
        inspector.break_at("bell.world", 26)


def reasons(inspector, words):
    job = inspector.job
    found = inspector.why(job.turn, job.output.index(words))
    source = found.source.rule
    return source and source.line, [(each.rule.line, each.held) for each in found if each.rule]


def test_reasons_are_the_authors_conditions():
    dong = inspecting("ring bell", "ring bell")
    assert reasons(dong, "Dong") == (
        19,
        [(18, True), (16, False), (14, True), (12, False)],
    )
    assert reasons(inspecting("ring bell"), "The echo") == (25, [(24, True)])
    assert reasons(inspecting("take bell"), "You take") == (None, [(21, False)])
    assert reasons(inspecting("ring bell", "e"), "It is high") == (6, [(6, True)])


@pytest.mark.parametrize("by_line", [True, False])
def test_an_exhibit_keeps_the_breakpoint_and_which_text_was_on_show(by_line):
    inspector = inspecting()
    page = Client(inspector.job)
    asked = {"tab": None, "window": {}, "stored": None, "by_line": by_line}
    assert page.call("inspector.view", **asked)["program"]["worldFile"] == "bell.world"
    page.call("inspector.toggle_breakpoint", file="bell.world", line=15)
    inspector.job.begin("ring bell")
    page.call("inspector.run_turn", new_game=False, stored=None)
    exhibit = page.call("inspector.view", **asked)["exhibit"]

    friend = Client(pyadvent.restore(inspector.job.link()))
    assert friend.call("tours.show_exhibit", exhibit=exhibit)["showsFortran"] is not by_line
    view = friend.call("inspector.view", **asked)
    assert view["written"]["line"] == 15
    [stop] = [each for each in view["breakpoints"] if not each["isWritten"]]
    assert (stop["file"], stop["line"]) == ("bell.world", 15)
    friend.call("inspector.toggle_breakpoint", file="bell.world", line=15)
    assert friend.call("inspector.view", **asked)["breakpoints"] == []


def test_a_world_of_the_first_engine_has_only_its_fortran():
    old = pyadvent.Program("old", [("old.world", "map:\n  A-Z\n")], manifest=Manifest(engine=1))
    inspector = Inspector(pyadvent.start(old))
    inspector.shows_fortran = True
    inspector.choose("LOC")
    exhibits.show(inspector, exhibits.describe(inspector))
    assert (inspector.authored, inspector.shows_fortran) == (None, False)
    with pytest.raises(Error, match="no world file"):
        inspector.step_line()


def test_a_released_exhibit_of_a_world_still_shows_its_fortran():
    inspector = inspecting("ring bell")
    exhibits.show(inspector, "WzIsMTE4MixbXSxbXSxbXSwiIiwiIix0cnVlXQ")
    assert inspector.shows_fortran
