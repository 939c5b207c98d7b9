import os
import uuid
from contextlib import ExitStack, closing

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import create_engine, make_url, text

import pyadvent
from pyadvent_server.app import create_app
from pyadvent_server.database import Database
from pyadvent_server.settings import Settings


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'server.db'}"
        return
    address = os.environ.get("PYADVENT_TEST_POSTGRES_URL")
    if not address:
        pytest.skip("set PYADVENT_TEST_POSTGRES_URL to a PostgreSQL where tests may make databases")
    url = make_url(address)
    engine = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    name = f"pyadvent_test_{uuid.uuid4().hex}"
    with engine.connect() as connection:
        connection.execute(text(f"CREATE DATABASE {name}"))
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.execute(text(f"DROP DATABASE {name} WITH (FORCE)"))
    engine.dispose()


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


@pytest.fixture
def new_client(database_url):
    """Starts the application on the test's database, with these settings, and is its client."""
    with ExitStack() as stack:

        def start(sender="192.0.2.1", **settings):
            app = create_app(Settings(database_url=database_url, **settings))
            return stack.enter_context(TestClient(app, client=(sender, 1)))

        yield start


@pytest.fixture(scope="session")
def save():
    job = pyadvent.start("cave", clock="1977-06-04T12:00")
    job.send("no")
    return job.save()
