"""A live table's words for the record of staff acts."""

from floorcall.engine import view_of
from floorcall.room.live.hand import LiveHand
from floorcall.room.live.table import LiveTable
from floorcall.room.staff import StaffMember, changed_lines
from floorcall.rulebooks import Sign, printed_sign


def put_on_record(
    table: LiveTable,
    member: StaffMember,
    what: str,
    why: str = "",
    before: str = "",
    after: str = "",
    clause: str | None = None,
) -> None:
    where = f"{table.layout.name} (practice)" if table.layout.practice else table.layout.name
    table.record(member.act(f"{where}: {what}", why, before, after, clause))


def standing(hand: LiveHand) -> str:
    """Such as "Hand 3, flop, pot 40"."""
    text = hand.terms.sign.text
    if summary := hand.summary:
        winners = " and ".join(hand.names[player] for player in summary.winners)
        return f"Hand {hand.number}, pot {text(summary.pot)} to {winners}"
    view = view_of(hand.terms, hand.facts, (), None, None)
    if view.void or hand.voided:
        return f"Hand {hand.number}, void"
    won = [f"{name} won {text(each.won)}" for name, each in zip(hand.names, view.players, strict=True) if each.won]
    return ", ".join([f"Hand {hand.number}", *(won or [view.street, f"pot {text(view.pot)}"])])


def sign_in_brief(sign: Sign) -> str:
    printed = printed_sign(sign)
    return f"{printed.game}, {printed.stakes.lower()}"


def sign_differences(old: Sign, new: Sign) -> tuple[str, str]:
    before, after = ([f"{line.label}: {line.text}" for line in printed_sign(sign).lines] for sign in (old, new))
    return changed_lines(before, after)
