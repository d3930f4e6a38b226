"""Chips put out in silence. On the flop each player has 990 behind, and after a bet of 40 the least raise is to 80."""

import pytest

from tests.rulings.live import FLOP, is_house_decision, live
from tests.support.hands import under

BET = f"{FLOP}; p1 cbr 40"


@pytest.mark.parametrize(
    ("rulebook", "total"),
    [under("nsw 7.9", 40), under("adelaide 72a", 40), under("christchurch 33 34", 40), under("canberra 17.7", 500)],
)
def test_one_big_chip_against_a_bet(rulebook, total):
    hand = live(rulebook, f"{BET}; p2 pushes 500")
    assert (hand.bets, hand.stacks[1]) == ([40, total, 0], 990 - total)


@pytest.mark.parametrize("rulebook", [under("nsw 7.9"), under("adelaide 72a"), under("christchurch 34")])
def test_one_big_chip_calls_a_blind_and_plays_whole_after_the_word_raise(rulebook):
    assert live(rulebook, "p3 pushes 100; p1 pushes 25").bets == [10, 10, 10]
    assert live(rulebook, f"{BET}; p2 says raise; p2 pushes 100").bets == [40, 100, 0]
    assert live(rulebook, f"{BET}; p2 says raise; p2 pushes 50").bets == [40, 80, 0]


@pytest.mark.clause("christchurch 34")
def test_even_a_last_chip_only_calls():
    assert live("christchurch", f"{BET}; p2 pushes 100", stacks=(1000, 110, 1000)).stacks[1] == 60


@pytest.mark.parametrize("rulebook", [under("christchurch 34"), "nsw"])
def test_one_chip_opens_for_as_much_as_the_limit_allows(rulebook):
    assert live(rulebook, f"{FLOP}; p1 pushes 100").bets == [100, 0, 0]
    assert live(rulebook, f"{FLOP}; p1 pushes 100", limit="pot-limit").bets == [30, 0, 0]


@pytest.mark.parametrize(
    ("rulebook", "bet", "chips", "total"),
    [
        under("nsw 7.8", 120, "100 100", 120),
        under("nsw 7.7 7.8", 120, "100 50 50", 240),
        under("nsw 7.8", 100, "100 100", 200),
        under("christchurch", 120, "100 100", 240),
    ],
)
def test_two_like_chips_call_only_where_each_is_less_than_the_bet(rulebook, bet, chips, total):
    assert live(rulebook, f"{FLOP}; p1 cbr {bet}; p2 pushes {chips}").bets == [bet, total, 0]


@pytest.mark.clause("nsw 7.8")
def test_two_like_chips_are_measured_against_the_whole_bet_and_not_what_is_left_to_call():
    assert live("nsw", "p3 cc; p1 pushes 5 5").bets == [10, 10, 10]


@pytest.mark.clause("nsw 7.7", "nsw 7.8")
def test_two_unlike_chips_are_judged_by_their_total():
    assert live("nsw", f"{FLOP}; p1 cbr 26; p2 pushes 25 20").bets == [26, 52, 0]


@pytest.mark.clause("nsw 7.8")
def test_two_like_chips_that_make_a_full_raise_are_one():
    assert live("nsw", f"{FLOP}; p1 cbr 100; p2 cbr 200; p3 pushes 150 150").bets == [100, 200, 300]


@pytest.mark.parametrize(
    ("rulebook", "chips", "total"),
    [
        under("nsw 7.7", "50 9", 40),
        under("nsw 7.7", "50 10", 80),
        under("nsw 7.7", "50 25 10", 85),
        under("christchurch 31", "50 9", 40),
        under("christchurch 31", "50 10", 80),
        under("adelaide 70", "50 9", 40),
        under("canberra 17.7", "50 25 4", 40),
        under("canberra 17.7", "50", 40),
        under("canberra 17.7", "50 25 5", 80),
    ],
)
def test_chips_between_a_call_and_a_raise(rulebook, chips, total):
    hand = live(rulebook, f"{BET}; p2 pushes {chips}")
    assert (hand.bets, hand.stacks[1], hand.next["player"]) == ([40, total, 0], 990 - total, "p3")


@pytest.mark.clause("nsw 7.7")
@pytest.mark.parametrize(("chips", "total"), [("25 10 4", 30), ("25 10 5", 50)])
def test_half_is_measured_on_the_last_raise_and_not_the_total(chips, total):
    assert live("nsw", f"{FLOP}; p1 cbr 10; p2 cbr 30; p3 pushes {chips}").bets == [10, 30, total]


@pytest.mark.clause("nsw 7.7")
def test_the_half_rule_counts_a_blind_and_holds_at_fixed_limit():
    assert live("nsw", "p3 cc; p1 pushes 5 4 1").bets == [20, 10, 10]
    assert live("nsw", f"{FLOP}; p1 cbr 10; p2 pushes 10 5", limit="fixed-limit").bets == [10, 20, 0]


@pytest.mark.parametrize("rulebook", ["nsw", "adelaide", under("canberra 17.7")])
def test_a_whole_stack_short_of_a_raise_stands_as_an_all_in(rulebook):
    assert live(rulebook, f"{BET}; p2 pushes 25 20 5", stacks=(1000, 60, 1000)).bets == [40, 50, 0]


@pytest.mark.clause("adelaide 70")
def test_half_a_raise_is_completed_to_the_minimum_or_forfeited():
    half = f"{BET}; p2 pushes 50 10"
    assert live("adelaide", half).turn == "p2: fold, raise 80"
    assert live("adelaide", f"{half}; p2 cc").refused == "adelaide 70"
    assert live("adelaide", f"{half}; p2 pushes 100 100").bets == [40, 80, 0]
    assert live("adelaide", f"{half}; p2 f; p3 f").net == [80, -70, -10]


@pytest.mark.clause("adelaide 70")
def test_an_opening_bet_under_half_the_minimum_is_completed():
    assert live("adelaide", f"{FLOP}; p1 pushes 2 2").bets == [10, 0, 0]


@pytest.mark.clause("adelaide 70")
def test_an_opening_bet_of_half_the_minimum_is_completed_or_forfeited():
    assert live("adelaide", f"{FLOP}; p1 pushes 5").turn == "p1: fold, raise 10"


@pytest.mark.clause("nsw 7.4")
@pytest.mark.clause("nsw 7.5")
@pytest.mark.parametrize(("stack", "total"), [(1000, 40), (40, 30)])
def test_a_short_call_is_made_up_or_all_in(stack, total):
    hand = live("nsw", f"{BET}; p2 pushes 5", stacks=(1000, stack, 1000))
    assert (hand.bets, hand.next["player"]) == ([40, total, 0], "p3")


@pytest.mark.parametrize(
    ("rulebook", "chips", "lost"),
    [
        under("canberra 17.8", 39, 0),
        under("adelaide 70", 19, 0),
        under("adelaide 70", 20, 20),
        under("christchurch 33", 5, 5),
    ],
)
def test_a_short_call_leaves_a_call_or_a_fold(rulebook, chips, lost):
    short = f"{BET}; p2 pushes {chips}"
    assert live(rulebook, short).turn == "p2: fold, call 40"
    assert live(rulebook, f"{short}; p2 pushes 100 100").bets == [40, 40, 0]
    assert live(rulebook, f"{short}; p2 f; p3 f").net == [20 + lost, -10 - lost, -10]


@pytest.mark.clause("adelaide 70")
def test_a_short_call_is_still_forfeited_when_the_clock_runs_out():
    assert live("adelaide", f"{BET}; p2 pushes 25; p2 times out").stacks == [950, 965, 990]


@pytest.mark.parametrize("rulebook", [under("nsw 7.10"), under("adelaide 71"), under("christchurch 35")])
def test_only_the_first_motion_of_a_string_bet_counts(rulebook):
    assert live(rulebook, f"{FLOP}; p1 pushes 25 then 25 then 100").bets == [25, 0, 0]
    assert live(rulebook, f"{BET}; p2 pushes 20 20 then 100").bets == [40, 40, 0]
    assert live(rulebook, f"{BET}; p2 pushes 50 50 then 100").bets == [40, 100, 0]
    assert live(rulebook, f"{BET}; p2 says raise 140; p2 pushes 20 20 then 100").bets == [40, 140, 0]


@pytest.mark.parametrize(
    ("rulebook", "total"), [under("nsw 7.10", 140), under("adelaide 71", 80), under("christchurch 35", 80)]
)
def test_two_motions_after_a_bare_raise(rulebook, total):
    assert live(rulebook, f"{BET}; p2 says raise; p2 pushes 20 20 then 100").bets == [40, total, 0]


@pytest.mark.parametrize(
    ("rulebook", "chips"), [("canberra", "20 20 then 100"), ("wa", "20 20 then 100"), ("wa", "100"), ("wa", "50 5")]
)
def test_a_rulebook_that_is_silent_on_chips_says_so(rulebook, chips):
    hand = live(rulebook, f"{BET}; p2 pushes {chips}")
    assert hand.bets == [40, 40, 0]
    assert is_house_decision(hand)


@pytest.mark.clause("canberra 17.7")
def test_one_chip_that_counts_for_its_value_is_a_raise_and_the_ruling_says_so():
    hand = live("canberra", f"{BET}; p2 pushes 100")
    assert hand.bets == [40, 100, 0]
    assert hand.rulings[-1]["clause"] == "canberra 17.7"


@pytest.mark.clause("adelaide 71")
def test_in_fixed_limit_the_word_raise_makes_the_raise_however_the_chips_follow():
    assert live("adelaide", "p3 pushes 10 then 10", limit="fixed-limit").bets == [5, 10, 10]
    assert live("adelaide", "p3 says raise; p3 pushes 10 then 10", limit="fixed-limit").bets == [5, 10, 20]
