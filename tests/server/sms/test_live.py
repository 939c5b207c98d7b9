"""Against real uvicorn."""

import io
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx

import pyadvent
from pyadvent.cli import main
from pyadvent_server.sms.phone import Phone
from tests.server.live import serving
from tests.server.sms.crowd import play_together
from tests.server.sms.texting import CLOCK, NUMBER, TOKEN, WIN, contents, journals

SETTINGS = {"twilio_auth_token": TOKEN, "sms_clock": CLOCK, "sms_burst": 1000}


def test_two_workers(tmp_path, database_url, capfd):
    """One test, as each start of the server takes seconds."""
    with serving(tmp_path, "--workers", 2, database_url=database_url, **SETTINGS) as live:
        phone = Phone(NUMBER, TOKEN, live.port)
        empty = contents(database_url)
        win_with_a_restart_midway(live, phone)
        assert journals(database_url) == [WIN]
        assert "erased" in phone.send("FORGET")[0]
        assert contents(database_url) == empty

        send_at_once(phone, database_url)
        play_together(live, database_url, numbers=10, turns=3)  # bench/sms.py runs 200.
    assert capfd.readouterr().err == ""


def win_with_a_restart_midway(live, phone):
    phone.send("hello")
    for turn, line in enumerate(WIN):
        reply = phone.send(line, sid=f"SM{turn}")
        if turn == len(WIN) // 2:
            live.kill()
            live.start()
            assert phone.send(line, sid=f"SM{turn}") == reply
    assert "YOUR FINAL SCORE IS 350 OUT OF 350." in reply[0]
    link = phone.send("LINK")[0].split()[-1]
    save = httpx.get(link.replace("/s/", "/api/saves/"), trust_env=False).content
    assert pyadvent.restore(save).view.score == 350


def send_at_once(phone, database_url):
    """Ten messages, each of them twice, from a number that has no game yet."""
    messages = [(f"no {n}", f"SM-together-{n}") for n in range(10) for _ in range(2)]
    with ThreadPoolExecutor(len(messages)) as pool:
        replies = list(pool.map(lambda message: phone.send(*message), messages))
    assert replies[::2] == replies[1::2]
    played = [f"no {n}" for n, reply in enumerate(replies[::2]) if "WELCOME" not in reply[0]]
    assert len(played) == 9
    assert [sorted(lines) for lines in journals(database_url)] == [played]


def test_the_pretend_phone(tmp_path, monkeypatch, capsys):
    def text(port, *words):
        status = main(["sms", "--port", str(port), *words])
        return status, *capsys.readouterr()

    public = "https://cave.example.org/cave"
    with serving(tmp_path, public_url=public, **SETTINGS) as live:
        monkeypatch.delenv("PYADVENT_TWILIO_AUTH_TOKEN", raising=False)
        assert "any word will do" in text(live.port, "hello")[2]
        monkeypatch.setenv("PYADVENT_TWILIO_AUTH_TOKEN", TOKEN)
        status, _, errors = text(live.port, "hello")
        assert (status, "refused the signature" in errors) == (1, True)

        monkeypatch.setenv("PYADVENT_PUBLIC_URL", public)
        typed = io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfhi\r\n\r\nno\r\nstop\r\nin"))
        monkeypatch.setattr("sys.stdin", typed)
        status, output, errors = text(live.port)
        assert (status, "WELL HOUSE" in output, errors.count("No reply")) == (0, True, 1)
        assert text(live.port, "get", "lamp") == (0, "OK\n\n", "")
        assert "WELCOME" in text(live.port, "--number", "+12025550101", "get", "lamp")[1]
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "No `pyadvent serve` answers" in text(closed.getsockname()[1], "hello")[2]
