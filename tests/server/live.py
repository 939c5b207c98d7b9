"""Real servers on loopback, for tests and benchmarks."""

import os
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import psutil

START_SECONDS = 180


class Live:
    """A server process, and its workers. `url` has no slash at the end.

    The command takes a port as its last word. The system chooses it, so no other test can have it.
    """

    def __init__(self, command, settings, log=None):
        self.log = log
        self.port = 0
        self.command = [sys.executable, *map(str, command)]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("PYADVENT_")}
        self.environment = {**inherited, "PYTHONPATH": os.pathsep.join(sys.path), **settings}

    def start(self):
        command = [*self.command, str(self.port)]
        self.process = subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=self.log, text=True
        )
        announced = re.search(r"(http://127\.0\.0\.1:(\d+))", self.process.stdout.readline())
        assert announced, f"{' '.join(command)} did not start"
        self.url, self.port = announced[1], int(announced[2])
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=START_SECONDS)) as probe:
            probe.request("HEAD", "/healthz")
            probe.getresponse()
        return self

    def private_link(self):
        """The second address that `pyadvent serve` prints, if a program has been imported."""
        return self.process.stdout.readline().split()[-1]

    def kill(self):
        """As `kill -9`, with no chance to tidy up. `start()` brings it back on the same port."""
        if self.process.returncode is None:
            children = self.children() if "--workers" in self.command else {}
            self.process.kill()
            for pid in children:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            self.process.wait()
        self.process.stdout.close()

    def children(self):
        """The command line of each process that this one has started, by its id."""
        lines = {}
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                lines[child.pid] = " ".join(child.cmdline())
        return lines


@contextmanager
def _running(live):
    try:
        yield live.start()
    finally:
        live.kill()


def serving(home, *options, before="", **settings):
    """`pyadvent serve` with its data in `home`. `database_url=` sets PYADVENT_DATABASE_URL, etc.

    `before` is Python that the server's process runs first.
    """
    program = f"{before}\nimport runpy; runpy.run_module('pyadvent', run_name='__main__')"
    start = ["-c", program] if before else ["-m", "pyadvent"]
    command = [*start, "serve", "--no-open", *options, "--port"]
    named = {f"PYADVENT_{name.upper()}": str(v) for name, v in {"home": home, **settings}.items()}
    return _running(Live(command, named))


def serving_folder(folder):
    """A plain static host."""
    command = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", folder]
    return _running(Live(command, {}, log=subprocess.DEVNULL))
