"""An online event, as its tables see it."""

import pytest

from floorcall.rulebooks import Refusal, rules_for, terms_of
from floorcall.tournaments import commands as c
from tests.support.tournament_model import STACK, Event, clauses

REBUY = {"chips": STACK, "until_level": 1}


def bust_one(event, table):
    loser, winner, *_ = (each for each in event.orders(table).seats.values() if each.stack)
    event.report(table, stacks={loser.entrant: 0, winner.entrant: winner.stack + loser.stack})
    return loser.entrant


def test_an_ordinary_hand_need_not_be_reported():
    orders = Event(field=4, dealing="online").orders()
    assert (orders.deal, orders.report, orders.awaited) == (True, False, False)


def test_every_hand_is_reported_once_a_deal_could_be_made_on_the_stacks():
    assert Event(field=4, dealing="online", prizes={"deals": True}).orders().report


@pytest.mark.clause("adelaide 95")
@pytest.mark.clause("canberra 20.14")
@pytest.mark.parametrize("book", ["adelaide", "canberra"])
def test_chips_neither_appear_nor_vanish_in_a_hand(book):
    event = Event(book, 3, dealing="online")
    for stacks in ({1: 1001}, {1: 999}):
        with pytest.raises(Refusal, match="no hand can account for"):
            event.report(1, stacks=stacks)
    event.refuses(c.CountChips({1: 5}), "online")
    event.refuses(c.HandEnded(1, stacks={1: 0, 2: 2000}), "online")


def test_a_player_is_moved_as_soon_as_their_table_is_between_hands():
    event = Event(field=12, seats=6, dealing="online")
    bust_one(event, 1)
    bust_one(event, 1)
    assert (event.sizes, event.orders(2).awaited) == ([4, 6], True)
    event.report(2, played=False)
    assert (event.sizes, event.orders(2).deal) == ([5, 5], True)


def test_the_final_table_is_drawn_when_both_tables_have_finished_their_hands():
    event = Event(field=7, seats=6, dealing="online")
    opening = event.orders(1).opening
    bust_one(event, 1)
    assert (event.sizes, event.orders(1).deal) == ([3, 3], False)
    event.report(2)
    assert (event.sizes, event.orders(1).deal, event.orders(2)) == ([6], True, None)
    assert event.orders(1).opening != opening


def test_on_the_bubble_tables_wait_for_each_other_and_busts_tie():
    event = Event(field=6, seats=3, dealing="online", prizes={"percents": [40, 30, 10, 10, 10]})
    first = bust_one(event, 1)
    assert (event.orders(1).deal, event.orders(2).deal, event.places) == (False, True, {})
    second = bust_one(event, 2)
    assert (event.won, event.wall.clock.by_hand, event.orders(1).deal) == ({first: 30, second: 30}, False, True)


def test_seats_can_be_drawn_for_a_field_that_starts_on_the_bubble():
    event = Event(field=4, seats=2, dealing="online", start=False)
    event.do(c.DrawSeats(), c.CloseEntries("Everybody is here"))
    assert not event.t.clock.by_hand
    event.do(c.Start())
    assert event.t.clock.by_hand


def test_hand_for_hand_ends_when_an_elimination_round_bursts_the_bubble():
    event = Event(field=6, seats=3, dealing="online", prizes={"percents": [30, 25, 20, 15, 10]})
    event.do(c.AnnounceRound("elimination"))
    low, high, _ = event.at(1)
    event.report(1, stacks={low: STACK - 10, high: STACK + 10}, special=True)
    assert (event.t.left, event.t.clock.by_hand) == (5, True)
    event.report(2)
    assert (sorted(event.sizes), event.t.clock.by_hand) == ([2, 3], False)


def test_hand_for_hand_goes_on_if_the_director_began_it_in_the_money():
    event = Event(field=6, seats=3, dealing="online", prizes={"percents": [25, 25, 20, 15, 10, 5]})
    event.do(c.HandForHand(on=True))
    bust_one(event, 1)
    event.report(2)
    assert (event.t.left, event.t.clock.by_hand) == (5, True)


def test_chips_bought_during_a_hand_keep_a_player_in():
    event = Event(field=3, dealing="online", rebuy=REBUY)
    event.do(c.Rebuy(1))
    event.report(1, stacks={1: 0, 2: 2000}, issued={1: STACK, 2: STACK})
    assert (event.view.entrants[1].stack, event.view.entrants[1].offered_rebuy) == (STACK, False)


def test_a_rebuy_that_is_not_taken_lapses():
    event = Event(field=2, dealing="online", rebuy=REBUY)
    loser = bust_one(event, 1)
    event.wait(seconds=19)
    assert (event.orders().deal, event.places) == (False, {})
    event.wait(seconds=1)
    assert (event.places[loser], event.t.stage) == (2, "paid")


def test_a_disqualified_player_leaves_with_what_they_have_when_the_hand_ends():
    event = Event(field=3, dealing="online")
    event.do(c.Disqualify(1, "Collusion"))
    event.report(1, stacks={1: 400, 2: 1600})
    assert (event.chips, event.places) == (2600, {1: 3})


@pytest.mark.parametrize(
    ("book", "setting"),
    [
        pytest.param("adelaide", "all_in_face_up", marks=clauses("adelaide 87")),
        pytest.param("canberra", "commission", marks=clauses("canberra 20.1")),
    ],
)
def test_its_tables_play_by_tournament_rules_where_those_differ_from_a_cash_games(book, setting):
    sign = Event(book, 3).orders().sign
    here, cash = terms_of(sign).rules, rules_for(book, sign.game)
    assert getattr(here, setting).value != getattr(cash, setting).value
