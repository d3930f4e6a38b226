"""A room's finished hands as hand files: for its export, for staff, and for the players who sat in them."""

import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from msgspec.structs import replace

from floorcall.histories import Format, Inexpressible, Occasion, PlayedHand, write_hand
from floorcall.room.live import LiveHand
from floorcall.room.online.dealt_hand import DealtHand


def played(hand: DealtHand | LiveHand, began_ms: int) -> PlayedHand:
    """With every card that the room knows. `seen_by` narrows that."""
    layout = hand.started.layout
    occasion = Occasion(
        number=str(hand.number),
        table=layout.name,
        seat_count=len(layout.seats),
        seats=[seat + 1 for seat in hand.started.seats],
        began=datetime.fromtimestamp(began_ms // 1000, UTC),
        zone="UTC",
    )
    if isinstance(hand, DealtHand):
        return PlayedHand(hand.terms, hand.started.posts, hand.facts, hand.faces, hand.names, occasion)
    reports = [(each.report, each.facts) for each in hand.reports]
    return PlayedHand(hand.terms, hand.started.posts, hand.heard, hand.deck, hand.names, occasion, reports)


def written(hand: PlayedHand, format: Format, key: int) -> str:
    """Raises `Inexpressible`."""
    occasion = hand.occasion
    if format == Format.POKERSTARS and occasion.began:
        # A tracker drops a hand whose number it has seen, and every table here counts from 1.
        table = zlib.crc32(occasion.table.encode()) % 10_000
        number = f"{occasion.began.timestamp():.0f}{table:04}{int(occasion.number or 0) % 1000:03}"
        hand = replace(hand, occasion=replace(occasion, number=number))
    return write_hand(hand, format, key)


def download(hands: Iterable[PlayedHand], format: Format) -> Iterator[str]:
    """A file, a hand at a time. One that the format cannot express leaves a line that says so."""
    for key, hand in enumerate(hands, start=1):
        try:
            yield written(hand, format, key)
        except Inexpressible as why:
            yield f"Left out: hand {hand.occasion.number}, {hand.occasion.began:%Y-%m-%d %H:%M} UTC. {why}\n\n\n\n"
