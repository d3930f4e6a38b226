"""Side pots, ties, odd chips, high-low, and running the board again."""

import pytest

from tests.support.hands import Table, play, sign, under

MANILA = "two-card-manila"


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 12.5 12.6", "holdem"),
        under("canberra 14.2", MANILA),
        under("adelaide 48", "holdem"),
        under("christchurch 7", "holdem"),
    ],
)
class TestSidePots:
    def test_each_goes_to_the_best_hand_that_paid_into_it(self, rulebook, game):
        hand = play(
            rulebook,
            game,
            actions="p3 cbr 100; all cc",
            blinds=(10, 10),
            stacks=(40, 100, 100, 100),
            hole="AsAh KsKh KcKd JsJh",
        )
        assert hand.stacks == [160, 90, 90, 0]

    def test_the_last_player_in_a_side_pot_has_won_it(self, rulebook, game):
        hand = play(
            rulebook,
            game,
            actions="p3 cbr 90; all cc; p2 cbr 40; p3 f",
            blinds=(10, 10),
            stacks=(50, 500, 500),
            hole="AsAh JsJh KsKh",
        )
        assert hand.net == [100, -10, -90]

    def test_an_uncalled_excess_goes_back(self, rulebook, game):
        hand = play(rulebook, game, actions="p3 cbr 110; p1 f; p2 cc", stacks=(50, 90, 110), hole="???? AsAh KsKh")
        assert hand.stacks == [45, 185, 20]


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 24.4 13.1", "holdem"),
        under("canberra 13.2 3.1", MANILA),
        under("adelaide 7 26 58", "holdem"),
        under("wa 9.1", "holdem"),
    ],
)
@pytest.mark.parametrize(("chip", "net"), [(1, [-5, 3, 1, 1]), (5, [-5, 5, 0, 0])])
def test_all_that_cannot_be_shared_goes_to_the_first_winner_left_of_the_button(rulebook, game, chip, net):
    hand = play(
        rulebook,
        game,
        actions="p3 cc; p4 cc; p1 f; to showdown",
        stacks=[100] * 4,
        hole="???? AsKh AhKd AdKs",
        chip=chip,
    )
    assert hand.net == net


def test_folded_bets_do_not_cut_a_pot_into_layers():
    actions = "p3 cbr 20; p4 cc; p5 cc; p1 cc; p2 f; p1 cc; p3 cbr 80; p4 cc; p5 cc; p1 f"
    assert play("nsw", actions=actions, stacks=[100] * 5, hole="AcKc ???? AsKh AhKd AdKs").stacks == [
        80,
        90,
        110,
        110,
        110,
    ]


@pytest.mark.parametrize("rulebook", [under("nsw 10.6"), under("adelaide 39")])
def test_bets_stay_in_front_of_the_players_until_the_round_ends(rulebook):
    table = Table(sign(rulebook), "p3 cbr 30; p1 f")
    assert ([seat.bet for seat in table.view().players], table.view().pots) == ([5, 10, 30], [])
    view = table.then("p2 cc").view()
    assert ([seat.bet for seat in view.players], [pot.amount for pot in view.pots]) == ([0, 0, 0], [65])


@pytest.mark.clause("canberra 3.5")
@pytest.mark.clause("canberra 3.6")
@pytest.mark.parametrize(
    ("fields", "hole", "board", "net"),
    [
        ({"award": "low"}, "6h5h 7c5d", "4h3h2hKsKd", [10, -10]),
        ({"award": "low"}, "Ac5c 7c5d", "4h3h2hKsKd", [-10, 10]),
        ({"award": "low", "ace_low": True}, "Ac5c 6c5d", "4h3h2hKsKd", [10, -10]),
        ({"award": "low"}, "2c2d QcJd", "4h3h7hKsKd", [-10, 10]),
        ({"award": "high-low"}, "KcKh 9c5d", "4h3h2hKsQd", [0, 0]),
        ({"award": "high-low-8"}, "KcKh 9c5d", "4h3h2hKsQd", [10, -10]),
        ({"award": "high-low-8"}, "KcKh 8c5d", "4h3h2hKsQd", [0, 0]),
        ({}, "KcKh Ac5d", "4h3h2hKsQd", [10, -10]),
        ({"ace_low_straights": True}, "KcKh Ac5d", "4h3h2hKsQd", [-10, 10]),
    ],
)
def test_canberras_ways_to_win(fields, hole, board, net):
    assert play("canberra", MANILA, actions="to showdown", stacks=(99, 99), hole=hole, board=board, **fields).net == net


@pytest.mark.clause("canberra 2.3")
@pytest.mark.clause("canberra 3.7")
@pytest.mark.parametrize(
    ("hole", "board", "net"),
    [
        ("JkKh AsKd", "AhQc9d7h3s", [0, 0]),
        ("AsAh KsKh", "JkKd9d7h3s", [-10, 10]),
        ("Jk2h KhQh", "9h7h4hKsQd", [10, -10]),
    ],
)
def test_the_joker_is_the_card_that_it_stands_for(hole, board, net):
    assert (
        play("canberra", MANILA, actions="to showdown", stacks=(99, 99), hole=hole, board=board, joker=True).net == net
    )


def test_a_side_pot_has_its_own_high_and_low():
    fields = {"stacks": (50, 100, 100), "hole": "6h5h KcKh 8c7d", "board": "4h3h2hKsQd", "award": "high-low"}
    assert play("canberra", MANILA, actions="p3 cbr 100; all cc", blinds=(10, 10), **fields).stacks == [150, 50, 50]


ALL_IN = "p3 cbr 100; p1 f; p2 cc"
THREE_ALL_IN = "p3 cbr 100; p1 cc; p2 cc"
BOARDS = "Qc9d7h3s2c Kd8c6d4s2h Qd9c7s3d2d"


@pytest.mark.parametrize(
    ("rulebook", "actions", "stacks"),
    [
        under("adelaide 130", f"{ALL_IN}; p2 runs 2; p3 runs 2", [45, 103, 102]),
        under("adelaide 130", f"{ALL_IN}; p2 runs 3; p3 runs 3", [45, 137, 68]),
        under("adelaide 130", f"{ALL_IN}; p2 runs 1; p3 runs 3", [45, 205, 0]),
        under("christchurch 37", f"{ALL_IN}; p2 runs 2; p3 runs 2", [45, 103, 102]),
        under("christchurch 37", f"{THREE_ALL_IN}; p1 runs 2; p2 runs 2; p3 runs 2", [0, 125, 125]),
        under("christchurch 37", f"{THREE_ALL_IN}; p1 runs 1; p2 runs 2; p3 runs 2", [0, 200, 50]),
    ],
)
def test_running_the_board_again(rulebook, actions, stacks):
    assert play(rulebook, actions=actions, stacks=(50, 100, 100), hole="JsJh AsAh KsKh", board=BOARDS).stacks == stacks


@pytest.mark.parametrize(
    ("rulebook", "actions", "clause"),
    [
        under("adelaide 130", f"{THREE_ALL_IN}; p1 runs 2", "adelaide 130"),
        under("adelaide 130", f"{ALL_IN}; p2 runs 6", "adelaide 130"),
        under("christchurch 37", f"{ALL_IN}; p2 runs 3", "christchurch 37"),
        under("christchurch 37", "p3 cbr 30; p3 runs 2", "christchurch 37"),
        under("nsw", f"{ALL_IN}; p2 runs 2", "nsw 24.1"),
    ],
)
def test_when_the_board_is_not_run_again(rulebook, actions, clause):
    assert play(rulebook, actions=actions, stacks=(50, 100, 100)).refused == clause


@pytest.mark.clause("christchurch 37")
def test_only_the_cards_to_come_are_run_again_each_after_a_burn():
    table = Table(sign("christchurch", boards=2), "all cc; p1 cbr 990; p2 cc; p3 f; p1 runs 2; p2 runs 2")
    assert table.state.boards == [[7, 8, 9, 11, 13], [7, 8, 9, 15, 17]]


@pytest.mark.clause("christchurch 37")
@pytest.mark.parametrize(("players", "offered"), [(9, True), (10, False)])
def test_the_stub_must_hold_two_whole_boards(players, offered):
    table = Table(sign("christchurch", "omaha", "pot-limit", boards=2), "all cc", stacks=[10] * players)
    assert ((table.turn, table.state.boards) == ("p1: run 1-2", [[]])) is offered
