import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from floorcall.tournaments import commands as c
from tests.support.browser import DESKTOP
from tests.support.director import Director, example
from tests.support.server import Room
from tests.support.staff import signed_in

TELEVISION = {"width": 1920, "height": 1080}
PRIZES = "1,500\n1,000\n700\n520\n420\n340\n280\n240\n"


class RunningRoom(Room):
    """Its clock runs, as the browsers' do."""

    @property
    def now_ms(self):
        return self._ahead_ms + time.monotonic_ns() // 10**6

    @now_ms.setter
    def now_ms(self, now_ms):
        self._ahead_ms = now_ms - time.monotonic_ns() // 10**6


@pytest.fixture
def room(request, tmp_path):
    with getattr(request, "param", Room)(tmp_path / "room") as room:
        yield room


@pytest.fixture
def event(room):
    return Director(room)


def directors_phone(room, people, path):
    visitor = room.visitor()
    with ThreadPoolExecutor() as thread:  # this one's event loop is Playwright's
        visitor.http.cookies.update(thread.submit(asyncio.run, signed_in(room.service, "director")).result().cookies)
    return people.open(path, cookies_of=visitor)


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def seconds_on(page):
    minutes, seconds = page.locator("tournament-clock time").first.text_content().split(":")
    return int(minutes) * 60 + int(seconds)


def test_a_director_runs_the_night_from_a_phone(room, people, event):
    event.hold(example("adelaide-re-entry", tables=5))
    page = directors_phone(room, people, "/staff/tournaments")
    tap(page, "Copy Thursday re-entry")
    tap(page, "Create")
    tap(page, "Add entries", "link")
    event.id = page.url.split("/")[-2]
    page.get_by_label("Name", exact=True).fill("Ann Lee")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Entered Ann Lee")
    page.get_by_text("Import a spreadsheet").click()
    sheet = "Name,Paid\n" + "".join(f"P{number},yes\n" for number in range(2, 42))
    page.set_input_files("[name=file]", {"name": "list.csv", "mimeType": "text/csv", "buffer": sheet.encode()})
    tap(page, "Preview")
    tap(page, "Enter these 40")
    page.get_by_text("Draw seats").click()
    expect(page.get_by_text("The draw cannot be undone")).to_be_visible()
    tap(page, "Draw them now")
    expect(page.get_by_text("8 seated")).to_have_count(4)

    player = people.open(f"/tournaments/{event.id}")
    player.get_by_label("Your name").fill("ann")
    tap(player, "Find my seat")
    expect(player.get_by_text(str(event.view.entrants[1].seat))).to_be_visible()
    player.close()

    tap(page, "Start the clock")
    for name in ("P7", "P8"):
        page.get_by_role("link", name=re.compile(rf"\b{name}\b")).first.click()
        tap(page, "Knock out")
        expect(page.get_by_role("status")).to_contain_text(f"Knocked out {name}")
    event.confirm()
    event.enter("P7", "P8", *(f"P{number}" for number in range(42, 46)))
    event.knock_out(9, 10, 11)
    event.enter("P9", "P10", "P11", "P46", "P47")
    event.do(c.CloseEntries("Everybody is here"))

    tap(page, "Set the prizes", "link")
    page.get_by_label("Prizes, from first place down").fill(PRIZES + "200")
    tap(page, "Publish the list")
    expect(page.get_by_role("status")).to_contain_text("Published the prize list")

    event.play_down_to(36, confirming=False)
    expect(page.get_by_role("heading", name="Break table 5")).to_be_visible()
    tap(page, f"Show the {len(event.view.proposal.moves)} moves", "link")
    tap(page, "They have moved")
    expect(page.get_by_text("9 seated")).to_have_count(4)

    event.play_down_to(10)
    tap(page, "Go hand for hand")
    for table, began in zip(event.view.tables, ("31,000", "18,000"), strict=True):
        page.locator(f".seating [href$='n={max(table.players.values())}']").click()
        page.get_by_label("Began the hand with").fill(began)
        tap(page, "Knock out")
    tap(page, "Every table has finished this hand")
    expect(page.get_by_text("is 9th, for $200. Usual practice: 9th, for $100.")).to_be_visible()
    tap(page, "They have moved")
    expect(page.get_by_text("8 seated")).to_be_visible()

    event.play_down_to(3)
    tap(page, "Prizes", "link")
    page.get_by_text("Work out a deal").click()
    for field, stack in zip(page.get_by_label("Stack:").all(), ("520,000", "312,000", "208,000"), strict=True):
        field.fill(stack)
    tap(page, "Show the deal")
    expect(page.locator("#next")).to_contain_text("$1,202")
    tap(page, "Declines")
    expect(page.get_by_role("heading", name="A deal by ICM")).to_be_hidden()

    event.play_down_to(1)
    tap(page, "Pay $5,200 and publish")
    tap(page, "Published results", "link")
    expect(page.locator("tbody tr")).to_have_count(47)
    expect(page.locator("tbody tr").first).to_contain_text("$1,500")


@pytest.mark.parametrize("room", [RunningRoom], indirect=True)
def test_two_televisions_and_a_phone_agree_within_a_second(people, event):
    event.announce(field=9)
    wall = f"/wall/tournaments/{event.id}"
    right, wrong, phone = people.open(wall, DESKTOP), people.open("/", DESKTOP), people.open("/")
    wrong.add_init_script("const now = Date.now; Date.now = () => now() - 7 * 3600_000")
    wrong.goto(wall)
    # On a phone that sleeps, the date moves on while the steady clock does not.
    phone.add_init_script("const now = Date.now; self.slept = 0; Date.now = () => now() + slept")
    phone.goto(f"/tournaments/{event.id}")

    def agrees(page):
        most = event.wall.clock.left_ms / 1000
        shown = seconds_on(page)
        return event.wall.clock.left_ms / 1000 - 1 <= shown - 0.5 <= most + 1

    def soon(page):
        deadline = time.monotonic() + 5  # well before the clock would look again of itself
        while not agrees(page):
            assert time.monotonic() < deadline
            page.wait_for_timeout(100)

    start = seconds_on(right)
    expect(right.locator("time").first).not_to_have_text(f"{start // 60}:{start % 60:02}")
    for page in (right, wrong, phone):
        soon(page)

    event.wait(5)
    phone.evaluate("slept = 300_000")
    soon(phone)

    event.do(c.Pause())
    for page in (right, wrong, phone):
        expect(page.get_by_text("Paused")).to_be_visible()
    assert len({seconds_on(page) for page in (right, wrong, phone)}) == 1


def test_the_wall_clock_fills_a_television_and_chimes_for_a_new_level(people, event):
    event.hold(example("adelaide-re-entry"), field=20)
    page = people.open(f"/wall/tournaments/{event.id}", TELEVISION)
    page.evaluate(
        "() => { self.notes = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++ }"
    )
    tap(page, "Chime")
    rung = page.evaluate("notes")
    event.do(c.AdjustClock(60))
    expect(page.locator("time").first).to_contain_text("20:5")
    assert page.evaluate("notes") == rung > 0
    event.wait(21)
    expect(page.get_by_text("Level 2")).to_be_visible()
    assert page.evaluate("notes") == 2 * rung

    event.do(c.SetLevel(22, "The longest blinds"))
    expect(page.get_by_text("150K / 300K")).to_be_visible()
    sizes = page.evaluate("[...document.querySelectorAll('dd')].map(dd => parseFloat(getComputedStyle(dd).fontSize))")
    assert min(sizes) >= 80  # figures over 4 cm high on a 65-inch screen
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == list(TELEVISION.values())


def test_an_online_player_is_led_to_their_table(people, event):
    event.announce(dealing="online")
    event.enter("Bob", player="bob")
    page = people.open(f"/tournaments/{event.id}")
    page.get_by_label("Your name").fill("Ann")
    tap(page, "Enter")
    expect(page.get_by_text("Keep this page open")).to_be_visible()
    event.do(c.Start())
    expect(page).to_have_url(re.compile(f"/t/{event.id}-1$"))
