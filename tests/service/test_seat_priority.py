import asyncio

import pytest

from floorcall.cards import parse_cards
from floorcall.room.lists.draw import draw_cards
from floorcall.room.lists.seating import Sitting
from floorcall.rulebooks import Refusal
from tests.support.live import refusal


@pytest.mark.clause("nsw 6.3")
def test_a_seat_is_offered_to_its_table_then_to_a_transfer_then_to_the_list(desk):
    one, two = desk.open(players="Ann Bo Cy", seats=3), desk.open(players="Di Ed", seats=2)
    desk.play(one)
    for name in ("Flo", "Gus"):
        desk.wait(name, one)
    desk.ask("Di", one)
    desk.ask("Ann", one, 3)
    desk.cash_out("Cy", one)
    assert desk.offered(one, 3) == ["Ann", "Di", "Flo", "Gus"]
    assert refusal(desk.move, "Di", one, 3) == ("out-of-order", "nsw 6.3")
    desk.move("Ann", one, 3)
    assert refusal(desk.seat, "Flo", one, 1, why="A regular") == ("out-of-order", "nsw 6.3")
    desk.move("Di", one, 1)
    assert refusal(desk.seat, "Gus", two, 1) == ("out-of-order", "nsw 6.3")
    desk.seat("Flo", two, 1)
    assert (desk.names(one), desk.names(two), desk.waiting(one)) == (["Di", "Bo", "Ann"], ["Flo", "Ed"], ["Gus"])


def test_two_staff_filling_one_seat_get_one_success_and_one_refusal(desk):
    table = desk.open()
    attempts = [(desk.member(role), desk.id(name)) for role, name in (("dealer", "Ann"), ("supervisor", "Bo"))]

    async def both():
        seatings = (desk.service.seats.seat(member, id, table, Sitting(0, 20_000)) for member, id in attempts)
        return await asyncio.gather(*seatings, return_exceptions=True)

    (refused,) = filter(None, desk.call(both()))
    assert isinstance(refused, Refusal)
    assert refused.message == f"Seat 1 at Table 1 has been taken by {desk.table(table).seats[0].name}."
    assert desk.on_table(table) == 200


def test_two_staff_seating_one_player_give_them_one_seat(desk):
    tables, member, ann = [desk.open(), desk.open()], desk.member("dealer"), desk.id("Ann")

    async def both():
        seatings = (desk.service.seats.seat(member, ann, table, Sitting(0, 20_000)) for table in tables)
        return await asyncio.gather(*seatings, return_exceptions=True)

    desk.call(both())
    assert sorted(map(desk.on_table, tables)) == [0, 200]
    assert sum(desk.names(table).count("Ann") for table in tables) == 1


@pytest.mark.parametrize(
    ("book", "clause"),
    [
        pytest.param("nsw", "nsw 6.2", marks=pytest.mark.clause("nsw 6.2")),
        pytest.param("canberra", "canberra 8.2", marks=pytest.mark.clause("canberra 8.2")),
        pytest.param("adelaide", "adelaide 10", marks=pytest.mark.clause("adelaide 10")),
    ],
)
def test_cards_are_drawn_for_a_seat_that_two_want_at_the_start(desk, book, clause):
    table = desk.open(book)
    for name in ("Ann", "Bo"):
        desk.ask(name, table, 2)
    assert refusal(desk.seat, "Ann", table, 2) == ("draw-needed", clause)
    desk.draw(table, 2)
    winner, loser = desk.offered(table, 2)
    act = desk.act("drew cards")
    assert (act.after.split()[0], act.clause) == (winner, clause)
    assert refusal(desk.seat, loser, table, 2)[0] == "out-of-order"
    assert refusal(desk.draw, table, 2)[0] == "no-draw"
    desk.seat(winner, table, 2)


@pytest.mark.clause("nsw 6.4")
def test_equal_claims_draw_anticlockwise_from_the_button(desk):
    table = desk.open(players="Ann Bo Cy Di", seats=5)
    desk.play(table)
    button = desk.table(table).button
    for name in ("Ann", "Bo", "Cy", "Di"):
        desk.ask(name, table, 5)
    assert refusal(desk.move, "Ann", table, 5) == ("draw-needed", "nsw 6.4")
    desk.draw(table, 5)
    dealt = [card.split()[0] for card in desk.act("drew cards").before.split(";")[0].split(", ")]
    assert dealt == [desk.names(table)[(button - step) % 4] for step in range(1, 5)]


@pytest.mark.clause("nsw 6.2")
@pytest.mark.clause("nsw 6.4")
def test_aces_are_high_and_only_those_who_tie_draw_again():
    order, words = draw_cards(["Ann", "Bo", "Cy", "Di"], 1, iter(parse_cards("As Kd Ac Kh 2s 3c")))
    assert order == ["Cy", "Ann", "Bo", "Di"]
    assert words.count("then") == 1


@pytest.mark.clause("canberra 8.2")
def test_in_canberra_a_seated_player_outranks_the_list(desk):
    table = desk.open("canberra", "Ann Bo", seats=3)
    desk.play(table)
    desk.wait("Cy", table)
    desk.ask("Bo", table, 3)
    assert refusal(desk.seat, "Cy", table, 3) == ("out-of-order", "canberra 8.2")


@pytest.mark.clause("nsw 6.3", "canberra 8.2")
@pytest.mark.parametrize("book", ["nsw", "canberra"])
def test_a_tables_own_players_rank_equally_and_no_supervisor_overrules_them(desk, book):
    table = desk.open(book, "Ann Bo", seats=3)
    desk.play(table)
    for name in ("Ann", "Bo"):
        desk.ask(name, table, 3)
    assert [refusal(desk.move, name, table, 3)[0] for name in ("Ann", "Bo")] == ["draw-needed"] * 2
    assert refusal(desk.seat, "Cy", table, 3, why="A regular")[0] == "out-of-order"


@pytest.mark.clause("adelaide 10", "adelaide 60c")
def test_in_adelaide_two_from_another_table_draw_unless_a_supervisor_chooses(desk):
    one, _ = desk.open("adelaide", "Ann Bo", seats=3), desk.open("adelaide", "Cy Di")
    desk.play(one)
    for name in ("Cy", "Di"):
        desk.ask(name, one, 3)
    assert refusal(desk.move, "Cy", one, 3) == ("draw-needed", "adelaide 10")
    desk.seat("Ed", one, 3, why="Needs the aisle")
    assert desk.act("seated Ed Needs the aisle").clause == "adelaide 60c"


@pytest.mark.clause("adelaide 10")
def test_in_adelaide_the_tables_players_rank_anticlockwise_from_the_button(desk):
    table = desk.open("adelaide", "Ann Bo Cy", seats=4)
    desk.play(table)
    desk.wait("Di", table)
    for name in ("Ann", "Bo", "Cy"):
        desk.ask(name, table, 4)
    names, button = desk.names(table), desk.table(table).button
    assert desk.offered(table, 4) == [*(names[(button - step) % 3] for step in (1, 2, 3)), "Di"]


@pytest.mark.clause("christchurch 3")
@pytest.mark.clause("christchurch 5")
def test_in_christchurch_a_supervisor_takes_table_changes_and_has_the_last_word(desk):
    one, _ = desk.open("christchurch", "Ann", seats=2), desk.open("christchurch", "Bo Cy", seats=2)
    assert refusal(desk.ask, "Bo", one, by="dealer")[0] == "not-allowed"
    desk.ask("Bo", one)
    assert refusal(desk.seat, "Di", one, 2)[0] == "out-of-order"
    assert refusal(desk.seat, "Di", one, 2, why="Needs the aisle", by="dealer")[0] == "not-allowed"
    desk.seat("Di", one, 2, why="Needs the aisle")
    assert desk.act("seated Di Needs the aisle").clause == "christchurch 5"


@pytest.mark.parametrize(
    ("book", "clause"),
    [
        pytest.param("adelaide", "adelaide 63", marks=pytest.mark.clause("adelaide 63")),
        pytest.param("christchurch", "christchurch 4", marks=pytest.mark.clause("christchurch 4")),
    ],
)
def test_two_players_are_kept_apart(desk, book, clause):
    table = desk.open(book, "Ann")
    for other, how in (("Bo", "seats"), ("Cy", "tables")):
        desk.call(desk.service.players.keep_apart(desk.member("supervisor"), "1", desk.id(other), how, "Partners"))
    for name, seat in (("Bo", 2), ("Bo", 4), ("Cy", 3)):
        assert refusal(desk.seat, name, table, seat) == ("kept-apart", clause)
    desk.wait("Cy", table)
    desk.wait("Bo", table)
    assert desk.offered(table, 3) == ["Bo"]
    desk.seat("Bo", table, 3)


@pytest.mark.parametrize(
    ("book", "clause"),
    [
        pytest.param("nsw", "nsw 7.11", marks=pytest.mark.clause("nsw 7.11")),
        pytest.param("canberra", "canberra 16.2", marks=pytest.mark.clause("canberra 16.2")),
    ],
)
def test_a_player_has_one_seat(desk, book, clause):
    table = desk.open(book, "Ann")
    assert refusal(desk.seat, "Ann", table, 2) == ("seated", clause)


@pytest.mark.clause("adelaide 60b")
def test_nobody_sits_without_playing(desk):
    table = desk.open("adelaide")
    assert refusal(desk.seat, "Ann", table, 1, None) == ("buy-in", "adelaide 60b")
    assert refusal(desk.seat, "Ann", table, 1, 0)[0] == "buy-in"


@pytest.mark.clause("nsw 6.1")
def test_the_list_fills_one_seat_more_than_are_dealt_in(desk):
    table = desk.open(players="A B C D E F G H I J", seats=11)
    desk.wait("K", table)
    assert desk.offered(table, 11) == ["K"]
    desk.seat("K", table, 11)
    desk.console(table).start()
    assert len(desk.console(table).hand.names) == 10
    assert refusal(desk.seat, "L", table, 12)[0] == "no-such-seat"


@pytest.mark.clause("adelaide 64")
def test_in_adelaide_a_game_may_start_with_one_extra_player(desk):
    def add_seat(table):
        desk.call(desk.service.seats.add_seat(desk.member("supervisor"), table))

    table, begun = desk.open("adelaide", "Ann Bo", seats=2), desk.open("adelaide", "Di Ed", seats=2)
    add_seat(table)
    desk.seat("Cy", table, 3)
    desk.play(begun)
    assert refusal(add_seat, table) == refusal(add_seat, begun) == ("no-extra-seat", "adelaide 64")
    desk.console(table).start()
    assert len(desk.console(table).hand.names) == 3
    assert refusal(add_seat, desk.open("nsw"))[0] == "no-extra-seat"


@pytest.mark.clause("nsw 8.5")
def test_a_player_who_chooses_to_move_needs_the_tables_stake(desk):
    one, two = desk.open(players="Ann"), desk.open(players="Bo")
    assert refusal(desk.move, "Bo", one, 2, counted=60) == ("buy-in", "nsw 8.5")
    assert desk.names(two)[0] == "Bo"
    desk.seat("Bo", one, 2, 100, counted=60)
    assert (desk.stack("Bo", one), desk.names(two)[0]) == (100, None)
