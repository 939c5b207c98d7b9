import random
import re
import subprocess
import sys

import pytest

import pyadvent
from pyadvent.inspector import Inspector, playground
from pyadvent.machine.words import LARGEST, pack_word
from pyadvent.programs import catalogue
from pyadvent.programs.lens_table import LensError
from pyadvent.programs.notes import notes_of, original_of, read_notes
from tests.browser.client import Client
from tests.job.games import CLOCK, inputs, play

CROWTHERS = ["crowther", "crowther-03-23", "crowther-03-11"]
NOTED = ["cave", "woods", "woods-f40", "brown", *CROWTHERS, "garden", "skerry"]
TO_THE_DEBRIS = ["no", "in", "get lamp", "on", "xyzzy"]


def inspect(name, *lines):
    if catalogue.entry(name).missing:
        pytest.skip(f"{name} has not been imported")
    job = pyadvent.start(name)
    for line in lines:
        job.send(line)
    return Inspector(job)


def flat(text):
    return " ".join(text.split())


def look_up(inspector, unit, statement, name, nth=0):
    file, line = inspector.listing.find(unit, statement)
    source = inspector.listing.lines(file)[line - 1]
    column = [found.start() for found in re.finditer(rf"\b{name}\b", source)][nth]
    page = Client(inspector.job)
    return page.call("names.look_up", file=file, line=line, column=column, name=name, text=name)


@pytest.mark.parametrize("name", NOTED)
def test_every_name_and_label_in_the_notes_is_in_the_program(name):
    meanings = inspect(name).meanings
    assert meanings.notes.variables
    assert list(meanings.misfits()) == []
    # Sections are written in the order of the source, so no text has matched too early.
    written = [section.title for section in meanings.notes.sections]
    assert [section.note.title for section in meanings.sections.listed] == written


@pytest.mark.parametrize(
    ("name", "place", "state", "traits"),
    [
        ("cave", "WHERE", "STATE", "TRAITS"),
        ("woods", "PLACE", "PROP", "COND"),
        ("woods-f40", "PLACE", "PROP", "COND"),
        ("crowther", "IPLACE", "PROP", "COND"),
        ("crowther-03-23", "IPLACE", "PROP", "COND"),
    ],
)
def test_meanings_follow_the_game(name, place, state, traits):
    inspector = inspect(name, *TO_THE_DEBRIS)
    assert inspector.value("LOC").shown == "11 · Debris room"
    assert inspector.meaning(f"{place}(2)") == "carried"
    assert inspector.value(f"{place}(2)").subject in ("brass lantern", "lamp")
    assert inspector.meaning(f"{place}(1)") == inspector.job.view.room_name(3)
    assert (inspector.meaning(f"{state}(2)"), inspector.meaning(f"{state}(3)")) == ("on", "locked")
    assert inspector.meaning(f"{traits}(3)").split(", ") in (["lit"], ["lit", "liquid"])
    assert inspector.meaning("LOC+1") is None


@pytest.mark.parametrize(
    ("name", "routine", "argument", "lines"),
    [
        ("cave", "SAY", "N", ["no", "help"]),
        ("cave", "RECITE", "PIECE", ["no", "in"]),
        ("woods", "RSPEAK", "I", ["no", "help"]),
        ("woods", "SPEAK", "N", ["no", "in"]),
        ("woods-f40", "RSPEAK", "I", ["no", "help"]),
        ("crowther", "SPEAK", "IT", ["no", "help"]),
        ("crowther", "SPEAK", "KKT", ["no", "xyzzy"]),
        ("crowther-03-11", "SPEAK", "IT", ["no", "help"]),
        ("garden", "TELL", "N", ["look"]),
    ],
)
def test_a_message_is_what_the_program_prints(name, routine, argument, lines):
    inspector = inspect(name, *lines)
    printed = flat(inspector.job.output)
    if argument == "KKT":  # it has moved on by the end of the turn
        inspector.run_to(*inspector.listing.find(routine, "KKT=KKT+1"), back=True)
    assert len(inspector.meaning(argument, routine)) > 10
    assert inspector.meaning(argument, routine) in printed


def test_the_dwarves_rooms_and_an_exit_are_named():
    inspector = inspect("woods", "no")
    rooms = [inspector.job.view.room_name(room) for room in (19, 27, 33, 44, 64, 114)]
    assert inspector.meaning("DLOC") == "; ".join(rooms)
    assert inspector.value("DLOC(6)").subject == "the pirate"
    assert inspector.value("DLOC(0)")[4:6] == (None, None)  # a word of the array before it
    assert inspector.value("LOC.EQ.1 .AND. FORCED(20)", "MAIN.").value == ".TRUE."
    assert inspector.meaning("TRAVEL(1)") == "ROAD, Hill in road, always"


def test_a_literal_has_the_kind_that_its_place_calls_for():
    inspector = inspect("cave", "no")
    knife = look_up(inspector, "MENACE", "CALL SAY(5)", "5")["term"]
    assert (knife["value"], "KNIFE" in knife["meaning"]) == ("5", True)
    assert look_up(inspector, "MENACE", "CALL SAY(5)", "SAY")["about"]
    assert look_up(inspector, "MENACE", "CALL SAY(4)", "1")["term"]["meaning"] is None
    assert look_up(inspector, "LIFT", "STATE(BIRD) = 1", "1")["term"]["meaning"] == "caged"
    answers = [look_up(inspector, "RESIGN", "AGREES(", "54", nth)["term"] for nth in (0, 1)]
    assert [answer["meaning"] for answer in answers] == ["OK", "OK"]


def test_the_panel_has_meanings_in_its_tabs_its_word_and_its_history():
    inspector = inspect("cave", *TO_THE_DEBRIS)
    inspector.run_to(*inspector.listing.find("PUT", "WHERE(T) = PLACE"), back=True)
    page = Client(inspector.job)
    page.call("inspector.outline")
    page.call("inspector.choose", word="LOC")

    def view(tab):
        return page.call("inspector.view", tab=tab, window={"count": 200}, stored=None)

    [gets] = view("statement")["tab"]["operations"]
    assert (gets["result"]["subject"], gets["result"]["meaning"]) == ("brass lantern", "carried")
    arguments = view("statement")["tab"]["frames"][0]["arguments"]
    assert [each["meaning"] for each in arguments] == ["brass lantern", "carried"]
    rows = {row.get("name"): row for row in view("variables")["tab"]["rows"]}
    assert rows["LOC"]["meaning"] == view("statement")["word"]["meaning"] == "Inside building"
    assert rows["WHERE(1…164)"]["elements"][0] == {"value": "3", "meaning": "Inside building"}
    assert page.call("inspector.history", limit=1)[0]["new"] == "3 · Inside building"


def test_woods_is_in_sections_that_give_its_spare_variables_their_kinds():
    inspector = inspect("woods", "no", "in")
    inspector.run_to(*inspector.listing.find("MAIN.", "LL=LL/1000"), back=True)
    assert inspector.meanings.section(inspector.job.machine.calls[-1]) == "The exit's test"
    inspector.step(back=True)
    assert inspector.meaning("K") == "IN"
    page = Client(inspector.job)
    titles = {row["name"]: row["line"] for row in page.call("inspector.outline")}
    _, line = inspector.listing.find("MAIN.", "STICK=STICK+1")
    assert titles["The dwarves attack"] < line < titles["Describing the room"]


def test_notes_fit_an_edited_copy_as_far_as_they_can_and_stay_out_of_its_save():
    cave = catalogue.load("cave")
    files = playground.editable_files(cave)
    files = {name: text.replace("TRAITS", "MARKS") for name, text in files.items()}
    files["command.for"] = "C\n" * 9 + files["command.for"]
    files["ADVENT.DAT"] = files["ADVENT.DAT"].replace("YOU'RE IN DEBRIS", "YOU'RE IN RUBBLE")
    job = pyadvent.Job(playground.edited(cave, files), clock=CLOCK)
    job.finish()
    for line in TO_THE_DEBRIS:
        job.send(line)
    inspector = Inspector(pyadvent.restore(job.save()))
    assert inspector.job.view is None
    assert (inspector.meaning("LOC"), inspector.meaning("MARKS(1)")) == ("Rubble room", None)
    assert inspector.meanings.problem is None
    motion = inspector.meanings.sections.listed[0]
    assert inspector.listing.lines(motion.file)[motion.line - 1] == "C  A motion."
    assert "notes" not in repr(inspector.job.program.manifest)


def test_every_edition_and_copy_finds_its_own_programs_notes():
    for entry in catalogue.entries():
        for edition in [] if entry.missing else catalogue.editions_of(entry.name):
            program = catalogue.edition(entry.name, edition).load()
            copy = playground.edited(program, playground.editable_files(program))
            assert original_of(copy) == entry.name
            if program.is_world:  # whose notes are its engine's, with names from its file
                assert (
                    notes_of(copy).variables.keys() == notes_of(program).variables.keys() != set()
                )
            else:
                assert notes_of(copy) == notes_of(program) == notes_of(entry.load())


def test_playing_reads_no_notes():
    script = (
        "import sys, pyadvent; job = pyadvent.start('cave'); job.send('no'); job.view.here;"
        "job.link(); assert 'pyadvent.programs.notes' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_another_program_of_the_same_name_has_no_notes():
    job = pyadvent.Job(pyadvent.Program("cave", [("cave.for", "      LOC = 1\n      END\n")]))
    job.finish()
    assert Inspector(job).meanings.notes.variables == {}


OWN = """\
      MOOD = 2
      MASK = 5
      CALL FEEL(1)
      END
      SUBROUTINE FEEL(K)
      END
"""
OWN_NOTES = """\ufeff[kinds]\r
mood = { choices = { 1 = "calm", 2 = "cross" } }\r
bits = { flags = { 0 = "red" } }\r
[variables]\r
mood = { about = "How it feels", holds = "mood" }\r
MASK = { holds = "bits" }\r
[routines]\r
feel = { takes = "mood" }\r
"""


def test_a_users_own_notes_are_beside_the_source_and_out_of_the_save(tmp_path):
    (tmp_path / "own.for").write_text(OWN)
    (tmp_path / "notes.toml").write_bytes(OWN_NOTES.encode())
    job = pyadvent.start(tmp_path / "own.for")
    inspector = Inspector(job)
    shown = [inspector.meaning(name) for name in ("MOOD", "MASK", "FEEL.K")]
    assert (shown, inspector.meanings.problem) == (["cross", "red, bit 2", "calm"], None)
    assert Inspector(pyadvent.restore(job.save())).meaning("MOOD") is None


@pytest.mark.parametrize(
    ("notes", "named"),
    [
        ("variables = [", "not TOML"),
        ("varaibles = {}", "'varaibles'"),
        ("like = '../cave'", "notes.like"),
        ("variables.MOOD.holds = 'mood'", "notes.variables.MOOD.holds"),
        ("variables.MOOD = 3", "notes.variables.MOOD"),
        ("kinds.a.choices.x = 'y'", "notes.kinds.a.choices"),
        ("kinds.a.flags.36 = 'y'", "notes.kinds.a.flags"),
        ("kinds.a.fields.0 = 'room'", "notes.kinds.a.fields"),
        ("kinds.a.above.1 = 'room'\nkinds.b.above.1 = 'a'", "notes.kinds.b.above"),
        ("dice.bits = 99", "notes.dice.bits"),
        ("routines.FEEL.takes = [1]", "notes.routines.FEEL.takes"),
        ("#" * 300_000, "at most"),
        ("variables.MODO = 'x'", "variables.MODO"),
        ("routines.FELT = 'x'", "routines.FELT"),
        ("sections.MAIN.10 = 'x'", "sections.MAIN.10"),
        ("kinds.a.at = 'T(N)'\nvariables.MOOD.holds = 'a'", "kinds.a"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_notes_name_the_key_and_break_nothing(inspect_source, notes, named):
    inspector = inspect_source(OWN, disk={"NOTES.TOML": notes.encode()})
    assert named in inspector.meanings.problem
    assert inspector.value("MOOD").shown == "2"


def test_any_value_under_any_key_is_taken_or_refused_clearly(inspect_source):
    chance = random.Random(14)
    values = ["1", "-1", "0", "1e3", "true", "''", "'room'", "'MOOD'", "'MOOD(N)'", "[]", "{}"]
    values += ["[[]]", "['']", "{1='room'}", "{1={2='x'}}", "{-1=''}", "1977-03-11", "9" * 30]
    keys = [f"kinds.a.{key}" for key in read_notes(b"").kinds["room"]._fields]
    keys += ["like", "dice.rolls", "dice.seeds", "routines.FEEL.takes", "routines.FEEL.gives"]
    keys += ["variables.MASK.index", "sections.MAIN.MOOD", "sections.FEEL.END.holds.K"]
    job = inspect_source(OWN).job
    for _ in range(300):
        lines = [f"{key} = {chance.choice(values)}" for key in chance.sample(keys, 2)]
        notes = "\n".join([*lines, "variables.MOOD.holds = 'a'"])
        job.program.disk = {"NOTES.TOML": notes.encode()}
        inspector = Inspector(job)
        try:
            read_notes(notes.encode())
        except LensError as error:
            assert str(error) in inspector.meanings.problem
        assert inspector.value("MOOD").value == "2"
        assert inspector.meanings.problem != ""


def test_every_word_of_the_cave_has_a_reading_late_in_a_game():
    inspector = Inspector(play("cave", *inputs("woods-win")[:120]))
    words = enumerate(inspector.job.machine.words())
    terms = [inspector.meanings.stored(address, word) for address, word in words]
    assert all(term.value for term in terms)
    assert sum(bool(term.meaning) for term in terms) > 2000


# Numbers, text and masks

MIXED = """\
      IMPLICIT INTEGER (A-Z)
      DIMENSION NAME(3), LIST(2)
      COMMON SHARED
      DATA LOADED, LABEL, LOW / {number}, '{text}', "177 /
      ACCEPT 1, (NAME(I), I = 1, 2), TYPED
    1 FORMAT (2A5, I)
      SUM = {number} - 1
      SUM = SUM + 1
      LIST(2) = SAME(SUM)
      CALL COPY(NAME(1), COPIED)
      ODD = SUM .AND. 1
      BITS = LABEL .AND. "774000000000
      TYPE 2, LABEL, SUM, LOADED, NAME, TYPED
    2 FORMAT (1X, A5, 2I13, 3A5, I13)
      SHARED = TYPED + 0
      TOP = "377777777777
      TOP = TOP - 1
      END
      INTEGER FUNCTION SAME(N)
      SAME = N
      END
      SUBROUTINE COPY(I, J)
      J = I
      END
"""


def test_an_integer_is_decimal_unless_it_is_used_as_text_or_a_mask(inspect_source):
    chance = random.Random(12)
    for turn in range(12):
        text = "".join(chance.choices("ABCXYZ", k=5))
        numbers = pack_word(text), pack_word("12345"), chance.randint(-LARGEST, LARGEST)
        number = numbers[turn % 3] if turn else 479001600
        source = MIXED.format(number=number, text=text)
        inspector = inspect_source(source, f"{text}{text}{number}")
        for name in ("LOADED", "TYPED", "SUM", "LIST(2)", "SAME.N", "SHARED", "SUM*1"):
            assert inspector.value(name).value == str(number), name
        for name in ("LABEL", "NAME(2)", "COPIED", "COPY.I"):
            assert inspector.value(name).value == f"'{text}'", name
        assert inspector.value("BITS").value.startswith('"')
        assert inspector.value("LOW").value == '"000000000177'
        assert inspector.value("TOP").value == str(LARGEST - 1)

        inspector.step(back=True)
        inspector.run_to("t.for", 15, back=True)
        page = Client(inspector.job)
        page.call("inspector.outline")
        page.call("inspector.choose", word="SUM")
        page.call("inspector.pin", text="SUM")
        assert page.call("inspector.history", limit=1)[0]["new"] == str(number)
        window = {"first": 0, "count": 30}
        for tab in ("variables", "statement", "memory"):
            view = page.call("inspector.view", tab=tab, window=window, stored=None)
            assert view["word"]["value"] == str(number)
            assert f"'value': '{number}'" in str(view["tab"])
