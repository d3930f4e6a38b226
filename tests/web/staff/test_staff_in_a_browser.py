from playwright.sync_api import expect

from tests.support.browser import DESKTOP, People
from tests.support.server import Room
from tests.support.staff import PASSWORD


def choose_password(page, button):
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("The same again").fill(PASSWORD)
    page.get_by_role("button", name=button).click()


def test_the_first_manager_adds_a_dealer_disables_them_and_finds_it_in_the_record(browser, tmp_path):
    with Room(tmp_path / "room") as room:
        setup = room.call(room.service.staff.offer_setup())
        with People(browser, room) as people:
            manager = people.open(f"/staff/set-up/{setup}", DESKTOP)
            manager.get_by_label("Your name").fill("Ann")
            choose_password(manager, "Create the manager")
            manager.get_by_role("link", name="Manage staff").click()
            manager.get_by_label("Name").fill("Bo")
            manager.get_by_label("18 or over").check()
            manager.get_by_role("button", name="Add and get their link").click()

            dealer = people.open(manager.locator(".copyable").inner_text())
            choose_password(dealer, "Save and sign in")
            dealer.get_by_role("button", name="Sign out").click()
            dealer.get_by_label("Name").fill("bo")
            dealer.get_by_label("Password").fill(PASSWORD)
            dealer.get_by_role("button", name="Sign in").click()
            expect(dealer.get_by_role("heading", name="Live tables")).to_be_visible()

            manager.get_by_role("link", name="Done").click()
            manager.get_by_role("link", name="Bo Dealer").click()
            manager.get_by_label("Reason").fill("Left the club")
            manager.get_by_role("button", name="Disable").click()
            expect(manager.get_by_text("Disabled")).to_be_visible()
            dealer.reload()
            expect(dealer.get_by_role("heading", name="Staff sign-in")).to_be_visible()

            manager.goto("/staff/record")
            manager.get_by_label("With the words").fill("club")
            manager.get_by_role("button", name="Search").click()
            expect(manager.locator("tbody tr")).to_contain_text(["Disabled the account of Bo"])
            expect(manager.locator("tbody tr")).to_have_count(1)
