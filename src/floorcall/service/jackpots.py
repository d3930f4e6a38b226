"""The room's jackpots, as the manager's pages, the consoles and the meters use them."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from floorcall.room.jackpots import claims, managing
from floorcall.room.jackpots.offers import Offer
from floorcall.room.jackpots.pool import Pool, PoolEvent, account
from floorcall.room.jackpots.views import Management, Meter, management_of, meter_of
from floorcall.room.ledger import MONEY
from floorcall.room.live import LiveTable, jackpots
from floorcall.room.staff import StaffAct, StaffMember
from floorcall.rulebooks import Refusal, rulebook
from floorcall.service.event_streams import EventStreams, Keepers
from floorcall.service.house import HouseOffice
from floorcall.service.ids import new_id, scoped
from floorcall.service.keeper import ATTEMPTS, Keeper, change_together
from floorcall.service.live_streams import survey_running
from floorcall.service.rulebooks import Rulebooks

T = TypeVar("T")


class _Overtaken(Exception):
    """The pool changed after its total was read."""


def _no_such_pool() -> Refusal:
    return Refusal("not-found", "There is no such jackpot.")


class Jackpots:
    def __init__(self, keepers: Keepers, rulebooks: Rulebooks, house: HouseOffice, tables: Keeper[LiveTable]) -> None:
        self._kind = EventStreams("jackpot/", "Jackpot", PoolEvent, Pool, missing=_no_such_pool)
        self._pools, self._tables = keepers.keep(self._kind), tables
        self._store, self._clock, self._rulebooks, self._house = keepers.store, keepers.clock, rulebooks, house

    async def open(
        self, member: StaffMember, name: str, offer: Offer, opening: int, command_id: str | None = None
    ) -> str:
        pool = managing.open_pool(new_id(), member, name, offer, opening, self._clock())
        await self._rulebooks.keep(rulebook(offer.rulebook))
        return await self._pools.add(pool.id, pool, scoped(member.id, command_id))

    async def link(self, id: str, member: StaffMember, table_id: str, command_id: str | None = None) -> None:
        await self._with_table(id, table_id, member, command_id, lambda pool, table: jackpots.link(pool, table, member))

    async def unlink(
        self, id: str, member: StaffMember, table_id: str, why: str, command_id: str | None = None
    ) -> None:
        await self._with_table(
            id, table_id, member, command_id, lambda pool, table: jackpots.unlink(pool, table, member, why)
        )

    async def record(
        self, id: str, member: StaffMember, table_id: str, token: str, command_id: str | None = None
    ) -> None:
        """The hand that is flagged at a table, as it stood at `token`."""
        await self._with_table(
            id,
            table_id,
            member,
            command_id,
            lambda pool, table: jackpots.record_hand(pool, table, member, token, self._clock()),
        )

    async def confirm(self, id: str, member: StaffMember, claim: int, command_id: str | None = None) -> None:
        await self._change(
            id, member, command_id, lambda pool, total: claims.confirm(pool, member, claim, total, self._clock())
        )

    async def reverse_payment(
        self, id: str, member: StaffMember, claim: int, why: str, command_id: str | None = None
    ) -> None:
        await self._change(
            id, member, command_id, lambda pool, total: claims.reverse_payment(pool, member, claim, why, total)
        )

    async def refuse(self, id: str, member: StaffMember, claim: int, why: str) -> None:
        async with self._pools.read(id) as (pool, _):
            table_id = claims.waiting(pool, claim).table_id
        await self._with_table(
            id, table_id, member, None, lambda pool, table: jackpots.refuse_claim(pool, table, member, claim, why)
        )

    async def adjust(self, id: str, member: StaffMember, cents: int, why: str, command_id: str | None = None) -> None:
        await self._change(id, member, command_id, lambda pool, total: managing.adjust(pool, member, cents, why, total))

    async def add_missed(
        self, id: str, member: StaffMember, hands: int, why: str, command_id: str | None = None
    ) -> None:
        await self._change(
            id, member, command_id, lambda pool, total: managing.add_missed(pool, member, hands, why, total)
        )

    async def report_fault(
        self, id: str, member: StaffMember, why: str, notified: bool, command_id: str | None = None
    ) -> None:
        await self._change(id, member, command_id, lambda pool, _: managing.report_fault(pool, member, why, notified))

    async def clear_fault(self, id: str, member: StaffMember, why: str, command_id: str | None = None) -> None:
        await self._change(id, member, command_id, lambda pool, total: managing.clear_fault(pool, member, why, total))

    async def announce(
        self,
        id: str,
        member: StaffMember,
        offer: Offer | None,
        from_ms: int | None,
        why: str,
        command_id: str | None = None,
    ) -> None:
        house = await self._house.settings()

        def announce(pool: Pool, total: int) -> None:
            managing.announce(pool, member, offer, from_ms, why, total, house, self._clock())

        await self._change(id, member, command_id, announce)

    async def withdraw_notice(self, id: str, member: StaffMember, why: str, command_id: str | None = None) -> None:
        await self._change(id, member, command_id, lambda pool, _: managing.withdraw_notice(pool, member, why))

    async def make_change(self, id: str, member: StaffMember, command_id: str | None = None) -> None:
        """The change that was announced, at the pool and at all its tables together."""

        def change(pool: Pool, total: int, *tables: LiveTable) -> None:
            managing.make_change(pool, member, total, self._clock())
            for table in tables:
                jackpots.follow_change(pool, table)

        await self._change(id, member, command_id, change, with_tables=True)

    async def meters(self) -> list[Meter]:
        """Of every pool that has not closed, oldest first."""
        return [await self.meter(id) for id in await self._ids(closed=False)]

    async def managed(self, *, closed_too: bool) -> list[Management]:
        ids = await self._ids(closed=False) + (await self._ids(closed=True) if closed_too else [])
        return [await self.management(id) for id in ids]

    async def meter(self, id: str) -> Meter:
        return await self._view(id, meter_of)

    async def meter_at(self, table_id: str) -> Meter | None:
        async with self._tables.read(table_id) as (table, _):
            linked = table.layout.jackpot
        return await self.meter(linked.pool) if linked else None

    async def management(self, id: str) -> Management:
        return await self._view(id, management_of)

    async def linkable(self, id: str) -> dict[str, str]:
        """The names, by id, of the tables that could be linked."""
        async with self._pools.read(id) as (pool, _):
            return await self._tables_where(lambda table: jackpots.why_not_link(pool, table) is None)

    async def history(self, id: str) -> list[tuple[int, StaffAct]]:
        """What staff did to the pool and when, newest first."""
        stored = await asyncio.to_thread(list, self._store.history(self._kind.prefix + id))
        events = ((each.at_ms, self._kind.unpack(each)) for each in reversed(stored))
        return [(at_ms, event) for at_ms, event in events if isinstance(event, StaffAct)]

    async def _ids(self, *, closed: bool) -> list[str]:
        pools = await self._pools.survey(await self._pools.ids(), lambda pool: pool.closed == closed)
        return [id for id, wanted in pools.items() if wanted]

    async def _view(self, id: str, view: Callable[[Pool, int, dict[str, str], int], T]) -> T:
        tables = await self._linked(id)
        async with self._pools.read(id) as (pool, _):
            return view(pool, await self._total(id), tables, self._clock())

    async def _total(self, id: str) -> int:
        return (await asyncio.to_thread(self._store.balances, MONEY, account(id))).get(account(id), 0)

    async def _linked(self, id: str) -> dict[str, str]:
        return await self._tables_where(lambda table: jackpots.is_linked(table, id))

    async def _tables_where(self, wanted: Callable[[LiveTable], bool]) -> dict[str, str]:
        return await survey_running(self._tables, lambda table: table.layout.name if wanted(table) else None)

    async def _with_table(
        self,
        id: str,
        table_id: str,
        member: StaffMember,
        command_id: str | None,
        decision: Callable[[Pool, LiveTable], None],
    ) -> None:
        await change_together([(self._pools, id), (self._tables, table_id)], decision, scoped(member.id, command_id))

    async def _change(
        self,
        id: str,
        member: StaffMember,
        command_id: str | None,
        decision: Callable[..., None],
        with_tables: bool = False,
    ) -> None:
        """Decide with the pool's total. A hand that starts after that is read adds to what the decision leaves."""
        for _ in range(ATTEMPTS):
            with suppress(_Overtaken):
                async with self._pools.read(id) as (pool, _):
                    revision = pool.revision
                tables = list(await self._linked(id)) if with_tables else []
                return await self._commit(
                    id, revision, await self._total(id), tables, decision, scoped(member.id, command_id)
                )
        raise Refusal("busy", "Too much is happening to that jackpot at once. Try again.")

    async def _commit(
        self,
        id: str,
        revision: int,
        total: int,
        table_ids: Sequence[str],
        decision: Callable[..., None],
        command_id: str | None,
    ) -> None:
        def decide(pool: Pool, *tables: LiveTable) -> None:
            if pool.revision != revision:
                raise _Overtaken
            decision(pool, total, *tables)

        await change_together([(self._pools, id), *((self._tables, each) for each in table_ids)], decide, command_id)
