"""An online tournament in a room on a real store. The people in it are p1, p2 and so on."""

import pytest

from floorcall.room.online import commands as at_table
from floorcall.tournaments import accounts
from floorcall.tournaments import commands as c
from floorcall.tournaments.tables.links import table_id
from tests.support.director import DIRECTOR, Director

REQUIRED = {"director": "Dee", "approval": "A1", "prizes": {"percents": [70, 30], "payment": "At the cage."}}


class OnlineEvent(Director):
    def begin(self, rulebook="standard", people=0, computers=0, **terms):
        free = {"buy_in_cents": 0, "fee_cents": 0} if computers else {}
        self.announce(rulebook, dealing="online", entry=free, **REQUIRED | terms)
        for number in range(1, people + 1):
            self.call(self.tournaments.run_for_player(self.id, f"p{number}", c.Enter(f"p{number}")))
        if computers:
            self.call(self.room.service.tournament_tables.add_computers(self.id, DIRECTOR, computers))
        self.do(c.Start())
        self.use(1)

    def use(self, number):
        """Point the room's own methods at this table."""
        self.room.table = table_id(self.id, number)
        self.room.tick()

    def next_deadline(self):
        """Of any table or of the event. The room stays up meanwhile."""
        self.room.tick()
        due = min(at for _, at in self.room.store.due(self.room.now + 10**9))
        self.wait(max(0, due - self.room.now) / 60_000)

    def deal(self):
        self.room.tick()
        self.room.wait_for_table()
        return self.room.view()

    def fold_round(self):
        while not self.room.view().hand.cards.over:
            self.room.play("fold")

    def all_in(self, *players):
        """The others fold."""
        while not self.room.view().hand.cards.over:
            if (name := self.room.to_act()) is None:
                self.room.wait_for_table()
                continue
            options = self.room.view(name).hand.cards.options
            wanted = ("raise", "call", "check") if name in players else ("fold", "check")
            self.room.play(next(move for move in wanted if move in options.can), options.max_to or 0)

    def sit_out(self, player):
        self.room.do(player, at_table.SitOut())

    def standing(self, player):
        return self.room.snapshot(player).tournament.you

    def dealt(self):
        """Each name in the hand, with that player's part in it."""
        view = self.room.view()
        return {s.name: view.hand.cards.players[s.in_hand] for s in view.seats if s and s.in_hand is not None}

    def bets(self):
        return {name: player.bet for name, player in self.dealt().items() if player.bet}

    def names(self):
        """From the button's left."""
        seats = [seat for seat in self.room.view().seats if seat and seat.in_hand is not None]
        return [seat.name for seat in sorted(seats, key=lambda seat: seat.in_hand)]

    def chips(self):
        """The accounts of the event's own unit that are not at zero."""
        return {name: n for name, n in self.room.store.balances(accounts.chips_unit(self.id)).items() if n}

    def version(self):
        return self.room.store.load(f"tournament/{self.id}").version


@pytest.fixture
def event(room):
    return OnlineEvent(room)
