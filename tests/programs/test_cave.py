"""The built-in cave, with no historic file."""

import pytest

import pyadvent
from pyadvent.programs import catalogue
from tests.job.games import inputs, play
from tests.programs.detours import DETOURS, deposit, message, route
from tests.programs.twins import Player, asking


def test_it_opens_at_its_first_question():
    assert play("cave").output.strip() == message(65)


def test_it_can_be_won_with_350_points():
    job = play("cave", *inputs("woods-win"))
    assert job.finished
    assert "YOUR FINAL SCORE IS 350 OUT OF 350." in job.output
    assert (job.view.score, job.view.turns, job.view.alive, job.view.over) == (350, 310, True, True)


def test_it_compiles_without_a_warning_and_fits_on_cards():
    program = catalogue.load("cave")
    assert program.image.warnings == []
    for file in catalogue.entry("cave").files:
        if file.role != "disk":
            text = (catalogue.entry("cave").folder / file.name).read_text()
            assert max(map(len, text.splitlines())) <= 72, file.name


def test_a_mean_turn_is_short_enough_to_step_through():
    job, script = play("cave"), inputs("woods-win")
    before = job.machine.count
    for line in script:
        job.send(line)
    assert (job.machine.count - before) / len(script) < 600


def test_a_typed_word_is_plain_packed_ascii():
    job = play("cave", "NO", "XYZZY")
    assert job.peek("GETIN.A(1)") % 2**36 == job.peek("WORD") % 2**36 == 0o542633255262
    assert bytes(job.peek(f"GETIN.CODES({i})") for i in range(1, 7)) == b"XYZZY "


@pytest.mark.parametrize(
    ("line", "room"),
    [
        ("building", 3),
        ("BUILDINGS   ", 3),
        ("GO        IN", 3),
        ("GO             IN", 3),
        ("GO              IN", 1),  # its five characters run past the twenty that are read
        (" IN", 1),  # the first word is empty
        ("GO IN NOW", 1),  # the second word is "IN NO"
        ("GO BUILDING NOW", 3),
        ("GO\tIN", 1),
    ],
)
def test_words_are_cut_as_in_1977(line, room):
    assert play("cave", "NO", line).view.room == room


def test_an_empty_line_is_no_turn():
    job = play("cave", "NO", "", "   ")
    assert (job.output.strip(), job.view.turns) == ("", 0)


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["TAKE"], "WHAT SHOULD I TAKE?"),
        (["IN", "LANTERN"], "WHAT SHOULD I DO ABOUT THE LANTERN?"),
        (["GET EMERALDS"], "I LOOK AROUND, BUT FIND NO EMERALDS."),
        (["SAY ABCDEFGHIJKLMNOPQRSTUVWXYZ"], "YOU CALL OUT: ABCDEFGHIJKLMNOP!"),
        (["SAY", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"], "YOU CALL OUT: ABCDEFGHIJKLMNOPQRST!"),
        (["QUIT", "MAYBE"], "A PLAIN YES OR NO WILL DO."),
        (["SCORE"], "YOUR SCORE SO FAR IS  32 OUT OF 350."),
        (["HOURS"], "THIS CAVE KEEPS NO HOURS.  COME WHENEVER YOU LIKE."),
    ],
)
def test_its_own_replies(lines, reply):
    assert play("cave", "NO", *lines).output.strip().splitlines()[0] == reply


def test_it_is_open_on_a_weekday_morning_and_has_no_wizard():
    job = pyadvent.start("cave", clock="1977-06-06T10:00")
    job.send("NO")
    job.send("MAGIC MODE")
    assert (job.view.room, job.view.turns, asking(job)) == (1, 1, False)


def test_a_suspended_game_goes_on_at_once():
    job = play("cave", "NO", "IN", "GET LAMP", "SUSPEND", "YES")
    assert job.resumable
    assert not job.view.over
    job.restart(minutes=0)
    assert (job.view.room, job.view.turns, len(job.view.carried)) == (3, 3, 1)


def test_a_restart_after_the_end_is_a_whole_new_game():
    job = play("cave", *inputs("woods-win"))
    assert not job.resumable
    assert job.restart(minutes=0).strip() == message(65)
    replies = [job.send(line) for line in inputs("woods-win")]
    fresh = play("cave")
    assert replies == [fresh.send(line) for line in inputs("woods-win")]


@pytest.mark.parametrize("name", DETOURS)
def test_detour(name):
    script, steps = route(name)
    job = play("cave", *script)
    for step in steps:
        variable, setting, word = step.partition("=")
        if setting:
            deposit(job, variable, word)
        else:
            job.send(step)
    assert message(DETOURS[name][2]) in job.output


def test_random_play_keeps_every_room_list_true():
    for seed in range(8):
        job = play("cave", *inputs("woods-win")[: 38 * seed])
        for _, line in zip(range(150), Player(job, seed).lines(), strict=False):
            if not job.finished:
                job.send(line)
        listed = {}
        for room in job.view.rooms():
            thing = job.peek(f"FIRST({room})")
            while thing:
                assert thing not in listed
                listed[thing] = room
                thing = job.peek(f"AFTER({thing})")
        places = {thing: job.view.place_of(thing) for thing in range(1, 165)}
        assert listed == {thing: place for thing, place in places.items() if place > 0}
