"""The list of tournaments, and the director's console. Every form is sent to the page that it is on."""

from collections import defaultdict
from collections.abc import Mapping
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall.room.money import in_dollars
from floorcall.room.staff import StaffMember
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.tournaments import clock_view
from floorcall.tournaments.conditions.suggestions import estimate, suggest_prizes
from floorcall.tournaments.views import ClockView
from floorcall.web.plain_forms import Typed, form_page, whole_number
from floorcall.web.problems import NoSuchPage
from floorcall.web.serving import Room
from floorcall.web.staff.access import Dealer, Onlooker
from floorcall.web.tournaments.commands import command_for, once
from floorcall.web.tournaments.console import console_page
from floorcall.web.tournaments.words import WORDS

router = APIRouter(prefix="/staff/tournaments")

_PAGES = {"", "entries", "clock", "prizes", "more", "record", "slips", "table", "entrant", "next", "tables", "seats"}
_BACK_TO_THE_TABLES = ("knock-out", "cancel", "end-session")
_NUMBERED = ("table", "entrant", "seats")


@router.get("")
async def list_page(room: Room, member: Onlooker) -> Response:
    return await _list_page(room, member, "list")


@router.get("/brief")
async def in_brief(room: Room, member: Onlooker) -> Response:
    return await _list_page(room, member, "brief")


@router.get("/{id}")
@router.get("/{id}/{name}")
async def show(request: Request, room: Room, member: Onlooker, id: str) -> Response:
    return await _page(room, member, id, _name(request), request.query_params, defaultdict(str))


@router.post("/{id}")
@router.post("/{id}/{name}")
async def carry_out(request: Request, room: Room, member: Dealer, id: str, typed: Typed) -> Response:
    name, query = _name(request), request.query_params
    try:
        if typed["do"] == "enter-computers":
            count = whole_number(typed["count"], "The number of computer players")
            await room.tournament_tables.add_computers(id, member, count, once(typed))
        else:
            await room.tournaments.run(id, member, command_for(typed, await room.house.settings()), once(typed))
    except Refusal as refusal:
        return await _page(room, member, id, name, query, typed, refusal)
    home = f"/staff/tournaments/{quote(id)}"
    if not name or typed["do"] in _BACK_TO_THE_TABLES:
        return RedirectResponse(home, 303)
    kept = urlencode({key: query[key] for key in ("n", "only") if key in query})
    return RedirectResponse(f"{home}/{name}?{kept}".removesuffix("?"), 303)


def _name(request: Request) -> str:
    name: str = request.path_params.get("name", "")
    if name not in _PAGES:
        raise NoSuchPage
    return name


async def _list_page(room: Service, member: StaffMember, name: str) -> Response:
    listed, house = await room.tournaments.all(), await room.house.settings()
    clocks = {each.id: await room.tournaments.view(each.id, clock_view) for each in listed if not each.over}
    return form_page(f"director/{name}.html", None, **WORDS, member=member, house=house, listed=listed, clocks=clocks)


async def _page(
    room: Service,
    member: StaffMember,
    id: str,
    name: str,
    query: Mapping[str, str],
    typed: defaultdict[str, str],
    refusal: Refusal | None = None,
) -> Response:
    number = whole_number(query.get("n", ""), "The number in this address") if name in _NUMBERED else 0
    context: dict[str, object] = {"number": number, "only": query.get("only", "")}
    if name == "record":
        context["lines"] = await room.tournaments.record(id)
    async with room.tournaments.read(id) as tournament:
        if name == "entrant" and number not in tournament.entrants:
            raise Refusal("not-found", f"There is no entrant {number}.")
        conditions, wall = tournament.conditions, clock_view(tournament, room.clock())
        field = tournament.field_size
    if name == "clock" and field > 1:
        context["estimate"] = estimate(conditions, field)
    if name == "prizes":
        places = min(field, whole_number(query["places"], "The number of places")) if query.get("places") else 0
        context |= {"draft": _draft(wall, conditions.prizes.unit_cents, places), "resuggested": bool(places)}
    return await console_page(room, member, id, name or "floor", typed, refusal, query.get("q", ""), **context)


def _draft(wall: ClockView, unit_cents: int, places: int) -> str:
    """For the prize editor: the list as it stands, or a suggestion if there is none or `places` asks for one."""
    suggest = wall.entries and wall.pool_cents and (places or not wall.prizes)
    cents = suggest_prizes(wall.entries, wall.pool_cents, unit_cents, places) if suggest else wall.prizes
    return "\n".join(map(in_dollars, cents))
