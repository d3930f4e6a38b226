"""Finding and reading finished hands. Each costs its own events, however long its table has run."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from floorcall.room.live import LiveHand
from floorcall.room.live.events import HandEvent
from floorcall.room.online.dealt_hand import DealtHand
from floorcall.room.online.table import Table
from floorcall.room.past_hand import Inspections, PastHand, past_hand
from floorcall.room.staff import StaffAct, StaffMember, require
from floorcall.rulebooks import Game, Refusal, Rules, Sign, Terms, UnknownRulebook, terms_of, terms_under
from floorcall.service import hand_labels as label
from floorcall.service.event_streams import EventStreams, Keepers
from floorcall.service.keeper import Damaged, log_damage
from floorcall.service.live_streams import LIVE, LiveStreams
from floorcall.service.online_streams import TABLES, unpack
from floorcall.service.rulebooks import recall_house_rules
from floorcall.store import Place, StoreError

HANDS_A_PAGE = 20


class Search(Struct, frozen=True, kw_only=True):
    """Every part that is given must match. Names match by whole words, in any order."""

    number: int | None = None
    live_table: str = ""  # an id
    table: str = ""
    player: str = ""
    dealer: str = ""
    since_ms: int = 0
    before: Place | None = None


class Page(Struct):
    hands: list[PastHand]  # newest first
    older: Place | None  # where the next page starts
    damaged: int = 0  # hands that are left out of it


class PastHands:
    def __init__(self, keepers: Keepers) -> None:
        self._store = keepers.store
        self._inspections = keepers.keep(EventStreams("inspection/", "", StaffAct, Inspections))
        self._unpack_live = LiveStreams().unpack
        self._terms = lru_cache(maxsize=256)(self._terms_then)
        self._damaged: set[Place] = set()  # each is logged once

    async def online(self, table_id: str, number: int) -> PastHand:
        return await asyncio.to_thread(self._one, TABLES + table_id, number)

    async def at_table(self, table_id: str, before: Place | None = None) -> Page:
        return await asyncio.to_thread(self._page, [label.at_table(TABLES + table_id)], before, 0)

    async def for_staff(self, member: StaffMember, table_id: str, number: int, *, live: bool) -> PastHand:
        require(member, "read-consoles" if live else "inspect")
        return await asyncio.to_thread(self._one, (LIVE if live else TABLES) + table_id, number)

    async def find(self, member: StaffMember, search: Search) -> Page:
        """An online table's id admits anybody to it, so those who may not inspect find live hands only."""
        wanted = label.in_words("table", search.table)
        wanted |= label.in_words("player", search.player) | label.in_words("dealer", search.dealer)
        if search.number is not None:
            wanted.add(label.numbered(search.number))
        if search.live_table:
            wanted.add(label.at_table(LIVE + search.live_table))
        if not member.may("inspect"):
            wanted.add(label.LIVE_HAND)
        return await asyncio.to_thread(self._page, wanted or [label.ANY_HAND], search.before, search.since_ms)

    async def open_cards(self, hand: PastHand, member: StaffMember, browser: str | None, why: str) -> None:
        """Returns once the opening is on record, and only then may the cards be shown."""
        await self._inspections.change(_key(hand), lambda record: record.open_cards(hand, member, browser, why))

    async def openings(self, hand: PastHand) -> list[tuple[int, StaffAct]]:
        stored = await asyncio.to_thread(self._store.load, self._inspections.kind.prefix + _key(hand))
        return [(event.at_ms, msgspec.json.decode(event.body, type=StaffAct)) for event in stored.events]

    async def rules_of(self, hand: PastHand) -> dict[str, dict[str, Any]]:
        """Each setting exactly as the hand stored it, whatever has been added or dropped since."""
        return (await asyncio.to_thread(self._document, hand.rules))["rules"]

    def _one(self, stream: str, number: int) -> PastHand:
        places = self._store.labelled([label.one_hand(stream, number)], 1)
        if not places:
            raise Refusal("not-found", "There is no such hand at this table.")
        if (hand := self._read(places[0])) is None:
            raise Refusal("in-hand", f"Hand {number} is still being played. Its replay is ready as soon as it ends.")
        return hand

    def _page(self, labels: Collection[str], before: Place | None, since_ms: int) -> Page:
        hands: list[PastHand] = []
        damaged = 0
        while places := self._store.labelled(labels, HANDS_A_PAGE + 2, before, since_ms):
            for place in places:  # some may be in play, and are passed over
                if len(hands) == HANDS_A_PAGE:
                    return Page(hands, before, damaged)
                before = place
                try:
                    if hand := self._read(place):
                        hands.append(hand)
                except Damaged:
                    damaged += 1
        return Page(hands, None, damaged)

    def _read(self, place: Place) -> PastHand | None:
        """None for a hand in play."""
        try:
            try:
                return self._decode(place)
            except UnknownRulebook:  # house rules that another process has stored
                recall_house_rules(self._store)
                return self._decode(place)
        except StoreError:
            raise
        except Exception as error:
            if place not in self._damaged:
                log_damage(f"The hand at event {place.version} of {place.stream}", error)
            self._damaged.add(place)
            raise Damaged from None

    def _decode(self, place: Place) -> PastHand | None:
        section, table_id = self._store.section(place), place.stream.partition("/")[2]
        live = place.stream.startswith(LIVE)
        events: list[Any] = [self._unpack_live(stored) if live else unpack(stored) for stored in section]
        hand: LiveHand | DealtHand | None
        if live:
            hand = LiveHand(events[0])
            for event in events:
                if isinstance(event, HandEvent):
                    hand.add(event)
        else:
            hand = Table(table_id, events).hand
        if hand is None or hand.in_play:
            return None
        acts = [(stored.at_ms, act) for stored, act in zip(section, events, strict=True) if isinstance(act, StaffAct)]
        return past_hand(hand, table_id, place.at_ms, self._terms(hand.terms.sign, hand.started.rules), acts)

    def _terms_then(self, sign: Sign, digest: str) -> Terms:
        """Today's rules answer only for a setting that has been added since, or whose old value no longer reads."""
        today, stored = terms_of(sign), self._document(digest)
        settings, game = {}, today.game
        for field in msgspec.structs.fields(Rules):
            with suppress(KeyError, msgspec.ValidationError):
                settings[field.name] = msgspec.convert(stored["rules"][field.name], field.type)
        with suppress(msgspec.ValidationError):
            game = msgspec.convert(stored["game"], Game)
        return terms_under(sign, msgspec.structs.replace(today.rules, **settings), game)

    def _document(self, digest: str) -> dict[str, dict[str, Any]]:
        body = self._store.document(digest)
        if body is None:
            raise Damaged
        return msgspec.json.decode(body, type=dict[str, dict[str, Any]])


def _key(hand: PastHand) -> str:
    return f"{hand.table_id}/{hand.number}"
