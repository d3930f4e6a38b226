"""The next street's cards, dealt before the betting was over."""

from collections.abc import Sequence

from floorcall.engine import card_repairs
from floorcall.rulebooks import IllegalAction, Street, how_many
from floorcall.rulings.kinds import Choices, Kind, named
from floorcall.rulings.referee import Referee
from floorcall.rulings.reports import Mishap


def _coming(referee: Referee) -> Street:
    return referee.state.terms.game.streets[referee.state.street_number + 1]


def _possible(referee: Referee) -> bool:
    state = referee.state
    return state.phase == "bet" and not state.on_last_street and _coming(referee).discard != "draw"


def _choices(referee: Referee, players: Sequence[int]) -> Choices:
    rules, state = referee.rules, referee.state
    if rules.early_card_stands.value and len(state.live) - len(state.round.waiting) > 1:
        return {"noticed": "Fewer than two players have acted on it", "acted-on": "Two or more have acted on it"}
    if referee.is_silent(rules.early_card) and rules.early_card.value == "set-aside":
        return {
            "set-aside": "House decision: set it aside, and shuffle it in for the river",
            "reshuffled": "House decision: shuffle it back now, for a new turn",
        }
    return {}


def _early_card(referee: Referee, mishap: Mishap) -> None:
    state, rule, coming = referee.state, referee.rules.early_card, _coming(referee)
    street = state.street_number + 1
    most = coming.board or coming.hole_count * len(state.live)
    if len(mishap.cards) > most:
        message = f"The {coming.name} has only {how_many(most, 'card')}."
        raise IllegalAction("wrong-count", message, referee.rules.dealing.clause)
    remedy = mishap.choice if mishap.choice in ("set-aside", "reshuffled") else rule.value
    if remedy == "set-aside" and street + 1 == len(state.terms.game.streets):
        remedy = "reshuffled"  # there is no later card to wait for
    burns = coming.burn and not card_repairs.burn_is_down(state, street)
    cards = card_repairs.top_cards(state, mishap.cards, skip=burns)
    burn, name = state.pack.stub[:burns], named(referee, cards)
    card_repairs.show_cards(state, cards)

    if remedy == "plays":
        let_it_play(referee, cards)
    elif mishap.choice == "acted-on":
        _stands(referee, name)
    elif remedy == "set-aside":
        referee.rule(rule, f"Set {name} aside, leave the burn, and finish the betting.")
        referee.rule(rule, f"Then burn again and deal a new {coming.name}.")
        referee.rule(rule, f"After that round, shuffle {name} into the stub and deal the last card with no burn.")
        state.pack.burns += card_repairs.lift(state, burn)
        card_repairs.skip_burn(state, street, skip=False)
        card_repairs.skip_burn(state, street + 1)
        card_repairs.shuffle_in_before(state, street + 1, cards)
    else:
        with_burn = remedy == "reshuffled-with-burn" and bool(burn)
        burn_stays = coming.burn and not with_burn
        referee.rule(rule, f"Take back {name}{' and the burn' * with_burn}, and finish the betting.")
        again = ", with no new burn" if burn_stays else ", burning first" if coming.burn else ""
        referee.rule(rule, f"Then shuffle what was taken back into the stub, cut, and deal the {coming.name}{again}.")
        if burn and burn_stays:
            card_repairs.burn_for(state, street, burn[0])
        card_repairs.shuffle_in_before(state, street, cards + burn * with_burn)


def let_it_play(referee: Referee, cards: Sequence[int]) -> None:
    """The card keeps its place, and nobody may bet more on the strength of having seen it."""
    rules, betting, name = referee.rules, referee.state.round, named(referee, cards)
    if betting.level:
        message = f"The next card is {name}. Nobody may go above the {referee.text(betting.level)} already wagered."
        referee.ceiling = betting.level, referee.rule(rules.early_card, message)
    else:
        message = f"The next card is {name}. This round allows one bet of {referee.text(betting.step)} and no raise."
        referee.ceiling = betting.step, referee.rule(rules.early_card_before_bets, message)


def _stands(referee: Referee, name: str) -> None:
    state, street = referee.state, referee.state.street_number
    referee.rule(referee.rules.early_card_stands, f"There has been substantial action on {name}, so it stands.")
    while state.phase == "bet" and state.street_number == street and state.options:
        player = state.options.player
        referee.rule(referee.rules.missed_round, "Never acted in the round before, so the hand is dead.", player)
        referee.kill(player)


KINDS = (
    Kind(
        name="early-card",
        title="The next cards were dealt before the betting was over",
        group="Board and stub",
        possible=_possible,
        rule=_early_card,
        cards=(1, 10),
        choices=_choices,
    ),
)
