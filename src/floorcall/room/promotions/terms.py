"""What a promotion promises. The checks and the printed terms both read this, so that they cannot disagree."""

from typing import Literal

from msgspec import Struct

from floorcall.room.money import DOLLAR
from floorcall.rulebooks import Rules, Setting, rules_for
from floorcall.rulebooks.settings import BarredPrize, PromotionItem

Method = Literal["draw", "high-hand", "high-score"]
PrizeKind = Literal["cash", "credits", "appliance", "vehicle", "travel", "real-estate", "other"]

METHODS: dict[Method, str] = {"draw": "A draw", "high-hand": "The highest hand", "high-score": "The highest score"}
PRIZE_KINDS: dict[PrizeKind, str] = {
    "cash": "Cash",
    "credits": "Gaming credits",
    "appliance": "Machine or appliance",
    "vehicle": "Motor vehicle",
    "travel": "Travel",
    "real-estate": "Real estate",
    "other": "Something else",
}
ITEMS: dict[PromotionItem, str] = {
    "eligibility": "Who may enter",
    "wager": "Wager needed",
    "place": "Where it runs",
    "nature": "The prizes, and any guarantee",
    "manner": "How prizes are awarded",
    "awarding": "When and where they are awarded",
    "claiming": "How to claim",
    "notifying": "How winners are told",
    "publishing": "How results are published",
}
BARRED: dict[BarredPrize, str] = {
    "tobacco": "tobacco",
    "firearms": "a firearm, an imitation or ammunition",
    "weapons": "a prohibited weapon",
    "prescribed": "anything barred by regulation",
}


class Prize(Struct, frozen=True, omit_defaults=True):
    name: str
    value: int  # in cents
    kind: PrizeKind = "cash"
    conditions: str = ""
    cash_alternative: int = 0
    details: dict[str, str] = {}  # the particulars that the rulebook asks for, under its names for them
    includes: tuple[BarredPrize, ...] = ()
    liquor_centilitres: int = 0

    @property
    def worth(self) -> int:
        """The most that its winner can get, which is what a threshold is held against."""
        return max(self.value, self.cash_alternative)

    @property
    def cash(self) -> int:
        """What it pays if it is taken as cash: nothing, if it cannot be."""
        return self.value if self.kind == "cash" else self.cash_alternative


class PromotionTerms(Struct, frozen=True, kw_only=True):
    name: str
    rulebook: str
    method: Method
    starts_ms: int
    closes_ms: int  # for entries
    draw_ms: int
    must_be_present: bool
    statements: dict[PromotionItem, str]
    prizes: tuple[Prize, ...]  # in the order in which they are won

    @property
    def rules(self) -> Rules:
        return rules_for(self.rulebook)

    @property
    def needs_scrutineer(self) -> bool:
        return any(exceeds(prize.worth, self.rules.scrutineer_above) for prize in self.prizes)


def details_asked(kind: PrizeKind, rules: Rules) -> Setting[tuple[str, ...]]:
    return {
        "appliance": rules.appliance_details,
        "vehicle": rules.vehicle_details,
        "travel": rules.travel_details,
        "real-estate": rules.real_estate_details,
    }.get(kind, Setting((), rules.promotion_terms.clause))


def exceeds(cents: int, threshold: Setting[int | Literal["none"]]) -> bool:
    return threshold.value != "none" and cents > threshold.value * DOLLAR
