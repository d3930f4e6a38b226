import html
import re

import pytest

from floorcall.room.online.seating import open_table
from floorcall.rulebooks import Commission, Refusal, TableSign, combinations, printed_sign, rulebook, rulebook_ids
from floorcall.web.tables.host_form import HostForm

BOOKS = {id: rulebook(id) for id in rulebook_ids()}


def fields(**typed):
    return {field.name: field for field in HostForm(typed, BOOKS).fields}


def choices(name, **typed):
    field = fields(**typed).get(name)
    return list(field.choices.values()) if field else []


def opened(typed):
    new = HostForm(typed, BOOKS).new_table()
    return open_table("t", "host", new.name, new.sign, new.seats, new.turn_seconds).layout.sign


def every_path(typed, names):
    """Every way of answering the named choices, as far as the form offers them."""
    if not names:
        yield typed
        return
    field = fields(**typed).get(names[0])
    for value in field.choices if field else [""]:
        yield from every_path(typed | {names[0]: value}, names[1:])


@pytest.mark.parametrize("book", rulebook_ids())
@pytest.mark.slow
def test_the_form_offers_exactly_what_the_rulebook_allows_and_all_of_it_opens(book):
    signs = [opened(typed) for typed in every_path({"rulebook": book}, ["game", "deck", "limit", "forced_bets"])]
    assert {(sign.game, sign.deck, sign.limit) for sign in signs} == set(combinations(book))
    for sign in signs:
        assert printed_sign(sign).lines[0].clause


@pytest.mark.parametrize("book", rulebook_ids())
@pytest.mark.slow
def test_every_further_choice_and_switch_opens_a_table(book):
    for typed in every_path({"rulebook": book}, ["game", "forced_bets"]):
        for name, field in fields(**typed).items():
            if field.section and field.kind in ("choice", "switch"):
                for value in field.choices or ["on", "off"]:
                    cap = {"cap": "10"} if name == "rate" and value else {}
                    assert opened(typed | {name: value} | cap).rulebook == book


@pytest.mark.parametrize(
    ("name", "books"),
    [
        ("joker", {"canberra"}),
        ("opening", {"canberra"}),
        ("over_blinds", {"canberra"}),
        ("trivial_chips", {"adelaide"}),
        ("extra_ante", {"adelaide", "christchurch", "standard"}),
        ("big_blind_ante", {"christchurch", "standard"}),
        ("minimum", {"nsw", "christchurch", "standard"}),
    ],
)
def test_an_option_is_offered_only_under_the_rulebooks_that_have_it(name, books):
    assert {book for book in rulebook_ids() if name in fields(rulebook=book)} == books


def test_eight_or_better_is_offered_only_where_the_deck_can_make_a_low():
    offered = [deck for deck in ("44", "40", "36", "32") if len(choices("award", rulebook="canberra", deck=deck)) == 4]
    assert offered == ["44", "40"]
    assert opened({"rulebook": "canberra", "deck": "40", "award": "high-low-8"}).ace_low


@pytest.mark.clause("christchurch 37")
def test_running_it_twice_follows_the_stakes_unless_the_game_is_private():
    assert choices("boards", rulebook="christchurch")
    assert not choices("boards", rulebook="christchurch", private="off")
    assert choices("boards", rulebook="christchurch", private="off", blinds="5/5")


def test_seats_stop_at_what_the_deck_serves():
    assert choices("seats", rulebook="nsw", game="two-card-manila")[-1] == "11"
    assert choices("seats", rulebook="nsw", game="seven-card-stud", deck="32")[-1] == "5"  # one sits out


def test_bets_follow_the_stakes_that_were_typed():
    sign = opened({"rulebook": "nsw", "game": "seven-card-stud", "limit": "fixed-limit", "ante": "$5"})
    assert (sign.ante, sign.bring_in, sign.min_bet, sign.big_bet) == (5, 10, 10, 20)


def test_any_amount_with_cents_makes_the_chips_cents():
    sign = opened({"rulebook": "nsw", "blinds": "1/2", "percent": "2.5%", "cap": "7,50"})
    assert (sign.decimals, sign.blinds, sign.chip) == (2, (100, 200), 1)
    assert sign.commission == Commission(percent=2.5, cap=750)


def test_the_form_reaches_the_whole_sign():
    typed = {"rulebook": "standard", "game": "omaha", "limit": "spread-limit", "blinds": "5/10/20", "straddles": "2"}
    typed |= {"extra_ante": "5", "big_blind_ante": "20", "min_bet": "10", "max_bet": "1k", "award": "high-low-8"}
    typed |= {"boards": "3", "percent": "5", "cap": "50", "minimum": "5", "per_hand": "5", "extra_boards": "10"}
    typed |= {"min_buy_in": "500", "max_buy_in": "2,000", "chip": "5", "private": "off"}
    assert opened(typed) == TableSign(
        game="omaha",
        limit="spread-limit",
        blinds=(5, 10, 20),
        straddles=(40, 80),
        ante=5,
        big_blind_ante=20,
        min_bet=10,
        max_bet=1000,
        award="high-low-8",
        boards=3,
        commission=Commission(percent=5, cap=50, minimum=5, per_hand=5, extra_boards=10),
        min_buy_in=500,
        max_buy_in=2000,
        chip=5,
    )


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"rulebook": "adelaide", "game": "omaha"}, "Game: 'omaha' is not on offer"),
        ({"rulebook": "nsw", "joker": "on"}, "Joker is not on offer"),
        ({"blinds": "one/two"}, "Blinds: 'one' is not an amount"),
        ({"blinds": "-1/2"}, "negative"),
        ({"blinds": "0/0"}, "above zero"),
        ({"blinds": "0.005/0.01"}, "finer than the smallest chip"),
        ({"game": "draw-ante", "ante": "0"}, "must ante"),
        ({"chip": "0"}, "above zero"),
    ],
)
def test_an_answer_that_cannot_be_used_is_refused_and_never_replaced(typed, words):
    with pytest.raises(Refusal, match=words):
        opened(typed)


def test_a_refusal_shows_the_form_again_with_what_was_typed_and_the_clause(ann):
    typed = {"rulebook": "adelaide", "blinds": "5/10", "percent": "12", "cap": "15", "name": '"><b>x</b>'}
    response = ann.http.post("/host", data=typed)
    assert response.status_code == 409
    assert "from 2% to 10%, not 12%. adelaide 78a" in re.sub(r"<[^>]*>", "", response.text)
    assert '<option value="adelaide" selected>' in response.text
    kept = {name: html.unescape(value) for name, value in re.findall(r'name="(\w+)"[^>]* value="(.*?)"', response.text)}
    assert all(kept[name] == typed[name] for name in ("blinds", "percent", "cap", "name"))
    assert "<b>x" not in response.text


def test_a_double_click_opens_one_table(ann):
    typed = {"id": re.search(r'name="id" value="(.+?)"', ann.http.get("/host").text)[1]}
    first, second = (ann.http.post("/host", data=typed).headers["location"] for _ in range(2))
    assert first == second
    assert ann.view(first.removeprefix("/t/"))["you_host"]
