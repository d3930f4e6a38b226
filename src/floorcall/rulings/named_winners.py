"""Winners whom the dealer names without entering their cards, the main pot's first."""

from floorcall.engine import hand_repairs, out_of_turn
from floorcall.rulebooks import IllegalAction
from floorcall.rulings.referee import Referee
from floorcall.rulings.reports import Awards


def awards(referee: Referee, report: Awards) -> None:
    state, clause = referee.state, referee.rules.best_hand.clause
    if state.phase != "showdown" or state.due:
        raise out_of_turn(state)
    named = {*report.players, *report.low}
    if not report.players or not named <= set(state.live):
        raise IllegalAction("no-cards", "Only players who still hold cards can win.", clause)
    if report.low and len(state.terms.halves) == 1:
        raise IllegalAction("no-low", "This game has no low half.", clause)
    if len(state.boards) > 1 or all(all(state.pack.read(state.hole[player])) for player in state.live):
        raise IllegalAction("cards-speak", "Table the hands, and their cards will decide.", clause)
    if (number := min(pots_to_award(referee), default=0)) and not named <= set(state.pots[number].players):
        message = f"Only those who paid into side pot {number} can win it."
        raise IllegalAction("not-in-pot", message, referee.rules.side_pots.clause)
    referee.rule(referee.rules.best_hand, "The dealer has read the hands.")
    referee.awards.append(report)
    hand_repairs.declare(state, report.players, report.low, last=not pots_to_award(referee))


def pots_to_award(referee: Referee) -> list[int]:
    """Those whose high or low is still to be named. A hand wins its half of every pot that it paid into."""
    state = referee.state
    waiting = {number: set(pot.players) & set(state.live) for number, pot in enumerate(state.pots)}
    highs, lows, no_low = set[int](), set[int](), False
    for each in referee.awards:
        highs.update(each.players)
        lows.update(each.low)
        # Each later pot is between fewer of the same players, so if this one has no low, nor have they.
        no_low = no_low or not lows & next(iter(waiting.values()), lows)
        waiting = {
            number: players
            for number, players in waiting.items()
            if len(players) > 1 and not (highs & players and (no_low or lows & players))
        }
    return list(waiting)


def high_named(referee: Referee, pot: int) -> list[int]:
    """Who has been named for the high half of that pot, if anybody."""
    able = set(referee.state.pots[pot].players) & set(referee.state.live)
    return next((best for each in referee.awards if (best := sorted(able.intersection(each.players)))), [])
