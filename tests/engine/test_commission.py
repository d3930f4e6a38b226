"""The house's share: its rate, rounding, cap and exemptions."""

import pytest

from floorcall.engine import facts
from tests.support.hands import Table, play, sign, under

WIN, TIE, ALL_TIE = "JsJh KsKh AsAh", "JsJh AsKh AhKd", "AdKs AsKh AhKd"
FIVE = {"percent": 5, "cap": 50}
TEN = {"percent": 10, "cap": 50}
CALLED = "p3 cbr 100; all cc; to showdown"
TWO_CALL = "p3 cbr 100; p1 f; to showdown"


@pytest.mark.parametrize(
    ("rulebook", "charges", "actions", "hole", "fields", "taken"),
    [
        under("nsw 3.1 3.3.1 24.3", FIVE, "p3 cbr 33; to showdown", WIN, {}, 4),
        under("nsw 3.3.1", FIVE, "p3 cbr 95; to showdown", WIN, {"chip": 5}, 10),
        under("nsw 3.3.1", FIVE, "p3 cbr 900; to showdown", WIN, {}, 50),
        under("nsw 3.3.1", FIVE | {"minimum": 3}, "to showdown", WIN, {}, 3),
        under("nsw 3.3.1", TEN, "p3 cbr 100; all cc", WIN, {"stacks": (20, 100, 100)}, 22),
        under("nsw 3.3.1", TEN, "p3 f; p1 f", WIN, {}, 0),
        under("nsw 3.3.1", TEN, "p3 f; p1 cc; p2 cbr 50; p1 f", WIN, {}, 2),
        under("nsw 3.3.1", TEN, CALLED, ALL_TIE, {}, 0),
        under("nsw 3.3.1", TEN, TWO_CALL, TIE, {}, 20),
        under("nsw 3.3.1", TEN, "p3 f; to showdown", "AsKh AhKd", {}, 0),
        under("nsw 3.3.1", TEN, "p1 f; p2 f", "", {"game": "draw-ante", "ante": 10}, 3),
        under("nsw 3.6", TEN, "all cc; p1 cbr 500; p2 f; p3 f", WIN, {}, 3),
        under("nsw 3.1 3.3.2", {"per_hand": 2}, "p3 f; p1 f", WIN, {}, 6),
        under("nsw 3.1 3.3.2", TEN | {"per_hand": 2}, CALLED, WIN, {}, 36),
        under("canberra 15.2", FIVE, "p3 cc; p1 f; to showdown", WIN, {"blinds": (1, 9)}, 0),
        under("canberra 15.2", FIVE, "p3 cc; p1 f; to showdown", WIN, {"blinds": (2, 9)}, 1),
        under("canberra 15.2", TEN, "p3 cc; p1 f; to showdown", WIN, {"blinds": (1, 4)}, 0),
        under("canberra 15.2", TEN, "p3 cc; p1 f; to showdown", WIN, {"blinds": (2, 4)}, 1),
        under("canberra 15.2", FIVE, "p3 cbr 13.25; to showdown", WIN, {"blinds": (0.5, 1)}, 1),
        under("canberra 15.2", FIVE, "p3 cbr 20; all cc", WIN, {"stacks": (10, 20, 20)}, 2),
        under("canberra 15.2", TEN, "p3 f; p1 f", WIN, {}, 0),
        under("canberra 15.2", TEN, "p1 cbr 500; p2 f; p3 f", WIN, {"blinds": (), "ante": 10}, 0),
        under("canberra 15.2", TEN, CALLED, ALL_TIE, {}, 0),
        under("canberra 15.2", TEN, TWO_CALL, TIE, {}, 20),
        under("canberra 15.2", TEN, "p3 f; to showdown", "AsAh 5s4h", {"award": "high-low"}, 2),
        under("adelaide 25 78a", FIVE, CALLED, WIN, {}, 15),
        under("adelaide 78a", FIVE, "p3 cbr 900; to showdown", WIN, {}, 50),
        under("adelaide 78a", TEN, "p3 f; p1 f", WIN, {}, 1),
        under("adelaide 78a", TEN, "p3 cbr 22; all cc", WIN, {"stacks": (13, 22, 22)}, 5),
        under("adelaide 59a", TEN, CALLED, ALL_TIE, {}, 0),
        under("adelaide 59b", TEN | {"cap": 6}, TWO_CALL, TIE, {}, 0),
        under("adelaide 59b", TEN | {"cap": 5}, TWO_CALL, TIE, {}, 5),
        under("adelaide 78c", {"per_hand": 1}, "p3 f; p1 f", WIN, {}, 3),
        under(
            "adelaide 78e",
            FIVE | {"extra_boards": 3},
            "p3 cbr 1000; p1 f; p2 cc; p2 runs 2; p3 runs 2",
            WIN,
            {"board": "Qc9d7h3s2cQd9c7s3d2d"},
            53,
        ),
        under("adelaide 78e", FIVE | {"extra_boards": 3}, "p3 cbr 1000; p1 f; p2 cc", WIN, {}, 50),
        under("wa 4.1", {"percent": 10}, "p3 cbr 22; all cc", WIN, {"stacks": (13, 22, 22)}, 4),
    ],
)
def test_what_the_house_takes(rulebook, charges, actions, hole, fields, taken):
    game = {"game": "two-card-manila" if rulebook == "canberra" else "holdem"}
    hand = play(rulebook, actions=actions, hole=hole, commission=charges, **game | fields)
    assert (hand.commission, sum(hand.net)) == (taken, -taken)


@pytest.mark.parametrize("rulebook", [under("nsw 24.3"), under("adelaide 25")])
def test_it_comes_out_of_the_pots_in_proportion_before_they_are_pushed(rulebook):
    table = Table(sign(rulebook, commission=TEN), "p3 cbr 100; all cc", stacks=(100, 100, 100, 50), hole=f"{WIN} QsQh")
    assert [(type(fact), fact.amount) for fact in table.every(facts.Charged, facts.Awarded)] == [
        (facts.Charged, 20),
        (facts.Charged, 15),
        (facts.Awarded, 180),
        (facts.Awarded, 135),
    ]


@pytest.mark.clause("adelaide 59a")
def test_a_tie_of_everybody_dealt_in_is_free_for_that_reason():
    assert "adelaide 59a" in play("adelaide", actions=CALLED, hole=ALL_TIE, commission=TEN).clauses


@pytest.mark.clause("adelaide 59a", "adelaide 59b")
def test_after_any_fold_a_tie_is_free_only_because_its_winners_would_lose():
    hand = play("adelaide", actions="p3 f; to showdown", hole="AsKh AhKd", commission=TEN)
    assert (hand.commission, {"adelaide 59a", "adelaide 59b"} & set(hand.clauses)) == (0, {"adelaide 59b"})


@pytest.mark.clause("adelaide 78e")
def test_players_who_may_run_it_twice_pay_no_fee_for_running_it_once():
    offered = sign("adelaide", boards=2, commission=FIVE | {"extra_boards": 3})
    assert sum(Table(offered, "p3 cbr 1000; p1 f; p2 cc; p2 runs 1; to showdown", hole=WIN).net) == -50
