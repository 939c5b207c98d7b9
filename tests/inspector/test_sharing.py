"""Exhibits and edited copies."""

import base64
import json
import random

import pytest

import pyadvent
from pyadvent.inspector import Inspector, exhibits, playground
from pyadvent.programs import catalogue


def test_an_exhibit_carries_the_word_and_the_stops(sums):
    assert exhibits.describe(sums) is None
    sums.break_at("t.for", 15, "K.EQ.3")
    sums.watch("SEEN")
    sums.pin("N*2")
    sums.chosen = sums.span("TOTAL").address
    sums.caption = "Why is <b>TOTAL</b> 29? Größe?"
    other = Inspector(pyadvent.restore(sums.job.link()))
    assert exhibits.show(other, exhibits.describe(sums, tab="calls")) == "calls"
    assert other.stops.breakpoints == {("t.for", 15): "K.EQ.3"}
    assert (other.stops.watchpoints, other.pins) == (sums.stops.watchpoints, sums.pins)
    assert (other.chosen, other.caption) == (sums.chosen, sums.caption)


def test_breakpoints_anywhere_come_back_from_an_exhibit(cave):
    chance, made, opened = random.Random(1977), cave(0), cave(0)
    for _ in range(20):
        made.forget()
        for place in chance.sample(list(made.listing.locations), 10):
            condition = chance.choice(["", "LOC.EQ.3", "LOC=3", "(" * 400])
            made.stops.set_or_disable(place.file, place.last_line, condition)
        exhibits.show(opened, exhibits.describe(made))
        assert opened.stops.breakpoints == made.stops.breakpoints
        assert opened.stops.every_breakpoint() == made.stops.every_breakpoint()


def encode(data):
    return base64.urlsafe_b64encode(json.dumps(data).encode()).decode()


def exhibit(**fields):
    """A sound one of version 1, but for these fields."""
    sound = {"word": 0, "breakpoints": [["t.for", 5, ""]], "watchpoints": [], "pins": []}
    return encode([1, *(sound | {"caption": "Look.", "tab": "stops"} | fields).values()])


def test_an_exhibit_of_version_1_opens(sums):
    assert exhibits.show(sums, exhibit(watchpoints=[["N", 0, 1]], pins=[["ADD", "K"]])) == "stops"
    assert (sums.stops.breakpoints, sums.caption) == ({("t.for", 5): ""}, "Look.")
    assert [watch.value for watch in sums.watches()] == ["4"]
    with pytest.raises(pyadvent.Error, match="newer pyadvent"):
        exhibits.show(sums, encode([3]))


# Made by the first release, at a breakpoint on words.for:61.
RELEASED_EXHIBIT = (
    "WzEsMzAsW1sid29yZHMuZm9yIiw2MSwiSS5FUS4yIl1dLFtbIkxPQyIsMTc2MSwxXV0sW1siR0VUSU4iLCJMT0MrMSJd"
    "XSwiIiwic3RhdGVtZW50Il0"
)
RELEASED_LINK = (
    "pyadventAQAAAG7OE43QDclBDsIgEEDRPceYdWtmEBnKObwAodOGqGCQGNumd5fkr_474F3LWsMLPMTwFRhA5tRSyX24"
    "iYMs5KK-Mmu8dYzPEh-daGIe0Y5o7qQ9Yu-C3cPSpIK3A8xplU8Db4i0cZbRnCoXlbL6bfu-_QEA"
)


def add_comments(monkeypatch):
    """As a later release might: seven lines at the head of the cave's words.for."""
    read = catalogue.Entry._read

    def read_with_comments(entry, file):
        return b"C  A remark.\n" * 7 * (file.name == "words.for") + read(entry, file)

    monkeypatch.setattr(catalogue.Entry, "_read", read_with_comments)
    edited = catalogue.Entry("cave")
    monkeypatch.setattr(catalogue, "edition", lambda *_: edited)
    monkeypatch.setattr(catalogue, "load", lambda _: edited.load())


def test_old_and_new_links_outlive_added_comments(monkeypatch):
    inspector = Inspector(pyadvent.restore(RELEASED_LINK))
    exhibits.show(inspector, RELEASED_EXHIBIT)
    links = [
        (RELEASED_LINK, RELEASED_EXHIBIT),
        (inspector.job.link(), exhibits.describe(inspector)),
    ]
    line_before = inspector.location.line

    add_comments(monkeypatch)
    for link, text in links:
        inspector = Inspector(pyadvent.restore(link))
        exhibits.show(inspector, text)
        assert "BITS =" in inspector.location.text
        assert inspector.stops.breakpoints == {("words.for", line_before + 7): "I.EQ.2"}
        assert inspector.location.line == line_before + 7
        assert inspector.symbols.name(inspector.chosen) == "PACKED"
        assert inspector.stops.watchpoints == [inspector.span("LOC")]
        assert [watch.value for watch in inspector.watches()] == ["4"]


@pytest.mark.parametrize(
    "damaged",
    [
        "",
        "é",
        "A" * 300_000,
        base64.b64encode(b"[" * 50_000).decode(),
        encode(7),
        encode(["1"]),
        encode([0]),
        encode([1, None]),
        exhibit(word=-1),
        exhibit(word=1.0),
        exhibit(breakpoints=[["t.for", "3", ""]]),
        exhibit(breakpoints=[["t.for", 3, ""], ["other.for", 3, ""]]),
        encode([1]),
        encode([2, 0, [[99, ""]], [], [], "", ""]),
        encode([2, 0, [[-1, ""]], [], [], "", ""]),
        encode([2, 0, [[0, "(" * 301]], [], [], "", ""]),
        encode([2, 0, [["t.for", 3, ""]], [], [], "", ""]),
        exhibit(breakpoints=[["t.for", 3, ""]] * 101),
        exhibit(watchpoints=[["A", 0, 10**9]]),
        exhibit(watchpoints=[["A", 0, 0]]),
        exhibit(pins=[["NOSUCH", "N"]]),
        exhibit(pins=[["ADD", "(" * 200]]),
        exhibit(pins=[["ADD", "MAX0(" + "1," * 900 + "1)"]]),
        exhibit(caption="?" * 501),
        exhibit(caption=None),
        exhibit(tab=[]),
    ],
    ids=lambda damaged: damaged[:30],
)
def test_a_damaged_exhibit_is_refused_whole(sums, damaged):
    with pytest.raises(pyadvent.Error, match="exhibit is damaged"):
        exhibits.show(sums, damaged)
    assert exhibits.describe(sums) is None


def test_an_edited_cave_is_a_copy_that_travels_in_its_link(cave):
    original = cave(0)
    original.break_at(*original.listing.find("ARRIVE", "LOC = GOAL"))
    files = playground.editable_files(original.job.program)
    files["travel.for"] = "C  Mine.\n" + files["travel.for"]
    files["ADVENT.DAT"] = files["ADVENT.DAT"].replace("WELCOME TO", "BEWARE OF")
    assert playground.diagnose(original.job.program, files).problems == []

    copy = Inspector(pyadvent.start(playground.edited(original.job.program, files)))
    playground.carry_over(original, copy)
    assert "BEWARE OF" in pyadvent.restore(copy.job.link()).output
    assert copy.send("no").reason == "breakpoint"
    assert "LOC = GOAL" in copy.location.text
    assert "WELCOME TO" in pyadvent.start("cave").output


def test_diagnostics_name_the_place():
    def found(source):
        diagnostics = playground.diagnose(None, {"a.for": source}).problems
        return [(each.file, each.line, each.severity) for each in diagnostics]

    assert found("      I = (1\n      GOTO 9\n      END\n") == [
        ("a.for", 1, "error"),
        ("a.for", 2, "error"),
    ]
    assert found("      CALL NOSUCH\n      END\n") == [("a.for", 1, "warning")]
    files = {"a.for": "      INCLUDE 'B.INC'\n      END\n", "b.inc": "      COMMON (\n"}
    assert [each.file for each in playground.diagnose(None, files).problems] == ["b.inc"]
    assert "at least one source" in playground.diagnose(None, {}).problems[0].message
