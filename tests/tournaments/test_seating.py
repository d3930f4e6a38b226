from collections import Counter

import pytest

from floorcall import tournaments
from floorcall.tournaments import commands as c
from floorcall.tournaments.entrant import Seat
from tests.support.tournament_model import DEALER, Event


@pytest.mark.clause("canberra 20.7")
@pytest.mark.clause("canberra 20.8")
def test_the_ballot_gives_every_seat_the_same_chance():
    drawn = Counter(
        Event("canberra", 4, seats=2, seed=seed, levels=[{"blinds": [1, 2]}]).seat(1) for seed in range(200)
    )
    assert set(drawn) == {Seat(table, seat) for table in (1, 2) for seat in (1, 2)}
    assert min(drawn.values()) > 30


@pytest.mark.clause("canberra 20.7")
def test_fixed_seats_are_kept_until_each_table_has_a_winner():
    event = Event("canberra", 8, seats=4)
    event.knock_out(*event.at(1)[1:])
    assert (event.sizes, event.view.proposal) == ([1, 4], None)
    event.refuses(c.MovePlayer(event.at(2)[0], Seat(1, 4), "Even up"), "seats-fixed", "canberra 20.7")
    event.knock_out(*event.at(2)[1:])
    assert event.view.proposal.kind == "redraw"


@pytest.mark.clause("canberra 20.5")
def test_approved_conditions_may_provide_for_balancing():
    event = Event("canberra", 8, seats=4, play={"balancing": True})
    event.knock_out(*event.at(1)[2:])
    event.confirm()
    assert event.sizes == [3, 3]


@pytest.mark.clause("nsw 28.5.6")
def test_the_director_may_break_another_table_and_must_say_why():
    event = Event("nsw", 9, seats=4)
    event.knock_out(event.at(2)[0])
    seen = event.view.proposal
    event.refuses(c.BreakTable(1, ""), "reason")
    event.do(c.BreakTable(1, "Needed for a cash game"))
    event.refuses(c.ConfirmMoves(seen.number), "stale")
    event.confirm()
    assert (list(event.t.seats.tables), event.sizes) == ([2, 3], [4, 4])


def test_players_on_their_way_keep_their_new_seats_when_somebody_else_goes_out():
    event = Event(field=13, seats=6)
    event.knock_out(event.at(1)[0])
    first, *others = event.view.proposal.moves
    assert tournaments.player_view(event.t, first.entrant, event.now).moving_to == first.to
    event.knock_out(first.entrant)
    assert event.view.proposal.moves == others


def test_a_reserved_seat_is_neither_moved_nor_broken_while_others_can_be():
    event = Event(seats=3)
    event.enter(1, reserved=Seat(3, 2))
    event.refuses(c.Enter("Other", reserved=Seat(3, 2)), "seat-taken")
    event.enter(*range(2, 10))
    event.do(c.Start())
    event.play_down_to(2)
    assert event.seat(1) == Seat(3, 2)


def test_a_latecomer_opens_a_table_and_others_are_moved_to_it():
    event = Event(field=12, seats=6, entry={"late_until_level": 1})
    event.enter(13)
    event.confirm()
    assert sorted(event.sizes) == [4, 4, 5]


def test_the_final_table_waits_for_the_number_in_the_conditions():
    event = Event(field=12, play={"final_table": 6})
    event.play_down_to(7)
    assert len(event.sizes) == 2
    event.play_down_to(6)
    assert event.sizes == [6]


@pytest.mark.clause("nsw 28.5.1")
def test_the_director_names_the_tables():
    event = Event("nsw", 10)
    event.do(c.NameTables(("Window", "Bar")))
    assert ([table.name for table in event.view.tables], event.last_act.clause) == (["Window", "Bar"], "nsw 28.5.1")
    assert [name for name, _ in tournaments.seat_list(event.t)][:3] == ["P1", "P10", "P2"]


@pytest.mark.clause("nsw 28.7.6")
def test_chips_leave_a_table_only_on_the_directors_instruction_and_all_of_them_go():
    event = Event("nsw", 10)
    mover, to = event.at(1)[0], Seat(2, event.view.tables[1].free[0])
    event.do(c.CountChips({mover: 1234}))
    event.refuses(c.MovePlayer(mover, to, "Asked to"), "not-allowed", member=DEALER)
    event.do(c.MovePlayer(mover, to, "Faulty chair"))
    assert (event.orders(2).seats[to.number].stack, event.last_act.after) == (1234, str(to))


@pytest.mark.clause("adelaide 89")
def test_adelaide_balances_its_tables_unless_the_conditions_say_not():
    event = Event("adelaide", 8, seats=4)
    event.knock_out(*event.at(1)[2:])
    event.confirm()
    assert event.sizes == [3, 3]
