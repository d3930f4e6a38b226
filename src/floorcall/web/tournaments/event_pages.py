"""A tournament's public pages and wall screens. They need no sign-in, and say nothing of who owes what."""

from collections import defaultdict
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.service.spreadsheets import results_csv
from floorcall.tournaments import PlayerCommand, clock_view, player_view, results_view, seat_list
from floorcall.tournaments.results import ResultsView
from floorcall.tournaments.tables.links import table_id
from floorcall.tournaments.tournament import identity
from floorcall.web.links import only_this_computer
from floorcall.web.plain_forms import Typed, form_page
from floorcall.web.rendering import attachment
from floorcall.web.serving import Room
from floorcall.web.tournaments.commands import command_for, once
from floorcall.web.tournaments.condition_pages import conditions_file, conditions_page
from floorcall.web.tournaments.words import WORDS, called

router = APIRouter()

_MOST_FOUND, _WINNERS_SHOWN = 10, 6
_NAMES_A_SCREEN, _SCREEN_MS = 48, 10_000


@router.get("/tournaments")
async def list_page(room: Room) -> Response:
    return await _page(room, "list", listed=await room.tournaments.all())


@router.get("/tournaments/{id}")
async def event_page(request: Request, room: Room, id: str) -> Response:
    return await _event_page(request, room, id, "event", defaultdict(str))


@router.get("/tournaments/{id}/seat")
async def seat_fragment(request: Request, room: Room, id: str) -> Response:
    return await _event_page(request, room, id, "seat", defaultdict(str))


@router.post("/tournaments/{id}")
async def ask(request: Request, room: Room, id: str, typed: Typed) -> Response:
    try:
        command = command_for(defaultdict(str, typed, member=""), await room.house.settings())
        if not isinstance(command, PlayerCommand):
            raise Refusal("not-allowed", "Ask the tournament's staff.")
        await room.tournaments.run_for_player(id, request.state.player, command, once(typed))
    except Refusal as refusal:
        return await _event_page(request, room, id, "event", typed, refusal)
    return RedirectResponse(f"/tournaments/{quote(id)}", 303)


@router.get("/tournaments/{id}/conditions")
async def printed_conditions(room: Room, id: str) -> Response:
    return conditions_page(await room.tournaments.conditions(id), await room.house.settings(), id)


@router.get("/tournaments/{id}/conditions.toml")
async def conditions_as_a_file(room: Room, id: str) -> Response:
    return conditions_file(await room.tournaments.conditions(id))


@router.get("/tournaments/{id}/results")
async def results_page(room: Room, id: str) -> Response:
    return await _page(room, "results", id=id, results=await _results(room, id))


@router.get("/tournaments/{id}/results.csv")
async def results_as_csv(room: Room, id: str) -> Response:
    headers = attachment("results.csv")
    return Response(results_csv(await _results(room, id)), media_type="text/csv; charset=utf-8", headers=headers)


@router.get("/tournaments/{id}/clock")
async def clock_fragment(room: Room, id: str) -> Response:
    return await _page(room, "small_clock", wall=await room.tournaments.view(id, clock_view))


@router.get("/wall/tournaments/{id}")
async def wall_clock(request: Request, room: Room, id: str, fragment: str = "") -> Response:
    wall = await room.tournaments.view(id, clock_view)
    winners = (await _results(room, id)).results[:_WINNERS_SHOWN] if wall.stage in ("finished", "paid") else []
    template = "large_clock" if fragment else "wall_clock"
    return await _page(room, template, id=id, wall=wall, winners=winners, address=_address(request))


@router.get("/wall/tournaments/{id}/seats")
async def wall_seats(request: Request, room: Room, id: str, fragment: str = "") -> Response:
    """A large field takes several screens, which every wall turns at the same moment."""
    async with room.tournaments.read(id) as tournament:
        seats, name = seat_list(tournament), tournament.conditions.name
        moves = tournament.proposal.moves if tournament.proposal and not tournament.online else ()
        moving = {tournament.entrants[move.entrant].seat: move.to for move in moves}
        waiting = [each.name for each in tournament.waiting.values()] if seats and not tournament.rounds else []
    turns, into_ms = divmod(room.clock(), _SCREEN_MS)
    screens = max(1, -(-len(seats) // _NAMES_A_SCREEN))
    return await _page(
        room,
        "seat_list" if fragment else "wall_seats",
        id=id,
        name=name,
        seats=seats[turns % screens * _NAMES_A_SCREEN :][:_NAMES_A_SCREEN],
        screen=(turns % screens + 1, screens),
        turn_ms=_SCREEN_MS - into_ms,
        moving=moving,
        waiting=waiting,
        address=_address(request),
    )


def _address(request: Request) -> str:
    """For players to type, unless this screen knows the room only as itself."""
    return "" if only_this_computer(request) else f"{request.url.netloc}/tournaments"


async def _results(room: Service, id: str) -> ResultsView:
    return await room.tournaments.view(id, lambda tournament, _: results_view(tournament))


async def _event_page(
    request: Request, room: Service, id: str, name: str, typed: defaultdict[str, str], refusal: Refusal | None = None
) -> Response:
    q = request.query_params.get("q", "").strip()
    async with room.tournaments.read(id) as tournament:
        now_ms, conditions = room.clock(), tournament.conditions
        own = tournament.known.get(identity(request.state.player, "")) if tournament.online else None
        mine = player_view(tournament, own.number, now_ms) if own else None
        numbers = called(tournament.entrants.values(), q) if q else []
        found = [player_view(tournament, number, now_ms) for number in numbers[:_MOST_FOUND]]
        wall = clock_view(tournament, now_ms)
    return await _page(
        room,
        name,
        refusal,
        id=id,
        conditions=conditions,
        wall=wall,
        mine=mine,
        table=table_id(id, mine.me.seat.table) if mine and mine.me.seat else None,
        lead=bool(request.query_params.get("lead")),
        q=q,
        found=found,
        more=len(numbers) - len(found),
        typed=typed,
    )


async def _page(room: Service, template: str, refusal: Refusal | None = None, **context: object) -> Response:
    return form_page(f"events/{template}.html", refusal, **WORDS, house=await room.house.settings(), **context)
