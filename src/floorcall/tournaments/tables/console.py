"""An event's live tables, where dealers enter the hands.

Real hands can be undone, so the event hears of one only when it is final: when the next begins, or when the dealer
confirms it. A hand that changes more than stacks has to be confirmed. Every hand is reported, because the director
moves players and sells chips without asking the table, and needs the stacks and the button to do so.
"""

from msgspec.structs import replace

from floorcall.cards import Entropy
from floorcall.engine.facts import Ended
from floorcall.room import live
from floorcall.room.live import LiveTable
from floorcall.room.live import commands as console
from floorcall.room.live import events as t
from floorcall.room.live.layout import LiveLayout, LiveSeat
from floorcall.room.live.lineup import CONFIRM, is_redeal
from floorcall.room.live.requests import admit
from floorcall.room.live.stacks import check_table_stakes
from floorcall.room.staff import StaffMember
from floorcall.room.tables.orders import Orders, Ticket
from floorcall.rulebooks import Refusal
from floorcall.tournaments import commands as c
from floorcall.tournaments.button import clockwise, positions_at
from floorcall.tournaments.events import StacksTold
from floorcall.tournaments.hands import SeatOrders, TableOrders, table_orders
from floorcall.tournaments.purchases import add_on_bar, rebuy_bar
from floorcall.tournaments.requests import decide, report_hand
from floorcall.tournaments.tables import links
from floorcall.tournaments.tournament import Tournament


def open_table(tournament: Tournament, number: int) -> LiveTable:
    """Empty, until it follows the event."""
    table, sign = LiveTable(links.table_id(tournament.id, number)), tournament.sign(tournament.clock.level)
    seats: list[LiveSeat | None] = [None] * tournament.conditions.table_size
    orders = links.first_orders(tournament, number)
    table.record(t.Opened(LiveLayout(links.table_name(tournament, number), sign, seats, orders=orders)))
    return table


def decide_at_console(
    tournament: Tournament, table: LiveTable, member: StaffMember, command: live.LiveCommand, now: int, source: Entropy
) -> None:
    admit(table, member, command)
    follow(tournament, table, now, source)
    match command:
        case console.Confirm() | console.StartHand() | console.EnterPot() if _awaits_settling(table):
            _settle(tournament, table, now, source)
            follow(tournament, table, now, source)
            if links.orders_of(table.layout).coming and not isinstance(command, console.Confirm):
                live.decide(table, member, command, now)
        case console.SitOut() | console.SetStack() | console.Unseat() | console.BuyBack():
            _about_player(tournament, table, member, command, now, source)
        case _:
            live.decide(table, member, command, now)
    follow(tournament, table, now, source)


def _about_player(
    tournament: Tournament,
    table: LiveTable,
    member: StaffMember,
    command: console.SitOut | console.SetStack | console.Unseat | console.BuyBack,
    now_ms: int,
    source: Entropy,
) -> None:
    occupant = table.layout.seat(command.seat)
    entrant = tournament.entrant(_ticket(occupant).entrant)
    if isinstance(command, console.SitOut):
        decide(tournament, member, c.MarkAway(entrant.number, command.away), now_ms, source)
        return
    check_table_stakes(table, command.seat)
    if isinstance(command, console.SetStack):
        table.record(t.SeatChanged(command.seat, replace(occupant, stack=command.stack)))
        if command.stack:
            decide(tournament, member, c.CountChips({entrant.number: command.stack}), now_ms, source)
        return
    if isinstance(command, console.Unseat) and occupant.stack:
        raise Refusal("has-chips", f"{occupant.name} has chips. Set the stack to 0 first, or call the director.")
    began = entrant.stack
    if _awaits_settling(table):
        _settle(tournament, table, now_ms, source)
    if isinstance(command, console.BuyBack):
        buy = c.Rebuy(entrant.number) if command.what == "rebuy" else c.AddOn(entrant.number)
        decide(tournament, member, buy, now_ms, source)
    elif entrant.number in tournament.offers:
        decide(tournament, member, c.DeclineRebuy(entrant.number), now_ms, source)
    elif occupant.stack is None or _is_still_in(tournament, entrant.number):
        decide(tournament, member, c.KnockOut((c.Bust(entrant.number, began),)), now_ms, source)


def _is_still_in(tournament: Tournament, number: int) -> bool:
    """In spite of having no chips."""
    seated = tournament.entrants[number].seat is not None
    return seated and not tournament.is_held(number) and not tournament.conditions.bracket


def follow(tournament: Tournament, table: LiveTable, now_ms: int, source: Entropy) -> None:
    """Make the table agree with the event. Somebody who is moved during a hand stays to finish it."""
    if table.layout.closed:
        return
    if table.in_play and tournament.stage != "playing":
        table.record(t.HandVoided("Play at this table was stopped."))
    told = _orders(tournament, table, now_ms)
    if _awaits_settling(table) and _leaving(table, told):
        _settle(tournament, table, now_ms, source)
    elif told and told.awaited and not links.orders_of(table.layout).unsettled:
        report_hand(tournament, c.HandEnded(links.orders_of(table.layout).table, played=False), now_ms, source)

    told = _orders(tournament, table, now_ms)
    for number in _leaving(table, told):
        if not table.in_play or table.player_in(number) is None:
            table.record(t.Left(number, 0, "table change"))
    for number, each in told.seats.items() if told else ():
        _follow_seat(table, number - 1, each, _on_sale(tournament, each.entrant))
    if not table.in_play and (orders := _next_orders(tournament, table, told)) != table.layout.orders:
        table.record(t.Ordered(orders))
    if tournament.stage in ("paid", "cancelled"):
        table.record(t.Closed())


def _orders(tournament: Tournament, table: LiveTable, now_ms: int) -> TableOrders | None:
    return table_orders(tournament, links.orders_of(table.layout).table, now_ms)


def _ticket(occupant: LiveSeat) -> Ticket:
    assert occupant.ticket, "only the event seats anybody"
    return occupant.ticket


def _awaits_settling(table: LiveTable) -> bool:
    return links.orders_of(table.layout).unsettled and not table.in_play


def _leaving(table: LiveTable, told: TableOrders | None) -> list[int]:
    same_table = told and told.opening == links.orders_of(table.layout).opening
    staying = {(seat - 1, each.entrant) for seat, each in told.seats.items()} if told and same_table else set()
    return [seat for seat, each in table.layout.occupied().items() if (seat, _ticket(each).entrant) not in staying]


def _on_sale(tournament: Tournament, number: int) -> tuple[str, ...]:
    """The event may not have heard of the last hand, so the stack is judged only when a rebuy is asked for."""
    entrant = tournament.entrants[number]
    bars = {"rebuy": rebuy_bar(tournament, entrant, 0), "add-on": add_on_bar(tournament, entrant)}
    return tuple(what for what, bar in bars.items() if not bar)


def _follow_seat(table: LiveTable, number: int, told: SeatOrders, on_sale: tuple[str, ...]) -> None:
    occupant, ticket = table.layout.seats[number], replace(links.ticket_for(told), stack=told.stack, on_sale=on_sale)
    if occupant is None:
        if not table.in_play or all(_ticket(each).entrant != told.entrant for each in table.layout.occupied().values()):
            hands = table.layout.hands
            seat = LiveSeat(told.player, told.name, told.away, ticket=ticket, sat_after=hands, stack=told.stack)
            table.record(t.SeatChanged(number, seat))
    elif (last := _ticket(occupant)).entrant == told.entrant and (last, occupant.name) != (ticket, told.name):
        change, stack = told.stack - last.stack, occupant.stack
        if change != told.issued - last.issued and not table.in_play:  # somebody has counted it
            stack = told.stack
        elif stack is not None:
            stack = max(0, stack + change)
        table.record(
            t.SeatChanged(number, replace(occupant, name=told.name, away=told.away, ticket=ticket, stack=stack))
        )


def _next_orders(tournament: Tournament, table: LiveTable, told: TableOrders | None) -> Orders:
    layout, orders = table.layout, replace(links.orders_of(table.layout), opening=told.opening if told else 0)
    ready = [number + 1 for number, each in layout.occupied().items() if each.stack != 0]
    played = orders.latest if orders.unsettled and not is_redeal(table) else None
    if told and orders.unsettled:
        busts = any(layout.seat(seat).stack == 0 for seat in played.dealt_in) if played else False
        if busts or told.awaited or (played and (played.special or tournament.clock.by_hand)):
            return replace(orders, coming=None, hold=CONFIRM)
    last = links.positions_of(played) if played else told.positions if told else None
    orders = links.with_next_hand(tournament, orders, told, last, ready)
    if (coming := orders.coming) is None:
        return orders
    if layout.placed_button is not None:
        placed = positions_at(layout.placed_button + 1, ready, len(coming.sign.blinds), tournament.rules)
        coming = links.placed(coming, placed)
    if played and played.dealer is not None:  # the event has yet to count that hand
        coming = replace(coming, dealer=clockwise(ready, played.dealer + 1)[0] - 1)
    return replace(orders, coming=coming)


def _settle(tournament: Tournament, table: LiveTable, now_ms: int, source: Entropy) -> None:
    """Make the latest hand final, and tell the event of it."""
    orders, told = links.orders_of(table.layout), _orders(tournament, table, now_ms)
    leaving = _leaving(table, told)
    table.record(t.Ordered(replace(orders, unsettled=False)))
    if tournament.stage != "playing":
        return
    occupants = table.layout.occupied()
    for seat in leaving:
        _send_on(tournament, occupants.pop(seat), now_ms, source)
    if occupants and orders.table in tournament.seats.tables and tournament.stage == "playing":
        stacks = {_ticket(each).entrant: each.stack for each in occupants.values() if each.stack is not None}
        report_hand(tournament, _report(tournament, table, stacks), now_ms, source)
        for seat, each in occupants.items():  # the event now counts from these stacks
            if each.stack is not None:
                table.record(t.SeatChanged(seat, replace(each, ticket=replace(_ticket(each), stack=each.stack))))


def _send_on(tournament: Tournament, occupant: LiveSeat, now_ms: int, source: Entropy) -> None:
    """A player who has been moved takes with them what the hand left them."""
    ticket = _ticket(occupant)
    entrant = tournament.entrants[ticket.entrant]
    if entrant.seat is None or entrant.issued != ticket.issued or occupant.stack in (None, ticket.stack):
        return
    if occupant.stack:
        tournament.record(StacksTold({entrant.number: max(0, entrant.stack + occupant.stack - ticket.stack)}))
    else:
        bust = c.Bust(entrant.number, ticket.stack)
        report_hand(tournament, c.HandEnded(entrant.seat.table, out=(bust,), played=False), now_ms, source)


def _report(tournament: Tournament, table: LiveTable, stacks: dict[int, int]) -> c.HandEnded:
    orders, hand = links.orders_of(table.layout), table.hand
    here = set(tournament.table(orders.table).players.values())
    if hand is None or orders.latest is None or is_redeal(table) or len(here) < 2:
        return c.HandEnded(orders.table, stacks=stacks, played=False)
    tickets = links.tickets_dealt_in(hand.started.layout, hand.started.seats)
    entrants = [ticket.entrant for ticket in tickets]
    if isinstance(hand.result, Ended) and not hand.summary:
        began = [stack if hand.is_counted(p) else tickets[p].stack for p, stack in enumerate(hand.stacks)]
        report = links.hand_report(orders.table, orders.latest, entrants, began, hand.facts)
    else:
        winners = tuple(entrants[player] for player in hand.summary.winners) if hand.summary else ()
        report = c.HandEnded(orders.table, links.positions_of(orders.latest), winners=winners)
    winners = tuple(each for each in report.winners if each in here)
    return replace(
        report,
        stacks=stacks,
        out=tuple(each for each in report.out if stacks.get(each.entrant) == 0),
        sat_out=links.sat_out(hand.started.layout),
        special=bool(orders.latest.special and winners),
        winners=winners,
    )
