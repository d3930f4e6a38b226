from playwright.sync_api import expect

from floorcall.room.live.commands import Close
from tests.support.browser import DESKTOP
from tests.support.desk import MINUTE_MS, Desk
from tests.support.staff import signed_in


def test_a_room_is_reopened_filled_from_its_list_and_broken_down(room, people):
    desk, visitor = Desk(room), room.visitor()
    for table in (desk.open(seats=2), desk.open(seats=2)):
        desk.console(table).do(Close(deck_checked=True))
    room.now_ms += 7 * 24 * 60 * MINUTE_MS
    visitor.http.cookies.update(room.call(signed_in(room.service, "manager")).cookies)
    wall = people.open("/wall/lists", DESKTOP)
    page = people.open("/staff/reopen", cookies_of=visitor)
    page.get_by_role("button", name="Open as on Friday").click()
    expect(wall.get_by_text("2 tables · 4 seats open")).to_be_visible()

    for name in ("Ann", "Bo"):
        expect(page.get_by_label("Take a name")).to_be_focused()
        page.keyboard.type(name)
        page.keyboard.press("Enter")
        expect(page.get_by_role("link", name=name)).to_be_visible()
    page.get_by_role("button", name="Page").first.click()
    expect(wall.get_by_role("status")).to_contain_text("Ann #1")

    page.get_by_role("link", name="Seat", exact=True).first.click()
    page.get_by_label("Buy-in").fill("200")
    page.get_by_label("Age checked").check()
    page.get_by_role("button", name="Seat the player").click()
    expect(wall.get_by_text("Ann")).to_have_count(0)

    page.get_by_role("link", name="Table 1").click()
    page.get_by_role("link", name="Break the game").click()
    page.get_by_label("The stack of Ann").fill("60")
    page.get_by_role("button", name="Break the game").click()
    expect(page.get_by_text("Table 2, seat 1, with $60")).to_be_visible()
    expect(wall.get_by_text("1 table · 1 seat open")).to_be_visible()
