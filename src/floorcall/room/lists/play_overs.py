"""A play-over: an absent player's chips are boxed, and somebody else plays in the seat until they come back.

The box is off the table's books, so it is a cash-out and later a buy-in of the same amount. The stand-in keeps their
place on the list.
"""

from floorcall.room.lists import board as b
from floorcall.room.lists.board import Box, SeatRequest
from floorcall.room.lists.leaving import Leaving, check_sitter
from floorcall.room.lists.seating import Scene, admit, buy_in, check_running, running, settle_board, vacate
from floorcall.room.live import LiveTable, charges
from floorcall.room.live.wording import put_on_record
from floorcall.room.money import dollars
from floorcall.room.players import SatDown, Who
from floorcall.room.staff import require
from floorcall.rulebooks import Refusal


def play_over(
    scene: Scene, table: LiveTable, last_table: LiveTable | None, owner: Who, absent: Leaving, cents: int | None
) -> None:
    """The scene's player is the stand-in, and `last_table` is where they last sat down."""
    board, who, seat, rules = scene.board, scene.player.profile.who, absent.seat, table.terms.rules
    require(scene.member, "rule")
    if not rules.play_overs.value:
        raise Refusal("no-play-overs", "These rules have no play-overs.", rules.play_overs.clause)
    check_sitter(table, absent)
    if not table.layout.seat(seat).away or table.layout.seat_of(owner.id) != seat or board.held(table.id, seat):
        message = "Only a seat's own player can be played over, and only while they are away."
        raise Refusal("not-away", message, rules.play_overs.clause)
    if last_table and last_table.layout.seat_of(who.id) is not None:
        raise Refusal("seated", f"{who} already has a seat.", rules.one_seat.clause)
    layout, owes = table.layout, table.layout.seat(seat).owes
    boxed = vacate(table, board, seat, absent.counted, "cash-out", scene.now_ms)
    box = Box(boxed, charges.paid_on_leaving(table, scene.now_ms), owes, layout.big_blind, layout.button_travel)
    admit(scene, table, seat, None)
    brought = buy_in(scene, table, seat, cents, scene.exits)
    scene.player.record(SatDown(table.id))
    board.record(b.SeatAsked(scene.now_ms, SeatRequest(owner, None, table.id, seat, boxed=box)))
    before, after = f"{dollars(boxed)} boxed", f"Seat {seat + 1}, with {dollars(brought)}"
    put_on_record(table, scene.member, f"let {who} play over {owner}", "", before, after, rules.play_overs.clause)


def come_back(scene: Scene, table: LiveTable, counted: int | None) -> None:
    """The scene's player is the seat's owner. `counted` is the stack of the stand-in, if they are still there."""
    board, who = scene.board, scene.player.profile.who
    held = board.requests.get(who.id)
    if held is None or held.boxed is None or held.seat is None or held.table != table.id:
        raise Refusal("no-request", f"No seat is held for {who} at {table.layout.name}.")
    check_running(table)
    before = ""
    if stand_in := table.layout.seats[held.seat]:
        cents = vacate(table, board, held.seat, counted, "cash-out", scene.now_ms)
        before = f"{stand_in.name}, who left with {dollars(cents)}"
    admit(scene, table, held.seat, None)
    buy_in(scene, table, held.seat, held.boxed.cents, ())
    scene.player.record(SatDown(table.id))
    settle_board(board, running(table, board), who.id, scene.now_ms)
    after, clause = f"Seat {held.seat + 1}, with {dollars(held.boxed.cents)}", table.terms.rules.play_overs.clause
    put_on_record(table, scene.member, f"gave {who} their seat back", "", before, after, clause)
