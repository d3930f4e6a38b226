"""Tournaments, from entry to prize. Time and randomness are inputs.

`conditions` says what an event is. `tournament` holds its state, as the `events` leave it. `requests` hands each of the
`commands` to the module named for its subject, and `progress` then does whatever follows: seating those who wait,
proposing moves, ending a session. `hands` is all that a table needs to know, and `views` and `results` all that a
screen does.
"""

from floorcall.tournaments import commands, events
from floorcall.tournaments.commands import PlayerCommand, TournamentCommand
from floorcall.tournaments.conditions.terms import Conditions
from floorcall.tournaments.events import TournamentEvent
from floorcall.tournaments.hands import TableOrders, table_orders
from floorcall.tournaments.progress import waiting
from floorcall.tournaments.requests import (
    decide,
    decide_for_player,
    open_tournament,
    pause_for_outage,
    report_hand,
    time_up,
)
from floorcall.tournaments.results import results_view
from floorcall.tournaments.tournament import Tournament
from floorcall.tournaments.views import clock_view, director_view, player_view, seat_list

__all__ = [
    "Conditions",
    "PlayerCommand",
    "TableOrders",
    "Tournament",
    "TournamentCommand",
    "TournamentEvent",
    "clock_view",
    "commands",
    "decide",
    "decide_for_player",
    "director_view",
    "events",
    "open_tournament",
    "pause_for_outage",
    "player_view",
    "report_hand",
    "results_view",
    "seat_list",
    "table_orders",
    "time_up",
    "waiting",
]
