"""Which card of the deck goes where, in each game. A card's position is its place from the top, starting at 0."""

import pytest

from floorcall.engine import facts
from tests.support.hands import Table, play, sign, under


def course(table):
    """The hand in outline: each deal (* marks an up card), and who began each round of betting or discards."""
    words, round_of = [], None
    for fact in table.facts:
        match fact:
            case facts.Dealt(player, at, up):
                words.append(f"p{player + 1}:" + ",".join(f"{card}{'*' * (card in up)}" for card in at))
            case facts.BoardDealt(_, at):
                words.append("board:" + ",".join(map(str, at)))
            case facts.Burnt(at):
                words.append(f"burn:{at}")
            case facts.StreetBegan():
                round_of = None
            case facts.Discarded(player) if round_of != "discard":
                round_of = "discard"
                words.append(f"discard:p{player + 1}")
            case facts.Checked(player) | facts.Called(player) | facts.Raised(player) | facts.Posted(player, "bring-in"):
                if round_of != "bet":
                    words.append(f"bet:p{player + 1}")
                round_of = "bet"
    return " ".join(words)


def flop_game(hole, top, before_flop="", before_turn=""):
    return (
        f"{hole} bet:p3 {before_flop}burn:{top} board:{top + 1},{top + 2},{top + 3} bet:p1 "
        f"{before_turn}burn:{top + 4} board:{top + 5} bet:p1 burn:{top + 6} board:{top + 7} bet:p1"
    )


def manila(hole, top, opener):
    return f"{hole} board:{top} bet:{opener} " + " ".join(f"board:{top + card} bet:p1" for card in range(1, 5))


HOLDEM = flop_game("p1:0,3 p2:1,4 p3:2,5", 6)
THREE_SINGLY = "p1:0,3,6 p2:1,4,7 p3:2,5,8"
FIVE_SINGLY = "p1:0,3,6,9,12 p2:1,4,7,10,13 p3:2,5,8,11,14"
TWO_TOGETHER = "p1:0,1 p2:2,3 p3:4,5"


@pytest.mark.parametrize(
    ("rulebook", "game", "expected"),
    [
        under("nsw 9.4 9.7 11.2 20.2 20.3 20.4 20.5 20.6", "holdem", HOLDEM),
        under("adelaide 11 16 19 20 21", "holdem", HOLDEM),
        under("wa 8.6", "holdem", HOLDEM),
        under("christchurch", "holdem", HOLDEM),
        under("standard", "holdem", HOLDEM),
        under("nsw 21.2 21.3 21.4 21.5 21.6", "omaha", flop_game("p1:0,3,6,9 p2:1,4,7,10 p3:2,5,8,11", 12)),
        under("wa 8.7", "omaha", flop_game("p1:0,1,6,7 p2:2,3,8,9 p3:4,5,10,11", 12)),
        under("nsw 22.2 22.3 22.4 22.5 22.6", "pineapple", flop_game(THREE_SINGLY, 9, before_flop="discard:p1 ")),
        under("nsw 23.2 23.3 23.4 23.5 23.6", "crazy-pineapple", flop_game(THREE_SINGLY, 9, before_turn="discard:p1 ")),
        under("nsw 18.2 18.3 18.4 18.5", "two-card-manila", manila(TWO_TOGETHER, 6, "p3")),
        under("nsw 19.2 19.3 19.4 19.5", "three-card-manila", manila("p1:0,1,6 p2:2,3,7 p3:4,5,8", 9, "p3")),
        under("canberra 9.2 9.3 9.4 9.5 9.6 10.1 12.1", "two-card-manila", manila(TWO_TOGETHER, 6, "p3")),
        under("wa 8.5", "two-card-manila", manila(TWO_TOGETHER, 6, "p1")),
        under("nsw 14.2 14.3 14.5", "draw-ante", f"{FIVE_SINGLY} bet:p1 discard:p1 bet:p1"),
        under("nsw 15.2 15.3 15.5", "draw-blind", f"{FIVE_SINGLY} bet:p3 discard:p1 bet:p1"),
        under("wa 8.1", "draw-ante", f"{FIVE_SINGLY} bet:p1 discard:p1 bet:p1"),
    ],
)
def test_the_course_of_a_game_opened_by_position(rulebook, game, expected):
    table = Table(sign(rulebook, game), "to showdown")
    assert course(table) == expected
    assert table.view().over


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 14.5", "draw-ante"),
        under("nsw 15.5", "draw-blind"),
        under("nsw 18.4 18.5", "two-card-manila"),
        under("nsw 19.4 19.5", "three-card-manila"),
        under("nsw 11.2 20.4 20.5 20.6", "holdem"),
        under("nsw 21.4 21.5 21.6", "omaha"),
        under("nsw 22.4 22.5 22.6", "pineapple"),
        under("nsw 23.4 23.5 23.6", "crazy-pineapple"),
        under("canberra 10.1", "two-card-manila"),
        under("adelaide 20 22a", "holdem"),
    ],
)
def test_later_rounds_open_with_the_first_player_still_in_whoever_bet_last(rulebook, game):
    """The player on the button's left folds at once, and the button bets or raises in every round."""
    table, openers = Table(sign(rulebook, game)), {}
    while options := table.state.options:
        who = f"p{options.player + 1}"
        if "discard" in options.can:
            table.then(f"{who} draws {options.min_to}")
            continue
        openers.setdefault(table.state.street_number, who)
        stays_in = "cc" if {"check", "call"} & set(options.can) else f"cbr {options.min_to}"
        table.then({"p1": "p1 f", "p2": f"p2 {stays_in}", "p3": f"p3 cbr {options.min_to}"}[who])
    assert list(openers.values())[1:] == ["p2"] * (len(table.state.terms.game.streets) - 1)


@pytest.mark.parametrize(
    ("rulebook", "game", "straddles", "opener"),
    [
        under("nsw 15.3", "draw-blind", (20, 40), "p5"),
        under("nsw 8.9", "holdem", (20,), "p4"),
        under("canberra 10.1", "two-card-manila", (20, 40), "p5"),
    ],
)
def test_the_first_round_opens_after_the_last_voluntary_blind(rulebook, game, straddles, opener):
    assert play(rulebook, game, stacks=[500] * 5, straddles=straddles).next["player"] == opener


@pytest.mark.parametrize(
    ("rulebook", "game"), [under("adelaide 21", "holdem"), under("canberra 9.6", "two-card-manila")]
)
def test_the_whole_board_is_dealt_though_nobody_has_chips_to_bet(rulebook, game):
    table = Table(sign(rulebook, game), "p3 cbr 1000; p1 cc; p2 f")
    assert (len(table.view().boards[0]), table.view().over) == (5, True)


FIVE_STUD = "p1:0,2* p2:1,3* bet:{} p1:4* p2:5* bet:p2 p1:6* p2:7* bet:p1 p1:8* p2:9* bet:p2"
FIVE_CARDS = "2c3dTh3sQd 2dKh4c5sKd"
SEVEN_CARDS = "2c2h3dTh3sQd 2d2sKh4c5sKd"


@pytest.mark.parametrize(
    ("rulebook", "game", "hole", "expected"),
    [
        under("nsw 16.2 16.3 16.4 16.5", "five-card-stud", FIVE_CARDS, FIVE_STUD.format("p1")),
        under("wa 8.2", "five-card-stud", FIVE_CARDS, FIVE_STUD.format("p2")),
        under("wa 8.3", "six-card-stud", FIVE_CARDS, FIVE_STUD.format("p2") + " p1:10 p2:11 bet:p2"),
        under(
            "nsw 17.2 17.3 17.4 17.5",
            "seven-card-stud",
            SEVEN_CARDS,
            "p1:0,1,4* p2:2,3,5* bet:p1 p1:6* p2:7* bet:p2 p1:8* p2:9* bet:p1 p1:10* p2:11* bet:p2 p1:12 p2:13 bet:p2",
        ),
        under(
            "wa 8.4",
            "seven-card-stud",
            SEVEN_CARDS,
            "p1:0,2,4* p2:1,3,5* bet:p2 p1:6* p2:7* bet:p2 p1:8* p2:9* bet:p1 p1:10* p2:11* bet:p2 p1:12 p2:13 bet:p2",
        ),
        under(
            "standard",
            "five-card-stud",
            FIVE_CARDS,
            "p1:0,2* p2:1,3* bet:p1 burn:4 p1:5* p2:6* bet:p2 burn:7 p1:8* p2:9* bet:p1 burn:10 p1:11* p2:12* bet:p2",
        ),
    ],
)
def test_the_course_of_stud(rulebook, game, hole, expected):
    assert course(Table(sign(rulebook, game), "to showdown", stacks=(500, 500), hole=hole)) == expected


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 20.3", "holdem"),
        under("canberra 9.6 10.4", "two-card-manila"),
        under("adelaide 17 21", "holdem"),
        under("christchurch 15", "holdem"),
    ],
)
def test_nothing_more_is_dealt_or_shown_once_one_player_is_left(rulebook, game):
    table = Table(sign(rulebook, game))
    before = len(table.every(facts.BoardDealt))
    table.then("p3 cbr 30; p1 f; p2 f")
    assert table.net == [-5, -10, 15]
    assert len(table.every(facts.BoardDealt)) == before
    assert not table.every(facts.Shown)
    assert play(rulebook, game, actions="p3 f; p1 f; d db 8c").status == "illegal"


@pytest.mark.parametrize(
    ("rulebook", "game", "cards", "clause"),
    [
        under("nsw 10.1", "holdem", "8c8d8h", "nsw 10.1"),
        under("canberra 9.5", "two-card-manila", "8c", "canberra 10.3"),
        under("adelaide 19", "holdem", "8c8d8h", "adelaide 42"),
    ],
)
def test_no_card_comes_until_the_raiser_has_answered_an_all_in(rulebook, game, cards, clause):
    actions = f"p3 cbr 30; p1 cbr 200; p2 f; d db {cards}"
    assert play(rulebook, game, actions=actions, stacks=(200, 500, 500)).refused == clause


@pytest.mark.parametrize(
    ("rulebook", "game", "deck", "hole", "clause"),
    [
        under("nsw 4.1", "holdem", 36, "As5s", "nsw 4.1"),
        under("nsw 4.1", "holdem", 52, "AsJk", "nsw 4.1"),
        under("canberra 2.1", "two-card-manila", 52, "AsKs AsQs", "canberra 2.2"),
        under("canberra 2.2", "two-card-manila", 44, "As3s", "canberra 2.2"),
        under("adelaide 4", "holdem", 52, "AsJk", "adelaide 7"),
        under("wa 2.1", "holdem", 32, "As6s", "wa 2.1"),
    ],
)
def test_a_card_that_the_deck_does_not_hold_is_refused(rulebook, game, deck, hole, clause):
    assert play(rulebook, game, deck=deck, hole=hole).refused == clause


@pytest.mark.parametrize(
    ("rulebook", "game", "before"),
    [under("nsw 22.3", "pineapple", "all cc"), under("nsw 23.4", "crazy-pineapple", "all cc; all cc")],
)
@pytest.mark.parametrize("discard", ["", "AsKs"])
def test_a_pineapple_discard_is_exactly_one_card(rulebook, game, before, discard):
    hand = play(rulebook, game, actions=f"{before}; p1 sd {discard}", hole="AsKsJs")
    assert hand.refused == {"pineapple": "nsw 22.3.3", "crazy-pineapple": "nsw 23.4.4"}[game]


@pytest.mark.parametrize(("rulebook", "game"), [under("nsw 22.3", "pineapple"), under("nsw 23.4", "crazy-pineapple")])
def test_all_in_players_still_discard_and_nobody_is_turned_up_first(rulebook, game):
    table = Table(sign(rulebook, game), "p3 cbr 1000; p1 cc; p2 f")
    assert table.turn == "p1: discard 1"
    assert not table.every(facts.Shown)
    assert [len(shown.at) for shown in table.then("to showdown").every(facts.Shown)] == [2, 2]
