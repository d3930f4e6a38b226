import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.console import TABLET, Console
from tests.support.jackpots import Jackpot, win_uncontested
from tests.support.live import Live
from tests.support.staff import signed_in


def page_of(room, people, role, path, viewport):
    visitor = room.visitor()
    visitor.http.cookies.update(room.call(signed_in(room.service, role, f"Duty {role}")).cookies)
    return people.open(path, viewport, cookies_of=visitor)


@pytest.mark.clause("nsw 30.5")
def test_a_tabled_royal_is_recorded_and_confirmed_and_every_display_resets(room, people):
    table = Live(room).open("nsw")
    wall = people.open("/wall/jackpots", DESKTOP)
    console = Console(page_of(room, people, "dealer", f"/staff/live/{table.id}", TABLET))
    office = page_of(room, people, "manager", "/staff/jackpots/new", PHONE)
    office.get_by_label("Rulebook").select_option("nsw")
    expect(office.get_by_text("nsw 30.6")).to_be_visible()
    office.get_by_label("Opens at").fill("4211")
    office.get_by_role("button", name="Open the jackpot").click()
    office.get_by_role("button", name="Link Table 1").click()
    expect(wall.locator(".total")).to_have_text("$4,211")

    home = page_of(room, people, "supervisor", "/staff", PHONE)
    table.start()
    table.to_showdown("QhJhTh", "2c", "7d")
    table.show("Bo", "9c9d")
    table.show("Cy", "8c8d")
    expect(console.page.get_by_role("banner")).to_contain_text("$4,212")
    console.tap("Ann shows")
    console.pick("Ah Kh")
    expect(console.page.get_by_label("Rulings")).to_contain_text("Royal flush on the flop, for 100%")
    console.page.get_by_role("link", name="Record the jackpot hand").click()
    console.page.get_by_role("button", name="Record the hand").click()
    expect(console.page.get_by_label("Rulings")).to_contain_text("This hand has been recorded")
    expect(home.get_by_role("link", name="Settle claim 1")).to_be_in_viewport()

    expect(office.locator(".claim")).to_contain_text("$4,212")
    office.get_by_role("button", name="Confirm and pay").click()
    for display in (wall.locator(".total"), office.locator(".total"), console.page.get_by_role("banner")):
        expect(display).to_contain_text("$1,000")
    expect(home.get_by_role("link", name="Settle claim 1")).to_have_count(0)
    assert office.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_uncontested_winner_is_dealt_the_flop_from_the_console(room, people):
    table = Jackpot(Live(room)).open().table
    winner = win_uncontested(table)
    console = Console(page_of(room, people, "dealer", f"/staff/live/{table.id}", TABLET))
    console.tap("Table for the jackpot")
    console.pick("Ah Kh Qh Jh Th")
    expect(console.page.get_by_label("Rulings")).to_contain_text(f"{winner}, royal flush")
