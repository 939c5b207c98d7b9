"""Clients that send nothing, read nothing, or are too many, against real uvicorn."""

import logging
import select
import socket
import time
from contextlib import ExitStack, suppress

import httpx

from pyadvent_server import log
from pyadvent_server.site import built_site
from tests.server.live import serving

SHORT_TIMEOUTS = """
from pyadvent_server import connections
connections.REQUEST_SECONDS = connections.SEND_SECONDS = 1
connections.CHECK_SECONDS = 0.1
"""
FEW_DESCRIPTORS = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))"
GET = b"GET /%s HTTP/1.1\r\nHost: cave\r\n\r\n"
POST = b"POST /api/saves HTTP/1.1\r\nHost: cave\r\nContent-Length: %d\r\n\r\n"


def connect(stack, live, first_bytes=b""):
    client = stack.enter_context(socket.create_connection(("127.0.0.1", live.port), timeout=30))
    client.sendall(first_bytes)
    return client


def is_closed(client):
    try:
        while select.select([client], [], [], 0)[0]:
            if not client.recv(2**20):
                return True
    except ConnectionError:
        return True
    return False


def test_a_client_that_stalls_is_disconnected_and_a_slow_one_is_not(tmp_path, save, capfd):
    site = built_site()
    wasm = max(site.rglob("*.wasm"), key=lambda file: file.stat().st_size)
    with serving(tmp_path, before=SHORT_TIMEOUTS) as live, ExitStack() as stack:
        not_reading = connect(stack, live, GET % wasm.relative_to(site).as_posix().encode() * 3)
        silent = {
            "nothing": connect(stack, live),
            "half the headers": connect(stack, live, GET[:20]),
            "half the body": connect(stack, live, POST % 100 + b"half"),
        }
        trickling = {
            "headers": connect(stack, live, b"GET / HTTP/1.1\r\nLong: "),
            "a second request": connect(stack, live, GET % b"" + b"GET / HTTP/1.1\r\nLong: "),
            "a refused body": connect(stack, live, POST % 10**9),
        }
        slow_upload = connect(stack, live, POST % len(save))
        for byte in save[:25]:
            slow_upload.send(bytes([byte]))
            for client in trickling.values():
                with suppress(ConnectionError):
                    client.send(b"x")
            time.sleep(0.1)
        slow_upload.sendall(save[25:])
        assert slow_upload.recv(100).startswith(b"HTTP/1.1 200")
        assert [
            name for name, client in (silent | trickling).items() if not is_closed(client)
        ] == []
        received = 0
        with suppress(ConnectionError):
            while data := not_reading.recv(2**20):
                received += len(data)
        assert received < 3 * wasm.stat().st_size
    assert capfd.readouterr().err == ""


def test_more_connections_than_descriptors_stop_nobody_and_log_one_line(tmp_path, save, capfd):
    with serving(tmp_path, before=FEW_DESCRIPTORS) as live, ExitStack() as stack:
        for first_bytes in [b"", POST % 100] * 200:
            connect(stack, live, first_bytes)
        with httpx.Client(base_url=live.url, trust_env=False, timeout=8) as visitor:
            assert visitor.get("/").status_code == 200
            assert visitor.post("/api/saves", content=save).status_code == 200
    assert capfd.readouterr().err == "WARNING: Over 64 connections: closing those idle longest\n"


def test_the_log_repeats_a_message_once_a_minute(monkeypatch):
    repeats = log.DropRepeats()

    def passes(message, at):
        with monkeypatch.context() as patch:
            patch.setattr(time, "monotonic", lambda: at)
            return repeats.filter(logging.makeLogRecord({"msg": message}))

    passed = [passes(*entry) for entry in [("a", 0), ("a", 59), ("b", 59), ("a", 61), ("b", 61)]]
    assert passed == [True, False, True, True, False]
