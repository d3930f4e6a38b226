import pytest

from floorcall.room.live import commands as c
from tests.support.live import refusal, seat_guest

RANGE = {"min_buy_in": 100, "max_buy_in": 500}


def test_chips_come_to_the_table_and_leave_it_through_the_ledger(live):
    live.open(stacks=(200, 300, None))
    live.do(c.Buy(0, 50))
    live.do(c.Buy(2, 100))
    assert live.stacks() == [250, 300, None]
    live.do(c.Unseat(0))
    live.do(c.Unseat(2, cash_out=75))
    assert live.ledger() == {"cage/guest": -32500, "live": 32500}


def test_a_count_of_a_stack_moves_no_money(live):
    live.open(stacks=(200, 200))
    live.do(c.SetStack(0, 150))
    assert live.ledger()["live"] == 40000


def test_a_player_who_folds_and_goes_takes_only_what_is_behind(live):
    live.open(stacks=(200,) * 3).start()
    live.play(20, 60, "call", "fold")
    live.do(c.Unseat(2))
    assert live.ledger()["live"] == 60000 - 18000


@pytest.mark.parametrize(
    "book",
    [
        pytest.param(book, marks=pytest.mark.clause(clause))
        for book, clause in (("nsw", "nsw 8.4"), ("canberra", "canberra 4.3"), ("adelaide", "adelaide 30"))
    ],
)
def test_a_buy_in_below_the_minimum_is_refused(live, book):
    live.open(book, stacks=(None,) * 3, **RANGE).do(c.Unseat(0))
    assert refusal(live.do, seat_guest(0, "Ann", 99), by="supervisor")[0] == "buy-in"
    live.do(seat_guest(0, "Ann", 100), by="supervisor")
    assert live.stacks()[0] == 100


@pytest.mark.clause("adelaide 34")
def test_a_top_up_may_not_take_a_stack_past_the_maximum(live):
    live.open("adelaide", stacks=(400, 400), **RANGE)
    assert refusal(live.do, c.Buy(0, 101))[0] == "buy-in"
    live.do(c.Buy(0, 100))
    assert live.stacks() == [500, 400]


@pytest.mark.parametrize(
    "book",
    [
        pytest.param(book, marks=pytest.mark.clause(clause))
        for book, clause in (
            ("nsw", "nsw 8.7"),
            ("canberra", "canberra 4.4"),
            ("adelaide", "adelaide 33"),
            ("christchurch", "christchurch 7"),
        )
    ],
)
def test_no_chips_are_added_during_a_hand(live, book):
    live.open(book, stacks=(200, 200)).start()
    assert refusal(live.do, c.Buy(0, 50))[0] == "table-stakes"


@pytest.mark.clause("adelaide 60a")
def test_in_adelaide_only_a_supervisor_gives_a_seat_at_the_console(live):
    live.open("adelaide").do(c.Unseat(2))
    for command in (seat_guest(2, "Zed"), c.MoveSeat(0, 2)):
        assert refusal(live.do, command) == ("not-allowed", "adelaide 60a")
    live.do(c.CallFloor("A player would like seat 3.", "seat"))
    assert live.view().summary.call.clause == "adelaide 60a"
    live.do(seat_guest(2, "Zed"), by="supervisor")
    assert live.view().seats[2].name == "Zed"


@pytest.mark.clause("wa 5.1")
def test_a_guest_is_seated_only_once_their_age_is_checked_and_the_check_is_recorded(live):
    live.open("wa").do(c.Unseat(2))
    assert refusal(live.do, c.Seat(2, "Zed")) == ("age-unchecked", "wa 5.1")
    live.do(c.Seat(2, "Zed", age_checked=True))
    act = live.last_act()
    assert (act.what, act.after) == ("Table 1: seated the guest Zed", "Seat 3, confirmed to be 18 or over")


def test_a_dealer_seats_anybody_at_a_practice_table(live):
    live.open("adelaide", practice=True).do(c.Unseat(2))
    live.do(c.Seat(2, "Zed"))
    assert live.view().seats[2].name == "Zed"
