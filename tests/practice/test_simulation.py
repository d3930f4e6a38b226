from itertools import islice, pairwise

import pytest

from floorcall.practice.simulation import simulate
from floorcall.rulebooks import IllegalSign, usual_sign

SIGN = usual_sign("standard", "holdem", "no-limit")


def hands(seed, count=5):
    return list(islice(simulate(SIGN, 3, seed), count))


def test_a_seed_gives_the_same_hands_and_another_seed_others():
    first, again, other = ([(state.facts, state.pack.faces) for state, _ in hands(seed)] for seed in (1, 1, 2))
    assert first == again != other


def test_the_button_moves_and_stacks_carry_over_unless_halved_or_tripled():
    for (before, names), (after, next_names) in pairwise(hands(1, 40)):
        assert next_names == names[1:] + names[:1]
        for name, stack in zip(names, before.holdings(), strict=True):
            assert after.starting[next_names.index(name)] == (stack if 100 <= stack <= 600 else 200)


@pytest.mark.parametrize("players", [1, 10**9])
def test_an_impossible_number_of_players_is_refused(players):
    with pytest.raises(IllegalSign, match="players"):
        next(simulate(SIGN, players))
