"""A jackpot over live tables, run in the words that the staff would use."""

import pytest

from floorcall.cards import parse_cards
from floorcall.room.jackpots.offers import Offer, Prize
from floorcall.room.ledger import MONEY
from floorcall.room.live import commands as c
from tests.support.live import Live

DOLLAR = 100
MINUTE = 60_000
FLOPPED_ROYAL = Prize(on_flop=True, percent=100)
QUADS = Prize(hand="four-of-a-kind", fixed=200 * DOLLAR)
ROYAL_BOARD = "QhJhTh 2c 7d"


def offer(book="nsw", *prizes, game="holdem", deck=52, seed=1000 * DOLLAR, increment=DOLLAR, **more):
    prizes = prizes or (FLOPPED_ROYAL,)
    return Offer(rulebook=book, game=game, deck=deck, seed=seed, increment=increment, prizes=prizes, **more)


def show_down(table, board=ROYAL_BOARD, **hands):
    """A hand that everybody checks down. Those who are not given cards fold before the flop."""
    table.start()
    while (turn := table.hand.turn) and not table.hand.dealing:
        stays = table.hand.names[turn.player] in hands
        table.play("check" if stays and "check" in turn.can else "call" if stays else "fold")
    table.to_showdown(*board.split())
    for name, cards in hands.items():
        table.show(name, cards)


def royal(table):
    show_down(table, Ann="AhKh", Bo="9c9d")


def win_uncontested(table):
    """Everybody folds to the big blind, whose name is returned."""
    table.start()
    table.play("fold", "fold")
    return table.hand.names[1]


def table_cards(table, cards, by="dealer"):
    table.tap(c.TableForJackpot, tuple(parse_cards(cards)), by=by)


class Jackpot:
    """Sums are dollars here. `table` is the first that was linked."""

    def __init__(self, live):
        self.room, self.table, self.id = live.room, live, None

    def open(self, book="nsw", *prizes, opening=4000, sign=None, **terms):
        self.book = book
        opened = self.room.service.jackpots.open(
            self.table.member("manager"), "Friday jackpot", offer(book, *prizes, **terms), round(opening * DOLLAR)
        )
        self.id = self.room.call(opened)
        self.do("link", self.table.open(book, **sign or {}).id)
        return self

    def new_table(self, *arguments, **options):
        return Live(self.room).open(*arguments or (self.book,), **options)

    def another_table(self):
        table = self.new_table()
        self.do("link", table.id)
        return table

    def do(self, command, *arguments, by="supervisor", **named):
        method = getattr(self.room.service.jackpots, command)
        return self.room.call(method(self.id, self.table.member(by), *arguments, **named))

    def record(self, table=None, by="supervisor"):
        table = table or self.table
        self.do("record", table.id, table.view().token, by=by)

    def settle(self, table=None):
        self.record(table)
        self.do("confirm", self.claims[-1].claim.number)

    @property
    def management(self):
        return self.room.call(self.room.service.jackpots.management(self.id))

    @property
    def claims(self):
        return self.management.claims

    @property
    def meter(self):
        return self.room.call(self.room.service.jackpots.meter(self.id))

    @property
    def total(self):
        return self.meter.total / DOLLAR

    @property
    def paid(self):
        return self.room.store.balances(MONEY).get(f"prizes/jackpot/{self.id}", 0) / DOLLAR

    @property
    def history(self):
        return [act for _, act in self.room.call(self.room.service.jackpots.history(self.id))]


@pytest.fixture
def jackpot(live):
    return Jackpot(live)


def flagged(table):
    return table.view().next_hand.blocked_by == "jackpot"


def adelaide_royal(table):
    royal(table)
    table.do(c.CountDeck(52))
