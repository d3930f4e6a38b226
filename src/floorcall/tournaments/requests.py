"""The ways in. Each records what follows, or refuses.

A refusal may come after some events have been recorded. The tournament is then to be thrown away and loaded again.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from floorcall.cards import Entropy, entropy
from floorcall.room.durations import MINUTE_MS
from floorcall.room.staff import StaffMember, require
from floorcall.rulebooks import Refusal
from floorcall.tournaments import (
    balancing,
    bracket,
    chips,
    deals,
    discipline,
    eliminations,
    entries,
    hand_for_hand,
    hands,
    levels,
    planning,
    prizes,
    progress,
    purchases,
    sessions,
    special_rounds,
)
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.conditions.terms import Conditions
from floorcall.tournaments.occasion import Occasion
from floorcall.tournaments.tournament import Tournament

RECOVERY_MS = MINUTE_MS

_Deciders = dict[type, Callable[[Occasion, Any], None]]

_DEALERS: _Deciders = {
    c.HandEnded: hands.hand_ended,
    c.SetButton: hands.set_button,
    c.MarkAway: discipline.mark_away,
    c.Rebuy: purchases.rebuy,
    c.AddOn: purchases.add_on,
    c.DeclineRebuy: eliminations.decline_rebuy,
    c.KnockOut: eliminations.knock_out,
    c.CountChips: chips.count_chips,
    c.RaceChips: chips.race,
    c.CountBack: chips.count_back,
}
_DECIDERS: _Deciders = _DEALERS | {
    c.Amend: planning.amend,
    c.SetStart: planning.set_start,
    c.NameTables: planning.name_tables,
    c.Cancel: planning.cancel,
    c.Enter: entries.enter,
    c.Pay: entries.pay,
    c.Withdraw: entries.withdraw,
    c.ReserveSeat: entries.reserve_seat,
    c.Transfer: entries.transfer,
    c.Substitute: entries.substitute,
    c.CloseEntries: entries.close_entries,
    c.DrawSeats: sessions.draw_seats,
    c.Start: sessions.start,
    c.EndSession: sessions.end_session,
    c.Pause: levels.pause,
    c.Resume: levels.resume,
    c.CallBreak: levels.call_break,
    c.AdjustClock: levels.adjust_clock,
    c.SetLevel: levels.set_level,
    c.SetPace: levels.set_pace,
    c.HandForHand: hand_for_hand.switch,
    c.NextHand: hand_for_hand.next_hand,
    c.AnnounceRound: special_rounds.announce_round,
    c.ConfirmMoves: balancing.confirm_moves,
    c.MovePlayer: balancing.move_player,
    c.BreakTable: balancing.break_table,
    c.Reinstate: eliminations.reinstate,
    c.TakeBackMatch: bracket.take_back_match,
    c.Penalise: discipline.penalise,
    c.HiddenChips: discipline.hidden_chips,
    c.Disqualify: discipline.disqualify,
    c.RuleIneligible: discipline.rule_ineligible,
    c.PublishPrizes: prizes.publish,
    c.PayPrizes: prizes.pay_prizes,
    c.ProposeDeal: deals.propose,
    c.AnswerDeal: deals.answer,
}


def open_tournament(
    id: str, member: StaffMember, conditions: Conditions, now_ms: int, starts_ms: int | None = None
) -> Tournament:
    """Check the conditions against their rulebook first. An online event starts itself at `starts_ms`."""
    require(member, "rule")
    at = Occasion(Tournament(id), member, now_ms, entropy(0))  # nothing is drawn yet
    planning.set_conditions(at, conditions)
    at.tournament.record(e.StartSet(starts_ms))
    at.note(f"Announced {conditions.name}", at.tournament.rules.conditions_shown.clause)
    progress.carry_on(at)
    return at.tournament


def decide(
    tournament: Tournament, member: StaffMember, command: c.TournamentCommand, now_ms: int, source: Entropy
) -> None:
    require(member, "deal" if type(command) in _DEALERS else "rule")
    if isinstance(command, c.HandEnded) and tournament.online:
        raise Refusal("online", "Online, the tables report their hands themselves.")
    _run(Occasion(tournament, member, now_ms, source), command)


def decide_for_player(
    tournament: Tournament, player: str, command: c.PlayerCommand, now_ms: int, source: Entropy
) -> None:
    """What an online player asks for themselves. The caller vouches for an entry's `member`."""
    if not tournament.online:
        raise Refusal("not-allowed", "Ask the tournament's staff.")
    if isinstance(command, c.Enter):
        command = replace(command, player=player, paid="all", reserved=None)
    elif isinstance(command, c.Withdraw):
        command = replace(command, mistake="")
    asked_for = command.player if isinstance(command, c.Enter) else tournament.entrant(command.entrant).player
    if not player or asked_for != player:
        raise Refusal("not-allowed", "That entry is not yours.")
    _run(Occasion(tournament, None, now_ms, source), command)


def report_hand(tournament: Tournament, report: c.HandEnded, now_ms: int, source: Entropy) -> None:
    """From a table that follows its own hands, online or at a console."""
    _run(Occasion(tournament, None, now_ms, source), report)


def time_up(tournament: Tournament, now_ms: int, source: Entropy) -> None:
    """When `waiting` has run out."""
    at = Occasion(tournament, None, now_ms, source)
    tournament.record(e.AlarmSet(None))
    progress.start_if_due(at)
    progress.catch_up(at)
    progress.carry_on(at)


def pause_for_outage(tournament: Tournament, at_ms: int) -> None:
    """Stop the clock as it stood at the last heartbeat, for the director or `recover` to restart."""
    if tournament.stage == "playing" and not tournament.clock.paused:
        at = Occasion(tournament, None, max(at_ms, tournament.clock.at_ms), entropy(0))  # nothing is drawn
        levels.set_clock(at, replace(at.clock, paused=True, outage=True))
        at.note("The room was down, so the clock is paused where it stood")
        tournament.record(e.AlarmSet(None))


def needs_recovery(tournament: Tournament) -> bool:
    return tournament.online and tournament.stage == "playing" and tournament.clock.paused and tournament.clock.outage


def recover(tournament: Tournament, now_ms: int, source: Entropy) -> None:
    """Nobody may be directing an online event, so it restarts itself, with a break in which to come back."""
    if needs_recovery(tournament):
        at = Occasion(tournament, None, now_ms, source)
        levels.set_clock(at, replace(at.clock, paused=False).with_break(max(at.clock.break_ms, RECOVERY_MS)))
        at.note("The room is back, and play goes on after a break")
        progress.carry_on(at)


def _run(at: Occasion, command: c.TournamentCommand) -> None:
    of_itself = replace(at, member=None)
    progress.catch_up(of_itself)
    _DECIDERS[type(command)](at, command)
    progress.catch_up(of_itself)
    progress.carry_on(of_itself, command.table if isinstance(command, c.HandEnded) else None)
