"""Opening the room as it was on an earlier night: the same tables, signs, reservations, jackpots and interest lists."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from floorcall.room.house import HouseSettings
from floorcall.room.lists.board import ListClosed, ListOpened
from floorcall.room.lists.games import Game, RunningTable, by_name, game_of
from floorcall.room.live.events import Opened
from floorcall.room.staff import StaffMember, require
from floorcall.rulebooks import Refusal, TableSign
from floorcall.service.event_streams import Keepers
from floorcall.service.jackpots import Jackpots
from floorcall.service.lists import Desk, Lists
from floorcall.service.live import LiveTables
from floorcall.service.live_streams import LIVE

DAYS_OFFERED = 35
DAWN = time(6)  # a night runs until the next

_decode_opened = msgspec.json.Decoder(Opened).decode
_decode_list = msgspec.json.Decoder(ListOpened | ListClosed).decode


class EarlierNight(Struct, frozen=True):
    day: date
    tables: list[RunningTable]  # as each was opened
    lists: list[Game]


class Reopening:
    def __init__(self, keepers: Keepers, lists: Lists, live: LiveTables, jackpots: Jackpots) -> None:
        self._jackpots = jackpots
        self._store, self._clock, self._lists, self._live = keepers.store, keepers.clock, lists, live

    async def nights(self, desk: Desk) -> list[EarlierNight]:
        """Those on which a table opened: the latest on tonight's day of the week, and then the latest first."""
        found = await asyncio.to_thread(self._nights, desk)
        tonight = _night_of(desk.house, self._clock())
        usual = next((each for each in found if each.day.weekday() == tonight.weekday() and each.day != tonight), None)
        return sorted(found, key=lambda each: each is not usual)

    def stale_names(self, desk: Desk) -> int:
        since_ms = self._tonight_ms(desk.house)
        return sum(entry.since_ms < since_ms for each in desk.board.lists.values() for entry in each.entries)

    async def reopen(
        self, member: StaffMember, day: str, chosen: Collection[str], clear: bool, command_id: str | None = None
    ) -> None:
        """`chosen` has tables' ids and lists' keys. What is open already is left alone, so it is safe to try again."""
        require(member, "rule")
        desk = await self._lists.desk()
        night = next((each for each in await self.nights(desk) if each.day.isoformat() == day), None)
        if night is None:
            raise Refusal("not-found", f"No table opened on that night, or it is more than {DAYS_OFFERED} days ago.")
        tables = [each for each in night.tables if each.id in chosen and not desk.table_named(each.name)]
        signs = [TableSign(**asdict(each.sign)) for each in tables]  # all are checked before any opens
        if clear:
            await self._lists.clear_names_before(member, self._tonight_ms(desk.house))
        for old, sign in zip(tables, signs, strict=True):
            table_id = await self._live.open(
                member, old.name, sign, len(old.seats), False, command_id and f"{command_id}/{old.id}"
            )
            if old.game.group:
                await self._lists.reserve(member, table_id, old.game.group)
            meter = await self._jackpots.meter_at(old.id)
            if meter and table_id in await self._jackpots.linkable(meter.id):
                await self._jackpots.link(meter.id, member, table_id)
        listed = (await self._lists.desk()).board.lists
        for number, game in enumerate(night.lists):
            if game.key in chosen and game.key not in listed:
                await self._lists.open_list(member, game, command_id and f"{command_id}/{number}")

    def _tonight_ms(self, house: HouseSettings) -> int:
        return _begins_ms(house, _night_of(house, self._clock()))

    def _nights(self, desk: Desk) -> list[EarlierNight]:
        house, tables = desk.house, defaultdict[date, dict[str, RunningTable]](dict)
        since_ms = _begins_ms(house, _night_of(house, self._clock()) - timedelta(DAYS_OFFERED))
        for place, body in takewhile(lambda found: found[0].at_ms >= since_ms, self._store.of_kind("LiveOpened")):
            layout, id = _decode_opened(body).layout, place.stream.removeprefix(LIVE)
            if not (layout.practice or layout.orders):  # of two that had one name, the earlier is kept
                game = game_of(layout.sign, desk.board.reserved.get(id, ""))
                tables[_night_of(house, place.at_ms)][layout.name] = RunningTable(id, game, layout)
        stored = [found for kind in ("ListListOpened", "ListListClosed") for found in self._store.of_kind(kind)]
        changes = [_decode_list(body) for _, body in sorted(stored, key=lambda found: found[0].version)]
        return [EarlierNight(day, by_name(each.values()), _lists(house, day, changes)) for day, each in tables.items()]


def _lists(house: HouseSettings, day: date, changes: list[ListOpened | ListClosed]) -> list[Game]:
    """The interest lists that were open at any time in that night."""
    games, begins_ms, ends_ms = {}, _begins_ms(house, day), _begins_ms(house, day + timedelta(1))
    for change in changes:
        if isinstance(change, ListOpened) and change.at_ms < ends_ms:
            games[change.game.key] = change.game
        elif isinstance(change, ListClosed) and change.at_ms < begins_ms:
            games.pop(change.game.key, None)
    return list(games.values())


def _night_of(house: HouseSettings, at_ms: int) -> date:
    local = house.local(at_ms)
    return local.date() - timedelta(local.time() < DAWN)


def _begins_ms(house: HouseSettings, day: date) -> int:
    return int(datetime.combine(day, DAWN, ZoneInfo(house.time_zone)).timestamp()) * 1000
