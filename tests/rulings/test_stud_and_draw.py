"""Errors that only stud, draw and Pineapple can have."""

import pytest

from floorcall.cards import deck
from floorcall.engine import facts
from tests.rulings.live import (
    DEALT,
    board,
    dealing,
    faces,
    full_table,
    is_house_decision,
    live,
    muck,
    reshuffles,
    turned,
)
from tests.support.hands import under

SEVENTH = "all cc; all cc; all cc; all cc"


def stud(actions, game="seven-card-stud", **fields):
    return live("nsw", actions, game, "fixed-limit", **fields)


@pytest.mark.parametrize(
    ("rulebook", "game", "stub"), [under("nsw 26.18", "five-card-stud", 46), under("nsw 26.22", "seven-card-stud", 43)]
)
def test_early_stud_cards_are_reshuffled_after_the_betting(rulebook, game, stub):
    early = "p3 pb; p1 cc; d early-card Jd6d"
    assert (reshuffles(stud(early, game)), stud(early, game).next["player"]) == ([], "p2")
    hand = stud(f"{early}; to showdown", game)
    assert (reshuffles(hand), dealing(hand), hand.net) == ([(stub, "6d Jd")], "shuffle", [22, -11, -11])


@pytest.mark.clause("nsw 26.21")
def test_a_last_card_begun_with_too_few_left_is_shuffled_back_and_shared():
    table = full_table(8, 6)
    lines = stud(SEVENTH, **table).lines
    *before, shared = lines[lines.index(DEALT) + 1 :]
    hand = stud("; ".join([*before, "d short-stub", shared]), **table)
    assert (reshuffles(hand), dealing(hand)) == ([(4, "")], "shuffle 1")
    assert ({len(cards) for cards in hand.state.hole}, hand.state.phase) == ({6}, "bet")


@pytest.mark.clause("nsw 26.1")
def test_boxed_cards_that_exhaust_the_deck_void_the_hand():
    table = full_table(6, 5, 32)
    first, second = deck(32)[30:]
    assert stud(f"d boxed {first}; d boxed {second}; to showdown", "five-card-stud", **table).status == "complete"
    hand = stud(f"d boxed {first}; d boxed {second}; d boxed ??; to showdown", "five-card-stud", **table)
    assert (hand.status, hand.stacks, hand.clauses[-1]) == ("void", [1000] * 6, "nsw 26.14")


@pytest.mark.clause("nsw 26.23")
def test_if_the_first_seventh_card_is_exposed_all_go_up_and_the_opener_is_unchanged():
    hole = "AsTsAh4d5c9s2d 8sThKh4c5d9hKs 8dTc8h4h5s9c2s"  # p2's last card would make the best board
    hand = stud(f"{SEVENTH}; d exposes p1 2d", hole=hole)
    assert (turned(hand), hand.next["player"]) == ("2d Ks 2s", "p1")


@pytest.mark.clause("nsw 26.23")
@pytest.mark.parametrize(
    ("actions", "net"),
    [
        ("d exposes p3 2s plays-on; p1 cbr 20; all cc", [-31, -31, 62]),
        ("d exposes p3 2s all-in; p1 cbr 20; all cc", [9, -31, 22]),
        ("p1 cbr 20; p2 cc; d exposes p3 2s plays-on", [9, -31, 22]),
    ],
)
def test_a_later_seventh_card_exposed_lets_its_owner_be_all_in(actions, net):
    hole = "AsTsAh4d5c9s2d KsThKh4c5d9h2h 8s8d8h4h5s9c2s"
    assert stud(f"{SEVENTH}; {actions}", hole=hole).net == net


@pytest.mark.parametrize("rulebook", [under("nsw 26.23")])
def test_a_fold_does_not_make_the_second_seventh_card_the_first(rulebook):
    assert turned(stud(f"{SEVENTH}; p1 says fold; d exposes p2 2h all-in")) == "2h"


@pytest.mark.clause("nsw 26.15")
@pytest.mark.parametrize(("choice", "order"), [("seen", [2, 0, 1]), ("unseen", [0, 1, 2])])
def test_replacements_dealt_to_the_wrong_player(choice, order):
    hand = live("nsw", f"all cc; p1 sd 4d5c; p2 sd 4c; p3 sd 4h5s9c; d misdirected p3 {choice}", "draw-blind")
    drawn = hand.every(facts.Dealt)[3:]
    assert [fact.player for fact in drawn] == order
    assert [at for fact in drawn for at in fact.at] == list(range(15, 21))  # in turn, off the top
    assert [len(cards) for cards in hand.state.hole] == [5, 5, 5]


DISCARDS = "p1 sd 4d; p2 sd 4c; p3 sd 4h"
PINEAPPLES = [("pineapple", "all cc", "Jd Td 8d"), ("crazy-pineapple", "all cc; all cc", "Jd")]


@pytest.mark.clause("nsw 26.35")
@pytest.mark.parametrize(("game", "before", "cards"), PINEAPPLES)
def test_a_missed_discard_is_made_before_the_next_cards(game, before, cards):
    missed = f"{before}; {DISCARDS}; d missed-discard p2"
    assert live("nsw", missed, game).turn == "p2: discard 1"
    hand = live("nsw", f"{missed}; p2 sd Kh; d db {cards}", game)
    assert (faces(hand, hand.state.hole[1]), reshuffles(hand), hand.next["player"]) == ("Ks 4c", [], "p1")


@pytest.mark.clause("nsw 26.35")
@pytest.mark.parametrize(("game", "before", "cards"), PINEAPPLES)
def test_cards_dealt_over_a_missed_discard_are_dealt_again(game, before, cards):
    missed = f"{before}; {DISCARDS}; d db {cards}; p1 cbr 20; d missed-discard p2"
    waiting = live("nsw", missed, game)
    assert (waiting.turn, "Jd" in board(waiting), waiting.stacks) == ("p2: discard 1", False, [990, 990, 990])
    hand = live("nsw", f"{missed}; p2 sd 4c; to showdown", game, board="Qc9d7h3s2c6dJh5s")
    assert [seen for _, seen in reshuffles(hand)] == [" ".join(sorted(cards.split()))]
    assert hand.net == [20, -10, -10]


@pytest.mark.clause("nsw 26.35")
@pytest.mark.parametrize(("game", "before"), [case[:2] for case in PINEAPPLES])
def test_a_missed_discard_is_a_dead_hand_after_substantial_action(game, before):
    hand = live("nsw", f"{before}; {DISCARDS}; p1 cbr 20; p2 cc; d missed-discard p1; to showdown", game)
    assert (hand.net, "As Ah" in muck(hand)) == ([-30, 60, -30], True)


def test_wa_is_silent_on_an_early_stud_card():
    assert is_house_decision(live("wa", f"{DEALT}; d early-card Jd", "five-card-stud", "fixed-limit"))


@pytest.mark.parametrize(
    ("rulebook", "game"), [under("nsw 10.3 16.3", "five-card-stud"), under("nsw 10.3 17.3", "seven-card-stud")]
)
@pytest.mark.parametrize("gives_up", ["p3 says fold", "p3 times out", "d touches-muck p3"])
def test_the_low_card_who_gives_up_still_pays_the_bring_in_and_nobody_else_is_forced(rulebook, game, gives_up):
    hand = live(rulebook, gives_up, game, "fixed-limit")
    assert (hand.state.live, hand.turn) == ([0, 1], "p1: fold, call 10, raise 20")
    assert live(rulebook, f"{gives_up}; p1 f", game, "fixed-limit").net == [-1, 12, -11]
