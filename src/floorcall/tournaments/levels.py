"""Setting the clock: pauses, breaks, corrections and the pace of play."""

from msgspec.structs import replace

from floorcall.room.durations import MINUTE_MS
from floorcall.rulebooks import Refusal, how_many
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.clock import Clock
from floorcall.tournaments.conditions.terms import level_sign
from floorcall.tournaments.occasion import Occasion, reason
from floorcall.tournaments.special_rounds import announce


def set_clock(at: Occasion, clock: Clock) -> None:
    tournament = at.tournament
    reached = tournament.level_reached
    tournament.record(e.ClockSet(clock))
    for round in tournament.conditions.special_rounds:
        if reached < round.level <= clock.level:
            announce(replace(at, member=None), round)


def start_clock(at: Occasion) -> None:
    set_clock(at, Clock(at_ms=at.now_ms).starting(1, at.tournament.conditions.levels))


def catch_up(at: Occasion) -> None:
    """Record a level or a break that has begun or ended since the last reading."""
    stored, clock = at.tournament.clock, at.clock
    if (stored.level, stored.break_ms > 0) != (clock.level, clock.break_ms > 0):
        set_clock(at, clock)


def pause(at: Occasion, command: c.Pause) -> None:
    at.require_stage("playing")
    tournament = at.tournament
    if command.dispute:
        tournament.record(e.DisputeMarked(reason(command.why, "what is in dispute")))
        at.note("Stopped play for a dispute", tournament.rules.tournament_dispute.clause, command.why)
    elif tournament.clock.paused:
        return
    else:
        at.note("Paused the clock", why=command.why)
    set_clock(at, replace(at.clock, paused=True, outage=False))


def resume(at: Occasion, command: c.Resume) -> None:
    at.require_stage("playing")
    tournament = at.tournament
    if tournament.dispute:
        clause = tournament.rules.tournament_dispute.clause
        if not command.ruling.strip():
            raise Refusal("dispute", "Play cannot go on until the dispute is settled. Give your ruling.", clause)
        at.note("Settled a dispute", clause, tournament.dispute, after=command.ruling)
        tournament.record(e.DisputeMarked(""))
    if tournament.clock.paused:
        set_clock(at, replace(at.clock, paused=False, outage=False))
        at.note("Restarted the clock")


def call_break(at: Occasion, command: c.CallBreak) -> None:
    at.require_stage("playing")
    set_clock(at, at.clock.with_break(command.minutes * MINUTE_MS))
    what = f"Called a break of {how_many(command.minutes, 'minute')}" if command.minutes else "Ended the break"
    at.note(what, at.tournament.rules.tournament_breaks.clause)


def adjust_clock(at: Occasion, command: c.AdjustClock) -> None:
    at.require_stage("playing")
    clock, ms = at.clock, command.seconds * 1000
    if clock.break_ms:
        clock = clock.with_break(max(0, clock.break_ms + ms))
    elif clock.left_ms is None:
        raise Refusal("untimed", "This level is not timed, so there is nothing to adjust.")
    elif clock.left_ms + ms > 0:
        clock = replace(clock, left_ms=clock.left_ms + ms)
    else:
        clock = clock.after_level(at.tournament.conditions.levels)
    set_clock(at, clock)
    at.note(f"Adjusted the clock by {command.seconds:+} seconds", why=command.why)


def set_level(at: Occasion, command: c.SetLevel) -> None:
    at.require_stage("playing")
    levels, clause = at.tournament.conditions.levels, at.tournament.rules.tournament_limits.clause
    if not 1 <= command.level <= len(levels):
        raise Refusal("level", f"The conditions have levels 1 to {len(levels)}, and no others can be played.", clause)
    at.note("Changed the level", clause, reason(command.why), str(at.clock.level), str(command.level))
    set_clock(at, at.clock.starting(command.level, levels))


def set_pace(at: Occasion, command: c.SetPace) -> None:
    at.require_stage("entries", "drawn", "playing")
    tournament, notice = at.tournament, reason(command.notice, "the notice that the players had")
    conditions = replace(tournament.conditions, play=replace(tournament.conditions.play, shot_clock=command.seconds))
    level_sign(conditions, 1)  # refuses a turn that is shorter than the rulebook allows
    tournament.record(e.ConditionsSet(conditions))
    what = f"Limited each turn to {command.seconds} seconds" if command.seconds else "Lifted the limit on each turn"
    at.note(f"{what}, from the next hand", tournament.rules.tournament_pace.clause, notice)
