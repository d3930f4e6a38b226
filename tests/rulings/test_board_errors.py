"""Board cards dealt too soon, too many, or after the wrong number of burns.

With three players in hold'em the stub is 46 cards before the flop, 42 before the turn and 40 before the river.
"""

import pytest

from floorcall.engine import facts
from tests.rulings.live import (
    DEALT,
    FLOP,
    RIVER,
    TURN,
    board,
    burns,
    dealing,
    is_house_decision,
    live,
    muck,
    reshuffles,
)
from tests.support.hands import under

ACES_WIN = [20, -10, -10]
TWO_ACT = "p1 cbr 20; p2 cc"
MANILA = "two-card-manila"


@pytest.mark.parametrize(
    ("rulebook", "game", "stub", "then"),
    [
        under("nsw 26.30", "holdem", 46, "shuffle burn 3"),
        under("nsw 26.30", "omaha", 40, "shuffle burn 3"),
        under("nsw 26.30", "pineapple", 43, "shuffle burn 3"),
        under("adelaide 55b", "holdem", 45, "shuffle 3"),
        under("christchurch", "holdem", 45, "shuffle 3"),
    ],
)
def test_an_early_flop_is_reshuffled_once_the_betting_is_over(rulebook, game, stub, then):
    early = "p3 cc; p1 cc; d early-card JdTd8d"
    waiting = live(rulebook, early, game)
    assert (board(waiting), reshuffles(waiting), waiting.next["max_to"]) == ("", [], 1000)
    assert is_house_decision(waiting) == (rulebook == "christchurch")
    hand = live(rulebook, f"{early}; to showdown", game)
    assert (reshuffles(hand), dealing(hand), hand.net) == ([(stub, "8d Jd Td")], f"{then} burn 1 burn 1", ACES_WIN)


@pytest.mark.parametrize(
    ("rulebook", "stub", "then"),
    [
        under("nsw 26.31", 39, "burn 1 shuffle 1"),
        under("christchurch 44", 39, "burn 1 shuffle 1"),
        under("adelaide 56b", 41, "shuffle 1 burn 1"),
    ],
)
@pytest.mark.parametrize(("rest", "net"), [("to showdown", ACES_WIN), ("p2 cbr 990; all cc", [2000, -1000, -1000])])
def test_an_early_turn(rulebook, stub, then, rest, net):
    hand = live(rulebook, f"{FLOP}; p1 cc; d early-card Jd; {rest}")
    assert (reshuffles(hand), dealing(hand), hand.net) == ([(stub, "Jd")], f"burn 3 {then}", net)
    assert len(hand.state.pack.burns) == 3


@pytest.mark.parametrize("rulebook", [under("nsw 26.31"), under("christchurch 44")])
def test_a_turn_that_was_set_aside_can_come_back_only_as_the_river(rulebook):
    early = f"{FLOP}; p1 cc; p2 cc; d early-card Kd; p3 cc"
    assert live(rulebook, f"{early}; d db Kd").status == "illegal"
    assert live(rulebook, f"{early}; p1 cc; p2 cc; p3 cc; d db Kd; all cc").net == [-10, 20, -10]


@pytest.mark.parametrize(("choice", "then"), [("set-aside", "burn 1 shuffle 1"), ("reshuffled", "shuffle 1 burn 1")])
def test_wa_leaves_an_early_turn_to_the_house(choice, then):
    assert is_house_decision(live("wa", f"{FLOP}; d early-card Jd {choice}"))
    assert dealing(live("wa", f"{FLOP}; d early-card Jd {choice}; to showdown")) == f"burn 3 {then}"


@pytest.mark.parametrize("rulebook", [under("nsw 26.32"), under("christchurch 45"), under("adelaide 56b")])
def test_an_early_river_is_reshuffled_and_its_burn_stays(rulebook):
    hand = live(rulebook, f"{TURN}; {TWO_ACT}; d early-card Jd; to showdown")
    assert (reshuffles(hand), dealing(hand)) == ([(39, "Jd")], "burn 3 burn 1 shuffle 1")
    assert (len(hand.state.pack.burns), hand.net) == (3, [60, -30, -30])


def test_nothing_more_is_dealt_if_the_hand_ends_before_the_repair():
    hand = live("nsw", f"{FLOP}; d early-card Jd; p1 cbr 20; p2 f; p3 f")
    assert (dealing(hand), hand.net) == ("burn 3", ACES_WIN)


def test_an_early_turn_and_then_an_early_river_go_into_one_shuffle():
    hand = live("nsw", f"{FLOP}; d early-card Jd; all cc; d early-card Td; to showdown")
    assert (reshuffles(hand), dealing(hand)) == ([(39, "Jd Td")], "burn 3 burn 1 shuffle 1")


@pytest.mark.clause("adelaide 56b")
@pytest.mark.clause("adelaide 129")
def test_an_early_turn_stands_once_acted_on_and_the_player_passed_over_is_dead():
    hand = live("adelaide", f"{FLOP}; {TWO_ACT}; d early-card Kd acted-on; d db Kd; to showdown")
    assert (dealing(hand), muck(hand), hand.net) == ("burn 3 burn 1 burn 1", "8s 8h", [-30, 40, -10])


@pytest.mark.parametrize("rulebook", [under("adelaide 56b")])
def test_an_early_turn_cannot_have_been_acted_on_by_two_if_only_one_would_be_left(rulebook):
    assert live(rulebook, f"{FLOP}; p1 cbr 20; d early-card Jd acted-on").status != "complete"


@pytest.mark.clause("adelaide 55b")
def test_an_early_flop_never_stands():
    hand = live("adelaide", "p3 cc; p1 cc; d early-card JdTd8d acted-on; p2 cc")
    assert (hand.state.live, dealing(hand)) == ([0, 1, 2], "shuffle 3")


@pytest.mark.parametrize("rulebook", [under("nsw 26.24"), under("canberra 17.17")])
def test_an_early_manila_card_plays_and_freezes_the_bet(rulebook):
    early = f"{FLOP}; p1 cbr 40; d early-card Jd"
    assert live(rulebook, early, MANILA).turn == "p2: fold, call 40"
    assert live(rulebook, f"{early}; p2 says all-in", MANILA).bets == [40, 40, 0]
    assert live(rulebook, f"{early}; p2 cc; p3 cbr 80", MANILA).refused.startswith(rulebook)
    assert live(rulebook, f"{early}; p2 cc; p3 cc; d db Td", MANILA).status == "illegal"
    hand = live(rulebook, f"{early}; p2 cc; p3 cc; d db Jd", MANILA)
    assert (dealing(hand), hand.next["max_to"]) == ("1 1 1", 950)


@pytest.mark.parametrize("rulebook", [under("nsw 26.24"), under("canberra 17.17")])
def test_in_the_first_round_the_blind_is_the_frozen_bet(rulebook):
    assert live(rulebook, "d early-card Jd", MANILA).turn == "p3: fold, call 10"
    assert "raise" not in live(rulebook, "d early-card Jd; p3 cc; p1 cc", MANILA).next["can"]


@pytest.mark.parametrize(
    ("rulebook", "fault"),
    [
        under("nsw 26.24", "p1 cc; d early-card Jd"),
        under("canberra 17.18", "d early-card Jd; p1 cc"),
        under("canberra 17.18", "d extra-cards Jd; p1 cc"),
        under("canberra 17.17 17.18", "d boxed Jd; p1 cc"),
    ],
)
def test_with_no_bet_yet_an_early_manila_card_allows_one_minimum_bet(rulebook, fault):
    assert live(rulebook, f"{FLOP}; {fault}", MANILA).turn.endswith("check, raise 10")
    assert live(rulebook, f"{FLOP}; {fault}; p2 cbr 10", MANILA).turn == "p3: fold, call 10"


@pytest.mark.parametrize("rulebook", [under("canberra 17.17")])
def test_an_early_manila_card_still_plays_after_an_extra_hand_is_found(rulebook):
    hand = live(rulebook, f"{FLOP}; d early-card Jd; d extra-hand; p1 cc; p2 cc; p3 cc; d db Jd")
    assert hand.status == "in-play"


@pytest.mark.parametrize("rulebook", [under("nsw 26.1"), under("adelaide 54b"), under("christchurch 39")])
def test_a_boxed_card_is_mucked_and_the_next_takes_its_place(rulebook):
    hand = live(rulebook, "p3 cc; p1 cc; p2 cc; d boxed Jd; all cc; d boxed Td")
    assert (muck(hand), dealing(hand), len(hand.state.pack.stub)) == ("Jd Td", "burn 3 burn 1", 38)
    assert live(rulebook, "p3 cc; p1 cc; p2 cc; d boxed Jd; d db JdTd8d").status == "illegal"


@pytest.mark.parametrize(
    ("rulebook", "before", "fault", "shuffled", "then"),
    [
        under("nsw 26.29", FLOP, "extra-cards Jd unfixable", (46, "7h 9d Jd Qc"), "back shuffle burn 3"),
        under("nsw 26.33", TURN, "extra-cards Jd unfixable", (41, "3s Jd"), "back shuffle 1"),
        under("nsw 26.33", RIVER, "extra-cards Jd unfixable", (39, "2c Jd"), "back shuffle 1"),
        under("nsw 26.34", TURN, "extra-cards JdTd unfixable", (41, "3s Jd Td"), "back shuffle 1"),
        under("nsw 26.27", FLOP, "no-burn unfixable", (46, "7h 9d Qc"), "back shuffle burn 3"),
        under("adelaide 55a", FLOP, "extra-cards Jd", (45, "7h 9d Jd Qc"), "back shuffle 3"),
        under("adelaide 55c", FLOP, "no-burn", (46, "7h 9d Qc"), "back shuffle burn 3"),
        under("adelaide 55c", FLOP, "extra-burn", (45, "7h 9d Qc"), "back shuffle 3"),
        under("adelaide 56a", TURN, "extra-cards Jd unfixable", (41, "3s Jd"), "back shuffle 1"),
        under("adelaide 56c", TURN, "extra-burn", (41, "3s"), "back shuffle 1"),
        under("adelaide 56c", RIVER, "extra-burn", (39, "2c"), "back shuffle 1"),
    ],
)
def test_a_street_is_dealt_again_and_a_lone_bet_on_it_goes_back(rulebook, before, fault, shuffled, then):
    redealt = f"{before}; p1 cbr 990; d {fault}"
    hand = live(rulebook, redealt)
    assert (reshuffles(hand), dealing(hand).endswith(then)) == ([shuffled], True)
    assert (hand.stacks, hand.next["player"], hand.next["call"]) == ([990, 990, 990], "p1", 0)
    assert live(rulebook, f"{redealt}; to showdown", board="Qc9d7h3s2c6dJh4s").net == ACES_WIN


@pytest.mark.parametrize(
    ("rulebook", "before", "fault", "burnt"),
    [
        under("nsw 26.27", FLOP, "no-burn unfixable", 0),
        under("nsw 26.28", TURN, "no-burn fixable", 1),
        under("adelaide 55c", FLOP, "no-burn", 0),
        under("adelaide 55c", FLOP, "extra-burn", 2),
        under("adelaide 56c", TURN, "extra-burn", 3),
        under("adelaide 56d", RIVER, "no-burn", 2),
    ],
)
def test_a_wrongly_burnt_street_stands_after_substantial_action(rulebook, before, fault, burnt):
    hand = live(rulebook, f"{before}; {TWO_ACT}; d {fault}")
    assert (hand.bets, hand.next["player"], hand.every(facts.TakenBack)) == ([20, 20, 0], "p3", [])
    assert len(hand.state.pack.burns) == burnt


@pytest.mark.parametrize(
    "rulebook",
    [
        under("adelaide 55a"),
        under("nsw 26.29"),
    ],
)
def test_an_oversized_flop_is_dealt_again_even_after_substantial_action(rulebook):
    assert live(rulebook, f"{FLOP}; {TWO_ACT}; d extra-cards Jd unfixable").every(facts.TakenBack)


@pytest.mark.parametrize(
    ("rulebook", "before", "fault", "burn", "cards"),
    [
        under("nsw 26.27", FLOP, "no-burn 9d fixable", "9d", "Qc 7h Jd"),
        under("nsw 26.28", TURN, "no-burn fixable", "?? 3s", "Qc 9d 7h Jd"),
        under("adelaide 56d", TURN, "no-burn", "?? 3s", "Qc 9d 7h Jd"),
        under("adelaide 56d", RIVER, "no-burn", "?? ?? 2c", "Qc 9d 7h 3s Jd"),
    ],
)
def test_the_card_that_should_have_been_burnt_is_burnt_and_replaced(rulebook, before, fault, burn, cards):
    hand = live(rulebook, f"{before}; d {fault}; d db Jd")
    assert (burns(hand), board(hand), reshuffles(hand), hand.next["player"]) == (burn, cards, [], "p1")


@pytest.mark.clause("nsw 26.28")
def test_an_unburnt_turn_that_cannot_be_put_right_stands():
    hand = live("nsw", f"{TURN}; p1 cbr 20; d no-burn unfixable")
    assert (board(hand), burns(hand), hand.bets) == ("Qc 9d 7h 3s", "??", [20, 0, 0])


@pytest.mark.parametrize(
    ("rulebook", "before", "extra", "burnt", "mucked", "shuffled"),
    [
        under("nsw 26.29", FLOP, "Jd", "?? Jd ??", "", []),
        under("nsw 26.33", TURN, "Jd", "?? ?? Jd", "", []),
        under("nsw 26.33", RIVER, "Jd", "?? ?? ??", "Jd", []),
        under("nsw 26.34", TURN, "JdTd", "?? ?? ??", "", [(40, "Jd Td")]),
        under("nsw 26.34", RIVER, "JdTd", "?? ?? ??", "Jd Td", []),
        under("adelaide 56a", TURN, "Jd", "?? ?? ??", "", [(40, "Jd")]),
        under("adelaide 56a", RIVER, "Jd", "?? ?? ??", "Jd", []),
    ],
)
def test_where_the_right_cards_are_clear_they_play(rulebook, before, extra, burnt, mucked, shuffled):
    hand = live(rulebook, f"{before}; d extra-cards {extra} fixable; to showdown")
    assert (burns(hand), muck(hand), reshuffles(hand)) == (burnt, mucked, shuffled)
    assert (board(hand), hand.net) == ("Qc 9d 7h 3s 2c", ACES_WIN)


@pytest.mark.clause("nsw 26.25")
@pytest.mark.parametrize(
    ("before", "choice", "shuffled", "then"),
    [
        (FLOP, "fixable", [(24, "Jd")], "1 1 shuffle 1 1 1"),
        (FLOP, "unfixable", [(25, "9d Jd")], "1 1 back shuffle 1 1 1 1"),
        (DEALT, "unfixable", [(26, "Jd Qc")], "1 back shuffle 1 1 1 1 1"),
        (f"{RIVER}; all cc", "fixable", [], "1 1 1 1 1"),
    ],
)
def test_two_manila_cards_at_once(before, choice, shuffled, then):
    hand = live("nsw", f"{before}; d extra-cards Jd {choice}; to showdown", MANILA, board="Qc9d7h7sQdTc")
    assert (reshuffles(hand), dealing(hand), hand.net) == (shuffled, then, ACES_WIN)


@pytest.mark.clause("adelaide 56d")
def test_a_river_put_right_after_an_all_in_showdown_changes_the_winner():
    shown = "p3 f; p1 cbr 1000; p2 cc; p1 sm AsAh; p2 sm KsKh"
    assert live("adelaide", shown).net == [1000, -1000, 0]
    assert live("adelaide", f"{shown}; d no-burn; d db Kd").net == [-1000, 1000, 0]


@pytest.mark.clause("adelaide 55c")
def test_a_flop_is_dealt_again_during_an_all_in():
    hand = live("adelaide", "p3 f; p1 cbr 1000; p2 cc; d db KdTd8d; d extra-burn; d db Qc9d7h; d db 3s; d db 2c")
    assert (dealing(hand), hand.net) == ("burn 3 back shuffle 3 burn 1 burn 1", [1000, -1000, 0])


@pytest.mark.parametrize(
    ("rulebook", "fault"),
    [("nsw", "extra-burn"), ("christchurch", "no-burn"), ("christchurch", "extra-cards Jd"), ("wa", "boxed Jd")],
)
def test_a_rulebook_that_is_silent_on_a_board_error_says_so(rulebook, fault):
    assert is_house_decision(live(rulebook, f"{TURN}; d {fault}"))


@pytest.mark.clause("adelaide 56d")
def test_in_adelaide_a_burn_turned_up_as_the_turn_is_always_put_right():
    hand = live("adelaide", f"{TURN}; d no-burn unfixable")
    assert (burns(hand), reshuffles(hand)) == ("?? 3s", [])
