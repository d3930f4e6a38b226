"""Every five-card hand of a deck, gathered into the few thousand sorts that an order of hands can tell apart."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, cycle
from math import comb, prod
from typing import NamedTuple

from floorcall.cards import HAND_SIZE, JOKER, SUITS, Card, Kind, NamedHand, Ranking
from floorcall.odds.courtesy import giving_way
from floorcall.rulebooks import Terms


class Five(NamedTuple):
    cards: tuple[Card, ...]  # one hand of the sort
    suited: bool
    ways: int


@lru_cache(maxsize=16)
def fives(deck: tuple[Card, ...]) -> tuple[Five, ...]:
    ranks = "".join(dict.fromkeys(card[0] for card in deck if card != JOKER))
    return (*_fives(ranks, ()), *(_fives(ranks, (JOKER,)) if JOKER in deck else ()))


def _fives(ranks: str, wild: tuple[Card, ...]) -> Iterator[Five]:
    for held in combinations_with_replacement(ranks, HAND_SIZE - len(wild)):
        counts = [held.count(rank) for rank in set(held)]
        ways = prod(comb(len(SUITS), count) for count in counts)
        if len(counts) == len(held):
            yield Five((*(rank + SUITS[0] for rank in held), *wild), True, len(SUITS))
            ways -= len(SUITS)
        if ways:
            yield Five((*map(str.__add__, held, cycle(SUITS)), *wild), False, ways)


@lru_cache(maxsize=16)
def named_fives(ranking: Ranking, deck: tuple[Card, ...]) -> list[tuple[Five, NamedHand]]:
    return [(five, named) for five in giving_way(fives(deck)) if (named := ranking.name(five.cards, (), None))]


@lru_cache(maxsize=32)
def standings(ranking: Ranking, deck: tuple[Card, ...]) -> dict[int, int]:
    """Each of the ranking's values, renumbered from 1 without gaps. No hand at all stays 0."""
    values = {0, *(ranking.value(five.cards) for five in fives(deck))}
    return {value: standing for standing, value in enumerate(sorted(values))}


def hand_counts(terms: Terms) -> dict[Kind, int]:
    """How many five-card hands there are of each kind of high hand, best first. A joker makes the best that it can."""
    counts = Counter[Kind]()
    for five, named in named_fives(terms.halves[0].ranking, terms.cards):
        counts[named.kind] += five.ways
    return {kind: counts[kind] for kind in terms.rules.hand_order.value if counts[kind]}
