"""Declarations, knocks and clocks. On the flop each player has 990 behind."""

import pytest

from tests.rulings.live import FLOP, TURN, is_house_decision, live, muck, referee_after
from tests.support.hands import under

BET = f"{FLOP}; p1 cbr 40"


@pytest.mark.parametrize("rulebook", [under("nsw 7.4"), under("adelaide 74a")])
@pytest.mark.parametrize(("words", "total"), [("call", 40), ("raise 100", 100), ("bet 100", 100), ("all-in", 990)])
def test_a_declaration_moves_the_chips_and_the_turn(rulebook, words, total):
    hand = live(rulebook, f"{BET}; p2 says {words}")
    assert (hand.bets, hand.stacks[1], hand.next["player"]) == ([40, total, 0], 990 - total, "p3")


@pytest.mark.parametrize(
    ("rulebook", "signal"),
    [
        under("nsw 11.6", "says check"),
        under("nsw 7.4 11.6", "knocks"),
        under("adelaide 74a", "says check"),
        under("adelaide 74b", "knocks"),
        under("christchurch 38", "says check"),
        under("christchurch 32", "knocks"),
    ],
)
def test_a_check_binds_so_chips_after_it_go_back(rulebook, signal):
    hand = live(rulebook, f"{FLOP}; p1 {signal}; p1 pushes 25 25")
    assert (hand.bets, hand.next["player"]) == ([0, 0, 0], "p2")
    assert hand.clauses[0].startswith(rulebook)


@pytest.mark.parametrize("rulebook", [under("nsw 10.3 10.4"), under("adelaide 74a 129")])
@pytest.mark.parametrize("before", [BET, f"{FLOP}; p1 cc"])
def test_saying_fold_gives_up_the_hand_with_or_without_a_bet(rulebook, before):
    hand = live(rulebook, f"{before}; p2 says fold")
    assert (muck(hand), hand.state.live, hand.next["player"]) == ("Ks Kh", [0, 2], "p3")
    assert live(rulebook, f"{before}; p2 says fold; p3 cc; p2 says call").status == "illegal"


def test_christchurch_is_not_silent_on_a_spoken_fold():
    assert not is_house_decision(live("christchurch", f"{BET}; p2 says fold"))


@pytest.mark.clause("nsw 7.5")
@pytest.mark.parametrize(
    ("signals", "total"),
    [
        ("p2 says call; p2 pushes 100 100", 40),
        ("p2 says call; p2 says raise 200", 40),
        ("p2 pushes 20 20; p2 says raise", 40),
        ("p2 says raise 100; p2 pushes 100 100", 100),
        ("p2 says call; p2 says fold", 40),
    ],
)
def test_the_first_of_two_signals_binds(signals, total):
    hand = live("nsw", f"{BET}; {signals}")
    assert (hand.bets, hand.state.live, hand.clauses[-1]) == ([40, total, 0], [0, 1, 2], "nsw 7.5")


@pytest.mark.clause("nsw 7.6")
@pytest.mark.parametrize("tampering", ["p1 pushes 60", "p1 says bet 100", "p1 says check", "p1 says fold"])
def test_a_wager_once_made_is_neither_increased_nor_withdrawn(tampering):
    hand = live("nsw", f"{BET}; {tampering}")
    assert (hand.bets, hand.state.live, hand.turn) == ([40, 0, 0], [0, 1, 2], "p2: fold, call 40, raise 80-990")


@pytest.mark.parametrize("rulebook", [under("nsw 7.5"), under("adelaide 71 74a")])
def test_a_bare_raise_leaves_only_the_amount_to_give(rulebook):
    assert live(rulebook, f"{BET}; p2 says raise").turn == "p2: raise 80-990"
    assert live(rulebook, f"{BET}; p2 says raise; p2 says call").turn == "p2: raise 80-990"
    assert live(rulebook, f"{BET}; p2 says raise; p2 f").refused.startswith(rulebook)
    assert live(rulebook, f"{BET}; p2 says raise; p2 says raise 150").bets == [40, 150, 0]


@pytest.mark.parametrize("rulebook", [under("nsw 7.5")])
def test_saying_fold_is_no_way_out_of_a_declared_raise(rulebook):
    assert live(rulebook, f"{BET}; p2 says raise; p2 says fold").turn == "p2: raise 80-990"


@pytest.mark.parametrize("rulebook", [under("nsw 7.5")])
def test_a_knock_does_not_undo_a_declared_raise(rulebook):
    assert live(rulebook, f"{BET}; p2 says raise; p2 knocks; p2 pushes 100").bets == [40, 100, 0]


def test_a_bare_raise_is_complete_where_only_one_amount_is_legal():
    assert live("nsw", f"{FLOP}; p1 says bet; p2 says raise", limit="fixed-limit").bets == [10, 20, 0]
    assert live("nsw", f"{BET}; p2 says raise", stacks=(1000, 70, 1000)).bets == [40, 60, 0]


@pytest.mark.parametrize(
    ("rulebook", "total"),
    [under("nsw 7.5", 80), under("adelaide 74a", 80), under("christchurch 31", 80), under("canberra 17.7", 40)],
)
def test_a_raise_declared_for_too_little(rulebook, total):
    assert live(rulebook, f"{BET}; p2 says raise 50").bets == [40, total, 0]


@pytest.mark.clause("nsw 7.5")
@pytest.mark.parametrize("words", ["raise 500", "all-in"])
def test_a_declaration_over_the_limit_is_cut_down_to_it(words):
    assert live("nsw", f"{FLOP}; p1 cbr 20; p2 says {words}", limit="pot-limit").bets == [20, 90, 0]


def test_saying_raise_when_the_betting_is_capped_is_a_call():
    capped = f"{FLOP}; p1 cbr 10; p2 cbr 20; p3 cbr 30; p1 cbr 40"
    assert live("adelaide", f"{capped}; p2 says raise", limit="fixed-limit").bets == [40, 40, 30]


def test_saying_all_in_for_less_than_the_bet_is_a_call():
    hand = live("nsw", f"{BET}; p2 says all-in", stacks=(1000, 35, 1000))
    assert (hand.bets, hand.turn) == ([40, 25, 0], "p3: fold, call 40, raise 80-990")


@pytest.mark.clause("adelaide 74c")
def test_declarations_that_cannot_be_meant_are_converted():
    called = live("adelaide", f"{FLOP}; p1 says call")
    assert (called.bets, called.next["player"], called.clauses) == ([0, 0, 0], "p2", ["adelaide 74c"])
    assert live("adelaide", f"{FLOP}; p1 says raise").turn == "p1: raise 10-990"
    assert live("adelaide", f"{FLOP}; p1 says raise 5").bets == [10, 0, 0]
    assert live("adelaide", f"{BET}; p2 says check").turn == "p2: fold, call 40"
    assert live("adelaide", f"{BET}; p2 knocks; p2 cbr 80").refused == "adelaide 74c"
    assert live("adelaide", f"{BET}; p2 knocks; p2 pushes 100 100").bets == [40, 40, 0]


@pytest.mark.parametrize("rulebook", ["nsw", "canberra", "christchurch", "wa"])
def test_the_other_rulebooks_are_silent_on_checking_to_a_bet(rulebook):
    hand = live(rulebook, f"{BET}; p2 knocks")
    assert hand.turn == "p2: fold, call 40"
    assert is_house_decision(hand)


@pytest.mark.parametrize("rulebook", ["nsw", "canberra", "adelaide"])
def test_the_big_blind_may_knock_to_end_the_first_round(rulebook):
    hand = live(rulebook, "p3 cc; p1 cc; p2 knocks")
    assert (hand.state.street_number, hand.stacks) == (1, [990, 990, 990])


@pytest.mark.parametrize(
    ("rulebook", "seconds", "live_when_free"),
    [
        under("nsw 26.12", 40, [1, 2]),
        under("canberra 4.6", 90, [1, 2]),
        under("christchurch 16", 0, [1, 2]),
        under("adelaide 53a 129", 40, [0, 1, 2]),
    ],
)
def test_a_called_clock_runs_out(rulebook, seconds, live_when_free):
    free = live(rulebook, f"{FLOP}; p1 times out")
    assert (free.state.rules.called_clock_seconds.value, free.state.live, free.next["player"]) == (
        seconds,
        live_when_free,
        "p2",
    )
    assert live(rulebook, "p3 cbr 30; p1 times out; to showdown").net == [-5, 35, -30]


def test_a_clock_runs_only_on_the_player_in_turn():
    assert live("nsw", f"{FLOP}; p2 times out").status == "illegal"


@pytest.mark.parametrize("rulebook", [under("christchurch 17"), "nsw"])
def test_time_can_be_bought_twice_by_each_player_in_each_round(rulebook):
    twice = f"{FLOP}; p1 buys time; p1 buys time"
    assert live(rulebook, f"{twice}; p1 buys time").refused.startswith(rulebook)
    assert live(rulebook, f"{twice}; p1 cc; p2 cbr 10; p3 cc; p1 buys time").status == "illegal"
    assert live(rulebook, f"{twice}; p1 cc; p2 buys time").status == "in-play"
    assert live(rulebook, f"{twice}; all cc; p1 buys time").status == "in-play"


def test_adelaide_sets_no_limit_on_buying_time():
    assert live("adelaide", TURN + "; p1 buys time" * 3).clauses == ["adelaide 78g"] * 3


def test_saying_fold_binds_even_where_a_free_fold_is_not_offered():
    hand = live("standard", f"{FLOP}; p1 says fold")
    assert (muck(hand), hand.next["player"]) == ("As Ah", "p2")


@pytest.mark.parametrize("rulebook", [under("adelaide 74a"), under("nsw 7.5")])
def test_a_player_who_has_said_raise_cannot_escape_by_saying_fold(rulebook):
    assert live(rulebook, f"{BET}; p2 says raise; p2 says fold").turn == "p2: raise 80-990"


@pytest.mark.clause("nsw 26.12")
def test_a_supervisors_clock_kills_a_free_hand_even_where_the_shot_clock_would_check_it():
    assert referee_after("nsw", "deal; cc; cc; cc; deal; p1 times out", shot_clock=30).state.live == [1, 2]
