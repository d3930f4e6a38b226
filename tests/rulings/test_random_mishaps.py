"""Random hands with random gestures and dealing errors. FLOORCALL_SEEDS=100 plays that many times more."""

import os
from random import Random

import pytest

from floorcall.rulebooks import combinations, rulebook_ids
from tests.support.random_mishaps import LiveHand, play_and_check
from tests.support.random_play import random_sign

pytestmark = pytest.mark.slow

HANDS = 15 * int(os.environ.get("FLOORCALL_SEEDS", "1"))
GAMES = sorted({(book, game) for book in rulebook_ids() for game, _, _ in combinations(book)})


@pytest.mark.parametrize(("book", "game"), GAMES)
def test_no_chip_or_card_is_lost_or_doubled_and_the_written_hand_replays(book, game):
    tables = [table for table in combinations(book) if table[0] == game]
    for seed in range(HANDS):
        rng = Random(f"{book} {game} {seed}")
        play_and_check(LiveHand(random_sign(rng, book, *rng.choice(tables)), rng))
