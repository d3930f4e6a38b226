"""Chips that leave a stack, declared players, stakes out of range, and freeze-outs."""

import pytest

from floorcall.room.live import commands as c
from floorcall.rulings import Awards
from tests.support.live import refusal, seat_guest

RANGE = {"blinds": (1, 2), "min_buy_in": 100, "max_buy_in": 500}


@pytest.mark.clause("nsw 8.7", "adelaide 35a", "adelaide 35b")
@pytest.mark.parametrize("book", ["nsw", "adelaide"])
def test_a_stack_pays_the_house_for_a_purchase_but_only_between_hands(live, book):
    live.open(book, stacks=(200,) * 3)
    live.do(c.RemoveChips(0, 12, why="Coffee"))
    assert (live.stacks()[0], live.ledger()["house/purchases"], live.last_act().why) == (188, 1200, "Coffee")
    assert refusal(live.do, c.RemoveChips(0, 189))[0] == "amount"
    live.start()
    assert refusal(live.do, c.RemoveChips(0, 12))[0] == "table-stakes"


@pytest.mark.clause("nsw 8.7")
def test_in_nsw_a_manager_may_let_chips_go_for_anything_else(live):
    live.open(stacks=(200,) * 3)
    pocket = c.RemoveChips(0, 50, purchase=False)
    assert refusal(live.do, pocket, by="supervisor") == ("needs-floor", "nsw 8.7")
    live.do(pocket, by="manager")
    assert (live.stacks()[0], live.ledger()["live"]) == (150, 55000)


@pytest.mark.clause("adelaide 35a", "christchurch 7")
@pytest.mark.parametrize(("book", "purchase"), [("adelaide", False), ("christchurch", True)])
def test_elsewhere_chips_stay_on_the_table(live, book, purchase):
    live.open(book, stacks=(200,) * 3)
    assert refusal(live.do, c.RemoveChips(0, 50, purchase), by="manager")[0] == "table-stakes"


@pytest.mark.clause("canberra 14.3")
def test_a_player_who_plays_on_below_the_minimum_is_declared(live):
    live.open("canberra", stacks=(200,) * 3, **RANGE)
    live.do(c.SetStack(0, 60))
    live.do(c.SetStack(1, 60))
    assert live.prompts()["Ann tops up to 100 now, or becomes a declared player."] == "canberra 14.3"
    assert refusal(live.do, c.Buy(1, 20))[0] == "buy-in"
    live.do(c.Buy(1, 40))
    live.quick_hand()
    assert [seat.declared for seat in live.view().seats] == [True, False, False]
    assert refusal(live.do, c.Buy(0, 200)) == ("declared", "canberra 14.3")
    live.do(c.SetStack(0, 0))
    assert "Ann was declared, and must leave the table." in live.prompts()


@pytest.mark.clause("canberra 14.3")
def test_a_declared_player_stays_declared_in_later_hands(live):
    live.open("canberra", stacks=(200,) * 3, **RANGE)
    live.do(c.SetStack(0, 60))
    live.quick_hand()
    live.do(c.SetStack(0, 150))
    live.quick_hand()
    assert refusal(live.do, c.Buy(0, 50)) == ("declared", "canberra 14.3")


def correct(live, name, stake):
    live.tap(c.CheckStake, live.player(name), stake, by="supervisor")
    return live.hand.cards.players[live.player(name)]


@pytest.mark.clause("nsw 8.2.1")
@pytest.mark.parametrize(("stake", "plays"), [(60, 100), (800, 500)])
def test_before_substantial_action_a_stake_is_brought_into_range(live, stake, plays):
    live.open(stacks=(200, 200, None), **RANGE).start()
    assert correct(live, "Cy", stake).stack == plays
    assert live.last_act().clause == "nsw 8.2.1"


@pytest.mark.clause("nsw 8.2.1")
def test_one_players_action_is_not_too_late_for_a_short_stake_to_be_made_up(live):
    live.open(stacks=(200,) * 3, **RANGE).start()
    live.play("call")
    assert correct(live, "Cy", 60).stack == 100 - 2


@pytest.mark.clause("nsw 8.2.1")
def test_after_it_a_short_stake_plays_the_hand_out_and_must_then_be_made_up(live):
    live.open(stacks=(200,) * 3, **RANGE).start()
    live.play("call", "call")
    assert correct(live, "Cy", 60).stack == 58
    live.play(10, "fold", "fold")
    assert (live.view().next_hand.seats, live.ledger()["live"]) == ([0, 1], 46000)
    assert live.prompts()["Cy needs 100 to be dealt in again."] == "nsw 8.2.1"
    live.do(c.Buy(2, 42))
    assert 2 in live.view().next_hand.seats


@pytest.mark.clause("nsw 8.2.1")
def test_after_it_a_stake_above_the_maximum_is_cut_and_wagers_beyond_it_go_back(live):
    live.open(stacks=(200, None, None), **RANGE).start()
    live.play(700, "fold", "call")
    live.deal()
    cy = correct(live, "Cy", 800)
    assert (cy.status, live.hand.cards.pot) == ("all-in", 1001)


@pytest.mark.clause("nsw 8.2.1")
def test_a_hand_that_is_over_stands(live):
    live.open(**RANGE).start()
    live.play("fold", "fold")
    assert refusal(correct, live, "Cy", 800) == ("hand-over", "nsw 8.2.1")


def knock_out(live, winner, loser):
    live.start()
    while turn := live.hand.turn:
        name = live.hand.names[turn.player]
        live.play("fold" if name not in (winner, loser) else "call" if turn.call > 10 else turn.most)
    while live.hand.dealing:
        live.deal()
    live.enter(Awards((live.player(winner),)))


@pytest.mark.clause("nsw 8.10")
def test_a_freeze_out_is_played_to_one_winner_with_rising_blinds(live):
    live.open(stacks=(100,) * 4, blinds=(1, 2))
    live.do(c.Unseat(3))
    live.do(c.FreezeOut(agreed=True), by="manager")
    for barred in (seat_guest(3, "Di", 100), c.Buy(0, 50), c.RemoveChips(0, 5), c.Unseat(0)):
        assert refusal(live.do, barred) == ("freeze-out", "nsw 8.10")
    knock_out(live, "Ann", "Cy")
    assert "The blinds rise to 3/4." in live.prompts()
    knock_out(live, "Ann", "Bo")
    assert (live.view().sign.blinds, live.stacks()) == ((3, 4), [300, 0, 0, None])
    assert "Ann wins the freeze-out." in live.prompts()
    live.do(c.Buy(1, 100))
    assert live.view().sign.blinds == (1, 2)


@pytest.mark.clause("nsw 8.10")
def test_the_blinds_of_a_freeze_out_rise_again_with_each_player_who_goes_out(live):
    live.open(stacks=(100,) * 4, blinds=(1, 2))
    live.do(c.FreezeOut(agreed=True), by="manager")
    knock_out(live, "Ann", "Cy")
    knock_out(live, "Ann", "Di")
    assert "The blinds rise to 5/6." in live.prompts()


@pytest.mark.clause("nsw 8.10")
def test_nobody_sits_out_the_blinds_of_a_freeze_out_unless_a_supervisor_allows_it(live):
    live.open(stacks=(100,) * 3, blinds=(1, 2))
    live.do(c.FreezeOut(agreed=True), by="manager")
    assert refusal(live.do, c.SitOut(0, True)) == ("freeze-out", "nsw 8.10")
    live.do(c.SitOut(0, True), by="supervisor")
    assert 0 not in live.view().next_hand.seats
    live.do(c.SitOut(0, False))
    assert 0 in live.view().next_hand.seats


@pytest.mark.clause("nsw 8.10")
@pytest.mark.parametrize(
    ("book", "stacks", "by", "agreed"),
    [
        ("nsw", (100, 120), "manager", True),
        ("nsw", (100, 100), "supervisor", True),
        ("nsw", (100, 100), "manager", False),
        ("adelaide", (100, 100), "manager", True),
    ],
)
def test_a_freeze_out_needs_its_rule_equal_stacks_a_manager_and_consent(live, book, stacks, by, agreed):
    live.open(book, stacks=stacks)
    assert refusal(live.do, c.FreezeOut(agreed), by=by)[0] == "freeze-out"


@pytest.mark.clause("canberra 4.4")
def test_in_canberra_no_chips_leave_a_stack_during_a_hand(live):
    live.open("canberra", stacks=(200,) * 3).start()
    assert refusal(live.do, c.RemoveChips(0, 12), by="manager") == ("table-stakes", "canberra 14.1")
