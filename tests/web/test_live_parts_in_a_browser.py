"""Parts of a page that the room draws again must never take away what somebody is doing in them."""

from playwright.sync_api import expect

from tests.support.browser import settle
from tests.support.console import sign_in
from tests.support.director import Director


def test_a_form_keeps_its_answers_when_the_sign_in_has_ended(room, people):
    page = sign_in(room, people, "manager")
    page.goto("/staff/jackpots/new")
    page.get_by_label("Opens at").fill("4211")
    page.context.clear_cookies()
    page.get_by_label("Rulebook").select_option("nsw")
    settle(page)
    expect(page.get_by_label("Opens at")).to_have_value("4211")


def test_a_form_that_is_unfolded_while_its_fragment_is_being_fetched_stays_open(room, people):
    event, page = Director(room), sign_in(room, people, "director")
    event.announce(start=False)
    event.enter("Ann", "Bo")
    held = []
    page.route("**/next", lambda route: held.append(route))
    with page.expect_request("**/next"):
        page.goto(f"/staff/tournaments/{event.id}")
    page.get_by_text("Draw seats").click()
    held[0].continue_()
    settle(page)
    expect(page.get_by_role("button", name="Draw them now")).to_be_visible()
