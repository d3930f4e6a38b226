"""Random nights through the real service. The test keeps its own tally of the cash that crossed the counter."""

import os
import random
from contextlib import suppress

import pytest

from floorcall.room.books.journal import Heading
from floorcall.room.ledger import MONEY
from floorcall.room.live import commands as c
from floorcall.rulebooks import Refusal
from tests.support.books import DOLLAR
from tests.support.jackpots import Jackpot, royal
from tests.support.live import seat_guest

pytestmark = pytest.mark.slow

SEEDS = range(4 * int(os.environ.get("FLOORCALL_SEEDS", "1")))
STEPS = 70
CHARGES = ({"percent": 10, "cap": 15}, {"per_hour": 20}, {"percent": 5, "cap": 10, "sitting": 5}, {"per_hand": 2})


def is_bought(entry):
    return entry.meaning.kind in ("buy-in", "top-up")


class RandomNight:
    def __init__(self, office, seed):
        self.office, self.random = office, random.Random(seed)
        self.keyed = 0  # buy-ins and top-ups, in dollars, as put right
        self.tables, self.closed = [], []
        self.jackpot = Jackpot(self.open_table())
        self.jackpot.table.open = lambda book: self.tables[0]
        self.jackpot.open()
        royal(self.tables[0])
        self.jackpot.settle()

    def open_table(self):
        self.tables.append(self.office.table(300, 300, 300, commission=CHARGES[len(self.tables) % len(CHARGES)]))
        self.keyed += 900
        return self.tables[-1]

    def step(self):
        table, seat = self.random.choice(self.tables), self.random.randrange(3)
        moves = [self.sit, self.top_up, self.leave, self.reverse, self.count, self.restart, self.another, self.close]
        weights = [5, 3, 2, 4, 1, 1, 1, 1]
        self.office.room.now += self.random.randrange(15 * 60_000)
        with suppress(Refusal):
            self.random.choices([*moves, self.hand], [*weights, 8])[0](table, seat)

    def sit(self, table, seat):
        table.do(seat_guest(seat, self.random.choice(["Ann", "Bo"]), amount := self.random.choice([100, 200, 500])))
        self.keyed += amount

    def top_up(self, table, seat):
        table.do(c.Buy(seat, amount := self.random.choice([20, 100, 200])))
        self.keyed += amount

    def leave(self, table, seat):
        table.do(c.Unseat(seat, self.random.choice([None, self.random.randrange(400)])))

    def hand(self, table, _):
        if self.random.random() < 0.3:
            table.tap(c.EnterPot, self.random.randrange(10, 200), (self.random.randrange(3),))
            return
        table.start()
        table.call_round()
        if table.hand.dealing:
            table.deal()
        while table.hand.turn:
            table.play("fold")

    def reverse(self, *_):
        if entries := self.office.journal():
            entry, right = self.random.choice(entries), self.random.choice([0, 20, 150])
            self.office.reverse(entry, right, stack_too=self.random.random() < 0.8)
            self.keyed += (right - entry.amount // DOLLAR) * is_bought(entry)

    def count(self, _, seat):
        self.office.count(f"Float {seat}", 1000, self.random.randrange(990, 1010))

    def restart(self, *_):
        before = self.office.report()
        self.office.room.restart(60_000)
        assert self.office.report() == before

    def another(self, table, _):
        if len(self.tables) > 2:
            table.do(c.Close(deck_checked=True, agreed=True), by="supervisor")
            self.tables.remove(table)
        self.open_table()

    def close(self, *_):
        self.closed.append(self.office.close(carry_over=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_random_nights_balance(office, seed):
    night = RandomNight(office, seed)
    for _ in range(STEPS):
        night.step()
        assert office.report().unexplained == 0

    reports, ledger = [*night.closed, office.report()], office.room.store.balances(MONEY)
    entries = [entry for report in reports for entry in office.journal(night=report.night)]

    def held(*prefixes):
        return sum(cents for account, cents in ledger.items() if account.startswith(prefixes))

    assert sum(ledger.values()) == 0
    assert sum(entry.signed for entry in entries if is_bought(entry)) == night.keyed * DOLLAR
    assert all(entry.sitter for entry in entries if entry.meaning.heading in (Heading.BUY_INS, Heading.CASH_OUTS))
    assert sum(each.cash_outs + each.between_tables - each.buy_ins for each in reports) == held("cage/")
    assert sum(each.takings for each in reports) == held("house/") - held("house/funding") > 0
    assert sum(each.left_at_emptied_tables for each in reports) + reports[-1].on_tables == held("live/")
    assert sum(each.total(Heading.JACKPOT_FUNDING) for each in reports) == held("jackpot/", "prizes/")
    assert sum(count.variance for each in reports for count in each.floats) == held("float/")
    for report in reports:
        assert sum(period.takings for period in report.periods) == report.takings
    for report in night.closed:
        assert office.report(report.night) == report
    assert not office.faults()
