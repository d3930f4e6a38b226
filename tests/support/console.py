"""The dealer's console, worked in a browser."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.staff import PASSWORD, signed_in

TABLET = {"width": 1024, "height": 768}


def sign_in(room, people, role, viewport=TABLET, path="/staff"):
    """The page of a new member of staff, who has signed in through the form."""
    with ThreadPoolExecutor(1) as thread:  # Playwright has an event loop running in this one
        member = thread.submit(asyncio.run, signed_in(room.service, role)).result().member
    page = people.open(path, viewport)
    page.get_by_label("Name").fill(member.name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    return page


class Console:
    def __init__(self, page):
        self.page, self.sheet = page, page.get_by_role("dialog")

    def open_table(self, players, **answers):
        """From the staff's home page: answer the form by its fields' names, seat the players and check a deck."""
        page = self.page
        page.get_by_role("link", name="Open a live table").click()
        for name, answer in answers.items():
            field = page.locator(f"[name={name}]")
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=answer)
            else:
                field.fill(answer)
                field.blur()
            expect(page.locator("live-form")).not_to_have_attribute("aria-busy", "true")
        page.get_by_role("button", name="Open the table").click()
        for name, stack in players.items():
            page.locator(".empty-seat").first.click()
            self.sheet.get_by_label("Name").fill(name)
            self.sheet.get_by_label("Buy-in").fill(stack)
            for switch in self.sheet.get_by_role("switch").all():  # a practice table checks no ages
                switch.click()
            self.choose("Seat the player")
            expect(self.seat(name)).to_be_visible()
        self.check_deck()

    def check_deck(self):
        self.tap("Check a deck")
        self.choose("red")
        self.sheet.get_by_role("switch").click()
        self.choose("Use this deck")

    def tap(self, *labels):
        for label in labels:
            self.page.get_by_label("Controls").get_by_role("button", name=re.compile(f"^{label}")).first.click()

    def choose(self, *labels):
        for label in labels:
            self.sheet.get_by_role("button", name=label).first.click()

    def pick(self, cards):
        for face in cards.split():
            self.sheet.locator(f".pack button:has([data-key='{face}'])").click()

    def seat(self, name):
        return self.page.locator(".tile", has=self.page.get_by_text(name, exact=True))
