"""A table's chat. It is a stream of its own, so talk never holds up a hand or reaches a hand's record."""

import re
from collections.abc import Iterable

from msgspec import Struct

from floorcall.room.ledger import Movement
from floorcall.room.online.layout import Layout
from floorcall.room.subject import Subject
from floorcall.rulebooks import Refusal

LINES_KEPT = 40
MOST_CHARACTERS, MOST_ROWS = 1000, 45  # enough for a night's summary
BURST, BURST_MS = 5, 10_000

# Control characters, halves of surrogate pairs, and the marks that reorder the text around them.
_UNWANTED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


class Said(Struct, frozen=True, tag=True):
    number: int
    player: str
    name: str
    text: str
    at_ms: int


class Recapped(Struct, frozen=True, tag=True):
    """A checkpoint, so that loading a chat never reads its past."""

    lines: tuple[Said, ...]


class ChatLine(Struct, frozen=True):
    number: int
    name: str
    text: str
    yours: bool


ChatEvent = Said | Recapped


class Chat(Subject[ChatEvent]):
    def __init__(self, id: str, events: Iterable[ChatEvent] = ()) -> None:
        self._lines: list[Said] = []
        super().__init__(id, events)

    def say(self, player: str, name: str, text: str, now_ms: int) -> None:
        rows = [" ".join(row.split()) for row in _UNWANTED.sub("", text).split("\n") if row.strip()]
        if len(text) > MOST_CHARACTERS or len(rows) > MOST_ROWS:
            raise Refusal("chat", f"A message has at most {MOST_CHARACTERS:,} characters, on {MOST_ROWS} lines.")
        if not rows:
            raise Refusal("chat", "Type a message first.")
        if sum(line.player == player and 0 <= now_ms - line.at_ms < BURST_MS for line in self._lines) >= BURST:
            raise Refusal("throttled", "That is a lot at once. Wait a few seconds and send it again.")
        number = self._lines[-1].number + 1 if self._lines else 1
        self.record(Said(number, player, name, "\n".join(rows), now_ms))
        if not number % LINES_KEPT:
            self.record(Recapped(tuple(self._lines)))

    def lines_for(self, viewer: str | None, muted: frozenset[str]) -> list[ChatLine]:
        heard = (line for line in self._lines if line.player not in muted)
        return [ChatLine(line.number, line.name, line.text, line.player == viewer) for line in heard]

    def _evolve(self, event: ChatEvent) -> Iterable[Movement]:
        self._lines = [*self._lines, event][-LINES_KEPT:] if isinstance(event, Said) else list(event.lines)
        return []


def speaker(layout: Layout, player: str) -> str:
    """The name under which somebody may speak. Spectators have none, so nobody coaches from the rail."""
    if player in layout.muted:
        raise Refusal("muted", "The host has muted you.")
    if (name := layout.name_of(player)) is None:
        raise Refusal("not-seated", "Take a seat to join the chat.")
    return name
