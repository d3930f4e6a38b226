"""An inspector's visit: a hand from last month, the export of the record, and the shuffle."""

import csv
import html
import io
import json
import re

import pytest
from fastapi.testclient import TestClient

from floorcall.room.live import commands as c
from floorcall.service import Service
from floorcall.web import create_app
from tests.support.books import Office
from tests.support.command_line import floorcall
from tests.support.jackpots import Jackpot
from tests.support.live import Live
from tests.support.staff import signed_in

MARCH = {"first": "2027-03-01", "last": "2027-03-31"}


@pytest.fixture
def last_month(room):
    """A night in March with a void, a ruling, a reversal and a jackpot adjustment. Gives its printed digest."""
    office, jackpot = Office(room), Jackpot(Live(room)).open()
    jackpot.do("adjust", -150_00, "Meter keyed twice", by="manager")
    table = office.table()
    table.do(c.Buy(0, 200))
    office.reverse(office.journal("top-up")[0], right=20, why="An extra nought")
    table.start()
    table.mishap("other-error", choice="void", by="supervisor", why="Deck dropped")
    table.start()
    table.mishap("breach", "Cy", choice="dead", by="supervisor", why="Showed a card to the rail")
    table.play("fold")
    digest = office.close(carry_over=True).digest
    office.at("2027-04-23T21:00+10:00")
    return digest


@pytest.fixture
def visit(room):
    def visit(role):
        service = Service(room.store, lambda: room.now)
        headers = room.call(signed_in(service, role, f"Visiting {role}")).headers
        return TestClient(create_app(service), headers=headers, follow_redirects=False)

    return visit


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def test_the_inspector_finds_last_months_hand_but_sees_none_that_is_in_play(room, last_month, visit):
    inspector = visit("inspector")
    found = inspector.get("/staff/hands", params={"number": "2", "since": "2027-03-01", "until": "2027-03-31"})
    [link] = set(re.findall(r"/staff/hands/live/\w+/2", found.text))
    replay = words(inspector.get(link))
    assert [part for part in ("Ann", "Dealer", "Rulings Cy:", "Showed a card to the rail") if part not in replay] == []
    assert "nsw" in words(inspector.get(f"{link}/rules"))

    room.open()
    room.wait_for_table()
    for client in (inspector, visit("manager")):
        opened = client.post(f"/staff/hands/online/{room.table}/1", data={"why": "A complaint"})
        assert "still being played" in words(opened)


def test_the_export_checks_out_elsewhere_and_one_altered_amount_fails(room, last_month, visit, tmp_path, monkeypatch):
    inspector = visit("inspector")
    assert "/staff/audit" in inspector.get("/staff").text
    assert "Night 1 was the last to close" in words(inspector.get("/staff/audit"))
    assert visit("dealer").get("/staff/audit/record.csv", params=MARCH).status_code == 403
    refused = inspector.get("/staff/audit/record.csv", params=MARCH | {"first": "2027-04-01"})
    assert "comes after the last" in words(refused)
    assert 'value="2027-04-01"' in refused.text

    content = inspector.get("/staff/audit/record.csv", params=MARCH).content
    rows = [row for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig"))) if row["Stream"]]
    for why in ("Deck dropped", "Showed a card to the rail", "An extra nought", "Meter keyed twice"):
        [row] = [row for row in rows if why in row["Why"]]
        assert row["When"].startswith("2027-03-26 18:00")
        assert all(row[column] for column in ("Who", "What", "Before", "After"))
    assert any("Australia/Sydney" in row["After"] and "UTC" in row["Before"] for row in rows)
    assert floorcall("verify", "--data", room.folder, "--digest", last_month).exit_code == 0

    (elsewhere := tmp_path / "laptop").mkdir()
    monkeypatch.chdir(elsewhere)
    (elsewhere / "march.csv").write_bytes(content)
    assert floorcall("verify", "march.csv", "--digest", last_month).exit_code == 0
    assert content.count(b"$3,850") == 1
    (elsewhere / "altered.csv").write_bytes(content.replace(b"$3,850", b"$3,950"))
    altered = floorcall("verify", "altered.csv", "--digest", last_month)
    assert (altered.exit_code, "not as it was sealed" in altered.stdout) == (1, True)


@pytest.mark.slow
def test_the_shuffle_passes_and_a_biased_one_fails():
    """With fewer shuffles than an inspector would ask for, so as to be quick."""
    options = ("shuffles", "--deck", 52, "--deck", 32, "--count", 10_000, "--seed", 1, "--json")
    assert json.loads(floorcall(*options).stdout)["passed"]
    assert not json.loads(floorcall(*options, "--biased").stdout)["passed"]
