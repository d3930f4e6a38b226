import asyncio

import pytest

from floorcall.room.books.journal import Heading
from floorcall.room.books.layout import blocks_of, hours_block, verdict
from floorcall.room.live import commands as c
from floorcall.room.live.events import Moved
from floorcall.room.online import commands as online
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.service.acts import recorded_acts
from floorcall.store import Store
from tests.support.books import DOLLAR, cash_out
from tests.support.databases import direct_connection
from tests.support.jackpots import Jackpot, royal
from tests.support.live import Live, refusal, seat_guest


def lines(entries):
    return [(entry.what, entry.who, entry.signed // DOLLAR) for entry in entries]


def miskeyed(office):
    """Ann's top-up of $20 to $150 is keyed as $200."""
    table = office.table()
    table.do(c.Buy(0, 200))
    return table, office.journal("top-up")[0]


def test_a_night_opens_with_its_first_money(office):
    assert office.report().opened_ms is None
    assert refusal(office.close)[0] == "not-open"
    office.table()
    assert office.report().title == "Night 1, Friday 26 Mar 2027"


def test_a_night_opened_by_hand_keeps_that_time(office):
    opened_ms = office.room.now
    office.do("open", 1, office.member("supervisor"))
    office.at("2027-03-27T00:30+11:00")
    office.table()
    assert office.report().opened_ms == opened_ms


def test_a_practice_table_is_not_in_the_books(office):
    office.table(practice=True)
    assert (office.journal(), office.do("open_tables")) == ([], [])


def test_a_miskeyed_top_up_is_reversed_and_both_entries_stay(office):
    table, entry = miskeyed(office)
    office.reverse(entry, 20)
    office.room.restart()
    assert table.stacks() == [170, 200, 200]
    assert lines(office.journal("ann")) == [
        ("Buy-in", "Ann", 150),
        ("Top-up", "Ann", 200),
        ("Top-up reversed", "Ann", -200),
        ("Top-up", "Ann", 20),
    ]
    assert office.report().buy_ins == office.report().on_tables == 570 * DOLLAR
    act = next(each.act for each in recorded_acts(office.room.store, text="reversed"))
    assert (act.why, act.before, act.after) == ("Keyed wrongly", "$200, stack $350", "$20, stack $170")


def test_a_correction_can_itself_be_corrected_but_a_reversal_cannot(office):
    table, entry = miskeyed(office)
    office.reverse(entry, 2)
    _, reversal, correction = office.journal("top-up")
    assert refusal(office.reverse, reversal)[0] == "irreversible"
    office.reverse(correction, 20)
    assert table.stacks()[0] == 170


def test_of_two_processes_that_reverse_one_entry_one_succeeds(office):
    (table, entry), room, member = miskeyed(office), office.room, office.member("supervisor")

    async def both(*services):
        tries = [service.books.reverse(1, member, entry.id, "Keyed wrongly", 20 * DOLLAR) for service in services]
        return await asyncio.gather(*tries, return_exceptions=True)

    with Store.open(room.folder) as other:
        outcomes = room.call(both(room.service, Service(other, lambda: room.now)))
    assert sorted(str(outcome and outcome.code) for outcome in outcomes) == ["None", "reversed"]
    room.restart()
    assert table.stacks()[0] == 170


def test_a_reversal_sent_twice_is_made_once(office):
    table, entry = miskeyed(office)
    for _ in range(2):
        office.reverse(entry, 20, command_id="a")
    assert table.stacks()[0] == 170


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"why": " "}, "reason"),
        ({"by": "dealer"}, "not-allowed"),
        ({"right": 200}, "amount"),
        ({"right": 0.5}, "amount"),
    ],
)
def test_a_refused_reversal_changes_nothing(office, options, code):
    table, entry = miskeyed(office)
    assert refusal(office.reverse, entry, **options)[0] == code
    assert (table.stacks()[0], len(office.journal())) == (350, 4)


def test_guests_of_one_name_are_told_apart(office):
    table = office.table()
    for seat in (0, 1):
        table.do(c.Unseat(seat))
        table.do(seat_guest(seat, "Sam", 300))
    table.do(c.Buy(1, 100))
    office.reverse(office.journal("top-up")[0], 10)
    assert table.stacks() == [300, 310, 200]


def test_a_stack_is_corrected_in_the_seat_to_which_it_has_moved(office):
    table, entry = miskeyed(office)
    table.do(c.Unseat(2))
    office.room.call(office.room.service.live.keeper.change(table.id, lambda live: live.record(Moved(0, 2))))
    office.reverse(entry, 20)
    assert table.stacks() == [None, 200, 170]


def test_the_stack_of_a_later_spell_in_the_seat_is_left_alone(office):
    table, entry = miskeyed(office)
    table.do(c.Unseat(0, 170))
    table.do(seat_guest(0, "Ann", 400))
    office.reverse(entry, 20)
    assert table.stacks()[0] == 400
    assert office.report().on_tables == 800 * DOLLAR


def test_a_stack_is_not_corrected_during_a_hand(office):
    table, entry = miskeyed(office)
    table.start()
    assert refusal(office.reverse, entry, 20)[0] == "table-stakes"
    table.play("fold", "fold")
    after_the_hand = table.stacks()[0]
    office.reverse(entry, 20)
    assert table.stacks()[0] == after_the_hand - 180


@pytest.mark.parametrize(("stack_too", "stack"), [(False, 170), (True, None)])
def test_a_stack_counted_since_is_kept_or_else_never_goes_below_nothing(office, stack_too, stack):
    table, entry = miskeyed(office)
    table.do(c.SetStack(0, 170))
    office.reverse(entry, 20, stack_too=stack_too)
    assert table.stacks()[0] == stack


def test_the_journal_is_searched_by_words_and_whole_amounts(office):
    table, _ = miskeyed(office)
    table.do(c.Buy(1, 20))
    assert lines(office.journal("$20.00")) == [("Top-up", "Bo", 20)]
    assert lines(office.journal("ANN 200")) == [("Top-up", "Ann", 200)]
    assert office.journal("nobody") == []


def test_one_report_crosses_midnight_and_names_its_variances(office):
    table = office.table()
    table.quick_hand(80)
    office.at("2027-03-27T00:40+11:00")
    table.quick_hand(240)
    cash_out(table, 300, 120, 100)
    office.count("Cage float", 5000, 4975)
    report = office.close()
    assert report.title == "Night 1, Friday 26 Mar 2027"
    assert (report.buy_ins, report.cash_outs, report.charges) == (550_00, 520_00, {"commission": 23_00})
    assert report.variances == [("Left in the account of Table 1", 7_00), ("Cage float counted short", -25_00)]
    assert verdict(report) == "The books balance, with 2 named variances."


def test_reversing_a_miskeyed_cash_out_clears_a_closed_tables_variance(office):
    cash_out(office.table(), 15, 200, 200)
    assert office.report().left_at_emptied_tables == 135 * DOLLAR
    office.reverse(office.journal("cash-out ann")[0], 150)
    assert office.report().variances == []


def test_an_emptied_table_has_a_variance_unless_its_last_commission_is_still_to_come(office):
    unplayed, played = office.table(150, 200), office.table(150, 200)
    played.quick_hand(80)
    for table in (unplayed, played):
        table.do(c.Unseat(0, 142))
        table.do(c.Unseat(1, 200))
    report = office.report()
    assert ([cents for _, cents in report.variances], report.on_tables) == ([8 * DOLLAR], 8 * DOLLAR)
    assert [table.name for table in report.tables] == ["Table 1", "Table 1 (2)"]


def test_a_float_counted_again_keeps_both_counts_and_the_later_stands(office):
    office.count("Cage float", 5000, 4900)
    office.count("cage float", 5000, 4975)
    report = office.report()
    assert (len(report.counts), report.variances) == (2, [("cage float counted short", -25_00)])
    assert [entry.signed for entry in office.journal()] == [-100_00, 75_00]


@pytest.mark.parametrize(
    ("day", "offset", "hours"),
    [
        ("2027-04-04", "+11:00", ["01:00 AEDT", "02:00 AEDT", "02:00 AEST", "03:00 AEST"]),
        ("2027-10-03", "+10:00", ["01:00 AEST", "03:00 AEDT", "04:00 AEDT", "05:00 AEDT"]),
    ],
)
def test_the_hours_are_right_when_the_clocks_change(office, day, offset, hours):
    table = office.table()
    table.quick_hand(10)
    for hour in range(1, 5):
        office.at(f"{day}T0{hour}:30{offset}")
        table.quick_hand(10 + 10 * hour)  # which posts the commission of the hand before
    assert [(start[-10:], sum) for start, sum in hours_block(office.report()).rows] == list(
        zip(hours, (1, 2, 3, 4), strict=True)
    )


def test_hours_begin_on_the_local_hour_and_a_long_night_groups_them(office):
    office.room.call(office.room.service.house.change(office.member("manager"), "R", "Australia/Adelaide", "nsw"))
    table = office.table()
    for moment in ("26T18:10", "26T18:20", "29T18:20"):
        office.at(f"2027-03-{moment}+10:30")
        table.quick_hand(50)
    block = hours_block(office.report())
    assert (block.title, len(block.rows), block.rows[0]) == ("Takings every 4 hours", 19, ("26 Mar 2027 18:00 ACDT", 5))


def test_jackpots_and_play_chips_stay_apart_from_the_tables_money(office):
    live = Live(office.room)
    live.member = office.member
    jackpot = Jackpot(live).open()
    royal(live)
    jackpot.settle()
    office.room.open()
    office.room.do("cy", online.Leave())
    report = office.report()
    assert (report.total(Heading.JACKPOT_FUNDING), report.total(Heading.JACKPOT_PRIZES)) == (5001_00, 4001_00)
    assert (report.buy_ins, report.cash_outs, report.unexplained) == (0, 0, 0)
    assert (report.play.buy_ins, report.play.cash_outs, report.play.on_tables) == (600, 200, 400)
    assert refusal(office.reverse, office.journal("prize")[0])[0] == "irreversible"


def test_open_tables_stop_a_closing_unless_their_chips_are_carried_over(office):
    table = office.table()
    assert refusal(office.close, by="supervisor")[0] == "not-allowed"
    assert refusal(office.close)[0] == "tables-open"
    assert office.close(carry_over=True).on_tables == 550 * DOLLAR
    cash_out(table, 150, 200, 200)
    second = office.close()
    assert (second.night, second.brought_forward, second.buy_ins, second.cash_outs) == (2, 550_00, 0, 550_00)
    assert (second.unexplained, second.variances) == (0, [])


def test_a_closed_night_is_fixed_for_good(office):
    table, entry = miskeyed(office)
    closed = office.close(carry_over=True)
    table.do(c.Buy(1, 50))
    office.room.call(office.room.service.house.change(office.member("manager"), "Other", "Pacific/Auckland", "nsw"))
    office.room.restart()
    assert blocks_of(office.report(1)) == blocks_of(closed)
    assert office.report(1).house.time_zone == "Australia/Sydney"
    assert refusal(office.reverse, entry, night=1)[0] == refusal(office.close, night=1)[0] == "night-closed"
    assert lines(office.journal()) == [("Top-up", "Bo", 50)]
    assert not office.faults()


def test_a_count_made_while_the_night_is_added_up_is_in_its_report(office, monkeypatch):
    cash_out(office.table(), 150, 200, 200)
    store, member = office.room.store, office.member("supervisor")
    other, rule_off = Service(store, lambda: office.room.now), store.rule_off

    def overtaken():
        monkeypatch.undo()
        ruled = rule_off()
        asyncio.run(other.books.count_float(1, member, "Cage float", 500, 400))
        return ruled

    monkeypatch.setattr(store, "rule_off", overtaken)
    assert office.close().variances == [("Cage float counted short", -100)]
    assert office.journal() == []


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        ("UPDATE transfers SET amount = 1 WHERE id = 1", ("night", "night/1")),
        ("UPDATE events SET at_ms = 1 WHERE stream = 'house/settings'", ("chain", "house/settings")),
    ],
)
def test_the_digest_shows_a_later_alteration(office, damage, found):
    office.table()
    office.close(carry_over=True)
    with direct_connection(office.room.folder) as connection:
        connection.exec_driver_sql(damage)
    assert found in office.faults()


@pytest.mark.parametrize("night", [0, 2, 10**17])
def test_there_is_no_night_beyond_tonight(office, night):
    with pytest.raises(Refusal, match="There is no night"):
        office.do("open", night, office.member("manager"))
