import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from playwright.sync_api import expect

from floorcall.rulebooks import IllegalSign, TableSign, read_house_rules, rulebook, rulebook_ids
from floorcall.web.guards import Guards
from floorcall.web.host_names import HostNames
from floorcall.web.limits import Limits, Usage
from floorcall.web.rendering import clause_page
from tests.support.browser import PHONE
from tests.support.server import Room

CAP = 'extends = "adelaide"\nname = "<b>Corner</b>"\n[rules]\nraise_cap = {}\n'


def words(response):
    assert response.status_code == 200, response.text
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def clause_links(response):
    return re.findall(r'class="clause" href="([^"]+)"', response.text)


def house_rules(folder, cap):
    (folder / "corner.toml").write_text(CAP.format(cap))
    return read_house_rules(folder / "corner.toml")


def test_the_front_page_leads_to_the_rulebooks_and_each_to_its_clauses(ann):
    assert 'href="/rules"' in ann.http.get("/").text
    listing = ann.http.get("/rules").text
    for id in rulebook_ids():
        assert f'href="/rules/{id}"' in listing
        assert rulebook(id).title in words(ann.http.get(f"/rules/{id}"))
    assert "Misdeals 25.1.1 Misdeal when the cut reveals a card" in words(ann.http.get("/rules/nsw"))


def test_a_clause_gives_its_gist_title_reading_and_the_other_rulebooks(ann):
    text = words(ann.http.get("/rules/nsw/26.1"))
    assert "Boxed card is discarded" in text
    assert "What floorcall does: Enforces it." in text
    assert "Casino Control Act 1992" in text
    assert "Reading adopted The first is cited as 26.1 and the second as 26.35." in text
    assert "christchurch 39" in text
    assert "WA Silent" in text


@pytest.mark.slow
def test_every_citation_that_a_rulebook_can_give_has_a_page(ann):
    layers = [layer for id in rulebook_ids() for layer in rulebook(id).own_layers]
    for citation in {entry["clause"] for layer in layers for entry in layer.settings.values()}:
        assert ann.http.get(clause_page(citation)).status_code == 200, citation


@pytest.mark.parametrize("path", ["/rules/vegas", "/rules/nsw/7.19", "/rules/ours.toml", "/rules/nsw/%00"])
def test_what_is_not_there_is_not_found(ann, path):
    assert ann.http.get(path).status_code == 404


def test_search_lists_clauses_and_keeps_typed_text_as_text(ann):
    assert 'href="/rules/adelaide/71"' in ann.http.get("/rules", params={"q": "string bets"}).text
    response = ann.http.get("/rules", params={"q": '"><i>zebra'})
    assert "<i>zebra" not in response.text
    assert "No clause has all those words" in response.text
    assert ann.http.get("/rules", params={"q": "x" * 201}).status_code == 400


def test_the_form_the_sign_and_a_refusal_link_their_citations(ann, table):
    assert "/rules/canberra/2.3" in clause_links(ann.http.get("/host?rulebook=canberra"))
    assert "/rules/nsw/8.8.8" in clause_links(ann.http.get(f"/t/{table}"))
    refused = ann.http.post("/host", data={"rulebook": "adelaide", "percent": "50"})
    assert clause_links(refused)[0] == "/rules/adelaide/78a"


def test_a_room_offers_its_house_rules_and_a_table_keeps_its_edition(tmp_path):
    with Room(tmp_path / "room", house_rules=[house_rules(tmp_path, 4)]) as room:
        ann = room.visitor()
        old = ann.http.post("/host", data={}).headers["location"]
        assert "<b>Corner" not in ann.http.get("/host").text + ann.http.get("/rules/corner/raise-cap").text
        room.stop()
        room.house_rules = [house_rules(tmp_path, 5)]
        room.start()
        new = ann.open_table(rulebook="corner", blinds=[1, 2])
        assert "At most 4 a round corner raise-cap" in words(ann.http.get(old))
        assert "At most 5 a round corner raise-cap" in words(ann.http.get(f"/t/{new}"))
        assert re.search(
            "Raise cap: 5.*earlier edition had: Raise cap: 4", words(ann.http.get("/rules/corner/raise-cap"))
        )


def test_a_visitor_cannot_name_a_file_or_rules_that_the_room_does_not_offer(ann, tmp_path):
    for name in (house_rules(tmp_path, 4).id, str(tmp_path / "corner.toml")):
        sign = {"rulebook": name, "blinds": [1, 2]}
        response = ann.http.post("/api/v1/tables", json={"name": "Friday", "sign": sign, "seats": 2})
        assert response.json()["code"] == "unknown-rulebook"
        assert "is not on offer" in ann.http.post("/host", data={"rulebook": name}).text


@pytest.mark.parametrize("kind", ["http", "websocket"])
def test_even_a_route_that_trusts_its_visitor_reads_no_file(tmp_path, kind):
    async def careless(*_):
        await asyncio.to_thread(TableSign, rulebook=str(tmp_path / "corner.toml"), blinds=(1, 2))

    house_rules(tmp_path, 4)
    guarded = Guards(careless, Usage(Limits()), HostNames())
    scope = {"method": "GET", "scheme": "http", "path": "/", "client": ("127.0.0.1", 1)}
    request = guarded(scope | {"type": kind, "headers": [(b"host", b"localhost")]}, None, None)
    with ThreadPoolExecutor() as apart, pytest.raises(IllegalSign, match="There is no rulebook"):
        apart.submit(asyncio.run, request).result()  # a browser may have a loop running in this thread


def test_a_citation_at_the_table_opens_its_page_in_a_new_tab(people, room, ann, bob, table):
    bob.play(table, "raise", amount=200)
    ann.play(table, "call")
    while not ann.view(table)["hand"]["cards"]["over"]:
        room.skip_pause(table)
    page = people.open(f"/t/{table}", PHONE, cookies_of=ann)
    page.locator("[data-part=log-switch]").click()
    with page.expect_popup() as opened:
        page.locator(".commentary").get_by_role("link", name="nsw 13.2").first.click()
    expect(opened.value.locator("h1")).to_have_text("NSW 13.2")
    assert opened.value.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
