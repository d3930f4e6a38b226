"""The room's live tables, as the consoles, the floor's screens and the timers use them."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from floorcall.room import live
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import TableSign, rulebook
from floorcall.service.event_streams import Keepers
from floorcall.service.ids import new_id, scoped
from floorcall.service.live_streams import LiveStreams, survey_running
from floorcall.service.rulebooks import Rulebooks
from floorcall.tournaments.tables.links import event_of

_CACHED = 64  # the floor's screens look at every open table whenever one changes

Run = Callable[[str, StaffMember, live.LiveCommand, str | None], Awaitable[None]]


class Console(Struct):
    table: live.ConsoleView
    remaining_ms: int | None  # on a called clock


class Floor(Struct):
    tables: list[live.Summary]
    now_ms: int  # a phone's own clock may be wrong


class LiveTables:
    def __init__(self, keepers: Keepers, rulebooks: Rulebooks) -> None:
        self.keeper = keepers.keep(LiveStreams(), cached=_CACHED)
        self._clock, self._rulebooks = keepers.clock, rulebooks
        self.run_at_event: Run | None = None  # for a table that changes together with its tournament

    async def open(
        self,
        member: StaffMember,
        name: str,
        sign: TableSign,
        seats: int,
        practice: bool = False,
        command_id: str | None = None,
    ) -> str:
        """Open a table and return its id."""
        table = live.open_live_table(new_id(), member, name, sign, seats, practice)
        await self._rulebooks.keep(rulebook(sign.rulebook))
        return await self.keeper.add(table.id, table, scoped(member.id, command_id))

    async def run(
        self, table_id: str, member: StaffMember, command: live.LiveCommand, command_id: str | None = None
    ) -> None:
        """Carry out a command, or raise its `Refusal`. Repeating an id that succeeded does nothing more."""
        once = scoped(member.id, command_id)
        if self.run_at_event and event_of(table_id):
            await self.run_at_event(table_id, member, command, once)
        else:
            await self.keeper.change(table_id, lambda table: live.decide(table, member, command, self._clock()), once)

    async def change_sign(
        self, table_id: str, member: StaffMember, sign: TableSign, agreed: bool = False, why: str = ""
    ) -> None:
        await self.keeper.change(
            table_id, lambda table: live.change_sign(table, member, sign, agreed, why, self._clock())
        )

    async def view(self, table_id: str, member: StaffMember) -> Console:
        async with self.keeper.read(table_id) as (table, remaining_ms):
            if not live.cannot_go_on(table):
                return Console(live.console_view(table, member, self._clock()), remaining_ms)
        await self.keeper.change(table_id, live.void_if_it_cannot_go_on)
        return await self.view(table_id, member)

    async def floor(self) -> Floor:
        tables = await survey_running(self.keeper, live.summary_of, with_events=True)
        return Floor(list(tables.values()), self._clock())
