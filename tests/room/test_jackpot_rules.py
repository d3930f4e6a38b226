"""What a jackpot may offer, which cards win it, and what the winners are paid."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from floorcall.cards import parse_cards
from floorcall.engine import facts as f
from floorcall.room.jackpots.offers import Prize, check_offer, why_not_linked
from floorcall.room.jackpots.payouts import pay_out
from floorcall.room.jackpots.qualifying import Win, could_flop_a_prize, wins_in
from floorcall.rulebooks import terms_of, usual_sign
from tests.support.jackpots import DOLLAR, FLOPPED_ROYAL, offer
from tests.support.live import NAMES, refusal

ANY_ROYAL = Prize(percent=25)
QUADS = Prize(hand="four-of-a-kind", fixed=200 * DOLLAR)
BAD_BEAT = Prize(event="bad-beat", hand="full-house", rank="A", percent=50)
HIGH_HAND = Prize(event="high-hand", hand="full-house", minutes=60, fixed=100 * DOLLAR)


@pytest.mark.clause("nsw 30.4", "nsw 30.8")
def test_a_pool_has_at_most_four_events_and_a_set_increment():
    four = (FLOPPED_ROYAL, QUADS, BAD_BEAT, HIGH_HAND)
    check_offer(offer("nsw", *four), 0)
    assert refusal(check_offer, offer("nsw", *four, ANY_ROYAL), 0) == ("prizes", "nsw 30.4")
    assert refusal(check_offer, offer("nsw", increment=0), 0)[0] == "amount"


@pytest.mark.parametrize(
    "prizes",
    [
        [Prize()],
        [Prize(percent=101)],
        [Prize(percent=10, fixed=100)],
        [Prize(percent=10, hole_cards=2), Prize(percent=20, hole_cards=1)],
        [replace(BAD_BEAT, on_flop=True)],
        [replace(HIGH_HAND, minutes=0)],
        [replace(QUADS, hand="five-of-a-kind")],
    ],
)
def test_a_prize_that_makes_no_sense_is_refused(prizes):
    assert refusal(check_offer, offer("nsw", *prizes), 0)[0] == "prizes"


def test_a_game_without_a_flop_has_no_prize_on_the_flop():
    check_offer(offer("nsw", replace(QUADS, hole_cards=0), game="seven-card-stud"), 0)
    assert refusal(check_offer, offer("nsw", game="seven-card-stud"), 0)[0] == "prizes"


@pytest.mark.clause("adelaide 119")
@pytest.mark.parametrize(
    "prizes",
    [
        [ANY_ROYAL],
        [replace(FLOPPED_ROYAL, percent=50)],
        [FLOPPED_ROYAL, replace(ANY_ROYAL, hole_cards=1)],
        [FLOPPED_ROYAL, Prize(fixed=500)],
    ],
)
def test_adelaide_pays_everything_for_a_flopped_royal_and_a_share_for_a_later_one(prizes):
    assert refusal(check_offer, offer("adelaide", *prizes), 0) == ("prizes", "adelaide 119")


@pytest.mark.clause("adelaide 114i")
def test_adelaide_may_add_other_hands_for_a_share_or_a_sum():
    check_offer(terms := offer("adelaide", FLOPPED_ROYAL, ANY_ROYAL, QUADS, BAD_BEAT), 0)
    assert "Four of a kind, two hole cards must play, $200" in str(terms)


@pytest.mark.clause("adelaide 114a")
def test_adelaide_has_no_jackpot_in_a_game_of_four_hole_cards():
    rules = offer("adelaide", game="omaha").rules
    assert (rules.jackpots.value, offer("adelaide").rules.jackpots.value) == (False, True)
    assert refusal(check_offer, offer("adelaide", game="omaha"), 0)[0] == "game"
    assert why_not_linked(offer("adelaide"), usual_sign("nsw", "omaha", "pot-limit"))


@pytest.mark.clause("christchurch 41")
def test_christchurch_has_one_jackpot_for_a_flopped_royal_in_full_deck_cash_holdem():
    check_offer(offer("christchurch"), 0)
    for other in (
        offer("christchurch", game="omaha"),
        offer("christchurch", deck=36),
        offer("christchurch", FLOPPED_ROYAL, ANY_ROYAL),
    ):
        assert refusal(check_offer, other, 0)[1] == "christchurch 41"
    tournament = usual_sign("christchurch", "holdem", "no-limit", tournament=True)
    assert why_not_linked(offer("christchurch"), tournament).clause == "christchurch 41"


def facts_of(boards, *hands, after=()):
    """Of a finished hand in which these were tabled."""
    facts = [f.Started((100,) * len(hands))]
    for number, board in enumerate(boards.split("/")):
        faces = tuple(parse_cards(board))
        facts.append(f.BoardDealt(number, tuple(range(30 + 5 * number, 30 + 5 * number + len(faces))), faces))
    for player, hand in enumerate(hands):
        faces = tuple(parse_cards(hand))
        facts.append(f.Shown(player, tuple(range(7 * player, 7 * player + len(faces))), faces))
    return [*facts, *after, f.Ended((100,) * len(hands))]


def won(prizes, facts, game="holdem"):
    terms = terms_of(usual_sign("nsw", game, "pot-limit"))
    return [(win.player, win.prize) for win in wins_in(offer("nsw", *prizes, game=game), terms, facts, NAMES)]


@pytest.mark.clause("adelaide 119")
@pytest.mark.clause("nsw 30.8")
@pytest.mark.parametrize(
    ("board", "hole", "prize"),
    [
        ("QhJhTh 2c 7d", "AhKh", FLOPPED_ROYAL),
        ("QhJh2c Th 7d", "AhKh", ANY_ROYAL),
        ("QhJh2c 7d Th", "AhKh", ANY_ROYAL),
        ("QhJhTh Kh 7d", "Ah2h", None),
        ("QhJhTh Kh Ah", "9h8h", None),
        ("QhJhTh 2c 7d", "Kh9h", None),
        ("8c8d2s 3h 7d", "8h8s", QUADS),
        ("8c8d8s 3h 7d", "8hAs", QUADS),
        ("8c8d8s Kh 7d", "8h2s", None),
    ],
)
def test_a_named_hand_must_be_made_when_and_how_the_offer_says(board, hole, prize):
    expected = [("Ann", prize)] if prize else []
    assert won([ANY_ROYAL, QUADS, FLOPPED_ROYAL], facts_of(board, hole)) == expected


def test_an_offer_may_need_fewer_hole_cards_or_a_higher_rank():
    one_card, eights = replace(ANY_ROYAL, hole_cards=1), replace(QUADS, rank="8")
    assert won([one_card], facts_of("QhJhTh Kh 7d", "Ah2c", "9h8h")) == [("Ann", one_card)]
    assert won([eights], facts_of("8c8d7s 7h 2d", "7c7d", "8h8s")) == [("Bo", eights)]


def test_omaha_plays_exactly_two_hole_cards_and_stud_any_five():
    assert won([ANY_ROYAL], facts_of("JhTh2c 3c 7d", "AhKhQh4s"), "omaha") == []
    assert won([ANY_ROYAL], facts_of("QhJhTh 3c 7d", "AhKh2s4s"), "omaha") == [("Ann", ANY_ROYAL)]
    anyhow = replace(ANY_ROYAL, hole_cards=0)
    assert won([anyhow], facts_of("", "AhKhQhJhTh2s4s"), "seven-card-stud") == [("Ann", anyhow)]


def test_a_bad_beat_goes_to_a_hand_that_is_good_enough_and_lost():
    board = "AcAd9s 9h 2d"
    assert won([BAD_BEAT], facts_of(board, "Ah2c", "9c9d")) == []  # the deuce does not play
    assert won([BAD_BEAT], facts_of("AcAd9s 8h 2d", "Ah8c", "As9d")) == [("Ann", BAD_BEAT)]
    assert won([BAD_BEAT], facts_of("AcAd9s 8h 2d", "Ah9c", "As9d")) == []
    assert won([BAD_BEAT], facts_of("KcKd9s 8h 2d", "Kh8c", "Ks9d")) == []


@pytest.mark.clause("adelaide 125")
@pytest.mark.clause("christchurch 41")
def test_only_the_first_board_counts():
    assert won([FLOPPED_ROYAL], facts_of("2c3d8s 9c 4d/QhJhTh 2d 7d", "AhKh")) == []
    assert won([FLOPPED_ROYAL], facts_of("QhJhTh 2d 7d/2c3d8s 9c 4d", "AhKh")) == [("Ann", FLOPPED_ROYAL)]


@pytest.mark.clause("nsw 30.8", "nsw 30.9")
@pytest.mark.clause("adelaide 124", "christchurch 41")
@pytest.mark.parametrize("fate", [f.Folded(0), f.Mucked(0), f.Killed(0), f.Voided((100,))])
def test_a_hand_that_is_not_live_wins_nothing_though_its_cards_were_seen(fate):
    assert won([FLOPPED_ROYAL], facts_of("QhJhTh 2d 7d", "AhKh", after=[fate])) == []
    on_the_board = [Prize(percent=100, hole_cards=0)]
    assert won(on_the_board, facts_of("QhJhTh Kh Ah", "2c7d")) != []
    assert won(on_the_board, facts_of("QhJhTh Kh Ah", "2c7d", after=[fate])) == []


@pytest.mark.parametrize(
    ("hole", "prize", "could"),
    [
        ("AhTh", FLOPPED_ROYAL, True),
        ("Ah9h", FLOPPED_ROYAL, False),
        ("AhKd", FLOPPED_ROYAL, False),
        ("2c2d", QUADS, True),
    ],
)
def test_which_hole_cards_could_win_on_the_flop(hole, prize, could):
    terms = terms_of(usual_sign("nsw", "holdem", "no-limit"))
    assert could_flop_a_prize(offer("nsw", prize), terms, parse_cards(hole)) is could


def paid(book, total, *prizes, chip=1):
    wins = [Win(prize, name, "", (), 0) for prize, name in zip(prizes, NAMES, strict=False)]
    payout = pay_out(offer(book), round(total * DOLLAR), wins, round(chip * DOLLAR))
    by_name = {win.player: cents / DOLLAR for win, cents in payout.prizes}
    return [by_name[win.player] for win in wins], payout.left / DOLLAR


@pytest.mark.clause("nsw 30.12")
def test_winners_of_the_whole_pool_share_it_and_the_odd_dollar_stays():
    assert paid("nsw", 4213, FLOPPED_ROYAL, FLOPPED_ROYAL) == ([2106, 2106], 1001)


@pytest.mark.clause("nsw 30.13")
def test_winners_of_a_share_divide_successive_shares_of_the_shrinking_pool():
    tenth = Prize(percent=10)
    assert paid("nsw", 10_000, tenth, tenth) == ([950, 950], 8100)
    assert paid("nsw", 10_000, tenth, tenth, tenth) == ([903, 903, 903], 7291)


@pytest.mark.clause("nsw 30.14")
def test_winners_of_a_fixed_sum_each_get_it_even_from_a_pool_that_is_short():
    assert paid("nsw", 4000, QUADS, QUADS) == ([200, 200], 3600)
    assert paid("nsw", 300, QUADS, QUADS) == ([200, 200], 1000)


def test_fixed_sums_come_first_then_shares_then_the_whole_pool():
    assert paid("nsw", 4200, FLOPPED_ROYAL, BAD_BEAT, QUADS) == ([2000, 2000, 200], 1000)


@pytest.mark.clause("adelaide 120a")
@pytest.mark.clause("adelaide 122")
def test_adelaide_rounds_the_total_up_to_a_chip_and_then_a_share_of_it():
    assert paid("adelaide", 4210.5, FLOPPED_ROYAL, chip=5) == ([4215], 1000)
    assert paid("adelaide", 4200.5, ANY_ROYAL, chip=5) == ([1055], 3150)


@pytest.mark.clause("christchurch 41")
def test_christchurch_rounds_up_to_a_dollar():
    assert paid("christchurch", 4210.25, FLOPPED_ROYAL, chip=0.25) == ([4211], 1000)


@given(
    st.sampled_from(["nsw", "adelaide", "christchurch"]),
    st.integers(0, 10**9),
    st.lists(st.sampled_from([FLOPPED_ROYAL, ANY_ROYAL, QUADS, Prize(percent=0.1)]), min_size=1, max_size=6),
    st.sampled_from([1, 25, 100, 500]),
)
def test_any_payout_is_in_whole_chips_and_leaves_at_least_the_seed(book, total, prizes, chip):
    payout = pay_out(offer(book), total, [Win(prize, "Ann", "", (), 0) for prize in prizes], chip)
    assert len(payout.prizes) == len(prizes)
    assert all(cents >= 0 and cents % chip == 0 for _, cents in payout.prizes)
    assert payout.made_up >= 0
    assert payout.left >= offer(book).seed


@pytest.mark.clause("nsw 30.10")
def test_a_hand_with_a_card_still_down_wins_nothing():
    assert won([Prize(percent=100, hole_cards=1)], facts_of("QhJhTh Kh 7d", "Ah2c")) != []
    assert won([Prize(percent=100, hole_cards=1)], facts_of("QhJhTh Kh 7d", "Ah??")) == []


@pytest.mark.clause("nsw 30.3")
def test_the_same_game_with_another_deck_is_another_variation():
    assert why_not_linked(offer("nsw"), usual_sign("nsw", "holdem", "no-limit", deck=36)).clause == "nsw 30.3"


@pytest.mark.clause("christchurch 41")
@pytest.mark.parametrize(("board", "wins"), [("QhJhTh 2c 7d", 1), ("QhJh2c Th 7d", 0), ("QhJh2c 7d Th", 0)])
def test_in_christchurch_a_royal_flush_made_after_the_flop_wins_nothing(board, wins):
    terms = terms_of(usual_sign("christchurch", "holdem", "no-limit"))
    assert len(wins_in(offer("christchurch"), terms, facts_of(board, "AhKh"), NAMES)) == wins
