import asyncio
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from floorcall.cards import entropy
from floorcall.service import Service
from floorcall.store import Store
from floorcall.tournaments.conditions.files import parse_conditions, write_conditions
from floorcall.web import create_app
from tests.support.conditions import EXAMPLES, conditions_of, file_of
from tests.support.pages import post, words
from tests.support.staff import CHEAP_HASHER, signed_in

NEW = "/staff/tournaments/new"


class Filled(HTMLParser):
    """What a browser would send from a page."""

    def __init__(self, response):
        super().__init__()
        self.answers, self._open = {}, None
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self._open = (tag, given["name"]) if tag in ("select", "textarea") else self._open
        if tag == "option" and "selected" in given:
            self.answers[self._open[1]] = given["value"]
        elif tag == "input" and (given.get("type") not in ("checkbox", "file") or "checked" in given):
            self.answers[given["name"]] = given.get("value", "on")

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.answers[self._open[1]] = data

    def handle_endtag(self, tag):
        self._open = self._open if tag == "option" else None


def answers(response):
    return Filled(response).answers


@pytest.fixture
def service(tmp_path):
    with Store.open(tmp_path / "room") as store:
        yield Service(store, lambda: 1_800_000_000_000, entropy(1), CHEAP_HASHER)


def visit(service, role):
    headers = asyncio.run(signed_in(service, role)).headers
    return TestClient(create_app(service), headers=headers, follow_redirects=False)


@pytest.fixture
def director(service):
    return visit(service, "director")


def send(director, page, step, /, **changes):
    return director.post(NEW, data=answers(page) | changes | {"do": step})


def opened(director, text, typed=None):
    return director.post(f"{NEW}/file", data=typed, files={"file": ("mine.toml", text)})


STUD = """game = "seven-card-stud"
limit = "fixed-limit"
seats = 7
starts = 2027-03-31T19:30:00
entry.reserves = false
entry.withdrawal_minutes = 0
entry.fee = 7.50
play.balancing = false
play.other = "No <b>phones</b> & no hats"
levels = [{ ante = 5, bring_in = 10, min_bet = 20, big_bet = 50, hands = 9 }, { ante = 9, bring_in = 9, minutes = 5 }]
"""


def test_a_file_comes_back_from_the_form_unchanged(director):
    long = "levels = [" + "{ blinds = [100, 200], ante = 25, minutes = 20, break_minutes = 5 }," * 200 + "]"
    for conditions in (*EXAMPLES.values(), conditions_of(more=STUD), conditions_of(more=long)):
        saved = send(director, opened(director, write_conditions(conditions)), "download")
        assert parse_conditions(saved.text, "saved") == conditions


def test_a_name_is_all_that_a_first_event_needs(director, service):
    page = director.get(NEW)
    assert "With 40 entrants: about" in words(page)
    paths = {post(director, NEW, **answers(page) | {"name": "First", "do": "create"}) for _ in range(2)}
    [event] = asyncio.run(service.tournaments.all())
    assert (paths, event.conditions.name) == ({f"/staff/tournaments/{event.id}"}, "First")


def test_a_copy_keeps_all_but_the_date_and_the_approval(director):
    page = director.get(f"{NEW}?example=canberra-heats")
    assert "A draft" in words(send(director, page, "print", director="Di"))
    assert "canberra 20.3" in words(send(director, page, "create", director="Di"))
    filled = {"director": "Di", "approval": "GRC 17", "starts": "2027-03-31T19:30", "do": "create"}
    id = post(director, NEW, **answers(page) | filled).rpartition("/")[2]
    assert f"{NEW}?copy={id}" in director.get(NEW).text
    copied = answers(director.get(f"{NEW}?copy={id}"))
    assert copied | {"id": ""} == answers(page) | {"id": "", "director": "Di"}


def test_a_refusal_cites_its_clause_and_loses_nothing(director):
    page = director.get(f"{NEW}?example=adelaide-re-entry")
    changes = {"entry.fee": "60", "levels.2.blinds": "350/700"}
    refused = send(director, page, "create", **changes)
    assert "the fee can be up to $53.84. adelaide 106" in words(refused)
    assert 'href="#field-levels.2.blinds"' in refused.text
    assert answers(refused) == answers(page) | changes | {"checked": "yes"}
    unread = send(director, page, "create", **{"levels.2.minutes": "ten"})
    assert "Level 3, mins: 'ten' is not an amount" in words(unread)


@pytest.mark.clause("nsw 28.4.1")
def test_the_conditions_are_printed_from_the_form(director):
    printed = send(director, director.get(f"{NEW}?example=nsw-guaranteed"), "print", name="<i>Big</i> night")
    assert "&lt;i&gt;Big" in printed.text
    assert all(part in words(printed) for part in ("nsw 28.4.1", "at least $10,000", "Entry form", "100 / 200"))


def test_only_what_the_format_and_rulebook_need_is_asked(director):
    def asked(page, name):
        return f'id="field-{name}"' in page.text

    rebuy = director.get(f"{NEW}?example=christchurch-rebuy")
    off = send(director, rebuy, "redraw", **{"rebuy.on": ""})
    assert (asked(rebuy, "rebuy.price"), asked(off, "rebuy.price"), asked(rebuy, "sessions.0.name")) == (
        True,
        False,
        False,
    )
    assert "[rebuy]" not in send(director, off, "download").text
    assert answers(send(director, off, "redraw", **{"rebuy.on": "on"})) == answers(rebuy)
    assert not asked(director.get(f"{NEW}?example=canberra-heats"), "rebuy.on")
    assert "canberra 20.14" in words(send(director, rebuy, "create", rulebook="canberra"))


def test_a_bad_file_leaves_the_form_as_it_was(director):
    typed = answers(director.get(NEW)) | {"name": "Half done"}
    for content, told in (
        ("name = Friday", "mine.toml, line 1"),
        (b"\0\1\2", "not a text"),
        ("#" * 200_000, "too large"),
    ):
        refused = opened(director, content, typed)
        assert told in words(refused)
        assert answers(refused) == typed
    mendable = opened(director, file_of("wa", "rebuy = { chips = 500, until_level = 1, most = 4 }"))
    assert ("wa 8.8" in words(mendable), answers(mendable)["rebuy.most"]) == (True, "4")


@pytest.mark.parametrize(
    "changes",
    [
        {"rulebook": "club.toml"},
        {"game": "snap", "limit": "none"},
        {"count.levels": "²"},
        {"count.levels": "99999999"},
        {"plan.length": "soon", "plan.entrants": "0", "entry.chips": "0"},
        {"count.prizes.percents": "2", "prizes.percents.0": "1e999999", "prizes.percents.1": "sNaN"},
    ],
)
@pytest.mark.slow
def test_nonsense_is_refused_whichever_button_is_pressed(director, changes):
    page = director.get(NEW)
    assert send(director, page, "create", **changes).status_code == 409
    for step in ("suggest-levels", "suggest-prizes", "add levels 200", "remove nothing 0"):
        assert "New tournament" in words(send(director, page, step, **changes))


def test_a_dealer_may_not_write_conditions(service):
    assert visit(service, "dealer").get(NEW).status_code == 403


def test_a_director_plans_an_event_on_a_phone(room, people):
    visitor = room.visitor()
    with ThreadPoolExecutor() as thread:  # this one's event loop is Playwright's
        visitor.http.cookies.update(thread.submit(asyncio.run, signed_in(room.service, "director")).result().cookies)
    page = people.open(NEW, cookies_of=visitor)
    page.get_by_label("Name", exact=True).fill("Friday")
    page.get_by_label("Rebuys").check()
    page.fill("[name='rebuy.chips']", "10k")
    page.get_by_label("Until end of level").fill("2")
    page.get_by_label("Level 1, blinds").fill("7/9")
    page.get_by_label("Minutes a level").fill("30")
    page.get_by_role("button", name="Suggest levels").click()
    expect(page.get_by_label("Level 1, mins")).to_have_value("30")
    expect(page.get_by_label("Level 1, blinds")).to_have_value("100/200")
    second = page.get_by_label("Level 2, blinds").input_value()
    page.get_by_role("button", name="Remove level 1", exact=True).click()
    expect(page.get_by_label("Level 1, blinds")).to_have_value(second)
    page.get_by_role("button", name="Suggest prizes").click()
    expect(page.get_by_text("The shares total 100%.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    saved = parse_conditions(download.value.path().read_text("utf-8"), "saved")
    assert (download.value.suggested_filename, saved.rebuy.chips, len(saved.prizes.percents)) == (
        "friday.toml",
        10_000,
        7,
    )

    page.goto(NEW)
    page.get_by_text("Start from an example or a file").click()
    page.get_by_label("A file of conditions").set_input_files(download.value.path())
    page.get_by_role("button", name="Open").click()
    expect(page.get_by_label("Until end of level")).to_have_value("2")
