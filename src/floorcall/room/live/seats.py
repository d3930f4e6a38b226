"""Opening a live table, and who sits where."""

from msgspec.structs import replace

from floorcall.room.live import charges, freeze_out, stacks
from floorcall.room.live import commands as c
from floorcall.room.live.events import Bought, ButtonPlaced, Departure, Left, Moved, Opened, SeatChanged
from floorcall.room.live.layout import UNPAID, LiveLayout, LiveSeat, Paid
from floorcall.room.live.ordered import refuse_at_event
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record, sign_in_brief
from floorcall.room.money import DOLLAR
from floorcall.room.staff import StaffMember, needs_floor, require, require_at_least
from floorcall.room.tables.blinds import debt_on_joining, debt_on_moving
from floorcall.room.tables.buy_ins import check_purchase
from floorcall.room.tables.seats import NAME_LENGTH, TABLE_NAME_LENGTH, check_seats
from floorcall.room.typed import checked_name
from floorcall.rulebooks import Refusal, Rules, Sign, TableSign, terms_of


def open_live_table(id: str, member: StaffMember, name: str, sign: TableSign, seats: int, practice: bool) -> LiveTable:
    require(member, "open-tables")
    check_seats(terms_of(sign), seats)
    check_money(sign, practice)
    table = LiveTable(id)
    table.record(Opened(LiveLayout(checked_name(name, TABLE_NAME_LENGTH), sign, [None] * seats, practice=practice)))
    put_on_record(table, member, "opened the table", after=sign_in_brief(sign))
    return table


def check_money(sign: Sign, practice: bool) -> None:
    charges, rule = sign.commission, terms_of(sign).rules.charge_required
    if rule.value and not (practice or sign.tournament or charges.percent or charges.per_hand or charges.per_hour):
        raise Refusal("commission", "Every game has a charge, on the pot or by the hour.", rule.clause)
    if sign.dollar > DOLLAR:
        raise Refusal("amount", "A live table's chips cannot be worth less than a cent.")


def arrange(table: LiveTable, member: StaffMember, command: c.SeatCommand, now_ms: int) -> None:
    layout, seat = table.layout, command.seat
    _check_number(table, seat)
    if isinstance(command, c.Seat):
        _seat_guest(table, member, command, now_ms)
        return
    occupant = layout.seat(seat)
    match command:
        case c.SitOut(_, away):
            if away:  # they would be dealt out, and so wait out the blinds
                freeze_out.check_leaving(table, member, seat)
            table.record(SeatChanged(seat, replace(occupant, away=away)))
        case c.Post(_, now):
            table.record(SeatChanged(seat, replace(occupant, posts=now, away=occupant.away and not now)))
        case c.MoveSeat(_, to):
            _check_seater(table, member)
            move(table, seat, to)
        case c.Buy(_, amount):
            stacks.top_up(table, seat, amount)
        case c.RemoveChips():
            stacks.remove(table, member, command)
        case c.SellChecks(_, count):
            charges.sell_checks(table, seat, count)
        case c.SetStack(_, stack):
            stacks.check_table_stakes(table, seat)
            table.record(SeatChanged(seat, replace(occupant, stack=stack)))
        case c.Unseat(_, cash_out):
            freeze_out.check_leaving(table, member, seat)
            leave(table, seat, now_ms, cash_out)
        case c.PlaceButton():
            before = "" if layout.button is None else f"Seat {layout.button + 1}"
            table.record(ButtonPlaced(seat))
            put_on_record(table, member, "placed the button for the next hand", "", before, f"Seat {seat + 1}")


def require_seater(member: StaffMember, rules: Rules) -> None:
    require_at_least(member, rules.seated_by, "seat a player")


def may_seat(table: LiveTable, member: StaffMember) -> bool:
    return table.layout.practice or not needs_floor(member, table.terms.rules.seated_by)


def age_to_check(table: LiveTable) -> int:
    """A guest's, before they are seated. It is 0 where there is no check."""
    return 0 if table.layout.practice else table.terms.rules.least_age.value


def _check_seater(table: LiveTable, member: StaffMember) -> None:
    refuse_at_event(table)
    if not table.layout.practice:
        require_seater(member, table.terms.rules)


def _seat_guest(table: LiveTable, member: StaffMember, command: c.Seat, now_ms: int) -> None:
    """The register has nothing on a guest, so whoever seats them answers for their age, on the record."""
    _check_seater(table, member)
    place, age, clause = f"Seat {command.seat + 1}", age_to_check(table), table.terms.rules.least_age.clause
    if age and not command.age_checked:
        raise Refusal("age-unchecked", f"Check that the player is {age} or over first.", clause)
    sit(table, command.seat, "", command.name.strip() or place, command.stack, now_ms)
    if age:
        what = f"seated the guest {table.layout.seat(command.seat).name}"
        put_on_record(table, member, what, after=f"{place}, confirmed to be {age} or over", clause=clause)


def sit(
    table: LiveTable,
    seat: int,
    player: str,
    name: str,
    chips: int | None,
    now_ms: int,
    *,
    moved: bool = False,
    resumes: bool = False,
    ordered: bool = False,
    paid: Paid = UNPAID,
) -> None:
    """A player who has `moved` from another table, or `resumes` with a stake, brings what the floor has checked.

    One who was `ordered` here, as from a game that broke, may owe less to the blinds.
    """
    layout = table.layout
    refuse_at_event(table)
    _check_free(table, seat)
    if layout.seat_of(player) is not None:
        raise Refusal("seated", f"{name} already has a seat at this table.")
    freeze_out.refuse(table, "Nobody joins a freeze-out once it has begun.")
    if chips is not None and not (moved or resumes):
        check_purchase(table.terms, 0, chips)
    charges_time = layout.hours_from_ms is not None
    occupant = LiveSeat(
        player,
        checked_name(name, NAME_LENGTH),
        owes=debt_on_joining(layout, table.terms, seat, ordered=ordered),
        sat_after=layout.hands,
        stack=None if chips is None else 0,
        paid_to_ms=charges.next_hour(table, now_ms) if paid.time_to_ms > now_ms and charges_time else None,
    )
    table.record(SeatChanged(seat, occupant))
    if chips:
        table.record(Bought(seat, chips, "table change" if moved else "buy-in"))
    if not paid.sitting:
        charges.take_sitting_fee(table, seat)
    charges.collect_time(table, now_ms)


def move(table: LiveTable, seat: int, to: int) -> None:
    """To another seat at the same table."""
    refuse_at_event(table)
    layout, occupant = table.layout, table.layout.seat(seat)
    _check_free(table, to)
    if table.in_play and table.player_in(seat) is not None:
        raise Refusal("in-hand", f"{occupant.name} was dealt in, and can change seats once the hand is over.")
    owes = debt_on_moving(layout, table.terms, seat, to)
    table.record(Moved(seat, to))
    table.record(SeatChanged(to, replace(occupant, owes=owes, sat_after=layout.hands)))


def leave(
    table: LiveTable, seat: int, now_ms: int, counted: int | None = None, memo: Departure = "cash-out"
) -> int | None:
    """Returns the chips taken away, if they are known."""
    refuse_at_event(table)
    player, referee = table.player_in(seat) if table.in_play else None, table.referee
    if referee and player in referee.state.live:
        raise Refusal("in-hand", f"{table.layout.seat(seat).name} still holds cards. Finish or fold that hand first.")
    charges.collect_time(table, now_ms, leaving=seat)
    charges.redeem_checks(table, seat)
    occupant = table.layout.seat(seat)
    stack = occupant.stack
    if referee and player is not None and stack is not None:
        stack = referee.state.holdings()[player]
    taken = stack if counted is None else counted
    table.record(Left(seat, taken or 0, memo, occupant.player))
    return taken


def _check_number(table: LiveTable, seat: int) -> None:
    if not 0 <= seat < len(table.layout.seats):
        raise Refusal("no-such-seat", f"This table has seats 1 to {len(table.layout.seats)}.")


def _check_free(table: LiveTable, seat: int) -> None:
    _check_number(table, seat)
    if occupant := table.layout.seats[seat]:
        raise Refusal("seat-taken", f"{occupant.name} is already in seat {seat + 1}.")
