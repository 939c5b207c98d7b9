"""Which row of the rules a game is played under."""

import hashlib

import pytest

import pyadvent
from pyadvent import rules
from pyadvent.job.starting import latest
from pyadvent.programs import catalogue
from pyadvent.programs.manifest import read_manifest
from tests.cli.commands import pyadvent_command
from tests.job.games import inputs
from tests.programs.catalogues import add_program, forget_programs, own_catalogue

# F40 groups powers from the left.
POWERS = "\tJ=2\n2\tK=J**3**2\n\tTYPE 1,K\n\tACCEPT 1,K\n\tGO TO 2\n1\tFORMAT(I4)\n\tEND\n"
BLOCK_IF = "\tIF (.TRUE.) THEN\n\tPRINT '(1X,A)','Yes'\n\tEND IF\n\tEND\n"


def own(text):
    return pyadvent.Program("a", [("a.for", text)])


def test_the_text_chooses_unless_the_user_has():
    assert own(POWERS).rules is rules.DEFAULT
    job = pyadvent.start(own(BLOCK_IF))
    assert (job.program.rules, job.output) == (rules.F77, "Yes\n")
    assert own(POWERS).edited([("a.for", BLOCK_IF)]).rules is rules.F77
    assert own(POWERS).in_dialect("F40").edited([("a.for", BLOCK_IF)]).rules is rules.F40
    with pytest.raises(pyadvent.Error, match="FORTRAN 77"):
        pyadvent.start(own(BLOCK_IF), dialect="f66")


def test_an_unknown_dialect_lists_the_known():
    with pytest.raises(pyadvent.Error, match="f66, f40, f77"):
        pyadvent.start(own(POWERS), dialect="f90")
    with pytest.raises(pyadvent.Error, match="f66, f40, f77"):
        read_manifest({"dialect": "f90"})


def test_a_choice_survives_a_link_and_a_new_game():
    job = pyadvent.start(own(POWERS), dialect="f40")
    copy = pyadvent.restore(job.link())
    again = pyadvent.start(latest(copy.program))
    assert [each.output.strip() for each in (job, copy, again)] == ["64"] * 3
    assert again.program.edited().rules is rules.F40


def test_a_choice_survives_resuming_in_the_terminal(tmp_path, empty_home):
    (source := tmp_path / "a.for").write_text(POWERS)
    link = pyadvent_command("play", source, "--dialect", "F40", typed="1\n/link\n").out.split()[-1]
    for words in ((source, "--resume"), (link,), (link, "--disk", tmp_path)):
        assert pyadvent_command("play", *words, typed="/new\n").out.split()[-1] == "64"
    assert "no game" in pyadvent_command("play", source, "--resume", "--dialect", "f66").err
    assert "played in f40" in pyadvent_command("play", link, "--dialect", "f66").err


def test_a_new_game_after_an_old_save_has_the_newest_row():
    old = pyadvent.Job(own(POWERS), rules=rules.named("f66-2"))
    old.finish()
    copy = pyadvent.restore(old.save())
    assert copy.program.rules.name == "f66-2"
    assert pyadvent.start(copy.program).program.rules is rules.DEFAULT


def test_a_manifests_dialect_is_for_new_games_and_makes_no_edition(tmp_path, empty_home):
    manifest = '[[source]]\nname = "a.for"\n'
    with own_catalogue(tmp_path / "catalogue") as folder:
        add_program(folder / "a", manifest, a=POWERS)
        before = pyadvent.start("a")
        (folder / "a" / "manifest.toml").write_text(f'dialect = "f40"\n{manifest}')
        forget_programs()
        copy = pyadvent.restore(before.link())
        assert (copy.output.strip(), copy.restore_notice) == ("512", None)
        new = pyadvent.start(latest(copy.program))
        assert (new.output.strip(), new.program.edition) == ("64", before.program.edition)


def test_the_catalogues_dialects():
    chosen = {e.name: e.rules.dialect for e in catalogue.entries() if e.rules is not rules.DEFAULT}
    for_f40 = "crowther", "crowther-03-23", "crowther-03-11", "woods-f40", "brown"
    for_f77 = "dungeon", *(e.name for e in catalogue.entries() if e.manifest.engine)
    assert chosen == dict.fromkeys(for_f40, "f40") | dict.fromkeys(for_f77, "f77")


def test_the_11_march_game_prints_what_f40_and_lib40_did(historic):
    """The digest is of the real machine's transcript, as the text is not ours."""
    job = pyadvent.start(historic("crowther-03-11"), clock="1977-03-31T12:00")
    replies = [job.output, *map(job.send, inputs("crowther-tour")[:119])]
    words = "\n".join(" ".join(reply.split()) for reply in replies)
    assert hashlib.sha256(words.encode()).hexdigest()[:16] == "9bd94a7898490cc1"
