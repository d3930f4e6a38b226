"""Changing the game, stakes or charges: a notice is posted, and its sign takes over with the first hand that it may."""

from floorcall.room.durations import MINUTE_MS
from floorcall.room.live import charges, freeze_out
from floorcall.room.live.events import NoticeChanged, SignChanged
from floorcall.room.live.layout import Notice
from floorcall.room.live.seats import check_money
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record, sign_differences, sign_in_brief
from floorcall.room.staff import StaffMember, require
from floorcall.room.tables.notices import hands_of_notice, minutes_of_notice, needs_agreement
from floorcall.room.tables.seats import check_seats
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal, Sign, TableSign, Terms, terms_of


def post_notice(table: LiveTable, member: StaffMember, sign: TableSign, agreed: bool, why: str, now_ms: int) -> None:
    """`agreed`: by every player at the table."""
    require(member, "rule")
    layout, rules, old = table.layout, table.terms.rules, table.layout.sign
    before, after = sign_differences(old, sign)
    if sign.rulebook != old.rulebook:
        raise Refusal("rulebook", "A table keeps its rulebook. For another, close it and open a new one.")
    if not (before or after):
        raise Refusal("no-change", "That is the sign that the table already has.")
    freeze_out.refuse(table, "A freeze-out is played to its end on the conditions that were agreed.")
    check_money(sign, layout.practice)
    check_seats(terms_of(sign), max(2, len(layout.occupied())))
    hands, clause = hands_of_notice(rules, old, sign, agreed)
    if needs_agreement(rules, old, sign):
        clause = rules.new_stakes_need_agreement.clause
        _check_agreement(table, sign, agreed, clause)
    minutes = minutes_of_notice(rules, old, sign)
    clause = rules.higher_minimum_minutes.clause if minutes else clause
    why = " ".join(filter(None, ["Every player agrees." * agreed, note(why)]))
    table.record(NoticeChanged(Notice(sign, layout.hands + hands, now_ms + minutes * MINUTE_MS, clause, why)))
    put_on_record(table, member, "gave notice of a new sign", why, before, after, clause)


def _check_agreement(table: LiveTable, sign: Sign, agreed: bool, clause: str) -> None:
    if not agreed:
        raise Refusal("not-agreed", "The stakes change only if every player at the table agrees.", clause)
    for occupant in table.layout.occupied().values():
        if occupant.stack is not None and occupant.stack * sign.dollar < sign.min_buy_in * table.layout.sign.dollar:
            message = f"{occupant.name} must first have the new least buy-in of {sign.text(sign.min_buy_in)}."
            raise Refusal("buy-in", message, clause)


def withdraw_notice(table: LiveTable, member: StaffMember) -> None:
    require(member, "rule")
    notice = table.layout.notice
    if notice is None:
        raise Refusal("no-notice", "No change of sign is waiting.")
    table.record(NoticeChanged(None))
    put_on_record(table, member, "withdrew the notice of a new sign", before=sign_in_brief(notice.sign))


def _due(table: LiveTable, now_ms: int) -> Notice | None:
    notice = table.layout.notice
    return notice if notice and table.layout.hands >= notice.after_hand and now_ms >= notice.from_ms else None


def coming_terms(table: LiveTable, now_ms: int) -> Terms:
    """Those of a hand that began now."""
    if orders := table.layout.orders:
        return terms_of(orders.coming.sign if orders.coming else table.layout.sign)
    notice = _due(table, now_ms)
    return terms_of(notice.sign if notice else freeze_out.coming_sign(table))


def change_sign_if_due(table: LiveTable, member: StaffMember, now_ms: int) -> None:
    if notice := _due(table, now_ms):
        before, after = sign_differences(table.layout.sign, notice.sign)
        for seat in table.layout.occupied():
            charges.redeem_checks(table, seat)
        table.record(SignChanged(notice.sign))
        put_on_record(
            table, member, "changed the sign", notice.why or "Its notice has run.", before, after, notice.clause
        )
