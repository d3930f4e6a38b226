import pytest

from floorcall.room.lists.breaking import Break
from floorcall.room.live import commands as c
from tests.support.desk import MINUTE_MS
from tests.support.live import refusal


def break_game(desk, table, cashing_out="", **stacks):
    leaving = [desk.leaving(name, table, counted) for name, counted in stacks.items()]
    order = Break(leaving, [desk.leaving(name, table) for name in cashing_out.split()], deck_checked=True)
    desk.call(desk.service.seats.break_game(desk.member("supervisor"), table, order))


def miss_big_blinds(desk, name, table, count):
    desk.away(name, table)
    while desk.table(table).seats[desk.names(table).index(name)].missed_big_blinds < count:
        desk.play(table)


def test_cashing_out_from_the_desk_frees_the_seat_and_moves_the_money(desk):
    table = desk.open(players="Ann Bo")
    stale = desk.leaving("Ann", table)
    desk.cash_out("Ann", table, 150)
    assert (desk.names(table)[0], desk.on_table(table), desk.act("cashed out").after) == (None, 250, "$150")
    desk.seat("Cy", table, 1)
    assert refusal(desk.call, desk.service.seats.cash_out(desk.member("dealer"), table, stale))[0] == "stale"


@pytest.mark.clause("nsw 8.5")
def test_a_short_stack_moves_from_a_broken_game_with_what_it_has(desk):
    one, two = desk.open(players="Ann Bo"), desk.open(players="Cy Di Ed")
    desk.wait("Flo", one)
    break_game(desk, two, cashing_out="Ed", Cy=60, Di=340)
    assert (desk.stack("Cy", one), desk.stack("Di", one), desk.waiting(one)) == (60, 340, ["Flo"])
    assert (desk.on_table(one), desk.on_table(two), list(desk.now().floor.tables)) == (800, 0, [one])
    assert desk.act("broke the game").clause == "nsw 8.5"


@pytest.mark.clause("nsw 6.4")
@pytest.mark.clause("nsw 8.5")
def test_with_too_few_seats_a_broken_game_draws_and_the_rest_head_the_list(desk):
    one, two = desk.open(players="Ann Bo", seats=3), desk.open(players="Cy Di Ed")
    desk.wait("Flo", one)
    break_game(desk, two, Cy=60, Di=60, Ed=60)
    broke = desk.call(desk.service.seats.how_it_broke(two))
    first, second, third = (name.split()[0] for name, _ in broke.sent)
    assert (desk.names(one)[2], desk.waiting(one)) == (first, [second, third, "Flo"])
    assert all(name in broke.draw for name in ("Cy", "Di", "Ed"))

    desk.cash_out("Ann", one)
    assert refusal(desk.seat, second, one, 1, 70)[0] == "buy-in"
    desk.seat(second, one, 1, 60)
    assert desk.stack(second, one) == 60


def test_a_game_does_not_break_behind_the_back_of_somebody_who_just_sat(desk):
    one, two = desk.open(players="Ann"), desk.open(players="Bo Cy")
    assert refusal(break_game, desk, two, Bo=200)[0] == "stale"
    assert desk.names(one) == ["Ann", None, None, None]


@pytest.mark.clause("nsw 27.10")
@pytest.mark.parametrize("game", ["holdem", "draw-ante"])
def test_in_nsw_three_trips_of_the_button_sat_out_can_cost_the_seat(desk, game):
    table = desk.open(players="Ann Bo Cy", game=game)
    desk.play(table)
    desk.away("Ann", table)
    desk.play(table, 5)  # with two playing, a trip is two hands
    assert refusal(desk.pick_up, "Ann", table) == ("too-soon", "nsw 27.10")
    desk.play(table)
    assert refusal(desk.pick_up, "Ann", table, by="dealer")[0] == "not-allowed"
    desk.pick_up("Ann", table)
    assert (desk.names(table)[0], desk.act("picked up").clause) == (None, "nsw 27.10")


@pytest.mark.clause("canberra 19.6")
def test_in_canberra_three_hands_sat_out_cost_it_but_only_at_a_full_table(desk):
    table = desk.open("canberra", "Ann Bo Cy")
    desk.away("Ann", table)
    desk.play(table, 2)
    assert refusal(desk.pick_up, "Ann", table) == ("too-soon", "canberra 19.6")
    desk.play(table)
    assert refusal(desk.pick_up, "Ann", table) == ("seat-not-needed", "canberra 19.6")
    desk.seat("Di", table, 4)
    desk.pick_up("Ann", table)
    assert desk.names(table)[0] is None


@pytest.mark.clause("christchurch 46")
@pytest.mark.parametrize(("minutes", "order"), [(19, ["Ann", "Ed"]), (20, ["Ann", "Ed"]), (21, ["Ed", "Ann"])])
def test_in_christchurch_a_player_picked_up_heads_the_list_for_twenty_minutes(desk, room, minutes, order):
    table = desk.open("christchurch", "Ann Bo Cy Di")
    desk.play(table)
    desk.wait("Ed", table)
    miss_big_blinds(desk, "Ann", table, 1)
    assert refusal(desk.pick_up, "Ann", table) == ("too-soon", "christchurch 46")
    miss_big_blinds(desk, "Ann", table, 2)
    desk.pick_up("Ann", table)
    room.now += minutes * MINUTE_MS
    desk.wait("Ann", table)
    assert desk.waiting(table) == order


@pytest.mark.clause("adelaide 62a")
def test_in_adelaide_a_waiting_player_may_have_the_seat_as_the_second_big_blind_arrives(desk):
    table = desk.open("adelaide", "Ann Bo Cy Di")
    desk.play(table)
    miss_big_blinds(desk, "Ann", table, 1)
    assert refusal(desk.pick_up, "Ann", table) == ("too-soon", "adelaide 62a")
    desk.play(table, 2)
    assert (desk.table(table).layout.big_blind, desk.table(table).seats[0].missed_big_blinds) == (3, 1)
    assert refusal(desk.pick_up, "Ann", table) == ("seat-not-needed", "adelaide 62a")
    desk.wait("Ed", table)
    desk.pick_up("Ann", table)
    assert desk.offered(table, 1) == ["Ed"]


@pytest.mark.clause("adelaide 62b")
def test_in_adelaide_the_third_player_away_may_lose_the_seat(desk):
    table = desk.open("adelaide", "Ann Bo Cy Di Ed", seats=5)
    desk.wait("Flo", table)
    for name in ("Ann", "Bo"):
        desk.away(name, table)
    desk.play(table)
    assert refusal(desk.pick_up, "Bo", table)[0] == "too-soon"
    desk.away("Cy", table)
    assert refusal(desk.pick_up, "Ann", table)[0] == "too-soon"
    desk.pick_up("Cy", table)
    assert desk.act("picked up").clause == "adelaide 62b"


@pytest.mark.clause("adelaide 61")
def test_in_adelaide_a_player_back_within_the_hour_brings_what_they_took(desk, room):
    one, two = desk.open("adelaide", "Ann Bo Cy"), desk.open("adelaide")
    for name, taken in (("Ann", 640), ("Bo", 640), ("Cy", 40)):
        desk.cash_out(name, one, taken)
    room.now += 40 * MINUTE_MS
    for amount in (500, 700):
        assert refusal(desk.seat, "Ann", two, 1, amount) == ("stake-owed", "adelaide 61")
    desk.seat("Ann", two, 1, 640)
    assert (desk.stack("Ann", two), desk.on_table(two)) == (640, 640)
    assert refusal(desk.seat, "Ann", one, 1, 100) == ("stake-owed", "adelaide 61")
    assert refusal(desk.seat, "Cy", one, 3, 40)[0] == "buy-in"
    room.now += 21 * MINUTE_MS
    desk.seat("Bo", one, 2, 100)


@pytest.mark.clause("christchurch 19")
def test_a_play_over_boxes_the_stack_and_holds_the_seat(desk):
    table, seats, floor = desk.open("christchurch", "Ann Bo", seats=2), desk.service.seats, desk.member("supervisor")
    for name in ("Cy", "Di"):
        desk.wait(name, table)

    def play_over(by=floor):
        desk.call(seats.play_over(by, desk.id("Cy"), table, desk.leaving("Ann", table, 60), 10_000))

    assert refusal(play_over) == ("not-away", "christchurch 19")
    desk.away("Ann", table)
    assert refusal(play_over, desk.member("dealer"))[0] == "not-allowed"
    play_over()
    assert (desk.names(table), desk.waiting(table)) == (["Cy", "Bo"], ["Cy", "Di"])
    desk.call(seats.come_back(floor, desk.id("Ann"), table, 13_000))
    assert (desk.stack("Ann", table), desk.waiting(table), desk.on_table(table)) == (60, ["Cy", "Di"], 370)

    desk.away("Ann", table)
    play_over()
    desk.cash_out("Cy", table)
    assert refusal(desk.seat, "Cy", table, 1) == ("out-of-order", "christchurch 19")
    desk.seat("Ann", table, 1, 60)


def test_other_rulebooks_have_no_play_overs(desk):
    table = desk.open(players="Ann")
    desk.away("Ann", table)
    asked = desk.service.seats.play_over(
        desk.member("manager"), desk.id("Bo"), table, desk.leaving("Ann", table), 10_000
    )
    assert refusal(desk.call, asked)[0] == "no-play-overs"


@pytest.mark.clause("canberra 19.6")
def test_in_canberra_two_hands_are_too_few_even_if_the_big_blind_passes_in_both(desk):
    table = desk.open("canberra")
    for name, seat in (("Ann", 1), ("Bo", 3), ("Cy", 4)):
        desk.seat(name, table, seat)
    desk.play(table, 2)
    desk.away("Ann", table)
    desk.play(table)
    desk.cash_out("Cy", table)
    desk.seat("Di", table, 2)
    desk.play(table)
    assert desk.table(table).seats[0].missed_big_blinds == 2
    assert refusal(desk.pick_up, "Ann", table) == ("too-soon", "canberra 19.6")


@pytest.mark.clause("canberra 17.4")
def test_a_player_who_missed_the_blinds_cannot_post_to_come_back_until_the_button_has_passed(desk):
    table = desk.open("canberra", "Ann Bo Cy Di")
    live = desk.console(table)
    desk.play(table)  # Di has the button, and Cy is due the next big blind
    desk.away("Cy", table)
    desk.play(table)
    live.do(c.Post(2, True))
    assert (live.view().next_hand.button, live.view().next_hand.seats) == (1, [3, 0, 1])
    desk.play(table)
    assert (live.view().next_hand.button, live.view().next_hand.seats) == (3, [0, 1, 2, 3])


@pytest.mark.clause("adelaide 61")
def test_the_stake_is_owed_to_the_same_game_only_and_a_spell_at_another_does_not_clear_it(desk):
    small, big = desk.open("adelaide", "Ann Bo"), desk.open("adelaide", blinds=(2, 5), min_bet=5)
    desk.cash_out("Ann", small, 640)
    desk.seat("Ann", big, 1, 100)
    desk.cash_out("Ann", big, 100)
    assert refusal(desk.seat, "Ann", small, 1, 100) == ("stake-owed", "adelaide 61")
    desk.seat("Ann", small, 1, 640)


@pytest.mark.clause("christchurch 46")
def test_two_big_blinds_missed_with_a_hand_played_between_are_not_two_in_a_row(desk):
    table = desk.open("christchurch", "Ann Bo Cy Di")
    desk.play(table)
    desk.wait("Ed", table)
    miss_big_blinds(desk, "Ann", table, 1)
    desk.console(table).do(c.SitOut(0, False))
    for _ in range(4):
        desk.play(table)
    desk.away("Ann", table)
    for _ in range(3):
        desk.play(table)
    assert desk.table(table).seats[0].missed_big_blinds == 1
    assert refusal(desk.pick_up, "Ann", table) == ("too-soon", "christchurch 46")
