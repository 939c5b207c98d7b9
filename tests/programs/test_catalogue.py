import shutil
import subprocess
import sys

import pytest

import pyadvent
from pyadvent import rules
from pyadvent.job.starting import build_cache
from pyadvent.machine.machine import SLICE
from pyadvent.programs import cache, catalogue
from pyadvent.programs.home import data_folder
from tests.job.games import ROOT, TOY, moment, play
from tests.programs.catalogues import add_program, forget_programs, own_catalogue

MANIFEST = 'setup_pause = "SET UP"\n[[source]]\nname = "toy.for"\n'


@pytest.fixture
def folder(tmp_path, empty_home):
    with own_catalogue(tmp_path / "catalogue") as folder:
        yield folder


def test_an_unknown_name_lists_the_known():
    with pytest.raises(pyadvent.Error, match=r"no 'cavern'.*cave"):
        pyadvent.start("cavern")
    with pytest.raises(pyadvent.Error, match=r"Cannot read cavern\.for"):
        pyadvent.start("cavern.for")


def test_line_ends_and_the_title_make_no_edition(folder):
    add_program(folder / "one", MANIFEST, toy=TOY.read_text())
    add_program(folder / "two", 'title = "2"\n' + MANIFEST)
    (folder / "two" / "toy.for").write_bytes(TOY.read_bytes().replace(b"\n", b"\r\n"))
    assert catalogue.entry("one").edition == catalogue.entry("two").edition


@pytest.mark.parametrize(
    ("setup", "kept"),
    [("READY=1", True), ("READY=1+1000*RAN(0)", False), ("READY=1; CALL TIME(WORD)", False)],
)
def test_a_cached_start_is_a_plain_start_for_any_clock_and_seed(folder, setup, kept):
    add_program(folder / "toy", MANIFEST, toy=TOY.read_text().replace("READY=1", setup))
    play("toy", seed=1)
    forget_programs()
    program = catalogue.load("toy")
    assert program.image
    assert (program.executable.setup is not None) == kept
    cached, plain = pyadvent.start(program, seed=2), pyadvent.start(program.edited(), seed=2)
    assert moment(cached) == moment(plain)
    for line in ("n", "roll", "time"):
        assert cached.send(line) == plain.send(line)
    for job in (cached, plain):
        job.seek(0, 100)
    assert moment(cached) == moment(plain)


def test_a_damaged_or_unwritable_cache_costs_only_time(folder, empty_home):
    add_program(folder / "toy", MANIFEST, toy=TOY.read_text())
    expected = moment(play("toy"))
    (path,) = empty_home.glob("cache/*")
    path.write_bytes(path.read_bytes()[:-20])
    forget_programs()
    assert moment(play("toy")) == expected
    shutil.rmtree(path.parent)
    path.parent.write_text("not a folder")
    forget_programs()
    assert moment(play("toy")) == expected


def test_the_cache_that_a_build_ships_serves_every_row_of_its_dialect(folder, monkeypatch):
    add_program(folder / "toy", MANIFEST, toy=TOY.read_text())
    (folder / "toy" / cache.BUILT_IN).write_bytes(build_cache("toy"))
    shutil.rmtree(data_folder() / "cache")
    forget_programs()
    monkeypatch.setattr(cache, "BUILT_IN_FOLDER", folder)
    monkeypatch.delattr("pyadvent.programs.executable.compile_program")
    for row in map(rules.named, ("f66-1", "f66-2", rules.DEFAULT.name)):
        job = pyadvent.Job(catalogue.load("toy"), rules=row)
        assert job.program.executable.setup
        assert (job.machine.image.rules, job.finish()) == (row, "RICH? ")


def test_a_long_turn_of_a_large_cached_program_does_not_load_the_compiler(folder):
    loop = "1\tACCEPT *,N\n\tK=0\n2\tK=K+1\n\tIF(K.LT.N) GOTO 2\n\tGOTO 1\n"
    add_program(
        folder / "toy", MANIFEST, toy="\tPAUSE 'SET UP'\n" + "\tK=1\n" * 999 + loop + "\tEND"
    )
    compiled = play("toy", str(SLICE * 3 // 4))
    forget_programs()
    cached = play("toy", str(SLICE * 3 // 4))
    assert moment(pyadvent.restore(cached.link())) == moment(cached) == moment(compiled)
    assert cached.machine.count > SLICE and not cached.machine.image.has_ir
    cached.budget = pyadvent.Budget(statements=SLICE)
    with pytest.raises(pyadvent.Runaway):
        cached.send(str(SLICE * 3 // 4))


def test_a_cached_start_imports_no_parser_and_no_generator():
    forget_programs()
    play("cave")
    script = """
import sys, pyadvent
from tests.job.games import inputs, play
job = play("cave", *inputs("woods-win"))
job.undo()
pyadvent.restore(job.link())
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=ROOT).split()
    stages = [
        name for name in loaded if name.startswith(("pyadvent.fortran.", "pyadvent.compiler."))
    ]
    assert stages == ["pyadvent.fortran.source"]
    assert "adventure" not in loaded


def test_dropped_files_are_sorted_into_sources_and_disk():
    files = {
        "notes.txt": b"1",
        "MAIN.FOR": b"\xef\xbb\xbf\tINCLUDE 'part.inc'\r\n\tCALL S\r\n\tEND\r\n",
        "part.inc": b"\tINTEGER K\n",
        "s.f4": b"\tSUBROUTINE S\n\tTYPE 1\n1\tFORMAT(' HI')\n\tEND\n",
    }
    job = pyadvent.start(pyadvent.Program.from_files(files))
    assert job.output == "HI\n"
    assert job.journal().file_names == ["MAIN.FOR", "s.f4", "PART.INC"]


def test_only_the_catalogue_can_ask_for_a_higher_cap(folder, monkeypatch):
    add_program(folder / "toy", "cap_factor = 1000\n" + MANIFEST, toy=TOY.read_text())
    job = play("toy", "n", "roll")
    copy = play(job.program.edited(), "n", "roll").save()
    assert pyadvent.restore(copy).turn == 2  # and its module is imported with the real cap
    cap = pyadvent.Budget(statements=job.machine.work // 2)
    for module in ("budget", "job"):
        monkeypatch.setattr(f"pyadvent.job.{module}.CAP", cap)
    assert pyadvent.restore(job.link(), cap=cap).turn == 2
    with pytest.raises(pyadvent.Error, match="takes more than"):
        pyadvent.restore(copy, cap=cap)
