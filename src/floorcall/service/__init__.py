"""Runs the room: each command is decided, committed and then published; timers move tables on."""

from floorcall.service.demo import DEMO_TABLES, set_demo
from floorcall.service.keeper import Damaged
from floorcall.service.live_streams import finished_live_hands
from floorcall.service.online import Snapshot
from floorcall.service.online_streams import NoSuchTable, finished_hands
from floorcall.service.service import Service
from floorcall.service.timers import Timers

__all__ = [
    "DEMO_TABLES",
    "Damaged",
    "NoSuchTable",
    "Service",
    "Snapshot",
    "Timers",
    "finished_hands",
    "finished_live_hands",
    "set_demo",
]
