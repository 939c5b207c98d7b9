"""A replay that differs from its save says where."""

from zlib import crc32

import pytest

import pyadvent
from pyadvent.job import restoring, saves
from pyadvent.job.autosave import Autosave
from pyadvent.job.restoring import Replay
from tests.job.games import inputs, play

# Each change below shows only from the turn in which 1 is typed.
SOURCE = """\
1     ACCEPT 2,N
2     FORMAT(I)
      IF(N.NE.1)GO TO 3
      UNSEEN=1
      TYPE 4
3     TYPE 2,N
      GO TO 1
4     FORMAT(' ONE')
      END
"""
PAPER = "' ONE'", "' UNO'"
COUNT = "      UNSEEN=1\n", "      UNSEEN=1\n      CONTINUE\n"
MEMORY = "UNSEEN=1", "UNSEEN=2"


def program(old="", new=""):
    return pyadvent.Program("echo", [("echo.for", SOURCE.replace(old, new))])


def lines(length, one_at):
    return ["1" if turn == one_at else "0" for turn in range(1, length + 1)]


def notice(data, change):
    job = Replay(data, program=program(*change)).finish()
    assert job.turn == len(saves.read(data).turns) - 1
    return job.restore_notice and job.restore_notice.removeprefix(f"{restoring.DIFFERS} ")


def autosaved(typed):
    job = play(program())
    autosave = Autosave(job)
    return autosave.take() + b"".join((job.send(line), autosave.take())[1] for line in typed)


@pytest.mark.parametrize("change", [PAPER, COUNT])
@pytest.mark.parametrize("turn", [1, 17, 100])
def test_other_paper_or_another_count_is_found_at_its_turn(change, turn):
    typed = lines(100, turn)
    pieces = autosaved(typed)
    for data in (play(program(), *typed).link(), pieces, saves.write(saves.read(pieces))):
        assert notice(data, ()) is None
        assert notice(data, change) == f"It first differs at turn {turn}."


def test_in_a_long_link_it_is_seldom_found_late_and_never_early():
    late = []
    for turn in range(100, 132):
        found = notice(play(program(), *lines(200, turn)).save(), PAPER)
        late.append(int(found.split()[-1][:-1]) - turn)
    assert set(late) <= {0, 1, 2}
    assert late.count(0) >= 28


@pytest.mark.parametrize(
    ("length", "turn", "turns"),
    [(5, 3, "in turns 0 to 5"), (200, 70, "in turns 65 to 128"), (129, 129, "at turn 129")],
)
def test_other_words_in_memory_are_found_between_two_digests(length, turn, turns):
    link = play(program(), *lines(length, turn)).link()
    assert notice(link, MEMORY) == f"Its memory first differs {turns}."


def test_an_autosave_has_digests_of_memory_too():
    assert notice(autosaved(lines(70, 9)), MEMORY) == "Its memory first differs in turns 1 to 64."


def test_a_deposit_at_the_end_of_a_turn_that_has_a_digest_renews_it():
    job = play(program(), *lines(64, 0))
    job.deposit(0, 5)
    job.send("0")
    assert pyadvent.restore(job.save()).restore_notice is None


def test_a_game_that_goes_on_from_a_checkpoint_keeps_its_digests():
    job = play("cave", *inputs("woods-win")[:199])
    save, checkpoint = restoring.freeze(job)
    restored = pyadvent.restore(save, checkpoint=checkpoint)
    assert restored.send("look") == job.send("look")
    assert restored.save() == job.save()


def test_turns_that_were_saved_without_checks_are_all_named():
    save = saves.read(play(program(), *lines(9, 3)).save())
    unchecked = save._replace(turns=[turn._replace(check="") for turn in save.turns])
    assert notice(saves.write(unchecked), PAPER) == "It first differs in turns 0 to 9."


def test_the_digests_are_those_that_the_format_describes():
    for job in (play("cave", "no"), play(program(), "1"), play("cave", "no", "in")):
        words = b"".join(word.to_bytes(8, "little", signed=True) for word in job.machine.words())
        save = saves.read(job.save())
        assert save.turns[-1].memory == crc32(words)
        opening = crc32(job.turns[0].last_count.to_bytes(8), crc32(job.turns[0].output.encode()))
        assert save.turns[0].check == f"{opening % 256:02x}"
