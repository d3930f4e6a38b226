"""The waiting lists and the requests for seats, as the desk and the wall use them."""

import asyncio
from collections.abc import Callable, Sequence
from copy import deepcopy
from itertools import takewhile

import msgspec
from msgspec import Struct

from floorcall.cards import Entropy
from floorcall.room.durations import HOUR_MS
from floorcall.room.house import HouseSettings
from floorcall.room.lists import hours, seat_requests, seating, waiting
from floorcall.room.lists.board import Board
from floorcall.room.lists.claims import Floor, Offer, claims_to, objection, offer
from floorcall.room.lists.draw import draw_for_seat
from floorcall.room.lists.games import Game, RunningTable, by_name
from floorcall.room.lists.leaving import Grounds, grounds_for_pick_up
from floorcall.room.lists.queues import Queue, queues
from floorcall.room.lists.stakes import Exit, Stake, stake_for
from floorcall.room.live import LiveTable
from floorcall.room.live.events import Left
from floorcall.room.players import Details, Player, Profile, Who
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal, Rules
from floorcall.service.event_streams import Keepers
from floorcall.service.house import HouseOffice
from floorcall.service.ids import scoped
from floorcall.service.keeper import Keeper, Part, change_together
from floorcall.service.live_streams import LIVE, survey_running
from floorcall.service.players import BOARD, Players
from floorcall.store import Place

EntryStep = Callable[[Board, StaffMember, Game, str, Rules, int], None]

EXITS_REMEMBERED_MS = 12 * HOUR_MS

_decode_left = msgspec.json.Decoder(Left).decode


class Desk(Struct):
    """The board and the tables at one moment. It is a copy, and changing it changes nothing."""

    board: Board
    floor: Floor
    house: HouseSettings
    version: int  # of the board, from which a button can take a command id that lasts until the board changes

    @property
    def queues(self) -> list[Queue]:
        return queues(self.board, self.floor, self.house.rules)

    def queue(self, key: str) -> Queue:
        if queue := self._find_queue(key):
            return queue
        raise Refusal("no-such-list", "That list has closed.")

    def _find_queue(self, key: str) -> Queue | None:
        return next((each for each in self.queues if each.game.key == key), None)

    def offers(self, table: RunningTable) -> list[Offer]:
        return [offer(self.board, self.floor, table, seat) for seat in table.vacant]

    def opening(self, who: Who, game: str = "") -> tuple[RunningTable, int] | None:
        """The first vacant seat that the player is waiting for, and may have now. `game` is the key of one list."""
        queue = self._find_queue(game) if game else None
        for table in queue.tables if queue else self.floor.tables.values():
            for seat in table.vacant:
                wanted = any(claim.who.id == who.id for claim in claims_to(self.board, self.floor, table, seat))
                if wanted and objection(self.board, self.floor, table, seat, who) is None:
                    return table, seat
        return None

    def grounds_for_pick_up(self, table: RunningTable, seat: int) -> Grounds | None:
        grounds = grounds_for_pick_up(self.board, self.floor, table, seat)
        return grounds if isinstance(grounds, Grounds) else None

    def table_named(self, name: str) -> RunningTable | None:
        return next((table for table in self.floor.tables.values() if table.name == name), None)

    def table(self, table_id: str) -> RunningTable:
        if table_id not in self.floor.tables:
            raise Refusal("no-such-table", "That table is not running.")
        return self.floor.tables[table_id]


class Lists:
    def __init__(
        self, keepers: Keepers, players: Players, tables: Keeper[LiveTable], house: HouseOffice, source: Entropy
    ) -> None:
        self._store, self._clock, self._source = keepers.store, keepers.clock, source
        self._players, self._board, self._tables, self._house = players, players.board, tables, house

    async def desk(self, *, profiles: bool = False) -> Desk:
        """Only claims to a seat need the waiting players' `profiles`, so the wall never loads a phone number."""
        async with self._board.read(BOARD) as (kept, _):
            board = deepcopy(kept)
        running = await survey_running(
            self._tables, lambda table: None if table.layout.practice else seating.running(table, board)
        )
        ids = {entry.who.id for each in board.lists.values() for entry in each.entries} | board.requests.keys()
        found = await self._players.profiles(ids) if profiles else {}
        version = await asyncio.to_thread(self._store.version, self._board.kind.prefix + BOARD)
        floor = Floor({each.id: each for each in by_name(running.values())}, found)
        return Desk(board, floor, await self._house.settings(), version)

    async def take_name(
        self, member: StaffMember, player_id: str, keys: Sequence[str], command_id: str | None = None
    ) -> None:
        """Put a registered player on every one of those lists, or on none."""
        desk, who = await self.desk(), (await self._players.profile(player_id)).who
        chosen, at = _chosen(desk, keys), desk.floor.table_of(who)
        last = None if at else next(iter(await self.exits(player_id, desk)), None)

        def decision(player: Player, board: Board) -> None:
            for queue in chosen:
                if at in queue.tables:
                    raise Refusal("seated", f"{who} is already playing that game. Ask for a table change instead.")
                since_ms = last.at_ms if last and last.picked_up and queue.game.is_met_by(last.game) else None
                waiting.join(board, member, player.profile, queue.game, since_ms, queue.rules, self._clock())

        parts: list[Part] = [(self._players.keeper, player_id), (self._board, BOARD)]
        await change_together(parts, decision, scoped(member.id, command_id))

    async def take_new_name(
        self, member: StaffMember, details: Details, age: int | None, keys: Sequence[str], command_id: str | None = None
    ) -> str:
        """Register a player and put them on those lists, in one step. Returns their id."""
        chosen = _chosen(await self.desk(), keys)

        def join(player: Profile, board: Board) -> None:
            for queue in chosen:
                waiting.join(board, member, player, queue.game, None, queue.rules, self._clock())

        return await self._players.register(member, details, age, command_id, join)

    async def change_entry(
        self, member: StaffMember, step: EntryStep, key: str, player_id: str, command_id: str | None = None
    ) -> None:
        """`step` is one of `waiting.page`, `answer`, `skip` and `remove`."""
        queue = (await self.desk()).queue(key)
        await self._change(member, command_id, lambda b, now: step(b, member, queue.game, player_id, queue.rules, now))

    async def open_list(self, member: StaffMember, game: Game, command_id: str | None = None) -> None:
        rules = (await self._house.settings()).rules
        await self._change(member, command_id, lambda board, now: waiting.open_list(board, member, game, rules, now))

    async def close_list(self, member: StaffMember, key: str, command_id: str | None = None) -> None:
        queue = (await self.desk()).queue(key)
        await self._change(
            member, command_id, lambda board, now: waiting.close_list(board, member, queue.game, queue.rules, now)
        )

    async def reserve(self, member: StaffMember, table_id: str, group: str) -> None:
        table = (await self.desk()).table(table_id)
        await self._change(member, None, lambda board, now: waiting.reserve(board, member, table, group, now))

    async def ask_for_seat(
        self, member: StaffMember, player_id: str, table_id: str, seat: int | None, command_id: str | None = None
    ) -> None:
        desk, player = await self.desk(profiles=True), await self._players.profile(player_id)
        table = desk.table(table_id)
        await self._change(
            member,
            command_id,
            lambda b, now: seat_requests.ask_for_seat(b, desk.floor, member, player, table, seat, now),
        )

    async def withdraw_request(self, member: StaffMember, player_id: str, command_id: str | None = None) -> None:
        await self._change(member, command_id, lambda b, now: seat_requests.withdraw_request(b, member, player_id, now))

    async def draw(self, member: StaffMember, table_id: str, seat: int, command_id: str | None = None) -> None:
        desk = await self.desk(profiles=True)
        table = desk.table(table_id)
        await self._change(
            member, command_id, lambda b, now: draw_for_seat(b, desk.floor, member, table, seat, self._source, now)
        )

    async def set_hours(self, member: StaffMember, opens: str, closes: str) -> None:
        rules = (await self._house.settings()).rules
        await self._change(member, None, lambda board, now: hours.set_hours(board, member, opens, closes, rules, now))

    async def clear_names_before(self, member: StaffMember, since_ms: int) -> None:
        await self._change(member, None, lambda board, now: waiting.clear_names_before(board, member, since_ms, now))

    async def stakes(self, who: Who, desk: Desk) -> dict[str, Stake]:
        """By table, where the player brings something other than an ordinary buy-in."""
        exits, now_ms = await self.exits(who.id, desk), self._clock()
        found = {id: stake_for(desk.board, who, table, exits, now_ms) for id, table in desk.floor.tables.items()}
        return {id: stake for id, stake in found.items() if stake}

    async def exits(self, player_id: str, desk: Desk) -> list[Exit]:
        """Each time that the player has lately left a table, by the desk or by its console, the latest first."""
        found = []
        for place, left in await asyncio.to_thread(self._left, player_id):
            async with self._tables.read(place.stream.removeprefix(LIVE)) as (table, _):
                seen = seating.running(table, desk.board)
            found.append(Exit(seen.game, place.at_ms, seen.cents(left.taken), left.memo == "picked up"))
        return found

    async def done(self, member: StaffMember, command_id: str | None) -> bool:
        return await self._board.first_answer(scoped(member.id, command_id)) is not None

    async def _change(self, member: StaffMember, command_id: str | None, step: Callable[[Board, int], None]) -> None:
        await self._board.change(BOARD, lambda board: step(board, self._clock()), scoped(member.id, command_id))

    def _left(self, player_id: str) -> list[tuple[Place, Left]]:
        since_ms = self._clock() - EXITS_REMEMBERED_MS
        recent = takewhile(lambda found: found[0].at_ms >= since_ms, self._store.of_kind("LiveLeft"))
        return [(place, left) for place, body in recent if (left := _decode_left(body)).player == player_id]


def _chosen(desk: Desk, keys: Sequence[str]) -> list[Queue]:
    if not keys:
        raise Refusal("no-game", "Choose at least one game.")
    return [desk.queue(key) for key in dict.fromkeys(keys)]
