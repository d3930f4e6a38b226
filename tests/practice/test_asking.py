from itertools import product

import pytest

from floorcall.inputs import BadInput
from floorcall.practice import (
    BadBlank,
    Case,
    blanks_in_use,
    read_pasted,
    rule_on_case,
    rule_on_hand,
    situation,
    situations,
)
from floorcall.rulebooks import clause, rulebook, rulebook_ids

VOID = "The hand is void, and every wager goes back."
HAND = """
variant = "NT"
blinds_or_straddles = [1, 2, 4]
min_bet = 2
starting_stacks = [200, 200, 200]
actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p1 cbr 6", "p2 f", "p3 f"]
"""


def ask(name, **typed):
    case = Case(situation(name), typed)
    return {book: rule_on_case(case, rulebook(book)) for book in rulebook_ids()}


def cites(verdict, citation):
    return any(step.clause == citation or step.clause.startswith(f"{citation}.") for step in verdict.steps)


@pytest.mark.clause("nsw 26.31")
@pytest.mark.clause("christchurch 44")
@pytest.mark.clause("adelaide 56b")
def test_an_early_turn_is_set_aside_or_shuffled_back():
    verdicts = ask("early-card", street="turn")
    for book, number in (("nsw", "26.31"), ("christchurch", "44")):
        assert verdicts[book].outcome.startswith("K♦ is set aside, and shuffled in only for the river")
        assert cites(verdicts[book], f"{book} {number}")
    assert verdicts["adelaide"].outcome.startswith("K♦ is shuffled back before the turn")
    assert cites(verdicts["adelaide"], "adelaide 56b")


def test_a_story_writes_its_cards_as_the_ruling_does():
    assert "the river, 10♣, without" in Case(situation("missed-burn"), {"street": "river"}).story


def test_a_silent_rulebook_is_marked_once_and_not_in_every_step():
    verdicts = ask("early-card", street="turn")
    assert [book for book, verdict in verdicts.items() if verdict.silent] == ["wa"]
    assert [step.text for step in verdicts["wa"].steps] == [step.text for step in verdicts["standard"].steps]


def test_a_rulebook_without_the_street_says_so():
    canberra = ask("early-card", street="turn")["canberra"]
    assert (canberra.game, canberra.outcome) == ("", "Canberra does not deal Texas Hold'em.")
    assert canberra.steps[0].text == "It deals only Two-card Manila, which has no turn."


@pytest.mark.parametrize(
    ("citation", "fate"),
    [
        ("nsw 26.5.3", "the 20 stays in the pot"),
        ("adelaide 69b", "the 20 stays in the pot"),
        ("canberra 17.6", "at no further cost"),
        ("christchurch 43", "at no further cost"),
    ],
)
def test_a_bet_out_of_turn_that_is_topped_and_folded(citation, fate):
    verdict = ask("out-of-turn", early="20", bet="50", skipped="bets-then-fold")[citation.split()[0]]
    assert fate in verdict.outcome
    assert cites(verdict, citation)


@pytest.mark.clause("nsw 7.7")
@pytest.mark.clause("canberra 17.7")
def test_a_silent_160_against_100_is_a_raise_in_nsw_and_a_call_in_canberra():
    verdicts = ask("silent-chips", bet="$100", chips="100, 25, 25 + 5 5")
    assert (verdicts["nsw"].outcome, verdicts["canberra"].outcome) == ("Seat 2 raises to 200.", "Seat 2 calls 100.")
    assert cites(verdicts["nsw"], "nsw 7.7")
    assert cites(verdicts["canberra"], "canberra 17.7")
    assert verdicts["canberra"].game == "two-card-manila"


@pytest.mark.clause("nsw 7.9")
@pytest.mark.parametrize("chip", ["500", "1,000"])
def test_one_silent_chip_is_a_call(chip):
    nsw = ask("silent-chips", bet="100", chips=chip)["nsw"]
    assert nsw.outcome == "Seat 2 calls 100."
    assert cites(nsw, "nsw 7.9")


@pytest.mark.parametrize(
    ("typed", "outcome", "citation"),
    [
        ({"cards": "one"}, "K♦ is used as the burn.", "nsw 26.26"),
        ({"cards": "two"}, VOID, "nsw 25.6"),
        ({"cards": "one", "game": "manila"}, VOID, "nsw 25.5"),
    ],
)
def test_exposed_hole_cards_in_nsw(typed, outcome, citation):
    nsw = ask("exposed-card", **typed)["nsw"]
    assert nsw.outcome == outcome
    assert cites(nsw, citation)


def test_once_two_players_have_acted_an_exposed_card_plays():
    assert "kept" in ask("exposed-card", cards="two", noticed="late")["nsw"].outcome


def test_a_called_clock_gives_each_rulebooks_time():
    verdicts = ask("called-clock")
    assert verdicts["canberra"].outcome.startswith("The clock runs 90 seconds. Then Seat 2 is out")
    assert verdicts["adelaide"].outcome == "The clock runs 40 seconds. Then Seat 2 checks."


def test_the_least_raise_after_a_straddle_may_be_in_cents():
    verdicts = ask("straddle", small="1", big="2.50", straddle="5")
    assert "raise to 7.50 or more" in verdicts["nsw"].outcome
    assert "raise to 10.00 or more" in verdicts["christchurch"].outcome
    assert cites(verdicts["christchurch"], "christchurch 36")


def test_a_rate_that_a_rulebook_forbids_is_refused_there_alone():
    verdicts = ask("commission", percent="7")
    assert [book for book, verdict in verdicts.items() if verdict.refused] == ["canberra"]
    assert verdicts["nsw"].outcome == "The commission is 6."


@pytest.mark.parametrize("name", situations())
def test_every_choice_of_every_situation_is_ruled_on_with_clauses(name):
    choices = {key: list(blank.options) for key, blank in situation(name).blanks.items() if blank.options}
    for picked in product(*choices.values()):
        for verdict in ask(name, **dict(zip(choices, picked, strict=True))).values():
            assert not verdict.refused, verdict
            assert verdict.steps
            assert all(clause(step.clause).gist for step in verdict.steps)


def test_an_amount_that_the_choices_leave_out_is_neither_asked_nor_read():
    typed = {"skipped": "checks", "bet": "nonsense"}
    assert list(blanks_in_use(situation("out-of-turn"), typed)) == ["early", "skipped"]
    assert ask("out-of-turn", **typed)["adelaide"].outcome == "Seat 2 bets 20."


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({"bet": '5"; p2 f'}, "Bet faced: .* is not an amount"),
        ({"bet": "1"}, "from 2 to 2,000"),
        ({"bet": "2.0001"}, "finer than the smallest chip"),
        ({"chips": "5 " * 21}, "1 to 20 chips"),
        ({"then": "{bet}"}, "no choice '{bet}'"),
    ],
)
def test_a_blank_that_cannot_be_used_is_named(typed, complaint):
    with pytest.raises(BadBlank, match=complaint) as refusal:
        Case(situation("under-call"), typed)
    assert [refusal.value.name] == list(typed)


def test_a_pasted_hand_is_legal_under_one_rulebook_and_not_another():
    hand = read_pasted(HAND)
    nsw, christchurch, canberra = (rule_on_hand(hand, rulebook(book)) for book in ("nsw", "christchurch", "canberra"))
    assert nsw.outcome == "p1 gains 6."
    assert christchurch.outcome == "The hand breaks the rules, after 3 legal actions."
    assert cites(christchurch, "christchurch 36")
    assert canberra.outcome == "Canberra does not deal Texas Hold'em."


def test_a_file_that_a_pasted_hand_names_is_not_read(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text("this would be refused")
    hand = read_pasted(f"_rulebook = '{path}'\n{HAND}")
    assert rule_on_hand(hand, rulebook("nsw")).outcome == "p1 gains 6."


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" \n", "Paste a hand first"),
        ("/etc/hosts", "holds no PHH hand"),
        (HAND + "#" * 5000, "at most 5,000"),
        (f"[1]{HAND}[2]{HAND}", "2 hands"),
        (HAND.replace("p2 f", "p2 dances"), "p2 dances"),
    ],
    ids=["empty", "a path", "too long", "two hands", "bad action"],
)
def test_a_paste_that_is_not_one_hand_says_why(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_pasted(text)
