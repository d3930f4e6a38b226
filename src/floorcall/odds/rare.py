"""The chance that a deal gives somebody a rare hand.

Dealing at random would meet a flopped royal flush once in 70,000 deals. So each sample starts from five cards that
qualify, gives them to one player, and deals the rest at random. The chance of such a start is known by counting, and a
deal is weighted down by the number of starts that lead to it (Karp and Luby's estimator). The error is then relative to
the answer, however small that is, and nothing at all where every start wins in just one way.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, combinations
from math import comb, sqrt
from random import Random
from typing import Protocol

from msgspec import Struct

from floorcall.cards import HAND_SIZE, SUITS, Card, NamedHand, shuffled
from floorcall.odds.courtesy import giving_way
from floorcall.odds.fives import Five, named_fives
from floorcall.odds.shares import Z_95
from floorcall.rulebooks import Terms

_BATCH = 500
_CLOSE_ENOUGH = 0.02
_SUIT_SETS = [list(combinations(SUITS, count)) for count in range(len(SUITS) + 1)]

Hole = Sequence[Card]
Board = Sequence[Card]


class RareHand(Protocol):
    @property
    def board_size(self) -> int:
        """When it is judged."""

    @property
    def from_hole(self) -> Iterable[int]:
        """How many of its five cards may be hole cards."""

    def qualifies(self, five: NamedHand) -> bool:
        """Every winner holds such a five, though not everybody who holds one wins."""

    def values(self, holes: Iterable[Hole], board: Board) -> list[int]: ...

    def wins(self, hole: Hole, board: Board, beaten: bool) -> bool: ...


class Chance(Struct, frozen=True):
    chance: float  # that a deal has a winner
    error: float  # the half-width of a 95% confidence interval; 0 if every sample agreed
    winners: float  # on average, when it has any


def chance_of(
    terms: Terms,
    hand: RareHand,
    players: int,
    most_samples: int,
    on_batch: Callable[[int], object],
) -> Chance:
    """For a deck with no joker."""
    ranking, hole_size, board_size = terms.halves[0].ranking, terms.game.hole_count, hand.board_size
    sorts = [five for five, named in named_fives(ranking, terms.cards) if hand.qualifies(named)]
    splits = {own: comb(hole_size, own) * comb(board_size, HAND_SIZE - own) for own in hand.from_hole}
    owns = [own for own, ways in splits.items() for _ in range(ways)]
    if not sorts or not owns:
        return Chance(0, 0, 0)
    values, weights = {ranking.value(five.cards) for five in sorts}, list(accumulate(five.ways for five in sorts))
    random, least, dealt = Random(0), min(values), players * hole_size + board_size - HAND_SIZE

    def one_sample(five: Five) -> tuple[float, int] | None:
        cards, own = _suited_at_random(five, random), random.choice(owns)
        rest = [card for card in shuffled(terms.cards, random.randbytes) if card not in cards][:dealt]
        hole = cards[:own] + [rest.pop() for _ in range(hole_size - own)]
        board = cards[own:] + [rest.pop() for _ in range(board_size - HAND_SIZE + own)]
        random.shuffle(board)  # a hand on the flop may be paid in place of this one
        rivals = [rest[start : start + hole_size] for start in range(0, len(rest), hole_size)]
        own_value, *theirs = hand.values([hole, *rivals], board)
        best = max(own_value, *theirs)
        if not hand.wins(hole, board, own_value < best):
            return None
        won = 1 + sum(
            value >= least and hand.wins(rival, board, value < best)
            for rival, value in zip(rivals, theirs, strict=True)
        )
        starts = sum(
            ranking.value(held + shared) in values
            for count in splits
            for held in combinations(hole, count)
            for shared in combinations(board, HAND_SIZE - count)
        )
        return 1 / (starts * won), won

    hits: list[tuple[float, int]] = []
    samples, mean, error = 0, 0.0, 0.0
    while not samples or (samples < most_samples and error > _CLOSE_ENOUGH * mean):
        hits += filter(None, map(one_sample, giving_way(random.choices(sorts, cum_weights=weights, k=_BATCH))))
        samples += _BATCH
        mean, error = _mean_and_error([weight for weight, _ in hits], samples)
        on_batch(_BATCH)
    scale = players * len(owns) * weights[-1] / comb(len(terms.cards), HAND_SIZE)
    winners_a_deal = sum(weight * won for weight, won in hits) / samples
    return Chance(min(1, scale * mean), scale * error, winners_a_deal / mean if mean else 0)


def _suited_at_random(five: Five, random: Random) -> list[Card]:
    """Any hand of the sort, in any order."""
    ranks, suit = [card[0] for card in five.cards], random.choice(SUITS)
    cards = [rank + suit for rank in ranks]
    while not five.suited and all(card[1] == cards[0][1] for card in cards):
        cards = [rank + suit for rank in dict.fromkeys(ranks) for suit in random.choice(_SUIT_SETS[ranks.count(rank)])]
    random.shuffle(cards)
    return cards


def _mean_and_error(met: Sequence[float], count: int) -> tuple[float, float]:
    """Of `count` samples, all of which but those `met` were 0."""
    if not met:
        return 0, 3 / count  # what was never met may still happen about this often
    if len(met) == count and len(set(met)) == 1:
        return met[0], 0
    mean = sum(met) / count
    return mean, Z_95 * sqrt(max(0, sum(weight**2 for weight in met) / count - mean**2) / (count - 1))
