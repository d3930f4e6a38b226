import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from floorcall.room.live import commands as c
from floorcall.rulebooks import usual_sign
from floorcall.service import Service
from tests.support.books import RAKED
from tests.support.live import seat_guest
from tests.support.staff import signed_in


async def an_evening(room):
    service = Service(room.store, lambda: room.now_ms)
    manager = await signed_in(service, "manager")
    table = await service.live.open(manager.member, "Table 1", usual_sign("nsw", "holdem", "no-limit", **RAKED), 2)

    async def do(command):
        await service.live.run(table, manager.member, command)

    for command in (
        seat_guest(0, "Ann", 150),
        seat_guest(1, "Bo", 200),
        c.BringDeck("red", checked=True),
        c.Buy(0, 200),
    ):
        await do(command)
    for pot in (80, 240, 50):
        await do(c.EnterPot((await service.live.view(table, manager.member)).table.token, pot, (0,)))
    await do(c.SetStack(0, 350))
    return manager


def test_a_manager_corrects_counts_closes_and_prints(room, people):
    visitor = room.visitor()
    with ThreadPoolExecutor() as thread:  # this one's event loop is Playwright's
        visitor.http.cookies.update(thread.submit(asyncio.run, an_evening(room)).result().cookies)
    watching = people.open("/staff/books", cookies_of=visitor)
    expect(watching.locator(".headline")).to_contain_text("$550")

    page = people.open("/staff/books/1/journal?text=ann+200", cookies_of=visitor)
    page.get_by_role("link", name="Reverse entry").click()
    page.get_by_label("The right amount").fill("20")
    page.get_by_label("Reason").fill("An extra nought")
    expect(page.get_by_label("Correct the stack too, which is now $350")).to_be_checked()
    page.get_by_role("button", name="Reverse the entry").click()
    expect(page.locator(".reversed")).to_contain_text("$200")
    expect(watching.locator(".headline")).to_contain_text("$370")

    page.get_by_role("link", name="Night 1").click()
    page.get_by_role("link", name="Count a float").click()
    for name, text in {"name": "Cage float", "expected": "5,000", "counted": "4,975"}.items():
        page.fill(f"[name={name}]", text)
    page.get_by_role("button", name="Record the count").click()
    page.get_by_role("link", name="Close the night").click()
    page.get_by_label("Carry $347 in chips").check()
    page.get_by_role("button", name="Close the night").click()
    expect(page.get_by_text("The books balance, with 1 named variance.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.emulate_media(media="print")
    expect(page.get_by_role("img", name="Takings by hour")).to_contain_text("$23")
    expect(page.get_by_text("Digest")).to_be_visible()
    expect(page.get_by_role("link", name="Journal")).to_be_hidden()
