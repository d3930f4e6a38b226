"""Faults in the first deal, and how late they can be called."""

import pytest

from tests.rulings.live import DEALT, FLOP, burns, dealing, faces, is_house_decision, live, muck, turned
from tests.support.hands import under

ONE_ACTOR = "p3 cbr 30"
TWO_ACTORS = "p3 cbr 30; p1 cc"
RETURNED = ("void", [1000, 1000, 1000])


def result(hand):
    return hand.status, hand.stacks


GROUNDS = [
    under("nsw 25.1.1 25.7", "exposed-cut"),
    under("nsw 25.1.2", "no-shuffle"),
    under("nsw 25.1.2", "no-cut"),
    under("nsw 25.1.3", "out-of-order unfixable"),
    under("nsw 25.1.4", "missed-hand p2 unfixable"),
    under("nsw 25.1.4", "extra-hand unfixable"),
    under("nsw 25.1.5", "wrong-count p2 unfixable"),
    under("adelaide 28", "exposed-cut"),
    under("adelaide 28", "out-of-order seen"),
    under("adelaide 28 46", "missed-hand p2 seen"),
    under("adelaide 28 46", "extra-hand unfixable"),
    under("christchurch 14", "no-shuffle"),
    under("christchurch 14", "no-cut"),
    under("christchurch 14", "wrong-button"),
    under("christchurch 14", "out-of-order unfixable"),
    under("christchurch 14", "missed-hand p2 unfixable"),
    under("christchurch 14", "wrong-count p2 unfixable"),
    under("christchurch 6", "extra-hand p2 unfixable"),
]


@pytest.mark.parametrize(("rulebook", "fault"), GROUNDS)
def test_a_misdeal_can_be_called_after_one_player_has_acted_but_not_two(rulebook, fault):
    in_time = live(rulebook, f"{ONE_ACTOR}; d {fault}")
    assert result(in_time) == RETURNED
    assert in_time.clauses[0].startswith(rulebook)
    late = live(rulebook, f"{TWO_ACTORS}; d {fault}")
    assert (late.status, late.stacks[0], late.stacks[2]) == ("in-play", 970, 970)


@pytest.mark.clause("canberra 17.1")
@pytest.mark.clause("canberra 17.2")
@pytest.mark.parametrize(
    "fault",
    ["exposed-cut", "no-cut", "exposes p2 Ks", "boxed p2 Ks", "out-of-order seen", "extra-hand seen", "wrong-count p2"],
)
def test_canberra_allows_a_misdeal_until_the_first_round_is_over(fault):
    assert result(live("canberra", f"{TWO_ACTORS}; d {fault}")) == RETURNED
    assert result(live("canberra", f"{TWO_ACTORS}; p2 cc; d {fault}")) == ("in-play", [970, 970, 970])


@pytest.mark.parametrize("rulebook", [under("canberra 17.2")])
def test_a_player_found_late_to_have_been_missed_gets_nothing_back(rulebook):
    assert live(rulebook, f"{FLOP}; d missed-hand p2").stacks == [990, 990, 990]


@pytest.mark.clause("canberra 17.1")
def test_a_boxed_second_board_card_is_a_misdeal_only_during_the_first_round():
    assert result(live("canberra", f"{TWO_ACTORS}; d boxed Jd")) == RETURNED
    assert live("canberra", f"{TWO_ACTORS}; p2 cc; d boxed Jd; d db Jd").turn.startswith("p1:")


@pytest.mark.clause("christchurch 14")
def test_christchurch_sets_no_deadline_for_a_card_shown_in_the_cut():
    assert result(live("christchurch", f"{FLOP}; d exposed-cut")) == RETURNED


@pytest.mark.parametrize(
    ("rulebook", "status"),
    [under("nsw 1.1 25.1.3", "in-play"), under("christchurch 14", "in-play"), under("adelaide 1 28", "void")],
)
def test_whether_action_out_of_turn_is_substantial(rulebook, status):
    assert live(rulebook, f"{ONE_ACTOR}; p2 says call; d out-of-order unfixable").status == status


@pytest.mark.clause("nsw 25.1.2")
def test_two_folds_are_substantial_action_and_a_bring_in_is_none():
    assert live("nsw", "p3 f; p4 f; d no-cut", stacks=(1000,) * 4).status == "in-play"
    assert result(live("nsw", "p3 pb; p1 cc; d no-cut", "seven-card-stud", "fixed-limit")) == RETURNED


@pytest.mark.clause("nsw 25.7")
def test_a_misdeal_returns_antes_straddles_and_all_ins():
    hand = live("nsw", "p4 says all-in; d no-cut", stacks=(1000, 1000, 1000, 300), straddles=(20,))
    assert (*result(hand), hand.commission) == ("void", [1000, 1000, 1000, 300], 0)
    assert result(live("nsw", "d no-cut", "five-card-stud", "fixed-limit")) == RETURNED


@pytest.mark.parametrize(
    ("rulebook", "clause"), [("nsw", "nsw 25.8"), ("canberra", "canberra 17.3"), ("adelaide", "adelaide 28")]
)
def test_the_dealer_is_told_to_deal_again_from_the_same_button(rulebook, clause):
    last = live(rulebook, "d exposed-cut").rulings[-1]
    assert (last["clause"], "same button and blinds" in last["message"]) == (clause, True)


@pytest.mark.parametrize(
    ("rulebook", "fault"),
    [
        under("nsw 25.1.3", "out-of-order"),
        under("nsw 25.1.4", "missed-hand p2"),
        under("nsw 25.1.5", "wrong-count p2"),
        under("nsw 25.1.4", "extra-hand"),
        under("canberra 17.1", "out-of-order"),
        under("canberra 17.1", "extra-hand"),
        under("adelaide 46", "missed-hand p2"),
        under("christchurch 14", "extra-hand"),
    ],
)
def test_a_fault_that_can_be_put_right_is_no_misdeal(rulebook, fault):
    assert live(rulebook, f"d {fault} fixable; to showdown").net == [20, -10, -10]


@pytest.mark.parametrize(
    ("rulebook", "fault"),
    [
        under("nsw 25.1.3", "out-of-order"),
        under("nsw 25.1.4", "missed-hand p2"),
        under("christchurch 14", "out-of-order"),
        under("christchurch 14", "missed-hand p2"),
    ],
)
def test_where_only_repair_matters_a_look_at_the_cards_is_no_ground(rulebook, fault):
    assert live(rulebook, f"d {fault} seen").status == "illegal"


@pytest.mark.clause("christchurch 6")
def test_a_player_dealt_in_by_mistake():
    assert live("christchurch", "d extra-hand p3 fixable; to showdown").net == [10, -10, 0]
    assert live("christchurch", f"{TWO_ACTORS}; d extra-hand p1; to showdown").net == [-30, 60, -30]


def test_an_extra_hand_found_late_is_mucked_unseen():
    hand = live("nsw", f"{TWO_ACTORS}; d extra-hand")
    assert (muck(hand), hand.next["player"]) == ("?? ??", "p2")


@pytest.mark.parametrize(
    ("rulebook", "fault"),
    [("nsw", "wrong-button"), ("canberra", "no-shuffle"), ("adelaide", "no-cut"), ("wa", "no-cut")],
)
def test_a_ground_that_the_rulebook_does_not_list_is_a_house_decision(rulebook, fault):
    hand = live(rulebook, f"d {fault}")
    assert (hand.status, "is silent on this" in hand.rulings[0]["message"]) == ("void", True)


@pytest.mark.parametrize(
    ("rulebook", "game", "fault"),
    [
        under("nsw 26.26", "holdem", "exposes"),
        under("nsw 26.26", "omaha", "exposes"),
        under("nsw 26.26", "crazy-pineapple", "exposes"),
        under("adelaide 54a", "holdem", "exposes"),
        under("adelaide 54a", "holdem", "boxed"),
        under("christchurch", "holdem", "exposes"),
    ],
)
def test_one_exposed_hole_card_is_replaced_and_becomes_the_burn(rulebook, game, fault):
    hand = live(rulebook, f"d {fault} p1 As; d dh p1 6d; all cc", game)
    held = faces(hand, hand.state.hole[0])
    assert ("As" in held, "6d" in held, burns(hand), dealing(hand)) == (False, True, "As", "back 3")
    assert is_house_decision(hand) == (rulebook == "christchurch")


@pytest.mark.clause("nsw 26.26")
def test_the_replacement_plays_at_the_showdown():
    hand = live("nsw", "d exposes p1 As; d dh p1 6d; to showdown")
    assert (hand.net, dealing(hand)) == ([-10, 20, -10], "back 3 burn 1 burn 1")


@pytest.mark.clause("nsw 26.26")
def test_a_file_may_give_the_hand_as_it_was_after_the_swap():
    hand = live("nsw", "d exposes p1 Jd; to showdown")
    assert (hand.net, burns(hand)) == ([20, -10, -10], "Jd ?? ??")


@pytest.mark.parametrize(
    ("rulebook", "game", "second"),
    [
        under("nsw 25.6", "holdem", "exposes p2 Ks"),
        under("nsw 25.6", "pineapple", "exposes p1 Ah"),
        under("nsw 25.2", "draw-ante", "exposes p2 Ks"),
        under("nsw 25.2", "draw-blind", "exposes p1 Ah"),
        under("adelaide 28 54a", "holdem", "exposes p2 Ks"),
        under("adelaide 54a", "holdem", "boxed p2 Ks"),
        under("christchurch 14", "omaha", "exposes p2 Ks"),
    ],
)
def test_a_second_exposed_hole_card_is_a_misdeal(rulebook, game, second):
    assert live(rulebook, "d exposes p1 As", game).status == "in-play"
    assert result(live(rulebook, f"d exposes p1 As; d {second}", game)) == RETURNED


@pytest.mark.parametrize("rulebook", [under("nsw 26.1"), under("christchurch 39")])
def test_boxed_hole_cards_are_mucked_and_never_make_a_misdeal(rulebook):
    hand = live(rulebook, "d boxed p1 Jd; d boxed p2 Td; d exposes p3 8s")
    assert (hand.status, muck(hand), burns(hand)) == ("in-play", "Jd Td", "8s")


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [under("nsw 25.5", "two-card-manila"), under("nsw 25.5", "three-card-manila"), under("canberra 17.1", None)],
)
def test_one_exposed_hole_card_is_a_misdeal_in_manila(rulebook, game):
    assert result(live(rulebook, "d exposes p1 As", game)) == RETURNED


@pytest.mark.parametrize("game", ["holdem", "two-card-manila"])
def test_an_exposed_card_plays_after_substantial_action(game):
    assert live("nsw", f"{TWO_ACTORS}; d exposes p1 As; to showdown", game).net == [60, -30, -30]


@pytest.mark.clause("nsw 25.2")
def test_in_draw_one_exposed_card_is_kept_and_so_is_any_replacement():
    kept = live("nsw", "d exposes p1 As", "draw-blind")
    assert faces(kept, kept.state.hole[0]) == "As Ah 4d 5c 9s"
    assert live("nsw", "d exposes p1 Jd", "draw-blind").status == "illegal"  # with no swap, it must be in the hand
    drawn = "all cc; p1 sd 4d5c; p2 sd; p3 sd; d dh p1 JdTd"
    hand = live("nsw", f"{drawn}; d exposes p1 Jd; d exposes p1 Td", "draw-blind")
    assert (hand.status, faces(hand, hand.state.hole[0]), turned(hand)) == ("in-play", "As Ah 9s Jd Td", "Jd Td")
    assert hand.clauses == ["nsw 25.2", "nsw 25.2"]


STUD = [
    under("nsw 26.16", "five-card-stud", "2sAh KsKh 8s8h"),
    under("nsw 26.19", "seven-card-stud", "2sTsAh KsThKh 8sTc8h"),
]


@pytest.mark.parametrize(("rulebook", "game", "hole"), STUD)
@pytest.mark.parametrize("before", [DEALT, "p3 pb"])
def test_a_stud_card_dealt_up_becomes_the_up_card_and_moves_the_bring_in(rulebook, game, hole, before):
    hand = live(rulebook, f"{before}; d exposes p1 2s", game, "fixed-limit", hole=hole)
    assert faces(hand, [at for at in hand.state.hole[0] if at in hand.state.up]) == "2s"
    assert (hand.next["player"], "bring-in" in hand.next["can"], hand.stacks) == ("p1", True, [999, 999, 999])


@pytest.mark.parametrize(
    ("rulebook", "game", "second"),
    [under("nsw 25.3", "five-card-stud", "Ah"), under("nsw 25.4", "seven-card-stud", "Ts")],
)
def test_stud_is_misdealt_only_by_two_up_to_one_player(rulebook, game, second):
    assert live(rulebook, "d exposes p1 As; d exposes p2 Ks", game, "fixed-limit").status == "in-play"
    hand = live(rulebook, f"d exposes p1 As; d exposes p1 {second}", game, "fixed-limit")
    assert result(hand) == RETURNED
