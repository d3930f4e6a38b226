"""Random hands of everything that the rulebooks allow. FLOORCALL_SEEDS=100 plays that many of each combination."""

import os
from random import Random

import pytest

from floorcall.rulebooks import combinations, rulebook_ids
from tests.support.random_play import RandomHand, play_and_check, random_sign

SEEDS = int(os.environ.get("FLOORCALL_SEEDS", "1"))
QUICK_ONE_IN = 7  # shares no factor with the numbers of decks or limits, so the quick tests meet all of each
TABLES = [(book, *combination) for book in rulebook_ids() for combination in combinations(book)]


@pytest.mark.parametrize(
    ("book", "game", "deck", "limit"),
    [pytest.param(*table, marks=[pytest.mark.slow] if n % QUICK_ONE_IN else []) for n, table in enumerate(TABLES)],
)
def test_random_hands_pass_every_check(book, game, deck, limit):
    for seed in range(SEEDS):
        rng = Random(f"{book} {game} {deck} {limit} {seed}")
        play_and_check(RandomHand(random_sign(rng, book, game, deck, limit), rng))
