"""Taking a seat, or moving to another. The tables, the player and the board change together or not at all."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec import Struct
from msgspec.structs import replace

from floorcall.room.house import HouseSettings
from floorcall.room.lists import board as b
from floorcall.room.lists.board import Board
from floorcall.room.lists.claims import Floor, objection, plays_over
from floorcall.room.lists.games import RunningTable, game_of
from floorcall.room.lists.hours import check_open
from floorcall.room.lists.stakes import Exit, stake_for
from floorcall.room.lists.waiting import check_group
from floorcall.room.live import LiveTable, charges, seats
from floorcall.room.live.events import Departure, SeatAdded, SeatChanged
from floorcall.room.live.layout import UNPAID, Paid
from floorcall.room.live.wording import put_on_record
from floorcall.room.money import dollars
from floorcall.room.players import Player, Profile, SatDown, Who, check_may_play, kept_from
from floorcall.room.staff import StaffMember, require
from floorcall.room.tables.blinds import debt_on_returning
from floorcall.room.tables.buy_ins import check_purchase
from floorcall.room.tables.seats import NAME_LENGTH, check_seats
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal


class Sitting(Struct, frozen=True):
    seat: int
    buy_in: int | None = None  # in cents; a player who is moving may bring their stack instead
    counted: int | None = None  # in cents: the stack of whoever gives up a seat by this, if it was counted just now
    why: str = ""  # they are seated out of order
    ordered: bool = False  # the floor is moving them, as to balance two tables


class Scene(Struct, frozen=True):
    """Who is seating whom, and all that it is judged against."""

    board: Board
    floor: Floor
    house: HouseSettings
    member: StaffMember
    player: Player
    exits: Sequence[Exit]  # the player's own, the latest first
    now_ms: int


def running(table: LiveTable, board: Board) -> RunningTable:
    return RunningTable(table.id, game_of(table.layout.sign, board.reserved.get(table.id, "")), deepcopy(table.layout))


def take_seat(scene: Scene, table: LiveTable, last_table: LiveTable | None, sitting: Sitting) -> None:
    """`last_table` is where the player last sat down. It may be `table` itself."""
    board, who, seat = scene.board, scene.player.profile.who, sitting.seat
    old_seat = last_table.layout.seat_of(who.id) if last_table else None
    source = running(last_table, board) if last_table and old_seat is not None else None
    wanted = admit(scene, table, seat, source)
    tables = {**scene.floor.tables, **{each.id: each for each in (wanted, source) if each}}
    why, clause = _check_order(scene, Floor(tables, scene.floor.profiles), wanted, sitting)
    if last_table is None or source is None or old_seat is None:
        before, cents = "", buy_in(scene, table, seat, sitting.buy_in, scene.exits)
    elif last_table is table:
        seats.move(table, old_seat, seat)
        before, cents = f"Seat {old_seat + 1}", None
    else:
        before, cents = f"{source.name}, seat {old_seat + 1}", _transfer(scene, table, last_table, old_seat, sitting)
    scene.player.record(SatDown(table.id))
    settle_board(board, wanted, who.id, scene.now_ms)
    brought = "" if cents is None else f", with {dollars(cents)}"
    why = why or "Moved by the floor." * (sitting.ordered and source is not None)
    put_on_record(table, scene.member, f"seated {who}", why, before, f"Seat {seat + 1}{brought}", clause)


def add_seat(member: StaffMember, table: LiveTable) -> None:
    """To avoid a dispute over the last seat."""
    require(member, "rule")
    check_running(table)
    layout, rule = table.layout, table.terms.rules.extra_seat
    if not rule.value:
        raise Refusal("no-extra-seat", "These rules add no seat to a table.", rule.clause)
    if layout.hands or layout.seat_added:
        raise Refusal("no-extra-seat", "One seat may be added, and only before the first hand.", rule.clause)
    before = len(layout.seats)
    check_seats(table.terms, before + 1)
    table.record(SeatAdded())
    put_on_record(table, member, "added a seat", "", f"{before} seats", f"{before + 1} seats", rule.clause)


def admit(scene: Scene, table: LiveTable, seat: int, source: RunningTable | None) -> RunningTable:
    """Everything but whose turn it is, and the money. `source` is where the player is sitting now."""
    wanted = running(table, scene.board)
    seats.require_seater(scene.member, wanted.rules)
    check_running(table)
    check_open(scene.board, scene.house, wanted.rules, scene.now_ms)
    if not 0 <= seat < len(wanted.seats):
        raise Refusal("no-such-seat", f"This table has seats 1 to {len(wanted.seats)}.")
    if sitter := wanted.seats[seat]:
        raise Refusal("seat-taken", f"Seat {seat + 1} at {wanted.name} has been taken by {sitter.name}.")
    _check_one_seat(scene, wanted, seat, source)
    _check_player(scene.player.profile, wanted, seat, scene.now_ms)
    return wanted


def check_running(table: LiveTable) -> None:
    if table.layout.closed or table.layout.practice:
        raise Refusal("not-running", f"{table.layout.name} is closed or for practice, so the desk has no say in it.")


def buy_in(
    scene: Scene,
    table: LiveTable,
    seat: int,
    cents: int | None,
    exits: Sequence[Exit],
    paid: Paid = UNPAID,
    ordered: bool = False,
) -> int:
    """`paid` and `ordered` are for somebody who comes straight from another table."""
    who, wanted = scene.player.profile.who, running(table, scene.board)
    stake = stake_for(scene.board, who, wanted, exits, scene.now_ms)
    if stake and stake.compulsory and cents != stake.cents:
        raise Refusal("stake-owed", stake.words, stake.clause)
    if cents is None:
        message = f"Only a player may have a seat. Enter the buy-in of {who}."
        raise Refusal("buy-in", message, wanted.rules.players_only.clause)
    name, chips, resumes = _on_the_felt(who), wanted.chips(cents), stake is not None and stake.cents == cents
    if stake and paid == UNPAID:
        paid, ordered = stake.paid, ordered or stake.ordered
    seats.sit(table, seat, who.id, name, chips, scene.now_ms, resumes=resumes, ordered=ordered, paid=paid)
    if (held := scene.board.held(table.id, seat)) and held.who.id == who.id and (box := held.boxed):
        owes = debt_on_returning(table.layout, table.terms, seat, box.owes, box.big_blind, box.button_travel)
        table.record(SeatChanged(seat, replace(table.layout.seat(seat), owes=owes)))
    return cents


def vacate(table: LiveTable, board: Board, seat: int, counted: int | None, memo: Departure, now_ms: int) -> int:
    """Returns the cents taken away. The desk lets nobody leave uncounted, or the table's books would not agree."""
    at, name = running(table, board), table.layout.seat(seat).name
    taken = seats.leave(table, seat, now_ms, None if counted is None else at.chips(counted), memo)
    if taken is None:
        raise Refusal("count", f"Count the stack of {name} first.")
    return at.cents(taken)


def settle_board(board: Board, table: RunningTable, player: str, now_ms: int) -> None:
    """A player who has a seat stays on the lists for other games."""
    for game, _ in board.entries_of(player):
        if game.is_met_by(table.game):
            board.record(b.Left(now_ms, game, player))
    if player in board.requests:
        board.record(b.RequestEnded(now_ms, player))


def _transfer(scene: Scene, table: LiveTable, source: LiveTable, old_seat: int, sitting: Sitting) -> int:
    """Whoever chooses to move needs the new table's stake: the stack that they have, or else a new buy-in."""
    board, who, now_ms = scene.board, scene.player.profile.who, scene.now_ms
    wanted, ordered, paid = running(table, board), sitting.ordered, charges.paid_on_leaving(source, now_ms)
    same_game = running(source, board).game.key == wanted.game.key
    if ordered:
        require(scene.member, "rule")
        if not same_game:
            message = "The floor moves a player only to another table of the same game and stakes."
            raise Refusal("other-game", message, wanted.rules.broken_game.clause)
    elif not (same_game and wanted.rules.time_follows_player.value):
        paid = replace(paid, time_to_ms=0)
    memo: Departure = "table change" if sitting.buy_in is None else "cash-out"
    taken = vacate(source, board, old_seat, sitting.counted, memo, now_ms)
    exits = [Exit(running(source, board).game, now_ms, taken), *scene.exits]
    if sitting.buy_in is not None:
        return buy_in(scene, table, sitting.seat, sitting.buy_in, exits, paid, ordered)
    stake = stake_for(board, who, wanted, exits, now_ms)
    if stake and stake.compulsory and stake.cents != taken:
        raise Refusal("stake-owed", stake.words, stake.clause)
    if not (ordered or (stake and stake.compulsory)):
        try:
            check_purchase(table.terms, 0, wanted.chips(taken))
        except Refusal as refusal:
            message = f"{who} has {dollars(taken)}, so needs a new buy-in to move. {refusal.message}"
            raise Refusal("buy-in", message, wanted.rules.broken_game.clause) from None
    name, chips = _on_the_felt(who), wanted.chips(taken)
    seats.sit(table, sitting.seat, who.id, name, chips, now_ms, moved=True, ordered=ordered, paid=paid)
    return taken


def _check_one_seat(scene: Scene, table: RunningTable, seat: int, source: RunningTable | None) -> None:
    who, clause = scene.player.profile.who, table.rules.one_seat.clause
    request = scene.board.requests.get(who.id)
    asked = request is not None and (request.table, request.seat) == (table.id, seat)
    if request and request.boxed is not None and request.table != table.id and scene.floor.stands(request):
        raise Refusal("seated", f"A seat is held for {who} at {scene.floor.tables[request.table].name}.", clause)
    if source and source.id == table.id and not (asked or plays_over(scene.board, table, who)):
        raise Refusal("seated", f"{who} already has a seat at {table.name}. To move, they first ask for one.", clause)


def _check_player(player: Profile, table: RunningTable, seat: int, now_ms: int) -> None:
    check_may_play(player, table.rules, now_ms)
    check_group(player, table.game, table.rules)
    if kept_from(player, seat, table.sitting):
        message = f"{player.who} cannot have that seat. A supervisor can say why."
        raise Refusal("kept-apart", message, table.rules.kept_apart.clause)


def _check_order(scene: Scene, floor: Floor, table: RunningTable, sitting: Sitting) -> tuple[str, str]:
    """The reason and the clause for the record."""
    refusal = objection(scene.board, floor, table, sitting.seat, scene.player.profile.who)
    if refusal is None:
        return "", table.rules.seated_by.clause
    allots = table.rules.supervisor_allots_seats
    if not (allots.value and (why := note(sitting.why))):
        raise refusal
    require(scene.member, "rule")
    return why, allots.clause


def _on_the_felt(who: Who) -> str:
    """A long name is cut short, but never the number."""
    room = NAME_LENGTH - len(str(Who(who.id, "")))
    return str(who if len(who.name) <= room else Who(who.id, who.name[: room - 1] + "…"))
