"""Whether the kernels can be used, found out without importing them."""

from functools import cache
from importlib.util import find_spec

from floorcall.cards import HAND_SIZE
from floorcall.rulebooks import Terms


@cache
def installed() -> bool:
    return find_spec("numba") is not None


def can_rank(terms: Terms, cards: int) -> bool:
    """Their tables hold neither badugi, nor the best five of more cards where a flush spoils a hand."""
    style = terms.low_style
    return installed() and style != "badugi" and (style != "deuce-to-seven" or cards == HAND_SIZE)
