"""PHH, the Poker Hand History format, with the additions that the rulebooks need."""

from floorcall.histories.phh.reader import read_phh
from floorcall.histories.phh.writer import write_phh

__all__ = ["read_phh", "write_phh"]
