"""An event's online tables. The event says who sits where; a table keeps the stacks and the button between reports.

`follow` makes a table agree with the event, whenever it is called and however often, so nothing is lost if a call is
missed. `between_hands` is the only place from which a table reports.
"""

from msgspec.structs import replace

from floorcall.cards import Entropy
from floorcall.room.online import events as t
from floorcall.room.online.hands import start_ordered_hand
from floorcall.room.online.layout import Layout, Seat
from floorcall.room.online.table import Table
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.tournaments import commands as c
from floorcall.tournaments.entrant import COMPUTER
from floorcall.tournaments.entries import price_of
from floorcall.tournaments.events import AwayMarked
from floorcall.tournaments.hands import SeatOrders, TableOrders, table_orders
from floorcall.tournaments.requests import decide, report_hand
from floorcall.tournaments.tables import links
from floorcall.tournaments.tournament import Tournament

MOST_COMPUTERS = 200  # at a time
USUAL_TURN_SECONDS = 30


def enter_computers(tournament: Tournament, member: StaffMember, count: int, now_ms: int, source: Entropy) -> None:
    if not tournament.online:
        raise Refusal("online", "Computer players can play only at online tables.")
    if any(price_of(tournament, session + 1).total for session in range(len(tournament.sessions))):
        raise Refusal("computers", "Computer players pay nothing. Rehearse with a copy that is free to enter.")
    if not 1 <= count <= MOST_COMPUTERS:
        raise Refusal("computers", f"Add 1 to {MOST_COMPUTERS} computer players at a time.")
    first = len(tournament.entrants) + 1
    for number in range(first, first + count):
        entry = c.Enter(f"Computer {number}", f"{COMPUTER}{number}", signed=True, member=True)
        decide(tournament, member, entry, now_ms, source)


def open_table(tournament: Tournament, number: int) -> Table:
    """Empty, until it follows the event."""
    table, sign = Table(links.table_id(tournament.id, number)), tournament.sign(tournament.clock.level)
    name, orders = links.table_name(tournament, number), links.first_orders(tournament, number)
    seats: list[Seat | None] = [None] * tournament.conditions.table_size
    table.record(t.Opened(Layout(name, sign, seats, orders=orders, host="", turn_seconds=USUAL_TURN_SECONDS)))
    return table


def between_hands(tournament: Tournament, table: Table, now_ms: int, source: Entropy) -> None:
    """Tell the event what it needs to know of the last hand, and deal the next if it allows."""
    follow(tournament, table, now_ms)
    orders = links.orders_of(table.layout)
    told = table_orders(tournament, orders.table, now_ms)
    if report := told and _report(table, told):
        report_hand(tournament, report, now_ms, source)
    if orders.unsettled:
        table.record(t.Ordered(replace(orders, unsettled=False)))
    follow(tournament, table, now_ms)
    if coming := links.orders_of(table.layout).coming:
        usual = max(USUAL_TURN_SECONDS, tournament.rules.least_turn_seconds.value)
        start_ordered_hand(table, coming.sign.shot_clock or usual, source)


def follow(tournament: Tournament, table: Table, now_ms: int) -> None:
    layout, orders = table.layout, links.orders_of(table.layout)
    told = table_orders(tournament, orders.table, now_ms)
    if told is None and layout.closed:
        return
    afresh = told is None or told.opening != orders.opening
    wanted = {seat - 1: each for seat, each in told.seats.items()} if told else {}
    for number, seat in layout.occupied().items():
        if afresh or not (number in wanted and seat.ticket and seat.ticket.entrant == wanted[number].entrant):
            if table.is_dealt_in(seat.player):
                table.record(t.HandVoided("Play at this table was stopped."))
            table.record(t.Left(number, seat.stack))
    for number, each in wanted.items():
        _follow_seat(tournament, table, number, each)

    if afresh:
        orders = replace(orders, opening=told.opening if told else 0, latest=None, unsettled=False)
    if not table.hand_in_play:
        ready = [number + 1 for number, seat in layout.occupied().items() if seat.stack]
        last = links.positions_of(orders.latest) if orders.latest else None
        orders = links.with_next_hand(tournament, orders, told, last, ready)
        orders = replace(orders, clock_folds=tournament.conditions.play.clock_folds)
    if orders != layout.orders:
        table.record(t.Ordered(orders))
    if told is None:
        table.record(t.Closed())


def _follow_seat(tournament: Tournament, table: Table, number: int, told: SeatOrders) -> None:
    seat, ticket = table.layout.seats[number], links.ticket_for(told)
    if seat is None or seat.ticket is None:
        player, computer = told.player or f"guest-{told.entrant}", tournament.entrants[told.entrant].computer
        table.record(t.Sat(number, Seat(player, told.name, told.away, ticket=ticket, computer=computer)))
        table.record(t.Bought(number, told.stack))
        return
    if ticket.away != seat.ticket.away:
        table.record(t.SeatChanged(number, away=ticket.away))
    elif ticket.away != seat.away:  # so that the director sees it, and it goes with them to another table
        tournament.record(AwayMarked(told.entrant, seat.away))
        ticket = replace(ticket, away=seat.away)
    if table.is_dealt_in(seat.player):  # table stakes
        ticket = replace(ticket, issued=seat.ticket.issued)
    elif chips := ticket.issued - seat.ticket.issued:
        table.record(t.Bought(number, chips))
    if ticket != seat.ticket:
        table.record(t.SeatChanged(number, ticket=ticket))


def _report(table: Table, told: TableOrders) -> c.HandEnded | None:
    """The table has just followed, so its stacks allow for every chip issued."""
    orders, hand = links.orders_of(table.layout), table.hand
    stacks = {seat.ticket.entrant: seat.stack for seat in table.layout.occupied().values() if seat.ticket}
    if not (orders.unsettled and orders.latest and hand and hand.result):
        last = links.positions_of(orders.latest) if orders.latest else None
        return c.HandEnded(orders.table, last, stacks, played=False) if told.awaited else None
    entrants = [ticket.entrant for ticket in links.tickets_dealt_in(hand.started.layout, hand.started.seats)]
    report = links.hand_report(orders.table, orders.latest, entrants, hand.stacks, hand.facts)
    out = tuple(each for each in report.out if stacks.get(each.entrant) == 0)
    if not (out or report.special or told.report):
        return None
    return replace(report, stacks=stacks, out=out, sat_out=links.sat_out(hand.started.layout))
