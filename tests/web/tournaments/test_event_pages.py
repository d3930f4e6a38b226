import csv
import io

import pytest

from floorcall.tournaments import commands as c
from tests.support.director import Director, example
from tests.support.filling import press
from tests.support.pages import words


@pytest.fixture
def event(room):
    return Director(room)


def test_the_front_page_and_the_wall_lead_to_an_event(event, ann):
    event.announce()
    assert 'href="/tournaments"' in ann.http.get("/").text
    assert f'href="/tournaments/{event.id}"' in ann.http.get("/tournaments").text
    assert f'href="/wall/tournaments/{event.id}/seats"' in ann.http.get("/wall").text


@pytest.mark.clause("nsw 28.4.1")
def test_anybody_can_read_the_conditions_from_the_events_page(event, ann):
    event.hold(example("nsw-guaranteed"))
    assert f'href="/tournaments/{event.id}/conditions"' in ann.http.get(f"/tournaments/{event.id}").text
    posted = words(ann.http.get(f"/tournaments/{event.id}/conditions"))
    assert "nsw 28.4.1" in posted
    assert "to the prize pool" in posted


def test_a_player_finds_their_seat_by_name_and_sees_nothing_of_debts(event, ann):
    event.announce(field=11, start=False)
    event.enter("Zoë Ng", paid="nothing")
    event.do(c.DrawSeats())
    page = words(ann.http.get(f"/tournaments/{event.id}", params={"q": "ng ZOË"}))
    assert f"Zoë Ng {str(event.view.entrants[12].seat).capitalize()}" in page
    assert "paid" not in page.lower()
    assert "And 1 more" in words(ann.http.get(f"/tournaments/{event.id}?q=p"))
    assert "Nobody has entered by that name" in words(ann.http.get(f"/tournaments/{event.id}?q=x"))


def test_the_wall_clock_has_all_that_a_player_looks_up_for(event, ann):
    levels = [
        {"blinds": [10, 20], "ante": 5, "minutes": 20},
        {"blinds": [20, 40], "minutes": 50, "break_minutes": 10},
        {"blinds": [50, 100]},
    ]
    event.announce(field=5, levels=levels)
    event.knock_out(5)
    event.wait(0.5)
    assert words(ann.http.get(f"/wall/tournaments/{event.id}?fragment=on")) == (
        "Test Level 1 19:30 Blinds 10 / 20 Ante 5 Next level 20 / 40 Break in 1:09:30 Players 4 of 5 Average 1,250 "
        "Pool $500 1st $250 2nd $150 3rd $100"
    )
    event.wait(70)
    assert "Break 9:30 Next blinds 50 / 100" in words(ann.http.get(f"/wall/tournaments/{event.id}"))


def test_the_wall_list_turns_through_a_large_field(event, ann):
    event.announce(field=60)
    screens = []
    for _ in range(2):
        screens.append(ann.http.get(f"/wall/tournaments/{event.id}/seats").text)
        event.wait(1 / 6)
    assert [sum(f"<bdi>P{number}</bdi>" in screen for screen in screens) for number in range(1, 61)] == [1] * 60


def test_results_are_provisional_until_published_and_names_stay_text(event, ann):
    event.announce()
    event.enter("=HYPERLINK(1)", "<i>Bo</i>", "Cy")
    event.do(c.Start())
    event.play_down_to(1)
    assert "provisional" in words(ann.http.get(f"/tournaments/{event.id}/results"))
    event.do(c.PayPrizes())
    page = words(ann.http.get(f"/tournaments/{event.id}/results"))
    assert "2 <i>Bo</i> $90" in page
    assert "provisional" not in page
    rows = list(
        csv.reader(io.StringIO(ann.http.get(f"/tournaments/{event.id}/results.csv").content.decode("utf-8-sig")))
    )
    assert [row[:3] for row in rows[:2]] == [["Place", "Name", "Prize"], ["1", "'=HYPERLINK(1)", "150.00"]]
    assert "1st =HYPERLINK(1) $150" in words(ann.http.get(f"/wall/tournaments/{event.id}"))


def test_online_a_player_enters_is_shown_their_table_and_rebuys(event, ann, bob):
    event.announce(dealing="online", rebuy={"chips": 1000, "until_level": 2, "price_cents": 50_00})
    address = f"/tournaments/{event.id}"
    press(ann.http, press(ann.http, ann.http.get(address), "Enter", name="Ann"), "Withdraw")
    assert event.wall.entries == 0
    press(ann.http, ann.http.get(address), "Enter again")
    press(bob.http, bob.http.get(address), "Enter", name="Bob")
    event.do(c.Start())
    assert f'href="/t/{event.id}-1"' in ann.http.get(address).text
    press(ann.http, ann.http.get(address), "Rebuy 1,000 chips for $50")
    assert event.view.entrants[1].rebuys == 1
    for asked in ({"do": "rebuy", "entrant": 1}, {"do": "pause"}):
        assert bob.http.post(address, data=asked).status_code == 403


def test_nobody_enters_a_live_event_or_vouches_for_themselves_from_the_public_page(event, ann):
    entry = {"do": "enter", "name": "Ann", "member": "on"}
    event.announce()
    assert ann.http.post(f"/tournaments/{event.id}", data=entry).status_code == 403
    event.announce(dealing="online", entry={"members_only": True})
    assert "members only" in words(ann.http.post(f"/tournaments/{event.id}", data=entry))
