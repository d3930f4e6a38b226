"""Lists and counts, as a sentence gives them."""

from collections.abc import Iterable


def either(choices: Iterable[object], joiner: str = "or") -> str:
    """Word a list as "a, b or c"."""
    *head, last = map(str, choices)
    return f"{', '.join(head)} {joiner} {last}" if head else last


def how_many(count: int, one: str, several: str = "") -> str:
    """As "1 hand" or "1,200 hands". `several` is for a plural that takes more than an s."""
    return f"{count:,} {one if count == 1 else several or one + 's'}"
