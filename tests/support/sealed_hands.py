"""Hands at a table with no server, and all that one viewer's socket would be sent of them."""

from random import Random

import msgspec

from floorcall.cards import entropy
from floorcall.room.deal_check.dealing import seal_ahead
from floorcall.room.deal_check.proof import Prover
from floorcall.room.deal_check.seals import Contribution
from floorcall.room.online import commands as c
from floorcall.room.online.events import Bought, Sat
from floorcall.room.online.hands import time_up
from floorcall.room.online.layout import Seat
from floorcall.room.online.requests import decide
from floorcall.room.online.seating import open_table
from floorcall.room.online.view import Views


class SealedTable:
    """Every player contributes. `heard` is what the first is sent."""

    def __init__(self, sign, players, seed=1):
        self.rng, self.source, self.heard = Random(seed), entropy(seed), []
        self.table, self._prover = open_table("t", "p0", "Kitchen", sign, players, 60), Prover()
        for seat in range(players):
            self.table.record(Sat(seat, Seat(f"p{seat}", f"Player {seat}")))
            self.table.record(Bought(seat, 400))
        self._publish()
        for seat in range(players):
            given = Contribution(self.table.next_deck.sealed.seal, self.rng.randbytes(32).hex())
            decide(self.table, f"p{seat}", c.Contribute(given), self.source)

    def play(self, fold=0.0, shove=0.0):
        """One hand, in which players draw many cards and ask for every board on offer."""
        time_up(self.table, self.source)
        while hand := self._publish():
            if (options := self.table.state.options) is None:
                time_up(self.table, self.source)
            else:
                decide(self.table, hand.players[options.player], self._move(hand, options, fold, shove), self.source)
        return self

    def _move(self, hand, options, fold, shove):
        if "discard" in options.can:
            count = max(self.rng.randint(options.min_to, options.max_to) for _ in range(2))
            return c.Play(
                hand.token, "discard", at=tuple(self.rng.sample(self.table.state.hole[options.player], count))
            )
        wishes = ["fold"] * (self.rng.random() < fold) + ["raise"] * (self.rng.random() < shove)
        move = next(move for move in (*wishes, "check", "call", *options.can) if move in options.can)
        return c.Play(hand.token, move, options.max_to if move in ("raise", "run") else 0)

    def _publish(self):
        seal_ahead(self.table, self.source)
        view = Views().of(self.table, "p0")
        if deal := self._prover.news(self.table, "p0", view.hand and view.hand.cards):
            hand = view.hand and {"number": view.hand.number, "cards": view.hand.cards}
            snapshot = {"table": {"seats": view.seats, "hand": hand}, "deal": deal}
            self.heard.append(msgspec.json.decode(msgspec.json.encode(snapshot)))
        return self.table.hand_in_play
