import asyncio
import io
import re
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace
from openpyxl import Workbook

import floorcall.web
from floorcall.room.players import Details
from floorcall.tournaments import TournamentCommand
from floorcall.tournaments import commands as c
from floorcall.tournaments.entrant import Seat
from tests.support.director import DIRECTOR, MINUTE_MS, Director, example
from tests.support.filling import form_with, press
from tests.support.pages import words
from tests.support.staff import signed_in

HEATS = [{"name": "Heat A", "kind": "heat", "advance": 2}, {"name": "Heat B", "kind": "heat"}, {"name": "Final"}]
PAGES = ("", "/entries", "/clock", "/prizes", "/more", "/record", "/slips", "/table?n=1", "/entrant?n=1")


class Phone:
    def __init__(self, room, event, role="director"):
        self.event, self.http = event, room.visitor().http
        self.http.cookies.update(asyncio.run(signed_in(room.service, role)).cookies)

    def open(self, path=""):
        return self.http.get(f"/staff/tournaments/{self.event.id}{path}").raise_for_status()

    def press(self, page, button, typed=(), **more):
        return press(self.http, self.open(page) if isinstance(page, str) else page, button, typed, **more)

    def upload(self, name, content, **fields):
        return self.http.post(
            f"/staff/tournaments/{self.event.id}/import", files={"file": (name, content)}, data=fields
        )


@pytest.fixture
def event(room):
    return Director(room)


@pytest.fixture
def phone(room, event):
    return Phone(room, event)


def register(room, name, age=18, **details):
    return room.call(room.service.players.register(DIRECTOR, Details(name, **details), age))


def test_every_command_has_a_form():
    templates = Path(floorcall.web.__file__).parent / "templates" / "director"
    text = "".join(path.read_text() for path in templates.iterdir())
    offered = set(re.findall(r'"([a-z-]+)"', text)) | set(re.findall(r"\?(amend)=", text))
    assert {command.__struct_config__.tag for command in get_args(TournamentCommand)} <= offered


@pytest.mark.parametrize(
    "name", ["adelaide-re-entry", "canberra-heats", "christchurch-rebuy", "nsw-heads-up", "online-freeroll"]
)
@pytest.mark.slow
def test_every_page_is_drawn_at_every_stage(event, phone, name):
    event.hold(example(name))
    shown = event.call(event.tournaments.conditions(event.id)).name
    assert shown in words(phone.open("/prizes"))
    event.enter(*(f"<b>{number}" for number in range(12)), signed=True, member=True)
    for step in (c.DrawSeats(), c.Start(), c.Cancel("Rain")):
        event.do(step)
        public = [f"{under}/{event.id}{path}" for under, path in (("/tournaments", "?q=1"), ("/wall/tournaments", ""))]
        for page in [*map(phone.open, PAGES), *map(phone.http.get, public)]:
            assert shown in words(page)
            assert "<b>1<" not in page.text.replace("<b>1</b>", "")


def test_a_name_in_the_register_must_be_chosen_and_its_age_checked(room, event, phone):
    event.announce()
    sam = register(room, "Sam", age=None)
    page = phone.press("/entries", "Enter", name="sam", paid="nothing", refused=True)
    assert "Choose who it is" in words(page)
    page = phone.press(page, "Enter", player=sam, refused=True)
    assert "Check that Sam #1 is 18 or over" in words(page)
    page = phone.press(page, "Enter", age="18")
    assert (event.view.player_ids, event.view.entrants[1].owes_cents) == ({1: sam}, 110_00)
    assert "1 still marked unpaid" in words(page)
    assert "unpaid" not in words(phone.press(page, "Take $110")).replace("Unpaid 0", "")


def test_an_entry_that_is_typed_as_entries_close_is_refused_and_not_lost(event, phone):
    event.announce(field=3, entry={"late_until_level": 1})
    page = phone.open("/entries")
    event.wait(20)
    page = phone.press(page, "Enter", name="Late Comer", refused=True)
    assert "none after level 1" in words(page)
    assert form_with(page, "Enter")["values"]["name"] == "Late Comer"


def test_a_double_tap_does_one_thing_and_another_form_of_that_page_another(event, phone):
    event.announce(field=3)
    page = phone.open("/clock")
    for button in ("Add a minute", "Add a minute", "Pause"):
        phone.press(page, button)
    assert (event.wall.clock.left_ms, event.wall.clock.paused) == (21 * MINUTE_MS, True)


def test_a_sheet_is_previewed_with_what_would_be_refused_and_then_entered(room, event, phone):
    event.announce(field=1, start=False)
    ann, barred = register(room, "Ann Lee", phone="0412 345 678"), register(room, "Bo")
    room.call(room.service.players.exclude(DIRECTOR, barred, "Asked to be", None))
    book, file = Workbook(), io.BytesIO()
    rows = [("ann lee", "+61 412 345 678", "yes", "T2 S3"), ("Bo",), ("P1",), ("Zoë", "", "no")]
    for row in [("Name", "Mobile", "Paid", "Seat"), *rows]:
        book.active.append(row)
    book.save(file)
    page = phone.upload("entrants.xlsx", file.getvalue())
    assert "Row 3, Bo , is left out. Please ask a supervisor" in words(page)
    assert "P1 is already entered" in words(page)
    assert len(event.view.entrants) == 1
    phone.press(page, "Enter these 2")
    entered = [(each.name, each.owes_cents, each.reserved) for each in event.view.entrants.values()]
    assert entered[1:] == [("Ann Lee", 0, Seat(2, 3)), ("Zoë", 110_00, None)]
    assert event.view.player_ids[2] == ann


def test_a_sheet_that_is_faulty_or_overtaken_enters_nobody(event, phone):
    event.announce()
    page = phone.upload("list.csv", b"Name,Paid\nAnn,perhaps\n,yes\n")
    assert page.status_code == 409
    assert "row 2: Paid is 'perhaps'" in words(page)
    assert "row 3: The name is missing" in words(page)
    page = phone.upload("list.csv", b"Name\nAnn\nBo\n")
    event.enter("Bo")
    assert "Nobody was entered" in words(phone.press(page, "Enter these 2", refused=True))
    assert len(event.view.entrants) == 1


def test_a_thousand_entrants_fit_small_pages(event, phone):
    event.announce()
    sheet = "Name\n" + "\n".join(f"Player {number:04}" for number in range(1000))
    phone.press(phone.upload("list.csv", sheet.encode(), paid="on"), "Enter these 1000")
    event.do(c.Start())
    assert max(len(phone.open(path).content) for path in ("", "/entries", "/table?n=112", "/entrant?n=7")) < 40_000
    assert f"Player 0777 No. 778 · {str(event.view.entrants[778].seat).capitalize()}" in words(phone.open("?q=0777"))


def test_a_refusal_cites_its_clause_and_keeps_what_was_typed(event, phone):
    event.announce("adelaide", 4, director="Dee")
    page = phone.press("/entrant?n=2", "Give it", kind="hands", length="7", why="Showed a card", refused=True)
    assert "not 7. adelaide 111" in words(page)
    page = phone.press(page, "Give it", length="5")
    assert "penalty of 5 hands. Showed a card adelaide 111" in words(page)
    assert "Penalty: 4 hands" in words(phone.press("/table?n=1", "A hand has been played"))
    assert "Penalty:" not in words(phone.press("/entrant?n=2", "Lift it", why="Apologised"))


@pytest.mark.parametrize(
    ("page", "button", "typed", "said"),
    [
        ("/clock", "Start the break", {"minutes": "9999"}, "Minutes is outside its limits"),
        ("/clock", "Adjust it", {"by": "soon"}, "Write minutes such as 5"),
        ("/table?n=1", "Record the count", {"stack-1": "lots"}, "A stack:"),
        ("/table?n=1", "Knock them out", {}, "each player who went out"),
        ("/prizes", "Publish the list", {"prizes": "200\nten"}, "Prize 2:"),
        ("/entrant?n=1", "Move them", {"table": "1", "seat": "-1", "why": "x"}, "The seat is a whole number"),
    ],
)
def test_bad_input_is_named(event, phone, page, button, typed, said):
    event.announce(field=3)
    assert said in words(phone.press(page, button, typed, refused=True))


def test_the_clock_is_run_from_its_page(event, phone):
    event.announce(field=3, start=False)
    phone.press("/clock", "Change it", starts="2027-02-01T19:30", notice="By text")
    assert "1 Feb 2027 19:30" in words(phone.http.get("/staff/tournaments"))
    phone.press(phone.press("", "Draw them now"), "Start the clock")
    phone.press("/clock", "Change the level", level="3", why="Running late")
    phone.press("/clock", "Adjust it", by="-2:30")
    assert "Level 3 17:30 30 / 60" in words(phone.open())
    assert "Break 10:00" in words(phone.press("/clock", "Start the break"))
    phone.press("/clock", "End the break")
    phone.press("/clock", "Save", seconds="30", notice="Announced")
    page = phone.press("/clock", "Stop play", why="A string bet")
    assert "Play is stopped for a dispute" in words(page)
    phone.press(page, "Rule, and resume the clock", ruling="It is a call")
    assert event.wall.ticking
    assert "It is a call" in words(phone.open("/record?q=dispute"))
    assert "Running late" not in words(phone.open("/record?q=dispute"))


def test_a_proposal_is_on_every_page_until_it_is_confirmed_or_overridden(event, phone):
    event.announce(field=9, seats=4)
    event.play_down_to(8, confirming=False)
    assert all("Break table 3" in words(phone.open(path)) for path in PAGES if path != "/slips")
    stale = phone.open()
    page = phone.press("", "Propose that table", table="1", why="Needed for a cash game")
    assert "The moves have changed" in words(phone.press(stale, "They have moved", refused=True))
    phone.press(page, "They have moved")
    event.knock_out(*list(event.at(2).values())[:2])
    other = next(each for each in event.at(3).values() if each != event.view.proposal.moves[0].entrant)
    phone.press(f"/entrant?n={other}", "Move them", why="The big blind is in a hand")
    assert (event.view.entrants[other].seat.table, event.view.proposal) == (2, None)


def test_several_go_out_in_one_hand_and_one_is_corrected(event, phone):
    event.announce(field=5)
    phone.press("/table?n=1", "Knock them out", {"began-1": "1,200", "began-2": "300"})
    assert [each.entrant for each in event.results.results] == [1, 2]
    phone.press("/entrant?n=2", "Correct it", instead="3", why="Wrong name")
    assert [each.entrant for each in event.results.results] == [1, 3]


def test_chips_are_bought_counted_and_raced_off(event, phone):
    levels = [{"blinds": [5, 10], "minutes": 20, "break_minutes": 5, "colour_up": 25}, {"blinds": [25, 50]}]
    sales = {"rebuy": {"chips": 1000, "until_level": 1, "price_cents": 50_00}, "add_on": {"chips": 500, "level": 1}}
    event.announce(field=3, chip=5, levels=levels, **sales)
    phone.press("/entrant?n=1", "Lost every chip, and rebuys for $50")
    phone.press("/entrant?n=2", "Sell the rebuy", stack="400")
    phone.press("/entrant?n=3", "Add on for $0")
    event.wait(20)
    assert "Colour up the 5s" in words(phone.open())
    page = phone.press("/table?n=1", "Race them off", {"odd-1": "20", "odd-2": "5", "last-2": "on", "won-1": "on"})
    assert "P2 cannot be raced out" in words(page)
    phone.press(page, "Record the count", {"stack-3": "2,000"})
    assert [each.stack for each in event.view.entrants.values()] == [1005, 25, 2000]


def test_heats_are_played_with_special_rounds_and_their_chips_counted_back(event, phone):
    event.announce(sessions=HEATS, play={"transfers": True, "substitutes": True})
    event.enter("A", "B", "C", "D", session=1)
    phone.press("/entries", "Enter", name="E", session="2")
    phone.press("/entrant?n=5", "Transfer", session="1")
    phone.press("/entrant?n=1", "Save", table="1", seat="4")
    event.do(c.Start())
    assert event.view.entrants[1].seat == Seat(1, 4)
    page = phone.press("/clock", "Announce it", kind="bonus", chips="100")
    assert "Enter the result of a bonus round, for 100 chips" in words(page)
    phone.press("/table?n=1", "Record the hand", {"won-2": "on"})
    phone.press("/clock", "Announce it", kind="elimination")
    phone.press("/table?n=1", "Record the hand", {"stack-3": "1,900", "stack-4": "100"})
    assert event.view.entrants[4].status == "out"
    page = phone.press("/clock", "End it, and place the players", why="Closing time")
    assert "Heat B is next" in words(page)
    assert [each.name for each in event.view.entrants.values() if each.session == "Final"] == ["B", "C"]
    counted = {"value-1": "25", "issued-1": "200", "returned-1": "198"}
    assert "2 of 25 missing" in words(phone.press("/more", "Record the count", counted))


def test_a_brackets_match_is_entered_and_taken_back(event, phone):
    event.announce(field=4, bracket={"best_of": 3})
    assert "Round 1" in words(phone.press("/entrant?n=1", "Lost this match"))
    assert sum(sum(each.matches_won) for each in event.results.bracket[0]) == 1
    phone.press("/entrant?n=1", "Take it back", why="Wrong table")
    assert sum(sum(each.matches_won) for each in event.results.bracket[0]) == 0


def test_players_are_put_out_and_the_rest_agree_a_deal(event, phone):
    event.announce(field=5, start=False, prizes={"deals": True})
    phone.press("/entrant?n=5", "Withdraw the entry", mistake="Entered twice")
    event.do(c.Start())
    phone.press("/entrant?n=4", "Disqualify them", ground="ejected", why="Threw a chair")
    phone.press("/entrant?n=3", "Take them out of play", chips="1000", stack="1000")
    assert form_with(phone.open("/prizes?places=2"), "Publish the list")["values"]["prizes"] == "250\n150"
    phone.press("/prizes?places=2", "Publish the list")
    page = phone.press("/prizes", "Show the deal", {"stack-1": "1500", "stack-2": "500"})
    assert "P1 $225" in words(page)
    phone.press(phone.press(phone.press(page, "Agrees"), "Agrees"), "Pay $400 and publish")
    phone.press("/entrant?n=1", "Rule them ineligible", why="Excluded")
    assert [(each.name, each.prize_cents) for each in event.results.results[:2]] == [("P2", 225_00), ("P3", 175_00)]


def test_conditions_are_amended_and_the_event_cancelled_from_the_console(event, phone):
    event.announce(field=2, start=False)
    form = form_with(phone.http.get(f"/staff/tournaments/new?amend={event.id}"), "Save")
    sent = {name: value for name, value in form["values"].items() if value} | {"name": "Renamed", "do": "create"}
    assert phone.http.post(form["action"], data=sent).headers["location"].endswith(event.id)
    page = phone.press("/more", "Cancel it, and refund everybody", why="Flood")
    assert "Renamed" in words(page)
    assert "refunded $220" in words(page)


def test_computer_players_are_entered_for_a_rehearsal(event, phone):
    event.hold(example("online-freeroll"))
    phone.press("/entries", "Enter them", count="3")
    assert event.wall.entries == 3


def test_each_role_is_offered_and_allowed_only_its_own_part(room, event):
    event.announce(field=4)
    dealer, inspector = Phone(room, event, "dealer"), Phone(room, event, "inspector")
    assert "Disqualify" not in words(dealer.open("/entrant?n=1"))
    dealer.press("/entrant?n=1", "Knock out")
    assert all('name="do"' not in inspector.open(path).text for path in PAGES)
    home = f"/staff/tournaments/{event.id}"
    assert [each.http.post(home, data={"do": "pause"}).status_code for each in (dealer, inspector)] == [403, 403]
    assert room.visitor().http.get(home).headers["location"].startswith("/staff/sign-in")


@pytest.mark.parametrize("path", ["nothing", "{id}/nothing", "{id}/entrant?n=9"])
def test_there_is_no_such_page(event, phone, path):
    event.announce()
    assert phone.http.get("/staff/tournaments/" + path.format(id=event.id)).status_code == 404


def test_the_director_is_told_where_a_reserve_sits_down(event, phone):
    event.hold(replace(example("adelaide-re-entry"), tables=1, seats=8))
    event.enter(*"ABCDEFGH")
    event.do(c.DrawSeats())
    event.do(c.Start())
    event.enter("Zoe")
    assert "1 waiting for a seat. Zoe is next" in words(phone.open("/entries"))
    phone.press("/entrant?n=1", "Knock out")
    assert "Zoe takes table 1, seat" in words(phone.open())
    phone.press("/entrant?n=2", "Knock out")
    assert "Zoe takes" not in words(phone.open())


def test_a_move_to_balance_asks_where_the_two_buttons_are(event, phone):
    event.hold(replace(example("adelaide-re-entry"), tables=2))
    event.enter(*(f"P{number}" for number in range(14)))
    event.do(c.DrawSeats())
    event.do(c.Start())
    for _ in range(2):
        number = re.search(r"entrant\?n=(\d+)", phone.open("/table?n=1").text)[1]
        phone.press(f"/entrant?n={number}", "Knock out")
    assert "Table 1's button: unknown" in words(phone.open())
    assert "Table 2's button: unknown" in words(phone.open())
