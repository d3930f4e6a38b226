"""A room's books, kept in the words that a manager would use."""

from datetime import datetime

import pytest

from floorcall.room.live import commands as c
from floorcall.service.audit.verifying import verify_room
from floorcall.store.survey import Survey
from tests.support.live import Live

DOLLAR = 100
FRIDAY = "2027-03-26T18:00+11:00"
RAKED = {"blinds": (1, 3), "min_buy_in": 100, "max_buy_in": 500, "commission": {"percent": 10, "cap": 15}}


class Office:
    """A Sydney room. Sums are dollars here, and the night is tonight unless one is named."""

    def __init__(self, room):
        self.room, self.member = room, Live(room).member
        self.at(FRIDAY)
        room.call(room.service.house.change(self.member("manager"), "Riverside", "Australia/Sydney", "nsw"))

    def at(self, moment):
        self.room.now = int(datetime.fromisoformat(moment).timestamp()) * 1000

    def table(self, *stacks, **sign):
        return Live(self.room).open(stacks=stacks or (150, 200, 200), **RAKED | sign)

    def do(self, command, *arguments, **named):
        return self.room.call(getattr(self.room.service.books, command)(*arguments, **named))

    def faults(self):
        """What `floorcall verify` finds, as the check and the stream of each."""
        with Survey.open(self.room.folder) as survey:
            return {(fault.check, fault.stream) for fault in verify_room(survey).faults}

    def report(self, night=None):
        return self.do("report", night)

    def journal(self, text="", night=None):
        return [entry for entry in self.do("journal", night or self.do("tonight")) if entry.matches(text)]

    def reverse(self, entry, right=0, why="Keyed wrongly", by="supervisor", night=None, **options):
        night = night or self.do("tonight")
        self.do("reverse", night, self.member(by), entry.id, why, round(right * DOLLAR), **options)

    def count(self, name, expected, counted, by="supervisor", **options):
        self.do(
            "count_float", self.do("tonight"), self.member(by), name, expected * DOLLAR, counted * DOLLAR, **options
        )

    def close(self, by="manager", night=None, **options):
        return self.do("close", night or self.do("tonight"), self.member(by), **options)


def cash_out(table, *counts):
    """Everybody leaves with what they are counted to have, and the table closes."""
    for seat, count in enumerate(counts):
        table.do(c.Unseat(seat, count))
    table.do(c.Close(deck_checked=True))


@pytest.fixture
def office(room):
    return Office(room)
