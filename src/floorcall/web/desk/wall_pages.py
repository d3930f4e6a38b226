"""Screens for the room's walls and its players' phones. They need no sign-in, and are given no player's profile."""

from fastapi import APIRouter, Request, Response

from floorcall.web.links import only_this_computer, qr_code
from floorcall.web.rendering import page
from floorcall.web.serving import Room

router = APIRouter()


@router.get("/wall")
async def index(room: Room) -> Response:
    events = [event for event in await room.tournaments.all() if not event.over]
    return page("wall/index.html", desk=await room.lists.desk(), events=events)


@router.get("/lists")
async def lists_on_a_phone(room: Room) -> Response:
    return page("wall/lists.html", desk=await room.lists.desk(), wall=False)


@router.get("/wall/lists")
async def lists(request: Request, room: Room) -> Response:
    address = "" if only_this_computer(request) else f"{request.url.netloc}/lists"
    return page("wall/lists.html", desk=await room.lists.desk(), wall=True, address=address)


@router.get("/lists/qr.svg")
async def lists_code(request: Request) -> Response:
    return qr_code(str(request.url_for("lists_on_a_phone")))


@router.get("/lists/fragment")
async def lists_fragment(room: Room, wall: str = "") -> Response:
    return page("wall/queues.html", desk=await room.lists.desk(), wall=bool(wall))


@router.get("/wall/tables")
async def tables(room: Room) -> Response:
    return page("wall/tables.html", desk=await room.lists.desk())


@router.get("/wall/tables/fragment")
async def tables_fragment(room: Room) -> Response:
    return page("wall/open_tables.html", desk=await room.lists.desk())


@router.get("/wall/sign")
async def sign(room: Room, table: str = "") -> Response:
    """A table is known by its name, so that the screen beside it needs no new address each night."""
    desk = await room.lists.desk()
    return page("wall/sign.html", desk=desk, name=table, table=desk.table_named(table))


@router.get("/wall/sign/fragment")
async def sign_fragment(room: Room, table: str = "") -> Response:
    desk = await room.lists.desk()
    return page("wall/table_sign.html", desk=desk, name=table, table=desk.table_named(table))
