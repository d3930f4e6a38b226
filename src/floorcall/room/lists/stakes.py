"""What a player who comes back to a game must, or may, bring in place of an ordinary buy-in."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from floorcall.room.durations import MINUTE_MS
from floorcall.room.lists.board import Board
from floorcall.room.lists.games import Game, RunningTable
from floorcall.room.live.layout import UNPAID, Paid
from floorcall.room.money import dollars
from floorcall.room.players import Who
from floorcall.room.tables.buy_ins import buy_in_range
from floorcall.rulebooks import terms_of


class Exit(Struct, frozen=True):
    """A time when a player left a table."""

    game: Game
    at_ms: int
    cents: int
    picked_up: bool = False


class Stake(Struct, frozen=True):
    """It is good whatever the table's least and most buy-in."""

    cents: int
    compulsory: bool
    words: str
    clause: str
    ordered: bool = False  # the floor made them leave
    paid: Paid = UNPAID


def stake_for(board: Board, who: Who, table: RunningTable, exits: Sequence[Exit], now_ms: int) -> Stake | None:
    """`exits` are the player's own, the latest first."""
    rules, request = table.rules, board.requests.get(who.id)
    if request and (box := request.boxed) and request.table == table.id:
        return Stake(box.cents, True, f"{who} has {dollars(box.cents)} boxed.", rules.play_overs.clause, paid=box.paid)
    owed = _owed(who, table, exits, now_ms)
    for game, entry in board.entries_of(who.id):
        if entry.brings and game.is_met_by(table.game):
            words = f"{who} may play on with the {dollars(entry.brings)} from their broken game."
            stake = owed or Stake(entry.brings, False, words, rules.broken_game.clause)
            return replace(stake, ordered=True, paid=entry.paid)
    return owed


def _owed(who: Who, table: RunningTable, exits: Sequence[Exit], now_ms: int) -> Stake | None:
    """Somebody who left with less than the least buy-in needs an ordinary one."""
    minutes, last = table.rules.return_stake_minutes, next((e for e in exits if e.game.key == table.game.key), None)
    if last is None or minutes.value == "none" or now_ms - last.at_ms > minutes.value * MINUTE_MS:
        return None
    if last.cents < table.cents(buy_in_range(terms_of(table.sign))[0]):
        return None
    words = f"{who} left this game within {minutes.value} minutes, and must bring back {dollars(last.cents)}."
    return Stake(last.cents, True, words, minutes.clause)
