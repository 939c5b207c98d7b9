"""Saves as the page exports and describes them."""

import json
from base64 import b64decode
from pathlib import Path

import pytest

import pyadvent
from pyadvent.job import saves
from pyadvent.job.autosave import Autosave
from tests.browser.client import Client, Refused
from tests.job.games import play

STORAGE_1 = Path(__file__).parents[2] / "e2e" / "data" / "storage-1-files.json"
READER = b"""\
1     ACCEPT 2, NAME
2     FORMAT(A5)
      CALL IFILE(1, NAME)
      READ(1, 2) WORD
      GO TO 1
      END
"""


def reader(note=b"HELLO\n"):
    files = {"reader.for": READER, "note.dat": note, "draft.dat": b"A\n", "diary.dat": b"B\n"}
    return pyadvent.start(pyadvent.Program.from_files(files), seed=1)


def export(save):
    return Client().call("saves.export", save=save, name="Mine", played=5)


def test_an_export_carries_what_share_lists_and_no_file_of_an_undone_turn():
    job = reader()
    autosave, pieces = Autosave(job), []
    for move in (lambda: job.send("NOTE"), lambda: job.send("DRAFT"), job.undo):
        move()
        pieces.append(autosave.take())
    shared = Client(job).call("saves.share")
    assert shared["files"] == ["reader.for", "NOTE.DAT"]
    for made in (shared["save"], shared["fragment"], export(b"".join(pieces))):
        save = saves.read(made)
        assert (save.file_names, dict(save.undone_files)) == (shared["files"], {})


def test_an_autosave_of_the_first_release_is_exported_without_its_unopened_files():
    records = json.loads(STORAGE_1.read_text())["stores"]["pieces"]["records"]
    stored = b"".join(b64decode(value["bytes"]) for _, value in records)
    assert "DIARY.DAT" in saves.read(stored).file_names
    exported = export(stored)
    assert saves.read(exported).file_names == ["reader.for", "NOTE.DAT"]
    assert pyadvent.restore(exported).output == pyadvent.restore(stored).output

    described = Client().call("saves.describe", content=exported)
    assert (described["name"], described["played"], described["turns"]) == ("Mine", 5, 3)
    identity = Client().call("saves.identify", save=stored)
    assert described["identity"]["journal"] == identity["journal"]


def test_games_that_differ_in_a_line_or_in_a_file_are_told_apart():
    identities = []
    for note, line in [(b"ONE\n", "NOTE"), (b"TWO\n", "NOTE"), (b"ONE\n", "DRAFT")]:
        job = reader(note)
        job.send(line)
        identities.append(Client().call("saves.identify", save=job.save()))
    first, other_file, other_line = identities
    assert first["files"] != other_file["files"]
    assert first["journal"] != other_line["journal"]


@pytest.mark.parametrize("extra", [{"name": 7, "played": "now"}, {"played": 10**30}, {}])
def test_a_name_or_date_that_is_no_use_is_left_out(extra):
    link = play("cave", "no").link(extra)
    described = Client().call("saves.describe", content=f"<https://site.test/#{link}>\r\n".encode())
    assert (described["name"], described["played"], described["program"]) == (None, None, "cave")
    assert pyadvent.restore(described["save"]).turn == 1


def test_what_is_no_save_is_refused():
    with pytest.raises(Refused, match="not a pyadvent save"):
        Client().call("saves.describe", content=b"hello")
