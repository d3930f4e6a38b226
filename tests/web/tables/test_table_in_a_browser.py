import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.server import step

STAY_IN = re.compile(r"^(Check|Call|Bring in)")
KEEP_SOCKETS = """window.sockets = [];
WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };"""
HOLD_ANIMATIONS = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { animation-play-state: paused !important }");
  document.adoptedStyleSheets = [sheet];
}"""
OVERLAPS = """() => {
  const boxes = [...document.querySelectorAll(".plate, .hand .card, .board .card, .pot, .moves button, .dock input")]
    .map((part) => ({ part, owner: part.closest(".seat") ?? part, box: part.getBoundingClientRect() }));
  const apart = (a, b) => a.right <= b.left + 1 || a.bottom <= b.top + 1;
  const inside = (box) => box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
  const clash = (a) => boxes.some((b) => a.owner !== b.owner && !apart(a.box, b.box) && !apart(b.box, a.box));
  return boxes.filter((a) => !inside(a.box) || clash(a)).map(({ part }) => part.className + part.textContent);
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def sit(page, name, host=None):
    page.get_by_label("Your name").fill(name)
    button(page, "Ask for a seat" if host else "Sit down").click()
    if host:
        button(host, f"Approve {name}").click()
    expect(page.get_by_role("group", name=f"{name} (you)")).to_be_visible()


def start_a_game(room, people, rulebook, game):
    """Ann hosts from her phone and Bob joins from a desktop by the link that she sends."""
    ann = people.open("/")
    assert not ann.evaluate("isSecureContext")
    ann.get_by_role("link", name="Host a table").click()
    ann.get_by_label("Rulebook").select_option(label=rulebook)
    ann.get_by_label("Game", exact=True).select_option(label=game)
    expect(ann.get_by_label("Table name")).to_have_attribute("placeholder", game)
    button(ann, "Open the table").click()
    sit(ann, "Ann")
    button(ann, "Invite").click()
    button(ann, "Copy").click()
    expect(button(ann, "Copied")).to_be_visible()
    link = ann.get_by_label("The table's link").input_value()
    ann.keyboard.press("Escape")
    bob = people.open(link, DESKTOP)
    sit(bob, "Bob", host=ann)
    table = link.rpartition("/")[2]
    room.skip_pause(table)
    return table, [ann, bob]


def play_to_a_showdown(room, table, pages):
    watcher = room.visitor()
    while not (view := watcher.view(table))["hand"]["cards"]["over"]:
        hand = view["hand"]
        page = pages[[seat and seat["in_hand"] for seat in view["seats"]].index(hand["cards"]["turn"])]
        expect(page.locator("poker-table")).to_have_attribute("data-token", hand["token"])
        if button(page, "Stand pat").count():
            page.locator(".own .hand").get_by_role("button").nth(0).click()
            page.locator(".own .hand").get_by_role("button").nth(3).press("Space")
            button(page, "Discard 2").click()
        else:
            button(page, STAY_IN if button(page, STAY_IN).count() else re.compile("^Bet")).click()
        expect(page.locator("poker-table")).not_to_have_attribute("data-token", hand["token"])
    for page in pages:
        expect(page.locator(".results")).to_contain_text(re.compile(r"(Ann|Bob) wins \d+ with \w+"))
        expect(page.get_by_role("img", name="in the winning hand")).to_have_count(5)
    assert sum(seat["stack"] for seat in view["seats"] if seat) == 400


def test_two_people_play_manila_to_a_showdown(room, people):
    table, (ann, bob) = start_a_game(room, people, "Canberra", "Two-card Manila")
    expect(ann.get_by_role("group", name="Bob").get_by_role("img", name="hidden card")).to_have_count(2)
    play_to_a_showdown(room, table, [ann, bob])
    expect(bob.get_by_role("group", name="Board").get_by_role("img")).to_have_count(5)
    bob.get_by_role("link", name="front page").click()
    expect(bob.get_by_role("link", name="Two-card Manila")).to_be_visible()


def test_two_people_play_draw_poker_to_a_showdown(room, people):
    table, pages = start_a_game(room, people, "NSW", "Draw poker (blind)")
    play_to_a_showdown(room, table, pages)
    for name in ("Ann", "Bob"):
        expect(pages[1].get_by_role("log")).to_contain_text(f"{name} discards 2.")


def test_the_form_follows_the_rulebook_and_keeps_what_was_typed(people):
    page = people.open("/host")
    page.get_by_label("Blinds").fill("5/10")
    page.get_by_text("More options").click()
    page.get_by_label("Rulebook").focus()
    page.get_by_label("Rulebook").select_option(label="Christchurch")
    expect(page.get_by_label("Game", exact=True).get_by_role("option")).to_have_text(["Texas Hold'em", "Omaha"])
    expect(page.get_by_label("Straddles").get_by_role("option")).to_have_text(["None", "20"])
    expect(page.get_by_label("Blinds")).to_have_value("5/10")
    expect(page.get_by_label("Rulebook")).to_be_focused()


def test_a_typed_bet_outlasts_a_new_view_and_a_refusal_shows_its_clause(people, ann, bob, table):
    page = people.open(f"/t/{table}", cookies_of=bob)
    button(page, "Pot").click()
    expect(button(page, "Raise to 6")).to_be_visible()
    amount = page.get_by_role("textbox", name="Amount, from 4 to 200")
    amount.fill("3")
    ann.must(table, "add-computer")
    expect(page.get_by_role("group", name="Computer 3")).to_contain_text("Computer player")
    expect(amount).to_be_focused()
    amount.press("Enter")
    expect(page.locator(".toasts")).to_contain_text("nsw 8.8.6")
    expect(amount).to_be_focused()
    amount.press_sequentially("0")
    amount.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Bob raises to 30.")


def test_a_call_for_the_whole_stack_is_neither_where_nor_beside_where_check_was(people, ann, bob, table):
    bob.play(table, "call")
    page = people.open(f"/t/{table}", cookies_of=ann)
    check = button(page, "Check").bounding_box()
    ann.play(table, "raise", amount=6)
    bob.play(table, "raise", amount=200)
    assert button(page, "Call all-in 194").bounding_box()["y"] < check["y"] - 2 * check["height"]


def test_a_reload_and_a_restart_keep_the_hand_and_a_move_made_meanwhile(room, people, bob, table):
    page = people.open(f"/t/{table}", cookies_of=bob)
    cards = page.locator(".own .hand")
    held = cards.aria_snapshot()
    page.reload()
    assert cards.aria_snapshot() == held
    room.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    button(page, "Call 1").click()
    room.start()
    expect(page.get_by_role("log")).to_contain_text("Bob calls 1.")
    assert cards.aria_snapshot() == held
    people.errors[:] = [error for error in people.errors if not error.startswith("WebSocket connection")]


def test_a_command_whose_answer_was_lost_is_sent_again_under_its_id(people, ann):
    table = ann.open_table(blinds=[1, 2])
    ann.must(table, "sit", name="Ann", buy_in=200)
    page = people.open(f"/t/{table}", cookies_of=ann)
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.reload()
    button(page, "Seats").click()
    page.get_by_label("Play chips to buy").fill("50")
    # A change of network drops the connection at once, before the answer can come.
    button(page, "Buy chips").evaluate("buy => { buy.click(); dispatchEvent(new Event('online')); }")
    expect(page.get_by_label("Play chips to buy")).to_be_empty()
    buys = [frame for frame in sent if '"buy"' in frame]
    assert buys == [buys[0]] * 2
    assert ann.view(table)["seats"][0]["stack"] == 250


def test_a_connection_that_dies_in_silence_is_replaced_within_three_seconds(people, bob, table):
    page = people.open("/", cookies_of=bob)
    page.clock.install()
    page.add_init_script(KEEP_SOCKETS)
    page.goto(f"/t/{table}")
    expect(button(page, "Fold")).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.9)
    page.evaluate("() => { for (const socket of sockets.splice(0)) socket.onmessage = null; }")
    page.clock.run_for(2900)
    assert page.evaluate("sockets.length") == 1


def test_moves_chosen_in_advance_are_made_and_keys_make_the_rest(people, ann, bob, table):
    page = people.open(f"/t/{table}", cookies_of=ann)
    page.get_by_role("checkbox", name="Check or fold").click()
    bob.play(table, "call")
    expect(page.get_by_role("log")).to_contain_text("Ann checks.")
    expect(button(page, "Bet 2")).to_be_visible()
    for key in ("r", "7", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("Ann bets 7.")
    bob.play(table, "fold")
    button(page, "Show my cards").click()
    expect(page.get_by_role("log")).to_contain_text("Ann shows")


def test_a_tap_meant_for_the_old_price_does_not_choose_the_new_one(room, people):
    players = [room.visitor() for _ in range(4)]
    table = players[0].open_table(4, blinds=[1, 2])
    for number, player in enumerate(players):
        player.must(table, "sit", name=f"P{number}", buy_in=200)
    room.skip_pause(table)
    by_turn = {player.view(table)["hand"]["cards"]["viewer"]: player for player in players}
    first = players[0].view(table)["hand"]["cards"]["turn"]
    page = people.open(f"/t/{table}", cookies_of=by_turn[(first + 2) % 4])
    old = page.get_by_role("checkbox", name="Call 1", exact=True).bounding_box()
    page.evaluate(HOLD_ANIMATIONS)

    by_turn[first].play(table, "raise", amount=60)
    new = page.get_by_role("checkbox", name="Call 59")
    expect(new).to_be_visible()
    page.mouse.click(old["x"] + 20, old["y"] + 10)
    expect(new).not_to_be_checked()
    new.evaluate("it => it.getAnimations().forEach((animation) => animation.finish())")
    page.mouse.click(old["x"] + 20, old["y"] + 10)
    expect(new).to_be_checked()


def test_asking_for_a_seat_under_a_seated_name_leads_to_that_seat(people, ann, table):
    ann.must(table, "require-approval", on=True)
    host, laptop = people.open(f"/t/{table}", cookies_of=ann), people.open(f"/t/{table}")
    laptop.get_by_label("Your name").fill("bob")
    button(laptop, "Ask for a seat").click()
    expect(host.locator(".prompts")).to_contain_text("Somebody of that name is already seated.")
    button(laptop, "That is me").click()
    expect(host.locator(".prompts")).to_contain_text("Another device asks to take over Bob's seat.")
    assert [request["kind"] for request in ann.view(table)["requests"]] == ["device"]


def test_a_fold_that_gives_up_a_free_card_takes_a_second_press(people, ann, bob, table):
    bob.play(table, "call")
    page = people.open(f"/t/{table}", cookies_of=ann)
    button(page, "Fold").click()
    expect(button(page, "Fold anyway")).to_be_visible()
    assert ann.view(table)["hand"]["cards"]["options"]
    page.keyboard.press("f")
    expect(page.get_by_role("log")).to_contain_text("Ann folds.")


def test_keys_leave_the_chat_pick_a_size_and_bet_it(people, ann, bob, table):
    bob.play(table, "call")
    ann.play(table, "check")
    page = people.open(f"/t/{table}", DESKTOP, cookies_of=ann)
    expect(page.get_by_role("status").filter(has_text="Your turn")).to_contain_text("The board is")
    page.keyboard.press("t")
    expect(page.get_by_role("textbox", name="Message")).to_be_focused()
    for key in ("Escape", "4", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("log")).to_contain_text("Ann bets 4.")


def test_the_last_hand_is_explained_in_two_presses_once_the_next_has_begun(room, people, bob, table):
    bob.play(table, "fold")
    room.skip_pause(table)
    page = people.open(f"/t/{table}", cookies_of=bob)
    button(page, "More").click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Replay the last hand").click()
    expect(opened.value.get_by_text("You lost 1")).to_be_in_viewport(ratio=1)


def test_a_double_tap_does_not_check_the_next_street_too(people, ann, bob, table):
    bob.play(table, "call")
    page = people.open(f"/t/{table}", cookies_of=ann)
    button(page, "Check").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(button(page, "Bet 2")).to_be_visible()
    button(page, "Bet 2").click()
    expect(page.get_by_role("log")).to_contain_text("Ann bets 2.")


def test_the_choice_of_two_colours_is_remembered(people, table):
    page = people.open(f"/t/{table}")
    button(page, "More").click()
    page.get_by_role("switch", name="Four-colour cards").click()
    page.reload()
    expect(page.locator("poker-table")).to_have_css("--clubs", "#15181a")


def test_the_host_is_told_of_a_latecomer_to_a_full_table(people, ann, bob):
    table = ann.open_table(seats=2, rulebook="nsw", blinds=[1, 2])
    ann.must(table, "sit", name="Ann", buy_in=200)
    bob.must(table, "sit", name="Bob", buy_in=200)
    host, latecomer = people.open(f"/t/{table}", cookies_of=ann), people.open(f"/t/{table}")
    host.get_by_role("button", name="Add a seat (1 watching)").click()
    expect(latecomer.get_by_label("Your name")).to_be_visible()


def test_names_stay_text(room, people):
    ann = people.open("/host?name=<i>y</i>")
    button(ann, "Open the table").click()
    sit(ann, "<b>x</b>")
    button(ann, "Add a computer").click()
    expect(ann.get_by_text("about to be dealt")).to_be_visible()
    room.skip_pause(ann.url.rpartition("/")[2])
    expect(ann.get_by_role("log")).to_contain_text("<b>x</b> posts a blind")
    expect(ann.get_by_role("heading", level=1)).to_have_text("<i>y</i>")


def test_the_seats_dialog_straddles_sits_out_removes_and_leaves(people, ann):
    table = ann.open_table(seats=3, blinds=[1, 2], straddles=[4])
    ann.must(table, "sit", name="Ann", buy_in=200)
    page = people.open(f"/t/{table}", cookies_of=ann)
    button(page, "Seats").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("switch", name="Straddle").click()
    expect(dialog.get_by_role("switch", name="Straddle")).to_be_checked()
    for name in ("Sit out", "Sit in", "Add a computer player"):
        button(dialog, name).click()
    dialog.get_by_text("Computer 2").click()
    for name in ("Remove: Computer 2", "Leave the table"):
        button(dialog, name).click()
    expect(dialog).to_contain_text("Nobody is seated")


def test_amounts_are_read_exactly_or_not_at_all(people):
    typed = {"12": 1200, "12.5": 1250, "12,50": 1250, "1,250": 125_000, "$0.07": 7, "1.000": None, "1e3": None}
    typed |= {"": None, ".": None, "-5": None, "1,2,3": None, "0.001": None}
    read = "texts => import('/static/js/amounts.js').then(({ parseChips }) => texts.map((text) => parseChips(text, 2)))"
    assert people.open("/").evaluate(read, list(typed)) == list(typed.values())


@pytest.mark.parametrize(
    ("seats", "street", "sign"),
    [
        (11, "fifth card", {"rulebook": "nsw", "game": "two-card-manila", "blinds": [1, 2]}),
        (6, "river", {"game": "six-card-omaha", "blinds": [1, 2]}),
        (8, "seventh street", {"rulebook": "nsw", "game": "seven-card-stud", "ante": 1, "bring_in": 2}),
    ],
)
def test_a_full_table_fits_the_screen_with_nothing_overlapping(room, people, seats, street, sign):
    players = [room.visitor() for _ in range(seats)]
    table = players[0].open_table(seats, **sign)
    for player in players:
        player.must(table, "sit", name="Wolfgang Amadeus Mozart", buy_in=100_000)
    while (cards := step(room, table, players)["hand"]["cards"])["street"] != street or not cards["options"]:
        pass
    page = people.open(f"/t/{table}", cookies_of=players[0])
    expect(button(page, "Check")).to_be_visible()
    for size in (PHONE, {"width": 360, "height": 640}, {"width": 768, "height": 1024}, DESKTOP):
        page.set_viewport_size(size)
        assert page.evaluate(OVERLAPS) == [], size
        widths = [page.locator(f"{part} .card").last.bounding_box()["width"] for part in (".board", ".left")]
        assert widths[0] >= 0.9 * widths[1], size  # even stud's one shared card, between two rows of seven
