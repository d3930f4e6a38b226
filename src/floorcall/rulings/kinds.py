"""How a kind of mishap is described, so that a screen can offer it and a file can name it."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from floorcall.cards import cards_in_words
from floorcall.engine.facts import BoardDealt, Dealt, Fact, StreetBegan, Voided, outcome
from floorcall.rulings.referee import Referee
from floorcall.rulings.reports import Mishap

Choices = dict[str, str]  # a word for files -> a sentence for screens. The first is the default.

FIXABLE: Choices = {"fixable": "The right cards can be worked out", "unfixable": "They cannot be worked out"}


def no_choices(referee: Referee, players: Sequence[int]) -> Choices:
    return {}


def holding_cards(referee: Referee) -> Sequence[int]:
    return referee.state.live


def anyone(referee: Referee) -> Sequence[int]:
    return range(len(referee.state.stacks))


class Kind(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    group: Literal["The deal", "Board and stub", "A player's hand", "Turns", "The whole hand"]
    possible: Callable[[Referee], bool]
    rule: Callable[[Referee, Mishap], None]  # makes every check before it changes anything
    players: tuple[int, int] = (0, 0)  # the least and most that it names
    among: Callable[[Referee], Sequence[int]] = holding_cards
    cards: tuple[int, int] = (0, 0)
    choices: Callable[[Referee, Sequence[int]], Choices] = no_choices
    discretion: bool = False  # the choice is a supervisor's, not a matter of what happened


def in_play(referee: Referee) -> bool:
    return referee.state.phase != "over"


def not_void(referee: Referee) -> bool:
    return not isinstance(outcome(referee.state.facts), Voided)


def is_dealt(referee: Referee) -> bool:
    """The players have their first cards."""
    return any(referee.state.hole)


def dealt_and_in_play(referee: Referee) -> bool:
    return is_dealt(referee) and in_play(referee)


def facts_of_street(referee: Referee) -> list[Fact]:
    facts = referee.state.facts
    return facts[max(index for index, fact in enumerate(facts) if isinstance(fact, StreetBegan)) :]


def acted_on_latest_cards(referee: Referee) -> bool:
    facts = referee.state.facts
    dealt = max(index for index, fact in enumerate(facts) if isinstance(fact, Dealt | BoardDealt))
    return referee.substantial_action(dealt)


def named(referee: Referee, cards: Sequence[int]) -> str:
    faces = referee.state.pack.read(cards)
    if all(faces):
        return cards_in_words(faces)
    return "the card" if len(faces) == 1 else f"the {len(faces)} cards"
