"""Action out of turn. On the flop p1 is first, and each player has 990 behind."""

import pytest

from tests.rulings.live import FLOP, is_house_decision, live, muck
from tests.support.hands import under

EARLY = f"{FLOP}; p2 pushes 25 25"
FOUR = {"stacks": (1000,) * 4}


@pytest.mark.parametrize("rulebook", [under("christchurch 32"), "nsw", "canberra", "adelaide"])
def test_the_action_goes_back_to_the_skipped_player(rulebook):
    hand = live(rulebook, EARLY)
    assert (hand.bets, hand.next["player"], hand.next["min_to"]) == ([0, 0, 0], "p1", 10)


@pytest.mark.parametrize(
    ("rulebook", "total"),
    [under("nsw 26.5.1", 0), under("canberra 17.5", 50), under("adelaide 69b", 50), under("christchurch 43", 50)],
)
def test_the_skipped_player_checks(rulebook, total):
    hand = live(rulebook, f"{EARLY}; p1 cc")
    assert (hand.bets, hand.stacks[1], hand.next["player"]) == ([0, total, 0], 990 - total, "p3")


@pytest.mark.parametrize(
    "rulebook", [under("nsw 26.5.4"), under("canberra 17.5"), under("adelaide 69b"), under("christchurch 43")]
)
def test_the_skipped_player_folds(rulebook):
    hand = live(rulebook, "p1 says raise 50; p3 f")
    assert (hand.bets, hand.turn) == ([50, 10, 0], "p2: fold, call 40, raise 90-1000")


@pytest.mark.parametrize(
    ("rulebook", "bet", "turn", "bets"),
    [
        under("nsw 26.5.2", 20, "p2: fold, call 20", [20, 0, 0]),
        under("nsw 26.5.2", 50, "p2: fold, call 50", [50, 0, 0]),
        under("nsw 26.5.3", 51, "p2: fold, call 51, raise 102-990", [51, 0, 0]),
        under("canberra 17.5", 20, "p3: fold, call 50, raise 80-990", [20, 50, 0]),
        under("canberra 17.5 17.7", 40, "p3: fold, call 40, raise 80-990", [40, 40, 0]),
        under("canberra 17.5 17.6", 50, "p3: fold, call 50, raise 100-990", [50, 50, 0]),
        under("canberra 17.6", 60, "p2: fold, call 60, raise 120-990", [60, 0, 0]),
        under("adelaide 69b", 20, "p3: fold, call 50, raise 80-990", [20, 50, 0]),
        under("adelaide 69b", 50, "p3: fold, call 50, raise 100-990", [50, 50, 0]),
        under("adelaide 69b", 51, "p2: fold, call 51", [51, 0, 0]),
        under("christchurch 43", 20, "p2: fold, call 20, raise 40-990", [20, 0, 0]),
        under("christchurch 43", 60, "p2: fold, call 60, raise 120-990", [60, 0, 0]),
    ],
)
def test_the_skipped_player_bets(rulebook, bet, turn, bets):
    hand = live(rulebook, f"{EARLY}; p1 cbr {bet}")
    assert (hand.turn, hand.bets) == (turn, bets)


@pytest.mark.parametrize(
    ("rulebook", "bet", "lost"),
    [
        under("nsw 26.5.2", 20, 50),
        under("nsw 26.5.3", 100, 50),
        under("adelaide 69b", 100, 50),
        under("canberra 17.6", 100, 0),
        under("christchurch 43", 100, 0),
    ],
)
def test_the_offender_folds(rulebook, bet, lost):
    assert live(rulebook, f"{EARLY}; p1 cbr {bet}; p2 f; p3 f").net == [20 + lost, -10 - lost, -10]


@pytest.mark.clause("nsw 26.5.2")
def test_calling_a_smaller_bet_gets_the_surplus_back():
    assert live("nsw", f"{EARLY}; p1 cbr 20; p2 cc; to showdown").net == [60, -30, -30]


@pytest.mark.clause("nsw 26.5.3")
def test_chips_added_to_a_wager_out_of_turn_count_with_it():
    assert live("nsw", f"{EARLY}; p1 cbr 100; p2 pushes 25 25").bets == [100, 100, 0]
    assert live("nsw", f"{EARLY}; p1 cbr 100; p2 pushes 100 50").bets == [100, 200, 0]


@pytest.mark.parametrize(
    ("rulebook", "skipped", "turn"),
    [
        under("nsw 26.5.1", "p1 says fold; p2 cc", "p4: fold, check, raise 10-990"),
        under("nsw 26.5.2", "p1 cc; p2 cbr 20", "p3: fold, call 20"),
        under("nsw 26.5.3", "p1 cbr 20; p2 cbr 60", "p3: fold, call 60, raise 100-990"),
    ],
)
def test_with_several_skipped_the_largest_wager_decides(rulebook, skipped, turn):
    assert live(rulebook, f"{FLOP}; p3 says bet 50; {skipped}", **FOUR).turn == turn


@pytest.mark.parametrize(
    ("rulebook", "turn"),
    [
        under("nsw 26.5.2", "p1: fold, call 5"),
        under("canberra 17.5", "p2: fold, call 40, raise 90-1000"),
        under("adelaide 69b", "p2: fold, call 40, raise 90-1000"),
        under("christchurch 43", "p2: fold, call 40, raise 90-1000"),
    ],
)
def test_a_raise_out_of_turn_after_the_skipped_player_calls(rulebook, turn):
    assert live(rulebook, "p1 says raise 50; p3 cc").turn == turn


@pytest.mark.clause("adelaide 69b")
def test_a_call_out_of_turn_is_forfeited_by_folding_to_a_raise():
    assert live("adelaide", f"{FLOP}; p1 cbr 40; p3 says call; p2 cbr 100; p3 f").stacks == [950, 890, 950]


@pytest.mark.clause("adelaide 69b")
def test_an_all_in_out_of_turn_that_is_topped_can_still_win_its_share():
    hand = live("adelaide", f"{FLOP}; p1 cc; p3 says all-in; p2 cbr 200; to showdown", stacks=(1000, 1000, 60))
    assert hand.net == [270, -210, -60]


@pytest.mark.clause("canberra 17.5")
def test_a_bet_out_of_turn_is_cut_down_to_the_limit():
    assert live("canberra", f"{EARLY}; p1 cc", limit="pot-limit").bets == [0, 30, 0]


@pytest.mark.clause("adelaide 69c")
def test_a_short_raise_out_of_turn_reopens_nothing_for_those_who_have_acted():
    short = f"{EARLY}; p1 cbr 40"
    assert live("adelaide", short).turn == "p3: fold, call 50, raise 90-990"
    assert live("adelaide", f"{short}; p3 cc").turn == "p1: fold, call 10"
    assert live("adelaide", f"{short}; p3 cbr 90").turn == "p1: fold, call 50, raise 130-990"


@pytest.mark.parametrize(
    ("rulebook", "turn"),
    [under("adelaide 69a", "p2: fold, call 20"), under("christchurch 43", "p2: fold, call 20, raise 40-990")],
)
def test_a_check_out_of_turn(rulebook, turn):
    assert live(rulebook, f"{FLOP}; p2 knocks; p1 cc").next["player"] == "p3"
    assert live(rulebook, f"{FLOP}; p2 knocks; p1 cbr 20").turn == turn


@pytest.mark.parametrize("rulebook", [under("adelaide 69a")])
def test_a_check_out_of_turn_bars_a_check_raise(rulebook):
    assert live(rulebook, f"{FLOP}; p2 knocks; p1 cc; p3 cbr 20; p1 cc").turn == "p2: fold, call 20"


def test_a_restriction_ends_with_the_round():
    hand = live("adelaide", f"{FLOP}; p2 knocks; p1 cbr 20; all cc; p1 cbr 20")
    assert hand.turn == "p2: fold, call 20, raise 40-970"


@pytest.mark.parametrize("rulebook", [under("christchurch 43"), under("adelaide 74a")])
def test_a_fold_out_of_turn_binds_whatever_follows(rulebook):
    hand = live(rulebook, f"{FLOP}; p2 says fold; p1 cbr 20")
    assert (muck(hand), hand.next["player"]) == ("Ks Kh", "p3")


@pytest.mark.parametrize(
    ("rulebook", "actions"),
    [
        ("nsw", "p2 knocks; p1 cc"),
        ("nsw", "p2 says fold"),
        ("canberra", "p2 says fold"),
        ("wa", "p2 says bet 50; p1 cc"),
    ],
)
def test_a_rulebook_that_is_silent_on_turns_says_so(rulebook, actions):
    hand = live(rulebook, f"{FLOP}; {actions}")
    assert any("is silent on this" in ruling["message"] for ruling in hand.rulings)


@pytest.mark.clause("nsw 26.4")
def test_action_that_the_dealer_prompted_is_taken_back():
    prompted = f"{EARLY}; p3 says fold; d prompted"
    assert live("nsw", f"{prompted}; p1 cbr 20").turn == "p2: fold, call 20, raise 40-990"
    hand = live("nsw", f"{prompted}; p1 cbr 20; p2 f")
    assert (hand.turn, hand.stacks, muck(hand)) == ("p3: fold, call 20, raise 40-990", [970, 990, 990], "Ks Kh")


def test_a_prompted_fold_that_ended_the_hand_can_only_be_undone():
    assert live("nsw", "p3 f; all cc; p2 says fold; d prompted").status == "illegal"


def test_adelaide_is_silent_on_a_prompt():
    assert is_house_decision(live("adelaide", f"{EARLY}; d prompted"))


@pytest.mark.clause("christchurch 32")
@pytest.mark.clause("christchurch 43")
def test_a_skipped_player_who_lets_two_others_act_loses_rights():
    passed = f"{EARLY}; p3 says call"
    assert live("christchurch", f"{EARLY}; d skipped").status == "illegal"
    assert live("christchurch", f"{passed}; d skipped passive; p1 cbr 100").refused == "christchurch 43"
    dead = live("christchurch", f"{EARLY}; p3 pushes 25 25; d skipped dead; to showdown")
    assert dead.net == [-10, 70, -60]


@pytest.mark.parametrize("rulebook", [under("christchurch 43")])
def test_a_call_of_a_bet_out_of_turn_binds_with_it(rulebook):
    assert live(rulebook, f"{EARLY}; p3 says call; d skipped passive; p1 cc").bets == [0, 50, 50]


@pytest.mark.parametrize("rulebook", [under("christchurch 43")])
def test_chips_that_match_a_bet_out_of_turn_bind_with_it(rulebook):
    assert live(rulebook, f"{EARLY}; p3 pushes 25 25; d skipped passive; p1 cc").bets == [0, 50, 50]


@pytest.mark.clause("nsw 26.5.3")
def test_a_skipped_player_who_calls_for_more_has_wagered_more():
    early = f"{FLOP}; p1 cbr 100; p3 pushes 25 25; p2 cc"
    assert live("nsw", early).turn == "p3: fold, call 100, raise 200-990"
    assert live("nsw", f"{early}; p3 f").stacks[2] == 990 - 50


@pytest.mark.clause("nsw 7.9")
def test_one_big_chip_out_of_turn_is_only_a_call_so_a_fold_loses_no_more():
    assert live("nsw", f"{FLOP}; p1 cbr 40; p3 pushes 500; p2 cc; p3 f").stacks[2] == 990 - 40
