import html
import re

import pytest

from floorcall.room.jackpots.offers import Prize
from floorcall.room.live import commands as c
from tests.support.jackpots import DOLLAR, FLOPPED_ROYAL, MINUTE, Jackpot, royal, show_down
from tests.support.live import Live
from tests.support.pages import post, words
from tests.support.staff import signed_in

QUADS = Prize(hand="four-of-a-kind", fixed=200 * DOLLAR)


@pytest.fixture
def jackpot(room):
    return Jackpot(Live(room))


@pytest.fixture
def visit(room):
    def visit(role=None):
        client = room.visitor().http
        if role:
            client.cookies.update(room.call(signed_in(room.service, role, f"Visiting {role}")).cookies)
        return client

    return visit


def fragment(client, page):
    return client.get(html.unescape(re.search('<live-fragment[^>]* src="([^"]+)', client.get(page).text)[1]))


@pytest.mark.clause("nsw 30.2")
@pytest.mark.clause("adelaide 114c")
@pytest.mark.clause("adelaide 114e")
@pytest.mark.parametrize(("book", "clause"), [("nsw", "nsw 30.2"), ("adelaide", "adelaide 114c")])
def test_only_a_linked_tables_sign_shows_the_jackpot_and_what_wins_it(jackpot, visit, book, clause):
    linked, other, dealer = jackpot.open(book).table, jackpot.new_table(), visit("dealer")
    linked.start()
    sign = words(fragment(dealer, f"/staff/live/{linked.id}/sign"))
    assert f"This table plays for the jackpot. {clause}" in sign
    assert "$4,001" in sign
    assert "Royal flush on the flop Two hole cards must play 100%" in sign
    assert words(fragment(dealer, f"/staff/live/{linked.id}")) == "Jackpot $4,001"
    assert words(fragment(dealer, f"/staff/live/{other.id}/sign")) == ""


@pytest.mark.clause("nsw 30.5")
@pytest.mark.clause("adelaide 114d")
@pytest.mark.clause("adelaide 114i")
@pytest.mark.parametrize("book", ["nsw", "adelaide"])
def test_the_wall_shows_anybody_each_way_to_win_and_names_no_winner(jackpot, visit, book):
    assert "No jackpot is on offer" in words(visit().get("/wall/jackpots"))
    table = jackpot.open(book, FLOPPED_ROYAL, QUADS).table
    show_down(table, "9h9s2c 3d 7d", Ann="9c9d", Bo="AcAd")
    table.do(c.CountDeck(52))
    jackpot.settle()
    wall = words(visit().get("/wall/jackpots"))
    for shown in ("$3,801", "Royal flush on the flop", "Four of a kind Two hole cards must play $200", "Table 1"):
        assert shown in wall
    assert "Ann" not in wall


def test_a_manager_opens_a_pool_once_and_its_name_stays_text(jackpot, visit):
    manager, typed = visit("manager"), {"name": "<b>Big</b>", "rulebook": "nsw", "opening": "4k", "id": "one-click"}
    typed |= {"way2": "bad-beat", "pays2": "12.5%", "way3": "high-hand", "hand3": "full-house", "pays3": "$50"}
    assert post(manager, "/staff/jackpots/new", **typed) == post(manager, "/staff/jackpots/new", **typed)
    for path in ("/wall/jackpots", "/staff/jackpots", "/staff/jackpots/brief"):
        assert "<b>Big" not in manager.get(path).text
        assert "<b>Big</b> $4,000" in words(manager.get(path))
    assert re.search(r"Bad beat.*12\.5% High hand.*full house.*\$50", words(manager.get("/wall/jackpots")))


def test_the_form_offers_only_what_the_rulebook_allows(visit):
    manager = visit("manager")
    fields = words(manager.get("/staff/jackpots/new/fields?rulebook=christchurch"))
    assert not re.search("Prize 2|Bad beat|Omaha", fields)
    assert re.search("Omaha.*Bad beat.*Prize 4", words(manager.get("/staff/jackpots/new/fields?rulebook=nsw")))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"opening": "500"}, "less than its seed of $1,000"),
        ({"seed": "lots"}, "Seed:"),
        ({"seed": "9" * 30}, "Seed:"),
        ({"pays1": "101%"}, "a share of up to 100%"),
        ({"pays1": "50%", "rulebook": "adelaide"}, "must win the whole jackpot. adelaide 119"),
        ({"way2": "flopped-royal"}, "each hand once"),
        ({"ends": "soon"}, "not a date or time"),
        ({"ends": "2001-01-01"}, "end before it began"),
        ({"ends": "8999-12-31T23:59-12:00"}, "more than 10 years away"),
    ],
)
def test_a_bad_offer_is_explained_and_what_was_typed_is_kept(visit, typed, said):
    manager = visit("manager")
    response = manager.post("/staff/jackpots/new", data={"name": "Kept"} | typed)
    assert said in words(response)
    assert 'value="Kept"' in response.text
    assert "No jackpot has been opened" in manager.get("/staff/jackpots").text


def test_a_claim_waits_on_the_managers_screen_until_a_supervisor_confirms_it(jackpot, visit):
    royal(jackpot.open().table)
    jackpot.record()
    page, supervisor, inspector = f"/staff/jackpots/{jackpot.id}", visit("supervisor"), visit("inspector")
    assert re.search("Settle claim 1.*Ann, royal flush", words(supervisor.get("/staff/jackpots/claims")))
    assert "Claim 1" in words(inspector.get(page))
    assert 'name="do"' not in inspector.get(page).text
    for client in (inspector, visit("dealer")):
        assert client.post(page, data={"do": "confirm", "claim": "1"}).status_code == 403
    assert visit().get("/staff/jackpots/brief").status_code == 303
    assert "Paid in chips $4,001" in words(supervisor.get(post(supervisor, page, do="confirm", claim="1")))
    assert "may have just been settled" in words(supervisor.post(page, data={"do": "confirm", "claim": "1"}))
    assert "Settle claim" not in words(supervisor.get("/staff/jackpots/claims"))


def test_the_reason_for_refusing_one_claim_never_turns_up_in_the_form_of_another(jackpot, visit):
    jackpot.open()
    for _ in range(2):
        royal(jackpot.table)
        jackpot.record()
    page, supervisor = f"/staff/jackpots/{jackpot.id}", visit("supervisor")
    assert supervisor.post(page, data={"do": "refuse", "claim": "2", "why": "x" * 301}).text.count("x" * 301) == 1
    post(supervisor, page, do="refuse", claim="1", why="Folded")
    assert 'value="Again"' not in supervisor.post(page, data={"do": "refuse", "claim": "1", "why": "Again"}).text


def test_a_manager_reverses_a_payment_from_the_pools_page(jackpot, visit):
    royal(jackpot.open().table)
    jackpot.settle()
    manager, page = visit("manager"), f"/staff/jackpots/{jackpot.id}"
    assert "Reverse the payment" in words(manager.get(f"{page}/now"))
    assert "Reverse the payment" not in words(visit("supervisor").get(page))
    assert "Confirm and pay" in words(manager.get(post(manager, page, do="reverse", claim="1", why="Wrong claim")))


def test_each_correction_on_a_pools_page(jackpot, visit):
    table, manager = jackpot.open().table.id, visit("manager")
    page = f"/staff/jackpots/{jackpot.id}"
    for do, typed, shown in [
        ("missed", {"hands": "3"}, "$4,000 → $4,003"),
        ("adjust", {"amount": "-$2.50"}, "$4,003 → $4,000.50"),
        ("report-fault", {"notified": "on"}, "Out of order: Because"),
        ("clear-fault", {}, "Working, at $4,000.50"),
        ("unlink", {"table": table}, "No table is linked yet"),
        ("link", {"table": table}, "Played at Table 1"),
    ]:
        assert f'name="do" value="{do}"' in manager.get(page).text
        assert shown in words(manager.get(post(manager, page, do=do, why="Because", **typed)))
    for typed, said in [
        ({"do": "juggle"}, "does not say what to do"),
        ({"do": "missed", "hands": "few"}, "is a whole number"),
        ({"do": "adjust", "amount": "-5000", "why": "Slip"}, "take out up to its $4,000.50"),
        ({"do": "link", "table": "nothing"}, "There is no table"),
    ]:
        assert said in words(manager.post(page, data=typed))
    assert manager.get("/staff/jackpots/nothing").status_code == 404


@pytest.mark.clause("nsw 30.16")
def test_the_wall_shows_the_new_terms_and_their_time_before_a_change(jackpot, visit, room):
    manager, page = visit("manager"), f"/staff/jackpots/{jackpot.open().id}"
    typed = {"why": "A new season", "increment": "2", "way2": "hand", "pays2": "$200"}
    assert 'value="100%"' in manager.get(f"{page}/change").text
    for time, said in (("2027-01-15 08:19", "earliest time"), ("8999-12-31T23:59-12:00", "years away")):
        refused = manager.post(f"{page}/change", data=typed | {"from": time})
        assert said in words(refused)
        assert 'value="A new season"' in refused.text
    post(manager, f"{page}/change", **typed)
    notice = r"New terms from 15 Jan 2027 08:20.*Four of a kind.*\$200 Grows by \$2 a hand"
    assert re.search(notice, words(visit().get("/wall/jackpots")))
    royal(jackpot.table)
    jackpot.settle()
    room.now_ms += 20 * MINUTE
    assert "A change is due" in manager.get("/staff/jackpots/brief").text
    post(manager, page, do="make-change")
    assert jackpot.meter.offer.prizes == (FLOPPED_ROYAL, QUADS)


def test_a_closed_pool_leaves_the_wall_and_stays_in_the_office(jackpot, visit):
    manager, page = visit("manager"), f"/staff/jackpots/{jackpot.open('standard').id}"
    post(manager, f"{page}/change", why="Season over", close="on")
    post(manager, page, do="unlink", table=jackpot.table.id, why="Season over")
    post(manager, page, do="make-change")
    for path in ("/wall/jackpots", f"/wall/jackpots?pool={jackpot.id}", "/staff/jackpots/brief"):
        assert "No jackpot is on offer" in manager.get(path).text
    assert "Friday jackpot Closed" in words(manager.get("/staff/jackpots"))
