"""Hold a sign up against its rulebook. Each refusal says what would be allowed instead."""

from itertools import pairwise

from floorcall.rulebooks.book import rulebook
from floorcall.rulebooks.game import games
from floorcall.rulebooks.house_checks import clashes
from floorcall.rulebooks.refusals import IllegalSign
from floorcall.rulebooks.settings import Rules
from floorcall.rulebooks.sign import Commission, Sign
from floorcall.rulebooks.words import either

MOST_CHIPS = 10**15  # so that any sum of a table's chips fits a 64-bit ledger
MOST_DECIMALS = 4
LONGEST_TURN_SECONDS = 600


def check_sign(sign: Sign) -> None:
    rules = rulebook(sign.rulebook).rules(sign.situation)
    for (setting, *_), message in clashes(sign.game, rules):
        raise IllegalSign("house-rules", message, getattr(rules, setting).clause)
    for check in (_cards, _award, _amounts, _blinds, _antes, _straddles, _bets, _bring_in, _commission, _clock):
        check(sign, rules)
    check_boards(sign, rules, sign.boards)


def _require(holds: object, code: str, message: str, clause: str | None = None) -> None:
    if not holds:
        raise IllegalSign(code, message, clause)


def _cards(sign: Sign, rules: Rules) -> None:
    message = "There are no double boards or bomb pots here."
    usual = not (sign.double_board or sign.bomb_pot)
    _require(usual or (rules.novelty_deals.value and sign.recorded), "game", message, rules.novelty_deals.clause)
    decks = rules.decks
    message = f"{games()[sign.game].title} is played with {either(decks.value)} cards, not {sign.deck}."
    _require(sign.deck in decks.value, "deck", message, decks.clause)
    _require(rules.joker.value or not sign.joker, "joker", "The deck has no joker.", rules.joker.clause)


def _award(sign: Sign, rules: Rules) -> None:
    lowball = games()[sign.game].lowball
    awards = ("low",) if lowball else rules.awards.value
    message = f"The pot goes to {either(awards)}, not {sign.award}."
    _require(sign.award in awards, "award", message, rules.awards.clause)
    if sign.award == "high-low-8":
        ace_is_low = sign.ace_low or rules.low_hands.value == "ace-to-five"
        low_ranks = sign.deck // 4 - 6 + ace_is_low  # nine to ace are the six ranks above the eight
        message = f"A deck of {sign.deck} has too few low cards for eight-or-better. Play high-low, or a bigger deck."
        _require(low_ranks >= 5, "award", message, rules.awards.clause)


def _amounts(sign: Sign, rules: Rules) -> None:
    charges = sign.commission
    wagers = (*sign.blinds, *sign.straddles, sign.ante, sign.big_blind_ante, sign.bring_in)
    wagers += (sign.min_bet, sign.big_bet, sign.max_bet, charges.per_hand, charges.extra_boards)
    wagers += (charges.jackpot, charges.extra_time, charges.per_hour, charges.sitting)
    others = (charges.cap, charges.minimum, sign.min_buy_in, sign.max_buy_in)
    _require(0 <= sign.decimals <= MOST_DECIMALS, "amount", f"Chips have 0 to {MOST_DECIMALS} decimal places.")
    _require(min(sign.chip, *sign.blinds, *sign.straddles, 1) > 0, "amount", "Chips and blinds must be above zero.")
    in_range = all(0 <= amount <= MOST_CHIPS for amount in (*wagers, *others))
    _require(in_range, "amount", f"Amounts run from 0 to {sign.text(MOST_CHIPS)}.")
    for amount in wagers:
        message = f"{sign.text(amount)} cannot be made from chips of {sign.text(sign.chip)}."
        _require(amount % sign.chip == 0, "amount", message, rules.chips_only.clause)
    message = "The greatest buy-in must be at least the least buy-in."
    _require(not sign.max_buy_in or sign.min_buy_in <= sign.max_buy_in, "buy-in", message, rules.buy_in.clause)
    may_set_aside = rules.trivial_chips.value == "optional"
    _require(sign.trivial_chips_play or may_set_aside, "trivial-chips", "Every chip plays.", rules.trivial_chips.clause)


def _blinds(sign: Sign, rules: Rules) -> None:
    least, most = rules.blind_count.value
    count = len(sign.blinds)
    wanted = "no" if most == 0 else str(most) if least == most else f"at least {least}"
    if count > most > least:
        wanted = f"at most {most}"
    message = f"{games()[sign.game].title} takes {wanted} blinds, not {count}."
    _require(least <= count <= most, "blinds", message, rules.blind_count.clause)
    rising = all(left <= right for left, right in pairwise(sign.blinds))
    message = "Each blind must be at least the one before it."
    _require(rising or not rules.blinds_rise.value, "blinds", message, rules.blinds_rise.clause)
    if sign.blinds and rules.last_blind_covers_minimum.value:
        message = f"The last blind must be at least the minimum bet of {sign.text(sign.min_bet)}."
        _require(sign.big_blind >= sign.min_bet, "blinds", message, rules.last_blind_covers_minimum.clause)
    message = f"The opener's choices are those of Blind {either(rules.openings.value)}, not {sign.opening}."
    _require(sign.opening in rules.openings.value, "opening", message, rules.openings.clause)


def _antes(sign: Sign, rules: Rules) -> None:
    antes, ante = rules.antes, sign.ante or sign.big_blind_ante
    _require(antes.value != "barred" or not ante, "ante", "This game has blinds and no ante.", antes.clause)
    _require(antes.value != "required" or sign.ante, "ante", "Every player must ante in this game.", antes.clause)
    both = antes.value == "instead-of-blinds" and ante and sign.blinds
    _require(not both, "ante", "Use blinds or antes, not both.", antes.clause)
    _require(ante or sign.blinds or sign.bring_in, "ante", "The game needs blinds or an ante.", antes.clause)

    shared = rules.big_blind_ante
    if sign.big_blind_ante:
        _require(shared.value != "barred" and sign.blinds, "ante", "Each player posts their own ante.", shared.clause)
    if shared.value == "only" and ante:
        message = f"The big blind antes {sign.text(sign.big_blind)} for the whole table."
        _require(not sign.ante and ante == sign.big_blind, "ante", message, shared.clause)
    if rules.ante_within_big_blind.value:
        message = f"The ante may be at most the big blind of {sign.text(sign.big_blind)}."
        _require(ante <= sign.big_blind, "ante", message, rules.ante_within_big_blind.clause)


def _straddles(sign: Sign, rules: Rules) -> None:
    most = rules.most_straddles.value if sign.blinds else 0
    message = f"At most {most} may straddle here." if most else "There is no straddle in this game."
    _require(len(sign.straddles) <= most, "straddle", message, rules.most_straddles.clause)
    doubling = rules.straddles_double
    for before, straddle in pairwise((sign.big_blind, *sign.straddles)):
        if doubling.value:
            message = f"A straddle over {sign.text(before)} is {sign.text(2 * before)}, not {sign.text(straddle)}."
            _require(straddle == 2 * before, "straddle", message, doubling.clause)
        elif rules.blinds_rise.value:
            message = f"A voluntary blind must be more than the {sign.text(before)} before it."
            _require(straddle > before, "straddle", message, doubling.clause)


def _bets(sign: Sign, rules: Rules) -> None:
    limits = rules.limits
    _require(sign.limit in limits.value, "limit", f"Play {either(limits.value)}, not {sign.limit}.", limits.clause)
    _require(sign.min_bet, "bets", "The sign needs a minimum bet.", rules.least_bet.clause)
    for name, amount, limit in (("big bet", sign.big_bet, "fixed-limit"), ("maximum", sign.max_bet, "spread-limit")):
        if sign.limit == limit:
            message = f"{limit.capitalize()} needs a {name} of at least the minimum bet, {sign.text(sign.min_bet)}."
            _require(amount >= sign.min_bet, "bets", message, rules.greatest_bet.clause)
        else:
            _require(not amount, "bets", f"Only {limit} has a {name}.", rules.greatest_bet.clause)

    follow, blind = rules.bets_follow_big_blind, sign.big_blind
    if follow.value and sign.limit == "fixed-limit":
        message = f"Bets are one big blind, then two: {sign.text(blind)} and {sign.text(2 * blind)}."
        _require((sign.min_bet, sign.big_bet) == (blind, 2 * blind), "bets", message, follow.clause)
    elif follow.value:
        message = f"The minimum bet is at least the big blind of {sign.text(blind)}."
        _require(sign.min_bet >= blind, "bets", message, follow.clause)


def _bring_in(sign: Sign, rules: Rules) -> None:
    rule, least, most = rules.bring_in, sign.chip, sign.min_bet
    if rule.value == "none":
        _require(not sign.bring_in, "bring-in", "This game has no bring-in.", rule.clause)
        return
    if rule.value == "full-bet":
        least = sign.min_bet
        most = sign.min_bet if sign.limit == "fixed-limit" else sign.max_bet or MOST_CHIPS
    bound = f"at least {sign.text(least)}" if sign.bring_in < least else f"at most {sign.text(most)}"
    _require(least <= sign.bring_in <= most, "bring-in", f"The bring-in must be {bound}.", rule.clause)


def _commission(sign: Sign, rules: Rules) -> None:
    charges = sign.commission
    if charges == Commission():
        return
    _require(rules.commission.value, "commission", "Hands at this table bear no commission.", rules.commission.clause)
    if charges.percent:
        _percentage(sign, rules)
    else:
        _require(not charges.cap and not charges.minimum, "commission", "A cap or a minimum needs a percentage.")
    fee = rules.hand_fee
    if charges.per_hand:
        _require(fee.value != "barred", "commission", "There is no fee for each hand; charge the pot.", fee.clause)
        message = f"The fee for a hand is {sign.text(sign.dollar)} from each player."
        _require(fee.value == "any" or charges.per_hand == sign.dollar, "commission", message, fee.clause)
    message = "There is no fee for running the board again."
    _require(rules.board_fee.value or not charges.extra_boards, "commission", message, rules.board_fee.clause)
    hourly, sitting, jackpot = rules.time_charge, rules.sitting_fee, rules.jackpot_fee
    _require(hourly.value != "barred" or not charges.per_hour, "commission", "There is no time charge.", hourly.clause)
    _require(sitting.value or not charges.sitting, "commission", "There is no fee for sitting down.", sitting.clause)
    if charges.jackpot:
        _require(jackpot.value, "commission", "Nothing is taken from the pot for a jackpot.", jackpot.clause)
        message = f"The jackpot fee is at least {sign.text(sign.dollar)}, on top of a percentage."
        _require(charges.percent and charges.jackpot >= sign.dollar, "commission", message, jackpot.clause)


def _clock(sign: Sign, rules: Rules) -> None:
    least = rules.least_turn_seconds
    message = f"A shot clock runs for {least.value} to {LONGEST_TURN_SECONDS} seconds, not {sign.shot_clock}."
    in_range = not sign.shot_clock or least.value <= sign.shot_clock <= LONGEST_TURN_SECONDS
    _require(in_range, "clock", message, least.clause)
    message = f"An extension needs a shot clock, and lasts at most {LONGEST_TURN_SECONDS} seconds."
    _require(0 <= sign.extension <= LONGEST_TURN_SECONDS * bool(sign.shot_clock), "clock", message)
    turn, more, fee = rules.fixed_turn_seconds, rules.fixed_extension_seconds, rules.fixed_extension_fee
    if sign.shot_clock and turn.value != "none":
        message = f"A shot clock runs for {turn.value} seconds, not {sign.shot_clock}."
        _require(sign.shot_clock == turn.value, "clock", message, turn.clause)
    if sign.extension and more.value != "none":
        message = f"An extension lasts {more.value} seconds, not {sign.extension}."
        _require(sign.extension == more.value, "clock", message, more.clause)
    if sign.extension and fee.value != "none" and rules.commission.value:
        price = fee.value * sign.dollar
        _require(sign.commission.extra_time == price, "clock", f"An extension costs {sign.text(price)}.", fee.clause)


def _percentage(sign: Sign, rules: Rules) -> None:
    charges, rates = sign.commission, rules.percent_rates
    least, most = rules.percent_range.value
    message = f"Commission runs from {least:g}% to {most:g}%, not {charges.percent:g}%."
    _require(least <= charges.percent <= most, "commission", message, rules.percent_range.clause)
    if rates.value:
        message = f"Commission is {either(f'{rate:g}%' for rate in rates.value)}, not {charges.percent:g}%."
        _require(charges.percent in rates.value, "commission", message, rates.clause)
    if rates.value and charges.percent == max(rates.value) and (ceiling := rules.top_rate_buy_in.value * sign.dollar):
        message = f"{charges.percent:g}% is only for games whose least buy-in is {sign.text(ceiling)} or under."
        _require(sign.min_buy_in <= ceiling, "commission", message, rules.top_rate_buy_in.clause)
    capped = rules.cap_required
    _require(charges.cap or not capped.value, "commission", "The commission needs a cap.", capped.clause)
    if charges.minimum:
        allowed = rules.minimum_commission_allowed
        _require(allowed.value, "commission", "The commission has no minimum.", allowed.clause)
        message = "The commission's minimum may not be above its cap."
        _require(not charges.cap or charges.minimum <= charges.cap, "commission", message, allowed.clause)


def check_boards(sign: Sign, rules: Rules, boards: int) -> None:
    if boards == 1:
        return
    most = rules.most_boards.value if games()[sign.game].board_count and not sign.double_board else 1
    message = f"The board is run 1 to {most} times." if most > 1 else "The cards are run only once in this game."
    _require(1 <= boards <= most, "boards", message, rules.most_boards.clause)
    needed = rules.boards_need_blinds
    small, big = (dollars * sign.dollar for dollars in needed.value)
    message = f"Running it again needs blinds of {sign.text(small)}/{sign.text(big)} or more, or a private game."
    _require(min(sign.blinds, default=0) >= small and sign.big_blind >= big, "boards", message, needed.clause)
