"""The register of players: finding one, adding one, and each player's own page."""

from collections import defaultdict

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from floorcall.room.players import namesakes
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.web.desk import forms
from floorcall.web.plain_forms import Typed, command_id, form_page, whole_number
from floorcall.web.serving import Room
from floorcall.web.staff.access import Dealer, Onlooker

MOST_LISTED = 50

router = APIRouter(prefix="/staff/players")


@router.get("")
async def register_page(room: Room, member: Onlooker, q: str = "") -> Response:
    return await _register_page(room, member, q, defaultdict(str))


@router.post("")
async def add_player(room: Room, member: Dealer, typed: Typed) -> Response:
    try:
        player = await room.players.register(member, forms.details(typed), forms.age(typed), command_id(typed))
    except Refusal as refusal:
        return await _register_page(room, member, "", typed, refusal)
    return RedirectResponse(f"/staff/players/{player}", 303)


@router.get("/matches")
async def matches(room: Room, member: Onlooker, q: str = "") -> Response:
    found = await room.players.search(q) if q.strip() else []
    return form_page("players/matches.html", found=found, same=namesakes(found, q), chosen="")


@router.get("/{player_id}")
async def player_page(room: Room, member: Onlooker, player_id: str) -> Response:
    return await _player_page(room, member, player_id, defaultdict(str))


@router.post("/{player_id}")
async def change_player(room: Room, member: Dealer, player_id: str, typed: Typed) -> Response:
    try:
        await _change(room, member, player_id, typed)
    except Refusal as refusal:
        return await _player_page(room, member, player_id, typed, refusal)
    return RedirectResponse(f"/staff/players/{player_id}", 303)


async def _change(room: Service, member: StaffMember, player_id: str, typed: Typed) -> None:
    players, why = room.players, typed["why"]
    match typed["do"], typed["how"]:
        case "amend", _:
            await players.amend(member, player_id, forms.details(typed))
        case "age", _:
            await players.check_age(member, player_id, whole_number(typed["age"], "An age"))
        case "exclude", _:
            until_ms = (await room.house.settings()).instant(typed["until"]) if typed["until"] else None
            await players.exclude(member, player_id, why, until_ms, command_id(typed))
        case "lift", _:
            await players.lift_exclusion(member, player_id, why)
        case "part", "tables" | "seats" as how:
            other = str(whole_number(typed["other"], "A player's number"))
            await players.keep_apart(member, player_id, other, "tables" if how == "tables" else "seats", why)
        case "reunite", _:
            await players.reunite(member, player_id, typed["other"], why)
        case _:
            raise Refusal("malformed", "Choose what to do with this player.")


async def _register_page(
    room: Service, member: StaffMember, query: str, typed: Typed, refusal: Refusal | None = None
) -> Response:
    found, house = await room.players.search(query, MOST_LISTED), await room.house.settings()
    context = {"query": query, "found": found, "more": len(found) == MOST_LISTED, "house": house, "typed": typed}
    return form_page("players/register.html", refusal, member=member, **context)


async def _player_page(
    room: Service, member: StaffMember, player_id: str, typed: Typed, refusal: Refusal | None = None
) -> Response:
    player, desk = await room.players.profile(player_id), await room.lists.desk()
    context = {"player": player, "desk": desk, "excluded": player.excluded(room.clock()), "typed": typed}
    return form_page("players/player.html", refusal, member=member, **context)
