"""Hands that wait on a pool, and a supervisor's confirming or refusing them.

A hand is paid in its turn, from the pool as it then stands. A high hand waits instead for its period to end, when the
best of that period is paid and the rest are let go.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from floorcall.room.durations import MINUTE_MS
from floorcall.room.jackpots.payouts import Payout, pay_out
from floorcall.room.jackpots.pool import Claim, NoticeWithdrawn, Paid, PaymentReversed, Pool, Refused
from floorcall.room.jackpots.qualifying import Win
from floorcall.room.money import dollars
from floorcall.room.staff import StaffMember, require
from floorcall.room.typed import reason
from floorcall.rulebooks import Refusal


def lodge(pool: Pool, member: StaffMember, hand: Claim, now_ms: int) -> int:
    """Number the hand's claims and return how many there are: its high hand is one of its own."""
    pool.require_open()
    parts: dict[int | None, list[Win]] = {}
    for win in hand.wins:
        parts.setdefault(_period_end(pool, win, now_ms), []).append(win)
    for due_ms, wins in parts.items():
        pool.record(claim := replace(hand, number=pool.claims_made + 1, wins=tuple(wins), due_ms=due_ms))
        clause = pool.offer.rules.jackpot_recorded_by.clause
        pool.put_on_record(member, f"recorded claim {claim.number}", after=str(claim), clause=clause)
    return len(parts)


def _period_end(pool: Pool, win: Win, now_ms: int) -> int | None:
    if win.prize.event != "high-hand":
        return None
    period_ms = win.prize.minutes * MINUTE_MS
    end_ms = now_ms + period_ms - (now_ms - pool.since_ms) % period_ms
    return min(end_ms, pool.offer.ends_ms or end_ms)


def _rivals(pool: Pool, claim: Claim) -> Sequence[Claim]:
    """Those that are settled with it, itself included."""
    return [each for each in pool.claims.values() if each.due_ms == claim.due_ms] if claim.due_ms else [claim]


def winners(pool: Pool, claim: Claim) -> list[Win]:
    """Whom confirming it would pay."""
    wins = [win for each in _rivals(pool, claim) for win in each.wins]
    best = max(win.value for win in wins)
    return [win for win in wins if claim.due_ms is None or win.value == best]


def payout_for(pool: Pool, claim: Claim, total: int) -> Payout:
    return pay_out(pool.offer, total, winners(pool, claim), max(each.chip for each in _rivals(pool, claim)))


def why_not_yet(pool: Pool, claim: Claim, now_ms: int) -> Refusal | None:
    rules = pool.offer.rules
    if pool.fault:
        message = "The jackpot is out of order. This hand is paid once a manager has checked the total."
        return Refusal("out-of-order", message, rules.jackpot_fault_notices.clause)
    if faulty := next((each for each in _rivals(pool, claim) if each.deck_faulty), None):
        return Refusal(
            "deck", f"The deck of claim {faulty.number} was not complete.", rules.jackpot_deck_counted.clause
        )
    if claim.due_ms is not None:
        if claim.wins[0].value < max(win.value for win in winners(pool, claim)):
            return Refusal("beaten", "A better hand was recorded in the same period.", rules.jackpot_hands.clause)
        if now_ms < claim.due_ms:
            return Refusal("period", "A high hand is paid when its period has ended.", rules.jackpot_hands.clause)
    elif earlier := [number for number, each in pool.claims.items() if number < claim.number and not each.due_ms]:
        return Refusal("order", f"Claim {earlier[0]} was recorded first, so settle that.", rules.jackpot_order.clause)
    return None


def confirm(pool: Pool, member: StaffMember, number: int, total: int, now_ms: int) -> None:
    require(member, "rule")
    claim, rules = waiting(pool, number), pool.offer.rules
    if objection := why_not_yet(pool, claim, now_ms):
        raise objection
    payout = payout_for(pool, claim, total)
    pool.record(Paid(tuple(each.number for each in _rivals(pool, claim)), payout, now_ms))
    paid = " ".join(f"{dollars(cents)} in chips to {win}: {win.prize.title}." for win, cents in payout.prizes)
    what = f"paid claim {number} ({claim.table}, hand {claim.hand})"
    pool.put_on_record(member, what, paid, dollars(total), dollars(payout.left), rules.jackpot_confirmed.clause)
    if pool.notice and rules.jackpot_change.value == "next-day-unless-won":
        before, why = str(pool.notice.offer or "To close"), "The jackpot was won while the notice was up."
        pool.record(NoticeWithdrawn())
        pool.put_on_record(member, "a notice of change lapsed", why, before, "No change", rules.jackpot_change.clause)


def reverse_payment(pool: Pool, member: StaffMember, number: int, why: str, total: int) -> None:
    """`number` is a claim that the payment settled. What hands have added since stays in the pool."""
    require(member, "manage-room")
    paid, why, clause = pool.last_paid, reason(why), pool.offer.rules.jackpot_confirmed.clause
    if not (paid and pool.reversible and number in paid.claims):
        raise Refusal("irreversible", "Only the latest payment can be reversed, and not once the offer has changed.")
    if pool.notice and pool.notice.after_a_win:
        raise Refusal("notice", "The notice of change rests on that win. Withdraw it first.")
    if (restored := total - paid.payout.left + paid.payout.total) < 0:
        raise Refusal("amount", f"That would leave the jackpot {dollars(-restored)} short. Adjust its total first.")
    pool.record(PaymentReversed())
    pool.put_on_record(
        member, f"reversed the payment of claim {number}", why, dollars(total), dollars(restored), clause
    )


def refuse(pool: Pool, member: StaffMember, number: int, why: str) -> None:
    require(member, "rule")
    claim, why = waiting(pool, number), reason(why)
    pool.record(Refused(number))
    clause = pool.offer.rules.jackpot_claim.clause
    pool.put_on_record(member, f"refused claim {number}", why, str(claim), "Not paid", clause)


def waiting(pool: Pool, number: int) -> Claim:
    if number not in pool.claims:
        message = "That claim is not waiting: it may have just been settled. Nothing was done."
        raise Refusal("settled", message, pool.offer.rules.jackpot_confirmed.clause)
    return pool.claims[number]
