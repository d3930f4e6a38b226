"""A broken game: its table closes, and its players are sent to the other tables of that game with what they have.

If there are too few seats they draw cards, and those left over head the list in the order of the draw.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from floorcall.cards import Entropy
from floorcall.room import live
from floorcall.room.lists import board as b
from floorcall.room.lists.board import Board
from floorcall.room.lists.claims import Floor, claims_to, may_sit, seats_anticlockwise
from floorcall.room.lists.draw import draw_cards, endless_deck
from floorcall.room.lists.games import RunningTable
from floorcall.room.lists.leaving import Leaving, check_sitter
from floorcall.room.lists.seating import check_running, running, settle_board, vacate
from floorcall.room.live import LiveTable, charges, seats
from floorcall.room.live.commands import Close
from floorcall.room.live.wording import put_on_record
from floorcall.room.money import dollars
from floorcall.room.players import Player, SatDown
from floorcall.room.staff import StaffMember, require
from floorcall.rulebooks import Refusal


class Break(Struct, frozen=True):
    playing_on: Sequence[Leaving]
    cashing_out: Sequence[Leaving] = ()
    deck_checked: bool = False


class Breakers(Struct, frozen=True):
    """All that the breaking of a game changes."""

    board: Board
    table: LiveTable
    others: Sequence[LiveTable]  # of the same game
    players: Mapping[str, Player]  # the registered ones at the table


def break_game(at: Breakers, floor: Floor, member: StaffMember, order: Break, source: Entropy, now_ms: int) -> None:
    require(member, "rule")
    board, table, broken = at.board, at.table, running(at.table, at.board)
    _check(at, order)
    sent = []
    for each in order.cashing_out:
        sent.append(
            (each.name, f"Cashed out {dollars(vacate(table, board, each.seat, each.counted, 'cash-out', now_ms))}")
        )
    movers, draw = sorted(order.playing_on, key=lambda each: seats_anticlockwise(broken, each.seat)), ""
    if len(movers) > len(_open_seats(at, floor)):
        movers, draw = draw_cards(movers, len(movers), endless_deck(broken.sign.deck, source), lambda each: each.name)
    left_over: list[b.Joined] = []
    sent += [(each.name, _send(at, floor, broken, each, left_over, now_ms)) for each in movers]
    for joined in reversed(left_over):
        board.record(joined)
    board.record(b.GameBroke(now_ms, table.id, broken.name, sent, draw))
    after = "; ".join(f"{name}: {where}" for name, where in sent)
    put_on_record(table, member, "broke the game", "", draw, after, broken.rules.broken_game.clause)
    live.decide(table, member, Close(deck_checked=order.deck_checked), now_ms)


def _check(at: Breakers, order: Break) -> None:
    check_running(at.table)
    if at.table.in_play:
        raise Refusal("in-hand", "Finish or void the hand in play first.")
    named, seated = [*order.playing_on, *order.cashing_out], at.table.layout.occupied()
    for each in named:
        check_sitter(at.table, each)
    known = all(not each.player or each.player in at.players for each in seated.values())
    if sorted(each.seat for each in named) != sorted(seated) or not known:
        raise Refusal("stale", "Somebody has just joined this table. Nothing was done.")


def _open_seats(at: Breakers, floor: Floor) -> list[tuple[LiveTable, RunningTable, int]]:
    """At the emptiest table first. A seat that is held, or that one of its table's own players wants, is not open."""
    tables = [(each, running(each, at.board)) for each in at.others if not each.layout.closed]
    return [
        (table, seen, seat)
        for table, seen in sorted(tables, key=lambda pair: len(pair[0].layout.occupied()))
        for seat in seen.vacant
        if not any(claim.basis in ("held", "table") for claim in claims_to(at.board, floor, seen, seat))
    ]


def _send(
    at: Breakers, floor: Floor, broken: RunningTable, leaving: Leaving, left_over: list[b.Joined], now_ms: int
) -> str:
    """Returns where the player went. Neither a guest nor somebody since excluded can be put on a list."""
    board, player = at.board, at.players.get(broken.layout.seat(leaving.seat).player)
    barred = player is not None and player.profile.excluded(now_ms)
    broke = (at.table.layout.seat(leaving.seat).stack if leaving.counted is None else leaving.counted) == 0
    paid = charges.paid_on_leaving(at.table, now_ms)
    if player:
        settle_board(board, broken, player.id, now_ms)
    for table, seen, seat in [] if barred or broke else _open_seats(at, floor):
        if player is None or may_sit(player.profile, seen, seat):
            cents = vacate(at.table, board, leaving.seat, leaving.counted, "table change", now_ms)
            id = player.id if player else ""
            seats.sit(table, seat, id, leaving.name, seen.chips(cents), now_ms, moved=True, ordered=True, paid=paid)
            if player:
                player.record(SatDown(table.id))
            return f"{seen.name}, seat {seat + 1}, with {dollars(cents)}"
    cents = vacate(at.table, board, leaving.seat, leaving.counted, "cash-out", now_ms)
    if player is None or barred:
        return f"Cashed out {dollars(cents)}"
    left_over.append(b.Joined(now_ms, broken.game, player.profile.who, at_top=True, brings=cents, paid=paid))
    return f"Place {len(left_over)} on the list, with {dollars(cents)}"
