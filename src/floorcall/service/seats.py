"""Seating, moving and unseating players from the desk. Each is one transaction over all that it touches."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from floorcall.cards import Entropy
from floorcall.room.lists import breaking, leaving, play_overs, seating
from floorcall.room.lists.board import Board, GameBroke
from floorcall.room.lists.breaking import Break, Breakers
from floorcall.room.lists.leaving import Leaving
from floorcall.room.lists.seating import Scene, Sitting
from floorcall.room.live import LiveTable
from floorcall.room.players import Player
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service.event_streams import Keepers
from floorcall.service.ids import scoped
from floorcall.service.keeper import Keeper, Part, change_together
from floorcall.service.lists import Lists
from floorcall.service.players import BOARD, Players

_decode_break = msgspec.json.Decoder(GameBroke).decode


class Seats:
    def __init__(
        self, keepers: Keepers, players: Players, lists: Lists, tables: Keeper[LiveTable], source: Entropy
    ) -> None:
        self._store, self._clock, self._source = keepers.store, keepers.clock, source
        self._players, self._lists, self._tables = players, lists, tables

    async def seat(
        self, member: StaffMember, player_id: str, table_id: str, sitting: Sitting, command_id: str | None = None
    ) -> None:
        """Seat a player, or move them from wherever they are."""
        await self._with_player(member, player_id, table_id, command_id, partial(seating.take_seat, sitting=sitting))

    async def add_seat(self, member: StaffMember, table_id: str, command_id: str | None = None) -> None:
        await self._tables.change(table_id, partial(seating.add_seat, member), scoped(member.id, command_id))

    async def play_over(
        self,
        member: StaffMember,
        player_id: str,
        table_id: str,
        absent: Leaving,
        buy_in: int | None,
        command_id: str | None = None,
    ) -> None:
        if await self._lists.done(member, command_id):
            return
        async with self._tables.read(table_id) as (table, _):
            leaving.check_sitter(table, absent)
            owner_id = table.layout.seat(absent.seat).player
        if not owner_id:
            raise Refusal("guest", "A seat can be held only for a player who is in the register.")
        owner = (await self._players.profile(owner_id)).who

        def step(scene: Scene, table: LiveTable, last_table: LiveTable | None) -> None:
            play_overs.play_over(scene, table, last_table, owner, absent, buy_in)

        await self._with_player(member, player_id, table_id, command_id, step)

    async def come_back(
        self, member: StaffMember, player_id: str, table_id: str, counted: int | None, command_id: str | None = None
    ) -> None:
        await self._with_player(
            member, player_id, table_id, command_id, lambda scene, table, _: play_overs.come_back(scene, table, counted)
        )

    async def cash_out(self, member: StaffMember, table_id: str, who: Leaving, command_id: str | None = None) -> None:
        await change_together(
            [(self._tables, table_id), (self._players.board, BOARD)],
            lambda table, board: leaving.cash_out(board, member, table, who, self._clock()),
            scoped(member.id, command_id),
        )

    async def pick_up(self, member: StaffMember, table_id: str, who: Leaving, command_id: str | None = None) -> None:
        floor = (await self._lists.desk(profiles=True)).floor
        await change_together(
            [(self._tables, table_id), (self._players.board, BOARD)],
            lambda table, board: leaving.pick_up(board, floor, member, table, who, self._clock()),
            scoped(member.id, command_id),
        )

    async def break_game(self, member: StaffMember, table_id: str, order: Break) -> None:
        desk = await self._lists.desk(profiles=True)
        broken = desk.table(table_id)
        others = [each.id for each in desk.queue(broken.game.key).tables if each.id != table_id]
        ids = [each for each in broken.sitting if each]

        def decision(board: Board, table: LiveTable, *rest: Any) -> None:
            at = Breakers(board, table, rest[: len(others)], dict(zip(ids, rest[len(others) :], strict=True)))
            breaking.break_game(at, desk.floor, member, order, self._source, self._clock())

        parts: list[Part] = [(self._players.board, BOARD), *((self._tables, each) for each in (table_id, *others))]
        await change_together([*parts, *((self._players.keeper, each) for each in ids)], decision)

    async def how_it_broke(self, table_id: str) -> GameBroke | None:
        breaks = (_decode_break(body) for _, body in self._store.of_kind("ListGameBroke"))
        return await asyncio.to_thread(next, (each for each in breaks if each.table == table_id), None)

    async def _with_player(
        self,
        member: StaffMember,
        player_id: str,
        table_id: str,
        command_id: str | None,
        step: Callable[[Scene, LiveTable, LiveTable | None], None],
    ) -> None:
        """`step` is given the table, and the one at which the player last sat down."""
        desk, who = await self._lists.desk(profiles=True), (await self._players.profile(player_id)).who
        async with self._players.keeper.read(player_id) as (player, _):
            last = player.last_table
        exits = await self._lists.exits(player_id, desk)

        def decision(player: Player, board: Board, *tables: LiveTable) -> None:
            if player.last_table != last:
                raise Refusal("seated", f"{who} has just been seated by somebody else.")
            scene = Scene(board, desk.floor, desk.house, member, player, exits, self._clock())
            step(scene, tables[0], tables[-1] if last else None)

        parts: list[Part] = [(self._players.keeper, player_id), (self._players.board, BOARD)]
        parts += [(self._tables, each) for each in dict.fromkeys((table_id, last or table_id))]
        await change_together(parts, decision, scoped(member.id, command_id))
