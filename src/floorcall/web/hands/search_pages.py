"""Finding any hand, its replay for staff, and the rules under which it was played."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import time
from typing import Annotated
from urllib.parse import urlencode

import msgspec
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse

from floorcall.histories import PlayedHand
from floorcall.room.hand_files import download
from floorcall.room.house import HouseSettings
from floorcall.room.past_hand import PastHand, objection_to_opening
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal, setting_in_words, terms_of, value_in_words
from floorcall.service import Service
from floorcall.service.past_hands import Page, Search
from floorcall.store import Place
from floorcall.web.hands.table_pages import FORMATS, hand_number, replay_context
from floorcall.web.paging import linked_place, place_in_link
from floorcall.web.plain_forms import Typed, form_page, whole_number
from floorcall.web.problems import NoSuchPage
from floorcall.web.rendering import attachment, page
from floorcall.web.serving import Room
from floorcall.web.staff.access import Inspector, Onlooker

SEARCH_LENGTH = 60
MOST_DOWNLOADED = 1000
_FIELDS = ("number", "table", "player", "dealer", "since", "until", "live")
_MINUTE_MS = 60_000

router = APIRouter(prefix="/staff/hands")


async def _hand(room: Room, member: Onlooker, kind: str, table_id: str, number: str) -> PastHand:
    if kind not in ("online", "live"):
        raise NoSuchPage
    return await room.hands.for_staff(member, table_id, hand_number(number), live=kind == "live")


Hand = Annotated[PastHand, Depends(_hand)]


@router.get("")
async def search_page(request: Request, room: Room, member: Onlooker, before: str = "") -> Response:
    typed = _typed(request)
    query = urlencode(typed)
    again = f"/staff/hands?{query}"
    house, found, refusal = await room.house.settings(), Page([], None), None
    try:
        found = await room.hands.find(member, _search(typed, house, linked_place(before)))
    except Refusal as error:
        refusal = error
    return form_page(
        "hands/search.html",
        refusal,
        member=member,
        typed=typed,
        house=house,
        hands=found.hands,
        damaged=found.damaged,
        query=query,
        most_downloaded=MOST_DOWNLOADED,
        newest=again if before else None,
        older=found.older and f"{again}&{urlencode({'before': place_in_link(found.older)})}",
    )


@router.get("/found.phhs")
@router.get("/found.txt")
async def download_found(request: Request, room: Room, member: Onlooker) -> Response:
    """Hidden cards stay hidden: they are opened one hand at a time, with a reason on record."""
    suffix = request.url.path.rpartition(".")[2]
    search = _search(_typed(request), await room.house.settings(), None)
    hands: list[PlayedHand | None] = []
    while len(hands) < MOST_DOWNLOADED:
        found = await room.hands.find(member, search)
        hands += [hand.public for hand in found.hands]
        if not found.older:
            break
        search = msgspec.structs.replace(search, before=found.older)
    oldest_first = filter(None, reversed(hands[:MOST_DOWNLOADED]))
    headers = attachment(f"hands.{suffix}")
    return StreamingResponse(download(oldest_first, FORMATS[suffix]), media_type="text/plain", headers=headers)


@router.get("/{kind}/{table_id}/{number}")
async def replay_page(request: Request, room: Room, member: Onlooker, hand: Hand) -> Response:
    return await _replay_page(request, room, member, hand)


@router.post("/{kind}/{table_id}/{number}")
async def open_cards(request: Request, room: Room, member: Inspector, hand: Hand, typed: Typed) -> Response:
    """Answers with the cards and not with a redirect, so that no link leads to them and each look is recorded."""
    try:
        player = _as_player(request, hand, await _acts_for(request, room, hand))
        await room.hands.open_cards(hand, member, player, typed["why"])
    except Refusal as refusal:
        return await _replay_page(request, room, member, hand, refusal, typed["why"])
    return await _replay_page(request, room, member, hand, opened=True)


@router.get("/{kind}/{table_id}/{number}/rules")
async def rules_page(room: Room, member: Onlooker, hand: Hand) -> Response:
    today = msgspec.json.decode(msgspec.json.encode(terms_of(hand.terms.sign).rules))
    settings = [
        (setting_in_words(name), value_in_words(then.get("value", "")), then["clause"], then != today.get(name))
        for name, then in (await room.hands.rules_of(hand)).items()
    ]
    return page("hands/rules.html", member=member, hand=hand, settings=settings, house=await room.house.settings())


async def _replay_page(
    request: Request,
    room: Service,
    member: StaffMember,
    hand: PastHand,
    refusal: Refusal | None = None,
    why: str = "",
    *,
    opened: bool = False,
) -> Response:
    player = await _acts_for(request, room, hand)
    return form_page(
        "hands/staff_replay.html",
        refusal,
        **await replay_context(hand, player, opened=opened),
        member=member,
        house=await room.house.settings(),
        acts=[*hand.acts, *await room.hands.openings(hand)] if member.may("inspect") else [],
        objection=objection_to_opening(hand, member, _as_player(request, hand, player)),
        opened=opened,
        inspection=hand.inspect_deck() if opened else None,
        why=why,
    )


async def _acts_for(request: Request, room: Service, hand: PastHand) -> str | None:
    return None if hand.live else await room.online.player_at(hand.table_id, request.state.player)


def _as_player(request: Request, hand: PastHand, acts_for: str | None) -> str | None:
    """A browser that has given up its seat no longer sees that seat's cards, but it still sat in the hand."""
    browser: str = request.state.player
    return browser if hand.place_of(browser) is not None else acts_for


def _typed(request: Request) -> defaultdict[str, str]:
    return defaultdict(str, {name: text for name in _FIELDS if (text := request.query_params.get(name, "").strip())})


def _search(typed: Mapping[str, str], house: HouseSettings, before: Place | None) -> Search:
    if any(len(text) > SEARCH_LENGTH for text in typed.values()):
        raise Refusal("malformed", f"Each part of a search can be at most {SEARCH_LENGTH} characters long.")
    since_ms = house.instant(typed["since"]) if typed["since"] else 0
    if until := typed["until"]:
        # All of the minute, or of the day where no time is given.
        end_ms = house.instant(until, time(23, 59)) + _MINUTE_MS
        if typed["since"] and end_ms <= since_ms:
            raise Refusal("time", "The search ends before it begins.")
        before = before or Place(max(0, end_ms), "-", 0)  # ahead of every stream's name
    return Search(
        number=whole_number(typed["number"], "A hand's number") if typed["number"] else None,
        live_table=typed["live"],
        table=typed["table"],
        player=typed["player"],
        dealer=typed["dealer"],
        since_ms=since_ms,
        before=before,
    )
