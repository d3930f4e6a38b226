"""A clock called on one player, and the shot clock that a sign puts on every turn."""

from floorcall.engine import facts as f
from floorcall.room.live.events import ClockCalled, ClockStopped, ShotClockSet
from floorcall.room.live.hand import heard_by
from floorcall.room.live.layout import ShotClock
from floorcall.room.live.table import LiveTable
from floorcall.room.live.wording import put_on_record, standing
from floorcall.room.staff import StaffMember, needs_floor
from floorcall.rulebooks import Refusal
from floorcall.rulings import TimesOut

CLOCK_SECONDS = range(10, 601)


def call_clock(table: LiveTable, member: StaffMember, seconds: int) -> None:
    hand, referee = table.following()
    options, rule = referee.state.options, referee.rules.called_clock_seconds
    if options is None or referee.state.phase != "bet" or running_clock(table):
        raise Refusal("no-clock", "A clock is called once, on a player whose turn it is to bet.", rule.clause)
    if not rule.value and not member.may("rule"):
        raise Refusal("needs-floor", "A supervisor chooses how long the player has. Call the floor.", rule.clause)
    if needs_floor(member, referee.rules.clock_called_by):
        clause = referee.rules.clock_called_by.clause
        raise Refusal("needs-floor", "Only a supervisor puts a player on the clock. Call the floor.", clause)
    if not rule.value and seconds not in CLOCK_SECONDS:
        raise Refusal("clock", f"Give the player {CLOCK_SECONDS[0]} to {CLOCK_SECONDS[-1]} seconds.", rule.clause)
    clock = ClockCalled(options.player, (rule.value or seconds) + referee.rules.clock_countdown_seconds.value)
    table.record(clock)
    what = f"called the clock on {hand.names[clock.player]}"
    put_on_record(table, member, what, "", standing(hand), f"{clock.seconds} seconds to act", rule.clause)


def stop_clock(table: LiveTable, member: StaffMember) -> None:
    hand, _ = table.following()
    if hand.clock is None:
        raise Refusal("no-clock", "No clock is running.")
    table.record(ClockStopped())
    put_on_record(table, member, "stopped a called clock", before=standing(hand))


def running_clock(table: LiveTable) -> ClockCalled | None:
    clock = table.hand.clock if table.hand else None
    state = table.referee.state if table.referee else None
    on_turn = clock and state and state.phase == "bet" and state.options and state.options.player == clock.player
    return clock if on_turn else None


def clock_runs_out(table: LiveTable) -> None:
    if clock := running_clock(table):
        table.record(heard_by(table.following()[1], TimesOut(clock.player), by="", joined=False))


def shot_clock(table: LiveTable) -> ShotClock | None:
    clock = table.layout.shot_clock
    return clock if clock and (turn := _timed_turn(table)) and clock.turn == turn[0] else None


def check_time_on_sale(table: LiveTable, now_ms: int) -> None:
    """The referee counts the extensions, but reads no clock."""
    clock, late = shot_clock(table), table.terms.rules.late_extension
    if clock and now_ms >= clock.until_ms and not late.value:
        raise Refusal("no-more-time", "The shot clock has run out, so it is too late to buy time.", late.clause)


def run_shot_clock(table: LiveTable, now_ms: int) -> None:
    """It only counts down. The dealer calls time, or one who fell behind with the entries would fold the table."""
    if (timed := _timed_turn(table)) is None:
        return
    (turn, bought), sign, clock = timed, table.layout.sign, shot_clock(table)
    if clock is None:
        table.record(ShotClockSet(ShotClock(turn, bought, now_ms + 1000 * sign.shot_clock)))
    elif bought != clock.extensions:
        until_ms = max(now_ms, clock.until_ms) + 1000 * sign.extension * (bought - clock.extensions)
        table.record(ShotClockSet(ShotClock(turn, bought, until_ms)))


def _timed_turn(table: LiveTable) -> tuple[str, int] | None:
    """A name for the turn, and the extensions that its player has bought."""
    referee = table.referee
    if not (table.layout.sign.shot_clock and table.in_play and referee and referee.state.phase == "bet"):
        return None
    if (options := referee.state.options) is None:
        return None
    actions = sum(isinstance(fact, f.Folded | f.Checked | f.Called | f.Raised) for fact in referee.state.facts)
    return f"{table.layout.hands}.{actions}.{options.player}", referee.extensions[options.player]
