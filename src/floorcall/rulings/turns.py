"""Gestures in turn and out of it.

A gesture out of turn moves no chips at first. It is held until the players skipped have acted, and what they did then
decides what becomes of it. A fold is the exception, and takes effect at once.
"""

from floorcall.engine import Act, Muck, Options, apply, hand_repairs, out_of_turn
from floorcall.engine.facts import Called, Checked, Raised
from floorcall.rulebooks import EarlyWager, IllegalAction, Setting
from floorcall.rulings import chips, words
from floorcall.rulings.referee import Early, Hold, Referee
from floorcall.rulings.reports import Gesture, Knocks, Pushes, Says


def gesture(referee: Referee, made: Gesture) -> None:
    state, rules, player = referee.state, referee.rules, made.player
    options = state.options if state.phase == "bet" else None
    in_turn = options is not None and options.player == player
    if state.phase == "showdown" and isinstance(made, Says) and made.word == "fold":
        apply(state, Muck(player))
        referee.rule(rules.spoken_fold, "Saying fold is binding.", player)
        referee.said_fold.add(player)
        return
    if not in_turn and (player == referee.last_actor or player in referee.early):
        referee.rule(rules.first_signal, "Has already acted, and the first signal binds.", player)
        return
    if options is None:
        raise out_of_turn(state)
    if player not in state.able:
        raise IllegalAction("no-action", "That player is all-in or out of the hand.", rules.in_turn.clause)
    _check_amounts(referee, made)
    if in_turn:
        _in_turn(referee, options, made)
    elif isinstance(made, Says) and made.word == "fold":
        referee.rule(rules.early_fold, "A fold out of turn is binding.", player)
        referee.early_folds.append(player)
        referee.kill(player, folded=True)
    else:
        level = _level_ahead(referee, player)
        total = _amounts_to(referee, made, level)
        what = "A check" if total is None else f"A wager of {referee.text(total)}"
        referee.rule(rules.in_turn, f"{what} out of turn is held while the action goes back.", player)
        referee.early[player] = Early(made, total, level, len(state.facts))
        referee.last_actor = None


def _check_amounts(referee: Referee, made: Gesture) -> None:
    state, rules = referee.state, referee.rules
    if isinstance(made, Says) and made.amount < 0:
        raise IllegalAction("not-chips", "An amount cannot be negative.", rules.chips_only.clause)
    if isinstance(made, Pushes):
        every = sum(made.motions, ())
        if not made.motions or not all(made.motions) or min(every) <= 0:
            raise IllegalAction("not-chips", "Give the value of each chip.", rules.chips_only.clause)
        if sum(every) > state.stacks[made.player]:
            message = (
                f"That is {referee.text(sum(every))}, and the player has {referee.text(state.stacks[made.player])}."
            )
            raise IllegalAction("beyond-stack", message, rules.table_stakes.clause)


def _in_turn(referee: Referee, options: Options, made: Gesture) -> None:
    hold = referee.holds.get(options.player)
    match made:
        case Knocks() | Says(_, "check" | "call" | "fold") if hold and hold.moves == ("raise",):
            referee.rule(
                referee.rules.first_signal, "Has announced a raise, and the first signal binds.", options.player
            )
        case Says():
            words.says(referee, options, made)
        case Knocks():
            words.check(referee, options, referee.rules.knock, "Tapping the table is a check.")
        case Pushes():
            chips.pushes(referee, options, made)


def _level_ahead(referee: Referee, player: int) -> int:
    """The wager that a player believes they face, which may itself have been made out of turn."""
    waiting = referee.state.round.waiting
    ahead = waiting[: waiting.index(player)] if player in waiting else waiting
    held = [referee.early[other].total or 0 for other in ahead if other in referee.early]
    return max([referee.state.round.level, *held])


def _amounts_to(referee: Referee, made: Gesture, level: int) -> int | None:
    state = referee.state
    bet = state.bets[made.player]
    everything = bet + state.stacks[made.player]
    match made:
        case Pushes(_, ((chip,), *_)) if bet < level < bet + chip and referee.rules.single_chip.value == "call":
            return level
        case Pushes(_, motions):
            return bet + sum(motions[0])
        case Says(_, "all-in"):
            return everything
        case Says(_, "bet" | "raise", amount):
            return min(max(amount or max(state.round.least_to, level + state.round.step), bet), everything)
        case Says(_, "call") if level > bet:
            return min(level, everything)
    return None


def resolve_early(referee: Referee, options: Options, early: Early) -> None:
    """The turn has come to a player who acted before it."""
    state, player = referee.state, options.player
    level, bet = state.round.level, state.bets[player]
    if early.total is None:
        _resolve_check(referee, options, early)
        return
    rule, why = _by_what_was_skipped(referee, early, early.total)
    wager, forward = f"the {referee.text(early.total)} out of turn", early.total - bet
    if rule.value == "stands":
        referee.rule(rule, f"{why}, so {wager} stands.", player)
        _let_stand(referee, options, early, early.total)
    elif rule.value == "checks" and level == bet:
        referee.rule(rule, f"{why}, so {wager} goes back and is a check.", player)
        words.stay_in(referee, options)
    elif rule.value in ("returned", "checks"):
        referee.rule(rule, f"{why}, so {wager} goes back and every choice is open.", player)
    else:
        may_raise = rule.value == "play-or-forfeit"
        choices = "call or raise" if may_raise else "call but not raise"
        message = f"{why}, so the one who acted early may {choices}, and a fold loses {wager}."
        ruling = referee.rule(rule, message, player)
        moves = options.can if may_raise else ("fold", "check", "call")
        referee.hold(player, Hold(moves, ruling, 0, forward, forfeit=True))


def _by_what_was_skipped(referee: Referee, early: Early, total: int) -> tuple[Setting[EarlyWager], str]:
    rules, level, since = referee.rules, referee.state.round.level, referee.state.facts[early.since :]
    if level != early.level and any(isinstance(fact, Raised) for fact in since):
        if level > total:
            return rules.early_wager_after_larger, "A skipped player has wagered more"
        return rules.early_wager_after_smaller, "A skipped player has wagered, but no more"
    if any(isinstance(fact, Called) and fact.amount for fact in since):
        if level > total and rules.early_wager_after_calls.value != "stands":
            return rules.early_wager_after_larger, "A skipped player has called for more"
        return rules.early_wager_after_calls, "Those skipped have only called"
    if any(isinstance(fact, Checked | Called) for fact in since):
        return rules.early_wager_after_checks, "Those skipped have checked"
    return rules.early_wager_after_folds, "Those skipped have folded"


def _let_stand(referee: Referee, options: Options, early: Early, total: int) -> None:
    rules, level, player = referee.rules, referee.state.round.level, options.player
    short = rules.early_short_raise_stands
    if short.value and 0 < level < total < (options.min_to or 0):
        message = "It is short of a full raise, so those who have acted may not raise on it."
        ruling = referee.rule(short, message, player)
        hand_repairs.narrow(referee.state, Options(player, ("raise",), options.call, total, total), ruling)
        referee.act(Act(player, "raise", total))
    elif level == early.level:
        _in_turn(referee, options, early.gesture)
    else:
        chips.silent_total(referee, options, total)


def _resolve_check(referee: Referee, options: Options, early: Early) -> None:
    rule, player, state = referee.rules.early_check, options.player, referee.state
    free, barred = state.round.level == state.bets[player], rule.value == "no-raise"
    if barred or (not free and state.round.level == early.level):
        ruling = referee.rule(rule, "Having checked out of turn, may not bet or raise.", player)
        referee.hold(player, Hold(("fold", "check", "call"), ruling, whole_round=barred))
    if free:
        words.check(referee, state.options or options, rule, "Nobody has bet, so the check out of turn is binding.")
    elif player not in referee.holds:
        referee.rule(rule, "The action has changed, so the check out of turn does not bind.", player)
