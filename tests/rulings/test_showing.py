"""Cards that the table may see, and winners named without their cards."""

import pytest

from tests.rulings.live import FLOP, RIVER, is_house_decision, live, turned
from tests.support.hands import under

CALLED = f"{RIVER}; p1 cbr 40; p2 cc; p3 cc"


@pytest.mark.clause("nsw 26.3")
def test_cards_shown_to_one_are_shown_to_all_when_the_hand_is_over():
    shown = "p3 f; d shows-one p3 8s"
    assert turned(live("nsw", shown)) == ""
    assert turned(live("nsw", f"{shown}; p1 f")) == "8s"


@pytest.mark.parametrize(
    ("rulebook", "who", "card"),
    [under("canberra 16.5", "p3", "8s"), under("canberra 16.6", "p1", "As"), under("adelaide 75c", "p3", "8s")],
)
def test_what_one_player_has_seen_is_shared_at_once(rulebook, who, card):
    hand = live(rulebook, f"p3 f; d shows-one {who} {card}")
    assert (turned(hand), hand.state.live) == (card, [0, 1])


@pytest.mark.parametrize("rulebook", [under("christchurch 27"), under("adelaide 75c")])
def test_an_uncalled_winner_who_shows_one_shows_all(rulebook):
    assert turned(live(rulebook, "p3 cbr 30; p1 f; p2 f; d shows-one p3 8s8h")) == "8s 8h"


@pytest.mark.clause("christchurch 27")
def test_christchurch_brings_nothing_back_from_the_muck():
    assert turned(live("christchurch", "p3 f; p1 f; d shows-one p3 8s")) == ""
    hand = live("christchurch", f"{CALLED}; p1 sm; d asks p2 AsAh")
    assert (turned(hand), hand.net) == ("", [-50, 100, -50])


@pytest.mark.clause("adelaide 23")
def test_a_hand_opened_for_a_live_caller_can_win():
    assert live("adelaide", f"{CALLED}; p1 sm; d asks p2 AsAh").net == [100, -50, -50]
    heads_up = f"{RIVER}; p1 cbr 40; p2 cc; p3 f; p1 sm"
    assert live("adelaide", heads_up).net == [-50, 60, -10]
    assert live("adelaide", f"{heads_up}; d asks p2 AsAh").net == [60, -50, -10]


@pytest.mark.clause("adelaide 23")
def test_a_hand_opened_for_a_loser_stays_dead():
    hand = live("adelaide", f"{CALLED}; p1 sm; p2 sm KsKh; p3 sm; d asks p3 AsAh")
    assert (turned(hand), hand.net) == ("As Ah", [-50, 100, -50])


@pytest.mark.parametrize("rulebook", [under("adelaide 23")])
def test_a_caller_whose_tabled_hand_is_beaten_is_a_loser(rulebook):
    assert live(rulebook, f"{CALLED}; p1 sm; p2 sm KsKh; p3 sm 8s8h; d asks p3 AsAh").net == [-50, 100, -50]


@pytest.mark.parametrize("rulebook", [under("adelaide 23 74a")])
def test_a_hand_whose_owner_said_fold_stays_dead_whoever_asks(rulebook):
    assert live(rulebook, f"{CALLED}; p1 says fold").net == [-50, 100, -50]
    assert live(rulebook, f"{CALLED}; p1 says fold; d asks p2 AsAh").net == [-50, 100, -50]


@pytest.mark.clause("adelaide 23")
@pytest.mark.parametrize("river", ["p1 cbr 40; p2 cc; p3 f", "all cc"])
def test_only_a_caller_of_the_last_bet_may_ask(river):
    assert live("adelaide", f"{RIVER}; {river}; p1 sm; d asks p3 AsAh").status == "illegal"


def test_wa_is_silent_on_asking_to_see():
    hand = live("wa", f"{CALLED}; p1 sm; p2 sm KsKh; p3 sm; d asks p2 AsAh")
    assert (turned(hand), hand.net) == ("As Ah", [-50, 100, -50])
    assert is_house_decision(hand)


def test_the_dealer_may_name_winners_whose_cards_were_never_entered():
    assert live("nsw", "to showdown; d awards p2", hole="").net == [-10, 20, -10]
    assert live("nsw", "to showdown; d awards p2 p3", hole="").net == [-10, 5, 5]


def test_each_further_award_decides_a_side_pot():
    all_in = "p3 cbr 300; p1 cc; p2 cc; to showdown; d awards p1"
    assert live("nsw", all_in, hole="", stacks=(100, 1000, 1000)).status == "in-play"
    assert live("nsw", f"{all_in}; d awards p3", hole="", stacks=(100, 1000, 1000)).net == [200, -300, 100]


def test_a_low_half_is_awarded_apart():
    assert live("canberra", "to showdown; d awards p1 low p2", hole="", award="high-low").net == [5, 5, -10]


@pytest.mark.parametrize(
    ("named", "net"),
    [
        ("p3 low p1; d awards p3 low p2", [50, -100, 50]),
        ("p3 low p1; d awards p3", [50, -300, 250]),
        ("p3", [-100, -300, 400]),
        ("p1 low p2; d awards p3", [50, 50, -100]),
        ("p1; d awards p3", [200, -300, 100]),
    ],
    ids=["another low", "no other low", "no low at all", "the same low", "no low to name"],
)
def test_a_side_pot_waits_for_its_own_low(named, net):
    def after(awards):
        actions = f"p3 cbr 300; p1 cc; p2 cc; to showdown; d awards {awards}"
        return live("standard", actions, hole="", stacks=(100, 1000, 1000), award="high-low")

    assert after(named).net == net
    assert (after(named.partition(";")[0]).status == "in-play") == (";" in named)


def test_nobody_is_named_for_a_side_pot_that_they_did_not_pay_into():
    actions = "p3 cbr 300; p1 cc; p2 cc; to showdown; d awards p1; d awards p1"
    assert live("nsw", actions, hole="", stacks=(100, 1000, 1000)).status == "illegal"


@pytest.mark.parametrize(
    ("actions", "hole"),
    [
        (f"{FLOP}; d awards p1", ""),
        ("p3 f; to showdown; d awards p3", ""),
        ("to showdown; d awards p1 low p2", ""),
        (f"{CALLED}; d awards p3", "AsAh KsKh 8s8h"),
    ],
    ids=["too soon", "folded", "no low", "cards speak"],
)
def test_an_award_that_cannot_be_right_is_refused(actions, hole):
    assert live("nsw", actions, hole=hole).status == "illegal"
