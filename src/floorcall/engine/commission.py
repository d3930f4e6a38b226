"""The house's share of the pots."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from floorcall.engine.facts import Awarded, Posted, Returned
from floorcall.engine.showdown import values
from floorcall.engine.state import State, StatedCommission
from floorcall.rulebooks import Sign, Terms


def assess(terms: Terms, amounts: Sequence[int]) -> list[int]:
    """What the sign would take from each pot, before any exemption."""
    sign, rules, charges = terms.sign, terms.rules, terms.sign.commission
    unit = sign.dollar if rules.commission_rounding.value == "dollar" else sign.chip
    rate = Fraction(str(charges.percent)) / 100

    def percentage(amount: int) -> int:
        return int(amount * rate) // unit * unit

    ceilings = [percentage(amount) for amount in amounts] if rules.commission_base.value == "each-pot" else amounts
    total = sum(ceilings) if rules.commission_base.value == "each-pot" else percentage(sum(amounts))
    total = max(total, charges.minimum)
    total = min(total, charges.cap or total) + charges.jackpot
    return _in_proportion(min(total, sum(ceilings)), ceilings, sign.chip)


def as_stated(state: State, stated: StatedCommission) -> tuple[list[int], tuple[str, str] | None]:
    """As much of it as any sign under this rulebook could have taken from each pot, and the clause if that is less."""
    sign, rules, amounts = state.sign, state.rules, [pot.amount for pot in state.pots]
    total, objection = min(stated.total, sum(amounts)), None
    rate = max(rules.percent_rates.value, default=rules.percent_range.value[1])
    ceiling = int(sum(amounts) * Fraction(str(rate)) / 100)
    if not rules.commission.value:
        total, objection = 0, (rules.commission.clause, "Hands at this table bear no commission.")
    if total > ceiling and not rules.minimum_commission_allowed.value:
        rule = rules.percent_rates if rules.percent_rates.value else rules.percent_range
        total, objection = ceiling, (rule.clause, f"Commission is at most {rate:g}% of the pot.")
    if rules.commission_rounding.value == "dollar" and total % sign.dollar:
        total -= total % sign.dollar
        objection = objection or (rules.commission_rounding.clause, "Commission is rounded down to a whole dollar.")
    told = [amount - left for amount, left in zip(amounts, stated.pots_left, strict=False)]
    if len(stated.pots_left) == len(amounts) and sum(told) == total and min(told) >= 0:
        return told, objection
    return _in_proportion(total, amounts, sign.chip), objection


def chargeable(state: State) -> list[int]:
    """The pots, less what was paid into them for more time."""
    amounts = [pot.amount for pot in state.pots]
    if state.sign.commission.extra_time:
        paid = sum(fact.amount for fact in state.facts if isinstance(fact, Posted) and fact.kind == "time")
        amounts[0] = max(0, amounts[0] - paid)
    return amounts


def board_fee(state: State, taken: Sequence[int]) -> list[int]:
    """The fee for extra boards, from what the percentage has left in each pot."""
    left = [pot.amount - amount for pot, amount in zip(state.pots, taken, strict=True)]
    fee = state.sign.commission.extra_boards if len(state.boards) > 1 else 0
    return _in_proportion(min(fee, sum(left)), left, state.sign.chip)


def _in_proportion(total: int, weights: Sequence[int], chip: int) -> list[int]:
    """Share `total` by largest remainder, in whole chips, no share above its weight."""
    whole = sum(weights) or 1
    shares = [total * weight // whole // chip * chip for weight in weights]
    for index in sorted(range(len(weights)), key=lambda index: shares[index] * whole - total * weights[index]):
        shares[index] += min(chip, total - sum(shares), weights[index] - shares[index])
    return shares


def exemption(state: State, charged: Sequence[Awarded], free: Sequence[Awarded]) -> tuple[str, str] | None:
    """The clause that waives the percentage, and why, given the awards with it and without it."""
    rules = state.rules
    if rules.free_forced_bets.value != "never" and _forced_bets_only(state):
        return rules.free_forced_bets.clause, "No commission is taken from forced bets alone."
    put_in = [paid + dead for paid, dead in zip(state.paid, state.dead, strict=True)]
    if rules.free_tie.value != "never":
        concerned = [player for player, chips in enumerate(put_in) if chips or rules.free_tie.value == "all-dealt-in"]
        if set(concerned) <= set(state.tabled) and len({tuple(values(state, player)) for player in concerned}) == 1:
            return rules.free_tie.clause, "No commission is taken when equal hands share their own chips."
    if rules.free_losing_winner.value:
        after, before = _collected(charged), _collected(free)
        if any(after[player] < put_in[player] <= before[player] for player in before):
            return rules.free_losing_winner.clause, "No commission is taken, since it would leave a winner behind."
    return None


def _forced_bets_only(state: State) -> bool:
    forced = [0] * len(state.paid)
    for post in state.posts:
        if post.kind == "ante" and state.rules.free_forced_bets.value == "blinds":
            return False
        if post.kind not in ("fee", "dead"):
            forced[post.player] += post.amount
    return all(paid <= owed for paid, owed in zip(state.paid, forced, strict=True))


def _collected(awards: Sequence[Awarded]) -> Counter[int]:
    totals: Counter[int] = Counter()
    for award in awards:
        totals[award.player] += award.amount
    return totals


def commission_in_words(sign: Sign, pot: int, taken: int) -> str:
    charges = sign.commission
    how = f"{charges.percent:g}% of {sign.text(pot)}"
    if charges.cap and taken == charges.cap + charges.jackpot:
        how += ", at the cap"
    elif charges.minimum and taken == charges.minimum + charges.jackpot:
        how += ", at the minimum"
    elif taken - charges.jackpot < pot * Fraction(str(charges.percent)) / 100:
        how += ", rounded down"
    if charges.jackpot:
        how += f", with the jackpot fee of {sign.text(charges.jackpot)}"
    return f"Commission is {sign.text(taken)}: {how}."


def explain(state: State, pot: int, taken: int) -> None:
    rules = state.rules
    state.rule(rules.commission_base.clause, commission_in_words(state.sign, pot, taken))
    if any(isinstance(fact, Returned) for fact in state.facts):
        state.rule(rules.uncalled.clause, "The uncalled bet bears no commission.")
