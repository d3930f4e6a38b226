"""Which prizes a finished hand wins.

The hand is read from its facts as they stand after any repair, so nobody says what it held. Only live hands that were
tabled count, and only on the first board.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from floorcall.cards import HAND_SIZE, RANKS, Card, NamedHand, cards_in_words
from floorcall.engine import Fact, view_of
from floorcall.engine.facts import Shown
from floorcall.room.jackpots.offers import FLOP_CARDS, Offer, Prize
from floorcall.rulebooks import Terms


class Win(Struct, frozen=True):
    prize: Prize
    player: str
    hand: str  # as a dealer calls it
    cards: tuple[Card, ...]
    value: int  # greater is better

    def __str__(self) -> str:
        return f"{self.player}, {self.hand} ({cards_in_words(self.cards)})"


def wins_in(offer: Offer, terms: Terms, facts: Sequence[Fact], names: Sequence[str]) -> list[Win]:
    view = view_of(terms, facts, (), None, None)
    board = [card for card in view.boards[0] if card]
    if not view.over or view.void or len(board) < len(view.boards[0]):
        return []
    tabled = {
        fact.player: [card.face for card in view.players[fact.player].cards if card.face]
        for fact in facts
        if isinstance(fact, Shown) and all(fact.faces) and view.players[fact.player].status == "live"
    }
    best = max((best_value(terms, hole, board) for hole in tabled.values()), default=0)
    return [
        win
        for player, hole in sorted(tabled.items())
        for win in wins_of(offer.prizes, terms, names[player], hole, board, best_value(terms, hole, board) < best)
    ]


def wins_of(
    prizes: Sequence[Prize],
    terms: Terms,
    player: str,
    hole: Sequence[Card],
    board: Sequence[Card],
    beaten: bool = False,
) -> Iterator[Win]:
    """One player's. Of the named hands that they make, only the hardest pays."""
    order, named_paid = terms.rules.hand_order.value, False
    for prize in sorted(prizes, key=lambda each: (order.index(each.hand), not each.on_flop, -RANKS.index(each.rank))):
        if {"hand": named_paid, "bad-beat": not beaten}.get(prize.event):
            continue
        seen = board[:FLOP_CARDS] if prize.on_flop else board
        if (made := _made(terms, hole, seen, prize.hole_cards)) and meets(terms, made, prize):
            named_paid |= prize.event == "hand"
            yield Win(prize, player, made.name, made.cards, best_value(terms, hole, seen))


def flop_prizes(offer: Offer) -> list[Prize]:
    """Those that a hand can win though it was never contested."""
    return [prize for prize in offer.prizes if prize.event == "hand"]


def could_flop_a_prize(offer: Offer, terms: Terms, hole: Sequence[Card]) -> bool:
    """Tries a flop of every three ranks, in one suit and in several, since suits matter only to a flush."""
    left = [card for card in terms.cards if card not in hole]
    flops = {
        (tuple(card[0] for card in flop), flop[0][1] if flop[0][1] == flop[1][1] == flop[2][1] else ""): flop
        for flop in combinations(left, FLOP_CARDS)
    }
    prizes = flop_prizes(offer)
    return any(any(wins_of(prizes, terms, "", hole, flop)) for flop in flops.values())


def from_hole(terms: Terms) -> range:
    """How many hole cards may play. A hand that ended early may still hold one that it would have had to throw."""
    game = terms.game
    if game.hole_cards_used:
        return range(game.hole_cards_used, game.hole_cards_used + 1)
    return range(min(HAND_SIZE, game.kept_count) + 1)


def best_value(terms: Terms, hole: Sequence[Card], board: Sequence[Card]) -> int:
    return max(terms.halves[0].ranking.best(hole, board, count) for count in from_hole(terms))


def _made(terms: Terms, hole: Sequence[Card], board: Sequence[Card], least_from_hole: int) -> NamedHand | None:
    """The player's best five cards, if they can be made with that many from the hole."""
    ranking, best = terms.halves[0].ranking, best_value(terms, hole, board)
    for count in from_hole(terms):
        if best and count >= least_from_hole and ranking.best(hole, board, count) == best:
            return ranking.name(hole, board, count)
    return None


def meets(terms: Terms, made: NamedHand, prize: Prize) -> bool:
    if made.kind == prize.hand:
        return RANKS.index(made.cards[0][0]) >= RANKS.index(prize.rank)
    order = terms.rules.hand_order.value
    return prize.event != "hand" and order.index(made.kind) < order.index(prize.hand)
