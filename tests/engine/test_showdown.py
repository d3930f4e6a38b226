"""Which cards play, who shows, and who may muck."""

import pytest

from floorcall import IllegalAction
from floorcall.engine import commentary, facts
from floorcall.engine.dealer import show_down
from floorcall.engine.flow import advance
from tests.support.hands import Table, play, sign, under

MANILA = "two-card-manila"
FLUSH_BOARD = "AhJh9h8h7c"


@pytest.mark.parametrize(
    ("rulebook", "game", "hole", "named"),
    [
        under("nsw 20.7 20.8 24.5 24.6", "holdem", "KhQs 9c9d", "p1 flush"),
        under("nsw 22.7 22.8", "pineapple", "KhQsQh 9c9dTh", "p1 flush"),
        under("nsw 23.7 23.8", "crazy-pineapple", "KhQsQh 9c9dTh", "p1 flush"),
        under("adelaide 12", "holdem", "KhQs 9c9d", "p1 flush"),
        under("christchurch 21", "holdem", "KhQs 9c9d", "p1 flush"),
        under("wa 8.6", "holdem", "KhQs 9c9d", "p1 flush"),
        under("nsw 21.7 21.8", "omaha", "KhKsKd2c 9c9d3s3d", "p2 nines"),
        under("wa 8.7", "omaha", "KhKsKd2c 9c9d3s3d", "p2 nines"),
        under("nsw 18.6 18.7", MANILA, "KhQs 9c9d", "p2 nines"),
        under("nsw 19.6 19.7", "three-card-manila", "KhKsKd 9c9dKc", "p2 nines"),
        under("canberra 9.1", MANILA, "KhQs 9c9d", "p2 nines"),
        under("wa 8.5", MANILA, "KhQs 9c9d", "p2 nines"),
        under("nsw 14.6", "draw-ante", "KhAhJh9h8h 9c9d9s2c3c", "p1 flush"),
        under("nsw 15.6 15.7", "draw-blind", "9c9d9s2c3c KhAhJh9h8h", "p2 flush"),
        under("nsw 16.6 16.7", "five-card-stud", "KhAhJh9h8h 9c9d9s2c3c", "p1 flush"),
        under("nsw 17.6 17.7", "seven-card-stud", "KhAh2d4sJh9h8h 9c9d9s2c3c5d7s", "p1 flush"),
        under("wa 8.3", "six-card-stud", "KhAh2dJh9h8h 9c9d9s2c3c5d", "p1 flush"),
    ],
)
def test_the_dealer_names_the_best_hand_that_the_game_allows(rulebook, game, hole, named):
    table = Table(sign(rulebook, game), "to showdown", stacks=(99, 99), hole=hole, board=FLUSH_BOARD)
    winner, hand = named.split()
    last = list(commentary(table.state.terms, table.facts, ["p1", "p2"]))[-1]
    assert last.text.startswith(f"{winner} wins")
    assert hand in last.text


@pytest.mark.parametrize(
    ("rulebook", "game", "hole"),
    [
        under("nsw 21.7", "omaha", "KhKsKd2c 9c9d3s4d"),
        under("wa 8.7", "omaha", "KhKsKd2c 9c9d3s4d"),
        under("nsw 19.6", "three-card-manila", "KhKsKd 9c9dKc"),
    ],
)
def test_when_the_software_settles_a_hand_one_hole_card_still_makes_no_flush(rulebook, game, hole):
    table = Table(sign(rulebook, game), "to showdown", stacks=(99, 99), hole=hole, board=FLUSH_BOARD, showing=False)
    show_down(table.state)
    advance(table.state)
    assert table.net == [-10, 10]


# The first two hands are equal, and the third is worse.
TIES = [
    under("nsw 14.6", "draw-ante", "AsKhQd9c7s AhKdQc9s7h AdKcQs8h7d"),
    under("nsw 15.7", "draw-blind", "AsKhQd9c7s AhKdQc9s7h AdKcQs8h7d"),
    under("nsw 16.7", "five-card-stud", "AsKhQd9c7s AhKdQc9s7h AdKcQs8h7d"),
    under("nsw 17.7", "seven-card-stud", "AsKhQd9c7s2h3d AhKdQc9s7h2d3c AdKcQs8h7d2c3s"),
    under("nsw 18.7", MANILA, "AsKh AhKd KsKc"),
    under("nsw 19.7", "three-card-manila", "AsKh8s AhKd8d KsKc8c"),
    under("nsw 20.8 24.6", "holdem", "AsKh AhKd KsKc"),
    under("nsw 21.8", "omaha", "AsKh2s3s AhKd2h3h KsKc2c3c"),
    under("nsw 22.8", "pineapple", "AsKhKs AhKdKc 8s8h8d"),
    under("nsw 23.8", "crazy-pineapple", "AsKhKs AhKdKc 8s8h8d"),
]


@pytest.mark.parametrize(("rulebook", "game", "hole"), TIES)
def test_with_every_hand_tabled_all_the_best_win_and_no_other(rulebook, game, hole):
    table = Table(sign(rulebook, game), "to showdown", hole=hole, board="AcAd9h7cJd", showing=False)
    assert [chips > 0 for chips in table.then("p3 sm -; p2 sm -; p1 sm -").net] == [True, True, False]


@pytest.mark.parametrize(
    ("hole", "board", "net"),
    [
        ("As5d KsKh", "2c3d4h9sKd", [10, -10]),
        ("Ah5h 4s4c", "2h3h4h4d6c", [10, -10]),
        ("6s2d AsKd", "9c9d3h3s6c", [10, -10]),
        ("4h2s 3hKs", "AhJh9h6h2c", [10, -10]),
        ("AsKd 2s3d", "5c6d7h8s9c", [0, 0]),
    ],
)
@pytest.mark.clause("nsw 24.5")
def test_a_hand_is_its_best_five_cards(hole, board, net):
    assert play("nsw", actions="to showdown", stacks=(99, 99), hole=hole, board=board).net == net


def at_showdown(rulebook, game, last_round, **fields):
    """p1 holds the worst hand and p3 the best."""
    hole = {"omaha": "JsJh4c4d KsKh5c5d AsAh6c6d", "three-card-manila": "JsJh8c KsKh8d AsAh8h"}.get(
        game, "JsJh KsKh AsAh"
    )
    table = Table(sign(rulebook, game), hole=hole, **fields)
    while table.state.street is not table.state.terms.game.streets[-1]:
        options = table.state.options
        table.then(
            f"p{options.player + 1} sd {table.view(options.player).players[options.player].cards[-1].face}"
            if "discard" in options.can
            else "all cc"
        )
    return table.then(last_round)


SHOWING = [
    under("nsw 20.7", "holdem"),
    under("nsw 21.7", "omaha"),
    under("nsw 22.7", "pineapple"),
    under("nsw 23.7", "crazy-pineapple"),
    under("nsw 18.6", MANILA),
    under("nsw 19.6", "three-card-manila"),
    under("canberra 13.1", MANILA),
    under("adelaide 22a 24", "holdem"),
]


@pytest.mark.parametrize(("rulebook", "game"), SHOWING)
def test_the_called_player_shows_first_or_else_the_buttons_left(rulebook, game):
    assert at_showdown(rulebook, game, "p1 cc; p2 cbr 10; all cc").showdown == "p2 shows, p3 shows, p1 mucks"
    assert at_showdown(rulebook, game, "all cc").showdown == "p1 shows, p2 shows, p3 shows"


@pytest.mark.parametrize(
    ("rulebook", "game", "hole"),
    [
        under("nsw 16.6", "five-card-stud", "2c3d5h7s9c 2dKhKs4c6d"),
        under("nsw 17.6", "seven-card-stud", "2c2h3d5h7s9cJd 2d2sKhKs4c6dTh"),
    ],
)
def test_the_best_hand_showing_is_first_after_a_checked_round_of_stud(rulebook, game, hole):
    assert Table(sign(rulebook, game), "to showdown", stacks=(99, 99), hole=hole).showdown == "p2 shows, p1 mucks"


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 14.6", "draw-ante"),
        under("nsw 15.6", "draw-blind"),
        under("nsw 16.6", "five-card-stud"),
        under("nsw 17.6", "seven-card-stud"),
        under("nsw 18.6", MANILA),
        under("nsw 19.6", "three-card-manila"),
        under("nsw 21.7", "omaha"),
        under("nsw 22.7", "pineapple"),
        under("nsw 23.7", "crazy-pineapple"),
        under("wa 8.2", "five-card-stud"),
    ],
)
def test_in_every_game_the_player_who_was_called_cannot_muck_first(rulebook, game):
    table = Table(sign(rulebook, game), showing=False)
    while not (table.state.on_last_street and table.state.phase == "bet"):
        options = table.state.options
        who = f"p{options.player + 1}"
        if "discard" in options.can:
            table.then(f"{who} draws {options.min_to}")
        else:
            table.then(f"{who} pb" if "bring-in" in options.can else "all cc")
    bettor = f"p{table.state.options.player + 1}"
    table.then(f"{bettor} cbr 20; all cc")
    with pytest.raises(IllegalAction, match="called shows first"):
        table.then(f"{bettor} sm")


@pytest.mark.parametrize(
    ("rulebook", "game", "first"),
    [under("nsw 12.7", "holdem", facts.Shown), under("canberra 13.1", MANILA, facts.BoardDealt)],
)
def test_whether_a_cash_all_in_is_turned_up_before_the_board(rulebook, game, first):
    table = Table(sign(rulebook, game), "p3 cbr 1000; p1 f")
    before = len(table.every(facts.BoardDealt))
    assert type(table.then("p2 cc").every(facts.Shown, facts.BoardDealt)[before]) is first


@pytest.mark.clause("adelaide 24")
def test_after_an_early_all_in_the_last_player_called_shows_first():
    table = Table(sign("adelaide"), "p3 cc; p1 cc; p2 cbr 1000; p3 cc; p1 cc", hole="JsJh KsKh AsAh")
    assert table.showdown == "p2 shows, p3 shows, p1 mucks"


@pytest.mark.parametrize(("rulebook", "game"), [under("adelaide 24", "holdem"), under("canberra 13.1", MANILA)])
def test_where_only_the_big_blind_was_called_it_shows_first(rulebook, game):
    table = Table(sign(rulebook, game), "p3 cc; p1 f", stacks=(99, 99, 10), hole="JsJh KsKh AsAh")
    assert table.showdown == "p2 shows, p3 shows"


@pytest.mark.clause("canberra 13.1")
def test_a_player_who_only_called_the_big_blind_is_not_the_one_who_must_show():
    table = Table(sign("canberra", MANILA), "p3 cc; p1 f", stacks=(99, 99, 10), showing=False)
    with pytest.raises(IllegalAction, match="called shows first"):
        table.then("p2 sm")
    assert table.then("p3 sm").net == [-5, 15, -10]


@pytest.mark.clause("canberra 13.1")
def test_a_hand_that_only_equals_the_one_shown_must_be_shown_too():
    table = Table(sign("canberra", MANILA), "to showdown", hole="AsKh AhKd JsJh", board="AcAd9h7cJd", showing=False)
    with pytest.raises(IllegalAction, match="as good as any shown"):
        table.then("p1 sm -; p2 sm")


@pytest.mark.clause("adelaide 97")
def test_a_tournament_all_in_on_the_turn_is_turned_up_before_the_river():
    table = Table(sign("adelaide", tournament=True), "all cc; all cc; p1 cbr 990; p2 f; p3 cc")
    last = table.every(facts.Shown, facts.BoardDealt)[-3:]
    assert [type(fact) for fact in last] == [facts.Shown, facts.Shown, facts.BoardDealt]


@pytest.mark.clause("adelaide 97")
def test_a_tournament_all_in_is_turned_up_before_the_board():
    table = Table(sign("adelaide", tournament=True), "p3 cbr 1000; p1 cc; p2 cc", hole="JsJh KsKh AsAh")
    assert [type(fact) for fact in table.every(facts.Shown, facts.BoardDealt)[:4]] == [facts.Shown] * 3 + [
        facts.BoardDealt
    ]


@pytest.mark.parametrize(
    ("rulebook", "game", "actions", "fields", "clause"),
    [
        under("nsw 20.7", "holdem", "p1 cbr 20; all cc; p1 sm", {}, "nsw 20.7.1"),
        under("nsw", "holdem", "p1 cbr 20; all cc; p3 sm -; p1 sm", {}, None),
        under("nsw 24.2", "holdem", "all cc; p1 sm; p2 sm; p3 sm", {}, "nsw 24.2"),
        under("nsw 12.7", "holdem", "p1 cbr 90; all cc; p1 sm -; p2 sm", {"stacks": (500, 100, 500)}, "nsw 12.7"),
        under("canberra 13.1", MANILA, "all cc; p1 cbr 20; all cc; p1 sm", {}, "canberra 13.1"),
        under("canberra 13.1", MANILA, "all cc; all cc; p1 sm -; p2 sm", {}, "canberra 13.1"),
        under("canberra 13.1", MANILA, "all cc; all cc; p3 sm -; p2 sm", {}, None),
        under("adelaide 23 47a", "holdem", "p1 cbr 990; all cc; p1 sm", {}, None),
        under("adelaide 22a", "holdem", "all cc; p1 sm -; p2 sm", {}, None),
        under(
            "adelaide 97",
            "holdem",
            "p1 cbr 90; all cc; p3 sm",
            {"stacks": (500, 100, 500), "tournament": True},
            "adelaide 97",
        ),
        under("christchurch 13 21", "holdem", "all cc; p3 sm -; p3 sm", {}, "christchurch 21"),
    ],
)
def test_who_may_muck(rulebook, game, actions, fields, clause):
    assert (
        play(rulebook, game, actions=f"all cc; all cc; all cc; {actions}", hole="JsJh KsKh AsAh", **fields).refused
        == clause
    )


@pytest.mark.parametrize("rulebook", [under("nsw 24.2"), under("adelaide 22b")])
def test_one_card_shown_wins_nothing_even_when_the_board_plays(rulebook):
    hand = play(rulebook, actions="to showdown; p1 sm 2c??; p2 sm 3c4d", stacks=(99, 99), board="AsKsQsJsTs")
    assert hand.net == [-10, 10]


@pytest.mark.clause("christchurch 11")
@pytest.mark.clause("christchurch 13")
def test_losers_are_mucked_before_the_pot_is_pushed_and_the_winner_stays_face_up():
    table = at_showdown("christchurch", "holdem", "p1 cc; p2 cc; p3 cbr 10; all cc")
    assert [type(fact) for fact in table.every(facts.Mucked, facts.Awarded)] == [
        facts.Mucked,
        facts.Mucked,
        facts.Awarded,
    ]
    assert [[card.face for card in seat.cards] for seat in table.view().players] == [[], [], ["As", "Ah"]]


@pytest.mark.clause("nsw 20.7")
def test_a_beaten_caller_of_a_river_all_in_is_not_made_to_show():
    table = at_showdown("nsw", "holdem", "p1 cc; p2 cc; p3 cbr 90; p1 cc; p2 f", stacks=(500, 500, 100))
    assert table.showdown == "p3 shows, p1 mucks"
