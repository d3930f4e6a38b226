"""A director's night under Adelaide's rules, from the ballot to the results."""

import pytest

from floorcall import tournaments
from floorcall.tournaments import commands as c
from floorcall.tournaments.entrant import Seat
from tests.support.tournament_model import MINUTE, Event

PRIZES = tuple(100 * dollars for dollars in (1500, 1000, 700, 520, 420, 340, 280, 240, 200))
BLINDS = (100, 200, 300, 400, 500, 600, 1000, 1500, 2000, 3000, 4000, 5000, 8000, 10_000)


@pytest.fixture
def night():
    levels = [{"blinds": [small, 2 * small], "minutes": 20} for small in BLINDS]
    levels[5] |= {"break_minutes": 15, "colour_up": 500}
    entry = {"chips": 20_000, "fee_cents": 20_00, "late_until_level": 6, "re_entries": 1}
    return Event("adelaide", entry=entry, levels=levels, tables=5, chip=100, prizes={"deals": True})


def thin_to(night, sizes):
    for table, size in enumerate(sizes, 1):
        night.knock_out(*[each for each in night.at(table) if each != 1][: len(night.at(table)) - size])


def take_entries(night):
    night.enter(1, reserved=Seat(1, 1))
    night.enter(*range(2, 41))
    night.enter(41, paid="nothing")
    night.do(c.Start())
    assert (night.sizes, night.seat(1)) == ([9, 8, 8, 8, 8], Seat(1, 1))
    assert [each.name for each in night.view.entrants.values() if each.owes_cents] == ["P41"]

    night.enter(*range(42, 48))
    assert (night.sizes, night.view.waiting) == ([9] * 5, [46, 47])
    night.knock_out(2)
    assert (night.view.entrants[46].stack, night.view.waiting) == (20_000, [47])

    night.knock_out(3, 4, 5, 6)
    night.enter(2, 3, 4, 5, 6)
    night.knock_out(2, 7)
    night.refuses(c.Enter("P2", "p2"), "re-entries")
    assert (night.wall.entries, night.wall.pool_cents, night.view.fees_cents) == (52, 5200_00, 1040_00)
    assert night.chips == 1_040_000


def race_off_the_hundreds(night):
    night.wait(minutes=121)
    players = night.at(2)
    odd = dict(zip(players, (300, 400, 400, 300, 200, 200, 100, 100), strict=False))
    night.do(c.RaceChips(2, odd, last_chips=(players[0],), winners=tuple(players[1:5])))
    assert night.chips == night.wall.chips_in_play == 1_040_500
    assert night.view.entrants[players[0]].stack == 500
    assert "cannot be raced out" in night.last_act.why


def publish_prizes(night):
    night.wait(minutes=15)
    night.refuses(c.Enter("Late", "late"), "entries-closed")
    assert (night.wall.clock.level, night.wall.pool_known) == (7, True)
    assert "$5,100" in night.refuses(c.PublishPrizes((1400_00, *PRIZES[1:])), "prizes")
    night.do(c.PublishPrizes(PRIZES))
    assert night.wall.prizes == list(PRIZES)


def break_and_balance(night):
    assert night.view.next_to_break == 5
    thin_to(night, [8, 7, 7, 7, 7])
    proposal = night.view.proposal
    assert (proposal.kind, proposal.tables, len(proposal.moves)) == ("break", (5,), 7)
    night.wait(minutes=5)
    assert night.view.proposal == proposal
    night.confirm()
    assert night.sizes == [9, 9, 9, 9]

    night.do(*(c.SetButton(Seat(table, 3)) for table in (1, 2, 3, 4)))
    night.knock_out(night.at(4, 2), night.at(4, 7))
    [move] = night.view.proposal.moves
    assert (move.was.number, move.to) == (6, Seat(4, 7))
    night.do(c.MovePlayer(night.at(2, 9), Seat(4, 7), "Kept apart from a relative"))
    assert (night.sizes, night.view.proposal) == ([9, 8, 9, 8], None)

    night.knock_out(night.at(3, 5))
    coming = night.view.tables[2].coming
    assert (coming.button, coming.blinds) == (4, (6, 7))


def correct_and_penalise(night):
    wrong, right, second, third = night.at(1, 2), night.at(1, 3), night.at(2, 1), night.at(3, 1)
    night.knock_out(wrong, second, third)
    night.do(c.Reinstate(wrong, "Wrong seat keyed", instead=right))
    assert night.seat(wrong) == Seat(1, 2)
    assert [night.places.get(each) for each in (wrong, right, second, third)] == [None, 33, 32, 31]

    night.do(c.Penalise(wrong, "rounds", "Soft play", 1))
    for hands in range(8, 0, -1):
        assert (night.view.entrants[wrong].penalty_hands, night.orders(1).seats[2].barred) == (hands, True)
        night.do(c.HandEnded(1))
    assert not night.orders(1).seats[2].barred


def restart(night):
    night.wait(minutes=80)
    before, beat = night.view, night.now
    night.now += MINUTE
    night.reload()
    night.change(lambda t: tournaments.pause_for_outage(t, beat))
    clock = night.wall.clock
    assert (clock.level, clock.paused, clock.left_ms) == (11, True, before.clock.clock.left_ms)
    assert night.view.tables == before.tables
    night.do(c.Resume())


def burst_the_bubble(night):
    night.play_down_to(10)
    assert (night.sizes, night.view.on_the_bubble) == ([5, 5], True)
    left_ms = night.wall.clock.left_ms
    night.do(c.HandForHand(True), c.NextHand())
    night.wait(minutes=9)
    assert night.wall.clock.left_ms == left_ms - 2 * MINUTE

    larger, smaller = night.at(1)[-1], night.at(2)[-1]
    night.do(c.KnockOut((c.Bust(larger, 31_000),)), c.KnockOut((c.Bust(smaller, 18_000),)), c.NextHand())
    assert (night.places[larger], night.places[smaller], night.won) == (9, 10, {larger: 200})
    [ranking] = night.view.rankings
    assert ([each.usual_cents for each in ranking.players], ranking.clause) == ([100_00, 100_00], "adelaide 104c")


def play_the_final_table(night):
    assert (night.view.proposal.kind, len(night.view.proposal.moves)) == ("redraw", 8)
    night.confirm()
    night.play_down_to(3)
    first, second, third = sorted(night.at(1))
    night.do(c.ProposeDeal({first: 520_000, second: 312_500, third: 208_000}))
    assert night.view.deal == {first: 1202_00, second: 1053_00, third: 945_00}
    night.do(c.AnswerDeal(first, True), c.AnswerDeal(second, False))
    assert (night.view.deal, night.wall.ticking) == ({}, True)

    night.do(c.HandEnded(1))
    night.knock_out(third)
    for _ in range(3):
        table = night.view.tables[0]
        assert table.coming.blinds[0] == table.coming.button
        assert table.coming.blinds[1] != table.positions.blinds[1]
        night.do(c.HandEnded(1))
    night.knock_out(second)


def pay(night):
    assert "P41" in night.refuses(c.PayPrizes(), "unpaid")
    night.do(c.Pay(41), c.PayPrizes())
    results = night.results
    assert (results.entries, sum(each.entries for each in results.results)) == (52, 52)
    assert [each.place for each in results.results] == list(range(1, 48))
    assert tuple(each.prize_cents for each in results.results[:10]) == (*PRIZES, 0)
    assert (night.cents("tournament/t/pool"), night.cents("house/fees/t"), night.chips) == (0, 1040_00, 0)


@pytest.mark.clause("adelaide 96")
@pytest.mark.clause("adelaide 104b")
@pytest.mark.clause("adelaide 104c")
@pytest.mark.clause("adelaide 110")
def test_the_night_comes_out_to_the_dollar_and_the_chip(night):
    take_entries(night)
    race_off_the_hundreds(night)
    publish_prizes(night)
    break_and_balance(night)
    correct_and_penalise(night)
    restart(night)
    burst_the_bubble(night)
    play_the_final_table(night)
    pay(night)
