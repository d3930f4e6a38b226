"""A cash game played to one winner: equal stacks, no chips added, and blinds that rise as players go out."""

from msgspec.structs import replace

from floorcall.room.live.events import FreezeOutChanged, SignChanged
from floorcall.room.live.layout import FreezeOut
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record
from floorcall.room.staff import StaffMember
from floorcall.room.tables.buy_ins import stack_to_play
from floorcall.rulebooks import Refusal, Sign


def begin(table: LiveTable, member: StaffMember, agreed: bool) -> None:
    layout, rule = table.layout, table.terms.rules.freeze_out
    stacks = [occupant.stack for occupant in layout.occupied().values()]
    for holds, message in (
        (rule.value, "These rules have no freeze-out for a cash game."),
        (member.may("manage-room"), "A manager must approve a freeze-out."),
        (not (table.in_play or layout.freeze_out or layout.notice), "Wait for the hand, and any change of sign."),
        (agreed, "Every player must first hear the conditions, and agree to them."),
        (len(stacks) > 1 and len(set(stacks)) == 1 and stacks[0], "Every player must start with the same stack."),
    ):
        if not holds:
            raise Refusal("freeze-out", message, rule.clause)
    table.record(FreezeOutChanged(FreezeOut(len(stacks), layout.sign)))
    put_on_record(table, member, "began a freeze-out", "Every player agrees.", clause=rule.clause)


def refuse(table: LiveTable, message: str) -> None:
    """While one is being played."""
    end_if_won(table)
    if table.layout.freeze_out:
        raise Refusal("freeze-out", message, table.terms.rules.freeze_out.clause)


def check_leaving(table: LiveTable, member: StaffMember, seat: int) -> None:
    if seat in _still_in(table) and not member.may("rule"):
        refuse(table, "A player with chips leaves a freeze-out only if a supervisor allows it.")


def _still_in(table: LiveTable) -> list[int]:
    least = stack_to_play(table.terms)
    return [seat for seat, each in table.layout.occupied().items() if each.stack is None or each.stack >= least]


def winner(table: LiveTable) -> str | None:
    left = _still_in(table)
    return table.layout.seat(left[0]).name if table.layout.freeze_out and len(left) == 1 and not table.in_play else None


def coming_sign(table: LiveTable) -> Sign:
    """Each player who has gone out adds the first minimum bet to every blind. A winner brings back the old sign."""
    if (game := table.layout.freeze_out) is None:
        return table.layout.sign
    if winner(table) or not game.sign.blinds:
        return game.sign
    rise = game.sign.min_bet * (game.players - len(_still_in(table)))
    blinds = tuple(blind + rise for blind in game.sign.blinds)
    straddles = tuple(straddle * blinds[-1] // game.sign.big_blind for straddle in game.sign.straddles)
    return replace(game.sign, blinds=blinds, straddles=straddles)


def before_hand(table: LiveTable) -> None:
    if (sign := coming_sign(table)) != table.layout.sign:
        table.record(SignChanged(sign))


def end_if_won(table: LiveTable) -> None:
    """Before anybody else sits down or buys chips, which would make it look unfinished again."""
    if (game := table.layout.freeze_out) and winner(table):
        table.record(FreezeOutChanged(None))
        table.record(SignChanged(game.sign))
