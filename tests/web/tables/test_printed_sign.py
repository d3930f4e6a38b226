import pytest

from floorcall.rulebooks import TableSign, printed_sign
from tests.support.hands import under


def lines(sign):
    return {line.label: (line.text, line.clause) for line in printed_sign(sign).lines}


def test_the_sign_states_stakes_and_charges_with_their_clauses():
    sign = TableSign(
        rulebook="nsw", blinds=(50, 100), decimals=2, max_buy_in=50_000, commission={"percent": 10, "cap": 1500}
    )
    assert printed_sign(sign).stakes == "No limit, blinds 0.50/1.00"
    assert "Casino Control Act 1992" in printed_sign(sign).published_as
    assert lines(sign)["Commission"] == ("10% of the pot, at most 15.00", "nsw 3.3.1")
    assert lines(sign)["Buy-in"] == ("At most 500.00", "nsw 8.4")


def test_the_order_of_hands_and_the_low_straight_follow_the_deck():
    sign = TableSign(rulebook="nsw", game="two-card-manila", deck=32, blinds=(1, 2))
    printed = printed_sign(sign)
    assert (printed.hands[3:5], printed.hands_clause) == (["Flush", "Full house"], "nsw 13.3")
    assert lines(sign)["Low ace"][0] == "A-7-8-9-10 is a straight"


def test_five_of_a_kind_is_listed_only_with_the_joker():
    manila = {"rulebook": "canberra", "game": "two-card-manila", "blinds": (1, 2)}
    assert "Five of a kind" in printed_sign(TableSign(**manila, joker=True)).hands
    assert "Five of a kind" not in printed_sign(TableSign(**manila)).hands


def test_a_game_for_low_explains_its_lows_in_place_of_an_order():
    sign = TableSign(game="razz", limit="fixed-limit", ante=1, bring_in=1, min_bet=2)
    assert printed_sign(sign).hands == []
    assert lines(sign)["Low hands"][0].startswith("Aces are low")
    assert lines(sign)["Limit"][0] == "Fixed limit: bets of 2, then 4 (fifth street on)"


@pytest.mark.parametrize(
    ("rulebook", "game", "clause"),
    [under("canberra 11.1", "two-card-manila", "canberra 11.1"), under("adelaide 40", "holdem", "adelaide 40")],
)
def test_the_sign_says_when_checking_begins(rulebook, game, clause):
    assert lines(TableSign(rulebook=rulebook, game=game, blinds=(1, 2)))["Checking"] == (
        "From the second round",
        clause,
    )
