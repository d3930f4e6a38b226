"""Runs each command on a stream: load its subject, decide, commit, and only then tell those who are watching.

A subject is cached between commands, behind a lock that is held until its change is durable, so nobody ever reads what
might yet be lost. Deciding changes the cached subject; if the commit then fails, it is dropped and loaded afresh.

Another process may move a stream at any time, so the cache is never taken on trust. A commit names the version that it
was decided on. A refusal or a read first asks the store whether the stream has moved. Only a watcher reads without
asking, since it is woken again as soon as a notice or the poll shows that it has.
"""

import asyncio
import logging
import time
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from floorcall.room.subject import Wait
from floorcall.rulebooks import Refusal, UnknownRulebook
from floorcall.service.metrics import CHANGES, EVENTS, LOADS
from floorcall.service.rulebooks import recall_house_rules
from floorcall.store import (
    Append,
    Commit,
    Conflict,
    NewEvent,
    Repeated,
    Standing,
    Store,
    StoredEvent,
    StoreError,
    Transfer,
)

T = TypeVar("T")
V = TypeVar("V")
Clock = Callable[[], int]  # milliseconds since the epoch

ATTEMPTS = 5  # at a command that another process keeps getting in ahead of
LOOK_AHEAD_MS = 2000  # the timers look more often than this, so they need no waking for a later deadline
_STAGGER_S = 0.005  # between one subject's watchers and the next's, when all have news at once

_watched: ContextVar[tuple[object, ...]] = ContextVar("watched", default=())  # the slots that this task watches

log = logging.getLogger(__name__)


class Damaged(Refusal):
    """A stream's events make no subject."""

    def __init__(self) -> None:
        super().__init__("damaged", "The records of this are damaged. Tell whoever runs the room.")


def log_damage(what: str, error: Exception) -> None:
    """Without the error's own words, which might name a card."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s cannot be loaded: %s at\n%s", what, type(error).__name__, where)


class Changes(Struct):
    events: Sequence[NewEvent]
    transfers: Sequence[Transfer] = ()
    documents: Sequence[bytes] = ()


class Kind(Protocol[T]):
    """How one kind of subject, such as a table, is kept in streams."""

    prefix: str

    def load(self, id: str, events: Sequence[StoredEvent]) -> T:
        """From its last checkpoint on. With no events: a new subject, or a `Refusal` that there is no such thing."""

    def take_changes(self, subject: T) -> Changes: ...

    def waiting(self, subject: T) -> Wait | None: ...


class _Slot(Generic[T]):
    """One subject's place in this process."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.subject: T | None = None
        self.version = 0
        self.newest = 0  # the highest version that this process has heard of
        self.doubted = False  # so that even a watcher asks the store
        self.checking = False
        self.deadline_ms: int | None = None
        self.watchers: set[asyncio.Event] = set()
        self.users = 0

    @property
    def trusted(self) -> bool:
        return not (self.doubted or self.checking or self.version < self.newest)

    def standing(self, stream: str) -> Standing:
        return Standing(stream, self.version, self.deadline_ms)


class Keeper(Generic[T]):
    def __init__(
        self,
        kind: Kind[T],
        store: Store,
        clock: Clock,
        deadline_set: asyncio.Event,
        before_change: Callable[[], Awaitable[None]] | None = None,
        cached: int = 0,
    ) -> None:
        """So many idle subjects stay `cached`, for a kind that is slow to load."""
        self.kind, self.store, self.clock, self.deadline_set = kind, store, clock, deadline_set
        self.before_change = before_change
        self.watchers: set[asyncio.Event] = set()  # of every subject
        self.listeners: list[Callable[[str], None]] = []  # told the id of each subject that gains events
        self._slots: dict[str, _Slot[T]] = {}
        self._cached, self._idle = cached, list[str]()  # the longest idle first
        self._damaged: set[str] = set()  # each is logged once

    async def ids(self) -> list[str]:
        """Of every subject of this kind, oldest first."""
        streams = await asyncio.to_thread(self.store.streams, self.kind.prefix)
        return [stream.removeprefix(self.kind.prefix) for stream in streams]

    async def add(self, id: str, subject: T, command_id: str | None = None) -> str:
        """Store a new subject and return its id, which for a repeated command is that of the first."""
        try:
            await _commit([_Held(self, id, _Slot(), subject, restart_clock=True)], command_id)
        except Repeated as repeat:
            return repeat.answer.decode()
        return id

    async def first_answer(self, command_id: str | None) -> str | None:
        """The id of the subject that a command has already changed, if it has. Of several, it is the first named."""
        answer = await asyncio.to_thread(self.store.answer, command_id) if command_id else None
        return None if answer is None else answer.decode()

    async def change(self, id: str, decision: Callable[[T], None], command_id: str | None = None) -> None:
        """Commit what `decision` records, or raise its `Refusal`. Repeating an id that succeeded does nothing more."""
        await change_together([(self, id)], decision, command_id)

    async def expire(self, id: str, deadline_ms: int, decision: Callable[[T], None]) -> None:
        """Act on a deadline, unless somebody has moved the subject on since it was read."""
        async with self._loaded(id) as (slot, subject):
            if slot.deadline_ms != deadline_ms:
                slot.subject = None  # perhaps another process moved it, so read it again before the next try
                return
            with suppress(Conflict):
                await _decide([_Held(self, id, slot, subject, restart_clock=True)], decision, None)

    @asynccontextmanager
    async def read(self, id: str) -> AsyncIterator[tuple[T, int | None]]:
        """The subject as committed, and the milliseconds to its deadline. Keep nothing of it past the block."""
        async with self._loaded(id, checked=True) as (slot, subject):
            yield subject, self._remaining_ms(slot)

    async def look(self, id: str, view: Callable[[T, int | None], V]) -> V:
        """A view of what `read` gives. A watcher needs no lock: `view` cannot wait, and a change hides its subject."""
        slot = self._slots.get(id)
        if slot and slot.subject is not None and slot.trusted and slot in _watched.get():
            return view(slot.subject, self._remaining_ms(slot))
        async with self.read(id) as (subject, remaining_ms):
            return view(subject, remaining_ms)

    async def survey(self, ids: Sequence[str], view: Callable[[T], V]) -> dict[str, V]:
        """A view of each, by id, for a list. Any that is damaged is left out, so that it hides no other."""
        await self.refresh([id for id in ids if id in self._slots])
        views = {}
        for id in ids:
            with suppress(Damaged):
                async with self._loaded(id) as (_, subject):
                    views[id] = view(subject)
        return views

    @contextmanager
    def watch(self, id: str, changed: asyncio.Event | None = None) -> Iterator[asyncio.Event]:
        """An event that is set after each commit. A slow watcher misses nothing but the views in between."""
        changed = changed or asyncio.Event()
        with self._slot(id) as slot:
            slot.watchers.add(changed)
            slot.doubted = True
            watching = _watched.set((*_watched.get(), slot))
            try:
                yield changed
            finally:
                _watched.reset(watching)
                slot.watchers.remove(changed)

    def forget(self) -> None:
        """Drop everything cached, because the store has changed beneath it."""
        for slot in self._slots.values():
            slot.subject = None
            _wake(slot.watchers)

    async def reread_deadlines(self) -> None:
        """After an outage. Loading a large room afresh would stall it for long enough to pass for another outage."""
        async with AsyncExitStack() as locks:
            held = {}
            for id, slot in list(self._slots.items()):
                if slot.subject is None or slot.users > len(slot.watchers):  # its lock may be a long time coming
                    slot.subject = None
                    _wake(slot.watchers)
                else:
                    locks.enter_context(self._slot(id))
                    await locks.enter_async_context(slot.lock)
                    held[self.kind.prefix + id] = slot
            found = await asyncio.to_thread(self.store.standings, list(held)) if held else []
            moved = [each for each in found if each != held[each.stream].standing(each.stream)]
            for place, standing in enumerate(moved):
                slot = held[standing.stream]
                slot.subject = slot.subject if slot.version == standing.version else None
                slot.deadline_ms = standing.deadline_ms
                asyncio.get_running_loop().call_later(place * _STAGGER_S, _wake, slot.watchers)

    async def refresh(self, ids: Sequence[str] | None = None) -> None:
        """Hold these subjects, or else all that are cached or watched, against the store."""
        if streams := [self.kind.prefix + id for id in (self._slots if ids is None else ids)]:
            for standing in await asyncio.to_thread(self.store.standings, streams):
                if standing.stream.removeprefix(self.kind.prefix) in self._slots:
                    self.notice(standing)

    def notice(self, standing: Standing) -> None:
        """Learn how a stream stands in the store, or lately stood."""
        id = standing.stream.removeprefix(self.kind.prefix)
        slot = self._slots.get(id)
        if slot is None or standing.version > slot.newest:
            self._tell(id, standing.version)
        if slot is None or slot.lock.locked() or standing.version < slot.version:
            return
        if (standing.version, standing.deadline_ms) != (slot.version, slot.deadline_ms):
            if slot.subject is not None:
                _wake(slot.watchers)
            with self._slot(id):  # which lets go of it, unless it is in use
                slot.subject = slot.deadline_ms = None

    def _remaining_ms(self, slot: _Slot[T]) -> int | None:
        return None if slot.deadline_ms is None else max(0, slot.deadline_ms - self.clock())

    def _tell(self, id: str, version: int) -> None:
        """That a stream has gained events."""
        if slot := self._slots.get(id):
            slot.newest = max(slot.newest, version)
            _wake(slot.watchers)
        _wake(self.watchers)
        for listener in self.listeners:
            listener(id)

    @contextmanager
    def _slot(self, id: str) -> Iterator[_Slot[T]]:
        """A slot lasts while it is in use or has a timer running, so what is idle costs no memory."""
        slot = self._slots.get(id) or self._slots.setdefault(id, _Slot())
        slot.users += 1
        if id in self._idle:
            self._idle.remove(id)
        try:
            yield slot
        finally:
            slot.users -= 1
            if not slot.users and slot.deadline_ms is None:
                self._idle.append(id)
                if slot.subject is None or len(self._idle) > self._cached:
                    del self._slots[self._idle.pop(0 if slot.subject is not None else -1)]

    @asynccontextmanager
    async def _loaded(self, id: str, checked: bool = False) -> AsyncIterator[tuple[_Slot[T], T]]:
        with self._slot(id) as slot:
            async with slot.lock:
                if checked and slot.subject is not None and (slot.doubted or slot not in _watched.get()):
                    await self._check(id, slot)
                if slot.subject is None or slot.version < slot.newest:
                    slot.subject = None
                    LOADS.labels(self.kind.prefix.removesuffix("/")).inc()
                    loaded = await asyncio.to_thread(self.store.load, self.kind.prefix + id)
                    slot.subject = await self._make(id, loaded.events)
                    if loaded.version > slot.newest > 0:  # no notice has come yet, and now the poll would see nothing
                        self._tell(id, loaded.version)
                    slot.version, slot.deadline_ms = loaded.version, loaded.deadline_ms
                    slot.newest, slot.doubted = max(slot.newest, slot.version), False
                yield slot, slot.subject

    async def _check(self, id: str, slot: _Slot[T]) -> bool:
        """Whether the store has the stream as it was loaded. If not, it is dropped."""
        slot.doubted, slot.checking, stream = False, True, self.kind.prefix + id
        try:
            found = await asyncio.to_thread(self.store.standings, [stream])
        finally:
            slot.checking = False
        if not found or found == [slot.standing(stream)]:
            return True
        slot.subject = None
        _wake(slot.watchers)
        return False

    async def _make(self, id: str, events: Sequence[StoredEvent]) -> T:
        try:
            try:
                return self.kind.load(id, events)
            except UnknownRulebook:  # house rules that another process has stored
                await asyncio.to_thread(recall_house_rules, self.store)
                return self.kind.load(id, events)
        except Exception as error:
            if not events or isinstance(error, StoreError):
                raise
            if id not in self._damaged:
                log_damage(self.kind.prefix + id, error)
            self._damaged.add(id)
            raise Damaged from None


Part = tuple[Keeper[Any], str]  # one subject of a change: its keeper, and its id


def _wake(watchers: set[asyncio.Event]) -> None:
    for watcher in watchers:
        watcher.set()


class _Held(Struct):
    """A subject whose lock is held."""

    keeper: Keeper[Any]
    id: str
    slot: _Slot[Any]
    subject: Any
    restart_clock: bool = False
    waited: Wait | None = None  # before the decision


async def change_together(
    parts: Sequence[Part],
    decision: Callable[..., None],
    command_id: str | None = None,
    due_ms: int | None = None,
) -> None:
    """Like `Keeper.change`, for a decision that takes several subjects, in this order. All change, or none does.

    With `due_ms` it is like `Keeper.expire`, and acts on that deadline of the first subject.
    """
    if len(set(parts)) < len(parts):
        raise ValueError("A subject can be named only once in a change.")
    if before_change := parts[0][0].before_change:
        await before_change()
    try:
        for _ in range(ATTEMPTS):
            async with AsyncExitStack() as locks:
                held = {}
                for keeper, id in sorted(parts, key=lambda part: part[0].kind.prefix + part[1]):  # so, no deadlock
                    held[keeper, id] = _Held(keeper, id, *await locks.enter_async_context(keeper._loaded(id)))
                if due_ms is not None:
                    first = held[parts[0]]
                    if first.slot.deadline_ms != due_ms:
                        first.slot.subject = None
                        return None
                    first.restart_clock = True
                try:
                    return await _decide([held[part] for part in parts], decision, command_id)
                except Conflict:
                    pass
                except Refusal:
                    if all([await each.keeper._check(each.id, each.slot) for each in held.values()]):
                        raise
        raise Refusal("busy", "Too much is happening there at once. Try again.")
    except Repeated:
        pass
    except Refusal:
        if await parts[0][0].first_answer(command_id) is None:
            raise


async def _decide(held: list[_Held], decision: Callable[..., None], command_id: str | None) -> None:
    for each in held:
        each.waited = each.keeper.kind.waiting(each.subject)
        each.slot.subject = None  # until it is known to match the store again
    try:
        decision(*(each.subject for each in held))
    except Refusal:
        for each in held:
            each.slot.subject = None if each.keeper.kind.take_changes(each.subject).events else each.subject
        raise
    # A caller who hangs up must not come between the commit and the telling of it.
    committing = asyncio.ensure_future(_commit(held, command_id))
    try:
        await asyncio.shield(committing)
    except asyncio.CancelledError:
        await asyncio.wait([committing])
        raise


async def _commit(held: list[_Held], command_id: str | None) -> None:
    first = held[0]
    now, appends, documents = first.keeper.clock(), {}, list[bytes]()
    for index, each in enumerate(held):
        kind, deadline = each.keeper.kind, each.slot.deadline_ms
        wait = kind.waiting(each.subject)
        each.restart_clock = each.restart_clock or wait != each.waited
        # A stoppage puts back every deadline, but not the time of day.
        if each.restart_clock or (wait and wait.until_ms):
            deadline = (wait.until_ms or now + wait.ms) if wait else None
        changes = kind.take_changes(each.subject)
        documents += changes.documents
        if changes.events or each.slot.version:  # with no events, an append still checks the version that was read
            appends[index] = Append(
                kind.prefix + each.id, each.slot.version, changes.events, changes.transfers, deadline
            )
    if appends:
        commit = Commit(now, list(appends.values()), command_id, first.id.encode(), documents)
        began = time.perf_counter()
        await asyncio.wrap_future(first.keeper.store.commit(commit))
        CHANGES.observe(time.perf_counter() - began)

    for index, each in enumerate(held):
        slot = each.slot
        slot.subject = each.subject
        if append := appends.get(index):
            if append.deadline_ms != slot.deadline_ms:
                _wake(slot.watchers | each.keeper.watchers)
            slot.version, slot.deadline_ms = slot.version + len(append.events), append.deadline_ms
            for event in append.events:
                EVENTS.labels(event.kind).inc()
            if append.events:
                each.keeper._tell(each.id, slot.version)
            if each.restart_clock and append.deadline_ms is not None and append.deadline_ms < now + LOOK_AHEAD_MS:
                each.keeper.deadline_set.set()
