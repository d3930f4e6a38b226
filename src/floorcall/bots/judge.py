"""What cards are worth in one kind of game, finished or not."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb, exp, sqrt

from floorcall.cards import HAND_SIZE, JOKER, RANKS, Card, Ranking
from floorcall.rulebooks import Game, Half

Scores = tuple[float, ...]  # one for each half of the pot; greater is better


class Judge:
    """Scores hands. It is the same at any stakes, so whatever is worked out for one table serves the next."""

    def __init__(self, game: Game, halves: tuple[Half, ...], deck: tuple[Card, ...]) -> None:
        self.game, self.deck = game, deck
        self.use = game.hole_cards_used
        self.draws = sum(street.discard == "draw" for street in game.streets)
        rankings = {half.name: half.ranking for half in halves}
        self.high, self.low = rankings.get("high"), rankings.get("low")
        self.rankings = tuple(rankings.values())
        self.suits_must_differ = game.lowball == "badugi"

        ranks = sorted({card[0] for card in deck if card != JOKER}, key=RANKS.index)
        self.height = {card: ranks.index(card[0]) for card in deck if card != JOKER}
        self._top = len(ranks) - 1
        self.lowness = _lowness(self.low, deck) if self.low else {}
        # The worst card that a low hand can usually win with: a nine, in deuce-to-seven. Any badugi is harder to make.
        self.fair_low = 9 if self.suits_must_differ else round(HAND_SIZE - 1 + 0.38 * (len(ranks) - HAND_SIZE))
        self._merit = {card: 1 / (1 + exp((place - self.fair_low) / 2)) for card, place in self.lowness.items()}

    @property
    def cost(self) -> int:
        """The work of dealing out and scoring one hand, where hold'em's is 1."""
        ways = (
            comb(self.game.hole_count, self.use) * comb(self.game.board_count, HAND_SIZE - self.use) if self.use else 0
        )
        return len(self.rankings) * (1 + ways // 15 + self.draws + 4 * self.suits_must_differ)

    def values(self, hole: Sequence[Card], board: Sequence[Card]) -> Scores:
        """The scores of a finished hand."""
        return tuple([ranking.best(hole, board, self.use) for ranking in self.rankings])

    def promise(self, hole: Sequence[Card], board: Sequence[Card]) -> Scores:
        """The scores of a hand with cards to come, for comparing with others at the same stage."""
        scores: list[float] = []
        if self.high:
            made = len(board) + (self.use or len(hole)) >= HAND_SIZE
            scores.append(self.high.best(hole, board, self.use) if made else self._high_promise(hole, board))
        if self.low:
            playing = self.unpaired([*self.unpaired(hole)[: self.use], *board]) if board else self.unpaired(hole)
            scores.append(sum([self._merit[card] for card in playing[: HAND_SIZE if board else self.use or HAND_SIZE]]))
        return tuple(scores)

    def unpaired(self, cards: Iterable[Card]) -> list[Card]:
        """The most cards that can play together for low, best first."""
        ordered = sorted(cards, key=self.lowness.__getitem__)
        if not self.suits_must_differ:
            return list({self.lowness[card]: card for card in ordered}.values())
        for size in range(len({card[1] for card in ordered}), 0, -1):
            for some in combinations(ordered, size):
                if len(set("".join(some))) == 2 * size:  # no rank or suit twice
                    return list(some)
        return []

    def _high_promise(self, hole: Sequence[Card], board: Sequence[Card]) -> float:
        if not self.game.board_count or len(hole) <= 2:
            return self._shape([*hole, *board])
        # Beside a board, cards work in twos: the best two count most, and the others give more ways to hit.
        twos = [self._shape([*two, *board]) for two in combinations(hole, 2)]
        return max(twos) + 2 * sum(twos) / len(twos)

    def _shape(self, cards: Sequence[Card]) -> float:
        """Up to four cards, by their sets, their height, and how near they are to a flush or a straight."""
        naturals = [card for card in cards if card != JOKER]
        heights = sorted([self.height[card] for card in naturals], reverse=True)
        lead = max(heights, key=heights.count)
        matches = len(cards) - len(set(heights))
        if matches:
            return (
                0.5 + 0.09 * len(cards) + 0.9 * (matches - 1) + 0.55 * lead / self._top + 0.02 * heights[0] / self._top
            )
        suited = len({card[1] for card in naturals}) == 1
        gaps = heights[0] - heights[-1] - len(cards) + 1
        drawing = 0.09 * suited + 0.02 * max(0, 3 - gaps)
        return (0.55 * heights[0] + 0.3 * heights[1]) / self._top + drawing * sqrt((len(cards) - 1) ** 3)


def _lowness(ranking: Ranking, deck: tuple[Card, ...]) -> dict[Card, int]:
    """Each card's place among the ranks, from 0 for the best. The ranking knows whether that is the ace."""
    worth = {card: ranking.showing([card]) for card in deck}
    places = sorted(set(worth.values()), reverse=True)
    return {card: -1 if card == JOKER else places.index(worth[card]) for card in deck}


judge_of = lru_cache(maxsize=256)(Judge)
