import pytest

from floorcall.tournaments import commands as c
from floorcall.tournaments.entrant import Seat
from tests.support.tournament_model import DEALER, STACK, Event, clauses


def together(event, *busts, cuts=None):
    event.do(c.KnockOut(tuple(c.Bust(*bust) for bust in busts), cuts or {}))


@pytest.mark.parametrize(
    "book",
    [pytest.param("nsw", marks=clauses("nsw 28.8.4")), pytest.param("canberra", marks=clauses("canberra 20.17"))],
)
def test_places_are_the_order_of_going_out_in_reverse(book):
    event = Event(book, 4)
    event.knock_out(2, 4)
    assert event.places == {2: 4, 4: 3}
    event.knock_out(1)
    assert (event.places, event.t.stage) == ({3: 1, 1: 2, 4: 3, 2: 4}, "finished")


@pytest.mark.clause("nsw 28.8.3")
def test_nsw_ranks_by_starting_stack_and_then_by_cards_until_they_differ():
    event = Event("nsw", 5)
    together(event, (1, 500), (2, 500), (3, 900, 100), cuts={1: ("Kh", "2c"), 2: ("Ks", "Ad")})
    assert event.places == {3: 3, 2: 4, 1: 5}


@pytest.mark.clause("canberra 20.19")
def test_canberra_ranks_by_chips_put_in_and_equals_share():
    event = Event("canberra", 4)
    together(event, (1, 900, 400), (2, 500), (3, 500))
    assert (event.places, event.won) == ({4: 1, 2: 2, 3: 2, 1: 4}, {4: 200, 2: 100, 3: 100})


@pytest.mark.clause("adelaide 104c")
def test_adelaide_puts_the_first_of_equal_all_ins_higher():
    event = Event("adelaide", 4)
    together(event, (2, 500), (1, 500))
    assert event.places == {2: 3, 1: 4}


@pytest.mark.clause("adelaide 104c")
def test_adelaide_puts_the_nearer_to_a_button_higher_across_tables():
    event = Event("adelaide", 8, seats=4)
    event.do(c.SetButton(Seat(1, 2)), c.SetButton(Seat(2, 2)))
    far, near = event.at(1, 4), event.at(2, 3)
    together(event, (far, 500), (near, 500))
    assert event.places == {near: 7, far: 8}


@pytest.mark.clause("adelaide 104c")
def test_adelaide_cuts_cards_between_equal_all_ins_that_are_as_near_to_their_buttons():
    event = Event("adelaide", 8, seats=4)
    event.do(c.SetButton(Seat(1, 2)), c.SetButton(Seat(2, 2)))
    low, high = event.at(1, 3), event.at(2, 3)
    together(event, (low, 500), (high, 500), cuts={low: ("4d",), high: ("Kh",)})
    assert event.places == {high: 7, low: 8}


def test_the_last_knock_out_is_corrected_by_changing_places():
    event = Event(field=2)
    event.knock_out(1)
    assert "changes places" in event.refuses(c.Reinstate(1, "Wrong name"), "stage")
    event.do(c.Reinstate(1, "Wrong name", instead=2))
    assert event.places == {1: 1, 2: 2}


def test_usually_players_out_at_different_tables_tie_whatever_their_stacks():
    event = Event(field=4, seats=2)
    first, second = event.at(1, 1), event.at(2, 1)
    together(event, (first, 900), (second, 100))
    assert (event.won, event.view.rankings) == ({first: 40, second: 40}, [])


def test_an_elimination_that_cannot_be_right_is_refused():
    event = Event(field=3)
    event.refuses(c.KnockOut((c.Bust(1), c.Bust(2))), "began")
    event.refuses(c.KnockOut((c.Bust(1, 5), c.Bust(1, 5))), "twice")
    event.refuses(c.KnockOut(tuple(c.Bust(each, 5) for each in (1, 2, 3))), "no-winner")
    event.refuses(c.KnockOut((c.Bust(9),)), "no-entrant")
    assert event.wall.left == 3


@pytest.mark.clause("nsw 28.7.10")
def test_a_player_with_no_chips_is_out_unless_entitled_to_rebuy():
    event = Event("nsw", 4, dealing="console", rebuy={"chips": STACK, "until_level": 1})
    event.report(1, out=(c.Bust(1),))
    assert (event.view.entrants[1].offered_rebuy, event.places) == (True, {})
    event.wait(minutes=20)
    event.report(1, out=(c.Bust(2),))
    assert event.places == {1: 4, 2: 3}


@pytest.mark.clause("nsw 28.7.10")
def test_a_player_who_has_had_every_rebuy_is_out_while_others_may_still_buy():
    event = Event("nsw", 4, dealing="console", rebuy={"chips": STACK, "until_level": 1, "most": 1})
    event.do(c.Rebuy(1, 0))
    event.report(1, out=(c.Bust(1),))
    assert event.places == {1: 4}


@pytest.mark.parametrize(
    "book",
    [pytest.param("nsw", marks=clauses("nsw 28.8.3")), pytest.param("canberra", marks=clauses("canberra 20.19"))],
)
def test_players_out_at_two_tables_are_ranked_and_do_not_share(book):
    event = Event(book, 8, seats=4)
    short, deep = event.at(1)[0], event.at(2)[0]
    together(event, (short, 400), (deep, 500))
    assert event.places == {deep: 7, short: 8}


@pytest.mark.clause("adelaide 104c")
def test_adelaide_ranks_by_the_all_in_and_not_by_the_stack():
    event = Event("adelaide", 5)
    together(event, (1, 900, 400), (2, 500))
    assert event.places == {2: 4, 1: 5}


def test_putting_a_player_back_renumbers_those_who_went_out_since():
    event = Event(field=6)
    seat = event.seat(1)
    event.knock_out(1, 2, 3)
    event.refuses(c.Reinstate(1, "Misheard"), "not-allowed", member=DEALER)
    event.do(c.Reinstate(1, "Misheard"))
    assert (event.seat(1), event.places, event.chips) == (seat, {2: 6, 3: 5}, 6 * STACK)


def test_a_player_put_back_after_a_reserve_took_the_seat_heads_the_queue():
    event = Event(field=5, seats=3, tables=1)
    event.knock_out(1)
    event.do(c.Reinstate(1, "Misheard"))
    assert event.view.waiting == [1, 5]


def test_the_wrong_runner_up_is_corrected_until_the_prizes_are_paid():
    event = Event(field=3)
    event.knock_out(3, 1)
    event.do(c.Reinstate(1, "Names swapped", instead=2), c.PayPrizes())
    assert event.places == {1: 1, 2: 2, 3: 3}
    event.refuses(c.Reinstate(2, "Again", instead=1), "stage")


@pytest.mark.clause("nsw 28.5.8")
def test_an_elimination_round_is_announced_first_and_takes_the_lowest_stack():
    event = Event("nsw", 4)
    stacks = {1: 2000, 2: 1400, 3: 300, 4: 300}
    hand = c.HandEnded(1, stacks=stacks, special=True, cuts={3: ("9c",), 4: ("Td",)})
    event.refuses(hand, "unannounced")
    event.do(c.AnnounceRound("elimination"), c.HandEnded(1, stacks=stacks))
    assert event.places == {}
    event.do(hand)
    assert (event.places, event.chips, event.orders().special) == ({3: 4}, 3700, None)


@pytest.mark.clause("nsw 28.5.7")
def test_a_bonus_round_is_announced_first_and_its_chips_go_to_the_winner():
    event = Event("nsw", 4, special_rounds=[{"kind": "bonus", "level": 2, "chips": 500}])
    hand = c.HandEnded(1, special=True, winners=(2,))
    event.refuses(hand, "unannounced", "nsw 28.5.7")
    event.wait(minutes=20)
    event.do(hand)
    assert (event.view.entrants[2].stack, event.chips) == (1500, 4500)
