"""The record of acts, sealed in batches so that a night's digest vouches for it.

A stream's chain can be followed only through all its events, and those hold phone numbers. So, just before a night is
closed, the digest of every act not yet sealed goes into a stream that holds nothing else. The night's digest covers
that stream's head like any other, and an export can carry the whole way from an act to the digest.
"""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

import msgspec
from msgspec import Struct

from floorcall.room.books.report import Report
from floorcall.room.ledger import Movement
from floorcall.room.live import LiveTable
from floorcall.room.online.events import HandVoided
from floorcall.room.staff import StaffAct, StaffMember, require
from floorcall.room.subject import Subject
from floorcall.service.books import Books
from floorcall.service.event_streams import EventStreams, Keepers
from floorcall.service.house import HouseOffice
from floorcall.service.keeper import Keeper
from floorcall.store import Place, Store, digest

_PREFIX, _ID = "record/", "acts"
RECORD = _PREFIX + _ID


class Line(Struct, frozen=True, array_like=True, order=True):
    """One act as it is exported. Sealed digests depend on these fields and their order."""

    at_ms: int
    stream: str
    version: int
    who: str
    role: str
    what: str
    why: str
    before: str
    after: str
    clause: str


class Batch(Struct, frozen=True, tag=True):
    digest: str  # of its lines
    lines: int
    marks: dict[str, int]  # by stream, the version of its latest line
    first_ms: int
    last_ms: int
    earlier_ms: int  # the latest time in any earlier batch


class Batches(Subject[Batch]):
    def __init__(self, id: str, events: Iterable[Batch] = ()) -> None:
        self.marks: dict[str, int] = {}
        self.last_ms = -1
        super().__init__(id, events)

    def seal(self, lines: Iterable[Line]) -> None:
        if new := sorted(line for line in lines if line.version > self.marks.get(line.stream, 0)):
            marks = dict(sorted((line.stream, line.version) for line in new))
            self.record(Batch(digest_of(new), len(new), marks, new[0].at_ms, new[-1].at_ms, self.last_ms))

    def _evolve(self, event: Batch) -> Iterable[Movement]:
        self.marks |= event.marks
        self.last_ms = max(self.last_ms, event.last_ms)
        return []


class SealedBooks(Books):
    def __init__(self, keepers: Keepers, house: HouseOffice, tables: Keeper[LiveTable]) -> None:
        super().__init__(keepers, house, tables)
        self._batches = keepers.keep(EventStreams(_PREFIX, "Record", Batch, Batches))

    async def close(self, number: int, member: StaffMember | None, carry_over: bool = False) -> Report:
        if member:
            require(member, "manage-room")
        async with self._batches.read(_ID) as (batches, _):
            marks = dict(batches.marks)
        lines = await asyncio.to_thread(_unsealed, self._store, marks)
        await self._batches.change(_ID, lambda batches: batches.seal(lines))
        return await super().close(number, member, carry_over)


def digest_of(lines: Sequence[Line]) -> str:
    return digest(msgspec.json.encode(lines))


def lines_since(store: Store, since_ms: int, marks: dict[str, int]) -> Iterator[Line]:
    """Those beyond `marks`, in no order."""
    for kind, read in (("StaffAct", _act), ("HandVoided", _void)):
        for place, body in takewhile(lambda each: each[0].at_ms >= since_ms, store.of_kind(kind)):
            if place.version > marks.get(place.stream, 0):
                yield read(place, body)


def _unsealed(store: Store, marks: dict[str, int]) -> list[Line]:
    """Up to the heads as they stood, or a line committed during the reading might be seen and an earlier one missed."""
    heads = {head.stream: head.version for head in store.rule_off()[1]}
    return [line for line in lines_since(store, 0, marks) if line.version <= heads.get(line.stream, 0)]


def _act(place: Place, body: bytes) -> Line:
    act = msgspec.json.decode(body, type=StaffAct)
    said = act.who, act.role or "", act.what, act.why, act.before, act.after, act.clause or ""
    return Line(place.at_ms, place.stream, place.version, *said)


def _void(place: Place, body: bytes) -> Line:
    """Online, no member of staff voids a hand. These words are sealed, so they can never be changed."""
    why = msgspec.json.decode(body, type=HandVoided).reason
    said = "floorcall", "", "voided an online hand", why, "In play", "Void, and every wager returned", ""
    return Line(place.at_ms, place.stream, place.version, *said)
