import pytest
from playwright.sync_api import expect

from floorcall.room.ledger import MONEY
from tests.support.browser import PHONE
from tests.support.console import Console, sign_in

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
    expect(rulings).to_contain_text("Commission is 1: 10% of 18.")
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
