"""Putting chips and hands right. These do as they are told: which repair a mishap calls for is for `rulings` to say."""

from collections.abc import Collection

from floorcall.engine import betting, draw
from floorcall.engine.facts import (
    Called,
    Checked,
    Folded,
    Killed,
    Mucked,
    Posted,
    Raised,
    Refunded,
    Reopened,
    Revived,
    Ruled,
    Voided,
)
from floorcall.engine.flow import close_betting
from floorcall.engine.settlement import settle
from floorcall.engine.state import Due, Options, State, clockwise

_DECLARED = 10**12  # above the value of any hand


def actors(state: State, since: int = 0) -> set[int]:
    """Who has chosen an action since that many facts. Forced bets are nobody's choice. Two are substantial action."""
    return {fact.player for fact in state.facts[since:] if isinstance(fact, Folded | Checked | Called | Raised)}


def narrow(state: State, options: Options, ruling: Ruled) -> None:
    """Replace the options now on offer. Anything outside them is refused in the ruling's words."""
    state.options, state.narrowed = options, (options, ruling)


def forfeit(state: State, player: int, amount: int) -> None:
    state.stacks[player] -= amount
    state.dead[player] += amount
    state.facts.append(Posted(player, "forfeit", amount))
    state.round.take_care()


def pay_for_time(state: State, player: int, to_house: int, to_pot: int) -> None:
    """On the player's own turn, which goes on with what is left."""
    state.stacks[player] -= to_house + to_pot
    state.fees += to_house
    state.dead[player] += to_pot
    state.facts += [post for post in (Posted(player, "fee", to_house), Posted(player, "time", to_pot)) if post.amount]
    _offer_again(state)


def refund_bet(state: State, player: int, amount: int) -> None:
    _refund(state, player, amount, 0, 0)


def refund_dead(state: State, player: int) -> None:
    _refund(state, player, 0, 0, state.dead[player])


def refund_all(state: State, player: int) -> None:
    bet = state.bets[player]
    _refund(state, player, bet, state.paid[player] - bet, state.dead[player])


def _refund(state: State, player: int, bet: int, earlier: int, dead: int) -> None:
    if bet + earlier + dead:
        state.round.take_care()
        state.bets[player] -= bet
        state.paid[player] -= bet + earlier
        state.dead[player] -= dead
        state.stacks[player] += bet + earlier + dead
        state.facts.append(Refunded(player, bet, earlier, dead))


def restart_round(state: State) -> None:
    """Return what has been wagered in this round, but for the blinds, and have it open afresh."""
    if state.phase != "bet":
        return
    blinds = [0] * len(state.bets)
    for fact in state.facts if state.street_number == 0 else ():
        if isinstance(fact, Posted) and fact.kind in ("blind", "straddle", "post"):
            blinds[fact.player] += fact.amount
    for player, bet in enumerate(state.bets):
        refund_bet(state, player, max(0, bet - blinds[player]))
    state.able = [player for player in state.live if state.stacks[player]]
    state.phase, state.options = "deal", None


def freeze(state: State, player: int) -> None:
    """Treat a player as all-in for what they have put in so far."""
    state.set_aside(player, state.stacks[player])
    _carry_on_without(state, player)


def kill(state: State, player: int, folded: bool = False) -> None:
    """Make a hand dead. If it was the last, the pot goes to whoever gave up last, or is void if nobody did."""
    reopen(state)
    state.facts.append(Killed(player, folded))
    state.round.take_care()
    betting.leave(state, player)
    state.pack.muck += state.discards.pop(player, ())
    state.tabled = [other for other in state.tabled if other != player]
    state.due = [
        Due(due.packets, others, due.burn, due.board)
        for due in state.due
        if (others := tuple(other for other in due.players if other != player)) or not due.players
    ]
    at_showdown = state.phase == "showdown" and bool(state.live)
    if not state.live:
        left = [fact.player for fact in state.facts if isinstance(fact, Folded | Mucked | Killed)]
        if not (gave_up := [other for other in left if Killed(other, folded=False) not in state.facts]):
            void(state)
            return
        revive(state, gave_up[-1])

    if state.closed:
        close_betting(state)
    if len(state.live) > 1 or at_showdown:
        _carry_on_without(state, player)
        return
    if not state.closed:
        betting.close_round(state)
        close_betting(state)
    state.options, state.due, state.undecided, state.to_shuffle = None, [], [], None
    settle(state)


def _carry_on_without(state: State, player: int) -> None:
    if state.phase == "bet":
        current = state.round
        betting.withdraw_refunded_wager(state)
        current.waiting = [
            other
            for other in current.waiting
            if other != player and (current.acted_at[other] < 0 or state.bets[other] < current.level)
        ]
        _offer_again(state)
    elif state.phase == "discard" and player in state.undecided and player not in state.live:
        state.undecided.remove(player)
        draw.ask_next(state)
    elif state.phase == "run":
        state.options, state.undecided, state.runs = None, [], dict.fromkeys(state.live, 1)
    elif state.phase == "deal" and state.street.discard == "draw":
        draw.stock(state)


def _offer_again(state: State) -> None:
    state.round.take_care()
    betting.price_next_raise(state)
    betting.offer_turn(state)


def revive(state: State, player: int) -> None:
    """Give a player back the cards that they gave up."""
    state.facts.append(Revived(player))
    state.round.take_care()
    state.pack.muck = [at for at in state.pack.muck if at not in state.hole[player]]
    state.live = sorted([*state.live, player])
    state.mucked = [other for other in state.mucked if other != player]
    state.able = [other for other in state.live if other in state.able or (other == player and state.stacks[other])]
    if state.phase == "bet" and state.options:
        current = state.round
        if current.acted_at[player] < 0 or state.bets[player] < current.level:
            current.waiting = clockwise(sorted([*current.waiting, player]), current.waiting[0])
        _offer_again(state)


def reopen(state: State) -> None:
    """Take back the awards of a hand that is over."""
    if state.phase == "over":
        for award in state.awards:
            state.stacks[award.player] -= award.amount
        state.awards, state.phase = [], "showdown"
        state.facts.append(Reopened())


def declare(state: State, winners: Collection[int], low_winners: Collection[int], last: bool) -> None:
    """Take the dealer's word for the best hands. Each later declaration ranks lower, and so decides a side pot."""
    worth = (
        min([_DECLARED, *(value for known in state.values.values() for value in known if value > _DECLARED // 2)]) - 1
    )
    for half, players in enumerate((winners, low_winners)):
        for player in players:
            known = state.values.setdefault(player, [0] * len(state.terms.halves))
            known[half] = max(known[half], worth)
    if last:
        settle(state)


def void(state: State, forfeiting: int | None = None) -> None:
    """Everything goes back, fees too, except the wagers of a player who forfeits them."""
    count = len(state.starting)
    forfeited = 0 if forfeiting is None else state.paid[forfeiting] + state.dead[forfeiting]
    state.stacks = [stack - forfeited * (player == forfeiting) for player, stack in enumerate(state.starting)]
    state.aside, state.bets, state.paid, state.dead = ([0] * count for _ in range(4))
    state.options, state.due, state.undecided, state.to_shuffle, state.awards = None, [], [], None, []
    state.phase, state.closed, state.fees, state.pots = "over", True, 0, []
    state.facts.append(Voided(tuple(state.stacks), forfeited))
