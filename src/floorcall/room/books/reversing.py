"""Putting a keying mistake right, and finding whose stack it went to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from floorcall.room.books.journal import Entry, Sitter
from floorcall.room.books.night import Night, Reversed
from floorcall.room.live import LiveEvent, LiveTable
from floorcall.room.live.events import SeatChanged
from floorcall.room.live.layout import LiveSeat
from floorcall.room.money import dollars, in_chips, worth
from floorcall.room.staff import StaffMember, require
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal


class _Spell(Struct):
    """One person's stay at a table."""

    sitter: Sitter
    seat: int | None = None


def reverse(
    night: Night, table: LiveTable, member: StaffMember, entry: Entry, why: str, right_amount: int, stack_too: bool
) -> None:
    require(member, "rule")
    night.require_open()
    if entry.why_irreversible:
        raise Refusal("irreversible", entry.why_irreversible)
    if earlier := night.reversals.get(entry.id):
        raise Refusal("reversed", f"{earlier.by} has already reversed entry {entry.id}: {earlier.why}")
    if not (why := note(why)):
        raise Refusal("reason", "Give the reason for the reversal.")
    if right_amount == entry.amount:
        raise Refusal("amount", f"{dollars(right_amount)} is what was keyed. Give the right amount, or none.")
    before, after = dollars(entry.amount), dollars(right_amount)
    seat = seat_to_correct(table, entry) if stack_too else None
    if seat is not None:
        before += f", stack {stack_in_words(table, seat)}"
        came_to_table = entry.target == entry.meaning.account
        _correct_stack(table, seat, (right_amount - entry.amount) * (1 if came_to_table else -1))
        after += f", stack {stack_in_words(table, seat)}"
    night.record(Reversed(entry.id, entry.source, entry.target, entry.amount, right_amount, why, member.name))
    what = f"{entry.where}: reversed entry {entry.id} ({', '.join(filter(None, [entry.meaning.kind, entry.who]))})"
    night.record(member.act(what, why, before, after))


def seat_to_correct(table: LiveTable, entry: Entry) -> int | None:
    """Where the player whose money it was still sits, with a stack that is counted."""
    occupant = None if entry.seat_now is None else table.layout.seats[entry.seat_now]
    counted = occupant and occupant.stack is not None and _sitter(occupant) == entry.sitter
    return entry.seat_now if counted else None


def stack_in_words(table: LiveTable, seat: int) -> str:
    stack = table.layout.seat(seat).stack
    return "not counted" if stack is None else dollars(worth(table.layout.sign, stack))


def _correct_stack(table: LiveTable, seat: int, cents: int) -> None:
    occupant = table.layout.seat(seat)
    if table.in_play and table.player_in(seat) is not None:
        message = f"{occupant.name} is in a hand. Send this again once it is over, or leave the stack as it is."
        raise Refusal("table-stakes", message, table.terms.rules.table_stakes.clause)
    stack = (occupant.stack or 0) + in_chips(table.layout.sign, cents, table.layout.name)
    # Below nothing, they have lost chips that they never had, and only a count can say what is there.
    table.record(SeatChanged(seat, replace(occupant, stack=stack if stack >= 0 else None)))


def name_sitters(events: Iterable[tuple[int, LiveEvent]], entries: Sequence[tuple[int, Entry]]) -> None:
    """Say whose each of one table's entries was. Events come with their versions, and entries with their causes'.

    The ledger keeps guests in one account and charges in none, so the table's events are played again, which pairs
    each movement with its seat.
    """
    table, spells = LiveTable(""), dict[int, _Spell]()
    moved: defaultdict[tuple[int, str], list[tuple[int, _Spell]]] = defaultdict(list)
    for version, event in events:
        table.record(event)
        spell = spells.get(getattr(event, "seat", -1))
        for movement in table.take_changes()[1]:
            if spell:
                moved[movement.amount, movement.memo].append((version, spell))
        _follow_seats(spells, table.layout.occupied())
    for cause, entry in reversed(entries):
        candidates = moved[entry.amount, entry.memo]
        while candidates and not entry.sitter:
            version, spell = candidates.pop()
            if version <= cause:
                entry.sitter, entry.seat_now = spell.sitter, spell.seat
                entry.note = ""  # its memo says no more than its kind and their name


def _follow_seats(spells: dict[int, _Spell], occupied: Mapping[int, LiveSeat]) -> None:
    """An event that empties one seat and fills another is a change of seat."""
    risen = [spells.pop(seat) for seat in spells.keys() - occupied.keys()]
    for seat in occupied.keys() - spells.keys():
        spells[seat] = risen.pop() if risen else _Spell(_sitter(occupied[seat]))
        spells[seat].seat = seat
    for spell in risen:
        spell.seat = None


def _sitter(occupant: LiveSeat) -> Sitter:
    return Sitter(occupant.player, occupant.name)
