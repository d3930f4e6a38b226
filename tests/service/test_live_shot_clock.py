import pytest

from floorcall.rulebooks import Commission
from floorcall.rulings import BuysTime, TimesOut
from tests.support.live import refusal


def express(live, book, fee=1):
    commission = Commission(extra_time=fee)
    live.open(book, stacks=(200,) * 3, blinds=(1, 2), shot_clock=20, extension=30, commission=commission).start()


def test_each_turn_starts_the_clock_afresh_and_only_the_dealer_calls_time(room, live):
    express(live, "nsw")
    room.wait(15_000)
    assert live.view().shot_clock_ms == 5000
    live.play("call")
    assert live.view().shot_clock_ms == 20_000
    room.wait(60_000)
    assert (live.view().shot_clock_ms, live.hand.turn.player) == (0, 0)


@pytest.mark.clause("nsw 7.12", "adelaide 53b", "christchurch 17")
@pytest.mark.parametrize("book", ["nsw", "adelaide", "christchurch"])
def test_at_the_limit_a_player_facing_a_bet_is_dead_and_any_other_checks(live, book):
    express(live, book)
    live.enter(TimesOut(2, shot_clock=True))
    live.play("call")
    live.enter(TimesOut(1, shot_clock=True))
    assert [player.status for player in live.hand.cards.players] == ["live", "live", "folded"]
    assert live.view().shot_clock_ms is None


@pytest.mark.clause("adelaide 53c", "adelaide 78g", "nsw 7.12", "christchurch 17")
@pytest.mark.parametrize(("book", "fee", "to_pot"), [("adelaide", 5, 0), ("christchurch", 1, 0), ("nsw", 5, 3)])
def test_bought_time_is_added_to_what_is_left_and_paid_for(room, live, book, fee, to_pot):
    express(live, book, fee)
    room.now += 12_000
    live.enter(BuysTime(2))
    cards = live.hand.cards
    assert (live.view().shot_clock_ms, cards.players[2].stack, cards.pot) == (38_000, 200 - fee, 3 + to_pot)
    live.play("fold", "fold")
    live.start()
    assert live.ledger()["house/commission"] == 100 * (fee - to_pot)


@pytest.mark.clause("nsw 7.12", "christchurch 17")
@pytest.mark.parametrize("book", ["nsw", "christchurch"])
def test_time_is_bought_twice_a_round_at_most(live, book):
    express(live, book, 1)
    live.enter(BuysTime(2))
    live.enter(BuysTime(2))
    assert not live.hand.may_buy_time
    assert f"{live.hand.names[2]} has had 2 extensions, and may buy no more this round." in live.prompts()
    assert refusal(live.enter, BuysTime(2))[0] == "no-more-time"


@pytest.mark.clause("adelaide 78g")
def test_adelaide_sells_time_without_limit(live):
    express(live, "adelaide")
    for _ in range(4):
        live.enter(BuysTime(2))
    assert live.hand.may_buy_time


@pytest.mark.clause("christchurch 17")
def test_in_christchurch_time_is_bought_only_while_the_clock_runs(room, live):
    express(live, "christchurch")
    room.wait(19_999)
    live.enter(BuysTime(2))
    room.wait(30_001)
    assert refusal(live.enter, BuysTime(2)) == ("no-more-time", "christchurch 17")
    assert (live.view().shot_clock_ms, live.hand.cards.players[2].stack) == (0, 199)


def test_elsewhere_it_is_on_sale_until_the_dealer_calls_time(room, live):
    express(live, "nsw")
    room.wait(25_000)
    live.enter(BuysTime(2))
    assert live.view().shot_clock_ms == 30_000
