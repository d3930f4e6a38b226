"""The room's tournaments, as the web and the tables use them."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from floorcall import tournaments as model
from floorcall.cards import Entropy
from floorcall.room.players import Profile, check_may_play
from floorcall.room.staff import StaffAct, StaffMember
from floorcall.rulebooks import Refusal, rulebook
from floorcall.service.event_streams import EventStreams, Keepers
from floorcall.service.house import HouseOffice
from floorcall.service.ids import new_id, scoped
from floorcall.service.keeper import Damaged
from floorcall.service.players import Players
from floorcall.service.rulebooks import Rulebooks
from floorcall.tournaments import Conditions, PlayerCommand, Tournament, TournamentCommand, TournamentEvent
from floorcall.tournaments import commands as c
from floorcall.tournaments import events as e
from floorcall.tournaments.conditions.checks import check_conditions
from floorcall.tournaments.requests import needs_recovery, recover

T = TypeVar("T")

_PREFIX, _NAME = "tournament/", "Tournament"
_CACHED = 16  # a tournament is loaded from its first event, so those in use stay in memory even while paused


class Listed(Struct, frozen=True):
    id: str
    conditions: Conditions
    stage: e.Stage
    starts_ms: int | None
    announced_ms: int

    @property
    def over(self) -> bool:
        return self.stage in ("paid", "cancelled")


class Line(Struct, frozen=True):
    """Of a tournament's record."""

    at_ms: int
    said: StaffAct | e.Noted


class EntryRefused(Refusal):
    """One of several entries, by its index. None of them has been taken."""

    def __init__(self, index: int, refusal: Refusal) -> None:
        super().__init__(refusal.code, refusal.message, refusal.clause)
        self.index = index


class Tournaments:
    def __init__(
        self, keepers: Keepers, rulebooks: Rulebooks, house: HouseOffice, players: Players, source: Entropy
    ) -> None:
        self._streams = EventStreams(
            _PREFIX,
            _NAME,
            TournamentEvent,
            Tournament,
            missing=_missing,
            waiting=model.waiting,
            time_up=lambda tournament, now_ms: model.time_up(tournament, now_ms, source),
        )
        self.keeper = keepers.keep(self._streams, cached=_CACHED)
        self._rulebooks, self._house, self._players, self._source = rulebooks, house, players, source
        self._store, self._clock, self._heartbeat = keepers.store, keepers.clock, keepers.heartbeat
        self._heartbeat.after_outage.append(self._pause_clocks)

    async def create(self, member: StaffMember, conditions: Conditions, command_id: str | None = None) -> str:
        """Announce an event and return its id, or raise `BadConditions` with every fault."""
        check_conditions(conditions)
        await self._heartbeat.beat()
        tournament = model.open_tournament(
            new_id(), member, conditions, self._clock(), await self._starts_ms(conditions)
        )
        await self._rulebooks.keep(rulebook(conditions.rulebook))
        return await self.keeper.add(tournament.id, tournament, scoped(member.id, command_id))

    async def run(
        self, id: str, member: StaffMember, command: TournamentCommand, command_id: str | None = None
    ) -> None:
        """Carry out a command of the staff's, or raise its `Refusal`."""
        if isinstance(command, c.Enter):
            await self.enter(id, member, [command], command_id)
        elif isinstance(command, c.Amend):
            await self._amend(id, member, command, command_id)
        else:
            await self.keeper.change(
                id, lambda each: self._decide(each, member, command), scoped(member.id, command_id)
            )

    async def enter(
        self, id: str, member: StaffMember, entries: Sequence[c.Enter], command_id: str | None = None
    ) -> None:
        """Take all of these entries or none. At live tables a `player` is a number in the register."""
        profiles = await self._profiles(id, entries)

        def decision(tournament: Tournament) -> None:
            for index, entry in enumerate(entries):
                try:
                    self._decide(tournament, member, self._admitted(tournament, entry, profiles.get(entry.player)))
                except Refusal as refusal:
                    raise EntryRefused(index, refusal) from None

        await self.keeper.change(id, decision, scoped(member.id, command_id))

    async def rehearse(self, id: str, member: StaffMember, entries: Sequence[c.Enter]) -> list[Refusal | None]:
        """Why each of these would be refused, if those before it that can be were taken. Nothing is kept."""
        profiles = await self._profiles(id, entries)

        def outcome(tournament: Tournament, entry: c.Enter) -> Refusal | None:
            try:
                self._decide(tournament, member, self._admitted(tournament, entry, profiles.get(entry.player)))
            except Refusal as refusal:
                return refusal
            return None

        def on_a_copy() -> list[Refusal | None]:
            copy = self._streams.load(id, self._store.load(_PREFIX + id).events)
            return [outcome(copy, entry) for entry in entries]

        return await asyncio.to_thread(on_a_copy)

    async def run_for_player(self, id: str, player: str, command: PlayerCommand, command_id: str | None = None) -> None:
        """What an online player asks for themselves."""
        await self.keeper.change(
            id,
            lambda tournament: model.decide_for_player(tournament, player, command, self._clock(), self._source),
            scoped(player, command_id),
        )

    @asynccontextmanager
    async def read(self, id: str) -> AsyncIterator[Tournament]:
        """As committed. Keep nothing of it past the block, and run no command within it."""
        await self._heartbeat.beat()  # or the first to look after an outage would see a clock that ran through it
        async with self.keeper.read(id) as (tournament, _):
            yield tournament

    async def view(self, id: str, view: Callable[[Tournament, int], T]) -> T:
        """Such as `clock_view` or `director_view`, as of now."""
        async with self.read(id) as tournament:
            return view(tournament, self._clock())

    async def recover(self, id: str) -> None:
        """Restart an online event that an outage has paused. Reading first waits until deadlines have been put back."""
        async with self.read(id) as tournament:
            if not needs_recovery(tournament):
                return
        await self.keeper.change(id, lambda each: recover(each, self._clock(), self._source))

    async def conditions(self, id: str) -> Conditions:
        async with self.keeper.read(id) as (tournament, _):
            return tournament.conditions

    async def all(self) -> list[Listed]:
        """Newest first. None of them is loaded for this."""
        return await asyncio.to_thread(self._listed)

    async def record(self, id: str) -> list[Line]:
        """All that the staff and the rules have done, oldest first."""
        await self.conditions(id)
        kinds = ("StaffAct", _NAME + e.Noted.__name__)
        return await asyncio.to_thread(
            lambda: [
                Line(stored.at_ms, self._streams.unpack(stored))
                for stored in self._store.history(_PREFIX + id)
                if stored.kind in kinds
            ]
        )

    def _decide(self, tournament: Tournament, member: StaffMember, command: TournamentCommand) -> None:
        model.decide(tournament, member, command, self._clock(), self._source)

    async def _profiles(self, id: str, entries: Sequence[c.Enter]) -> dict[str, Profile]:
        online = (await self.conditions(id)).dealing == "online"
        return await self._players.profiles({each.player for each in entries if each.player and not online})

    def _admitted(self, tournament: Tournament, entry: c.Enter, profile: Profile | None) -> c.Enter:
        if profile is None:
            return entry
        check_may_play(profile, tournament.rules, self._clock())
        name = profile.who.name
        namesake = any(each.name == name and each.player != profile.id for each in tournament.entrants.values())
        return replace(entry, name=str(profile.who) if namesake else name)

    async def _amend(self, id: str, member: StaffMember, command: c.Amend, command_id: str | None) -> None:
        new = command.conditions
        check_conditions(new)
        starts_ms = await self._starts_ms(new)
        await self._rulebooks.keep(rulebook(new.rulebook))

        def decision(tournament: Tournament) -> None:
            if new.starts != tournament.conditions.starts:
                tournament.record(e.StartSet(starts_ms))
            self._decide(tournament, member, command)

        await self.keeper.change(id, decision, scoped(member.id, command_id))

    async def _starts_ms(self, conditions: Conditions) -> int | None:
        return (await self._house.settings()).instant(conditions.starts.isoformat()) if conditions.starts else None

    async def _pause_clocks(self, last_beat_ms: int) -> None:
        for id, reached in (await asyncio.to_thread(self._latest, e.StageReached)).items():
            if reached.stage == "playing":
                with suppress(Damaged):
                    await self.keeper.change(id, lambda tournament: model.pause_for_outage(tournament, last_beat_ms))

    def _listed(self) -> list[Listed]:
        ids = [stream.removeprefix(_PREFIX) for stream in self._store.streams(_PREFIX)]
        written, starts, stages = self._latest(e.ConditionsSet), self._latest(e.StartSet), self._latest(e.StageReached)
        # Newest first, so the last for each stream is its first.
        announced = {place.stream: place.at_ms for place, _ in self._store.of_kind(_NAME + e.StartSet.__name__)}
        return [
            Listed(
                id,
                written[id].conditions,
                stages[id].stage if id in stages else "entries",
                starts[id].starts_ms,
                announced[_PREFIX + id],
            )
            for id in reversed(ids)
            if id in written and id in starts
        ]

    def _latest(self, event: type[T]) -> dict[str, T]:
        """Each tournament's last event of one kind."""
        stored = sorted(self._store.of_kind(_NAME + event.__name__), key=lambda each: each[0].version)
        bodies = {place.stream.removeprefix(_PREFIX): body for place, body in stored}
        latest = {}
        for id, body in bodies.items():
            with suppress(msgspec.DecodeError):  # one damaged tournament must hide no other
                latest[id] = msgspec.json.decode(body, type=event)
        return latest


def _missing() -> Refusal:
    return Refusal("not-found", "There is no such tournament.")
