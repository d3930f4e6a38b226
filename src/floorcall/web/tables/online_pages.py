"""Hosting an online table, and its pages. None needs a sign-in."""

from collections.abc import Mapping

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse
from msgspec.structs import replace

from floorcall.room.online.commands import ChangeGame
from floorcall.room.online.view import TableView
from floorcall.rulebooks import Refusal
from floorcall.service import Service
from floorcall.store import StoreError
from floorcall.web.api.table_routes import open_new
from floorcall.web.hands.table_pages import FORMATS
from floorcall.web.links import qr_code, reach_of
from floorcall.web.plain_forms import Typed, command_id, form_page
from floorcall.web.problems import problem_of
from floorcall.web.rendering import attachment, json_response, page
from floorcall.web.serving import Room
from floorcall.web.tables.online_forms import GameForm, OpeningForm
from floorcall.web.visitors import remember_table

router = APIRouter()


@router.get("/host")
async def host_page(request: Request, room: Room) -> Response:
    return _host_page(_host_form(room, request.query_params))


@router.get("/host/fields")
async def host_fields(request: Request, room: Room) -> Response:
    return page("host_fields.html", form=_host_form(room, request.query_params), submitted=False)


@router.post("/host")
async def host_table(request: Request, room: Room, typed: Typed) -> Response:
    form = _host_form(room, typed)
    try:
        table_id = await open_new(request, room, replace(form.new_table(), id=command_id(typed)))
    except (Refusal, StoreError) as error:
        return _host_page(form, error)
    return RedirectResponse(f"/t/{table_id}", 303, remember_table(request, table_id))


@router.get("/t/{table_id}")
async def table_page(request: Request, room: Room, table_id: str) -> Response:
    snapshot = await room.online.view(table_id, request.state.player)
    table = snapshot.table
    return page(
        "table.html",
        table=table,
        tournament=snapshot.tournament,
        link=request.url.replace(query=""),
        reach=reach_of(request.url.hostname or ""),
    )


@router.get("/t/{table_id}/qr.svg")
async def table_code(request: Request, room: Room, table_id: str) -> Response:
    await _view(request, room, table_id)
    return qr_code(str(request.url_for("table_page", table_id=table_id)))


@router.get("/t/{table_id}/sign")
async def table_sign(request: Request, room: Room, table_id: str) -> Response:
    return page("table_sign.html", table=await _view(request, room, table_id))


@router.get("/t/{table_id}/game")
async def game_fields(request: Request, room: Room, table_id: str) -> Response:
    form = GameForm(request.query_params, room.rulebooks.on_offer, (await _view(request, room, table_id)).sign)
    return page("host_fields.html", form=form, submitted=False)


@router.post("/t/{table_id}/game")
async def change_game(request: Request, room: Room, table_id: str, typed: Typed) -> Response:
    """The form is in a dialog, so that the host stays in their seat, and a refusal goes back as JSON."""
    form = GameForm(typed, room.rulebooks.on_offer, (await _view(request, room, table_id)).sign)
    try:
        await room.online.run(table_id, request.state.player, ChangeGame(form.signs()))
    except (Refusal, StoreError) as error:
        return json_response({"refusal": problem_of(error)})
    return json_response({"refusal": None})


@router.get("/t/{table_id}/my-hands.phhs")
@router.get("/t/{table_id}/my-hands.txt")
async def own_hands(request: Request, room: Room, table_id: str) -> Response:
    suffix = request.url.path.rpartition(".")[2]
    hands = await room.online.own_hands(table_id, request.state.player, FORMATS[suffix])
    return StreamingResponse(hands, media_type="text/plain", headers=attachment(f"my-hands.{suffix}"))


@router.post("/t/{table_id}/remember")
async def remember(request: Request, room: Room, table_id: str) -> Response:
    """A seat is taken over the socket, which cannot set a cookie, so the page asks for one afterwards."""
    table = await _view(request, room, table_id)
    belongs = table.you_host or table.your_seat is not None
    return Response(status_code=204, headers=remember_table(request, table_id) if belongs else None)


def _host_form(room: Service, typed: Mapping[str, str]) -> OpeningForm:
    return OpeningForm(typed, room.rulebooks.on_offer)


def _host_page(form: OpeningForm, error: Exception | None = None) -> Response:
    return form_page("host.html", error, form=form, submitted=bool(error))


async def _view(request: Request, room: Service, table_id: str) -> TableView:
    return (await room.online.view(table_id, request.state.player)).table
