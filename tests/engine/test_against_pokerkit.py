"""PokerKit, an independent engine, replays our hands, and we replay its. FLOORCALL_SEEDS multiplies the hands."""

import os
import random

import pokerkit
import pytest
from pokerkit import Automation, HandHistory

from floorcall.engine.facts import Awarded
from floorcall.histories import read_phh, replay
from floorcall.histories.phh.variants import VARIANTS
from tests.support.command_line import floorcall

HANDS = 12 * int(os.environ.get("FLOORCALL_SEEDS", "1"))
DECISIONS = (
    pokerkit.Folding,
    pokerkit.CheckingOrCalling,
    pokerkit.BringInPosting,
    pokerkit.CompletionBettingOrRaisingTo,
    pokerkit.StandingPatOrDiscarding,
)

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning")]


def simulated(code, players):
    variant = VARIANTS[code]
    choices = f"--game {variant.game} --limit {variant.limit} --award {variant.award} --deck {variant.deck}"
    done = floorcall("simulate", *choices.split(), "--players", players, "--hands", HANDS // 2, "--seed", players)
    assert done.exit_code == 0, done.output
    return HandHistory.loads_all(done.stdout)


def replayed_by_pokerkit(history):
    """The final state. PokerKit would invent a check or a fold to make a hand fit, and that must not be needed."""
    operations = 0
    for state, action in history.state_actions:
        if action is None:
            assert not any(isinstance(step, DECISIONS) for step in state.operations[operations:]), history.dumps()
        operations = len(state.operations)
    assert not state.status
    return state


@pytest.mark.parametrize("players", [2, 6])
@pytest.mark.parametrize("code", VARIANTS)
def test_pokerkit_replays_simulated_hands_to_the_same_stacks(code, players):
    for history in simulated(code, players):
        assert history.variant == code
        assert replayed_by_pokerkit(history).stacks == history.finishing_stacks, history.dumps()


def played_by_pokerkit(code, rng):
    players = rng.randint(2, 6)
    stud = "7S" in code or code == "FR"
    forced = {"bring_in": 4} if stud else {"blinds_or_straddles": [5, 10] + [0] * (players - 2)}
    bets = {"small_bet": 10, "big_bet": 20} if code.startswith("F") else {"min_bet": 10}
    setting = HandHistory(
        variant=code,
        ante_trimming_status=True,
        antes=[2 if stud else rng.choice((0, 1))] * players,
        starting_stacks=[rng.randint(12, rng.choice((40, 150, 600))) for _ in range(players)],
        actions=[],
        automations=tuple(Automation),
        **forced,
        **bets,
    )
    random.seed(rng.random())  # PokerKit shuffles with the global generator
    game = setting.create_game()
    state = game(setting.starting_stacks, players)
    while state.status:
        decide(state, rng, fixed_limit=code.startswith("F"))
    return HandHistory.from_game_state(game, state, finishing_stacks=state.stacks)


def decide(state, rng, fixed_limit):
    if state.can_burn_card():
        state.burn_card()
    elif state.can_stand_pat_or_discard():
        state.stand_pat_or_discard(
            rng.sample(state.hole_cards[state.stand_patter_or_discarder_index], rng.randint(0, 2))
        )
    elif state.can_complete_bet_or_raise_to() and not faces_a_short_all_in(state) and rng.random() < 0.25:
        least = state.min_completion_betting_or_raising_to_amount
        most = least if fixed_limit else state.max_completion_betting_or_raising_to_amount  # its FO/8 is pot-limit
        state.complete_bet_or_raise_to(rng.choice((least, rng.randint(least, most), most)))
    elif state.can_post_bring_in():
        state.post_bring_in()
    elif state.checking_or_calling_amount and rng.random() < 0.2:
        state.fold()
    else:
        state.check_or_call()


def has_a_side_pot_without_a_low(state):
    """If any hand qualifies for low, PokerKit halves every pot, even one that no such hand can win."""
    awards = [fact for fact in state.facts if isinstance(fact, Awarded)]
    high, low = ({award.pot for award in awards if award.half == half} for half in ("high", "low"))
    return bool(low and high - low)


def faces_a_short_all_in(state):
    """PokerKit lets a player who has checked or limped raise such a bet. Here it does not reopen the betting."""
    all_in = any(bet == max(state.bets) and not stack for bet, stack in zip(state.bets, state.stacks, strict=True))
    return all_in and 0 < state.checking_or_calling_amount < state.street.min_completion_betting_or_raising_amount


@pytest.mark.parametrize("code", VARIANTS)
def test_we_replay_pokerkit_hands_to_its_stacks(code):
    for seed in range(HANDS):
        history = played_by_pokerkit(code, random.Random(f"{code} {seed}"))
        [hand] = read_phh(history.dumps().splitlines(keepends=True))
        outcome = replay(hand)
        assert outcome.status == "complete", history.dumps()
        # PokerKit joins pots whose remaining claimants are the same, which can move an odd chip between side pots.
        slack = len(outcome.state.pots) // 2
        if not has_a_side_pot_without_a_low(outcome.state):
            assert outcome.state.holdings() == pytest.approx(history.finishing_stacks, abs=slack), history.dumps()
