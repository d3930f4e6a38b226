"""The warning that players are owed before their table closes."""

from typing import Any

from floorcall.room.durations import MINUTE_MS
from floorcall.room.tables.seats import Closing, Seating
from floorcall.rulebooks import Refusal, Rules, how_many

MOST_MINUTES = 24 * 60


def notice_of_closing(layout: Seating[Any], rules: Rules, minutes: int | None, now_ms: int) -> tuple[Closing, str]:
    """With no `minutes`, the last hands are called. The words are for the record."""
    least, hands = rules.closing_minutes, rules.closing_hands.value
    if minutes is None:
        if not hands:
            raise Refusal("closing", "Give a time: calling the last hands is not enough.", least.clause)
        return Closing(after_hand=layout.hands + hands), f"The last {hands} hands"
    fewest = 0 if least.value == "none" else least.value
    if not fewest <= minutes <= MOST_MINUTES:
        raise Refusal("closing", f"Give from {fewest} minutes' to a day's warning.", least.clause)
    return Closing(at_ms=now_ms + minutes * MINUTE_MS), f"In {how_many(minutes, 'minute')}"


def notice_has_run(layout: Seating[Any], now_ms: int) -> bool:
    closing = layout.closing
    return closing is not None and now_ms >= closing.at_ms and layout.hands >= closing.after_hand


def warning_owed(layout: Seating[Any], rules: Rules, now_ms: int) -> bool:
    """It is owed to a game that could go on, so not to an empty table or to one last player."""
    return rules.closing_minutes.value != "none" and len(layout.occupied()) > 1 and not notice_has_run(layout, now_ms)
