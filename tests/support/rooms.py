"""A whole room on a real store, with a clock and shuffles that the test controls."""

import asyncio

import pytest

from floorcall.cards import entropy
from floorcall.room.ledger import PLAY_CHIPS
from floorcall.room.online import commands as c
from floorcall.rulebooks import rules_for, usual_sign
from floorcall.service import Service, Timers
from floorcall.service.heartbeat import GAP_MS
from floorcall.store import Store
from tests.support.databases import migrated

NAMES = ("ann", "bo", "cy", "di", "ed")


class Room:
    """Drives a `Service` from plain functions. Its methods concern the table opened last, which ann hosts."""

    def __init__(self, folder):
        self.folder, self.now, self.table = folder, 1_700_000_000_000, None
        self.staff = {}  # by role, as tests ask for them
        self._source, self._runner = entropy(1), asyncio.Runner()
        self._start()

    def _start(self):
        self.store = Store.open(migrated(self.folder))
        self.service = Service(self.store, lambda: self.now, self._source)
        self._timers = Timers(self.service)
        self.tick()

    def restart(self, down_ms=0):
        self.store.close()
        self.now += down_ms
        self._start()

    def close(self):
        self._runner.close()
        self.store.close()

    def call(self, coroutine):
        return self._runner.get_loop().run_until_complete(coroutine)  # `Runner.run` sets a signal handler each time

    def open(self, book="standard", game=None, limit="no-limit", *, stacks=(200,) * 3, seats=6, **options):
        games = rules_for(book).games.value
        sign = usual_sign(book, game or ("holdem" if "holdem" in games else games[0]), limit, **options)
        self.table = self.call(self.service.online.open_table("ann", "Kitchen", sign, seats, turn_seconds=20))
        for name, stack in zip(NAMES, stacks, strict=False):
            self.do(name, c.Sit(name, stack))

    def do(self, player, command, command_id=None):
        self.call(self.service.online.run(self.table, player, command, command_id))

    def snapshot(self, viewer=None):
        return self.call(self.service.online.view(self.table, viewer))

    def view(self, viewer=None):
        return self.snapshot(viewer).table

    def seat(self, name):
        return next((seat for seat in self.view().seats if seat and seat.name == name), None)

    def tick(self):
        return self.call(self._timers.tick())

    def wait(self, ms):
        """Let time pass, in steps too short to be taken for a stoppage."""
        until = self.now + ms
        while self.now < until:
            self.now = min(until, self.now + GAP_MS // 2)
            self.tick()

    def wait_for_table(self):
        """Until its timer fires: the next hand, a computer's move, an all-in's next street or a time-out."""
        self.wait(max(1, self.snapshot().remaining_ms))

    def to_act(self):
        view = self.view()
        turn = view.hand.cards.turn
        return next((seat.name for seat in view.seats if seat and turn is not None and seat.in_hand == turn), None)

    def play(self, move, amount=0, at=()):
        self.do(self.to_act(), c.Play(self.view().hand.token, move, amount, at))

    def play_on(self):
        """One step towards a showdown. In a draw, everybody changes two cards."""
        player = self.to_act()
        if player is None or player.startswith("Computer"):
            self.wait_for_table()
            return
        cards = self.view(player).hand.cards
        options = cards.options
        move = next(move for move in ("check", "call", "bring-in", "discard", "run", "raise") if move in options.can)
        thrown = cards.players[options.player].cards[: min(2, options.max_to)] if move == "discard" else ()
        self.play(move, options.min_to or 0, tuple(card.at for card in thrown))

    def finish_hand(self):
        while not self.view().hand.cards.over:
            self.play_on()

    def play_hand(self):
        self.wait_for_table()
        self.finish_hand()

    def balances(self):
        """The accounts that are not at zero, named without the table's id."""
        balances = self.store.balances(PLAY_CHIPS).items()
        return {name.replace(f"/{self.table}", ""): chips for name, chips in balances if chips}

    def stored(self):
        return list(self.store.history(f"table/{self.table}"))


@pytest.fixture
def room(request, tmp_path):
    on_postgres = getattr(request, "param", None) == "postgres"
    room = Room(request.getfixturevalue("postgres_room") if on_postgres else tmp_path / "room")
    yield room
    room.close()
