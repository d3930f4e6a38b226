"""Which cards to keep in a draw. A computer plays these itself, and expects much the same of its rivals."""

from collections.abc import Sequence
from itertools import combinations

from floorcall.bots.judge import Judge
from floorcall.cards import HAND_SIZE, JOKER, Card, Kind, Ranking

# The hands that have cards to spare, and how many are worth holding.
_WORKING_CARDS: dict[Kind, int] = {"high-card": 2, "one-pair": 2, "two-pair": 4, "three-of-a-kind": 3}


def keep(judge: Judge, cards: Sequence[Card], draws_left: int) -> Sequence[Card]:
    """The cards to hold, with `draws_left` draws to come, this one included."""
    low = _for_low(judge, judge.low, cards, draws_left) if judge.low else []
    if not judge.high:
        return low
    high = _for_high(judge, judge.high, cards)
    return low if len(low) >= HAND_SIZE - 1 and len(high) < HAND_SIZE else high


def _for_high(judge: Judge, ranking: Ranking, cards: Sequence[Card]) -> Sequence[Card]:
    made = ranking.name(cards, (), None)
    if made is None or made.kind not in _WORKING_CARDS:
        return cards
    # With the joker, a pair costs nothing to break.
    if made.kind == "high-card" or (made.kind == "one-pair" and JOKER in cards):
        for four in combinations(made.cards, HAND_SIZE - 1):
            if _is_good_draw(judge, four):
                return four
    return made.cards[: _WORKING_CARDS[made.kind]]


def _is_good_draw(judge: Judge, four: Sequence[Card]) -> bool:
    """Four to a flush, or four in a row that are open at the top."""
    naturals = [card for card in four if card != JOKER]
    heights = [judge.height[card] for card in naturals]
    in_a_row = max(heights) - min(heights) < len(four) and all(card[0] != "A" for card in naturals)
    return in_a_row or len({card[1] for card in naturals}) == 1


def _for_low(judge: Judge, ranking: Ranking, cards: Sequence[Card], draws_left: int) -> Sequence[Card]:
    playing, limit = judge.unpaired(cards), judge.fair_low - (draws_left > 1)
    # On the last draw a rough made hand is better than a gamble.
    slack = 0 if draws_left > 1 else 3 if judge.suits_must_differ else 1
    if len(playing) == len(cards) and judge.lowness[playing[-1]] <= limit + slack and _is_a_low(ranking, cards):
        return cards
    return [card for card in playing if judge.lowness[card] <= limit][: len(cards) - 1]


def _is_a_low(ranking: Ranking, cards: Sequence[Card]) -> bool:
    """Unpaired cards may yet miss the qualifier, or make a straight or flush that counts against them."""
    made = ranking.name(cards, (), None)
    return made is not None and made.kind == "high-card"
