"""The labels that are stored with the start of a hand, by which it is found without reading any table's history."""

import unicodedata

from floorcall.room.live.events import HandStarted as LiveHandStarted
from floorcall.room.online.events import HandStarted
from floorcall.store.records import MAX_NAME_LENGTH

ANY_HAND, LIVE_HAND = "hand", "live hand"


def labels_of(stream: str, started: HandStarted | LiveHandStarted) -> frozenset[str]:
    layout = started.layout
    players = " ".join(layout.seat(seat).name for seat in started.seats)
    dealer = started.dealer if isinstance(started, LiveHandStarted) else ""
    named = in_words("table", layout.name) | in_words("player", players) | in_words("dealer", dealer)
    live = {LIVE_HAND} if isinstance(started, LiveHandStarted) else set()
    return frozenset(
        {ANY_HAND, at_table(stream), numbered(layout.hands), one_hand(stream, layout.hands)} | named | live
    )


def at_table(stream: str) -> str:
    return f"hand at {stream}"


def numbered(number: int) -> str:
    return f"hand {number}"


def one_hand(stream: str, number: int) -> str:
    return f"hand {number} at {stream}"


def in_words(what: str, name: str) -> set[str]:
    """One for each word, without case or accents, so that "zoe" finds Zoë Lee."""
    letters = unicodedata.normalize("NFKD", name.casefold()).replace("\u2019", "'")
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return {f"{what} {word}"[:MAX_NAME_LENGTH] for word in plain.split()}
