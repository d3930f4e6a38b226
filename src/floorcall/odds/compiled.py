"""What `plain` does, by the kernels. Importing this needs the `odds` extra, and takes about a second."""

from functools import cache, lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from floorcall.cards import HAND_SIZE, Card, Ranking, deck
from floorcall.odds import kernels
from floorcall.odds.deal import Deal
from floorcall.odds.fives import fives, standings
from floorcall.odds.kernels import BITS, BLANK, JOKER_BIT, MOST_CARDS, RANK_KEYS, Array, Parts, Tables
from floorcall.odds.plain import Tally
from floorcall.rulebooks import Terms

_NUMBERS = {card: number for number, card in enumerate(deck(joker=True))}


def every_deal(deal: Deal, first: int) -> Tally:
    return _run(kernels.every_deal, deal, _gaps(deal), first)


def sample(deal: Deal, count: int, seed: int) -> Tally:
    return _run(kernels.sample, deal, _gaps(deal), count, seed)


def every_board(deal: Deal) -> Tally:
    suits = [(_NUMBERS["2" + suit], times, needed) for suit, times, needed in deal.flush_suits()]
    return _run(kernels.every_board, deal, deal.to_come, np.array(suits, np.int64).reshape(-1, 3))


def rank_rows(terms: Terms, hands: Array) -> tuple[Array, int]:
    """The values, and the first row that is not a hand from this deck, or -1."""
    if hands.dtype != np.uint8:
        hands = np.where((hands < 0) | (hands > BLANK), BLANK, hands).astype(np.uint8)
    values, in_deck = np.empty(len(hands), np.uint16), int(BITS[[_NUMBERS[card] for card in terms.cards]].sum())
    return values, kernels.rank_rows(hands.ravel(), hands.shape[1], in_deck, _tables(terms), values)


def _run(kernel: Any, deal: Deal, *arguments: object) -> Tally:
    rows = [[_NUMBERS[card] for card in cards] for cards in (*deal.holes, deal.board)]
    cards = np.array([row + [BLANK] * (MOST_CARDS - len(row)) for row in rows], np.uint8)
    stub = np.array([_NUMBERS[card] for card in deal.stub], np.uint8)
    parts = _parts(deal.hole_size, deal.board_size, deal.terms.game.hole_cards_used)
    sums, tally = np.empty((len(rows), max(map(len, parts)), 2), np.int64), np.zeros((len(deal.holes), 4))
    kernel(cards, stub, parts, _tables(deal.terms), sums, tally, *arguments)
    result: Tally = tally.tolist()
    return result


def _gaps(deal: Deal) -> Array:
    rows = enumerate(zip((*deal.holes, deal.board), deal.missing, strict=True))
    gaps = [(row, len(known) + place) for row, (known, missing) in rows for place in range(missing)]
    return np.array(gaps, np.int64).reshape(-1, 2)


@cache
def _parts(hole_size: int, board_size: int, use: int | None) -> Parts:
    own, shared = (use, HAND_SIZE - use) if use else (hole_size, board_size)
    return (
        np.array(list(combinations(range(hole_size), own)), np.uint8),
        np.array(list(combinations(range(board_size), shared)), np.uint8),
    )


@lru_cache(maxsize=32)
def _tables(terms: Terms) -> Tables:
    mixed, suited = zip(*(_tables_for(half.ranking, terms.cards) for half in terms.halves), strict=True)
    spoils = [half.name == "low" and terms.low_style == "deuce-to-seven" for half in terms.halves]
    return np.stack(mixed), np.stack(suited), np.array(spoils)


@lru_cache(maxsize=32)
def _tables_for(ranking: Ranking, cards: tuple[Card, ...]) -> tuple[Array, Array]:
    """Five cards are worth what the plain evaluator says, and more are worth the best of those with one fewer."""
    sorts, standing = fives(cards), standings(ranking, cards)
    numbers = np.array([[_NUMBERS[card] for card in five.cards] for five in sorts])
    values = np.array([standing[ranking.value(five.cards)] for five in sorts], np.uint16)
    one_suit = np.array([five.suited for five in sorts])

    mixed, keys = np.zeros(kernels.SLOTS, np.uint16), RANK_KEYS[numbers[~one_suit] // 4].sum(axis=1)
    mixed[kernels.slots(keys)] = values[~one_suit]
    in_deck = np.bincount([_NUMBERS[card] // 4 for card in cards])
    for _ in range(HAND_SIZE, MOST_CARDS):
        key_at = np.zeros(kernels.SLOTS, np.int64)
        for rank, most in enumerate(in_deck):
            fewer = keys[kernels.count_of(rank, keys) < most]
            slots = kernels.slots(fewer + RANK_KEYS[rank])
            mixed[slots] = np.maximum(mixed[slots], mixed[kernels.slots(fewer)])
            key_at[slots] = fewer + RANK_KEYS[rank]
        keys = key_at[key_at > 0]

    suited, sets = np.zeros(2 * JOKER_BIT, np.uint16), np.arange(2 * JOKER_BIT)
    suited[BITS[numbers[one_suit]].sum(axis=1)] = values[one_suit]
    for rank in range(len(RANK_KEYS)):
        suited = np.maximum(suited, suited[sets & ~(1 << rank)])
    return mixed, suited
