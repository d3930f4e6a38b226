"""Reading a whole room as it stood at one moment, a page at a time, without writing to it or holding anybody up.

The moment is that at which the streams' heads were read. Events never change and a transfer is committed with its
event, so whatever lies at or below those heads is a snapshot, and no transaction need stay open.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from sqlalchemy import ColumnElement, LargeBinary, Select, exists, func, select

from floorcall.store import migrations
from floorcall.store.database import Database
from floorcall.store.errors import StoreError
from floorcall.store.location import locate
from floorcall.store.records import Head, StoredEvent
from floorcall.store.schema import documents, events, secrets, streams, transfers
from floorcall.store.store import PAGE_EVENTS, Store

_PAGE_DOCUMENTS = 8  # a night's list of heads can be megabytes long


class LedgerRow(NamedTuple):
    id: int
    stream: str
    version: int
    at_ms: int
    unit: str
    source: str
    target: str
    amount: int
    memo: str


class Survey:
    def __init__(self, database: Database) -> None:
        self._database = database
        with database.reading() as connection:
            heads = select(streams.c.name, streams.c.version, _bytes(streams.c.hash)).order_by(streams.c.name)
            self.heads = {row[0]: Head(*row) for row in connection.execute(heads)}
            self._last_transfer = connection.scalar(select(func.max(transfers.c.id))) or 0
        # The room has no index of transfers by stream, which every commit would pay for. This one lives in a
        # temporary file.
        self._scratch = sqlite3.connect("")
        self._scratch.execute(f"CREATE TABLE ledger ({', '.join(LedgerRow._fields)}, PRIMARY KEY (stream, id))")
        self.store = Store(database)

    @classmethod
    def open(cls, location: Path | str) -> Self:
        """Unlike `Store.open`, it migrates nothing. Raises `StoreError`."""
        database = locate(location, create=False)
        try:
            with database.reading() as connection:
                revision = migrations.stored_revision(connection)
            if revision is None:
                raise StoreError(f"There is no room in {database.name}.")
            if revision != migrations.revisions()[0]:
                raise StoreError(f"{database.name} was written by another version of floorcall. Check it with that.")
            return cls(database)
        except BaseException:
            database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._scratch.close()
        self.store.close()

    def events(self, head: Head) -> Iterator[tuple[StoredEvent, bytes]]:
        """Each with its stored hash."""
        secret = select(_bytes(secrets.c.secret)).where(
            secrets.c.stream == events.c.stream, secrets.c.version == events.c.version
        )
        query = select(
            events.c.version, events.c.kind, events.c.at_ms, _bytes(events.c.body), secret.scalar_subquery()
        ).add_columns(_bytes(events.c.hash))
        query = query.where(events.c.stream == head.stream, events.c.version <= head.version)
        return ((StoredEvent(*row[:-1]), row[-1]) for row in self._pages(query, events.c.version))

    def holds(self, head: Head) -> bool:
        """Whether that event is stored with that hash."""
        if self.heads.get(head.stream) == head:
            return True
        query = select(_bytes(events.c.hash)).where(events.c.stream == head.stream, events.c.version == head.version)
        with self._database.reading() as connection:
            return connection.scalar(query) == head.hash

    def ledger(self) -> Iterator[LedgerRow]:
        """Oldest first. Read it to its end before asking for any one stream's rows."""
        query = select(*(transfers.c[field] for field in LedgerRow._fields))
        insert = f"INSERT OR IGNORE INTO ledger VALUES ({', '.join('?' * len(LedgerRow._fields))})"
        for values in self._pages(query.where(transfers.c.id <= self._last_transfer), transfers.c.id):
            row = LedgerRow(*values)
            head = self.heads.get(row.stream)
            if head and isinstance(row.version, int) and row.version <= head.version:  # the rest are later, or strays
                self._scratch.execute(insert, row)
                yield row

    def ledger_of(self, stream: str) -> Iterator[LedgerRow]:
        rows = self._scratch.execute("SELECT * FROM ledger WHERE stream = ? ORDER BY id", (stream,))
        return map(LedgerRow._make, rows)

    def documents(self) -> Iterator[tuple[str, bytes]]:
        query = select(documents.c.digest, _bytes(documents.c.body))
        return ((name, body) for name, body in self._pages(query, documents.c.digest, _PAGE_DOCUMENTS))

    def strays(self, most: int) -> Iterator[tuple[str, str, int]]:
        """The table, stream and version of each row that lies outside every stream."""
        for table in (events, secrets, transfers):
            inside = exists().where(streams.c.name == table.c.stream, table.c.version.between(1, streams.c.version))
            with self._database.reading() as connection:
                rows = connection.execute(select(table.c.stream, table.c.version).where(~inside).limit(most)).all()
            yield from ((table.name, stream, version) for stream, version in rows)

    def _pages(
        self, query: Select[*tuple[Any, ...]], key: ColumnElement[Any], size: int = PAGE_EVENTS
    ) -> Iterator[Sequence[Any]]:
        """`key` is the query's first column."""
        page = query = query.order_by(key).limit(size)
        while True:
            with self._database.reading() as connection:
                rows = connection.execute(page).all()
            yield from rows
            if len(rows) < size:
                return
            page = query.where(key > rows[-1][0])


def _bytes(column: ColumnElement[bytes]) -> ColumnElement[bytes]:
    """An edit by hand in SQLite leaves text in a column of bytes."""
    return column.cast(LargeBinary)
