import pytest

from floorcall.room.online import commands as c


def timed_out(room):
    """Let the clock run out, and return the first thing that the table then says, less the player's name."""
    player, said = room.to_act(), len(room.view().hand.remarks)
    room.wait_for_table()
    assert room.seat(player).away
    return room.view().hand.remarks[said].text.removeprefix(f"{player} ")


def reach(room, move):
    room.wait_for_table()
    while move not in room.view(room.to_act()).hand.cards.options.can:
        room.play_on()


@pytest.mark.parametrize(
    ("table", "decision", "done"),
    [
        (("nsw", "holdem", "no-limit"), "call", "folds."),
        (("nsw", "holdem", "no-limit"), "check", "checks."),
        (("nsw", "seven-card-stud", "fixed-limit"), "bring-in", "brings it in for 2."),
        (("standard", "seven-card-stud", "fixed-limit"), "bring-in", "brings it in for 1."),
        (("wa", "seven-card-stud", "fixed-limit"), "raise", "bets 2."),
        (("standard", "draw-ante", "no-limit"), "discard", "stands pat."),
        (("standard", "pineapple", "no-limit"), "discard", "discards 1."),
    ],
)
def test_a_player_who_runs_out_of_time_does_the_least_that_is_allowed(room, table, decision, done):
    room.open(*table)
    reach(room, decision)
    assert timed_out(room) == done


def test_a_blind_whose_option_is_a_free_call_is_not_folded(room):
    room.open("canberra")
    room.wait_for_table()
    room.play("call")
    room.play("call")
    assert timed_out(room) == "calls."


def test_silence_declines_a_second_board(room):
    room.open(stacks=(50, 50), boards=2)
    room.wait_for_table()
    room.play("raise", 50)
    room.play("call")
    assert timed_out(room) == "wants one board."


def test_a_player_has_the_whole_turn_and_nothing_else_at_the_table_extends_it(room):
    room.open()
    room.wait_for_table()
    room.wait(19_000)
    room.do("di", c.Sit("di", 200))
    room.do("ann", c.Buy(10))
    room.wait(999)
    assert room.to_act() == "ann"
    room.wait(1)
    assert room.to_act() == "bo"
    assert room.snapshot().remaining_ms == 20_000


def test_a_player_who_timed_out_is_dealt_out_until_they_sit_in(room):
    room.open()
    room.wait_for_table()
    timed_out(room)
    room.play("fold")
    room.wait_for_table()
    assert room.seat("ann").in_hand is None
    room.do("ann", c.SitIn())
    room.play("fold")
    room.wait_for_table()
    assert room.seat("ann").in_hand is not None


def test_sitting_in_during_ones_own_turn_restores_the_full_clock(room):
    room.open()
    room.wait_for_table()
    room.do("bo", c.SitOut())
    room.play("call")
    room.do("bo", c.SitIn())
    assert room.snapshot().remaining_ms == 20_000


def test_sitting_out_on_your_turn_ends_it_so_that_sitting_in_again_buys_no_time(room):
    room.open()
    room.wait_for_table()
    room.wait(15_000)
    room.do("ann", c.SitOut())
    room.do("ann", c.SitIn())
    assert room.snapshot().table.hand.cards.players[2].status == "folded"
