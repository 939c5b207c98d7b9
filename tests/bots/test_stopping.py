"""The signals that stop a long command."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from pyadvent.bots import botbasic
from pyadvent.cli.stopping import on_stop

MAP = """ROOM 1
WALL 1 1 1 6  1 6 6 6  6 6 6 1  6 1 1 1
SPAWN PLAYER AT 3 3
END
END.
"""


@contextmanager
def hanging_up(handler):
    before = signal.signal(signal.SIGHUP, handler)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.parametrize("is_nohup", [False, True])
def test_a_closed_terminal_stops_a_command_unless_it_is_under_nohup(is_nohup):
    numbers, noted = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], []
    with hanging_up(signal.SIG_IGN if is_nohup else print), on_stop(lambda n, _: noted.append(n)):
        for number in numbers:
            signal.raise_signal(number)
    assert noted == numbers[: 2 if is_nohup else 3]


def test_sigterm_leaves_no_temporary_pen(tmp_path):
    source, temporary = tmp_path / "room.pen", tmp_path / "temporary"
    source.write_text(MAP)
    temporary.mkdir()
    command = [sys.executable, "-m", "pyadvent", "bots", source, "--port", "0"]
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            port = int(server.stdout.readline().split(":")[1].split()[0])
            with botbasic.bot("127.0.0.1", "bot", ports=[port], timeout=30) as bot:
                assert bot.request("tag penmap") in map(str, temporary.glob("*/*.pen"))
        finally:
            server.terminate()
        assert server.wait(30) == 0
    assert not list(temporary.iterdir())
