"""Compare the engine's result with the one that a file states."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from floorcall.engine import State
from floorcall.histories.recorded import UNKNOWN_STACK, RecordedHand
from floorcall.inputs import from_chips
from floorcall.rulebooks import Commission

Agreement = tuple[bool | None, list[str]]  # whether they agree, and why


class StatedResult(NamedTuple):
    verb: str
    stated: Sequence[Decimal]  # in the file's own units
    ours: list[int]


def stated_result(hand: RecordedHand, state: State) -> StatedResult | None:
    """The file's finishing stacks if all are known, or else its winnings, beside the engine's."""
    stacks = hand.finishing_stacks
    if stacks and UNKNOWN_STACK not in hand.stacks and all(stack.is_finite() for stack in stacks):
        return StatedResult("ends with", stacks, state.holdings())
    if hand.winnings and state.phase == "over":
        return StatedResult("wins", hand.winnings, _won(state))
    return None


def compare(hand: RecordedHand, state: State) -> Agreement:
    if state.phase == "showdown" and not state.due:
        return None, ["Too few cards are known to name a winner."]
    if not (result := stated_result(hand, state)):
        return None, []
    verb, stated, ours = result
    sign, won = state.sign, _won(state)
    # In chips, by how much the file falls short of the engine; never rounded, since some rooms split a chip.
    gaps = [chips - amount * sign.dollar for chips, amount in zip(ours, stated, strict=True)]
    if not any(gaps):
        return True, []

    winners = sum(map(bool, won))
    odd_chips = sign.chip * (len(state.awards) - 1) if winners > 1 else 0
    if not any(gap for gap, prize in zip(gaps, won, strict=True) if not prize):
        short = sum(gaps)
        if not short and max(map(abs, gaps)) <= odd_chips:
            return True, ["The file hands out an odd chip differently."]
        # Commission leaves each winner most of their share.
        plausible = all(-odd_chips <= gap <= prize / 2 for gap, prize in zip(gaps, won, strict=True))
        if short > 0 and plausible and sign.commission == Commission() and hand.commission is None:
            return True, [f"The file pays {Decimal(short) / sign.dollar:,} less than the pot, presumably commission."]
    return False, [
        f"{name} {verb} {from_chips(chips, sign.decimals):,}, but the file says {amount:,}."
        for name, chips, amount, gap in zip(hand.players, ours, stated, gaps, strict=True)
        if gap
    ]


def _won(state: State) -> list[int]:
    won = [0] * len(state.starting)
    for award in state.awards:
        won[award.player] += award.amount
    return won
