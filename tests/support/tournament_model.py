"""A tournament driven by commands, with a clock, a seeded source of luck, and the stream and ledger that it leaves."""

from collections import Counter

import msgspec
import pytest

from floorcall import tournaments
from floorcall.cards import entropy
from floorcall.room.staff import Role, StaffAct, StaffMember
from floorcall.rulebooks import Refusal
from floorcall.tournaments import Conditions, Tournament, TournamentEvent, accounts
from floorcall.tournaments import commands as c
from floorcall.tournaments.entrant import Seat

DIRECTOR = StaffMember("d", "Dee", Role.DIRECTOR)
DEALER = StaffMember("e", "Eve", Role.DEALER)
MINUTE = 60_000
STACK = 1000

_decode = msgspec.json.Decoder(TournamentEvent).decode


def conditions(rulebook="standard", entry=(), **terms):
    """$100 and a $10 fee for 1,000 chips, in twelve levels of 20 minutes."""
    usual = {
        "name": "Test",
        "rulebook": rulebook,
        "game": "two-card-manila" if rulebook == "canberra" else "holdem",
        "entry": {"chips": STACK, "buy_in_cents": 100_00, "fee_cents": 10_00} | dict(entry),
        "levels": [{"blinds": [10 * level, 20 * level], "minutes": 20} for level in range(1, 13)],
        "prizes": {"percents": [50, 30, 20]},
    }
    return msgspec.convert(usual | terms, Conditions)


def clauses(*citations):
    """Marks for one case of a parametrised test."""
    return [pytest.mark.clause(citation) for citation in citations]


class Event:
    def __init__(self, rulebook="standard", field=0, *, start=True, seed=1, starts_ms=None, **terms):
        self.now, self.source = 1_000_000, entropy(seed)
        self.stream, self.ledger, self.deadline = [], Counter(), None
        self.t = tournaments.open_tournament("t", DIRECTOR, conditions(rulebook, **terms), self.now, starts_ms)
        self._commit(None)
        self.enter(*range(1, field + 1))
        if field and start:
            self.do(c.Start())

    def change(self, decision):
        """As the service does it: a refusal discards whatever was recorded before it."""
        waited = tournaments.waiting(self.t)
        try:
            decision(self.t)
        except Refusal:
            if self.t.take_changes()[0]:
                self.reload()
            raise
        self._commit(waited)

    def _commit(self, waited):
        events, movements = self.t.take_changes()
        self.stream += map(msgspec.json.encode, events)
        for each in movements:
            assert each.amount > 0
            self.ledger[each.unit, each.source] -= each.amount
            self.ledger[each.unit, each.target] += each.amount
        if (wait := tournaments.waiting(self.t)) != waited:
            self.deadline = wait and self.now + wait.ms

    def reload(self):
        self.t = Tournament("t", map(_decode, self.stream))

    def do(self, *commands, member=DIRECTOR):
        for command in commands:
            self.change(lambda t, command=command: tournaments.decide(t, member, command, self.now, self.source))

    def refuses(self, command, code, clause=None, **options):
        with pytest.raises(Refusal) as refused:
            self.do(command, **options)
        assert refused.value.code == code, refused.value
        assert clause in (None, refused.value.clause)
        return refused.value.message

    def report(self, table, **told):
        self.change(lambda t: tournaments.report_hand(t, c.HandEnded(table, **told), self.now, self.source))

    def wait(self, minutes=0, seconds=0):
        until = self.now + minutes * MINUTE + seconds * 1000
        while self.deadline and self.deadline <= until:
            self.now = self.deadline
            tournaments.time_up(self.t, self.now, self.source)
            self._commit(waited="restarted")
        self.now = until

    def enter(self, *numbers, **options):
        self.do(*(c.Enter(f"P{number}", f"p{number}", **options) for number in numbers))

    def knock_out(self, *entrants):
        self.do(*(c.KnockOut((c.Bust(entrant),)) for entrant in entrants))

    def confirm(self):
        while proposal := self.view.proposal:
            self.do(c.ConfirmMoves(proposal.number))

    def play_down_to(self, left):
        """Whoever entered last goes out first."""
        while self.t.left > left and self.t.stage == "playing":
            tables = [table for table in self.t.seats.tables.values() if len(table.players) > self.t.seats.fewest]
            self.knock_out(max(entrant for table in tables for entrant in table.players.values()))
            self.confirm()

    def at(self, table, seat=None):
        """The entrant in a seat, or all those at a table in order of seat."""
        players = self.t.table(table).players
        return players[seat] if seat else [players[each] for each in sorted(players)]

    def seat(self, entrant) -> Seat | None:
        return self.t.entrants[entrant].seat

    def orders(self, table=1):
        return tournaments.table_orders(self.t, table, self.now)

    def cents(self, account):
        return self.ledger["cents", account]

    @property
    def chips(self):
        return self.ledger[accounts.chips_unit("t"), accounts.in_play_account("t")]

    @property
    def sizes(self):
        return [len(self.t.seats.tables[number].players) for number in sorted(self.t.seats.tables)]

    @property
    def view(self):
        return tournaments.director_view(self.t, self.now)

    @property
    def wall(self):
        return tournaments.clock_view(self.t, self.now)

    @property
    def results(self):
        return tournaments.results_view(self.t)

    @property
    def places(self):
        return {each.entrant: each.place for each in self.results.results}

    @property
    def won(self):
        """Dollars, by entrant."""
        return {each.entrant: each.prize_cents / 100 for each in self.results.results if each.prize_cents}

    @property
    def last_act(self):
        return next(line for line in reversed(self.t.log) if isinstance(line, StaffAct))
