import subprocess
import sys
from random import Random

import pytest

from floorcall import Hand
from floorcall.cards import JOKER
from floorcall.odds import compiled, equity, plain
from floorcall.odds.deal import lay_out
from floorcall.odds.questions import read_deal
from floorcall.odds.shares import Method, shares
from floorcall.odds.variations import variation
from floorcall.rulebooks import games, rulebook_ids, rules_for

GAMES = [(book, game) for book in rulebook_ids() for game in rules_for(book).games.value]


def sign(game, book="standard", deck=None, **choices):
    return variation(book, game, deck, **choices).sign


def flat(*tallies):
    return [sum(column) for rows in zip(*tallies, strict=True) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize(
    ("hands", "expected"),
    [  # from OMPEval
        (["AsAh", "KdKc"], [0.8125548967940273, 0.18744510320597277]),
        (["AhKh", "QsJs", "7d7c"], [0.3853638216631139, 0.3162485756014573, 0.2983876027354288]),
    ],
)
def test_equity_before_the_flop_is_exact(either_way, hands, expected):
    answer = equity(hands)
    assert answer.exact
    assert answer.equity == pytest.approx(expected, abs=1e-12)


def test_aces_against_an_unknown_hand_are_counted_whatever_the_threads():
    answer = equity(["AsAh", "random"], threads=2)
    assert (answer.exact, answer.deals, round(answer.equity[0], 6)) == (True, 2_097_572_400, 0.852037)
    assert answer == equity(["AsAh", "????"], threads=1)


def test_dead_cards_cannot_come(either_way):
    assert equity(["AsAh", "KdKc"], "2c 7d 9h 3s").equity[1] == pytest.approx(2 / 44)
    assert equity(["AsAh", "KdKc"], "2c 7d 9h 3s", "Ks 4d").equity[1] == pytest.approx(1 / 42)


def test_a_shared_low_quarters_the_pot_and_no_low_leaves_it_whole(either_way):
    split, hands = sign("omaha", award="high-low-8"), ["As2sKdKh", "Ad2dQcQh"]
    quartered = equity(hands, "3c 4h 8s Jc 9d", sign=split)
    assert (quartered.equity, quartered.win, quartered.tie) == ([0.75, 0.25], [0, 0], [1, 1])
    assert equity(hands, "3c 4h 9s Jc 9d", sign=split).win == [1, 0]


def test_manila_must_use_both_hole_cards(either_way):
    hands, board = ["AsKd", "7c7d"], "Qs Js 9s 8s 7h"
    assert equity(hands, board, sign=sign("holdem", "nsw", 32)).equity == [1, 0]
    assert equity(hands, board, sign=sign("two-card-manila", "nsw", 32)).equity == [0, 1]


def test_a_draw_to_a_low_counts_the_straight_against_it(either_way):
    answer = equity(["2c3d4h5s", "9c7d6h3s2d"], dead="Kc", sign=sign("deuce-to-seven-single-draw"))
    assert answer.equity[0] == pytest.approx(10 / 42)  # three sevens, four eights and three nines


def test_a_pineapple_hand_throws_its_worst_card(either_way):
    pineapple = equity(["AsAh2d", "KsKh7c"], "3c 8d Jh", sign=sign("crazy-pineapple"))
    assert pineapple == equity(["AsAh", "KsKh"], "3c 8d Jh", dead="2d 7c")


def test_eight_stud_players_share_the_last_card(either_way):
    answer = equity(["AsAhAd", *["random"] * 7], sign=sign("seven-card-stud"), samples=500)
    assert sum(answer.equity) == pytest.approx(1)
    assert answer.equity[0] > 0.5


def test_sampling_repeats_from_its_seed_and_states_an_honest_error(either_way):
    hands, board = ["AhKh", "Qs"], "2h 7h 9c 3d"
    truth, answers = equity(hands, board).equity[0], [equity(hands, board, samples=400, seed=n) for n in range(60)]
    assert answers[0] == equity(hands, board, samples=400, seed=0) != answers[1]
    assert not answers[0].exact
    assert sum(abs(each.equity[0] - truth) <= each.error[0] for each in answers) >= 52
    assert all(0.04 < each.error[0] < 0.05 for each in answers)


def test_threads_do_not_change_a_sample():
    stud = {"sign": sign("seven-card-stud"), "samples": 300_000}
    assert equity(["AsAh2d", "KsQsJs"], **stud, threads=1) == equity(["AsAh2d", "KsQsJs"], **stud, threads=3)


@pytest.mark.parametrize(("book", "game"), GAMES)
def test_with_every_card_known_equity_is_what_the_engine_pays(book, game):
    random, rules = Random(book + game), rules_for(book, game)
    for seed in range(4):
        deck = random.choice(rules.decks.value)
        rules = rules_for(book, game, deck=deck)
        awards = [award for award in rules.awards.value if award != "high-low-8" or deck == 52]
        award = None if games()[game].lowball else random.choice(awards)
        table = sign(game, book, deck, joker=rules.joker.value, award=award)
        hand = Hand(table, [200] * 3, seed=seed)
        while not hand.over:
            options, view = hand.options, hand.view(hand.options.player)
            if "discard" in options.can:
                hand.discard([card.face for card in view.players[options.player].cards[: options.min_to]])
            elif "raise" in options.can and not {"check", "call", "bring-in"} & set(options.can):
                hand.raise_to(options.min_to)
            else:
                hand.check_or_call()
        holes = [[card.face for card in hand.view(player).players[player].cards] for player in range(3)]
        won = [player.won for player in hand.view().players]
        parts = equity(holes, hand.view().boards[0], sign=table).equity
        assert [part * sum(won) for part in parts] == pytest.approx(won, abs=1.5)  # odd chips


@pytest.mark.parametrize(("book", "game"), GAMES)
def test_the_kernels_and_plain_python_agree_in_every_game(book, game):
    random, rules = Random(book + game), rules_for(book, game)
    deck = random.choice(rules.decks.value)
    rules = rules_for(book, game, deck=deck)
    awards = [award for award in rules.awards.value if award != "high-low-8" or deck == 52]
    award = None if games()[game].lowball else random.choice(awards)
    terms = variation(book, game, deck, joker=rules.joker.value, award=award)
    cards = random.sample(terms.cards, len(terms.cards))
    if terms.sign.joker:
        cards.insert(random.choice([0, -1]), cards.pop(cards.index(JOKER)))
    size, shown = terms.game.hole_count - ("pineapple" in game), max(0, terms.game.board_count - 2)
    hands = [[cards.pop() for _ in range(size - missing)] for missing in (0, 1, 0 if shown else 2)]
    deal = lay_out(terms, hands, [cards.pop() for _ in range(shown)], cards[8:])
    ours, theirs = (shares(deal, Method(compiled=compiled)) for compiled in (True, False))
    assert ours.exact
    assert sum(ours.equity) == pytest.approx(1)
    assert ours.equity + ours.win + ours.tie == pytest.approx(theirs.equity + theirs.win + theirs.tie)


@pytest.mark.parametrize(
    ("terms", "hands", "board"),
    [
        (variation("standard", "holdem", 32), ["AsKs", "QsJh", "7h7d"], ""),
        (variation("standard", "holdem", 36), ["AsAh", "KsKh"], ""),
        (variation("nsw", "two-card-manila", 32), ["AsKs", "9s8s", "ThTd"], "Js"),
        (variation("canberra", "two-card-manila", 36, award="high-low"), ["AsKs", "9h8h"], "6s"),
        (variation("standard", "omaha", award="high-low-8"), ["As2s3h4h", "Ad2dKsQs"], "5s"),
    ],
)
def test_counting_boards_by_their_ranks_matches_dealing_each_one(terms, hands, board):
    deal = read_deal(terms, hands, board, "")
    dealt = flat(*(compiled.every_deal(deal, first) for first in range(len(deal.stub))))
    assert flat(compiled.every_board(deal)) == pytest.approx(dealt)
    assert flat(plain.every_board(deal)) == pytest.approx(dealt)


def test_too_many_deals_to_count_are_refused():
    with pytest.raises(ValueError, match="too many to count"):
        equity(["random"] * 4, exact=True)


@pytest.mark.slow
def test_neither_the_library_nor_the_server_loads_an_array_library():
    script = "import sys, floorcall.odds, floorcall.cli.app, floorcall.web.app; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
