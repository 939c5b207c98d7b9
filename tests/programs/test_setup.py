"""A set-up program, with a game of the tests' own that reads what it makes."""

import pytest

import pyadvent
from pyadvent import rules
from pyadvent.browser import home, opening
from pyadvent.browser.session import Session
from pyadvent.job import saves
from pyadvent.programs import catalogue, setup
from tests.cli.commands import pyadvent_command
from tests.programs.catalogues import add_program, forget_programs, own_catalogue

MANIFEST = """
title = "Sums"
notice = "Not for sale."
[[source]]
name = "game.for"
[setup]
makes = ["SUM.DAT"]
statements = 90_000
source = [{ name = "maker.for" }]
disk = [{ name = "SEED", file = "seed.for" }]
"""
GAME = """\
\tCALL IFILE(1,'SUM')
\tREAD(1,1) K
2\tTYPE 1,K
\tACCEPT 1,J
\tK=K+J
\tGO TO 2
1\tFORMAT(I)
\tEND
"""
MAKER = """\
\tCALL IFILE(1,'SEED')
\tREAD(1,1) K
2\tK=K+1
\tI=I+1
\tIF(I.LT.30000) GO TO 2
\tK=K+1000000*IFIX(RAN(0)*100)
\tTYPE 3
3\tFORMAT(' SUMMED')
\tCALL OFILE(2,'SUM')
\tWRITE(2,4) K
4\tFORMAT(I9)
1\tFORMAT(I)
\tEND
"""


@pytest.fixture
def sums(tmp_path, empty_home):
    with own_catalogue(tmp_path / "catalogue") as folder:
        add_program(folder / "sums", MANIFEST, game=GAME, maker=MAKER, seed="5\n")
        yield folder / "sums"


def new_process():
    forget_programs()
    return catalogue.load("sums")


def opening_number(**options):
    return int(pyadvent.start(new_process(), **options).output)


def test_it_runs_once_in_slices_and_makes_the_same_for_any_clock_and_seed(sums, empty_home):
    fractions = list(new_process().setting_up())
    assert len(fractions) > 3 and fractions == sorted(fractions) and 0.5 < fractions[-1] <= 1
    assert list(new_process().setting_up()) == []
    first = opening_number(seed=1)
    assert first % 1_000_000 == 30_005
    for path in empty_home.glob("cache/*"):
        path.unlink()
    assert opening_number(seed=2, clock="1980-01-01T00:00") == first
    assert list(new_process().disk) == ["SUM.DAT"]


def test_one_that_is_stopped_keeps_nothing(sums, empty_home):
    program = new_process()
    running = program.setting_up()
    next(running), next(running)
    running.close()
    assert not list(empty_home.glob("cache/*"))
    assert int(pyadvent.start(program).output) % 1_000_000 == 30_005


@pytest.mark.parametrize(
    ("file", "text", "number"),
    [("seed.for", "6\n", 30_006), ("maker.for", MAKER.replace("K=K+1\n", "K=K+2\n"), 60_005)],
)
def test_a_change_makes_new_files_and_a_new_edition(sums, file, text, number):
    opening_number()
    edition = new_process().edition
    (sums / file).write_text(text)
    assert opening_number() % 1_000_000 == number
    assert new_process().edition != edition


def test_each_row_of_the_rules_has_its_own_files(sums):
    opening_number()
    assert list(new_process().under(rules.FIRST).setting_up())


@pytest.mark.parametrize("damage", [lambda d: d[:-9], lambda d: b"", lambda d: d[:-8] + bytes(8)])
def test_a_damaged_cache_is_made_again(sums, empty_home, damage):
    expected = opening_number()
    (path,) = empty_home.glob("cache/*setup*")
    path.write_bytes(damage(path.read_bytes()))
    assert opening_number() == expected
    assert list(new_process().setting_up()) == []


def test_a_link_holds_none_of_its_files_and_opens_where_it_has_not_run(sums, empty_home):
    job = pyadvent.start("sums")
    job.send("7")
    link = job.link()
    assert saves.read(link).program == ("sums", job.program.edition)
    assert len(link) < 200
    for path in empty_home.glob("cache/*"):
        path.unlink()
    forget_programs()
    copy = pyadvent.restore(link)
    assert (copy.output, copy.restore_notice) == (job.output, None)


def test_an_edited_copy_carries_the_files_that_were_made(sums):
    job = pyadvent.start(catalogue.load("sums").edited())
    assert job.journal().file_names == ["game.for", "SUM.DAT"]
    assert pyadvent.restore(job.link()).output == job.output


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("'SUM'", "'OTHER'", "did not write SUM.DAT.\nSUMMED"),
        ("\tTYPE 3", "\tACCEPT 1,J", "asked for input"),
        ("\tTYPE 3", "5\tGO TO 5", "ran 100,000 statements without ending"),
    ],
)
def test_one_that_fails_says_how(sums, empty_home, monkeypatch, old, new, message):
    monkeypatch.setattr(setup, "MAX_STATEMENTS", 100_000)
    (sums / "maker.for").write_text(MAKER.replace(old, new))
    with pytest.raises(pyadvent.Error, match=f"The set-up program of sums {message}"):
        opening_number()
    assert not list(empty_home.glob("cache/*setup*"))


def test_the_terminal_shows_the_notice_each_time_and_set_up_once(sums):
    first = pyadvent_command("play", "sums", typed="1\n/link\n")
    assert first.err.startswith("Sums. Not for sale.\nSetting up sums, which is done once.\n")
    assert "SUMMED" not in first.out
    forget_programs()
    for words in (("run", "sums"), ("play", first.out.split()[-1])):
        later = pyadvent_command(*words)
        assert later.err.startswith("Sums. Not for sale.\n") and "Setting up" not in later.err


def test_the_page_is_told_to_run_it_first(sums):
    session = Session()
    assert opening.start(session, "sums") == {"kind": "notSetUp", "title": "Sums"}
    assert not session.has_job
    assert list(opening.set_up(session))
    assert opening.start(session, "sums")["kind"] == "opened"


def test_the_page_stores_a_damaged_cache_again_once_it_is_mended(sums):
    list(new_process().setting_up())
    (file,) = home.new_files(Session())
    session = Session()
    home.restore(session, [file | {"base64": file["base64"][:-8]}])
    assert home.new_files(session) == []
    assert list(new_process().setting_up())
    assert home.new_files(session) == [file]
