"""A hand built from a view agrees with all that its viewer knows, and guesses the rest fairly."""

import copy
from collections import Counter
from random import Random

import msgspec
import pytest

from floorcall import Hand, TableSign
from floorcall.engine import View, view_with_history
from floorcall.engine import facts as f
from floorcall.rulebooks import combinations, rulebook_ids
from tests.support.random_play import RandomHand, check_cards, random_sign

GAMES = sorted({(book, game) for book in rulebook_ids() for game, _, _ in combinations(book)})
HOLDEM = TableSign(blinds=(1, 2))


def cards_of(hand, player):
    return [card.face for card in hand.view(player).players[player].cards]


def finish(hand):
    while not hand.over:
        options = hand.options
        if "discard" in options.can:
            hand.discard(cards_of(hand, options.player)[: options.min_to])
        elif set(options.can) <= {"fold", "raise"}:
            hand.raise_to(options.min_to)
        else:
            hand.check_or_call()
    return hand


@pytest.mark.parametrize(("book", "game"), GAMES)
def test_at_every_decision_the_sample_looks_the_same_to_the_viewer_and_plays_to_the_end(book, game):
    rng = Random(f"{book} {game}")
    _, deck, limit = rng.choice([each for each in combinations(book) if each[0] == game])
    for state in RandomHand(random_sign(rng, book, game, deck, limit), rng).play():
        if state.options:
            viewer = rng.choice([state.options.player, rng.randrange(len(state.stacks)), None])
            view = view_with_history(state, viewer)
            sampled = Hand.from_view(view, seed=1)
            assert (sampled.view(viewer), sampled.options) == (view, state.options)
            check_cards(sampled._state)
            ended = finish(sampled).view()
            assert sum(sampled.stacks) + ended.commission == sum(state.starting)


def test_a_view_that_came_as_json_serves_as_well():
    hand = Hand(HOLDEM, [200, 1, 200], seed=1)  # the big blind is short, and must still be called in full
    view = msgspec.json.decode(msgspec.json.encode(hand.view(2)), type=View)
    assert Hand.from_view(view).options == hand.options
    assert hand.options.call == 2


def test_every_unseen_card_turns_up_about_equally_often_and_no_seen_one_does():
    hand = Hand(HOLDEM, [200, 200], seed=1)
    view = hand.view(1)
    counts = Counter(card for seed in range(2500) for card in cards_of(Hand.from_view(view, seed), 0))
    assert len(counts) == 50
    assert counts.keys().isdisjoint(cards_of(hand, 1))
    assert 65 < min(counts.values()) <= max(counts.values()) < 135


def test_discards_are_dealt_again_only_after_a_reshuffle():
    sign = TableSign(game="deuce-to-seven-triple-draw", limit="fixed-limit", blinds=(1, 2))
    hand, thrown = Hand(sign, [200] * 6, seed=1), []
    while sum(isinstance(event, f.Shuffled) for event in hand.events) < 2:
        player = hand.options.player
        if "discard" in hand.options.can:
            cards = cards_of(hand, player)[:3]
            thrown = thrown or (cards if player == 0 else [])
            hand.discard(cards)
        else:
            hand.check_or_call()
    places = {True: set(), False: set()}
    for seed in range(200):
        sampled = Hand.from_view(hand.view(0), seed)
        for player in range(1, 6):
            for card in sampled.view(player).players[player].cards:
                places[card.at >= 52].add(card.face)
    assert places[False].isdisjoint(thrown)
    assert not places[True].isdisjoint(thrown)


def test_a_copy_goes_on_by_itself_with_the_same_cards():
    hand = Hand(HOLDEM, [200] * 3, seed=1)
    branch = finish(copy.copy(hand))
    assert not hand.over
    assert finish(hand).events == branch.events


def test_a_view_that_cannot_be_played_on_says_why():
    hand = Hand(HOLDEM, [200] * 3, seed=1)
    hand.raise_to(10)
    view = hand.view(0)
    with pytest.raises(ValueError, match="only on your turn"):
        Hand.from_view(msgspec.structs.replace(view, history=None))
    with pytest.raises(ValueError, match="do not lead to the events"):
        Hand.from_view(msgspec.structs.replace(view, sign=TableSign(limit="fixed-limit", blinds=(1, 2))))
    with pytest.raises(ValueError, match="is over"):
        Hand.from_view(finish(hand).view(0))


def test_a_copy_of_a_seeded_hand_reshuffles_alike_and_leaves_the_hand_as_it_was():
    def draw_all(hand):
        while not hand.over:
            if "discard" in hand.options.can:
                cards = hand.view(hand.options.player).players[hand.options.player].cards
                hand.discard([card.face for card in cards])
            else:
                hand.check_or_call()
        return hand.events

    sign = TableSign(game="deuce-to-seven-triple-draw", limit="fixed-limit", blinds=(1, 2))
    hand, untouched = (Hand(sign, [200] * 6, seed=1) for _ in range(2))
    branch = draw_all(copy.copy(hand))
    assert any(isinstance(fact, f.Shuffled) and fact.gathered for fact in branch)
    assert branch == draw_all(hand) == draw_all(untouched)
