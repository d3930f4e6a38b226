"""Faults that put the whole hand in doubt."""

from collections.abc import Sequence

from floorcall.engine import hand_repairs
from floorcall.rulebooks import either
from floorcall.rulings.kinds import Choices, Kind, anyone, in_play, not_void
from floorcall.rulings.referee import Cited, Referee
from floorcall.rulings.reports import Mishap

_STANDS_OR_VOID: Choices = {"void": "Void the hand, and return every wager", "stands": "Let the hand stand"}


def _decide(referee: Referee, rule: Cited, why: str, choice: str) -> None:
    if choice == "stands":
        referee.rule(rule, f"{why} The decision is that the hand stands.")
    else:
        referee.rule(rule, f"{why} The hand is void: return every wager. Earlier hands stand.")
        hand_repairs.void(referee.state)


def _deck_choices(referee: Referee, players: Sequence[int]) -> Choices:
    if referee.rules.fouled_deck.value == "may-void":
        return _STANDS_OR_VOID
    return {} if in_play(referee) else {"void": "The pot has not been pushed", "stands": "The pot has been pushed"}


def _fouled_deck(referee: Referee, mishap: Mishap) -> None:
    rule, notices = referee.rules.fouled_deck, referee.rules.deck_notices
    _decide(referee, rule, "The deck is not as it should be.", mishap.choice)
    referee.rule(rule, "Check the deck for any other missing or foreign card before it is used again.")
    if notices.value:
        referee.rule(notices, f"Notify {either(notices.value, 'and')}.")


def _fraud_choices(referee: Referee, players: Sequence[int]) -> Choices:
    if referee.rules.fraud_forfeits.value and players:
        return _STANDS_OR_VOID | {"forfeit": "Void the hand, and forfeit this player's wagers"}
    return _STANDS_OR_VOID


def _fraud(referee: Referee, mishap: Mishap) -> None:
    rules = referee.rules
    if mishap.choice == "forfeit":
        referee.rule(rules.fraud, "Fraud has affected the hand, which is void.")
        referee.rule(rules.fraud_forfeits, "Forfeits their wagers. Return everyone else's.", mishap.players[0])
        hand_repairs.void(referee.state, mishap.players[0])
    else:
        _decide(referee, rules.fraud, "There has been fraud.", mishap.choice)


def _other_choices(referee: Referee, players: Sequence[int]) -> Choices:
    if referee.rules.other_error.value == "staff-decide":
        return _STANDS_OR_VOID
    return {
        "agreed-void": "Every player agrees to void the hand",
        "agreed-stands": "Every player agrees to play on",
        "void": "They do not all agree, and the house voids it",
        "stands": "They do not all agree, and the house lets it stand",
    }


def _other_error(referee: Referee, mishap: Mishap) -> None:
    why = "No rule covers this error."
    if referee.rules.other_error.value == "all-agree":
        why += " Every player agrees." if mishap.choice.startswith("agreed-") else " The players do not all agree."
    _decide(referee, referee.rules.other_error, why, mishap.choice.removeprefix("agreed-"))


KINDS = (
    Kind(
        name="fouled-deck",
        title="The deck has a card missing, doubled or from another deck",
        group="The whole hand",
        possible=not_void,
        rule=_fouled_deck,
        choices=_deck_choices,
    ),
    Kind(
        name="disruption",
        title="An emergency or disturbance has stopped the game",
        group="The whole hand",
        possible=in_play,
        rule=lambda referee, mishap: _decide(referee, referee.rules.disruption, "Play is disrupted.", mishap.choice),
        choices=lambda referee, players: _STANDS_OR_VOID,
        discretion=True,
    ),
    Kind(
        name="fraud",
        title="Fraud has affected the hand (name the player, if it was one)",
        group="The whole hand",
        possible=not_void,
        rule=_fraud,
        players=(0, 1),
        among=anyone,
        choices=_fraud_choices,
        discretion=True,
    ),
    Kind(
        name="other-error",
        title="Something else",
        group="The whole hand",
        possible=not_void,
        rule=_other_error,
        choices=_other_choices,
        discretion=True,
    ),
)
