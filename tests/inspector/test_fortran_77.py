"""Strings, blocks and arguments that are passed by address, in the inspector and its panel."""

import random

import pytest

import pyadvent
from pyadvent.browser.inspector import inspector_of
from pyadvent.errors import Error
from pyadvent.inspector import Inspector, exhibits
from pyadvent.inspector.readings import describe_string
from pyadvent.rules import F77
from tests.browser.client import Client, Refused
from tests.compiler.random_programs import random_program

# FIRST takes a word and two characters, and SECOND begins in the rest of that word.
GREETER = """\
      PROGRAM GREETER
      INCLUDE 'sizes.inc'
      CHARACTER FIRST*7, SECOND*6, WORDS(0:2)*3, LINE*(LINE_LENGTH)
      CHARACTER*8 REVERSED
      COMMON /TEXTS/ FIRST, SECOND, WORDS
      INTEGER TIMES_ASKED, TALLY(-1:3)
      DATA WORDS /'one', 'two', 'six'/
      DO WHILE (LINE .NE. 'bye')
        READ (*, '(A)') LINE
        IF (LINE(1:1) .EQ. '1') THEN
          FIRST = LINE(2:)
        ELSE IF (LINE(1:1) .EQ. '2') THEN
          SECOND = LINE(2:)
        ELSE
          CALL SHOUT(SECOND(2:4), TIMES_ASKED, TALLY, 2, 'hey')
        END IF
        PRINT *, REVERSED(FIRST) // SECOND
      END DO
      END
      SUBROUTINE SHOUT(PART, COUNTER, LIST, N, CRY)
      CHARACTER*(*) PART, CRY
      INTEGER COUNTER, LIST(N-1:*)
      COUNTER = COUNTER + 1
      PART = CRY
      LIST(N) = IAND(COUNTER, '17'O)
      END
      CHARACTER*8 FUNCTION REVERSED(TEXT)
      CHARACTER*(*) TEXT
      REVERSED = ' '
      DO I = 1, LEN(TEXT)
        REVERSED(I:I) = TEXT(LEN(TEXT)+1-I:)
      END DO
      END
"""


@pytest.fixture
def greeter():
    includes = {"sizes.inc": "      PARAMETER (LINE_LENGTH = 40)\n"}
    job = pyadvent.Job(pyadvent.Program("t", [("t.for", GREETER)], includes=includes))
    job.finish()
    for line in "1Crowthe", "2Woods":
        job.send(line)
    return Inspector(job)


@pytest.fixture
def page(greeter):
    client = Client(greeter.job)
    client.call("inspector.outline")
    return client


def view(page, tab=None, **window):
    return page.call("inspector.view", tab=tab, window={"count": 40, **window}, stored=None)


def stand(inspector, unit, text, line="x"):
    place = inspector.break_at(*inspector.listing.find(unit, text))
    assert inspector.send(line).reason == "breakpoint"
    inspector.stops.clear_breakpoint(*place)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("it's  ", "'it''s  '"),
        ("GO" + " " * 70, "'GO' + 70 blanks"),
        (" " * 9, "9 blanks"),
        ("\0" * 3, "3 NULs"),
        ("A\tB\0", "'A·B' + 1 NUL"),
        ("x" * 1300, f"'{'x' * 200}' + 1,100 more"),
    ],
)
def test_a_string_is_described_without_its_padding(text, shown):
    assert describe_string(text) == shown


def test_values_of_strings_substrings_parameters_and_long_names(greeter):
    values = {
        "FIRST": "'Crowthe'",
        "second(2:3) // '!'": "'oo!'",
        "WORDS": "'one', 'two', 'six'",
        "WORDS(0)(2:)": "'ne'",
        "LINE": "'2Woods' + 34 blanks",
        "LINE_LENGTH": "40",
        "INDEX(SECOND, 'd') + TIMES_ASKED": "4",
        "SECOND .GT. 'Wood'": ".TRUE.",
    }
    assert {text: greeter.value(text).value for text in values} == values
    assert greeter.value("SECOND").string == "Woods "
    assert [word.text for word in greeter.words("SECOND")] == ["heWoo", "ds on"]
    assert greeter.symbols.aliases(greeter.span("SECOND").address) == ["FIRST(6:7)", "SECOND(1:3)"]


def test_changing_a_string_leaves_its_neighbours_and_is_kept_in_a_link(greeter):
    greeter.change("SECOND", "Don")
    greeter.change("WORDS(1)(3:3)", "x")
    other = Inspector(pyadvent.restore(greeter.job.link()))
    assert other.value("FIRST//SECOND//WORDS(0)//WORDS(1)").string == "CrowtheDon   onetwx"
    assert [w.new_string for w in greeter.history("SECOND")] == ["Don   ", "Woods "]
    assert [w.new_string for w in greeter.history("FIRST")] == ["Crowthe"]
    with pytest.raises(Error, match="up to 6 ASCII"):
        greeter.change("SECOND", "Crowther")


@pytest.mark.parametrize("through_a_link", [False, True])
def test_a_watchpoint_on_a_string_ignores_the_neighbour_in_its_word(greeter, through_a_link):
    greeter.watch("FIRST")
    if through_a_link:
        exhibits.show(greeter, exhibits.describe(greeter))
    assert greeter.send("2Other").reason == "present"
    assert greeter.send("2Other").reason == "present"
    write = greeter.send("1Crowthe").write
    assert (write.old_string, write.new_string) == ("Crowthe", "Crowthe")
    greeter.forget()
    greeter.resume()
    assert greeter.go_to_writer("SECOND").new_string == "Other "
    assert "SECOND = LINE" in greeter.location.text


def test_a_condition_compares_strings_by_case(greeter):
    place = greeter.listing.find("GREETER", "PRINT")
    greeter.break_at(*place, "line(2:) .EQ. 'Will'")
    assert [greeter.send(line).reason for line in ("1WILL", "1Will")] == ["present", "breakpoint"]
    with pytest.raises(Error, match=r"such as LINE\.NE\.' '"):
        greeter.break_at(*place, "LINE")


def test_steps_through_blocks_are_the_same_forwards_and_back(greeter):
    greeter.step_into("2b")
    greeter.job.finish()
    greeter.job.send("bye")
    greeter.go_to_turn(2)
    lines, outcomes = [], {}
    while greeter.step().reason != "present":
        lines.append(greeter.location.line)
        outcomes[greeter.location.line] = greeter.explain().outcome
    assert [line for line in lines if line < 20][:8] == [10, 12, 13, 16, 17, 18, 8, 9]
    assert outcomes[10] == outcomes[12] == "False: skip this block."
    assert outcomes[8] == "False: leave the loop."
    for line in reversed(lines):
        greeter.step(back=True)
        assert greeter.location.line == line


def test_dummies_stand_for_what_was_passed(page):
    inspector = inspector_of(page.session)
    stand(inspector, "SHOUT", "PART = CRY")
    rows = view(page, "variables")["tab"]["rows"][1:]
    assert {row["name"]: row["value"] for row in rows} == {
        "COUNTER": "1",
        "CRY": "'hey'",
        "LIST(N-1…*)": "at TALLY(-1)",
        "N": "2",
        "PART": "'ood'",
    }
    assert [term.value for term in inspector.stack()[0].arguments][:3] == ["'ood'", "1", "0, …"]
    assert inspector.span("PART").name == "SECOND(2:4)"
    assert inspector.span("LIST")[1:3] == inspector.span("GREETER.TALLY")[1:3]
    with pytest.raises(Error):
        inspector.span("(N-1)")

    page.call("inspector.choose", word="COUNTER")
    word = view(page)["word"]
    assert (word["name"], word["scope"], word["value"]) == ("COUNTER", "SHOUT", "1")
    inspector.change("COUNTER", "20")
    inspector.step()
    assert inspector.explain().workings[0].bitwise
    inspector.resume()
    assert inspector.value("TIMES_ASKED*100 + TALLY(0)").word == 2004


def test_the_panel_shows_a_string_in_its_words(page):
    stand(inspector_of(page.session), "SHOUT", "PART = CRY")
    shown = view(page, "statement")
    word, string = shown["word"], shown["word"]["string"]
    assert (word["name"], word["type"], word["becomes"]) == ("SECOND", "CHARACTER*6", "'Wheys '")
    assert word["aliases"] == ["FIRST(6:7)"]
    assert [each["text"] for each in string["words"]] == ["heWoo", "ds on"]
    start = 5 * word["address"]
    assert [at - start for at in (*string["own"], *string["used"])] == [2, 8, 3, 6]
    [assignment] = shown["tab"]["operations"]
    assert (assignment["result"]["value"], assignment["bitwise"]) == ("'hey'", False)

    page.call("inspector.choose", word=word["address"], character=start)
    page.call("inspector.toggle_watchpoint")
    page.call("inspector.pin", text="FIRST")
    page.call("inspector.change_string", own=view(page)["word"]["string"]["own"], text="Will")
    with pytest.raises(Refused, match="up to 7"):
        page.call("inspector.change_string", own=view(page)["word"]["string"]["own"], text="x" * 8)
    shown = view(page, "variables", scope="/TEXTS/")
    assert (shown["word"]["name"], shown["word"]["watched"]) == ("FIRST", True)
    assert [each["value"] for each in shown["tab"]["watches"]] == ["'Will   '"]
    assert [row["changed"] for row in shown["tab"]["rows"][1:]] == [True, False, False]
    rows = view(page, "memory", first=word["address"], count=2)["tab"]["rows"]
    assert [(row["name"], row["value"]) for row in rows] == [
        ("FIRST(6:7), SECOND(1:3)", "'  Woo'"),
        ("SECOND(4:6), WORDS(0)(1:2)", "'ds on'"),
    ]


def test_a_hover_knows_long_names_and_no_invented_label(page):
    def look_up(name, text=""):
        place = {"file": "t.for", "line": 17, "column": 0}
        return page.call("names.look_up", **place, name=name, text=text or name)

    assert look_up("REVERSED")["definition"] == {"file": "t.for", "line": 27}
    assert look_up("SECOND", "SECOND(2:4)")["term"]["value"] == "'ood'"
    assert look_up("100000")["definition"] is None


def test_the_end_of_an_f40_loop_does_not_write_its_index():
    source = "      DO 1 I=1,3\n    1 K=K+I\n      END\n"
    job = pyadvent.Job(pyadvent.Program("t", [("t.for", source)]).in_dialect("f40"))
    job.finish()
    assert [write.new for write in Inspector(job).history("I")] == [3, 2, 1]


def test_a_file_with_carriage_control_can_be_seen_as_printed(inspect_source):
    inspector = inspect_source("""\
      WRITE (1,10)
   10 FORMAT (' TITLE'/'+_____'/'0BODY'/'1NEXT')
      END
""")
    page = Client(inspector.job)
    page.call("inspector.outline")
    assert view(page, "tape")["tab"]["rows"] == [" TITLE", "+_____", "0BODY", "1NEXT"]
    assert view(page, "tape", printed=True)["tab"]["rows"] == ["TITLE\r_____", "", "BODY", "\fNEXT"]


@pytest.mark.parametrize("seed", range(6))
def test_every_view_of_a_generated_program_is_given_and_its_assignments_come_true(seed):
    program = pyadvent.Program("t", [("t.for", random_program(seed, F77))]).under(F77)
    page, chance = Client(pyadvent.Job(program, seed=1)), random.Random(seed)
    inspector = inspector_of(page.session)
    page.call("inspector.outline")
    for _ in range(40):
        word = view(page, "variables")["word"]
        view(page, "memory", first=chance.choice([0, word["address"]]), count=12)
        view(page, "statement")
        if inspector.step().reason != "arrived":
            break
        if word["bitsAfter"] and word["string"]:
            assert inspector.read(word["address"]).bits == word["bitsAfter"]


def test_a_binary_file_is_listed_by_its_records(inspect_source):
    page = Client(
        inspect_source("""\
      CHARACTER S
      OPEN (1, FILE='D', ACCESS='DIRECT', RECL=2)
      WRITE (1, REC=3) 10, -1
      WRITE (1, REC=2) 10
      READ *, S
      END
""").job
    )
    page.call("inspector.outline")
    tab = view(page, "tape", first=1)["tab"]
    assert (tab["file"]["line"], tab["file"]["lines"], tab["file"]["printedLines"]) == (2, 3, 0)
    assert tab["rows"] == ["000000000012 000000000000", "000000000012 777777777777"]
