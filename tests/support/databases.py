"""An empty database of each kind. Import the fixtures into a conftest.py: `location` runs a test on both."""

import os
import uuid
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy import NullPool, create_engine, make_url

from floorcall.store import Store

DATABASE = "floorcall.sqlite3"


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """What `Store.open` takes: a data folder that does not exist yet, or the URL of an empty database."""
    return tmp_path / "room" if request.param == "sqlite" else request.getfixturevalue("postgres_url")


def migrated(folder):
    """The folder, with the room's tables in it. Copying them is quicker than migrating."""
    if isinstance(folder, Path) and not (folder / DATABASE).exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / DATABASE).write_bytes(_sqlite_template())
    return folder


@cache
def _sqlite_template():
    with TemporaryDirectory() as folder:
        Store.open(Path(folder)).close()
        return Path(folder, DATABASE).read_bytes()


@pytest.fixture
def postgres_url():
    with _database() as url:
        yield url


@pytest.fixture(scope="session")
def postgres_template():
    """Copying it is quicker than migrating."""
    with _database() as url:
        Store.open(url).close()
        yield make_url(url).database


@pytest.fixture
def postgres_room(postgres_template):
    """The URL of a database that has the room's tables, and nothing in them."""
    with _database(postgres_template) as url:
        yield url


@contextmanager
def _database(template="template1"):
    server = os.environ.get("FLOORCALL_TEST_POSTGRES")
    if not server:
        stop = pytest.fail if os.environ.get("FLOORCALL_TEST_STRICT") == "1" else pytest.skip
        stop("set FLOORCALL_TEST_POSTGRES to the URL of a PostgreSQL server on which tests may create databases")
    name = f"floorcall_test_{uuid.uuid4().hex}"
    with direct_connection(server) as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
    yield make_url(server).set(database=name).render_as_string(hide_password=False)
    with direct_connection(server) as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def store(location):
    with Store.open(location) as opened:
        yield opened


@contextmanager
def direct_connection(location):
    """A connection that goes around the store and commits each statement, for looking at rows or damaging them."""
    if isinstance(location, str):
        url = make_url(location).set(drivername="postgresql+psycopg")
    else:
        url = f"sqlite:///{location / DATABASE}"
    with create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as connection:
        yield connection
