"""One seat on several browsers. The player's id stays the same, and so do their stack and their ledger line."""

from floorcall.room.online.events import DeviceLinked
from floorcall.room.online.layout import Layout
from floorcall.room.online.table import Table


def browsers_of(layout: Layout, player: str) -> list[str]:
    linked = [browser for browser, acts_for in layout.devices.items() if acts_for == player]
    return linked if player in layout.devices or _is_renamed(player) else [player, *linked]


def keep_only(table: Table, player: str, kept: str) -> None:
    """Every other browser becomes a stranger to the table, who may ask for a seat like any other."""
    for browser in browsers_of(table.layout, player):
        if browser != kept:
            table.record(DeviceLinked(browser, f"{browser}+{table.layout.noted}"))
    table.record(DeviceLinked(kept, player))


def _is_renamed(player: str) -> bool:
    return "+" in player
