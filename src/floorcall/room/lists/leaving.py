"""Giving up a seat: by cashing out, or by staying away until the chips are picked up."""

from msgspec import Struct

from floorcall.room.lists.board import Board
from floorcall.room.lists.claims import Floor, claims_to
from floorcall.room.lists.games import RunningTable
from floorcall.room.lists.seating import check_running, running, vacate
from floorcall.room.live import LiveTable, freeze_out
from floorcall.room.live.wording import put_on_record
from floorcall.room.money import dollars
from floorcall.room.staff import StaffMember, require
from floorcall.rulebooks import Refusal


class Leaving(Struct, frozen=True):
    seat: int
    name: str  # as the desk's screen showed it, since the seat may have changed hands
    counted: int | None = None  # in cents


class Grounds(Struct, frozen=True):
    words: str
    clause: str


def cash_out(board: Board, member: StaffMember, table: LiveTable, leaving: Leaving, now_ms: int) -> None:
    require(member, "deal")
    check_sitter(table, leaving)
    freeze_out.check_leaving(table, member, leaving.seat)
    cents = vacate(table, board, leaving.seat, leaving.counted, "cash-out", now_ms)
    put_on_record(table, member, f"cashed out {leaving.name}", "", f"Seat {leaving.seat + 1}", dollars(cents))


def pick_up(board: Board, floor: Floor, member: StaffMember, table: LiveTable, leaving: Leaving, now_ms: int) -> None:
    require(member, "rule")
    check_sitter(table, leaving)
    grounds = grounds_for_pick_up(board, floor, running(table, board), leaving.seat)
    if isinstance(grounds, Refusal):
        raise grounds
    cents = vacate(table, board, leaving.seat, leaving.counted, "picked up", now_ms)
    what, after = f"picked up the chips of {leaving.name}", f"{dollars(cents)} to collect"
    put_on_record(table, member, what, grounds.words, f"Seat {leaving.seat + 1}", after, grounds.clause)


def check_sitter(table: LiveTable, leaving: Leaving) -> None:
    check_running(table)
    sitter = table.layout.occupied().get(leaving.seat)
    if sitter is None or sitter.name != leaving.name:
        raise Refusal("stale", f"{leaving.name[:40]} is no longer in seat {leaving.seat + 1}. Nothing was done.")


def grounds_for_pick_up(board: Board, floor: Floor, table: RunningTable, seat: int) -> Grounds | Refusal:
    rules, name = table.rules, table.layout.seat(seat).name
    grounds, needs = _absence(table, seat), rules.pick_up_needs
    if grounds is None:
        counts = (rules.pick_up_hands, rules.pick_up_laps)
        rule = next((each for each in counts if each.value != "none"), rules.pick_up_big_blinds)
        return Refusal("too-soon", f"{name} has not been out of the game long enough to lose the seat.", rule.clause)
    if needs.value == "full-table" and table.vacant:
        return Refusal("seat-not-needed", f"{name} keeps the seat while another is open.", needs.clause)
    if needs.value == "waiting-player" and all(c.basis == "table" for c in claims_to(board, floor, table, seat)):
        return Refusal("seat-not-needed", f"{name} keeps the seat while nobody is waiting for it.", needs.clause)
    return grounds


def _absence(table: RunningTable, seat: int) -> Grounds | None:
    rules, sitter = table.rules, table.layout.seat(seat)
    hands, laps, blinds, most = rules.pick_up_hands, rules.pick_up_laps, rules.pick_up_big_blinds, rules.most_absent
    # Somebody who is in their seat and waiting for the big blind is not abstaining.
    if not sitter.away and sitter.stack != 0:
        return None
    if hands.value != "none" and sitter.missed_hands >= hands.value:
        return Grounds(f"Sat out {sitter.missed_hands} hands in a row", hands.clause)
    if laps.value != "none" and (missed := sitter.missed_travel // len(table.seats)) >= laps.value:
        return Grounds(f"Sat out while the button went round {missed} times", laps.clause)
    if blinds.value != "none" and sitter.missed_big_blinds >= blinds.value:
        return Grounds(f"Missed {sitter.missed_big_blinds} big blinds in a row", blinds.clause)
    if rules.pick_up_as_blind_arrives.value and sitter.missed_big_blinds + 1 == blinds.value and _is_next(table, seat):
        return Grounds("About to miss another big blind", blinds.clause)
    # Those who have been away longest were the first, and keep their seats.
    away = [each for each in table.layout.occupied().values() if each.away and each is not sitter]
    if most.value != "none" and sum(each.missed_hands >= sitter.missed_hands for each in away) >= most.value:
        return Grounds(f"{most.value} other players were away already", most.clause)
    return None


def _is_next(table: RunningTable, seat: int) -> bool:
    """Whether the next big blind reaches this seat before it finds anybody to post it."""
    last, size = table.layout.big_blind, len(table.seats)
    if last is None:
        return False
    present = [number for number, each in table.layout.occupied().items() if not each.away]
    return min([seat, *present], key=lambda number: (number - last - 1) % size) == seat
