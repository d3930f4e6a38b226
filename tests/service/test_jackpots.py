"""Playing for a jackpot at live tables, on a real store."""

import asyncio

import pytest

from floorcall.room.jackpots.offers import Prize
from floorcall.room.live import commands as c
from floorcall.room.online.seating import open_table
from floorcall.rulebooks import Commission, Refusal, usual_sign
from floorcall.service import Service
from tests.support.hands import under
from tests.support.jackpots import (
    DOLLAR,
    FLOPPED_ROYAL,
    MINUTE,
    QUADS,
    adelaide_royal,
    flagged,
    offer,
    royal,
    show_down,
    table_cards,
    win_uncontested,
)
from tests.support.live import refusal

HIGH_HAND = Prize(event="high-hand", hand="full-house", minutes=60, fixed=100 * DOLLAR)


@pytest.mark.clause("nsw 30.4")
@pytest.mark.clause("nsw 30.8")
def test_a_royal_in_the_212th_hand_is_paid_4212_and_the_pool_restarts_at_1000(jackpot, live):
    jackpot.open("nsw", opening=4000)
    for _ in range(211):
        live.quick_hand()
    royal(live)
    assert "Ann, royal flush (A♥ K♥ Q♥ J♥ 10♥)" in live.view().jackpot.prompts[0].text
    jackpot.record(by="dealer")
    assert (jackpot.total, jackpot.paid) == (4212, 0)
    jackpot.do("confirm", 1)
    assert (jackpot.total, jackpot.paid) == (1000, 4212)
    assert live.ledger()["house/funding"] == -5212 * DOLLAR
    assert (jackpot.history[0].before, jackpot.history[0].after) == ("$4,212", "$1,000")


@pytest.mark.clause("nsw 30.6")
@pytest.mark.clause("adelaide 116")
@pytest.mark.clause("adelaide 114b")
@pytest.mark.parametrize("book", ["nsw", "adelaide"])
def test_each_table_of_a_group_adds_its_increment_as_a_hand_starts_without_touching_the_pools_stream(
    jackpot, live, room, book
):
    other = jackpot.open(book, increment=50).another_table()
    version = room.store.version(f"jackpot/{jackpot.id}")
    live.start()
    assert jackpot.total == 4000.5
    other.start()
    room.restart()
    assert jackpot.total == 4001
    assert room.store.version(f"jackpot/{jackpot.id}") == version


@pytest.mark.clause("nsw 30.6")
@pytest.mark.clause("adelaide 113")
@pytest.mark.parametrize(("book", "at_close"), [("nsw", 4002), ("adelaide", 4001)])
def test_a_misdeal_and_its_redeal_add_once(jackpot, live, book, at_close):
    jackpot.open(book)
    live.start()
    live.mishap("no-shuffle")
    live.quick_hand()
    assert jackpot.total == 4001
    live.start()
    live.mishap("no-shuffle")
    live.do(c.Close(deck_checked=True, agreed=True))
    assert jackpot.total == at_close


@pytest.mark.clause("adelaide 114b")
def test_a_table_plays_for_one_jackpot_at_a_time(jackpot, live, room):
    jackpot.open("adelaide")
    pools, manager = room.service.jackpots, live.member("manager")
    second = room.call(pools.open(manager, "Sunday jackpot", offer("adelaide"), 4000 * DOLLAR))
    assert refusal(room.call, pools.link(second, manager, live.id))[0] == "linked"


@pytest.mark.clause("adelaide 114h")
def test_every_way_to_win_is_still_on_offer_after_a_win(jackpot, live):
    jackpot.open("adelaide", FLOPPED_ROYAL, QUADS)
    adelaide_royal(live)
    jackpot.settle()
    assert jackpot.meter.offer.prizes == (FLOPPED_ROYAL, QUADS)


@pytest.mark.clause("nsw 30.3")
def test_only_tables_of_the_pools_game_are_linked_and_one_that_changes_game_leaves(jackpot, live):
    jackpot.open()
    omaha = jackpot.new_table("nsw", "omaha", "pot-limit")
    assert refusal(jackpot.do, "link", omaha.id) == ("game", "nsw 30.3")
    assert refusal(jackpot.do, "link", live.id)[0] == "linked"
    live.change_sign(usual_sign("nsw", "omaha", "pot-limit"), agreed=True)
    live.quick_hand()
    assert (jackpot.total, jackpot.meter.tables, live.view().jackpot) == (4000, {}, None)


@pytest.mark.clause("adelaide 78b")
def test_in_adelaide_a_raked_table_is_linked_only_with_the_jackpot_fee(jackpot):
    jackpot.open("adelaide", sign={"commission": Commission(percent=5, cap=10, jackpot=1)})
    without = jackpot.new_table("adelaide", commission=Commission(percent=5, cap=10))
    assert refusal(jackpot.do, "link", without.id) == ("commission", "adelaide 78b")


@pytest.mark.clause("adelaide 78b")
def test_the_jackpot_fee_is_taken_only_from_a_hand_dealt_for_the_jackpot(room, jackpot):
    fee = Commission(percent=10, cap=10, jackpot=2)
    jackpot.open("adelaide", sign={"commission": fee}, ends_ms=room.now + 60_000)
    table, waived = jackpot.new_table(commission=fee), "Take no jackpot fee: this table is not playing for a jackpot."

    def taken():
        table.start()
        table.play(100, "call", "fold")
        table.to_showdown()
        table.award(table.hand.names[2])
        return table.hand.cards.commission

    assert (table.prompts()[waived], taken()) == ("adelaide 78b", 10)
    jackpot.do("link", table.id)
    assert (waived in table.prompts(), taken()) == (False, 12)
    room.wait(60_000)
    assert (waived in table.prompts(), taken()) == (True, 10)
    table.quick_hand(500)
    assert table.hand.cards.commission == 10


@pytest.mark.clause("adelaide 78b")
def test_an_online_table_cannot_take_the_jackpot_fee():
    sign = usual_sign("adelaide", "holdem", "no-limit", commission=Commission(percent=5, cap=10, jackpot=1))
    assert refusal(open_table, "t", "host", "Table", sign, 6, 30) == ("commission", "adelaide 78b")


def test_a_practice_table_never_touches_a_pool(jackpot):
    practice = jackpot.open().new_table(practice=True)
    assert refusal(jackpot.do, "link", practice.id)[0] == "practice"
    royal(practice)
    assert (jackpot.total, flagged(practice)) == (4000, False)


@pytest.mark.clause("nsw 30.8")
def test_a_hand_counts_only_if_it_was_dealt_while_the_table_was_linked(jackpot, live):
    other = jackpot.open().new_table()
    royal(other)
    jackpot.do("link", other.id)
    assert refusal(jackpot.record, other) == ("no-jackpot", "nsw 30.9")
    live.start()
    assert refusal(jackpot.do, "unlink", live.id, "Closing soon")[0] == "in-hand"
    live.quick_hand()
    jackpot.do("unlink", live.id, "Closing soon")
    royal(live)
    assert (jackpot.total, flagged(live)) == (4001, False)


@pytest.mark.clause("nsw 30.9")
@pytest.mark.clause("nsw 30.10")
def test_a_royal_wins_only_when_it_is_tabled_and_the_hand_is_over(jackpot, live):
    jackpot.open()
    live.start()
    live.to_showdown("QhJhTh", "2c", "7d")
    live.award("Ann")
    assert not flagged(live)
    live.start()
    live.to_showdown("QhJhTh", "2c", "7d")
    live.show("Ann", "AhKh")
    assert refusal(jackpot.record) == ("no-jackpot", "nsw 30.9")
    live.show("Bo", "3c3d")
    live.show("Cy", "4c4d")
    assert flagged(live)


def test_a_hand_that_qualifies_holds_the_table_until_it_is_recorded_and_is_then_final(jackpot, live):
    jackpot.open()
    royal(live)
    for going_on in (live.start, live.quick_hand, lambda: live.do(c.Close(True))):
        assert refusal(going_on) == ("jackpot", "nsw 30.9")
    assert refusal(jackpot.do, "unlink", live.id, "No reason")[0] == "jackpot"
    assert refusal(jackpot.do, "record", live.id, "1.0")[0] == "stale"
    jackpot.record()
    assert refusal(jackpot.record)[0] == "no-jackpot"
    assert refusal(live.tap, c.Undo)[0] == "jackpot"
    live.start()
    jackpot.do("confirm", 1)
    assert jackpot.paid == 4002


@pytest.mark.clause("adelaide 118")
def test_two_supervisors_in_two_processes_pay_a_claim_once(jackpot, live, room):
    jackpot.open("adelaide")
    adelaide_royal(live)
    jackpot.record()
    assert refusal(jackpot.do, "confirm", 1, by="dealer")[0] == "not-allowed"
    assert jackpot.paid == 0
    services, member = (room.service, Service(room.store, room.service.clock)), live.member("supervisor")

    async def both():
        confirming = (service.jackpots.confirm(jackpot.id, member, 1) for service in services)
        return await asyncio.gather(*confirming, return_exceptions=True)

    refused = [each for each in room.call(both()) if each]
    assert [(type(each), each.code, each.clause) for each in refused] == [(Refusal, "settled", "adelaide 118")]
    assert (jackpot.paid, jackpot.total) == (4001, 1000)


@pytest.mark.clause("nsw 30.15")
def test_the_total_in_the_books_is_paid_whatever_a_meter_showed(jackpot, live):
    jackpot.open()
    royal(live)
    jackpot.record()
    shown = jackpot.total
    jackpot.do("adjust", -300 * DOLLAR, "Opened too high", by="manager")
    jackpot.do("confirm", 1)
    assert (shown, jackpot.paid) == (4001, 3701)


def test_an_adjustment_made_while_a_payment_is_being_worked_out_is_counted(jackpot, live, room):
    jackpot.open()
    royal(live)
    jackpot.record()
    jackpots, manager = room.service.jackpots, live.member("manager")

    async def both():
        await asyncio.gather(
            jackpots.adjust(jackpot.id, manager, -500, "Slip"), jackpots.confirm(jackpot.id, manager, 1)
        )

    room.call(both())
    assert (jackpot.paid, jackpot.total) in [(3996, 1000), (4001, 995)]


@pytest.mark.clause("nsw 30.1")
@pytest.mark.clause("nsw 30.11")
@pytest.mark.clause("adelaide 112")
@pytest.mark.clause("adelaide 123")
@pytest.mark.clause("christchurch 15")
@pytest.mark.parametrize(("book", "clause"), [("nsw", "30.11"), ("adelaide", "123"), ("christchurch", "41")])
def test_an_uncontested_winner_who_could_flop_the_jackpot_sees_the_flop_that_the_game_would_deny(
    jackpot, live, book, clause
):
    jackpot.open(book)
    winner = win_uncontested(live)
    assert live.view().jackpot.to_table == [winner, winner, "Flop", "Flop", "Flop"]
    assert refusal(live.deal, "QhJhTh")[0] == "hand-over"
    assert refusal(table_cards, live, "Ah9h QhJhTh") == ("no-jackpot", f"{book} {clause}")
    assert refusal(table_cards, live, "AhKh AhJhTh")[0] == "duplicate"
    table_cards(live, "AhKh QhJhTh")
    live.do(c.CountDeck(52))
    jackpot.settle()
    assert jackpot.paid == 4001
    assert winner in jackpot.history[0].why


def test_a_jackpot_flop_is_dealt_once_and_only_a_supervisor_corrects_it(jackpot, live):
    jackpot.open()
    win_uncontested(live)
    table_cards(live, "AhKh QhJhTd")
    assert not flagged(live)
    assert refusal(table_cards, live, "QhJhTh")[0] == "needs-floor"
    table_cards(live, "QhJhTh", by="supervisor")
    assert flagged(live)
    assert (live.last_act().before, live.last_act().after) == ("Q♥ J♥ 10♦", "Q♥ J♥ 10♥")


def test_a_royal_to_which_everybody_folded_on_the_flop_can_still_be_tabled(jackpot, live):
    jackpot.open()
    live.start()
    live.call_round()
    live.deal("QhJhTh")
    live.play(10, "fold", "fold")
    assert not flagged(live)
    table_cards(live, "AhKh")
    assert flagged(live)


@pytest.mark.clause("adelaide 128")
@pytest.mark.parametrize(("first", "redealt"), [("QhJhTh", "2s3s8d"), ("2s3s8d", "QhJhTh")])
def test_a_flop_of_four_cards_wins_nothing_and_the_one_that_replaces_it_counts(jackpot, live, first, redealt):
    jackpot.open("adelaide")
    live.start()
    live.call_round()
    live.deal(first)
    live.mishap("extra-cards", cards="9s")
    live.to_showdown(redealt, "2c", "7d")
    for name, cards in (("Ann", "AhKh"), ("Bo", "4c4d"), ("Cy", "5c5d")):
        live.show(name, cards)
    assert flagged(live) is (redealt == "QhJhTh")


@pytest.mark.clause("nsw 30.18")
@pytest.mark.clause("adelaide 128")
@pytest.mark.parametrize("book", ["nsw", "adelaide"])
@pytest.mark.parametrize(("early", "corrected"), [("QhJhTh", "2s3s8d"), ("2s3s8d", "QhJhTh")])
def test_the_jackpot_is_judged_on_the_flop_as_corrected(jackpot, live, book, early, corrected):
    jackpot.open(book)
    live.start()
    live.mishap("early-card", cards=early)
    live.to_showdown(corrected, "2c", "7d")
    for name, cards in (("Ann", "AhKh"), ("Bo", "4c4d"), ("Cy", "5c5d")):
        live.show(name, cards)
    assert flagged(live) is (corrected == "QhJhTh")


@pytest.mark.clause("nsw 30.18")
def test_a_refused_claim_is_kept_with_its_reason_and_the_hand_is_judged_again_once_corrected(jackpot, live):
    jackpot.open("nsw", FLOPPED_ROYAL, QUADS)
    show_down(live, "QhJhTh Qd 7d", Bo="9c9d", Ann="AhKh")
    jackpot.record()
    assert refusal(jackpot.do, "refuse", 1, " ")[0] == "reason"
    jackpot.do("refuse", 1, "Wrong cards entered")
    assert (jackpot.history[0].why, jackpot.claims, flagged(live)) == ("Wrong cards entered", [], False)
    live.tap(c.Undo)
    live.show("Ann", "QcQs")
    jackpot.settle()
    assert jackpot.paid == 200


@pytest.mark.clause("adelaide 117")
@pytest.mark.clause("adelaide 121")
def test_in_adelaide_a_manager_records_the_hand_once_the_deck_is_counted(jackpot, live):
    jackpot.open("adelaide")
    royal(live)
    assert refusal(jackpot.record, by="dealer") == ("needs-floor", "adelaide 117")
    assert refusal(jackpot.record) == ("count-deck", "adelaide 121")
    assert refusal(live.do, c.BringDeck("blue", checked=True, reason="unfit"))[0] == "jackpot"
    live.do(c.CountDeck(51))
    jackpot.record()
    assert refusal(jackpot.do, "confirm", 1) == ("deck", "adelaide 121")


@pytest.mark.clause("adelaide 120b")
@pytest.mark.clause("christchurch 41")
@pytest.mark.parametrize(("book", "by"), [("adelaide", "supervisor"), ("christchurch", "dealer")])
def test_wins_at_two_tables_are_paid_in_the_order_of_recording(jackpot, live, book, by):
    other = jackpot.open(book).another_table()
    adelaide_royal(live)
    adelaide_royal(other)
    jackpot.record(other, by)
    jackpot.record(live, by)
    assert [each.claim.table_id for each in jackpot.claims] == [other.id, live.id]
    assert refusal(jackpot.do, "confirm", 2)[0] == "order"
    jackpot.do("confirm", 1)
    assert jackpot.paid == 4002
    jackpot.do("confirm", 2)
    assert (jackpot.paid, jackpot.total) == (5002, 1000)


@pytest.mark.clause("adelaide 114f")
@pytest.mark.clause("adelaide 114h")
@pytest.mark.clause("adelaide 115")
def test_the_record_has_the_hand_named_at_seeding_and_the_time_and_value_of_a_win(jackpot, live, room):
    jackpot.open("adelaide")
    assert "Royal flush on the flop" in jackpot.history[-1].after
    adelaide_royal(live)
    room.now += MINUTE
    jackpot.settle()
    assert jackpot.meter.last_won == (4001 * DOLLAR, room.now)
    adelaide_royal(live)
    jackpot.settle()
    assert jackpot.meter.last_won[0] == 1001 * DOLLAR


def test_the_best_hand_of_a_period_is_paid_when_it_ends_and_equal_hands_both_win(jackpot, live, room):
    other = jackpot.open("nsw", HIGH_HAND).another_table()
    for table, hole in ((live, "9c9d"), (other, "KcKd"), (live, "KcKd")):
        show_down(table, "Ks9s4h 4d 2c", Ann=hole, Bo="3c7d")
        jackpot.record(table)
    assert [each.objection.code for each in jackpot.claims] == ["beaten", "period", "period"]
    assert refusal(jackpot.do, "confirm", 2)[0] == "period"
    room.now += 60 * MINUTE
    show_down(live, "As9s4h 4d 2c", Ann="AcAd", Bo="3c7d")
    jackpot.record()
    assert refusal(jackpot.do, "confirm", 1)[0] == "beaten"
    jackpot.do("confirm", 2)
    assert (jackpot.paid, [each.claim.number for each in jackpot.claims]) == (200, [4])


def test_refusing_one_claim_of_a_hand_does_not_free_the_other_to_be_paid_again(jackpot, live):
    jackpot.open("nsw", FLOPPED_ROYAL, HIGH_HAND)
    royal(live)
    jackpot.record()
    jackpot.do("confirm", 1)
    jackpot.do("refuse", 2, "Left the room")
    assert refusal(live.tap, c.Undo)[0] == "jackpot"


@pytest.mark.parametrize("book", [under("nsw 30.10"), under("adelaide 124")])
def test_cards_that_were_dropped_face_up_have_not_been_tabled(jackpot, live, book):
    jackpot.open(book)
    live.start()
    live.call_round()
    live.deal("QhJhTh")
    live.mishap("player-exposes", "Ann", "AhKh")
    while turn := live.hand.turn:
        live.play(10 if turn.player == live.player("Ann") else "fold")
    assert not flagged(live)
