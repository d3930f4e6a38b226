import html
import re

import pytest

from floorcall.room.lists import waiting
from floorcall.room.live import commands as c
from floorcall.rulebooks import Commission, usual_sign
from tests.support.desk import Desk
from tests.support.staff import signed_in

PUBLIC = ("/wall", "/lists", "/wall/lists", "/lists/fragment", "/wall/tables", "/wall/tables/fragment")
SIGN = "/wall/sign?table=Table 1"


@pytest.fixture
def desk(room):
    return Desk(room)


def staff(room, role):
    http = room.visitor().http
    http.cookies.update(room.call(signed_in(room.service, role, f"The {role}")).cookies)
    return http


def said(response):
    return " ".join(html.unescape(response.text).split())


def test_the_walls_need_no_sign_in_and_show_no_phone_number_or_note(room, desk):
    table = desk.open(players="Bo")
    desk.register("<i>Ann", phone="0412 345 678", note="Owes us money")
    desk.wait("<i>Ann", table)
    desk.entry(waiting.page, "<i>Ann", table)
    pages = {path: room.visitor().http.get(path).raise_for_status().text for path in (*PUBLIC, SIGN)}
    assert [path for path, text in pages.items() if "0412" in text or "Owes" in text or "<i>Ann" in text] == []
    assert "&lt;i&gt;Ann" in pages["/lists"]
    assert "3 seats open" in pages["/wall/tables"]
    assert "/wall/jackpots" in pages["/wall"]
    assert room.visitor().http.get("/staff/players/2").status_code == 303


def test_a_tables_sign_shows_its_order_of_hands_and_its_notices(room, desk):
    live, http = desk.console(desk.open("nsw", "Ann Bo", deck=32)), room.visitor().http
    text = said(http.get(SIGN))
    assert text.index("<li>Flush") < text.index("<li>Full house")
    assert "This table is not open" in said(http.get("/wall/sign?table=Table 2"))
    live = desk.console(desk.open("nsw", "Cy Di"))
    live.change_sign(usual_sign("nsw", "holdem", "no-limit", min_buy_in=100, max_buy_in=800))
    live.do(c.AnnounceClosing(60), by="supervisor")
    text = said(http.get("/wall/sign/fragment?table=Table 2"))
    assert all(words in text for words in ("The sign changes after 3 more hands", "800", "Closes at 09:00"))


def test_a_name_already_in_the_register_is_not_registered_afresh_by_mistake(room, desk):
    table, http = desk.open(), staff(room, "dealer")
    desk.call(desk.service.players.exclude(desk.member("manager"), desk.id("Ann"), "Marked cards", None))
    form = {"do": "take", "name": "ann", "phone": "0412 345 678", f"list:{desk.table(table).game.key}": "on"}
    answer = http.post("/staff/lists", data=form)
    assert "That name is in the register" in answer.text
    assert 'value="0412 345 678"' in answer.text
    answer = http.post("/staff/lists", data=form | {"player": "1"})
    assert "Please ask a supervisor" in answer.text
    assert "Marked" not in answer.text + http.get("/staff/players/1").text
    assert "Marked cards" in staff(room, "supervisor").get("/staff/players/1").text
    for _ in range(2):
        assert http.post("/staff/lists", data=form | {"player": "new", "id": "a-double-click"}).status_code == 303
    assert desk.waiting(table) == ["ann"]


def test_only_those_who_see_an_exclusion_are_not_offered_a_seat_for_that_player(room, desk):
    desk.call(desk.service.players.exclude(desk.member("manager"), desk.id("Ann"), "Marked cards", None))
    pages = [staff(room, role).get("/staff/players/1").text for role in ("dealer", "supervisor")]
    assert ["Seat this player" in page for page in pages] == [True, False]


def test_taking_a_name_tells_the_place_and_offers_a_seat_only_if_one_may_be_had(room, desk):
    full, open_, http = desk.open(players="Ann Bo", seats=2), desk.open(game="omaha"), staff(room, "dealer")
    desk.wait("Cy", full)

    def take(name, table):
        form = {"do": "take", "name": name, f"list:{desk.table(table).game.key}": "on"}
        return said(http.post("/staff/lists", data=form, follow_redirects=True))

    text = take("Di", full)
    assert "Di #4 is in <b>place 2</b> for Texas" in text
    assert "Seat them now" not in text
    assert '/staff/lists/seat/5">Seat them now' in take("Ed", open_)


def test_seating_a_player_offers_the_next_on_that_list_while_there_are_seats(room, desk):
    table, http = desk.open(seats=2), staff(room, "dealer")
    for name in ("Ann", "Bo", "Cy"):
        desk.wait(name, table)
    desk.entry(waiting.remove, "Cy", table)
    desk.seat("Ann", table, 1)
    assert "Seat Bo #2 next" in http.get("/staff/lists?seated=1").text
    desk.seat("Bo", table, 2)
    desk.wait("Cy", table)
    assert "Seat Cy #3 next" not in http.get("/staff/lists?seated=2").text


def test_one_who_waits_for_two_games_is_offered_a_seat_in_the_game_whose_list_was_tapped(room, desk):
    tables, http = (desk.open(), desk.open(game="omaha")), staff(room, "dealer")
    desk.wait("Ann", *tables)
    links = re.findall(r'href="([^"]+)">Seat<', http.get("/staff/lists").text)
    for table, link in zip(tables, links, strict=True):
        assert f'"{table}/1" required checked' in http.get(link).text


def test_reopening_shows_what_each_table_will_charge(room, desk):
    for table in [desk.open(commission=each) for each in (Commission(percent=10, cap=15), Commission(per_hour=20))]:
        desk.console(table).do(c.Close(deck_checked=True))
    text = said(staff(room, "supervisor").get("/staff/reopen"))
    assert all(words in text for words in ("$500 · 10% commission, at most $15<", "$500 · $20 an hour<"))


def test_the_seating_form_is_filled_in_with_the_seat_and_the_stake_owed(room, desk):
    table = desk.open("adelaide", "Ann Bo", seats=2)
    desk.cash_out("Bo", table, 640)
    desk.wait("Bo", table)
    http = staff(room, "supervisor")
    text = said(http.get("/staff/lists/seat/2"))
    assert all(words in text for words in (f'"{table}/2" required checked', 'value="640"', "must bring back $640"))
    assert "Offer it to Bo #2" in said(http.get("/staff/lists/summary"))


def test_a_play_over_and_a_pick_up_from_the_seats_page(room, desk):
    table, http = desk.open("christchurch", "Ann Bo", seats=2), staff(room, "supervisor")
    desk.wait("Cy", table)
    desk.away("Ann", table)
    seat = f"/staff/lists/tables/{table}/seats/1"
    assert "not been out of the game long" in http.post(seat, data={"do": "pick-up", "name": "Ann #1"}).text
    http.post(seat, data={"do": "play-over", "name": "Ann #1", "player": "3", "buy_in": "100"})
    assert "give Ann #1 the seat back" in http.get(seat).text
    assert "Chips boxed at Table 1, seat 1" in said(http.get("/staff/lists"))
    http.post(seat, data={"do": "come-back", "name": "Cy #3", "owner": "1"})
    assert desk.names(table) == ["Ann", "Bo"]


def test_bad_input_is_refused_with_its_cause(room, desk):
    table, http = desk.open(players="Ann"), staff(room, "manager")
    desk.register("Bo")
    seats = f"/staff/lists/tables/{table}"
    for path, form, cause in [
        ("/staff/lists", {"do": "take", "name": "Cy"}, "at least one game"),
        ("/staff/lists", {"do": "open", "game": "holdem", "stakes": "two"}, "Stakes"),
        ("/staff/lists", {"do": "hours", "opens": "noon"}, "not a time"),
        ("/staff/lists", {"do": "page", "list": "snap", "player": "1"}, "list has closed"),
        ("/staff/lists/seat/2", {"place": f"{table}/2", "buy_in": "20"}, "Buy at least 100"),
        ("/staff/lists/seat/2", {"place": f"{table}/2", "buy_in": "200.50"}, "no chip smaller"),
        ("/staff/lists/seat/2", {"place": f"{table}/0", "buy_in": "200"}, "seats 1 to 4"),
        ("/staff/lists/seat/2", {"place": "nowhere/1", "buy_in": "200"}, "table"),
        ("/staff/lists/seat/99", {"place": f"{table}/2"}, "no player #99"),
        (f"{seats}/seats/1", {"do": "cash-out", "name": "Ann #1", "counted": "-5"}, "Stack"),
        (f"{seats}/seats/1", {"do": "cash-out", "name": "Ann #1", "counted": "9" * 25}, "Stack"),
        (f"{seats}/seats/3", {"do": "cash-out", "name": "Ann #1"}, "no longer in seat 3"),
        (f"{seats}/break", {}, "just joined"),
        (seats, {"do": "draw", "seat": "40"}, "nothing to draw for"),
        ("/staff/players", {"name": "Cy", "phone": "call me"}, "6 to 15 digits"),
        ("/staff/players/1", {"do": "exclude", "why": "Rude", "until": "2001-01-01"}, "in the future"),
        ("/staff/reopen", {"day": "Friday"}, "No table opened"),
    ]:
        answer = http.post(path, data=form)
        assert 400 <= answer.status_code < 500, form
        assert cause in said(answer), form


def test_an_inspector_sees_the_desk_and_changes_nothing(room, desk):
    table, http = desk.open(players="Ann"), staff(room, "inspector")
    desk.wait("Bo", table)
    seats = f"/staff/lists/tables/{table}"
    for path in ("/staff/lists", "/staff/players", "/staff/players/1", seats, f"{seats}/seats/1"):
        assert http.get(path).status_code == 200
        assert http.post(path, data={"do": "cash-out", "name": "Ann #1"}).status_code == 403


@pytest.mark.clause("wa 5.1")
def test_a_manager_confirms_that_a_new_dealer_is_eighteen(room, desk):
    desk.house("wa")
    http, form = staff(room, "manager"), {"name": "Bo", "role": "dealer"}
    assert "Confirm that Bo is 18 or over" in http.post("/staff/members", data=form).text
    assert http.post("/staff/members", data=form | {"age": "on"}).status_code == 200
    assert (desk.act("Added Bo").after, desk.act("Added Bo").clause) == ("dealer, confirmed to be 18 or over", "wa 5.1")


def test_the_desk_says_where_a_player_was_seated_and_offers_the_loser_of_a_race_another_seat(room, desk):
    table, http = desk.open(), staff(room, "supervisor")
    ann, bo = desk.id("Ann"), desk.id("Bo")
    form = {"place": f"{table}/1", "buy_in": "200"}
    seated = http.post(f"/staff/lists/seat/{ann}", data=form, follow_redirects=True)
    assert "has <b>Table 1, seat 1</b>" in said(seated)
    desk.wait("Bo", table)
    assert f'value="{table}/2" required checked' in http.post(f"/staff/lists/seat/{bo}", data=form).text


def test_paging_a_player_leads_back_to_their_list(room, desk):
    table, http = desk.open(), staff(room, "supervisor")
    desk.wait("Ann", table)
    form = {"do": "page", "list": desk.table(table).game.key, "player": desk.id("Ann")}
    path, _, part = http.post("/staff/lists", data=form).headers["location"].partition("#")
    assert f'id="{part}"' in http.get(path).text


def test_a_player_who_asked_to_change_tables_can_be_moved_from_the_desk(room, desk):
    desk.open(players="Ann")
    wanted = desk.open(players="Bo")
    desk.ask("Ann", wanted)
    assert f"/staff/lists/seat/{desk.id('Ann')}?place={wanted}/2" in staff(room, "dealer").get("/staff/lists").text
