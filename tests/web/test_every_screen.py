"""Every page of `who_may.ROUTES`, which test_access.py keeps complete, as axe-core and a small phone find it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, People, give_up, settle
from tests.support.server import Room
from tests.support.show_room import ShowRoom

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
FAULTS = """async (only) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...(only && { runOnly: only }) });
  return violations.flatMap(({ id, impact, nodes }) => (impact === "minor" ? [] : [`${id}: ${nodes[0].target}`]));
}"""


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    with Room(tmp_path_factory.mktemp("shown")) as room:
        yield ShowRoom(room)


@pytest.fixture
def page(browser, shown):
    with People(browser, shown.room) as people:
        yield people.open("/", cookies_of=shown.visitor)
        people.errors[:] = [error for error in people.errors if "a status of 4" not in error]  # the error pages' own


@pytest.fixture
def faults_in(page):
    if not AXE.exists():
        give_up("axe-core is not installed: run `npm ci`.")
    page.add_init_script(path=AXE)

    def faults_in(page):
        page.evaluate("document.querySelectorAll('details').forEach((it) => { it.open = true; })")
        found = page.evaluate(FAULTS)
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            found.append("scrolls sideways")
        page.emulate_media(color_scheme="dark")
        found += [f"in the dark, {fault}" for fault in page.evaluate(FAULTS, ["color-contrast", "link-in-text-block"])]
        page.emulate_media(color_scheme="light")
        return found

    return faults_in


def test_every_screen_is_accessible_by_day_and_by_night_and_fits_a_phone(shown, page, faults_in):
    faults, screens = [], shown.screens()
    for path in screens:
        page.goto(path)
        settle(page)
        faults += [f"{path}: {fault}" for fault in faults_in(page)]
    assert len(screens) > 70
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("path", "buttons"),
    [
        ("/t/{table}", ["Invite", "Chat", "Seats", "More"]),
        ("/staff/live/{live}", ["Raise", "Words and chips", "Something went wrong", "More", "Staff menu"]),
    ],
    ids=["table", "console"],
)
def test_dialogs_are_accessible_and_hand_the_focus_back(shown, page, faults_in, path, buttons):
    page.goto(path.format_map(shown.things))
    faults = []
    for name in buttons:
        button = page.get_by_role("button", name=name).first
        button.press("Enter")
        expect(page.locator("dialog[open], :popover-open")).to_be_visible()
        faults += [f"{name}: {fault}" for fault in faults_in(page)]
        page.keyboard.press("Escape")
        expect(button).to_be_focused()
    assert not faults, "\n".join(faults)


def test_the_first_tab_stop_skips_to_the_content(page):
    page.goto("/staff/players")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_have_count(1)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_staff_menu_leads_from_one_area_to_another_and_marks_where_you_are(shown, page, viewport):
    page.set_viewport_size(viewport)
    page.goto(f"/staff/live/{shown.things['live']}")
    for area in ("Jackpots", "The books"):
        page.get_by_role("button", name="Staff menu").click()
        page.get_by_label("Staff areas").get_by_role("link", name=area).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(area)
        expect(page.locator("#staff-menu [aria-current]")).to_have_text(area)


@pytest.mark.slow
def test_the_staff_menu_offers_each_role_only_what_it_may_open(shown):
    dealer = shown.room.visitor()
    dealer.http.cookies.update(shown.sign_ins["dealer"].cookies)
    offered = {}
    for visitor in (dealer, shown.visitor):
        menu = visitor.http.get("/staff").text.partition('id="staff-menu"')[2].partition("</nav>")[0]
        offered[visitor] = set(re.findall(r'href="(/[^"]*)"', menu))
        assert {visitor.http.get(path).status_code for path in offered[visitor]} == {200}
    assert {dealer.http.get(path).status_code for path in offered[shown.visitor] - offered[dealer]} == {403}


def test_two_colour_cards_once_chosen_hold_wherever_cards_are_drawn(shown, page):
    def colours(path):
        page.goto(path)
        settle(page)
        return set(page.locator(".card:not(.back)").evaluate_all("all => all.map(it => getComputedStyle(it).color)"))

    replay, console = f"/t/{shown.things['table']}/hands/1", f"/staff/live/{shown.things['live']}"
    assert len(colours(console)) == 3  # the flop is of three suits
    page.get_by_role("button", name="Staff menu").click()
    page.get_by_role("switch", name="Four-colour cards").click()
    red_and_black = colours(console)
    assert len(red_and_black) == 2
    for path in (replay, f"/t/{shown.things['table']}"):
        assert set() < colours(path) <= red_and_black
