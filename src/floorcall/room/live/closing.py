"""Closing a live table."""

from floorcall.room.live import commands as c
from floorcall.room.live import seats
from floorcall.room.live.events import Closed, ClosingChanged, FloorCallChanged
from floorcall.room.live.hands import make_final
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record
from floorcall.room.staff import StaffMember, require
from floorcall.room.tables.closing import notice_of_closing, warning_owed
from floorcall.rulebooks import Refusal


def announce(table: LiveTable, member: StaffMember, minutes: int | None, now_ms: int) -> None:
    require(member, "rule")
    closing, words = notice_of_closing(table.layout, table.terms.rules, minutes, now_ms)
    table.record(ClosingChanged(closing))
    put_on_record(table, member, "gave notice of closing", after=words, clause=table.terms.rules.closing_minutes.clause)


def stay_open(table: LiveTable, member: StaffMember) -> None:
    require(member, "rule")
    if table.layout.closing is None:
        raise Refusal("no-notice", "No closing has been announced.")
    table.record(ClosingChanged(None))
    put_on_record(table, member, "withdrew the notice of closing")


def needs_notice(table: LiveTable, now_ms: int) -> bool:
    return not table.layout.practice and warning_owed(table.layout, table.terms.rules, now_ms)


def close(table: LiveTable, member: StaffMember, command: c.Close, now_ms: int) -> None:
    """Whoever is still seated is cashed out."""
    require(member, "open-tables")
    rules, checked = table.terms.rules, command.deck_checked
    rule = rules.deck_checked_at_close
    if table.in_play:
        raise Refusal("in-hand", "Finish or void the hand in play first.")
    if rule.value and table.layout.decks.in_play and not checked:
        raise Refusal("check-deck", "Check the deck, card by card, before the table closes.", rule.clause)
    make_final(table)
    if needs_notice(table, now_ms) and not command.agreed:
        message = "The players are owed notice of closing, unless they all agree to stop."
        raise Refusal("closing", message, rules.closing_minutes.clause)
    for seat in table.layout.occupied():
        seats.leave(table, seat, now_ms)
    if table.layout.call:
        table.record(FloorCallChanged(None))
    table.record(Closed())
    after = f"Closed after hand {table.layout.hands}" if table.hand else "Closed"
    why, after = "Every player agrees." * command.agreed, after + ", with the deck checked" * checked
    put_on_record(table, member, "closed the table", why, "Open", after, rule.clause if checked else None)
