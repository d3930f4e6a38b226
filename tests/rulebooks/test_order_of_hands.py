from itertools import pairwise

import pytest

from floorcall.cards import parse_cards
from floorcall.rulebooks import terms_of
from tests.support.hands import sign, under

ROYAL, FIVE, FULL_HOUSE, FLUSH = "AsKsQsJsTs", "9s9h9d9cJk", "9s9h9dTcTd", "AhKhQhJh9h"
TOP = "KsQsJsTs9s 9s9h9d9cTs"
STRAIGHT, TRIPS = "KsQhJdTc9s", "AsAhAdKcQs"
REST = "QsQhJdJcTs QsQhJdJc9s AsAhKdQcJs AsKhQdJc9s"
FULL = f"{TOP} {FULL_HOUSE} {FLUSH} {STRAIGHT} {TRIPS} {REST}"
SHORT = f"{TOP} {FLUSH} {FULL_HOUSE} {STRAIGHT} {TRIPS} {REST}"


def worth(rulebook, hand, **fields):
    game = "two-card-manila" if rulebook == "canberra" else "holdem"
    return terms_of(sign(rulebook, game, **fields)).halves[0].ranking.value(parse_cards(hand))


@pytest.mark.parametrize(
    ("rulebook", "deck", "order"),
    [
        under("nsw 13.1 13.2", 52, FULL),
        under("nsw 13.3", 32, SHORT),
        under("nsw 13.4", 36, f"{TOP} {FLUSH} {FULL_HOUSE} {TRIPS} {STRAIGHT} {REST}"),
        under("canberra 3.1 3.2 3.3", 52, f"{FIVE} {FULL}"),
        *(under("canberra 3.4", deck, f"{FIVE} {SHORT}") for deck in (48, 44, 40, 36, 32)),
        under("adelaide 8 43 44", 52, FULL),
        under("christchurch", 52, FULL),
        under("christchurch 40", 36, SHORT),
        under("wa 6.1", 52, FULL),
        under("wa 6.1", 32, SHORT),
    ],
)
def test_hands_rank_from_the_royal_flush_down(rulebook, deck, order):
    values = [worth(rulebook, hand, deck=deck, joker="Jk" in order) for hand in (ROYAL, *order.split())]
    assert all(better > worse for better, worse in pairwise(values))


@pytest.mark.parametrize(
    ("rulebook", "deck", "lowest"),
    [
        under("nsw 13.2", 52, "23456"),
        under("nsw 13.3", 32, "789TJ"),
        under("nsw 13.4", 36, "6789T"),
        under("canberra 3.4 3.5", 40, "56789"),
        under("canberra 3.3 3.5", 52, "23456"),
        under("adelaide 8 43", 52, "23456"),
        under("christchurch 40", 36, "6789T"),
        under("wa 6.1", 32, "789TJ"),
    ],
)
def test_the_ace_makes_the_lowest_straight_and_straight_flush(rulebook, deck, lowest):
    def value(ranks, suits):
        hand = "".join(map("".join, zip(ranks, suits, strict=True)))
        return worth(rulebook, hand, deck=deck, ace_low_straights=rulebook == "canberra")

    wheel = "A" + lowest[:4]
    assert value(lowest, "cdhsc") > value(wheel, "cdhsc") > value("AAKKQ", "cdhsc")
    assert value(lowest, "sssss") > value(wheel, "sssss") > value("AAAAK", "cdhsc")
