"""Staff close an online table by giving notice. It then closes itself, between hands."""

from floorcall.room.online.events import Closed, ClosingChanged, Left
from floorcall.room.online.table import Table
from floorcall.room.staff import StaffMember, require
from floorcall.room.tables.closing import notice_has_run, notice_of_closing, warning_owed
from floorcall.room.tables.seats import Closing
from floorcall.rulebooks import Refusal


def announce_closing(table: Table, member: StaffMember, minutes: int | None, now_ms: int) -> None:
    """A table at which no game could go on needs no notice, and closes at once."""
    require(member, "rule")
    layout, rules = table.layout, table.terms.rules
    if layout.closed:
        raise Refusal("final", "This table has closed.")
    if layout.orders:
        raise Refusal("tournament", "This table closes when its tournament has no more need of it.")
    if minutes == 0 and not warning_owed(layout, rules, now_ms):
        closing, words = Closing(at_ms=now_ms), "At once"
    else:
        closing, words = notice_of_closing(layout, rules, minutes, now_ms)
    table.record(ClosingChanged(closing))
    what = f"{layout.name} (online): gave notice of closing"
    table.record(member.act(what, after=words, clause=rules.closing_minutes.clause))
    close_if_due(table, now_ms)


def stay_open(table: Table, member: StaffMember) -> None:
    require(member, "rule")
    if table.layout.closing is None or table.layout.closed:
        raise Refusal("no-notice", "No closing is waiting.")
    table.record(ClosingChanged(None))
    table.record(member.act(f"{table.layout.name} (online): withdrew the notice of closing"))


def close_if_due(table: Table, now_ms: int, *, game_has_broken: bool = False) -> None:
    """The last hands need not be played out by a game that has broken."""
    layout = table.layout
    if layout.closing is None or layout.closed or table.hand_in_play:
        return
    if notice_has_run(layout, now_ms) or (game_has_broken and now_ms >= layout.closing.at_ms):
        for number, seat in layout.occupied().items():
            table.record(Left(number, seat.stack))
        table.record(Closed())
