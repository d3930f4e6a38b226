"""Work is counted in lines run, which does not depend on the machine."""

import sys

import pytest

from floorcall.tournaments import commands as c
from tests.support.tournament_model import Event


def play(field, dealing):
    event = Event(field=field, dealing=dealing, prizes={"percents": [1000 / field] * (field // 10)})
    while not event.t.over:
        for number in list(event.t.seats.tables):
            if (orders := event.orders(number)) and orders.deal:
                loser, winner, *_ = orders.seats.values()
                event.report(number, stacks={loser.entrant: 0, winner.entrant: winner.stack + loser.stack})
            elif orders and orders.awaited:
                event.report(number, played=False)
            while event.t.proposal and not event.t.online:
                event.do(c.ConfirmMoves(event.t.proposals))
    return event


def lines_run(field, dealing):
    lines = 0

    def count(frame, kind, _):
        nonlocal lines
        lines += 1
        return count if "floorcall/tournaments" in frame.f_code.co_filename else None

    tracing = sys.gettrace()
    sys.settrace(count)
    try:
        play(field, dealing)
    finally:
        sys.settrace(tracing)
    return lines


@pytest.mark.parametrize("dealing", ["online", "console"])
@pytest.mark.slow
def test_ten_times_the_field_is_about_ten_times_the_work(dealing):
    play(10, dealing)  # so that reading the rulebook is not counted
    assert lines_run(1000, dealing) < 13 * lines_run(100, dealing)


def test_only_the_conditions_and_the_ballot_grow_with_the_field():
    large = [event for event in play(500, "online").stream if len(event) > 400]
    assert [event.split(b'"')[3] for event in large] == [b"ConditionsSet", b"SeatsDrawn"]
