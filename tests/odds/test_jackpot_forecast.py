from math import comb, sqrt
from random import Random

import pytest

from floorcall.odds.variations import variation
from floorcall.room.jackpots.forecast import Play, forecast
from floorcall.room.jackpots.offers import Offer, Prize
from floorcall.room.jackpots.qualifying import best_value, wins_of
from tests.support.pages import words
from tests.support.staff import signed_in

SEED, INCREMENT = 100_000, 100


def ahead(*prizes, game="holdem", deck=52, **play):
    offer = Offer(rulebook="standard", game=game, deck=deck, seed=SEED, increment=INCREMENT, prizes=prizes)
    return forecast(offer, Play(**play), effort=40_000)


def test_a_royal_on_the_flop_is_not_also_paid_as_a_royal_on_any_street():
    flopped = 9 * 4 / comb(52, 5)
    assert ahead(Prize(percent=10)).prizes[0].chance == pytest.approx(10 * flopped)
    first, later = ahead(Prize(on_flop=True, percent=100), Prize(percent=10)).prizes
    assert (first.chance, first.error) == (pytest.approx(flopped), 0)
    assert later.chance == pytest.approx(9 * flopped, abs=2 * later.error)


@pytest.mark.parametrize(
    ("game", "prize"),
    [
        ("holdem", Prize(hand="straight", hole_cards=0, fixed=100)),
        ("holdem", Prize(event="bad-beat", hand="straight", hole_cards=1, percent=50)),
        ("three-card-manila", Prize(hand="full-house", rank="K", percent=5)),
    ],
)
@pytest.mark.slow
def test_the_chance_matches_dealing_at_random(game, prize):
    terms, random, deals = variation("standard", game, 32), Random(1), 2000
    size, counts = terms.game.hole_count, []
    for _ in range(deals):
        cards = random.sample(terms.cards, 5 + 3 * size)
        board, holes = cards[:5], [cards[5 + seat * size :][:size] for seat in range(3)]
        values = [best_value(terms, hole, board) for hole in holes]
        hands = zip(holes, values, strict=True)
        counts.append(sum(any(wins_of([prize], terms, "", hole, board, value < max(values))) for hole, value in hands))
    seen, (expected,) = sum(map(bool, counts)) / deals, ahead(prize, game=game, deck=32, players=3).prizes
    assert expected.chance == pytest.approx(seen, abs=3 * sqrt(seen / deals) + expected.error)
    if prize.fixed:
        assert expected.pays == pytest.approx(prize.fixed * sum(counts) / sum(map(bool, counts)), rel=0.1)


def test_a_small_share_needs_no_reseeding_and_settles_where_it_pays_the_increment():
    result = ahead(Prize(percent=1))
    assert result.cost_a_hand == pytest.approx(INCREMENT)
    assert result.pool == pytest.approx(INCREMENT / result.prizes[0].chance / 0.01)


def test_a_fixed_prize_that_the_increment_outruns_leaves_the_pool_growing():
    result = ahead(Prize(fixed=20_000))
    assert (result.pool, result.cost_a_hand, result.prizes[0].pays) == (None, INCREMENT, 20_000)
    assert "keeps growing" in result.cost


def test_a_high_hand_is_paid_once_a_period():
    result = ahead(Prize(event="high-hand", hand="full-house", minutes=30, fixed=20_000), tables=10, hands_an_hour=15)
    assert (result.prizes[0].hours, result.cost_an_hour) == pytest.approx((0.5, 40_000), rel=1e-3)


def test_a_manager_sees_the_odds_of_the_offer_being_written(room):
    client = room.visitor().http
    client.cookies.update(room.call(signed_in(room.service, "manager", "Manager")).cookies)
    assert "Royal flush on the flop 1 hand in 72,193" in words(client.get("/staff/jackpots/new"))
    fields = words(client.get("/staff/jackpots/new/fields", params={"players": 6, "tables": 2, "increment": 2}))
    assert "1 hand in 108,290. Paid about every 1,800 hours of play, at $217,580." in fields
    assert "Each of 2 tables deals 30 hands an hour to 6 players." in fields
    assert "hand in" not in words(client.get("/staff/jackpots/new/fields", params={"pays1": "500%"}))
