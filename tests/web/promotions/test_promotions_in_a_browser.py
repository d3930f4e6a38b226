import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.promotions import ANSWERS, DRAW_MS, STARTS_MS
from tests.support.staff import signed_in


def test_a_promotion_from_its_terms_to_its_prize(room, people):
    def as_manager(path):
        visitor = room.visitor()
        with ThreadPoolExecutor() as thread:  # this one's event loop is Playwright's
            manager = thread.submit(asyncio.run, signed_in(room.service, "manager", f"Mo {room.now_ms}")).result()
        visitor.http.cookies.update(manager.cookies)
        return people.open(path, cookies_of=visitor)

    page = as_manager("/staff/promotions/new")
    expect(page.get_by_text("asks for little")).to_be_visible()
    page.get_by_label("Rulebook").select_option("nsw")
    expect(page.get_by_text("asks for little")).to_be_hidden()
    times = {"starts": "2027-01-17T08:00", "closes": "2027-01-17T12:00", "draw": "2027-01-17T13:00"}  # in UTC
    for name, text in (ANSWERS | times | {"prize-2-name": "A television"}).items():
        if name != "method":
            page.fill(f"[name={name}]", text)
    page.keyboard.press("Tab")
    page.select_option("[name=prize-2-kind]", "appliance")
    for name in ("value", "make", "model", "accessories"):
        page.fill(f"[name=prize-2-{name}]", "900")
    page.get_by_role("button", name="Check and save").click()
    page.get_by_label("How they were lodged").fill("By email")
    page.get_by_role("button", name="Record the lodging").click()
    expect(page.get_by_text("Waiting to start")).to_be_visible()

    room.now_ms = STARTS_MS
    page = as_manager(page.url)
    page.get_by_label("Names").fill("Ann\nBob\nCy")
    page.get_by_role("button", name="Enter", exact=True).click()
    expect(page.get_by_text("3 taken")).to_be_visible()

    room.now_ms = DRAW_MS
    page.reload()
    page.get_by_role("button", name="Decide the winners").click()
    page.get_by_role("button", name="Pay $200").click()
    page.get_by_role("button", name="Hand over the prize").click()
    expect(page.get_by_text("Finished")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
