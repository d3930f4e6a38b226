"""The one way in: hear a report, rule on it, then see to whatever follows without anybody's say."""

from floorcall.engine import Act, Deal, Fact, Shuffle, State, advance, apply, hand_repairs
from floorcall.rulebooks import IllegalAction
from floorcall.rulings import catalogue, clock, named_winners, showing, turns
from floorcall.rulings.referee import Referee
from floorcall.rulings.reports import Awards, BuysTime, Knocks, Mishap, Pushes, Report, Says, TimesOut


def follow(state: State) -> Referee:
    """Begin following a hand that is dealt with real cards, whose faces are told only as they are seen."""
    referee = Referee(state)
    _carry_on(referee)
    return referee


def hear(referee: Referee, report: Report) -> list[Fact]:
    """Returns the facts that the report produced, rulings among them. A refusal changes nothing."""
    state = referee.state
    before, referee.told_of_silence = len(state.facts), False
    if isinstance(report, Says | Knocks | Pushes) and not 0 <= report.player < len(state.stacks):
        raise IllegalAction("no-such-player", f"There is no p{report.player + 1} in this hand.")
    match report:
        case Act():
            referee.act(report)
        case Says() | Knocks() | Pushes():
            turns.gesture(referee, report)
        case TimesOut(player, shot_clock):
            clock.times_out(referee, player, shot_clock)
        case BuysTime(player):
            clock.buys_time(referee, player)
        case Mishap():
            catalogue.rule_on(referee, report)
        case Awards():
            named_winners.awards(referee, report)
        case _:
            apply(state, report)
            if isinstance(report, Deal):
                referee.last_actor = None
    _carry_on(referee)
    return state.facts[before:]


def _carry_on(referee: Referee) -> None:
    state = referee.state
    while True:
        advance(state)
        if state.street_number != referee.round_number:
            referee.round_number = state.street_number
            referee.forget_round()
        if state.to_shuffle is not None:
            apply(state, Shuffle())
        elif _stub_is_spent(state):
            referee.rule(referee.rules.other_error, "Too few cards are left to finish the hand, so it is void.")
            hand_repairs.void(state)
        else:
            referee.narrow()
            options = state.options
            if state.phase != "bet" or options is None or options.player not in referee.early:
                break
            turns.resolve_early(referee, options, referee.early.pop(options.player))
    if state.phase == "over":
        showing.show_to_all(referee)


def _stub_is_spent(state: State) -> bool:
    return bool(state.due) and state.due[0].burn + state.due[0].in_all > len(state.pack.stub)
