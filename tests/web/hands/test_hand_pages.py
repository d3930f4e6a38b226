import asyncio
import html
import json
import re

import pytest

from floorcall.web.staff.access import STAFF_COOKIE
from tests.support.databases import direct_connection
from tests.support.live import Live
from tests.support.logs import audited
from tests.support.pages import words
from tests.support.staff import signed_in


def faces(response):
    """Of each player, wherever in the replay they appear. Bob, on the button, is second."""
    replay = json.loads(html.unescape(re.search(r"data-replay='(.*?)'", response.text)[1]))
    return [
        {card["face"] for frame in replay["frames"] for card in frame["places"][player]["cards"]} - {None}
        for player in range(2)
    ]


def as_staff(room, role, visitor=None):
    client = (visitor or room.visitor()).http
    client.cookies.set(STAFF_COOKIE, asyncio.run(signed_in(room.service, role)).token)
    return client


@pytest.fixture
def held(ann, bob, table):
    """Each player's cards in the first hand, which Bob then folds."""
    hands = [visitor.view(table)["hand"]["cards"] for visitor in (ann, bob)]
    bob.play(table, "fold")
    return [{card["face"] for card in hand["players"][hand["viewer"]]["cards"]} for hand in hands]


def test_a_link_shows_each_browser_its_own_cards_alone(room, ann, bob, table, held):
    link = f"/t/{table}/hands/1"
    assert faces(ann.http.get(link)) == [held[0], set()]
    assert faces(bob.http.get(link)) == [set(), held[1]]
    assert faces(room.visitor().http.get(link)) == faces(ann.http.get(f"{link}?view=shared")) == [set(), set()]


def test_the_list_gives_the_viewers_result_and_leaves_out_the_hand_in_play(room, ann, bob, table, held):
    room.skip_pause(table)
    lists = [words(each.http.get(f"/t/{table}/hands")) for each in (ann, bob, room.visitor())]
    assert [re.findall(r"You \w+ \d", each) for each in lists] == [["You won 1"], ["You lost 1"], []]
    assert "Hand 1 Ann wins 2." in lists[2]
    assert "Hand 2" not in lists[2]
    assert "Hand 2 is still being played" in words(ann.http.get(f"/t/{table}/hands/2"))


def test_a_link_to_no_hand_is_not_found(ann, table):
    for path in (
        "nowhere/hands",
        "nowhere/hands/1",
        "%00/hands/1",
        *(f"{table}/hands/{n}" for n in (0, 9, "x", "9" * 99)),
    ):
        assert ann.http.get(f"/t/{path}").status_code == 404, path
    assert ann.http.get(f"/t/{table}/hands?before=x").status_code == 400


@pytest.mark.clause("nsw 4.7")
def test_staff_open_hidden_cards_only_after_the_hand_and_on_record(room, bob, table):
    client, link = as_staff(room, "supervisor"), f"/staff/hands/online/{table}/1"
    assert "still being played" in words(client.post(link, data={"why": "A complaint"}))
    bob.play(table, "fold")
    assert faces(client.post(link, data={"why": " "})) == [set(), set()]
    assert list(map(len, faces(client.post(link, data={"why": "A complaint"})))) == [2, 2]
    assert faces(client.get(link)) == [set(), set()]
    for page in (link, "/staff/record"):
        text = words(client.get(page))
        assert text.count("Friday: opened the hidden cards of hand 1 nsw 4.7") == 1
        assert "A complaint" in text


def test_opening_a_hand_checks_its_whole_deck(room, table, held):
    client, link = as_staff(room, "inspector"), f"/staff/hands/online/{table}/1"
    assert "The whole deck" not in words(client.get(link))
    text = words(client.post(link, data={"why": "A complaint"})).partition("The whole deck")[2]
    assert "It is a complete, proper deck" in text
    assert len({word for word in text.split() if word[-1] in "♣♦♥♠"}) == 52


def test_staff_who_sat_in_the_hand_keep_their_seats_view(room, ann, table, held):
    response = as_staff(room, "manager", ann).post(f"/staff/hands/online/{table}/1", data={"why": "Curious"})
    assert (response.status_code, faces(response)) == (403, [held[0], set()])


def test_for_staff_too_a_seats_view_follows_the_seat_to_another_device(room, ann, bob, table, held):
    laptop, link = room.visitor(), f"/staff/hands/online/{table}/1"
    laptop.must(table, "ask-for-device", seat=1)
    ann.must(table, "answer", request=ann.view(table)["requests"][0]["number"], approve=True)
    taken = as_staff(room, "manager", laptop).post(link, data={"why": "Curious"})
    assert (taken.status_code, faces(taken)) == (403, [set(), held[1]])
    given_up = as_staff(room, "supervisor", bob).post(link, data={"why": "Curious"})
    assert (given_up.status_code, faces(given_up)) == (403, [set(), set()])


def test_online_hands_are_for_the_roles_that_inspect(room, table, held):
    link, dealer = f"/staff/hands/online/{table}/1", as_staff(room, "dealer")
    assert room.visitor().http.get(link).headers["location"].startswith("/staff/sign-in")
    assert {dealer.get(link).status_code, dealer.post(link).status_code, dealer.get(f"{link}/rules").status_code} == {
        403
    }
    assert table not in dealer.get("/staff/hands").text


def test_a_live_hand_is_reached_from_its_console_and_names_its_dealer_and_ruling(room):
    live = Live(room).open()
    live.start()
    live.mishap("breach", "Cy", by="supervisor", why="Showed a card to the rail")
    live.play("fold", "fold")
    act, client = live.last_act(), as_staff(room, "inspector")
    search, link = f"/staff/hands?live={live.id}", f"/staff/hands/live/{live.id}/1"
    assert search in client.get(f"/staff/live/{live.id}").text
    assert link in client.get(search).text
    text = words(client.get(link))
    assert "Dealer Dealer Cut by Dealer" in text
    assert all(part in text for part in ("Rulings Cy:", act.clause, "Showed a card to the rail"))
    assert "no hidden cards on record" in words(client.post(link, data={"why": "A complaint"}))


def test_a_search_reads_what_people_type_and_keeps_it(room, table, held):
    client = as_staff(room, "inspector")

    def search(**typed):
        return client.get("/staff/hands", params=typed)

    # The hand began just after 08:00 on 15 January 2027.
    for typed in (
        {"number": " #1"},
        {"player": "BOB"},
        {"until": "2027-01-15"},
        {"since": "2027-01-15T08:00", "until": "2027-01-15T08:00"},
    ):
        assert "Friday , hand 1" in words(search(**typed)), typed
    for typed in ({"number": "1,482"}, {"player": "<b>%\0"}, {"until": "2027-01-15T07:59"}, {"until": "1971-10-14"}):
        assert "No finished hand matches" in words(search(**typed)), typed
    refused = search(number="one", player="Bob")
    assert "is a whole number" in words(refused)
    assert 'value="Bob"' in refused.text
    assert "is not a date" in words(search(since="tuesday"))
    assert "at most 60" in words(search(table="x" * 61))


def test_the_rules_then_in_force_are_listed_with_their_clauses(room, table, held):
    text = words(as_staff(room, "inspector").get(f"/staff/hands/online/{table}/1/rules"))
    assert "Holding inspected after-the-hand nsw 4.7" in text
    assert "None has been corrected since" in text


@pytest.mark.parametrize("suffix", ["phhs", "txt"])
def test_a_download_holds_only_the_cards_that_its_reader_may_see(room, ann, table, held, suffix):
    def cards_in(response):
        [hand] = audited(response.text)
        assert hand.verdict == "agrees"
        return set(hand.outcome.state.pack.faces) - {None}

    inspector, found = as_staff(room, "inspector"), f"/staff/hands/found.{suffix}"
    assert cards_in(ann.http.get(f"/t/{table}/my-hands.{suffix}")) == held[0]
    assert cards_in(inspector.get(found)) == set()
    assert f"{found}?player=Bob" in inspector.get("/staff/hands?player=Bob").text
    assert inspector.get(f"{found}?player=Di").text == as_staff(room, "dealer").get(found).text == ""


def damage(room, rows):
    with direct_connection(room.folder) as connection:
        assert connection.exec_driver_sql(f"UPDATE events SET body = ? WHERE {rows}", (b"{",)).rowcount


def test_a_damaged_hand_is_answered_as_damage_and_hides_no_other(room, ann, table, held, caplog):
    last_of_the_first = room.store.version(f"table/{table}")
    room.skip_pause(table)
    ann.play(table, "fold")
    damage(room, f"stream = 'table/{table}' AND version = {last_of_the_first}")
    client = as_staff(room, "inspector")
    for path in ("/staff/hands", f"/t/{table}/hands"):
        listed = words(client.get(path).raise_for_status())
        assert re.findall(r"[Hh]and \d", listed) in (["hand 2"], ["Hand 2"])
        assert "A hand is left out here, because the records are damaged" in listed
    for path in (f"/staff/hands/online/{table}/1", f"/t/{table}/hands/1"):
        response = client.get(path)
        assert (response.status_code, "are damaged" in response.text) == (500, True)
    assert [table in record.getMessage() for record in caplog.records] == [True]


def test_a_damaged_act_hides_no_other_and_is_never_left_out_of_an_export(room, table, held, caplog):
    client = as_staff(room, "inspector")
    client.post(f"/staff/hands/online/{table}/1", data={"why": "A complaint"})
    damage(room, "stream LIKE 'inspection/%'")
    found = words(client.get("/staff/record?text=password").raise_for_status())
    assert "Chose a password" in found
    assert f"This entry is damaged. Tell whoever runs the room. inspection/{table}" in found
    response = client.get("/staff/audit/record.csv")
    assert (response.status_code, "are damaged" in response.text) == (500, True)
    assert "cannot be loaded" in caplog.text
