"""Turns, checks, the size of a bet and the number of raises."""

import pytest

from tests.support.hands import Table, play, sign, under

MANILA = "two-card-manila"


@pytest.mark.parametrize(
    ("rulebook", "game", "actions", "clause"),
    [
        under("nsw 7.3 20.3", "holdem", "p1 cc", "nsw 20.3.1"),
        under("nsw 10.1", "holdem", "p3 cc; p2 cc", "nsw 10.1"),
        under("nsw 11.2 20.4", "holdem", "all cc; p2 cc", "nsw 20.4.2"),
        under(
            "nsw 20.6",
            "holdem",
            "all cc; all cc; all cc; p2 cc",
            "nsw 20.6.2",
        ),
        under("canberra 10.1", MANILA, "p1 cc", "canberra 10.1"),
        under("canberra 10.3", MANILA, "p3 cc; p2 f", "canberra 10.3"),
        under(
            "canberra 12.3",
            MANILA,
            "all cc; p1 cc; p3 cc",
            "canberra 12.3",
        ),
        under("adelaide 16", "holdem", "p2 cbr 30", "adelaide 16"),
        under("adelaide 42", "holdem", "p3 cc; p2 f", "adelaide 42"),
        under("adelaide 20", "holdem", "all cc; p3 cc", "adelaide 20"),
        under("christchurch 32", "holdem", "p3 cc; p2 cc", "christchurch 32"),
    ],
)
def test_an_action_out_of_turn_is_refused(rulebook, game, actions, clause):
    assert play(rulebook, game, actions=actions).refused == clause


@pytest.mark.parametrize(
    ("rulebook", "game", "option"),
    [
        under("nsw 7.3", "holdem", "check"),
        under("nsw 7.3", "draw-blind", "check"),
        under("adelaide 18", "holdem", "check"),
        under("canberra 10.2", MANILA, "call 0"),
    ],
)
def test_the_last_blind_has_an_option_until_somebody_raises(rulebook, game, option):
    assert play(rulebook, game, actions="p3 cc").turn == "p1: fold, call 5, raise 20-1000"
    assert play(rulebook, game, actions="p3 cc; p1 cc").turn == f"p2: fold, {option}, raise 20-1000"
    assert play(rulebook, game, actions="p3 cc; p1 cbr 20").turn == "p2: fold, call 10, raise 30-1000"


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 11.2 11.3 11.4", "holdem"),
        under("canberra 11.1 11.2 11.3 12.2 12.3", MANILA),
        under("adelaide 20 40 41", "holdem"),
    ],
)
def test_later_rounds_may_be_checked_until_there_is_a_bet(rulebook, game):
    table = Table(sign(rulebook, game), "p3 cc; p1 f; p2 cc")
    assert table.turn == "p2: fold, check, raise 10-990"
    assert table.then("p2 check").turn == "p3: fold, check, raise 10-990"
    assert table.then("p3 check").state.street_number == 2
    assert table.then("p2 check; p3 cbr 10").turn == "p2: fold, call 10, raise 20-990"


@pytest.mark.parametrize(
    ("rulebook", "game"), [under("nsw 11.4", "holdem"), under("canberra 11.2", MANILA), under("adelaide 41", "holdem")]
)
@pytest.mark.parametrize(("stack", "turn"), [(30, "p2: fold, call 20"), (70, "p2: fold, call 40, raise 60")])
def test_a_short_stack_may_no_more_check_to_a_bet_than_any_other(rulebook, game, stack, turn):
    assert Table(sign(rulebook, game), "all cc; p1 cbr 40", stacks=(500, stack, 500)).turn == turn


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [under("nsw 20.4", "holdem"), under("canberra 10.4 12.4", MANILA), under("adelaide 17", "holdem")],
)
@pytest.mark.parametrize("street", [0, 1])
def test_a_round_ends_when_everyone_is_level_and_not_when_two_are(rulebook, game, street):
    table = Table(sign(rulebook, game), "all cc; p1 cc; p2 cc" if street else "")
    table.then("p3 cbr 30; p1 cc")
    assert (table.state.street_number, table.state.options.player) == (street, 1)
    assert table.then("p2 cc").state.street_number == street + 1


@pytest.mark.parametrize(
    ("rulebook", "game"), [under("nsw 11.5 14.5", "draw-ante"), under("nsw 11.5 15.5", "draw-blind")]
)
def test_nsw_draw_is_bet_or_fold_and_the_last_player_wins_without_betting(rulebook, game):
    drawn = "all cc; p1 sd; p2 sd; p3 sd"
    assert play(rulebook, game, actions=f"{drawn}; p1 cc").refused == "nsw 11.5"
    assert play(rulebook, game, actions=f"{drawn}; p1 f").next["can"] == ["fold", "raise"]
    assert play(rulebook, game, actions=f"{drawn}; p1 f; p2 f").net[2] > 0


@pytest.mark.parametrize("rulebook", [under("nsw 10.1"), under("christchurch 10")])
def test_a_player_who_could_check_may_fold(rulebook):
    assert play(rulebook, actions="all cc; p1 f").turn.startswith("p2: fold, check")


@pytest.mark.clause("nsw 11.1")
def test_a_first_round_without_blinds_has_no_check():
    assert play("nsw", actions="p1 cc", tournament=True, blinds=()).refused == "nsw 11.1"


@pytest.mark.clause("canberra 10.2")
class TestTheOpenersChoices:
    def hand(self, opening, actions="", **fields):
        return play("canberra", MANILA, actions=actions, opening=opening, **fields)

    def test_under_a_the_opener_alone_pays_to_fold(self):
        assert self.hand("A", "p3 f; p1 f").net == [-5, 15, -10]

    def test_under_b_a_fold_is_free(self):
        assert self.hand("B", "p3 f; p1 f").net == [-5, 5, 0]

    @pytest.mark.clause("canberra 10.3")
    def test_under_c_the_opener_alone_may_not_call(self):
        assert self.hand("C").turn == "p3: fold, raise 20-1000"
        assert self.hand("C", "p3 f").turn == "p1: fold, call 5, raise 20-1000"

    def test_under_c_an_opener_too_short_to_raise_may_tap_out(self):
        assert self.hand("C", stacks=(99, 99, 10)).turn == "p3: fold, call 10"

    @pytest.mark.clause("canberra 6.1")
    def test_with_antes_the_opener_must_bet_the_minimum(self):
        assert self.hand("B", blinds=()).turn == "p1: raise 10-999"
        assert self.hand("B", "p1 cbr 9", blinds=()).refused == "canberra 6.1"


@pytest.mark.parametrize(
    ("rulebook", "game", "blinds", "clause"),
    [
        under("nsw 8.8.6", "holdem", (5, 10), "nsw 8.8.6"),
        under("canberra 5.1", MANILA, (5, 10), "canberra 5.1"),
        under("canberra 6.2", MANILA, (), "canberra 6.2"),
        under("adelaide 15", "holdem", (5, 10), "adelaide 15"),
        under("christchurch 31", "holdem", (5, 10), "christchurch 31"),
    ],
)
@pytest.mark.parametrize(
    ("before", "who", "least"),
    [("p1 cbr 50", "p2", 100), ("p1 cbr 10; p2 cbr 45", "p3", 80), ("p1 cbr 10; p2 cbr 45; p3 cbr 80", "p1", 115)],
)
def test_a_raise_is_by_at_least_the_last_bet_or_raise(rulebook, game, blinds, clause, before, who, least):
    assert play(rulebook, game, actions=f"all cc; {before}; {who} cbr {least - 1}", blinds=blinds).refused == clause
    assert play(rulebook, game, actions=f"all cc; {before}; {who} cbr {least}", blinds=blinds).status == "in-play"


@pytest.mark.parametrize(
    ("rulebook", "game", "clause"),
    [
        under("nsw 8.2 10.2", "holdem", "nsw 8.2"),
        under("canberra 5.2", MANILA, "canberra 5.2"),
        under("adelaide A8", "holdem", "adelaide A8"),
    ],
)
def test_each_round_opens_for_at_least_the_minimum_whatever_came_before(rulebook, game, clause):
    assert play(rulebook, game, actions="p3 cbr 100; all cc").turn == "p1: fold, check, raise 10-900"
    assert play(rulebook, game, actions="all cc; p1 cbr 9").refused == clause


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [under("nsw 8.8.7", "holdem"), under("canberra 4.2", MANILA), under("adelaide A8 29", "holdem")],
)
@pytest.mark.parametrize(
    ("limit", "chip", "actions", "turn"),
    [
        ("pot-limit", 1, "", "p3: fold, call 10, raise 20-35"),
        ("pot-limit", 1, "p3 cc", "p1: fold, call 5, raise 20-40"),
        ("pot-limit", 1, "all cc; p1 cbr 20", "p2: fold, call 20, raise 40-90"),
        ("pot-limit", 1, "all cc; p1 cbr 20; p2 cbr 90; p3 f", "p1: fold, call 70, raise 160-300"),
        ("half-pot", 1, "", "p3: fold, call 10, raise 20-22"),
        ("half-pot", 5, "", "p3: fold, call 10, raise 20"),
        ("half-pot", 1, "all cc; p1 cbr 15", "p2: fold, call 15, raise 30-45"),
    ],
)
def test_a_pot_limit_counts_the_call(rulebook, game, limit, chip, actions, turn):
    assert play(rulebook, game, limit, actions, chip=chip).turn == turn


@pytest.mark.clause("nsw 8.8.7")
def test_half_a_pot_is_never_below_the_minimum_bet():
    assert play("nsw", "draw-ante", "half-pot").turn == "p1: fold, raise 10"


def test_a_limit_beyond_the_stack_is_neither_offered_nor_accepted():
    fields = {"limit": "half-pot", "stacks": (999, 220, 999), "blinds": (50, 100), "min_bet": 10}
    assert play("nsw", actions="all cc; p1 cbr 20", **fields).turn == "p2: fold, call 20, raise 40-120"
    assert play("nsw", actions="all cc; p1 cbr 20; p2 cbr 180", **fields).refused == "nsw 12.1"


@pytest.mark.clause("canberra 4.2")
@pytest.mark.clause("canberra 5.2")
@pytest.mark.parametrize(
    ("limit", "most", "actions", "turn"),
    [
        ("double-limit", 0, "", "p3: fold, call 10, raise 20"),
        ("double-limit", 0, "p3 cbr 20", "p1: fold, call 15, raise 30-40"),
        ("double-limit", 0, "p3 cbr 20; all cc", "p1: fold, check, raise 10-40"),
        ("spread-limit", 50, "", "p3: fold, call 10, raise 20-60"),
        ("spread-limit", 50, "p3 cbr 45", "p1: fold, call 40, raise 80-95"),
    ],
)
def test_canberras_other_limits(limit, most, actions, turn):
    assert play("canberra", MANILA, limit, actions, max_bet=most).turn == turn


@pytest.mark.parametrize(
    ("rulebook", "game", "bets"),
    [
        under("adelaide A2 A3 A4", "holdem", [10, 10, 20, 20]),
        under("nsw 8.2", "omaha", [10, 10, 20, 20]),
        under("canberra 5.2", MANILA, [10, 10, 10, 20, 20]),
        under("wa", "seven-card-stud", [10, 10, 20, 20, 20]),
        under("wa", "draw-ante", [10, 20]),
    ],
)
def test_fixed_limit_has_one_size_in_each_round(rulebook, game, bets):
    table, sizes = Table(sign(rulebook, game, "fixed-limit")), []
    while options := table.state.options:
        if "discard" in options.can:
            table.then(f"p{options.player + 1} sd")
            continue
        assert options.min_to == options.max_to
        sizes.append(options.min_to - max(table.state.bets))
        table.then("all cc")
    assert sizes == bets


def raises_allowed(table):
    """Raise the minimum until nobody may, or eight times. An opening bet is no raise."""
    count = -1 if not any(table.state.bets) else 0
    while count < 8 and "raise" in (options := table.state.options).can:
        table.then(f"p{options.player + 1} cbr {options.min_to}")
        count += 1
    return count if count < 8 else "any"


TO_RIVER = "all cc; all cc; all cc"


@pytest.mark.parametrize(
    ("rulebook", "game", "limit", "before", "fields", "allowed"),
    [
        under("nsw 8.8.9", "holdem", "fixed-limit", "", {}, 3),
        under("nsw 8.8.9", "holdem", "fixed-limit", "p3 f", {}, 3),
        under("nsw 8.8.9", "holdem", "fixed-limit", "p3 f; all cc; all cc", {}, 3),
        under("nsw 8.8.9", "holdem", "fixed-limit", TO_RIVER, {}, 3),
        under("nsw 8.8.9", "holdem", "fixed-limit", f"{TO_RIVER}; p1 cbr 20; p2 f", {}, "any"),
        under("nsw 8.8.9 28.2.1", "holdem", "fixed-limit", "", {"tournament": True}, 3),
        under("nsw 8.8.8", "holdem", "no-limit", "", {}, "any"),
        under("nsw 8.8.8", "holdem", "pot-limit", "", {}, "any"),
        under("nsw 8.8.8", "holdem", "half-pot", "", {}, "any"),
        under("canberra 5.1", MANILA, "no-limit", "", {}, 3),
        under("canberra 5.1", MANILA, "fixed-limit", "all cc", {}, 3),
        under("canberra 5.1", MANILA, "fixed-limit", "p3 f", {}, "any"),
        under("canberra 6.2", MANILA, "fixed-limit", "", {"blinds": ()}, "any"),
        under("adelaide A2", "holdem", "fixed-limit", "", {}, 3),
        under("adelaide A3", "holdem", "fixed-limit", "all cc", {}, 3),
        under("adelaide A4", "holdem", "fixed-limit", TO_RIVER, {}, 3),
        under("adelaide 68 A5", "holdem", "fixed-limit", "p3 cbr 20; p1 cbr 30; p2 f", {}, "any"),
        under("adelaide 98", "holdem", "fixed-limit", "p3 f", {"tournament": True}, 3),
        under("adelaide A8", "holdem", "pot-limit", "", {}, "any"),
        under("standard", "holdem", "fixed-limit", "p3 f", {}, 3),
    ],
)
def test_the_number_of_raises(rulebook, game, limit, before, fields, allowed):
    assert raises_allowed(Table(sign(rulebook, game, limit, **fields), before)) == allowed


@pytest.mark.parametrize(
    ("rulebook", "game", "before", "may_raise"),
    [
        under("nsw 8.8.9", "holdem", TO_RIVER, False),
        under("adelaide 68", "holdem", TO_RIVER, False),
        under("canberra 5.1", MANILA, TO_RIVER, True),
    ],
)
def test_a_fold_after_the_cap_lifts_it_only_in_canberra(rulebook, game, before, may_raise):
    hand = play(rulebook, game, "fixed-limit", f"{before}; p1 cbr 20; p2 cbr 40; p3 cbr 60; p1 cbr 80; p2 f")
    assert hand.turn == "p3: fold, call 20" + ", raise 100" * may_raise


@pytest.mark.parametrize(
    ("rulebook", "before", "bet", "clause"),
    [under("adelaide A3", "all cc", 10, "adelaide A3"), under("adelaide A4", TO_RIVER, 20, "adelaide A4")],
)
def test_a_fourth_raise_is_refused_under_that_rounds_own_clause(rulebook, before, bet, clause):
    raises = "; ".join(f"p{turn % 3 + 1} cbr {bet * (turn + 1)}" for turn in range(5))
    hand = play(rulebook, "holdem", "fixed-limit", f"{before}; {raises}")
    assert hand.refused == clause
    assert "3 raises have been made" in hand.illegal["message"]


@pytest.mark.clause("nsw 8.8.9")
def test_an_all_in_player_still_counts_against_lifting_the_cap():
    assert raises_allowed(Table(sign("nsw", limit="fixed-limit"), TO_RIVER, stacks=(999, 999, 10))) == 3


@pytest.mark.clause("canberra 10.4")
def test_a_raise_goes_back_to_every_player_who_had_called():
    table = Table(sign("canberra", MANILA), "p3 cc; p1 cc; p2 cbr 30; p3 cc")
    assert (table.state.street_number, table.state.options.player) == (0, 0)


@pytest.mark.clause("canberra 5.1")
def test_a_player_who_has_tapped_out_still_contests_the_pot_so_the_cap_holds():
    raises = "p3 cc; p1 cbr 20; p2 cbr 30; p1 cbr 40"
    hand = play("canberra", "two-card-manila", "fixed-limit", raises, stacks=(1000, 1000, 10))
    assert hand.turn == "p2: fold, call 10"
