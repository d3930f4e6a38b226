"""The incident book, as the web uses it. An incident and its effects are one transaction."""

import asyncio
from typing import Any

from floorcall.room.incidents import follow_up
from floorcall.room.incidents.incident import Case, Incident, IncidentEvent
from floorcall.room.incidents.report import Report, Scene
from floorcall.room.incidents.write_up import write_up
from floorcall.room.lists.board import Board
from floorcall.room.live import LiveTable
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service.event_streams import EventStreams, Keepers
from floorcall.service.house import HouseOffice
from floorcall.service.ids import new_id, scoped
from floorcall.service.incident_index import IncidentIndex
from floorcall.service.keeper import Part, change_together
from floorcall.service.live import LiveTables
from floorcall.service.players import BOARD, Players


class Incidents:
    def __init__(self, keepers: Keepers, house: HouseOffice, live: LiveTables, players: Players) -> None:
        self._keeper = keepers.keep(EventStreams("incident/", "Case", IncidentEvent, Case))
        self._clock, self._index = keepers.clock, IncidentIndex(keepers.store)
        self._house, self._live, self._players = house, live, players

    async def write_up(self, member: StaffMember, report: Report, command_id: str | None = None) -> str:
        """Returns the incident's id, which for a repeated command is that of the first."""
        id, once = new_id(), scoped(member.id, command_id)
        house, earlier = await self._house.settings(), await self.book()
        last_tables = {each.player: await self._last_table(each.player) for each in report.people if each.player}
        table_ids = list(dict.fromkeys(filter(None, (report.table_id, *last_tables.values()))))

        def decision(case: Case, board: Board, *others: Any) -> None:
            tables: dict[str, LiveTable] = dict(zip(table_ids, others, strict=False))
            players = dict(zip(last_tables, others[len(table_ids) :], strict=True))
            if any(player.last_table != last_tables[number] for number, player in players.items()):
                raise Refusal("moved", "One of these players has just changed tables. Send it again.")
            table = tables.get(report.table_id)
            write_up(case, Scene(member, self._clock(), house, table, tables, players, board, earlier), report)

        parts: list[Part] = [(self._keeper, id), (self._players.board, BOARD)]
        parts += [(self._live.keeper, each) for each in table_ids]
        parts += [(self._players.keeper, each) for each in last_tables]
        await change_together(parts, decision, once)
        return await self.written_by(member, command_id) or id

    async def written_by(self, member: StaffMember, command_id: str | None) -> str | None:
        """The incident that this command has already written up, if it has."""
        return await self._keeper.first_answer(scoped(member.id, command_id))

    async def follow_up(
        self, id: str, member: StaffMember, step: follow_up.Step, command_id: str | None = None
    ) -> None:
        def decision(case: Case) -> None:
            follow_up.check_may_follow(case)
            step(case, member, self._clock())

        await self._keeper.change(id, decision, scoped(member.id, command_id))

    async def get(self, id: str) -> Incident:
        async with self._keeper.read(id) as (case, _):
            if not case.written:
                raise Refusal("not-found", "There is no such incident.")
            return case.incident

    async def book(self, query: str = "") -> list[Incident]:
        """Newest first: those that mention every word."""
        book = await asyncio.to_thread(self._index.read, self._clock())
        return await asyncio.to_thread(lambda: [each for each in book if each.mentions(query)]) if query else book

    async def outstanding(self) -> list[Incident]:
        """Those that wait for somebody, oldest first."""
        return [incident for incident in reversed(await self.book()) if incident.outstanding]

    async def _last_table(self, player_id: str) -> str | None:
        await self._players.profile(player_id)
        async with self._players.keeper.read(player_id) as (player, _):
            return player.last_table
