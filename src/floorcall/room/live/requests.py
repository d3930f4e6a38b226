"""Decide a command from a member of staff: record what it causes, or refuse it.

A refusal may come after some events have been recorded. The table is then to be thrown away and loaded again.
"""

from floorcall.room.live import (
    charges,
    clocks,
    closing,
    decks,
    entries,
    floor,
    freeze_out,
    hands,
    jackpots,
    notices,
    rabbit_hunts,
    seats,
    stakes,
    summaries,
)
from floorcall.room.live import commands as c
from floorcall.room.live.ordered import refuse_at_event
from floorcall.room.live.prompts import latest_entry
from floorcall.room.live.table import LiveTable
from floorcall.room.staff import StaffMember, require
from floorcall.room.subject import Wait
from floorcall.rulebooks import Refusal, TableSign
from floorcall.rulings import BuysTime

_CASH_ONLY = c.Buy | c.Post | c.RemoveChips | c.SellChecks | c.CheckStake | c.StartTime | c.FreezeOut
_CLOSING = c.AnnounceClosing | c.Close


def decide(table: LiveTable, member: StaffMember, command: c.LiveCommand, now_ms: int) -> None:
    admit(table, member, command)
    match command:
        case c.BuyBack() | c.Confirm():
            raise Refusal("tournament", "That is for a tournament's table, after a hand.")
        case c.OnHand():
            _on_hand(table, member, command, now_ms)
        case c.BringDeck():
            decks.bring_deck(table, member, command, notices.coming_terms(table, now_ms))
        case c.StopShuffler():
            decks.stop_shuffler(table, member)
        case c.CountDeck():
            decks.count_deck(table, member, command)
        case c.WithdrawNotice():
            notices.withdraw_notice(table, member)
        case c.CallFloor():
            floor.call_floor(table, member, command, now_ms)
        case c.CloseCall(note):
            floor.close_call(table, member, note)
        case c.StartTime():
            charges.start_charging_time(table, now_ms)
        case c.FreezeOut(agreed):
            freeze_out.begin(table, member, agreed)
        case c.AnnounceClosing(minutes):
            closing.announce(table, member, minutes, now_ms)
        case c.StayOpen():
            closing.stay_open(table, member)
        case c.Close():
            closing.close(table, member, command, now_ms)
        case _:
            seats.arrange(table, member, command, now_ms)
    charges.collect_time(table, now_ms)
    clocks.run_shot_clock(table, now_ms)


def live_wait(table: LiveTable) -> Wait | None:
    if clock := clocks.running_clock(table):
        return Wait("called clock", 1000 * clock.seconds)
    due_ms = charges.next_collection(table)
    return None if due_ms is None else Wait("the hour", until_ms=due_ms)


def live_time_up(table: LiveTable, now_ms: int) -> None:
    clocks.clock_runs_out(table)
    charges.collect_time(table, now_ms)
    clocks.run_shot_clock(table, now_ms)


def change_sign(table: LiveTable, member: StaffMember, sign: TableSign, agreed: bool, why: str, now_ms: int) -> None:
    _admit(table, member)
    refuse_at_event(table)
    notices.post_notice(table, member, sign, agreed, why, now_ms)


def admit(table: LiveTable, member: StaffMember, command: c.LiveCommand) -> None:
    _admit(table, member)
    jackpots.admit(table, command)
    if isinstance(command, _CASH_ONLY | _CLOSING):
        refuse_at_event(table)
    if isinstance(command, c.OnHand):
        _check_token(table, command.token)
        orders = table.layout.orders
        if orders and table.hand and not orders.unsettled and not isinstance(command, c.StartHand | c.EnterPot):
            message = "That hand is final. The director can correct a stack or an elimination."
            raise Refusal("final", message, table.terms.rules.result_final.clause)


def _admit(table: LiveTable, member: StaffMember) -> None:
    require(member, "deal")
    if table.layout.closed:
        raise Refusal("final", "The table has closed, so its results are final.", table.terms.rules.result_final.clause)


def _check_token(table: LiveTable, token: str) -> None:
    if token.partition(".")[0] not in ("0", str(table.layout.hands)):
        message = "The next hand has begun, so that one is final. Nothing was done."
        raise Refusal("final", message, table.terms.rules.result_final.clause)
    if token != table.token:
        raise Refusal("stale", "The hand has moved on since you chose that. Nothing was done.")


def _on_hand(table: LiveTable, member: StaffMember, command: c.OnHand, now_ms: int) -> None:
    match command:
        case c.StartHand(_, straddles, button_cuts):
            hands.start_hand(table, member, now_ms, straddles, button_cuts)
        case c.Enter(_, report, why):
            if isinstance(report, BuysTime):
                clocks.check_time_on_sale(table, now_ms)
            entries.enter(table, member, report, why)
        case c.DealCards(_, faces):
            entries.deal(table, member, faces)
        case c.Draw(_, count):
            entries.draw(table, member, count)
        case c.NameCards(_, named):
            entries.name_cards(table, member, named)
        case c.ShowHand(_, player, faces):
            entries.show_hand(table, member, player, faces)
        case c.TableForJackpot(_, faces):
            jackpots.table_hand(table, member, faces)
        case c.HuntRabbit(_, faces):
            rabbit_hunts.hunt(table, member, faces)
        case c.TellStack():
            entries.tell_stack(table, member, command)
        case c.CheckStake(_, player, stake):
            stakes.correct_stake(table, member, player, stake)
        case c.EnterPot():
            summaries.enter_pot(table, member, command, now_ms)
        case c.Undo(_, why):
            entries.undo(table, member, why, latest_entry(table.hand) if table.hand else "")
        case c.CallClock(_, seconds):
            clocks.call_clock(table, member, seconds)
        case c.StopClock():
            clocks.stop_clock(table, member)
