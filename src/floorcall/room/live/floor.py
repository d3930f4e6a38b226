"""Calls for the floor."""

from contextlib import suppress

from floorcall.room.live import commands as c
from floorcall.room.live.entries import latest_ruling, rulings_in, short_title
from floorcall.room.live.events import FloorCallChanged
from floorcall.room.live.layout import FloorCall
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record, standing
from floorcall.room.staff import StaffMember, require
from floorcall.room.typed import note
from floorcall.rulebooks import Refusal
from floorcall.rulings import KINDS, hear


def call_floor(table: LiveTable, member: StaffMember, command: c.CallFloor, now_ms: int) -> None:
    """A second call replaces the first."""
    hand, mishap, about = table.hand, command.mishap, ""
    if mishap and mishap.kind in KINDS and hand:
        names = [name for player, name in enumerate(hand.names) if player in mishap.players]
        about = short_title(mishap.kind) + "".join(f" ({name})" for name in names) + "."
    reason = " ".join(filter(None, [about, note(command.reason)])) or "The dealer needs a supervisor."
    call = FloorCall(reason, member.name, now_ms, table.layout.hands, _clause_at_issue(table, command), mishap)
    table.record(FloorCallChanged(call))
    put_on_record(table, member, "called the floor", reason, standing(hand) if hand else "", "", call.clause)


def _clause_at_issue(table: LiveTable, command: c.CallFloor) -> str:
    """For a mishap, it is found by ruling on a copy of the hand. A dispute is taken to be about the latest ruling."""
    hand, rules = table.hand, table.terms.rules
    if command.about != "ruling":
        return {
            "clock": rules.called_clock_seconds.clause,
            "deck": rules.floor_changes_deck.clause,
            "seat": rules.seated_by.clause,
            "rabbit-hunt": rules.rabbit_hunt.clause,
        }[command.about]
    steps = latest_ruling(hand) if hand else []
    if hand and command.mishap and (copy := hand.rebuild()):
        steps = []
        with suppress(Refusal):  # a call must get through, however little the dealer could say
            steps = rulings_in(hand.names, hear(copy, command.mishap))
    return next((step.clause for step in steps if step.clause), rules.other_error.clause)


def close_call(table: LiveTable, member: StaffMember, words: str) -> None:
    require(member, "rule")
    call, words = table.layout.call, note(words)
    if call is None:
        raise Refusal("no-call", "That call has already been answered.")
    if not words:
        raise Refusal("note", "Say in a few words what was decided.")
    table.record(FloorCallChanged(None))
    after = standing(table.hand) if table.hand else ""
    put_on_record(table, member, "answered a call for the floor", words, call.reason, after, call.clause)
