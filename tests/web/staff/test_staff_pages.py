import asyncio
import html
import re
from typing import Annotated

import pytest
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from fastapi.testclient import TestClient

from floorcall.room.roster import NotSignedIn
from floorcall.room.staff import Role, StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.service.acts import pack_act
from floorcall.store import Append, Commit, Store
from floorcall.web import create_app
from floorcall.web.problems import respond
from floorcall.web.staff.access import NOT_ALLOWED, NOT_SIGNED_IN, STAFF_COOKIE, on_duty, send_to_sign_in
from floorcall.web.staff.home_pages import ACTS_A_PAGE
from tests.support.staff import CHEAP_HASHER, PASSWORD, signed_in

NOW_MS = 1_800_000_000_000


@pytest.fixture
def service(tmp_path):
    with Store.open(tmp_path / "room") as store:
        yield Service(store, lambda: NOW_MS, hasher=CHEAP_HASHER)


def browser(service, role=None, name=None, app=None):
    client = TestClient(app or create_app(service), follow_redirects=False)
    if role:
        staff = asyncio.run(signed_in(service, role, name))
        client.member = staff.member
        client.cookies.set(STAFF_COOKIE, staff.token, domain="testserver.local")
    return client


def test_a_page_sends_a_stranger_to_sign_in_and_back(service):
    browser(service, "inspector")
    visitor = browser(service)
    form = visitor.get("/staff/record?text=a+b&who=").headers["location"]
    assert visitor.post(form, data={"name": "Inspector", "password": "a guess"}).status_code == 403
    answer = visitor.post(form, data={"name": "inspector", "password": PASSWORD})
    assert answer.headers["location"] == "/staff/record?text=a+b&who="
    cookie = next(each for each in answer.headers.get_list("set-cookie") if each.startswith(STAFF_COOKIE))
    assert {"HttpOnly", "SameSite=lax"} <= set(cookie.split("; "))
    assert "Secure" not in cookie
    assert visitor.get("/staff/record").status_code == 200


@pytest.mark.parametrize(
    "back", ["//elsewhere.test", "/\\elsewhere.test", "/\t/elsewhere.test", "http://elsewhere.test"]
)
def test_signing_in_never_leads_to_another_site(service, back):
    typed = {"name": "Dealer", "password": PASSWORD}
    answer = browser(service, "dealer").post("/staff/sign-in", params={"next": back}, data=typed)
    assert answer.headers["location"] == "/staff"


def test_signing_out_ends_the_sign_in_and_not_just_the_cookie(service):
    dealer = browser(service, "dealer")
    copied = {"Cookie": f"{STAFF_COOKIE}={dealer.cookies[STAFF_COOKIE]}"}
    assert dealer.get("/staff", headers=copied).status_code == 200
    dealer.post("/staff/sign-out")
    assert dealer.get("/staff", headers=copied).status_code == 303


@pytest.mark.parametrize("role", Role)
def test_each_role_is_led_to_the_pages_that_it_may_open(service, role):
    visitor = browser(service, role)
    home = visitor.get("/staff").text
    for path, allowed in [
        ("/staff/password", True),
        ("/staff/record", role is not Role.DEALER),
        ("/staff/members", role is Role.MANAGER),
    ]:
        assert (f'href="{path}"' in home) == allowed
        assert visitor.get(path).status_code == (200 if allowed else 403)


@pytest.mark.parametrize("role", [None, "supervisor", "director", "dealer", "inspector"])
def test_only_a_manager_changes_the_staff(service, role):
    target, visitor = browser(service, "dealer", "Bo").member, browser(service, role)
    version = service.store.version("staff/roster")
    answers = [visitor.post("/staff/members", data={"name": "Cy", "role": "manager"})]
    for do in ("change-role", "disable", "enable", "reset"):
        answers.append(visitor.post(f"/staff/members/{target.id}", data={"do": do, "role": "manager"}))
    assert {answer.status_code for answer in answers} == {403 if role else 303}
    assert service.store.version("staff/roster") == version


def test_a_refused_form_keeps_what_was_typed_and_names_stay_text(service):
    manager = browser(service, "manager", "<i>Ann")
    answer = manager.post("/staff/members", data={"name": "<i>ANN", "role": "inspector", "why": '"><i>'})
    assert "is on the staff already" in answer.text
    assert 'value="&lt;i&gt;ANN"' in answer.text
    assert 'value="inspector" selected' in answer.text
    pages = [manager.get(path).text for path in ("/staff", "/staff/record", f"/staff/members/{manager.member.id}")]
    assert not [page for page in (answer.text, *pages) if "<i>" in page or "argon2" in page]


def test_bad_input_is_refused_with_its_cause(service):
    manager = browser(service, "manager")
    for answer, status, cause in [
        (manager.get("/staff/members/nobody"), 404, "no such member"),
        (manager.post("/staff/members", data={"name": "Bo", "role": "boss"}), 400, "A role is manager, supervisor"),
        (manager.post("/staff/members", data={"name": "Bo", "role": "dealer", "why": "x" * 201}), 409, "at most 200"),
        (manager.post("/staff/sign-in", content=b"name=\xff%00&password=%ED%A0%80"), 403, "do not match"),
        (manager.post("/staff/password", data={"old": PASSWORD, "password": PASSWORD}), 409, "passwords differ"),
        (manager.get("/staff/join/%00"), 410, "has been used"),
        (manager.get("/staff/set-up/anything"), 410, "already has a manager"),
        (manager.get(f"/staff/record?before={2**64}.1.a"), 400, "a place in the record"),
    ]:
        assert (answer.status_code, cause in answer.text) == (status, True), cause


def test_the_record_is_paged_and_searched_across_streams(service):
    inspector, supervisor = browser(service, "inspector"), browser(service, "supervisor").member
    count = ACTS_A_PAGE + 5

    def void(hand):
        act = supervisor.act(f"Voided hand {hand}", "Fouled deck", "in play", "void", "nsw 26.6")
        service.store.commit(Commit(NOW_MS + hand, [Append(f"live/{hand}", 0, [pack_act(act)])])).result()

    def hands(page):
        return [int(number) for number in re.findall(r"Voided hand (\d+)", page)]

    for hand in range(1, count + 1):
        void(hand)
    first = inspector.get("/staff/record", params={"who": supervisor.id, "text": "DECK fouled"}).text
    void(count + 1)
    second = inspector.get(html.unescape(re.search(r'rel="next" href="(.*?)"', first)[1])).text
    assert hands(first) + hands(second) == list(range(count, 0, -1))
    assert 'rel="next"' not in second
    assert "Chose a password" not in second
    assert all(words in second for words in ("Fouled deck", "in play", "nsw 26.6", "live/1", "Jan 2027"))
    assert hands(inspector.get("/staff/record", params={"who": inspector.member.id}).text) == []


@pytest.mark.parametrize(
    ("role", "status", "code", "closing"),
    [
        (None, 401, "not-signed-in", NOT_SIGNED_IN),
        ("dealer", 403, "not-allowed", NOT_ALLOWED),
        ("director", 200, None, None),
    ],
)
def test_a_duty_guards_a_programs_route_and_a_socket(service, role, status, code, closing):
    app = FastAPI(exception_handlers={Refusal: respond, NotSignedIn: send_to_sign_in})
    app.state.service = service

    @app.get("/api/v1/ruling")
    async def route(member: Annotated[StaffMember, on_duty("rule")]):
        return {"name": member.name}

    @app.websocket("/api/v1/socket")
    async def socket(socket: WebSocket, member: Annotated[StaffMember, on_duty("rule")]):
        await socket.accept()
        await socket.send_text(member.name)

    visitor = browser(service, role, app=app)
    answer = visitor.get("/api/v1/ruling")
    assert (answer.status_code, answer.json().get("code")) == (status, code)
    with visitor.websocket_connect("/api/v1/socket") as connection:
        if closing:
            with pytest.raises(WebSocketDisconnect) as closed:
                connection.receive_text()
            assert closed.value.code == closing
        else:
            assert connection.receive_text() == answer.json()["name"] == "Director"


def test_the_first_manager_is_asked_to_set_up_the_room_and_may_name_just_its_city(service):
    manager = browser(service, "manager")
    assert "set up the room" in manager.get("/staff").text
    manager.post("/staff/room", data={"name": "Riverside", "time_zone": "broken hill", "rulebook": "adelaide"})
    assert asyncio.run(service.house.settings()).time_zone == "Australia/Broken_Hill"
    assert "set up the room" not in manager.get("/staff").text
    assert '<option value="adelaide" selected>' in manager.get("/staff/live/new").text
