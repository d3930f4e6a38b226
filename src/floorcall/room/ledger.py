"""The accounts that a table's chips move between. Every movement has a source and a target, so the books balance."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

PLAY_CHIPS = "play"  # the unit: chips that cost nothing and are worth nothing
MONEY = "cents"  # the unit of live tables

BANK = "house/bank"
FUNDING = "house/funding"  # what the house puts into jackpots, promotions and prize pools


class Movement(Struct, frozen=True):
    source: str
    target: str
    amount: int
    memo: str
    unit: str = MONEY


def cage_account(player: str) -> str:
    """Money across the counter. Guests share one account."""
    return f"cage/{player or 'guest'}"


def live_account(table: str) -> str:
    """All the chips on a live table. What is left in it once the table is empty is a variance."""
    return f"live/{table}"


def stack_account(table: str, player: str) -> str:
    return f"table/{table}/stack/{player}"


def hand_movements(
    table: str, number: int, results: Sequence[tuple[str, int]], commission: int, unit: str
) -> Iterator[Movement]:
    """A finished hand's net results, through a pot account that ends at zero."""
    pot, memo = f"table/{table}/pot", f"hand {number}"
    for player, net in results:
        if net < 0:
            yield Movement(stack_account(table, player), pot, -net, memo, unit)
        elif net > 0:
            yield Movement(pot, stack_account(table, player), net, memo, unit)
    if commission:
        yield Movement(pot, f"house/commission/{table}", commission, memo, unit)
