"""A server of the test's own, on a port that the system picks, and a bot that is only a socket."""

import asyncio
import contextlib
import socket
import threading

from pyadvent.bots import Env
from pyadvent.bots.rpc.server import Limits, Server

HOST = "127.0.0.1"


@contextlib.contextmanager
def serving(program="garden", seed=1, ports=(0,), clock=None, **limits):
    server = Server(Env(program, seed, clock=clock), ports, Limits(**limits))
    stop = threading.Event()

    async def serve():
        task = asyncio.create_task(server.serve())
        await asyncio.to_thread(stop.wait)
        task.cancel()

    thread = threading.Thread(target=lambda: asyncio.run(serve()))
    thread.start()
    try:
        yield server
    finally:
        stop.set()
        thread.join()


class RawClient(contextlib.AbstractContextManager):
    def __init__(self, port):
        self.port = port
        self.socket = socket.create_connection((HOST, port), timeout=60)
        self._replies = self.socket.makefile("rb")

    def read(self):
        """None once the server has closed."""
        line = self._replies.readline()
        return line.decode("ascii").removesuffix("\n") if line else None

    def ask(self, request):
        self.socket.sendall(request.encode() + b"\n")
        return self.read()

    def __exit__(self, *exception):
        self._replies.close()
        self.socket.close()


def ask_once(port, request):
    with RawClient(port) as wire:
        return wire.ask(request)


def join(port, name="python_doommarine_mp_1"):
    return RawClient(int(ask_once(int(ask_once(port, "super")), name)))
