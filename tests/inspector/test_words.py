import pytest

import pyadvent
from pyadvent.inspector import tape
from pyadvent.inspector.explanation import explain
from pyadvent.machine.words import pack_word
from tests.browser.client import Client


def operations(inspector):
    return [(each.result.text, each.result.value) for each in inspector.explain().workings]


def test_masks_explain_themselves(inspect_source):
    inspector = inspect_source(
        """\
      INTEGER A(2)
      DATA A/'GET L', 'AMP'/, J/1/, MASK1/"77400/
      IF (((A(J).XOR."201004020100).AND.MASK1).EQ.0) GOTO 3
    3 END
""",
        opened=False,
    )
    (xor, mask, test), outcome = inspector.explain()
    assert [operand.value for operand in xor.operands] == ["'GET L'", "'     '"]
    assert xor.operands[0].address == inspector.span("A").address
    assert (xor.result.word, mask.result.value) == (pack_word("get\0l"), "0")
    assert [each.bitwise for each in (xor, mask, test)] == [True, True, False]
    assert outcome == "True. Go to 3."


def test_what_only_running_can_tell_comes_from_a_replay(inspect_source):
    inspector = inspect_source("      X = RAN(0) + SQRT(2.0*2)\n      END\n", opened=False)
    before = inspector.job.machine.snapshot()
    shown = dict(operations(inspector))
    assert inspector.job.machine.snapshot() == before
    inspector.step()
    assert (shown["SQRT(2.0*2)"], shown["X"]) == ("2.0", inspector.value("X").value)
    assert float(shown["RAN(0)"]) == pytest.approx(float(shown["X"]) - 2, abs=1e-6)


def test_the_page_gets_a_functions_result_after_the_rest(sums):
    sums.run_to("t.for", 15, back=True)
    page = Client(sums.job)
    page.call("inspector.outline")
    at_once = page.call("inspector.view", tab="statement", window={}, stored=None)["tab"]
    later = page.call("inspector.work_out")
    values = [[each["result"]["value"] for each in tab["operations"]] for tab in (at_once, later)]
    assert values == [[None, None, None], ["16", "29", "29"]]


@pytest.mark.parametrize(
    ("statement", "outcome"),
    [
        ("IF (I-1) 1, 2, 2", "It is negative: go to 1."),
        ("GOTO (1, 2), I+2", "Take label number 2 of the list: go to 2."),
        ("GOTO (1, 2), I", "The list has no such label: go on to the next statement."),
        ("IF (I.GT.0) I = 1/I", "False: go on to the next statement."),
    ],
)
def test_where_control_goes(inspect_source, statement, outcome):
    inspector = inspect_source(f"      {statement}\n    1 CONTINUE\n    2 END\n", opened=False)
    assert inspector.explain().outcome == outcome


def test_every_statement_of_the_cave_can_be_worked_out(cave):
    inspector = cave(5)
    read = inspector.job.machine.read
    explained = [explain(each, read, inspector.meanings) for each in inspector.listing.statements]
    assert sum(len(explanation.workings) for explanation in explained) > len(explained)


def test_the_stack_has_each_routines_arguments(sums):
    sums.run_to("t.for", 22, back=True)
    sums.run_to("t.for", 22, back=True)
    assert [
        (location.unit, location.line, [(term.text, term.value) for term in arguments])
        for location, arguments in sums.stack()
    ] == [("SQUARE", 22, [("M", "4")]), ("ADD", 15, [("K", "4")]), ("MAIN.", 6, [])]


def test_names_and_addresses(inspect_source):
    inspector = inspect_source(
        """\
      DOUBLE PRECISION D
      DIMENSION M(0:2, 2), N(6)
      EQUIVALENCE (M, N)
      D = 1
      CALL S(M, 3)
      END
      SUBROUTINE S(L, K)
      DIMENSION L(K)
      PAUSE
      END
"""
    )
    first = inspector.span("MAIN.M").address
    assert inspector.symbols.aliases(first + 4) == ["M(1,2)", "N(5)"]
    assert inspector.symbols.name(inspector.span("MAIN.D").address + 1) == "D+1"
    assert inspector.span("l")[:3] == ("L", first, 3)
    assert inspector.span("L(K)")[1:3] == (first + 2, 1)
    for wrong in ("K+1", "L(999999)", "NOSUCH", -1):
        with pytest.raises(pyadvent.Error):
            inspector.span(wrong)


def test_a_change_is_journalled_and_the_game_shows_it(cave):
    inspector = cave(2)
    inspector.change("LOC", "13", "octal")
    inspector.job.send("look")
    assert "DARK" in inspector.job.output
    assert pyadvent.restore(inspector.job.save()).peek("LOC") == 11


def test_pinned_watches_keep_their_routine(sums):
    sums.pin("last(3) + sum", "ADD")
    assert [(watch.text, watch.value) for watch in sums.watches()] == [("LAST(3)+SUM", "33")]


def test_definitions(sums):
    listing = sums.listing
    assert listing.definition("10", "MAIN.") == ("t.for", 3)
    assert listing.definition("10", "ADD") == ("t.for", 17)
    assert listing.definition("30", "MAIN.") == ("t.for", 9)
    assert listing.definition("square", "ADD") == ("t.for", 21)
    assert listing.definition("30", "ADD") is None


def test_the_tape_shows_the_record_just_read(inspect_source):
    inspector = inspect_source(
        """\
      CALL IFILE(1, 'DATA')
      READ (1, 1) I, J
    1 FORMAT (I)
      PAUSE
      END
""",
        disk={"DATA.DAT": b"1\r\n\r\n2\tb\x07\r\n3", "SECRET": b"unread"},
    )
    assert inspector.reels() == [("DATA.DAT", 1, 3, 4)]
    inspector.run_to(inspector.location.file, 2, back=True)
    assert (inspector.location.line, inspector.reels()[0].line) == (2, 0)
    machine = inspector.job.machine
    assert tape.records(machine, "DATA.DAT", 2, 9) == ["2       b\u2407", "3"]
    assert tape.records(machine, "SECRET", 0, 9) == ["unread"]
    assert "SECRET" in inspector.job.unopened_files


def test_an_adjustable_array_has_its_own_routines_bounds_from_anywhere(inspect_source):
    inspector = inspect_source("""\
      DIMENSION M(6)
      DATA M /1, 2, 3, 4, 5, 6/, N /1/
      CALL S(M, 3, 2)
      END
      SUBROUTINE S(K, N, L)
      DIMENSION K(N, L)
      RETURN
      END
""")
    assert inspector.location.unit == "MAIN."
    assert inspector.value("S.K(2,2)").value == "5"
    assert inspector.span("S.K").words == 6
