"""A round of betting: opening it, each action, and closing it. `offers` has already approved every action here."""

from itertools import pairwise

from floorcall.engine.all_in import keep_remainder, last_chips
from floorcall.engine.facts import CHECKED, FOLDED, Called, Folded, Posted, Raised, Returned
from floorcall.engine.offers import CALL_OR_RAISE, greatest_wager, offer
from floorcall.engine.opener import opener, pair_showing
from floorcall.engine.state import Move, Options, State, clockwise


def open_round(state: State) -> None:
    stage, betting = state.stage, state.round
    first = state.leader = 0 if stage.by_position else opener(state)
    betting.waiting = clockwise(state.able, first) if first else state.able.copy()
    betting.acted_at = [-1] * len(state.stacks)
    betting.cover -= betting.level
    betting.level = betting.full_level = betting.wagers = 0
    betting.capped = betting.unopened = False
    bet = betting.step = betting.least_to = stage.least_bet
    betting.greatest_step = betting.most_to = stage.greatest_bet
    if stage.pair_doubles and pair_showing(state):
        betting.greatest_step = betting.most_to = state.sign.big_bet or stage.greatest_bet
    betting.ordinary = bet <= betting.cover

    if not state.street_number:
        _open_first_round(state)
    elif betting.ordinary:  # none of the exceptions that `offer` looks for can apply
        player = betting.waiting[0]
        most = state.stacks[player]
        if state.sign.limit != "no-limit":
            most = greatest_wager(state, player, bet, most)
        state.options = Options(player, stage.free_moves_or_bet, 0, bet, most)
    else:
        offer_turn(state)


def _open_first_round(state: State) -> None:
    betting, sign = state.round, state.sign
    betting.cover = 0 if state.rules.raise_to_cover.value or len(state.able) < 2 else min(state.stacks)
    betting.unopened = bool(sign.bring_in or not sign.blinds or sign.opening != "B")
    if sign.bomb_pot:
        betting.waiting = []
    _count_blinds(state)
    price_next_raise(state)
    offer_turn(state)


def _count_blinds(state: State) -> None:
    """The blinds are the opening bet, at their full size even when a short stack posts less."""
    betting, sign = state.round, state.sign
    level = straddle = 0
    for post in state.posts:
        if post.amount > level and post.kind in ("blind", "straddle", "post"):
            level, state.leader = post.amount, post.player
            straddle = level if post.kind == "straddle" else straddle
    betting.level = state.last_bet = level
    if sign.limit == "fixed-limit":
        if level < betting.step:
            return  # a blind below the fixed bet is still to be completed
    else:
        betting.step = max(betting.step, sign.big_blind)
    if level:
        betting.full_level, betting.wagers = level, 1
        _apply_cap(state)
    if straddle and state.rules.straddle_step.value != "big-blind":
        betting.greatest_step = max(betting.greatest_step, straddle)
        if state.rules.straddle_step.value == "straddle":
            betting.step = max(betting.step, straddle)


def offer_turn(state: State) -> Options | None:
    """Offer the next player their choices, or nobody any if the round is complete."""
    waiting = state.round.waiting
    if waiting and (len(state.able) > 1 or _must_answer(state, waiting[0])):
        state.options = offer(state, waiting[0])
    else:
        state.options = None
    return state.options


def _must_answer(state: State, player: int) -> bool:
    """With nobody left to bet against, a player answers only chips that are really there."""
    highest = max(state.bets[other] for other in state.live)
    if state.bets[player] < highest:
        state.round.level = highest
    return state.bets[player] < highest


def play(state: State, move: Move, amount: int) -> Options | None:
    """Make a move, and pass the turn. `amount` is the total of a raise, and otherwise the call on offer."""
    betting = state.round
    player = betting.waiting.pop(0)
    if move == "check":
        state.facts.append(CHECKED[player])
    elif move == "call":
        state.facts.append(Called(player, amount))
        if betting.ordinary:  # so the player has chips to spare
            state.stacks[player] -= amount
            state.bets[player] = betting.level
            state.paid[player] += amount
        else:
            _pay_call(state, player, amount)
            if not betting.level:  # tapped out for nothing, so the duty to open passes on
                return offer_turn(state)
    elif move == "raise":
        state.facts.append(Raised(player, amount))
        state.leader = player
        if amount >= betting.least_to:
            _wager(state, player, amount, True, False)
        else:
            _wager(state, player, amount, *_judge_short_wager(state, player, amount))
    elif move == "fold":
        _fold(state, player, amount)
    else:
        state.facts.append(Posted(player, "bring-in", amount))
        _wager(state, player, amount, amount >= betting.least_to, False)

    betting.acted_at[player] = betting.level
    if not betting.ordinary:
        betting.unopened = False
        return offer_turn(state)
    if not betting.waiting:
        state.options = None
        return None
    # None of the exceptions that `offer` looks for can apply.
    player = betting.waiting[0]
    bet, limit = state.bets[player], state.sign.limit
    if limit == "no-limit":
        most = bet + state.stacks[player]
    elif limit == "fixed-limit" and betting.least_to == betting.most_to:
        most = betting.most_to
    else:
        most = greatest_wager(state, player, betting.least_to, bet + state.stacks[player])
    if bet < betting.level:
        state.options = Options(player, CALL_OR_RAISE, betting.level - bet, betting.least_to, most)
    else:
        state.options = Options(player, state.stage.free_moves_or_bet, 0, betting.least_to, most)
    return state.options


def _fold(state: State, player: int, call: int) -> None:
    betting = state.round
    if betting.unopened and state.sign.opening == "A" and call:
        state.pay(player, call)
        state.facts.append(Folded(player, call))
        state.rule(state.rules.openings.clause, "Under Blind A the opener pays the call even to fold.", player)
    else:
        state.facts.append(FOLDED[player])
    leave(state, player)
    if len(state.able) < 2:
        betting.take_care()


def leave(state: State, player: int) -> None:
    state.live.remove(player)
    if player in state.able:
        state.able.remove(player)
    state.pack.muck += state.hole[player]


def _pay_call(state: State, player: int, amount: int) -> None:
    state.pay(player, amount)
    if state.bets[player] < state.round.level or not state.round.level:
        keep_remainder(state, player)


def _judge_short_wager(state: State, player: int, to: int) -> tuple[bool, bool]:
    """Whether it counts as a full one all the same, and whether it is the player's last."""
    betting = state.round
    all_in = to - state.bets[player] == last_chips(state, player)
    rule = state.rules.short_raise if betting.full_level else state.rules.short_opening
    full = rule.value in ("half-counts", "either") and 2 * (to - betting.full_level) >= betting.step
    if all_in:
        wager = "raise" if betting.full_level else "bet"
        effect = f"counts as a full {wager}" if full else f"is not a full {wager}, and does not reopen the betting"
        state.rule(rule.clause, f"All-in for {state.sign.text(to)} {effect}.", player)
    return full, all_in


def _wager(state: State, player: int, to: int, full: bool, all_in: bool) -> None:
    betting, able = state.round, state.able
    seat = able.index(player)
    betting.waiting = able[seat + 1 :] + able[:seat]
    state.pay(player, to - state.bets[player])
    if all_in:
        keep_remainder(state, player)
    if full:
        if to > betting.least_to and state.sign.limit != "fixed-limit":
            betting.step += to - betting.least_to
        betting.full_level = to
        betting.wagers += 1
        if state.rules.raise_cap.value != "none":
            _apply_cap(state)
    betting.level = state.last_bet = to
    price_next_raise(state)


def _apply_cap(state: State) -> None:
    cap = state.rules.raise_cap.value
    if cap != "none" and state.round.wagers > cap:
        rule = state.rules.cap_lifted.value
        lifted = rule == "heads-up-before-cap" or (rule == "heads-up-last-round" and state.on_last_street)
        if len(state.live) > 2 or not lifted:
            state.round.capped = True


def price_next_raise(state: State) -> None:
    """A raise is measured from the current level, unless that is short of a full wager and may be completed."""
    betting = state.round
    level = betting.level
    if level == betting.full_level:
        least = level + betting.step
        if state.sign.limit == "fixed-limit" and state.rules.short_raise.value == "either":
            least -= level % betting.step  # some rooms complete even an all-in that has reopened the betting
        betting.least_to = least
        betting.most_to = level + betting.greatest_step
        betting.ordinary = least <= betting.cover and not (betting.capped or betting.unopened)
        return
    rule = (state.rules.short_raise if betting.full_level else state.rules.short_opening).value
    if state.street_number == 0 and not betting.full_level and level <= (state.sign.bring_in or state.sign.big_blind):
        rule = "completed"
    betting.least_to = (level if rule == "raised-in-full" else betting.full_level) + betting.step
    betting.most_to = (level if rule in ("raised-in-full", "either") else betting.full_level) + betting.greatest_step
    betting.ordinary = False


def withdraw_refunded_wager(state: State) -> None:
    """If a refund has taken away the wager that others were facing, measure the round by the wagers that are left."""
    betting, sign = state.round, state.sign
    levels = sorted({0, sign.big_blind if state.street_number == 0 else 0, *state.bets})
    if levels[-1] >= betting.level:
        return
    betting.level, betting.full_level = levels[-1], min(betting.full_level, levels[-1])
    betting.wagers, betting.capped = min(betting.wagers - 1, len(levels) - 1), False
    if sign.limit != "fixed-limit":
        betting.step = max([state.stage.least_bet, *(upper - lower for lower, upper in pairwise(levels))])


def close_round(state: State) -> None:
    """Give back whatever nobody matched, and gather the rest."""
    paid = state.paid
    state.bets = [0] * len(paid)
    if state.round.ordinary and state.street_number:  # then all is matched, where a first round's antes might not be
        return
    second, most = sorted(paid)[-2:]
    if most > second and (player := paid.index(most)) in state.live:  # a dead hand's bet stays in
        paid[player] = second
        state.stacks[player] += most - second
        state.facts.append(Returned(player, most - second))
