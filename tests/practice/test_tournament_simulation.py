from pathlib import Path

import pytest
from msgspec.structs import replace

from floorcall.practice.tournament_simulation import simulate_tournament
from floorcall.rulebooks import Refusal
from floorcall.tournaments.conditions.files import parse_conditions

EXAMPLES = {path.stem: path for path in sorted((Path(__file__).parents[2] / "examples/tournaments").glob("*.toml"))}


def example(name):
    return parse_conditions(EXAMPLES[name].read_text(encoding="utf-8"), name)


@pytest.mark.parametrize("entrants", [8, 10, 17])
@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.slow
def test_every_example_is_played_to_its_prizes(name, entrants):
    event = simulate_tournament(example(name), entrants, seed=entrants)
    assert len({each.player for each in event.results}) == len(event.results) == entrants
    assert sum(each.prize for each in event.results) == event.prize_pool == event.paid_in - event.fees + event.added
    places = [each.place for each in event.results]
    assert places == [places.index(place) + 1 for place in sorted(places)]


@pytest.mark.parametrize("name", ["adelaide-re-entry", "christchurch-rebuy"])
def test_players_buy_back_in(name):
    entry = example(name).entry
    assert simulate_tournament(example(name), 12, seed=1).paid_in > 12 * (entry.buy_in_cents + entry.fee_cents)


def test_a_seed_gives_the_same_event_each_time():
    first, again, other = (simulate_tournament(example("online-freeroll"), 8, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_reserves_are_seated_as_others_go_out():
    event = simulate_tournament(replace(example("online-freeroll"), tables=1), 14, seed=1)
    assert len(event.results) == 14


def test_a_field_that_the_conditions_do_not_allow_is_refused():
    with pytest.raises(Refusal, match="needs 8 entrants"):
        simulate_tournament(example("nsw-heads-up"), 5, seed=1)
