"""Chips that a player puts out on their turn."""

from floorcall.engine import Options
from floorcall.rulings.referee import Hold, Referee
from floorcall.rulings.reports import Pushes
from floorcall.rulings.words import raise_to, stay_in


def pushes(referee: Referee, options: Options, pushed: Pushes) -> None:
    rules, state, player = referee.rules, referee.state, options.player
    hold = referee.holds.get(player)
    announced = hold is not None and hold.moves == ("raise",)
    chips = pushed.motions[0]
    if len(pushed.motions) > 1:
        if announced and rules.string_bet.value == "free-after-raise":
            chips = sum(pushed.motions, ())
            referee.rule(rules.string_bet, "The raise was announced, so every motion counts.", player)
        else:
            referee.rule(rules.string_bet, "String bet: only the first motion counts, and the rest goes back.", player)

    total = state.bets[player] + sum(chips) + (hold.forward if hold else 0)
    if announced:
        if len(chips) == 1:
            referee.rule(rules.single_chip, "The raise was announced, so the whole chip plays.", player)
        raise_to(referee, options, total)
    elif hold and hold.exactly:
        raise_to(referee, options, hold.exactly)
    elif hold and hold.forward and "raise" not in options.can:
        stay_in(referee, options)
    elif not _calls_by_its_chips(referee, options, chips):
        silent_total(referee, options, total)


def _calls_by_its_chips(referee: Referee, options: Options, chips: tuple[int, ...]) -> bool:
    """Some handfuls are a call whatever they add up to, because a call could hardly be made with less."""
    rules, player, owed = referee.rules, options.player, options.call
    change = sum(chips) - owed
    if not owed or change <= 0:
        return False
    betting = referee.state.round
    short_of_raise = referee.state.bets[player] + sum(chips) < betting.least_to
    if len(chips) == 1 and rules.single_chip.value == "call":
        referee.rule(rules.single_chip, f"One chip in silence is a call; {referee.text(change)} goes back.", player)
    elif len(chips) == 2 and chips[0] == chips[1] < betting.level and short_of_raise and rules.like_chips_call.value:
        message = f"Two like chips, each less than the bet, are a call; {referee.text(change)} goes back."
        referee.rule(rules.like_chips_call, message, player)
    else:
        if len(chips) == 1 and not short_of_raise and "raise" in options.can:
            referee.rule(rules.single_chip, "One chip in silence counts for its value, so it is a raise.", player)
        return False
    stay_in(referee, options)
    return True


def silent_total(referee: Referee, options: Options, total: int) -> None:
    """Rule on a wager by its size alone."""
    state, player = referee.state, options.player
    level, calling = state.round.level, state.bets[player] + options.call
    if total == calling or (total < calling and "bring-in" in options.can):
        stay_in(referee, options)
    elif total < calling:
        _under_call(referee, options, total - state.bets[player])
    elif level and options.min_to and total < options.min_to:
        _under_raise(referee, options, total, options.min_to)
    elif not level and options.min_to and total < options.min_to:
        _under_bet(referee, options, total, options.min_to)
    else:
        raise_to(referee, options, total)


def _under_call(referee: Referee, options: Options, forward: int) -> None:
    rule, player, text = referee.rules.under_call, options.player, referee.text
    short = f"{text(forward)} is short of the {text(options.call)} to call."
    if rule.value == "completed":
        referee.rule(rule, f"{short} It cannot be taken back, and is made up.", player)
        stay_in(referee, options)
        return
    forfeit = rule.value == "call-or-forfeit" or (rule.value == "forfeit-from-half" and 2 * forward >= options.call)
    ruling = referee.rule(
        rule, f"{short} May make it up, or fold and {'lose it' if forfeit else 'take it back'}.", player
    )
    referee.hold(player, Hold(("fold", "call"), ruling, 0, forward, forfeit))


def _under_raise(referee: Referee, options: Options, total: int, least: int) -> None:
    rule, player, text, betting = referee.rules.under_raise, options.player, referee.text, referee.state.round
    extra = total - betting.level
    if rule.value == "call" or 2 * extra < betting.least_to - betting.level:
        size = "short of a raise" if rule.value == "call" else "under half a raise"
        referee.rule(rule, f"The extra {text(extra)} is {size}, so it is a call and the extra goes back.", player)
        stay_in(referee, options)
    elif rule.value == "completed-from-half":
        referee.rule(rule, f"The extra {text(extra)} is half a raise or more, so it is made {text(least)}.", player)
        raise_to(referee, options, least)
    else:
        _complete_or_forfeit(referee, player, total, least)


def _under_bet(referee: Referee, options: Options, total: int, least: int) -> None:
    if referee.rules.under_raise.value == "completed-or-forfeit" and 2 * total >= least and "fold" in options.can:
        _complete_or_forfeit(referee, options.player, total, least)
    else:
        raise_to(referee, options, total)


def _complete_or_forfeit(referee: Referee, player: int, total: int, least: int) -> None:
    message = f"Must make it exactly {referee.text(least)}, or give up the hand and the chips put out."
    ruling = referee.rule(referee.rules.under_raise, message, player)
    referee.hold(player, Hold(("fold", "raise"), ruling, least, total - referee.state.bets[player], forfeit=True))
