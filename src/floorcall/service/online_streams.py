"""An online table's events as the store keeps them. Shuffled cards and decks' keys are kept apart, as secrets."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from floorcall.cards import Entropy
from floorcall.engine import Shuffle
from floorcall.histories import Format
from floorcall.room.deal_check.dealing import seal_ahead
from floorcall.room.deal_check.seals import DeckSealed, SealUsed
from floorcall.room.hand_files import download, played
from floorcall.room.online.dealt_hand import DealtHand
from floorcall.room.online.events import Event, HandStarted, Stepped
from floorcall.room.online.hands import time_up, waiting
from floorcall.room.online.table import Table
from floorcall.room.staff import StaffAct
from floorcall.rulebooks import Refusal, rulebook, rules_in_force
from floorcall.service.acts import pack_act
from floorcall.service.bindings import bound
from floorcall.service.event_streams import EventStreams
from floorcall.service.hand_labels import labels_of
from floorcall.service.keeper import Changes
from floorcall.service.rulebooks import recall_house_rules
from floorcall.store import NewEvent, Store, StoredEvent

TABLES = "table/"

_decode = msgspec.json.Decoder(Event).decode


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__("no-such-table", "There is no table at this link.")


class OnlineStreams(EventStreams[Table]):
    def __init__(self, source: Entropy) -> None:
        super().__init__(
            TABLES,
            "",
            Event,
            Table,
            missing=NoSuchTable,
            waiting=waiting,
            time_up=lambda table, now_ms: time_up(table, source, now_ms),
        )
        self._source = source

    def take_changes(self, subject: Table) -> Changes:
        seal_ahead(subject, self._source)  # here, it shares the commit of whatever seats a person or starts a hand
        return super().take_changes(subject)

    def load(self, id: str, events: Sequence[StoredEvent]) -> Table:
        table = super().load(id, events)
        for sign in table.layout.signs_to_come():
            rulebook(sign.rulebook)  # found missing here, while the keeper can still recall it
        return table

    def documents(self, subject: Table, events: Sequence[Event]) -> list[bytes]:
        return [rules_in_force(subject.terms) for event in events if isinstance(event, HandStarted)]

    def labels(self, subject: Table, event: Event) -> frozenset[str]:
        return labels_of(TABLES + subject.id, event) if isinstance(event, HandStarted) else frozenset()

    def pack(self, event: Event) -> NewEvent:
        return pack(event)

    def unpack(self, stored: StoredEvent) -> Event:
        return unpack(stored)


def pack(event: Event) -> NewEvent:
    if isinstance(event, StaffAct):
        return pack_act(event)
    secret = None
    if isinstance(event, Stepped) and isinstance(event.step, Shuffle):
        secret, event = " ".join(event.step.faces).encode(), Stepped(Shuffle(), event.facts)
    elif isinstance(event, DeckSealed | SealUsed):
        secret, event = event.key, replace(event, key=b"")
    return NewEvent(
        type(event).__name__, bound(msgspec.json.encode(event), secret), secret, isinstance(event, HandStarted)
    )


def unpack(stored: StoredEvent) -> Event:
    event: Event = _decode(stored.body)
    if isinstance(event, Stepped) and stored.secret is not None:
        return Stepped(Shuffle(tuple(stored.secret.decode().split())), event.facts)
    if isinstance(event, DeckSealed | SealUsed) and stored.secret is not None:
        return replace(event, key=stored.secret)
    return event


def finished_hands(store: Store) -> Iterator[tuple[DealtHand, int]]:
    """Every hand that was played to its end, with the time at which it began: table by table, oldest first."""
    streams = store.streams(TABLES)
    recall_house_rules(store)  # after the listing, in case a table opens meanwhile
    for stream in streams:
        yield from _hands_in(store, stream)


def own_hands(store: Store, table_id: str, player: str, format: Format) -> Iterator[str]:
    """A file, a hand at a time, of those that the player was dealt into."""
    own = (each for each in _hands_in(store, TABLES + table_id) if player in each[0].players)
    return download((played(hand, began_ms).seen_by(hand.players.index(player)) for hand, began_ms in own), format)


def _hands_in(store: Store, stream: str) -> Iterator[tuple[DealtHand, int]]:
    hand, began_ms = None, 0
    for stored in store.history(stream):
        event = unpack(stored)
        if isinstance(event, HandStarted):
            hand, began_ms = DealtHand(event), stored.at_ms
        elif isinstance(event, Stepped) and hand:
            hand.add(event)
            if hand.result:
                yield hand, began_ms
                hand = None
