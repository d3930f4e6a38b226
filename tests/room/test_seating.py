import pytest

from floorcall.room.online import commands as c
from floorcall.rulebooks import Refusal, usual_sign
from tests.support.hands import under


def refused(room, player, command):
    before = room.stored()
    with pytest.raises(Refusal) as caught:
        room.do(player, command)
    assert room.stored() == before
    return caught.value


@pytest.mark.parametrize(
    ("player", "command", "code"),
    [
        ("ann", c.Sit("Ann again", 200), "seated"),
        ("cy", c.Sit("cy", 200, seat=1), "seat-taken"),
        ("cy", c.Sit("cy", 200, seat=6), "seat-taken"),
        ("cy", c.Sit("cy", 200, seat=-1), "seat-taken"),
        ("cy", c.Sit(" ", 200), "name"),
        ("cy", c.Sit("c" * 25, 200), "name"),
        ("cy", c.Sit("cy", 0), "buy-in"),
        ("cy", c.Sit("cy", 10**13), "buy-in"),
        ("ann", c.Buy(-5), "buy-in"),
        ("cy", c.Buy(50), "not-seated"),
        ("cy", c.Leave(), "not-seated"),
        ("ann", c.Straddle(on=True), "straddle"),
        ("bo", c.AddComputer(), "not-host"),
        ("bo", c.Remove(0), "not-host"),
        ("ann", c.Remove(4), "seat-empty"),
    ],
)
def test_a_refused_command_stores_nothing(room, player, command, code):
    room.open(stacks=(200, 200))
    assert refused(room, player, command).code == code


def test_a_full_table_seats_nobody_else(room):
    room.open(stacks=(200, 200), seats=2)
    assert refused(room, "cy", c.Sit("cy", 200)).code == "table-full"
    assert refused(room, "ann", c.AddComputer()).code == "table-full"


@pytest.mark.clause("nsw 2.1")
@pytest.mark.parametrize(
    ("book", "game", "most"), [("nsw", "two-card-manila", 11), ("nsw", "draw-blind", 9), ("wa", "omaha", 11)]
)
def test_a_table_has_no_more_seats_than_its_game_allows(room, book, game, most):
    room.open(book, game, seats=most, stacks=())
    with pytest.raises(Refusal, match=f"2 to {most}, not {most + 1}"):
        room.open(book, game, seats=most + 1, stacks=())


@pytest.mark.clause("nsw 8.4")
@pytest.mark.clause("canberra 4.3")
@pytest.mark.clause("adelaide 30")
@pytest.mark.clause("christchurch 7")
@pytest.mark.parametrize("clause", ["nsw 8.4", "canberra 4.3", "adelaide 30", "christchurch 7"])
def test_a_buy_in_is_within_the_range_on_the_sign(room, clause):
    room.open(clause.split()[0], stacks=(40, 100), min_buy_in=40, max_buy_in=100)
    short = refused(room, "cy", c.Sit("cy", 39))
    assert (short.message, short.clause) == ("Buy at least 40.", clause)
    assert refused(room, "cy", c.Sit("cy", 101)).clause == clause
    assert "Buy at most 60" in refused(room, "ann", c.Buy(61)).message


def test_chips_are_bought_in_the_smallest_chip(room):
    room.open(stacks=(), blinds=(5, 10), min_bet=10, chip=5)
    assert "multiples of 5" in refused(room, "ann", c.Sit("ann", 203)).message


@pytest.mark.clause("christchurch 7")
def test_a_top_up_waits_for_the_end_of_the_hand(room):
    room.open("christchurch", stacks=(200, 200))
    room.wait_for_table()
    player = room.to_act()
    room.do(player, c.Buy(50))
    assert (room.seat(player).top_up, room.view(player).hand.cards.options.max_to) == (50, 200)
    room.play("fold")
    assert (room.seat(player).stack, room.seat(player).top_up) == (249, 0)


def test_a_waiting_top_up_is_cut_to_the_greatest_buy_in(room):
    room.open(stacks=(100, 100), max_buy_in=150)
    room.wait_for_table()
    room.do("bo", c.Buy(52))
    room.play("fold")
    assert room.seat("bo").stack == 150


def test_a_player_who_is_not_in_the_hand_buys_and_leaves_at_once(room):
    room.open()
    room.wait_for_table()
    room.do("di", c.Sit("di", 100))
    room.do("di", c.Buy(50))
    assert (room.seat("di").stack, room.seat("di").in_hand) == (150, None)
    room.do("di", c.Leave())
    assert room.seat("di") is None


@pytest.mark.parametrize(("asker", "command"), [("bo", c.Leave()), ("ann", c.Remove(1))])
def test_leaving_waits_for_the_end_of_the_hand(room, asker, command):
    room.open()
    room.wait_for_table()
    room.do(asker, command)
    assert room.seat("bo").leaving
    room.play("raise", 6)
    room.wait(1000)  # nobody waits out the clock of a player who has gone
    room.play("fold")
    assert room.seat("bo") is None
    assert room.balances() == {"house/bank": -401, "table/stack/ann": 203, "table/stack/cy": 198}


def test_a_player_without_chips_is_dealt_out_until_they_buy_more(room):
    room.open(stacks=(50, 50))
    room.wait_for_table()
    room.play("raise", 50)
    room.finish_hand()
    [loser] = [seat.name for seat in room.view().seats if seat and seat.needs_chips]
    assert room.snapshot().remaining_ms is None
    room.do(loser, c.Buy(50))
    room.wait_for_table()
    assert room.view().hand.number == 2


def test_computers_are_marked_and_do_not_play_on_by_themselves(room):
    room.open(stacks=(200,))
    room.do("ann", c.AddComputer())
    room.do("ann", c.AddComputer(seat=4))
    assert [seat.computer for seat in room.view().seats if seat] == [False, True, True]
    room.play_hand()
    room.do("ann", c.SitOut())
    assert room.snapshot().remaining_ms is None


@pytest.mark.clause("nsw 7.12")
def test_an_nsw_turn_lasts_at_least_twenty_seconds(room):
    with pytest.raises(Refusal, match=r"nsw 7\.12"):
        room.call(room.service.online.open_table("ann", "Kitchen", usual_sign("nsw", "holdem", "no-limit"), 6, 19))


@pytest.mark.parametrize("book", [under("nsw 7.11"), under("canberra 16.2")])
def test_nobody_takes_a_second_seat_at_an_online_table(room, book):
    room.open(book, stacks=(200, 200))
    assert refused(room, "ann", c.Sit("Ann again", 200)).code == "seated"
