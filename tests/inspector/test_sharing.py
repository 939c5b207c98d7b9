"""Tours, exhibits and edited copies."""

import base64
import json

import pytest

import pyadvent
from pyadvent.inspector import Inspector, exhibits, playground, tours
from pyadvent.programs import catalogue


def facts(program, expressions):
    """The value of one expression at each sight of a program's tour."""
    tour = tours.take_tour(program)
    inspector, values = Inspector(tour.job), []
    for sight, expression in zip(tour.sights, expressions, strict=True):
        tour.job.seek(*sight.position)
        values.append(inspector.value(expression).value)
    return dict(zip(expressions, values, strict=True))


def test_what_the_caves_tour_says_is_so():
    expected = {
        "A(1)": "'LIGHT'",
        'A(1).EQ."542633255262': ".TRUE.",
        "PACKED.AND.MASK(I)": f'"{ord("Y") << 22:012o}',
        "BITS/LOWBIT(I)": "89",
        "CODE": "89",
        "KNOWN(SLOTOF)": "'XYZZY'",
        "MEANS": "62",
        "LOC*100+GOAL": "311",
        "TEXT(TEXTAT(L))": "'YOU A'",
        "LOC": "11",
    }
    assert facts(catalogue.load("cave"), expected) == expected


def test_what_crowthers_tour_says_is_so(historic):
    expected = {
        "MAIN.LOC": "3",
        "A(2)": "'AMP  '",
        '(A(J).XOR."201004020100).AND.MASK1': "0",
        "B": "'GET L'",
        "DIST": "28",
        "(XX.AND.MASK)+(YY.AND.(-2-MASK))": "'LAMP '",
        "ATAB(I)": "'GET  '",
        "KTAB(I)": "2001",
        "IT": "54",
        "MAIN.IPLACE(2)": "-1",
    }
    assert facts(historic("crowther"), expected) == expected


def test_an_exhibit_carries_the_word_and_the_stops(sums):
    assert exhibits.describe(sums) is None
    sums.break_at("t.for", 15, "K.EQ.3")
    sums.watch("SEEN")
    sums.pin("N*2")
    sums.chosen = sums.span("TOTAL").address
    other = Inspector(pyadvent.restore(sums.job.link()))
    exhibits.show(other, exhibits.describe(sums))
    assert other.stops.breakpoints == {("t.for", 15): "K.EQ.3"}
    assert (other.stops.watchpoints, other.pins) == (sums.stops.watchpoints, sums.pins)
    assert other.chosen == sums.chosen


def encode(data):
    return base64.urlsafe_b64encode(json.dumps(data).encode()).decode()


@pytest.mark.parametrize(
    "exhibit",
    [
        "",
        "é",
        "A" * 300_000,
        base64.b64encode(b"[" * 50_000).decode(),
        encode(7),
        encode(["1", None, [], [], []]),
        encode([2]),
        encode([1, -1, [], [], []]),
        encode([1, 1.0, [], [], []]),
        encode([1, None, [["t.for", "3", ""]], [], []]),
        encode([1, None, [["other.for", 3, ""]], [], []]),
        encode([1, None, [], [["A", 0, 10**9]], []]),
        encode([1, None, [], [], [["NOSUCH", "N"]]]),
        encode([1, None, [], [], [["ADD", "(" * 900]]]),
    ],
    ids=lambda exhibit: exhibit[:30],
)
def test_a_damaged_exhibit_is_refused(sums, exhibit):
    with pytest.raises(pyadvent.Error):
        exhibits.show(sums, exhibit)


def test_an_edited_cave_is_a_copy_that_travels_in_its_link(cave):
    original = cave(0)
    original.break_at(*original.listing.find("ARRIVE", "LOC = GOAL"))
    files = playground.editable_files(original.job.program)
    files["travel.for"] = "C  Mine.\n" + files["travel.for"]
    files["ADVENT.DAT"] = files["ADVENT.DAT"].replace("WELCOME TO", "BEWARE OF")
    assert playground.diagnose(original.job.program, files) == []

    copy = Inspector(pyadvent.start(playground.edited(original.job.program, files)))
    playground.carry_over(original, copy)
    assert "BEWARE OF" in pyadvent.restore(copy.job.link()).output
    assert copy.send("no").reason == "breakpoint"
    assert "LOC = GOAL" in copy.location.text
    assert "WELCOME TO" in pyadvent.start("cave").output


def test_diagnostics_name_the_place():
    def found(source):
        diagnostics = playground.diagnose(None, {"a.for": source})
        return [(each.file, each.line, each.severity) for each in diagnostics]

    assert found("      I = (1\n      GOTO 9\n      END\n") == [
        ("a.for", 1, "error"),
        ("a.for", 2, "error"),
    ]
    assert found("      CALL NOSUCH\n      END\n") == [("a.for", 1, "warning")]
    files = {"a.for": "      INCLUDE 'B.INC'\n      END\n", "b.inc": "      COMMON (\n"}
    assert [each.file for each in playground.diagnose(None, files)] == ["b.inc"]
    assert "at least one source" in playground.diagnose(None, {})[0].message
