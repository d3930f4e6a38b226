"""Who opens in stud, the bring-in, and the last card."""

import pytest

from floorcall import IllegalAction
from floorcall.engine import facts
from tests.support.hands import Table, play, sign, under

OPENING = [under("nsw 16.3", "five-card-stud"), under("nsw 17.3", "seven-card-stud")]
LATER = [under("nsw 16.4", "five-card-stud"), under("nsw 17.4", "seven-card-stud")]
ALL_IN = [under("nsw 26.17", "five-card-stud"), under("nsw 26.20", "seven-card-stud")]
WA = [under("wa 8.2", "five-card-stud"), under("wa 8.3", "six-card-stud"), under("wa 8.4", "seven-card-stud")]


def stud(rulebook, game, up, actions="", limit="fixed-limit", **fields):
    down = "????" if game in ("seven-card-stud", "razz") else "??"
    return play(rulebook, game, limit, actions, hole=" ".join(down + cards for cards in up.split()), **fields)


@pytest.mark.parametrize(("rulebook", "game"), OPENING)
class TestTheForcedBet:
    @pytest.mark.parametrize(("up", "who"), [("Ac 3d 4h", "p2"), ("9c 4s 4c", "p2"), ("2s Kd 2c", "p1")])
    def test_it_falls_on_the_lowest_card_nearest_the_buttons_left(self, rulebook, game, up, who):
        assert stud(rulebook, game, up).turn == f"{who}: bring-in 10"

    def test_it_cannot_be_declined(self, rulebook, game):
        clause = {"five-card-stud": "nsw 16.3.1", "seven-card-stud": "nsw 17.3.1"}[game]
        assert stud(rulebook, game, "Ac 3d 4h", "p2 f").refused == clause

    def test_it_is_a_whole_bet_with_no_option_afterwards(self, rulebook, game):
        assert stud(rulebook, game, "Ac 3d 4h", "p2 pb").turn == "p3: fold, call 10, raise 20"
        assert stud(rulebook, game, "Ac 3d 4h", "p2 pb; p3 cc; p1 cc").state.street_number == 1

    def test_it_may_be_more_than_the_minimum_where_the_limit_allows(self, rulebook, game):
        assert stud(rulebook, game, "Ac 3d 4h", "p2 cbr 35", "no-limit").turn == "p3: fold, call 35, raise 70-999"


@pytest.mark.parametrize(("rulebook", "game"), LATER)
@pytest.mark.parametrize(
    ("up", "who"),
    [("AcKc 3d3s QhJh", "p2"), ("Ac8c 3d4s 9hAh", "p3"), ("3d4s Kc8c 8sKs", "p2")],
    ids=["a pair", "the second card", "a tie"],
)
def test_the_best_hand_showing_opens_later_rounds(rulebook, game, up, who):
    assert stud(rulebook, game, up, "all cc").turn == f"{who}: fold, check, raise 10"


@pytest.mark.parametrize(
    ("rulebook", "game"), [under("nsw 16.5", "five-card-stud"), under("nsw 17.4", "seven-card-stud")]
)
def test_four_cards_showing_make_no_straight_or_flush(rulebook, game):
    hand = stud(rulebook, game, "9hThJhQh 2c4d6sKc 3c3d5s5d", "all cc; all cc; p3 f; all cc")
    assert hand.turn == "p2: fold, check, raise 20"


@pytest.mark.parametrize(("rulebook", "game"), ALL_IN)
class TestAnAllInPlayerNeverOpens:
    def test_the_next_lowest_card_brings_in(self, rulebook, game):
        assert stud(rulebook, game, "2c Kd 5h", stacks=(1, 99, 99)).turn == "p3: bring-in 10"

    def test_later_the_turn_passes_left_and_not_to_the_next_best(self, rulebook, game):
        hand = stud(rulebook, game, "AcAd 3d4s KhKs", "all cc", stacks=(11, 99, 99))
        assert hand.turn == "p2: fold, check, raise 10"


@pytest.mark.parametrize(("rulebook", "game"), WA)
class TestInWA:
    def test_the_highest_card_must_bet_and_suits_do_not_count(self, rulebook, game):
        assert stud(rulebook, game, "2c Kc Ks").turn == "p2: raise 10"
        assert stud(rulebook, game, "2c Kc Ks", "p2 cc").illegal["message"].startswith("The opener must bet")

    def test_the_best_hand_showing_may_check_later(self, rulebook, game):
        assert stud(rulebook, game, "2c2d KcQc 9s8s", "all cc").turn == "p1: fold, check, raise 10"


@pytest.mark.parametrize(
    ("game", "up", "who"),
    [("seven-card-stud", "2s 2c 2d", "p2"), ("razz", "Kc Ks Ad", "p2"), ("razz", "Ac 2c 3c", "p3")],
)
def test_suits_and_the_game_decide_the_standard_bring_in(game, up, who):
    assert stud("standard", game, up).turn == f"{who}: bring-in 2, raise 10"


def test_a_bring_in_is_completed_to_one_bet_and_then_raised_by_one():
    table = Table(sign("standard", "seven-card-stud", "fixed-limit", min_bet=5), "p1 pb", hole="????2c ????9c ????Kc")
    assert table.turn == "p2: fold, call 2, raise 5"
    assert table.then("p2 cbr 5").turn == "p3: fold, call 5, raise 10"


def test_too_small_a_raise_is_refused_in_stud_without_an_ante():
    table = Table(sign("standard", "seven-card-stud", ante=0), "p1 cbr 10", hole="????2c ????9c ????Kc")
    with pytest.raises(IllegalAction, match="below the minimum"):
        table.then("p2 cbr 15")


def eight_handed(rulebook, folds_on_third_street=0, hole=""):
    table = Table(sign(rulebook, "seven-card-stud", "fixed-limit"), stacks=[500] * 8, hole=hole)
    table.then(f"p{table.state.options.player + 1} pb")
    for _ in range(folds_on_third_street):
        table.then(f"p{table.state.options.player + 1} f")
    return table.then("all cc; all cc; all cc; all cc")


@pytest.mark.parametrize("rulebook", [under("nsw 17.5"), under("standard")])
def test_eight_players_share_a_last_card_face_up(rulebook):
    table = eight_handed(rulebook)
    assert [len(hole) for hole in table.state.hole] == [6] * 8
    (shared,) = table.view().boards[0]
    assert shared is not None


@pytest.mark.clause("nsw 17.5")
def test_exactly_enough_cards_are_dealt_down_to_the_last():
    table = eight_handed("nsw", folds_on_third_street=1)
    assert [len(table.state.hole[player]) for player in table.state.live] == [7] * 7
    assert not table.every(facts.BoardDealt)


@pytest.mark.clause("nsw 17.5")
@pytest.mark.clause("nsw 17.6")
def test_the_shared_card_counts_for_opening_and_for_the_hand():
    up = "AcAd2c3d Kh9h6h4h 2d3c5s7c 2s3s5d7d 4c6c8dTd 4d6d8cTc 4s6s8sJd 5c7s9cQd"
    rounds = "all cc; all cc; all cc; all cc"
    assert stud("nsw", "seven-card-stud", up, rounds, stacks=[99] * 8, board="Qh").turn.startswith("p2")
    assert stud("nsw", "seven-card-stud", up, rounds, stacks=[99] * 8, board="Js").turn.startswith("p1")
    shown = f"{rounds}; all cc; p1 sm AsKsAcAd2c3d; p2 sm JcTsKh9h6h4h"
    assert stud("nsw", "seven-card-stud", up, shown, stacks=[99] * 8, board="Qh").net[1] == 77


@pytest.mark.parametrize("rulebook", [under("nsw 12.1"), under("wa"), under("standard")])
def test_an_all_in_on_third_street_still_gets_seven_cards(rulebook):
    table = Table(sign(rulebook, "seven-card-stud"), "to showdown", stacks=(3, 3))
    assert [len(hole) for hole in table.state.hole] == [7, 7]
    assert table.view().over


@pytest.mark.clause("nsw 17.5")
def test_of_equal_boards_the_one_nearest_the_buttons_left_opens_the_last_round():
    hand = stud("nsw", "seven-card-stud", "2c3d5h7s AcKd9h4s AdKh9s4c", "all cc; all cc; all cc; all cc")
    assert (hand.state.on_last_street, hand.next["player"]) == (True, "p2")
