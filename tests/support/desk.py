"""The desk of a room on a real store. Players are called by name, amounts are in dollars and seats count from 1."""

import pytest

from floorcall.room.ledger import MONEY, live_account
from floorcall.room.lists.leaving import Leaving
from floorcall.room.lists.seating import Sitting
from floorcall.room.live import commands as c
from floorcall.room.players import Details
from floorcall.rulebooks import Commission, usual_sign
from floorcall.service.acts import recorded_acts
from tests.support.live import Live

MINUTE_MS = 60_000


def cents(dollars):
    return None if dollars is None else dollars * 100


class Desk:
    """A supervisor does everything, unless `by` names another role."""

    def __init__(self, room):
        self.room, self.ids, self._live = room, {}, Live(room)
        self.member, self.call = self._live.member, room.call

    @property
    def service(self):
        return self.room.service

    def now(self):
        return self.call(self.service.lists.desk(profiles=True))

    def house(self, book, time_zone="UTC"):
        self.call(self.service.house.change(self.member("manager"), "The Room", time_zone, book))

    def open(self, book="nsw", players="", seats=4, game=None, **sign):
        """The players take the first seats with $200 each."""
        game = game or ("two-card-manila" if book == "canberra" else "holdem")
        if book == "canberra":
            sign["commission"] = Commission(percent=5, cap=10)  # it has no free games
        sign = usual_sign(book, game, "no-limit", **{"min_buy_in": 100, "max_buy_in": 500, **sign})
        name = f"Table {len(self.now().floor.tables) + 1}"
        table = self.call(self.service.live.open(self.member("supervisor"), name, sign, seats))
        for seat, player in enumerate(players.split(), 1):
            self.seat(player, table, seat)
        self.console(table).do(c.BringDeck("red", checked=True))
        return table

    def console(self, table):
        self._live.id = table
        return self._live

    def play(self, table, hands=1):
        """Everybody folds to the big blind."""
        live = self.console(table)
        for _ in range(hands):
            live.start()
            while not live.hand.turn:
                live.deal()
            while live.hand.turn:
                live.play("fold")

    def table(self, table):
        return self.now().table(table)

    def names(self, table):
        return [sitter and sitter.name.split(" #")[0] for sitter in self.table(table).seats]

    def id(self, name):
        return self.ids.get(name) or self.register(name)

    def register(self, name, age=18, **details):
        register = self.service.players.register(self.member("supervisor"), Details(name, **details), age)
        self.ids[name] = self.call(register)
        return self.ids[name]

    def wait(self, name, *tables, by="supervisor"):
        keys = [self.table(table).game.key for table in tables]
        self.call(self.service.lists.take_name(self.member(by), self.id(name), keys))

    def waiting(self, table):
        return [entry.who.name for entry in self.now().queue(self.table(table).game.key).entries]

    def entry(self, step, name, table):
        key = self.table(table).game.key
        self.call(self.service.lists.change_entry(self.member("supervisor"), step, key, self.id(name)))

    def ask(self, name, table, seat=None, by="supervisor"):
        self.call(self.service.lists.ask_for_seat(self.member(by), self.id(name), table, seat and seat - 1))

    def offered(self, table, seat):
        desk = self.now()
        offer = next(each for each in desk.offers(desk.table(table)) if each.seat == seat - 1)
        return [claim.who.name for claim in offer.claims]

    def draw(self, table, seat):
        self.call(self.service.lists.draw(self.member("supervisor"), table, seat - 1))

    def seat(self, name, table, seat, buy_in=200, *, counted=None, why="", ordered=False, by="supervisor"):
        sitting = Sitting(seat - 1, cents(buy_in), cents(counted), why, ordered)
        self.call(self.service.seats.seat(self.member(by), self.id(name), table, sitting))

    def move(self, name, table, seat, **options):
        self.seat(name, table, seat, None, **options)

    def leaving(self, name, table, counted=None):
        seat = self.names(table).index(name)
        return Leaving(seat, self.table(table).seats[seat].name, cents(counted))

    def away(self, name, table):
        self.console(table).do(c.SitOut(self.names(table).index(name), True))

    def cash_out(self, name, table, counted=None):
        self.call(self.service.seats.cash_out(self.member("dealer"), table, self.leaving(name, table, counted)))

    def pick_up(self, name, table, by="supervisor"):
        self.call(self.service.seats.pick_up(self.member(by), table, self.leaving(name, table)))

    def stack(self, name, table):
        seen = self.table(table)
        return seen.cents(seen.seats[self.names(table).index(name)].stack) // 100

    def on_table(self, table):
        return self.room.store.balances(MONEY).get(live_account(table), 0) // 100

    def act(self, words):
        return next(recorded_acts(self.room.store, text=words)).act


@pytest.fixture
def desk(room):
    return Desk(room)
