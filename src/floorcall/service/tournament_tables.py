"""Keeps an event's tables in step with it.

A table that is between hands is changed together with its event, and with the tables to which it may send players.
Whatever else changes an event leaves it `behind`, and the timers then have its tables follow. Following is worked out
from the two states alone, so after a crash it is enough to follow again.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

from floorcall.cards import Entropy
from floorcall.room.live import LiveCommand, LiveTable
from floorcall.room.online.commands import BuyBack
from floorcall.room.online.table import Table
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service.event_streams import Keepers
from floorcall.service.ids import scoped
from floorcall.service.keeper import Keeper, Part, change_together
from floorcall.service.live import LiveTables
from floorcall.service.tournaments import Tournaments
from floorcall.store import Conflict, StoreError
from floorcall.tournaments import Tournament, table_orders
from floorcall.tournaments import commands as c
from floorcall.tournaments.tables import console as console_tables
from floorcall.tournaments.tables import online as online_tables
from floorcall.tournaments.tables.links import event_of, orders_of, table_id
from floorcall.tournaments.tables.view import EventView, event_view
from floorcall.tournaments.tournament import identity

SWEEP_MS = 30_000  # how often to look for an event that another process left behind

log = logging.getLogger(__name__)


class TournamentTables:
    def __init__(
        self, keepers: Keepers, tournaments: Tournaments, online: Keeper[Table], live: LiveTables, source: Entropy
    ) -> None:
        self._tournaments, self._events, self._online, self._source = tournaments, tournaments.keeper, online, source
        self._store, self._clock, self._wake_timers = keepers.store, keepers.clock, keepers.deadline_set.set
        self._live, live.run_at_event = live, self._run_at_console
        self._behind: set[str] = set()
        self._followed: dict[str, dict[int, object]] = {}  # what each table last heard, to spare it a needless change
        self._lock = asyncio.Lock()
        self._next_sweep_ms = 0
        self._events.listeners.append(self._fell_behind)
        keepers.shared_deadlines[online.kind.prefix] = self._between_hands

    async def catch_up(self) -> None:
        async with self._lock:
            if self._clock() >= self._next_sweep_ms:
                await self._sweep()
            behind, self._behind = self._behind, set()
            for id in behind:
                try:
                    await self._tournaments.recover(id)
                    await self._follow(id)
                except StoreError as error:
                    log.error("%s", error)
                    self._behind.add(id)  # for the next tick, since its players are waiting
                except Exception:  # one broken event must stop no other; the sweep tries it again
                    log.exception("The tables of tournament %s could not follow it", id)

    async def add_computers(self, id: str, member: StaffMember, count: int, command_id: str | None = None) -> None:
        """Enter computer players, for a rehearsal."""
        await self._events.change(
            id,
            lambda event: online_tables.enter_computers(event, member, count, self._clock(), self._source),
            scoped(member.id, command_id),
        )

    async def view(self, id: str, viewer: str | None) -> EventView:
        return await self._tournaments.view(id, lambda event, now_ms: event_view(event, viewer, now_ms))

    async def buy_back(self, table: str, player: str, command: BuyBack, command_id: str | None) -> None:
        async with self._online.read(table) as (found, _):
            if (orders := found.layout.orders) is None:
                raise Refusal("not-allowed", "Rebuys and add-ons are for tournaments.")
        async with self._events.read(orders.event) as (event, _):
            if (entrant := event.known.get(identity(player, ""))) is None:
                raise Refusal("not-seated", "You are not in this tournament.")
        asked: type[c.Rebuy | c.AddOn | c.DeclineRebuy] = _BUY_BACKS[command.what]
        await self._tournaments.run_for_player(orders.event, player, asked(entrant.number), command_id)

    def _fell_behind(self, id: str) -> None:
        self._behind.add(id)
        self._wake_timers()

    async def _sweep(self) -> None:
        for listed in await self._tournaments.all():
            if listed.conditions.dealing != "unfollowed" and not listed.over:
                self._behind.add(listed.id)
        self._followed.clear()
        self._next_sweep_ms = self._clock() + SWEEP_MS

    async def _follow(self, id: str) -> None:
        async with self._events.read(id) as (event, _):
            if event.conditions.dealing == "unfollowed":
                return
            keeper: Keeper[Any] = self._online if event.online else self._live.keeper
            now_ms, heard, over = self._clock(), self._followed.pop(id, None), event.over
            news: dict[int, object] = {number: _news(event, number, now_ms) for number in event.seats.tables}
        known = await self._numbers(keeper, id) if heard is None else heard.keys()
        for number in news.keys() - known:
            await self._open(keeper, id, number)
        changed = [n for n in sorted({*news, *known}) if heard is None or over or news.get(n) != heard.get(n)]

        def decision(event: Tournament, *tables: Table | LiveTable) -> None:
            for number, table in zip(changed, tables, strict=True):
                if isinstance(table, Table):
                    online_tables.follow(event, table, self._clock())
                else:
                    console_tables.follow(event, table, self._clock(), self._source)
                news[number] = _news(event, number, self._clock())  # which may be later than what was read

        if changed:
            await change_together([(self._events, id), *self._parts(keeper, id, changed)], decision)
        self._followed[id] = dict.fromkeys(known) | news

    async def _numbers(self, keeper: Keeper[Any], id: str) -> list[int]:
        """Of the event's tables that have ever opened."""
        streams = await asyncio.to_thread(self._store.streams, f"{keeper.kind.prefix}{id}-")
        return [int(stream.rpartition("-")[2]) for stream in streams]

    async def _open(self, keeper: Keeper[Any], id: str, number: int) -> None:
        async with self._events.read(id) as (event, _):
            table = (online_tables if event.online else console_tables).open_table(event, number)
        with suppress(Conflict):  # another process has opened it
            await keeper.add(table.id, table)

    async def _run_at_console(self, id: str, member: StaffMember, command: LiveCommand, once: str | None) -> None:
        async with self._live.keeper.read(id) as (found, _):
            event_id = orders_of(found.layout).event

        def decision(table: LiveTable, event: Tournament) -> None:
            console_tables.decide_at_console(event, table, member, command, self._clock(), self._source)

        await change_together([(self._live.keeper, id), (self._events, event_id)], decision, once)

    async def _between_hands(self, id: str, deadline_ms: int) -> bool:
        """Take over a table's deadline, if it is an event's table with no hand in play."""
        if event_of(id) is None:
            return False
        async with self._online.read(id) as (table, _):
            if (orders := table.layout.orders) is None or table.hand_in_play:
                return False
            someone_broke = any(not seat.stack for seat in table.layout.occupied().values())
        async with self._events.read(orders.event) as (event, _):
            moves_likely = someone_broke or event.proposal or event.held_busts
            others = _may_change(event) - {orders.table} if moves_likely else set()
        others &= set(await self._numbers(self._online, orders.event)) if others else set()

        def decision(table: Table, event: Tournament, *others: Table) -> None:
            online_tables.between_hands(event, table, self._clock(), self._source)
            for other in others:
                online_tables.follow(event, other, self._clock())

        parts = self._parts(self._online, orders.event, others)
        await change_together([(self._online, id), (self._events, orders.event), *parts], decision, due_ms=deadline_ms)
        return True

    @staticmethod
    def _parts(keeper: Keeper[Any], id: str, numbers: Iterable[int]) -> list[Part]:
        return [(keeper, table_id(id, number)) for number in numbers]


_BUY_BACKS: dict[str, Any] = {"rebuy": c.Rebuy, "add-on": c.AddOn, "no-rebuy": c.DeclineRebuy}


def _news(event: Tournament, number: int, now_ms: int) -> object:
    told = table_orders(event, number, now_ms)
    clock, selling = event.clock, (event.clock.selling_level, event.entries_closed)
    return told and (told, event.stage, clock.paused, clock.break_ms > 0, selling, event.conditions.play)


def _may_change(event: Tournament) -> set[int]:
    """The emptiest tables, to which players are sent, and those in any proposal."""
    emptiest = {table.number for table in islice(event.seats.smallest_first(), event.seats.size + 1)}
    proposal = event.proposal
    return emptiest | {*proposal.tables, *(move.to.table for move in proposal.moves)} if proposal else emptiest
