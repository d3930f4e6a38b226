from random import Random
from typing import get_args

import pytest
from msgspec.structs import asdict

from floorcall import bots
from floorcall.bots.judge import judge_of
from floorcall.cards import entropy
from floorcall.engine import apply
from floorcall.rulebooks import Award, Sign, combinations, rulebook_ids, rules_for, usual_sign
from tests.support.random_play import RandomHand, random_sign, view_for


def random_hands(book):
    """A hand of each of the rulebook's games, at a table and with play chosen at random."""
    rng, tables = Random(book), {}
    for game, *table in combinations(book):
        tables.setdefault(game, []).append(table)
    return [RandomHand(random_sign(rng, book, game, *rng.choice(tables[game])), rng) for game in tables]


def decision(state, seed=1):
    return bots.choose(view_for(state, state.options.player), entropy(seed))


def check_legal(hand):
    for seed, state in enumerate(hand.play()):
        if state.options:
            assert apply(hand.run(hand.steps), decision(state, seed))


@pytest.mark.parametrize("book", rulebook_ids())
@pytest.mark.slow
def test_a_computer_makes_a_legal_move_wherever_it_finds_itself(book):
    for hand in random_hands(book):
        check_legal(hand)


@pytest.mark.parametrize("game", rules_for("standard").games.value)
@pytest.mark.slow
def test_a_computer_copes_with_a_joker_that_house_rules_might_add(game):
    rng, usual = Random(game), usual_sign("standard", game, "fixed-limit")
    award = rng.choice(get_args(Award)) if usual.award == "high" else usual.award
    check_legal(RandomHand(Sign(**asdict(usual) | {"rulebook": "canberra", "joker": True, "award": award}), rng))


@pytest.mark.parametrize("book", rulebook_ids())
def test_cards_that_a_computer_cannot_see_change_nothing(book):
    for hand in random_hands(book):
        for state in hand.play():
            if state.options is None or hand.rng.random() < 0.7:
                continue
            twin = hand.run(hand.steps)
            seen = {*twin.hole[state.options.player], *twin.up, *twin.boards[0]}
            hidden = [at for at in range(len(twin.pack.faces)) if at not in seen]
            for at, face in zip(hidden, twin.pack.read(hidden[1:] + hidden[:1]), strict=True):
                twin.pack.faces[at] = face
            assert twin.pack.faces != state.pack.faces
            assert decision(twin) == decision(state)


def test_a_decision_does_not_depend_on_what_was_worked_out_before():
    def decisions():
        return [decision(state) for hand in random_hands("wa") for state in hand.play() if state.options]

    first = decisions()
    judge_of.cache_clear()
    assert decisions() == first
