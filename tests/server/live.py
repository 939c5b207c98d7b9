"""Real servers on loopback, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

START_SECONDS = 90


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Live:
    """A server process, and its workers. `url` has no slash at the end."""

    def __init__(self, command, port, settings, log=None):
        self.log = log
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.command = [sys.executable, *map(str, command)]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("PYADVENT_")}
        self.environment = {**inherited, "PYTHONPATH": os.pathsep.join(sys.path), **settings}

    def start(self):
        self.process = subprocess.Popen(
            self.command, env=self.environment, stdout=subprocess.DEVNULL, stderr=self.log
        )
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            probe = HTTPConnection("127.0.0.1", self.port, timeout=START_SECONDS)
            with suppress(OSError), closing(probe):
                probe.request("HEAD", "/healthz")
                probe.getresponse()
                return self
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"{' '.join(self.command)} did not start")

    def kill(self):
        """As `kill -9`, with no chance to tidy up. `start()` brings it back on the same port."""
        if self.process.returncode is None:
            children = self.children() if "--workers" in self.command else {}
            self.process.kill()
            for pid in children:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            self.process.wait()

    def children(self):
        """The command line of each process that this one has started, by its id."""
        table = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,ppid=,args="], text=True)
        rows = (row.split(maxsplit=2) for row in table.splitlines())
        return {int(pid): line for pid, parent, line in rows if int(parent) == self.process.pid}


@contextmanager
def _running(live):
    try:
        yield live.start()
    finally:
        live.kill()


def serving(home, *options, **settings):
    """`pyadvent serve` with its data in `home`. `database_url=` sets PYADVENT_DATABASE_URL, etc."""
    port = free_port()
    command = ["-m", "pyadvent", "serve", "--no-open", "--port", port, *options]
    named = {f"PYADVENT_{name.upper()}": str(v) for name, v in {"home": home, **settings}.items()}
    return _running(Live(command, port, named))


def serving_folder(folder):
    """A plain static host."""
    port = free_port()
    command = ["-m", "http.server", "--bind", "127.0.0.1", "--directory", folder, port]
    return _running(Live(command, port, {}, log=subprocess.DEVNULL))
