"""The desk, the charges, the blinds, the jackpots and the books, taken together."""

import pytest

from floorcall.room.books.journal import Heading
from floorcall.room.lists.breaking import Break
from floorcall.room.live import commands as c
from floorcall.rulebooks import Commission
from tests.support.desk import MINUTE_MS
from tests.support.jackpots import royal
from tests.support.live import refusal, seat_guest

HOURLY = Commission(per_hour=20)


def timed(desk, book, players, **options):
    table = desk.open(book, players, commission=HOURLY, **options)
    desk.console(table).do(c.StartTime())
    return table


def owes(desk, name, table):
    return desk.table(table).seats[desk.names(table).index(name)].owes


def break_game(desk, table, *names):
    order = Break([desk.leaving(name, table) for name in names], deck_checked=True)
    desk.call(desk.service.seats.break_game(desk.member("supervisor"), table, order))


@pytest.mark.clause("nsw 3.3.3")
@pytest.mark.parametrize(
    ("book", "ordered", "stack"), [("nsw", True, 180), ("nsw", False, 170), ("adelaide", False, 180)]
)
def test_whether_a_paid_hour_follows_a_player_to_another_table(room, desk, book, ordered, stack):
    _, there = timed(desk, book, "Ann Bo"), timed(desk, book, "Cy")
    room.now += 30 * MINUTE_MS
    desk.move("Ann", there, 2, ordered=ordered)
    room.restart()
    assert desk.stack("Ann", there) == stack
    room.now += 30 * MINUTE_MS
    desk.away("Cy", there)
    assert desk.stack("Ann", there) == stack - 20


@pytest.mark.clause("adelaide 66a")
def test_a_player_whom_the_floor_moves_may_be_short_and_owes_no_blind(room, desk):
    here, there = desk.open("adelaide", "Ann Bo"), desk.open("adelaide", "Cy Di")
    desk.play(there, 5)
    room.now += MINUTE_MS
    desk.move("Ann", there, 3, counted=60, ordered=True)
    desk.move("Bo", there, 4)
    assert (desk.stack("Ann", there), owes(desk, "Ann", there), owes(desk, "Bo", there)) == (60, "nothing", "entry")
    assert desk.act("seated Ann").why == "Moved by the floor."
    assert desk.names(here) == [None] * 4


def test_only_a_supervisor_orders_a_move_and_only_within_a_game(desk):
    _, same, other = desk.open(players="Ann"), desk.open(), desk.open(game="omaha")
    assert refusal(desk.move, "Ann", same, 1, ordered=True, by="dealer")[0] == "not-allowed"
    assert refusal(desk.move, "Ann", other, 1, ordered=True)[0] == "other-game"


@pytest.mark.clause("nsw 3.3.3")
def test_a_player_from_a_broken_game_that_had_no_time_charge_pays_for_the_hour(desk):
    here, there = desk.open(players="Ann"), timed(desk, "nsw", "Bo")
    break_game(desk, here, "Ann")
    assert desk.stack("Ann", there) == 180


@pytest.mark.parametrize(("minutes", "stack"), [(30, 180), (90, 170)])
def test_the_hour_paid_at_a_broken_game_runs_out_on_the_list(room, desk, minutes, stack):
    here, there = timed(desk, "nsw", "Ann"), timed(desk, "nsw", "Bo Cy", seats=2)
    break_game(desk, here, "Ann")
    room.restart(minutes * MINUTE_MS)
    desk.cash_out("Bo", there)
    desk.seat("Ann", there, 1, 180)
    assert desk.stack("Ann", there) == stack


@pytest.mark.clause("nsw 3.3.3")
def test_a_sitting_fee_is_paid_once_in_a_session(desk):
    free, first, second = desk.open(players="Ann"), *(desk.open(commission=Commission(sitting=5)) for _ in "ab")
    desk.move("Ann", first, 1)
    assert desk.stack("Ann", first) == 195
    desk.seat("Ann", second, 1, 300)
    assert (desk.stack("Ann", second), desk.on_table(free)) == (300, 0)


@pytest.mark.parametrize(("hands", "debt"), [(0, None), (1, None), (3, "blinds"), (8, "blinds")])
def test_a_player_back_from_a_play_over_owes_only_what_they_missed(room, desk, hands, debt):
    table, seats, floor = timed(desk, "christchurch", "Ann Bo Cy Di"), desk.service.seats, desk.member("supervisor")
    desk.play(table)
    assert desk.table(table).layout.big_blind == 2
    desk.wait("Ed", table)
    desk.away("Bo", table)
    desk.call(seats.play_over(floor, desk.id("Ed"), table, desk.leaving("Bo", table, 150), 20_000))
    desk.play(table, hands)
    room.restart(10 * MINUTE_MS)
    desk.call(room.service.seats.come_back(floor, desk.id("Bo"), table, None))
    assert (desk.stack("Bo", table), owes(desk, "Bo", table)) == (150, debt)


def test_a_charge_that_is_reversed_goes_back_to_the_stack(office):
    table = office.table(commission={"sitting": 5})
    office.reverse(office.journal("sitting ann")[0], 2)
    table.do(c.RemoveChips(1, 50, purchase=True))
    office.reverse(office.journal("purchases")[0])
    assert table.stacks() == [148, 195, 195]
    assert office.report().on_tables == 100 * sum(table.stacks())


def test_a_charge_paid_in_cash_is_refunded_in_chips_or_in_cash(office):
    table = office.table(commission={"per_hour": 20})
    table.do(c.Unseat(0))
    table.do(seat_guest(0, "Di", 100))
    table.do(c.SetStack(0, 10))
    table.do(c.StartTime())
    office.reverse(office.journal("time di")[0])
    assert table.stacks()[0] == 30
    office.reverse(office.journal("cash for a charge")[0])
    assert table.stacks()[0] == 10


def test_a_mistake_that_was_carried_to_another_table_is_reversed_at_both(office, desk):
    here, there = desk.open(players="Ann"), desk.open()
    desk.console(here).do(c.Buy(0, 200))
    desk.move("Ann", there, 1)
    office.reverse(office.journal("top-up")[0], 20)
    for half in office.journal("table change"):
        assert office.report().variances or office.report().between_tables
        office.reverse(half, 220)
    report = office.report()
    assert (desk.stack("Ann", there), desk.on_table(there), report.variances, report.unexplained) == (220, 220, [], 0)


def test_a_prize_stays_off_the_table_and_apart_in_the_report(office, jackpot):
    table = jackpot.open(sign={"stacks": (200,) * 3}).table
    royal(table)
    jackpot.settle()
    report = office.report()
    assert (sum(table.stacks()), report.on_tables, report.total(Heading.JACKPOT_PRIZES)) == (600, 60_000, 400_100)


def test_a_payment_confirmed_by_mistake_is_reversed_and_its_claim_waits_again(office, jackpot):
    table = jackpot.open().table
    royal(table)
    jackpot.settle()
    table.quick_hand()
    assert refusal(jackpot.do, "reverse_payment", 1, "Misread")[0] == "not-allowed"
    jackpot.do("reverse_payment", 1, "Misread", by="manager")
    office.room.restart()
    assert (jackpot.total, jackpot.paid, jackpot.meter.last_won, len(jackpot.claims)) == (4002, 0, None, 1)
    assert [line.heading for line in office.report().apart] == [Heading.JACKPOT_FUNDING]
    assert refusal(jackpot.do, "reverse_payment", 1, "Misread", by="manager")[0] == "irreversible"
    jackpot.do("refuse", 1, "The ace was a diamond")


def test_a_reopened_table_is_back_in_its_jackpot(room, desk, jackpot):
    old, reopening = jackpot.open().table, room.service.reopening
    old.do(c.Close(deck_checked=True, agreed=True), by="supervisor")
    (night,) = room.call(reopening.nights(desk.now()))
    room.call(reopening.reopen(desk.member("supervisor"), night.day.isoformat(), [old.id], False))
    assert list(jackpot.meter.tables) == list(desk.now().floor.tables) != []
