"""An online table's past hands and their replays, for anybody who has its link."""

import asyncio
import re
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response

from floorcall.histories import Format
from floorcall.replays import Replay
from floorcall.room.past_hand import PastHand
from floorcall.rulebooks import Refusal, printed_sign
from floorcall.web.paging import linked_place, place_in_link
from floorcall.web.rendering import page
from floorcall.web.serving import Room

FORMATS = {"phhs": Format.PHH, "txt": Format.POKERSTARS}  # of a download, by its suffix

router = APIRouter(prefix="/t/{table_id}/hands")


@router.get("")
async def hands_page(request: Request, room: Room, table_id: str, before: str = "") -> Response:
    async with room.tables.read(table_id) as (table, _):
        name, player = table.layout.name, table.layout.player_of(request.state.player)
    found = await room.hands.at_table(table_id, linked_place(before))
    return page(
        "hands/list.html",
        table_id=table_id,
        name=name,
        hands=found.hands,
        damaged=found.damaged,
        player=player,
        house=await room.house.settings(),
        paged=bool(before),
        older=found.older and place_in_link(found.older),
    )


@router.get("/{number}")
async def replay_page(request: Request, room: Room, table_id: str, number: str, view: str = "") -> Response:
    hand = await room.hands.online(table_id, hand_number(number))
    player = await room.online.player_at(table_id, request.state.player)
    async with room.tables.read(table_id) as (table, _):
        latest = table.layout.hands - bool(table.hand_in_play)
    return page(
        "hands/replay.html",
        **await replay_context(hand, None if view == "shared" else player),
        house=await room.house.settings(),
        latest=latest,
        sat=hand.place_of(player) is not None,
        shared=view == "shared",
        link=request.url.replace(query=""),
    )


def hand_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal("not-found", "There is no such hand at this table.")
    return int(text)


async def replay_context(hand: PastHand, player: str | None, *, opened: bool = False) -> dict[str, Any]:
    replay = await asyncio.to_thread(hand.replay, player, opened=opened)
    return {"hand": hand, "replay": for_replayer(replay), "printed": printed_sign(hand.terms.sign, hand.terms)}


def for_replayer(replay: Replay) -> str:
    """What the macro `replayer` of templates/hands/parts.html takes."""
    return msgspec.json.encode(replay).decode()
