"""Corrections to a pool, malfunctions, and changes to its offer."""

import pytest
from msgspec.structs import replace

from floorcall.room.ledger import MONEY
from tests.support.jackpots import (
    DOLLAR,
    FLOPPED_ROYAL,
    MINUTE,
    QUADS,
    adelaide_royal,
    flagged,
    offer,
    royal,
)
from tests.support.live import refusal


@pytest.mark.clause("nsw 30.7")
@pytest.mark.clause("adelaide 126")
@pytest.mark.parametrize(("book", "clause"), [("nsw", "nsw 30.7"), ("adelaide", "adelaide 126")])
def test_a_supervisor_adds_missed_hands_once_with_a_reason(jackpot, book, clause):
    jackpot.open(book)
    assert refusal(jackpot.do, "add_missed", 3, "Tablet flat", by="dealer")[0] == "not-allowed"
    assert refusal(jackpot.do, "add_missed", 0, "Tablet flat") == ("amount", clause)
    for _ in range(2):
        jackpot.do("add_missed", 3, "Tablet flat", command_id="one press")
    act = jackpot.history[0]
    assert (jackpot.total, act.why, act.before, act.after, act.clause) == (
        4003,
        "Tablet flat",
        "$4,000",
        "$4,003",
        clause,
    )


def test_only_a_manager_adjusts_and_never_below_nothing(jackpot):
    jackpot.open()
    assert refusal(jackpot.do, "adjust", 100, "Slip")[0] == "not-allowed"
    assert refusal(jackpot.do, "adjust", -4001 * DOLLAR, "Slip", by="manager")[0] == "amount"
    assert refusal(jackpot.do, "adjust", 100, "", by="manager")[0] == "reason"
    assert jackpot.total == 4000


@pytest.mark.clause("nsw 30.17")
@pytest.mark.clause("adelaide 127")
@pytest.mark.parametrize(("book", "clause"), [("nsw", "nsw 30.17"), ("adelaide", "adelaide 127")])
def test_a_win_during_a_malfunction_is_paid_once_a_manager_has_squared_the_total(jackpot, live, book, clause):
    jackpot.open(book)
    jackpot.do("report_fault", "Meter frozen", True)
    adelaide_royal(live)
    jackpot.record()
    assert refusal(jackpot.do, "confirm", 1) == ("out-of-order", clause)
    assert refusal(jackpot.do, "clear_fault", "Fixed")[0] == "not-allowed"
    jackpot.do("adjust", 9 * DOLLAR, "Nine hands lost", by="manager")
    jackpot.do("clear_fault", "Fixed", by="manager")
    jackpot.do("confirm", 1)
    assert jackpot.paid == 4010


@pytest.mark.clause("nsw 30.17")
def test_nsw_is_told_of_a_malfunction(jackpot):
    jackpot.open()
    assert refusal(jackpot.do, "report_fault", "Meter frozen", False) == ("notify", "nsw 30.17")
    jackpot.do("report_fault", "Meter frozen", True)
    assert jackpot.history[0].after == "Out of order; L&G NSW and Surveillance notified"


def announce(jackpot, new, from_ms=None):
    jackpot.do("announce", new, from_ms, "A new season", by="manager")


def make_change(jackpot):
    jackpot.do("make_change", by="manager")


@pytest.mark.clause("nsw 30.16")
def test_nsw_changes_an_offer_only_after_a_win_and_twenty_minutes_of_notice(jackpot, live, room):
    other, new = jackpot.open().another_table(), offer("nsw", QUADS, increment=2 * DOLLAR)
    assert refusal(announce, jackpot, new, room.now + 19 * MINUTE) == ("notice", "nsw 30.16")
    announce(jackpot, new)
    assert jackpot.meter.notice.from_ms == room.now + 20 * MINUTE
    assert refusal(make_change, jackpot) == ("notice", "nsw 30.16")
    room.now += 20 * MINUTE
    assert refusal(make_change, jackpot) == ("not-won", "nsw 30.16")
    royal(live)
    jackpot.settle()
    royal(other)
    make_change(jackpot)
    assert flagged(other), "it was dealt under the old offer"
    royal(live)
    assert (jackpot.total, flagged(live)) == (1003, False)


@pytest.mark.clause("nsw 30.16")
def test_an_offer_that_has_ended_takes_and_pays_nothing_and_may_be_changed(jackpot, live, room):
    jackpot.open(ends_ms=room.now + 20 * MINUTE)
    announce(jackpot, offer("nsw", seed=5000 * DOLLAR))
    room.now += 20 * MINUTE
    royal(live)
    assert (jackpot.total, flagged(live), jackpot.meter.ended) == (4000, False, True)
    make_change(jackpot)
    assert (jackpot.total, jackpot.meter.ended) == (5000, False)


@pytest.mark.clause("adelaide 114g")
def test_adelaide_changes_an_offer_the_next_day_unless_it_is_won_meanwhile(jackpot, live, room):
    room.call(room.service.house.change(live.member("manager"), "SkyRoom", "Australia/Adelaide", "adelaide"))
    house, new = room.call(room.service.house.settings()), offer("adelaide", FLOPPED_ROYAL, QUADS)
    room.now = house.instant("2027-03-05 20:00")
    jackpot.open("adelaide")
    assert refusal(announce, jackpot, new, house.instant("2027-03-05 23:59")) == ("notice", "adelaide 114g")
    announce(jackpot, new)
    adelaide_royal(live)
    jackpot.settle()
    assert (jackpot.meter.notice, jackpot.meter.offer) == (None, offer("adelaide"))
    announce(jackpot, new)
    room.now = house.instant("2027-03-06 00:00")
    make_change(jackpot)
    assert jackpot.meter.offer == new


def test_a_notice_cannot_change_the_game_and_can_be_withdrawn(jackpot):
    jackpot.open("standard")
    assert refusal(announce, jackpot, replace(offer("standard"), game="omaha"))[0] == "game"
    announce(jackpot, offer("standard", QUADS))
    jackpot.do("withdraw_notice", "Thought better of it", by="manager")
    assert refusal(make_change, jackpot)[0] == "no-notice"


def test_a_pool_closes_once_its_tables_are_unlinked_and_the_house_takes_back_what_is_left(jackpot, live, room):
    jackpot.open("standard")
    live.quick_hand()
    announce(jackpot, None)
    assert refusal(make_change, jackpot)[0] == "linked"
    jackpot.do("unlink", live.id, "Closing the jackpot")
    make_change(jackpot)
    assert (jackpot.total, room.store.balances(MONEY)["house/funding"]) == (0, 0)
    assert refusal(jackpot.do, "link", live.id)[0] == "closed"
