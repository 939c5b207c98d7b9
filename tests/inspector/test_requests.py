"""The panel's requests, as the page sends them."""

import pytest

import pyadvent
from pyadvent.browser.inspector import inspector_of
from tests.browser.client import Client, Refused

ADDING = {"file": "t.for", "line": 15}  # SUM = SUM + SQUARE(K)


def view(page, tab="variables", stored=None, **window):
    return page.call("inspector.view", tab=tab, window=window, stored=stored)


def begin(page, line):
    page.call("game.begin", input={"kind": "line", "line": line, "english": False})


def run_turn(page, *, new_game=False, stored=None):
    return page.call("inspector.run_turn", new_game=new_game, stored=stored)["reason"]


@pytest.fixture
def page(sums):
    client = Client(sums.job)
    client.call("inspector.outline")
    return client


def test_a_breakpoint_whose_condition_is_refused_is_off_until_it_is_corrected(page):
    page.call("inspector.toggle_breakpoint", **ADDING)
    with pytest.raises(Refused, match="off until"):
        page.call("inspector.set_condition", **ADDING, condition="K=6")
    [shown] = view(page)["breakpoints"]
    assert shown["condition"] == "K=6"
    assert ".EQ." in shown["error"]
    begin(page, "5")
    assert run_turn(page) == "present"

    other = Client(pyadvent.restore(page.session.job.link()))
    other.call("tours.show_exhibit", exhibit=view(page)["exhibit"])
    assert view(other)["breakpoints"] == [shown]

    page.call("inspector.set_condition", **ADDING, condition="K.EQ.6")
    assert view(page)["breakpoints"] == [
        {**ADDING, "condition": "K.EQ.6", "error": None, "isWritten": False}
    ]
    begin(page, "6")
    assert run_turn(page) == "breakpoint"


@pytest.mark.parametrize("with_stop", [False, True])
def test_running_on_in_the_past_ends_with_that_turn(page, with_stop):
    if with_stop:
        page.call("inspector.set_condition", **ADDING, condition="K.EQ.4")
    inspector_of(page.session).go_to_printer(1, 1)
    assert run_turn(page) == "arrived"
    assert page.session.job.position == (1, None)
    assert len(page.session.job.turns) == 4


def test_running_on_leaves_one_breakpoint_and_stops_at_the_next(inspect_source):
    page = Client(inspect_source("      I = 1\n      J = 2\n      END\n", opened=False).job)
    for line in 1, 2:
        page.call("inspector.toggle_breakpoint", file="t.for", line=line)
    for new_game, line in (True, 1), (False, 2):
        assert run_turn(page, new_game=new_game) == "breakpoint"
        assert view(page)["current"]["line"] == line


def test_a_line_or_a_change_in_the_past_is_reported_as_a_branch(page):
    page.call("game.update")
    inspector_of(page.session).go_to_printer(2, 1)
    assert page.call("game.update")["began"] is None
    run_turn(page)
    begin(page, "9")
    run_turn(page)
    update = page.call("game.update")
    assert (update["began"], update["branchedAt"]) == ("branch", 2)

    page.call("inspector.go_to_turn", turn=1)
    page.call("inspector.change", address=view(page)["word"]["address"], text="7", form="octal")
    update = page.call("game.update")
    assert (update["began"], update["branchedAt"]) == ("branch", 1)


def test_a_cancelled_move_back_moves_nothing(page):
    before = view(page)
    page.call("inspector.choose", word="N")
    assert "progress" in page.start("inspector.go_to_writer")
    page.cancel()
    assert view(page)["count"] == before["count"]
    assert view(page)["state"] == "line"


def test_a_cancelled_run_stands_between_two_statements(inspect_source):
    job = inspect_source("    1 I = I + 1\n      GOTO 1\n      END\n", opened=False).job
    page = Client(job)
    assert "progress" in page.start("inspector.move", kind="resume", back=False)
    page.cancel()
    shown = view(page)
    assert shown["state"] == "midway"
    assert pyadvent.restore(job.link()).machine.count == shown["count"] > 0


def test_a_new_python_takes_the_stored_stops_once_and_only_for_their_program(page):
    page.call("inspector.toggle_breakpoint", **ADDING)
    first = view(page)
    stored = {"program": first["program"]["checksum"], "exhibit": first["exhibit"]}
    link = page.session.job.link()

    again = Client(pyadvent.restore(link))
    begin(again, "5")
    assert run_turn(again, stored=stored) == "breakpoint"
    again.call("inspector.clear_stops")
    assert view(again, stored=stored)["breakpoints"] == []
    for other in stored | {"program": 1}, stored | {"exhibit": "damaged"}:
        assert view(Client(pyadvent.restore(link)), stored=other)["breakpoints"] == []


def test_a_view_marks_what_changed_and_numbers_each_journal(page):
    def changed():
        rows = view(page, count=20, scope="/SUMS/")["tab"]["rows"]
        return {row["name"] for row in rows if row.get("changed")}

    assert changed() == set()
    journal = view(page)["journal"]
    page.call("inspector.go_to_turn", turn=2)
    assert "TOTAL" in changed()
    assert view(page)["journal"] == journal
    begin(page, "4")
    assert view(page)["journal"] != journal
    page.session.open(pyadvent.start(page.session.job.program))
    assert changed() == set()


def test_the_word_follows_the_statement_unless_it_has_been_chosen_or_changed(page):
    def word():
        shown = view(page, None)
        assert shown["tab"] is None
        return tuple(shown["word"][key] for key in ("name", "chosen", "use", "becomes"))

    assert word() == ("N", False, "typed", None)
    page.call("inspector.run_to", file="t.for", line=18, back=True)
    assert word() == ("SEEN(3)", False, "written", "4")
    page.call("inspector.choose", word="K")
    assert word() == ("K", True, "read", None)
    page.call("inspector.choose", word=None)
    assert word() == ("SEEN(3)", False, "written", "4")
    page.call("inspector.change", address=view(page)["word"]["address"], text="7", form="octal")
    assert word() == ("SEEN(3)", True, "written", "4")
