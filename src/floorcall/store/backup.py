"""A room in one file that either database can read: gzipped lines of JSON.

A heading comes first, then each table's name followed by its rows, and last the SHA-256 of all the lines before it.
"""

import gzip
import os
import zlib
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, Table, select

from floorcall.store.database import Database
from floorcall.store.errors import StoreError
from floorcall.store.migrations import revisions
from floorcall.store.schema import heartbeat, metadata, transfers

_ROWS_AT_ONCE = 1000
_LONGEST_LINE = 64 * 2**20
_TABLES = {str(table.name): table for table in metadata.sorted_tables}  # a row comes after those that it refers to
_COLUMNS = {name: [str(column.name) for column in table.columns] for name, table in _TABLES.items()}
_GZIP = b"\x1f\x8b"


class _Heading(Struct, tag="floorcall backup"):
    schema: str  # the last migration run, from which a later version can carry on
    columns: dict[str, list[str]]


class _Start(Struct, tag="table"):
    name: str


class _End(Struct, tag="end"):
    sha256: str


def back_up(database: Database, file: Path) -> Counter[str]:
    """Write one snapshot, for its owner's eyes only, and count each table's rows. The file appears only once whole."""
    counts: Counter[str] = Counter()
    try:
        if file.exists():
            raise StoreError(f"{file} is already there, and a backup never replaces a file. Choose another name.")
        with NamedTemporaryFile(dir=file.parent, prefix=".floorcall-", delete=False) as draft:
            try:
                with database.reading() as connection, gzip.GzipFile("", "wb", 6, draft) as packed:
                    checksum = sha256()
                    for item in _snapshot(connection, counts):
                        checksum.update(line := msgspec.json.encode(item) + b"\n")
                        packed.write(line)
                    packed.write(msgspec.json.encode(_End(checksum.hexdigest())) + b"\n")
                draft.flush()
                os.fsync(draft.fileno())
                draft.close()
                Path(draft.name).replace(file)
            finally:
                draft.close()
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot write {file}: {error.strerror}.") from None
    return counts


def check_backup(file: Path) -> Counter[str]:
    """Read it to its end and count each table's rows, or raise `StoreError` with what is wrong."""
    return Counter(table.name for table, _ in _rows(file))


def restore(database: Database, file: Path) -> None:
    """Fill an empty room in one transaction, which a fault anywhere in the file undoes."""
    with database.writing() as connection:
        database.hold_writers(connection, *_TABLES.values())
        if any(connection.execute(select(each).limit(1)).first() for each in _TABLES.values() if each is not heartbeat):
            raise StoreError(f"{database.name} already holds a room. Restore to a new folder or an empty database.")
        connection.execute(heartbeat.delete())
        for table, rows in groupby(_rows(file), itemgetter(0)):
            while some := [dict(zip(_COLUMNS[table.name], row, strict=True)) for _, row in islice(rows, _ROWS_AT_ONCE)]:
                connection.execute(table.insert(), some)
        database.resume_numbering(connection, transfers.c.id)


def _snapshot(connection: Connection, counts: Counter[str]) -> Iterator[object]:
    yield _Heading(revisions()[0], _COLUMNS)
    for name, table in _TABLES.items():
        yield _Start(name)
        query = select(table).order_by(*table.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
        for row in connection.execute(query):
            counts[name] += 1
            yield tuple(row)


def _rows(file: Path) -> Iterator[tuple[Table, tuple[Any, ...]]]:
    try:
        with file.open("rb") as stored:
            # A browser or an archive tool may have unpacked it on its way.
            source = gzip.GzipFile(fileobj=stored) if stored.peek().startswith(_GZIP) else stored
            yield from _parse(file, iter(lambda: source.readline(_LONGEST_LINE), b""))
    except (EOFError, gzip.BadGzipFile, zlib.error, msgspec.DecodeError, UnicodeError, KeyError):
        raise StoreError(f"{file} is damaged or cut short. Use another copy.") from None
    except OSError as error:
        raise StoreError(f"Cannot read {file}: {error.strerror}.") from None


def _parse(file: Path, lines: Iterator[bytes]) -> Iterator[tuple[Table, tuple[Any, ...]]]:
    first = next(lines, b"")
    try:
        heading = msgspec.json.decode(first, type=_Heading)
    except (msgspec.DecodeError, UnicodeError):
        raise StoreError(f"{file} is not a backup that `floorcall backup` made.") from None
    if heading.schema not in revisions():
        raise StoreError(f"{file} was made by a newer version of floorcall. Upgrade floorcall to restore it.")
    if heading.columns != _COLUMNS:
        raise StoreError(f"{file} has other tables than its version of floorcall had. Use another copy.")
    decoders = {name: _row_decoder(table) for name, table in _TABLES.items()}
    checksum, name = sha256(first), ""
    for line in lines:
        if line.startswith(b"["):
            yield _TABLES[name], decoders[name].decode(line)
        elif isinstance(marker := msgspec.json.decode(line, type=_Start | _End), _Start):
            name = marker.name
        elif marker.sha256 == checksum.hexdigest() and not next(lines, b""):
            return
        else:
            raise StoreError(f"{file} has been changed since it was made: its checksum is wrong. Use another copy.")
        checksum.update(line)
    raise EOFError


def _row_decoder(table: Table) -> msgspec.json.Decoder[Any]:
    kinds = [column.type.python_type | None if column.nullable else column.type.python_type for column in table.columns]
    return msgspec.json.Decoder(tuple.__class_getitem__(tuple(kinds)))
