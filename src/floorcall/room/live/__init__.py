"""A table with real cards, followed through what its dealer enters. Read `table`, then `hand`, then `requests`."""

from floorcall.room.live import commands, events
from floorcall.room.live.commands import LiveCommand
from floorcall.room.live.events import LiveEvent
from floorcall.room.live.hand import LiveHand
from floorcall.room.live.hands import cannot_go_on, void_if_it_cannot_go_on
from floorcall.room.live.requests import change_sign, decide, live_time_up, live_wait
from floorcall.room.live.seats import open_live_table
from floorcall.room.live.table import LiveTable
from floorcall.room.live.view import ConsoleView, Summary, console_view, summary_of

__all__ = [
    "ConsoleView",
    "LiveCommand",
    "LiveEvent",
    "LiveHand",
    "LiveTable",
    "Summary",
    "cannot_go_on",
    "change_sign",
    "commands",
    "console_view",
    "decide",
    "events",
    "live_time_up",
    "live_wait",
    "open_live_table",
    "summary_of",
    "void_if_it_cannot_go_on",
]
