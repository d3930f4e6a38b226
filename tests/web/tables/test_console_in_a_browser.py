import pytest
from playwright.sync_api import expect

from floorcall.room.ledger import MONEY
from floorcall.room.live import commands as c
from tests.support.browser import PHONE
from tests.support.console import Console, sign_in
from tests.support.desk import Desk

PLAYERS = {"Ann": "", "Bo": "200", "<i>Cy</i>": ""}


def commission_taken(room):
    return sum(room.store.balances(MONEY, "house/commission/").values())


@pytest.fixture
def console(room, people):
    console = Console(sign_in(room, people, "dealer"))
    console.open_table(PLAYERS, rulebook="NSW", game="Texas Hold'em", name="Table 2", percent="10", cap="15")
    console.tap("Start hand")
    return console


@pytest.mark.clause("nsw 26.31")
def test_a_dealer_takes_a_hand_through_an_early_turn_card_to_its_winner(room, console):
    page = console.page
    rulings, controls = page.get_by_label("Rulings"), page.get_by_label("Controls")
    expect(controls).to_contain_text("<i>Cy</i> to act")
    console.tap("Fold", "Undo", "Call 2", "Call 1", "Check", "Enter the cards")
    console.pick("Kh 9d 4c")
    console.tap("Pot 6", "Call 6", "Something went wrong")
    expect(console.sheet).not_to_contain_text("Replacement cards")
    console.choose("The next cards were dealt before the betting was over")
    console.pick("Kh")
    expect(console.sheet.get_by_role("alert")).to_contain_text("The king of hearts has already been entered")
    console.pick("As")
    console.choose("Get the ruling")
    expect(rulings.get_by_role("listitem").first).to_have_text(
        "Set A♠ aside, leave the burn, and finish the betting. nsw 26.31"
    )

    console.tap("Fold")
    expect(controls).to_contain_text("Burn one, then deal the turn.")
    console.tap("Deal the turn", "Check", "Check")
    expect(controls).to_contain_text("Shuffle A♠ into the stub, and cut.")
    expect(controls).to_contain_text("No burn: deal the river.")
    console.tap("Deal the river", "Check", "Check", "Ann shows")
    expect(console.sheet).to_contain_text("First, enter the board")
    console.pick("2s As")
    expect(console.sheet).to_contain_text("Ann shows")
    console.pick("Ks Qs")
    console.tap("Bo shows")
    console.pick("Ad 9c")

    expect(rulings).to_contain_text("Bo wins 17 with two pair")
    expect(rulings).to_contain_text("Commission is 1: 10% of 18, rounded down.")
    expect(page.locator(".plays .card")).to_have_count(5)
    expect(console.seat("Bo")).to_contain_text("209")
    assert commission_taken(room) == 0
    console.tap("Start hand")
    expect(page.get_by_label("The table")).to_contain_text("Hand 2")
    assert commission_taken(room) == 100


def test_a_call_for_the_floor_reaches_a_supervisor_who_rules_and_closes_it(room, people, console):
    phone = sign_in(room, people, "supervisor", PHONE, "/staff/floor")
    expect(phone.get_by_text("No table is calling.")).to_be_visible()
    phone.evaluate("() => { window.notes = 0; OscillatorNode.prototype.start = () => window.notes++ }")
    phone.evaluate("() => { OscillatorNode.prototype.stop = () => {} }")
    phone.get_by_role("switch", name="Sound").click()
    heard = phone.evaluate("notes")

    console.tap("Something went wrong")
    console.choose("A player took advice", "Bo", "Call the floor")
    call = phone.get_by_role("article")
    expect(call).to_contain_text("Table 2")
    expect(call).to_contain_text("Hand 1, pre-flop, pot 3")
    expect(call.locator(".clause")).to_have_text("standard ruled-dead")
    assert phone.evaluate("notes") > heard
    assert phone.title().startswith("Floor call (1)")

    phone.get_by_role("link", name="Open the console").click()
    floor = Console(phone)
    phone.get_by_role("button", name="Rule on it").click()
    floor.choose("Rule the hand dead", "Get the ruling")
    expect(console.seat("Bo")).to_contain_text("Dead hand")
    phone.get_by_role("button", name="Close the call").click()
    expect(floor.sheet).to_contain_text("right to complain")
    floor.sheet.get_by_label("What was decided").fill("Took advice, so the hand is dead")
    floor.sheet.get_by_label("What was decided").press("Enter")
    expect(console.page.get_by_text("The floor has been called")).to_be_hidden()
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_double_tap_folds_one_player(console):
    fold = console.page.get_by_role("button", name="Fold", exact=True)
    fold.hover()
    fold.dblclick()
    expect(console.seat("<i>Cy</i>")).to_contain_text("Folded")
    console.tap("Call 1")
    expect(console.seat("Bo")).to_contain_text("To act")


def test_a_practice_table_is_filled_in_one_tap(room, people):
    console = Console(sign_in(room, people, "dealer"))
    console.page.get_by_role("link", name="Open a live table").click()
    console.page.get_by_label("Practice table").check()
    console.page.get_by_role("button", name="Open the table").click()
    console.tap("Fill every seat")
    expect(console.page.get_by_role("button", name="Check a deck")).to_be_visible()
    expect(console.page.locator(".empty-seat")).to_have_count(0)


def test_a_new_ruling_is_brought_into_view(console):
    page = console.page
    page.set_viewport_size({"width": 360, "height": 480})
    console.tap("Words and chips")
    page.get_by_label("The table").locator(".tile").last.evaluate("tile => tile.scrollIntoView()")
    console.choose("25", "Pushed 25")
    expect(page.get_by_role("heading", name="Ruling", exact=True)).to_be_in_viewport()


def test_the_console_tells_the_rooms_time_whatever_the_device_keeps(room, people):
    desk = Desk(room)
    desk.house("nsw", "Australia/Sydney")  # where it is 19:00
    table = desk.open(players="Ann Bo")
    desk.console(table).do(c.AnnounceClosing(20), by="supervisor")
    page = sign_in(room, people, "inspector")
    page.clock.set_fixed_time("2020-01-01T03:33:00Z")
    page.goto(f"/staff/live/{table}")
    expect(page.get_by_label("Rulings")).to_contain_text("The table closes at 19:20")


def test_counting_a_stack_before_closing_leads_back_to_the_closing(room, people):
    console = Console(sign_in(room, people, "dealer"))
    console.open_table({"Ann": "", "Bo": ""})
    console.tap("More")
    console.choose("Close the table")
    for name in ("Ann", "Bo"):
        console.choose(name)
        console.sheet.get_by_label("Chips").fill("150")
        console.choose("Set the stack")
        expect(console.sheet.get_by_role("heading")).to_have_text("Close the table")
        expect(console.seat(name)).to_contain_text("150")
    expect(console.sheet).not_to_contain_text("Count first")


def at_a_showdown_with_two_side_pots(room, people, **sign):
    desk = Desk(room)
    table = desk.open(min_buy_in=40, **sign)
    for seat, (name, stack) in enumerate({"Ann": 40, "Bo": 100, "Cy": 250, "Di": 250}.items(), 1):
        desk.seat(name, table, seat, stack)
    live = desk.console(table)
    live.do(c.PlaceButton(3))
    live.start()
    live.play(250, "call", "call", "call")
    for _ in range(3):
        live.deal()
    console = Console(sign_in(room, people, "manager"))
    console.page.goto(f"/staff/live/{table}")
    return console


def test_a_side_pot_is_not_paid_until_its_low_is_named(room, people):
    console = at_a_showdown_with_two_side_pots(room, people, book="standard", award="high-low")
    console.tap("Name the winner")
    console.sheet.get_by_role("group", name="Best high hand").get_by_text("Di").click()
    console.sheet.get_by_role("group", name="Best low hand").get_by_text("Ann").click()
    console.choose("split the pots that they share")
    for pot, choices in ((1, ("Bo", "Award the low half to Bo")), (2, ("There is no low",))):
        expect(console.sheet).to_be_hidden()
        console.tap("Name the winner")
        expect(console.sheet).to_contain_text(f"Name the low in side pot {pot}")
        console.choose(*choices)
    for name, won in {"Ann #1": 80, "Bo #2": 90, "Di #4": 470}.items():
        expect(console.seat(name)).to_contain_text(f"Wins {won}")


def test_naming_winners_says_which_pot_goes_to_whom(room, people):
    console = at_a_showdown_with_two_side_pots(room, people)
    console.tap("Name the winner")
    console.choose("Ann", "Award the main pot to Ann")
    expect(console.sheet).to_be_hidden()
    console.tap("Name the winner")
    console.choose("Cy", "Di")
    expect(console.sheet).not_to_contain_text("Ann")
    console.choose("Split side pot 1 and side pot 2 between Cy #3 and Di #4")
    expect(console.seat("Ann #1")).to_contain_text("Wins 160")
    expect(console.seat("Di #4")).to_contain_text("Wins 240")
    expect(console.page.get_by_label("What has happened")).not_to_contain_text("??")


def test_a_dealer_who_may_not_start_a_clock_asks_the_floor_for_one_in_a_tap(console):
    console.tap("More")
    console.choose("Ask the floor for a clock")
    expect(console.page.get_by_label("Rulings")).to_contain_text("A clock is wanted.")


def test_a_deck_that_was_counted_short_needs_no_reason_to_be_changed(console):
    console.tap("More")
    console.choose("Count the deck")
    console.sheet.get_by_label("Cards counted").fill("51")
    console.choose("There are 51")
    console.tap("Change the deck")
    expect(console.sheet.get_by_role("button", name="damaged or missing")).to_have_attribute("aria-pressed", "true")


def test_a_house_decision_is_in_sight_on_a_phone_and_not_under_the_cards(room, people):
    desk = Desk(room)
    table = desk.open("wa", "Ann Bo Cy")
    live = desk.console(table)
    live.start()
    live.call_round()
    live.deal()
    console = Console(sign_in(room, people, "manager", PHONE))
    console.page.goto(f"/staff/live/{table}")
    console.tap("Something went wrong")
    console.choose("The next cards were dealt before")
    expect(console.sheet.get_by_role("button", name="House decision").last).to_be_in_viewport(ratio=1)
