import html
import io
import json
import re
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from floorcall.web.guards import MOST_UPLOAD_BYTES
from floorcall.web.hands import audit, audit_pages
from tests.support import logs
from tests.support.browser import PHONE
from tests.support.command_line import floorcall
from tests.support.pages import words
from tests.support.server import PATIENCE, Room

FREE = logs.ACES_WIN.replace("$57", "$60").replace("Rake $3", "Rake $0")
CLEAN = logs.stars(FREE, number=71)
DEAR = logs.stars(
    f"{logs.BLINDS}; Cy: folds; Ann: folds; Bo collected $9 from pot; *** SUMMARY ***; Total pot $10 | Rake $1",
    number=72,
)
SHORT_RAISE = logs.stars(FREE.replace("raises $20 to $30", "raises $2 to $12"), number=73)
BAD_CARD = logs.stars(FREE.replace("[Th 8c 3d];", "[Th 8x 3d];"), number=74)
NIGHT = CLEAN + DEAR + SHORT_RAISE + BAD_CARD


def zipped(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def send(visitor, *files, to="/audit", **typed):
    return visitor.http.post(to, files=[("files", file) for file in files], data={"rulebook": "nsw"} | typed)


def replay_in(response):
    return json.loads(html.unescape(re.search(r"data-replay='(.*?)'", response.text)[1]))


def test_the_report_is_the_commands_and_stores_nothing(room, ann, tmp_path):
    (file := tmp_path / "night.txt").write_text(NIGHT)
    printed = floorcall("replay", "--rulebook", "nsw", "--json", file).stdout.splitlines()
    findings = [finding for line in printed for finding in json.loads(line)["findings"]]
    events = room.store.count_events("")
    response = send(ann, ("night.txt", NIGHT))
    said = words(response)
    assert "Hands 4 Refused 1 Paid differently 1 Unreadable 1" in said
    assert "1 USD taken, 0 USD allowed" in said
    assert {finding["kind"] for finding in findings} == {"refused", "commission"}
    for finding in findings:
        assert f"{finding['message']} {finding['clause']}" in said
    assert re.search(r"Hand 74 night.txt , line \d+ Unreadable Line \d+.*'8x'", said)
    assert {ann.http.get(link).status_code for link in re.findall(r'class="clause" href="(.*?)"', response.text)} == {
        200
    }
    assert room.store.count_events("") == events


def test_every_format_is_read_from_files_a_zip_file_and_pasted_text(ann):
    bundle = zipped(log=logs.now_log(), notes="Bring ice.")
    said = words(send(ann, ("a.zip", bundle), ("b", logs.ohh().encode("utf-16")), text=CLEAN, rulebook=""))
    assert "Hands 3 Refused 0" in said
    assert "a.zip/notes: It holds no hand" in said
    assert "Pasted text , line 1" in said


def test_names_of_files_and_players_stay_text(ann):
    hand, name = DEAR.replace("Ann", "<zz>'Ann"), "<zz>.txt"
    report = send(ann, (name, hand), ("<zz>.zip", zipped(**{name: "?"})))
    replay = send(ann, (name, hand), to="/audit/hand", member=0, index=1)
    assert "&lt;zz&gt;.txt" in report.text
    assert "<zz>" not in report.text + replay.text
    assert "<zz>'Ann" in replay_in(replay)["names"]


def test_a_server_that_never_saw_the_report_steps_through_a_hand(tmp_path):
    with Room(tmp_path) as another:
        bundle = zipped(first=CLEAN, second=CLEAN + SHORT_RAISE)
        response = send(another.visitor(), ("a.zip", bundle), to="/audit/hand", member=1, index=2)
    assert "is refused" in replay_in(response)["frames"][-1]["said"][0]["text"]


def test_a_hand_that_the_rulebook_would_not_deal_is_shown_as_played(ann):
    hand = 'variant = "FB"\nblinds_or_straddles = [1, 2, 0]\nsmall_bet = 2\nbig_bet = 4\n'
    hand += 'starting_stacks = [50, 50, 50]\nactions = ["d dh p1 As2d3c4h"]'
    response = send(ann, to="/audit/hand", text=hand, member=0, index=1)
    assert "shown as it was played" in response.text
    assert "The file stops here" in replay_in(response)["frames"][-1]["said"][0]["text"]


@pytest.mark.parametrize("format", ["phh", "pokerstars"])
def test_a_conversion_reads_back_and_reports_what_it_left_out(ann, format):
    whole = send(ann, ("log.csv", logs.now_log()), to="/audit/converted", format=format)
    assert logs.nets(whole.text) == {"Ann": 30, "Bo": -30}
    part = zipfile.ZipFile(io.BytesIO(send(ann, ("n.txt", NIGHT), to="/audit/converted", format=format).content))
    hands, left_out = (part.read(name).decode() for name in part.namelist())
    assert len(logs.audited(hands)) == 2
    assert re.findall(r"n.txt, line \d+: hand (\d) is left out", left_out) == ["3", "4"]


@pytest.mark.parametrize(
    ("to", "typed", "cause"),
    [
        ("/audit", {"text": " "}, "Choose a file"),
        ("/audit", {"text": CLEAN, "rulebook": "../nsw.toml"}, "There is no rulebook"),
        ("/audit/hand", {"text": CLEAN, "member": 0, "index": 2}, "no such hand"),
        ("/audit/hand", {"text": CLEAN, "member": 0, "index": 0}, "no such hand"),
        ("/audit/converted", {"text": BAD_CARD, "format": "phh"}, "No hand can be written"),
        ("/audit/converted", {"text": CLEAN, "format": "pdf"}, "Choose PHH"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_pasted(ann, to, typed, cause):
    response = send(ann, to=to, **typed)
    assert 400 <= response.status_code < 500
    assert cause in words(response)
    assert typed["text"] in html.unescape(response.text)


def test_each_limit_is_stated_when_it_is_met(ann, monkeypatch):
    assert "at most 3 MB" in words(send(ann, ("big", b" " * MOST_UPLOAD_BYTES)))
    assert "in 500 files" in words(send(ann, *[("hand", "")] * 501))
    assert "once unzipped" in words(send(ann, ("a.zip", zipped(big=b" " * 33 * 2**20))))
    endless = logs.stars(FREE.replace(logs.CHECKS, "; ".join([logs.CHECKS] * 150), 1))
    assert "at most 300 actions" in words(send(ann, to="/audit/hand", text=endless, member=0, index=1))
    monkeypatch.setattr(audit, "MOST_UPLOADED_HANDS", 3)
    assert "Only the first 3 hands" in words(send(ann, ("a", CLEAN * 2), ("b", CLEAN * 2)))
    monkeypatch.setattr(audit, "MOST_SECONDS", 0)
    assert "seconds was reached after hand 1" in words(send(ann, ("a", NIGHT)))


def test_tables_play_on_during_an_audit_and_its_sender_gets_one_at_a_time(ann, bob, table, monkeypatch):
    begun, released = threading.Event(), threading.Event()

    def slow(*arguments):
        begun.set()
        released.wait(PATIENCE)
        return audit.report_on(*arguments)

    monkeypatch.setattr(audit_pages, "report_on", slow)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(send, ann, text=CLEAN)
        assert begun.wait(PATIENCE)
        bob.play(table, "fold")
        second = send(bob, text=CLEAN)
        released.set()
    assert (first.result().status_code, second.status_code, send(bob, text=CLEAN).status_code) == (200, 503, 200)


def test_a_visitor_drops_a_file_filters_it_steps_through_a_hand_and_saves_it(people):
    page = people.open("/")
    page.get_by_role("link", name="Audit hand histories").click()
    page.wait_for_load_state()
    dropped = page.evaluate_handle(
        "text => { const held = new DataTransfer(); held.items.add(new File([text], 'night.txt')); return held; }",
        NIGHT,
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    hands = page.get_by_role("heading", level=3)
    expect(hands).to_have_count(4)
    page.get_by_label("Rulebook", exact=True).select_option("nsw")
    expect(page.locator("#report")).to_contain_text("Charged differently")
    page.get_by_label("Only the hands that differ").check()
    expect(hands).to_have_text(["Hand 72", "Hand 73", "Hand 74"])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    for hand, ending in (("72", "Bo wins"), ("73", "is refused")):
        page.get_by_role("button", name=f"Replay hand {hand}").click()
        replayer = page.get_by_role("dialog", name=f"Hand {hand}")
        expect(replayer.get_by_role("slider")).to_have_value("0")
        replayer.get_by_role("button", name="Last step").click()
        expect(replayer.locator(".said")).to_contain_text(ending)
        page.keyboard.press("Escape")

    with page.expect_download() as saving:
        page.get_by_role("button", name="Save as PHH").click()
    assert zipfile.ZipFile(saving.value.path()).namelist() == ["hands.phhs", "left-out.txt"]
    page.set_input_files("#files", {"name": "big", "mimeType": "text/plain", "buffer": b" " * (MOST_UPLOAD_BYTES + 1)})
    expect(page.get_by_role("alert")).to_contain_text("at most 3 MB")
