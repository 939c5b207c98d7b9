"""A save holds only those of a user's files that its turns opened."""

import json
from random import Random

import pytest

import pyadvent
from pyadvent.job import frames, saves
from pyadvent.job.autosave import Autosave
from pyadvent.job.restoring import exporting
from pyadvent.job.tasks import complete
from tests.frozen.freeze import disk_game
from tests.job.games import play

READER = b"""\
1     ACCEPT 2,NAME
2     FORMAT(A5)
      IF(NAME.EQ.' ')GO TO 1
      CALL IFILE(1,NAME)
      READ(1,2)WORD
      TYPE 3,WORD
3     FORMAT(1X,A5)
      GO TO 1
      END
"""
FILES = {"A.DAT": b"apple\n", "B.DAT": b"berry\n", "C.DAT": b"cocoa\n"}


def reader(**more):
    return pyadvent.Program.from_files({"reader.for": READER, **FILES, **more})


def held(data):
    """The files whose contents are anywhere in the bytes."""
    unpacked = b"".join(each.binary for _, each in frames.unframe(data, frames.MAX_BYTES))
    return {name for name, contents in FILES.items() if contents in unpacked}


def test_a_file_that_an_undone_turn_opened_is_in_no_link_and_no_export():
    job = play(reader(), "A")
    autosave = Autosave(job)
    pieces = autosave.take()
    job.send("B")
    pieces += autosave.take()
    job.undo()
    pieces += autosave.take()
    assert job.journal().file_names == saves.read(pieces).file_names == ["reader.for", "A.DAT"]
    assert held(job.save()) == held(complete(exporting(pieces))) == {"A.DAT"}
    assert pyadvent.restore(pieces).send("B") == "berry\n"


@pytest.mark.parametrize("seed", range(4))
def test_saves_and_exports_hold_just_what_their_turns_opened(seed):
    random, job = Random(seed), play(reader())
    autosave, pieces = Autosave(job), b""

    def opened(turns):
        return {f"{turn.typed}.DAT" for turn in turns if turn.typed}

    for _ in range(60):
        roll = random.random()
        if roll < 0.3 and job.turn:
            job.undo()
        elif roll < 0.5:
            job.seek(random.randrange(len(job.turns)))
        else:
            job.send(random.choice(["A", "B", "C", ""]))
        assert held(job.save()) == opened(job.so_far) == FILES.keys() - job.unopened_files.keys()
        pieces += autosave.take()
        for data in (pieces, Autosave(job).take()):
            exported = complete(exporting(data))
            assert held(exported) == opened(job.turns)
            restored = pyadvent.restore(exported)
            assert (restored.turns, restored.restore_notice) == (job.turns, None)


def test_an_export_is_right_when_more_files_were_opened_than_a_save_lists():
    names = [f"F{number}" for number in range(saves.model.MAX_OPENED + 2)]
    job = play(reader(**{f"{name}.DAT": b"text\n" for name in names}), *names, "A")
    autosave = Autosave(job)
    pieces = autosave.take()
    job.undo()
    exported = complete(exporting(pieces + autosave.take()))
    assert held(exported) == set()
    assert pyadvent.restore(exported).turns == job.turns


def test_unopened_files_are_kept_apart_and_given_back():
    photo = Random(0).randbytes(5_000_000)
    job = play(reader(**{"photo.jpg": photo}), "A")
    save, apart = Autosave(job).take(), job.unopened_files
    assert len(save) < 500
    assert apart == {"B.DAT": b"berry\n", "C.DAT": b"cocoa\n", "PHOTO.JPG": photo}
    restored = pyadvent.restore(save, files=apart | {"A.DAT": b"other\n"})
    assert (restored.output, restored.unopened_files) == ("apple\n", apart)
    assert restored.send("C") == "cocoa\n"
    assert play("cave").unopened_files == {}


def test_a_binary_file_is_stored_as_bytes():
    opening = "\tOPEN(UNIT=20,FILE='DB.DAT',ACCESS='{}',RECORDSIZE=100)\n"
    maker = opening.format("RANDOM") + "\tDO 1 I=1,6000\n1\tWRITE(20'I) I\n\tEND\n"
    user = opening.format("RANDIN") + "1\tACCEPT *,I\n\tREAD(20'I) K\n\tTYPE *,K\n\tGOTO 1\n\tEND\n"
    disk = play(pyadvent.Program("mkdb", [("mkdb.for", maker)])).machine.devices.disk.written
    assert len(disk["DB.DAT"]) >= 3_000_000
    job = play(pyadvent.Program("usedb", [("usedb.for", user)], disk), "7")
    for save in (job.save(), Autosave(job).take()):
        assert pyadvent.restore(save).send("5999").split() == ["5999"]


def test_only_the_includes_that_were_compiled_travel():
    includes = {"USED.FOR": "\tINTEGER K\n", "SECRET.FOR": "private"}
    program = pyadvent.Program("a", [("a.for", "\tINCLUDE 'USED'\n\tEND\n")], {}, includes)
    assert play(program).journal().file_names == ["a.for", "USED.FOR"]

    dropped = {"a.for": b"\tINCLUDE 'PART.INC'\n\tEND\n", "part.inc": b"\tINTEGER K\n"}
    original = play(pyadvent.Program.from_files(dropped)).program
    assert play(original.edited([("a.for", "\tEND\n")])).journal().file_names == ["a.for"]


def test_a_map_carries_only_the_file_that_it_includes():
    text = "include names.inc\n\n#####\n#1 s#\n#####\n"
    names = b"define 1 room 1\ndefine s worldspawn\n"
    dropped = {"a.pen": text.encode(), "names.inc": names, "diary.inc": b"private"}
    assert play(pyadvent.Program.from_files(dropped)).journal().file_names == ["a.pen", "names.inc"]


def test_the_order_of_a_headers_keys_means_nothing():
    """JSON's objects have none: JavaScript, for one, moves a name such as 10 to the front."""
    job, _ = disk_game()
    [(_, (text, binary))] = frames.unframe(job.save(), frames.MAX_BYTES)
    header, *events = text.split("\n")
    backwards = json.loads(header, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    save = frames.MAGIC + frames.frame("\n".join([json.dumps(backwards), *events]), binary)
    again = pyadvent.restore(save)
    assert (again.restore_notice, again.save()) == (None, job.save())
