"""What a player says on their turn."""

from msgspec.structs import replace

from floorcall.engine import Act, Move, Options, why_not
from floorcall.rulings.referee import Cited, Hold, Referee
from floorcall.rulings.reports import Says


def says(referee: Referee, options: Options, said: Says) -> None:
    rules, state, player = referee.rules, referee.state, options.player
    level = state.round.level
    if said.word == "fold":
        referee.rule(rules.spoken_fold, "Saying fold is binding.", player)
        fold(referee, options)
    elif said.word == "check":
        check(referee, options, rules.declarations, "Saying check is binding.")
    elif said.word == "call":
        if level:
            referee.rule(rules.declarations, "Saying call is binding.", player)
        elif "bring-in" not in options.can:
            referee.rule(rules.invalid_declaration, "With no bet, saying call is a check.", player)
        stay_in(referee, options)
    elif said.word == "all-in":
        referee.rule(rules.declarations, "Saying all-in is binding.", player)
        total = state.bets[player] + state.stacks[player]
        if total > level:
            raise_to(referee, options, total)
        else:
            stay_in(referee, options)
    else:
        _announces_wager(referee, options, said)


def _announces_wager(referee: Referee, options: Options, said: Says) -> None:
    rules, player, level = referee.rules, options.player, referee.state.round.level
    if said.word == "raise" and not level:
        referee.rule(rules.invalid_declaration, "With no bet, saying raise is a bet of at least the minimum.", player)
    else:
        referee.rule(rules.declarations, f"Saying {said.word} is binding.", player)

    if "raise" not in options.can or options.min_to == options.max_to:
        raise_to(referee, options, said.amount or options.min_to or 0)
    elif not said.amount:
        ruling = referee.rule(rules.declarations, "Must now give the amount.", player)
        referee.hold(player, Hold(("raise",), ruling))
    elif said.word == "bet" and said.amount <= level:
        referee.rule(rules.declarations, "That is no more than the bet being faced, so it is a call.", player)
        stay_in(referee, options)
    else:
        raise_to(referee, options, said.amount)


def check(referee: Referee, options: Options, rule: Cited, message: str) -> None:
    player = options.player
    if referee.state.round.level > referee.state.bets[player]:
        hold, invalid = referee.holds.get(player), referee.rules.invalid_declaration
        if hold and hold.exactly:
            referee.rule(invalid, "Cannot check against a bet.", player)
            return
        ruling = referee.rule(invalid, "Cannot check against a bet, and may now only call or fold.", player)
        referee.hold(player, replace(hold or Hold((), ruling), moves=("fold", "call"), ruling=ruling))
    else:
        referee.rule(rule, message, player)
        _try(referee, options, "call" if "call" in options.can else "check")


def fold(referee: Referee, options: Options) -> None:
    if "fold" in options.can:
        referee.act(Act(options.player, "fold"))
    else:  # even where there was no need to, the cards have been given up
        referee.collect_bring_in(options.player)
        referee.kill(options.player, folded=True)


def stay_in(referee: Referee, options: Options) -> None:
    """Call, check or bring in, whichever is on offer."""
    moves: tuple[Move, ...] = ("bring-in", "call", "check")
    _try(referee, options, next((move for move in moves if move in options.can), "call" if options.call else "check"))


def raise_to(referee: Referee, options: Options, total: int) -> None:
    """A player is bound to raise: make it the nearest legal amount, or a call if there can be no raise."""
    rules, state, player = referee.rules, referee.state, options.player
    if options.min_to is None or options.max_to is None:
        message, clause = why_not(state, options, "raise")
        state.rule(clause, f"{message} It is a {'call' if options.call else 'check'}.", player)
        stay_in(referee, options)
        return
    if total > options.max_to:
        total = options.max_to
        if total < state.bets[player] + state.stacks[player]:
            message, clause = why_not(state, options, "raise", total + 1)
            state.rule(clause, f"The most is {referee.text(total)}; the rest goes back.", player)
    elif total < options.min_to:
        rule = rules.short_declared_raise if state.round.level else rules.least_bet
        if state.round.level and rules.short_declared_raise.value == "call" and "call" in options.can:
            referee.rule(rule, f"{referee.text(total)} is short of a raise, so it is a call.", player)
            stay_in(referee, options)
            return
        total = options.min_to
        referee.rule(rule, f"Must make it up to the minimum, {referee.text(total)}.", player)
    elif total < options.max_to:
        total = max(options.min_to, total - total % state.sign.chip)
    referee.act(Act(player, "raise", total))


def _try(referee: Referee, options: Options, move: Move) -> None:
    """A signal for a move that is not on offer does nothing, and the player is told why."""
    if move in options.can:
        referee.act(Act(options.player, move))
    else:
        message, clause = why_not(referee.state, options, move)
        referee.state.rule(clause, f"{message} The player must act again.", options.player)
