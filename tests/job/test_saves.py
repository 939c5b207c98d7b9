import json
import struct
import subprocess
import sys
import tracemalloc
import zlib
from random import Random

import pytest

import pyadvent
from pyadvent.job import frames, restoring, saves
from pyadvent.job.autosave import Autosave
from tests.job.games import CLOCK, ROOT, TOY_WORDS, act_at_random, inputs, moment, play, toy


def text_of(save):
    return next(frames.unframe(save, frames.MAX_BYTES))[1].text


def forged(save, *events, **changes):
    """The same save with a sound checksum round other contents."""
    header, *old = text_of(save).split("\n")
    fields = json.loads(header) | changes
    if events:
        del fields["checks"]
    header = json.dumps(fields)
    return frames.MAGIC + frames.frame("\n".join([header, *old, *events]))


def story(save):
    """All of a save but its digests of memory, of which an autosave has others."""
    return save._replace(turns=[turn._replace(memory=None) for turn in save.turns])


def future(job, lines):
    outputs = [job.finish()]
    outputs += [job.restart() if job.finished else job.send(line) for line in lines]
    return [outputs, moment(job)]


@pytest.mark.parametrize("lines", [[], ["n", "ask"], ["n", "pause"], ["n", "quit"], ["n", ""]])
def test_a_save_works_wherever_a_job_can_stand(lines):
    job = play(toy(), *lines)
    copy = pyadvent.restore(job.save())
    assert (moment(copy), copy.restore_notice) == (moment(job), None)
    assert copy.save() == job.save()


def test_random_moments_of_random_games_restore_in_a_fresh_process():
    random = Random(1977)
    cases, expected = [], []
    for number in range(36):
        if number % 3:
            job = play(toy(), seed=number)
            for _ in range(random.randrange(60)):
                act_at_random(job, random)
            lines = random.choices(TOY_WORDS, k=30)
        else:
            winning = inputs("woods-win")
            job = play("cave", *winning[: random.randrange(200)])
            lines = random.choices(winning, k=30)
            job.begin(random.choice(winning))
            job.step(random.choice([0, 20, 200, 10**6]))
        cases.append([job.link(), lines])
        expected.append([moment(job), None, future(job, lines)])
    script = """
import json, sys, pyadvent
from tests.job.test_saves import future, moment
jobs = [(pyadvent.restore(link), lines) for link, lines in json.load(sys.stdin)]
print(json.dumps([[moment(job), job.restore_notice, future(job, lines)] for job, lines in jobs]))
"""
    answer = subprocess.check_output(
        [sys.executable, "-c", script], input=json.dumps(cases).encode(), cwd=ROOT
    )
    assert json.loads(answer) == expected


def test_the_winning_game_fits_a_short_link():
    job = play("cave", *inputs("woods-win"))
    assert job.finished
    assert len(job.link()) <= 1150  # which leaves room for a seed within 1,200
    assert moment(pyadvent.restore(job.link())) == moment(job)


@pytest.mark.parametrize(
    "dress",
    [
        "#{}".format,
        "https://example.org/cave/?inspector=1#{}".format,
        " <http://127.0.0.1:8000/#{}>.\r\n".format,
        "https://example.org/%23{}%3E".format,
        lambda link: link[:30] + "%20%0A" + link[30:],
        lambda link: link[:30] + "\n  " + link[30:],
        lambda link: f"\ufeff{link}\r\n".encode(),
        lambda link: bytearray(frames.from_link(link)),
    ],
)
def test_a_link_opens_however_it_was_passed_on(dress):
    job = play("cave", "no", "in")
    assert pyadvent.restore(dress(job.link())).output == job.output


def test_a_save_from_the_past_holds_nothing_later_and_carries_its_extra():
    job = play(toy(), "n", "work", "secret")
    job.seek(2, job.turns[2].first_count + 3000)
    save = job.save({"word": 5})
    copy = pyadvent.restore(save)
    assert (moment(copy), copy.extra, copy.in_past) == (moment(job), {"word": 5}, False)
    assert "secret" not in text_of(save)


def test_every_cut_is_called_cut_off_and_every_flipped_bit_damage():
    job = play("cave", "no", "in")
    link, save = job.link(), job.save()
    for length in range(1, len(link)):
        with pytest.raises(frames.CutOffSave):
            saves.read(link[:length])
    with pytest.raises(frames.CutOffSave):
        saves.read("https://example.org/#")
    for bit in range(len(save) * 8):
        damaged = bytearray(save)
        damaged[bit // 8] ^= 1 << bit % 8
        with pytest.raises(frames.SaveError, match="damaged"):
            saves.read(bytes(damaged))


def test_a_newer_format_edition_or_row_says_so(monkeypatch):
    job = play("cave")
    with pytest.raises(frames.NewerSave, match="edition of cave"):
        pyadvent.restore(forged(job.save(), edition="0" * 16))
    with pytest.raises(frames.NewerSave):
        pyadvent.restore(forged(job.save(), program="../cave"))
    with pytest.raises(frames.NewerSave, match="the rules 'f95'"):
        pyadvent.restore(forged(job.save(), rules="f95"))
    with pytest.raises(frames.NewerSave, match="manifest has the key 'guide'"):
        pyadvent.restore(forged(play(toy()).save(), manifest={"guide": "x"}))
    with monkeypatch.context() as patch:
        patch.setattr(frames, "VERSION", 3)
        newer = job.save()
    with pytest.raises(frames.NewerSave, match="number 3"):
        pyadvent.restore(newer)


@pytest.mark.parametrize("data", ["", "hello", "https://example.org/s/abc", b"", b"PK\3\4", None])
def test_other_things_are_not_saves(data):
    with pytest.raises(pyadvent.Error, match="save"):
        pyadvent.restore(data)


def test_a_replay_that_differs_opens_with_a_notice():
    save = play(toy(), "n", "add").save()
    job = pyadvent.restore(forged(save, digest=1))
    assert job.output == "TOTAL      1\n"
    assert job.restore_notice == f"{restoring.DIFFERS} It first differs at turn 2."
    for events in (["fault", "add"], ['["reply","G"]'], ["add", '["deposit",null,200000,1]']):
        job = pyadvent.restore(forged(save, *events))
        assert "stops at turn 2" in job.restore_notice
        assert job.send("add") == "TOTAL      2\n"


@pytest.mark.parametrize(("line", "limit"), [("spin", "statements"), ("spew", "characters")])
def test_restore_has_a_cap_of_its_own(line, limit):
    save = forged(play(toy(), "n").save(), line)
    with pytest.raises(frames.OversizeSave, match=limit):
        pyadvent.restore(save, cap=pyadvent.Budget(500_000, 1000))


def test_a_replay_goes_on_from_its_cap_once_that_is_lifted():
    job = play(toy(), "n", "spin", "add")
    replay = restoring.Replay(job.save(), pyadvent.Budget(statements=400_000))
    with pytest.raises(restoring.OverCap):
        replay.finish()
    reached = replay.job.machine.count
    replay.cap = pyadvent.UNLIMITED
    counts = [replay.job.machine.count for _ in replay.running()]
    assert 400_000 < reached < min(counts) < max(counts)
    assert (moment(replay.job), replay.job.restore_notice) == (moment(job), None)


def test_no_save_is_written_that_is_too_large_to_read(monkeypatch):
    monkeypatch.setattr(frames, "MAX_BYTES", 5000)
    with pytest.raises(frames.OversizeSave, match="too large to save"):
        frames.frame("{}", Random(0).randbytes(4990))


def test_a_bomb_is_refused_before_it_is_unpacked():
    packed = zlib.compress(b"\n" * 2**24, wbits=-15)
    head = struct.pack(">BII", 1, len(packed), zlib.crc32(b"\1" + packed))
    tracemalloc.start()
    with pytest.raises(frames.OversizeSave, match="100,000 bytes"):
        saves.read(frames.MAGIC + head + packed + b"\0", max_bytes=100_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**6
    with pytest.raises(frames.OversizeSave, match="events"):
        saves.read(frames.MAGIC + head + packed + b"\0")


def test_a_save_carries_only_the_files_that_were_used(tmp_path):
    (tmp_path / "main.for").write_text(
        "\tINCLUDE 'PART'\n\tCALL IFILE(1,'DATA')\n\tREAD(1,1)K\n\tACCEPT 1,J\n\tTYPE 1,K\n\tEND\n"
    )
    (tmp_path / "part.for").write_text("1\tFORMAT(I)\n")
    (tmp_path / "data.dat").write_bytes(b"42\n\xff")
    (tmp_path / "diary.dat").write_text("private")
    (tmp_path / "other.for").write_text("private")
    job = pyadvent.start(tmp_path / "main.for")
    (tmp_path / "data.dat").write_text("43\n")
    assert job.journal().file_names == ["main.for", "PART.FOR", "DATA.DAT"]
    assert "private" not in text_of(job.save())
    copy = pyadvent.restore(job.save())
    assert copy.save() == job.save()
    assert copy.send("1").split() == ["42"]


def test_a_checkpoint_spares_the_replay_and_a_wrong_one_is_ignored():
    job = play("cave", *inputs("woods-win")[:50])
    save, checkpoint = restoring.freeze(job)
    nothing = pyadvent.Budget(0, 0)
    copy = pyadvent.restore(save, checkpoint=checkpoint, cap=nothing)
    assert copy.send("inventory") == job.send("inventory")
    assert copy.save() == job.save()
    for each in (job, copy):
        each.undo()
        each.undo()
    assert moment(copy) == moment(job)
    assert moment(pyadvent.restore(job.save(), checkpoint=checkpoint)) == moment(job)
    assert pyadvent.restore(save, checkpoint=checkpoint[:-9]).turn == 50


@pytest.mark.parametrize("seed", range(4))
def test_an_autosave_follows_a_random_game(seed):
    random = Random(seed)
    job = play(toy(), seed=seed)
    autosave, data = Autosave(job), b""
    for step in range(120):
        if random.random() < 0.05:
            job.seek(random.randrange(job.turn + 1))
            job.deposit(0, 0)
        else:
            act_at_random(job, random)
        data += autosave.take()
        assert autosave.take() == b""
        assert story(saves.read(data)) == story(saves.read(job.save())), step


def test_looking_at_the_past_changes_no_autosave():
    job = play(toy(), "n", "add", "work")
    autosave = Autosave(job)
    autosave.take()
    for position in [(1, None), (0, 5), (3, job.turns[3].first_count + 9), (3, None)]:
        job.seek(*position)
        assert autosave.take() == b""


def test_a_turn_adds_as_little_to_a_long_autosave_as_to_a_short_one():
    job = play(toy(), "n")
    autosave = Autosave(job)
    sizes = [(job.send("add"), len(autosave.take()))[1] for _ in range(5000)]
    assert sizes[-1] <= sizes[50] + 6 < 80


def test_a_torn_autosave_opens_at_its_last_whole_turn():
    job = play(toy(), "n", "add", clock=CLOCK)
    autosave = Autosave(job)
    data = autosave.take()
    job.send("add")
    copy = pyadvent.restore(data + autosave.take()[:-3])
    assert (copy.turn, copy.restore_notice) == (2, restoring.TORN)


@pytest.mark.parametrize("cap", [pyadvent.Budget(statements=1000), pyadvent.Budget(characters=100)])
def test_a_game_past_the_cap_gives_no_link_and_says_so_with_its_save(monkeypatch, cap):
    job = play("cave", "no", "in")
    monkeypatch.setattr("pyadvent.job.job.CAP", cap)
    with pytest.raises(pyadvent.Error, match="too long for a link"):
        job.link()
    with pytest.warns(UserWarning, match="UNLIMITED"):
        save = job.save()
    with pytest.raises(pyadvent.Error, match="takes more than"):
        pyadvent.restore(save, cap=cap)
    assert pyadvent.restore(save, cap=pyadvent.UNLIMITED).output == job.output


@pytest.mark.parametrize("path", ["s/", "?save="])
def test_a_short_link_is_told_from_a_long_one(path):
    with pytest.raises(pyadvent.Error, match="A short link opens in a browser"):
        pyadvent.restore(f"https://example.org/{path}{'a' * 26}")
