import html
import io

import pytest
from fastapi.testclient import TestClient
from openpyxl import load_workbook

from floorcall.room.live import commands as c
from floorcall.service import Service
from floorcall.web import create_app
from floorcall.web.books import night_pages
from tests.support.books import office  # noqa: F401
from tests.support.rooms import room  # noqa: F401
from tests.support.staff import signed_in

NIGHT = "/staff/books/1"


@pytest.fixture
def visit(office):  # noqa: F811
    """At a table where Ann's top-up, entry 4, is $200."""
    office.table().do(c.Buy(0, 200))

    def visit(role):
        service = Service(office.room.store, lambda: office.room.now)
        headers = office.room.call(signed_in(service, role, f"Visiting {role}")).headers
        return TestClient(create_app(service), headers=headers, follow_redirects=False)

    return visit


@pytest.mark.parametrize(
    ("role", "reads", "corrects", "closes"),
    [
        ("dealer", 403, 403, 403),
        ("inspector", 200, 403, 403),
        ("supervisor", 200, 303, 403),
        ("manager", 200, 303, 303),
    ],
)
def test_who_may_read_correct_and_close(visit, role, reads, corrects, closes):
    client = visit(role)
    for path in ("", "/tonight", "/1", "/1/journal", "/1/report.csv", "/1/journal.csv", "/1/report.xlsx"):
        assert client.get(f"/staff/books{path}").status_code == reads
    assert client.post(f"{NIGHT}/journal/4", data={"why": "Twice"}).status_code == corrects
    assert (
        client.post(f"{NIGHT}/float", data={"name": "Cage", "expected": "5k", "counted": "5k"}).status_code == corrects
    )
    assert client.post(f"{NIGHT}/close", data={"carry_over": "on"}).status_code == closes


@pytest.mark.parametrize(
    ("path", "typed", "words"),
    [
        ("journal/4", {"right": "twenty", "why": "<b>Oops</b>"}, "The right amount: 'twenty' is not an amount"),
        ("float", {"name": "<b>Cage</b>", "expected": "5000", "counted": "-25"}, "Counted: '-25' is negative"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(visit, path, typed, words):
    response = visit("supervisor").post(f"{NIGHT}/{path}", data=typed)
    assert (response.status_code, words in html.unescape(response.text)) == (409, True)
    assert all(f'value="{html.escape(text)}"' in response.text for text in typed.values())


def test_what_is_not_there_is_not_found(visit):
    client = visit("manager")
    for path in ("2", "x", "9" * 30, "1/journal/99", "1/other.csv", "1/journal?before=x"):
        assert client.get(f"/staff/books/{path}").status_code == 404


def test_the_journal_is_paged_within_a_search(visit, monkeypatch):
    monkeypatch.setattr(night_pages, "ENTRIES_A_PAGE", 2)
    client = visit("inspector")
    assert "?text=buy-in&amp;before=3" in client.get(f"{NIGHT}/journal?text=buy-in").text
    older = client.get(f"{NIGHT}/journal?text=buy-in&before=3").text
    assert ("Entry 1 " in older, "Entry 3 " in older, "Older" in older) == (True, False, False)


def test_a_workbook_is_downloaded_under_the_nights_date(visit):
    response = visit("inspector").get(f"{NIGHT}/report.xlsx")
    assert response.headers["content-disposition"] == 'attachment; filename="2027-03-26-night-1-report.xlsx"'
    assert load_workbook(io.BytesIO(response.content))["Journal"]["F5"].value == 200
