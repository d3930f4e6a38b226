"""Charges for time and for sitting down, commission checks, and notice of a change to any charge."""

import pytest
from msgspec.structs import asdict, replace

from floorcall.room.live import commands as c
from floorcall.rulebooks import Commission, Refusal, TableSign, printed_sign, usual_sign
from tests.support.jackpots import Jackpot
from tests.support.live import refusal, seat_guest

MINUTE = 60_000
HOURLY = Commission(per_hour=20)


def charged(live, kind="time"):
    return live.ledger().get(f"house/{kind}", 0) // 100


def timed_game(live, book="nsw"):
    live.open(book, stacks=(200,) * 4, commission=HOURLY)
    live.do(c.Unseat(3))
    live.do(c.StartTime())


def test_an_empty_table_is_not_offered_the_start_of_its_time(live):
    live.open(stacks=(200, 200), commission=HOURLY)
    assert live.view().options.start_time
    for seat in range(2):
        live.do(c.Unseat(seat))
    assert not live.view().options.start_time


@pytest.mark.clause("nsw 3.3.3", "canberra 15.3", "adelaide 78d")
@pytest.mark.parametrize(
    ("book", "late", "part"),
    [("nsw", 30, 10), ("nsw", 31, 10), ("nsw", 29, 15), ("nsw", 59, 5), ("canberra", 45, 5), ("adelaide", 45, 20)],
)
def test_time_is_paid_in_advance_and_a_latecomer_pays_for_what_is_left(room, live, book, late, part):
    timed_game(live, book)
    assert (live.stacks(), charged(live)) == ([180, 180, 180, None], 60)
    room.now += late * MINUTE
    live.do(seat_guest(3, "Di", 200), by="supervisor")
    assert live.stacks() == [180, 180, 180, 200 - part]


@pytest.mark.clause("nsw 3.3.3")
def test_the_hour_is_charged_by_itself_to_those_away_too_and_is_not_refunded(room, live):
    timed_game(live)
    live.do(c.SitOut(2, True))
    room.now += 60 * MINUTE - 5000
    live.start()
    live.play("fold")
    room.wait(4999)
    assert charged(live) == 60
    room.wait(1)
    assert sorted(live.stacks()[:3]) == [159, 160, 161]
    room.now += 10 * MINUTE
    live.do(c.Unseat(2))
    assert (charged(live), live.ledger()["live"]) == (120, 32000)


def test_the_first_hand_starts_the_hours(live):
    live.open(stacks=(200,) * 3, commission=HOURLY)
    assert charged(live) == 0
    live.start()
    assert [player.stack + player.bet for player in live.hand.cards.players] == [180] * 3


def test_an_hour_that_falls_in_a_hand_is_collected_after_it(room, live):
    timed_game(live)
    live.start()
    room.now += 61 * MINUTE
    live.play("fold")
    assert charged(live) == 60
    live.play("fold")
    assert charged(live) == 120


def test_a_stack_too_short_for_the_charge_is_left_alone_and_cash_is_taken(room, live):
    timed_game(live)
    live.do(c.SetStack(0, 15))
    room.now += 60 * MINUTE
    live.do(c.SitOut(1, True))
    assert (live.stacks()[0], charged(live), live.ledger()["cage/guest"]) == (15, 120, -62000)


def test_hours_between_two_signs_that_charge_for_time_are_free(room, live):
    timed_game(live)
    hourly = live.view().sign
    for commission, minutes in ((Commission(), 300), (HOURLY, 0)):
        live.change_sign(TableSign(**asdict(hourly) | {"commission": commission}), agreed=True)
        live.quick_hand()
        room.now += minutes * MINUTE
    assert charged(live) == 2 * 3 * 20


def test_no_hour_is_charged_that_begins_at_closing_time(room, live):
    timed_game(live)
    room.now += 40 * MINUTE
    live.do(c.AnnounceClosing(20), by="supervisor")
    room.now += 22 * MINUTE
    live.do(c.Close())
    assert live.ledger() == {"cage/guest": -6000, "live": 0, "house/time": 6000}


@pytest.mark.clause("nsw 3.3.3", "adelaide 78f")
@pytest.mark.parametrize("book", ["nsw", "adelaide"])
def test_a_sitting_fee_is_taken_once(live, book):
    live.open(book, stacks=(200,) * 3, commission=Commission(sitting=5))
    live.do(c.Unseat(2))
    live.do(c.MoveSeat(0, 2), by="supervisor")
    live.do(c.Buy(1, 100))
    assert (live.stacks(), charged(live, "sitting")) == ([None, 295, 195], 15)


@pytest.mark.clause("wa 4.1")
def test_wa_charges_only_the_pot():
    with pytest.raises(Refusal, match="no time charge"):
        usual_sign("wa", "holdem", "no-limit", commission=HOURLY)


@pytest.mark.clause("adelaide 78b")
def test_the_jackpot_fee_comes_on_top_of_the_capped_percentage(live):
    Jackpot(live).open("adelaide", sign={"commission": Commission(percent=10, cap=10, jackpot=2)})
    live.quick_hand(500)
    assert live.hand.cards.commission == 12
    with pytest.raises(Refusal, match=r"at least 1\.00"):
        usual_sign("adelaide", "holdem", "no-limit", decimals=2, commission=Commission(percent=5, cap=500, jackpot=50))


@pytest.mark.clause("nsw 3.7", "nsw 3.10")
def test_a_check_is_worth_the_fee_and_pays_for_one_hand(live):
    live.open(stacks=(200,) * 3, commission=Commission(per_hand=2))
    live.do(c.SellChecks(2, 5))
    assert live.ledger()["cage/guest"] == -61000
    live.start()
    assert (live.view().seats[2].checks, live.stacks()) == (4, [197, 196, 200])


@pytest.mark.clause("nsw 3.8", "nsw 3.9")
def test_checks_are_no_chips_and_are_bought_back_at_their_table(live):
    live.open(stacks=(200,) * 3, commission=Commission(per_hand=2))
    live.do(c.SellChecks(0, 5))
    live.do(c.SellChecks(1, 5))
    assert live.stacks() == [200] * 3
    assert refusal(live.do, c.SellChecks(0, -6)) == ("checks", "nsw 3.10")
    live.do(c.SellChecks(0, -5))
    live.do(c.Unseat(1))
    assert live.ledger()["live"] == 40000


@pytest.mark.clause("nsw 3.10")
@pytest.mark.parametrize(("book", "fee"), [("nsw", 0), ("adelaide", 1)])
def test_checks_are_sold_only_where_there_is_a_fee_and_a_rule_for_them(live, book, fee):
    live.open(book, commission=Commission(per_hand=fee))
    assert refusal(live.do, c.SellChecks(0, 1))[0] == "checks"


@pytest.mark.clause("nsw 3.4", "adelaide 77")
@pytest.mark.parametrize("book", ["nsw", "adelaide"])
def test_a_new_charge_waits_three_hands_which_adelaide_lets_nobody_waive(live, book):
    live.open(book, commission=Commission(percent=10, cap=15)).quick_hand(240)
    lower = usual_sign(book, "holdem", "no-limit", commission=Commission(percent=10, cap=12))
    live.change_sign(lower, agreed=book == "adelaide")
    taken = [live.quick_hand(240) or live.hand.cards.commission for _ in range(4)]
    assert (taken, live.view().sign.commission.cap) == ([15, 15, 15, 12], 12)


@pytest.mark.clause("nsw 3.4", "nsw 3.5")
def test_with_everybodys_agreement_a_supervisor_may_drop_the_charge_at_once(live):
    live.open(commission=Commission(percent=10, cap=15)).quick_hand(240)
    free = replace(live.view().sign, commission=Commission())
    assert refusal(live.change_sign, free, by="dealer", agreed=True)[0] == "not-allowed"
    live.change_sign(free, agreed=True)
    live.quick_hand(240)
    assert live.hand.cards.commission == 0


@pytest.mark.clause("canberra 15.1")
def test_a_canberra_table_must_charge_unless_it_is_for_practice(live):
    assert refusal(live.open, "canberra", commission=Commission()) == ("commission", "canberra 15.1")
    assert live.open("canberra", commission=Commission(), practice=True).view().summary.practice


@pytest.mark.clause("nsw 3.2", "adelaide 77")
@pytest.mark.parametrize("book", ["nsw", "adelaide"])
def test_the_sign_shows_every_charge(book):
    charges = Commission(percent=10, cap=15, per_hand=1, per_hour=20, sitting=5)
    lines = printed_sign(usual_sign(book, "holdem", "no-limit", commission=charges)).lines
    words = " ".join(line.text for line in lines)
    assert all(part in words for part in ("10%", "15", "20", "hour", "hand", "5 ")), words


@pytest.mark.clause("canberra 15.1", "canberra 15.3")
def test_a_canberra_table_may_charge_by_the_hour_alone_and_collects_before_the_first_card(live):
    live.open("canberra", stacks=(200,) * 3, commission=HOURLY)
    assert live.stacks() == [200] * 3
    live.start()
    assert charged(live) == 60
