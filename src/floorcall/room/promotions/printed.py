"""The terms as the public and the regulator read them: what the manager wrote, and what the rulebook adds."""

from collections.abc import Iterator

from msgspec import Struct

from floorcall.room.house import HouseSettings
from floorcall.room.money import dollars
from floorcall.room.promotions.terms import ITEMS, PRIZE_KINDS, Method, Prize, PromotionTerms, exceeds
from floorcall.room.staff import changed_lines
from floorcall.rulebooks import Rules, either, how_many

COMPLAINT_ADVICE = "Anybody who is not satisfied with the room's decision may complain to an inspector."

_HOW_WON: dict[Method, str] = {
    "draw": "Entries are drawn at random, each with the same chance.",
    "high-hand": "The highest five-card hands win. Equal hands are separated by lot.",
    "high-score": "The highest scores win. Equal scores are separated by lot.",
}


class Line(Struct, frozen=True):
    label: str
    text: str
    clause: str | None = None


class PrintedTerms(Struct, frozen=True):
    terms: list[Line]
    prizes: list[tuple[str, list[Line]]]


def printed_terms(terms: PromotionTerms, house: HouseSettings) -> PrintedTerms:
    prizes = [(prize.name, list(_prize(prize, terms.rules))) for prize in terms.prizes]
    return PrintedTerms([*_written(terms, house), *_added(terms)], prizes)


def differences(old: PromotionTerms, new: PromotionTerms, house: HouseSettings) -> tuple[str, str]:
    """The lines that an amendment took out, and those that it put in."""

    def lines(terms: PromotionTerms) -> list[str]:
        printed = printed_terms(terms, house)
        found = [f"Name: {terms.name}", *(f"{line.label}: {line.text}" for line in printed.terms)]
        for number, (name, details) in enumerate(printed.prizes, 1):
            found += [f"Prize {number}: {name}", *(f"Prize {number}, {line.label}: {line.text}" for line in details)]
        return found

    return changed_lines(lines(old), lines(new))


def _written(terms: PromotionTerms, house: HouseSettings) -> Iterator[Line]:
    for label, at_ms in (("Starts", terms.starts_ms), ("Entries close", terms.closes_ms), ("Decided", terms.draw_ms)):
        yield Line(label, f"{house.when(at_ms)} {house.local(at_ms):%Z}")
    yield Line("How it is won", f"{_HOW_WON[terms.method]} An entry wins at most one prize.")
    yield from (Line(label, text) for item, label in ITEMS.items() if (text := terms.statements.get(item)))
    yield Line("Presence", f"A winner {'must' if terms.must_be_present else 'need not'} be present to win.")


def _added(terms: PromotionTerms) -> Iterator[Line]:
    rules = terms.rules
    if terms.needs_scrutineer:
        yield Line("Scrutineer", "A scrutineer oversees the draw.", rules.scrutineer_above.clause)
    days = rules.notify_winner_days
    if days.value != "none" and not terms.must_be_present:
        text = f"The room will try to reach an absent winner within {how_many(days.value, 'day')}."
        yield Line("Absent winners", text, days.clause)
    yield Line("Refused claims", "Anybody whose claim is refused is told why.", rules.claim_refused.clause)
    advice = f" {COMPLAINT_ADVICE}" if rules.promotion_complaint.value else ""
    yield Line("Disputes", f"The room decides any dispute over these terms.{advice}", rules.promotion_complaint.clause)
    told = rules.halted_promotion_notices
    telling = f", and will tell {either(told.value, 'and')}" if told.value else ""
    yield Line("If compromised", f"The room may postpone or cancel the promotion{telling}.", told.clause)


def _prize(prize: Prize, rules: Rules) -> Iterator[Line]:
    yield Line("Kind", PRIZE_KINDS[prize.kind] if prize.kind != "other" else "Goods or services")
    yield Line("Value", dollars(prize.value))
    yield from (Line(detail.capitalize(), text) for detail, text in prize.details.items())
    if prize.liquor_centilitres:
        yield Line("Liquor", f"{prize.liquor_centilitres / 100:g} litres", rules.most_liquor_litres.clause)
    if prize.conditions:
        yield Line("Conditions", prize.conditions)
    if prize.cash_alternative:
        text = f"The winner may take {dollars(prize.cash_alternative)} instead."
        yield Line("Cash alternative", text, rules.cash_for_credits.clause)
    if exceeds(prize.cash, rules.payment_choice_above):
        text = "The winner chooses cash, a crossed cheque, a transfer, or any mix of them."
        yield Line("Payment", text, rules.payment_choice_above.clause)
