import pytest

from floorcall.room.online import commands as c


def buttons(room, hands):
    found = []
    for _ in range(hands):
        room.wait_for_table()
        found.append(room.view().button)
        while room.to_act():
            room.play("fold")
    return found


def bets(room):
    view = room.view()
    return {seat.name: view.hand.cards.players[seat.in_hand].bet for seat in view.seats if seat}


@pytest.mark.clause("nsw 9.1")
@pytest.mark.clause("nsw 9.2")
@pytest.mark.clause("canberra 8.3")
@pytest.mark.parametrize("book", ["nsw", "canberra"])
def test_the_button_starts_on_the_dealers_right_and_moves_clockwise(room, book):
    room.open(book)
    assert buttons(room, 4) == [2, 0, 1, 2]


@pytest.mark.clause("adelaide 9")
def test_the_button_starts_on_the_dealers_left_and_moves_clockwise(room):
    room.open("adelaide")
    assert buttons(room, 4) == [0, 1, 2, 0]


def test_the_blinds_follow_the_button(room):
    room.open()
    buttons(room, 1)
    room.wait_for_table()
    assert (bets(room), room.to_act()) == ({"ann": 2, "bo": 0, "cy": 1}, "bo")


def test_the_button_passes_over_a_player_who_sits_out(room):
    room.open()
    buttons(room, 1)
    room.do("ann", c.SitOut())
    assert buttons(room, 3) == [2, 1, 2]  # heads-up, the last big blind takes it first
    room.do("ann", c.SitIn())
    assert buttons(room, 2) == [0, 1]


def test_nobody_posts_the_big_blind_twice_running_when_three_become_two(room):
    room.open()
    buttons(room, 1)  # cy has the big blind
    room.do("ann", c.Leave())
    room.wait_for_table()
    assert bets(room) == {"bo": 2, "cy": 1}


@pytest.mark.clause("nsw 8.9")
def test_a_straddle_is_twice_the_big_blind_and_acts_last(room):
    room.open("nsw", stacks=(200,) * 4, straddles=(4,))
    room.do("cy", c.Straddle(on=True))
    room.wait_for_table()
    assert (bets(room), room.to_act()) == ({"ann": 1, "bo": 2, "cy": 4, "di": 0}, "di")
    for _ in range(3):
        room.play("call")
    assert "raise" in room.view("cy").hand.cards.options.can


@pytest.mark.clause("adelaide A7")
@pytest.mark.parametrize(
    ("willing", "stack", "posted"),
    [(("di", "ed"), 200, (4, 8)), (("di",), 200, (4, 0)), (("ed",), 200, (0, 0)), (("di", "ed"), 7, (4, 0))],
)
def test_straddles_run_on_while_each_next_player_is_willing_and_able(room, willing, stack, posted):
    room.open("adelaide", stacks=(200, 200, 200, 200, stack), straddles=(4, 8))
    for player in willing:
        room.do(player, c.Straddle(on=True))
    room.wait_for_table()
    assert (bets(room)["di"], bets(room)["ed"]) == posted


@pytest.mark.clause("nsw 8.8.5")
def test_a_new_player_online_waits_for_the_big_blind_or_posts_it(room):
    room.open("nsw", stacks=(200,) * 4)
    buttons(room, 3)
    room.do("ed", c.Sit("ed", 200))
    assert (room.seat("ed").waits.price, room.seat("ed").waits.clause) == ("2", "nsw 8.8.5")
    buttons(room, 3)
    assert room.seat("ed").waits is None
    room.do("flo", c.Sit("flo", 200))
    room.do("flo", c.Post(True))
    while room.seat("flo").waits:
        buttons(room, 1)
    assert any(remark.text.startswith("flo posts") for remark in room.view().hand.remarks)
    assert room.view().button in (0, 1, 2)
