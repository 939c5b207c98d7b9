"""`pyadvent bots` as a process that is told to stop."""

import os
import subprocess
import sys

from pyadvent.bots import botbasic

MAP = """ROOM 1
WALL 1 1 1 6  1 6 6 6  6 6 6 1  6 1 1 1
SPAWN PLAYER AT 3 3
END
END.
"""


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
