"""The register of players, as the desk's pages use it."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

import msgspec

from floorcall.room import players
from floorcall.room.lists import waiting
from floorcall.room.lists.board import Board, BoardEvent, Copied
from floorcall.room.players import Details, Player, PlayerEvent, Profile
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service.event_streams import EventStreams, Keepers
from floorcall.service.house import HouseOffice
from floorcall.service.ids import scoped
from floorcall.service.keeper import ATTEMPTS, Part, change_together

BOARD = "board"
MOST_FOUND = 8

_decode_profile = msgspec.json.Decoder(Profile).decode


class _NumberTaken(Exception):
    """Another process has just registered somebody."""


class Players:
    """It keeps the board too, since a change of name or an exclusion changes the lists in the same transaction."""

    def __init__(self, keepers: Keepers, house: HouseOffice) -> None:
        self.keeper = keepers.keep(EventStreams("player/", "Player", PlayerEvent, Player))
        self.board = keepers.keep(
            EventStreams(
                "list/",
                "List",
                BoardEvent,
                Board,
                checkpoint=Copied,
                waiting=lambda board: board.wait,
                time_up=waiting.page_runs_out,
            )
        )
        self._store, self._clock, self._house = keepers.store, keepers.clock, house
        self._numbering = asyncio.Lock()

    async def profile(self, player_id: str) -> Profile:
        async with self.keeper.read(player_id) as (player, _):
            if not player.registered:
                raise Refusal("not-found", f"There is no player #{player_id[:20]} in the register.")
            return player.profile

    async def profiles(self, ids: Iterable[str]) -> dict[str, Profile]:
        return {each.id: each for each in await asyncio.gather(*map(self.profile, ids))}

    async def search(self, query: str, most: int = MOST_FOUND) -> list[Profile]:
        return await asyncio.to_thread(lambda: players.search(self._profiles(), query, most))

    async def everybody(self) -> list[Profile]:
        return await asyncio.to_thread(self._profiles)

    async def register(
        self,
        member: StaffMember,
        details: Details,
        age: int | None = None,
        command_id: str | None = None,
        then: Callable[[Profile, Board], None] = lambda player, board: None,
    ) -> str:
        """Give a new player the next number and return it. If `then` refuses, nobody is registered."""
        rules, once = (await self._house.settings()).rules, scoped(member.id, command_id)

        def decision(player: Player, board: Board) -> None:
            if player.registered:
                raise _NumberTaken
            players.register(player, member, details, age, rules)
            then(player.profile, board)

        async with self._numbering:
            for _ in range(ATTEMPTS):
                number = str(len(await self.keeper.ids()) + 1)
                try:
                    await change_together([(self.keeper, number), (self.board, BOARD)], decision, once)
                except _NumberTaken:
                    continue
                return await self.keeper.first_answer(once) or number
        raise Refusal("busy", "Too many players are being registered at once. Try again.")

    async def amend(self, member: StaffMember, player_id: str, details: Details) -> None:
        def decision(player: Player, board: Board) -> None:
            players.amend(player, member, details)
            waiting.rename(board, player.profile.who, self._clock())

        await self._change([player_id], decision)

    async def check_age(self, member: StaffMember, player_id: str, age: int) -> None:
        rules = (await self._house.settings()).rules

        def decision(player: Player, board: Board) -> None:
            players.check_age(player, member, age, rules)
            if age < rules.least_age.value:
                waiting.strike_off(board, player_id, self._clock())

        await self._change([player_id], decision)

    async def exclude(
        self, member: StaffMember, player_id: str, why: str, until_ms: int | None, command_id: str | None = None
    ) -> None:
        """With no end, the exclusion lasts until it is lifted."""
        house = await self._house.settings()

        def decision(player: Player, board: Board) -> None:
            players.exclude(player, member, why, until_ms, house, self._clock())
            waiting.strike_off(board, player_id, self._clock())

        await self._change([player_id], decision, scoped(member.id, command_id))

    async def lift_exclusion(self, member: StaffMember, player_id: str, why: str) -> None:
        house = await self._house.settings()
        await self._change([player_id], lambda one, _: players.lift_exclusion(one, member, why, house, self._clock()))

    async def keep_apart(
        self, member: StaffMember, one_id: str, other_id: str, how: Literal["tables", "seats"], why: str
    ) -> None:
        rules = (await self._house.settings()).rules
        await self._change(
            [one_id, other_id], lambda one, other, _: players.keep_apart(one, other, member, how, why, rules)
        )

    async def reunite(self, member: StaffMember, one_id: str, other_id: str, why: str) -> None:
        rules = (await self._house.settings()).rules
        await self._change([one_id, other_id], lambda one, other, _: players.reunite(one, other, member, why, rules))

    async def _change(self, ids: Sequence[str], decision: Callable[..., None], once: str | None = None) -> None:
        """`decision` takes those players, and then the board."""
        if len(set(ids)) < len(ids):
            raise Refusal("same-player", "Choose two different players.")
        for player_id in ids:
            await self.profile(player_id)
        parts: list[Part] = [(self.keeper, player_id) for player_id in ids]
        await change_together([*parts, (self.board, BOARD)], decision, once)

    def _profiles(self) -> list[Profile]:
        latest: dict[str, tuple[int, bytes]] = {}
        for place, body in self._store.of_kind("PlayerProfile"):
            if place.version > latest.get(place.stream, (0, b""))[0]:  # not by time, since clocks may differ
                latest[place.stream] = place.version, body
        return [_decode_profile(body) for _, body in latest.values()]
