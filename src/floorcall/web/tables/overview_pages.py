"""Every open table, live and online, for the staff's home page."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from floorcall.web.plain_forms import Typed, whole_number
from floorcall.web.rendering import page
from floorcall.web.serving import Room
from floorcall.web.staff.access import Anybody, Inspector, Supervisor

router = APIRouter(prefix="/staff/tables")


@router.get("/live")
async def live_tables(room: Room, member: Anybody) -> Response:
    return page("staff/live_tables.html", tables=(await room.live.floor()).tables)


@router.get("/online")
async def online_tables(room: Room, member: Inspector) -> Response:
    tables, house = await room.online.running(), await room.house.settings()
    return page("staff/online_tables.html", member=member, tables=tables, house=house)


@router.post("/online/{table_id}/closing")
async def announce_closing(room: Room, member: Supervisor, table_id: str, typed: Typed) -> Response:
    await room.online.announce_closing(table_id, member, whole_number(typed["minutes"], "The notice, in minutes,"))
    return RedirectResponse("/staff", 303)


@router.post("/online/{table_id}/stay-open")
async def stay_open(room: Room, member: Supervisor, table_id: str) -> Response:
    await room.online.stay_open(table_id, member)
    return RedirectResponse("/staff", 303)
