"""A night's entries, read from the store and given their names. Everything here blocks, so call it on a thread."""

from collections import defaultdict
from typing import get_args

import msgspec
from msgspec import Struct

from floorcall.room.books.journal import Entry, Heading, meaning_of
from floorcall.room.books.night import REVERSES, Night
from floorcall.room.books.reversing import name_sitters
from floorcall.room.ledger import MONEY
from floorcall.room.live.events import HandEvent, LiveEvent
from floorcall.room.money import dollars
from floorcall.service.live_streams import LIVE
from floorcall.service.rulebooks import recall_house_rules
from floorcall.store import Head, Store, digest

NIGHTS = "night/"

_PLAY_OF_HANDS = [f"Live{event.__name__}" for event in get_args(HandEvent)]  # most of a stream, and moves no money
_decode_live = msgspec.json.Decoder(LiveEvent).decode


class _Named(Struct):
    name: str = ""
    layout: "_Named | None" = None
    conditions: "_Named | None" = None


class _Seal(Struct):
    """What a closed night's digest is the SHA-256 of. Transfers are outside the streams' chains, so they are added."""

    heads: list[Head]
    entries: str


def account_names(store: Store) -> dict[str, str]:
    """Of every live table, jackpot pool and tournament, oldest first, by the name of its stream."""
    names = {}
    for kind in ("LiveOpened", "JackpotOpened", "TournamentConditionsSet"):
        for place, body in reversed(list(store.of_kind(kind))):
            opened = msgspec.json.decode(body, type=_Named)
            names[place.stream] = (opened.layout or opened.conditions or opened).name
    return names


def read_entries(store: Store, night: Night, after: int, through: int, *, whose: bool) -> list[Entry]:
    """Oldest first. Finding `whose` they were costs a reading of each table's stream."""
    rows, names = store.transfers(MONEY, after, through), account_names(store)
    entries: dict[int, Entry] = {}
    by_table: defaultdict[str, list[tuple[int, Entry]]] = defaultdict(list)
    for row in rows:
        meaning = meaning_of(row.source, row.target, row.memo)
        entries[row.id] = entry = Entry(
            id=row.id,
            at_ms=row.at_ms,
            source=row.source,
            target=row.target,
            amount=row.amount,
            memo=row.memo,
            meaning=meaning,
            where=names.get(meaning.account, ""),
            note=row.memo,
        )
        if whose and row.stream.startswith(LIVE):
            by_table[row.stream].append((row.version, entry))
    if by_table:
        recall_house_rules(store)
    for stream, caused in by_table.items():
        name_sitters(
            ((each.version, _decode_live(each.body)) for each in store.history(stream, _PLAY_OF_HANDS)), caused
        )
    for row in rows:
        if row.stream.startswith(NIGHTS) and entries[row.id].meaning.heading is not Heading.FLOATS:
            _link_correction(entries[row.id], entries, night)
    return list(entries.values())


def _link_correction(entry: Entry, entries: dict[int, Entry], night: Night) -> None:
    verb, number = entry.memo.split()
    mistake, reversal = entries[int(number)], night.reversals[int(number)]
    entry.meaning, entry.sitter, entry.seat_now = mistake.meaning, mistake.sitter, mistake.seat_now
    if verb == REVERSES:
        entry.reverses, mistake.reversed_by = mistake.id, entry.id
        right = f" and entered {dollars(reversal.right_amount)}" if reversal.right_amount else ""
        entry.note = f"{reversal.by} reversed entry {mistake.id}{right}: {reversal.why}"
        mistake.note = ". ".join(filter(None, [mistake.note, f"Reversed by entry {entry.id}"]))
    else:
        entry.replaces, entry.note = mistake.id, f"In place of entry {mistake.id}"


def seal_of(store: Store, heads: list[Head], after: int, through: int) -> bytes:
    return msgspec.json.encode(_Seal(heads, _entries_digest(store, after, through)))


def heads_in(seal: bytes) -> list[Head]:
    """Of the document that a night's digest names."""
    return msgspec.json.decode(seal, type=_Seal).heads


def _entries_digest(store: Store, after: int, through: int) -> str:
    return digest(msgspec.json.encode(store.transfers(MONEY, after, through)))
