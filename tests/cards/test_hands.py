from itertools import pairwise

import pytest

from floorcall.cards import format_cards, high_ranking, low_ranking, parse_cards
from tests.support.reference_ranking import FLUSH_OVER_FULL_HOUSE, FULL_DECK_ORDER, TRIPS_OVER_STRAIGHT

NO_FIVE_OF_A_KIND = tuple(kind for kind in FULL_DECK_ORDER if kind != "five-of-a-kind")
RANKINGS = {
    "high": high_ranking(52, NO_FIVE_OF_A_KIND, True, False),
    "joker": high_ranking(52, FULL_DECK_ORDER, False, True),
    "six-plus": high_ranking(36, TRIPS_OVER_STRAIGHT, True, False),
    "manila": high_ranking(32, FLUSH_OVER_FULL_HOUSE, True, False),
    "eight-or-better": low_ranking("ace-to-five", qualifier=True),
    **{style: low_ranking(style) for style in ("ace-to-five", "ace-high", "deuce-to-seven", "badugi")},
}


@pytest.mark.parametrize(
    ("game", "board", "winner", "loser"),
    [
        ("high", "2c3d4h9sKc", "As5d", "KdKh"),
        ("high", "2h3h4h4d6c", "Ah5h", "4c4s"),
        ("high", "9c9d3h3s6c", "6d2h", "AsKd"),
        ("high", "AhJh9h6h2c", "4h2d", "3hAd"),
        ("six-plus", "7c8d9hKsKc", "Td6s", "As6d"),
        ("six-plus", "7c8d9hKsKc", "Kd6s", "TsJd"),
        ("manila", "7h8hKhKsTc", "QhAh", "KdTs"),
        ("joker", "", "AsKsQsJsJk", "AsAhAdAcJk"),
        ("joker", "", "2s2h2d2cJk", "KsQsJsTs9s"),
        ("joker", "", "AhKhQh5h3h", "AsJkQs5s2s"),
        ("deuce-to-seven", "", "As5d4c3h2s", "2c2d3c4h5s"),
        ("deuce-to-seven", "", "Ks5d4c3h2s", "As5d4c3h2s"),
        ("ace-to-five", "", "As5s4s3s2s", "6s4d3c2hAs"),
        ("ace-high", "", "6s5s4s3s2s", "As5d4c3h2s"),
        ("badugi", "", "KsQhJdTc", "As2h3d4d"),
    ],
)
def test_the_better_hand_wins(game, board, winner, loser):
    won, lost = (RANKINGS[game].best(parse_cards(hole), parse_cards(board), None) for hole in (winner, loser))
    assert won > lost > 0


@pytest.mark.parametrize(
    ("game", "one", "other"), [("high", "AsKd5c6d7h8s9c", "2s3d5c6d7h8s9c"), ("joker", "AsJk9d5c2h", "AhAd9c5s2d")]
)
def test_equal_hands_split(game, one, other):
    assert RANKINGS[game].value(parse_cards(one)) == RANKINGS[game].value(parse_cards(other)) > 0


@pytest.mark.parametrize("game", RANKINGS)
def test_too_few_cards_are_no_hand(game):
    ranking = RANKINGS[game]
    assert ranking.value(parse_cards("AsKd8c")) == ranking.value([]) == 0
    assert ranking.name([], [], None) is None


def test_four_hole_cards_do_not_make_up_for_a_short_board():
    assert RANKINGS["high"].best(parse_cards("AsAhKsKh"), parse_cards("2c3d"), 2) == 0


@pytest.mark.parametrize(
    ("game", "hole", "board", "use", "name", "cards"),
    [
        ("high", "AsKs", "QsJsTs9s2d", None, "royal flush", "AsKsQsJsTs"),
        ("high", "Ah5h", "2h3h4h4d6c", None, "five-high straight flush", "5h4h3h2hAh"),
        ("high", "6c6d", "6h6s2c2dKh", None, "four sixes", "6s6h6d6cKh"),
        ("high", "7c7d", "KsKhKd2c2d", None, "kings full of sevens", "KsKhKd7d7c"),
        ("high", "4h2d", "AhJh9h6h2c", None, "ace-high flush", "AhJh9h6h4h"),
        ("high", "9sKd", "5c6d7h8s9c", None, "nine-high straight", "9c8s7h6d5c"),
        ("high", "3c3d", "3hAs9d", None, "three threes", "3h3d3cAs9d"),
        ("high", "6d2h", "9c9d3h3s6c", None, "two pair, nines and sixes", "9d9c6d6c3h"),
        ("high", "Kd2c", "9s7h4d", None, "king high", "Kd9s7h4d2c"),
        ("high", "KhQsQd9c", "AhJh8h3h2c", 2, "pair of queens", "QsQdAhJh8h"),
        ("high", "QdQs", "", None, "pair of queens", "QsQd"),
        ("high", "QdQsQh2c", "", 2, "pair of queens", "QsQd"),
        ("high", "2s3s4s5s", "", None, "five high", "5s4s3s2s"),
        ("manila", "9c9d9h", "Ks", 2, "pair of nines", "9d9cKs"),
        ("manila", "As7d", "8c9hTsKdKc", 2, "ten-high straight", "Ts9h8c7dAs"),
        ("six-plus", "As6d", "7c8d9h", None, "nine-high straight", "9h8d7c6dAs"),
        ("joker", "As2d3c4h5s", "", None, "ace high", "As5s4h3c2d"),
        ("joker", "JkAsAhAdAc", "", None, "five aces", "AsAhAdAcJk"),
        ("joker", "JkAs9s4s2s", "", None, "ace-high flush", "AsJk9s4s2s"),
        ("joker", "Jk9s8d6c5h", "", None, "nine-high straight", "9s8dJk6c5h"),
        ("joker", "JkJd", "", None, "pair of jacks", "JdJk"),
        ("eight-or-better", "As2dKcKh", "8c6h3dQsQd", 2, "eight-six low", "8c6h3d2dAs"),
        ("eight-or-better", "Jk2d3c4h5s", "", None, "five-four low", "5s4h3c2dJk"),
        ("ace-high", "Jk2d3c4h5s", "", None, "six-five low", "Jk5s4h3c2d"),
        ("deuce-to-seven", "Jk2s3s4s5s", "", None, "seven-five low", "Jk5s4s3s2s"),
        ("deuce-to-seven", "6d2s3s4s5s", "", None, "six-high straight", "6d5s4s3s2s"),
        ("ace-to-five", "AsAd2c3h4s", "", None, "pair of aces", "AsAd4s3h2c"),
        ("ace-to-five", "As7d3c", "", None, "seven-three low", "7d3cAs"),
        ("badugi", "As7d3c9c", "", None, "three-card seven", "7d3cAs"),
        ("badugi", "As7d3cJk", "", None, "seven badugi", "7d3cJkAs"),
    ],
)
def test_a_hand_is_named_with_the_cards_that_play(game, hole, board, use, name, cards):
    named = RANKINGS[game].name(parse_cards(hole), parse_cards(board), use)
    assert (named.name, format_cards(named.cards)) == (name, cards)


@pytest.mark.parametrize(("hole", "board"), [("As2d3c4h", "5s6dKcQhJs"), ("As2dKcKh", "2c3d4h9sTs"), ("As2d3c4h", "")])
def test_a_low_that_does_not_qualify_has_no_value_or_name(hole, board):
    hand = parse_cards(hole), parse_cards(board), 2
    assert RANKINGS["eight-or-better"].best(*hand) == 0
    assert RANKINGS["eight-or-better"].name(*hand) is None


@pytest.mark.parametrize(
    ("game", "boards"),
    [
        ("high", "As Ks 2s"),
        ("high", "2s2h2d2c AsAhAdKc 3s3h2d2c AsAhKdQc AsAhKdJc 2s2h3d4c AsKhQd9c KsQsJsTs"),
        ("joker", "2s2hJk AsJk3d AsAh2d"),
        ("ace-to-five", "As 2s Ks"),
        ("eight-or-better", "As2s3s4s KsQhJdTc AsAh2d3c 2s2hAd3c AsAh2d2c AsAhAd2c"),
        ("ace-high", "2s3h KsQh As2h 2s2h"),
        ("deuce-to-seven", "2s3s4s5s 2s3h4d7c"),
    ],
)
def test_stud_boards_are_ordered_by_sets_and_ranks_alone(game, boards):
    values = [RANKINGS[game].showing(parse_cards(board)) for board in boards.split()]
    assert all(better > worse > 0 for better, worse in pairwise(values))


def test_suits_do_not_part_stud_boards():
    assert RANKINGS["high"].showing(parse_cards("AsKsQsJs")) == RANKINGS["high"].showing(parse_cards("AcKdQhJc"))


def test_an_order_must_rank_every_hand_that_the_deck_can_make():
    with pytest.raises(ValueError, match="leaves out five-of-a-kind"):
        high_ranking(52, NO_FIVE_OF_A_KIND, True, True)


def test_badugi_cannot_be_limited_to_two_hole_cards():
    with pytest.raises(ValueError, match="all of a player's cards"):
        RANKINGS["badugi"].best(parse_cards("As2d"), parse_cards("3c4h5s"), 2)
