"""A private online game, from the invitation to the settling up, in several browsers at once."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from floorcall.room.ledger import PLAY_CHIPS
from floorcall.room.online import commands as c
from tests.support.browser import DESKTOP, PHONE
from tests.support.friends import Friend, Game

RESULTS = {"Ann": 430, "Bo": 210, "Flo": 95, "Gus": 15, "Hal": -40, "Ivy": -110, "Ed": -150, "Di": -200, "Cy": -250}
FITS = (
    "() => document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth"
)
COUNT_NOTES = """() => {
  const start = OscillatorNode.prototype.start;
  window.notes = 0;
  OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
}"""
GO_SILENT = """() => new Promise((done) => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function () {
    WebSocket.prototype.send = send;
    this.onmessage = null;
    this.send = () => {};
    done();
  };
})"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def through(page, dialog, *presses):
    button(page.get_by_role("navigation"), re.compile(f"^{dialog}")).click()
    for name in presses:
        button(page.get_by_role("dialog").last, name).click()


def close(page):
    button(page.get_by_role("dialog"), "Close").click()


class Night:
    def __init__(self, room, people):
        self.room, self.people = room, people
        self.friends = {
            name: Friend(room, name) for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
        }

    def browser_of(self, name, viewport=PHONE):
        return self.people.open(self.link, viewport, cookies_of=self.friends[name].visitor)

    def caught_up(self, page):
        expect(page.locator("poker-table")).to_have_attribute("data-token", self.game.view().hand.token)

    def press(self, page, name):
        self.caught_up(page)
        token = self.game.view().hand.token
        button(page, name).click()
        expect(page.locator("poker-table")).not_to_have_attribute("data-token", token)

    def approve(self, page, name):
        request = page.locator(".prompts .ask", has_text=name)
        button(request, f"Approve {name}").click()
        expect(request).to_have_count(0)

    def open_the_table(self):
        self.ann = ann = self.people.open("/host", DESKTOP, cookies_of=self.friends["Ann"].visitor)
        ann.get_by_label("Rulebook").select_option(label="Christchurch")
        ann.get_by_text("More options").click()
        expect(ann.get_by_label("Game", exact=True).get_by_role("option")).to_have_count(2)
        for label, choice in {"Time for a turn": "30 seconds", "Straddles": "4"}.items():
            ann.get_by_label(label, exact=True).select_option(label=choice)
            expect(ann.locator("live-form")).not_to_have_attribute("aria-busy", "true")
        ann.get_by_label("Run an all-in").select_option(label="Up to 2 times")
        button(ann, "Open the table").click()
        ann.get_by_label("Your name").fill("Ann")
        button(ann, "Sit down").click()
        through(ann, "Invite")
        expect(ann.get_by_role("dialog")).to_contain_text("Only people on the same network")
        expect(ann.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
        self.link = ann.get_by_label("The table's link").input_value()
        close(ann)
        self.game = Game(self.room, self.link.rpartition("/")[2], self.friends.values())

    def let_friends_in(self):
        game, ann = self.game, self.ann
        self.cy, self.di, self.stranger = self.browser_of("Cy"), self.browser_of("Di"), self.people.open(self.link)
        for page, name, seat in ((self.di, "Di", 4), (self.stranger, "Zed", 8), (self.cy, "Cy", 3)):
            button(page, f"Choose seat {seat}").click()
            page.get_by_label("Your name").fill(name)
            expect(page.get_by_label("Play chips")).to_have_value("200")
            button(page, "Ask for a seat").click()
            expect(page.locator(".dock")).to_contain_text("Waiting for the host")
        self.approve(ann, "Di")
        button(ann, "Turn away Zed").click()
        expect(self.stranger.locator(".dock")).to_contain_text("turned away")
        self.approve(ann, "Cy")
        for name in ("Bo", "Ed", "Flo", "Gus", "Hal"):
            game.do(name, c.Sit(name, 200))
            self.approve(ann, name)
        assert [seat and seat.name for seat in game.view().seats] == list(self.friends)[:8]
        expect(ann.locator(".felt")).to_contain_text("1 watching")

    def straddle_top_up_and_run_it_twice(self):
        game, cy, di = self.game, self.cy, self.di
        straddle = di.get_by_role("checkbox", name="Straddle 4 next hand")
        straddle.click()
        expect(straddle).to_be_checked()
        cy.evaluate(COUNT_NOTES)
        game.move_on()

        through(cy, "Seats")
        cy.get_by_label("Play chips to buy").fill("200")
        button(cy, "Ask for chips").click()
        close(cy)
        self.approve(self.ann, "Cy")
        for name in ("Di", "Ed"):
            game.do(name, c.Buy(200))
            self.approve(self.ann, name)
        expect(self.stranger.get_by_role("log")).to_contain_text(
            "Ed buys 200, to play from the next hand. christchurch 7"
        )
        assert [game.seat(name).stack for name in ("Cy", "Di", "Ed")] == [198, 196, 200]

        game.fold_to("Cy")
        expect(button(cy, "Raise to 8")).to_be_visible()
        expect(cy).to_have_title(re.compile("^Your turn"))
        expect(cy.get_by_role("status").filter(has_text="Your turn")).to_contain_text(
            re.compile("You hold .+ of .+ 2 to call")
        )
        expect(cy.locator(".holding")).to_contain_text("Your hand")
        assert cy.evaluate("notes") > 0
        assert cy.evaluate(FITS)
        for size, raise_to in (("Pot", 13), ("½ pot", 8), ("¾ pot", 10), ("Min", 8)):
            button(cy, size).click()
            expect(button(cy, f"Raise to {raise_to}")).to_be_visible()
        call = button(cy, "Call 2").bounding_box()
        button(cy, "All-in").click()
        all_in = button(cy, "All-in 200").bounding_box()
        assert call["y"] - all_in["y"] > 2 * all_in["height"]
        self.press(cy, "All-in 200")
        self.press(di, "Call all-in 196")
        for _ in range(2):
            self.press({"Cy": cy, "Di": di}[game.to_act()], "Twice")
        game.play_out()
        awards = game.view().hand.cards.awards
        assert [sum(award.amount for award in awards if award.board == board) for board in (0, 1)] == [201, 200]
        expect(cy.get_by_role("group", name="Board 2")).to_be_visible()
        assert game.seat("Cy").stack + game.seat("Di").stack == 801

    def be_overtaken_by_the_price(self):
        game, di = self.game, self.di
        game.move_on()
        game.play("raise", 8)
        di.get_by_role("checkbox", name="Call 6").click()
        expect(di.get_by_role("checkbox", name="Call 6")).to_be_checked()
        old = game.view().hand.token
        game.play("raise", 60)
        expect(di.get_by_role("checkbox", name="Call 58")).not_to_be_checked()
        game.fold_to("Di")
        late = self.friends["Di"].visitor.send(game.table, "play", token=old, move="call")
        assert late.json()["code"] == "stale"
        self.caught_up(di)
        button(di, "Call 58").dblclick()
        expect(di.get_by_role("log")).to_contain_text("Di calls 58.")
        assert game.to_act() == "Ed"

    def lose_the_network_and_run_out_of_time(self):
        game, di = self.game, self.di
        cards = di.locator(".own .hand").aria_snapshot()
        di.evaluate(GO_SILENT)
        game.play("fold")
        expect(button(di, "Check")).to_be_visible()
        assert di.locator(".own .hand").aria_snapshot() == cards

        began = self.room.now_ms
        game.move_on()
        expect(di.locator(".holding")).to_contain_text("on your time bank")
        while game.to_act() == "Di":
            game.move_on()
        assert self.room.now_ms - began == 60_000
        expect(di.get_by_role("log")).to_contain_text("Di checks.")
        game.play("raise", 2)
        game.move_on()
        expect(di.get_by_role("log")).to_contain_text("Di folds.")
        button(di, "Sit in").click()
        expect(button(di, "Sit in")).to_have_count(0)

    def hand_a_seat_to_a_laptop(self):
        game, ann, phone = self.game, self.ann, self.cy
        through(ann, "Seats")
        ann.locator("summary", has_text="Di").click()
        button(ann, "Make co-host: Di").click()
        expect(button(ann, "End co-host: Di")).to_be_visible()
        close(ann)

        stack = game.seat("Cy").stack
        phone.close()
        laptop = Friend(self.room, "Cy")
        self.friends["Cy"] = game.friends["Cy"] = laptop
        self.cy = self.browser_of("Cy", DESKTOP)
        button(self.cy, "Already seated?").click()
        button(self.cy, "This is me: Cy").click()
        self.approve(ann, "Cy")
        expect(self.cy.get_by_role("group", name="Cy (you)")).to_contain_text(str(stack))
        assert [(line.bought, line.chips) for line in game.view().standings if line.name == "Cy"] == [(400, stack)]

    def restart_on_the_turn(self):
        game, room, di = self.game, self.room, self.di
        game.move_on()
        game.fold_to("Di")
        self.caught_up(di)
        di.get_by_role("textbox", name="Amount").fill("90")
        di.set_viewport_size({"width": 360, "height": 400})  # as a keyboard leaves it
        expect(button(di, "Raise to 90")).to_be_in_viewport(ratio=1)
        di.set_viewport_size(PHONE)
        self.press(di, "Raise to 90")
        for move in ("call", "check", "check"):
            game.play(move)
        before = game.view("Di")
        assert (before.hand.cards.street, before.hand.cards.pot) == ("turn", 180)

        room.stop()
        expect(di.get_by_text("Reconnecting")).to_be_visible()
        room.now_ms += 300_000
        room.start()
        expect(di.get_by_text("Reconnecting")).to_have_count(0)
        assert game.view("Di").hand == before.hand
        assert room.call(room.service.online.view(game.table, None)).remaining_ms >= 30_000
        di.locator("body").press("c")
        expect(di.locator("poker-table")).not_to_have_attribute("data-token", before.hand.token)
        game.play_out("check")
        assert sum(seat.stack for seat in game.view().seats if seat) == 2200

    def check_the_deal_and_replay_the_hand(self):
        game, di = self.game, self.di
        self.caught_up(di)
        with di.expect_popup() as opened:
            di.locator(".dock").get_by_role("link", name=re.compile("Why did I lose|Replay")).click()
        expect(opened.value.get_by_role("link", name=re.compile(r"^(christchurch|standard) ")).first).to_be_attached()
        opened.value.close()
        self.caught_up(self.stranger)
        shown = sum(card.up for player in game.view().hand.cards.players for card in player.cards)
        expect(self.stranger.locator(".hand .card:not(.back)")).to_have_count(shown)
        button(di, "Deal: all is well").click()
        expect(di.get_by_role("dialog")).to_contain_text("Whoever runs the server can see every card")
        close(di)

    def admit_a_ninth_without_the_host(self):
        self.ann.goto("/")
        through(self.di, "Seats", "Add a seat", "Close")
        expect(self.di.locator(".seat")).to_have_count(9)
        self.game.do("Ivy", c.Sit("Ivy", 200))
        self.approve(self.di, "Ivy")
        self.ann.goto(self.link)

    def add_take_off_and_mute(self):
        ann, cy = self.ann, self.cy
        through(ann, "Seats")
        ann.locator("summary", has_text="Cy").click()
        for press, words in (("Add", "Ann adds 50 for Cy."), ("Take off", "Ann takes 50 off Cy's stack.")):
            expect(ann.get_by_label("Chips for Cy")).to_be_empty()
            ann.get_by_label("Chips for Cy").fill("50")
            button(ann, press).click()
            expect(self.stranger.get_by_role("log")).to_contain_text(words)
        cy.get_by_role("textbox", name="Message").fill("<b>rigged</b>")
        cy.keyboard.press("Enter")
        expect(cy.get_by_role("region", name="Messages")).to_contain_text("Cy <b>rigged</b>")
        button(ann, "Mute: Cy").click()
        expect(cy.get_by_text("The host has muted you.")).to_be_visible()
        expect(button(ann, "Remove: Cy")).to_be_visible()
        close(ann)

    def propose(self, choices):
        ann = self.ann
        through(ann, "More", "Change the game")
        for label, choice in choices.items():
            ann.get_by_role("combobox", name=label, exact=True).select_option(label=choice)
            expect(ann.locator("live-form")).not_to_have_attribute("aria-busy", "true")
        button(ann, "Propose it to the table").click()
        button(self.di, "Agree").click()
        expect(button(self.di, "Agree")).to_have_count(0)
        number = self.game.view().proposal.number
        for name in self.friends.keys() - {"Ann", "Di"}:
            self.game.do(name, c.Agree(number))

    def pause_then_play_a_lap_of_each(self):
        game, di = self.game, self.di
        through(self.ann, "More", "Pause", "Close")
        expect(di.locator(".strip")).to_contain_text("Paused")
        assert self.room.call(self.room.service.online.view(game.table, None)).remaining_ms is None
        self.room.now_ms += 600_000
        mixed = {"Second game": "Two-card Manila", "Third game": "Seven-card stud"}
        self.cy.close()
        self.stranger.close()
        self.propose({"Rulebook": "NSW", "Game": "Crazy Pineapple"} | mixed)
        button(self.ann, "Resume").click()
        expect(di.locator(".strip")).not_to_contain_text("Paused")
        self.ann.goto("/")  # these hands go faster than people play, so few browsers are made to keep up

        for name, deck, dealt_in, reminder in (
            ("crazy-pineapple", 52, 9, "Throw one away after the betting on the flop."),
            ("two-card-manila", 32, 9, "A flush beats a full house."),
            ("seven-card-stud", 52, 8, "Two cards down, four up"),
        ):
            for _ in range(9):
                game.move_on()
                view = game.view()
                assert (view.sign.game, view.sign.deck, len(view.hand.cards.players)) == (name, deck, dealt_in)
                assert (view.seats[view.button].in_hand is None) == (dealt_in == 8)
                game.play_out("fold", "bring-in", "check", "call")
                self.caught_up(di)
            expect(di.get_by_role("log")).to_contain_text(reminder)
            assert di.evaluate(FITS)

    def settle_up(self):
        game, ann = self.game, self.ann
        ann.goto(self.link)
        self.propose({"Game": "Texas Hold'em"})
        for page in (ann, self.di):
            page.goto("/")
        game.come_close_to(RESULTS, "Ann")
        for hands_after, name in zip(range(7, -1, -1), list(RESULTS)[1:], strict=True):
            if hands_after == 2:
                for page in (ann, self.di):
                    page.goto(self.link)
                through(ann, "More", "Last 3 hands", "Close")
                expect(self.di.locator(".strip")).to_contain_text("3 more hands tonight")
            game.settle(name, RESULTS, "Ann", hands_after)
        game.move_on()

        expect(ann.get_by_role("row", name="Total")).to_have_text("Total2,4002,4000")
        button(ann, "Copy the summary").click()
        close(ann)
        ann.get_by_role("textbox", name="Message").press("Control+v")
        button(ann, "Send").click()
        with self.di.expect_download() as saved:
            self.di.get_by_role("link", name="Download my hands").click()
        close(self.di)
        through(self.di, "Chat")
        expect(self.di.get_by_role("region", name="Messages")).to_contain_text(
            " ".join(f"{name} {net:+}" for name, net in RESULTS.items())
        )
        assert not any(self.room.store.balances(PLAY_CHIPS).values())
        first = tomllib.loads(saved.value.path().read_text())["1"]
        dealt = [action.split()[-1] for action in first["actions"] if action.startswith("d dh")]
        assert [name for name, cards in zip(first["players"], dealt, strict=True) if "?" not in cards] == ["Cy", "Di"]

    def come_back_next_week(self):
        self.room.now_ms += 7 * 24 * 3_600_000
        for page, press in ((self.ann, "Sit down"), (self.di, "Sit down")):
            page.goto(self.link)
            button(page, press).click()
            expect(page.get_by_role("group", name="(you)")).to_be_visible()
        self.game.move_on()
        expect(self.di.locator(".own .hand .card")).to_have_count(2)
        assert {(line.name, line.bought) for line in self.game.view().standings} == {("Ann", 200), ("Di", 200)}


@pytest.mark.clause("christchurch 36")
@pytest.mark.clause("christchurch 37")
@pytest.mark.clause("nsw 9.3")
def test_a_night_among_friends(room, people):
    night = Night(room, people)
    night.open_the_table()
    night.let_friends_in()
    night.straddle_top_up_and_run_it_twice()
    night.be_overtaken_by_the_price()
    night.lose_the_network_and_run_out_of_time()
    night.hand_a_seat_to_a_laptop()
    night.restart_on_the_turn()
    night.check_the_deal_and_replay_the_hand()
    night.admit_a_ninth_without_the_host()
    night.add_take_off_and_mute()
    night.pause_then_play_a_lap_of_each()
    night.settle_up()
    night.come_back_next_week()
    people.errors[:] = [error for error in people.errors if not error.startswith("WebSocket connection")]
