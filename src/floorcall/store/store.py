"""The store's public face: opening it, committing to it and asking it questions."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Self, TypeVar

from msgspec.structs import astuple
from sqlalchemy import ColumnElement, Connection, Executable, LargeBinary, bindparam, case, false, func, select, tuple_

from floorcall.store.backup import back_up, restore
from floorcall.store.database import Database
from floorcall.store.hashes import CHAIN_START, link
from floorcall.store.labels import find_labelled
from floorcall.store.location import locate
from floorcall.store.migrations import migrate
from floorcall.store.notices import Hear, Notices
from floorcall.store.records import Commit, Head, Loaded, Place, Standing, StoredEvent, StoredTransfer, storable
from floorcall.store.schema import commands, documents, events, heartbeat, secrets, streams, transfers
from floorcall.store.writer import Writer

PAGE_EVENTS = 500
_NAMES_PER_QUERY = 1000
_SECTION_EVENTS = 64  # most sections fit in one such page
_HALF_WORD = 2**32
# Summed in halves, because SQLite's sum() fails past 64 bits.
_HALVES = func.sum(transfers.c.amount // _HALF_WORD), func.sum(transfers.c.amount % _HALF_WORD)
_T = TypeVar("_T")

_RANGE = (
    select(events.c.version, events.c.kind, events.c.at_ms)
    .where(events.c.stream == bindparam("stream"), events.c.version.between(bindparam("first"), bindparam("last")))
    .order_by(events.c.version)
)
# Looked up event by event: a join could be planned as a scan of the stream's whole past.
_SECRET = select(secrets.c.secret).where(secrets.c.stream == events.c.stream, secrets.c.version == events.c.version)
_EVENTS = _RANGE.add_columns(events.c.body, _SECRET.scalar_subquery())
# Cast, because an edit by hand in SQLite leaves text in a column of bytes.
_LINKS = _RANGE.add_columns(events.c.body.cast(LargeBinary), events.c.hash.cast(LargeBinary))
_STANDINGS = select(streams.c.name, streams.c.version, streams.c.deadline_ms).where(
    streams.c.name.in_(bindparam("names"))
)


class Store:
    """A room's records. Every method may be called from any thread; times are the caller's, in milliseconds."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._notices = Notices(database)
        self._writer = Writer(database, self._notices)

    @classmethod
    def open(cls, location: Path | str, *, create: bool = True) -> Self:
        """Open a data folder or a database URL, and bring its schema up to date. Raises `StoreError`."""
        database = locate(location, create=create)
        try:
            migrate(database, create=create)
        except BaseException:
            database.close()
            raise
        return cls(database)

    def close(self) -> None:
        """Store what is queued, then disconnect."""
        self._writer.close()
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def commit(self, commit: Commit) -> Future[None]:
        """Queue a commit. The future resolves once it is durable, or fails with Repeated, Conflict or StoreError."""
        return self._writer.submit(commit)

    def listening(self, hear: Hear) -> AbstractContextManager[None]:
        """Within the block, a thread tells `hear` of other processes' commits, or None if it may have missed some.

        SQLite tells nothing. On PostgreSQL the thread also ends any frozen process's transaction that holds others up.
        """
        return self._notices.listening(hear)

    def beat(self, now_ms: int, gap_ms: int) -> int:
        """Write the heartbeat. After a silence longer than `gap_ms`, first extend all deadlines by it and return it."""
        latest = case((heartbeat.c.at_ms > now_ms, heartbeat.c.at_ms), else_=now_ms)
        ordinary = heartbeat.update().where(heartbeat.c.at_ms >= now_ms - gap_ms).values(at_ms=latest)
        with self._database.writing_at_once() as connection:
            if connection.execute(ordinary).rowcount:
                return 0
        with self._database.writing() as connection:
            last_ms: int | None = connection.execute(select(heartbeat.c.at_ms).with_for_update()).scalar_one()
            silence_ms = 0 if last_ms is None else now_ms - last_ms
            extension_ms = silence_ms if silence_ms > gap_ms else 0
            if extension_ms:
                # Locked in the writers' order, so that neither can deadlock.
                pending = select(streams.c.name).where(streams.c.deadline_ms.is_not(None)).order_by(streams.c.name)
                extend = streams.update().values(deadline_ms=streams.c.deadline_ms + extension_ms)
                connection.execute(extend.where(streams.c.name.in_(pending.with_for_update().correlate(None))))
            if silence_ms >= 0:  # a process with a slow clock must not make a gap for the others to find
                connection.execute(heartbeat.update().values(at_ms=now_ms))
        return extension_ms

    def last_beat(self) -> int | None:
        return self._value(heartbeat.c.at_ms, heartbeat.c.at_ms.is_not(None))

    def load(self, stream: str) -> Loaded:
        """A stream from its last checkpoint on. An unknown stream is at version 0."""
        with self._database.reading() as connection:
            head = connection.execute(select(streams).where(_equals(streams.c.name, stream))).first()
            if head is None:
                return Loaded(0, None, ())
            span = {"stream": stream, "first": head.checkpoint, "last": head.version}
            rows: Sequence[Sequence[Any]] = connection.execute(_EVENTS, span).all()
            return Loaded(head.version, head.deadline_ms, tuple(StoredEvent(*row) for row in rows))

    def version(self, stream: str) -> int:
        return self._value(streams.c.version, _equals(streams.c.name, stream)) or 0

    def standings(self, names: Sequence[str]) -> list[Standing]:
        """Of those of these streams that exist."""
        names = [name for name in names if storable(name)]
        with self._database.reading() as connection:
            return [
                Standing(*row)
                for start in range(0, len(names), _NAMES_PER_QUERY)
                for row in connection.execute(_STANDINGS, {"names": names[start : start + _NAMES_PER_QUERY]})
            ]

    def count_events(self, prefix: str) -> int:
        """In all the streams whose names start with `prefix`."""
        return int(self._value(func.sum(streams.c.version), _starts_with(streams.c.name, prefix)) or 0)

    def history(self, stream: str, without: Collection[str] = ()) -> Iterator[StoredEvent]:
        """The whole stream as it stands now, less any kinds that are not wanted, fetched a page at a time."""
        query = _EVENTS.where(events.c.kind.not_in(without)) if without else _EVENTS
        return (StoredEvent(*row) for row in self._pages(query.limit(PAGE_EVENTS), stream, self.version(stream)))

    def of_kind(self, kind: str, before: Place | None = None) -> Iterator[tuple[Place, bytes]]:
        """The bodies of one kind of event in all streams, newest first, fetched a page at a time."""
        place = events.c.at_ms, events.c.stream, events.c.version
        newest = select(*place, events.c.body).where(_equals(events.c.kind, kind))
        newest = newest.order_by(*(column.desc() for column in place)).limit(PAGE_EVENTS)
        while True:
            query = newest
            if before is not None:  # the first condition is the one that the index can answer
                query = newest.where(events.c.at_ms <= before.at_ms, tuple_(*place) < astuple(before))
            with self._database.reading() as connection:
                rows = connection.execute(query).all()
            for at_ms, stream, version, body in rows:
                before = Place(at_ms, stream, version)
                yield before, body
            if len(rows) < PAGE_EVENTS:
                return

    def labelled(
        self, labels: Collection[str], most: int, before: Place | None = None, since_ms: int = 0
    ) -> list[Place]:
        """The newest events that bear every one of these labels, of which there must be at least one."""
        with self._database.reading() as connection:
            return find_labelled(connection, labels, most, before, since_ms)

    def section(self, place: Place) -> list[StoredEvent]:
        """The event at that place, and those after it in its stream up to the next of its kind."""
        found: list[StoredEvent] = []
        for row in self._pages(_EVENTS.limit(_SECTION_EVENTS), place.stream, self.version(place.stream), place.version):
            event = StoredEvent(*row)
            if found and event.kind == found[0].kind:
                break
            found.append(event)
        return found

    def streams(self, prefix: str) -> list[str]:
        """The names that start with `prefix`, in order of creation."""
        query = select(streams.c.name).where(_starts_with(streams.c.name, prefix))
        with self._database.reading() as connection:
            return list(connection.scalars(query.order_by(streams.c.ordinal, streams.c.name)))

    def answer(self, command_id: str) -> bytes | None:
        return self._value(commands.c.answer, _equals(commands.c.id, command_id))

    def document(self, digest: str) -> bytes | None:
        return self._value(documents.c.body, _equals(documents.c.digest, digest))

    def due(self, until_ms: int) -> list[tuple[str, int]]:
        """Each stream whose deadline is at or before `until_ms`, with that deadline, soonest first."""
        query = select(streams.c.name, streams.c.deadline_ms).where(streams.c.deadline_ms <= until_ms)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(streams.c.deadline_ms, streams.c.name))
            return [(stream, deadline_ms) for stream, deadline_ms in rows]

    def balances(self, unit: str, prefix: str = "") -> dict[str, int]:
        """What each account that starts with `prefix` has received, less what it has paid."""
        balances: Counter[str] = Counter()
        with self._database.reading() as connection:
            for side, sign in ((transfers.c.target, 1), (transfers.c.source, -1)):
                query = select(side, *_HALVES).where(_equals(transfers.c.unit, unit), _starts_with(side, prefix))
                for account, high, low in connection.execute(query.group_by(side)):
                    balances[account] += sign * (int(high) * _HALF_WORD + int(low))
        return dict(sorted(balances.items()))

    def last_transfer(self) -> int:
        """An id at or below which no transfer will ever be added."""
        with self._database.reading() as connection:
            return self._settled(connection)

    def rule_off(self) -> tuple[int, list[Head]]:
        """That id, and every stream's head at the same moment."""
        heads = select(streams.c.name, streams.c.version, streams.c.hash).order_by(streams.c.name)
        with self._database.reading() as connection:
            return self._settled(connection), [Head(*row) for row in connection.execute(heads)]

    def transfers(self, unit: str, after: int, through: int) -> list[StoredTransfer]:
        """Those whose ids lie in that span, oldest first."""
        query = select(*(transfers.c[field] for field in StoredTransfer.__struct_fields__))
        with self._database.reading() as connection:
            rows = connection.execute(query.where(_span(unit, after, through)).order_by(transfers.c.id))
            return [StoredTransfer(*row) for row in rows]

    def flows(self, unit: str, after: int, through: int) -> dict[tuple[str, str], int]:
        """The sum of those transfers for each source and target."""
        sides = transfers.c.source, transfers.c.target
        with self._database.reading() as connection:
            rows = connection.execute(select(*sides, *_HALVES).where(_span(unit, after, through)).group_by(*sides))
            return {(source, target): int(high) * _HALF_WORD + int(low) for source, target, high, low in rows}

    def back_up(self, file: Path) -> Counter[str]:
        """Write a snapshot of every table to a new file, while commits go on, and count their rows."""
        return back_up(self._database, file)

    def restore(self, file: Path) -> None:
        """Fill an empty room from a backup, wholly or not at all."""
        restore(self._database, file)

    def broken_links(self, stream: str) -> list[int]:
        """Compute a stream's chain again, and return the versions at which it fails: none if it is sound."""
        with self._database.reading() as connection:
            head = connection.execute(select(streams).where(_equals(streams.c.name, stream))).first()
            newest = connection.scalar(select(func.max(events.c.version)).where(_equals(events.c.stream, stream)))
        broken = set()
        reached, previous = 0, CHAIN_START
        for version, kind, at_ms, body, stored in self._pages(_LINKS.limit(PAGE_EVENTS), stream, newest or 0):
            if version != reached + 1:
                broken.add(reached + 1)
            elif stored != link(stream, version, kind, at_ms, body, previous):
                broken.add(version)
            reached, previous = version, stored
        head_version, head_hash = (head.version, head.hash) if head else (0, CHAIN_START)
        if head_version != reached:
            broken.add(min(head_version, reached) + 1)
        elif head_hash != previous:
            broken.add(reached)
        return sorted(broken)

    def _settled(self, connection: Connection) -> int:
        # PostgreSQL numbers a row before its commit, so a lower id could still be on its way from another process.
        self._database.hold_writers(connection, transfers)
        return connection.scalar(select(func.max(transfers.c.id))) or 0

    def _value(self, column: ColumnElement[_T], condition: ColumnElement[bool]) -> _T | None:
        with self._database.reading() as connection:
            return connection.scalar(select(column).where(condition))

    def _pages(self, query: Executable, stream: str, last: int, first: int = 1) -> Iterator[Sequence[Any]]:
        """Events never change, so stopping at `last` gives a snapshot with no transaction held between pages."""
        while first <= last:
            with self._database.reading() as connection:
                rows = connection.execute(query, {"stream": stream, "first": first, "last": last}).all()
            yield from rows
            first = (rows[-1].version if rows else last) + 1


def _equals(column: ColumnElement[str], name: str) -> ColumnElement[bool]:
    """A name that could not have been stored matches nothing, where a driver would raise."""
    return column == name if storable(name) else false()


def _span(unit: str, after: int, through: int) -> ColumnElement[bool]:
    return _equals(transfers.c.unit, unit) & (transfers.c.id > after) & (transfers.c.id <= through)


def _starts_with(column: ColumnElement[str], prefix: str) -> ColumnElement[bool]:
    """A range, because LIKE ignores case in SQLite and so passes over the index."""
    return (column >= prefix) & (column <= prefix + "\U0010ffff") if storable(prefix) else false()
