"""Clients that send nothing, read nothing, or are too many, against real uvicorn."""

import logging
import select
import socket
import time
from contextlib import ExitStack, suppress
from http.client import HTTPResponse

import httpx

from pyadvent_server import log
from pyadvent_server.site import built_site
from tests.server.live import serving

SHORT_TIMEOUTS = """
from pyadvent_server import connections
connections.HEADER_SECONDS = connections.STALL_SECONDS = 1
connections.CHECK_SECONDS = 0.1
"""
FEW_DESCRIPTORS = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))"
GET = b"GET /%s HTTP/1.1\r\nHost: cave\r\n\r\n"
POST = b"POST /api/saves HTTP/1.1\r\nHost: cave\r\nContent-Length: %d\r\n\r\n"


def connect(stack, live, first_bytes=b""):
    client = stack.enter_context(socket.create_connection(("127.0.0.1", live.port), timeout=30))
    client.sendall(first_bytes)
    return client


def largest_file():
    return max(built_site().rglob("*.wasm"), key=lambda file: file.stat().st_size)


def get(file):
    return GET % file.relative_to(built_site()).as_posix().encode()


def is_closed(client):
    try:
        while select.select([client], [], [], 0)[0]:
            if not client.recv(2**20):
                return True
    except ConnectionError:
        return True
    return False


def test_a_client_that_stalls_is_disconnected_and_a_slow_one_is_not(tmp_path, save, capfd):
    wasm = largest_file()
    with serving(tmp_path, before=SHORT_TIMEOUTS) as live, ExitStack() as stack:
        not_reading = connect(stack, live, get(wasm) * 3)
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


def test_a_slow_download_is_not_cut_off(tmp_path):
    """The system's send buffer can hold megabytes, and hide that the client is taking them."""
    wasm = largest_file()
    with serving(tmp_path, before=SHORT_TIMEOUTS) as live, ExitStack() as stack:
        response = HTTPResponse(connect(stack, live, get(wasm)))
        response.begin()
        received = 0
        for _ in range(25):
            received += len(response.read(40_000))
            time.sleep(0.1)
        assert received + len(response.read()) == wasm.stat().st_size


def test_an_upload_may_pause_for_longer_than_headers_may(tmp_path, save):
    before = f"{SHORT_TIMEOUTS}connections.STALL_SECONDS = 60"
    with serving(tmp_path, before=before) as live, ExitStack() as stack:
        client = connect(stack, live, POST % len(save) + save[:10])
        time.sleep(1.5)
        client.sendall(save[10:])
        assert client.recv(100).startswith(b"HTTP/1.1 200")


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
