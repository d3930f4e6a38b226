from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.console import sign_in
from tests.support.server import step


def test_a_loser_steps_through_the_hand_and_an_inspector_finds_it(room, people, ann, bob, table):
    while not (cards := step(room, table, [ann, bob])["hand"]["cards"])["over"]:
        pass
    loser = bob if cards["players"][0]["won"] else ann
    page = people.open(f"/t/{table}/hands", cookies_of=loser)
    page.get_by_role("link", name="You lost 2").click()
    said, scene = page.get_by_role("status"), page.get_by_role("region", name="The table")
    expect(said).to_contain_text("The hand begins")

    page.keyboard.press("ArrowRight")
    expect(said).to_contain_text("posts a blind")
    page.get_by_role("button", name="Next").click()
    expect(scene.get_by_role("img", name="not shown")).to_have_count(2)
    expect(scene.get_by_role("img", name="hidden card")).to_have_count(2)
    page.get_by_role("button", name="Flop", exact=True).click()
    expect(page.get_by_role("group", name="Board").get_by_role("img")).to_have_count(3)
    page.get_by_role("slider").fill("3")
    expect(said).to_contain_text("Bob calls 1")
    page.get_by_role("button", name="Play").click()
    expect(said).to_contain_text("Flop")
    page.get_by_role("button", name="Pause").click()

    page.get_by_role("button", name="Why did I lose?").click()
    verdict = page.get_by_role("region", name="How it came out")
    expect(verdict).to_be_focused()
    expect(verdict).to_contain_text("beat your")
    expect(scene.get_by_role("img", name="in a winning hand")).to_have_count(5)
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page = sign_in(room, people, "inspector", DESKTOP)
    page.get_by_role("link", name="Find a hand").click()
    page.get_by_label("Hand number").fill("1")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("link", name="Friday").click()
    page.get_by_label("Reason").fill("A complaint")
    page.get_by_role("button", name="Open the hidden cards").click()
    page.get_by_role("button", name="Pre-flop").click()
    expect(page.get_by_role("img", name="not shown")).to_have_count(4)
