"""The staff's home page, from which a night is run, and the room's own settings."""

import json

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from floorcall.rulebooks import usual_sign
from tests.support.browser import DESKTOP
from tests.support.console import sign_in
from tests.support.live import seat_guest
from tests.support.pages import post, words
from tests.support.server import PATIENCE
from tests.support.staff import signed_in


@pytest.fixture
def staff(room):
    def client(role):
        http = room.visitor().http
        http.cookies.update(room.call(signed_in(room.service, role)).cookies)
        return http

    return client


def test_the_floor_sees_online_tables_and_gives_notice_of_closing_one(room, staff, table, ann):
    floor = staff("supervisor")
    assert "Friday" in words(listed := floor.get("/staff/tables/online"))
    assert "Close in 20 min" in words(listed)
    refused = floor.post(f"/staff/tables/online/{table}/closing", data={"minutes": "5"})
    assert (refused.status_code, "from 20 minutes" in words(refused)) == (409, True)
    assert ("27.9" in words(refused), 'href="/staff"' in refused.text) == (True, True)
    post(floor, f"/staff/tables/online/{table}/closing", minutes="20")
    assert ann.view(table)["closing"] == {"at_ms": room.now_ms + 20 * 60_000}
    post(floor, f"/staff/tables/online/{table}/stay-open")
    assert ann.view(table)["closing"] is None


def test_a_dealer_is_given_no_link_to_anybodys_private_game(staff, table):
    dealer = staff("dealer")
    assert dealer.get("/staff/tables/online").status_code == 403
    assert dealer.post(f"/staff/tables/online/{table}/closing", data={"minutes": "20"}).status_code == 403


def test_a_manager_sets_the_rooms_name_time_zone_and_rulebook(room, staff):
    manager = staff("manager")
    refused = manager.post("/staff/room", data={"name": "Riverside", "time_zone": "Atlantis", "rulebook": "nsw"})
    assert "There is no time zone 'Atlantis'" in words(refused)
    assert 'value="Riverside"' in refused.text
    refused = manager.post("/staff/room", data={"name": "Riverside", "time_zone": "Factory", "rulebook": "nsw"})
    assert "There is no time zone 'Factory'" in words(refused)
    post(manager, "/staff/room", name="Riverside", time_zone="Australia/Sydney", rulebook="nsw")
    house = room.call(room.service.house.settings())
    assert (house.name, house.when(room.now_ms), house.rulebook) == ("Riverside", "15 Jan 2027 19:00", "nsw")
    assert staff("supervisor").get("/staff/room").status_code == 403


def test_a_nudge_says_that_something_changed_and_nothing_more(room, ann):
    with connect(f"ws://127.0.0.1:{room.port}/nudges?watch=table", proxy=None) as socket:
        first = json.loads(socket.recv(PATIENCE))
        ann.open_table(rulebook="nsw", blinds=[1, 2])
        assert json.loads(socket.recv(PATIENCE)) == first == {"type": "snapshot"}


def test_the_home_page_follows_the_room_without_a_reload(room, people, table):
    page = sign_in(room, people, "manager", DESKTOP)
    expect(page.locator("#online-tables")).to_contain_text("2 seated")
    dealer = room.call(signed_in(room.service, "dealer")).member
    live = room.call(room.service.live.open(dealer, "Table 7", usual_sign("nsw", "holdem", "no-limit"), 9))
    room.call(room.service.live.run(live, dealer, seat_guest(0, "Cy", 250)))
    expect(page.locator("#live-tables")).to_contain_text("1 seated")
    expect(page.locator("#books")).to_contain_text("250")
