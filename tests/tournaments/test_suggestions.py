import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from floorcall.rulebooks import Refusal, combinations, rulebook_ids
from floorcall.tournaments.conditions.checks import faults_in
from floorcall.tournaments.conditions.suggestions import (
    estimate,
    suggest_levels,
    suggest_percents,
    suggest_prizes,
    wanted_minutes,
)
from tests.support.conditions import EXAMPLES, conditions_of


@pytest.mark.parametrize("book", rulebook_ids())
def test_suggested_levels_are_legal_in_every_game_and_limit(book):
    for game, limit in dict.fromkeys((game, limit) for game, _, limit in combinations(book)):
        conditions = conditions_of(book, f'game = "{game}"\nlimit = "{limit}"\nchip = 25\nseats = 4')
        levels = suggest_levels(conditions, 30, 180, 30, antes="big_blind_ante")
        assert [str(fault) for fault in faults_in(replace(conditions, levels=levels))] == [], (game, limit)


@pytest.mark.parametrize("entrants", [8, 47, 1000])
@pytest.mark.parametrize(("minutes", "level_minutes"), [(90, 0), (240, 0), (240, 20), (600, 0), (600, 15)])
def test_suggested_levels_last_as_long_as_was_wanted(entrants, minutes, level_minutes):
    conditions = EXAMPLES["christchurch-rebuy"]
    levels = suggest_levels(conditions, entrants, minutes, level_minutes, antes="big_blind_ante")
    suggested = replace(conditions, levels=levels)
    assert estimate(suggested, entrants).minutes == pytest.approx(minutes, rel=0.12)
    assert [level.blinds for level in levels] == sorted(level.blinds for level in levels)
    assert faults_in(suggested) == []


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_examples_levels_are_enough_for_any_field_up_to_200(name):
    small, large = (estimate(EXAMPLES[name], entrants) for entrants in (8, 200))
    assert small.minutes < large.minutes
    assert not large.levels_run_out


def test_the_estimate_counts_levels_and_breaks_until_the_chips_are_few():
    # 1,081,000 chips, with re-entries, pay for fewer than 14 rounds at 30,000/60,000.
    assert str(estimate(EXAMPLES["adelaide-re-entry"], 47)) == "about 6 h 5 min, ending near level 17"
    assert str(estimate(conditions_of(), 47)) == "over 1 h: the last level is too low to end it"


@settings(max_examples=60)
@given(st.integers(2, 2000), st.integers(1, 10**9), st.sampled_from([100, 500]))
def test_suggested_prizes_descend_in_round_sums_to_the_pool(entries, pool, unit):
    prizes = suggest_prizes(entries, pool, unit)
    assert sum(prizes) == pool
    assert list(prizes) == sorted(prizes, reverse=True)
    assert prizes[-1] > 0
    assert len(prizes) <= entries
    assert not any(prize % unit for prize in prizes[1:])


def test_one_entry_in_six_is_paid():
    assert [prize // 100 for prize in suggest_prizes(52, 5200_00)] == [1530, 920, 650, 510, 420, 350, 310, 270, 240]


@pytest.mark.parametrize("entries", [2, 8, 47, 200, 10_000])
def test_suggested_shares_pass_the_check(entries):
    assert faults_in(conditions_of(more=f"prizes.percents = {list(suggest_percents(entries))}")) == []


def test_a_length_is_read_as_people_write_it():
    assert {wanted_minutes(typed) for typed in ("4.5", "4,5 hours", "4h30", "4:30", "4 h 30 min", "270m")} == {270}
    for typed in ("", "soon", "240", "5m"):
        with pytest.raises(Refusal, match="Give a length"):
            wanted_minutes(typed)
