"""Short all-ins, when they reopen the betting, and tapping out."""

import pytest

from tests.support.hands import Table, play, sign, under

MANILA = "two-card-manila"
BIG_BET = [
    under("nsw 12.4", "nsw 12.4"),
    under("adelaide 48", "adelaide 48"),
    under("christchurch 31", "christchurch 31"),
]


def on_the_flop(rulebook, limit, behind, actions, game="holdem"):
    """Everyone has limped, and has `behind` left."""
    return play(rulebook, game, limit, f"all cc; {actions}", stacks=[chips + 10 for chips in behind])


@pytest.mark.parametrize(("rulebook", "clause"), BIG_BET)
class TestWithoutAFixedLimit:
    def test_a_chip_short_of_a_raise_does_not_reopen(self, rulebook, clause):
        actions = "p1 cbr 30; p2 cbr 59; p3 cc"
        assert on_the_flop(rulebook, "no-limit", (500, 59, 500), actions).turn == "p1: fold, call 29"
        assert on_the_flop(rulebook, "no-limit", (500, 59, 500), f"{actions}; p1 cbr 200").refused == clause

    def test_exactly_a_raise_reopens(self, rulebook, clause):
        hand = on_the_flop(rulebook, "no-limit", (500, 60, 500), "p1 cbr 30; p2 cbr 60; p3 cc")
        assert hand.turn == "p1: fold, call 30, raise 90-500"

    def test_a_player_yet_to_act_raises_by_the_last_full_amount(self, rulebook, clause):
        hand = on_the_flop(rulebook, "no-limit", (500, 35, 500), "p1 cbr 30; p2 cbr 35")
        assert hand.turn == "p3: fold, call 35, raise 65-500"
        assert clause in hand.clauses

    def test_reopening_is_judged_for_each_player(self, rulebook, clause):
        actions = "p1 cbr 30; p2 cbr 80; p3 cbr 85"
        assert on_the_flop(rulebook, "no-limit", (500, 500, 85), actions).turn == "p1: fold, call 55, raise 135-500"
        assert on_the_flop(rulebook, "no-limit", (500, 500, 85), f"{actions}; p1 cc").turn == "p2: fold, call 5"

    def test_short_all_ins_add_up(self, rulebook, clause):
        behind, actions = (500, 42, 500, 60), "p1 cbr 30; p2 cbr 42; p3 cc; p4 cbr 60"
        assert on_the_flop(rulebook, "no-limit", behind, actions).turn == "p1: fold, call 30, raise 90-500"
        assert on_the_flop(rulebook, "no-limit", behind, f"{actions}; p1 cc").turn == "p3: fold, call 18"

    def test_less_than_a_raise_is_legal_only_as_every_chip(self, rulebook, clause):
        assert on_the_flop(rulebook, "no-limit", (500, 26, 500), "p1 cbr 20").turn == "p2: fold, call 20, raise 26"
        assert on_the_flop(rulebook, "no-limit", (500, 26, 500), "p1 cbr 20; p2 cbr 25").status == "illegal"


@pytest.mark.parametrize(
    ("rulebook", "limit", "behind", "actions", "turn"),
    [
        under("nsw 12.2", "fixed-limit", (99, 4, 99), "p1 cbr 10; p2 cc", "p3: fold, call 10, raise 20"),
        under("nsw 12.3", "fixed-limit", (9, 99, 99), "p1 cbr 9", "p2: fold, call 9, raise 10"),
        under("nsw 12.3", "no-limit", (4, 99, 99), "p1 cbr 4", "p2: fold, call 4, raise 10-99"),
        under("nsw 12.3", "fixed-limit", (4, 99, 99), "p1 cbr 4; p2 cc; p3 cbr 10", "p2: fold, call 6, raise 20"),
        under("nsw 12.4", "fixed-limit", (99, 19, 99), "p1 cbr 10; p2 cbr 19", "p3: fold, call 19, raise 20"),
        under("nsw 12.4", "fixed-limit", (99, 19, 99), "p1 cbr 10; p2 cbr 19; p3 cc", "p1: fold, call 9"),
        under("adelaide 48", "fixed-limit", (4, 99, 99), "p1 cbr 4", "p2: fold, call 4, raise 10"),
        under("adelaide 48", "fixed-limit", (5, 99, 99), "p1 cbr 5", "p2: fold, call 5, raise 15"),
        under("adelaide 48", "fixed-limit", (99, 4, 99), "p1 cc; p2 cbr 4; p3 cc", "p1: fold, call 4"),
        under("adelaide 48", "fixed-limit", (99, 14, 99), "p1 cbr 10; p2 cbr 14", "p3: fold, call 14, raise 20"),
        under("adelaide 48", "fixed-limit", (99, 14, 99), "p1 cbr 10; p2 cbr 14; p3 cc", "p1: fold, call 4"),
        under("adelaide 48", "fixed-limit", (99, 15, 99), "p1 cbr 10; p2 cbr 15; p3 cc", "p1: fold, call 5, raise 25"),
        under("adelaide 48", "no-limit", (4, 99, 99), "p1 cbr 4", "p2: fold, call 4, raise 14-99"),
        under("christchurch 31", "no-limit", (4, 99, 99), "p1 cbr 4", "p2: fold, call 4, raise 14-99"),
        under("christchurch 31", "fixed-limit", (99, 19, 99), "p1 cbr 10; p2 cbr 19; p3 cc", "p1: fold, call 9"),
    ],
)
def test_after_an_all_in_below_a_bet_or_raise(rulebook, limit, behind, actions, turn):
    assert on_the_flop(rulebook, limit, behind, actions).turn == turn


@pytest.mark.parametrize(
    ("rulebook", "turn"), [under("nsw 12.4", "p1: fold, call 25, raise 40"), under("adelaide 48", "p1: fold, call 25")]
)
def test_half_a_raise_counts_towards_the_cap_only_in_adelaide(rulebook, turn):
    hand = on_the_flop(rulebook, "fixed-limit", (99, 99, 99, 35), "p1 cbr 10; p2 cbr 20; p3 cbr 30; p4 cbr 35")
    assert hand.turn == turn


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 12.1", "holdem"),
        under("adelaide 48", "holdem"),
        under("christchurch 7", "holdem"),
        under("canberra 14.1", MANILA),
    ],
)
def test_a_short_caller_stays_in_and_never_acts_again(rulebook, game):
    table = Table(sign(rulebook, game), "p3 cbr 90", stacks=(45, 500, 500), hole="AsAh KsKh JsJh")
    assert table.turn == "p1: fold, call 40"
    assert table.then("p1 cc; p2 cc").turn.startswith("p2")
    assert table.then("to showdown").net == [90, 0, -90]


def test_nobody_raises_players_who_are_all_in():
    assert play("nsw", actions="p3 cbr 50; p1 f", stacks=(500, 500, 50)).turn == "p2: fold, call 40"


@pytest.mark.clause("canberra 14.1")
class TestTappingOut:
    @pytest.mark.parametrize(("behind", "call"), [(39, 30), (30, 30), (9, 0), (50, 50)])
    def test_a_short_call_is_in_whole_minimum_bets(self, behind, call):
        hand = on_the_flop("canberra", "no-limit", (500, behind, 500), "p1 cbr 50", MANILA)
        assert hand.turn == f"p2: fold, call {call}"

    def test_the_remainder_is_neither_bet_nor_lost(self):
        actions = "p3 cbr 100; p1 f; p2 cc"
        assert play("canberra", MANILA, actions=actions, stacks=(99, 47, 500), hole="???? KsKh AsAh").stacks == [
            94,
            7,
            545,
        ]

    def test_a_player_with_a_remainder_takes_no_further_turn(self):
        hand = on_the_flop("canberra", "no-limit", (500, 39, 500), "p1 cbr 50; p2 cc; p3 cc; p1 cc", MANILA)
        assert hand.turn.startswith("p3")

    def test_a_short_blind_is_in_whole_minimum_bets(self):
        assert play("canberra", MANILA, blinds=(10, 30), min_bet=10, stacks=(99, 27, 99)).bets == [10, 20, 0]

    def test_a_short_blind_with_a_remainder_takes_no_turn(self):
        table = Table(sign("canberra", MANILA, blinds=(10, 30), min_bet=10), "p3 cc; p1 cc", stacks=(99, 27, 99))
        assert table.state.street_number == 1

    @pytest.mark.clause("canberra 14.5")
    def test_short_of_a_raise_it_gives_no_new_right_to_raise(self):
        def after(actions):
            return on_the_flop("canberra", "no-limit", (500, 57, 500), f"p1 cbr 30; {actions}", MANILA)

        assert after("").turn == "p2: fold, call 30, raise 50"
        assert after("p2 cbr 50").turn == "p3: fold, call 50, raise 80-500"
        assert after("p2 cbr 50; p3 cc; p1 cbr 100").refused == "canberra 14.5"


@pytest.mark.clause("adelaide 72b")
@pytest.mark.parametrize(("stack", "plays"), [(104, 100), (105, 105)])
def test_trivial_chips_do_not_play_unless_they_make_a_blind(stack, plays):
    fields = {"stacks": (500, 500, stack), "trivial_chips_play": False, "hole": "???? AsAh KsKh"}
    assert play("adelaide", **fields).turn == f"p3: fold, call 10, raise 20-{plays}"
    assert play("adelaide", actions=f"p3 cbr {plays}; p1 f; p2 cc", **fields).stacks[2] == stack - plays


@pytest.mark.clause("canberra 14.5")
def test_a_tap_out_that_opens_for_less_than_a_bet_is_raised_by_a_whole_one():
    hand = play("canberra", MANILA, actions="all cc; p1 cbr 4", stacks=(14, 109, 109), tournament=True)
    assert hand.turn == "p2: fold, call 4, raise 14-99"


@pytest.mark.clause("canberra 20.5")
@pytest.mark.parametrize(("tournament", "call"), [(False, 20), (True, 25)])
def test_in_a_tournament_the_odd_chips_of_a_tap_out_play_too(tournament, call):
    table = Table(sign("canberra", MANILA, tournament=tournament), "p3 cbr 100", stacks=(30, 1000, 1000))
    assert table.turn == f"p1: fold, call {call}"
