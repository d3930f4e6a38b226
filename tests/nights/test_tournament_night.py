"""A tournament director's night, and a pub league's, through the real service on a real store."""

import pytest
from msgspec.structs import replace

from floorcall.rulebooks import Refusal
from floorcall.tournaments import accounts, seat_list, table_orders
from floorcall.tournaments import commands as c
from floorcall.tournaments.conditions.checks import BadConditions
from floorcall.tournaments.conditions.files import parse_conditions, write_conditions
from floorcall.tournaments.conditions.printed import printed_conditions
from floorcall.tournaments.conditions.suggestions import estimate, suggest_prizes
from floorcall.tournaments.entrant import Seat
from tests.support.director import MINUTE_MS, example

PRIZES = tuple(dollars * 100 for dollars in (1500, 1000, 700, 520, 420, 340, 280, 240, 200))
BY_THE_DOOR = Seat(1, 1)


def test_the_tournament_directors_night(director, room):
    copy_last_weeks_event(director)
    draw_the_seats(director)
    take_late_entries_and_re_entries(director)
    race_off_the_hundreds(director)
    publish_the_prizes(director)
    break_and_balance(director)
    move_the_button(director)
    correct_a_knock_out_and_give_a_penalty(director)
    restart_in_level_11(director, room)
    go_hand_for_hand(director)
    play_the_final_table(director)
    pay_and_publish(director, room)


def copy_last_weeks_event(director):
    director.hold(example("adelaide-re-entry", tables=5))
    director.do(c.Cancel("That was last week"))
    copy = director.call(director.tournaments.conditions(director.id))
    with pytest.raises(BadConditions) as refusal:
        director.hold(replace(copy, entry=replace(copy.entry, fee_cents=54_00)))  # 35.06% of $154
    assert refusal.value.clause == "adelaide 106"
    director.hold(copy)
    assert 4 * 60 < estimate(copy, 47).minutes < 7 * 60
    assert "$120 ($100 to the prize pool and a fee of $20)" in printed_conditions(copy).sections["Entry"][0].text


def draw_the_seats(director):
    director.enter("Wheelchair user", reserved=BY_THE_DOOR)
    director.enter("Slow to pay", paid="nothing")
    director.enter(*(f"P{number}" for number in range(3, 42)))
    director.do(c.DrawSeats())
    assert director.sizes == [9, 8, 8, 8, 8]
    seats = dict(director.call(director.tournaments.view(director.id, lambda each, _: seat_list(each))))
    assert (len(set(seats.values())), seats["Wheelchair user"]) == (41, BY_THE_DOOR)
    assert [each.name for each in director.view.entrants.values() if each.owes_cents] == ["Slow to pay"]
    director.do(c.Pay(2), c.Start())


def take_late_entries_and_re_entries(director):
    director.wait(20)
    orders = director.call(director.tournaments.view(director.id, lambda each, now: table_orders(each, 1, now)))
    assert orders.sign.blinds == (200, 400)

    director.enter(*(f"P{number}" for number in range(42, 48)))
    assert (director.sizes, director.view.waiting) == ([9] * 5, [46, 47])
    director.knock_out(10)
    assert director.view.waiting == [47]
    assert {director.view.entrants[number].stack for number in range(42, 47)} == {20_000}

    director.knock_out(11, 12, 13, 14)
    director.confirm()
    director.enter("P10", "P11", "P12", "P13", "P14")
    director.knock_out(10)
    assert director.refused(c.Enter("P10")).code == "re-entries"
    director.knock_out(47)
    director.confirm()
    view = director.view
    assert (view.clock.entries, view.clock.pool_cents, view.fees_cents) == (52, 5200_00, 1040_00)
    assert view.clock.chips_in_play == 1_040_000


def race_off_the_hundreds(director):
    director.wait(100)
    assert director.wall.clock.break_ms == 15 * MINUTE_MS
    short, *others = director.at(2).values()
    odd = {short: 300} | dict(zip(others, (400, 400, 300, 200, 200, 100, 100), strict=False))
    director.do(c.RaceChips(2, odd, last_chips=(short,), winners=tuple(others[:4])))
    assert (director.view.entrants[short].stack, director.wall.chips_in_play) == (500, 1_040_500)
    assert "cannot be raced out" in director.record[-1].why


def publish_the_prizes(director):
    director.wait(15)
    assert (director.wall.clock.level, director.refused(c.Enter("Too late")).code) == (7, "entries-closed")
    suggested = suggest_prizes(52, 5200_00)
    assert (len(suggested), sum(suggested)) == (9, 5200_00)
    assert "total $5,300, but the pool is $5,200" in director.refused(c.PublishPrizes((1600_00, *PRIZES[1:]))).message
    director.do(c.PublishPrizes(PRIZES))
    assert (director.wall.prizes, director.record[-1].clause) == (list(PRIZES), "adelaide 110")


def break_and_balance(director):
    assert director.view.next_to_break == 5
    director.play_down_to(36, confirming=False)
    proposal = director.view.proposal
    assert (proposal.kind, proposal.tables) == ("break", (5,))
    director.wait(5)
    assert director.view.proposal == proposal
    director.confirm()
    assert director.sizes == [9, 9, 9, 9]

    director.do(*(c.SetButton(Seat(table, 3)) for table in (1, 2, 3, 4)))
    director.knock_out(director.at(4)[2], director.at(4)[7])
    assert director.sizes == [9, 9, 9, 7]
    [move] = director.view.proposal.moves
    assert (move.was.number, move.to) == (6, Seat(4, 7))  # the next big blind, to where that comes soonest
    other = director.at(1)[9]
    assert director.refused(c.MovePlayer(other, move.to, "")).code == "reason"
    director.do(c.MovePlayer(other, move.to, "The next big blind is in a hand"))
    assert (director.sizes, director.view.proposal) == ([8, 9, 9, 8], None)


def move_the_button(director):
    director.knock_out(director.at(2)[5])
    coming = director.table(2).coming
    assert (coming.button, coming.blinds) == (4, (6, 7))


def correct_a_knock_out_and_give_a_penalty(director):
    wrong, right, seat = director.at(3)[1], director.at(3)[2], Seat(3, 1)
    later = director.at(1)[8], director.at(2)[8]
    director.knock_out(wrong, *later)
    director.do(c.Reinstate(wrong, "Tapped the wrong name", instead=right))
    entrants = director.view.entrants
    assert entrants[wrong].seat == seat
    assert [entrants[number].result.place for number in (right, *later)] == [33, 32, 31]

    assert len(director.at(3)) == 8
    director.do(c.Penalise(wrong, "hands", "Showed a card", 8))
    for left in range(8, 0, -1):
        orders = director.call(director.tournaments.view(director.id, lambda each, now: table_orders(each, 3, now)))
        assert (director.view.entrants[wrong].penalty_hands, orders.seats[1].barred) == (left, True)
        director.do(c.HandEnded(3))
        assert 1 in director.table(3).positions.dealt_in
    assert director.view.entrants[wrong].penalty_hands == 0


def restart_in_level_11(director, room):
    director.wait(82)
    before = director.view
    room.now += 900
    room.restart(down_ms=50_000)
    after = director.view
    assert (after.tables, after.clock.clock.level, after.clock.clock.paused) == (before.tables, 11, True)
    assert after.clock.clock.left_ms == before.clock.clock.left_ms == 13 * MINUTE_MS
    director.do(c.Resume())


def go_hand_for_hand(director):
    director.play_down_to(10)
    assert (director.sizes, director.view.on_the_bubble) == ([5, 5], True)
    director.do(c.HandForHand(on=True))
    left_ms = director.wall.clock.left_ms
    director.wait(7)
    director.do(c.NextHand())
    assert director.wall.clock.left_ms == left_ms - 2 * MINUTE_MS

    smaller, larger = (max(table.players.values()) for table in director.view.tables)
    director.do(c.KnockOut((c.Bust(larger, 31_000),)), c.KnockOut((c.Bust(smaller, 18_000),)), c.NextHand())
    [ranking] = director.view.rankings
    assert [(each.place, each.prize_cents, each.usual_cents) for each in ranking.players] == [
        (9, 200_00, 100_00),
        (10, 0, 100_00),
    ]
    assert (ranking.players[0].name, ranking.clause[:12]) == (director.view.entrants[larger].name, "adelaide 104")


def play_the_final_table(director):
    assert director.view.proposal.kind == "redraw"
    director.confirm()
    assert director.sizes == [8]
    director.play_down_to(3)
    first, second, third = sorted(director.view.tables[0].players.values())
    director.do(c.ProposeDeal({first: 520_000, second: 312_500, third: 208_000}))
    assert director.view.deal == {first: 1202_00, second: 1053_00, third: 945_00}
    director.do(c.AnswerDeal(third, agrees=True), c.AnswerDeal(first, agrees=False))
    assert (director.view.deal, director.wall.ticking) == ({}, True)

    table = director.view.tables[0].number
    director.do(c.HandEnded(table, out=(c.Bust(third),)))
    for _ in range(3):
        last, coming = director.table(table).positions, director.table(table).coming
        assert coming.button == coming.blinds[0]
        assert coming.blinds[1] != last.blinds[1]
        director.do(c.HandEnded(table))
    director.knock_out(second)


def pay_and_publish(director, room):
    director.do(c.PayPrizes())
    results = director.results
    assert [each.place for each in results.results] == list(range(1, 48))
    assert tuple(each.prize_cents for each in results.results[:10]) == (*PRIZES, 0)
    assert (results.stage, sum(each.entries for each in results.results)) == ("paid", 52)
    assert director.cents(accounts.pool_account(director.id)) == 0
    report = director.call(room.service.books.report(None))
    [figures] = report.tournaments
    assert (figures.entries, figures.fees, figures.prizes, report.unexplained) == (6240_00, 1040_00, 5200_00, 0)


def test_under_a_dead_button_nobody_posts_the_small_blind_of_a_player_who_is_out(director):
    director.hold(example("nsw-guaranteed", seats=9, tables=1), start=False)
    director.enter(*"ABCDEFGHI", signed=True, member=True)
    director.do(c.Start(), c.SetButton(Seat(1, 3)))
    director.knock_out(director.at(1)[5])
    coming = director.table(1).coming
    assert (coming.button, [seat for seat in coming.blinds if seat in coming.dealt_in]) == (4, [6])


def test_the_pub_league(director, room):
    league = example("wa-pub-league")
    with pytest.raises(Refusal) as refusal:
        parse_conditions("commission = { percent = 5 }\n" + write_conditions(league), "league.toml")
    assert refusal.value.clause == "wa 4.1"  # which 8.8 repeats

    director.hold(league, field=24)
    assert director.sizes == [8, 8, 8]
    dealers = []
    for _ in range(9):
        dealers.append(director.table(1).dealer)
        director.do(c.HandEnded(1))
    assert dealers == [1, 2, 3, 4, 5, 6, 7, 8, 1]

    director.do(*[c.Rebuy(1, stack=0)] * 3)
    assert director.refused(c.Rebuy(1, stack=0)).clause.startswith("wa 8.8")

    director.play_down_to(1)
    director.do(c.PayPrizes())
    assert [each.prize_cents for each in director.results.results[:4]] == [135_00, 81_00, 54_00, 0]
    report = director.call(room.service.books.report(None))
    assert (report.takings, report.tournaments[0].fees, report.unexplained) == (0, 120_00, 0)
