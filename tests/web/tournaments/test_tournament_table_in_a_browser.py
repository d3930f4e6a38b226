from hashlib import sha256

from playwright.sync_api import expect

from floorcall.tournaments import commands as c
from floorcall.tournaments import director_view
from floorcall.tournaments.tables.links import table_id
from floorcall.web.visitors import PLAYER_COOKIE
from tests.support.browser import DESKTOP, PHONE
from tests.support.console import Console, sign_in
from tests.support.director import DIRECTOR
from tests.support.tournament_model import conditions


def enter(room, event, name):
    visitor = room.visitor()
    visitor.http.get("/")
    player = sha256(visitor.http.cookies[PLAYER_COOKIE].encode()).hexdigest()[:32]
    room.call(room.service.tournaments.run_for_player(event, player, c.Enter(name)))
    return visitor


def play_out(room, table, visitors, moves):
    while not (hand := visitors[0].view(table)["hand"]) or not hand["cards"]["over"]:
        for visitor in visitors:
            hand = visitor.view(table)["hand"]
            if options := hand and hand["cards"]["options"]:
                move = next(move for move in moves if move in options["can"])
                visitor.play(table, move, amount=options["max_to"] or 0)
                break
        else:
            room.skip_pause(table)


def test_a_player_is_moved_without_a_reload_and_another_is_told_their_place(room, people):
    tournaments = room.service.tournaments
    terms = conditions(dealing="online", seats=3, prizes={"percents": [100]})
    event = room.call(tournaments.create(DIRECTOR, terms))
    visitors = {number: enter(room, event, name) for number, name in enumerate(["Ann", "Bo", "Cy", "Di"], 1)}
    room.call(tournaments.run(event, DIRECTOR, c.Start()))
    tables = room.call(tournaments.view(event, director_view)).tables
    first, second = ([visitors[number] for number in table.players.values()] for table in tables)
    one, two = table_id(event, 1), table_id(event, 2)

    pages = [people.open(f"/t/{two}", cookies_of=second[0]), people.open(f"/t/{two}", DESKTOP, cookies_of=second[1])]
    for page in pages:
        expect(page.locator(".strip")).to_contain_text("Level 1 · 10/20")
        expect(page.get_by_role("link", name="Event")).to_have_attribute("href", f"/tournaments/{event}")
        page.evaluate("window.loadedOnce = true")
    play_out(room, two, second, ("raise", "call"))
    view = second[0].view(two)
    winner, loser = pages if view["seats"][view["your_seat"]]["stack"] else pages[::-1]
    room.skip_pause(two)
    play_out(room, one, first, ("fold",))
    room.skip_pause(one)

    expect(loser.get_by_text("You finished 4th.")).to_be_visible()
    expect(winner.get_by_role("heading", level=1)).to_have_text("Table 1")
    expect(winner.locator(".seat:not(.empty)")).to_have_count(3)
    assert winner.url.endswith(f"/t/{one}")
    assert winner.evaluate("window.loadedOnce")


def test_a_dealer_confirms_a_bust_at_the_console(room, people):
    tournaments = room.service.tournaments
    event = room.call(tournaments.create(DIRECTOR, conditions(dealing="console", seats=6)))
    room.call(tournaments.enter(event, DIRECTOR, [c.Enter(name) for name in ("Ann", "Bo", "Cy")]))
    room.call(tournaments.run(event, DIRECTOR, c.Start()))
    room.call(room.service.tournament_tables.catch_up())
    console = Console(sign_in(room, people, "dealer", PHONE))
    console.page.goto(f"/staff/live/{table_id(event, 1)}")
    console.check_deck()
    console.tap("Start hand", "Fold", "Fold")
    console.seat("Bo").click()
    console.sheet.get_by_label("Chips").fill("0")
    console.choose("Set the stack")
    expect(console.page.get_by_label("Controls")).to_contain_text("Confirm the result")
    console.tap("Confirm the result")
    expect(console.seat("Bo")).to_have_count(0)
    assert room.call(tournaments.view(event, director_view)).clock.left == 2
