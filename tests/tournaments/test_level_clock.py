import pytest

from floorcall import tournaments
from floorcall.tournaments import commands as c
from tests.support.tournament_model import DEALER, MINUTE, Event, clauses, conditions

LEVELS = [
    {"blinds": [10, 20], "minutes": 20},
    {"blinds": [20, 40], "minutes": 20, "break_minutes": 10},
    {"blinds": [50, 100], "minutes": 20},
    {"blinds": [100, 200], "minutes": 20},
]


def test_levels_and_breaks_follow_one_another_and_the_last_level_never_ends():
    event = Event(field=4, levels=LEVELS)
    assert (event.wall.until_break_ms, event.deadline - event.now) == (40 * MINUTE, 20 * MINUTE)
    event.wait(minutes=45)
    assert (event.wall.clock.break_ms, event.wall.stakes.blinds, event.orders().deal) == (5 * MINUTE, (50, 100), False)
    event.wait(minutes=6)
    assert (event.wall.clock.left_ms, event.orders().deal, event.wall.until_break_ms) == (19 * MINUTE, True, None)
    event.wait(minutes=600)
    assert (event.orders().sign.blinds, event.wall.next_stakes, event.deadline) == ((100, 200), None, None)


def test_the_level_is_right_even_if_no_timer_has_fired():
    event = Event(field=4, levels=LEVELS, entry={"late_until_level": 1})
    event.now += 21 * MINUTE
    assert event.orders().sign.blinds == (20, 40)
    event.refuses(c.Enter("Late"), "entries-closed")


def test_a_pause_loses_no_time_and_time_can_be_added_or_taken_off():
    event = Event(field=4, levels=LEVELS)
    event.wait(minutes=5)
    event.do(c.Pause())
    event.wait(minutes=90)
    event.do(c.Resume(), c.AdjustClock(60))
    assert event.deadline - event.now == event.wall.clock.left_ms == 16 * MINUTE
    event.do(c.AdjustClock(-3600))
    assert (event.wall.clock.level, event.wall.clock.left_ms) == (2, 20 * MINUTE)


def test_after_an_outage_the_clock_stands_at_the_last_heartbeat():
    event = Event(field=4, levels=LEVELS)
    beat = event.now + 7 * MINUTE
    event.now += 300 * MINUTE
    event.change(lambda t: tournaments.pause_for_outage(t, beat))
    assert (event.wall.clock.level, event.wall.clock.left_ms, event.deadline) == (1, 13 * MINUTE, None)


def test_a_level_by_hands_ends_when_a_table_has_played_them():
    event = Event(field=12, levels=[{"blinds": [n, 2 * n], "hands": 3} for n in (1, 2, 3)])
    event.do(*[c.HandEnded(1), c.HandEnded(2)] * 2)
    event.wait(minutes=100)
    assert (event.wall.clock.level, event.orders().report) == (1, True)
    event.do(c.HandEnded(2), c.HandEnded(1))
    assert event.wall.clock.level == 2


@pytest.mark.clause("canberra 20.15")
def test_the_director_calls_a_break_of_a_stated_length():
    event = Event("canberra", 4)
    event.refuses(c.CallBreak(10), "not-allowed", member=DEALER)
    event.do(c.CallBreak(10))
    assert (event.orders().deal, event.last_act.clause) == (False, "canberra 20.15")
    event.wait(minutes=10)
    assert (event.orders().deal, event.wall.clock.left_ms) == (True, 20 * MINUTE)


@pytest.mark.clause("nsw 28.9.2")
def test_a_dispute_stops_play_until_it_is_ruled_on():
    event = Event("nsw", 4)
    event.do(c.Pause("Who won the side pot", dispute=True))
    event.refuses(c.Resume(), "dispute", "nsw 28.9.2")
    assert not event.orders().deal
    event.do(c.Resume("Seat 2 did"))
    assert event.orders().deal


@pytest.mark.clause("nsw 28.7.11")
def test_only_the_stakes_announced_beforehand_are_played():
    event = Event("nsw", 4, start=False)
    event.do(c.Amend(conditions("nsw", levels=LEVELS)), c.Start())
    event.refuses(c.Amend(conditions("nsw")), "conditions-fixed", "nsw 28.7.11")
    event.refuses(c.SetLevel(5, "Running late"), "level", "nsw 28.7.11")
    event.do(c.SetLevel(4, "Running late"))
    assert event.orders().sign.blinds == (100, 200)


@pytest.mark.parametrize(
    "clause", [pytest.param(each, marks=clauses(each)) for each in ("nsw 28.7.8", "canberra 20.16", "adelaide 101")]
)
def test_the_director_limits_the_time_for_a_turn_with_notice(clause):
    event = Event(clause.split()[0], 4)
    event.refuses(c.SetPace(30, " "), "reason")
    event.do(c.SetPace(30, "Announced at the break"))
    assert (event.orders().sign.shot_clock, event.last_act.clause) == (30, clause)


@pytest.mark.clause("nsw 28.5.4")
def test_the_start_moves_with_notice_and_an_online_event_keeps_to_it():
    event = Event("nsw", 3, start=False, dealing="online", starts_ms=1_000_000 + MINUTE)
    event.refuses(c.SetStart(event.now + 30 * MINUTE, ""), "reason")
    event.do(c.SetStart(event.now + 30 * MINUTE, "Posted in the lobby"))
    event.wait(minutes=29)
    assert event.t.stage == "entries"
    event.wait(minutes=1)
    assert event.orders().deal


def test_an_online_event_with_too_few_entrants_waits_for_the_director():
    event = Event(field=1, start=False, dealing="online", starts_ms=1_000_000 + MINUTE)
    event.wait(minutes=2)
    assert (event.t.stage, event.deadline) == ("entries", None)
