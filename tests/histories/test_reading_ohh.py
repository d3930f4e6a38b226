import json

import pytest

from tests.support.logs import OHH_BLINDS, OHH_SHOWS, audited, fault, nets, ohh, ohh_round


def test_a_raise_is_what_the_player_adds():
    assert nets(ohh()) == {"Ann": 27, "Bo": -30}


@pytest.mark.parametrize(
    "text", [ohh() * 2, ohh(indent=2) * 2, ohh().strip() * 2, json.dumps([json.loads(ohh())] * 2, indent=1)]
)
def test_hands_may_be_laid_out_in_any_way(text):
    assert [hand.verdict for hand in audited(text)] == ["agrees"] * 2


def test_a_street_that_comes_again_is_a_second_board():
    rounds = [
        ohh_round("Preflop", "", *OHH_BLINDS, (2, "Fold"), (0, "Call", 5), (1, "Check")),
        ohh_round("Flop", "Th 8c 3d", (0, "Bet", 990), (1, "Raise", 990)),
        OHH_SHOWS,
        *(ohh_round(*street) for street in (("Turn", "4h"), ("Turn", "Kh"), ("River", "Jc"), ("River", "2c"))),
    ]
    pots = [{"rake": 2, "player_wins": [{"player_id": player, "win_amount": 999} for player in (0, 1)]}]
    assert nets(ohh(rounds=rounds, pots=pots)) == {"Ann": -1, "Bo": -1}


def test_a_seat_may_be_written_with_a_point():
    assert nets(ohh(dealer_seat=6.0)) == {"Ann": 27, "Bo": -30}


def test_the_largest_amount_is_one():
    assert nets(ohh().replace('"starting_stack": 1000', f'"starting_stack": {10**12}', 1)) == {"Ann": 27, "Bo": -30}


def test_the_dust_of_binary_fractions_is_not_money():
    assert nets(ohh().replace('"amount": 25', '"amount": 25.000000000000004')) == {"Ann": 27, "Bo": -30}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Holdem"', '"Stud"', "no bring-in or discard"),
        ('"Fold"', '"Add to Pot"', "'Add to Pot'"),
        ('"amount": 25', '"amount": -25', "-25 is not an amount"),
        ('"amount": 25', '"amount": 1e999999999', "is not an amount"),
        ('"amount": 25', '"amount": NaN', "is not an amount"),
        ('"amount": 25', '"amount": ' + "[" * 50_000, "nested too deeply"),
        ('"player_id": 2', '"player_id": 9', "No player has the id 9"),
        ('"seat": 3', '"seat": "left"', "players[1].seat"),
        ('"Ann"', '"\\ud800"', "not a whole character"),
    ],
    ids=range(9),
)
def test_a_bad_hand_gets_its_cause(old, new, cause):
    verdict, said = fault(ohh().replace(old, new, 1))
    assert (verdict, cause in said) == ("unreadable", True), said


def test_broken_json_names_its_line_and_stops_no_other_hand():
    first, second = audited(ohh(indent=1).replace('"Holdem",', '"Holdem"') + ohh())
    assert first.outcome.error.startswith("Line 5: It is not valid JSON")
    assert (first.outcome.number, second.verdict) == ("71", "agrees")
