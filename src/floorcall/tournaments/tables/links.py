"""What online tables and consoles share: the event's orders in a table's terms, and a table's hand in the event's.

A table numbers its seats from 0, and the event from 1.
"""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from floorcall.engine import Fact
from floorcall.engine import facts as f
from floorcall.room.tables.ordered_hands import is_barred
from floorcall.room.tables.orders import HandOrders, Orders, Ticket
from floorcall.room.tables.seats import Seating
from floorcall.tournaments import accounts
from floorcall.tournaments import commands as c
from floorcall.tournaments.bracket import AREAS_TO_A_TABLE
from floorcall.tournaments.button import Positions, clockwise, next_positions
from floorcall.tournaments.hands import SeatOrders, TableOrders
from floorcall.tournaments.special_rounds import round_in_words
from floorcall.tournaments.tournament import Tournament


def table_id(tournament_id: str, number: int) -> str:
    """Of the online or live table that has this number in the event."""
    return f"{tournament_id}-{number}"


def event_of(table_id: str) -> str | None:
    """The id of the tournament that a table of this id would belong to."""
    event, _, number = table_id.rpartition("-")
    return event if event and number.isdecimal() else None


def is_divided(tournament: Tournament) -> bool:
    """Whether each of the room's tables holds two of the event's."""
    return tournament.conditions.bracket is not None and not tournament.online


def table_name(tournament: Tournament, number: int) -> str:
    divided = is_divided(tournament)
    index = (number - 1) // (AREAS_TO_A_TABLE if divided else 1)
    name = tournament.table_names[index] if index < len(tournament.table_names) else f"Table {index + 1}"
    return f"Area {number} ({name})" if divided else name


def first_orders(tournament: Tournament, number: int) -> Orders:
    return Orders(tournament.id, number, accounts.chips_unit(tournament.id), accounts.in_play_account(tournament.id))


def orders_of(layout: Seating[Any]) -> Orders:
    assert layout.orders, "an event's table opens with orders"
    return layout.orders


def ticket_for(seat: SeatOrders) -> Ticket:
    return Ticket(seat.entrant, seat.issued, seat.away, seat.barred)


def hand_orders(
    tournament: Tournament, number: int, told: TableOrders, last: Positions | None, with_chips: Collection[int]
) -> HandOrders:
    """`with_chips` are two or more of the event's seats."""
    conditions = tournament.conditions
    at = next_positions(last, with_chips, len(told.sign.blinds), conditions.button, tournament.rules)
    special = round_in_words(told.special) if told.special else ""
    dealer = clockwise(with_chips, tournament.table(number).dealer)[0] - 1 if conditions.play.rotating_deal else None
    return placed(HandOrders(told.sign, 0, (), (), special, dealer), at)


def placed(hand: HandOrders, at: Positions) -> HandOrders:
    blinds, dealt_in = (tuple(seat - 1 for seat in seats) for seats in (at.blinds, at.dealt_in))
    return replace(hand, button=at.button - 1, blinds=blinds, dealt_in=dealt_in)


def positions_of(hand: HandOrders) -> Positions:
    return Positions(hand.button + 1, tuple(seat + 1 for seat in hand.blinds), tuple(s + 1 for s in hand.dealt_in))


def with_next_hand(
    tournament: Tournament, orders: Orders, told: TableOrders | None, last: Positions | None, ready: Collection[int]
) -> Orders:
    if told and told.deal and len(ready) > 1:
        return replace(orders, coming=hand_orders(tournament, orders.table, told, last, ready), hold="")
    return replace(orders, coming=None, hold=_why_held(tournament, orders.table))


def _why_held(tournament: Tournament, number: int) -> str:
    seats, clock = tournament.seats, tournament.clock
    reasons = (
        (tournament.stage == "cancelled", "The tournament has been cancelled."),
        (tournament.over, "The tournament is over."),
        (number not in seats.tables, "This table is not in play."),
        (tournament.stage != "playing", "Play has not started."),
        (clock.outage and not clock.paused, "The room was down. Play goes on after a short break."),
        (clock.paused, "The clock is paused."),
        (clock.break_ms, "The players are on a break."),
        (tournament.closing or number in seats.done, "This table has played its last hand of the session."),
        (number in seats.stopped and clock.by_hand, "Hand for hand: waiting for the other tables."),
        (number in seats.stopped, "Waiting for the other tables, so that seats can be drawn again."),
    )
    return next((words for holds, words in reasons if holds), "Waiting for players.")


def hand_report(
    number: int, hand: HandOrders, entrants: Sequence[int], began: Sequence[int], facts: Sequence[Fact]
) -> c.HandEnded:
    """Of a hand that was played to its end. `entrants` are those dealt in, and `began` their stacks then."""
    end = next(fact for fact in reversed(facts) if isinstance(fact, f.Ended))
    last_wager = {each.player: at for at, each in enumerate(facts) if isinstance(each, f.Posted | f.Called | f.Raised)}
    broke = sorted((p for p, chips in enumerate(end.stacks) if not chips), key=lambda p: last_wager.get(p, 0))
    winners = {entrants[each.player]: None for each in facts if isinstance(each, f.Awarded) and not each.pot}
    return c.HandEnded(
        number,
        positions_of(hand),
        stacks=dict(zip(entrants, end.stacks, strict=True)),
        out=tuple(c.Bust(entrants[player], began[player]) for player in broke),
        special=bool(hand.special),
        winners=tuple(winners),
    )


def tickets_dealt_in(started: Seating[Any], seats: Sequence[int]) -> list[Ticket]:
    return [ticket for seat in seats if (ticket := started.seat(seat).ticket)]


def sat_out(started: Seating[Any]) -> tuple[int, ...]:
    return tuple(each.ticket.entrant for each in started.occupied().values() if is_barred(each))
