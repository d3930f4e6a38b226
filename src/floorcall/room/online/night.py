"""The last hands and the settling up. The table does not close: its link serves for the next night."""

from msgspec import Struct

from floorcall.room.online.events import LastHandCalled, Left, NightEnded
from floorcall.room.online.layout import Layout
from floorcall.room.online.table import Table
from floorcall.rulebooks import Refusal

MOST_LAST_HANDS = 50


class Result(Struct):
    name: str
    bought: int
    chips: int  # on the table, or taken from it
    net: int


def call_last_hands(table: Table, by: str, hands: int | None) -> None:
    layout = table.layout
    if hands is None:
        if layout.last_hand is None:
            raise Refusal("no-notice", "The last hands have not been called.")
        table.record(LastHandCalled(None))
        table.announce(f"{by} says that play goes on.")
        return
    if not 0 <= hands <= MOST_LAST_HANDS:
        raise Refusal("closing", f"Call at most {MOST_LAST_HANDS} last hands.")
    if not layout.accounts:
        raise Refusal("closing", "Nobody has sat down yet, so there is nothing to settle.")
    table.record(LastHandCalled(layout.hands + hands))
    table.announce(f"{by} calls {f'the last {hands} hands' if hands > 1 else 'the last hand' if hands else 'time'}.")


def end_night(table: Table) -> None:
    for number, seat in table.layout.occupied().items():
        table.record(Left(number, seat.stack))
    table.record(NightEnded())
    table.announce("That was the last hand.")


def results(layout: Layout, *, settled: bool = False) -> list[Result]:
    """Best first, as they stood when the hand in play began. Any commission has a line, so the sum is nothing."""
    stacks = {} if settled else {seat.player: seat.stack for seat in layout.occupied().values()}
    lines = []
    for player, account in (layout.settled if settled else layout.accounts).items():
        chips = account.cashed + stacks.get(player, 0)
        lines.append(Result(account.name, account.bought, chips, chips - account.bought))
    lines.sort(key=lambda line: -line.net)
    commission = -sum(line.net for line in lines)
    return [*lines, Result("Commission", 0, commission, commission)] if commission else lines
