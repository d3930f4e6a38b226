"""That no chip was made or lost. Each function yields its complaints, none of which names a card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from floorcall.engine.facts import Ended, Voided
from floorcall.room.ledger import FUNDING, MONEY, PLAY_CHIPS, stack_account
from floorcall.room.live import LiveTable
from floorcall.room.live.events import Reported, StackTold
from floorcall.room.online.events import Stepped
from floorcall.room.online.table import Table
from floorcall.room.subject import Subject
from floorcall.tournaments import accounts
from floorcall.tournaments.tournament import Tournament

Balances = Counter[tuple[str, str]]  # by unit and account


def after_event(subject: Subject[Any], event: object) -> Iterator[str]:
    if isinstance(subject, Table | LiveTable) and isinstance(event, Stepped | Reported | StackTold) and subject.hand:
        ends = isinstance(event, StackTold) or any(isinstance(fact, Ended | Voided) for fact in event.facts)
        if ends and (result := subject.hand.result):
            yield from _hand(subject.hand.number, subject.hand.stacks, result)


def at_end(subject: Subject[Any], balances: Balances) -> Iterator[str]:
    """`balances` are of the ledger rows of the subject's own stream.

    A live table's stacks are optional, and whatever its account differs by is a variance for the books to report.
    """
    if isinstance(subject, Table):
        yield from _stacks(subject, balances)
    elif isinstance(subject, Tournament):
        yield from _tournament(subject, balances)


def _hand(number: int, stacks: Sequence[int], result: Ended | Voided) -> Iterator[str]:
    taken = result.commission if isinstance(result, Ended) else result.forfeited
    if gained := sum(result.stacks) + taken - sum(stacks):
        yield f"Hand {number} ends with {abs(gained)} {'more' if gained > 0 else 'fewer'} chips than it began with."
    if min(result.stacks) < 0:
        yield f"Hand {number} leaves a stack below zero."


def _stacks(table: Table, balances: Balances) -> Iterator[str]:
    unit = table.layout.orders.unit if table.layout.orders else PLAY_CHIPS
    stacks = Counter({stack_account(table.id, seat.player): seat.stack for seat in table.layout.occupied().values()})
    here = {account for _, account in balances if account.startswith(f"table/{table.id}/")}
    for account in sorted(here | stacks.keys()):
        if balances[unit, account] != stacks[account]:
            yield f"The account {account} holds {balances[unit, account]} chips, but the table has {stacks[account]}."


def _tournament(event: Tournament, balances: Balances) -> Iterator[str]:
    issued = balances[accounts.chips_unit(event.id), accounts.in_play_account(event.id)]
    if issued != event.chips_in_play or issued < 0:
        yield f"The ledger has {issued} chips in play, but the tournament has {event.chips_in_play}."
    pool, added = balances[MONEY, accounts.pool_account(event.id)], -balances[MONEY, FUNDING]
    due = added + sum(entrant.paid.pool - entrant.prize_cents for entrant in event.entrants.values())
    if pool != due:
        yield f"The prize pool's account holds {pool} cents, but entries and added money less prizes come to {due}."
    elif pool and event.stage in ("paid", "cancelled"):
        yield f"The tournament is {event.stage}, but its prize pool's account still holds {pool} cents."
