"""The room's online tables, as their players and the floor use them."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import takewhile
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import asdict, replace

from floorcall.cards import Entropy
from floorcall.histories import Format
from floorcall.room.deal_check.proof import DealProof, Prover
from floorcall.room.durations import DAY_MS
from floorcall.room.live.wording import sign_in_brief
from floorcall.room.online import closing
from floorcall.room.online.commands import BuyBack, ChangeGame, Command, Say
from floorcall.room.online.requests import decide
from floorcall.room.online.seating import open_table
from floorcall.room.online.table import Table
from floorcall.room.online.view import TableView, Views
from floorcall.room.staff import StaffMember
from floorcall.room.tables.seats import Closing
from floorcall.rulebooks import IllegalSign, Sign, TableSign, rulebook
from floorcall.service.ids import new_id, scoped
from floorcall.service.keeper import Keeper
from floorcall.service.online_streams import TABLES, NoSuchTable, own_hands
from floorcall.service.rulebooks import Rulebooks
from floorcall.service.table_talk import TableTalk
from floorcall.service.tournament_tables import TournamentTables
from floorcall.service.tournaments import Tournaments
from floorcall.tournaments.tables.links import event_of
from floorcall.tournaments.tables.view import EventView

IDLE_MS = DAY_MS  # an older table is listed only while a game runs at it
MOST_LISTED = 50


class Snapshot(Struct):
    table: TableView
    remaining_ms: int | None  # until the table moves on by itself
    tournament: EventView | None = None
    deal: DealProof | None = None  # what the viewer's `Prover` has yet to tell
    spectators: int = 0


class OnlineTable(Struct):
    id: str
    name: str
    stakes: str
    players: int
    hands: int
    closing: Closing | None
    least_notice: int  # in minutes


class OnlineTables:
    def __init__(
        self,
        keeper: Keeper[Table],
        rulebooks: Rulebooks,
        talk: TableTalk,
        tournaments: Tournaments,
        tournament_tables: TournamentTables,
        source: Entropy,
    ) -> None:
        self._keeper = keeper
        self._rulebooks = rulebooks
        self._talk = talk
        self._tournaments = tournaments
        self._tournament_tables = tournament_tables
        self._source = source
        self._views: WeakKeyDictionary[Table, Views] = WeakKeyDictionary()

    async def open_table(
        self,
        host: str,
        name: str,
        sign: TableSign,
        seats: int,
        turn_seconds: int = 60,
        command_id: str | None = None,
        *,
        approval: bool = False,
        bank_seconds: int = 0,
    ) -> str:
        """Open a table and return its id."""
        table = open_table(
            new_id(), host, name, sign, seats, turn_seconds, approval=approval, bank_seconds=bank_seconds
        )
        await self._rulebooks.keep(rulebook(sign.rulebook))
        return await self._keeper.add(table.id, table, scoped(host, command_id))

    async def run(self, table_id: str, player: str, command: Command, command_id: str | None = None) -> None:
        """Carry out a player's command, or raise its `Refusal`. Repeating an id that succeeded does nothing more."""
        if isinstance(command, BuyBack):
            await self._tournament_tables.buy_back(table_id, player, command, command_id)
            return
        if isinstance(command, Say):
            await self._talk.say(table_id, player, command.text, command_id)
            return
        if isinstance(command, ChangeGame):
            command = ChangeGame(tuple(map(self.cash_sign, command.signs)))
            for book in {sign.rulebook for sign in command.signs}:
                await self._rulebooks.keep(rulebook(book))
        await self._keeper.change(
            table_id,
            lambda table: decide(table, player, command, self._source, self._keeper.clock()),
            scoped(player, command_id),
        )

    def cash_sign(self, sign: Sign) -> TableSign:
        """Check a sign that a program or a host has written."""
        if sign.tournament or sign.recorded:
            raise IllegalSign("cash-only", "This is a cash table: leave out `tournament` and `recorded`.")
        return TableSign(**asdict(replace(sign, rulebook=self._rulebooks.offered(sign.rulebook).id)))

    async def player_at(self, table_id: str, browser: str) -> str:
        """Whom a browser acts for: a seat may have been handed to it."""
        async with self._keeper.read(table_id) as (table, _):
            return table.layout.player_of(browser)

    async def own_hands(self, table_id: str, browser: str, format: Format = Format.PHH) -> Iterator[str]:
        """The iterator reads the store, so run it in a thread."""
        return own_hands(self._keeper.store, table_id, await self.player_at(table_id, browser), format)

    async def view(self, table_id: str, viewer: str | None, prover: Prover | None = None) -> Snapshot:
        try:
            return await self._snapshot(table_id, viewer, prover)
        except NoSuchTable:  # a player may hear of a tournament's table a moment before it opens
            await self._tournament_tables.catch_up()
            return await self._snapshot(table_id, viewer, prover)

    async def _snapshot(self, table_id: str, viewer: str | None, prover: Prover | None) -> Snapshot:
        def seen(table: Table, remaining_ms: int | None) -> tuple[Snapshot, str | None]:
            views = self._views.get(table) or self._views.setdefault(table, Views())
            snapshot = Snapshot(views.of(table, viewer), remaining_ms)
            snapshot.spectators = self._talk.spectators(table)
            if prover:
                snapshot.deal = prover.news(table, viewer, shown.cards if (shown := snapshot.table.hand) else None)
            return snapshot, table.layout.orders.event if table.layout.orders else None

        snapshot, event = await self._keeper.look(table_id, seen)
        if event:
            snapshot.tournament = await self._tournament_tables.view(event, viewer)
        return snapshot

    @contextmanager
    def watch(self, table_id: str) -> Iterator[asyncio.Event]:
        """The table, and any tournament that runs it."""
        with ExitStack() as watching:
            changed = watching.enter_context(self._keeper.watch(table_id))
            if event := event_of(table_id):
                watching.enter_context(self._tournaments.keeper.watch(event, changed))
            yield changed

    @contextmanager
    def attend(self, table_id: str, browser: str | None) -> Iterator[asyncio.Event]:
        """Watch the table and its chat, and be counted as there."""
        with self.watch(table_id) as changed, self._talk.attend(table_id, browser, changed):
            yield changed

    async def running(self) -> list[OnlineTable]:
        found = await self._keeper.survey(await asyncio.to_thread(self._recent), _listed)
        return sorted(filter(None, found.values()), key=lambda each: (each.name, each.id))

    async def announce_closing(self, table_id: str, member: StaffMember, minutes: int | None) -> None:
        clock = self._keeper.clock
        await self._keeper.change(table_id, lambda table: closing.announce_closing(table, member, minutes, clock()))

    async def stay_open(self, table_id: str, member: StaffMember) -> None:
        await self._keeper.change(table_id, lambda table: closing.stay_open(table, member))

    def _recent(self) -> list[str]:
        store, now = self._keeper.store, self._keeper.clock()
        playing = [stream for stream, _ in store.due(now + 2 * IDLE_MS)]
        opened = takewhile(lambda each: each[0].at_ms > now - IDLE_MS, store.of_kind("Opened"))
        streams = dict.fromkeys([*playing, *(place.stream for place, _ in opened)])
        return [stream.removeprefix(TABLES) for stream in streams if stream.startswith(TABLES)][:MOST_LISTED]


def _listed(table: Table) -> OnlineTable | None:
    layout, owed = table.layout, table.terms.rules.closing_minutes.value
    if layout.closed or layout.orders:
        return None
    seated, stakes = len(layout.occupied()), sign_in_brief(layout.sign)
    notice = 0 if owed == "none" or seated < 2 else owed
    return OnlineTable(table.id, layout.name, stakes, seated, layout.hands, layout.closing, notice)
