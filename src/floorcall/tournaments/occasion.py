"""The circumstances of one decision: which tournament, who asked, when, and where its luck comes from."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from floorcall.cards import Entropy, shuffled
from floorcall.room.staff import StaffMember
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal
from floorcall.tournaments.clock import Clock
from floorcall.tournaments.commands import WHY_LENGTH
from floorcall.tournaments.events import Noted, Stage
from floorcall.tournaments.tournament import Tournament

T = TypeVar("T")

STAGES: dict[Stage, str] = {
    "entries": "waiting for the seats to be drawn",
    "drawn": "ready to start",
    "playing": "being played",
    "finished": "finished",
    "paid": "finished and paid",
    "cancelled": "cancelled",
}


class Occasion(Struct, frozen=True):
    tournament: Tournament
    member: StaffMember | None  # None for a player, a table or the clock
    now_ms: int
    source: Entropy

    @property
    def clock(self) -> Clock:
        return self.tournament.clock_at(self.now_ms)

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return shuffled(things, self.source)

    def note(self, what: str, clause: str | None = None, why: str = "", before: str = "", after: str = "") -> None:
        """As the act of whoever asked."""
        act = self.member.act(what, why, before, after, clause) if self.member else Noted(what, clause)
        self.tournament.record(act)

    def require_stage(self, *stages: Stage) -> None:
        if self.tournament.stage not in stages:
            raise Refusal("stage", f"That cannot be done now: the tournament is {STAGES[self.tournament.stage]}.")

    def require_live(self, what: str) -> None:
        if self.tournament.online:
            raise Refusal("online", f"Online, the tables {what} themselves.")


def reason(why: str, what: str = "a reason") -> str:
    if not why.strip():
        raise Refusal("reason", f"Give {what}, for the record.")
    return note(why, WHY_LENGTH, what.capitalize())
