"""The public questions, with cards as people type them or as numbers."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from floorcall.cards import Card, deck, parse_cards
from floorcall.odds import extra
from floorcall.odds.deal import Deal, lay_out
from floorcall.odds.fives import standings
from floorcall.odds.shares import Equity, Method, shares
from floorcall.rulebooks import Refusal, Sign, TableSign, Terms, terms_of

LONGEST_TEXT = 1000

Typed = str | Iterable[Card | None]

_UNSEEN = ("random", "?")
_WIDTHS = range(5, 8)
_CARDS = dict(enumerate(deck(joker=True)))


def equity(
    hands: Sequence[Typed],
    board: Typed = "",
    dead: Typed = "",
    *,
    sign: Sign | None = None,
    exact: bool = False,
    samples: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Equity:
    """Each hand's share of the pot if all go to the showdown, in the `sign`'s game or else in standard hold'em.

    Cards that are left out are dealt at random. The answer is exact where that is quick, and otherwise sampled from
    `seed`; `exact` or `samples` insists on one or the other. Raises `ValueError` for cards that could not be dealt.

    >>> round(equity(["AsAh", "KdKc"], "2c 7d 9h").equity[0], 4)
    0.9162
    """
    method = Method(exact=exact, samples=samples, seed=seed, threads=threads)
    return shares(read_deal(terms_of(sign or _holdem()), hands, board, dead), method)


def rank_hands(hands: Any, *, sign: Sign | None = None) -> Any:
    """The value of the best five cards in each row of five, six or seven: from 1 up, and the greater wins.

    A card is 4 * rank + suit, from 0 for the two of clubs to 51 for the ace of spades; the joker is 52. With the
    `odds` extra the result is a NumPy array, and without it a list. Raises `ValueError` for a row that is no hand.
    """
    terms = terms_of(sign or _holdem())
    if terms.low_style == "badugi":
        raise Refusal("game", "Only five-card hands are ranked in arrays, and badugi has none.")
    if not extra.installed():
        return _rank_one_by_one(terms, hands)

    import numpy as np

    from floorcall.odds import compiled

    rows = np.asarray(hands)
    if rows.shape[:1] == (0,):
        return np.empty(0, np.uint16)
    if rows.ndim != 2 or rows.shape[1] not in _WIDTHS or rows.dtype.kind not in "iu":
        raise Refusal("hands", f"Give rows of 5, 6 or 7 whole numbers, not {rows.dtype} in the shape {rows.shape}.")
    if not extra.can_rank(terms, rows.shape[1]):
        return np.array(_rank_one_by_one(terms, rows.tolist()), np.uint16)
    values, bad = compiled.rank_rows(terms, rows)
    if bad >= 0:
        raise _no_hand(terms, bad, rows[bad].tolist())
    return values


def read_deal(terms: Terms, hands: Sequence[Typed], board: Typed, dead: Typed) -> Deal:
    if isinstance(hands, str):
        raise Refusal("hands", 'Give the hands as a list, such as ["AsKs", "QdQh"].')
    return lay_out(terms, [read_cards(hand) for hand in hands], read_cards(board), read_cards(dead))


def read_cards(typed: Typed) -> list[Card | None]:
    text = typed if isinstance(typed, str) else " ".join(card or "??" for card in typed)
    if len(text) > LONGEST_TEXT:
        raise Refusal("cards", f"{len(text):,} characters are too many for a list of cards.")
    return [] if text.strip().lower() in _UNSEEN else parse_cards(text)


@cache
def _holdem() -> Sign:
    return TableSign(blinds=(1, 2))


def _rank_one_by_one(terms: Terms, hands: Iterable[Sequence[int]]) -> list[int]:
    ranking, in_deck = terms.halves[0].ranking, set(terms.cards)
    standing, values = standings(ranking, terms.cards), []
    for number, row in enumerate(hands):
        cards = [_CARDS.get(card, "") for card in row]
        if len(cards) not in _WIDTHS or len(in_deck.intersection(cards)) < len(cards):
            raise _no_hand(terms, number, row)
        values.append(standing[ranking.value(cards)])
    return values


def _no_hand(terms: Terms, number: int, row: Sequence[int]) -> Refusal:
    numbers = [each for each, card in _CARDS.items() if card in terms.cards]
    wanted = f"5, 6 or 7 different cards from {numbers[0]} to {numbers[-1]}"
    return Refusal("cards", f"Row {number} is {list(row[:10])}, but a hand is {wanted}.")
