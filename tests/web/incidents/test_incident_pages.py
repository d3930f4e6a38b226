import asyncio
import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from floorcall.room.live import commands as c
from floorcall.rulebooks import usual_sign
from floorcall.service import Service
from floorcall.web import create_app
from tests.support.incidents import Book
from tests.support.live import Live, seat_guest
from tests.support.rooms import Room
from tests.support.staff import signed_in

NEW = "/staff/incidents/new"


@pytest.fixture
def book(tmp_path):
    room = Room(tmp_path / "room")
    yield Book(Live(room))
    room.close()


def visit(book, role=None):
    """On a service of its own, so all that it sees has been stored."""
    service = Service(book.room.store, lambda: book.room.now)
    cookies = asyncio.run(signed_in(service, role, f"Web {role}")).cookies if role else {}
    return TestClient(create_app(service), cookies=cookies)


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def seat_field(client, book, seat):
    form = client.get(NEW, params={"table": book.live.id, "topic": "breach_stub"})
    return re.search(rf'name="(seat-{seat}-\w+)"', form.text)[1]


@pytest.mark.parametrize(
    ("clause", "notice"),
    [
        pytest.param(clause, notice, marks=pytest.mark.clause(clause))
        for clause, notice in {
            "nsw 27.16": "to read a copy of the rules.",
            "canberra 19.9": "to read a copy of the rules.",
            "adelaide 86": "to read or buy a copy of the rules.",
            "christchurch 1": "complete fairness to its players.",
            "christchurch 2": "may turn away any who misbehave.",
            "christchurch 49": "stay there at your own risk.",
            "christchurch 55": "Management has the last word.",
        }.items()
    ],
)
def test_anybody_can_read_the_notices_of_a_rulebook_in_use(book, clause, notice):
    public, rulebook = visit(book), clause.split()[0]
    assert clause not in words(public.get("/notices"))
    book.live.open(rulebook)
    page = public.get("/notices")
    assert f"{notice} {clause}" in words(page)
    assert f'href="/rules/{rulebook}"' in page.text
    assert public.get(f"/rules/{rulebook}").status_code == 200


@pytest.mark.clause("christchurch 54")
def test_a_change_to_the_rules_is_on_display_until_it_is_lifted(book):
    book.live.open("christchurch")
    manager, public = visit(book, "manager"), visit(book)
    posted = manager.post(
        NEW, data={"table": book.live.id, "topic": "rule_changes_posted", "account": "<No> straddles"}
    )
    assert "<No> straddles christchurch 54" in words(public.get("/notices"))
    manager.post(posted.url, data={"do": "lift"})
    assert "straddles" not in words(public.get("/notices"))


def test_the_form_offers_the_rulebooks_own_breaches_and_sanctions(book):
    book.open("nsw").live.start()
    form = words(visit(book, "supervisor").get(NEW, params={"table": book.live.id, "topic": "breach_device"}))
    assert "Held for an inspector or the police nsw 27.4" in form
    assert "Made a side bet" in form
    assert "Staff took a tip" not in form
    assert "Dead hand, with" not in form


def test_an_exclusion_from_the_form_is_done_once_however_often_it_is_sent(book):
    book.open("nsw")
    floor = visit(book, "supervisor")
    typed = {"table": book.live.id, "topic": "breach_stub", seat_field(floor, book, 1): "on", "id": "one-tap-1234"}
    typed |= {"exclusion": "on", "term": "date", "until": "2024-01-31 06:00", "count-1": "$180"}
    first, second = floor.post(NEW, data=typed), floor.post(NEW, data=typed)
    assert first.url == second.url
    assert "Exclusion from the room, until 31 Jan 2024 06:00. nsw 27.13" in words(first)
    assert book.seated() == ["Ann", "Cy"]
    assert book.live.ledger()["cage/2"] == -2000


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({}, "Say who it concerns"),
        ({"players": "77"}, "no player #77"),
        ({"players": "two"}, "is a whole number"),
        ({"seat-0-beef": "on"}, "has left their seat"),
        ({"other": "Kim", "exclusion": "on"}, "Kim is not in the register"),
        ({"other": "Kim", "detention": "on"}, "not on offer"),
        ({"other": "K" * 301}, "at most 300"),
        ({"players": "#1", "exclusion": "on", "term": "date", "until": "soon"}, "not a date"),
        ({"players": "#1", "exclusion": "on", "term": "date", "until": "2001-01-01"}, "must end in the future"),
        ({"players": "#1", "removal": "on", "count-0": "lots"}, "The stack in seat 1"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(book, typed, complaint):
    book.open("nsw")
    usual = {"table": book.live.id, "topic": "breach_stub", "account": "Lifted the top card"}
    page = visit(book, "supervisor").post(NEW, data=usual | typed)
    assert 400 <= page.status_code < 500
    assert complaint in words(page)
    assert 'value="Lifted the top card"' in page.text
    assert book.search() == []


def test_a_form_begun_in_one_hand_does_not_kill_the_next(book):
    book.open("nsw").live.quick_hand()
    book.live.start()
    floor, pinned = visit(book, "supervisor"), f"{book.live.id}.1"
    typed = {"table": book.live.id, "topic": "breach_stub", "players": "1", "void-wager": "on", "hand": pinned}
    assert pinned in floor.get(f"{NEW}/fields", params=typed).text
    assert "Hand 2 has begun" in words(floor.post(NEW, data=typed))


def test_dealers_report_inspectors_read_and_the_public_does_neither(book):
    book.open("adelaide")
    dealer, inspector, floor = (visit(book, role) for role in ("dealer", "inspector", "supervisor"))
    sent = dealer.post(NEW, data={"table": book.live.id, "topic": "dispute", "players": "3", "account": "Short paid"})
    assert "Sent to the floor" in words(sent)
    path = f"/staff/incidents/{book.search()[0].id}"
    assert "To be decided" in words(inspector.get("/staff/incidents/outstanding"))
    assert path in inspector.get("/staff/incidents?q=cy+short").text
    assert "No incident matches" in words(inspector.get("/staff/incidents?q=ann"))
    assert "Record the decision" not in words(inspector.get(path))
    refused = dealer.get(path), dealer.get("/staff/incidents"), inspector.get(NEW), inspector.post(path, data={})
    assert [each.status_code for each in refused] == [403] * 4
    assert visit(book).get(path).url.path == "/staff/sign-in"
    assert floor.get("/staff/incidents/nothing").status_code == 404

    assert "Tell the complainant" in words(
        floor.post(path, data={"do": "decide", "decision": "No", "unsatisfied": "on"})
    )
    floor.post(path, data={"do": "tell"})
    assert "must be in writing" in words(floor.post(path, data={"do": "ask"}))
    assert "Under review" in words(floor.post(path, data={"do": "ask", "letter": "3 May"}))
    assert "Settled" in words(floor.post(path, data={"do": "overturn", "finding": "Pay $5"}))
    assert "is waiting" in words(inspector.get("/staff/incidents/outstanding"))


def test_a_floor_call_is_written_up_on_a_phone_and_an_order_reaches_the_dealer(room, people):
    async def calling_table():
        service = Service(room.store, room.service.clock)
        dealer, floor = await signed_in(service, "dealer"), await signed_in(service, "supervisor")
        table = await service.live.open(dealer.member, "Table 2", usual_sign("nsw", "holdem", "no-limit"), 6)
        for command in (seat_guest(0, "Ann", 200), seat_guest(1, "Bo", 200), c.CallFloor("Bo disputes the raise")):
            await service.live.run(table, dealer.member, command)
        return table, dealer, floor

    def page_of(staff, path):
        visitor = room.visitor()
        visitor.http.cookies.update(staff.cookies)
        return people.open(path, cookies_of=visitor)

    with ThreadPoolExecutor() as thread:  # this one's event loop is Playwright's
        table, dealer, floor = thread.submit(asyncio.run, calling_table()).result()
    console, phone = page_of(dealer, f"/staff/live/{table}"), page_of(floor, "/staff")
    phone.get_by_role("link", name="Write it up").click()
    phone.get_by_label("2. Bo").check()
    phone.get_by_label("What is disputed").fill("Says it was a raise")
    phone.get_by_label("Your decision").fill("One chip is a call")
    phone.get_by_label("They are not satisfied").check()
    phone.get_by_role("button", name="Record it").click()
    expect(phone.get_by_text("complain to an inspector")).to_contain_text("nsw 27.15")
    phone.get_by_role("button", name="I have told them").click()
    expect(phone.get_by_text("Settled")).to_be_visible()

    phone.goto("/staff")
    expect(phone.get_by_text("No table is calling")).to_be_visible()
    phone.goto(f"/staff/live/{table}")
    phone.get_by_role("link", name="Incident").click()
    phone.get_by_label("What happened").select_option(label="English only")
    phone.get_by_role("button", name="Record it").click()
    expect(console.get_by_text("English only")).to_be_visible()
    phone.get_by_role("button", name="Lift it").click()
    expect(console.get_by_text("English only")).to_be_hidden()
