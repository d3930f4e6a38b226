import socket
import subprocess
import sys
import traceback
from contextlib import ExitStack

import pytest
from sqlalchemy import inspect

from floorcall.store import Append, Commit, NewEvent, Store, StoreError
from floorcall.store.location import locate
from floorcall.store.migrations import VERSION_TABLE
from floorcall.store.schema import metadata
from tests.support.databases import direct_connection

OPENED = Commit(1, [Append("table/a", 0, [NewEvent("opened", b"")])])


def mode(path):
    return path.stat().st_mode & 0o777


def refusal(location, **options):
    """Everything that a traceback would print of the error."""
    with pytest.raises(StoreError) as failure:
        Store.open(location, **options)
    return "".join(traceback.format_exception(failure.value, limit=0))


def described(connection):
    inspector = inspect(connection)
    parts = ("columns", "pk_constraint", "foreign_keys", "indexes", "check_constraints")
    return {
        (table, part): sorted(map(repr, found)) if isinstance(found, list) else found
        for part in parts
        for (_, table), found in getattr(inspector, f"get_multi_{part}")().items()
        if table != VERSION_TABLE
    }


def test_the_migrated_schema_equals_the_metadata(location):
    Store.open(location).close()
    with direct_connection(location) as connection:
        migrated = described(connection)
        metadata.drop_all(connection)
        metadata.create_all(connection)
        assert migrated == described(connection)
    assert {table for table, _ in migrated} == set(metadata.tables)


def test_a_missing_room_is_not_created_unless_asked(location, tmp_path):
    for _ in range(2):
        assert "There is no room" in refusal(location, create=False)
    assert not any(tmp_path.iterdir())


def test_a_database_from_a_newer_version_is_refused(location, sql):
    sql(f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    assert "newer version of floorcall" in refusal(location)


OPEN_ON_CUE = """
import sys
from floorcall.store import *

print("ready", flush=True)
location = input()
with Store.open(location) as store:
    store.commit(Commit(1, [Append(sys.argv[1], 0, [NewEvent("opened", b"")])])).result()
"""


@pytest.mark.slow
def test_several_processes_may_open_a_new_database_at_once(location):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        processes = [
            stack.enter_context(subprocess.Popen([sys.executable, "-c", OPEN_ON_CUE, n], **pipes)) for n in "abc"
        ]
        for process in processes:
            process.stdout.readline()
        for process in processes:
            print(location, file=process.stdin, flush=True)
        assert [process.wait(60) for process in processes] == [0, 0, 0]
    with Store.open(location, create=False) as store:
        assert sorted(store.streams("")) == ["a", "b", "c"]


@pytest.mark.parametrize("made_beforehand", [False, True])
def test_the_data_folder_is_private(tmp_path, made_beforehand):
    folder = tmp_path / "100% room?"
    if made_beforehand:
        folder.mkdir(0o755)
    with Store.open(str(folder)) as store:
        store.commit(OPENED).result()
        assert mode(folder) == 0o700
        assert {file.name: mode(file) for file in folder.iterdir()} == {
            f"floorcall.sqlite3{suffix}": 0o600 for suffix in ("", "-wal", "-shm")
        }


def test_a_folder_with_other_things_keeps_its_mode_but_the_database_does_not(tmp_path):
    (tmp_path / "notes.txt").touch()
    tmp_path.chmod(0o755)
    file = tmp_path / "room.db"
    with Store.open(f"sqlite:///{file}") as store:
        store.commit(OPENED).result()
    file.chmod(0o644)
    with Store.open(f"sqlite:///{file}", create=False) as store:
        assert store.version("table/a") == 1
    assert (mode(tmp_path), mode(file)) == (0o755, 0o600)


def test_sqlite_is_set_for_durability(tmp_path):
    Store.open(tmp_path).close()
    database = locate(tmp_path, create=False)
    expected = {"journal_mode": "wal", "synchronous": 2, "foreign_keys": 1, "busy_timeout": 20_000}
    with database.writing() as connection:
        assert {name: connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in expected} == expected
    database.close()


def test_a_file_that_is_not_a_database_is_named_and_left_alone(tmp_path):
    file = tmp_path / "floorcall.sqlite3"
    file.write_text("shopping list\n" * 20)
    assert f"{file}: file is not a database" in refusal(tmp_path)
    assert "not a folder" in refusal(file)
    assert file.read_text() == "shopping list\n" * 20


@pytest.mark.parametrize("form", ["postgresql://ann:hunter2@{}/room", "postgres://ann@{}/room?password=hunter2"])
def test_an_unreachable_server_is_named_without_the_password(form):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        message = refusal(form.format(address))
    assert f"postgresql://ann@{address}/room: connection" in message
    assert "hunter2" not in message


@pytest.mark.parametrize(
    "url",
    [
        "mysql://ann:hunter2@host/room",
        "postgresql:/ann:hunter2@host/room",
        "postgresql://ann:hunter2/room",
        "postgresql://ann:x@hunter2@host/room",
        "dbname=room password=hunter2",
        "sqlite://",
        "sqlite:///:memory:",
    ],
)
def test_an_unusable_url_is_refused_without_being_repeated(url, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "psycopg", None)  # so that no mistake here can reach a server
    message = refusal(url)
    assert "Use postgresql://" in message
    assert "hunter2" not in message


def test_postgres_without_its_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "floorcall[postgres]" in refusal("postgresql://ann:hunter2@host/room")
