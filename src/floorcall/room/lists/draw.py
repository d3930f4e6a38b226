"""The draw of cards that settles equal claims to a seat."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from floorcall.cards import Card, Entropy, cards_in_words, deck, shuffled
from floorcall.cards.decks import RANKS
from floorcall.room.lists.board import Board, DrawWon
from floorcall.room.lists.claims import Floor, claims_to, contest, seats_anticlockwise, tied
from floorcall.room.lists.games import RunningTable
from floorcall.room.live.seats import require_seater
from floorcall.room.players import Who
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal

T = TypeVar("T")


def draw_for_seat(
    board: Board, floor: Floor, member: StaffMember, table: RunningTable, seat: int, source: Entropy, now_ms: int
) -> None:
    require_seater(member, table.rules)
    players = [claim.who for claim in tied(claims_to(board, floor, table, seat))]
    if seat not in table.vacant or not players:
        raise Refusal("no-draw", "There are no equal claims to that seat, so there is nothing to draw for.")

    def dealt(who: Who) -> int:
        """Those who are not at the table come last, in the order in which they asked."""
        at = table.seat_of(who)
        return len(table.seats) if at is None else seats_anticlockwise(table, at)

    (winner, *_), cards = draw_cards(sorted(players, key=dealt), 1, endless_deck(table.sign.deck, source))
    board.record(DrawWon(now_ms, winner.id, seat, cards))
    what = f"{table.name}: drew cards for seat {seat + 1}"
    board.record(member.act(what, before=cards, after=f"{winner} wins", clause=contest(table).clause))


def draw_cards(
    players: Sequence[T], places: int, cards: Iterator[Card], name: Callable[[T], str] = str
) -> tuple[list[T], str]:
    """The players, highest card first, and the draw in words. Aces are high and suits are equal.

    Those who tie draw again among themselves, unless all of them are already beyond the `places` at stake.
    """
    if len(players) < 2 or places < 1:
        return list(players), ""
    dealt = [(player, next(cards)) for player in players]
    order: list[T] = []
    rounds = [", ".join(f"{name(player)} {cards_in_words([card])}" for player, card in dealt)]
    for rank in reversed(RANKS):
        level = [player for player, card in dealt if card[0] == rank]
        level, again = draw_cards(level, places - len(order), cards, name)
        order += level
        rounds += filter(None, [again])
    return order, "; then ".join(rounds)


def endless_deck(size: int, source: Entropy) -> Iterator[Card]:
    while True:
        yield from shuffled(deck(size), source)
