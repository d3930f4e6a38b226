"""The main path of a cash night, by a manager at a desk, a dealer at a tablet and a screen on the wall."""

import csv

from playwright.sync_api import expect

from floorcall.room.live.commands import Close
from floorcall.rulebooks import Commission, usual_sign
from tests.support.browser import DESKTOP
from tests.support.console import TABLET, Console, sign_in
from tests.support.desk import MINUTE_MS
from tests.support.staff import signed_in


def seat_from_the_list(manager, name):
    manager.goto("/staff/lists")
    manager.get_by_label("Take a name").fill(name)
    manager.keyboard.press("Enter")
    manager.get_by_role("link", name="Seat", exact=True).first.click()
    manager.get_by_label("Buy-in").fill("300")
    manager.get_by_label("Age checked").check()
    manager.get_by_role("button", name="Seat the player").click()
    expect(manager.get_by_role("button", name="Seat the player")).to_be_hidden()


def test_from_reopening_to_the_printed_report(room, people):
    supervisor = room.call(signed_in(room.service, "supervisor")).member
    sign = usual_sign("nsw", "holdem", "no-limit", commission=Commission(percent=10, cap=15))
    table = room.call(room.service.live.open(supervisor, "Table 1", sign, 3))
    room.call(room.service.live.run(table, supervisor, Close()))
    room.now_ms += 7 * 24 * 60 * MINUTE_MS
    wall, manager = people.open("/wall/tables", DESKTOP), sign_in(room, people, "manager", DESKTOP)
    manager.get_by_role("link", name="Reopen an earlier night").click()
    manager.get_by_role("button", name="Open as on Friday").click()
    expect(wall.get_by_text("Table 1")).to_be_visible()
    for name in ("Ann", "=1+1"):
        seat_from_the_list(manager, name)

    dealer = Console(sign_in(room, people, "dealer", TABLET))
    dealer.page.locator("#live-tables").get_by_role("link", name="Table 1").click()
    dealer.check_deck()
    dealer.tap("Just the pot and winner")
    dealer.sheet.get_by_label("Pot", exact=True).fill("110")
    dealer.sheet.get_by_label("Uncalled part").fill("30")
    dealer.choose("Ann", "Enter")
    expect(dealer.page.get_by_text("Commission is 8").first).to_contain_text("nsw 3.")

    manager.goto("/staff")
    dealer.tap("Call the floor")
    dealer.choose("Call now")
    expect(manager.locator("#floor-calls")).to_contain_text("Table 1")
    floor = Console(manager)
    manager.get_by_role("link", name="Find a hand").click()
    manager.get_by_role("link", name="Table 1 calls the floor").click()
    manager.get_by_role("button", name="Close the call").click()
    floor.choose("The ruling stands")
    expect(dealer.page.get_by_text("The floor has been called")).to_be_hidden()
    floor.tap("More")
    floor.choose("Give notice of closing", "Close at")
    expect(dealer.page.get_by_text("The table closes at")).to_be_visible()

    room.now_ms += 20 * MINUTE_MS
    for seat, chips in ((1, "332"), (2, "260")):
        dealer.page.locator(".tile").nth(seat - 1).click()
        dealer.sheet.get_by_label("Chips").fill(chips)
        dealer.choose(f"Cash out {chips}")
        expect(dealer.page.locator(".empty-seat")).to_have_count(seat + 1)
    dealer.tap("Close the table")
    dealer.choose("Close the table")
    expect(wall.get_by_text("Table 1")).to_be_hidden()

    manager.goto("/staff/books/1")
    manager.get_by_role("link", name="Close the night").click()
    manager.get_by_role("button", name="Close the night").click()
    expect(manager.get_by_text("The books balance.")).to_be_visible()
    expect(manager.locator(".headline")).to_contain_text("$600")
    journal = manager.evaluate("fetch('/staff/books/1/journal.csv').then((answer) => answer.text())")
    assert any(cell.startswith("'=1+1") for row in csv.reader(journal.splitlines()) for cell in row)
