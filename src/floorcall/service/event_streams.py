"""How a subject's events are kept in a stream, and the keepers of every kind of subject."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, Generic, TypeVar

import msgspec

from floorcall.room.staff import StaffAct
from floorcall.room.subject import Subject, Wait
from floorcall.service.acts import pack_act
from floorcall.service.heartbeat import Heartbeat
from floorcall.service.keeper import Changes, Clock, Keeper
from floorcall.store import NewEvent, Standing, Store, StoredEvent, Transfer

S = TypeVar("S", bound=Subject[Any])

POLL_MS = 2000  # the longest that a watcher waits for a change of which no notice came


class EventStreams(Generic[S]):
    """One kind of subject.

    An event is stored as JSON under the kind `name` + its class, since kinds are searched across all streams. A subject
    is loaded from its latest `checkpoint` event, which must therefore hold all of it. With no events at all it is made
    empty, unless `missing` gives the refusal that there is no such thing.
    """

    def __init__(
        self,
        prefix: str,
        name: str,
        events: Any,
        make: Callable[[str, Iterable[Any]], S],
        *,
        checkpoint: type | tuple[type, ...] = (),
        missing: Callable[[], Exception] | None = None,
        waiting: Callable[[S], Wait | None] = lambda subject: None,
        time_up: Callable[[S, int], None] = lambda subject, now_ms: None,
    ) -> None:
        self.prefix, self.time_up = prefix, time_up
        self._name, self._make, self._checkpoint = name, make, checkpoint
        self._missing, self._waiting = missing, waiting
        self.decoder = msgspec.json.Decoder(events)

    def load(self, id: str, events: Sequence[StoredEvent]) -> S:
        if not events and self._missing:
            raise self._missing()
        return self._make(id, map(self.unpack, events))

    def take_changes(self, subject: S) -> Changes:
        events, movements = subject.take_changes()
        transfers = [Transfer(move.unit, move.source, move.target, move.amount, move.memo) for move in movements]
        packed = [self._labelled(subject, event) for event in events]
        return Changes(packed, transfers, self.documents(subject, events))

    def waiting(self, subject: S) -> Wait | None:
        return self._waiting(subject)

    def documents(self, subject: S, events: Sequence[Any]) -> list[bytes]:
        return []

    def labels(self, subject: S, event: Any) -> frozenset[str]:
        return frozenset()

    def _labelled(self, subject: S, event: Any) -> NewEvent:
        packed, labels = self.pack(event), self.labels(subject, event)
        return msgspec.structs.replace(packed, labels=labels) if labels else packed

    def pack(self, event: Any) -> NewEvent:
        if isinstance(event, StaffAct):
            return pack_act(event)
        kind = self._name + type(event).__name__
        return NewEvent(kind, msgspec.json.encode(event), None, isinstance(event, self._checkpoint))

    def unpack(self, stored: StoredEvent) -> Any:
        return self.decoder.decode(stored.body)


class Keepers:
    """What all kinds share: the heartbeat, the timers' way to each, watching a kind, and other processes' news."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self.store, self.clock = store, clock
        self.deadline_set = asyncio.Event()  # wakes the timers
        self.heartbeat = Heartbeat(store, clock, self._reread_deadlines)
        self._kept: dict[str, tuple[EventStreams[Any], Keeper[Any]]] = {}
        self._polled_ms: int | None = None
        self._counts: dict[str, int] = {}  # of each watched kind's events, at the last poll
        # By prefix: is offered each deadline first, and says whether it has acted on it, along with other subjects.
        self.shared_deadlines: dict[str, Callable[[str, int], Awaitable[bool]]] = {}

    def keep(self, kind: EventStreams[S], cached: int = 0) -> Keeper[S]:
        keeper = Keeper(kind, self.store, self.clock, self.deadline_set, self.heartbeat.beat, cached)
        self._kept[kind.prefix] = kind, keeper
        return keeper

    @property
    def kinds(self) -> dict[str, EventStreams[Any]]:
        """By prefix."""
        return {prefix: kind for prefix, (kind, _) in self._kept.items()}

    async def expire(self, stream: str, deadline_ms: int) -> None:
        name, _, id = stream.partition("/")
        kind, keeper = self._kept[f"{name}/"]
        if (shared := self.shared_deadlines.get(kind.prefix)) and await shared(id, deadline_ms):
            return
        await keeper.expire(id, deadline_ms, lambda subject: kind.time_up(subject, self.clock()))

    @contextmanager
    def watch(self, *names: str) -> Iterator[asyncio.Event]:
        """An event that is set after any commit to a stream of these kinds, named as "live" is for "live/..."."""
        changed = asyncio.Event()
        with ExitStack() as watching:
            for prefix, (_, keeper) in self._kept.items():
                if prefix.removesuffix("/") in names:
                    keeper.watchers.add(changed)
                    watching.callback(keeper.watchers.remove, changed)
            yield changed

    @contextmanager
    def listening(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        with self.store.listening(lambda moved: loop.call_soon_threadsafe(self.hear, moved)):
            yield

    def hear(self, moved: Sequence[Standing] | None) -> None:
        """Of another process's commits. None: some may have been missed."""
        if moved is None:
            self._polled_ms = None
            self.deadline_set.set()
        for standing in moved or ():
            if kept := self._kept.get(standing.stream.partition("/")[0] + "/"):
                kept[1].notice(standing)

    async def poll(self) -> None:
        """Now and then, look for changes of which no notice came: it was lost, or the database sends none."""
        now = self.clock()
        if self._polled_ms is not None and 0 <= now - self._polled_ms < POLL_MS:
            return
        self._polled_ms = now
        for prefix, (_, keeper) in self._kept.items():
            await keeper.refresh()
            if keeper.watchers:
                count = await asyncio.to_thread(self.store.count_events, prefix)
                for watcher in keeper.watchers if count != self._counts.get(prefix) else ():
                    watcher.set()
                self._counts[prefix] = count

    async def _reread_deadlines(self) -> None:
        try:
            for _, keeper in self._kept.values():
                await keeper.reread_deadlines()
        except BaseException:
            for _, keeper in self._kept.values():
                keeper.forget()
            raise
