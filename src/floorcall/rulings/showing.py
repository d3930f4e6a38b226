"""Cards that the table has a right to see."""

from floorcall.engine import Show, apply, can_win, card_repairs, hand_repairs
from floorcall.engine.facts import Called
from floorcall.rulebooks import IllegalAction
from floorcall.rulings.exposed_cards import see
from floorcall.rulings.kinds import Kind, anyone, facts_of_street, in_play, is_dealt, named
from floorcall.rulings.referee import Referee
from floorcall.rulings.reports import Mishap


def _shows_one(referee: Referee, mishap: Mishap) -> None:
    (player,), state, rule = mishap.players, referee.state, referee.rules.show_one
    if rule.value == "unless-mucked" and player not in state.live:
        referee.rule(rule, "The cards are in the muck, and are not brought back to be shown.", player)
        return
    referee.to_be_shown.append((player, tuple(see(referee, player, mishap))))
    if rule.value == "at-once" or not in_play(referee):
        show_to_all(referee)
    else:
        referee.rule(rule, "Must show the table the same cards when the hand is over. Keep them apart.", player)


def show_to_all(referee: Referee) -> None:
    for player, cards in referee.to_be_shown:
        card_repairs.show_cards(referee.state, cards)
        referee.rule(referee.rules.show_one, f"Shown to one, so shown to all: {named(referee, cards)}.", player)
    referee.to_be_shown = []


def _callers(referee: Referee) -> list[int]:
    """Those who called the last bet of the last round, if the player whom they called has since mucked."""
    state = referee.state
    if not state.on_last_street or state.leader not in state.mucked or state.due:
        return []
    called = {fact.player for fact in facts_of_street(referee) if isinstance(fact, Called) and fact.amount}
    return sorted(called & {*state.live, *state.mucked} - {state.leader}) if state.pots else []


def _asks(referee: Referee, mishap: Mishap) -> None:
    (asker,), state, rule = mishap.players, referee.state, referee.rules.ask_to_see
    player = state.leader
    if rule.value == "never":
        referee.rule(rule, "Mucked cards are not brought back to be shown.", player)
        return
    if len(mishap.cards) != len(state.hole[player]) or not all(mishap.cards):
        raise IllegalAction("wrong-count", f"Name all {len(state.hole[player])} cards of the hand.", rule.clause)
    cards = see(referee, player, mishap)
    in_contention = asker in state.live and (asker not in state.tabled or can_win(state, asker))
    if rule.value == "live-if-asker-is" and in_contention and player not in referee.said_fold:
        referee.rule(rule, "The player who asked holds live cards, so this hand is opened and can win.", player)
        hand_repairs.reopen(state)
        hand_repairs.revive(state, player)
        apply(state, Show(player))
    else:
        card_repairs.show_cards(state, cards)
        referee.rule(rule, f"The hand is opened, {named(referee, cards)}, but stays dead.", player)


KINDS = (
    Kind(
        name="shows-one",
        title="A player showed their cards to another",
        group="A player's hand",
        possible=is_dealt,
        rule=_shows_one,
        players=(1, 1),
        among=anyone,
        cards=(1, 7),
    ),
    Kind(
        name="asks",
        title="A caller asks to see the hand that was given up (name who asks, and its cards)",
        group="A player's hand",
        possible=lambda referee: bool(_callers(referee)),
        rule=_asks,
        players=(1, 1),
        among=_callers,
        cards=(0, 7),
    ),
)
