"""The routes for programs. They are kept for good, so they are few."""

from fastapi import APIRouter, Request, Response

from floorcall.room.deal_check.proof import Prover
from floorcall.service import Service
from floorcall.web.limits import address_of
from floorcall.web.rendering import json_response
from floorcall.web.serving import Room
from floorcall.web.wire import Done, NewTable, Opened, Order, decode

router = APIRouter(prefix="/api/v1")


async def open_new(request: Request, room: Service, new: NewTable) -> str:
    host, sign = request.state.player, room.online.cash_sign(new.sign)
    request.app.state.usage.tables.spend(address_of(request.scope))
    return await room.online.open_table(
        host, new.name, sign, new.seats, new.turn_seconds, new.id, approval=new.approval, bank_seconds=new.bank_seconds
    )


@router.post("/tables")
async def open_table(request: Request, room: Room) -> Response:
    table_id = await open_new(request, room, decode(await request.body(), NewTable))
    return json_response(Opened(table_id, str(request.url_for("table_page", table_id=table_id))), 201)


@router.get("/tables/{table_id}")
async def view_table(request: Request, room: Room, table_id: str) -> Response:
    return json_response(await room.online.view(table_id, request.state.player, Prover()))


@router.post("/tables/{table_id}/commands")
async def run_command(request: Request, room: Room, table_id: str) -> Response:
    order = decode(await request.body(), Order)
    await room.online.run(table_id, request.state.player, order.command, order.id)
    return json_response(Done(order.id))
