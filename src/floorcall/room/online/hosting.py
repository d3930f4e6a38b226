"""What the host and the co-hosts may do. The whole table is told of each act."""

from floorcall.room.online import commands as c
from floorcall.room.online import game_changes, night, seating
from floorcall.room.online.events import RoleChanged, TableChanged
from floorcall.room.online.layout import Seat
from floorcall.room.online.table import Table
from floorcall.room.tables.seats import check_seats
from floorcall.rulebooks import Refusal, terms_of


def host(table: Table, player: str, command: c.HostCommand, now_ms: int) -> None:
    layout = table.layout
    if not layout.hosted_by(player):
        raise Refusal("not-host", "Only the host or a co-host can do that.")
    by = layout.name_of(player) or ""
    match command:
        case c.AddComputer(number):
            seating.add_computer(table, number)
        case c.AddSeat():
            for sign in layout.signs_to_come():
                check_seats(terms_of(sign), len(layout.seats) + 1)
            table.record(TableChanged(seats=len(layout.seats) + 1))
            table.announce(f"{by} adds a seat.")
        case c.Remove(number):
            seat = _seat_to_manage(table, player, number)
            table.announce(f"{by} removes {seat.name}.")
            if seat.player in layout.co_hosts:
                table.record(RoleChanged(seat.player, co_host=False))
            seating.leave(table, number)
        case c.Adjust(number, amount) if amount < 0:
            seating.take_off(table, number, -amount, by)
        case c.Adjust(number, amount):
            seating.buy(table, number, amount, by)
        case c.CoHost(number, on):
            seat = layout.seat(number)
            if player != layout.host:
                raise Refusal("not-host", "Only the host can choose co-hosts.")
            if seat.computer or seat.player == player:
                raise Refusal("co-host", "Choose another person at the table.")
            table.record(RoleChanged(seat.player, co_host=on))
            table.announce(f"{seat.name} is {'now' if on else 'no longer'} a co-host.")
        case c.Mute(number, on):
            seat = _seat_to_manage(table, player, number)
            table.record(RoleChanged(seat.player, muted=on))
            table.announce(f"{by} {'mutes' if on else 'unmutes'} {seat.name}.")
        case c.Pause(on) if on != layout.paused:
            table.record(TableChanged(paused=on))
            table.announce(f"{by} {'pauses' if on else 'resumes'} the game.")
        case c.RequireApproval(on) if on != layout.approval:
            table.record(TableChanged(approval=on))
            table.announce("Seats and chips now need a host's approval." if on else "Anyone may now sit and buy chips.")
        case c.ChangeGame(()):
            game_changes.withdraw(table, player)
        case c.ChangeGame(signs):
            game_changes.propose(table, player, signs, now_ms)
        case c.LastHands(hands):
            night.call_last_hands(table, by, hands)


def _seat_to_manage(table: Table, player: str, number: int) -> Seat:
    seat = table.layout.seat(number)
    if seat.player == table.layout.host != player:
        raise Refusal("not-host", "A co-host cannot do that to the host.")
    return seat
