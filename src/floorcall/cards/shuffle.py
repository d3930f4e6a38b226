"""Unbiased shuffles from a source of random bytes."""

import os
from collections.abc import Callable, Sequence
from hashlib import shake_128
from struct import unpack
from typing import TypeVar

Entropy = Callable[[int], bytes]

_T = TypeVar("_T")
_SPARE_DRAWS = 20  # a full deck passes over about three


def entropy(seed: int | None = None) -> Entropy:
    """The operating system's randomness or, from a seed, a stream that is the same on every machine."""
    return os.urandom if seed is None else _Seeded(seed)


class _Seeded:
    """A copy goes on from the same place, and leaves this one where it was."""

    __slots__ = ("_reads", "_seed")

    def __init__(self, seed: int, reads: int = 0) -> None:
        self._seed, self._reads = seed, reads

    def __call__(self, size: int) -> bytes:
        read, self._reads = self._reads, self._reads + 1
        return shake_128(b"%x/%x" % (self._seed, read)).digest(size)

    def __copy__(self) -> "_Seeded":
        return _Seeded(self._seed, self._reads)


def shuffled(cards: Sequence[_T], source: Entropy) -> list[_T]:
    """The cards in a new order, every order being equally likely.

    This is the Fisher-Yates shuffle. One read brings the draws for every swap and some to spare, because a draw is
    passed over if it falls in the last, incomplete run of `left` numbers, which would favour the first positions.
    """
    order = list(cards)
    left = len(order)
    while left > 1:
        wanted = left + _SPARE_DRAWS
        span, draws = (256, source(wanted)) if left <= 256 else (1 << 32, unpack(f"<{wanted}I", source(4 * wanted)))
        sure = span - left  # no lower draw can be in the last run
        for draw in draws:
            if draw <= sure or draw - draw % left <= span - left:
                pick = draw % left
                left -= 1
                order[left], order[pick] = order[pick], order[left]
                if left == 1:
                    break
    return order
