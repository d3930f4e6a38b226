"""What each rulebook lets a table display. Every refused sign stands beside the nearest that is allowed."""

import pytest

from floorcall import Hand, IllegalSign, TableSign
from floorcall.rulebooks import combinations
from tests.support.hands import sign, under

MANILA = {"game": "two-card-manila"}
STUD = {"game": "five-card-stud", "limit": "fixed-limit"}
FIXED = {"limit": "fixed-limit"}
EVENT = {"tournament": True}
SMALL_CHANGE = {"decimals": 2, "blinds": (5, 10)}
EXPRESS = {"shot_clock": 20, "extension": 30, "commission": {"extra_time": 1}}


def rake(percent, cap=10, **more):
    return {"percent": percent, "cap": cap, **more}


@pytest.mark.parametrize(
    ("rulebook", "table", "field", "allowed", "refused", "clause", "says"),
    [
        under("nsw", {}, "game", "omaha", "razz", "6.1", "Choose holdem"),
        under("nsw 4.1", {}, "deck", 36, 40, "4.1", "52, 36 or 32"),
        under("nsw 6.1", MANILA, "deck", 36, 52, "6.1", "32 or 36"),
        under("nsw 4.1", {}, "joker", False, True, "4.1.1", "no joker"),
        under("nsw 13.2", {}, "award", "high", "low", "13.2", "goes to high"),
        under("nsw 7.1", {}, "chip", 5, 2, "7.1", "chips of 2"),
        under("nsw", {"min_buy_in": 100}, "max_buy_in", 100, 99, "8.4", "at least"),
        under("nsw 8.8.1", {}, "min_bet", 10, 11, "8.8.1", "at least the minimum bet"),
        under("nsw 18.1", MANILA, "blinds", (10,), (), "18.1", "at least 1"),
        under("nsw 14.1", {"game": "draw-ante"}, "ante", 1, 0, "14.1", "must ante"),
        under("nsw 7.2", {}, "ante", 0, 1, "7.2", "no ante"),
        under("nsw 9.5", EVENT, "big_blind_ante", 0, 10, "9.5", "their own ante"),
        under("nsw 24.1", {}, "boards", 1, 2, "24.1", "only once"),
        under("nsw 16.1", STUD, "blinds", (), (5, 10), "16.1", "no blinds"),
        under("nsw 16.3", STUD, "bring_in", 10, 9, "16.3.1", "at least 10"),
        under("nsw 28.2.2", {"ante": 1}, "tournament", True, False, "7.2", "no ante"),
        under("nsw 8.9", {}, "straddles", (20,), (25,), "8.9", "is 20"),
        under("nsw 8.9", {}, "straddles", (20,), (20, 40), "8.9", "At most 1"),
        under("nsw 8.8.2", {"game": "draw-blind"}, "straddles", (20, 40), (20, 30), "8.8.2", "is 40"),
        under("nsw 8.8.2", {"game": "draw-blind"}, "straddles", (20, 40), (20, 50), "8.8.2", "is 40"),
        under("nsw 1.1", EVENT, "straddles", (), (20,), "1.1", "no straddle"),
        under("nsw 8.8.9", {}, "limit", "half-pot", "double-limit", "8.8", "Play no-limit"),
        under("nsw 8.8.9", {}, "limit", "half-pot", "spread-limit", "8.8", "Play no-limit"),
        under("nsw", FIXED, "big_bet", 10, 9, "8.2", "at least the minimum"),
        under("nsw", {}, "max_bet", 0, 50, "8.2", "Only spread-limit"),
        under("nsw 28.2.1", EVENT, "commission", {}, rake(5), "28.2.1", "no commission"),
        under("nsw 3.2", {}, "commission", rake(5, minimum=10), rake(5, minimum=11), "3.2", "above its cap"),
        under("nsw 3.3.1", {}, "commission", rake(50), rake(101), "3.3.1", "to 100%"),
        under("nsw 3.3.1", {}, "commission", {}, {"extra_boards": 1}, "3.3", "no fee"),
        under("canberra 2.2", MANILA, "deck", 44, 28, "2.2", "52, 48, 44, 40, 36 or 32"),
        under("canberra 3.5", MANILA | {"award": "high-low-8"}, "deck", 44, 40, "3.5", "Play high-low"),
        under("canberra 3.5", MANILA | {"award": "high-low-8", "ace_low": True}, "deck", 40, 36, "3.5", "bigger deck"),
        under("canberra 4.2", MANILA, "blinds", (1, 2, 4), (1, 2, 4, 8), "4.2", "at most 3"),
        under("canberra 4.2 8.5", MANILA, "ante", 0, 1, "8.5", "not both"),
        under("canberra 8.5", MANILA | {"blinds": ()}, "ante", 1, 0, "8.5", "blinds or an ante"),
        under("canberra 4.2", MANILA, "straddles", (11, 50), (10,), "4.2", "more than the 10"),
        under("canberra 10.2", MANILA | {"blinds": ()}, "opening", "B", "A", "10.2", "Blind B"),
        under("canberra 15.2", MANILA, "commission", rake(5), rake(7), "15.2(a)", "5% or 10%"),
        under("canberra 15.2", MANILA, "commission", rake(5), rake(5, 0), "15.2(a)", "needs a cap"),
        under("canberra 15.2", MANILA | {"commission": rake(10)}, "min_buy_in", 100, 101, "15.2(e)", "100 or under"),
        under("canberra 15.1 15.2", MANILA, "commission", rake(5), {"per_hand": 1}, "15.2", "charge the pot"),
        under("canberra 15.2", MANILA, "commission", rake(5), rake(5, minimum=1), "15.2(a)", "no minimum"),
        under("canberra 15.2", MANILA, "commission", {}, {"extra_boards": 1}, "15.2", "no fee"),
        under("canberra 15.1", MANILA, "commission", {}, {"sitting": 1}, "15.1", "no fee"),
        under("canberra 20.20", MANILA | EVENT, "commission", {}, rake(5), "20.20", "no commission"),
        under("canberra 20.11", MANILA | {"ante": 1}, "tournament", True, False, "8.5", "not both"),
        under("canberra 8.5", MANILA | EVENT, "big_blind_ante", 0, 10, "8.5", "their own ante"),
        under("canberra 13.3", MANILA, "boards", 1, 2, "13.3", "only once"),
        under("adelaide 26", {}, "award", "high", "low", "26", "goes to high"),
        under("adelaide 29", {}, "limit", "half-pot", "spread-limit", "29", "Play no-limit"),
        under("adelaide 130", {}, "boards", 6, 25, "130", "1 to 24"),
        under("adelaide 78a", {}, "commission", rake(5), rake(5, 0), "78a", "needs a cap"),
        under("adelaide 106", EVENT, "commission", {}, rake(5), "106", "no commission"),
        under("adelaide 7", {}, "deck", 52, 36, "7", "52 cards"),
        under("adelaide 4", {}, "joker", False, True, "4", "no joker"),
        under("adelaide 14 29", {}, "blinds", (5, 5), (5,), "14", "at least 2"),
        under("adelaide A1", {}, "blinds", (5, 5, 10), (5, 10, 5), "A1", "at least the one before"),
        under("adelaide A6", {}, "ante", 10, 11, "A6", "at most the big blind"),
        under("adelaide A6", {}, "big_blind_ante", 0, 10, "A6", "their own ante"),
        under("adelaide A7", {}, "straddles", (20, 40), (20, 50), "A7", "is 40"),
        under("adelaide A8", {}, "min_bet", 10, 9, "A8", "at least the big blind"),
        under("adelaide A3 A4", FIXED, "big_bet", 20, 30, "A3", "10 and 20"),
        under("adelaide 78a", {}, "commission", rake(2), rake(1.9), "78a", "2% to 10%"),
        under("adelaide 78a", {}, "commission", rake(10), rake(10.1), "78a", "2% to 10%"),
        under("adelaide 78a", {}, "commission", rake(5), rake(5, minimum=1), "78a", "no minimum"),
        under("adelaide 78c", {"decimals": 2}, "commission", {"per_hand": 100}, {"per_hand": 1}, "78c", "from each"),
        under("adelaide 78c", {}, "commission", {"per_hand": 1}, {"per_hand": 2}, "78c", "from each"),
        under("christchurch 17", {}, "shot_clock", 20, 30, "17", "for 20 seconds"),
        under("christchurch 17", EXPRESS, "extension", 30, 20, "17", "lasts 30 seconds"),
        under("christchurch 17", EXPRESS, "commission", {"extra_time": 1}, {"extra_time": 2}, "17", "costs 1"),
        under("christchurch 30", EVENT, "big_blind_ante", 10, 5, "30", "antes 10"),
        under("christchurch 30", EVENT, "ante", 0, 1, "30", "antes 10"),
        under("christchurch 36", {"straddles": (20,)}, "tournament", False, True, "36", "no straddle"),
        under("christchurch 36", {}, "straddles", (20,), (25,), "36", "is 20"),
        under("christchurch 36", {}, "straddles", (20,), (20, 40), "36", "At most 1"),
        under("christchurch 37", {}, "game", "omaha", "pineapple", "37", "Choose holdem"),
        under("christchurch 37", {"boards": 2}, "blinds", (5, 5), (2, 5), "37", "5/5"),
        under(
            "christchurch 37",
            {"boards": 2, "game": "omaha", "limit": "pot-limit"},
            "blinds",
            (2, 3),
            (1, 3),
            "37",
            "2/3",
        ),
        under("christchurch 37", FIXED | {"boards": 2}, "private", True, False, "37", "only once"),
        under("christchurch 37", SMALL_CHANGE | {"boards": 2}, "private", True, False, "37", "5.00/5.00"),
        under("wa 2.1", {}, "deck", 32, 36, "2.1", "52 or 32"),
        under("wa 4.1", {}, "commission", rake(10), rake(10.5), "4.1", "0% to 10%"),
        under("wa 4.1 8.8", EVENT, "commission", {}, rake(5), "4.1", "no commission"),
        under("wa 8.2", STUD, "bring_in", 0, 2, "8.2", "no bring-in"),
        under("wa 8.6", {}, "blinds", (5, 10), (10,), "8.6", "takes 2"),
        under("wa 8.7", {"game": "omaha"}, "blinds", (5, 10), (10,), "8.7", "takes 2"),
        under("wa 8.6 8.8", {"ante": 1}, "tournament", True, False, "8.6", "no ante"),
        under("wa 8.7", {"game": "omaha"}, "ante", 0, 1, "8.7", "no ante"),
        under("wa 9.1", {}, "award", "high", "low", "9.1", "goes to high"),
        under("wa 4.1", {}, "commission", rake(5), rake(5, minimum=1), "4.1", "no minimum"),
        under("wa 4.1", {}, "commission", {}, {"per_hand": 1}, "4.1", "charge the pot"),
        under("wa 4.1", {}, "commission", {}, {"extra_boards": 1}, "4.1", "no fee"),
        under("wa 4.1", {}, "commission", {}, {"sitting": 1}, "4.1", "no fee"),
        under("standard", STUD, "bring_in", 10, 11, "bring-in", "at most 10"),
        under("standard", {}, "min_bet", 1, -1, None, "Amounts run from 0"),
        under("standard", {}, "chip", 1, 0, None, "above zero"),
        under("standard", {}, "decimals", 4, 5, None, "0 to 4"),
        under("standard", {}, "ante", 1, 1.5, None, "ante"),
        under("standard", {}, "commission", rake(5), {"cap": 5}, None, "needs a percentage"),
        under("standard", {}, "trivial_chips_play", True, False, "trivial-chips", "Every chip plays"),
    ],
)
def test_a_sign_at_the_edge_of_its_rulebook(rulebook, table, field, allowed, refused, clause, says):
    sign(rulebook, **table | {field: allowed})
    with pytest.raises(IllegalSign) as refusal:
        sign(rulebook, **table | {field: refused})
    assert refusal.value.clause == (clause and f"{rulebook} {clause}")
    assert says in refusal.value.message


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 14.1", "draw-ante"),
        under("nsw 16.1", "five-card-stud"),
        under("nsw 17.1", "seven-card-stud"),
        under("wa 8.1", "draw-ante"),
        under("wa 8.2", "five-card-stud"),
        under("wa 8.3", "six-card-stud"),
        under("wa 8.4", "seven-card-stud"),
        under("wa 8.5", "two-card-manila"),
    ],
)
def test_an_ante_game_needs_its_ante_and_takes_no_blinds(rulebook, game):
    with pytest.raises(IllegalSign, match="must ante"):
        sign(rulebook, game, blinds=(), ante=0)
    with pytest.raises(IllegalSign, match="no blinds"):
        sign(rulebook, game, blinds=(5, 10), ante=1)


@pytest.mark.parametrize(
    ("rulebook", "game"),
    [
        under("nsw 15.1", "draw-blind"),
        under("nsw 19.1", "three-card-manila"),
        under("nsw 20.1", "holdem"),
        under("nsw 21.1", "omaha"),
        under("nsw 22.1", "pineapple"),
        under("nsw 23.1", "crazy-pineapple"),
    ],
)
def test_a_blind_game_needs_a_blind(rulebook, game):
    with pytest.raises(IllegalSign, match="at least 1 blinds"):
        sign(rulebook, game, blinds=())


def test_an_unknown_rulebook_is_answered_with_the_known_ones():
    with pytest.raises(IllegalSign, match="Choose nsw, canberra"):
        TableSign(rulebook="../nsw", blinds=(1, 2))


DRAW = {52: 8, 32: 5}
NSW = {"draw-ante": DRAW, "draw-blind": DRAW, "five-card-stud": {52: 10, 32: 6}, "seven-card-stud": {52: 8, 32: 4}}
NSW |= {"two-card-manila": {32: 11, 36: 11}, "three-card-manila": {32: 8, 36: 8}, "holdem": {52: 10, 36: 10, 32: 10}}
NSW |= {game: {52: 10} for game in ("omaha", "pineapple", "crazy-pineapple")}
WA = {"draw-ante": {52: 10, 32: 6}, "five-card-stud": {52: 10, 32: 6}, "six-card-stud": {52: 8, 32: 5}}
WA |= {"seven-card-stud": {52: 7, 32: 4}, "two-card-manila": {52: 23, 32: 13}}
WA |= {"holdem": {52: 22, 32: 12}, "omaha": {52: 11, 32: 6}}


@pytest.mark.parametrize(
    ("rulebook", "most"),
    [
        under("nsw 6.1", NSW),
        under("canberra 2.2 9.1", {"two-card-manila": {52: 23, 48: 21, 44: 19, 40: 17, 36: 15, 32: 13}}),
        under("adelaide 11", {"holdem": {52: 22}}),
        under("wa 8.4", WA),
    ],
)
def test_the_games_their_decks_and_the_most_players(rulebook, most):
    offered = {(game, deck) for game, deck, _ in combinations(rulebook)}
    assert offered == {(game, deck) for game in most for deck in most[game]}
    for game, deck in sorted(offered):
        table, players = sign(rulebook, game, deck=deck), most[game][deck]
        assert len(Hand(table, [99] * players, seed=1).stacks) == players
        with pytest.raises(IllegalSign, match=f"2 to {players} players"):
            Hand(table, [99] * (players + 1))


@pytest.mark.clause("nsw 28.2.2")
def test_a_tournament_may_do_without_blinds_or_without_antes_but_not_without_both():
    sign("nsw", tournament=True, blinds=(), ante=1)
    sign("nsw", tournament=True, blinds=(5, 10), ante=0)
    with pytest.raises(IllegalSign, match="blinds or an ante"):
        sign("nsw", tournament=True, blinds=(), ante=0)
