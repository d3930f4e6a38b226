import html
import re

import pytest

from floorcall.practice import TOPICS, Drill, situations
from tests.support.browser import DESKTOP
from tests.support.drills import right_answer, wrong_answer

LIMITS = "rulebook=nsw&topics=limits&count=2&seed=5"
HAND = 'variant = "NT"\nblinds_or_straddles = [1, 2]\nmin_bet = 2\nstarting_stacks = [50, 50]\nactions = []\n'


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


def test_everyone_who_opens_the_trainers_link_gets_the_same_twenty_questions(ann, bob):
    link = ann.http.get("/drills/new", params={"rulebook": "canberra", "rulings": "off"}).headers["location"]
    assert "rulebook=canberra&topics=pots+limits+commission+hands&count=20&seed=" in link
    question = link.replace("/drill?", "/drill/question?") + "&done=r1w2r3"
    assert ann.http.get(question).text == bob.http.get(question).text
    assert "Practice only" in words(bob.http.get(question))


def test_a_drill_needs_a_topic(ann):
    response = ann.http.get("/drills/new", params=dict.fromkeys(TOPICS, "off"))
    assert (response.status_code, "Choose at least one topic." in response.text) == (400, True)


def test_an_answer_is_timed_by_the_rooms_clock_and_carried_in_the_next_link(room, ann):
    [part] = Drill("nsw", ("limits",), 2, 5).question(0).parts
    asked = re.search(r'name="asked" value="(\d+)"', ann.http.get(f"/drill/question?{LIMITS}").text)[1]
    room.now_ms += 42_000
    assert "done=r42" in ann.http.get(f"/drill/question?{LIMITS}&asked={asked}&a0=${part.right}").text


def test_an_unreadable_amount_is_kept_and_asked_for_again(ann):
    response = ann.http.get(f"/drill/question?{LIMITS}&asked=1&a0=<b>lots")
    assert response.status_code == 400
    assert 'value="&lt;b&gt;lots"' in response.text
    assert "is not an amount" in words(response)


@pytest.mark.parametrize("query", ["", LIMITS[:-1], f"{LIMITS}&done=r1r1r1", f"{LIMITS}&done=x"])
def test_a_damaged_link_says_so(ann, query):
    response = ann.http.get(f"/drill/question?{query}")
    assert (response.status_code, "This link is damaged" in response.text) == (400, True)


def test_every_situation_has_a_page_and_opens_as_a_hand(ann):
    for name in situations():
        as_a_hand = re.search(r'href="(/ask/hand\?[^"]+)"', ann.http.get(f"/ask/{name}").text)[1]
        assert ann.http.get(html.unescape(as_a_hand)).text.count("<article") == 6
    assert ann.http.get("/ask/nothing").status_code == 404


def test_a_short_paste_gets_a_link_and_a_long_one_is_answered_in_place(ann):
    link = ann.http.post("/ask/hand", data={"phh": HAND}).headers["location"]
    assert "The dealer is next." in ann.http.get(link).text
    long = ann.http.post("/ask/hand", data={"phh": HAND + "#" * 3000})
    assert "The dealer is next." in long.text
    assert "too long to fit in a link" in long.text


@pytest.mark.parametrize(("length", "status"), [(5001, 400), (20_000, 413)])
def test_a_paste_past_the_limit_is_refused(ann, length, status):
    response = ann.http.post("/ask/hand", data={"phh": "x" * length})
    assert (response.status_code, "at most 5,000" in response.text) == (status, True)


def test_pasted_text_stays_text(ann):
    text = HAND.replace("[]", '["d dh p1 ????", "d dh p2 ????"]') + 'players = ["<i>A", "</textarea><i>B"]'
    response = ann.http.get("/ask/hand", params={"phh": text})
    assert "<i>" not in response.text
    assert "&lt;i&gt;B may fold" in response.text


def test_a_trainee_walks_a_short_drill_and_nothing_is_stored(room, people):
    from playwright.sync_api import expect

    drill, streams = Drill("canberra", tuple(TOPICS), 5, 11), room.store.streams("")
    page = people.open("/drill?rulebook=canberra&topics=pots+limits+commission+hands+rulings&count=5&seed=11")
    page.get_by_role("link", name="Start").click()
    for index in range(drill.count):
        question, slips = drill.question(index), drill.topic(index) is TOPICS["hands"]
        for number, part in enumerate(question.parts):
            for typed in (wrong_answer if slips else right_answer)(part):
                if part.kind == "amount":
                    page.get_by_label(part.label, exact=True).fill(typed)
                else:
                    page.locator(f"[name=a{number}][value='{typed}']").check()
        room.now_ms += 13_000
        page.get_by_role("button", name="Check my answer").click()
        expect(page.locator(".marked h2")).to_have_text("Not right" if slips else "Right")
        expect(page.locator(".steps")).to_be_visible(visible=slips)
        if slips:
            expect(page.get_by_role("img", name="in the winning hand")).to_have_count(len(question.winning_cards))
        page.get_by_role("link", name=re.compile("Next question|See my result")).click()

    expect(page.locator(".headline dd")).to_have_text(["80%", "4 of 5", "1:05"])
    expect(page.locator(".missed")).to_contain_text("canberra 9.1")
    page.emulate_media(media="print")
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
    expect(page.get_by_text("Practice drill 11")).to_be_visible()
    assert room.store.streams("") == streams


def test_asking_shows_the_rulebooks_side_by_side_and_the_link_keeps_the_answer(people):
    from playwright.sync_api import expect

    page = people.open("/", DESKTOP)
    page.get_by_role("link", name="Ask the rulebook").click()
    page.get_by_role("link", name="A bet out of turn").click()
    nsw, wa = page.get_by_role("article", name="NSW"), page.get_by_role("article", name="WA")
    expect(wa).to_contain_text("WA is silent on this")
    assert nsw.bounding_box()["y"] == wa.bounding_box()["y"]
    page.get_by_label("Bet out of turn").fill("35")
    page.keyboard.press("Tab")
    expect(nsw).to_contain_text("the 35 stays in the pot")
    expect(nsw.get_by_role("link", name="nsw 26.5.3").first).to_have_attribute("href", "/rules/nsw/26.5.3")

    phone = people.open(page.get_by_label("A link to these rulings").input_value())
    expect(phone.get_by_role("article", name="Adelaide")).to_contain_text("the 35 stays in the pot")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_a_drill_has_a_qr_code_wherever_a_tablet_could_reach_it(ann):
    assert "A QR code" in ann.http.get(f"/drill?{LIMITS}", headers={"Host": "192.168.1.20"}).text
    assert "A QR code" not in ann.http.get(f"/drill?{LIMITS}").text
