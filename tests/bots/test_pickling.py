"""States and environments in files, and in other processes."""

import copy
import json
import multiprocessing
import pickle
import pickletools
import shutil
import zlib
from pathlib import Path

import gymnasium
import pytest

import pyadvent
import pyadvent.bots.gym
from pyadvent.bots import Env
from pyadvent.job import pickling
from pyadvent.programs import catalogue
from tests.job.games import CLOCK, inputs

WIN = inputs("woods-win")
READER = """\
      INCLUDE 'SIZE.INC'
      CALL IFILE(1,'EARLY')
      READ (1,1) J
      ACCEPT 1, J
      READ (1,1) J
      TYPE 1, J + MORE
      ACCEPT 1, J
      CALL IFILE(2,'LATE')
      READ (2,1) J
      TYPE 1, J
    1 FORMAT(I3)
      END
"""
ASKER = """\
      LOGICAL THERE
    1 INQUIRE (FILE='PRIVATE.TXT', EXIST=THERE)
      PRINT *, THERE
      READ *, J
      GO TO 1
      END
"""


def played(env, lines):
    for line in lines:
        env.step(line)
    return env


def future(env, lines):
    return [(env.step(line), env.details, env.get_world_state_hash()) for line in lines]


def future_of_pickle(data, lines):
    env = pickle.loads(data)
    return future(env, lines), env.get_state()


@pytest.fixture(scope="module")
def pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        yield pool


@pytest.fixture
def reader(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    files = {"EARLY.DAT": "  1\n 40\n", "LATE.DAT": "  7\n", "PRIVATE.TXT": "unread"}
    for name, text in (files | {"g.for": READER, "SIZE.INC": "      DATA MORE /2/\n"}).items():
        (folder / name).write_text(text)
    return folder / "g.for"


def goes_on_alike(pool, env, lines):
    steps, state = pool.apply(future_of_pickle, (pickle.dumps(env), lines))
    assert steps == future(env, lines)
    assert state.job.program is env.job.program
    assert (state.job.here, state.job.history) == (env.get_state().job.here, env.job.history)


@pytest.mark.parametrize(
    ("name", "before", "later"),
    [
        ("cave", WIN[:150], WIN[150:]),
        ("garden", ["take"], ["shovel", "n"]),
    ],
)
def test_a_game_goes_on_in_a_new_process(pool, name, before, later):
    goes_on_alike(pool, played(Env(name, clock=CLOCK), before), later)


def test_a_file_that_the_game_wrote_travels(historic):
    env = played(Env(historic("dungeon"), clock=CLOCK), ["open mailbox", "save", "n"])
    later = ["restore", "read leaflet"]
    assert future_of_pickle(pickle.dumps(env), later)[0] == future(env, later)


def test_a_world_travels_without_its_file(pool, tmp_path):
    path = shutil.copy(catalogue.FOLDER / "cloak" / "cloak.world", tmp_path)
    env = played(Env(path), ["w"])
    shutil.rmtree(tmp_path)
    goes_on_alike(pool, env, ["hang cloak on hook", "e"])


def test_a_program_finds_the_files_that_it_has_yet_to_open(pool, reader):
    steps, state = pool.apply(future_of_pickle, (pickle.dumps(Env(reader)), ["1", "1"]))
    assert [step[0][0] for step in steps] == ["42\n", " 7\n"]
    assert sorted(state.job.program.disk.maps[0]) == ["EARLY.DAT", "LATE.DAT"]
    env = Env(reader)
    env.set_state(state)
    assert env.done and pyadvent.restore(env.job.save()).restore_notice is None


def test_a_program_carries_the_files_that_it_has_opened(pool, reader):
    data = pickle.dumps(Env(reader))
    shutil.rmtree(reader.parent)
    assert pool.apply(future_of_pickle, (data, ["1"]))[0][0][0][0] == "42\n"


def test_no_file_travels_that_the_game_has_not_opened(reader):
    env = Env(reader)
    assert "PRIVATE.TXT" in env.job.unopened_files  # which reads them all
    for each, names in ((env, ["EARLY.DAT"]), (env.get_state(), ["EARLY.DAT"]), (env.program, [])):
        parts = [part for _, part, _ in pickletools.genops(pickle.dumps(each))]
        texts = [zlib.decompress(p) for p in parts if isinstance(p, bytes) and p[:2] == b"x\x9c"]
        (table,) = (json.loads(text) for text in texts if text.startswith(b'{"name"'))
        assert list(table["disk"]) == names


def test_a_file_that_was_only_asked_after_travels_as_its_name(pool, reader):
    reader.write_text(ASKER)
    env = Env(reader)
    data = pickle.dumps(env)
    shutil.rmtree(reader.parent)
    steps, state = pool.apply(future_of_pickle, (data, ["1"]))
    assert steps[0][0][0].split() == ["T"] and not any(state.job.program.disk.values())


def test_an_env_keeps_its_options_its_notes_and_its_past():
    env = played(Env("cave", 5, english=True), ["no", "go to the building"])
    env.job.annotate("plan", "1", "Get the lamp.")
    other = pickle.loads(pickle.dumps(env))
    assert other.link() == env.link() and other.job.annotations == env.job.annotations
    other.job.undo()
    assert other.get_player_location().num == 1
    assert other.reset() == env.reset()
    assert played(other, ["no", "go to the building"]).details["understood"]


@pytest.mark.parametrize("same_build", [True, False])
def test_a_jobs_state_may_be_in_mid_turn_with_changes_and_a_future(monkeypatch, same_build):
    job = played(Env("cave", clock=CLOCK), WIN[:70]).job
    job.deposit(100, 7)
    job.set_clock("1977-06-04T13:00")
    job.send("look")
    job.send("look")
    job.seek(71)
    job.begin("inventory")
    job.step(40)
    data = pickle.dumps(job.get_state())
    if not same_build:
        monkeypatch.setattr(pickling, "build_id", lambda: "another")
        monkeypatch.setattr(pickling, "from_plain", None)
    other = pyadvent.start("cave")
    other.set_state(pickle.loads(data))
    assert (other.history, other.position) == (job.history, job.position)
    assert other.finish() == job.finish() and other.machine.words() == job.machine.words()


def test_a_pickle_of_the_first_release_that_had_them_opens():
    """The file is never made again. It holds an Env of the cave, and one of a user's world."""
    cave, world = pickle.loads((Path(__file__).parent / "data" / "first.pickle").read_bytes())
    assert [thing.word for thing in played(cave, ["get the keys"]).get_inventory()] == [
        "keys",
        "lamp",
    ]
    assert cave.reset()[1]["seed"] == 7 and world.observation == "Take what?\n"
    assert [thing.word for thing in played(world, ["bell"]).get_inventory()] == ["bell"]


def test_a_damaged_state_is_refused():
    data = pickle.dumps(played(Env("garden"), ["n"]).get_state())
    parts = [part for _, part, _ in pickletools.genops(data) if isinstance(part, bytes)]
    assert len(parts) == 3  # the program, the turns and the memory
    for part in parts:
        with pytest.raises(pyadvent.Error, match="damaged"):
            pickle.loads(data.replace(part, part[:-1] + bytes([part[-1] ^ 1])))


def test_states_are_small_and_share_their_past():
    env = played(Env("cave", clock=CLOCK), WIN[:3])
    assert len(pickle.dumps(env.get_state())) < 4000
    played(env, WIN[3:256])
    states = [played(env, [line]).get_state() for line in WIN[256:276]]
    data = pickle.dumps(states)
    assert len(data) < len(pickle.dumps(states[0])) * len(states) / 3
    first, *_, last = pickle.loads(data)
    assert first.job.history.turns[100] is last.job.history.turns[100]


def test_kept_states_share_the_memory_that_has_not_changed_and_stay_as_they_were():
    env, states, words = Env("cave", clock=CLOCK), [], []
    for line in WIN[:40]:
        states.append(played(env, [line]).get_state())
        words.append(env.job.machine.words())
    for kept in states, pickle.loads(pickle.dumps(states)):
        pages = [page for state in kept for page in state.job.here.snapshot.pages]
        assert len({*map(id, pages)}) < len(pages) / 5
        for state, expected in zip(kept, words, strict=True):
            env.set_state(state)
            assert env.job.machine.words() == expected
            env.step("xyzzy")


@pytest.mark.parametrize("fork", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_gymnasium_env_forks_with_its_wrappers_and_its_dice(fork):
    program = catalogue.load("cloak").edited()
    env = gymnasium.make("pyadvent/cave-v0", program=program, max_episode_steps=2)
    env.reset(seed=2**40)
    env.step("w")
    other = fork(env)
    assert other.step("e") == env.step("e") and env.step("w")[3]
    assert other.reset() == env.reset()
