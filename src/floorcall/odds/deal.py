"""A hand part-way through: the cards that are known, and those from which the rest will come."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from math import comb

from msgspec import Struct
from msgspec.structs import replace

from floorcall.cards import HAND_SIZE, JOKER, SUITS, Card, cards_in_words
from floorcall.rulebooks import Refusal, Terms, how_many

Cards = tuple[Card, ...]


class Deal(Struct, frozen=True):
    terms: Terms
    holes: tuple[Cards, ...]
    board: Cards
    stub: Cards
    hole_size: int  # at the showdown
    board_size: int

    @property
    def to_come(self) -> int:
        return self.board_size - len(self.board)

    @property
    def missing(self) -> list[int]:
        """For each hand, and then the board."""
        return [*(self.hole_size - len(hole) for hole in self.holes), self.to_come]

    @property
    def count(self) -> int:
        """The ways to finish it."""
        left, ways = len(self.stub), 1
        for wanted in self.missing:
            left, ways = left - wanted, ways * comb(left, wanted)
        return ways

    def suit_pattern(self, suit: str) -> tuple[str, ...]:
        """Two suits with the same pattern could change places without changing anybody's chances."""
        places = (*self.holes, self.board, self.stub)
        return tuple("".join(sorted([card[0] for card in cards if card[1] == suit])) for cards in places)

    def with_full_holes(self) -> list[tuple["Deal", int]]:
        """Each way to fill the hands, and how many it stands for: those that differ only by a change of suits."""
        if not any(self.missing[:-1]):
            return [(self, 1)]
        first: dict[object, Deal] = {}
        times = Counter[object]()
        for drawn in draws(self.stub, self.missing[:-1]):
            holes = tuple(hole + more for hole, more in zip(self.holes, drawn, strict=True))
            filled = replace(self, holes=holes, stub=without(self.stub, tuple(chain(*drawn))))
            pattern = tuple(sorted(map(filled.suit_pattern, SUITS)))
            first.setdefault(pattern, filled)
            times[pattern] += 1
        return [(filled, times[pattern]) for pattern, filled in first.items()]

    def flush_suits(self) -> list[tuple[str, int, int]]:
        """Each suit that can make a flush, how many like suits it stands for, and how many more of it must come."""
        alike: dict[object, list[str]] = {}
        for suit in SUITS:
            alike.setdefault(self.suit_pattern(suit), []).append(suit)
        use, found = self.terms.game.hole_cards_used, []
        for suit, *others in alike.values():
            held = max(sum(card[1] == suit for card in hole) for hole in self.holes)
            needed = HAND_SIZE - min(held, use or held) - sum(card[1] == suit for card in self.board)
            if held >= (use or 0) and needed <= self.to_come:
                found.append((suit, 1 + len(others), max(0, needed)))
        return found


def draws(stub: Cards, sizes: Sequence[int]) -> Iterator[tuple[Cards, ...]]:
    """Every way to take a packet of each size."""
    size, *later = sizes
    for packet in combinations(stub, size):
        if any(later):
            for rest in draws(without(stub, packet), later):
                yield packet, *rest
        else:
            yield packet, *[()] * len(later)


def without(cards: Cards, gone: Sequence[Card]) -> Cards:
    return tuple([card for card in cards if card not in gone]) if gone else cards


def lay_out(
    terms: Terms, hands: Sequence[Sequence[Card | None]], board: Sequence[Card | None], dead: Sequence[Card | None]
) -> Deal:
    """Refuses what could not have been dealt. A hand may still hold a card that it has to throw away."""
    _check_sizes(terms, hands, board)
    seen = [card for card in chain(*hands, board, dead) if card]
    _check_cards(terms, seen)
    holes = tuple(tuple(filter(None, hand)) for hand in hands)
    stub = without(terms.cards, seen)
    deal = Deal(terms, holes, tuple(filter(None, board)), stub, terms.game.kept_count, terms.game.board_count)
    stud = terms.game.opener == "up-cards"
    if _wanted(deal) > len(stub) and stud and terms.rules.shared_last_card.value != "never" and all(deal.missing[:-1]):
        deal = replace(deal, hole_size=deal.hole_size - 1, board_size=1)
    if _wanted(deal) > len(stub):
        raise Refusal("cards", f"The hands and the board need {_wanted(deal)} more cards, but {len(stub)} are left.")
    return deal


def _wanted(deal: Deal) -> int:
    return sum(max(0, wanted) for wanted in deal.missing)


def _check_sizes(terms: Terms, hands: Sequence[Sequence[Card | None]], board: Sequence[Card | None]) -> None:
    game = terms.game
    if len(hands) < 2:
        raise Refusal("hands", "Give at least two hands. One that nobody has seen is written as random.")
    if len(hands) > terms.most_players:
        message = f"{game.title} is for at most {terms.most_players} players here, not {len(hands)}."
        raise Refusal("hands", message, terms.rules.most_players.clause)
    for number, hand in enumerate(hands, 1):
        if len(hand) > game.hole_count:
            message = f"Hand {number} has {how_many(len(hand), 'card')}, but {game.title} deals {game.hole_count}."
            raise Refusal("hands", message)
    if len(board) > game.board_count:
        message = f"The board has {how_many(len(board), 'card')}, but {game.title} has {game.board_count or 'none'}."
        raise Refusal("board", message)


def _check_cards(terms: Terms, seen: Sequence[Card]) -> None:
    for place, card in enumerate(seen):
        if card == JOKER and not terms.sign.joker:
            raise Refusal("cards", "This deck has no joker.", terms.rules.joker.clause)
        if card not in terms.cards:
            message = f"There is no {cards_in_words([card])} in a deck of {terms.sign.deck}."
            raise Refusal("cards", message, terms.rules.decks.clause)
        if card in seen[:place]:
            raise Refusal("cards", f"The {cards_in_words([card])} is there twice.")
