"""A promotion as its events leave it. It starts and closes by the clock, so its stage is worked out and not stored."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from floorcall.room.ledger import FUNDING, Movement
from floorcall.room.promotions import events
from floorcall.room.promotions.terms import Prize, PromotionTerms
from floorcall.room.subject import Subject
from floorcall.rulebooks import Refusal

Stage = Literal["unlodged", "scheduled", "open", "closed", "drawn", "finished", "postponed", "cancelled"]

STAGES: dict[Stage, str] = {
    "unlodged": "not yet lodged",
    "scheduled": "waiting to start",
    "open": "open for entries",
    "closed": "closed to entries",
    "drawn": "decided",
    "finished": "finished",
    "postponed": "postponed",
    "cancelled": "cancelled",
}


class Award(Struct):
    number: int
    place: int
    prize: Prize
    entry: int
    winner: str
    drawn_ms: int
    scrutineer: str
    contacts: list[events.Contacted] = []
    paid: events.Paid | None = None
    lost: events.Lost | None = None

    @property
    def unclaimed(self) -> bool:
        return not self.paid and not self.lost


class Promotion(Subject[events.PromotionEvent]):
    terms: PromotionTerms

    def __init__(self, id: str, stored: Iterable[events.PromotionEvent] = ()) -> None:
        self.lodged: events.Lodged | None = None
        self.lodging_lapsed_ms = 0
        self.amendments: list[events.Amended] = []
        self.entries: dict[int, events.Entry] = {}
        self.struck: dict[int, str] = {}
        self.awards: dict[int, Award] = {}
        self.refused: dict[int, events.ClaimRefused] = {}
        self.claimants_told: dict[int, int] = {}
        self.disputes: list[events.Disputed] = []
        self.halt: events.Halted | None = None
        self.unreported_halt: events.Halted | None = None
        super().__init__(id, stored)

    @property
    def cleared(self) -> bool:
        """Whether the regulator has these terms, or needs none."""
        return self.lodged is not None or self.terms.rules.lodging_hours.value == "none"

    def started(self, now_ms: int) -> bool:
        return self.cleared and self.terms.starts_ms <= (self.halt.at_ms if self.halt else now_ms)

    def stage(self, now_ms: int) -> Stage:
        if self.halt:
            return "cancelled" if self.halt.cancelled else "postponed"
        if not self.started(now_ms):
            return "scheduled" if self.cleared else "unlodged"
        if not self.awards:
            return "open" if now_ms < self.terms.closes_ms else "closed"
        unclaimed = any(award.unclaimed for award in self.awards.values())
        return "drawn" if unclaimed or (self.places_to_draw and self.in_the_running) else "finished"

    def require_stage(self, now_ms: int, doing: str, *stages: Stage) -> None:
        if (stage := self.stage(now_ms)) not in stages:
            rules = self.terms.rules
            cited = rules.halted_promotion_notices.clause if self.halt else None
            cited = rules.lodging_hours.clause if stage == "unlodged" else cited
            raise Refusal("wrong-stage", f"You cannot {doing}: {self.terms.name} is {STAGES[stage]}.", cited)

    @property
    def places_to_draw(self) -> list[int]:
        taken = {award.place for award in self.awards.values() if not award.lost}
        return [place for place in range(len(self.terms.prizes)) if place not in taken]

    @property
    def in_the_running(self) -> list[int]:
        spent = {award.entry for award in self.awards.values() if not (award.lost and award.lost.entry_returns)}
        return [number for number in self.entries if number not in spent and number not in self.struck]

    def _evolve(self, event: events.PromotionEvent) -> Iterable[Movement]:
        match event:
            case events.Written():
                if self.lodged:
                    self.lodging_lapsed_ms = event.at_ms
                self.terms, self.lodged = event.terms, None
            case events.Lodged():
                self.lodged = event
            case events.Amended():
                self.terms = event.terms
                self.amendments.append(event)
            case events.Entered():
                self.entries.update(enumerate(event.entries, len(self.entries) + 1))
            case events.Struck():
                self.struck[event.entry] = event.why
            case events.Drawn():
                for number, (place, entry) in enumerate(event.winners, len(self.awards) + 1):
                    prize, winner = self.terms.prizes[place], self.entries[entry].name
                    self.awards[number] = Award(number, place, prize, entry, winner, event.at_ms, event.scrutineer)
            case events.Contacted():
                self.awards[event.award].contacts.append(event)
            case events.Paid() | events.PaymentReversed():
                return self._settle(event)
            case events.Lost():
                self.awards[event.award].lost = event
            case events.ClaimRefused():
                self.refused[len(self.refused) + 1] = event
            case events.ClaimantTold():
                self.claimants_told[event.claim] = event.at_ms
            case events.Disputed():
                self.disputes.append(event)
            case events.Halted():
                self.halt = event
                if event.to_tell:
                    self.unreported_halt = event
            case events.HaltReported():
                self.unreported_halt = None
            case events.Resumed():
                self.halt = None
        return []

    def _settle(self, event: events.Paid | events.PaymentReversed) -> list[Movement]:
        award, prizes = self.awards[event.award], f"prizes/promotion/{self.id}"
        memo = f"{self.terms.name}: {award.prize.name} to {award.winner}"
        if isinstance(event, events.Paid):
            award.paid = event
            return [Movement(FUNDING, prizes, cents, f"{memo}, {tender}") for tender, cents in event.tenders.items()]
        tenders, award.paid = award.paid.tenders if award.paid else {}, None
        return [Movement(prizes, FUNDING, cents, f"{memo}, {tender}, reversed") for tender, cents in tenders.items()]
