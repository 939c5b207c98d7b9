"""The database is locked or frozen. The server's time limits are shortened, to keep tests quick."""

import asyncio
import select
import socket
import socketserver
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import make_url, text

from pyadvent import Error
from pyadvent_server.app import create_app
from pyadvent_server.database import Unavailable, deadline
from pyadvent_server.database.postgresql import ANSWER_SECONDS
from pyadvent_server.keys import server_key
from pyadvent_server.settings import Settings
from pyadvent_server.sms.conversation import Conversation
from tests.server.load import numbered
from tests.server.sms.texting import TOKEN, Texter, contents, journals

LIMIT = 1
only_postgresql = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


@contextmanager
def short_limits():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pyadvent_server.database.WAIT_SECONDS", LIMIT)
        patch.setattr("pyadvent_server.app.HEALTH_SECONDS", LIMIT / 5)
        patch.setattr("pyadvent_server.sms.handler.MESSAGE_SECONDS", LIMIT)
        yield


def assert_refused_while_the_page_is_served(phone, save):
    """More requests than a worker has threads. One after another, they would take a minute."""
    client = phone.client
    contents = [numbered(save, number) for number in range(45)]
    with short_limits(), ThreadPoolExecutor(60) as pool:
        requests = [pool.submit(client.post, "/api/saves", content=one) for one in contents]
        requests += [pool.submit(phone.post, phone.form(body)) for body in ["no"] * 12 + ["forget"]]
        assert client.get("/").status_code == 200
        assert client.get("/healthz").status_code == 503
        assert {request.result(timeout=6).status_code for request in requests} == {503}


def assert_recovered(phone, save, database_url):
    """Nothing that was refused is stored later, when the database comes back."""
    assert "END OF A ROAD" in phone.send("n")
    assert phone.client.get("/healthz").status_code == 200
    stored = phone.client.post("/api/saves", content=save).json()["id"]
    assert [row.id for row in contents(database_url)["saves"]] == [stored]
    assert journals(database_url) == [["n"]]


def test_a_locked_database(new_client, database, database_url, save):
    phone = Texter(new_client(twilio_auth_token=TOKEN))
    phone.send("hello")
    with database.backend.transaction() as other:  # On SQLite, this takes the write lock.
        if other.dialect.name == "postgresql":
            other.execute(text("LOCK TABLE saves, sms_games"))
        assert_refused_while_the_page_is_served(phone, save)
    assert_recovered(phone, save, database_url)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_text_is_refused_before_twilio_stops_waiting_for_it(
    new_client, database, database_url, monkeypatch
):
    """Otherwise the last try could be stored unanswered, and the player would send it again."""
    monkeypatch.setattr("pyadvent_server.sms.handler.MESSAGE_SECONDS", 0.2)
    phone = Texter(new_client(twilio_auth_token=TOKEN))
    with ThreadPoolExecutor(1) as twilio, database.backend.transaction():
        assert twilio.submit(phone.post, phone.form("hello")).result(timeout=5).status_code == 503
    assert phone.client.get("/healthz").status_code == 200  # Comes after the refused write.
    assert journals(database_url) == []


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_full_disk_is_unhealthy(database, empty_home):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        with pytest.raises(Unavailable):
            asyncio.run(database.check())
        with pytest.raises(Error, match="Cannot use"):
            server_key(Settings())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    asyncio.run(database.check())
    server_key(Settings())  # No empty file was left behind.


class Relay(socketserver.ThreadingTCPServer):
    """Stands between the server and PostgreSQL. A frozen connection stays open, and silent."""

    daemon_threads = True

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), None)
        self.upstream = upstream
        self.frozen = False
        self.stuck = set()

    def finish_request(self, client, _):
        with socket.create_connection(self.upstream) as server, suppress(ConnectionError):
            other_end = {client: server, server: client}
            while True:
                [source, *_] = select.select(list(other_end), [], [])[0]
                if self.frozen:
                    break
                if not (data := source.recv(65536)):
                    return
                other_end[source].sendall(data)
        self.stuck.add(client)
        with suppress(ConnectionError):
            while client.recv(65536):  # It never thaws, so the server has to give it up.
                pass
        self.stuck.remove(client)


@only_postgresql
def test_a_frozen_postgresql(database, database_url, save, monkeypatch):
    with database.backend.transaction() as connection:
        info = connection.connection.driver_connection.info
        relay = Relay((info.host, info.port))
    monkeypatch.setattr("pyadvent_server.database.postgresql.ANSWER_SECONDS", 2 * LIMIT)
    monkeypatch.setattr("pyadvent_server.database.postgresql.WAIT_SECONDS", 2 * LIMIT)
    url = make_url(database_url).set(host="127.0.0.1", port=relay.server_address[1])
    settings = Settings(database_url=url.render_as_string(False), twilio_auth_token=TOKEN)
    threading.Thread(target=relay.serve_forever, daemon=True).start()
    with relay, TestClient(create_app(settings)) as client:
        phone = Texter(client)
        phone.send("hello")
        relay.frozen = True
        assert_refused_while_the_page_is_served(phone, save)
        relay.frozen = False
        assert_recovered(phone, save, database_url)
        give_up = time.monotonic() + 10
        while relay.stuck:
            assert time.monotonic() < give_up, "a thread is blocked for good"
            time.sleep(0.05)
    relay.shutdown()


@only_postgresql
def test_postgresql_ends_a_wait_for_a_lock_before_we_would_close_the_connection(database):
    with database.backend.transaction() as connection:
        setting = text("SELECT setting FROM pg_settings WHERE name = 'lock_timeout'")
        assert 0 < int(connection.scalar(setting)) < ANSWER_SECONDS * 1000


def test_a_write_that_ends_after_its_caller_gave_up_is_rolled_back(database):
    gave_up, worked = threading.Event(), threading.Event()

    def slow_write(connection):
        connection.execute(text("UPDATE storage SET used_bytes = 7"))
        worked.set()
        gave_up.wait(30)

    async def write_then_read():
        with pytest.raises(Unavailable):
            async with deadline(0.2):
                await database.write(slow_write)
        assert worked.wait(30)
        gave_up.set()
        used = text("UPDATE storage SET id = id RETURNING used_bytes")  # Waits for the first.
        return await database.write(lambda connection: connection.scalar(used))

    assert asyncio.run(write_then_read()) == 0


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_turn_may_take_longer_than_the_wait_for_the_database(new_client, monkeypatch):
    phone, answer = Texter(new_client(twilio_auth_token=TOKEN)), Conversation.answer
    monkeypatch.setattr(Conversation, "answer", lambda *given: time.sleep(LIMIT) or answer(*given))
    with short_limits():
        assert "WELCOME" in phone.send("hello")


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_forget_does_not_wait_for_a_backup(new_client, database):
    phone = Texter(new_client(twilio_auth_token=TOKEN))
    with database.backend.engine.connect() as backup:
        backup.exec_driver_sql("BEGIN")
        backup.exec_driver_sql("SELECT * FROM storage").all()
        phone.send("hello")
        assert "erased" in phone.send("forget")
