import pytest

from floorcall.tournaments import commands as c
from tests.support.tournament_model import STACK, Event, conditions

FINAL = {"name": "Final", "chips": 5000}
TIMED = [{"name": "Final", "minutes": 30}]


def heats(**terms):
    return [{"name": f"Heat {number}", "kind": "heat", **terms} for number in (1, 2)]


def play_session(event):
    event.do(c.Start())
    event.play_down_to(0)


def finalists(event):
    return sorted(number for number, each in event.view.entrants.items() if each.session == "Final")


@pytest.mark.clause("nsw 28.7.2")
@pytest.mark.clause("nsw 28.8.1")
@pytest.mark.clause("nsw 28.8.2")
@pytest.mark.clause("nsw 28.9.5")
def test_heats_and_a_repechage_send_the_stated_number_to_a_final_with_fresh_stacks():
    sessions = [*heats(advance=2), {"name": "Second chance", "kind": "repechage"}, FINAL]
    event = Event("nsw", 10, start=False, sessions=sessions)
    play_session(event)
    assert (finalists(event), event.chips) == ([1, 3], 0)
    play_session(event)
    play_session(event)
    event.do(c.Start())
    assert {each.entrant: each.stack for each in event.orders().seats.values()} == dict.fromkeys(range(1, 6), 5000)
    event.play_down_to(0)
    assert event.places == {number: number for number in range(1, 11)}


@pytest.mark.clause("adelaide 91")
def test_a_player_out_of_one_heat_pays_again_to_enter_another():
    event = Event("adelaide", 6, sessions=[*heats(), FINAL], entry={"re_entries": 1})
    event.knock_out(1)
    event.enter(1)
    assert (event.view.entrants[1].session, event.cents("cage/p1")) == ("Heat 2", -220_00)


def test_a_repechage_with_a_price_is_for_those_who_pay_it():
    sessions = [*heats(), {"name": "Second chance", "kind": "repechage", "buy_in_cents": 20_00}, FINAL]
    event = Event(field=6, start=False, sessions=sessions)
    play_session(event)
    play_session(event)
    event.refuses(c.Enter("Stranger"), "session")
    event.enter(5, 6)
    play_session(event)
    assert (finalists(event), event.wall.pool_cents) == ([1, 2, 5], 640_00)


@pytest.mark.clause("nsw 28.5.5")
def test_an_entry_moves_to_another_heat_if_the_conditions_allow():
    Event("nsw", 4, start=False, sessions=[*heats(), FINAL]).refuses(c.Transfer(1, 2), "no-transfers", "nsw 28.5.5")
    event = Event("nsw", 4, start=False, sessions=[*heats(), FINAL], play={"transfers": True})
    event.refuses(c.Transfer(1, 3), "session")
    event.do(c.Transfer(1, 2))
    assert event.view.entrants[1].session == "Heat 2"


@pytest.mark.clause("adelaide 102")
def test_the_biggest_stack_at_each_table_wins_a_heat():
    event = Event("adelaide", 8, seats=2, sessions=[*heats(hands=1), FINAL])
    (a, b), (x, y) = event.at(1), event.at(2)
    event.do(c.HandEnded(1), c.HandEnded(2), c.EndSession({a: 1999, b: 1, x: 999, y: 1001}))
    assert finalists(event) == sorted([a, y])


def test_a_seat_in_the_final_that_no_survivor_fills_goes_to_the_better_of_the_last_out():
    event = Event(field=6, sessions=[*heats(advance=2), FINAL])
    event.do(c.KnockOut((c.Bust(3, 200), c.Bust(5, 900))))
    assert finalists(event) == [1, 5]


@pytest.mark.clause("nsw 28.5.9")
@pytest.mark.clause("nsw 28.9.3")
def test_a_session_ends_early_with_a_reason_and_a_count_that_adds_up():
    event = Event("nsw", 6, sessions=[*heats(minutes=60), FINAL])
    event.refuses(c.EndSession({1: 10, 3: 2980, 5: 10}), "reason")
    event.refuses(c.EndSession({1: 10, 3: 2900, 5: 10}, why="Cannot be caught"), "count", "nsw 28.9.3")
    event.do(c.EndSession({1: 10, 3: 2980, 5: 10}, why="Cannot be caught"))
    assert (finalists(event), event.last_act.clause) == ([3], "nsw 28.5.9")


@pytest.mark.clause("adelaide 103")
@pytest.mark.clause("adelaide 104a")
def test_survivors_are_placed_by_their_stacks_and_equals_cut_cards():
    event = Event("adelaide", 5, sessions=TIMED)
    event.knock_out(5)
    event.wait(minutes=30)
    event.do(c.EndSession({1: 400, 2: 2000, 3: 2000, 4: 600}, {2: ("7c", "3d"), 3: ("7h", "Qs")}))
    assert event.places == {3: 1, 2: 2, 4: 3, 1: 4, 5: 5}


@pytest.mark.clause("wa 8.8")
def test_in_wa_the_chip_leaders_at_time_win_and_equals_share():
    event = Event("wa", 3, sessions=TIMED)
    event.wait(minutes=30)
    event.do(c.EndSession({1: 200, 2: 1400, 3: 1400}))
    assert event.won == {2: 120, 3: 120, 1: 60}


@pytest.mark.clause("adelaide 105")
def test_the_hand_in_play_at_time_is_finished_and_counts():
    event = Event("adelaide", 3, dealing="online", sessions=TIMED)
    event.wait(minutes=31)
    assert (event.t.stage, event.orders().deal, event.orders().awaited) == ("playing", False, True)
    event.report(1, stacks={1: 500, 2: 1600, 3: 900})
    assert (event.t.stage, event.places) == ("paid", {2: 1, 3: 2, 1: 3})


@pytest.mark.clause("nsw 28.9.6")
def test_chips_that_do_not_come_back_are_recorded_by_value():
    event, count = Event("nsw", 2), c.CountBack({25: 40, 100: 10}, {25: 37, 100: 10})
    event.refuses(count, "stage")
    event.knock_out(2)
    event.do(count)
    assert (event.view.missing_chips, event.last_act.clause) == ({1: {25: 3}}, "nsw 28.9.6")


@pytest.mark.clause("nsw 28.6.1")
def test_a_heads_up_round_goes_to_the_first_to_win_two_matches_from_equal_stacks():
    event = Event("nsw", 2, bracket={}, dealing="console")
    event.report(1, stacks={1: 0, 2: 2000})
    event.knock_out(2)
    assert ([each.stack for each in event.orders().seats.values()], event.places) == ([STACK, STACK], {})
    event.knock_out(2)
    assert event.places == {1: 1, 2: 2}


@pytest.mark.clause("nsw 28.5.3")
@pytest.mark.clause("nsw 28.6.2")
@pytest.mark.clause("nsw 28.6.3")
def test_a_divided_table_has_two_areas_of_two_with_their_own_numbers_and_decks():
    event = Event("nsw", 8, bracket={}, tables=1)
    assert [(table.name, table.deck, len(table.players)) for table in event.view.tables] == [
        ("Area 1 (Table 1)", "red", 2),
        ("Area 2 (Table 1)", "blue", 2),
    ]


def test_byes_leave_a_power_of_two_and_those_out_in_one_round_tie():
    event = Event(field=5, start=False, bracket={"best_of": 1})
    while not event.t.over:
        play_session(event)
    assert [[len(pairing.names) for pairing in round] for round in event.results.bracket] == [[2, 1, 1, 1], [2, 2], [2]]
    assert sorted(event.places.values()) == [1, 2, 3, 3, 5]


def test_a_wrong_match_result_is_taken_back_even_after_it_decided_the_event():
    event = Event(field=2, bracket={})
    event.knock_out(1, 2, 1)
    event.do(c.TakeBackMatch(1, "Wrong side keyed"), c.Start())
    event.knock_out(2)
    assert event.places == {1: 1, 2: 2}


@pytest.mark.parametrize(("result", "won"), [({2: 2, 3: 1}, {3: 250, 2: 150}), ({2: 1, 3: 1}, {2: 200, 3: 200})])
def test_in_nsw_equal_stacks_play_off_for_a_prize_and_for_nothing_less(result, won):
    event, stacks = Event("nsw", 5, sessions=TIMED), {1: 1000, 2: 1500, 3: 1500, 4: 500, 5: 500}
    event.wait(minutes=30)
    assert "are tied on 1,500" in event.refuses(c.EndSession(stacks), "play-off", "nsw 28.1.1")
    assert "P1 has no tie" in event.refuses(c.EndSession(stacks, play_off=result | {1: 3}), "play-off")
    event.do(c.EndSession(stacks, play_off=result))
    assert (event.won, event.places[4], event.places[5]) == (won | {1: 100}, 4, 4)


@pytest.mark.clause("nsw 28.1.1")
def test_in_nsw_equal_stacks_play_off_only_for_the_last_seat_in_the_final():
    event = Event("nsw", 8, sessions=[*heats(minutes=30, advance=2), FINAL])
    event.wait(minutes=30)
    stacks = {1: 1900, 3: 1000, 5: 1000, 7: 100}
    event.refuses(c.EndSession(stacks), "play-off")
    event.do(c.EndSession(stacks, play_off={3: 2, 5: 1}), c.Start())
    event.wait(minutes=30)
    event.do(c.EndSession({2: 1500, 4: 1500, 6: 500, 8: 500}))
    assert finalists(event) == [1, 2, 4, 5]


@pytest.mark.clause("adelaide 104b")
def test_a_place_in_the_final_that_no_survivor_fills_goes_to_the_last_player_out():
    event = Event("adelaide", 8, sessions=[*heats(advance=2), FINAL])
    event.knock_out(7)
    event.do(c.KnockOut((c.Bust(3, 900), c.Bust(5, 1100))))
    assert finalists(event) == [1, 5]


@pytest.mark.clause("nsw 28.7.11")
def test_the_stakes_cannot_be_changed_between_sessions_either():
    sessions = [*heats(), FINAL]
    event = Event("nsw", 6, start=False, sessions=sessions)
    play_session(event)
    steeper = conditions("nsw", sessions=sessions, levels=[{"blinds": [100, 200], "minutes": 20}])
    event.refuses(c.Amend(steeper), "conditions-fixed", "nsw 28.7.11")


@pytest.mark.clause("adelaide 91")
def test_a_second_entry_is_for_another_heat_even_while_the_first_takes_latecomers():
    event = Event("adelaide", 6, sessions=[*heats(), FINAL], entry={"re_entries": 1, "late_until_level": 1})
    event.knock_out(1)
    event.refuses(c.Enter("P1", "p1", session=1), "session")


@pytest.mark.clause("nsw 28.6.1")
def test_after_two_wins_running_no_third_match_is_played():
    event = Event("nsw", 2, bracket={}, dealing="console")
    event.knock_out(2)
    event.knock_out(2)
    assert event.places == {1: 1, 2: 2}
