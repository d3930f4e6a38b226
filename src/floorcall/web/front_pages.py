"""The front page, and the address that says whether the room is up."""

from collections.abc import Iterable
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from floorcall.room.online.view import TableView
from floorcall.service import DEMO_TABLES, Damaged, NoSuchTable, Service
from floorcall.web.rendering import page
from floorcall.web.serving import Room
from floorcall.web.visitors import remembered_tables

router = APIRouter()


@router.get("/healthz")
async def health() -> Response:
    return PlainTextResponse("ok")


@router.get("/")
async def front_page(request: Request, room: Room) -> Response:
    own = await _views(request, room, (id for id in remembered_tables(request) if id not in DEMO_TABLES))
    demos = await _views(request, room, DEMO_TABLES if request.app.state.demo else ())
    return page("front.html", own=own, demos=demos)


async def _views(request: Request, room: Service, table_ids: Iterable[str]) -> list[TableView]:
    views = []
    for table_id in table_ids:
        with suppress(NoSuchTable, Damaged):
            views.append((await room.online.view(table_id, request.state.player)).table)
    return views
