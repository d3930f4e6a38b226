"""What goes on around an online table and stays out of its stream: the chat, and who is looking on."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from floorcall.room.online.chat import Chat, ChatEvent, ChatLine, Recapped, speaker
from floorcall.room.online.table import Table
from floorcall.service.event_streams import EventStreams, Keepers
from floorcall.service.ids import scoped
from floorcall.service.keeper import Keeper


class TableTalk:
    def __init__(self, keepers: Keepers, tables: Keeper[Table]) -> None:
        self._tables = tables
        self._chats = keepers.keep(EventStreams("chat/", "Chat", ChatEvent, Chat, checkpoint=Recapped))
        self._present: defaultdict[str, dict[asyncio.Event, str | None]] = defaultdict(dict)  # in this process

    async def say(self, table_id: str, browser: str, text: str, command_id: str | None) -> None:
        async with self._tables.read(table_id) as (table, _):
            player = table.layout.player_of(browser)
            name = speaker(table.layout, player)
        clock = self._chats.clock
        await self._chats.change(
            table_id, lambda chat: chat.say(player, name, text, clock()), scoped(browser, command_id)
        )

    async def lines(self, table_id: str, browser: str | None) -> list[ChatLine]:
        viewer, muted = await self._tables.look(
            table_id, lambda table, _: (browser and table.layout.player_of(browser), frozenset(table.layout.muted))
        )
        return await self._chats.look(table_id, lambda chat, _: chat.lines_for(viewer, muted))

    def spectators(self, table: Table) -> int:
        layout, browsers = table.layout, set(self._present.get(table.id, {}).values())
        seated = {seat.player for seat in layout.seats if seat}
        return len([browser for browser in browsers if browser is None or layout.player_of(browser) not in seated])

    @contextmanager
    def attend(self, table_id: str, browser: str | None, changed: asyncio.Event) -> Iterator[None]:
        """`changed` is set when somebody speaks, comes or goes."""
        present = self._present[table_id]
        self._wake_for(browser, present)
        present[changed] = browser
        try:
            with self._chats.watch(table_id, changed):
                yield
        finally:
            del present[changed]
            self._wake_for(browser, present)
            if not present:
                del self._present[table_id]

    @staticmethod
    def _wake_for(browser: str | None, others: dict[asyncio.Event, str | None]) -> None:
        if browser not in others.values():
            for changed in others:
                changed.set()
