"""Cards, decks, shuffling, and ranking a hand under a given order."""

from floorcall.cards.decks import (
    DECK_SIZES,
    JOKER,
    RANKS,
    SUITS,
    BadCard,
    Card,
    cards_in_words,
    deck,
    format_cards,
    parse_cards,
)
from floorcall.cards.high import high_ranking
from floorcall.cards.low import LowStyle, low_ranking
from floorcall.cards.ranking import NamedHand, Ranking
from floorcall.cards.shapes import HAND_SIZE, Kind
from floorcall.cards.shuffle import Entropy, entropy, shuffled

__all__ = [
    "DECK_SIZES",
    "HAND_SIZE",
    "JOKER",
    "RANKS",
    "SUITS",
    "BadCard",
    "Card",
    "Entropy",
    "Kind",
    "LowStyle",
    "NamedHand",
    "Ranking",
    "cards_in_words",
    "deck",
    "entropy",
    "format_cards",
    "high_ranking",
    "low_ranking",
    "parse_cards",
    "shuffled",
]
