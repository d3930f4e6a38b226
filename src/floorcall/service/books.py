"""The room's nights: their reports and journals, and the few things that staff do to them."""

import asyncio
from collections.abc import Sequence
from copy import deepcopy

from msgspec import Struct

from floorcall.room.books import report as figures
from floorcall.room.books import reversing
from floorcall.room.books.journal import Entry
from floorcall.room.books.night import Night, NightEvent, close_night, count_float, open_night
from floorcall.room.books.report import FloatCount, Report
from floorcall.room.ledger import MONEY, PLAY_CHIPS, live_account
from floorcall.room.live import LiveTable
from floorcall.room.staff import StaffMember, require
from floorcall.rulebooks import Refusal
from floorcall.service.event_streams import EventStreams, Keepers
from floorcall.service.house import HouseOffice
from floorcall.service.ids import scoped
from floorcall.service.keeper import ATTEMPTS, Keeper, change_together
from floorcall.service.ledger_reading import NIGHTS, account_names, read_entries, seal_of
from floorcall.service.live_streams import LIVE, survey_running
from floorcall.store import digest


class _NightStreams(EventStreams[Night]):
    def documents(self, subject: Night, events: Sequence[NightEvent]) -> list[bytes]:
        return [subject.seal] if subject.seal and events else []


class _Span(Struct):
    """A night, and its part of the ledger."""

    night: Night
    last: Report | None
    after: int
    through: int


class _Overtaken(Exception):
    """A count, a reversal or a player at an empty table came while the night was being added up."""


class Books:
    """Nights are numbered from 1. The one after the last to be closed is tonight, whether or not it has begun."""

    def __init__(self, keepers: Keepers, house: HouseOffice, tables: Keeper[LiveTable]) -> None:
        self._nights = keepers.keep(_NightStreams(NIGHTS, "Night", NightEvent, Night))
        self._store, self._clock, self._house, self._tables = keepers.store, keepers.clock, house, tables

    async def tonight(self) -> int:
        latest = len(await self._nights.ids())
        return latest + 1 if not latest or (await self._night(latest)).closed else latest

    async def report(self, number: int | None = None) -> Report:
        """As it was fixed at closing, or else the figures so far. With no number, tonight's."""
        emptied = await self._emptied_tables()
        span = await self._span(await self.tonight() if number is None else number)
        return span.night.closed.report if span.night.closed else await self._add_up(span, emptied)

    async def closed_nights(self, before: int, most: int) -> list[Report]:
        """Newest first."""
        numbers = range(min(before, await self.tonight()) - 1, 0, -1)[:most]
        return [closed.report for number in numbers if (closed := (await self._night(number)).closed)]

    async def journal(self, number: int) -> list[Entry]:
        """Oldest first."""
        span = await self._span(number)
        return await asyncio.to_thread(read_entries, self._store, span.night, span.after, span.through, whose=True)

    async def entry(self, number: int, entry_id: int) -> Entry:
        for entry in await self.journal(number):
            if entry.id == entry_id:
                return entry
        raise Refusal("not-found", f"Night {number} has no such entry.")

    async def stack_of(self, entry: Entry) -> str | None:
        """The stack that reversing it would correct, if there is one."""
        if entry.why_irreversible:
            return None
        async with self._tables.read(entry.meaning.account.removeprefix(LIVE)) as (table, _):
            seat = reversing.seat_to_correct(table, entry)
            return None if seat is None else reversing.stack_in_words(table, seat)

    async def open_tables(self) -> list[str]:
        """The names of the live tables that still play for money."""
        names = await survey_running(self._tables, lambda table: None if table.layout.practice else table.layout.name)
        return list(names.values())

    async def known_floats(self) -> list[FloatCount]:
        """The latest count of each float, tonight or on the night before."""
        span = await self._span(await self.tonight())
        counts = [*(span.last.counts if span.last else ()), *span.night.counts]
        return list({count.name.casefold(): count for count in counts}.values())

    async def open(self, number: int, member: StaffMember) -> None:
        await self._span(number)
        await self._nights.change(str(number), lambda night: open_night(night, member, self._clock()))

    async def count_float(
        self,
        number: int,
        member: StaffMember,
        name: str,
        expected: int,
        counted: int,
        note: str = "",
        command_id: str | None = None,
    ) -> None:
        await self._span(number)
        await self._nights.change(
            str(number),
            lambda night: count_float(night, member, name, expected, counted, note, self._clock()),
            scoped(member.id, command_id),
        )

    async def reverse(
        self,
        number: int,
        member: StaffMember,
        entry_id: int,
        why: str,
        right_amount: int = 0,
        stack_too: bool = True,
        command_id: str | None = None,
    ) -> None:
        """Undo an entry, post the right amount in its place, and correct the stack: all of it, or none."""
        entry = await self.entry(number, entry_id)
        if entry.why_irreversible:  # and it may have no table
            raise Refusal("irreversible", entry.why_irreversible)
        await change_together(
            [(self._nights, str(number)), (self._tables, entry.meaning.account.removeprefix(LIVE))],
            lambda night, table: reversing.reverse(night, table, member, entry, why, right_amount, stack_too),
            scoped(member.id, command_id),
        )

    async def close(self, number: int, member: StaffMember | None, carry_over: bool = False) -> Report:
        """Fix the report for good. `member` is None for the command line."""
        if member:
            require(member, "manage-room")
        for _ in range(ATTEMPTS):
            try:
                await self._close(number, member, carry_over)
            except _Overtaken:
                continue
            return await self.report(number)
        raise Refusal("busy", "The books are being changed as they are added up. Try again.")

    async def _close(self, number: int, member: StaffMember | None, carry_over: bool) -> None:
        emptied = await self._emptied_tables()
        span, still_open = await self._span(number), await self.open_tables()
        span.night.require_open()
        if still_open and not carry_over:
            message = (
                f"Still open: {', '.join(still_open)}. Close each table, or carry its chips over to the next night."
            )
            raise Refusal("tables-open", message)
        span.through, heads = await asyncio.to_thread(self._store.rule_off)
        if _acts(await self._night(number)) != _acts(span.night) or emptied != await self._emptied_tables():
            raise _Overtaken
        seal = await asyncio.to_thread(seal_of, self._store, heads, span.after, span.through)
        report = await self._add_up(span, emptied)
        report.digest = digest(seal)

        def decision(night: Night) -> None:
            night.require_open()
            if _acts(night) != _acts(span.night):
                raise _Overtaken
            close_night(night, member, report, span.through, still_open, self._clock())
            night.seal = seal

        await self._nights.change(str(number), decision)

    async def _night(self, number: int) -> Night:
        async with self._nights.read(str(number)) as (night, _):
            return deepcopy(night)

    async def _span(self, number: int) -> _Span:
        # The ledger's end is read first, so that the night knows of every reversal up to it.
        through = await asyncio.to_thread(self._store.last_transfer)
        last = (await self._night(number - 1)).closed if number > 1 else None
        if number != 1 and not last:
            raise Refusal("not-found", f"There is no night {number}.")
        night = await self._night(number)
        through = night.closed.through if night.closed else through
        return _Span(night, last.report if last else None, last.through if last else 0, through)

    async def _emptied_tables(self) -> set[str]:
        """Their accounts. Read before the ledger's end, or the last cash-outs could be taken for a variance."""
        emptied = await asyncio.to_thread(lambda: {place.stream for place, _ in self._store.of_kind("LiveClosed")})
        tables = await survey_running(self._tables, figures.is_emptied)
        return emptied | {live_account(table_id) for table_id, empty in tables.items() if empty}

    async def _add_up(self, span: _Span, emptied: set[str]) -> Report:
        house, store, night = await self._house.settings(), self._store, span.night

        def add_up() -> Report:
            entries = read_entries(store, night, span.after, span.through, whose=False)
            money, play = (store.flows(unit, span.after, span.through) for unit in (MONEY, PLAY_CHIPS))
            times = [each.at_ms for each in entries] + [each.at_ms for each in night.counts]
            names = account_names(store)
            periods, period_hours = figures.takings_by_hour(entries, house)
            return Report(
                night=int(night.id),
                house=house,
                opened_ms=min(times if night.opened_ms is None else [night.opened_ms, *times], default=None),
                tables=figures.table_figures(entries, money, span.last, names, emptied),
                tournaments=figures.tournament_figures(entries, money, span.last, names),
                apart=figures.lines_apart(entries),
                counts=night.counts,
                reversals=figures.reversals_in(entries),
                periods=periods,
                period_hours=period_hours,
                play=figures.play_chips(play, span.last),
            )

        return await asyncio.to_thread(add_up)


def _acts(night: Night) -> tuple[int, int]:
    return len(night.counts), len(night.reversals)
