"""A load run on loopback: many clients store saves while a worker is killed."""

import os
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from json import loads
from typing import NamedTuple

from pyadvent.job import saves


class Outcome(NamedTuple):
    acknowledged: dict[str, bytes]
    refused: Counter


def numbered(save, number):
    """A different save for each number."""
    return saves.write(saves.read(save)._replace(extra={"number": number}))


def store_under_load(live, save, clients, saves_each):
    """Each client stores its saves in turn. Halfway through, one worker gets `kill -9`."""
    acknowledged, refused = {}, Counter()
    victim = next(pid for pid, line in live.children().items() if "spawn_main" in line)
    halfway = threading.Event()

    def client(first):
        for number in range(first, first + saves_each):
            content = numbered(save, number)
            connection = HTTPConnection("127.0.0.1", live.port, timeout=60)
            try:
                connection.request("POST", "/api/saves", content)
                response = connection.getresponse()
                if response.status == 200:
                    acknowledged[loads(response.read())["id"]] = content
                else:
                    refused[response.status] += 1
            except (OSError, HTTPException):
                refused["no answer"] += 1
            connection.close()
            if len(acknowledged) >= clients * saves_each // 2:
                halfway.set()

    with ThreadPoolExecutor(clients) as pool:
        running = pool.map(client, range(0, clients * saves_each, saves_each))
        assert halfway.wait(120), refused
        os.kill(victim, signal.SIGKILL)
        list(running)
    return Outcome(acknowledged, refused)
