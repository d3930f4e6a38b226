"""Low hands: the customary order upside down, with or without straights and flushes, and badugi."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import Literal, get_args

from floorcall.cards.decks import JOKER, Card
from floorcall.cards.ranking import NamedHand, Ranking, at_places, in_reading_order
from floorcall.cards.shapes import HAND_SIZE, RANK_OF, Kind, Shape, shape_by_sets, shape_in_full, with_low_aces
from floorcall.cards.words import call_badugi, call_low

LowStyle = Literal["ace-to-five", "ace-high", "deuce-to-seven", "badugi"]

_LEVELS = {kind: level for level, kind in enumerate(reversed(get_args(Kind)))}
_ABOVE_EVERY_HAND = Shape("high-card", ()).height(len(_LEVELS))
_QUALIFYING_RANK = 8
_BADUGI_SIZE = 4


@cache
def low_ranking(style: LowStyle, deck_size: int = 52, qualifier: bool = False) -> Ranking:
    """The ranking for a style of low. With `qualifier`, only an eight or better is a hand."""
    return _STYLES[style](deck_size, qualifier, flushes=style == "deuce-to-seven")


class _AceHigh(Ranking):
    """Pairs count against a hand; straights and flushes do not."""

    _size = HAND_SIZE

    def __init__(self, deck_size: int, qualifier: bool, flushes: bool) -> None:
        super().__init__(deck_size, flushes)
        self._qualifier = qualifier

    def _shape(self, ranks: Sequence[int], suited: bool) -> Shape:
        return shape_by_sets(ranks)

    def _worth(self, shape: Shape) -> int:
        return _ABOVE_EVERY_HAND - shape.height(_LEVELS[shape.kind])

    def _call(self, shape: Shape) -> str:
        return call_low(shape)

    def _qualifies(self, shape: Shape) -> bool:
        kind, ranks = shape
        return not self._qualifier or (
            kind == "high-card" and len(ranks) == self._size and ranks[0] <= _QUALIFYING_RANK
        )


class _AceToFive(_AceHigh):
    def _shape(self, ranks: Sequence[int], suited: bool) -> Shape:
        return shape_by_sets(with_low_aces(ranks))


class _DeuceToSeven(_AceHigh):
    """Straights and flushes count against a hand too, and the ace is only ever high."""

    def _shape(self, ranks: Sequence[int], suited: bool) -> Shape:
        return shape_in_full(ranks, suited)

    def _value_with_flush(self, cards: Sequence[Card], key: int) -> int:
        # The best ranks may be the very ones that make the flush, so each five is judged with its suits.
        return self.best(cards, (), HAND_SIZE)


class _Badugi(_AceToFive):
    """Only cards of different ranks and different suits play. More cards beat fewer, and then the lower hand wins."""

    _size = _BADUGI_SIZE

    def value(self, cards: Sequence[Card]) -> int:
        if len(cards) < _BADUGI_SIZE:
            return 0
        shape, _ = self._playing(cards)
        return len(shape.ranks) * _ABOVE_EVERY_HAND + self._worth(shape) if self._qualifies(shape) else 0

    def best(self, hole: Sequence[Card], board: Sequence[Card], use: int | None) -> int:
        return self.value(_all_cards(hole, board, use))

    def best_of_each(
        self, faces: Sequence[Card], holes: Iterable[Sequence[int]], board: Sequence[int], use: int | None
    ) -> list[int]:
        return [self.best(at_places(faces, hole), at_places(faces, board), use) for hole in holes]

    def name(self, hole: Sequence[Card], board: Sequence[Card], use: int | None) -> NamedHand | None:
        if not (cards := _all_cards(hole, board, use)):
            return None
        shape, playing = self._playing(cards)
        if not self._qualifies(shape):
            return None
        return NamedHand(shape.kind, call_badugi(shape), in_reading_order(playing, shape))

    def _playing(self, cards: Sequence[Card]) -> tuple[Shape, tuple[Card, ...]]:
        hands: list[tuple[Card, ...]] = []
        size = _BADUGI_SIZE
        while not hands:
            hands = [hand for hand in combinations(cards, size) if _all_differ(hand)]
            size -= 1
        return min((self._read(hand), hand) for hand in hands)


def _all_differ(cards: tuple[Card, ...]) -> bool:
    naturals = [card for card in cards if card != JOKER]
    return len({RANK_OF[card] for card in naturals}) == len({card[1] for card in naturals}) == len(naturals)


def _all_cards(hole: Sequence[Card], board: Sequence[Card], use: int | None) -> list[Card]:
    if use is not None:
        raise ValueError("Badugi is played from all of a player's cards.")
    return [*hole, *board]


_STYLES: dict[LowStyle, type[_AceHigh]] = {
    "ace-to-five": _AceToFive,
    "ace-high": _AceHigh,
    "deuce-to-seven": _DeuceToSeven,
    "badugi": _Badugi,
}
