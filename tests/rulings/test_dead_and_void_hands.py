"""Hands that lose their claim on the pot, and deals that count for nothing."""

import pytest

from floorcall.engine import facts
from tests.rulings.live import FLOP, RIVER, is_house_decision, live, muck, turned
from tests.support.hands import under

BETS = f"{FLOP}; p1 cbr 40; p2 cc"
SHOWN = "to showdown; p1 sm AsAh; p2 sm KsKh; p3 sm 8s8h"
RETURNED = ("void", [1000, 1000, 1000])
COMMISSION = {"commission": {"percent": 10, "cap": 100}}


def result(hand):
    return hand.status, hand.stacks


def heads_up_showdown(rulebook):
    """p3 folds, and p1 and p2 each put in 30."""
    rounds = "all cc; " * (4 if rulebook == "canberra" else 3)
    return f"p3 f; p1 cbr 30; p2 cc; {rounds}p1 sm AsAh; p2 sm KsKh"


@pytest.mark.parametrize(
    ("rulebook", "net"),
    [
        under("nsw 25.1.5", [0, 50, -50]),
        under("canberra 17.2 17.9", [-50, 100, -50]),
        under("adelaide 13 57 129", [-50, 100, -50]),
        under("christchurch", [-50, 100, -50]),
    ],
)
def test_a_wrong_number_of_cards_found_late(rulebook, net):
    assert live(rulebook, f"{BETS}; d wrong-count p1; to showdown").net == net


@pytest.mark.clause("adelaide 13")
def test_adelaide_refunds_a_wrong_number_of_cards_until_that_player_has_acted():
    assert live("adelaide", "d wrong-count p2; to showdown").net == [10, 0, -10]
    assert live("adelaide", "d wrong-count p2; to showdown", ante=2).net == [12, 0, -12]
    assert live("adelaide", "p3 cbr 30; p1 cc; d wrong-count p2; to showdown").net == [30, 0, -30]
    assert live("adelaide", "p3 cbr 30; d wrong-count p3; to showdown").net[2] == -30


@pytest.mark.parametrize(
    ("rulebook", "net"),
    [under("nsw 25.1.5", [0, 0, 0]), under("canberra 17.9", [-30, 30, 0]), under("adelaide 57", [-30, 30, 0])],
)
def test_a_winner_found_to_have_the_wrong_number_of_cards_gives_the_pot_back(rulebook, net):
    assert live(rulebook, heads_up_showdown(rulebook)).net == [30, -30, 0]
    assert live(rulebook, f"{heads_up_showdown(rulebook)}; d wrong-count p1").net == net


def test_commission_is_taken_once_from_a_pot_that_is_awarded_again():
    hand = live("adelaide", f"{heads_up_showdown('adelaide')}; d wrong-count p1", **COMMISSION)
    assert (hand.net, hand.commission) == ([-30, 24, 0], 6)


@pytest.mark.clause("nsw 25.1.5")
def test_the_pots_are_rebuilt_without_the_refunded_hand():
    all_in = "p3 cbr 300; p1 cc; p2 cc; d wrong-count p3"
    assert live("nsw", all_in, stacks=(100, 1000, 300)).net == [100, -100, 0]


@pytest.mark.clause("nsw 25.1.5")
def test_a_refunded_bet_leaves_nothing_to_call():
    hand = live("nsw", f"{FLOP}; p1 cbr 200; d wrong-count p1")
    assert (hand.stacks, hand.next["player"], hand.next["call"]) == ([1000, 990, 990], "p2", 0)


@pytest.mark.parametrize(
    ("rulebook", "actions", "least"),
    [
        under("nsw 25.1.5", f"{FLOP}; p1 cbr 200; d wrong-count p1", 10),
        under("adelaide 47b", "p3 cbr 200; d mucks p3", 20),
    ],
)
def test_a_refunded_wager_no_longer_sets_the_minimum(rulebook, actions, least):
    assert live(rulebook, actions).next["min_to"] == least


@pytest.mark.parametrize(
    ("rulebook", "stacks"),
    [
        under("nsw 25.1.6", [1000, 1000, 1000]),
        under("canberra 17.9", [990, 990, 1020]),
        under("adelaide 57", [990, 990, 1020]),
    ],
)
def test_the_only_hand_left_has_the_wrong_number_of_cards(rulebook, stacks):
    hand = live(rulebook, f"{RIVER}; p1 cbr 40; p2 f; p3 f; d wrong-count p1")
    assert result(hand) == ("void" if rulebook == "nsw" else "complete", stacks)


@pytest.mark.parametrize("rulebook", [under("canberra 17.9"), under("adelaide 57")])
def test_with_no_valid_hand_at_the_showdown_the_last_to_fold_wins(rulebook):
    assert live(rulebook, f"{heads_up_showdown(rulebook)}; d wrong-count p1; d wrong-count p2").net == [-30, -30, 60]


@pytest.mark.parametrize("rulebook", [under("adelaide 57")])
def test_the_last_to_fold_may_have_said_so_out_of_turn(rulebook):
    hand = live(rulebook, "p3 f; all cc; all cc; all cc; p2 says fold; d wrong-count p1")
    assert hand.net == [-10, 10, 0]


@pytest.mark.parametrize(
    "rulebook", [under("nsw 10.4"), under("canberra 17.10"), under("adelaide 129"), under("christchurch 10")]
)
def test_cards_that_touch_the_muck_are_dead(rulebook):
    hand = live(rulebook, f"{BETS}; d touches-muck p1; to showdown")
    assert (hand.net, muck(hand)) == ([-50, 100, -50], "As Ah")
    assert hand.clauses[0].startswith(rulebook)


@pytest.mark.parametrize(
    ("rulebook", "stack"),
    [under("nsw 26.7", 890), under("canberra 17.10", 890), under("christchurch 9", 890), under("adelaide 47b", 950)],
)
def test_the_dealer_mucks_a_hand_whose_raise_is_uncalled(rulebook, stack):
    hand = live(rulebook, f"{FLOP}; p1 cbr 40; p2 cbr 100; d mucks p2")
    assert (hand.stacks[1], muck(hand), hand.next["player"]) == (stack, "Ks Kh", "p3")


@pytest.mark.clause("adelaide 47b")
def test_neither_a_called_raise_nor_a_blind_comes_back():
    assert live("adelaide", f"{FLOP}; p1 cbr 40; p2 cbr 100; p3 cc; d mucks p2").stacks[1] == 890
    assert live("adelaide", "d mucks p2").stacks[1] == 990


@pytest.mark.parametrize(
    ("rulebook", "net"),
    [
        under("adelaide 47c", [30, -30, 0]),
        under("christchurch 21", [30, -30, 0]),
        under("canberra 17.10", [-30, 30, 0]),
        under("nsw 10.4", [-30, 30, 0]),
    ],
)
@pytest.mark.parametrize("fault", ["mucks", "touches-muck"])
def test_a_tabled_winner_is_mucked(rulebook, net, fault):
    assert live(rulebook, f"{heads_up_showdown(rulebook)}; d {fault} p1").net == net


@pytest.mark.parametrize("rulebook", [under("nsw 26.2"), under("christchurch 10")])
def test_cards_that_a_player_exposes_still_play(rulebook):
    hand = live(rulebook, "d player-exposes p1 AsAh; to showdown")
    assert (turned(hand), hand.net) == ("As Ah", [20, -10, -10])
    assert "Count the deck" in hand.rulings[0]["message"]


@pytest.mark.parametrize("rulebook", [under("adelaide 129"), "canberra", "christchurch"])
def test_a_supervisor_may_warn_or_kill_for_a_breach(rulebook):
    assert live(rulebook, f"{BETS}; d breach p1 warning; to showdown").net == [100, -50, -50]
    assert live(rulebook, f"{BETS}; d breach p1 dead; to showdown").net == [-50, 100, -50]


@pytest.mark.parametrize(
    ("rulebook", "clause"),
    [under(clause, clause) for clause in ("nsw 24.1", "canberra 13.3", "adelaide 52", "christchurch 26")],
)
def test_players_who_agree_to_share_the_pot_play_on(rulebook, clause):
    hand = live(rulebook, f"{BETS}; d agreed-split; to showdown")
    assert (hand.net, hand.clauses[0]) == ([100, -50, -50], clause)


@pytest.mark.parametrize("rulebook", [under("nsw 26.6"), under("christchurch 42"), under("wa 2.2")])
def test_a_fouled_deck_voids_the_hand_however_far_it_has_gone(rulebook):
    assert result(live(rulebook, f"{RIVER}; p1 cbr 990; p2 f; d fouled-deck stands")) == RETURNED


@pytest.mark.clause("nsw 26.6")
def test_a_fouled_deck_is_checked_and_reported():
    *_, check, notify = (ruling["message"] for ruling in live("nsw", "d fouled-deck").rulings)
    assert (check.startswith("Check the deck"), notify) == (True, "Notify surveillance and an inspector.")


@pytest.mark.clause("christchurch 42")
def test_after_the_showdown_a_fouled_deck_turns_on_whether_the_pot_was_pushed():
    assert result(live("christchurch", f"{SHOWN}; d fouled-deck void")) == RETURNED
    assert live("christchurch", f"{SHOWN}; d fouled-deck stands").net == [20, -10, -10]


@pytest.mark.parametrize(
    ("rulebook", "fault"),
    [
        under("nsw 26.14", "other-error"),
        under("nsw 27.5 27.6", "disruption"),
        under("nsw 27.5 27.6", "fraud p1"),
        under("canberra 19.1", "disruption"),
        under("canberra 19.3", "fraud"),
        under("adelaide 79a", "fouled-deck"),
        under("adelaide 79b", "disruption"),
        under("adelaide 79c", "fraud p1"),
        under("christchurch 14", "other-error"),
    ],
)
def test_staff_choose_whether_the_hand_is_void(rulebook, fault):
    voided = live(rulebook, f"{BETS}; d {fault} void")
    assert (result(voided), voided.clauses[0].split()[0]) == (RETURNED, rulebook)
    assert live(rulebook, f"{BETS}; d {fault} stands; to showdown").net == [100, -50, -50]


@pytest.mark.clause("canberra 17.16")
@pytest.mark.parametrize("choice", ["agreed-void", "agreed-stands", "void", "stands"])
def test_canberra_records_whether_every_player_agreed(choice):
    hand = live("canberra", f"{BETS}; d other-error {choice}")
    assert hand.status == ("void" if choice.endswith("void") else "in-play")
    assert ("Every player agrees" in hand.rulings[0]["message"]) == choice.startswith("agreed")


@pytest.mark.clause("canberra 19.1")
def test_a_disturbance_cannot_annul_a_finished_hand():
    assert live("canberra", "p3 f; p1 f; d disruption void").status == "illegal"


@pytest.mark.clause("nsw 27.6")
def test_only_nsw_lets_a_cheat_forfeit():
    hand = live("nsw", f"{BETS}; d fraud p1 forfeit")
    assert (result(hand), hand.every(facts.Voided)[0].forfeited) == (("void", [950, 1000, 1000]), 50)
    assert live("adelaide", f"{BETS}; d fraud p1 forfeit").status == "illegal"


@pytest.mark.clause("nsw 27.5")
def test_fraud_found_after_the_showdown_returns_the_pot_and_the_commission():
    hand = live("nsw", f"{SHOWN}; d fraud void", **COMMISSION)
    assert (result(hand), hand.commission) == (RETURNED, 0)


@pytest.mark.parametrize(
    ("rulebook", "fault"),
    [("canberra", "fouled-deck"), ("christchurch", "fraud"), ("christchurch", "wrong-count p1"), ("wa", "mucks p1")],
)
def test_a_rulebook_that_is_silent_on_a_dead_or_void_hand_says_so(rulebook, fault):
    assert is_house_decision(live(rulebook, f"{BETS}; d {fault}"))


@pytest.mark.parametrize("rulebook", [under("nsw 26.14"), under("adelaide 82"), under("christchurch 14")])
def test_an_error_that_no_rule_covers_is_not_put_to_the_players(rulebook):
    assert live(rulebook, f"{BETS}; d other-error agreed-void").status == "illegal"
