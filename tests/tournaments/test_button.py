from random import Random

import pytest

from floorcall.rulebooks import rules_for
from floorcall.tournaments import commands as c
from floorcall.tournaments.button import Positions, next_positions
from floorcall.tournaments.entrant import Seat
from tests.support.tournament_model import Event

RULES = rules_for("nsw", "holdem", tournament=True)
LAST = Positions(3, (4, 5), (4, 5, 6, 7, 3))


def after(last, occupied, button):
    return next_positions(last, occupied, 2, button, RULES)


@pytest.mark.clause("nsw 28.2.3")
@pytest.mark.parametrize(("play", "blinds"), [({"button": "dead"}, (5, 6)), ({}, (6, 7))])
def test_the_big_blind_going_out_leaves_a_dead_small_blind_only_if_the_event_has_a_dead_button(play, blinds):
    event = Event("nsw", 9, play=play)
    event.do(c.SetButton(Seat(1, 3)))
    event.knock_out(event.at(1, 5))
    coming = event.view.tables[0].coming
    assert (coming.button, coming.blinds, 5 in coming.dealt_in) == (4, blinds, False)


@pytest.mark.clause("nsw 28.2.3")
def test_a_dead_button_goes_to_the_empty_seat():
    assert after(LAST, {3, 5, 6, 7}, "dead") == Positions(4, (5, 6), (5, 6, 7, 3))


@pytest.mark.clause("nsw 28.2.3")
@pytest.mark.parametrize("button", ["dead", "moving"])
def test_a_newcomer_between_button_and_small_blind_sits_out_a_hand_and_the_button_passes_them(button):
    occupied = {1, 2, 3, 4, 6}
    first = after(Positions(1, (2, 4), (2, 4, 6, 1)), occupied, button)
    assert first == Positions(2, (4, 6), (4, 6, 1, 2))
    assert after(first, occupied, button) == Positions(4, (6, 1), (6, 1, 2, 3, 4))


@pytest.mark.clause("nsw 28.2.4")
@pytest.mark.parametrize("left", [{3, 4}, {3, 5}, {4, 5}])
def test_heads_up_the_button_posts_first_and_nobody_has_the_big_blind_twice(left):
    positions = after(Positions(3, (4, 5), (4, 5, 3)), left, "moving")
    assert positions.blinds[0] == positions.button
    assert positions.blinds[1] != 5


@pytest.mark.parametrize("button", ["dead", "moving"])
def test_however_players_come_and_go_the_blinds_are_the_first_dealt_in(button):
    luck, last = Random(1), None
    for _ in range(3000):
        occupied = set(luck.sample(range(1, 7), luck.randint(2, 6)))
        last = after(last, occupied, button)
        posted = tuple(seat for seat in last.blinds if seat in last.dealt_in)
        assert set(last.dealt_in) <= occupied
        assert last.blinds[-1] in posted
        assert posted == (last.dealt_in[::-1] if len(occupied) == 2 else last.dealt_in[: len(posted)])


@pytest.mark.clause("wa 1.1")
def test_where_players_deal_each_takes_a_turn():
    event, dealers = Event("wa", 5, play={"rotating_deal": True}), []
    for _ in range(10):
        dealers.append(event.view.tables[0].dealer)
        event.do(c.HandEnded(1))
    assert dealers == 2 * sorted(event.t.table(1).players)
