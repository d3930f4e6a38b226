"""Paying out: each pot, less commission, is shared between boards, then high and low, then equal hands."""

from collections.abc import Sequence

from floorcall.engine import commission
from floorcall.engine.facts import Awarded, Charged, Ended
from floorcall.engine.pots import share
from floorcall.engine.runs import boards_for
from floorcall.engine.showdown import values
from floorcall.engine.state import Pot, State
from floorcall.rulebooks import Half


class BrokenInvariant(RuntimeError):
    """A fault in floorcall itself, never in what a player did."""


def settle(state: State) -> None:
    charges = _charge(state)
    awards = state.awards = _awards(state, charges)
    if len(state.pots) > 1:
        message = f"There are {len(state.pots)} pots; an all-in player can win only those that they paid into."
        state.rule(state.rules.side_pots.clause, message)
    if len(awards) > len(state.pots):
        _explain_odd_chips(state, awards)
    if charged := sum(charges):
        state.facts += [Charged(number, amount) for number, amount in enumerate(charges) if amount]
    state.facts += awards
    for award in awards:
        state.stacks[award.player] += award.amount

    stacks, taken = state.holdings(), state.fees + charged
    if sum(stacks) + taken != sum(state.starting) or min(stacks) < 0:
        raise BrokenInvariant(f"Stacks of {state.starting} became {stacks}, with {taken} in commission.")
    state.facts.append(Ended(tuple(stacks), taken))
    state.phase = "over"


def _charge(state: State) -> list[int]:
    sign = state.sign
    charges = nothing = [0] * len(state.pots)
    stated = state.stated_commission
    if stated and stated.total:
        charges, objection = commission.as_stated(state, stated)
        if waiver := commission.exemption(state, _awards(state, charges), _awards(state, nothing)):
            charges = nothing
        if ruling := waiver or objection:
            state.rule(*ruling)
    elif sign.commission.percent:
        amounts = commission.chargeable(state)
        charges = commission.assess(state.terms, amounts)
        if waiver := commission.exemption(state, _awards(state, charges), _awards(state, nothing)):
            state.rule(*waiver)
            charges = nothing
        else:
            commission.explain(state, sum(amounts), sum(charges))
    if sign.commission.extra_boards and any(fees := commission.board_fee(state, charges)):
        state.rule(state.rules.board_fee.clause, f"The fee for running it again is {sign.text(sum(fees))}.")
        charges = [charge + fee for charge, fee in zip(charges, fees, strict=True)]
    return charges


def _awards(state: State, charges: Sequence[int]) -> list[Awarded]:
    awards = []
    for number, pot in enumerate(state.pots):
        amount = pot.amount - charges[number]
        claimants = _claimants(state, pot)
        if len(claimants) == 1:
            awards.append(Awarded(number, claimants[0], amount))
        elif len(state.boards) == 1:
            awards += _contest(state, number, 0, amount, claimants)
        else:
            boards = boards_for(state, pot) if state.runs else len(state.boards)
            for board, part in enumerate(share(amount, boards, state.sign.chip, one_each=True)):
                awards += _contest(state, number, board, part, claimants)
    return awards


def _claimants(state: State, pot: Pot) -> list[int]:
    """A pot that all but one have given up is already won, and that player cannot muck it away."""
    if len(pot.players) == len(state.live) + len(state.mucked) and state.live:  # as the main pot nearly always is
        return state.live
    return _among(state.live, pot) or _among(state.mucked, pot)[-1:]


def _among(players: list[int], pot: Pot) -> list[int]:
    return [player for player in players if player in pot.players]


def _contest(state: State, pot: int, board: int, amount: int, claimants: list[int]) -> list[Awarded]:
    halves, chip = state.terms.halves, state.sign.chip
    won: list[tuple[Half, list[int]]] = []
    for index, half in enumerate(halves, board * len(halves)):
        best, winners = 0, []
        for player in claimants:
            value = values(state, player)[index]
            if value > best:
                best, winners = value, [player]
            elif value == best:
                winners.append(player)
        if best or not won:  # without a qualifying low, the high hand takes it all
            won.append((half, winners))
    if len(won) == 1 and len(won[0][1]) == 1:
        [(half, [winner])] = won
        return [Awarded(pot, winner, amount, board, half.name, half.clause)]
    awards = []
    parts = share(amount, len(won), chip, one_each=False)
    for half, winners in won:
        shares = share(parts.pop(0), len(winners), chip, one_each=state.rules.odd_chips.value == "one-each")
        for player in winners:
            awards.append(Awarded(pot, player, shares.pop(0), board, half.name, half.clause))
    return awards


def _explain_odd_chips(state: State, awards: Sequence[Awarded]) -> None:
    ties: dict[tuple[int, int, str | None], list[Awarded]] = {}
    for award in awards:
        ties.setdefault((award.pot, award.board, award.half), []).append(award)
    for first, *others in ties.values():
        if others and (odd := first.amount - others[-1].amount):
            message = f"Takes the odd {state.sign.text(odd)}, as the first winner left of the button."
            state.rule(state.rules.odd_chips.clause, message, first.player)
