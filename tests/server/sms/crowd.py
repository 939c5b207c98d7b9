"""A load run on loopback: many numbers play at once, and Twilio repeats some of their messages."""

import time
from concurrent.futures import ThreadPoolExecutor

import pyadvent
from pyadvent_server.sms.phone import Phone
from pyadvent_server.sms.texts import unwrap
from tests.server.sms.texting import CLOCK, TOKEN, journals


def script(player, turns):
    """Each player's first line is their own, so that no two journals are alike."""
    return [f"no {player}", *["in", "out"] * turns][:turns]


def send_with_retries(phone, body, sid, retries=2):
    """As Twilio does with the manual's fragment. An overloaded server may answer 503."""
    try:
        return phone.send(body, sid)
    except pyadvent.Error as error:
        if "status 503" not in str(error) or not retries:
            raise
        return send_with_retries(phone, body, sid, retries - 1)


def play_together(live, database_url, numbers, turns):
    """Checks every reply and every journal. Returns the seconds that each request took."""
    job = pyadvent.start("cave", clock=CLOCK)
    expected = [[unwrap(job.send(line))] for line in script(0, turns)]
    waits = []

    def play(player):
        phone = Phone(f"+1202{player:03}0100", TOKEN, live.port)

        def send(body, turn):
            started = time.monotonic()
            reply = send_with_retries(phone, body, f"SM{player}-{turn}")
            waits.append(time.monotonic() - started)
            return reply

        send("hello", "first")
        for turn, line in enumerate(script(player, turns)):
            assert send(line, turn) == expected[turn]
            if (player + turn) % 10 == 0:
                assert send(line, turn) == expected[turn]

    before = journals(database_url)
    with ThreadPoolExecutor(numbers) as pool:
        list(pool.map(play, range(numbers)))
    scripts = [script(player, turns) for player in range(numbers)]
    assert sorted(journals(database_url)) == sorted(before + scripts)
    return waits
