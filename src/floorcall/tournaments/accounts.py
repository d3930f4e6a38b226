"""A tournament's ledger accounts. Its money never passes through a table's, so it is no part of gaming revenue."""

from floorcall.room.ledger import MONEY, Movement, cage_account
from floorcall.tournaments.entrant import Price

CROWN = "crown"  # prizes that minors forfeit


def pool_account(tournament: str) -> str:
    return f"tournament/{tournament}/pool"


def fees_account(tournament: str) -> str:
    return f"house/fees/{tournament}"


def chips_unit(tournament: str) -> str:
    return f"chips/{tournament}"


def in_play_account(tournament: str) -> str:
    return f"tournament/{tournament}/in-play"


def moved(source: str, target: str, amount: int, memo: str, unit: str = MONEY) -> list[Movement]:
    """A negative amount goes the other way."""
    if amount < 0:
        source, target = target, source
    return [Movement(source, target, abs(amount), memo, unit)] if amount else []


def payment(tournament: str, player: str, price: Price, memo: str, *, refund: bool = False) -> list[Movement]:
    cage, sign = cage_account(player), -1 if refund else 1
    return [
        *moved(cage, pool_account(tournament), sign * price.pool, memo),
        *moved(cage, fees_account(tournament), sign * price.fee, memo),
    ]


def chips_issued(tournament: str, chips: int, memo: str) -> list[Movement]:
    return moved(f"tournament/{tournament}/rack", in_play_account(tournament), chips, memo, chips_unit(tournament))
