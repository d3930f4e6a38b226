"""Players' cards that were seen when they should not have been, and cards found face up in the deck."""

from collections.abc import Sequence

from floorcall.engine import card_repairs, hand_repairs, locate
from floorcall.engine.facts import Dealt
from floorcall.rulebooks import IllegalAction
from floorcall.rulings import early_cards
from floorcall.rulings.kinds import Choices, Kind, acted_on_latest_cards, dealt_and_in_play, facts_of_street, named
from floorcall.rulings.misdeals import too_late
from floorcall.rulings.referee import Referee
from floorcall.rulings.reports import Mishap


def see(referee: Referee, player: int, mishap: Mishap) -> list[int]:
    """Find the reported cards in a player's hand."""
    cards = locate(referee.state, player, mishap.cards)
    referee.state.pack.identify(cards, mishap.cards)
    return cards


def _is_first_deal(referee: Referee) -> bool:
    """Whether a player's cards can only have come in the first deal."""
    state = referee.state
    dealt = state.terms.game.streets[1 : state.street_number + (state.phase in ("bet", "showdown", "over"))]
    return not any(street.hole or street.discard == "draw" for street in dealt)


def _is_last_stud_card(referee: Referee) -> bool:
    state = referee.state
    return state.on_last_street and state.street.hole == ("d",) and state.phase == "bet" and not state.boards[0]


def _first_served(referee: Referee) -> int:
    """Who got the first card of this street."""
    return next(fact.player for fact in facts_of_street(referee) if isinstance(fact, Dealt))


def _choices(referee: Referee, players: Sequence[int]) -> Choices:
    if (
        _is_last_stud_card(referee)
        and players
        and players[0] != _first_served(referee)
        and not acted_on_latest_cards(referee)
    ):
        return {"plays-on": "The player goes on betting", "all-in": "The player chooses to be treated as all-in"}
    return {}


def _exposes(referee: Referee, mishap: Mishap) -> None:
    (player,), state = mishap.players, referee.state
    if _is_first_deal(referee):
        _hole_card(referee, player, _exposed_hole_card(referee, player, mishap))
        return
    cards = see(referee, player, mishap)
    card_repairs.show_cards(state, cards)
    if _is_last_stud_card(referee):
        _last_stud_card(referee, player, mishap.choice)
    else:
        referee.rule(referee.rules.exposed_later_card, f"Keeps {named(referee, cards)}, and play goes on.", player)


def _exposed_hole_card(referee: Referee, player: int, mishap: Mishap) -> int:
    state, (face,) = referee.state, mishap.cards
    if face and any(state.pack.faces[at] == face for _, at in referee.exposed):
        raise IllegalAction("duplicate-card", f"{face} has already been reported.", referee.rules.dealing.clause)
    held = state.pack.read(state.hole[player])
    if face and all(held) and face not in held and referee.rules.exposed_hole_card.value == "becomes-burn":
        return card_repairs.top_cards(state, (face,))[0]  # a file that gives the hand as it was after the swap
    return see(referee, player, mishap)[0]


def _hole_card(referee: Referee, player: int, card: int) -> None:
    state, rules = referee.state, referee.rules
    rule, name = rules.exposed_hole_card, named(referee, [card])
    earlier = [who for who, _ in referee.exposed if who == player or rule.value != "becomes-up-card"]
    referee.exposed.append((player, card))
    card_repairs.show_cards(state, [card])
    if not referee.misdeal_is_in_time():
        too_late(referee, "The exposed card plays.")
    elif rule.value == "misdeal":
        referee.misdeal(rule, "a hole card was exposed.")
    elif earlier:
        referee.misdeal(rules.second_exposed_card, "a second hole card was exposed.")
    elif rule.value == "becomes-up-card":
        referee.rule(rule, f"Has {name} as the up card, and the card that would have been up is dealt down.", player)
        if card not in state.up:
            card_repairs.swap_door_card(state, player, card)
            referee.forget_round()
    elif rule.value == "becomes-burn" and not state.boards[0] and state.terms.game.streets[1].burn:
        referee.rule(rule, f"Finish the deal, then replace {name} with the top card. {name} is the first burn.", player)
        if card in state.hole[player]:
            referee.replacements[player] = state.pack.stub[0]
            card_repairs.give(state, player, state.pack.stub[0])
        card_repairs.burn_for(state, 1, card)
    else:
        referee.rule(rule, f"Keeps {name}: one exposed card is no misdeal.", player)


def _last_stud_card(referee: Referee, player: int, choice: str) -> None:
    state, rule = referee.state, referee.rules.exposed_later_card
    if player == _first_served(referee):
        referee.rule(rule, "The first of the last cards came face up, so deal them all up. The opener is unchanged.")
        card_repairs.show_cards(state, [state.hole[other][-1] for other in state.live if other != player])
    elif choice == "plays-on":
        referee.rule(rule, "Keeps the exposed card, and chooses to go on betting.", player)
    else:
        referee.rule(rule, "Is treated as all-in for what is already in the pot.", player)
        hand_repairs.freeze(state, player)


def _boxed(referee: Referee, mishap: Mishap) -> None:
    state, rules = referee.state, referee.rules
    among_hole_cards = bool(mishap.players) and _is_first_deal(referee)
    if among_hole_cards and rules.boxed_hole_card.value == "as-exposed":
        _hole_card(referee, mishap.players[0], _exposed_hole_card(referee, mishap.players[0], mishap))
        return
    rule = rules.boxed_hole_card if among_hole_cards else rules.boxed_card
    cards = card_repairs.top_cards(state, mishap.cards)
    card_repairs.show_cards(state, cards)
    if rule.value == "mucked":
        referee.rule(rule, f"Muck {named(referee, cards)} and use the next card in its place.")
        card_repairs.muck_cards(state, cards)
    elif state.phase != "bet" or state.on_last_street:
        referee.rule(rules.dealing, f"Deal {named(referee, cards)} as usual.")
    elif rule.value == "misdeal":
        referee.misdeal(rule, "the second board card was found face up.")
    else:
        early_cards.let_it_play(referee, cards)


def _can_be_boxed(referee: Referee) -> bool:
    return dealt_and_in_play(referee) and bool(referee.state.pack.stub)


def _player_exposes(referee: Referee, mishap: Mishap) -> None:
    (player,) = mishap.players
    cards = see(referee, player, mishap)
    card_repairs.show_cards(referee.state, cards)
    message = f"Has exposed {named(referee, cards)}, which still plays. Count the deck after the hand."
    referee.rule(referee.rules.exposed_by_player, message, player)


KINDS = (
    Kind(
        name="exposes",
        title="The dealer exposed a player's card",
        group="A player's hand",
        possible=dealt_and_in_play,
        rule=_exposes,
        players=(1, 1),
        cards=(1, 1),
        choices=_choices,
    ),
    Kind(
        name="boxed",
        title="A card was face up in the deck (name the player if it was to be a hole card)",
        group="Board and stub",
        possible=_can_be_boxed,
        rule=_boxed,
        players=(0, 1),
        cards=(1, 1),
    ),
    Kind(
        name="player-exposes",
        title="A player dropped or exposed their own card",
        group="A player's hand",
        possible=dealt_and_in_play,
        rule=_player_exposes,
        players=(1, 1),
        cards=(1, 7),
    ),
)
