import pytest

from floorcall.tournaments import commands as c
from tests.support.tournament_model import STACK, Event, clauses


def barred(event, entrant):
    return event.orders().seats[event.seat(entrant).number].barred


@pytest.mark.clause("adelaide 111")
def test_penalties_come_from_the_rulebooks_menu():
    event = Event("adelaide", 4)
    assert "5, 10, 15, 20 or 30" in event.refuses(c.Penalise(1, "minutes", "Abuse", 7), "penalty", "adelaide 111")
    event.refuses(c.Penalise(1, "hands", "Abuse", 6), "penalty")
    event.refuses(c.Penalise(1, "rounds", "Abuse", 4), "penalty")
    event.do(c.Penalise(1, "warning", "Abuse"))
    assert not barred(event, 1)


@pytest.mark.clause("adelaide 99")
@pytest.mark.clause("adelaide 111a")
def test_a_time_penalty_is_recorded_with_its_reason_and_does_not_run_in_a_break():
    event = Event("adelaide", 4)
    event.do(c.Penalise(1, "minutes", "Soft play", 5), c.Penalise(2, "minutes", "Soft play", 5))
    assert (event.last_act.who, event.last_act.why) == ("Dee", "Soft play")
    event.do(c.CallBreak(10))
    event.wait(minutes=14)
    assert [barred(event, each) for each in (1, 2, 3)] == [True, True, False]
    event.wait(minutes=1)
    assert not barred(event, 1)


def test_a_hand_begun_before_the_penalty_does_not_count_towards_it():
    event = Event(field=4, dealing="online")
    event.do(c.Penalise(1, "hands", "Abuse", 1))
    event.report(1, sat_out=())
    assert barred(event, 1)
    event.report(1, sat_out=(1,))
    assert not barred(event, 1)


@pytest.mark.parametrize(
    "ground",
    [
        pytest.param("breach", marks=clauses("nsw 28.5.11", "nsw 28.9.4")),
        pytest.param("adding-chips", marks=clauses("nsw 28.7.5")),
        pytest.param("refusing-to-post", marks=clauses("nsw 28.7.4")),
        "ejected",
    ],
)
def test_the_disqualified_lose_their_chips_their_money_and_any_prize(ground):
    event = Event("nsw", 4, entry={"late_until_level": 1, "re_entries": 1})
    event.knock_out(4)
    event.refuses(c.Disqualify(1, "Seen", ground, refund_fee=True), "no-refund")
    event.do(c.Disqualify(1, "Seen", ground, stack=1500))
    assert event.chips == 2500
    event.refuses(c.Enter("P1", "p1"), "disqualified")
    event.knock_out(3)
    event.do(c.PayPrizes())
    assert (event.won, event.places[1], event.cents("cage/p1")) == ({2: 200, 3: 120, 4: 80}, 4, -110_00)


@pytest.mark.clause("christchurch 48")
def test_an_ejected_player_keeps_the_next_prize_only_if_already_in_the_money():
    event = Event("christchurch", 4)
    event.do(c.Disqualify(1, "Drunk", "ejected"), c.Disqualify(2, "Drunk", "ejected"))
    assert (event.won, event.chips) == ({2: 80}, 2 * STACK)


@pytest.mark.parametrize(
    ("book", "status", "chips"),
    [
        pytest.param("nsw", "out", 2000, marks=clauses("nsw 28.7.7")),
        pytest.param("adelaide", "seated", 2700, marks=clauses("adelaide 94")),
    ],
)
def test_hidden_chips_cost_the_chips_or_the_seat(book, status, chips):
    event = Event(book, 3)
    event.do(c.HiddenChips(1, 300))
    assert (event.view.entrants[1].status, event.chips) == (status, chips)


@pytest.mark.clause("adelaide 111b")
def test_a_no_show_has_three_levels_to_come():
    event = Event("adelaide", 3)
    event.wait(minutes=59)
    event.refuses(c.Disqualify(1, "Gone home", "no-show"), "too-soon", "adelaide 111b")
    event.wait(minutes=1)
    event.do(c.Disqualify(1, "Gone home", "no-show"))
    assert event.chips == 2 * STACK


@pytest.mark.clause("nsw 28.5.10")
def test_an_absent_player_stays_dealt_in_until_disqualified_and_may_have_the_fee_back():
    event = Event("nsw", 3)
    event.do(c.MarkAway(1))
    assert event.orders().seats[event.seat(1).number].away
    event.do(c.Disqualify(1, "Taken ill", "no-show", refund_fee=True))
    assert (event.cents("cage/p1"), event.wall.pool_cents) == (-100_00, 300_00)


@pytest.mark.clause("canberra 20.9")
@pytest.mark.clause("canberra 20.10")
def test_a_no_show_is_refunded_only_if_a_reserve_takes_the_seat_before_the_start():
    event = Event("canberra", 5, start=False, seats=4, tables=1)
    event.do(c.DrawSeats())
    seat = event.seat(1)
    event.do(c.Disqualify(1, "Not here", "no-show"), c.Start(), c.Disqualify(2, "Not here", "no-show"))
    assert (event.seat(5), event.cents("cage/p1"), event.cents("cage/p2")) == (seat, 0, -110_00)
    assert event.wall.pool_cents == 400_00


@pytest.mark.clause("adelaide 109")
@pytest.mark.parametrize(("minor", "runner_up", "crown"), [(False, 200_00, 0), (True, 120_00, 200_00)])
def test_an_ineligible_winners_prize_passes_down_but_a_minors_goes_to_the_crown(minor, runner_up, crown):
    event = Event("adelaide", 4)
    event.knock_out(4, 3, 2)
    event.do(c.PayPrizes(), c.RuleIneligible(1, "Found afterwards", minor))
    assert (event.cents("cage/p1"), event.cents("cage/p2") + 110_00) == (-110_00, runner_up)
    assert (event.cents("crown"), event.cents("tournament/t/pool")) == (crown, 0)


@pytest.mark.clause("adelaide 111")
def test_a_penalty_may_be_of_as_many_hands_as_make_whole_rounds():
    event = Event("adelaide", 7)
    assert "3, 5, 7, 10, 14, 15, 20 or 21 hands" in event.refuses(c.Penalise(1, "hands", "Abuse", 8), "penalty")
    event.do(c.Penalise(1, "hands", "Abuse", 14))
    assert event.view.entrants[1].penalty_hands == 14


@pytest.mark.clause("christchurch 48")
def test_somebody_ejected_on_the_bubble_wins_nothing_even_if_a_place_falls_vacant():
    event = Event("christchurch", 5)
    event.knock_out(5)
    event.do(c.Disqualify(4, "Drunk", "ejected"), c.Disqualify(3, "Collusion"))
    event.knock_out(2)
    assert event.won == {1: 250, 2: 150, 5: 100}


@pytest.mark.clause("canberra 20.10")
def test_a_no_show_is_not_refunded_unless_a_reserve_takes_the_seat():
    event = Event("canberra", 4, start=False)
    event.do(c.DrawSeats())
    event.refuses(c.Disqualify(1, "Not here", "no-show"), "too-soon")
    assert event.wall.pool_cents == 400_00


@pytest.mark.clause("adelaide 111")
def test_in_adelaide_not_even_a_no_show_has_the_fee_back():
    event = Event("adelaide", 3)
    event.wait(minutes=60)
    event.refuses(c.Disqualify(1, "Gone home", "no-show", refund_fee=True), "no-refund", "adelaide 111")


@pytest.mark.clause("adelaide 111")
@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_a_penalty_of_rounds_is_a_hand_for_each_player_at_the_table_the_offender_included(rounds):
    event = Event("adelaide", 7)
    event.do(c.Penalise(1, "rounds", "Abuse", rounds))
    assert event.view.entrants[1].penalty_hands == 7 * rounds


@pytest.mark.clause("adelaide 111")
@pytest.mark.parametrize("minutes", [10, 15])
def test_a_time_penalty_lasts_as_long_as_was_given(minutes):
    event = Event("adelaide", 4)
    event.do(c.Penalise(1, "minutes", "Abuse", minutes))
    event.wait(minutes=minutes - 1)
    assert barred(event, 1)
    event.wait(minutes=1)
    assert not barred(event, 1)
