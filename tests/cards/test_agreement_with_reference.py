import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, prod

import pytest

from floorcall.cards import DECK_SIZES, JOKER, deck, high_ranking, low_ranking
from tests.support import reference_ranking as reference
from tests.support.reference_ranking import FLUSH_OVER_FULL_HOUSE, FULL_DECK_ORDER, TRIPS_OVER_STRAIGHT

ORDERS = {"full": FULL_DECK_ORDER, "flush-first": FLUSH_OVER_FULL_HOUSE, "trips-first": TRIPS_OVER_STRAIGHT}
DECKS_AND_ORDERS = [(52, "full"), *((size, "flush-first") for size in DECK_SIZES[1:]), (36, "trips-first")]
LOW_STYLES = ["ace-to-five", "ace-high", "deuce-to-seven"]


def classes(deck_size, size):
    """One hand for each multiset of ranks, and a suited one too where there can be, with how many hands it is like."""
    for ranks in combinations_with_replacement(reference.ranks_of(deck_size), size):
        ways = prod(comb(4, count) for count in Counter(ranks).values())
        if len(set(ranks)) == size:
            yield [rank + "s" for rank in ranks], 4
            ways -= 4
        if ways:
            yield [rank + "cdhs"[place % 4] for place, rank in enumerate(ranks)], ways


@cache
def every_class(deck_size):
    """Every class of five cards, with and without the joker."""
    return [hand for hand, _ in classes(deck_size, 5)] + [[*hand, JOKER] for hand, _ in classes(deck_size, 4)]


def samples(deck_size, size, count):
    """Random hands. Half come from two suits, so that flushes and the joker are common."""
    rng = random.Random(size)
    cards = deck(deck_size, joker=True)
    two_suits = [card for card in cards if card[1] not in "cd"]
    return [rng.sample(source, size) for source in (cards, two_suits) for _ in range(count // 2)]


def assert_same_order(hands, value_of, key_of):
    values = {}
    for hand in hands:
        key, value = key_of(hand), value_of(hand)
        assert (value > 0) if key else (value == 0), hand
        if key:
            assert values.setdefault(key, (value, hand))[0] == value, hand
    for worse, better in pairwise(sorted(values)):
        assert values[worse][0] < values[better][0], (values[worse], values[better])


@pytest.mark.parametrize("ace_low", [True, False])
@pytest.mark.parametrize(("deck_size", "order"), DECKS_AND_ORDERS)
@pytest.mark.slow
def test_every_class_of_high_hand(deck_size, order, ace_low):
    ranking = high_ranking(deck_size, ORDERS[order], ace_low, True)
    assert_same_order(
        every_class(deck_size), ranking.value, lambda hand: reference.high_key(hand, deck_size, ORDERS[order], ace_low)
    )


@pytest.mark.parametrize(
    ("style", "deck_size", "qualifier"),
    [(style, size, False) for style in LOW_STYLES[:2] for size in DECK_SIZES]
    + [("ace-to-five", 52, True), ("ace-to-five", 40, True), ("ace-high", 52, True), ("deuce-to-seven", 52, False)],
)
@pytest.mark.slow
def test_every_class_of_low_hand(style, deck_size, qualifier):
    ranking = low_ranking(style, deck_size, qualifier)
    assert_same_order(
        every_class(deck_size), ranking.value, lambda hand: reference.low_key(hand, style, deck_size, qualifier)
    )


def test_badugi_hands():
    assert_same_order(samples(52, 4, 2000), low_ranking("badugi").value, reference.badugi_key)


LARGER_HAND_RANKINGS = {
    **{f"{size} {order}": (size, high_ranking(size, ORDERS[order], True, True)) for size, order in DECKS_AND_ORDERS},
    **{style: (52, low_ranking(style)) for style in LOW_STYLES},
    "eight-or-better": (52, low_ranking("ace-to-five", qualifier=True)),
}


# Five-card values are proved above, so from here on they serve as the reference for more cards.
@pytest.mark.parametrize("size", [6, 7])
@pytest.mark.parametrize("game", LARGER_HAND_RANKINGS)
def test_more_cards_are_worth_their_best_five(game, size):
    deck_size, ranking = LARGER_HAND_RANKINGS[game]
    for cards in samples(deck_size, size, 400):
        assert ranking.value(cards) == max(map(ranking.value, combinations(cards, 5))), cards


@pytest.mark.parametrize("game", LARGER_HAND_RANKINGS)
def test_exactly_two_hole_cards_play_and_are_the_ones_named(game):
    deck_size, ranking = LARGER_HAND_RANKINGS[game]
    for held in range(2, 7):
        for cards in samples(deck_size, held + 5, 30):
            hole, board = cards[:held], cards[held:]
            best = max(ranking.value(two + three) for two in combinations(hole, 2) for three in combinations(board, 3))
            assert ranking.best(hole, board, 2) == best, cards
            named = ranking.name(hole, board, 2)
            assert (named is None) == (best == 0)
            if named:
                assert ranking.value(named.cards) == best
                assert (len({*named.cards} & {*hole}), len({*named.cards} & {*board})) == (2, 3)


@pytest.mark.parametrize(
    ("deck_size", "joker", "counts"),
    [
        (52, False, [4, 0, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]),
        (52, True, [24, 13, 180, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540]),
        (36, False, [4, 0, 20, 288, 1728, 480, 6120, 16128, 36288, 193536, 122400]),
        (32, False, [4, 0, 16, 224, 1344, 204, 5100, 10752, 24192, 107520, 52020]),
    ],
)
def test_known_counts_of_five_card_hands(deck_size, joker, counts):
    ranking = high_ranking(deck_size, FULL_DECK_ORDER, True, joker)
    found = Counter()
    for hand, ways in classes(deck_size, 5):
        found[ranking.name(hand, [], None).kind] += ways
    for hand, ways in classes(deck_size, 4) if joker else ():
        found[ranking.name([*hand, JOKER], [], None).kind] += ways
    assert [found[kind] for kind in FULL_DECK_ORDER] == counts
