"""What travels with a game but is no turn."""

import json
from random import Random

import pytest

import pyadvent
from pyadvent.job import annotations, frames, restoring, saves
from pyadvent.job.autosave import Autosave
from pyadvent.job.store import AutosaveFile
from tests.job.games import act_at_random, moment, play, toy


def kept(job):
    return {each.key: (each.text, each.turn) for each in job.annotations}


def test_an_annotation_costs_no_turn_and_is_in_every_kind_of_save(tmp_path, monkeypatch):
    monkeypatch.setenv("PYADVENT_HOME", str(tmp_path))
    job = play("cave", "no", "in")
    autosave, file, before = Autosave(job), AutosaveFile(job), moment(job)
    pieces = autosave.take()
    file.update()
    job.annotate("map", "3", "<b>clé</b> 🔑\r\nand \x1b[2Jlamp\ud800 ")
    assert moment(job) == before
    pieces += autosave.take()
    assert autosave.take() == b""
    file.update()

    frozen, checkpoint = restoring.freeze(job)
    exported = restoring.complete(restoring.exporting(pieces))
    copies = map(pyadvent.restore, (pieces, exported, job.link(), file.path.read_bytes()))
    for copy in (*copies, pyadvent.restore(frozen, checkpoint=checkpoint), job.copy()):
        assert kept(copy) == {"3": ("<b>clé</b> 🔑\nand  [2Jlamp", 2)}
        assert moment(copy)[:4] == before[:4]
        assert copy.restore_notice is None


def test_one_of_a_turn_that_is_gone_belongs_to_the_last_that_stayed():
    job = play(toy(), "add")
    for key in "abc":
        job.send("add")
        job.annotate("hint", key, "asked")
    job.undo()
    job.send("roll")
    assert kept(job) == {"a": ("asked", 2), "b": ("asked", 3), "c": ("asked", 3)}

    job.seek(2)
    assert kept(job)["b"] == ("asked", 3)  # looking at the past loses nothing
    assert kept(pyadvent.restore(job.link()))["b"] == ("asked", 2)
    job.send("time")
    job.send("add")
    assert set(kept(job).values()) == {("asked", 2)}


def test_an_undo_does_not_write_the_notes_of_its_turn_again():
    job = play(toy(), "add", "add", "add")
    for key in range(100):
        job.annotate("map", str(key), "x")
    autosave = Autosave(job)
    pieces = autosave.take()
    for action in (job.undo, job.undo, lambda: job.send("add"), lambda: job.send("add")):
        action()
        pieces += (piece := autosave.take())
        assert saves.size_of(piece)[0] < 100
    assert {each.turn for each in saves.read(pieces).annotations} == {1}


@pytest.mark.parametrize("seed", range(4))
def test_an_autosave_follows_them_whatever_happens(seed):
    random, job = Random(seed), play(toy())
    autosave, pieces = Autosave(job), b""
    for _ in range(60):
        if random.random() < 0.4:
            job.annotate(random.choice("xy"), random.choice("abc"), random.choice(["", "1", "2"]))
        elif random.random() < 0.1:
            job.seek(random.randrange(job.turn + 1))
        else:
            act_at_random(job, random)
        pieces += autosave.take()
        save = saves.read(pieces)
        assert save.annotations == job.annotations.up_to(len(save.turns) - 1)


def test_past_a_limit_nothing_changes():
    job = play(toy())
    full = [annotations.Annotation("map", str(key), "x", 0) for key in range(1000)]
    job.annotations = before = annotations.Annotations(full)
    with pytest.raises(pyadvent.Error, match="1,000 notes"):
        job.annotate("map", "more", "x")
    with pytest.raises(pyadvent.Error, match="500 characters, and this has 501"):
        job.annotate("map", "0", "x" * 501)
    assert job.annotations is before
    job.annotate("map", "0", "x" * 500)
    job.annotate("hint", "snake", "1")
    assert pyadvent.restore(job.save()).annotations == job.annotations


@pytest.mark.parametrize(
    "value",
    [
        {},
        [["map", "1", "x"]],
        [["map", 1, "x", 0]],
        [["", "1", "x", 0]],
        [["map", "1", "x", -1]],
        [["map", "1", "x" * 501, 0]],
        [[f"topic {number}", "1", "x", 0] for number in range(17)],
    ],
)
def test_a_save_with_bad_ones_is_refused(value):
    [(_, (text, _))] = frames.unframe(play("cave").save(), frames.MAX_BYTES)
    header = json.loads(text) | {"annotations": value}
    with pytest.raises(frames.SaveError):
        saves.read(frames.MAGIC + frames.frame(json.dumps(header)))
