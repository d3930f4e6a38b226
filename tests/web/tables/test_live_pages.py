import asyncio
import re
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from floorcall.rulebooks import Commission, rulebook, usual_sign
from floorcall.web.staff.access import NOT_ALLOWED, NOT_SIGNED_IN, STAFF_COOKIE
from floorcall.web.tables.host_form import answers_for
from floorcall.web.tables.live_form import LiveForm
from tests.support.server import Socket
from tests.support.staff import signed_in

NSW = {"rulebook": "nsw", "game": "holdem", "name": "<b>Two</b>", "percent": "10", "cap": "15"}


@pytest.fixture
def client(room):
    """Signed in as a dealer, until `be` names another role."""
    client = room.visitor().http
    tokens = {role: asyncio.run(signed_in(room.service, role)).token for role in ("dealer", "supervisor", "inspector")}
    client.be = lambda role: client.cookies.set(STAFF_COOKIE, tokens[role])
    client.be("dealer")
    return client


@pytest.fixture
def console(client):
    return client.post("/staff/live/new", data=NSW | {"practice": "on"}).headers["location"]


@contextmanager
def socket_of(client, page):
    cookies = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in client.cookies.jar)}
    with connect(f"ws://127.0.0.1:{client.base_url.port}{page}/socket", additional_headers=cookies, proxy=None) as link:
        yield Socket(link)


def closing_code(client, page):
    with socket_of(client, page) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.next("snapshot")
    return closed.value.rcvd.code


def refusal_of(socket, **command):
    return socket.ask("one", **command)["refusal"]["code"]


def test_a_practice_table_is_plainly_marked_and_its_name_stays_text(client, console):
    assert '<span class="badge warm">Practice</span> &lt;b&gt;Two' in client.get(console).text
    assert "&lt;b&gt;Two&lt;/b&gt; (practice)" in client.get("/staff").text
    assert "10% of the pot, at most 15" in client.get(f"{console}/sign").text


def test_a_form_sent_twice_opens_one_table(client):
    first, second = (client.post("/staff/live/new", data=NSW | {"id": "once"}) for _ in range(2))
    assert first.headers["location"] == second.headers["location"]


def test_a_sign_that_breaks_its_rulebook_comes_back_with_the_reason_and_what_was_typed(client):
    answer = client.post("/staff/live/new", data=NSW | {"blinds": "5/2"})
    assert answer.status_code == 409
    assert 'role="alert"' in answer.text
    assert 'value="5/2"' in answer.text


def test_each_page_needs_its_duty(client, console):
    pages = (console, "/staff/live/new", f"{console}/new-sign", "/staff/floor")
    for role, statuses in (("inspector", [200, 403, 403, 403]), ("dealer", [200, 200, 403, 403])):
        client.be(role)
        assert [client.get(page).status_code for page in pages] == statuses
    assert client.get("/staff/live/nowhere").status_code == 404


@pytest.mark.clause("nsw 25.9")
def test_a_player_has_no_way_to_a_console_and_an_inspector_only_reads(client, console):
    client.be("inspector")
    with socket_of(client, console) as socket:
        assert socket.next("snapshot")["table"]["may_deal"] is False
        assert refusal_of(socket, do="seat", seat=0, name="Ann") == "not-allowed"
    assert closing_code(client, "/staff/floor") == NOT_ALLOWED
    client.cookies.clear()
    assert closing_code(client, console) == NOT_SIGNED_IN


def test_a_console_left_open_stops_working_once_its_dealer_signs_out(client, console):
    with socket_of(client, console) as socket:
        assert refusal_of(socket, do="seat", seat=0, name="Ann", stack=-1) == "malformed"
        client.post("/staff/sign-out")
        assert refusal_of(socket, do="seat", seat=0, name="Ann") == "not-signed-in"


def test_a_supervisor_gives_notice_of_a_lower_cap(client, console):
    client.be("supervisor")
    assert re.search(r'name="cap"[^>]* value="15"', client.get(f"{console}/new-sign").text)
    typed = {"game": "holdem", "percent": "10", "cap": "12"}
    assert client.post(f"{console}/new-sign", data=typed).headers["location"] == console
    with socket_of(client, console) as socket:
        notice = socket.next("snapshot")["table"]["notice"]
    assert (notice["words"], notice["hands"]) == ("Commission: 10% of the pot, at most 12", 3)


@pytest.mark.parametrize(
    "sign",
    [
        usual_sign("nsw", "omaha", "pot-limit", straddles=(4,), commission=Commission(percent=7.5, cap=15)),
        usual_sign("nsw", "seven-card-stud", "fixed-limit", min_buy_in=50),
        usual_sign("canberra", "two-card-manila", "half-pot", deck=36, commission=Commission(percent=5, cap=20)),
        usual_sign("standard", "holdem", "no-limit", decimals=2, blinds=(25, 50), min_bet=50, boards=2, private=True),
    ],
)
def test_the_form_for_a_new_sign_starts_as_the_old_one(sign):
    books = {sign.rulebook: rulebook(sign.rulebook)}
    shown = LiveForm(answers_for(sign), books, opening=False)
    assert LiveForm({field.name: field.value for field in shown.fields}, books, opening=False).checked_sign() == sign


def test_a_new_table_can_start_from_the_sign_of_one_that_is_open(client):
    first = client.post("/staff/live/new", data=NSW | {"rulebook": "adelaide", "seats": "6", "blinds": "2/5"})
    link = re.search(r'href="(/staff/live/new\?like=\w+)"', client.get("/staff/live/new").text)[1]
    assert link.endswith(first.headers["location"].rpartition("/")[2])
    form = client.get(link).text
    assert all(part in form for part in ('value="adelaide" selected', 'value="6" selected', 'value="2/5"'))


def test_tables_that_are_given_no_name_are_told_apart(room, client):
    for _ in range(3):
        client.post("/staff/live/new", data=NSW | {"name": "", "practice": "on"})
    names = {table.name for table in room.call(room.service.live.floor()).tables}
    assert names == {"Texas Hold'em", "Texas Hold'em 2", "Texas Hold'em 3"}


def test_a_price_for_more_time_that_the_rulebook_fixes_need_not_be_typed():
    typed = {"rulebook": "christchurch", "shot_clock": "20", "extension": "30"}
    form = LiveForm(typed, {"christchurch": rulebook("christchurch")}, opening=True)
    assert form.checked_sign().commission.extra_time == 1
