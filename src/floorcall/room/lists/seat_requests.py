"""Asking for a particular seat, or for a change of table."""

from floorcall.room.lists import board as b
from floorcall.room.lists.board import Board, SeatRequest
from floorcall.room.lists.claims import Floor, list_objection
from floorcall.room.lists.games import RunningTable
from floorcall.room.lists.waiting import check_group
from floorcall.room.money import dollars
from floorcall.room.players import Profile, check_may_wait
from floorcall.room.staff import StaffMember, require
from floorcall.rulebooks import Refusal


def ask_for_seat(
    board: Board, floor: Floor, member: StaffMember, player: Profile, table: RunningTable, seat: int | None, now_ms: int
) -> None:
    """A change of seat or of table, or the choice of a seat before the first hand. It replaces any earlier request."""
    require(member, "rule")
    who, rules, at = player.who, table.rules, floor.table_of(player.who)
    check_may_wait(player, rules, now_ms)
    check_group(player, table.game, rules)
    if (earlier := board.requests.get(who.id)) and earlier.boxed is not None and floor.stands(earlier):
        raise Refusal("seated", f"A seat is already held for {who}.", rules.one_seat.clause)
    if at and at.game.key != table.game.key:
        message = f"{table.name} plays another game. Put {who} on its list."
        raise Refusal("other-game", message, rules.vacant_seat.clause)
    if seat is None and (at is None or at.id == table.id):
        raise Refusal("no-such-seat", "Say which seat they would like.")
    if seat is not None and (not 0 <= seat < len(table.seats) or seat == table.seat_of(who)):
        raise Refusal("no-such-seat", f"Choose a seat from 1 to {len(table.seats)}, other than their own.")
    if at is None and seat is not None:
        if table.button is not None:
            raise Refusal("not-seated", f"Play has begun, so {who} waits on the list.", rules.vacant_seat.clause)
        # Choosing a seat is no way past the list.
        if refusal := list_objection(board, floor, table, seat, who):
            raise refusal
    board.record(b.SeatAsked(now_ms, SeatRequest(who, at.id if at else None, table.id, seat)))
    wanted = table.name if seat is None else f"seat {seat + 1} at {table.name}"
    board.record(member.act(f"noted that {who} asks for {wanted}", clause=rules.waiting_list.clause))


def withdraw_request(board: Board, member: StaffMember, player: str, now_ms: int) -> None:
    require(member, "rule")
    if player not in board.requests:
        raise Refusal("no-request", "That player is no longer asking for a seat.")
    who, boxed = board.requests[player].who, board.requests[player].boxed
    board.record(b.RequestEnded(now_ms, player))
    if boxed is None:
        board.record(member.act(f"noted that {who} no longer asks for a seat"))
    else:
        board.record(member.act(f"stopped holding the seat of {who}", after=f"{dollars(boxed.cents)} to collect"))
