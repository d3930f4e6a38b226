"""Antes, blinds and straddles."""

import pytest

from floorcall import Hand
from floorcall.engine import facts
from tests.support.hands import Table, play, sign, under

FIVE = [1000] * 5


def posted_before_the_deal(table):
    before = table.facts[: table.facts.index(table.every(facts.Dealt)[0])]
    return ", ".join(
        f"p{post.player + 1} {post.kind} {post.amount}" for post in before if isinstance(post, facts.Posted)
    )


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 15.1", "draw-blind"),
        under("nsw 18.1", "two-card-manila"),
        under("nsw 19.1", "three-card-manila"),
        under("nsw 7.2 9.4 9.5 9.6 20.1", "holdem"),
        under("nsw 21.1", "omaha"),
        under("nsw 22.1", "pineapple"),
        under("nsw 23.1", "crazy-pineapple"),
        under("canberra 8.4 8.5", "two-card-manila"),
        under("adelaide 11 65 A1", "holdem"),
    ],
)
def test_blinds_run_clockwise_before_the_deal_and_the_next_player_opens(rulebook, game):
    table = Table(sign(rulebook, game, blinds=(2, 5, 10)), stacks=FIVE)
    assert posted_before_the_deal(table) == "p1 blind 2, p2 blind 5, p3 blind 10"
    assert table.turn == "p4: fold, call 10, raise 20-1000"


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 7.2 9.5 14.1", "draw-ante"),
        under("nsw 16.1", "five-card-stud"),
        under("nsw 17.1", "seven-card-stud"),
        under("canberra 8.5", "two-card-manila"),
        under("wa 8.5", "two-card-manila"),
        under("wa 8.1", "draw-ante"),
        under("wa 8.2", "five-card-stud"),
        under("wa 8.3", "six-card-stud"),
        under("wa 8.4", "seven-card-stud"),
    ],
)
def test_everyone_antes_and_the_ante_is_no_bet(rulebook, game):
    table = Table(sign(rulebook, game, blinds=(), ante=3))
    assert posted_before_the_deal(table) == "p1 ante 3, p2 ante 3, p3 ante 3"
    assert (table.view().pot, table.state.bets) == (9, [0, 0, 0])


@pytest.mark.parametrize(
    ("rulebook", "game", "clause"),
    [
        under("nsw 9.4 9.6", "holdem", "nsw 9.4"),
        under("canberra 8.4 8.5", "two-card-manila", "canberra 8.5"),
        under("adelaide 65 A1", "holdem", "adelaide A1"),
    ],
)
def test_a_blind_cannot_skip_a_player(rulebook, game, clause):
    assert play(rulebook, game, blinds=(5, 0, 10)).refused == clause


@pytest.mark.clause("nsw 28.2.3")
def test_in_a_tournament_it_can():
    assert not play("nsw", blinds=(5, 0, 10), tournament=True).refused


@pytest.mark.parametrize(
    ("rulebook", "game", "tournament", "bets", "first"),
    [
        under("nsw 9.8", "holdem", False, [10, 5], "p2"),
        under("nsw 28.2.4", "holdem", True, [10, 5], "p2"),
        under("canberra 8.5 10.1", "two-card-manila", False, [5, 10], "p1"),
        under("adelaide A1", "holdem", False, [5, 10], "p1"),
        under("adelaide 96", "holdem", True, [10, 5], "p2"),
        under("standard", "holdem", False, [10, 5], "p2"),
    ],
)
def test_with_two_players(rulebook, game, tournament, bets, first):
    table = Table(sign(rulebook, game, tournament=tournament), stacks=(99, 99))
    assert table.state.bets == bets
    assert table.turn == f"{first}: fold, call 5, raise 20-99"
    assert table.every(facts.Dealt)[0].player == 0
    assert table.then("all cc").turn.startswith("p1")


@pytest.mark.clause("nsw 9.8")
def test_the_button_opens_heads_up_even_in_an_ante_game():
    assert play("nsw", "draw-ante", stacks=(99, 99)).turn == "p2: fold, raise 10-98"


@pytest.mark.clause("canberra 8.5")
def test_two_players_drop_the_first_of_three_blinds():
    assert Table(sign("canberra", "two-card-manila", blinds=(2, 5, 10)), stacks=(99, 99)).state.bets == [5, 10]


@pytest.mark.parametrize(
    ("rulebook", "game", "least"),
    [
        under("nsw 8.9", "holdem", 6),
        under("adelaide A7", "holdem", 8),
        under("christchurch 36", "holdem", 8),
        under("canberra 4.2 5.1", "two-card-manila", 8),
    ],
)
def test_a_straddle_sets_the_least_raise_and_acts_last_in_the_first_round_only(rulebook, game, least):
    table = Table(sign(rulebook, game, blinds=(1, 2), straddles=(4,)), stacks=FIVE, straddles=1)
    assert table.turn == f"p4: fold, call 4, raise {least}-1000"
    assert table.then("p4 cc; p5 cc; p1 cc; p2 cc").turn.endswith(f"raise {least}-1000")
    assert table.then("p3 cc").turn == "p1: fold, check, raise 2-996"


@pytest.mark.parametrize(("rulebook", "step"), [under("nsw 8.9", 10), under("adelaide A7 A2", 20)])
def test_a_straddle_is_not_one_of_the_three_raises(rulebook, step):
    raises = "; ".join(f"{who} cbr {20 + step * count}" for count, who in enumerate(("p4", "p5", "p1"), 1))
    hand = play(rulebook, limit="fixed-limit", actions=raises, straddles=(20,), stacks=FIVE)
    assert hand.turn == f"p2: fold, call {10 + 3 * step}"


@pytest.mark.parametrize(
    ("rulebook", "game", "least"), [under("nsw 8.8.2 15.1", "draw-blind", 50), under("adelaide A7", "holdem", 80)]
)
def test_straddles_chain(rulebook, game, least):
    assert play(rulebook, game, straddles=(20, 40), stacks=FIVE).turn == f"p5: fold, call 40, raise {least}-1000"


@pytest.mark.clause("christchurch 36")
def test_every_christchurch_cash_game_allows_the_straddle():
    assert Hand(sign("christchurch"), FIVE, seed=1, straddles=1).options.call == 20


@pytest.mark.parametrize("rulebook", [under("nsw 12.2"), under("adelaide 48"), under("standard")])
def test_a_short_big_blind_never_acts_and_the_others_pay_in_full(rulebook):
    table = Table(sign(rulebook), stacks=(99, 6, 99))
    assert table.turn == "p3: fold, call 10, raise 20-99"
    table.then("p3 cc; p1 cc")
    assert [(pot.amount, pot.players) for pot in table.view().pots] == [(18, (0, 1, 2)), (8, (0, 2))]


@pytest.mark.clause("adelaide A6")
def test_the_ante_is_paid_before_the_blind():
    table = Table(sign("adelaide", ante=2), stacks=(99, 8, 99))
    assert (table.state.bets, table.view().pot) == ([5, 6, 0], 17)


@pytest.mark.parametrize(
    ("rulebook", "blinds", "turn"),
    [
        under("nsw 28.2.1", (5, 10), "p3: fold, call 10, raise 20-998"),
        under("nsw 28.2.2", (), "p1: fold, raise 10-998"),
    ],
)
def test_tournament_holdem_takes_antes_with_blinds_or_without(rulebook, blinds, turn):
    assert play(rulebook, tournament=True, blinds=blinds, ante=2).turn == turn


@pytest.mark.clause("christchurch 30")
class TestTheBigBlindAnte:
    def hand(self, actions, stacks, hole=""):
        return play("christchurch", actions=actions, stacks=stacks, hole=hole, tournament=True, big_blind_ante=10)

    def test_it_is_dead(self):
        hand = self.hand("p3 cbr 30; p1 f", (99, 99, 99))
        assert (hand.stacks, hand.turn) == ([94, 79, 69], "p2: fold, call 20, raise 50-89")

    @pytest.mark.clause("christchurch 47")
    @pytest.mark.parametrize(("stack", "net"), [(8, [10, 0, -10]), (10, [10, 0, -10]), (14, [2, 8, -10])])
    def test_it_is_paid_first_so_a_short_blind_wins_only_what_was_matched(self, stack, net):
        assert self.hand("to showdown", (99, stack, 99), "KsKh AsAh JsJh").net == net

    def test_a_table_takes_it_before_the_blind(self):
        table = Table(sign("christchurch", tournament=True, big_blind_ante=10), stacks=(99, 14, 99))
        assert (table.state.dead, table.state.bets) == ([0, 10, 0], [5, 4, 0])

    def test_all_of_it_goes_to_the_main_pot(self):
        assert self.hand("to showdown", (99, 99, 3), "KsKh JsJh AsAh").net == [4, -20, 16]


@pytest.mark.clause("christchurch 47")
@pytest.mark.parametrize("seat", range(3))
def test_a_cash_player_needs_a_big_blind_in_any_seat(seat):
    def stacks(short):
        return [short if player == seat else 99 for player in range(3)]

    assert play("christchurch", stacks=stacks(9)).refused == "christchurch 47"
    assert play("christchurch", stacks=stacks(10)).status == "in-play"
    assert play("christchurch", stacks=stacks(9), tournament=True).status == "in-play"
