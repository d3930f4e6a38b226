"""Chips that come to a seated player, or leave them, between hands."""

from floorcall.room.live import commands as c
from floorcall.room.live import freeze_out
from floorcall.room.live.events import Bought, Removed
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record
from floorcall.room.staff import StaffMember
from floorcall.room.tables.buy_ins import buy_in_range, check_purchase
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal


def check_table_stakes(table: LiveTable, seat: int) -> None:
    if table.in_play and table.player_in(seat) is not None:
        message = "Chips are neither added nor taken away during a hand."
        raise Refusal("table-stakes", message, table.terms.rules.table_stakes.clause)


def top_up(table: LiveTable, seat: int, amount: int) -> None:
    occupant, terms = table.layout.seat(seat), table.terms
    check_table_stakes(table, seat)
    freeze_out.refuse(table, "Nobody adds chips in a freeze-out.")
    if occupant.declared:
        message = f"{occupant.name} is a declared player, and may not add chips."
        raise Refusal("declared", message, terms.rules.declared_players.clause)
    # A stack that nobody counts is given the benefit of the doubt, at both ends of the range.
    stack = max(0, buy_in_range(terms)[0] - amount) if occupant.stack is None else occupant.stack
    check_purchase(terms, stack, amount)
    table.record(Bought(seat, amount, "top-up"))


def remove(table: LiveTable, member: StaffMember, command: c.RemoveChips) -> None:
    occupant, rule, text = table.layout.seat(command.seat), table.terms.rules.chips_removed, table.layout.sign.text
    check_table_stakes(table, command.seat)
    freeze_out.refuse(table, "Nobody takes chips away in a freeze-out.")
    if rule.value == "never":
        raise Refusal("table-stakes", "Chips leave the table only when their owner does.", rule.clause)
    if not command.purchase and rule.value != "with-approval":
        raise Refusal("table-stakes", "Chips leave a stack only to pay for something from the house.", rule.clause)
    if not command.purchase and not member.may("manage-room"):
        raise Refusal("needs-floor", "Only a manager can allow that.", rule.clause)
    if not 0 < command.amount <= (command.amount if occupant.stack is None else occupant.stack):
        raise Refusal("amount", f"{occupant.name} cannot take {text(command.amount)} from that stack.")
    table.record(Removed(command.seat, command.amount, command.purchase))
    what = f"{'took a purchase' if command.purchase else 'allowed chips to be taken'} from the stack of {occupant.name}"
    put_on_record(table, member, what, note(command.why), after=f"Less {text(command.amount)}", clause=rule.clause)


def to_be_declared(table: LiveTable) -> list[int]:
    """The seats whose players are short of the least buy-in, and lose the right to top up if they play on."""
    layout = table.layout
    return [
        seat
        for seat, occupant in layout.occupied().items()
        if table.terms.rules.declared_players.value and not occupant.declared
        if occupant.stack is not None and occupant.stack < layout.sign.min_buy_in
    ]
