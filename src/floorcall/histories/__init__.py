"""Reading, replaying, auditing and writing recorded hands."""

from floorcall.histories.answers import answer
from floorcall.histories.audit import AuditedHand, Totals, UnreadableFile, Verdict, audit
from floorcall.histories.formats import read_hands
from floorcall.histories.phh import read_phh, write_phh
from floorcall.histories.played import PlayedHand
from floorcall.histories.recorded import UNKNOWN_STACK, Inexpressible, Line, Occasion, RecordedHand, UnreadableHand
from floorcall.histories.replay import ReplayedHand, replay
from floorcall.histories.writing import Format, convert, write_hand

__all__ = [
    "UNKNOWN_STACK",
    "AuditedHand",
    "Format",
    "Inexpressible",
    "Line",
    "Occasion",
    "PlayedHand",
    "RecordedHand",
    "ReplayedHand",
    "Totals",
    "UnreadableFile",
    "UnreadableHand",
    "Verdict",
    "answer",
    "audit",
    "convert",
    "read_hands",
    "read_phh",
    "replay",
    "write_hand",
    "write_phh",
]
