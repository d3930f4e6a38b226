"""Running a pool: opening it, correcting its total, faults, and changing what it offers."""

from datetime import timedelta

from floorcall.room.durations import MINUTE_MS
from floorcall.room.house import HouseSettings
from floorcall.room.jackpots import pool as p
from floorcall.room.jackpots.offers import Offer, check_not_too_far, check_offer
from floorcall.room.jackpots.pool import Pool
from floorcall.room.money import dollars
from floorcall.room.staff import StaffMember, require
from floorcall.room.typed import checked_name, reason
from floorcall.rulebooks import Refusal, either, how_many

NAME_LENGTH = 40
MOST_MISSED_HANDS = 1000


def open_pool(id: str, member: StaffMember, name: str, offer: Offer, opening: int, now_ms: int) -> Pool:
    require(member, "manage-room")
    check_offer(offer, now_ms)
    if opening < offer.seed:
        raise Refusal("amount", f"The jackpot cannot open at less than its seed of {dollars(offer.seed)}.")
    pool = Pool(id)
    pool.record(p.Opened(checked_name(name, NAME_LENGTH), offer, now_ms))
    pool.record(p.Funded(opening, "opened"))
    after = f"{dollars(opening)}; {offer}"
    pool.put_on_record(member, "opened the jackpot", after=after, clause=offer.rules.jackpot_hands.clause)
    return pool


def adjust(pool: Pool, member: StaffMember, cents: int, why: str, total: int) -> None:
    require(member, "manage-room")
    if not cents or total + cents < 0:
        raise Refusal("amount", f"Add something to the jackpot, or take out up to its {dollars(total)}.")
    clause = pool.offer.rules.jackpot_fault_notices.clause if pool.fault else None
    _fund(pool, member, cents, "adjusted the total", why, total, clause)


def add_missed(pool: Pool, member: StaffMember, hands: int, why: str, total: int) -> None:
    require(member, "rule")
    clause = pool.offer.rules.missed_increment.clause
    if not 1 <= hands <= MOST_MISSED_HANDS:
        raise Refusal("amount", f"Enter 1 to {MOST_MISSED_HANDS} missed hands.", clause)
    what = f"added {how_many(hands, 'missed hand')}"
    _fund(pool, member, hands * pool.offer.increment, what, why, total, clause)


def _fund(pool: Pool, member: StaffMember, cents: int, what: str, why: str, total: int, clause: str | None) -> None:
    pool.require_open()
    why = reason(why)
    pool.record(p.Funded(cents, what))
    pool.put_on_record(member, what, why, dollars(total), dollars(total + cents), clause)


def report_fault(pool: Pool, member: StaffMember, why: str, notified: bool) -> None:
    require(member, "rule")
    pool.require_open()
    rule, why = pool.offer.rules.jackpot_fault_notices, reason(why)
    if pool.fault:
        raise Refusal("fault", "The jackpot is already out of order.", rule.clause)
    if rule.value and not notified:
        raise Refusal("notify", f"Notify {either(rule.value, 'and')} at once, and say that you have.", rule.clause)
    pool.record(p.FaultChanged(why))
    after = f"Out of order; {either(rule.value, 'and')} notified" if rule.value else "Out of order"
    pool.put_on_record(member, "reported a malfunction", why, "Working", after, rule.clause)


def clear_fault(pool: Pool, member: StaffMember, why: str, total: int) -> None:
    require(member, "manage-room")
    clause, why = pool.offer.rules.jackpot_fault_notices.clause, reason(why)
    if not pool.fault:
        raise Refusal("no-fault", "The jackpot is not out of order.", clause)
    pool.record(p.FaultChanged(None))
    pool.put_on_record(member, "ended the malfunction", why, "Out of order", f"Working, at {dollars(total)}", clause)


def earliest_change(offer: Offer, house: HouseSettings, now_ms: int) -> int:
    from_ms = now_ms + offer.rules.jackpot_notice_minutes.value * MINUTE_MS
    if offer.rules.jackpot_change.value != "next-day-unless-won":
        return from_ms
    tomorrow = house.local(now_ms).date() + timedelta(days=1)
    return max(from_ms, house.instant(tomorrow.isoformat()))


def announce(
    pool: Pool,
    member: StaffMember,
    offer: Offer | None,
    from_ms: int | None,
    why: str,
    total: int,
    house: HouseSettings,
    now_ms: int,
) -> None:
    """Of a new offer, or with none, that the pool will close. With no time, it is for the earliest allowed."""
    require(member, "manage-room")
    pool.require_open()
    old, why, earliest = pool.offer, reason(why), earliest_change(pool.offer, house, now_ms)
    clause, from_ms = old.rules.jackpot_change.clause, earliest if from_ms is None else from_ms
    if from_ms < earliest:
        raise Refusal("notice", f"The earliest time for a change is {house.when(earliest)}.", clause)
    check_not_too_far(from_ms, now_ms)
    if offer:
        if (offer.rulebook, offer.game, offer.deck) != (old.rulebook, old.game, old.deck):
            raise Refusal("game", "A jackpot keeps its game and its rules.", old.rules.jackpot_one_game.clause)
        check_offer(offer, from_ms)
    pool.record(p.Notice(offer, from_ms, why, pool.last_paid is not None and pool.last_paid.payout.left == total))
    after = f"From {house.when(from_ms)}: {offer or 'closed'}"
    pool.put_on_record(member, "announced a change", why, str(old), after, clause)


def withdraw_notice(pool: Pool, member: StaffMember, why: str) -> None:
    require(member, "manage-room")
    before, why = str(_notice(pool).offer or "To close"), reason(why)
    pool.record(p.NoticeWithdrawn())
    clause = pool.offer.rules.jackpot_change.clause
    pool.put_on_record(member, "withdrew a notice of change", why, before, "No change", clause)


def why_no_change_yet(pool: Pool, now_ms: int) -> Refusal | None:
    notice, rule = _notice(pool), pool.offer.rules.jackpot_change
    if now_ms < notice.from_ms:
        return Refusal("notice", "The time that was announced has not come.", rule.clause)
    if rule.value == "after-a-win" and not (
        notice.after_a_win or pool.won_under_notice or pool.offer.has_ended(now_ms)
    ):
        return Refusal("not-won", "The jackpot on offer must first be won, or reach its end.", rule.clause)
    if pool.claims:
        return Refusal("claims", "Settle the hands that are waiting first.", rule.clause)
    return None


def make_change(pool: Pool, member: StaffMember, total: int, now_ms: int) -> None:
    require(member, "manage-room")
    if objection := why_no_change_yet(pool, now_ms):
        raise objection
    notice, before, clause = _notice(pool), str(pool.offer), pool.offer.rules.jackpot_change.clause
    if notice.offer:
        pool.record(p.OfferChanged(notice.offer, now_ms))
        pool.put_on_record(member, "changed the offer", notice.why, before, str(notice.offer), clause)
        if total < notice.offer.seed:
            _fund(pool, member, notice.offer.seed - total, "raised the total to the seed", notice.why, total, clause)
    else:
        pool.record(p.Funded(-total, "closed"))
        pool.record(p.Closed())
        after = f"Closed; {dollars(total)} went back to the house"
        pool.put_on_record(member, "closed the jackpot", notice.why, dollars(total), after, clause)


def _notice(pool: Pool) -> p.Notice:
    if pool.notice is None:
        raise Refusal("no-notice", "No change has been announced.", pool.offer.rules.jackpot_change.clause)
    return pool.notice
