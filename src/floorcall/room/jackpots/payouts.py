"""What the winners of one moment are paid, and what the house then puts into the pool.

Fixed sums are paid first, then shares from the smallest up, each from what the last left. Winners of the same share
take it once each from the shrinking pool and divide the sum equally, which for 100% is an even split.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil, floor

from msgspec import Struct

from floorcall.room.jackpots.offers import Offer
from floorcall.room.jackpots.qualifying import Win
from floorcall.room.money import DOLLAR


class Payout(Struct, frozen=True):
    total: int  # of the pool beforehand
    prizes: tuple[tuple[Win, int], ...]
    made_up: int  # by the house, for rounding up or for fixed sums that the pool could not meet
    reseed: int

    @property
    def left(self) -> int:
        return self.total + self.made_up - sum(cents for _, cents in self.prizes) + self.reseed


def pay_out(offer: Offer, total: int, wins: Sequence[Win], chip: int) -> Payout:
    """`chip` is the table's smallest, in which the prizes must be payable."""
    rounding = offer.rules.jackpot_rounding.value
    unit = chip if rounding != "up-to-dollar" else ceil(Fraction(DOLLAR, chip)) * chip

    def payable(cents: int | Fraction) -> int:
        return (floor if rounding == "down" else ceil)(Fraction(cents, unit)) * unit

    prizes = [(win, win.prize.fixed) for win in wins if win.prize.fixed]
    pool = max(0, total - sum(cents for _, cents in prizes))
    shared = sorted((win for win in wins if win.prize.percent), key=lambda win: win.prize.percent)
    for percent, group in groupby(shared, lambda win: win.prize.percent):
        winners, kept = list(group), 1 - Fraction(str(percent)) / 100
        shown = pool if rounding == "down" else payable(pool)
        each = payable(shown * (1 - kept ** len(winners)) / len(winners))
        prizes += [(win, each) for win in winners]
        pool = max(0, shown - each * len(winners))
    made_up = pool + sum(cents for _, cents in prizes) - total
    emptied = any(win.prize.percent == 100 for win in wins)
    return Payout(total, tuple(prizes), made_up, offer.seed if emptied else max(0, offer.seed - pool))
