"""After the draw: reaching a winner, paying or refusing a claim, and disputes."""

from collections.abc import Mapping

from floorcall.room.money import dollars
from floorcall.room.promotions import events
from floorcall.room.promotions.occasion import Occasion, given, named
from floorcall.room.promotions.printed import COMPLAINT_ADVICE
from floorcall.room.promotions.promotion import Award, Promotion
from floorcall.room.promotions.terms import exceeds
from floorcall.room.staff import require
from floorcall.rulebooks import Refusal

CONTACTS: dict[events.Contact, str] = {
    "face-to-face": "face to face",
    "telephone": "by telephone",
    "email": "by email",
    "mail": "by mail",
}
TENDERS: dict[events.Tender, str] = {"cash": "in cash", "cheque": "by crossed cheque", "transfer": "by transfer"}


def contact(promotion: Promotion, on: Occasion, number: int, by: events.Contact, reached: bool) -> None:
    award = _unclaimed(promotion, on, number, "tell a winner")
    promotion.record(events.Contacted(on.now_ms, number, by, reached))
    what = f"{'told' if reached else 'tried to tell'} {award.winner} {CONTACTS[by]} that they won {award.prize.name}"
    on.note(promotion, what, clause=promotion.terms.rules.notify_winner_days.clause)


def hand_over(promotion: Promotion, on: Occasion, number: int) -> None:
    """Give a prize that is not cash. No money moves, so the ledger has nothing of it."""
    award = _unclaimed(promotion, on, number, "hand over a prize")
    if award.prize.kind == "cash":
        raise Refusal("cash-prize", "A cash prize is paid, so that it goes through the ledger.")
    promotion.record(events.Paid(on.now_ms, number, {}))
    on.note(promotion, f"handed {award.prize.name} to {award.winner}", after=f"worth {dollars(award.prize.value)}")


def pay(promotion: Promotion, on: Occasion, number: int, chosen: Mapping[events.Tender, int]) -> None:
    """Pay a cash prize or a cash alternative. `chosen` is how the winner wants it, where they have the choice."""
    award = _unclaimed(promotion, on, number, "pay a prize")
    rules, due = promotion.terms.rules, award.prize.cash
    choice, tenders = rules.payment_choice_above, {tender: cents for tender, cents in chosen.items() if cents > 0}
    if not due:
        message = f"The terms offer no cash in place of {award.prize.name}."
        raise Refusal("no-cash-alternative", message, rules.cash_for_credits.clause)
    if not exceeds(due, choice):
        if tenders not in ({}, {"cash": due}):
            raise Refusal("no-choice", f"A prize of {dollars(due)} is paid in cash.", choice.clause)
        tenders = {"cash": due}
    elif (total := sum(tenders.values())) != due:
        message = f"{award.winner} chooses how {dollars(due)} is paid, and those amounts come to {dollars(total)}."
        raise Refusal("payment", message, choice.clause)
    promotion.record(events.Paid(on.now_ms, number, tenders))
    clause = choice.clause if exceeds(due, choice) else None
    on.note(promotion, f"paid {award.prize.name} to {award.winner}", after=payment_in_words(tenders), clause=clause)


def payment_in_words(tenders: Mapping[events.Tender, int]) -> str:
    return ", ".join(f"{dollars(cents)} {TENDERS[tender]}" for tender, cents in tenders.items()) or "handed over"


def reverse_payment(promotion: Promotion, on: Occasion, number: int, why: str) -> None:
    """For a keying mistake. The prize is again its winner's to claim."""
    require(on.member, "manage-room")
    award = promotion.awards.get(number)
    if not award or not award.paid:
        raise Refusal("not-paid", "That prize has not been paid.")
    why, before = given(why, "the reason"), payment_in_words(award.paid.tenders)
    promotion.record(events.PaymentReversed(on.now_ms, number))
    on.note(promotion, f"reversed the payment of {award.prize.name} to {award.winner}", why, before, "unclaimed")


def forfeit(promotion: Promotion, on: Occasion, number: int, why: str) -> None:
    """Free the prize of a winner who has made no claim."""
    award = _unclaimed(promotion, on, number, "forfeit a prize")
    days = promotion.terms.rules.notify_winner_days
    if days.value != "none" and not promotion.terms.must_be_present and not award.contacts:
        raise Refusal("not-told", f"{award.winner} did not have to be present. Try to reach them first.", days.clause)
    why = given(why, "the reason")
    promotion.record(events.Lost(on.now_ms, number, why))
    on.note(promotion, f"declared {award.prize.name} forfeited by {award.winner}", why)


def refuse_winner(promotion: Promotion, on: Occasion, number: int, address: str, why: str, told: bool) -> None:
    """Refuse the claim of somebody who was drawn, which frees the prize."""
    award = _unclaimed(promotion, on, number, "refuse a winner's claim")
    refuse_claim(promotion, on, award.place, award.winner, address, why, told)
    promotion.record(events.Lost(on.now_ms, number, f"Claim refused: {promotion.refused[len(promotion.refused)].why}"))


def refuse_claim(
    promotion: Promotion, on: Occasion, place: int, claimant: str, address: str, why: str, told: bool
) -> None:
    """Refuse anybody's claim to the prize at that place in the terms. Its winner, if it has one, keeps it."""
    require(on.member, "rule")
    terms = promotion.terms
    if not 0 <= place < len(terms.prizes):
        raise Refusal("no-such-prize", "Choose the prize that was claimed.")
    prize, clause, kept = terms.prizes[place], terms.rules.claim_refused.clause, terms.rules.claimant_address_above
    claimant, why = named(claimant, "the claimant's", clause), given(why, "the reason for refusing", clause)
    address = given(address, "the claimant's address", kept.clause, required=exceeds(prize.worth, kept))
    promotion.record(events.ClaimRefused(on.now_ms, claimant, address, prize.name, prize.worth, why))
    on.note(promotion, f"refused the claim of {claimant} to {prize.name}", why, clause=clause)
    if told:
        tell_claimant(promotion, on, len(promotion.refused))


def tell_claimant(promotion: Promotion, on: Occasion, claim: int) -> None:
    require(on.member, "rule")
    if claim not in promotion.refused or claim in promotion.claimants_told:
        raise Refusal("nobody-to-tell", "No such claimant is waiting to be told.")
    promotion.record(events.ClaimantTold(on.now_ms, claim))
    what = f"told {promotion.refused[claim].claimant} why their claim was refused"
    on.note(promotion, what, clause=promotion.terms.rules.claim_refused.clause)


def decide_dispute(
    promotion: Promotion, on: Occasion, complainant: str, matter: str, decision: str, *, satisfied: bool, advised: bool
) -> None:
    require(on.member, "rule")
    right = promotion.terms.rules.promotion_complaint
    complainant = named(complainant, "the complainant's")
    matter, decision = given(matter, "what is disputed"), given(decision, "the decision")
    if right.value and not satisfied and not advised:
        raise Refusal("not-advised", f"{complainant} must first be told this: {COMPLAINT_ADVICE}", right.clause)
    promotion.record(events.Disputed(on.now_ms, complainant, matter, decision, satisfied, advised))
    what = f"decided a dispute with {complainant}" + (", who was told of the right to complain" if advised else "")
    on.note(promotion, what, matter, after=decision, clause=right.clause)


def _unclaimed(promotion: Promotion, on: Occasion, number: int, doing: str) -> Award:
    require(on.member, "rule")
    award = promotion.awards.get(number)
    if not award or not award.unclaimed:
        raise Refusal("not-unclaimed", "That prize is not waiting for its winner. It may have been settled already.")
    promotion.require_stage(on.now_ms, doing, "drawn")
    return award
