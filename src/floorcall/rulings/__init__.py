"""Rulings at a table with real cards: words, chips and dealing errors, turned into the engine's steps and repairs.

`follow` takes up a hand, and `hear` takes each report of what happened, whether a plain step or something that needs a
ruling. The rulings are `Ruled` facts among the hand's own. Read `hearing` first.
"""

from floorcall.rulings.catalogue import KINDS, Possible, possible_mishaps
from floorcall.rulings.hearing import follow, hear
from floorcall.rulings.named_winners import high_named, pots_to_award
from floorcall.rulings.referee import Referee
from floorcall.rulings.reports import Awards, BuysTime, Knocks, Mishap, Pushes, Report, Says, TimesOut

__all__ = [
    "KINDS",
    "Awards",
    "BuysTime",
    "Knocks",
    "Mishap",
    "Possible",
    "Pushes",
    "Referee",
    "Report",
    "Says",
    "TimesOut",
    "follow",
    "hear",
    "high_named",
    "possible_mishaps",
    "pots_to_award",
]
