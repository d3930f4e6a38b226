"""Writing a promotion's terms, lodging them with the regulator, and changing them."""

from floorcall.room.durations import HOUR_MS, MINUTE_MS
from floorcall.room.money import dollars
from floorcall.room.promotions.checks import BadTerms, Fault, faults_in
from floorcall.room.promotions.events import Amended, Lodged, Written
from floorcall.room.promotions.occasion import Occasion, given
from floorcall.room.promotions.printed import differences
from floorcall.room.promotions.promotion import Promotion
from floorcall.room.promotions.terms import PromotionTerms
from floorcall.room.staff import require
from floorcall.rulebooks import Refusal


def write(id: str, on: Occasion, terms: PromotionTerms) -> Promotion:
    require(on.member, "manage-room")
    if faults := faults_in(terms):
        raise BadTerms(faults)
    promotion = Promotion(id)
    promotion.record(Written(on.now_ms, terms))
    prizes = ", ".join(f"{prize.name} ({dollars(prize.value)})" for prize in terms.prizes)
    on.note(promotion, "wrote a promotion's terms", after=prizes, clause=terms.rules.promotion_offered.clause)
    return promotion


def lodge_by_ms(terms: PromotionTerms) -> int | None:
    hours = terms.rules.lodging_hours.value
    return None if hours == "none" else terms.starts_ms - hours * HOUR_MS


def lodge(promotion: Promotion, on: Occasion, reference: str, at_ms: int | None = None) -> None:
    """Record that the regulator was given the terms: now, or at an earlier time."""
    require(on.member, "manage-room")
    terms, when = promotion.terms, on.house.when
    hours, latest_ms = terms.rules.lodging_hours, lodge_by_ms(terms)
    if promotion.cleared or latest_ms is None:
        raise Refusal("nothing-to-lodge", "These terms are lodged already, or need not be.", hours.clause)
    at_ms = on.now_ms if at_ms is None else at_ms
    if at_ms > on.now_ms:
        raise Refusal("time", "That time is still to come. Record the lodging once it has been made.")
    if at_ms < promotion.lodging_lapsed_ms // MINUTE_MS * MINUTE_MS:  # times are typed to the minute
        raise Refusal("time", "These terms did not exist at that time. Lodge them as they now stand.", hours.clause)
    if at_ms > latest_ms:
        earliest = when(at_ms + terms.starts_ms - latest_ms + MINUTE_MS - 1)
        message = (
            f"The terms must be lodged at least {hours.value} hours before the start, which is {when(terms.starts_ms)}."
            f" Lodged at {when(at_ms)}, the promotion can start no sooner than {earliest}: change its start."
        )
        raise Refusal("lodged-too-late", message, hours.clause)
    reference = given(reference, "how the terms were lodged, or the regulator's reference", hours.clause)
    promotion.record(Lodged(at_ms, reference))
    on.note(promotion, "lodged a promotion's terms", after=f"{when(at_ms)}: {reference}", clause=hours.clause)


def change(promotion: Promotion, on: Occasion, terms: PromotionTerms, approval: str = "", why: str = "") -> None:
    """Before the start this is a rewriting, which must be lodged afresh. After it, it is an amendment."""
    require(on.member, "manage-room")
    promotion.require_stage(
        on.now_ms, "change its terms", "unlodged", "scheduled", "open", "closed", "drawn", "postponed"
    )
    old, started = promotion.terms, promotion.started(on.now_ms)
    if terms.rulebook != old.rulebook:
        raise Refusal("rulebook", "A promotion keeps the rulebook under which it was written.")
    if faults := faults_in(terms) + (_amendment_faults(promotion, terms, approval, why) if started else []):
        raise BadTerms(faults)
    if terms == old:
        raise Refusal("unchanged", "Nothing in the terms has changed.")
    before, after = differences(old, terms, on.house)
    if started:
        approval, why = given(approval, "the approval", required=False), given(why, "the reason")
        promotion.record(Amended(on.now_ms, terms, approval, why))
        why += f" (approval: {approval})" if approval else ""
        on.note(promotion, "amended a promotion", why, before, after, old.rules.amendment_needs_approval.clause)
    else:
        promotion.record(Written(on.now_ms, terms))
        on.note(promotion, "rewrote a promotion's terms", before=before, after=after)


def _amendment_faults(promotion: Promotion, terms: PromotionTerms, approval: str, why: str) -> list[Fault]:
    old, needed = promotion.terms, promotion.terms.rules.amendment_needs_approval
    faults = []
    if needed.value and not approval.strip():
        faults.append(Fault("approval", "It has started, so the regulator must approve an amendment.", needed.clause))
    if not why.strip():
        faults.append(Fault("why", "Give the reason for the amendment."))
    if terms.starts_ms != old.starts_ms:
        faults.append(Fault("starts", "It has started, so its start cannot be moved."))
    if promotion.entries and terms.method != old.method:
        faults.append(Fault("method", "It has entries, so the way in which it is won cannot change."))
    if promotion.awards and terms.prizes != old.prizes:
        faults.append(Fault("prizes", "Winners have been decided, so the prizes cannot change."))
    return faults
