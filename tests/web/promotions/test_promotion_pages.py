import asyncio
import re

import pytest
from fastapi.testclient import TestClient

from floorcall.cards import entropy
from floorcall.room.ledger import MONEY
from floorcall.service import Service
from floorcall.store import Store
from floorcall.web import create_app
from tests.support.pages import post, words
from tests.support.promotions import ANSWERS, DRAW_MS, HOUR_MS, NOW_MS, STARTS_MS
from tests.support.staff import CHEAP_HASHER, signed_in

CAR = {
    "prize-2-name": "A small car",
    "prize-2-kind": "vehicle",
    "prize-2-value": "24,000",
    "prize-2-alternative": "20k",
    **{f"prize-2-{detail}": "Stated" for detail in ("make", "model", "accessories", "registration-and-on-road-costs")},
}


class Office:
    """A Sydney room. Each visit is to a newly started service, so all that it sees has been stored."""

    def __init__(self, store):
        self.store, self.now_ms = store, NOW_MS
        manager = asyncio.run(signed_in(self.service(), "manager"))
        asyncio.run(self.service().house.change(manager.member, "Riverside", "Australia/Sydney", "nsw"))

    def service(self):
        return Service(self.store, lambda: self.now_ms, entropy(1), CHEAP_HASHER)

    def visit(self, role=None):
        service = self.service()
        headers = asyncio.run(signed_in(service, role, f"{role} {self.now_ms}")).headers if role else {}
        return TestClient(create_app(service), headers=headers, follow_redirects=False)


@pytest.fixture
def office(tmp_path):
    with Store.open(tmp_path / "room") as store:
        yield Office(store)


def test_a_high_hand_night_with_one_claim_refused(office):
    manager = office.visit("manager")
    path = post(manager, "/staff/promotions/new", **ANSWERS)
    post(manager, path, do="lodge", reference="By email")

    office.now_ms = STARTS_MS
    floor = office.visit("supervisor")
    post(floor, path, do="enter", names="Ann", mark="As Ah Ad Ks Kh")
    post(floor, path, do="enter", names="<b>Bob</b>", mark="9c 9d 9h 9s 2c")
    refusal = {"do": "refuse", "claimant": "Dee", "prize": "1", "why": "The hand was folded", "told": "on"}
    refused = floor.post(path, data=refusal)
    assert "Give the claimant's address. nsw 29.10.1" in words(refused)
    assert 'value="The hand was folded"' in refused.text
    post(floor, path, **refusal, address="1 High St")

    office.now_ms = DRAW_MS
    post(office.visit("supervisor"), path, do="draw")
    office.now_ms += 49 * HOUR_MS
    floor = office.visit("supervisor")
    overdue = "Overdue. Sunday high hand : Tell <b>Bob</b> that they won, by 20 Jan 2027 00:00"
    assert overdue in words(floor.get("/staff/promotions"))
    for _ in range(2):
        post(floor, path, do="pay", number="1", id="one-click")
    assert office.store.balances(MONEY) == {"house/funding": -200_00, f"prizes/promotion/{path[-12:]}": 200_00}

    inspector = office.visit("inspector")
    page = inspector.get(path)
    for kept in ("Finished", "Claim refused: Dee", "The hand was folded", "1 High St", "$200 in cash"):
        assert kept in words(page)
    assert 'class="step"' not in page.text
    assert inspector.post(path, data={"do": "cancel", "why": "No"}).status_code == 403
    assert "refused the claim of Dee" in inspector.get(f"/staff/record?text={path[-12:]}").text
    public = words(office.visit().get(path.removeprefix("/staff")))
    assert "Entry 2: four nines" in public
    assert not re.search("Bob|Dee|High St", public)


@pytest.mark.clause("nsw 29.6")
def test_anybody_can_read_the_terms_and_advertising_points_to_them(office):
    manager, visitor = office.visit("manager"), office.visit()
    path = post(manager, "/staff/promotions/new", **ANSWERS, **CAR)
    public = path.removeprefix("/staff")
    assert f"Terms and conditions apply: http://testserver{public} nsw 29.6" in words(manager.get(path))
    assert public not in visitor.get("/promotions").text
    post(manager, path, do="lodge", reference="By email", at="2027-01-15T18:30")
    assert public in visitor.get("/promotions").text
    page = words(visitor.get(public))
    statements = [text for text in ANSWERS.values() if text.startswith("The house's word")]
    added = ["Entries close 17 Jan 2027 23:00 AEDT", "Make Stated", "$20,000 instead", "A scrutineer", "crossed cheque"]
    assert [text for text in (*statements, *added, "regulator 15 Jan 2027 18:30") if text not in page] == []


def test_the_form_lists_every_fault_and_keeps_what_was_typed(office):
    typed = ANSWERS | {"wager": "", "closes": "soon", "prize-1-value": "lots"}
    typed |= {"prize-3-name": "Cigars", "prize-3-kind": "other", "prize-3-value": "90", "prize-3-tobacco": "on"}
    manager = office.visit("manager")
    response = manager.post("/staff/promotions/new", data=typed)
    assert re.findall('href="#field-([^"]+)', response.text) == ["closes", "prize-1-value", "wager", "prize-3-tobacco"]
    assert "Prize 2: A prize may not include tobacco. nsw 29.5" in words(response)
    assert ANSWERS["claiming"] in words(response)
    assert "no promotions yet" in manager.get("/staff/promotions").text


def test_the_form_says_when_a_rulebook_is_silent(office):
    manager = office.visit("manager")
    assert "lays down no terms for promotions" in words(manager.get("/staff/promotions/new/fields?rulebook=canberra"))
    assert "asks for little" not in words(manager.get("/staff/promotions/new"))


def test_amending_through_the_form(office):
    manager = office.visit("manager")
    path = post(manager, "/staff/promotions/new", **ANSWERS, **CAR)
    post(manager, path, do="lodge", reference="By email")
    office.now_ms = STARTS_MS
    manager, amended = office.visit("manager"), ANSWERS | CAR | {"place": "Tables 1 to 3", "why": "A third table"}
    assert 'value="20,000"' in manager.get(f"{path}/terms").text
    assert "must approve an amendment. nsw 29.9.1" in words(manager.post(f"{path}/terms", data=amended))
    post(manager, f"{path}/terms", **amended, approval="Letter 41")
    assert re.search("Tables 1 to 3.*Amended 17 Jan", words(manager.get(path.removeprefix("/staff"))))


def test_every_other_form_on_the_page(office):
    manager = office.visit("manager")
    path = post(manager, "/staff/promotions/new", **ANSWERS | CAR | {"method": "draw"})
    post(manager, path, do="lodge", reference="By email")
    office.now_ms = STARTS_MS
    post(office.visit("manager"), path, do="enter", names="Ann\nBob\nCy\nDee\nEve")
    office.now_ms = DRAW_MS
    manager = office.visit("manager")
    dispute = {"complainant": "Ann", "matter": "The ruling", "decision": "It stands", "advised": "on"}
    for do, typed, shown in [
        ("strike", {"entry": "1", "why": "Staff"}, "Struck out: Staff"),
        ("postpone", {"why": "Copied tickets"}, "Tell the inspectors"),
        ("report", {}, "Copied tickets"),
        ("resume", {"why": "Checked"}, "A scrutineer must oversee"),
        ("draw", {"scrutineer": "Sam"}, "overseen by Sam"),
        ("contact", {"number": "1", "by": "mail"}, "Tried by mail"),
        ("forfeit", {"number": "1", "why": "No answer"}, "Not awarded. No answer"),
        ("pay", {"number": "2", "cash": "5k", "transfer": "15,000"}, "$5,000 in cash, $15,000 by transfer"),
        ("reverse", {"number": "2", "why": "Wanted the car"}, "Hand over the prize"),
        ("hand-over", {"number": "2"}, "handed over"),
        ("draw", {"scrutineer": "Sam"}, "Pay $200"),
        ("refuse-winner", {"number": "3", "address": "1 High St", "why": "Under age"}, "Told why Not yet"),
        ("tell-claimant", {"number": "1"}, "Told why 18 Jan"),
        ("dispute", dispute, "Not satisfied, and told of the right to complain"),
        ("cancel", {"why": "Rigged", "told": "on"}, "Cancelled 18 Jan"),
    ]:
        assert f'name="do" value="{do}"' in manager.get(path).text
        assert shown in words(manager.get(post(manager, path, do=do, **typed)))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"do": "juggle"}, "Choose what to do"),
        ({"do": "pay", "number": "first"}, "is a whole number"),
        ({"do": "pay", "number": "1", "cash": "-5"}, "is negative"),
        ({"do": "refuse", "prize": "0"}, "Choose the prize"),
        ({"do": "lodge", "reference": "By email", "at": "0001-01-01"}, "not a date"),
    ],
)
def test_bad_input_is_explained(office, typed, said):
    manager = office.visit("manager")
    assert said in words(manager.post(post(manager, "/staff/promotions/new", **ANSWERS), data=typed))
    assert manager.get("/promotions/nothing").status_code == 404


def test_the_managers_screen_says_what_each_promotion_needs_next(office):
    def brief():
        office.now_ms += 1
        return words(office.visit("inspector").get("/staff/promotions/brief"))

    manager = office.visit("manager")
    path = post(manager, "/staff/promotions/new", **ANSWERS)
    assert "Lodge the terms with the regulator, by 16 Jan 2027 19:00" in brief()
    post(manager, path, do="lodge", reference="By email")
    office.now_ms = STARTS_MS
    post(office.visit("manager"), path, do="enter", names="Ann", mark="As Ah Ad Ks Kh")
    assert "Decide the winners" not in brief()
    office.now_ms = DRAW_MS
    assert "Sunday high hand : Decide the winners" in brief()
    floor = office.visit("supervisor")
    post(floor, path, do="draw")
    assert "Tell Ann that they won" in brief()
    post(floor, path, do="pay", number="1")
    assert brief() == "No promotion is running or planned."


def test_a_copy_keeps_the_terms_and_leaves_out_the_dates(office):
    manager = office.visit("manager")
    path = post(manager, "/staff/promotions/new", **ANSWERS)
    form = manager.get(re.search(r'href="([^"]*new\?copy=\w+)"', manager.get(path).text)[1]).text
    assert ANSWERS["name"] in form
    assert ANSWERS["prize-1-name"] in form
    assert ANSWERS["starts"] not in form
