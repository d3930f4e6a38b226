"""A live table's events as the store keeps them. None has a secret: only cards that the table saw are entered."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import msgspec

from floorcall.room.live import LiveEvent, LiveHand, LiveTable, live_time_up, live_wait
from floorcall.room.live.events import HandEvent, HandStarted
from floorcall.rulebooks import rulebook, rules_in_force
from floorcall.service.event_streams import EventStreams
from floorcall.service.hand_labels import labels_of
from floorcall.service.keeper import Keeper
from floorcall.service.online_streams import NoSuchTable
from floorcall.service.rulebooks import recall_house_rules
from floorcall.store import Store, StoredEvent
from floorcall.tournaments.tables.links import event_of

V = TypeVar("V")

LIVE = "live/"

_decode = msgspec.json.Decoder(LiveEvent).decode


class LiveStreams(EventStreams[LiveTable]):
    def __init__(self) -> None:
        super().__init__(
            LIVE,
            "Live",
            LiveEvent,
            LiveTable,
            checkpoint=HandStarted,
            missing=NoSuchTable,
            waiting=live_wait,
            time_up=live_time_up,
        )

    def load(self, id: str, events: Sequence[StoredEvent]) -> LiveTable:
        table = super().load(id, events)
        rulebook(table.layout.sign.rulebook)  # found missing here, while the keeper can still recall it
        return table

    def documents(self, subject: LiveTable, events: Sequence[LiveEvent]) -> list[bytes]:
        return [rules_in_force(subject.terms) for event in events if isinstance(event, HandStarted)]

    def labels(self, subject: LiveTable, event: LiveEvent) -> frozenset[str]:
        return labels_of(LIVE + subject.id, event) if isinstance(event, HandStarted) else frozenset()


async def survey_running(
    tables: Keeper[LiveTable], view: Callable[[LiveTable], V | None], *, with_events: bool = False
) -> dict[str, V]:
    """A view of each table that has not closed, by id and oldest first, leaving out any whose view is None.

    A tournament's tables have no lists, jackpots or money, so most callers skip them.
    """
    views = await tables.survey(await asyncio.to_thread(_running, tables.store, with_events), view)
    return {id: seen for id, seen in views.items() if seen is not None}


def _running(store: Store, with_events: bool) -> list[str]:
    closed = {place.stream for place, _ in store.of_kind("LiveClosed")}
    opened = [place.stream for place, _ in store.of_kind("LiveOpened")]
    ids = [stream.removeprefix(LIVE) for stream in reversed(opened) if stream not in closed]
    return [id for id in ids if with_events or not event_of(id)]


def finished_live_hands(store: Store) -> Iterator[tuple[LiveHand, int]]:
    """Every hand that was entered to its end, with the time at which it began. Practice hands are left out."""
    streams = store.streams(LIVE)
    recall_house_rules(store)
    for stream in streams:
        for hand, began_ms in _hands(store, stream):
            if hand.result and not hand.voided and not hand.started.layout.practice:
                yield hand, began_ms


def _hands(store: Store, stream: str) -> Iterator[tuple[LiveHand, int]]:
    hand, began_ms = None, 0
    for stored in store.history(stream):
        event = _decode(stored.body)
        if isinstance(event, HandStarted):
            if hand:
                yield hand, began_ms
            hand, began_ms = LiveHand(event), stored.at_ms
        elif hand and isinstance(event, HandEvent):
            hand.add(event)
    if hand:
        yield hand, began_ms
