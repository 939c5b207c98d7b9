"""An edition is known by what its program does, and an old one is kept by hash."""

import shutil

import pytest

import pyadvent
from pyadvent.compiler import listing
from pyadvent.fortran.source import Source
from pyadvent.programs import catalogue, editions
from pyadvent.programs.keep import keep
from tests.job.games import TOY, moment, play
from tests.programs.catalogues import add_program, forget_programs, own_catalogue

SHIPPED = catalogue.FOLDER
MANIFEST = 'setup_pause = "SET UP"\nsource = [{ name = "toy.for" }, { name = "more.for" }]\n'
MORE = "\tSUBROUTINE MORE\n\tEND\n"


@pytest.fixture
def folder(tmp_path, empty_home):
    with own_catalogue(tmp_path / "catalogue") as folder:
        yield folder


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))
    forget_programs()


def test_old_saves_find_their_editions_whose_files_are_kept_once(folder):
    add_program(folder / "toy", MANIFEST, toy=TOY.read_text(), more=MORE)
    games = []
    for old, new in [("TOTAL", "SCORE"), ("SCORE", "TALLY")]:
        games.append(play("toy", "n", "add"))
        keep("toy")
        edit(folder / "toy" / "toy.for", f"' {old}'", f"' {new}'")
    assert play("toy", "n").output.startswith("TALLY")
    for game in games:
        job = pyadvent.restore(game.save())
        assert (moment(job), job.save()) == (moment(game), game.save())
    assert len(list((folder / "kept").iterdir())) == 4  # the manifest, more.for and two toy.for

    edit(folder / "toy" / "toy.for", "' TALLY'", "' SUM'")
    unkept = play("toy").save()
    edit(folder / "toy" / "toy.for", "' SUM'", "' TALLY'")
    with pytest.raises(pyadvent.Error, match="edition of toy"):
        pyadvent.restore(unkept)


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("      READY=1\n", "C     A REMARK\n\n   ! another\n      READY=1\n", True),
        ("      READY=1\n", "      READY=1  ! it's set up\n", True),
        ("'SET UP'\n", "'SET UP' ! and wait\n", True),
        ("      READY=1\n", "      READY=1\n     ! +1\n", False),
        ("      READY=1\n", "      READY=1\n      CONTINUE\n", False),
        ("' AGAIN'", "' AGAIN!'", False),
    ],
)
def test_only_a_change_to_the_code_makes_an_edition(folder, old, new, same):
    add_program(folder / "toy", MANIFEST, toy=TOY.read_text(), more=MORE)
    before = play("toy").program.edition
    edit(folder / "toy" / "toy.for", old, new)
    assert (catalogue.entry("toy").edition == before) == same


@pytest.mark.parametrize("line", ["      TYPE 1,'A!B'", "    1 FORMAT(3HA!B)", "     !+B"])
def test_a_mark_in_text_or_in_column_6_starts_no_remark(line):
    assert editions.code_lines(line) == {1: line}


@pytest.mark.parametrize("name", [each.name for each in catalogue.entries() if not each.historic])
def test_all_that_an_edition_leaves_out_is_comment_to_the_front_end_too(name):
    from pyadvent.fortran.check import check

    def bare(text):
        code = editions.code_lines(text)
        return "\n".join(code.get(number, "") for number in range(1, max(code) + 1))

    program = catalogue.load(name)
    sources = [Source(file, bare(text)) for file, text in program.sources]
    includes = {file: bare(text) for file, text in program.included.items()}
    pairs = (program.sources, program.includes), (sources, includes)
    whole, less = (check(*pair, program.rules) for pair in pairs)
    assert listing(*pairs[0], program.rules) == listing(*pairs[1], program.rules)
    assert less.formats == whole.formats


def test_a_comment_in_the_cave_changes_no_link_and_moves_its_lines(folder):
    shutil.copytree(SHIPPED / "cave", folder / "cave")
    old = play("cave", "no", "in")
    first = old.program.image.statements[0]
    released = next(
        line
        for line in range(1, 200)
        if catalogue.present_line(old.program, first.file, line) == first.line
    )
    edit(folder / "cave" / first.file, "C", "C     A NEW FIRST LINE\nC")
    job = pyadvent.restore(old.link())
    assert (moment(job), job.program.edition) == (moment(old), old.program.edition)
    assert job.program.image.statements[0].line == first.line + 1  # not from the old cache
    assert catalogue.present_line(job.program, first.file, released) == first.line + 1


def test_a_remark_in_a_world_makes_no_edition(folder):
    shutil.copytree(SHIPPED / "garden", folder / "garden")
    before = catalogue.entry("garden").edition
    edit(folder / "garden" / "garden.world", "\nroom", "\n# A remark.\nroom")
    assert catalogue.entry("garden").edition == before
    edit(folder / "garden" / "garden.world", "text: ", "text: Look! ")
    assert catalogue.entry("garden").edition != before


def test_a_historic_program_has_its_edition_before_it_is_imported(folder):
    relic = catalogue.entry("relic")
    assert relic.missing
    assert keep("relic") == relic.edition
