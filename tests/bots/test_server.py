"""Every connection here is to a socket that the test itself has opened."""

import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import pyadvent
from pyadvent.bots import Env, botbasic, explorer
from pyadvent.bots.rpc.connection import MAX_REQUEST, MAX_SKIPPED
from pyadvent.bots.rpc.protocol import SEARCHED_PORTS
from pyadvent.chisel import write_pen
from pyadvent.chisel.generator import Settings, generate
from tests.bots.serving import HOST, RawClient, ask_once, join, serving
from tests.cli.commands import pyadvent_command
from tests.job.games import CLOCK, inputs

WINNING_LINES = inputs("woods-win")


@pytest.fixture(scope="module")
def port():
    with serving() as server:
        yield server.port


@pytest.fixture
def reserved():
    """A socket that keeps a port from other tests, and refuses connections."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((HOST, 0))
        yield holder


def eventually(attempt):
    deadline = time.monotonic() + 30
    while not (result := attempt()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def test_a_bare_socket_plays_against_the_command():
    command = [sys.executable, "-m", "pyadvent", "bots", "garden", "--port", "0"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A job in a shell's background ignores Ctrl-C, and so would its child.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(command, env=environment, **pipes)
    signal.signal(signal.SIGINT, inherited)
    with process:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
            with RawClient(port) as wire:
                assert wire.ask("super") == str(port)
                assert wire.read() is None
            with join(port) as wire:
                assert wire.port > port
                assert wire.ask(f"getpos {wire.ask('self')}") == "0 -3 0"
                for request in ("turn 90 1", *["forward 100 100", "select 1"] * 3, "right 100 100"):
                    assert wire.ask(request).isdigit()
                assert "You have won!" in wire.ask("paper")
                process.send_signal(signal.SIGINT)
                assert (process.wait(30), process.stderr.read()) == (0, "")
        finally:
            process.kill()


def test_ten_bots_win_the_cave_at_once():
    def play(number):
        with join(server.port, "python_doommarine 0") as wire:
            wire.ask("self")
            together.wait(60)
            return wire.port, [wire.ask(f"type {line}") for line in WINNING_LINES]

    job, together = pyadvent.start("cave", clock=CLOCK), threading.Barrier(10)
    alone = [" ".join(job.send(line).split()) for line in WINNING_LINES]
    with serving("cave", None, clock=CLOCK) as server, ThreadPoolExecutor(10) as bots:
        ports, games = zip(*bots.map(play, range(10)), strict=True)
    assert len(set(ports)) == 10
    assert games == (alone,) * 10 and "350 OUT OF 350" in alone[-1]


def test_unseeded_bots_get_different_games():
    with serving("cave", None) as server, join(server.port) as one, join(server.port) as other:
        assert int(one.ask("tag seed")) != int(other.ask("tag seed"))


def test_a_bots_port_names_the_super_port_and_stays_its_own(port):
    with join(port) as wire:
        assert ask_once(wire.port, "super") == str(port)
        assert wire.ask("go n") == "true"
        assert ask_once(wire.port, "go s") == "error This port is another bot's."
        assert [wire.ask("super"), wire.ask("room")] == [str(port), "7 Garden"]


def test_pipelined_split_and_untidy_lines_are_all_answered(port):
    with RawClient(port) as wire:
        wire.socket.sendall(b"\xef\xbb\xbfSUPER\r\n\r\nsome name\r\n")
        replies = list(iter(wire.read, None))
    assert replies[:2] == [str(port), "error Send super, or your bot's name."]
    with RawClient(int(replies[2])) as wire:
        wire.socket.sendall(b"health\nself\r\n" * 500 + b"\xff\n GetPos\t")
        assert [wire.read() for _ in range(1000)] == ["100", "1"] * 500
        assert wire.read().startswith("error")
        wire.socket.sendall(b"1 \nhealth")
        wire.socket.shutdown(socket.SHUT_WR)
        assert list(iter(wire.read, None)) == ["0 -3 0", "100"]


def test_long_lines(port):
    with join(port) as wire:
        assert wire.ask("health".ljust(MAX_REQUEST - 1)) == "100"
        for length in (MAX_REQUEST, 200_000):
            assert wire.ask("health".ljust(length)) == "error A request has at most 1,024 bytes."
            assert wire.ask("self") == "1"
        with pytest.raises(ConnectionError):
            for _ in range(100):
                wire.socket.sendall(b"x" * MAX_SKIPPED)


def test_a_browser_gets_no_game(port):
    with RawClient(port) as wire:
        assert wire.ask("POST / HTTP/1.1\r\nHost: localhost\r\n\r").endswith("not HTTP.")
        assert wire.read() is None


def test_a_full_server_says_not_yet_until_a_bot_leaves():
    with serving(bots=1) as server:
        with join(server.port) as wire:
            wire.ask("self")
            assert ask_once(server.port, "second") == "0"
        assert eventually(lambda: int(ask_once(server.port, "second"))) > server.port


def test_too_many_connections():
    with (
        serving(bots=1, spare_connections=1) as server,
        RawClient(server.port),
        RawClient(server.port),
        RawClient(server.port) as third,
    ):
        assert list(iter(third.read, None)) == ["error There are too many connections."]


def test_silent_callers_and_unused_ports_are_let_go():
    idle = ["error The connection was idle for too long."]
    with serving(greeting_seconds=0.05) as server, RawClient(server.port) as silent:
        assert list(iter(silent.read, None)) == idle
    with serving(idle_seconds=0.05) as server, join(server.port) as wire:
        assert wire.ask("self") == "1"
        assert list(iter(wire.read, None)) == idle

    def given_a_port():
        with suppress(ConnectionError):  # a caller that is slow to give its name is let go too
            return re.fullmatch(r"[1-9]\d*", ask_once(server.port, "absent") or "")

    with serving(bots=1, greeting_seconds=0.5) as server:
        assert eventually(given_a_port) and eventually(given_a_port)


def test_the_server_takes_the_first_free_port(port):
    assert list(SEARCHED_PORTS) == [*range(7000, 7011)]
    with serving(ports=[port, 0]) as server:
        assert ask_once(server.port, "super") == str(server.port) != str(port)
    result = pyadvent_command("bots", "garden", "--port", port)
    assert result == (1, "", f"Cannot listen on port {port}. Choose another with --port.\n")


def test_the_client_searches_past_closed_ports_and_other_services(port, reserved):
    def answer_as_a_web_server():
        with other.accept()[0] as caller:
            caller.recv(100)
            caller.sendall(b"HTTP/1.1 400 Bad Request\r\n")

    with socket.create_server((HOST, 0)) as other, join(port) as neighbour:
        threading.Thread(target=answer_as_a_web_server, daemon=True).start()
        ports = [reserved.getsockname()[1], other.getsockname()[1], neighbour.port]
        with botbasic.bot(HOST, "python_doommarine 0", ports=ports, timeout=30) as bot:
            assert bot.health() == 100


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets the server share the port")
def test_the_client_waits_for_the_server(reserved, monkeypatch):
    monkeypatch.setattr(botbasic, "RETRY_SECONDS", 0.02)
    ports = [reserved.getsockname()[1]]
    with pytest.raises(pyadvent.Error, match="No server"):
        botbasic.bot(HOST, "early", ports=ports, timeout=0.1)
    with ThreadPoolExecutor() as pool:
        early = pool.submit(botbasic.bot, HOST, "early", ports=ports, timeout=60)
        time.sleep(0.1)
        assert not early.done()
        with serving(ports=ports), early.result() as bot:
            assert bot.me() == 1


def test_the_clients_methods(port):
    with botbasic.basic(HOST, "python_doommarine_mp_1", ports=[port]) as bot:
        assert bot.getpos() == bot.getpos(bot.me()) == bot.getPlayerStart() == [0, -3, 0]
        assert (bot.turn(180), bot.angle(), bot.right(9, 1), bot.left(9, 1)) == (0, 180, 0, 9)
        assert bot.select(["move", "fire"]) == ["move"] and bot.sync() == 4
        assert (bot.stepvec(0, 1, 1), bot.stepup(1, 1), bot.room()) == (0, 0, (7, "Garden"))
        flower = bot.getEntityNo("label", "flower")
        assert bot.getEntityName(flower) == "flower_1" and bot.getEntityPos(flower) == [0, -2, 0]
        seen = [bot.objectname(id) for id in bot.allobj() if bot.isvisible(id)]
        assert seen == [*bot.getselfentitynames(), "sword", "flower"]
        assert bot.objectname(bot.mapToRunTimeEntity(flower)) == "flower"
        assert (bot.getTag("title"), bot.getPenMapName()) == ("The Garden", "")
        assert bot.type("look") == " ".join(bot.paper().split())
        assert pyadvent.restore(bot.link()).view.room == 7
        for refused in ("dance", "type a\nself"):
            with pytest.raises(botbasic.RequestError):
                bot.request(refused)
        assert bot.aim(bot.mapToRunTimeEntity(flower)) and not bot.step(0)
        bot.back(-9, 1)
        assert (bot.health(), bot.getpos(), bot.done(), bot.score()) == (0, None, True, 0)
    with pytest.raises(pyadvent.Error, match="closed"):
        bot.health()


def test_the_example_bot_maps_the_garden(port, capsys):
    assert explorer.main(["--port", str(port)]) == 0
    drawing, key = capsys.readouterr().out.split("\n\n")
    assert drawing.splitlines() == [
        "      1-----2",
        "      |",
        "3-----4-----5",
        "      |",
        "      7",
        "      |",
        "      8",
    ]
    assert "  7 Garden: n 4, s 8, w death" in key.splitlines()


def test_the_example_bot_finds_every_room_of_a_random_chisel_map():
    program = pyadvent.Program("maze", [("maze.pen", write_pen(generate(Settings(seed=3))))])
    with serving(program) as server, botbasic.bot(HOST, "explorer", ports=[server.port]) as bot:
        rooms = explorer.explore(bot)
    found = {(start, end) for start, room in rooms.items() for end in room.exits.values()}
    assert found == {(way.start, way.end) for way in Env(program).job.view.passages()}
