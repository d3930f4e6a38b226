import pytest

from floorcall.room.live import commands as console
from floorcall.rulebooks import Refusal
from floorcall.tournaments import commands as c
from floorcall.tournaments.entrant import Seat
from floorcall.tournaments.tables.links import table_id
from tests.support.online_events import REQUIRED


@pytest.fixture
def begin(director, live, room):
    def begin(rulebook="standard", field=3, **terms):
        director.announce(rulebook, field, dealing="console", **REQUIRED | terms)
        room.tick()
        for table in reversed(director.view.tables):
            live.id = table_id(director.id, table.number)
            live.do(console.BringDeck("red", checked=True))

    return begin


def seat_of(live, name):
    return next(number for number, seat in enumerate(live.view().seats) if seat and seat.name == name)


def stacks(live):
    return {seat.name: seat.stack for seat in live.view().seats if seat}


def prompts(live):
    return [remark.text for remark in live.view().next_hand.prompts]


def fold_round(live):
    while not live.hand.over:
        live.play("fold")


def bust_first_to_act(live):
    """They go all in, and lose to the next player, who has at least as much."""
    live.start()
    loser = live.hand.names[live.hand.turn.player]
    live.play(live.hand.turn.most)
    winner = live.hand.names[live.hand.turn.player]
    live.play("call")
    while live.hand.turn:
        live.play("fold")
    live.to_showdown()
    live.award(winner)
    return loser, winner


def test_an_event_is_dealt_at_a_console_to_its_end_and_no_chip_is_money(begin, director, live, room):
    begin()
    assert stacks(live) == {"P1": 1000, "P2": 1000, "P3": 1000}
    money = room.store.balances("cents")
    third, _ = bust_first_to_act(live)
    assert (director.wall.left, live.view().next_hand.blocked_by) == (3, "confirm")
    room.restart()
    live.tap(console.Confirm)
    assert director.wall.left == len(stacks(live)) == 2

    live.start()
    short = min(stacks(live), key=stacks(live).get)
    live.play(live.hand.turn.most, "call")
    live.to_showdown()
    live.award(next(name for name in stacks(live) if name != short))
    live.tap(console.Confirm)
    assert [each.name for each in director.results.results[1:]] == [short, third]
    assert room.store.balances("cents") == money
    director.do(c.PayPrizes())
    room.tick()
    assert live.view().closed


def test_a_bust_can_be_undone_until_it_is_confirmed(begin, director, live):
    begin()
    first, second = bust_first_to_act(live)
    live.tap(console.Undo)
    live.award(first)
    live.tap(console.Confirm)
    assert [each.name for each in director.results.results] == [second]
    with pytest.raises(Refusal, match="That hand is final"):
        live.tap(console.Undo)


def test_starting_the_next_hand_tells_the_event_the_stacks_and_takes_the_new_level(begin, director, live, room):
    begin()
    live.start()
    fold_round(live)
    after = stacks(live)
    director.wait(20)
    room.tick()
    assert any("new level" in words for words in prompts(live))
    live.start()
    assert live.view().sign.blinds == (20, 40)
    assert {each.name: each.stack for each in director.view.entrants.values()} == after


@pytest.mark.clause("wa 1.1")
def test_the_deal_passes_to_the_next_player_after_each_hand(begin, live):
    begin("wa", play={"rotating_deal": True})
    dealers = []
    for _ in range(4):
        dealers += [words.split()[0] for words in prompts(live) if words.endswith("deals this hand.")]
        live.start()
        fold_round(live)
    names = list(stacks(live))
    assert dealers == [*names, names[0]]


def test_a_player_moved_during_a_hand_takes_its_result_to_the_new_table(begin, director, live, room):
    begin(field=6, seats=4)
    live.start()
    big_blind = live.hand.names[1]
    free = next(table.free[0] for table in director.view.tables if table.number == 2)
    director.do(c.MovePlayer(int(big_blind[1:]), Seat(2, free), "Asked"))
    room.tick()
    fold_round(live)
    room.tick()
    assert big_blind not in stacks(live)
    live.id = table_id(director.id, 2)
    assert stacks(live)[big_blind] == 1010


def test_a_rebuy_at_the_console_keeps_the_seat(begin, director, live):
    begin(rebuy={"chips": 1000, "until_level": 3, "price_cents": 10_00})
    loser, _ = bust_first_to_act(live)
    live.do(console.BuyBack(seat_of(live, loser), "rebuy"))
    assert (stacks(live)[loser], sum(stacks(live).values()), director.wall.left) == (1000, 4000, 3)
    assert len(live.view().next_hand.seats) == 3


def test_after_a_hand_entered_in_brief_the_dealer_says_who_is_out(begin, director, live):
    begin()
    live.tap(console.EnterPot, 2000, (seat_of(live, "P1"),))
    live.do(console.Unseat(seat_of(live, "P2")))
    live.do(console.SetStack(seat_of(live, "P1"), 2000))
    assert stacks(live) == {"P1": 2000, "P3": None}
    assert [each.name for each in director.results.results] == ["P2"]


def test_the_count_of_the_director_replaces_the_stack_that_was_followed(begin, director, live, room):
    begin()
    live.start()
    fold_round(live)
    director.do(c.CountChips({1: 700}))
    room.tick()
    assert stacks(live)["P1"] == 700


@pytest.mark.clause("adelaide 92")
def test_an_absent_player_posts_and_the_hand_is_dead(begin, live):
    begin("adelaide")
    small_blind = live.view().next_hand.seats[0]
    live.do(console.SitOut(small_blind, True))
    live.start()
    assert (live.hand.cards.players[0].status, live.view().seats[small_blind].stack) == ("dead", 990)


def test_the_dealer_can_place_the_button(begin, live):
    begin()
    seat = live.view().next_hand.seats[0]
    live.do(console.PlaceButton(seat))
    live.start()
    assert live.view().button == seat


def test_no_hand_begins_while_the_clock_is_paused(begin, director, live):
    begin()
    director.do(c.Pause())
    with pytest.raises(Refusal, match="The clock is paused"):
        live.start()


@pytest.mark.clause("nsw 28.5.2", "nsw 28.7.1")
def test_the_table_is_not_for_cash_play(begin, live, room):
    begin("nsw")
    taken, free = seat_of(live, "P1"), live.view().seats.index(None)
    for command in (console.Seat(free, "Zed", 500), console.Buy(taken, 100), console.MoveSeat(taken, free)):
        with pytest.raises(Refusal, match="The tournament decides"):
            live.do(command)


@pytest.mark.clause("nsw 28.5.2")
def test_nor_can_the_desk_seat_a_cash_player_there(begin, live, desk):
    begin("nsw")
    with pytest.raises(Refusal, match="The tournament decides"):
        desk.seat("Zed", live.id, live.view().seats.index(None) + 1)


def test_a_console_offers_only_what_is_on_sale(begin, director, live, room):
    def on_sale():
        room.tick()
        return live.view().seats[seat_of(live, "P1")].on_sale

    begin(rebuy={"chips": 1000, "until_level": 1}, add_on={"chips": 500, "level": 2})
    assert on_sale() == ("rebuy",)
    director.wait(21)
    assert on_sale() == ("add-on",)
    live.do(console.BuyBack(seat_of(live, "P1"), "add-on"))
    assert on_sale() == ()
