import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from subprocess import PIPE, Popen

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url, text

import pyadvent
from pyadvent_server.database import Database
from pyadvent_server.tables import metadata
from tests.server.live import serving
from tests.server.load import store_under_load
from tests.server.sms.texting import TOKEN, Texter, contents

FROZEN = Path(__file__).parent / "frozen"
FROZEN_KEY = "the key of the frozen database, 0.1.0"
FROZEN_ID = "hcrv4dr46ar4sypdujprblydil"
FROZEN_SMS_ID = "nyg4jg5tebe5pmvqqaxdvespa6"


def test_no_acknowledged_save_is_lost_to_kill_9(tmp_path, database_url, save, new_client):
    settings = {"database_url": database_url, "saves_per_minute": 10**6}
    with serving(tmp_path, "--workers", 2, **settings) as live:
        outcome = store_under_load(live, save, clients=50, saves_each=8)
        # Only the requests that the dead worker was holding may go unanswered.
        assert set(outcome.refused) <= {"no answer"}
        assert len(outcome.acknowledged) >= 50 * 7
        live.kill()
    client = new_client()
    stored = {id: client.get(f"/api/saves/{id}").content for id in outcome.acknowledged}
    assert stored == outcome.acknowledged


def test_the_migrations_make_the_tables(database):
    with database.backend.transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


START_ON_CUE = """
import sys
from pyadvent_server.database import Database
from pyadvent_server.sms.key import open_key
from pyadvent_server.store import SaveStore
print(flush=True)
sys.stdin.read()
database = Database(sys.argv[1])
SaveStore(database, 1)
open_key(None, database)
"""


def test_workers_may_start_together_on_an_empty_database(database_url, empty_home):
    url = make_url(database_url)
    if url.get_backend_name() == "postgresql":
        with psycopg.connect(database_url) as connection:
            isolation = "default_transaction_isolation = 'repeatable read'"
            connection.execute(f"ALTER DATABASE {url.database} SET {isolation}")
    command = [sys.executable, "-c", START_ON_CUE, database_url]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    workers = [Popen(command, stdin=PIPE, stdout=PIPE, env=environment) for _ in range(3)]
    for worker in workers:
        with worker.stdout:
            worker.stdout.readline()
    for worker in workers:
        worker.stdin.close()
    assert [worker.wait() for worker in workers] == [0, 0, 0]


@pytest.fixture
def first_release(database_url):
    url = make_url(database_url)
    dump = (FROZEN / f"0.1.0-{url.get_backend_name()}.sql").read_text()
    if url.get_backend_name() == "sqlite":
        with closing(sqlite3.connect(url.database)) as connection:
            connection.executescript(dump)
    else:
        with psycopg.connect(database_url) as connection:
            connection.execute(dump)


def test_a_database_of_the_first_release_opens(first_release, new_client):
    client = new_client()
    content = client.get(f"/api/saves/{FROZEN_ID}").content
    assert pyadvent.restore(content).output == "FROZEN 3\n"
    assert client.post("/api/saves", content=content).json()["id"] == FROZEN_ID


def test_an_sms_game_of_the_first_release_goes_on(first_release, database_url, new_client):
    phone = Texter(new_client(twilio_auth_token=TOKEN, sms_key=FROZEN_KEY))
    assert phone.send("anything", MessageSid="SM-frozen").endswith(FROZEN_SMS_ID)
    assert phone.send("link").endswith(FROZEN_SMS_ID)
    assert "FROZEN 3" in phone.send("undo")
    assert "FROZEN 3" in phone.send("start")
    phone.send("forget")
    left = {name: rows for name, rows in contents(database_url).items() if rows}
    assert left.keys() == {"saves", "storage", "allowances", "sms_key"}
    assert [save.id for save in left["saves"]] == [FROZEN_ID]


def test_a_database_of_a_later_release_is_left_alone(database_url, database):
    with database.backend.transaction() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = 'later'"))
    with pytest.raises(pyadvent.Error, match="belongs to a newer pyadvent"):
        Database(database_url)
